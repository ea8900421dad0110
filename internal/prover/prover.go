package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Limits bound the work on one goal. They do not involve the clock, so results repeat.
type Limits struct {
	Effort int // Z3's rlimit for one query
	Moves  int // how many moves the enumeration of states may make, beyond its first few thousand states
	Depth  int // how far to unroll in search of a run that nothing points to
	// FirstEffort, if set, is the lesser effort with which invariants are inferred first.
	// More leads an inference along another path, which may be worse.
	FirstEffort int
}

// farthest is how far to unroll toward a run that is known to exist.
func (l Limits) farthest() int { return 8 * l.Depth }

// Prover decides goals of one system. It serves one goroutine.
//
// The one that [New] makes only hands each goal to a prover for the components that the goal reads.
type Prover struct {
	*shared
	component
	known []*term.Term // formulas that hold in every reachable state: the domain, and then the lemmas

	// What the strategies keep from one goal to the next.
	samples  *samples
	houdini  houdini
	listing  *enumeration
	fromInit *unrolling
	searches int // how many goals have needed an unrolling
}

// shared is common to the provers of all the components of a system.
type shared struct {
	b          *term.Builder
	solvers    *Solvers
	limits     Limits
	eval       *term.Evaluator
	partition  *partition
	goals      map[system.Goal]*goal
	exhaustive map[*term.Term]bool // the answers of [Prover.areAll]
}

// New makes a prover, which does no work until it is asked something.
func New(b *term.Builder, solvers *Solvers, whole *system.Flat, arguments *Arguments, limits Limits) *Prover {
	return &Prover{shared: &shared{b, solvers, limits, solvers.eval, newPartition(whole, arguments.of(whole)), map[system.Goal]*goal{}, map[*term.Term]bool{}}}
}

// goal is something to reach, with all that is known about reaching it.
type goal struct {
	asked   system.Goal
	step    int        // counted as its prover does
	bad     *term.Term // over the flat system
	prover  *Prover
	support []int // the variables that it reads
	reads   bool  // whether it reads any input

	safe     bool
	listed   *certificate.Enumeration // what has cleared its first layers, or all
	unrolled bool                     // the unrolling has cleared further layers

	at       *node // the nearest state in which it is known to be reached
	inputs   []ir.Value
	cleared  int // it is not reached in any state fewer than this many moves from the start
	obstacle *Obstacle

	// What has been tried, so that it is not tried again.
	triedKnown bool       // the samples that were at hand
	sampled    int        // the edition of the samples that it was last tried on in full
	doubted    int        // how many runs to it rested on unknowns
	looked     int        // how many enumerated states it was last looked for in
	inducted   int        // how many known formulas induction last had
	inference  *inference // that time ran out on
	inferred   int        // how many stages of clause inference have been through
	shrunk     bool
	unproved   bool // every strategy that can prove it
	exhausted  bool // every strategy
}

func (p *Prover) goalFor(asked system.Goal) *goal {
	if p.goals[asked] == nil {
		flat := p.partition.whole.Restate(asked)
		p.goals[asked] = p.within(p.partition.componentsOf(flat.Step, flat.Bad)).newGoal(asked, flat.Bad)
	}
	return p.goals[asked]
}

func (p *Prover) newGoal(asked system.Goal, bad *term.Term) *goal {
	g := &goal{asked: asked, step: asked.Step, bad: bad, prover: p, safe: bad.IsFalse()}
	if g.step != system.NoStep {
		g.step = slices.Index(p.origins, g.step)
	}
	g.support = p.supportOf(term.Leaves(p.formula(g)))
	g.reads = slices.ContainsFunc(term.Leaves(g.bad), p.isForeign) ||
		g.step != system.NoStep && term.Mentions(p.system.Steps[g.step].Domain, p.system.Vars...)
	return g
}

// supportOf gives the indices of the variables among some leaves.
func (p *Prover) supportOf(leaves []*term.Term) (support []int) {
	for i, variable := range p.system.Vars {
		if slices.Contains(leaves, variable) {
			support = append(support, i)
		}
	}
	return support
}

func (p *Prover) isForeign(leaf *term.Term) bool { return !slices.Contains(p.system.Vars, leaf) }

// formula holds of the states and inputs that reach g.
func (p *Prover) formula(g *goal) *term.Term {
	if g.step == system.NoStep {
		return g.bad
	}
	return p.b.And(p.system.Steps[g.step].Domain, g.bad)
}

func (p *Prover) inputsOf(g *goal) []*term.Term {
	if g.step == system.NoStep {
		return nil
	}
	return p.system.Steps[g.step].Inputs
}

// depth is the length of the shortest known run to a goal that has one.
func (g *goal) depth() int { return g.at.depth + g.asked.LastMove() }

// Obstacle is what kept a goal from being decided. The zero value is lack of effort or time.
type Obstacle struct {
	Unknown string // the answer turns on this value that is not modelled
	Failure error  // the solver failed
}

// ask puts a query to a solver. Running out of time is an error, so that it is not
// remembered as something that cannot be done.
func (p *Prover) ask(ctx context.Context, why purpose, q smt.Query) (smt.Answer, error) {
	if q.Effort == 0 {
		q.Effort = p.limits.Effort
	}
	answer, err := p.solvers.check(ctx, why, q)
	if err == nil && answer.Status == smt.Unknown {
		err = expired(ctx)
	}
	if err == nil && answer.Failure != nil {
		err = p.solvers.defect(ctx)
	}
	return answer, err
}
