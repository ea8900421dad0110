package oracle

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// replay is what came of making some calls on a compiled candidate.
type replay struct {
	trace  verify.Trace // up to the breach, or to whatever else ended the run
	breach ir.Breach
	doubt  string // why the run says nothing, if it ended early without a breach or a panic
}

// attempt is some call sequences to make on one subject.
type attempt struct {
	subject   *subject
	sequences [][]ir.Call
}

// replayAll makes every call sequence, watching every step.
func (b *batch) replayAll(ctx context.Context, attempts []attempt) ([][]replay, error) {
	jobs := make([]job, len(attempts))
	for i, a := range attempts {
		jobs[i] = job{a.subject, &script{}, anyRank}
		for _, calls := range a.sequences {
			steps := []*step{{}}
			for _, call := range calls {
				steps = append(steps, &step{call: call})
			}
			jobs[i].script.runs = append(jobs[i].script.runs, run{steps: steps})
		}
	}
	reports, err := b.execute(ctx, jobs)
	if err != nil {
		return nil, err
	}
	replays := make([][]replay, len(attempts))
	for i, j := range jobs {
		byRun := make([][]report, len(j.script.runs))
		for _, r := range reports[i] {
			byRun[r.run] = append(byRun[r.run], r)
		}
		for at, played := range j.script.runs {
			replays[i] = append(replays[i], b.judgeRun(played.steps, byRun[at]))
		}
	}
	return replays, nil
}

const tooSlow = "the compiled candidate did not return in time"

// judgeRun sets a run's reports beside the spec, which goes on from where the candidate stands.
func (b *batch) judgeRun(steps []*step, reports []report) (r replay) {
	evaluator := evaluatorOf(b.speck)
	for position, s := range steps {
		if position >= len(reports) || reports[position].hung {
			r.doubt = tooSlow
			return r
		}
		actual := reports[position].Observed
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
		if seen := observation(s.expected, actual); position == 0 {
			r.trace.Initial = seen
		} else {
			r.trace.Steps = append(r.trace.Steps, verify.Step{Call: s.call, Observation: seen})
		}
		if r.breach = s.breach(actual); r.breach != ir.NoBreach || actual.Panicked {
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
	subject *subject
	replay  // the shrunk run, if it has a breach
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
		findings[i].subject = j.subject
		for _, r := range reports[i] {
			played := j.script.runs[r.run]
			switch last := played.steps[r.position]; {
			case r.hung:
				findings[i].doubt = tooSlow
			case proposals[i] == nil && last.breach(r.Observed) != ir.NoBreach:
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
