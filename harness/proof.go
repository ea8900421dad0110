package harness

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/crosscheck"
	"github.com/lagrangia/lagrangia/internal/rescue"
)

// Proof is what stands behind a PROVED, as far as a [Batch] asks for it.
type Proof struct {
	Obligations []Obligation
	CrossCheck  *crosscheck.Report // what cvc5 made of them
}

// Disputed reports whether cvc5 found one of the obligations satisfiable.
func (p Proof) Disputed() bool {
	return p.CrossCheck != nil && p.CrossCheck.Outcome == crosscheck.BugCandidate
}

func (b Batch) wantsProofs() bool { return b.CrossCheck || b.Obligations }

func (b Batch) proof(ctx context.Context, obligations []Obligation) (p Proof, err error) {
	if b.Obligations {
		p.Obligations = obligations
	}
	if b.CrossCheck && len(obligations) > 0 {
		p.CrossCheck = new(crosscheck.Report)
		*p.CrossCheck, err = crosscheck.Check(ctx, obligations, crosscheck.Options{Z3: b.Options.Z3, Timeout: b.Options.Timeout})
	}
	return p, err
}

// CheckedSpeck is a speck with the judgement of its own properties, and the proof of those that hold.
type CheckedSpeck struct {
	Speck *ir.Speck
	verify.SpeckReport
	Proof
}

// Check decides the properties of every speck, and looks for what is doubtful in it.
func (b Batch) Check(ctx context.Context) ([]CheckedSpeck, error) {
	if err := b.fillDefaults(); err != nil {
		return nil, err
	}
	checked := make([]CheckedSpeck, len(b.Specks))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.Jobs)
	for i, speck := range b.Specks {
		group.Go(func() error {
			return rescue.Run(func() error {
				report, err := verify.Check(ctx, speck, b.Options)
				if err == nil {
					checked[i], err = b.withProof(ctx, speck, report)
				}
				return err
			})
		})
	}
	return checked, group.Wait()
}

func (b Batch) findings(ctx context.Context, speck *ir.Speck, w wrapped) (CheckedSpeck, error) {
	find := w.verifier.Findings
	if recorder, ok := w.judge.(Recorder); ok {
		find = recorder.Findings
	}
	report, err := find(ctx)
	if err != nil {
		return CheckedSpeck{}, err
	}
	return b.withProof(ctx, speck, report)
}

func (b Batch) withProof(ctx context.Context, speck *ir.Speck, report verify.SpeckReport) (CheckedSpeck, error) {
	var all []Obligation
	seen := map[string]bool{} // properties share invariants
	for _, property := range report.Properties {
		for _, o := range property.Obligations {
			if !seen[o.Script] {
				seen[o.Script], all = true, append(all, Obligation{Name: fmt.Sprintf("%03d-%s", len(all)+1, property.Name), Script: o.Script})
			}
		}
	}
	proof, err := b.proof(ctx, all)
	return CheckedSpeck{speck, report, proof}, err
}
