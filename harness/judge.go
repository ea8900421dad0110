package harness

import (
	"context"
	"math"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Judge decides whether files conform to one speck, on one goroutine. A
// *verify.Verifier is one, and its methods say what each answer means.
type Judge interface {
	Judge(ctx context.Context, file *rust.File) (verify.Result, error)
	Distance(ctx context.Context, file *rust.File, limit int) (int, error)
	Valid(file *rust.File) bool
	Disagreement(file *rust.File) float64
}

// faultsOf asks a judge that has a verifier's Faults. To any other, a file that disagrees has one fault.
func faultsOf(judge Judge, file *rust.File) int {
	if counter, ok := judge.(interface{ Faults(*rust.File) int }); ok {
		return counter.Faults(file)
	}
	return int(math.Ceil(judge.Disagreement(file)))
}

// Wrapper puts a judge, such as a store of known results, in front of a speck's
// verifier. It is called once for each verifier, on any goroutine, and the judge
// must give the verifier's answers.
type Wrapper func(speck *ir.Speck, verifier *verify.Verifier) (Judge, error)

// Around applies the wrapper. A nil one gives the verifier itself.
func (w Wrapper) Around(speck *ir.Speck, verifier *verify.Verifier) (Judge, error) {
	if w == nil {
		return verifier, nil
	}
	return w(speck, verifier)
}

// Assessment is a file's verdict with its action.
type Assessment struct {
	verify.Result
	Terms
	Action float64 `json:"action"`
	// Compiled says that rustc has accepted the file.
	Compiled bool `json:"compiled"`
	// NotCompiled says why rustc could not be asked, if it was to be.
	NotCompiled string `json:"not_compiled,omitempty"`
	// TestedCalls counts the calls on which the compiled oracle found no fault in a file that stays unknown.
	TestedCalls int `json:"tested_calls,omitempty"`
}

// Assess judges a file and scores it.
func Assess(ctx context.Context, judge Judge, formula Formula, file *rust.File) (Assessment, error) {
	result, err := judge.Judge(ctx, file)
	if err != nil {
		return Assessment{}, err
	}
	return judged{judge, file, result}.assess(formula), nil
}

// judged is a subject whose verdict is known.
type judged struct {
	judge  Judge
	file   *rust.File
	result verify.Result
}

func (j judged) File() *rust.File        { return j.file }
func (j judged) Distance(int) int        { return j.result.Distance() }
func (j judged) Verdict() verify.Verdict { return j.result.Verdict }

func (j judged) Disagreement() float64 {
	switch j.result.Verdict {
	case verify.Proved:
		return 0
	case verify.Counterexample:
		if j.judge != nil { // the oracle's counterexamples have none
			return j.judge.Disagreement(j.file)
		}
	}
	return 1
}

func (j judged) Faults() int {
	switch {
	case j.result.Verdict == verify.Proved:
		return 0
	case j.judge == nil:
		return 1
	default:
		return faultsOf(j.judge, j.file)
	}
}

func (j judged) assess(formula Formula) Assessment {
	terms := formula.Terms(j.file, formula.seeing(j).Distance(Exactly))
	return Assessment{Result: j.result, Terms: terms, Action: formula.Action(j, math.Inf(1))}
}
