package oracle

import (
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Case is a candidate with the verifier's judgement of it.
type Case struct {
	File   *rust.File
	Result verify.Result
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
	audits := make([]Audit, len(cases))
	subjects := make([]*subject, len(cases))
	var toBuild []*subject
	for i, c := range cases {
		s, err := subjectOf(speck, c)
		if err != nil {
			return nil, err
		}
		if subjects[i] = s; c.Result.Verdict != verify.Invalid {
			toBuild = append(toBuild, s)
		}
	}
	err := o.withBatch(ctx, speck, toBuild, func(b *batch) error {
		for i, c := range cases {
			if c.Result.Verdict == verify.Invalid { // it would most likely spoil a batch
				if err := b.buildAlone(ctx, subjects[i]); err != nil {
					return err
				}
			}
			audits[i] = auditBuild(c, subjects[i])
		}
		if err := b.auditTraces(ctx, cases, subjects, audits); err != nil {
			return err
		}
		return b.auditBySearch(ctx, cases, subjects, audits, search.plan(speck))
	})
	return audits, err
}

func subjectOf(speck *ir.Speck, c Case) (*subject, error) {
	s := &subject{survey: newSurvey(speck, c.File)}
	if c.Result.Verdict != verify.Proved && c.Result.Verdict != verify.Counterexample {
		return s, nil
	}
	if len(c.Result.Fields) != len(speck.State) || c.Result.Verdict == verify.Counterexample && c.Result.Trace == nil {
		return nil, fmt.Errorf("a %s for %s lacks its fields or its trace", c.Result.Verdict, speck.Name)
	}
	s.fields = append([]string{}, c.Result.Fields...)
	if c.Result.Trace != nil {
		for _, call := range c.Result.Trace.Calls() {
			if err := speck.ValidateCall(call); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

const clockEscapes = "the candidate reads the clock where the oracle cannot set it"

func auditBuild(c Case, s *subject) Audit {
	audit := Audit{Compiled: s.complaint == "", Complaint: s.complaint}
	switch cause := c.Result.Cause; {
	case audit.Compiled && (cause == verify.SyntaxError || cause == verify.TypeError):
		audit.Disagreement = disagree(s, c, nil, "rustc accepts the file")
	case s.misfit != "":
		audit.Unchecked = "the oracle could not call the candidate: " + s.misfit
	case s.runnable() && s.speck.ReadsClock() && s.escapesClock():
		audit.Unchecked, s.program = clockEscapes, ""
	}
	return audit
}

// auditTraces replays every counterexample.
func (b *batch) auditTraces(ctx context.Context, cases []Case, subjects []*subject, audits []Audit) error {
	var attempts []attempt
	var owners []int
	for i, c := range cases {
		if subjects[i].runnable() && c.Result.Verdict == verify.Counterexample {
			attempts, owners = append(attempts, attempt{subjects[i], [][]ir.Call{c.Result.Trace.Calls()}}), append(owners, i)
		}
	}
	replays, err := b.replayAll(ctx, attempts)
	for at, all := range replays {
		i, r := owners[at], all[0]
		if audits[i].Unchecked = r.doubt; r.doubt == "" {
			if difference := compareTraces(cases[i].Result, r); difference != "" {
				audits[i].Disagreement = disagree(subjects[i], cases[i], &r.trace, difference)
			}
		}
	}
	return err
}

func compareTraces(claimed verify.Result, r replay) string {
	sameActual := func(a, b verify.Step) bool {
		return a.Actual == nil || a.Actual.Status == b.Actual.Status && a.Actual.State.Equal(b.Actual.State) &&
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
func (b *batch) auditBySearch(ctx context.Context, cases []Case, subjects []*subject, audits []Audit, plan *script) error {
	var jobs []job
	var owners []int
	for i, c := range cases {
		maxRank := anyRank
		if c.Result.Verdict == verify.Counterexample {
			maxRank = c.Result.Depth - 1
		}
		if subjects[i].runnable() && audits[i].Disagreement == nil && maxRank >= 0 && !c.Result.UpperBound {
			jobs, owners = append(jobs, job{subjects[i], plan, maxRank}), append(owners, i)
		}
	}
	findings, err := b.search(ctx, jobs)
	for at, found := range findings {
		switch i, depth := owners[at], len(found.trace.Steps); {
		case found.breach != ir.NoBreach && depth <= jobs[at].maxRank:
			audits[i].Disagreement = disagree(subjects[i], cases[i], &found.trace,
				fmt.Sprintf("the compiled candidate breaks conformance (%s) at depth %d", found.breach, depth))
		case found.breach == ir.NoBreach && found.doubt != "":
			audits[i].Unchecked = found.doubt
		}
	}
	return err
}
