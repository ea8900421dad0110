package rust

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"
)

// Position is a place in a source file. Lines and columns count from 1, columns in characters.
// A node that an edit made has the zero Position, or the position of the node that it was copied from.
type Position struct {
	Line, Column int
}

// String returns "line:column", after "adapter:" or "--new:" where p lies outside the candidate.
func (p Position) String() string {
	origin, within := p.Origin()
	return fmt.Sprintf("%s%d:%d", originPrefixes[origin], within.Line, within.Column)
}

// Node is an immutable piece of syntax. Every method that only reads accepts a nil Node, which stands for an
// absent one, so lookups can be chained.
type Node struct {
	kind         Kind
	line, column int32
	hash         uint64
	text         string
	children     []*Node
	// parts interleaves the node's own tokens with its children. A list has none: its kind implies them.
	parts []part
	// printed remembers how an item was last formatted.
	printed atomic.Pointer[piece]
}

// part is a token or, where token is empty, the place of the next child.
type part struct {
	token string
	role  Role
}

// Kind returns the node's kind, None for a nil node.
func (n *Node) Kind() Kind {
	if n == nil {
		return None
	}
	return n.kind
}

// Text returns the text of a leaf (a name, a literal, a lifetime, self, mut), and "" for any other node.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
}

// Position returns where the node starts.
func (n *Node) Position() Position {
	if n == nil {
		return Position{}
	}
	return Position{Line: int(n.line), Column: int(n.column)}
}

// Children returns the node's children in source order. The caller must not change the slice.
func (n *Node) Children() []*Node {
	if n == nil {
		return nil
	}
	return n.children
}

// Child returns the i-th child, or nil if there is none.
func (n *Node) Child(i int) *Node {
	if n == nil || i < 0 || i >= len(n.children) {
		return nil
	}
	return n.children[i]
}

// Last returns the last child, or nil if there is none.
func (n *Node) Last() *Node { return n.Child(len(n.Children()) - 1) }

// Field returns the first child in the given role, or nil.
func (n *Node) Field(role Role) *Node { return n.Child(n.IndexOf(role)) }

// IndexOf returns the index of the first child in the given role, or -1.
func (n *Node) IndexOf(role Role) int {
	if n == nil {
		return -1
	}
	i := 0
	for _, p := range n.parts {
		if p.token != "" {
			continue
		}
		if p.role == role {
			return i
		}
		i++
	}
	return -1
}

// RoleOf returns the role of the i-th child.
func (n *Node) RoleOf(i int) Role {
	for _, p := range n.parts {
		if p.token != "" {
			continue
		}
		if i == 0 {
			return p.role
		}
		i--
	}
	return NoRole
}

// Find returns the first child of the given kind, or nil.
func (n *Node) Find(kind Kind) *Node {
	for _, c := range n.Children() {
		if c.kind == kind {
			return c
		}
	}
	return nil
}

// Operator returns the node's first own token: the operator of a unary, binary, assignment or range expression,
// or the opening delimiter of a token tree.
func (n *Node) Operator() string {
	if n == nil {
		return ""
	}
	for _, p := range n.parts {
		if p.token != "" {
			return p.token
		}
	}
	return ""
}

// HasToken reports whether the node itself, not a child, has the given keyword or punctuation: ";" in an
// expression statement, "&" in a self parameter, "move" in a closure, "," in a tuple type or pattern of one element.
func (n *Node) HasToken(token string) bool {
	return n != nil && slices.ContainsFunc(n.parts, func(p part) bool { return p.token == token })
}

// StartsWithToken reports whether the node begins with a token of its own, which tells ..b from a.. in a range.
func (n *Node) StartsWithToken() bool {
	return n != nil && len(n.parts) > 0 && n.parts[0].token != ""
}

// Parts yields what a node is made of, in source order: each keyword or piece of punctuation with a nil node, and
// each child with "". With the kind and a leaf's text, that is all there is to a node.
func (n *Node) Parts() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		next := 0
		for i := range max(len(n.parts), len(n.children)) {
			var token string
			var child *Node
			if i < len(n.parts) {
				token = n.parts[i].token
			}
			if token == "" {
				child = n.children[next]
				next++
			}
			if !yield(token, child) {
				return
			}
		}
	}
}

// Walk calls visit on the node and, for as long as visit returns true, on its descendants, in source order.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for _, c := range n.children {
		c.Walk(visit)
	}
}

// All yields the node and its descendants, in source order.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.Any(func(part *Node) bool { return !yield(part) }) }
}

// Any reports whether the node or one of its descendants passes a test. It stops at the first that does.
func (n *Node) Any(test func(*Node) bool) bool {
	return n != nil && (test(n) || slices.ContainsFunc(n.children, func(c *Node) bool { return c.Any(test) }))
}

// Equal reports whether two trees are the same syntax, positions aside.
func (n *Node) Equal(other *Node) bool {
	if n == other {
		return true
	}
	return n != nil && other != nil && n.hash == other.hash && n.kind == other.kind && n.text == other.text &&
		slices.Equal(n.parts, other.parts) && slices.EqualFunc(n.children, other.children, (*Node).Equal)
}

// IsCopyOf reports whether two trees are Equal and are laid out alike, though perhaps on other lines.
// Spacing can matter: to a macro, `<-` is one token.
func (n *Node) IsCopyOf(other *Node) bool {
	return n == other || n.Equal(other) && n.liesBelow(other, n.line-other.line)
}

func (n *Node) liesBelow(other *Node, lines int32) bool {
	if n.column != other.column || n.column != 0 && n.line != other.line+lines {
		return false
	}
	for i, child := range n.children {
		if twin := other.children[i]; (child != twin || lines != 0) && !child.liesBelow(twin, lines) {
			return false
		}
	}
	return true
}

// Hash returns a quick hash of the tree, the same for Equal trees and in every process. Unlike a file's ID it is not
// proof against forgery, so no verdict may rest on it alone.
func (n *Node) Hash() uint64 {
	if n == nil {
		return 0
	}
	return n.hash
}

// sealed completes a node under construction by hashing it.
func (n *Node) sealed() *Node {
	h := hashText(uint64(n.kind), n.text)
	for _, p := range n.parts {
		h = hashText(h, p.token)
	}
	for _, c := range n.children {
		h = Mix(h, c.hash)
	}
	n.hash = h
	return n
}

// Mix combines two hashes into one that depends on their order.
func Mix(a, b uint64) uint64 {
	high, low := bits.Mul64(bits.RotateLeft64(a, 23)^b^0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93)
	return high ^ low
}

func hashText(h uint64, text string) uint64 {
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 0x100000001B3
	}
	return Mix(h, 0)
}

// Brackets returns the delimiters that a list of this kind implies, and whether it is a list.
func (k Kind) Brackets() (open, closing string, list bool) {
	switch k { //nolint:exhaustive // no other kind is a list
	case SourceFile:
		return "", "", true
	case Block, DeclarationList, MatchBlock, FieldDeclarationList, EnumVariantList, FieldInitializerList, UseList:
		return "{", "}", true
	case Arguments, Parameters, TupleExpression:
		return "(", ")", true
	case ArrayExpression:
		return "[", "]", true
	default:
		return "", "", false
	}
}
