package rust

import (
	"errors"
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
	b := builder{text: text, line: 1, column: 1}
	root, err := b.tree()
	var fault *SyntaxError
	if errors.As(err, &fault) {
		fault.Text = unparsed(text, b.records)
	}
	if err != nil {
		return nil, err
	}
	return b.file(root), nil
}

// unparsed measures a text that is not Rust by the tokens that tree-sitter found in it or, failing those, as one token.
func unparsed(text string, records []record) *File {
	if len(records) == 0 {
		records = []record{{end: int32(len(text)), kind: Token}}
	}
	b := builder{text: text, records: records, line: 1, column: 1}
	for b.next < len(records) {
		r := records[b.next]
		b.next++
		if r.kind == None || r.kind.isLeaf() {
			b.skipBelow(r)
		}
		if r.kind.isLeaf() && r.end > r.start {
			b.token(r)
		}
	}
	return b.file(NewList(SourceFile))
}

// builder turns records into nodes, and counts the lines and tokens on the way.
type builder struct {
	text    string
	records []record
	next    int
	err     error

	// line and column are the position of offset.
	offset, line, column int32
	lines, tokens        int
	lastCountedLine      int32

	// The children and parts of the nodes under construction, innermost last.
	children []*Node
	parts    []part
}

func (b *builder) tree() (*Node, error) {
	valid, _, err := transform.String(encoding.UTF8Validator, b.text)
	if err != nil {
		return nil, syntaxErrorAt(strings.ToValidUTF8(b.text, "\ufffd"), len(valid), "the file is not UTF-8 text")
	}
	shown := disguised(b.text)
	if b.records = flattenByFunctions(shown); b.records == nil {
		b.records, err = flatten(shown)
	}
	if b.records = undisguised(b.text, b.records); err != nil {
		var fault *SyntaxError
		if errors.As(err, &fault) {
			fault.SourceLine = strings.Split(b.text, "\n")[fault.Position.Line-1]
			fault.MayBeRust = mayBeRust(b.text)
		}
		return nil, err
	}
	root := b.node(None)
	return root, b.err
}

func (b *builder) file(root *Node) *File {
	return &File{root: root, parsed: &parsedText{text: b.text, lines: b.lines, tokens: b.tokens}}
}

// node builds the next record and its descendants.
func (b *builder) node(parent Kind) *Node {
	r := b.records[b.next]
	b.next++
	b.advance(r.start)
	n := &Node{kind: r.kind, line: b.line, column: b.column}
	if r.kind.isLeaf() {
		b.skipBelow(r)
		n.text = b.token(r)
	} else {
		b.fill(n, r)
		b.regroup(n, r)
	}
	if !parent.holdsTokens() && b.err == nil {
		b.refuse(r, illFormed(n, parent), false)
		b.refuse(r, misread(n), true)
	}
	return n.sealed()
}

// refuse keeps the first error, unless message is "".
func (b *builder) refuse(r record, message string, mayBeRust bool) {
	if b.err == nil && message != "" {
		fault := syntaxErrorAt(b.text, int(r.start), message)
		b.err, fault.MayBeRust = fault, mayBeRust
	}
}

// regroup puts right each chain of operators among the children of n, unless n itself continues the chain.
func (b *builder) regroup(n *Node, r record) {
	for i, child := range n.children {
		if isOperation(n) || isPlainlyGrouped(child) {
			continue
		}
		if whole := regrouped(child); whole != nil {
			n.children[i] = whole
		} else {
			b.refuse(r, "cannot tell how the operators here are grouped; add parentheses", true)
		}
	}
}

func (b *builder) fill(n *Node, r record) {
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
			if strings.HasPrefix(b.text[c.start:], "#!") && (c.start > 0 || !plainShebang.MatchString(b.text)) {
				b.refuse(c, "cannot tell this line from an attribute; write `#![` without a gap", true)
			}
			if comment := b.text[c.start:c.end]; (r.kind == TokenTree || r.kind == TokenRepetition) && isDocComment(comment) {
				text := DocComment
				if comment[2] == '!' {
					text = InnerDocComment
				}
				b.children, b.parts = append(b.children, NewLeaf(Token, text)), append(b.parts, part{})
			}
		case c.kind == Token && (!r.kind.holdsTokens() || b.delimits(r, c, firstPart)):
			b.next++
			b.parts = append(b.parts, part{token: b.token(c)})
		default:
			child := b.node(r.kind)
			if last := len(b.children) - 1; child.kind == EmptyStatement && last >= firstChild && lacksSemicolon(b.children[last]) {
				// As rustc has it, the semicolon after an if or a match belongs to that statement.
				b.children[last].parts = statementParts
				b.children[last].sealed()
				continue
			}
			b.children = append(b.children, child)
			b.parts = append(b.parts, part{role: c.role})
		}
	}
	n.children = append([]*Node(nil), b.children[firstChild:]...)
	n.parts = append([]part(nil), significantParts(n, b.parts[firstPart:])...)
	b.children, b.parts = b.children[:firstChild], b.parts[:firstPart]
}

// The texts of the Tokens that stand for doc comments in a token tree, where a macro can see them.
const (
	DocComment      = "/** */"
	InnerDocComment = "/*! */"
)

func isDocComment(comment string) bool {
	return len(comment) >= 3 && (comment[2] == '!' || comment[2] == comment[1] && !strings.HasPrefix(comment[3:], "/") &&
		(comment[1] == '/' || !strings.HasPrefix(comment[3:], "*")))
}

func lacksSemicolon(s *Node) bool { return s.kind == ExpressionStatement && len(s.parts) == 1 }

// delimits reports whether token c frames the token tree r rather than being part of its content.
func (b *builder) delimits(r, c record, firstPart int) bool {
	return len(b.parts) == firstPart || c.end == r.end || strings.ContainsAny(b.text[c.start:c.end], "()")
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
	if _, _, list := n.kind.Brackets(); list && !isRepeat || n.kind == MacroDefinition {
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
	switch k { //nolint:exhaustive // no other kind is a leaf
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
