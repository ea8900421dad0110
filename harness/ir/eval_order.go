package ir

import (
	"maps"
	"math/rand/v2"
	"slices"
)

// maxOrders is how many orders of a set are tried: all, for up to four elements.
const maxOrders = 24

// order decides in which order one run goes through sets, and notes what it met.
type order struct {
	choice      int  // 0 is ascending
	independent bool // whether each set is shuffled apart from the others
	choices     int  // how many choices make a difference to some set
	sets        int
	first       Pos
}

// arrange puts the elements of a set in this run's order.
func (o *order) arrange(elements []Value, at Pos) []Value {
	if len(elements) < 2 {
		return elements
	}
	if o.sets++; o.sets == 1 {
		o.first = at
	}
	permutations := 1
	for n := 2; n <= len(elements) && permutations <= maxOrders; n++ {
		permutations *= n
	}
	o.choices = max(o.choices, min(permutations, maxOrders))
	if o.choice == 0 && !o.independent {
		return elements
	}
	arranged := slices.Clone(elements)
	swap := func(i, j int) { arranged[i], arranged[j] = arranged[j], arranged[i] }
	switch {
	case permutations <= maxOrders && !o.independent:
		// The digits of choice, in the factorial base, name each permutation once.
		for i, digits := 0, o.choice; i < len(arranged); i++ {
			left := len(arranged) - i
			swap(i, i+digits%left)
			digits /= left
		}
	case o.choice == 1 && !o.independent:
		slices.Reverse(arranged)
	default:
		rand.New(rand.NewPCG(uint64(o.choice), uint64(o.sets))).Shuffle(len(arranged), swap)
	}
	return arranged
}

// others lists the further orders to try after an ascending run that met these sets.
func (o *order) others() []order {
	var others []order
	for choice := 1; choice < o.choices; choice++ {
		others = append(others, order{choice: choice})
	}
	if o.sets > 1 { // two loops need not agree on the order
		for choice := range maxOrders / 3 {
			others = append(others, order{choice: choice, independent: true})
		}
	}
	return others
}

// inEveryOrder performs an action, and again in other orders if it went through a
// set. Whole outcomes are compared, so an order that only a spent local saw is harmless.
func (e Evaluator) inEveryOrder(action *Action, state State, call Call) Outcome {
	ascending := run{Evaluator: e, old: state, now: call.Now}
	outcome := ascending.perform(action, call.Args)
	if outcome.Status == Unknown {
		return outcome
	}
	for _, order := range ascending.order.others() {
		again := run{Evaluator: e, old: state, now: call.Now, order: order}
		other := again.perform(action, call.Args)
		if !outcome.same(other) {
			return Outcome{Status: Unknown, Why: Note{ascending.order.first, "the outcome depends on the order of this set"}}
		}
		outcome.Postconditions = agreed(outcome.Postconditions, other.Postconditions)
	}
	return outcome
}

func (o Outcome) same(p Outcome) bool {
	return o.Status == p.Status && o.Undefined == p.Undefined && o.Result.Equal(p.Result) && o.State.Equal(p.State)
}

// agreed makes each postcondition Undecided on which two orders differ.
func agreed(one, other map[string]Truth) map[string]Truth {
	if maps.Equal(one, other) {
		return one
	}
	both := map[string]Truth{}
	maps.Copy(both, one)
	maps.Copy(both, other)
	for name := range both {
		if one[name] != other[name] {
			both[name] = Undecided
		}
	}
	return both
}
