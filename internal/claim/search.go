package claim

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
)

// residueEffort is spent on trying every residue, where that is enough: solvers are weak
// at nonlinear congruences, and a small modulus should always be decided.
const residueEffort = 4_000_000

// searchWith tries ever more values for each slot, simplest first. Having tried every
// value of a finite domain, it has shown the goal impossible.
func searchWith(effort int) asker {
	return func(ctx context.Context, q question) (answer, error) {
		q.in = q.in.Simplest(q.problem)
		s := search{evaluator: q.evaluator(), facts: q.problem.Facts(q.goal), effort: effort}
		size := math.MaxInt
		if q.in.IsFinite() && q.in.Modulus.IsInt64() {
			size = int(q.in.Modulus.Int64())
		}
		if q.in.IsModular() {
			slots := len(q.problem.Names(arith.Variable)) + q.problem.Count(arith.Call, arith.Divide)
			if math.Pow(float64(size), float64(slots))*float64(2*q.problem.Count()) <= residueEffort {
				s.effort = residueEffort
			}
		}
		for width := 1; s.evaluator.Steps < s.effort; width *= 2 {
			for len(s.values) < min(width, size) {
				s.values = append(s.values, sample(q.in, len(s.values)))
			}
			found, exhausted, err := s.run(ctx)
			switch {
			case err != nil:
				return answer{}, err
			case found:
				return answer{possible: true, model: s.evaluator.Model}, nil
			case exhausted && width >= size:
				return answer{impossible: true, detail: "tried every value"}, nil
			case !s.chose:
				return answer{}, nil // evaluation has the answer, and this is no second opinion
			}
		}
		return answer{detail: fmt.Sprintf("tried up to %d values for each unknown", len(s.values))}, nil
	}
}

type search struct {
	evaluator *arith.Evaluator
	facts     []arith.Fact
	values    []arith.Value
	effort    int
	chose     bool // some slot has been filled
}

// run tries the combinations of values like an odometer, whose wheels are the slots in
// the order in which evaluation meets them. A false fact thus prunes every slot after it.
func (s *search) run(ctx context.Context) (found, exhausted bool, err error) {
	var wheels []int
	model := s.evaluator.Model
	s.evaluator.Fill = func(*arith.Expr, arith.Slot) arith.Value {
		if len(model) == len(wheels) {
			wheels, s.chose = append(wheels, 0), true
		}
		return s.values[wheels[len(model)]]
	}
	for s.evaluator.Steps < s.effort && ctx.Err() == nil {
		clear(model)
		so, err := s.evaluator.Satisfies(ctx, s.facts)
		if so || err != nil && !errors.Is(err, arith.ErrNotInjective) {
			return so, false, err
		}
		for len(wheels) > 0 && wheels[len(wheels)-1] == len(s.values)-1 {
			wheels = wheels[:len(wheels)-1]
		}
		if len(wheels) == 0 {
			return false, true, nil
		}
		wheels[len(wheels)-1]++
	}
	return false, false, ctx.Err()
}

// sample is the i-th value to try: 0, 1, -1, 2, -2 and so on, which covers N residues in
// N steps. Among reals and floats, every other value is one that is not an integer.
func sample(in arith.Interpretation, i int) arith.Value {
	integer := func(i int) arith.Value {
		if i%2 == 0 {
			return in.FromInteger(big.NewInt(int64(-i / 2)))
		}
		return in.FromInteger(big.NewInt(int64(i/2 + 1)))
	}
	if i < 2 || in.Kind != arith.Real && in.Kind != arith.Float {
		return integer(i)
	}
	if i%2 == 0 {
		return integer(i/2 + 1)
	}
	special := [...]float64{math.NaN(), math.Inf(1), math.Copysign(0, -1), math.Inf(-1), 1 << 53}
	if in.Kind == arith.Float && i/2 <= len(special) {
		return in.FromFloat(special[i/2-1])
	}
	return in.Apply(arith.Divide, integer(1+i/2%4), in.FromInteger(big.NewInt(int64(2+i/8))))
}
