package rust

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"sync"
)

// File is an immutable Rust source file: a tree, and the text that stands for it.
type File struct {
	root *Node
	// parsed is nil once the file has been edited or formatted.
	parsed *parsedText
}

// parsedText is what the tree does not keep of the text that it was parsed from.
type parsedText struct {
	text          string
	lines, tokens int

	identify sync.Once
	id       ID
}

// NewFile returns the formatted file whose tree is root, a SourceFile node.
func NewFile(root *Node) *File { return &File{root: root} }

// Root returns the SourceFile node, whose children are the items and their attributes.
func (f *File) Root() *Node { return f.root }

// Source returns the text that was parsed, with LF line ends and no byte order mark. For an edited or formatted
// file it returns the formatter's text.
func (f *File) Source() string {
	if f.parsed != nil {
		return f.parsed.text
	}
	return f.root.String()
}

// Formatted returns the same tree in the formatter's layout, without comments. Its nodes keep their positions in
// the text that was parsed.
func (f *File) Formatted() *File {
	if f.parsed == nil {
		return f
	}
	return NewFile(f.root)
}

// Replace returns the formatted file that has n in place of the node at path.
func (f *File) Replace(path Path, n *Node) *File { return NewFile(f.root.Replace(path, n)) }

// Metrics measures a file's Source.
type Metrics struct {
	// Lines counts the lines that are neither blank nor only comment.
	Lines int
	// Tokens counts names, literals, keywords and punctuation. Comments are not tokens.
	Tokens int
	// Nodes counts the nodes of the tree, so it does not depend on layout.
	Nodes int
	// ByteEntropy is the Shannon entropy of the bytes, in bits.
	ByteEntropy float64
}

// Metrics measures Source. For an edited file it prints only the items that changed.
func (f *File) Metrics() Metrics {
	formatted := pieceOf(f.root, 0)
	if f.parsed == nil {
		return formatted.Metrics
	}
	var counts histogram
	counts.add([]byte(f.parsed.text))
	return Metrics{Lines: f.parsed.lines, Tokens: f.parsed.tokens, Nodes: formatted.Nodes, ByteEntropy: counts.entropy()}
}

// ID identifies a file by its Source: 128 bits of a SHA-256 tree hash, the same in every process.
type ID struct {
	high, low uint64
}

// ID returns the file's ID. Two files have the same ID when they have the same Source.
func (f *File) ID() ID {
	p := f.parsed
	if p == nil {
		return pieceOf(f.root, 0).id
	}
	p.identify.Do(func() {
		if p.text == f.root.String() {
			p.id = pieceOf(f.root, 0).id
		} else {
			p.id = hashOf(append([]byte{verbatimMark}, p.text...))
		}
	})
	return p.id
}

// Compare orders IDs as cmp.Compare orders numbers.
func (id ID) Compare(other ID) int {
	return cmp.Or(cmp.Compare(id.high, other.high), cmp.Compare(id.low, other.low))
}

// Uint64 returns 64 of the ID's bits, for use as a seed or a hash.
func (id ID) Uint64() uint64 { return id.high }

// String returns 32 hexadecimal digits, which sort as the IDs do.
func (id ID) String() string { return fmt.Sprintf("%016x%016x", id.high, id.low) }

func hashOf(data []byte) ID {
	sum := sha256.Sum256(data)
	return ID{binary.BigEndian.Uint64(sum[:8]), binary.BigEndian.Uint64(sum[8:16])}
}
