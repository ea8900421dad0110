package syntax

import (
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
)

// IsFieldToken reports whether the i-th token of a tree follows a dot and is not called.
func IsFieldToken(tree *rust.Node, i int) bool {
	return tree.Child(i).Kind() == rust.Identifier && tree.Child(i-1).Text() == "." && tree.Child(i+1).Operator() != "("
}

// RewriteTokens replaces each token of a tree, at any depth, for which substitute returns another.
func RewriteTokens(tree *rust.Node, substitute func(parent *rust.Node, i int) *rust.Node) *rust.Node {
	edited := tree
	for i, token := range tree.Children() {
		other := substitute(tree, i)
		if token.Kind() == rust.TokenTree {
			other = RewriteTokens(token, substitute)
		}
		if other != nil && other != token {
			edited = edited.WithChild(i, other)
		}
	}
	return edited
}

// Substitution gives the expressions that are to stand for some plain names.
type Substitution map[string]*rust.Node

// Apply replaces the names wherever they stand, in patterns too. It fails where only a name could stand, and that
// is not to be had: in a format string or a shorthand pattern, or, for more than one token, in a macro's input.
func (s Substitution) Apply(n *rust.Node) (result *rust.Node, possible bool) {
	possible = true
	if len(s) == 0 {
		return n, true
	}
	var visit func(*rust.Node) *rust.Node
	visit = func(part *rust.Node) *rust.Node {
		switch part.Kind() {
		case rust.Identifier:
			return s[part.Text()]
		case rust.ScopedIdentifier, rust.Lifetime, rust.AttributeItem:
			return part
		case rust.ShorthandFieldIdentifier:
			possible = possible && s[part.Text()] == nil
		case rust.ShorthandFieldInitializer:
			if value := s[part.Last().Text()]; value != nil {
				return NewInitializer(part.Last().Text(), value)
			}
		case rust.FieldInitializer:
			if value := part.Last().Rewrite(visit); value != part.Last() && part.Child(0).Kind() == rust.FieldIdentifier {
				return NewInitializer(part.Child(0).Text(), value)
			}
		case rust.MacroInvocation:
			return part.WithChild(1, RewriteTokens(part.Last(), func(tree *rust.Node, i int) *rust.Node {
				return s.token(tree, i, &possible)
			}))
		}
		return nil
	}
	result = n.Rewrite(visit)
	return result, possible
}

func (s Substitution) token(tree *rust.Node, i int, possible *bool) *rust.Node {
	token, before, after := tree.Child(i), tree.Child(i-1).Text(), tree.Child(i+1).Text()
	if token.Kind() == rust.StringLiteral {
		for _, name := range survey.Placeholders(token.Text()) {
			*possible = *possible && s[name] == nil
		}
	}
	other := s[token.Text()]
	if other == nil || before == "." || before == "::" || after == "!" || after == "::" || after == ":" {
		return nil
	}
	// A name may be a shorthand field, and a literal has no methods until it has a type.
	if other.Text() == "" || tree.Operator() == "{" && before != ":" || other.Kind() != rust.Identifier && after == "." {
		*possible = false
		return nil
	}
	return other
}
