package verify

import (
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
	"github.com/lagrangia/lagrangia/internal/worktime"
)

// Obligation is an SMT-LIB script that stands alone, and that a proof needs to be unsat.
type Obligation struct {
	Name   string
	Script string
}

// Obligations gives all that the proof of a file asks of a solver: that its constructor is right, that each
// invariant used is inductive, that the inputs of an enumeration suffice, and that no method can then
// break conformance. A file that is not proved has none.
func (v *Verifier) Obligations(ctx context.Context, file *rust.File) ([]Obligation, error) {
	j, err := v.certified(ctx, file, prover.Aim{})
	if err != nil || j.Verdict != Proved {
		return nil, err
	}
	return v.scripts(ctx, j.obligations)
}

// scripts writes out each distinct obligation, under a numbered name.
func (s *spec) scripts(ctx context.Context, all []certificate.Obligation) ([]Obligation, error) {
	ctx, cancel := worktime.WithTimeout(ctx, s.options.timeout())
	defer cancel()
	var obligations []Obligation
	seen := map[*term.Term]bool{}
	for _, o := range all {
		name := string(o.Claim)
		if o.Step != system.NoStep && o.Step != s.Look() {
			name += "-" + ir.SnakeCase(s.Steps[o.Step].Action.Name)
		}
		key := s.b.Call(name, term.Bool, append(slices.Clip(o.Query.Given), o.Query.Goal)...)
		if seen[key] {
			continue
		}
		script, err := s.checking.Script(ctx, o.Query)
		if err != nil {
			return nil, err
		}
		seen[key], obligations = true, append(obligations, Obligation{fmt.Sprintf("%03d-%s", len(obligations)+1, name), script})
	}
	return obligations, nil
}
