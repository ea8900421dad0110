package verify

import (
	"context"
	"fmt"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// Verifier judges candidates for one speck, and gets faster as it sees more of
// them. It serves one goroutine, and must be closed.
type Verifier struct {
	*spec
	options  Options
	solvers  *prover.Solvers
	lifter   *lift.Lifter
	eval     *term.Evaluator
	layouts  map[*lift.Field]*layout // by the first of the fields
	machines map[*term.Term]*prover.Prover
	plain    map[reachedGoal]bool
	trials   [][]trial      // by step; made on first use
	keeping  *prover.Prover // knows only that the invariants hold; made on first use
}

// New starts a solver for a speck.
func New(speck *ir.Speck, options Options) (*Verifier, error) {
	b := term.NewBuilder()
	solvers, err := options.solvers(b)
	if err != nil {
		return nil, err
	}
	s, err := newSpec(b, solvers, speck, ir.FloatReals, options.limits())
	if err != nil {
		_ = solvers.Close()
		return nil, err
	}
	return &Verifier{
		spec: s, options: options, solvers: solvers, lifter: lift.New(b, s.Model), eval: term.NewEvaluator(),
		layouts: map[*lift.Field]*layout{}, machines: map[*term.Term]*prover.Prover{}, plain: map[reachedGoal]bool{},
	}, nil
}

// Close ends the verifier's solvers.
func (v *Verifier) Close() { _ = v.solvers.Close() }

// Queries counts what has been asked of the solvers.
func (v *Verifier) Queries() int { return v.solvers.Queries() }

// Judge gives a file's verdict. It fails only if the context is cancelled or no solver can be started.
func (v *Verifier) Judge(ctx context.Context, file *rust.File) (Result, error) {
	j, err := v.judge(ctx, file, prover.Shortest)
	if err != nil || j.Verdict != Counterexample || v.options.InvariantsOnly {
		return j.Result, err
	}
	replayed, fails := v.replay(j.candidate, j.matching, j.calls(v.spec))
	if !fails || replayed.Depth != j.Depth && !j.UpperBound {
		return Result{Verdict: Unknown, Cause: Unsupported, Reason: replayed.unconfirmed(), Fields: j.Fields}, nil
	}
	replayed.UpperBound, replayed.Reason = j.UpperBound, replayed.Reason+j.Reason
	return replayed.Result, nil
}

// Distance gives a file's invariant distance if that is at most limit, and
// otherwise some number above limit. It does no more work than that takes.
func (v *Verifier) Distance(ctx context.Context, file *rust.File, limit int) (int, error) {
	j, err := v.judge(ctx, file, exactUpTo(limit))
	return j.Distance(), err
}

func exactUpTo(limit int) prover.Aim {
	return prover.Aim{Exact: min(max(limit, 0), prover.Shortest.Exact)}
}

// Valid reports whether a file is a candidate for the speck at all. It needs no solver.
func (v *Verifier) Valid(file *rust.File) bool {
	_, refusal := v.admit(file)
	return refusal.Verdict != Invalid
}

// Findings decides the speck's own properties, and warns of undefined steps that lie near the start.
func (v *Verifier) Findings(ctx context.Context) (SpeckReport, error) {
	alone := v.spec
	if speck := withOpenState(v.Speck); speck != v.Speck || v.usesFloats() {
		var err error
		if alone, err = newSpec(v.b, v.solvers, speck, ir.ExactReals, v.options.limits()); err != nil {
			return SpeckReport{}, err
		}
	}
	return (&checker{spec: alone}).vouchedReport(ctx, v.options, v.solvers)
}

func (v *Verifier) usesFloats() bool {
	isReal := func(t *ir.Type) bool { return term.SortOf(t, ir.ExactReals) != term.SortOf(t, ir.FloatReals) }
	for e := range v.Speck.Expressions() {
		if isReal(e.Type) {
			return true
		}
	}
	return false
}

// candidate is a file that has been lifted and has a field for every state variable.
type candidate struct {
	*lift.Machine
	*layout
}

// admit lifts a file, or gives the verdict that keeps it from being judged.
func (v *Verifier) admit(file *rust.File) (*candidate, Result) {
	machine, fault := v.lifter.Lift(file)
	if fault != nil {
		return nil, refusal(fault)
	}
	layout := v.layoutOf(machine.Fields)
	if layout.lacking >= 0 {
		variable := v.Speck.State[layout.lacking]
		reason := fmt.Sprintf("%s has no field for the state variable %s: %s", v.Speck.MachineName(), variable.Name, variable.Type)
		return nil, Result{Verdict: Invalid, Cause: WrongShape, Reason: reason}
	}
	return &candidate{machine, layout}, Result{}
}

func refusal(fault *lift.Fault) Result {
	result := Result{Verdict: Invalid, Reason: fault.Error()}
	switch fault.Kind {
	case lift.Syntax:
		result.Cause = SyntaxError
	case lift.Type:
		result.Cause = TypeError
	case lift.Shape:
		result.Cause = WrongShape
	default:
		result.Verdict, result.Cause = Unknown, Unsupported
	}
	return result
}

// judgement is a verdict with what stands behind it. A counterexample has no trace yet.
type judgement struct {
	Result
	candidate *candidate
	matching  *matching
	prover    *prover.Prover
	goals     []*prover.Goal
	reached   *prover.Goal // nil where the initial state is wrong
}

func (j judgement) calls(s *spec) []ir.Call {
	if j.reached == nil {
		return nil
	}
	return s.calls(j.reached.Run())
}

// judge finds the verdict under the matching that suits the file best.
func (v *Verifier) judge(ctx context.Context, file *rust.File, aim prover.Aim) (judgement, error) {
	c, refusal := v.admit(file)
	if c == nil {
		return judgement{Result: refusal}, ctx.Err()
	}
	if err := ctx.Err(); err != nil {
		return judgement{}, err
	}
	timed, cancel := context.WithTimeout(ctx, v.options.timeout())
	defer cancel()
	j, err := v.bestMatching(timed, c, aim)
	if j.Verdict == Proved {
		if reason := v.options.distrust(ctx, v.solvers); reason != "" {
			j.Verdict, j.Cause, j.Reason = Unknown, SolverFault, reason
		}
	}
	if err == nil {
		err = ctx.Err()
	}
	return j, err
}
