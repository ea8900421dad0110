package edits

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// manner is a set of ways in which a name is mentioned.
type manner uint8

const (
	// plainly is on its own: a local, a free function, a constant, the start of a path.
	plainly manner = 1 << iota
	asType
	// asMember is after :: or as the method of a call.
	asMember
	asField
	// asFieldDeclaration is in the declaration of a struct or a variant.
	asFieldDeclaration

	anyhow = plainly | asType | asMember
)

// mentions holds the names in a piece of syntax, without regard to what they resolve to. It has "self" only where
// self stands for the whole machine, rather than before a field or a method.
type mentions map[string]manner

func (m mentions) has(manners manner, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return m[name]&manners != 0 })
}

func mentionsOf(nodes ...*rust.Node) mentions {
	m := mentions{}
	for _, n := range nodes {
		m.collect(n)
	}
	return m
}

func (m mentions) collect(n *rust.Node) {
	children := n.Children()
	switch n.Kind() {
	case rust.Identifier, rust.Self:
		m[n.Text()] |= plainly
	case rust.TypeIdentifier:
		m[n.Text()] |= asType
	case rust.FieldIdentifier, rust.ShorthandFieldIdentifier:
		m[n.Text()] |= asField
	case rust.ShorthandFieldInitializer:
		m[n.Last().Text()] |= asField
	case rust.FieldDeclaration:
		m[n.Name()] |= asFieldDeclaration
		children = children[len(children)-1:]
	case rust.SelfParameter:
		return
	case rust.ScopedIdentifier:
		m[n.Last().Text()] |= asMember
		children = children[:len(children)-1]
	case rust.CallExpression, rust.GenericFunction:
		if callee := n.Child(0); callee.Kind() == rust.FieldExpression {
			m[callee.Last().Text()] |= asMember
			if receiver := callee.Child(0); receiver.Kind() != rust.Self || isDerivedMethod(callee.Last().Text()) {
				m.collect(receiver)
			}
			children = children[1:]
		}
	case rust.FieldExpression:
		if syntax.IsOwnField(n) {
			children = children[1:]
		}
	case rust.TokenTree, rust.TokenRepetition:
		m.collectTokens(n)
		return
	}
	for _, c := range children {
		m.collect(c)
	}
}

func isDerivedMethod(name string) bool {
	switch name {
	case "clone", "clone_from", "to_owned", "eq", "ne", "cmp", "partial_cmp", "hash", "fmt":
		return true
	default:
		return false
	}
}

func (m mentions) collectTokens(tree *rust.Node) {
	for i, token := range tree.Children() {
		switch {
		case token.Kind() == rust.StringLiteral:
			for _, name := range survey.Placeholders(token.Text()) {
				m[name] |= plainly
			}
		case token.Kind() == rust.Identifier:
			m[token.Text()] |= anyhow | asField
		case token.Kind() != rust.Self || tree.Child(i+1).Text() != "." || !syntax.IsFieldToken(tree, i+2):
			m.collect(token)
		}
	}
}

// summary is what the edits of items need to know of one item.
type summary struct {
	// names are those under which the item itself can be mentioned.
	names    []string
	mentions mentions
	// shape is a hash of what other items can see: all of it but a function's body and the order of a struct's fields.
	shape uint64
	// refusal is a function's first Err(..) that mentions no variable, and errorType a hash of that type.
	refusal   *rust.Node
	errorType uint64
}

func summarize(item *rust.Node) *summary {
	s := &summary{mentions: mentions{}, shape: uint64(item.Kind()), names: []string{item.Name()}}
	if item.Kind() == rust.UseDeclaration {
		s.names = survey.Imports(item)
	}
	for i, part := range item.Children() {
		role := item.RoleOf(i)
		switch {
		case role == rust.RoleBody && item.Kind() == rust.ImplItem: // its members have summaries of their own
			continue
		case role == rust.RoleBody && item.Kind() == rust.StructItem && part.Kind() == rust.FieldDeclarationList:
			for _, field := range part.Children() {
				s.shape += field.Hash()
			}
		case role != rust.RoleBody || item.Kind() != rust.FunctionItem:
			s.shape = rust.Mix(s.shape, part.Hash())
		}
		switch {
		case part.Kind() == rust.EnumVariantList:
			for _, variant := range part.Children() {
				s.mentions.collect(variant.Field(rust.RoleBody))
				s.mentions.collect(variant.Field(rust.RoleValue))
			}
		case role != rust.RoleName:
			s.mentions.collect(part)
		}
	}
	if item.Kind() == rust.FunctionItem {
		s.findRefusal(item)
	}
	return s
}

func (s *summary) findRefusal(function *rust.Node) {
	result := function.Field(rust.RoleReturnType)
	s.errorType = rust.Mix(result.Child(0).Hash(), result.Field(rust.RoleTypeArguments).Child(1).Hash())
	function.Walk(func(n *rust.Node) bool {
		if s.refusal == nil && n.Kind() == rust.ReturnExpression && syntax.IsCallOf(n.Child(0), "Err") && IsClosed(n.Child(0)) {
			s.refusal = n.Child(0)
		}
		return s.refusal == nil && n.Kind() != rust.ClosureExpression
	})
}

// IsClosed reports whether an expression mentions no variable.
func IsClosed(e *rust.Node) bool {
	if syntax.Contains(e, rust.Self) {
		return false
	}
	for name, how := range mentionsOf(e) {
		if how&plainly != 0 && name == strings.ToLower(name) {
			return false
		}
	}
	return true
}
