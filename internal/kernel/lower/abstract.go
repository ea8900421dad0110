package lower

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Abstract answers queries about any values of their variables. Its unsat is
// always right. Its sat may be spurious.
type Abstract struct {
	lowering *lowering
	session  *smt.Session
}

// NewAbstract makes an Abstract that asks the session, which it may share with others.
func NewAbstract(b *term.Builder, session *smt.Session) *Abstract {
	return &Abstract{newLowering(b, reach{widest: 16}), session}
}

// Check answers a query as [smt.Session.Check] does, whatever sorts its formulas
// hold. Wanted terms must themselves have scalar sorts. A wanted formula that comes
// back false is false as far as the model goes; one that comes back true may not
// have been looked into.
func (a *Abstract) Check(ctx context.Context, q smt.Query) (answer smt.Answer, err error) {
	for lowered, err := range a.attempts(ctx, q) {
		if err != nil {
			return unanswered(err)
		}
		if answer, err = a.session.Check(ctx, lowered); err != nil || answer.Status != smt.Sat {
			return answer, err
		}
	}
	return answer, nil
}

// Formulas gives scalar formulas that cannot hold together if Check answers unsat:
// the query's own, and the facts about what they stand for.
func (a *Abstract) Formulas(ctx context.Context, q smt.Query) (formulas []*term.Term, err error) {
	for lowered, err := range a.attempts(ctx, q) {
		if err != nil {
			return nil, err
		}
		formulas = append(slices.Clip(lowered.Given), lowered.Goal)
	}
	return formulas, nil
}

// attempts yields the query with few facts, and then, if there are more, with all.
func (a *Abstract) attempts(ctx context.Context, q smt.Query) iter.Seq2[smt.Query, error] {
	return func(yield func(smt.Query, error) bool) {
		var c *closure
		var lowered smt.Query
		err := a.lowering.guarded(ctx, func() {
			// The facts about folds, sums and filtered lists are few, so those are better written out.
			isSum := func(s *summand) bool { return s.origin.Op == term.OpSum }
			if c = a.lowering.open(q); len(c.peers) > 0 || slices.ContainsFunc(c.sums, isSum) {
				if bounded, found := a.lowering.exploitBounds(q); found {
					c = a.lowering.open(bounded)
				}
			}
			lowered = c.complete(2 * fewInstances)
		})
		if yield(lowered, err) && err == nil && c.rationed {
			err = a.lowering.guarded(ctx, func() { lowered = c.complete(mostDirectInstances) })
			// Among many instances a proof comes soon or not at all, while a model can take long and says little.
			const share, enough = 8, 300_000
			lowered.Effort = min(q.Effort, max(q.Effort/share, enough))
			yield(lowered, err)
		}
	}
}

// open lowers a query, and starts to gather its facts.
func (l *lowering) open(q smt.Query) *closure {
	c := l.newClosure()
	lowered := func(t *term.Term, p polarity) *term.Term {
		t = l.scalar(l.name(t))
		c.visit(t, p, 0)
		return t
	}
	if c.query = (smt.Query{Goal: lowered(q.Goal, positive), Effort: q.Effort}); c.query.Goal.IsFalse() {
		return c
	}
	for _, formula := range q.Given {
		c.query.Given = append(c.query.Given, lowered(formula, positive))
	}
	for _, wanted := range q.Wanted {
		c.query.Wanted = append(c.query.Wanted, lowered(wanted, negative))
	}
	for i := 0; i < len(l.assumed); i++ { // it may grow meanwhile
		c.state(l.assumed[i], 0)
	}
	return c
}

// unanswered is the answer to a query that could not be lowered.
func unanswered(err error) (smt.Answer, error) {
	switch {
	case errors.Is(err, context.Canceled):
		return smt.Answer{Status: smt.Unknown}, err
	case errors.Is(err, context.DeadlineExceeded):
		return smt.Answer{Status: smt.Unknown}, nil
	default:
		return smt.Answer{Status: smt.Unknown, Failure: err}, nil
	}
}
