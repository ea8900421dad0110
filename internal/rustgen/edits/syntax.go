package edits

import (
	"slices"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
)

var templates sync.Map // from text to *rust.Node

// fill returns an expression or, if the text starts with fn, a function, with nodes in place of the names _0 to _9.
// The text is a constant of this package.
func fill(template string, nodes ...*rust.Node) *rust.Node {
	known, found := templates.Load(template)
	if !found {
		parse := rust.ParseExpression
		if strings.HasPrefix(template, "fn ") {
			parse = rust.ParseItem
		}
		parsed, err := parse(template)
		if err != nil {
			panic("the template " + template + " is not Rust: " + err.Error())
		}
		known, _ = templates.LoadOrStore(template, parsed)
	}
	form, _ := known.(*rust.Node)
	return form.Rewrite(func(n *rust.Node) *rust.Node {
		if text := n.Text(); len(text) == 2 && text[0] == '_' {
			return nodes[text[1]-'0']
		}
		return nil
	})
}

func identifier(name string) *rust.Node { return rust.NewLeaf(rust.Identifier, name) }

func fieldName(name string) *rust.Node { return rust.NewLeaf(rust.FieldIdentifier, name) }

func ownField(name string) *rust.Node { return fill("self._0", fieldName(name)) }

func newGuard(condition, refusal *rust.Node) *rust.Node {
	return rust.NewStatement(fill("if _0 { return _1; }", condition, refusal))
}

func nameOf(n *rust.Node) string { return n.Field(rust.RoleName).Text() }

func isOwnField(n *rust.Node) bool {
	return n.Kind() == rust.FieldExpression && n.Child(0).Kind() == rust.Self && n.Last().Kind() == rust.FieldIdentifier
}

func isCallOf(n *rust.Node, function string) bool {
	return n.Kind() == rust.CallExpression && n.Child(0).Text() == function
}

// methodOf returns the name of the method that n calls, or "".
func methodOf(n *rust.Node) string {
	if n.Kind() != rust.CallExpression || n.Child(0).Kind() != rust.FieldExpression {
		return ""
	}
	return n.Child(0).Last().Text()
}

// expressionOf returns the expression of an expression statement, and any other element of a block as it is.
func expressionOf(s *rust.Node) *rust.Node {
	if s.Kind() == rust.ExpressionStatement {
		return s.Child(0)
	}
	return s
}

// asStatement gives an element of a block the form that it needs in the middle of one.
func asStatement(s *rust.Node) *rust.Node {
	if s.Kind().IsExpression() {
		return rust.NewStatement(s)
	}
	return s
}

// isRefusal reports whether a statement is return Err(..).
func isRefusal(s *rust.Node) bool {
	e := expressionOf(s)
	return e.Kind() == rust.ReturnExpression && isCallOf(e.Child(0), "Err")
}

// isGuard reports whether a statement is an if without an else that ends by returning Err.
func isGuard(s *rust.Node) bool {
	e := expressionOf(s)
	return e.Kind() == rust.IfExpression && e.Field(rust.RoleAlternative) == nil &&
		isRefusal(e.Field(rust.RoleConsequence).Last())
}

// conditionOf returns the boolean condition of an if statement or expression, or nil.
func conditionOf(s *rust.Node) *rust.Node {
	e := expressionOf(s)
	if e.Kind() != rust.IfExpression || e.Child(0).Kind() == rust.LetCondition {
		return nil
	}
	return e.Child(0)
}

func contains(n *rust.Node, kinds ...rust.Kind) bool {
	found := false
	n.Walk(func(part *rust.Node) bool {
		found = found || slices.Contains(kinds, part.Kind())
		return !found
	})
	return found
}

// jumps reports whether an expression can leave the function or the loop around it.
func jumps(n *rust.Node) bool {
	return contains(n, rust.ReturnExpression, rust.TryExpression, rust.BreakExpression, rust.ContinueExpression)
}

// negation returns !condition, or what a condition negates.
func negation(condition *rust.Node) *rust.Node {
	condition = condition.Unparenthesized()
	if condition.Kind() == rust.UnaryExpression && condition.Operator() == "!" {
		return condition.Child(0)
	}
	return rust.NewUnary("!", condition)
}

// operandsOf returns the operands of a chain of one operator.
func operandsOf(e *rust.Node, operator string) []*rust.Node {
	if e = e.Unparenthesized(); e.Kind() != rust.BinaryExpression || e.Operator() != operator {
		return []*rust.Node{e}
	}
	return append(operandsOf(e.Child(0), operator), operandsOf(e.Child(1), operator)...)
}

func chain(operands []*rust.Node, operator string) *rust.Node {
	joined := operands[0]
	for _, operand := range operands[1:] {
		joined = rust.NewBinary(joined, operator, operand)
	}
	return joined
}

// isFieldToken reports whether the i-th token of a tree follows a dot and is not called.
func isFieldToken(tree *rust.Node, i int) bool {
	return tree.Child(i).Kind() == rust.Identifier && tree.Child(i-1).Text() == "." && tree.Child(i+1).Operator() != "("
}

// rewriteTokens replaces each token of a tree, at any depth, for which substitute returns another.
func rewriteTokens(tree *rust.Node, substitute func(parent *rust.Node, i int) *rust.Node) *rust.Node {
	edited := tree
	for i, token := range tree.Children() {
		other := substitute(tree, i)
		if token.Kind() == rust.TokenTree {
			other = rewriteTokens(token, substitute)
		}
		if other != nil && other != token {
			edited = edited.WithChild(i, other)
		}
	}
	return edited
}

// substitution gives the expressions that are to stand for some plain names.
type substitution map[string]*rust.Node

// apply replaces the names wherever they stand, in patterns too. It fails where only a name could stand, and that
// is not to be had: in a format string or a shorthand pattern, or, for more than one token, in a macro's input.
func (s substitution) apply(n *rust.Node) (result *rust.Node, possible bool) {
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
				return newInitializer(part.Last().Text(), value)
			}
		case rust.FieldInitializer:
			if value := part.Last().Rewrite(visit); value != part.Last() && part.Child(0).Kind() == rust.FieldIdentifier {
				return newInitializer(part.Child(0).Text(), value)
			}
		case rust.MacroInvocation:
			return part.WithChild(1, rewriteTokens(part.Last(), func(tree *rust.Node, i int) *rust.Node {
				return s.token(tree, i, &possible)
			}))
		}
		return nil
	}
	result = n.Rewrite(visit)
	return result, possible
}

func (s substitution) token(tree *rust.Node, i int, possible *bool) *rust.Node {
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

// newInitializer returns a field of a struct literal, in shorthand where that can be.
func newInitializer(field string, value *rust.Node) *rust.Node {
	if value.Kind() == rust.Identifier && value.Text() == field {
		return fill("S { _0 }", value).Last().Child(0)
	}
	return fill("S { _0: _1 }", fieldName(field), value).Last().Child(0)
}

// freshName returns a name like the given one that is not taken.
func freshName(name string, taken func(string) bool) string {
	for name = strings.TrimPrefix(name, "r#") + "_v2"; taken(name); {
		name += "x"
	}
	return name
}
