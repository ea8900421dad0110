package verify

import (
	"cmp"
	"context"
	"time"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
	"github.com/lagrangia/lagrangia/internal/worktime"
)

// Verifier judges candidates for one speck, and gets faster as it sees more of
// them. It serves one goroutine, and must be closed.
type Verifier struct {
	*spec
	builds   []build // dev comes first
	checked  build   // release, but with overflow checks
	hidden   []bool  // beside the state variables
	eval     *term.Evaluator
	layouts  map[*lift.State]*layout
	machines map[*term.Term]*decider
	plain    map[reachedGoal]bool
	trials   [][]trial // by step; made on first use

	machineName string
	culprits    map[uint64]culprit
	firstCalls  map[string]firstCalls // by the name of the method; made on first use
}

// New starts a solver for a speck.
func New(speck *ir.Speck, options Options) (*Verifier, error) {
	binding, err := options.Binding.parse(speck)
	if err = cmp.Or(options.Profile.Validate(), err); err != nil {
		return nil, err
	}
	e, err := newEngine(options)
	if err != nil {
		return nil, err
	}
	s, err := newSpec(e, speck, ir.FloatReals)
	if err != nil {
		e.close()
		return nil, err
	}
	v := &Verifier{
		spec: s, hidden: binding.Hidden, eval: term.NewEvaluator(),
		layouts: map[*lift.State]*layout{}, machines: map[*term.Term]*decider{}, plain: map[reachedGoal]bool{},
		machineName: speck.MachineName(), culprits: map[uint64]culprit{},
	}
	lifter := lift.New(e.b, s.Model)
	for _, profile := range options.Profile.Builds() {
		v.builds = append(v.builds, build{profile, lifter.With(options.Settings.In(profile), binding)})
	}
	options.Settings.ReleaseOverflowChecks = true
	v.checked = build{rust.Release, lifter.With(options.Settings.In(rust.Release), binding)}
	return v, nil
}

// Close ends the verifier's solvers.
func (v *Verifier) Close() { v.close() }

// Queries counts what has been asked of the solvers.
func (v *Verifier) Queries() int { return v.solvers.Queries() + v.checking.Queries() }

// Terms counts the terms that the verifier has built. It keeps them all, so they are most of its memory.
func (v *Verifier) Terms() int { return v.b.Count() }

// Judge gives a file's verdict, as far as the certificate checker bears it out.
// It fails only if the context is cancelled or no solver can be started.
func (v *Verifier) Judge(ctx context.Context, file *rust.File) (Result, error) {
	j, err := v.certified(ctx, file, prover.Shortest)
	if err != nil {
		return j.Result, err
	}
	if j.Verdict == Counterexample {
		replayed, fails := v.replay(j.candidate, j.matching, v.Calls(j.run()), !v.options.Searching)
		if fails && (replayed.Depth == j.Depth || j.UpperBound) {
			replayed.UpperBound, replayed.Reason = j.UpperBound, replayed.Reason+j.Reason
			j.Result = replayed.Result
		} else {
			j.Result = Result{Verdict: Unknown, Cause: Unsupported, Reason: replayed.unconfirmed(), Fields: j.Fields, Profile: j.Profile}
		}
	}
	if j.Verdict == Unknown {
		j.Advice = v.advice(j)
	}
	return v.Describe(file, j.Result), nil
}

// Distance gives a file's invariant distance if that is at most limit, and
// otherwise some number above limit. It does no more work than that takes, and asks for no
// certificate: it is an answer to steer a search by, not one to report.
func (v *Verifier) Distance(ctx context.Context, file *rust.File, limit int) (int, error) {
	if limit <= 0 && v.hasCulprit(file) {
		return UndecidedDistance, ctx.Err() // it may be invalid as well as wrong
	}
	aim := exactUpTo(limit)
	aim.ProofOnly = limit <= 0
	j, err := v.judge(ctx, file, aim)
	v.noteCulprits(j)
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
		if alone, err = newSpec(v.engine, speck, ir.ExactReals); err != nil {
			return SpeckReport{}, err
		}
	}
	return (&checker{spec: alone}).report(ctx)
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

// judge finds the prover's verdict under the matching that suits the file best.
func (v *Verifier) judge(ctx context.Context, file *rust.File, aim prover.Aim) (judgement, error) {
	c, refusal := v.admit(file)
	if c == nil {
		return judgement{Result: refusal}, ctx.Err()
	}
	if err := ctx.Err(); err != nil {
		return judgement{}, err
	}
	timed, cancel := worktime.WithTimeout(ctx, v.options.timeout()*time.Duration(len(v.builds)))
	defer cancel()
	j, err := v.bestMatching(timed, c, aim)
	return j, cmp.Or(err, ctx.Err())
}
