// Package patch writes an edited tree back into the text that it came from.
//
// The tree has no comments and no layout. So the edited tree is laid over the parsed one: what they share is copied
// from the text with all that lies between its tokens, and only what is new is printed. No comment is ever lost.
package patch

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// span is a range of bytes of the text.
type span struct{ start, end int }

// Text is a parsed file, with the place of each node and each comment in its source.
type Text struct {
	File *rust.File

	source   string
	spans    map[*rust.Node]span
	origins  map[origin]*rust.Node
	comments []span
	unit     string // one level of indentation
}

// origin finds the node that an edited one was copied from, since a copy keeps both.
type origin struct {
	kind rust.Kind
	at   rust.Position
}

// Open lays out a file that was parsed and has not been edited.
func Open(file *rust.File) *Text {
	t := &Text{File: file, source: file.Source(), spans: map[*rust.Node]span{}, origins: map[origin]*rust.Node{}}
	s := scanner{Text: t, line: 1, column: 1}
	s.node(file.Root())
	s.seek("\x00") // for the comments after the last token
	t.spans[file.Root()] = span{0, len(t.source)}
	for _, item := range file.Root().Children() {
		if first := item.Field(rust.RoleBody).Child(0); first != nil && item.Kind() != rust.ModItem {
			t.unit = cmp.Or(t.unit, indentAt(t.source, t.spans[first].start))
		}
	}
	t.unit = cmp.Or(t.unit, printedUnit)
	return t
}

// printedUnit is the formatter's level of indentation.
const printedUnit = "    "

// IsCommented reports whether a comment lies within a node, on the line above it or after it on its last line.
func (t *Text) IsCommented(n *rust.Node) bool {
	s := t.spans[n]
	for _, c := range t.comments {
		if c.end <= s.start && strings.TrimSpace(t.source[c.end:s.start]) == "" && strings.Count(t.source[c.end:s.start], "\n") < 2 ||
			c.start >= s.start && (c.start < s.end || strings.Trim(t.source[s.end:c.start], " \t,") == "") {
			return true
		}
	}
	return false
}

// indentAt gives the white space that begins the line on which an offset lies.
func indentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// scanner follows the tree through the text. Names and literals know their positions; between them lie only
// keywords, punctuation and comments.
type scanner struct {
	*Text
	offset, line, column int
}

func (s *scanner) advance(bytes int) {
	for end := min(s.offset+bytes, len(s.source)); s.offset < end; s.offset++ {
		if c := s.source[s.offset]; c == '\n' {
			s.line, s.column = s.line+1, 1
		} else if utf8.RuneStart(c) {
			s.column++
		}
	}
}

// skipUntil moves on, noting comments, until found holds outside one.
func (s *scanner) skipUntil(found func(rest string) bool) {
	for s.offset < len(s.source) {
		rest := s.source[s.offset:]
		if length := commentLength(rest); length > 0 {
			s.comments = append(s.comments, span{s.offset, s.offset + length})
			s.advance(length)
		} else if found(rest) {
			return
		} else {
			_, size := utf8.DecodeRuneInString(rest)
			s.advance(size)
		}
	}
}

func (s *scanner) seek(token string) span {
	s.skipUntil(func(rest string) bool { return strings.HasPrefix(rest, token) })
	return s.take(token)
}

func (s *scanner) take(token string) span {
	start := s.offset
	s.advance(len(token))
	return span{start, s.offset}
}

func (s *scanner) node(n *rust.Node) span {
	whole := span{-1, s.offset}
	extend := func(part span) {
		if whole.end = part.end; whole.start < 0 {
			whole.start = part.start
		}
	}
	at := n.Position()
	switch opening, closing := brackets(n); {
	case n.Text() != "" && at.Line == 0: // a doc comment within a macro's input
		return span{s.offset, s.offset}
	case n.Text() != "":
		s.skipUntil(func(string) bool { return s.line > at.Line || s.line == at.Line && s.column >= at.Column })
		extend(s.take(n.Text()))
	case n.Kind() == rust.MacroDefinition:
		extend(s.seek("macro_rules"))
		for _, child := range n.Children() {
			s.node(child)
		}
		s.skipUntil(func(rest string) bool { return strings.ContainsAny(rest[:1], "})]") })
		extend(s.take("}"))
	default:
		for token, child := range n.Parts() {
			if opening != "" && child.Kind() != rust.Label {
				extend(s.seek(opening))
				opening = ""
			}
			if child != nil {
				extend(s.node(child))
			} else {
				extend(s.seek(token))
			}
		}
		for _, bracket := range []string{opening, closing} {
			if bracket != "" {
				extend(s.seek(bracket))
			}
		}
	}
	if whole.start < 0 {
		whole.start = whole.end
	}
	s.spans[n], s.origins[origin{n.Kind(), at}] = whole, n
	return whole
}

// brackets gives those of a list, which the tree leaves out.
func brackets(n *rust.Node) (opening, closing string) {
	opening, closing, _ = n.Kind().Brackets()
	if n.StartsWithToken() { // [x; n] has its own
		return "", ""
	}
	return opening, closing
}

// commentLength measures the comment with which a text begins, if any, without the end of its line.
func commentLength(text string) int {
	if strings.HasPrefix(text, "//") {
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	}
	if !strings.HasPrefix(text, "/*") {
		return 0
	}
	for i, depth := 2, 1; i < len(text); i++ {
		if strings.HasPrefix(text[i:], "/*") {
			depth, i = depth+1, i+1
		} else if strings.HasPrefix(text[i:], "*/") {
			if depth, i = depth-1, i+1; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}
