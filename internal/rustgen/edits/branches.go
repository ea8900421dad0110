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
	p.eachStatement(func(block syntax.Site, i int, first *rust.Node) {
		second := block.Node.Child(i + 1)
		if isPlainGuard(first) && isPlainGuard(second) && slices.EqualFunc(undoing(first), undoing(second), (*rust.Node).Equal) {
			either := append(syntax.OperandsOf(syntax.ConditionOf(first), "||"), syntax.OperandsOf(syntax.ConditionOf(second), "||")...)
			p.splice(block, i, i+2, withCondition(first, syntax.Chain(either, "||")))
		}
	})
}

func splitGuards(p *proposal) {
	p.eachStatement(func(block syntax.Site, i int, guard *rust.Node) {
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
		if condition := syntax.ConditionOf(s.Node); condition != nil && syntax.IsGuard(s.Node) == guards {
			p.replace(s, s.Node.WithChild(0, syntax.Negation(condition)))
		}
	}
}

func negateGuards(p *proposal) { p.negate(true) }

func negateConditions(p *proposal) { p.negate(false) }

func takeBranches(p *proposal) {
	p.eachStatement(func(block syntax.Site, i int, s *rust.Node) {
		e := syntax.ExpressionOf(s)
		if e.Kind() != rust.IfExpression && e.Kind() != rust.Block || syntax.IsGuard(s) {
			return
		}
		for _, branch := range blocksOf(e) {
			contents := slices.Clone(branch.Children())
			if last := len(contents) - 1; last >= 0 && block.Node.Last().Value() != e {
				contents[last] = syntax.AsStatement(contents[last])
			}
			if branch.Find(rust.Label) == nil {
				p.splice(block, i, i+1, contents...)
			}
		}
	})
	for _, s := range p.expressions {
		otherwise := s.Node.Field(rust.RoleAlternative)
		if s.Node.Kind() != rust.IfExpression || otherwise == nil {
			continue
		}
		p.replace(s, syntax.NewIf(s.Node.Child(0), s.Node.Child(1)))
		if s.Parent.Kind() == rust.ElseClause {
			p.replace(s, otherwise.Child(0))
			continue
		}
		for _, branch := range blocksOf(s.Node) {
			if value := soleValue(branch); value != nil && s.Parent.Kind() != rust.ExpressionStatement {
				p.replace(s, value)
			}
		}
	}
}

// soleValue returns the expression that is all of a block, or nil.
func soleValue(block *rust.Node) *rust.Node { return soleElement(block).Value() }

// soleElement returns the one statement or expression of a block, or nil.
func soleElement(block *rust.Node) *rust.Node {
	if block.Kind() != rust.Block || len(block.Children()) != 1 {
		return nil
	}
	return block.Child(0)
}

func shorten(p *proposal) {
	for _, s := range p.expressions {
		switch s.Node.Kind() {
		case rust.AssignmentExpression:
			p.shortenAssignment(s)
		case rust.IfExpression:
			p.shortenIf(s)
		case rust.UnaryExpression:
			if s.Node.Operator() == "!" {
				p.replace(s, syntax.Opposite(s.Node.Child(0)))
			}
		}
	}
	body := p.blocks[0]
	last := len(body.Node.Children()) - 1
	switch e := syntax.ExpressionOf(body.Node.Last()); {
	case e.Kind() == rust.ReturnExpression && e.Child(0) != nil:
		p.splice(body, last, last+1, e.Child(0))
	case syntax.ConditionOf(e) != nil:
		p.returnEarly(body, e)
	}
}

func (p *proposal) shortenAssignment(s syntax.Site) {
	target, value := s.Node.Child(0), s.Node.Last().Unparenthesized()
	if value.Kind() == rust.BinaryExpression && value.Child(0).Equal(target) && p.TypeOf(target).IsNumber() &&
		slices.Contains(arithmetic, value.Operator()) {
		p.replace(s, syntax.Fill("_0 += _1", target, value.Last()).WithOperator(value.Operator()+"="))
	}
}

func (p *proposal) shortenIf(s syntax.Site) {
	condition, otherwise := syntax.ConditionOf(s.Node), s.Node.Field(rust.RoleAlternative).Child(0)
	first, second := syntax.ExpressionOf(soleElement(s.Node.Child(1))), syntax.ExpressionOf(soleElement(otherwise))
	switch {
	case condition == nil:
	case otherwise == nil && syntax.ConditionOf(first) != nil && first.Field(rust.RoleAlternative) == nil:
		both := append(syntax.OperandsOf(condition, "&&"), syntax.OperandsOf(syntax.ConditionOf(first), "&&")...)
		p.replace(s, first.WithChild(0, syntax.Chain(both, "&&")))
	case second.Kind() == rust.IfExpression:
		p.replace(s, s.Node.Replace(rust.Path{2, 0}, second))
	case s.Parent.Kind() != rust.ExpressionStatement || first.Kind() != second.Kind() || first == nil:
	case first.Kind() == rust.AssignmentExpression && first.Child(0).Equal(second.Child(0)):
		choice := syntax.Fill("if _0 { _1 } else { _2 }", condition, first.Last(), second.Last())
		p.replace(syntax.Site{Path: s.Path[:len(s.Path)-1]}, rust.NewStatement(first.WithChild(1, choice)))
	}
}

// returnEarly turns a body that ends in if c { .. } else { Err(..) }, either way round, into a guard and the rest.
func (p *proposal) returnEarly(body syntax.Site, choice *rust.Node) {
	condition, rest, refusing := choice.Child(0), choice.Field(rust.RoleAlternative).Child(0), choice.Child(1)
	if !syntax.IsCallOf(soleValue(refusing), "Err") {
		condition, rest, refusing = syntax.Opposite(condition), refusing, rest
	}
	if refusal := soleValue(refusing); syntax.IsCallOf(refusal, "Err") && rest != nil {
		statements := []*rust.Node{syntax.NewGuard(condition, refusal), rest}
		if rest.Kind() == rust.Block {
			statements = append(statements[:1], rest.Children()...)
		}
		last := len(body.Node.Children()) - 1
		p.splice(body, last, last+1, statements...)
	}
}
