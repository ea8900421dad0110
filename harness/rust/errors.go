package rust

import (
	"strings"
	"unicode/utf8"
)

// The limits on what Parse accepts.
const (
	// MaxFileSize is the size of the largest source, in bytes.
	MaxFileSize = 1 << 20
	// MaxNesting is the depth of the deepest syntax tree. A bracket or an operator in a chain adds one level,
	// an else-if two, a nested if three.
	MaxNesting = 1000
)

// SyntaxError says that a source is not Rust or, with MayBeRust, that it was not understood.
type SyntaxError struct {
	Position Position
	Message  string
	// MayBeRust is set where the source has a form that this parser is known to misread.
	MayBeRust bool
	// SourceLine is the line that Position lies on.
	SourceLine string
	// Text stands for the source in a score: it has the source's Source, Metrics and ID, and an empty tree.
	Text *File
}

// Error returns "line:column: syntax error: message".
func (e *SyntaxError) Error() string { return e.Position.String() + ": syntax error: " + e.Message }

// LimitError says that a source was refused for its size, its nesting or the effort of parsing it. It may well be Rust.
type LimitError struct {
	// Position is zero where the limit is on the whole file.
	Position Position
	Message  string
}

// Error returns the message, after the position if there is one.
func (e *LimitError) Error() string {
	if e.Position == (Position{}) {
		return e.Message
	}
	return e.Position.String() + ": " + e.Message
}

func syntaxErrorAt(text string, offset int, message string) *SyntaxError {
	offset = min(offset, len(text))
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:offset], '\n')+1:], "\n")
	return &SyntaxError{Position: positionAt(text, offset), Message: message, SourceLine: line}
}

func positionAt(text string, offset int) Position {
	before := text[:offset]
	return Position{
		Line:   1 + strings.Count(before, "\n"),
		Column: 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]),
	}
}
