package reduce

import (
	"context"
	"time"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Method says what synthesis showed of one method.
type Method struct {
	Name string `json:"name"`
	// Optimal says that the grammar holds no smaller body that conforms.
	Optimal bool `json:"optimal"`
	// Bound is a number of tokens below which the grammar holds no body that conforms.
	Bound int `json:"bound"`
}

// Least is the smallest right candidate that the reducer can make.
type Least struct {
	File    *rust.File // in the formatter's layout
	Methods []Method
	// Optimal says that every method is. Helpers, types and the constructor lie outside the grammar.
	Optimal  bool
	Programs int // how many expressions and bodies synthesis weighed
}

// Yardstick gives what a bare reduction makes of a proved reference, under the dev profile. The file has a certified
// proof, but rustc has not seen it. It depends on the speck, the reference, its binding,
// the measure and the seed alone.
func Yardstick(ctx context.Context, speck *ir.Speck, reference *rust.File, size harness.Measure, seed uint64, options verify.Options) (Least, error) {
	formula := harness.Repaired()
	formula.Complexity = size
	const patience = 10 * time.Minute // the effort of a search is fixed, and the clock must not cut it short
	options.Profile, options.Timeout = rust.Dev, max(options.Timeout, patience)
	whole := Options{Formula: formula, Rounds: DefaultOptions().Rounds, Seed: seed, Bare: true, Verify: options}
	s, err := newSession(ctx, speck, whole)
	if err != nil {
		return Least{}, err
	}
	defer s.close()
	plain := Least{File: reference.Formatted()}
	verdict, _, err := s.quick.Refute(ctx, reference, "")
	if err != nil || verdict.Verdict != verify.Proved {
		return plain, err
	}
	stages, err := s.bare("the reference", reference, verdict.Fields)
	for i := 0; i < len(stages) && err == nil; i++ {
		if verdict, err = s.quick.Judge(ctx, stages[i].File); verdict.Verdict == verify.Proved {
			return stages[i], err
		}
	}
	return plain, err
}
