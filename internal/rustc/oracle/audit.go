package oracle

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustc"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Case is a candidate with the verifier's judgement of it.
type Case struct {
	File   *rust.File
	Result verify.Result
	// Source says how the file is built. If it has a text, that is what runs, and File need only be its [rustc.Outline].
	Source  rustc.Source
	Profile rust.Profile // by default that of the result, or else dev
	Binding verify.Binding
}

// subjects gives the candidate in each of its builds.
func (c Case) subjects(s outline, places [][]string) []*subject {
	return lists.Map(cmp.Or(c.Profile, c.Result.Profile, rust.Dev).Builds(), func(profile rust.Profile) *subject {
		return &subject{outline: s, build: c.Source.Settings.In(profile), places: places}
	})
}

// Audit is what compiling and running a candidate says about its verdict.
type Audit struct {
	Compiled  bool   `json:"compiled"`
	Complaint string `json:"complaint,omitempty"` // rustc's first error, where it did not compile
	// Unchecked says why a PROVED or COUNTEREXAMPLE that compiled was not fully put to the test.
	Unchecked    string        `json:"unchecked,omitempty"`
	Disagreement *Disagreement `json:"disagreement,omitempty"`
}

// Audit compiles candidates of one speck and tests their verdicts: a counterexample
// must happen as its trace says and the search must find none shorter (unless its
// depth is only an upper bound), a proved candidate must survive the search, and rustc
// must refuse what was called ill-typed. The audit of one case does not depend on the others.
func (o *Oracle) Audit(ctx context.Context, speck *ir.Speck, cases []Case, search Search) ([]Audit, error) {
	var toBuild []*subject
	byCase := make([][]*examination, len(cases))
	for i, c := range cases {
		outlined := newOutline(speck, c)
		places, err := placesOf(outlined, c.Result)
		if err != nil {
			return nil, err
		}
		for _, s := range c.subjects(outlined, places) {
			byCase[i] = append(byCase[i], &examination{Case: c, matched: matched{s, make(words, len(places))}})
			if c.Result.Verdict != verify.Invalid {
				toBuild = append(toBuild, s)
			}
		}
	}
	examined := slices.Concat(byCase...)
	err := o.withBatch(ctx, speck, toBuild, func(b *batch) error {
		for _, e := range examined {
			if e.Result.Verdict == verify.Invalid { // it would most likely spoil a batch
				if err := b.buildAlone(ctx, e.subject); err != nil {
					return err
				}
			}
			e.auditBuild()
		}
		if err := b.auditTraces(ctx, examined); err != nil {
			return err
		}
		return b.auditBySearch(ctx, examined, search.plans(speck))
	})
	return lists.Map(byCase, func(builds []*examination) Audit {
		a := Audit{Compiled: true}
		for _, e := range builds {
			a = Audit{a.Compiled && e.Compiled, cmp.Or(a.Complaint, e.Complaint), cmp.Or(a.Unchecked, e.Unchecked), cmp.Or(a.Disagreement, e.Disagreement)}
		}
		return a
	}), err
}

// examination is the audit of a case in one build.
type examination struct {
	Case
	matched
	Audit
}

// placesOf gives the places that a verdict was reached under, or nil where there is nothing to run.
func placesOf(s outline, result verify.Result) ([][]string, error) {
	if result.Verdict != verify.Proved && result.Verdict != verify.Counterexample || s.unbound != "" {
		return nil, nil
	}
	if len(result.Fields) != len(s.speck.State) || result.Verdict == verify.Counterexample && result.Trace == nil {
		return nil, fmt.Errorf("a %s for %s lacks its fields or its trace", result.Verdict, s.speck.Name)
	}
	if result.Trace != nil {
		for _, call := range result.Trace.Calls() {
			if err := s.speck.ValidateCall(call); err != nil {
				return nil, err
			}
		}
	}
	return lists.Map(result.Fields, func(field string) []string { return []string{field} }), nil
}

const clockEscapes = "the candidate reads the clock where the oracle cannot set it"

func (e *examination) auditBuild() {
	e.Audit = Audit{Compiled: e.complaint == "", Complaint: e.complaint}
	switch cause := e.Result.Cause; {
	case e.Compiled && (cause == verify.SyntaxError || cause == verify.TypeError):
		e.disagree(nil, "rustc accepts the file")
	case e.Compiled && e.Result.Verdict != verify.Invalid && e.unbound+e.misfit != "":
		e.Unchecked = "the oracle could not call the candidate: " + e.unbound + e.misfit
	case e.runnable() && e.escapesClock():
		e.Unchecked, e.program = clockEscapes, ""
	}
}

// auditTraces replays every counterexample, in the build that it comes from.
func (b *batch) auditTraces(ctx context.Context, examined []*examination) error {
	var attempts []attempt
	var owners []*examination
	for _, e := range examined {
		if e.runnable() && e.Result.Verdict == verify.Counterexample && e.build.Release == (e.Result.Profile == rust.Release) {
			attempts, owners = append(attempts, attempt{e.matched, [][]ir.Call{e.Result.Trace.Calls()}}), append(owners, e)
		}
	}
	replays, err := b.replayAll(ctx, attempts)
	for at, all := range replays {
		e, r := owners[at], all[0]
		if e.Unchecked = r.doubt; r.doubt == "" {
			if difference := compareTraces(e.Result, r, e.site.Hidden); difference != "" {
				e.disagree(&r.trace, difference)
			}
		}
	}
	return err
}

func compareTraces(claimed verify.Result, r replay, hidden []bool) string {
	sameState := func(a, b ir.State) bool {
		for i := range min(len(a), len(b)) {
			if !hidden[i] && !a[i].Equal(b[i]) {
				return false
			}
		}
		return len(a) == len(b)
	}
	sameActual := func(a, b verify.Step) bool {
		return a.Actual == nil || a.Actual.Status == b.Actual.Status && sameState(a.Actual.State, b.Actual.State) &&
			(a.Actual.Result == nil || b.Actual.Result == nil || a.Actual.Result.Equal(*b.Actual.Result))
	}
	switch {
	case r.breach == ir.NoBreach:
		return "the compiled candidate conforms on the counterexample's calls"
	case len(r.trace.Steps) != claimed.Depth:
		return fmt.Sprintf("the counterexample's calls break conformance at depth %d", len(r.trace.Steps))
	case string(r.breach) != string(claimed.Cause):
		return fmt.Sprintf("what the counterexample breaks is %s", r.breach)
	case !slices.EqualFunc(claimed.Trace.Steps, r.trace.Steps, sameActual):
		return "the compiled candidate does not do what the trace shows"
	default:
		return ""
	}
}

// auditBySearch looks for any counterexample to a proof, and for a shorter one than was given.
func (b *batch) auditBySearch(ctx context.Context, examined []*examination, plans plans) error {
	var jobs []job
	var owners []*examination
	for _, e := range examined {
		maxRank := anyRank
		if e.Result.Verdict == verify.Counterexample {
			maxRank = e.Result.Depth - 1
		}
		if e.runnable() && e.Disagreement == nil && maxRank >= 0 && !e.Result.UpperBound {
			jobs, owners = append(jobs, job{matched: e.matched, script: plans.of(e.subject), maxRank: maxRank}), append(owners, e)
		}
	}
	findings, err := b.search(ctx, jobs)
	for at, found := range findings {
		switch e, depth := owners[at], len(found.trace.Steps); {
		case found.breach != ir.NoBreach && depth <= jobs[at].maxRank:
			e.disagree(&found.trace, fmt.Sprintf("the compiled candidate breaks conformance (%s) at depth %d", found.breach, depth))
		case found.breach == ir.NoBreach && found.doubt != "":
			e.Unchecked = found.doubt
		}
	}
	return err
}
