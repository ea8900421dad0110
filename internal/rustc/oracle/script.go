package oracle

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

// What the runtime tells a candidate's glue to do. Action i is firstAction + i.
const (
	observeState = 1
	firstAction  = 2
)

// The first word of an observation.
const (
	wordRefused = iota
	wordSucceeded
	wordPanicked
	wordHung
	wordSkipped
	wordViewPanicked
)

// step is a call, or the constructor where the call names no action.
type step struct {
	call ir.Call
	// The rest is set in a search only.
	rank      int // the length of the shortest known run that ends in this step
	before    ir.State
	expected  ir.Outcome
	predicted *ir.Observed // what the run counts on; the runtime reports anything else
}

// breach applies the conformance rule. A view must not panic, even after an undefined step.
func (s *step) breach(actual report) ir.Breach {
	switch {
	case actual.skipped || actual.hung:
		return ir.NoBreach
	case s.call.Action == "" && actual.inView:
		return ir.BreachInit
	case s.call.Action == "":
		return s.expected.InitBreach(actual.Observed)
	case actual.inView:
		return ir.BreachPanic
	default:
		return s.expected.Breach(s.before, actual.Observed)
	}
}

// complete gives the hidden variables of a report the values that the spec has after such an outcome.
func (s *step) complete(actual *report, hidden []bool) {
	source := s.before
	if actual.Ok && s.expected.Status == ir.Succeeded || source == nil {
		source = s.expected.State
	}
	for i := range min(len(actual.State), len(source)) {
		if hidden[i] {
			actual.State[i] = source[i]
		}
	}
}

// run is the steps of one machine, the constructor first.
type run struct {
	steps     []*step
	watchFrom int // an earlier run has watched the steps before this
}

// runOf makes the constructor and some calls a run.
func runOf(calls []ir.Call) run {
	return run{steps: lists.Map(slices.Concat([]ir.Call{{}}, calls), func(call ir.Call) *step { return &step{call: call} })}
}

// callsOf lists the calls of some steps that begin with the constructor.
func callsOf(steps []*step) []ir.Call {
	return lists.Map(steps[1:], func(s *step) ir.Call { return s.call })
}

type script struct{ runs []run }

// job plays a script on a subject, leaving out the steps above maxRank.
type job struct {
	matched
	script     *script
	maxRank    int
	describing bool
}

// played is what came of a job.
type played struct {
	calls   int
	reports []report
}

const anyRank = math.MaxInt

// report is what a candidate did in one step.
type report struct {
	run, position int
	observation   words // as the program sent it; decoding gives the rest
	ir.Observed
	hung    bool // it was stopped after using up its time
	skipped bool // a parameter cannot hold its argument
	// These tell of a panic.
	inView  bool
	line    int
	message string
}

func (b *batch) encodeStep(w words, s *step, hidden []bool) words {
	at := slices.IndexFunc(b.speck.Actions, func(a *ir.Action) bool { return a.Name == s.call.Action })
	args := s.call.Args
	if at >= 0 && b.speck.Actions[at].Role == ir.RoleEnvironment {
		move := stageMoveOf(b.speck, b.speck.Actions[at])
		args = []ir.Value{move.from, move.to}
	}
	var prediction words
	if s.predicted != nil {
		if prediction = prediction.flag(s.predicted.Ok); s.predicted.Ok {
			prediction = prediction.value(s.predicted.Result)
		}
		for i, value := range s.predicted.State {
			if !hidden[i] {
				prediction = prediction.value(value)
			}
		}
	}
	w = append(w, uint64(firstAction+at), s.call.Now, uint64(s.rank)).flag(s.predicted != nil && !s.expected.Undefined)
	return w.counted(words{}.values(args)).counted(prediction)
}

func (b *batch) encodeScript(s *script, hidden []bool) words {
	var steps, runs words
	indices := map[*step]uint64{}
	for _, r := range s.runs {
		runs = append(runs, uint64(r.watchFrom), uint64(len(r.steps)))
		for _, each := range r.steps {
			if _, known := indices[each]; !known {
				indices[each] = uint64(len(indices))
				steps = b.encodeStep(steps, each, hidden)
			}
			runs = append(runs, indices[each])
		}
	}
	return slices.Concat(words{uint64(len(indices))}, steps, words{uint64(len(s.runs))}, runs)
}

// execute runs jobs and gives each one's reports.
func (b *batch) execute(ctx context.Context, jobs []job) ([]played, error) {
	reports := make([]played, len(jobs))
	programs := lists.Map(jobs, func(j job) string { return j.program })
	for _, program := range slices.Compact(slices.Sorted(slices.Values(programs))) {
		own := lists.Filter(jobs, func(j job) bool { return j.program == program })
		output, err := b.serve(ctx, program, own)
		if err != nil {
			return nil, err
		}
		for i, j := range jobs {
			if j.program == program {
				reports[i].calls = int(output.word())
				reports[i].reports = splitReports(&reader{rest: output.counted()}, j.script)
			}
		}
		if output.garbled {
			return nil, fmt.Errorf("the compiled candidates of %s gave an incomplete answer", b.speck.Name)
		}
	}
	return reports, nil
}

// serve starts a program on some jobs of its own subjects.
func (b *batch) serve(ctx context.Context, program string, jobs []job) (*reader, error) {
	var scripts, list words
	indices := map[*script]uint64{}
	for _, j := range jobs {
		if _, known := indices[j.script]; !known {
			indices[j.script] = uint64(len(indices))
			scripts = append(scripts, b.encodeScript(j.script, j.site.Hidden)...)
		}
		list = append(list, uint64(j.subject.slot), indices[j.script], uint64(j.maxRank)).counted(j.matching).flag(j.describing)
	}
	input := slices.Concat(words{uint64(len(indices))}, scripts, words{uint64(len(jobs))}, list)
	encoded, _ := binary.Append(nil, binary.LittleEndian, []uint64(input)) // it fails only for other types
	// The runtime stops each job by itself; this limit is a backstop.
	limits := sandbox.Limits{Time: time.Duration(1+len(jobs)) * time.Minute, Memory: 1 << 30, Output: 1 << 28}
	result, err := sandbox.Run(ctx, sandbox.Command{Program: program, Stdin: bytes.NewReader(encoded), Limits: limits})
	if err != nil {
		return nil, fmt.Errorf("running the compiled candidates: %w", err)
	}
	if result.ExitCode != 0 {
		return nil, fmt.Errorf("running the compiled candidates: %s", result.Complaint())
	}
	output := make([]uint64, len(result.Stdout)/8)
	_, err = binary.Decode(result.Stdout, binary.LittleEndian, output)
	return &reader{rest: output}, err
}

// splitReports reads a job's reports, up to the first that makes no sense.
func splitReports(log *reader, script *script) (reports []report) {
	for len(log.rest) > 0 {
		r := report{run: log.below(len(script.runs))}
		r.position, r.observation = log.below(len(script.runs[r.run].steps)), log.counted()
		if log.garbled {
			break
		}
		reports = append(reports, r)
	}
	return reports
}

// decode reads the observations of a job, up to the first that makes no sense. Hidden variables are left for [step.complete].
func (b *batch) decode(j job, raw []report) (reports []report) {
	for _, r := range raw {
		observation := reader{rest: r.observation}
		switch status := observation.word(); status {
		case wordPanicked, wordViewPanicked, wordHung:
			r.Panicked, r.hung, r.inView = true, status == wordHung, status == wordViewPanicked
			if len(observation.rest) > 0 { // an abort leaves no more
				r.line, r.message = observation.below(math.MaxInt32), observation.value(ir.String).Text()
			}
		case wordSkipped:
			r.skipped = true
		case wordSucceeded, wordRefused:
			r.Ok, r.Result, r.State = status == wordSucceeded, ir.TupleValue(), make(ir.State, len(b.speck.State))
			if action := b.speck.Action(j.script.runs[r.run].steps[r.position].call.Action); r.Ok && action != nil {
				r.Result = observation.value(action.Result)
			}
			for i, variable := range b.speck.State {
				if !j.site.Hidden[i] {
					r.State[i] = observation.value(variable.Type)
				}
			}
		}
		if observation.garbled {
			break
		}
		reports = append(reports, r)
	}
	return reports
}
