package speckdl

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lagrangia/lagrangia/harness/ir"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenName
	tokenNumber
	tokenDuration
	tokenString
	tokenSymbol
	// tokenIllegal is an error only once the parser needs it: skipped blocks may hold anything.
	tokenIllegal
)

type token struct {
	kind       tokenKind
	first      bool   // no token precedes it on its line
	text       string // for a string, its decoded content; for an illegal token, what is wrong
	margin     string // the white space that opens its line
	start, end int
	pos        ir.Pos
}

// is reports whether the token is one of the given words or symbols.
func (t token) is(texts ...string) bool {
	return (t.kind == tokenName || t.kind == tokenSymbol) && slices.Contains(texts, t.text)
}

func (t token) opens() bool  { return t.is("(", "[", "{") }
func (t token) closes() bool { return t.is(")", "]", "}") || t.kind == tokenEnd }

func (t token) String() string {
	switch t.kind { //nolint:exhaustive // any other token is quoted
	case tokenEnd:
		return "the end of the file"
	case tokenString:
		return "a string"
	default:
		return `"` + excerpt(t.text) + `"`
	}
}

// lexer yields tokens on demand, so that the parser can skip free text without it being read as code.
type lexer struct {
	source   string
	offset   int
	pos      ir.Pos
	margin   string
	lastLine int // of the latest token
}

func newLexer(file, source string) lexer {
	return lexer{source: source, pos: ir.Pos{File: file, Line: 1, Column: 1}, margin: marginOf(source)}
}

func marginOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

func (l *lexer) rest() string { return l.source[l.offset:] }

func (l *lexer) advance(bytes int) {
	for end := l.offset + bytes; l.offset < end; {
		c := l.source[l.offset]
		l.offset++
		if c == '\n' {
			l.pos.Line++
			l.pos.Column = 1
			l.margin = marginOf(l.rest())
		} else if utf8.RuneStart(c) {
			l.pos.Column++
		}
	}
}

// resumeAfter forgets all that was read beyond a token.
func (l *lexer) resumeAfter(t token) {
	l.offset, l.pos, l.margin, l.lastLine = t.start, t.pos, t.margin, t.pos.Line
	l.advance(t.end - t.start)
}

func (l *lexer) restOfLine() string {
	line, _, _ := strings.Cut(l.rest(), "\n")
	return line
}

func (l *lexer) skipBlanks() {
	for {
		rest := l.rest()
		switch {
		case rest != "" && strings.IndexByte(" \t\n\f", rest[0]) >= 0:
			l.advance(1)
		case strings.HasPrefix(rest, "//"):
			l.advance(len(l.restOfLine()))
		case strings.HasPrefix(rest, "/*"):
			length := strings.Index(rest[2:], "*/")
			if length < 0 {
				fail(l.pos, `expected "*/" to close this comment`)
			}
			l.advance(length + len("/**/"))
		default:
			return
		}
	}
}

func (l *lexer) next() token {
	l.skipBlanks()
	t := token{first: l.pos.Line != l.lastLine, margin: l.margin, start: l.offset, pos: l.pos}
	var length int
	t.kind, t.text, length = scan(l.rest())
	l.advance(length)
	t.end, l.lastLine = l.offset, t.pos.Line
	return t
}

func scan(rest string) (kind tokenKind, text string, length int) {
	switch {
	case rest == "":
		return tokenEnd, "", 0
	case isDigit(rest[0]):
		return scanNumber(rest)
	case isWordByte(rest[0]):
		length = span(rest, isWordByte)
		return tokenName, rest[:length], length
	case rest[0] == '"':
		return scanString(rest)
	}
	for _, symbol := range [...]string{"...", "..", ":=", "::", "==", "!=", "<=", ">=", "&&", "||", "->", "=>", `\\`} {
		if strings.HasPrefix(rest, symbol) {
			return tokenSymbol, symbol, len(symbol)
		}
	}
	if strings.IndexByte(`()[]{}<>,;:.+-*/%\|!'=?`, rest[0]) >= 0 {
		return tokenSymbol, rest[:1], 1
	}
	r, length := utf8.DecodeRuneInString(rest)
	return tokenIllegal, fmt.Sprintf("expected code, found %q, which may stand only in a string or a comment", r), length
}

func scanNumber(rest string) (kind tokenKind, text string, length int) {
	length = span(rest, isDigit)
	digits := length
	if length+1 < len(rest) && rest[length] == '.' && isDigit(rest[length+1]) {
		digits += span(rest[length+1:], isDigit)
		length = digits + 1
	}
	unit := rest[length : length+span(rest[length:], isWordByte)]
	length += len(unit)
	if digits > MaxDigits {
		return tokenIllegal, fmt.Sprintf("expected a number of at most %d digits", MaxDigits), length
	}
	switch unit {
	case "":
		return tokenNumber, rest[:length], length
	case "ns", "us", "ms", "s", "m", "min", "h", "d", "w":
		return tokenDuration, rest[:length], length
	default:
		return tokenIllegal, `expected a number such as 42 or 0.25, without hex digits, an exponent or "_"`, length
	}
}

// scanString reads a string that is closed by the character that opens it.
func scanString(rest string) (kind tokenKind, text string, length int) {
	var content strings.Builder
	for length = 1; length < len(rest) && rest[length] != '\n'; length++ {
		c := rest[length]
		if c == rest[0] {
			return tokenString, content.String(), length + 1
		}
		if c == '\\' && length+1 < len(rest) && rest[length+1] != '\n' {
			length++
			c = rest[length]
			if escape := strings.IndexByte("nrt", c); escape >= 0 {
				c = "\n\r\t"[escape]
			}
		}
		content.WriteByte(c)
	}
	return tokenIllegal, "expected a closing quote on the line of this string", length
}

func span(text string, belongs func(byte) bool) int {
	length := 0
	for length < len(text) && belongs(text[length]) {
		length++
	}
	return length
}

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isCapital(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isWordByte(c byte) bool { return c == '_' || isDigit(c) || isCapital(c) || 'a' <= c && c <= 'z' }

func isIdentifier(text string) bool {
	return text != "" && !isDigit(text[0]) && span(text, isWordByte) == len(text)
}
