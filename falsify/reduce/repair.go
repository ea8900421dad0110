package reduce

import (
	"context"
	"errors"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// ErrNotMended says that a file is not proved, and that no edit was found to make it so.
var ErrNotMended = errors.New("no repair was found")

// Step is one edit of a repair.
type Step struct {
	Item string `json:"item"` // the function or the constant
	File string `json:"file"`
	Line int    `json:"line"` // in the file as it was given
	What string `json:"what"`
	// Rewritten says that no smaller edit was found, and the method now has the reference's body.
	Rewritten bool `json:"rewritten"`
}

// Repaired is the outcome of a repair.
type Repaired struct {
	Start Entry // the file as it was given
	End   Entry // as it was mended, with its source; the start itself if that is proved
	Patch
	Steps      []Step
	Considered int // edits that were tried
	Notes      []string
}

// Repair looks for the smallest edits that make a file with a counterexample proved. Everything else in it stays as it
// is. Of the options it reads Formula, which only scores the result, and Verify. With [ErrNotMended] only Start,
// Considered and Notes are set.
func Repair(ctx context.Context, speck *ir.Speck, start Start, options Options) (Repaired, error) {
	if err := options.Formula.Validate(); err != nil {
		return Repaired{}, err
	}
	options.Wrap = nil
	s, err := newSession(ctx, speck, options, start)
	if err != nil {
		return Repaired{}, err
	}
	defer s.close()
	var r Repaired
	if r.Start, err = s.assess(s.referee, start, string(start.Source)); err != nil {
		return r, err
	}
	end := r.Start
	if end.Verdict == verify.Counterexample {
		if end, err = s.repair(end); err != nil {
			return r, err
		}
	}
	if r.Considered, r.Notes = s.considered, s.notes; end.Verdict != verify.Proved {
		return r, ErrNotMended
	}
	if !end.Compiled {
		r.Notes = append(r.Notes, "rustc has not type-checked the result: "+end.NotCompiled)
	}
	r.Patch, end.Source, err = patchOf(end)
	r.End, r.Steps = end, end.mended
	return r, err
}
