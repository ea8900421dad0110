package system

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Choice is some inputs and what comes of choosing them. It serves to ask whether a few values stand for all.
type Choice struct {
	Inputs  []*term.Term
	Matters *term.Term   // the choice has any effect
	Outcome []*term.Term // that effect
}

// MovesOf is the choice of a step's inputs. A move that changes nothing does not matter.
func MovesOf(b *term.Builder, vars []*term.Term, step Step) Choice {
	return Choice{step.Inputs, b.And(step.Possible(b), b.Not(b.AllEq(step.Next, vars))), step.Next}
}

// Loosened lets more inputs matter: it keeps only the conditions that speak of the inputs alone. That often makes for an easy question.
func (c Choice) Loosened(b *term.Builder) Choice {
	isOther := func(leaf *term.Term) bool { return !slices.Contains(c.Inputs, leaf) }
	readsMore := func(cond *term.Term) bool { return slices.ContainsFunc(term.Leaves(cond), isOther) }
	return Choice{Inputs: c.Inputs, Matters: b.And(slices.DeleteFunc(slices.Clone(term.Conjuncts(c.Matters)), readsMore)...)}
}

// Untried holds of the inputs that matter and are none of the tried ones.
func (c Choice) Untried(b *term.Builder, tried [][]ir.Value) *term.Term {
	conditions := []*term.Term{c.Matters}
	for _, values := range tried {
		conditions = append(conditions, b.Not(b.AllEq(c.Inputs, b.Consts(c.Inputs, values))))
	}
	return b.And(conditions...)
}

// Unmatched holds of those among them whose outcome none of the tried ones has. It is the harder question.
func (c Choice) Unmatched(b *term.Builder, tried [][]ir.Value) *term.Term {
	conditions := []*term.Term{c.Untried(b, tried)}
	for _, values := range tried {
		with := b.Substitute(c.Inputs, b.Consts(c.Inputs, values))
		conditions = append(conditions, b.Not(b.And(with.In(c.Matters), b.AllEq(with.InAll(c.Outcome), c.Outcome))))
	}
	return b.And(conditions...)
}
