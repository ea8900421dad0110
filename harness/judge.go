package harness

import (
	"context"
	"math"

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

// Assessment is a file's verdict with its action.
type Assessment struct {
	verify.Result
	Terms
	Action float64 `json:"action"`
}

// Assess judges a file and scores it.
func Assess(ctx context.Context, judge Judge, formula Formula, file *rust.File) (Assessment, error) {
	result, err := judge.Judge(ctx, file)
	if err != nil {
		return Assessment{}, err
	}
	return Assessment{
		Result: result,
		Terms:  formula.Terms(file, result.Distance()),
		Action: formula.Action(judged{judge, file, result.Distance()}, math.Inf(1)),
	}, nil
}

// judged is a subject whose distance is known.
type judged struct {
	judge    Judge
	file     *rust.File
	distance int
}

func (j judged) File() *rust.File      { return j.file }
func (j judged) Distance(int) int      { return j.distance }
func (j judged) Disagreement() float64 { return j.judge.Disagreement(j.file) }
