package speckdl

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// Error is a mistake in a SpeckDL file.
type Error struct {
	Pos     ir.Pos
	Message string // what was expected, or what is wrong
	Line    string // the source line at Pos
}

// Error gives the place and the message, then the source line with a mark under the column.
func (e *Error) Error() string {
	heading := ir.Note{Pos: e.Pos, Message: e.Message}.String()
	if strings.TrimSpace(e.Line) == "" {
		return heading
	}
	const margin = 100 // characters shown on either side of the mark
	line := []rune(e.Line)
	column := min(e.Pos.Column-1, len(line))
	before := printable(string(line[max(0, column-margin):column]))
	after := printable(string(line[column:min(len(line), column+margin)]))
	return fmt.Sprintf("%s\n    %s%s\n    %*s^", heading, before, after, len([]rune(before)), "")
}

// printable keeps control characters away from the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}

func errorAt(pos ir.Pos, format string, args ...any) *Error {
	return &Error{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// fail abandons the reading. The panic never leaves the package: loader.run turns it into a result.
func fail(pos ir.Pos, format string, args ...any) { panic(errorAt(pos, format, args...)) }

func noteAt(pos ir.Pos, format string, args ...any) ir.Note {
	return ir.Note{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// excerpt shortens source text to a phrase that fits in a message.
func excerpt(text string) string {
	const longest = 60
	start := strings.ToValidUTF8(text[:min(len(text), 8*longest)], "")
	phrase := []rune(strings.Join(strings.Fields(printable(start)), " "))
	if len(phrase) > longest {
		return string(phrase[:longest]) + "..."
	}
	return string(phrase)
}

// misspells reports whether word is one slip of the keyboard away from target.
// Short names are too close to one another for that to mean anything.
func misspells(word, target string) bool {
	if word == target || len(target) < 4 {
		return false
	}
	for word != "" && target != "" && word[0] == target[0] {
		word, target = word[1:], target[1:]
	}
	for word != "" && target != "" && word[len(word)-1] == target[len(target)-1] {
		word, target = word[:len(word)-1], target[:len(target)-1]
	}
	swapped := len(word) == 2 && len(target) == 2 && word[0] == target[1] && word[1] == target[0]
	return swapped || len(word) <= 1 && len(target) <= 1
}
