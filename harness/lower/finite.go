package lower

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/smt"
	"github.com/lagrangia/lagrangia/harness/term"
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

// Check answers a query as [smt.Session.Check] does, whatever sorts its formulas
// and wanted terms have.
func (f *Finite) Check(ctx context.Context, q smt.Query) (smt.Answer, error) {
	answer, usable, err := f.ask(ctx, f.lowering, q, nil)
	if err != nil || answer.Status != smt.Sat || usable {
		return answer, err
	}
	for _, limits := range [...]confinement{
		{elements: 1, passes: 4, bytes: 16, ascii: true},
		{elements: 3, passes: 16, bytes: longestInvented},
		{elements: 8, passes: 128, bytes: 1 << 20},
	} {
		l := newLowering(f.lowering.Builder, reach{widest: 1024, cut: limits.passes})
		if answer, _, err = f.ask(ctx, l, l.confine(q, limits.elements), &limits); err != nil || answer.Status != smt.Unsat {
			return answer, err
		}
	}
	return smt.Answer{Status: smt.Unknown}, nil
}

// ask puts one query to the solver. A sat answer is usable if it has values that rest on no stand-in.
func (f *Finite) ask(ctx context.Context, l *lowering, q smt.Query, limits *confinement) (answer smt.Answer, usable bool, err error) {
	r := &reader{lowering: l, complete: true}
	var lowered smt.Query
	var c *closure
	err = l.guarded(ctx, func() {
		r.want(q.Wanted)
		lowered, c = l.query(smt.Query{Given: q.Given, Goal: q.Goal, Wanted: r.scalars, Effort: q.Effort})
		if limits != nil {
			lowered.Goal = l.And(lowered.Goal, c.shortTexts(limits.bytes, limits.ascii))
		}
	})
	if err != nil {
		answer, err = unanswered(err)
		return answer, false, err
	}
	if r.hasText {
		lowered.Wanted = append(lowered.Wanted, c.texts.questions()...)
	}
	if answer, err = f.session.Check(ctx, lowered); err != nil || answer.Status != smt.Sat {
		return answer, false, err
	}
	if limits == nil && (c.loose || !r.complete) {
		return answer, false, nil
	}
	values, spelling := answer.Values[:len(r.scalars)], newSpelling(c, answer.Values[len(r.scalars):])
	if limits == nil && !spelling.isModest() {
		return answer, false, nil
	}
	return smt.Answer{Status: smt.Sat, Values: r.values(values, spelling)}, true, nil
}

// confine gives each collection in the query's variables a fixed number of slots.
func (l *lowering) confine(q smt.Query, slots int) smt.Query {
	var variables, shapes []*term.Term
	for _, leaf := range term.Leaves(slices.Concat(q.Given, q.Wanted, []*term.Term{q.Goal})...) {
		if holdsCollection(leaf.Sort) {
			variables, shapes = append(variables, leaf), append(shapes, l.shape(l.name(leaf), slots))
		}
	}
	s := l.Substitute(variables, shapes)
	return smt.Query{Given: s.InAll(q.Given), Goal: s.In(q.Goal), Wanted: s.InAll(q.Wanted), Effort: q.Effort}
}

// shape is t with each collection in it replaced by up to so many fresh elements.
func (l *lowering) shape(t *term.Term, slots int) *term.Term {
	switch {
	case !holdsCollection(t.Sort):
		return t
	case t.Sort.Kind == term.KindOption:
		return l.Maybe(l.IsSome(t), l.shape(l.Unwrap(t), slots))
	case t.Sort.Kind == term.KindTuple:
		fields := make([]*term.Term, len(t.Sort.Parts))
		for i := range fields {
			fields[i] = l.shape(l.Field(t, i), slots)
		}
		return l.Tuple(fields...)
	}
	collection := l.Zero(t.Sort)
	for i := range slots {
		position := l.Int(int64(i))
		slot := func(role string, sort *term.Sort) *term.Term { return l.shape(l.fresh(role, sort, t, position), slots) }
		var grown *term.Term
		switch element := slot("slot", t.Sort.Elem()); t.Sort.Kind {
		case term.KindSet:
			grown = l.Insert(collection, element)
		case term.KindList:
			grown = l.Append(collection, element)
		default:
			grown = l.Put(collection, slot("key", t.Sort.Key()), element)
		}
		collection = l.Ite(l.Lt(position, l.fresh("count", term.Int, t)), grown, collection)
	}
	return collection
}
