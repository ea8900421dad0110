package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Limits bound the work on one goal. They do not involve the clock, so results repeat.
type Limits struct {
	Effort int // Z3's rlimit for one query
	States int // how many states breadth-first search may grow to, to reach a distant run
	Depth  int // how far to unroll in search of a run that nothing points to
}

// farthest is how far to unroll toward a run that is known to exist.
func (l Limits) farthest() int { return 8 * l.Depth }

// Prover decides goals of one system. It serves one goroutine.
type Prover struct {
	b         *term.Builder
	solvers   *Solvers
	limits    Limits
	eval      *term.Evaluator
	partition *partition
	goals     map[goalKey]*Goal // only in the prover that [New] made, which hands each to a prover with the fields below

	system   System      // some components of the whole
	origins  []int       // beside its steps: their indices in the whole
	parts    []*borrowed // where there are several components
	scalar   bool
	samples  *samples
	known    []*term.Term              // formulas that hold in every reachable state
	proofs   []Obligation              // of all but the first of those
	tighter  map[*term.Term]*term.Term // for a guess, another that implies it
	fallen   []*term.Term              // the candidates that a search for invariants had dropped when time ran out
	guesses  map[strength][]*term.Term // about collections and strings
	strength strength
	roamed   bool
	layered  bool // whether complete layers have been tried for
	exact    bool // whether the breadth-first samples are such layers
	searches int  // how many goals have needed an unrolling
	fromInit *unrolling
	deep     *unrolling // also from the start, but of specialised steps
	fromAny  *unrolling
}

// New makes a prover, which does no work until it is asked something.
func New(b *term.Builder, solvers *Solvers, system System, limits Limits) *Prover {
	return &Prover{b: b, solvers: solvers, limits: limits, eval: solvers.eval, partition: newPartition(b, system), goals: map[goalKey]*Goal{}}
}

// Goal is something to reach, with all that is known about reaching it.
type Goal struct {
	goalKey // with the step counted as its prover does
	prover  *Prover
	essence *term.Term // its formula as a deep search takes it
	support []int      // the variables that it reads
	reads   bool       // whether it reads any input

	safe   bool
	byList bool // proved by the complete list of states

	at      *node // the nearest state in which it is known to be reached
	inputs  []ir.Value
	cleared int // it is not reached in any state fewer than this many moves from the start

	sampled   int // the edition of the samples that it was last tried on in full
	doubted   int
	hastened  bool
	glanced   bool
	inducted  int // how many known formulas induction last had
	exhausted bool
	obstacle  *Obstacle
}

type goalKey struct {
	step int
	bad  *term.Term
}

const noStep = -1

// StateGoal is reached by a run that ends in a state where bad holds.
func (p *Prover) StateGoal(bad *term.Term) *Goal { return p.StepGoal(noStep, bad) }

// StepGoal is reached by a run whose last move gives the step inputs of its domain
// for which bad holds, whether or not the step is enabled.
func (p *Prover) StepGoal(step int, bad *term.Term) *Goal {
	key := goalKey{step, p.partition.flat.In(bad)}
	if p.goals[key] == nil {
		p.goals[key] = p.within(p.partition.componentsOf(step, key.bad)).newGoal(key)
	}
	return p.goals[key]
}

func (p *Prover) newGoal(key goalKey) *Goal {
	g := &Goal{goalKey: key, prover: p, safe: key.bad.IsFalse()}
	if g.step != noStep {
		g.step = slices.Index(p.origins, g.step)
	}
	leaves := term.Leaves(p.formula(g))
	for i, variable := range p.system.Vars {
		if slices.Contains(leaves, variable) {
			g.support = append(g.support, i)
		}
	}
	g.reads = slices.ContainsFunc(term.Leaves(g.bad), p.isForeign) ||
		g.step != noStep && term.Mentions(p.system.Steps[g.step].Domain, p.system.Vars...)
	return g
}

func (p *Prover) isForeign(leaf *term.Term) bool { return !slices.Contains(p.system.Vars, leaf) }

// formula holds of the states and inputs that reach g.
func (p *Prover) formula(g *Goal) *term.Term {
	if g.step == noStep {
		return g.bad
	}
	return p.b.And(p.system.Steps[g.step].Domain, g.bad)
}

func (p *Prover) inputsOf(g *Goal) []*term.Term {
	if g.step == noStep {
		return nil
	}
	return p.system.Steps[g.step].Inputs
}

// lastMove is 1 where reaching g takes a move of its own.
func (g *Goal) lastMove() int {
	if g.step == noStep {
		return 0
	}
	return 1
}

// depth is the length of the shortest known run to a goal that has one.
func (g *Goal) depth() int { return g.at.depth + g.lastMove() }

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
	return answer, err
}
