package oracle

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// replay is what came of making some calls on a compiled candidate.
type replay struct {
	trace  verify.Trace // up to the breach, or to whatever else ended the run
	breach ir.Breach
	doubt  string // why the run says nothing, if it ended early without a breach or a panic
	line   int    // of the panic that ended it, if that is known
}

// attempt is some call sequences to make on one subject.
type attempt struct {
	matched
	sequences [][]ir.Call
}

// replayAll makes every call sequence, watching every step.
func (b *batch) replayAll(ctx context.Context, attempts []attempt) ([][]replay, error) {
	jobs := lists.Map(attempts, func(a attempt) job {
		return job{matched: a.matched, script: &script{lists.Map(a.sequences, runOf)}, maxRank: anyRank}
	})
	reports, err := b.execute(ctx, jobs)
	if err != nil {
		return nil, err
	}
	replays := make([][]replay, len(attempts))
	for i, j := range jobs {
		byRun := make([][]report, len(j.script.runs))
		for _, r := range b.decode(j, reports[i].reports) {
			byRun[r.run] = append(byRun[r.run], r)
		}
		for at, played := range j.script.runs {
			replays[i] = append(replays[i], b.judgeRun(played.steps, byRun[at], j.site.Hidden))
		}
	}
	return replays, nil
}

const tooSlow = "the compiled candidate did not return in time"

// judgeRun sets a run's reports beside the spec, which goes on from where the candidate stands.
func (b *batch) judgeRun(steps []*step, reports []report, hidden []bool) (r replay) {
	evaluator := evaluatorOf(b.speck)
	for position, s := range steps {
		if position >= len(reports) || reports[position].hung {
			r.doubt = tooSlow
			return r
		}
		actual := &reports[position]
		if actual.skipped {
			r.doubt = "a parameter cannot hold the argument of " + b.speck.FormatCall(s.call)
			return r
		}
		if position == 0 {
			s.expected = evaluator.Init()
		} else {
			s.before = reports[position-1].State
			s.expected = evaluator.Step(s.before, s.call)
		}
		if s.expected.Status == ir.Unknown {
			r.doubt = "the evaluator cannot follow the run: " + s.expected.Why.String()
			return r
		}
		s.complete(actual, hidden)
		seen := observation(s.expected, actual.Observed)
		if seen.Actual.Panic, r.line = actual.message, actual.line; position == 0 {
			r.trace.Initial = seen
		} else {
			r.trace.Steps = append(r.trace.Steps, verify.Step{Call: s.call, Observation: seen})
		}
		if r.breach = s.breach(*actual); r.breach != ir.NoBreach || actual.Panicked {
			break
		}
	}
	return r
}

func observation(expected ir.Outcome, actual ir.Observed) verify.Observation {
	seen := verify.Observation{Expected: outcomeOf(*rightOutcome(expected)), Actual: new(outcomeOf(actual))}
	if expected.Undefined {
		seen.Expected.Status = verify.Undefined
	}
	return seen
}

func outcomeOf(o ir.Observed) verify.Outcome {
	switch {
	case o.Panicked:
		return verify.Outcome{Status: verify.Panicked}
	case !o.Ok:
		return verify.Outcome{Status: verify.Refused, State: o.State}
	case o.Result.Equal(ir.TupleValue()):
		return verify.Outcome{Status: verify.Succeeded, State: o.State}
	default:
		return verify.Outcome{Status: verify.Succeeded, State: o.State, Result: &o.Result}
	}
}

// finding is what a search found on one subject.
type finding struct {
	matched
	replay     // the shrunk run, if it has a breach
	calls  int // that were checked
}

// search plays the plan on each subject, looking at runs of up to its maxRank
// calls, and shrinks what breaks conformance.
func (b *batch) search(ctx context.Context, jobs []job) ([]finding, error) {
	reports, err := b.execute(ctx, jobs)
	if err != nil {
		return nil, err
	}
	findings := make([]finding, len(jobs))
	proposals := make([][][]ir.Call, len(jobs))
	for i, j := range jobs {
		findings[i].matched, findings[i].calls = j.matched, reports[i].calls
		for _, r := range b.decode(j, reports[i].reports) {
			played := j.script.runs[r.run]
			last := played.steps[r.position]
			switch last.complete(&r, j.site.Hidden); {
			case r.hung:
				findings[i].doubt = tooSlow
			case proposals[i] == nil && last.breach(r) != ir.NoBreach:
				proposals[i] = [][]ir.Call{callsOf(played.steps[:r.position+1])}
				if last.rank < r.position { // the idle calls before it may not matter
					proposals[i] = append(proposals[i], callsOf(append(slices.Clip(played.steps[:last.rank]), last)))
				}
				findings[i].doubt = "the candidate broke conformance once, but not when the run was repeated"
			}
		}
	}
	return findings, b.shrink(ctx, findings, proposals)
}
