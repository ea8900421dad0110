package rust

import (
	"encoding/binary"
	"math"
)

// Two bytes that UTF-8 never uses keep the inputs of the hash apart.
const (
	// pieceMark stands for an item in the text of the list around it.
	pieceMark = 0xFF
	// verbatimMark comes before a text that is not the formatter's.
	verbatimMark = 0xFE
)

// piece sums up the formatted text of an item or a file. It holds no text, so a cached candidate stays small.
type piece struct {
	Metrics // ByteEntropy is set only for a whole file
	indent  int
	id      ID
	counts  []byteCount
}

type byteCount struct {
	value byte
	count uint32
}

// pieceOf returns the summary of n printed at the given indentation, from those of the items inside it.
func pieceOf(n *Node, indent int) *piece {
	if known := n.printed.Load(); known != nil && known.indent == indent {
		return known
	}
	p := newPrinter(indent, true)
	defer p.release()
	p.broken(n)

	sum := &piece{indent: indent, Metrics: Metrics{Lines: p.lines, Tokens: p.tokens, Nodes: ownNodes(n)}}
	var counts histogram
	counts.add(p.out)
	counts[pieceMark] = 0
	p.out = append(p.out, verbatimMark)
	for _, inner := range p.pieces {
		sum.Lines += inner.Lines
		sum.Tokens += inner.Tokens
		sum.Nodes += inner.Nodes
		for _, c := range inner.counts {
			counts[c.value] += c.count
		}
		p.out = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(p.out, inner.id.high), inner.id.low)
	}
	sum.id = hashOf(p.out)
	if n.kind == SourceFile {
		sum.ByteEntropy = counts.entropy()
	} else {
		sum.counts = counts.sparse()
	}
	n.printed.Store(sum)
	return sum
}

// ownNodes counts the nodes of n that lie in no piece of their own.
func ownNodes(n *Node) int {
	switch n.kind { //nolint:exhaustive // any other is printed in the usual way
	case Token:
		return 0
	case SourceFile, DeclarationList:
		return 1
	}
	count := 1
	for _, c := range n.children {
		count += ownNodes(c)
	}
	return count
}

type histogram [256]uint32

func (h *histogram) add(text []byte) {
	for _, b := range text {
		h[b]++
	}
}

func (h *histogram) sparse() []byteCount {
	var used [len(h)]byteCount
	size := 0
	for value, count := range h {
		if count != 0 {
			used[size] = byteCount{byte(value), count}
			size++
		}
	}
	return append([]byteCount(nil), used[:size]...)
}

func (h *histogram) entropy() float64 {
	total := 0.0
	for _, count := range h {
		total += float64(count)
	}
	nats := 0.0
	for _, count := range h {
		if count != 0 {
			share := float64(count) / total
			nats -= float64(share * math.Log(share)) // the conversion forbids a fused multiply-add, which rounds otherwise
		}
	}
	return nats / math.Ln2
}
