// Package tidy proposes plainer ways to say what a function says. Nothing here is sure to compile or to mean the same.
package tidy

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// Edits lists a function with each such change.
func Edits(surveyed *survey.Function) (edited []*rust.Node) {
	function := surveyed.Node
	for _, s := range syntax.Sites(function) {
		for _, plainer := range []*rust.Node{comparison(s.Node), negation(s.Node), choice(s.Node), parentheses(s), shorthand(s.Node), afterReturn(s.Node)} {
			if plainer != nil {
				edited = append(edited, function.Replace(s.Path, plainer))
			}
		}
		if t := surveyed.TypeOf(s.Node.Child(0)); s.Node.Operator() == "<=" && s.Node.Last().Text() == "0" && t.Known() && t.IsInteger() && !t.IsSigned() {
			edited = append(edited, function.Replace(s.Path, s.Node.WithOperator("==")))
		}
	}
	if body := withTails(function.Last()); body != function.Last() {
		edited = append(edited, function.WithField(rust.RoleBody, body))
	}
	return slices.DeleteFunc(edited, function.Equal)
}

func orDenied(condition *rust.Node, deny bool) *rust.Node {
	if deny {
		return syntax.Denial(condition)
	}
	return condition
}

// comparison drops one with true or false, and turns one of a length with nothing into is_empty.
func comparison(n *rust.Node) *rust.Node {
	if n.Kind() != rust.BinaryExpression {
		return nil
	}
	for i, side := range n.Children() {
		if side.Kind() == rust.BooleanLiteral && (n.Operator() == "==" || n.Operator() == "!=") {
			return orDenied(n.Child(1-i), (side.Text() == "true") != (n.Operator() == "=="))
		}
	}
	length := n.Child(0).Unparenthesized()
	if length.Kind() == rust.TypeCastExpression {
		length = length.Child(0)
	}
	if at := slices.Index([]string{"==0", "<=0", "<1", "!=0", ">0", ">=1"}, n.Operator()+n.Last().Text()); at >= 0 && syntax.MethodOf(length) == "len" {
		return orDenied(length.Replace(rust.Path{0, 1}, syntax.FieldName("is_empty")), at >= 3)
	}
	return nil
}

func negation(n *rust.Node) *rust.Node {
	if !syntax.IsNot(n) {
		return nil
	}
	return syntax.Denial(n.Child(0))
}

// choice turns if c { true } else { false } into c.
func choice(n *rust.Node) *rust.Node {
	then, otherwise := n.Field(rust.RoleConsequence), n.Field(rust.RoleAlternative).Child(0)
	if n.Kind() != rust.IfExpression || syntax.ConditionOf(n) == nil || len(then.Children()) != 1 || len(otherwise.Children()) != 1 ||
		then.Last().Kind() != rust.BooleanLiteral || otherwise.Last().Kind() != rust.BooleanLiteral {
		return nil
	}
	return orDenied(n.Child(0), then.Last().Text() == "false")
}

// parentheses drops those that part nothing from an operator. Others may be there for the reader.
func parentheses(s syntax.Site) *rust.Node {
	if s.Node.Kind() != rust.ParenthesizedExpression || s.Parent.Kind() == rust.BinaryExpression && s.Node.Child(0).Operator() != "" &&
		s.Node.Child(0).Kind() != rust.FieldExpression {
		return nil
	}
	return s.Node.Child(0)
}

func shorthand(n *rust.Node) *rust.Node {
	if n.Kind() != rust.FieldInitializer || n.Child(0).Text() != n.Last().Text() {
		return nil
	}
	return syntax.NewInitializer(n.Last().Text(), n.Last())
}

// afterReturn takes the statements of an else out of it, where the other branch returns.
func afterReturn(block *rust.Node) *rust.Node {
	for i, s := range block.Children() {
		e := syntax.ExpressionOf(s)
		otherwise := e.Field(rust.RoleAlternative).Child(0)
		if block.Kind() != rust.Block || e.Kind() != rust.IfExpression || otherwise.Kind() != rust.Block ||
			syntax.ExpressionOf(e.Child(1).Last()).Kind() != rust.ReturnExpression {
			continue
		}
		guard := rust.NewStatement(syntax.NewIf(e.Child(0), e.Child(1)))
		return block.Splice(i, i+1, append([]*rust.Node{guard}, otherwise.Children()...)...)
	}
	return nil
}

// withTails drops each return with which a function would have ended anyway.
func withTails(n *rust.Node) *rust.Node {
	last := len(n.Children()) - 1
	descend := func(i int) *rust.Node {
		if c := withTails(n.Child(i)); c != n.Child(i) {
			return n.WithChild(i, c)
		}
		return n
	}
	switch e := syntax.ExpressionOf(n); {
	case e.Kind() == rust.ReturnExpression && e.Child(0) != nil:
		return e.Child(0)
	case n.Kind() == rust.Block && last >= 0 && (n.Last().Value() != nil || syntax.ExpressionOf(n.Last()).Kind() == rust.ReturnExpression),
		n.Kind() == rust.ExpressionStatement, n.Kind() == rust.ElseClause, n.Kind() == rust.MatchExpression, n.Kind() == rust.MatchArm:
		return descend(last)
	case n.Kind() == rust.IfExpression && n.Field(rust.RoleAlternative) != nil:
		n = descend(1)
		return descend(last)
	case n.Kind() == rust.MatchBlock:
		for i := range n.Children() {
			n = descend(i)
		}
	}
	return n
}
