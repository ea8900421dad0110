package lower

import (
	"context"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Finite answers queries whose models are wanted as values, such as the search
// for a run from a known state. Its unsat is always right. Its sat is right unless
// the query holds an unknown or does intricate things with strings. Where only a
// model with large collections among its variables could exist, it answers unknown.
type Finite struct {
	lowering *lowering
	session  *smt.Session
}

// NewFinite makes a Finite that asks the session, which it may share with others.
func NewFinite(b *term.Builder, session *smt.Session) *Finite {
	return &Finite{newLowering(b, reach{widest: 64, peek: 4}), session}
}

// confinement limits the models that are looked for.
type confinement struct {
	elements int // in each collection that a variable holds
	passes   int // of each loop whose bounds are not known
	bytes    int // of each string whose length matters
	ascii    bool
}

// attempt is one way to put a query to the solver.
type attempt struct {
	ration    int          // see closure
	limits    *confinement // nil to cover all models
	refined   bool         // add the facts that models break, instead of a ration
	exactOnly bool         // leave the solver unasked if the query needs stand-ins
}

// Check answers a query as [smt.Session.Check] does, whatever sorts its formulas
// and wanted terms have.
func (f *Finite) Check(ctx context.Context, q smt.Query) (smt.Answer, error) {
	// Nearly always the first attempt decides. Where it cannot, small collections
	// often suffice for sat and few facts for unsat, and both cost little.
	answer, c, err := f.ask(ctx, q, attempt{exactOnly: true})
	if err != nil || c == nil || !c.loose && (answer.Status != smt.Sat || answer.Values != nil) {
		return answer, err
	}
	for _, a := range [...]attempt{
		{limits: &confinement{elements: 1, passes: 4, bytes: 16, ascii: true}},
		{ration: fewInstances},
		{limits: &confinement{elements: 3, passes: 16, bytes: 300}},
		{refined: true},
		{limits: &confinement{elements: 8, passes: 128, bytes: 1 << 20}},
	} {
		if a.limits == nil && !c.loose {
			continue
		}
		answer, _, err = f.ask(ctx, q, a)
		if err == nil && a.limits != nil && answer.Status == smt.Sat && answer.Values == nil {
			answer, err = f.guess(ctx, q, a.limits)
		}
		if err != nil || answer.Values != nil || answer.Status == smt.Unknown && !a.refined || answer.Status == smt.Unsat && a.limits == nil {
			return answer, err
		}
	}
	return smt.Answer{Status: smt.Unknown}, nil
}

// guess is for a query that needs stand-ins even in small collections, as a quantifier over
// a whole type does. It takes a model only if the evaluator finds that it holds.
func (f *Finite) guess(ctx context.Context, q smt.Query, limits *confinement) (smt.Answer, error) {
	whole := q
	whole.Wanted = term.Leaves(append(q.Formulas(), q.Wanted...)...)
	answer, _, err := f.ask(ctx, whole, attempt{limits: limits, refined: true})
	if answer.Values == nil {
		return answer, err
	}
	e := term.NewEvaluator()
	e.SetAll(whole.Wanted, answer.Values)
	if answer.Values = nil; e.Holds(f.lowering.And(q.Formulas()...)) {
		answer.Values, _ = e.EvalAll(q.Wanted)
	}
	return answer, err
}

// ask makes one attempt. The values of its answer are nil unless they are a model to go by, or for guess to try.
func (f *Finite) ask(ctx context.Context, q smt.Query, a attempt) (answer smt.Answer, c *closure, err error) {
	l := f.lowering
	if a.limits != nil {
		l = newLowering(l.Builder, reach{widest: 1024, cut: a.limits.passes})
		q = l.confine(q, a.limits.elements)
	}
	r := &reader{lowering: l, complete: true}
	err = l.guarded(ctx, func() {
		r.want(q.Wanted)
		q.Wanted = r.scalars
		const mostFacts = 4000
		c = l.open(q)
		c.room = mostFacts
		if q = c.complete(a.ration); a.limits != nil {
			q.Goal = l.And(q.Goal, c.shortTexts(a.limits.bytes, a.limits.ascii))
		}
	})
	if err != nil {
		answer, err = unanswered(err)
		return answer, nil, err
	}
	// The solver's limit on effort does not cover reading a formula.
	const effortPerTerm, modest = 8, 30_000
	if a.exactOnly && c.loose || a.limits != nil && q.Effort > 0 && l.work > max(q.Effort/effortPerTerm, modest) {
		return smt.Answer{Status: smt.Unknown}, c, nil
	}
	if a.refined && a.limits == nil {
		q.Wanted = nil
		answer, _, err = c.refine(ctx, f.session, q)
		answer.Values = nil
		return answer, c, err
	}
	if r.hasText {
		q.Wanted = append(q.Wanted, c.texts.questions()...)
	}
	if a.refined {
		answer, _, err = c.refine(ctx, f.session, q)
	} else {
		answer, err = f.session.Check(ctx, q)
	}
	if err != nil || answer.Status != smt.Sat {
		return answer, c, err
	}
	values, spelling := answer.Values[:len(r.scalars)], newSpelling(c, answer.Values[len(r.scalars):])
	if answer.Values = nil; (!c.loose || a.refined) && r.complete && (a.limits != nil || spelling.isModest()) {
		answer.Values = r.values(values, spelling)
	}
	return answer, c, nil
}
