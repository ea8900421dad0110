package edits

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

func withCondition(statement, condition *rust.Node) *rust.Node {
	return statement.Replace(rust.Path{0, 0}, condition)
}

// undoing returns the statements with which a guard undoes writes before it refuses.
func undoing(guard *rust.Node) []*rust.Node {
	statements := guard.Child(0).Field(rust.RoleConsequence).Children()
	return statements[:len(statements)-1]
}

func isPlainGuard(s *rust.Node) bool { return syntax.IsGuard(s) && syntax.ConditionOf(s) != nil }

func mergeGuards(p *proposal) {
	p.eachStatement(func(block site, i int, first *rust.Node) {
		second := block.node.Child(i + 1)
		if isPlainGuard(first) && isPlainGuard(second) && slices.EqualFunc(undoing(first), undoing(second), (*rust.Node).Equal) {
			either := append(syntax.OperandsOf(syntax.ConditionOf(first), "||"), syntax.OperandsOf(syntax.ConditionOf(second), "||")...)
			p.splice(block, i, i+2, withCondition(first, syntax.Chain(either, "||")))
		}
	})
}

func splitGuards(p *proposal) {
	p.eachStatement(func(block site, i int, guard *rust.Node) {
		if !isPlainGuard(guard) {
			return
		}
		either := syntax.OperandsOf(syntax.ConditionOf(guard), "||")
		for cut := 1; cut < len(either); cut++ {
			second := withCondition(guard, syntax.Chain(either[cut:], "||"))
			for _, phrase := range p.wording().missing { // the spec's own guard has the fitting payload
				if syntax.IsGuard(phrase) && gist(phrase) == gist(second) && len(undoing(phrase)) == len(undoing(guard)) {
					second = phrase
				}
			}
			p.splice(block, i, i+1, withCondition(guard, syntax.Chain(either[:cut], "||")), second)
		}
	})
}

func (p *proposal) negate(guards bool) {
	for _, s := range p.expressions {
		if condition := syntax.ConditionOf(s.node); condition != nil && syntax.IsGuard(s.node) == guards {
			p.replace(s, s.node.WithChild(0, syntax.Negation(condition)))
		}
	}
}

func negateGuards(p *proposal) { p.negate(true) }

func negateConditions(p *proposal) { p.negate(false) }

func takeBranches(p *proposal) {
	p.eachStatement(func(block site, i int, s *rust.Node) {
		e := syntax.ExpressionOf(s)
		if e.Kind() != rust.IfExpression && e.Kind() != rust.Block || syntax.IsGuard(s) {
			return
		}
		for _, branch := range blocksOf(e) {
			contents := slices.Clone(branch.Children())
			if last := len(contents) - 1; last >= 0 && block.node.Last().Value() != e {
				contents[last] = syntax.AsStatement(contents[last])
			}
			if branch.Find(rust.Label) == nil {
				p.splice(block, i, i+1, contents...)
			}
		}
	})
	for _, s := range p.expressions {
		otherwise := s.node.Field(rust.RoleAlternative)
		if s.node.Kind() != rust.IfExpression || otherwise == nil {
			continue
		}
		p.replace(s, newIf(s.node.Child(0), s.node.Child(1)))
		if s.parent.Kind() == rust.ElseClause {
			p.replace(s, otherwise.Child(0))
			continue
		}
		for _, branch := range blocksOf(s.node) {
			if value := soleValue(branch); value != nil && s.parent.Kind() != rust.ExpressionStatement {
				p.replace(s, value)
			}
		}
	}
}

func newIf(condition, consequence *rust.Node) *rust.Node {
	return syntax.Fill("if x {}").WithChildren(condition, consequence)
}

// soleValue returns the expression that is all of a block, or nil.
func soleValue(block *rust.Node) *rust.Node {
	if block.Kind() != rust.Block || len(block.Children()) != 1 {
		return nil
	}
	return block.Last().Value()
}

// soleStatement returns the expression of the one statement of a block, or nil.
func soleStatement(block *rust.Node) *rust.Node {
	if block.Kind() != rust.Block || len(block.Children()) != 1 {
		return nil
	}
	return syntax.ExpressionOf(block.Child(0))
}

func shorten(p *proposal) {
	for _, s := range p.expressions {
		switch s.node.Kind() {
		case rust.AssignmentExpression:
			p.shortenAssignment(s)
		case rust.IfExpression:
			p.shortenIf(s)
		case rust.UnaryExpression:
			if s.node.Operator() == "!" {
				p.replace(s, syntax.Opposite(s.node.Child(0)))
			}
		}
	}
	body := p.blocks[0]
	last := len(body.node.Children()) - 1
	switch e := syntax.ExpressionOf(body.node.Last()); {
	case e.Kind() == rust.ReturnExpression && e.Child(0) != nil:
		p.splice(body, last, last+1, e.Child(0))
	case syntax.ConditionOf(e) != nil:
		p.returnEarly(body, e)
	}
}

func (p *proposal) shortenAssignment(s site) {
	target, value := s.node.Child(0), s.node.Last().Unparenthesized()
	if value.Kind() == rust.BinaryExpression && value.Child(0).Equal(target) && p.TypeOf(target).IsNumber() &&
		slices.Contains(arithmetic(), value.Operator()) {
		p.replace(s, syntax.Fill("_0 += _1", target, value.Last()).WithOperator(value.Operator()+"="))
	}
}

func (p *proposal) shortenIf(s site) {
	condition, otherwise := syntax.ConditionOf(s.node), s.node.Field(rust.RoleAlternative).Child(0)
	first, second := soleStatement(s.node.Child(1)), soleStatement(otherwise)
	switch {
	case condition == nil:
	case otherwise == nil && syntax.ConditionOf(first) != nil && first.Field(rust.RoleAlternative) == nil:
		both := append(syntax.OperandsOf(condition, "&&"), syntax.OperandsOf(syntax.ConditionOf(first), "&&")...)
		p.replace(s, first.WithChild(0, syntax.Chain(both, "&&")))
	case second.Kind() == rust.IfExpression:
		p.replace(s, s.node.Replace(rust.Path{2, 0}, second))
	case s.parent.Kind() != rust.ExpressionStatement || first.Kind() != second.Kind() || first == nil:
	case first.Kind() == rust.AssignmentExpression && first.Child(0).Equal(second.Child(0)):
		choice := syntax.Fill("if _0 { _1 } else { _2 }", condition, first.Last(), second.Last())
		p.replace(site{path: s.path[:len(s.path)-1]}, rust.NewStatement(first.WithChild(1, choice)))
	}
}

// returnEarly turns a body that ends in if c { .. } else { Err(..) }, either way round, into a guard and the rest.
func (p *proposal) returnEarly(body site, choice *rust.Node) {
	condition, rest, refusing := choice.Child(0), choice.Field(rust.RoleAlternative).Child(0), choice.Child(1)
	if !syntax.IsCallOf(soleValue(refusing), "Err") {
		condition, rest, refusing = syntax.Opposite(condition), refusing, rest
	}
	if refusal := soleValue(refusing); syntax.IsCallOf(refusal, "Err") && rest != nil {
		statements := []*rust.Node{syntax.NewGuard(condition, refusal), rest}
		if rest.Kind() == rust.Block {
			statements = append(statements[:1], rest.Children()...)
		}
		last := len(body.node.Children()) - 1
		p.splice(body, last, last+1, statements...)
	}
}
