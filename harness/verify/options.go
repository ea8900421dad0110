package verify

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// DefaultTimeout is the time for one candidate, or for all the properties of one speck.
const DefaultTimeout = 10 * time.Second

// Options are the settings of a verifier. The zero value is ready for use.
type Options struct {
	Z3 string // the solver to run; by default the z3 on PATH
	// Timeout sets the solver's effort, in units that repeat from run to run, and is
	// also a deadline. 0 means [DefaultTimeout].
	Timeout time.Duration
	// Searching is for judging many candidates: it allows each a small effort
	// whatever Timeout is, so that in practice no verdict depends on the clock.
	Searching bool
	// InvariantsOnly asks only whether a candidate keeps the speck's invariants, not
	// whether it conforms. It is the experiment's control for a weak notion of correctness.
	InvariantsOnly bool
	// Profile names the builds in which a candidate must conform; by default both.
	Profile rust.Profile
	// Settings are those of the candidates' crate: its edition, features and overflow checks.
	Settings rust.Settings
	// Binding says how candidates answer to the speck, where names and types do not.
	Binding Binding
}

// solvers starts Z3 at once, except in a search: its second opinions on wrong candidates seldom need a query.
func (o Options) solvers(b *term.Builder) (*prover.Solvers, error) {
	solvers := prover.NewSolvers(b, smt.Config{Path: o.Z3})
	if o.Searching {
		return solvers, nil
	}
	return solvers, solvers.Start()
}

func (o Options) timeout() time.Duration { return cmp.Or(o.Timeout, DefaultTimeout) }

func (o Options) limits() prover.Limits {
	const effortPerSecond, mostEffort = 1_500_000, 1 << 31
	if o.Searching {
		return prover.Limits{Effort: 400_000, Depth: 10}
	}
	return prover.Limits{Effort: int(min(mostEffort, max(1, o.timeout().Seconds())*effortPerSecond)), Depth: 24, States: 50_000}
}

// distrust says why nothing may be called proved, or gives "". Many proofs need no
// query, and a solver that says unsat to everything would give the rest, so a broken
// one could go unnoticed. A search leaves this to its caller, who tries the solver once.
func (o Options) distrust(ctx context.Context, solvers *prover.Solvers) string {
	if o.Searching {
		return ""
	}
	if err := solvers.Vouch(ctx, o.timeout()); err != nil {
		return err.Error()
	}
	return ""
}

// undecided explains why neither a proof nor a run was found.
func undecided(r prover.Result) (Cause, string) {
	searched := fmt.Sprintf("no counterexample up to depth %d", max(r.Searched, 0))
	switch o := r.Obstacle; {
	case o == nil:
		return Undecided, searched + ", and no proof"
	case o.Unknown != "":
		return Unsupported, o.Unknown
	case o.Failure != nil:
		return SolverFault, o.Failure.Error()
	default:
		return OutOfEffort, searched + ", and then the solver ran out of time or effort"
	}
}

// notShortest qualifies a counterexample that may not be a shortest one.
func notShortest(r prover.Result) string {
	return fmt.Sprintf("; a shorter run, of more than %d calls, was not ruled out", max(r.Searched, 0))
}
