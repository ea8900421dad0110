package verify

import (
	"cmp"
	"context"
	"errors"

	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/lower"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
	"github.com/lagrangia/lagrangia/internal/worktime"
)

// engine is what the deciders of one verifier share.
type engine struct {
	options  Options
	b        *term.Builder
	solvers  *prover.Solvers
	checking *lower.Solver // only certificate checkers talk to it
}

// newEngine starts Z3 at once, except in a search: its second opinions on wrong candidates seldom need a query.
func newEngine(options Options) (*engine, error) {
	b := term.NewBuilder()
	searching, checking := options.solvers()
	e := &engine{options: options, b: b, solvers: prover.NewSolvers(b, searching), checking: lower.NewSolver(b, checking)}
	if options.Searching {
		return e, nil
	}
	return e, e.solvers.First.Start()
}

func (e *engine) close() {
	e.solvers.Close()
	e.checking.Close()
}

// distrust says what is wrong with the solver. Many proofs need no query, so a broken
// one could go unnoticed. A search leaves this to its caller, who tries the solver once.
func (e *engine) distrust(ctx context.Context) error {
	if e.options.Searching {
		return nil
	}
	return e.solvers.First.Vouch(ctx, e.options.timeout())
}

// decider pairs the prover of a system with the checker that has the last word on it.
type decider struct {
	*engine
	flat    *system.Flat
	prover  *prover.Prover
	checker *certificate.Checker
}

func (e *engine) newDecider(of system.System, arguments *prover.Arguments) *decider {
	flat, limits := system.Flatten(e.b, of), e.options.limits()
	return &decider{e, flat, prover.New(e.b, e.solvers, flat, arguments, limits), certificate.New(e.b, e.checking, limits.Effort, flat)}
}

// errRefused is why a proof that the prover claims is not reported.
var errRefused = errors.New("a proof was found, but the certificate checker did not accept it")

// certify cuts what the prover says of some goals down to what the checker accepts: that no run reaches
// any, or that no run of up to most moves is shorter than the one found. With a proof come its obligations.
func (d *decider) certify(ctx context.Context, goals []system.Goal, r prover.Result, most int) (prover.Result, []certificate.Obligation, error) {
	switch {
	case r.Status == prover.Reached && r.Searched >= min(r.Depth-1, most):
		r.Searched = min(r.Depth-1, most)
	case r.Status == prover.Safe:
		r.Searched = system.Forever
		if err := d.distrust(ctx); err != nil {
			return prover.Result{Obstacle: &prover.Obstacle{Failure: err}}, nil, ctx.Err()
		}
	default:
		return r, nil, nil
	}
	timed, cancel := worktime.WithTimeout(ctx, d.options.timeout())
	defer cancel()
	var obligations []certificate.Obligation
	gathered := map[*term.Term]bool{}
	for _, goal := range goals {
		accepted, err := d.checker.Check(timed, goal, r.Searched, d.prover.Certificate(goal))
		if err != nil {
			return prover.Result{}, nil, err
		}
		if r.Searched = min(r.Searched, accepted.Within); r.Status == prover.Safe && r.Searched != system.Forever {
			refused := prover.Result{Obstacle: &prover.Obstacle{}}
			if timed.Err() == nil {
				refused.Obstacle.Failure = cmp.Or(accepted.Failure, errRefused)
			}
			return refused, nil, ctx.Err()
		}
		for _, lemma := range accepted.Lemmas {
			if !gathered[lemma] { // most goals rest on the same lemmas
				gathered[lemma], obligations = true, append(obligations, d.checker.ObligationsOf(lemma)...)
			}
		}
		obligations = append(obligations, accepted.Obligations...)
	}
	return r, obligations, ctx.Err()
}
