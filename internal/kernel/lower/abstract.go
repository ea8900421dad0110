package lower

import (
	"cmp"
	"context"
	"errors"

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
func (a *Abstract) Check(ctx context.Context, q smt.Query) (smt.Answer, error) {
	answer, _, err := a.check(ctx, q)
	return answer, err
}

// Scalar gives a scalar query that is unsat if Check says so: the query's own formulas, and the facts about what they stand for.
func (a *Abstract) Scalar(ctx context.Context, q smt.Query) (smt.Query, error) {
	answer, last, err := a.check(ctx, q)
	if last.Goal == nil {
		err = cmp.Or(err, answer.Failure, ctx.Err())
	}
	return last, err
}

// check also gives the last query that it put to the solver.
func (a *Abstract) check(ctx context.Context, q smt.Query) (answer smt.Answer, last smt.Query, err error) {
	l := a.lowering
	var c *closure
	err = l.guarded(ctx, func() {
		// The facts about folds, sums and filtered lists are few, and an index may be computed in any way, so those are better written out.
		overIndices := func(d *denial) bool {
			set := l.origins[d.standIn].Args[0]
			return set.Op == term.OpRange && !term.IsLongRange(set)
		}
		isSum := func(s *summand) bool { return s.origin.Op == term.OpSum }
		if c = l.open(q); len(c.peers) > 0 || slices.ContainsFunc(c.sums, isSum) || slices.ContainsFunc(c.denials, overIndices) {
			if bounded, found := l.exploitBounds(q); found {
				q, c = bounded, l.open(bounded)
			}
		}
		// A small query gets all its likely facts at once. In a large one they would only be in the way.
		const small = 150
		c.room = len(c.facts) + small
		if last = c.complete(2 * fewInstances); len(c.facts) >= c.room {
			c = l.open(q)
			last = c.withFacts()
		}
	})
	if err != nil {
		answer, err = unanswered(err)
		return answer, smt.Query{}, err
	}
	return c.refine(ctx, a.session, last)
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
