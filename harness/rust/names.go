package rust

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// This file reads the written forms whose meaning does not depend on any scope. The lifter, the edits and the keys of
// the evidence store all read them here.

// Unraw drops the r# of a raw identifier.
func Unraw(name string) string { return strings.TrimPrefix(name, "r#") }

// Name returns the name of an item, a field or a variant, or the last segment of a path with several, as written.
func (n *Node) Name() string { return n.Field(RoleName).Text() }

// LastName returns the last segment of any path, as written and without its type arguments.
func (n *Node) LastName() string {
	if n.Kind() == GenericType || n.Kind() == GenericTypeWithTurbofish {
		n = n.Field(RoleType)
	}
	if name := n.Field(RoleName); name != nil {
		return name.Text()
	}
	return n.Text()
}

// Attributed yields the index of each element of a list, with the outer attributes that stand before it.
func (n *Node) Attributed() iter.Seq2[int, []*Node] {
	return func(yield func(int, []*Node) bool) {
		first := 0
		for i, element := range n.Children() {
			if element.kind == AttributeItem {
				continue
			}
			if !yield(i, n.children[first:i:i]) {
				return
			}
			first = i + 1
		}
	}
}

// Value returns the expression that a statement would make the value of its block if it came last, or nil.
func (n *Node) Value() *Node {
	switch {
	case n.Kind() == ExpressionStatement && !n.HasToken(";"):
		return n.Child(0)
	case n.Kind().IsExpression():
		return n
	}
	return nil
}

// Import is one leaf of a use declaration.
type Import struct {
	// Path holds the paths in front of the braces around the leaf, outermost first, and then the leaf's own. Any may be nil.
	Path     []*Node
	Alias    *Node // nil without `as`
	IsGlob   bool
	Position Position
}

// Last returns the last segment of the leaf's own path, or "".
func (i Import) Last() string { return i.Path[len(i.Path)-1].LastName() }

// Imports lists the leaves of a use declaration.
func (n *Node) Imports() []Import { return appendImports(nil, nil, n.Field(RoleArgument)) }

func appendImports(leaves []Import, prefix []*Node, n *Node) []Import {
	leaf, path := Import{Position: n.Position()}, n
	switch n.Kind() { //nolint:exhaustive // anything else is a path
	case ScopedUseList:
		return appendImports(leaves, append(slices.Clip(prefix), n.Field(RolePath)), n.Field(RoleList))
	case UseList:
		for _, child := range n.children {
			leaves = appendImports(leaves, prefix, child)
		}
		return leaves
	case UseWildcard:
		leaf.IsGlob, path = true, n.Child(0)
	case UseAsClause:
		leaf.Alias, path = n.Field(RoleAlias), n.Field(RolePath)
	}
	leaf.Path = append(slices.Clip(prefix), path)
	return append(leaves, leaf)
}

// Number is a number literal, taken apart.
type Number struct {
	Digits string // without the prefix of the base, and without underscores
	Base   int
	Suffix string // the type that it ends in, or ""
}

// Number reads an integer or a float literal.
func (n *Node) Number() Number {
	number, suffixes := Number{Digits: strings.ReplaceAll(n.Text(), "_", ""), Base: 10}, "iuf"
	if text := number.Digits; len(text) > 2 && text[0] == '0' {
		if i := strings.IndexByte("xob", text[1]); i >= 0 {
			number.Digits, number.Base, suffixes = text[2:], [...]int{16, 8, 2}[i], "iu"
		}
	}
	if i := strings.IndexAny(number.Digits, suffixes); i >= 0 {
		number.Digits, number.Suffix = number.Digits[:i], number.Digits[i:]
	}
	return number
}

// Int64 returns the value of an integer, and whether it fits.
func (n Number) Int64() (value int64, fits bool) {
	value, err := strconv.ParseInt(n.Digits, n.Base, 64)
	return value, err == nil
}

// IntegerBits returns the width of the integer type of that name on a 64-bit machine, or 0 for any other name.
func IntegerBits(name string) int {
	switch name {
	case "u8", "i8":
		return 8
	case "u16", "i16":
		return 16
	case "u32", "i32":
		return 32
	case "u64", "i64", "usize", "isize":
		return 64
	case "u128", "i128":
		return 128
	}
	return 0
}

// IsKeyword reports whether edition 2021 reserves a word, so that it cannot be a name. The words that can
// start a path (self, Self, super, crate) are not among them.
func IsKeyword(word string) bool {
	switch word {
	case "as", "async", "await", "break", "const", "continue", "dyn", "else", "enum", "extern", "false", "fn", "for",
		"if", "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub", "ref", "return", "static", "struct",
		"trait", "true", "type", "unsafe", "use", "where", "while",
		"abstract", "become", "box", "do", "final", "macro", "override", "priv", "try", "typeof", "unsized", "virtual",
		"yield":
		return true
	default:
		return false
	}
}
