package verify

import (
	"context"
	"errors"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/rule"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// A tally is an integer that a call changes by no more than some constant, so that it cannot come near its limit
// in the runs that a release build covers. Such a bound is guessed here, and counts only once the checker has
// accepted it of the counted system.

// growths are the guesses: a tally is within start + rate * calls of zero. The first leaves room to
// compute with it, and the second still fits an i64.
var growths = [...]struct{ start, rate int64 }{{1 << 32, 1 << 8}, {1 << 61, 1 << 21}}

// tally says of one place in the state, such as the values of a map, that its integers pass a test.
type tally func(test func(n *term.Term) *term.Term) *term.Term

// talliesIn lists the places in a value that one of its successors computes by adding.
func talliesIn(b *term.Builder, value *term.Term, nexts []*term.Term) (found []tally) {
	adds := false
	term.Walk(func(t *term.Term) bool {
		adds = adds || t.Op == term.OpAdd || t.Op == term.OpSub
		return !adds
	}, nexts...)
	if !adds {
		return nil
	}
	if value.Sort.Kind != term.KindTuple {
		return placesIn(b, value)
	}
	for k := range value.Sort.Parts {
		parts := make([]*term.Term, len(nexts))
		for n, next := range nexts {
			parts[n] = b.Field(next, k)
		}
		found = append(found, talliesIn(b, b.Field(value, k), parts)...)
	}
	return found
}

// placesIn lists the places in a value that hold integers, apart from keys.
func placesIn(b *term.Builder, value *term.Term) (places []tally) {
	// inside adds the places of a part that is found anew for each test, since it may be under a quantifier.
	inside := func(sort *term.Sort, all func(holds func(part *term.Term) *term.Term) *term.Term) {
		for n := range placesIn(b, b.Zero(sort)) {
			places = append(places, func(test func(*term.Term) *term.Term) *term.Term {
				return all(func(part *term.Term) *term.Term { return placesIn(b, part)[n](test) })
			})
		}
	}
	type predicate = func(*term.Term) *term.Term
	switch sort := value.Sort; sort.Kind {
	case term.KindInt:
		return []tally{func(test predicate) *term.Term { return test(value) }}
	case term.KindTuple:
		for k := range sort.Parts {
			places = append(places, placesIn(b, b.Field(value, k))...)
		}
	case term.KindOption:
		inside(sort.Elem(), func(holds predicate) *term.Term { return b.Implies(b.IsSome(value), holds(b.Unwrap(value))) })
	case term.KindMap:
		inside(sort.Elem(), func(holds predicate) *term.Term {
			return b.Forall(b.Keys(value), func(key *term.Term) *term.Term { return holds(b.Get(value, key)) })
		})
	case term.KindList:
		inside(sort.Elem(), func(holds predicate) *term.Term {
			return b.Forall(b.Indices(value), func(i *term.Term) *term.Term { return holds(b.At(value, i)) })
		})
	case term.KindBool, term.KindReal, term.KindFloat, term.KindString, term.KindSet:
	}
	return places
}

// sumsIn lists the sums over the state that some goals compute, since tallies may be added up.
func sumsIn(state []*term.Term, goals []system.Goal) (sums []tally) {
	bads := make([]*term.Term, len(goals))
	for i, goal := range goals {
		bads[i] = goal.Bad
	}
	isInput := func(leaf *term.Term) bool { return !slices.Contains(state, leaf) }
	term.Walk(func(t *term.Term) bool {
		if t.Op == term.OpSum && t.Sort == term.Int && !slices.ContainsFunc(term.Leaves(t), isInput) && t.IsClosed() {
			sums = append(sums, func(test func(*term.Term) *term.Term) *term.Term { return test(t) })
		}
		return true
	}, bads...)
	return sums
}

// tallyBounds gives the bounds that are proved of the tallies which some goals read, and what their proofs rest on.
func (v *Verifier) tallyBounds(ctx context.Context, runs system.System, goals []system.Goal, lemmas []*term.Term) (bounds []*term.Term, obligations []certificate.Obligation, err error) {
	b := v.b
	counted, moves := v.Counted(runs)
	within := func(t tally, start, rate int64, calls *term.Term) *term.Term {
		limit := b.Add(b.Int(start), b.Mul(b.Int(rate), calls))
		return t(func(n *term.Term) *term.Term { return b.And(b.Le(n, limit), b.Le(b.Neg(limit), n)) })
	}
	var all, wanted []tally
	counted.Hints = slices.Clip(counted.Hints)
	for n, variable := range runs.Vars {
		var nexts []*term.Term
		for _, step := range runs.Steps {
			nexts = append(nexts, step.Next[n])
		}
		tallies := talliesIn(b, variable, nexts)
		all = append(all, tallies...)
		if slices.ContainsFunc(goals, func(g system.Goal) bool { return term.Mentions(g.Bad, variable) }) {
			wanted = append(wanted, tallies...)
		}
	}
	if wanted == nil {
		return nil, nil, nil
	}
	sums := sumsIn(runs.Vars, goals)
	for _, t := range slices.Concat(all, sums) {
		for _, g := range growths {
			counted.Hints = append(counted.Hints, within(t, g.start, g.rate, moves))
		}
	}
	d := v.deciderOf(counted, lemmas)
	for _, t := range slices.Concat(wanted, sums) {
		for _, g := range growths {
			bound := within(t, g.start, g.rate, b.Const(term.Int, ir.IntValue(rule.ReleaseCalls)))
			beyond := []system.Goal{{Step: system.NoStep, Bad: b.Not(bound)}}
			found, err := d.prover.Decide(ctx, beyond, prover.Aim{Shallow: 1})
			var rests []certificate.Obligation
			if err == nil && found.Status == prover.Safe {
				found, rests, err = d.certify(ctx, beyond, found, system.Forever)
			}
			if errors.Is(err, context.DeadlineExceeded) {
				return bounds, obligations, nil
			} else if err != nil {
				return nil, nil, err
			}
			if found.Status == prover.Safe {
				bounds, obligations = append(bounds, bound), append(obligations, rests...)
				break
			}
		}
	}
	return bounds, obligations, nil
}
