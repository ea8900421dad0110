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

// breach applies the conformance rule.
func (s *step) breach(actual ir.Observed) ir.Breach {
	if s.call.Action == "" {
		return s.expected.InitBreach(actual)
	}
	return s.expected.Breach(s.before, actual)
}

// run is the steps of one machine, the constructor first.
type run struct {
	steps     []*step
	watchFrom int // an earlier run has watched the steps before this
}

// callsOf lists the calls of some steps that begin with the constructor.
func callsOf(steps []*step) []ir.Call {
	calls := make([]ir.Call, len(steps)-1)
	for i, s := range steps[1:] {
		calls[i] = s.call
	}
	return calls
}

type script struct{ runs []run }

// job plays a script on a subject, leaving out the steps above maxRank.
type job struct {
	subject *subject
	script  *script
	maxRank int
}

const anyRank = math.MaxInt

// report is what a candidate did in one step.
type report struct {
	run, position int
	ir.Observed
	hung bool // it was stopped after using up its time
}

func (b *batch) encodeStep(w words, s *step) words {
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
		prediction = prediction.values(s.predicted.State)
	}
	w = append(w, uint64(firstAction+at), s.call.Now, uint64(s.rank)).flag(s.predicted != nil && !s.expected.Undefined)
	return w.counted(words{}.values(args)).counted(prediction)
}

func (b *batch) encodeScript(w words, s *script) words {
	var steps, runs words
	indices := map[*step]uint64{}
	for _, r := range s.runs {
		runs = append(runs, uint64(r.watchFrom), uint64(len(r.steps)))
		for _, each := range r.steps {
			if _, known := indices[each]; !known {
				indices[each] = uint64(len(indices))
				steps = b.encodeStep(steps, each)
			}
			runs = append(runs, indices[each])
		}
	}
	return slices.Concat(w, words{uint64(len(indices))}, steps, words{uint64(len(s.runs))}, runs)
}

// execute runs jobs and gives each one's reports.
func (b *batch) execute(ctx context.Context, jobs []job) ([][]report, error) {
	reports := make([][]report, len(jobs))
	started := map[string]bool{}
	for _, first := range jobs {
		program := first.subject.program
		if started[program] {
			continue
		}
		started[program] = true
		own := slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { return j.subject.program != program })
		output, err := b.serve(ctx, program, own)
		if err != nil {
			return nil, err
		}
		for i, j := range jobs {
			if j.subject.program == program {
				reports[i] = b.decodeReports(&reader{rest: output.counted()}, j.script)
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
			scripts = append(scripts, b.encodeScript(nil, j.script)...)
		}
		list = append(list, uint64(j.subject.slot), indices[j.script], uint64(j.maxRank))
	}
	input := slices.Concat(words{uint64(len(indices))}, scripts, words{uint64(len(jobs))}, list).bytes()
	// The runtime stops each job by itself; this limit is a backstop.
	limits := sandbox.Limits{Time: time.Duration(1+len(jobs)) * time.Minute, Memory: 1 << 30, Output: 1 << 28}
	result, err := sandbox.Run(ctx, sandbox.Command{Program: program, Stdin: bytes.NewReader(input), Limits: limits})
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

// decodeReports reads a job's reports, up to the first that makes no sense.
func (b *batch) decodeReports(log *reader, played *script) []report {
	var reports []report
	for len(log.rest) > 0 {
		r := report{run: log.below(len(played.runs))}
		steps := played.runs[r.run].steps
		r.position = log.below(len(steps))
		observation := reader{rest: log.counted()}
		switch status := observation.word(); status {
		case wordPanicked, wordHung:
			r.Panicked, r.hung = true, status == wordHung
		case wordSucceeded, wordRefused:
			r.Ok, r.Result = status == wordSucceeded, ir.TupleValue()
			if action := b.speck.Action(steps[r.position].call.Action); r.Ok && action != nil {
				r.Result = observation.value(action.Result)
			}
			r.State = observation.values(b.speck.State)
		}
		if log.garbled || observation.garbled {
			break
		}
		reports = append(reports, r)
	}
	return reports
}
