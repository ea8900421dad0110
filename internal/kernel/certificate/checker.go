package certificate

import (
	"context"
	"slices"
	"time"

	"github.com/lagrangia/lagrangia/internal/kernel/lower"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Checker verifies certificates about one system, and remembers what it has accepted. It serves one goroutine.
type Checker struct {
	b      *term.Builder
	solver *lower.Solver
	effort int
	system *system.Flat

	transitions []system.Transition
	lemmas      map[*term.Term][]Obligation // those accepted, with the queries that showed each
	refuted     map[*term.Term]bool         // by query that has been answered: it was unsat
	bounded     map[system.Goal]int         // the most moves within which each goal was shown not to be reached
	unrollings  map[string]*system.Unrolling
}

// mostRemembered bounds each cache. A full one starts afresh.
const mostRemembered = 1 << 15

// New makes a checker. The solver must serve checkers only. Effort limits each query.
func New(b *term.Builder, solver *lower.Solver, effort int, flat *system.Flat) *Checker {
	return &Checker{
		b: b, solver: solver, effort: effort, system: flat,
		lemmas: map[*term.Term][]Obligation{}, refuted: map[*term.Term]bool{}, bounded: map[system.Goal]int{},
		unrollings: map[string]*system.Unrolling{},
	}
}

// Obligation is a query that the solver found unsat, and that an acceptance rests on.
type Obligation struct {
	Subject
	Query smt.Query
}

// Subject says what an obligation is about.
type Subject struct {
	Claim Claim
	Step  int // or system.NoStep
}

// Claim is a kind of obligation.
type Claim string

// The kinds of obligation.
const (
	Invariant Claim = "invariant" // the start or a step keeps a lemma
	Inputs    Claim = "inputs"    // those of an enumeration suffice for a step
	Unreached Claim = "goal"      // no state that fits what is known reaches the goal
)

// Acceptance is what a certificate was found to show.
type Acceptance struct {
	// Within says that no run of up to this many moves reaches the goal. It is -1 where nothing
	// was shown, and [system.Forever] for a proof.
	Within      int
	Lemmas      []*term.Term // those that a proof rests on
	Obligations []Obligation // of a proof, beside those of its lemmas
	Failure     error        // set where the solver broke
}

// Check verifies that no run of up to so many moves reaches a goal of the system before it was flattened.
// It fails only if the context is cancelled or no solver can be started.
func (c *Checker) Check(ctx context.Context, goal system.Goal, moves int, cert Certificate) (Acceptance, error) {
	if within, shown := c.bounded[goal]; shown && within >= moves {
		return Acceptance{Within: within}, nil
	}
	asked, k := goal, &check{Checker: c, ctx: ctx, known: []*term.Term{c.system.Domain}}
	goal = c.system.Restate(goal)
	inputs, formula := c.system.Reaches(c.b, goal)
	// A layer is the states at one depth. The goal must hold in none of the first so many.
	wanted, cleared := system.Forever, 0
	if moves != system.Forever {
		wanted = moves + 1 - goal.LastMove()
	}
	if formula.IsFalse() {
		cert = Certificate{}
	}
	if wanted > 0 {
		for _, lemma := range cert.Lemmas {
			k.admit(lemma)
		}
		if cert.Enumeration == nil && cert.Unrolling == nil && k.refutes(Subject{Unreached, goal.Step}, k.known, formula) {
			cleared = system.Forever
		}
	}
	if cert.Enumeration != nil && cleared < wanted {
		cleared = k.enumerated(cert.Enumeration, goal)
	}
	if cert.Unrolling != nil && cleared < wanted && wanted != system.Forever {
		cleared = k.unrolled(cert, inputs, formula, cleared, wanted)
	}
	accepted := Acceptance{Within: cleared - 1 + goal.LastMove(), Failure: k.failure}
	if cleared == system.Forever {
		accepted.Within, accepted.Lemmas, accepted.Obligations = system.Forever, k.known[1:], k.obligations
	}
	// A proof is checked each time, for its obligations; but its queries are remembered.
	if within := min(accepted.Within, system.Forever-1); within > c.bounded[asked] {
		if len(c.bounded) >= mostRemembered {
			clear(c.bounded)
		}
		c.bounded[asked] = within
	}
	return accepted, k.err
}

// check is the work on one certificate.
type check struct {
	*Checker
	ctx         context.Context
	known       []*term.Term // formulas that have been shown to hold in every reachable state
	obligations []Obligation
	failure     error // of the solver
	err         error
}

// refutes reports whether a goal is shown not to hold together with the given formulas, for any values.
func (k *check) refutes(subject Subject, given []*term.Term, goal *term.Term) bool {
	return k.refutesWithin(k.effort, subject, given, goal)
}

func (k *check) refutesWithin(effort int, subject Subject, given []*term.Term, goal *term.Term) bool {
	q := smt.Query{Given: slices.Clip(given), Goal: goal, Effort: effort}
	unsat := k.isUnsat(k.solver.Prove, q)
	if unsat {
		k.obligations = append(k.obligations, Obligation{subject, q})
	}
	return unsat
}

// isUnsat is the one place where the checker takes the solver's word.
func (k *check) isUnsat(ask func(context.Context, smt.Query) (smt.Answer, error), q smt.Query) bool {
	const timeToVouch = 10 * time.Second
	if q.Goal.IsFalse() {
		return true
	}
	key := k.b.Call("query", term.Bool, append(slices.Clip(q.Given), q.Goal)...)
	if unsat, answered := k.refuted[key]; answered || k.err != nil || k.failure != nil {
		return unsat
	}
	if k.err = k.solver.Start(); k.err != nil {
		return false
	}
	// A solver that says unsat to everything would prove anything.
	if defect := k.solver.Vouch(k.ctx, timeToVouch); defect != nil {
		if k.ctx.Err() == nil {
			k.failure = defect
		}
		return false
	}
	var answer smt.Answer
	answer, k.err = ask(k.ctx, q)
	if k.failure = answer.Failure; k.err != nil || answer.Status == smt.Unknown {
		return false
	}
	if len(k.refuted) >= mostRemembered {
		clear(k.refuted)
	}
	k.refuted[key] = answer.Status == smt.Unsat
	return k.refuted[key]
}
