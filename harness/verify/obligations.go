package verify

import (
	"context"
	"fmt"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// Obligation is an SMT-LIB script that stands alone, and is unsat if its candidate is proved.
type Obligation struct {
	Name   string
	Script string
}

// Obligations gives what the proof of a file rests on: that its constructor is
// right, that each invariant used (Spacer's among them) is inductive, and that no
// method can break conformance under those. For a file that is not proved some
// are sat, and those past a wrong constructor or for an unsupported method are missing.
func (v *Verifier) Obligations(ctx context.Context, file *rust.File) ([]Obligation, error) {
	j, err := v.judge(ctx, file, prover.Aim{})
	if err != nil || j.matching == nil || v.options.InvariantsOnly {
		return nil, err
	}
	invariants, byGoal := j.prover.Certificate(j.goals)
	start := prover.Obligation{Name: "new", Formulas: []*term.Term{v.Typed(v.Clock, ir.Nat), v.initBreach(j.candidate, j.matching)}}
	all := append([]prover.Obligation{start}, invariants...)
	for i, method := range j.candidate.Methods {
		if method != nil && method.Fault == nil && len(byGoal) > 0 {
			all = append(all, prover.Obligation{Name: ir.SnakeCase(v.Steps[i].Action.Name), Formulas: byGoal[0].Formulas})
			byGoal = byGoal[1:]
		}
	}
	timed, cancel := context.WithTimeout(ctx, v.options.timeout())
	defer cancel()
	obligations := make([]Obligation, len(all))
	for n, o := range all {
		formulas, err := v.solvers.Scalar(timed, o.Formulas)
		if err != nil {
			return nil, err
		}
		obligations[n] = Obligation{fmt.Sprintf("%03d-%s", n+1, o.Name), smt.Script(formulas...)}
	}
	return obligations, nil
}
