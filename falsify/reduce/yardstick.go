package reduce

import (
	"context"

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
// proof, but rustc has not seen it. It depends on the speck, the reference, the measure and the seed alone.
// Of the options only the solver and the timeout are read.
func Yardstick(ctx context.Context, speck *ir.Speck, reference *rust.File, size harness.Measure, seed uint64, options verify.Options) (Least, error) {
	formula := harness.Repaired()
	formula.Complexity = size
	options = verify.Options{Z3: options.Z3, Timeout: options.Timeout, Profile: rust.Dev}
	s := search{ctx: ctx, options: Options{Formula: formula, Rounds: 1, Seed: seed, Verify: options}}
	ends, err := s.from(speck, []Entry{{Assessment: harness.Assessment{Result: verify.Result{Verdict: verify.Proved}}, file: reference}})
	if err != nil || ends[0].Verdict != verify.Proved {
		return Least{File: reference.Formatted()}, err
	}
	return Least{File: ends[0].file}, nil
}
