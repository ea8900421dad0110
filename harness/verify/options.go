package verify

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// DefaultTimeout is the time for one candidate, or for all the properties of one speck.
const DefaultTimeout = 10 * time.Second

// Options are the settings of a verifier. The zero value is ready for use.
type Options struct {
	Z3 string // the solver to run; by default the z3 on PATH
	// Timeout sets the solver's effort, in units that repeat from run to run, and is
	// also a deadline for the search in each build. Checking what it finds may take as long again.
	// Time spent waiting for a CPU does not count. 0 means [DefaultTimeout].
	Timeout time.Duration
	// Searching is for judging many candidates: it allows each a small effort
	// whatever Timeout is, so that in practice no verdict depends on the clock.
	Searching bool
	// Obligations has each property of a [SpeckReport] come with the obligations behind its verdict.
	Obligations bool
	// Invariants has [Check] spend time on the invariant of each proved property: it cuts that down
	// to what the property needs, and looks for one where the proof was by enumeration.
	Invariants bool
	// Profile names the builds in which a candidate must conform; by default both.
	Profile rust.Profile
	// Settings are those of the candidates' crate: its edition, features and overflow checks.
	Settings rust.Settings
	// Binding says how candidates answer to the speck, where names and types do not.
	Binding Binding
	// Spares, if set, lets the verifier take over the Z3 processes of verifiers that have been closed.
	Spares *Spares
}

// Spares holds idle Z3 processes, for a caller that makes many short-lived verifiers with the same [Options.Z3].
// Each has been reset, so it knows nothing of its earlier work, and one that has searched never checks a certificate.
// The zero value is ready for use, is safe for concurrent use, and must be closed.
type Spares struct{ searching, checking smt.Spares }

// Close ends the idle processes.
func (s *Spares) Close() {
	s.searching.Close()
	s.checking.Close()
}

func (o Options) solvers() (searching, checking smt.Config) {
	searching.Path, checking.Path = o.Z3, o.Z3
	if o.Spares != nil {
		searching.Spares, checking.Spares = &o.Spares.searching, &o.Spares.checking
	}
	return searching, checking
}

func (o Options) timeout() time.Duration { return cmp.Or(o.Timeout, DefaultTimeout) }

func (o Options) limits() prover.Limits {
	const effortPerSecond, mostEffort, movesPerSecond = 1_500_000, 1 << 31, 8_000_000
	if o.Searching {
		return prover.Limits{Effort: 400_000, Depth: 10}
	}
	seconds := max(1, o.timeout().Seconds())
	return prover.Limits{
		Effort: int(min(mostEffort, seconds*effortPerSecond)), Depth: 24, Moves: int(seconds * movesPerSecond),
		FirstEffort: int(min(seconds, DefaultTimeout.Seconds()) * effortPerSecond),
	}
}

// undecided explains why neither a proof nor a run was found.
func undecided(r prover.Result) (Cause, string) {
	searched := fmt.Sprintf("no counterexample up to depth %d", max(r.Searched, 0))
	switch o := r.Obstacle; {
	case o == nil:
		return Undecided, searched + ", and no proof"
	case o.Unknown != "":
		return Unsupported, o.Unknown
	case errors.Is(o.Failure, errRefused):
		return Undecided, o.Failure.Error()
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
