package lower

import (
	"context"
	"errors"
	"slices"

	"github.com/lagrangia/lagrangia/harness/smt"
	"github.com/lagrangia/lagrangia/harness/term"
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
	lowered, err := a.lower(ctx, q)
	if err != nil {
		return unanswered(err)
	}
	return a.session.Check(ctx, lowered)
}

// Formulas gives scalar formulas that cannot hold together if Check answers unsat:
// the query's own, and the facts about what they stand for.
func (a *Abstract) Formulas(ctx context.Context, q smt.Query) ([]*term.Term, error) {
	lowered, err := a.lower(ctx, q)
	return append(slices.Clip(lowered.Given), lowered.Goal), err
}

func (a *Abstract) lower(ctx context.Context, q smt.Query) (lowered smt.Query, err error) {
	l := a.lowering
	err = l.guarded(ctx, func() { lowered, _ = l.query(q, mostDirectInstances) })
	return lowered, err
}

// query lowers a query. Given stays one formula for one, so the facts go with the goal.
func (l *lowering) query(q smt.Query, ration int) (smt.Query, *closure) {
	c := l.newClosure(ration)
	lowered := smt.Query{Goal: l.scalar(l.name(q.Goal)), Effort: q.Effort}
	if lowered.Goal.IsFalse() {
		return lowered, c
	}
	c.visit(lowered.Goal, positive, 0)
	for _, formula := range q.Given {
		formula = l.scalar(l.name(formula))
		lowered.Given = append(lowered.Given, formula)
		c.visit(formula, positive, 0)
	}
	for _, wanted := range q.Wanted {
		wanted = l.scalar(l.name(wanted))
		lowered.Wanted = append(lowered.Wanted, wanted)
		c.visit(wanted, negative, 0)
	}
	for i := 0; i < len(l.assumed); i++ { // it may grow meanwhile
		c.state(l.assumed[i], 0)
	}
	c.complete()
	lowered.Goal = l.And(append(c.facts, lowered.Goal)...)
	return lowered, c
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
