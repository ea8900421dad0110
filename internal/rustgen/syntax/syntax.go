// Package syntax builds and recognises the small pieces of Rust that edits are made of.
package syntax

import (
	"slices"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
)

var templates sync.Map // from text to *rust.Node

// Fill returns an expression or, if the text starts with fn, a function, with nodes in place of the names _0 to _9.
// The text is a constant of the caller.
func Fill(template string, nodes ...*rust.Node) *rust.Node {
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

// FillEach is Fill for each of several templates.
func FillEach(templates []string, nodes ...*rust.Node) []*rust.Node {
	return lists.Map(templates, func(template string) *rust.Node { return Fill(template, nodes...) })
}

// Identifier returns a plain name.
func Identifier(name string) *rust.Node { return rust.NewLeaf(rust.Identifier, name) }

// FieldName returns the name of a field or a method.
func FieldName(name string) *rust.Node { return rust.NewLeaf(rust.FieldIdentifier, name) }

// OwnField returns self.name.
func OwnField(name string) *rust.Node { return Fill("self._0", FieldName(name)) }

// NewGuard returns the statement that returns a refusal where a condition holds.
func NewGuard(condition, refusal *rust.Node) *rust.Node {
	return Statement("if _0 { return _1; }", condition, refusal)
}

// NewIf returns an if without an else.
func NewIf(condition, block *rust.Node) *rust.Node {
	return Fill("if x {}").WithChildren(condition, block)
}

// Statement is Fill for a statement, whose semicolon the template leaves out.
func Statement(template string, nodes ...*rust.Node) *rust.Node {
	return rust.NewStatement(Fill(template, nodes...))
}

// IsOwnField reports whether n is self.name.
func IsOwnField(n *rust.Node) bool {
	return n.Kind() == rust.FieldExpression && n.Child(0).Kind() == rust.Self && n.Last().Kind() == rust.FieldIdentifier
}

// IsCallOf reports whether n calls the function of that plain name.
func IsCallOf(n *rust.Node, function string) bool {
	return n.Kind() == rust.CallExpression && n.Child(0).Text() == function
}

// MethodOf returns the name of the method that n calls, or "".
func MethodOf(n *rust.Node) string {
	if n.Kind() != rust.CallExpression || n.Child(0).Kind() != rust.FieldExpression {
		return ""
	}
	return n.Child(0).Last().Text()
}

// TakesPayload reports whether the arguments of a call only say what an error or a panic is, which no verdict turns on.
func TakesPayload(call *rust.Node) bool {
	method := MethodOf(call)
	return IsCallOf(call, "Err") || method == "expect" || method == "ok_or" || method == "ok_or_else" || method == "map_err"
}

// IsAssignment reports whether n is an assignment, plain or compound.
func IsAssignment(n *rust.Node) bool {
	return n.Kind() == rust.AssignmentExpression || n.Kind() == rust.CompoundAssignmentExpr
}

// IsNot reports whether n is !operand.
func IsNot(n *rust.Node) bool { return n.Kind() == rust.UnaryExpression && n.Operator() == "!" }

// ExpressionOf returns the expression of an expression statement, and any other element of a block as it is.
func ExpressionOf(s *rust.Node) *rust.Node {
	if s.Kind() == rust.ExpressionStatement {
		return s.Child(0)
	}
	return s
}

// AsStatement gives an element of a block the form that it needs in the middle of one.
func AsStatement(s *rust.Node) *rust.Node {
	if s.Kind().IsExpression() {
		return rust.NewStatement(s)
	}
	return s
}

// IsRefusal reports whether a statement is return Err(..).
func IsRefusal(s *rust.Node) bool {
	e := ExpressionOf(s)
	return e.Kind() == rust.ReturnExpression && IsCallOf(e.Child(0), "Err")
}

// IsGuard reports whether a statement is an if without an else that ends by returning Err.
func IsGuard(s *rust.Node) bool {
	e := ExpressionOf(s)
	return e.Kind() == rust.IfExpression && e.Field(rust.RoleAlternative) == nil &&
		IsRefusal(e.Field(rust.RoleConsequence).Last())
}

// ConditionOf returns the boolean condition of an if statement or expression, or nil.
func ConditionOf(s *rust.Node) *rust.Node {
	e := ExpressionOf(s)
	if e.Kind() != rust.IfExpression || e.Child(0).Kind() == rust.LetCondition {
		return nil
	}
	return e.Child(0)
}

// Contains reports whether n, or any part of it, is of one of the kinds.
func Contains(n *rust.Node, kinds ...rust.Kind) bool {
	return n.Any(func(part *rust.Node) bool { return slices.Contains(kinds, part.Kind()) })
}

// Count counts the parts of n, itself included, that pass a test.
func Count(n *rust.Node, test func(*rust.Node) bool) (count int) {
	for part := range n.All() {
		if test(part) {
			count++
		}
	}
	return count
}

// Distinct drops, in place, each element whose node is nil or equals that of an earlier one.
func Distinct[T any](list []T, nodeOf func(T) *rust.Node) []T {
	seen := map[uint64]bool{}
	return slices.DeleteFunc(list, func(element T) bool {
		n := nodeOf(element)
		repeats := n == nil || seen[n.Hash()]
		seen[n.Hash()] = true
		return repeats
	})
}

// Jumps reports whether an expression can leave the function or the loop around it.
func Jumps(n *rust.Node) bool {
	return Contains(n, rust.ReturnExpression, rust.TryExpression, rust.BreakExpression, rust.ContinueExpression)
}

// NewInitializer returns a field of a struct literal, in shorthand where that can be.
func NewInitializer(field string, value *rust.Node) *rust.Node {
	if value.Kind() == rust.Identifier && value.Text() == field {
		return Fill("S { _0 }", value).Last().Child(0)
	}
	return Fill("S { _0: _1 }", FieldName(field), value).Last().Child(0)
}

// FreshName returns a name like the given one that is not taken.
func FreshName(name string, taken func(string) bool) string {
	for name = rust.Unraw(name) + "_v2"; taken(name); {
		name += "x"
	}
	return name
}

// Tokens counts those of a node in the formatter's layout.
func Tokens(n *rust.Node) int {
	return rust.NewFile(rust.NewList(rust.SourceFile, n)).Metrics().Tokens
}

// Typed is an expression with its type, which may be unknown.
type Typed struct {
	Node *rust.Node
	Type *survey.Type
}

// Named gives parameters or locals as expressions.
func Named(variables ...survey.Variable) []Typed {
	return lists.Map(variables, func(v survey.Variable) Typed { return Typed{Identifier(v.Name), v.Type} })
}
