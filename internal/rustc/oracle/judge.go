package oracle

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Judgement is the oracle's own opinion of a candidate, which owes nothing to the verifier.
type Judgement struct {
	// Result is INVALID, a COUNTEREXAMPLE whose depth is an upper bound, or else
	// UNKNOWN: testing proves nothing.
	verify.Result
	Compiled bool `json:"compiled"`
	Survived bool `json:"survived"` // the whole search ran and found nothing
}

// Judge compiles candidates of one speck and searches each for a counterexample,
// under the matching of its fields that suits it best.
func (o *Oracle) Judge(ctx context.Context, speck *ir.Speck, files []*rust.File, search Search) ([]Judgement, error) {
	byFile := make([][]*subject, len(files))
	for i, file := range files {
		surveyed := newSurvey(speck, file)
		for _, fields := range surveyed.matchings() {
			byFile[i] = append(byFile[i], &subject{survey: surveyed, fields: fields})
		}
		if byFile[i] == nil {
			byFile[i] = []*subject{{survey: surveyed}}
		}
	}
	subjects, found := slices.Concat(byFile...), map[*subject]replay{}
	err := o.withBatch(ctx, speck, subjects, func(b *batch) error {
		var jobs []job
		plan := search.plan(speck)
		for _, s := range subjects {
			if s.runnable() {
				jobs = append(jobs, job{s, plan, anyRank})
			}
		}
		findings, err := b.search(ctx, jobs)
		for _, f := range findings {
			found[f.subject] = f.replay
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	judgements := make([]Judgement, len(files))
	for i, matched := range byFile {
		judgements[i] = judgementOf(matched[0], found[matched[0]])
		for _, s := range matched[1:] {
			if other := judgementOf(s, found[s]); slices.Compare(other.merit(), judgements[i].merit()) > 0 {
				judgements[i] = other
			}
		}
		if len(matched) > maxMatchings && judgements[i].Verdict == verify.Counterexample {
			judgements[i].Result = undecided("the fields can be matched in too many ways", nil)
		}
	}
	return judgements, nil
}

func undecided(reason string, fields []string) verify.Result {
	return verify.Result{Verdict: verify.Unknown, Cause: verify.Undecided, Reason: reason, Fields: fields}
}

func judgementOf(s *subject, found replay) Judgement {
	j := Judgement{Compiled: s.complaint == ""}
	switch {
	case !j.Compiled:
		j.Result = verify.Result{Verdict: verify.Invalid, Cause: verify.TypeError, Reason: s.complaint}
	case s.fields == nil:
		j.Result = verify.Result{Verdict: verify.Invalid, Cause: verify.WrongShape, Reason: "a state variable has no field"}
	case s.misfit != "":
		j.Result = verify.Result{Verdict: verify.Invalid, Cause: verify.WrongShape, Reason: s.misfit}
	case s.speck.ReadsClock() && s.escapesClock():
		j.Result = undecided(clockEscapes, s.fields)
	case found.breach != ir.NoBreach:
		j.Result = verify.Result{
			Verdict: verify.Counterexample, Cause: verify.Cause(found.breach),
			Depth: len(found.trace.Steps), UpperBound: true, Trace: &found.trace, Fields: s.fields,
		}
	case found.doubt != "":
		j.Result = undecided(found.doubt, s.fields)
	default:
		j.Result, j.Survived = undecided("the search found no counterexample", s.fields), true
	}
	return j
}

// merit orders the judgements of one candidate under different matchings.
func (j Judgement) merit() []int {
	rank := slices.Index([]verify.Verdict{verify.Invalid, verify.Counterexample, verify.Unknown}, j.Verdict)
	if j.Survived {
		rank++
	}
	return []int{rank, j.Depth}
}
