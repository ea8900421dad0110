package verify

import (
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/rule"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// spec is a speck in every form that a verdict needs.
type spec struct {
	*rule.Spec
	*engine
	evaluator ir.Evaluator
	sampler   *ir.Sampler
	arguments *prover.Arguments
	own       *decider // of the spec's own system
}

func newSpec(e *engine, speck *ir.Speck, reals ir.Reals) (*spec, error) {
	ruled, err := rule.New(e.b, speck, reals)
	if err != nil {
		return nil, err
	}
	s := &spec{
		Spec: ruled, engine: e, evaluator: ir.Evaluator{Speck: speck, Reals: reals},
		sampler: ir.NewSampler(speck, reals), arguments: prover.NewArguments(speck, reals),
	}
	s.own = e.newDecider(s.System, s.arguments)
	return s, nil
}

// expectation puts the evaluator's outcome as a trace shows it.
func expectation(o ir.Outcome, result *ir.Type) Outcome {
	expected := Outcome{Status: Refused, State: o.State}
	if o.Status == ir.Succeeded {
		expected.Status = Succeeded
		if result.Kind != ir.KindUnit {
			expected.Result = &o.Result
		}
	}
	if o.Undefined {
		expected.Status = Undefined
	}
	return expected
}
