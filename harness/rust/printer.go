package rust

import (
	"strings"
	"sync"
)

const (
	lineWidth   = 100
	indentWidth = 4
	// maxIndent keeps the output linear in the input, however deep the nesting.
	maxIndent = 20
)

// printer is the formatter's output. A node is first tried on the rest of the line and, if that overflows,
// taken back and broken over several.
type printer struct {
	out []byte
	tally
	indent int
	// flat is set during a try on one line, and overflow once the try has failed.
	flat, overflow bool

	// When summing, items are not printed: their pieces are collected.
	summing bool
	pieces  []*piece
}

// tally is the part of a printer that is restored when a try is taken back.
type tally struct {
	lines, tokens int
	column        int
	lineCounted   bool
}

var printers = sync.Pool{New: func() any { return new(printer) }}

func newPrinter(indent int, summing bool) *printer {
	p, _ := printers.Get().(*printer)
	*p = printer{out: p.out[:0], pieces: p.pieces[:0], indent: indent, summing: summing}
	p.column = min(indent, maxIndent) * indentWidth
	return p
}

func (p *printer) release() {
	clear(p.pieces)
	printers.Put(p)
}

// String returns the node as the formatter prints it.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	p := newPrinter(0, false)
	defer p.release()
	p.node(n)
	return string(p.out)
}

func (p *printer) token(text string) {
	if text[0] == '.' && len(p.out) > 0 && p.out[len(p.out)-1] == '.' {
		p.space() // 1. .. 2. must not become 1...2.
	}
	p.out = append(p.out, text...)
	p.tokens++
	p.column += len(text)
	if !p.lineCounted {
		p.lineCounted = true
		p.lines++
	}
	if p.flat && p.column >= lineWidth {
		p.overflow = true
	}
}

func (p *printer) leaf(n *Node) {
	p.token(n.text)
	if n.kind == StringLiteral || n.kind == RawStringLiteral || n.kind == CharLiteral {
		if last := strings.LastIndexByte(n.text, '\n'); last >= 0 {
			p.lines += continuationLines(n.text)
			p.column = len(n.text) - last - 1
		}
	}
}

func (p *printer) space() {
	p.out = append(p.out, ' ')
	p.column++
}

func (p *printer) newline() {
	if p.flat {
		p.overflow = true
		return
	}
	const margin = "\n                                                                                "
	p.column = min(p.indent, maxIndent) * indentWidth
	p.out = append(p.out, margin[:1+p.column]...)
	p.lineCounted = false
}

// fits prints the nodes on the current line, with commas between, or prints nothing and returns false.
func (p *printer) fits(nodes ...*Node) bool {
	size, before := len(p.out), p.tally
	p.flat = true
	p.commaSeparated(nodes)
	p.flat = false
	if p.overflow {
		p.out, p.tally, p.overflow = p.out[:size], before, false
		return false
	}
	return true
}

// node prints n on one line if it fits, and otherwise over several.
func (p *printer) node(n *Node) {
	switch {
	case p.overflow:
	case n.text != "":
		p.leaf(n)
	case p.flat:
		p.oneLine(n)
	case !p.fits(n):
		p.broken(n)
	}
}

func (p *printer) commaSeparated(nodes []*Node) {
	for i, n := range nodes {
		if i > 0 {
			if nodes[i-1].kind != AttributeItem {
				p.token(",")
			}
			p.space()
		}
		p.node(n)
	}
}
