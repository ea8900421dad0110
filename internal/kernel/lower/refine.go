package lower

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// refinement adds facts to a query as the solver's models turn out to break them. Stating all
// instances up front grows with a power of the number of keys, while few are ever needed.
type refinement struct {
	*closure
	atoms []*term.Term // the variables and applications in what has been asked
	seen  map[*term.Term]bool
}

const (
	// effortPerAtom is about what a round costs, in the solver's units, for each value in its model.
	effortPerAtom, usualEffort = 100, 30_000_000
	lastGeneration             = 24
	// perRound bounds the instances that one denial gains from one model, and the comparisons of totals.
	perRound = 4
	// unrelated is how many generations a comparison waits if no quantifier relates what it compares.
	unrelated = 6
)

// refine asks a lowered query again and again, with more facts, until it is unsat, its model breaks
// none, or the effort is spent. It also gives the query as it was last asked.
func (c *closure) refine(ctx context.Context, session *smt.Session, q smt.Query) (answer smt.Answer, last smt.Query, err error) {
	if !c.loose {
		answer, err = session.Check(ctx, q)
		return answer, q, err
	}
	r := &refinement{closure: c, seen: map[*term.Term]bool{}}
	wanted := q.Wanted
	c.effort = cmp.Or(q.Effort, usualEffort)
	for {
		formulas := q.Formulas()
		r.note(formulas...)
		q.Wanted = slices.Concat(wanted, r.atoms)
		if answer, err = session.Check(ctx, q); err != nil || answer.Status != smt.Sat {
			return answer, q, err
		}
		values := answer.Values[len(wanted):]
		answer.Values = answer.Values[:len(wanted)]
		if c.effort -= effortPerAtom * len(r.atoms); c.effort < 0 {
			return answer, q, nil
		}
		var facts *term.Term
		if err = c.guarded(ctx, func() { facts = r.against(formulas, values) }); errors.Is(err, errEffortSpent) {
			return answer, q, nil
		} else if err != nil {
			answer, err = unanswered(err)
			return answer, q, err
		}
		if facts.IsTrue() {
			return answer, q, nil
		}
		q.Given, q.Goal = formulas, facts
	}
}

var errEffortSpent = errors.New("the effort is spent")

// ponder charges one step of reading a model, which under nested quantifiers can cost more than solving.
func (c *closure) ponder() {
	const betweenLooks = 4096
	if c.effort--; c.effort < 0 {
		panic(abandoned{errEffortSpent})
	}
	if c.effort%betweenLooks == 0 {
		if err := c.interrupted(); err != nil {
			panic(abandoned{err})
		}
	}
}

// note finds the atoms of formulas that are about to be asked.
func (r *refinement) note(formulas ...*term.Term) {
	for _, t := range formulas {
		if !r.seen[t] {
			r.seen[t] = true
			r.note(t.Args...)
			if t.Op == term.OpVar || t.Op == term.OpCall {
				r.atoms = append(r.atoms, t)
			}
		}
	}
}

// against gives facts that a model of the formulas breaks, from the earliest generation that has any.
// Where there are none it is true, and the model is as good as can be told.
func (r *refinement) against(formulas []*term.Term, values []ir.Value) *term.Term {
	known, model := len(r.facts), newInterpretation(r.closure, formulas, r.atoms, values)
	for oldest := 0; oldest <= lastGeneration && len(r.facts) == known; oldest++ {
		m := model.upTo(oldest)
		r.mendDenials(m)
		r.mendTotals(m)
		if !m.beyond {
			break
		}
	}
	if len(r.facts) > known {
		r.relateTexts()
	}
	return r.And(r.facts[known:]...)
}

// admits reports whether a generation has its turn yet.
func (m *interpretation) admits(generation int) bool {
	m.beyond = m.beyond || generation > m.oldest
	return generation <= m.oldest
}

func (r *refinement) mendDenials(m *interpretation) {
	for i := 0; i < len(r.denials); i++ { // it grows meanwhile
		d, added := r.denials[i], 0
		if r.seen[d.standIn] && (!m.needed[d.standIn] || m.value(d.standIn) == r.True) || !m.admits(d.generation-1) {
			continue
		}
		exists := r.origins[d.standIn]
		for _, e := range m.elements(max(d.generation-1, 0), r.quantifier(exists)) {
			if added < perRound && !d.tried[e.term] && m.value(r.instance(exists, e.term)) != r.False {
				added++
				r.deny(d, e.term, max(d.generation, 1)+e.generation)
			}
		}
	}
}
