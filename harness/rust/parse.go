package rust

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// Parse reads a source file as rustc does: it must be UTF-8, a byte order mark is dropped and CRLF becomes LF.
// The error is a *SyntaxError or a *LimitError.
func Parse(source []byte) (*File, error) {
	if len(source) > MaxFileSize {
		return nil, &LimitError{Message: fmt.Sprintf("the file is larger than %d bytes", MaxFileSize)}
	}
	text := strings.ReplaceAll(strings.TrimPrefix(string(source), "\ufeff"), "\r\n", "\n")
	if valid, _, err := transform.String(encoding.UTF8Validator, text); err != nil {
		return nil, syntaxErrorAt(strings.ToValidUTF8(text, "\ufffd"), len(valid), "the file is not UTF-8 text")
	}
	records, err := flatten(text)
	if err != nil {
		return nil, err
	}
	b := builder{text: text, records: records, line: 1, column: 1}
	root := b.node(false)
	if b.err != nil {
		return nil, b.err
	}
	return &File{root: root, parsed: &parsedText{text: text, lines: b.lines, tokens: b.tokens}}, nil
}

// builder turns records into nodes, and counts the lines and tokens on the way.
type builder struct {
	text    string
	records []record
	next    int
	err     *SyntaxError

	// line and column are the position of offset.
	offset, line, column int32
	lines, tokens        int
	lastCountedLine      int32

	// The children and parts of the nodes under construction, innermost last.
	children []*Node
	parts    []part
}

// node builds the next record and its descendants.
func (b *builder) node(inTokenTree bool) *Node {
	r := b.records[b.next]
	b.next++
	b.advance(r.start)
	n := &Node{kind: r.kind, line: b.line, column: b.column}
	if r.kind.isLeaf() {
		b.skipBelow(r)
		n.text = b.token(r)
	} else {
		inTokenTree = inTokenTree || r.kind.holdsTokens()
		b.fill(n, r, inTokenTree)
	}
	if !inTokenTree && b.err == nil {
		if message := illFormed(n); message != "" {
			b.err = syntaxErrorAt(b.text, int(r.start), message)
		}
	}
	return n.sealed()
}

func (b *builder) fill(n *Node, r record, inTokenTree bool) {
	firstChild, firstPart := len(b.children), len(b.parts)
	for b.next < len(b.records) && b.records[b.next].depth > r.depth {
		c := b.records[b.next]
		if r.kind == TokenRepetition || r.kind == TokenRepetitionPattern {
			b.separator(firstPart, c)
		}
		switch {
		case c.kind == None:
			b.next++
			b.skipBelow(c)
		case c.kind == Token && (!r.kind.holdsTokens() || b.delimits(r, c, firstPart)):
			b.next++
			b.parts = append(b.parts, part{token: b.token(c)})
		default:
			child := b.node(inTokenTree)
			b.children = append(b.children, child)
			b.parts = append(b.parts, part{role: c.role})
		}
	}
	n.children = append([]*Node(nil), b.children[firstChild:]...)
	n.parts = append([]part(nil), significantParts(n, b.parts[firstPart:])...)
	b.children, b.parts = b.children[:firstChild], b.parts[:firstPart]
}

// delimits reports whether token c frames the token tree r rather than being part of its content.
func (b *builder) delimits(r, c record, firstPart int) bool {
	return len(b.parts) == firstPart || c.end == r.end || strings.Contains("()", b.text[c.start:c.end])
}

// separator recovers the separator of a macro repetition such as $($x),* which the grammar hides.
func (b *builder) separator(firstPart int, next record) {
	if len(b.parts) == firstPart || b.parts[len(b.parts)-1].token != ")" {
		return
	}
	if text := strings.TrimSpace(b.text[b.records[b.next-1].end:next.start]); text != "" {
		b.parts = append(b.parts, part{token: text})
		b.tokens++
	}
}

// significantParts drops the punctuation that the formatter decides: a list's, and a trailing comma that means nothing.
func significantParts(n *Node, parts []part) []part {
	isRepeat := n.kind == ArrayExpression && len(parts) > 3 && parts[len(parts)-3].token == ";"
	if _, _, list := n.kind.brackets(); list && !isRepeat || n.kind == MacroDefinition {
		return nil
	}
	last := len(parts) - 1
	isSingleton := (n.kind == TupleType || n.kind == TuplePattern) && len(n.children) == 1
	switch {
	case last >= 0 && parts[last].token == ",":
		return parts[:last]
	case last > 0 && parts[last].token != "" && parts[last-1].token == "," && !isSingleton && !n.kind.holdsTokens():
		return append(parts[:last-1], parts[last])
	}
	return parts
}

func (b *builder) skipBelow(r record) {
	for b.next < len(b.records) && b.records[b.next].depth > r.depth {
		b.next++
	}
}

// token returns the text of a token and counts it, with the lines that it puts code on.
func (b *builder) token(r record) string {
	b.advance(r.start)
	text := strings.TrimSpace(b.text[r.start:r.end])
	b.tokens++
	if b.lastCountedLine != b.line {
		b.lines++
	}
	b.advance(r.end)
	b.lines += continuationLines(text)
	b.lastCountedLine = b.line
	return text
}

// continuationLines counts the lines after the first that a token, such as a long string, is not blank on.
func continuationLines(token string) int {
	_, rest, _ := strings.Cut(token, "\n")
	count := 0
	for line := range strings.Lines(rest) {
		if strings.TrimSpace(line) != "" {
			count++
		}
	}
	return count
}

func (b *builder) advance(to int32) {
	for ; b.offset < to; b.offset++ {
		switch c := b.text[b.offset]; {
		case c == '\n':
			b.line++
			b.column = 1
		case utf8.RuneStart(c):
			b.column++
		}
	}
}

func (k Kind) isLeaf() bool {
	switch k {
	case Token, Wildcard, Identifier, FieldIdentifier, TypeIdentifier, ShorthandFieldIdentifier, PrimitiveType, Metavariable,
		IntegerLiteral, FloatLiteral, BooleanLiteral, CharLiteral, StringLiteral, RawStringLiteral,
		Self, Super, Crate, MutableSpecifier, Lifetime, Label, FragmentSpecifier, NeverType, RemainingFieldPattern:
		return true
	default:
		return false
	}
}

func (k Kind) holdsTokens() bool {
	return k == TokenTree || k == TokenTreePattern || k == TokenRepetition || k == TokenRepetitionPattern
}
