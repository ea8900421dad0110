package verify

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/rule"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// layout holds the matchings of one machine's fields.
type layout struct {
	state     *lift.State
	only      *matching // set where there is no choice
	matchings map[string]*matching
}

// mostCached bounds each of the verifier's caches. A full one starts afresh.
const mostCached = 1 << 15

func remember[K comparable, V any](cache map[K]V, key K, value V) V {
	if len(cache) >= mostCached {
		clear(cache)
	}
	cache[key] = value
	return value
}

func (v *Verifier) layoutOf(state *lift.State) *layout {
	if l := v.layouts[state]; l != nil {
		return l
	}
	l := &layout{state: state, matchings: map[string]*matching{}}
	if !slices.ContainsFunc(state.Choices, func(c []int) bool { return len(c) > 1 }) {
		l.only = v.matchingOf(l, slices.Concat(state.Choices...))
	}
	return remember(v.layouts, state, l)
}

// name is what [Result.Fields] calls one of the choices for a state variable.
func (l *layout) name(variable, choice int) string {
	switch view := l.state.Views[variable]; {
	case view != nil:
		return view.Name + "()"
	case l.state.Hidden[variable]:
		return ""
	}
	return l.state.Fields[choice].Name
}

// matchingNamed finds a matching that is given as in [Result.Fields], or gives nil.
func (v *Verifier) matchingNamed(c *candidate, names []string) *matching {
	if len(names) != len(c.Choices) {
		return nil
	}
	chosen, lacking := lift.Assign(c.Choices, func(variable, choice int) bool { return c.name(variable, choice) == names[variable] })
	if lacking != nil {
		return nil
	}
	return v.matchingOf(c.layout, chosen)
}

// Matchings lists, for each state variable, the positions of the fields that may stand for it.
func (v *Verifier) Matchings(file *rust.File) [][]int {
	if c, _ := v.admit(file); c != nil {
		return c.Choices
	}
	return nil
}

// matching is a choice of fields with what has been worked out under it.
type matching struct {
	*rule.Matching
	names    []string // of the chosen fields
	breaches map[stepMethod]*breach
}

type stepMethod struct {
	step   int
	method *lift.Method
}

func (v *Verifier) matchingOf(l *layout, fields []int) *matching {
	key := fmt.Sprint(fields)
	if m := l.matchings[key]; m != nil {
		return m
	}
	m := &matching{Matching: v.Match(l.state, fields), breaches: map[stepMethod]*breach{}}
	for i, j := range fields {
		m.names = append(m.names, l.name(i, j))
	}
	return remember(l.matchings, key, m)
}

// evidence bounds the depth that a matching can reach: a run on which a field and a
// variable part ways refutes, at that depth or sooner, every matching that pairs them.
type evidence struct {
	pairs map[[2]int]int
	any   int // the same for a breach that has nothing to do with the fields
}

func noEvidence() *evidence { return &evidence{pairs: map[[2]int]int{}, any: math.MaxInt} }

func (e *evidence) note(variable, field, depth int) {
	if old, noted := e.pairs[[2]int{variable, field}]; !noted || depth < old {
		e.pairs[[2]int{variable, field}] = depth
	}
}

// exceeding allows the pairs that no known run refutes at or before a depth.
func (e *evidence) exceeding(depth int) func(variable, field int) bool {
	return func(variable, field int) bool {
		bound, refuted := e.pairs[[2]int{variable, field}]
		return e.any > depth && (!refuted || bound > depth)
	}
}

// bestMatching tries only matchings that might beat the best so far. Each
// counterexample rules out a pair, so there are about as many tries as pairs.
func (v *Verifier) bestMatching(ctx context.Context, c *candidate, aim prover.Aim) (judgement, error) {
	const mostTries, anyDepth = 512, math.MaxInt32
	if c.only != nil {
		return v.judgeUnder(ctx, c, c.only, aim)
	}
	known := noEvidence()
	v.gather(c, nil, known)
	var best judgement
	tried := map[*matching]bool{}
	for toBeat := -1; len(tried) < mostTries; {
		m := v.untried(c, known.exceeding(anyDepth), tried)
		if m == nil {
			m = v.untried(c, known.exceeding(toBeat), tried)
		}
		if m == nil {
			return best, nil
		}
		tried[m] = true
		j, err := v.judgeUnder(ctx, c, m, aim)
		if err != nil || j.Verdict == Proved || j.Verdict == Invalid {
			return j, err
		}
		if best.Verdict != Unknown && (j.Verdict == Unknown || j.Depth > toBeat) {
			if best, toBeat = j, j.Depth; j.Verdict == Unknown || j.Depth > max(aim.Exact, 1) {
				toBeat = anyDepth
			}
		}
		if j.Verdict == Counterexample && slices.EqualFunc(j.candidate.Choices, c.Choices, slices.Equal) {
			v.gather(j.candidate, v.Calls(j.run()), known)
		}
	}
	return judgement{Result: Result{Verdict: Unknown, Cause: OutOfEffort, Reason: "too many ways to match fields with state variables"}}, nil
}

// untried finds a new matching of allowed pairs. Any other than those tried differs
// from each of them in some pair, so it searches by forbidding one pair after another.
func (v *Verifier) untried(c *candidate, allowed func(variable, field int) bool, tried map[*matching]bool) *matching {
	fields, lacking := lift.Assign(c.Choices, allowed)
	if lacking != nil {
		return nil
	}
	if m := v.matchingOf(c.layout, fields); !tried[m] {
		return m
	}
	for differing := range fields {
		if len(c.Choices[differing]) < 2 {
			continue
		}
		agreesUntilThere := func(variable, field int) bool {
			return allowed(variable, field) && (variable > differing || (field == fields[variable]) == (variable < differing))
		}
		if m := v.untried(c, agreesUntilThere, tried); m != nil {
			return m
		}
	}
	return nil
}
