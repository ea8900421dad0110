package harness

import (
	"errors"
	"io/fs"
	"math"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rescue"
)

// Why a file could not be judged.
const (
	Unreadable verify.Cause = "unreadable"
	PastLimit  verify.Cause = "limit"
	Bug        verify.Cause = "bug" // in this program
)

// Refusal is the verdict on a file that could not be read or parsed for err, or met a bug.
func Refusal(err error) verify.Result {
	if limit, ok := errors.AsType[*rust.LimitError](err); ok {
		return verify.Result{Verdict: verify.Unknown, Cause: PastLimit, Reason: limit.Error()}
	}
	if bug, ok := errors.AsType[*rescue.Bug](err); ok {
		return verify.Result{Verdict: verify.Unknown, Cause: Bug, Reason: bug.Error()}
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err // whoever shows the verdict names the file
	}
	return verify.Result{Verdict: verify.Invalid, Cause: Unreadable, Reason: err.Error()}
}

// AssessUndecided scores a file by a verdict of unknown or invalid that came from
// no judge. A nil file scores as an empty one.
func AssessUndecided(formula Formula, file *rust.File, result verify.Result) Assessment {
	if file == nil {
		file = rust.NewFile(rust.NewList(rust.SourceFile))
	}
	return judged{file: file, result: result}.assess(formula)
}

// InvalidAction is what a functional makes of a file that is no candidate, and so lies outside its [Landscape].
func InvalidAction(functional Functional, file *rust.File) float64 {
	return functional.Action(judged{file: file, result: verify.Result{Verdict: verify.Invalid}}, math.Inf(1))
}
