package speckdl

import (
	"regexp"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// parser reads one file by recursive descent. It looks ahead but never goes back.
type parser struct {
	lexer   lexer
	loader  *loader
	ahead   []token
	last    token
	speck   *speckDecl // receives members and warnings
	nesting int
	layout  layout
	inInit  bool
	// statementStart is the offset of the current statement.
	statementStart int
}

// layout is what the surroundings say about where an expression or a block ends.
type layout struct {
	opener    *token // the head of the innermost indented block: a line no deeper than its own ends the block
	conjunct  *token // the start of the current line of a property, after which a new one may start
	inHeading bool   // of an if or a loop, where "{" opens the body
	// quantifier is the innermost one, or arm of an if, whose body began on its own line, and so reaches as far as it can.
	quantifier *token
	inList     bool // where a comma ends an expression, even one in prose
}

// within switches to a layout, one level further in, until the result is called.
func (p *parser) within(inner layout) (leave func()) {
	outer := p.layout
	p.layout = inner
	if p.nesting++; p.nesting > MaxNesting {
		fail(p.last.pos, "expected at most %d levels of nesting", MaxNesting)
	}
	return func() { p.layout = outer; p.nesting-- }
}

func (p *parser) peekAt(distance int) token {
	for len(p.ahead) <= distance {
		p.ahead = append(p.ahead, p.lexer.next())
	}
	return p.ahead[distance]
}

func (p *parser) peek() token { return p.peekAt(0) }

// skip takes the next token, whatever it is.
func (p *parser) skip() token {
	p.last = p.peek()
	if len(p.ahead) == 1 {
		p.ahead = p.ahead[:0] // keeps the storage
	} else {
		p.ahead = p.ahead[1:]
	}
	return p.last
}

func (p *parser) take() token {
	if t := p.peek(); t.kind == tokenIllegal {
		fail(t.pos, "%s", t.text)
	}
	return p.skip()
}

func (p *parser) accept(texts ...string) bool {
	found := p.peek().is(texts...)
	if found {
		p.take()
	}
	return found
}

// onLine reports whether the current line goes on with one of the given words or symbols.
func (p *parser) onLine(texts ...string) bool { return !p.peek().first && p.peek().is(texts...) }

func (p *parser) acceptOnLine(texts ...string) bool { return p.onLine(texts...) && p.accept(texts...) }

func (p *parser) expect(text string) token {
	if !p.peek().is(text) {
		p.missing(`"` + text + `"`)
	}
	return p.take()
}

func (p *parser) name(what string) token {
	if p.peek().kind != tokenName {
		p.missing(what)
	}
	return p.take()
}

// hyphenated reads a name that may hold "-".
func (p *parser) hyphenated(what string) string {
	start := p.name(what).start
	for t := p.peek(); t.start == p.last.end && t.end > t.start; t = p.peek() {
		if !t.is("-") && !isWordByte(p.lexer.source[t.start]) {
			break
		}
		p.skip()
	}
	return p.lexer.source[start:p.last.end]
}

// unexpected blames the next token.
func (p *parser) unexpected(what string) {
	t := p.take()
	fail(t.pos, "expected %s, found %s", what, t)
}

// missing blames the next token or, if the line has ended, the place where more should have come.
func (p *parser) missing(what string) {
	if t := p.peek(); t.first && t.kind != tokenIllegal && p.last.pos.Line > 0 {
		p.lexer.resumeAfter(p.last)
		fail(p.lexer.pos, "expected %s after %s", what, p.last)
	}
	p.unexpected(what)
}

func closerOf(open token) string { return string(")]}>"[strings.Index("([{<", open.text)]) }

func (p *parser) close(open token) {
	if p.accept(closerOf(open)) {
		return
	}
	if t := p.peek(); t.first && t.kind != tokenIllegal || t.kind == tokenEnd {
		fail(open.pos, "expected %q to close this %s, found %s on line %d", closerOf(open), open, t, t.pos.Line)
	}
	p.unexpected(`"` + closerOf(open) + `"`)
}

// entries reads up to the closer of a bracket. Commas, semicolons and line ends part the entries.
func (p *parser) entries(open token, entry func()) {
	defer p.within(layout{inList: true})()
	for !p.peek().closes() {
		entry()
		if !p.accept(",", ";") && !p.peek().first && !p.peek().closes() {
			p.unexpected(`",", "` + closerOf(open) + `" or a new line`)
		}
	}
	p.close(open)
}

// skipBlock passes over balanced brackets of the kind that comes next, whatever they hold.
func (p *parser) skipBlock() {
	open := p.skip()
	closer := closerOf(open)
	for depth := 1; depth > 0; {
		switch t := p.peek(); {
		case t.kind == tokenEnd:
			p.close(open)
		case t.is(open.text):
			depth++
		case t.is(closer):
			depth--
		}
		p.skip()
	}
}

// skipUntil passes over tokens up to the given one, a closing bracket or the end of the line.
func (p *parser) skipUntil(text string) {
	for t := p.peek(); !t.is(text) && !t.first && !t.closes(); t = p.peek() {
		p.skip()
	}
}

// skipPhrase passes over a token, or over a bracket with all that it holds.
func (p *parser) skipPhrase() {
	if p.peek().opens() {
		p.skipBlock()
	} else {
		p.take()
	}
}

// rawLine gives the text that follows the last token on its line, unread.
func (p *parser) rawLine() string {
	p.ahead = p.ahead[:0]
	p.lexer.resumeAfter(p.last)
	p.lexer.advance(len(marginOf(p.lexer.rest())))
	return p.lexer.restOfLine()
}

// skipLine passes over the rest of a line of metadata, but not over a member that follows on it.
func (p *parser) skipLine() {
	line := p.rawLine()
	if memberAfterMetadata.MatchString(line) {
		fail(p.lexer.pos, "expected the end of the line after metadata, but a member follows")
	}
	p.lexer.advance(len(line))
}

var memberAfterMetadata = regexp.MustCompile(
	`^([^"/#]|"[^"]*")*((;|"[^"]*")\s*` + memberWord + `[^"]*[{:"]|\s` + memberWord + `[^"]*\{)`)

const memberWord = `(state|input|output|init|action|invariant|constraint|verify|next|agent|import)\b`

// inBlock reports whether a token that starts a line is still within the innermost indented block.
func (p *parser) inBlock(t token) bool {
	return p.layout.opener == nil || p.deeper(t, *p.layout.opener)
}

// deeper reports whether the line of t is indented further than that of head.
func (p *parser) deeper(t, head token) bool {
	const tab, narrowTab = 8, 2
	isDeeper := width(t.margin, tab) > width(head.margin, tab)
	if isDeeper != (width(t.margin, narrowTab) > width(head.margin, narrowTab)) {
		p.warn(t.pos, "tabs and spaces are mixed, so the block that this line is in depends on the width of a tab; %d is assumed", tab)
	}
	return isDeeper
}

func width(margin string, tab int) int {
	columns := 0
	for _, c := range margin {
		if columns++; c == '\t' {
			columns += (tab - columns%tab) % tab
		}
	}
	return columns
}

func (p *parser) warn(pos ir.Pos, format string, args ...any) {
	p.speck.warnings = append(p.speck.warnings, noteAt(pos, format, args...))
}
