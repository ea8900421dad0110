package verify

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/rule"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// layout is how the fields of one struct can stand for the state variables.
type layout struct {
	fields    []lift.Field
	choices   [][]int   // by state variable: its namesake, or else every field of its type that is no namesake
	lacking   int       // a state variable for which no field is left, or -1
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

func (v *Verifier) layoutOf(fields []lift.Field) *layout {
	var key *lift.Field
	if len(fields) > 0 {
		key = &fields[0]
	}
	if l := v.layouts[key]; l != nil {
		return l
	}
	l := &layout{fields: fields, choices: make([][]int, len(v.State)), matchings: map[string]*matching{}}
	taken := make([]bool, len(fields))
	for i, variable := range v.Speck.State {
		for j, field := range fields {
			if field.Views[i] != nil && !taken[j] && l.choices[i] == nil && isNamesake(field.Name, variable.Name) {
				l.choices[i], taken[j] = []int{j}, true
			}
		}
	}
	for i := range l.choices {
		if l.choices[i] != nil {
			continue
		}
		for j, field := range fields {
			if field.Views[i] != nil && !taken[j] {
				l.choices[i] = append(l.choices[i], j)
			}
		}
	}
	first, lacking := assign(l.choices, func(int, int) bool { return true })
	if l.lacking = lacking; lacking < 0 && !slices.ContainsFunc(l.choices, func(c []int) bool { return len(c) > 1 }) {
		l.only = v.matchingOf(l, first)
	}
	return remember(v.layouts, key, l)
}

// isNamesake compares snake_case names, which also sets aside the underscore that escapes a keyword.
func isNamesake(field, variable string) bool { return ir.SnakeCase(field) == ir.SnakeCase(variable) }

// assign gives each state variable a field of its own among its allowed choices, in
// the order of the fields where it can. Failing that, it names a variable that is left without.
func assign(choices [][]int, allowed func(variable, field int) bool) (fields []int, lacking int) {
	fields = make([]int, len(choices))
	holder := map[int]int{}
	var place func(variable int, visited map[int]bool) bool
	place = func(variable int, visited map[int]bool) bool {
		for _, displacing := range []bool{false, true} {
			for _, field := range choices[variable] {
				other, held := holder[field]
				if held != displacing || visited[field] || !allowed(variable, field) {
					continue
				}
				if visited[field] = true; !held || place(other, visited) {
					fields[variable], holder[field] = field, variable
					return true
				}
			}
		}
		return false
	}
	for variable := range choices {
		if !place(variable, map[int]bool{}) {
			return nil, variable
		}
	}
	return fields, -1
}

// Matchings lists, for each state variable, the positions of the fields that may stand for it.
func (v *Verifier) Matchings(file *rust.File) [][]int {
	if c, _ := v.admit(file); c != nil {
		return c.choices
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
	m := &matching{Matching: v.Match(l.fields, fields), breaches: map[stepMethod]*breach{}}
	for _, j := range fields {
		m.names = append(m.names, l.fields[j].Name)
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
		if err != nil || j.Verdict == Proved {
			return j, err
		}
		if best.Verdict != Unknown && (j.Verdict == Unknown || j.Depth > toBeat) {
			if best, toBeat = j, j.Depth; j.Verdict == Unknown || j.Depth > max(aim.Exact, 1) {
				toBeat = anyDepth
			}
		}
		if j.Verdict == Counterexample {
			v.gather(c, v.Calls(j.run()), known)
		}
	}
	return judgement{Result: Result{Verdict: Unknown, Cause: OutOfEffort, Reason: "too many ways to match fields with state variables"}}, nil
}

// untried finds a new matching of allowed pairs. Any other than those tried differs
// from each of them in some pair, so it searches by forbidding one pair after another.
func (v *Verifier) untried(c *candidate, allowed func(variable, field int) bool, tried map[*matching]bool) *matching {
	fields, lacking := assign(c.choices, allowed)
	if lacking >= 0 {
		return nil
	}
	if m := v.matchingOf(c.layout, fields); !tried[m] {
		return m
	}
	for differing := range fields {
		if len(c.choices[differing]) < 2 {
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
