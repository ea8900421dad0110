package oracle

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Judgement is the oracle's own opinion of a candidate, which owes nothing to the verifier.
type Judgement struct {
	// Result is INVALID, a COUNTEREXAMPLE whose depth is an upper bound, or else
	// UNKNOWN: testing proves nothing.
	verify.Result
	Compiled bool `json:"compiled"`
	Survived bool `json:"survived"` // the whole search ran and found nothing
	Calls    int  `json:"calls"`    // that were checked, in all builds
}

// Judge is [Oracle.Test] for lone files in the dev build, bound by their names.
func (o *Oracle) Judge(ctx context.Context, speck *ir.Speck, files []*rust.File, search Search) ([]Judgement, error) {
	return o.Test(ctx, speck, lists.Map(files, func(file *rust.File) Case { return Case{File: file} }), search)
}

// Test compiles candidates of one speck and searches each for a counterexample, under
// the matching of its fields that suits it best. It does not read their results.
func (o *Oracle) Test(ctx context.Context, speck *ir.Speck, cases []Case, search Search) ([]Judgement, error) {
	builds := lists.Map(cases, func(c Case) []*subject {
		s := newOutline(speck, c)
		return c.subjects(s, s.places())
	})
	judgements := make([]Judgement, len(cases))
	err := o.withBatch(ctx, speck, slices.Concat(builds...), func(b *batch) error {
		// Most faults fall to a small search, which spares planning the large one.
		if search.Calls > DefaultCalls {
			if err := b.test(ctx, builds, Search{search.Seed + 1, DefaultCalls / 2}, judgements); err != nil {
				return err
			}
		}
		return b.test(ctx, builds, search, judgements)
	})
	return judgements, err
}

// test searches the candidates that have no counterexample yet.
func (b *batch) test(ctx context.Context, builds [][]*subject, search Search, judgements []Judgement) error {
	var jobs []job
	first, plans := make([]int, len(builds)+1), search.plans(b.speck) // of each candidate's jobs
	for i, subjects := range builds {
		var matchings []words
		if judgements[i].Verdict != verify.Counterexample {
			judgements[i], matchings = obstacle(subjects)
		}
		for _, matching := range matchings {
			for _, s := range subjects {
				jobs = append(jobs, job{matched: matched{s, matching}, script: plans.of(s), maxRank: anyRank})
			}
		}
		first[i+1] = len(jobs)
	}
	findings, err := b.search(ctx, jobs)
	for i := 0; i < len(builds) && err == nil; i++ {
		if own := findings[first[i]:first[i+1]]; len(own) > 0 {
			judgements[i] = bestMatching(own, len(builds[i]))
		}
	}
	return err
}

// obstacle gives the matchings under which a candidate can be run in all its builds, or else why there are none.
func obstacle(builds []*subject) (Judgement, []words) {
	misshapen := func(reason string) (Judgement, []words) {
		return Judgement{Result: verify.Result{Verdict: verify.Invalid, Cause: verify.WrongShape, Reason: reason}, Compiled: true}, nil
	}
	for _, s := range builds {
		switch {
		case s.complaint != "":
			return Judgement{Result: verify.Result{Verdict: verify.Invalid, Cause: verify.TypeError, Reason: s.complaint}}, nil
		case !s.runnable():
			return misshapen(cmp.Or(s.unbound, s.misfit))
		case s.escapesClock():
			return Judgement{Result: undecided(clockEscapes, nil), Compiled: true}, nil
		}
	}
	if matchings := builds[0].matchings(); matchings != nil {
		return Judgement{}, matchings
	}
	return misshapen("a state variable has no field")
}

// bestMatching takes the worst of the builds under each matching, and the best of those.
func bestMatching(findings []finding, builds int) Judgement {
	byMerit := func(a, b Judgement) int { return slices.Compare(a.merit(), b.merit()) }
	var byMatching []Judgement
	for some := range slices.Chunk(findings, builds) {
		worst := slices.MinFunc(lists.Map(some, judgementOf), byMerit)
		for _, found := range some {
			worst.Calls += found.calls
		}
		byMatching = append(byMatching, worst)
	}
	best := slices.MaxFunc(byMatching, byMerit)
	if len(byMatching) > maxMatchings && best.Verdict == verify.Counterexample {
		best.Result = undecided("the fields can be matched in too many ways", nil)
	}
	return best
}

func undecided(reason string, fields []string) verify.Result {
	return verify.Result{Verdict: verify.Unknown, Cause: verify.Undecided, Reason: reason, Fields: fields}
}

func judgementOf(found finding) Judgement {
	switch {
	case found.breach != ir.NoBreach:
		return Judgement{Result: counterexampleOf(found), Compiled: true}
	case found.doubt != "":
		return Judgement{Result: undecided(found.doubt, found.fields()), Compiled: true}
	default:
		return Judgement{Result: undecided("the search found no counterexample", found.fields()), Compiled: true, Survived: true}
	}
}

var breachWords = map[ir.Breach]string{
	ir.BreachInit:      "does not give the spec's initial state",
	ir.BreachPanic:     "panics",
	ir.BreachUndefined: "succeeds with a wrong outcome where the spec's step is undefined",
	ir.BreachGuard:     "and the spec disagree on whether the call is refused",
	ir.BreachEffect:    "leaves the wrong state",
	ir.BreachResult:    "returns the wrong value",
}

func counterexampleOf(found finding) verify.Result {
	result := verify.Result{
		Verdict: verify.Counterexample, Cause: verify.Cause(found.breach), Profile: found.profile(),
		Depth: len(found.trace.Steps), UpperBound: true, Trace: &found.trace, Fields: found.fields(),
	}
	culprit, line := found.site.New, found.line
	if result.Depth > 0 {
		culprit = found.methodName(found.speck.Action(found.trace.Steps[result.Depth-1].Call.Action))
		// A position in the adapter's tree is no line of the file.
		if method := found.function(culprit); line == 0 && found.file.Root().Any(func(n *rust.Node) bool { return n == method }) {
			line = method.Position().Line
		}
	}
	result.Reason = fmt.Sprintf("in the compiled program, %s %s; a shorter run was not ruled out", culprit, breachWords[found.breach])
	if line > 0 {
		result.Location = &verify.Location{Line: line}
	}
	for i, hidden := range found.site.Hidden {
		if hidden {
			result.Hidden = append(result.Hidden, found.speck.State[i].Name)
		}
	}
	return result
}

// merit orders the judgements of one candidate.
func (j Judgement) merit() []int {
	rank := slices.Index([]verify.Verdict{verify.Invalid, verify.Counterexample, verify.Unknown}, j.Verdict)
	if j.Survived {
		rank++
	}
	return []int{rank, j.Depth}
}
