package ir

import "slices"

// Observed is what a candidate did in one call.
type Observed struct {
	Panicked bool
	Ok       bool  // it returned Ok rather than Err
	Result   Value // the content of Ok; the empty tuple for ()
	State    State // the matched fields afterwards, unless it Panicked
}

// Breach names the part of the conformance rule that a candidate broke.
type Breach string

// The breaches. Where several fit, the first counts.
const (
	NoBreach        Breach = ""
	BreachInit      Breach = "init"      // the initial state is not the spec's
	BreachPanic     Breach = "panic"     // it panicked where the spec is defined
	BreachUndefined Breach = "undefined" // a wrong Ok in an undefined step
	BreachGuard     Breach = "guard"     // Ok for a refused step, or Err for a successful one
	BreachEffect    Breach = "effect"    // the wrong state afterwards
	BreachResult    Breach = "result"    // the wrong value in Ok
)

// Equal reports whether two states hold the same values.
func (s State) Equal(t State) bool { return slices.EqualFunc(s, t, Value.Equal) }

// InitBreach is the conformance rule for the constructor, given the outcome of [Evaluator.Init].
func (o Outcome) InitBreach(actual Observed) Breach {
	switch {
	case o.Status == Unknown, actual.Panicked && o.Undefined:
		return NoBreach
	case actual.Panicked, o.Status != Succeeded, !o.State.Equal(actual.State):
		return BreachInit
	default:
		return NoBreach
	}
}

// Breach is the conformance rule for one call that both sides began in the state
// before. Nothing breaches an [Unknown] step, but a run cannot go on after one.
// After any other call without a breach or a panic, it goes on from actual.State.
func (o Outcome) Breach(before State, actual Observed) Breach {
	succeeded := o.Status == Succeeded
	switch {
	case o.Status == Unknown, actual.Panicked && o.Undefined:
		return NoBreach
	case actual.Panicked:
		return BreachPanic
	case o.Undefined && actual.Ok:
		return breachUnless(succeeded && o.State.Equal(actual.State) && o.Result.Equal(actual.Result), BreachUndefined)
	case o.Undefined:
		return breachUnless(before.Equal(actual.State), BreachEffect)
	case actual.Ok != succeeded:
		return BreachGuard
	case !o.State.Equal(actual.State):
		return BreachEffect
	default:
		return breachUnless(!succeeded || o.Result.Equal(actual.Result), BreachResult)
	}
}

func breachUnless(kept bool, breach Breach) Breach {
	if kept {
		return NoBreach
	}
	return breach
}
