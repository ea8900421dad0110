package prover

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Arguments are the inputs worth trying on the steps of a speck's systems.
type Arguments struct {
	sampler *ir.Sampler
	zero    ir.State
	byStep  [][][]ir.Value // for the speck's steps, and then for a look at its free variables
}

// NewArguments draws them.
func NewArguments(speck *ir.Speck, reals ir.Reals) *Arguments {
	s := &Arguments{sampler: ir.NewSampler(speck, reals)}
	s.zero = lists.Map(speck.State, func(v ir.Var) ir.Value { return term.SortOf(v.Type, reals).Zero() })
	for _, action := range speck.Steps() {
		s.byStep = append(s.byStep, s.sample(action.Params))
	}
	s.byStep = append(s.byStep, s.sample(speck.Free))
	return s
}

// of lists the samples of each step of a system. An input beyond the parameters is a reading of the clock.
func (s *Arguments) of(whole *system.Flat) [][][]ir.Value {
	const mostReadings = 10
	all, readings := slices.Clone(s.byStep), s.sampler.Values(ir.Nat)
	for i, step := range whole.Steps {
		samples := all[i]
		if len(step.Inputs) == len(samples[0]) {
			continue
		}
		all[i] = lists.Extended(samples, readings[:1])
		for n, reading := range readings[1:min(len(readings), mostReadings)] {
			all[i] = append(all[i], append(slices.Clip(samples[n%len(samples)]), reading))
		}
	}
	return all
}

// sample gives every combination of sample values where there are few, and otherwise a fixed draw.
func (s *Arguments) sample(params []ir.Var) [][]ir.Value {
	const most, plainest = 48, 27
	all := s.combinations(params, math.MaxInt, most)
	if all != nil {
		return all
	}
	for width := 3; all == nil; width-- {
		all = s.combinations(params, width, plainest)
	}
	rng := rand.New(rand.NewPCG(uint64(len(params)), 0))
	for range 2 * most {
		drawn := lists.Map(params, func(param ir.Var) ir.Value { return s.sampler.Draw(rng, param.Type, s.zero) })
		if len(all) < most && !hasInputs(all, drawn) {
			all = append(all, drawn)
		}
	}
	return all
}

// combinations lists the ways to give each parameter one of its first width samples, or nil if there are more than most.
func (s *Arguments) combinations(params []ir.Var, width, most int) [][]ir.Value {
	all := [][]ir.Value{nil}
	for _, param := range params {
		values := s.sampler.Values(param.Type)
		if all = lists.Extended(all, values[:min(width, len(values))]); len(all) > most {
			return nil
		}
	}
	return all
}
