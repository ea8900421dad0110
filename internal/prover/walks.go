package prover

import (
	"context"
	"math/rand/v2"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// randomWalks looks for the goal on long walks, unless a short search will do.
func randomWalks(ctx context.Context, a attempt) error {
	if !a.reachesFar() {
		return nil
	}
	a.ensureWalks()
	return a.sample(ctx, a.goal)
}

// ensureWalks adds to the samples of a system with collections, once.
func (p *Prover) ensureWalks() {
	// The larger the system, the more a query costs, and the more moves it is worth to save one.
	const fewest, most, movesPerTerm = 300, 3000, 4
	if p.ensureSamples(); !p.scalar && !p.samples.walked && p.samples.start != nil && len(p.system.Steps) > 0 {
		p.samples.walked = true
		size := 0
		term.Walk(func(*term.Term) bool { size++; return true }, p.system.Terms()...)
		p.samples.walk(min(max(fewest, movesPerTerm*size), most))
		p.samples.sortNodes()
		p.samples.edition++
		clear(p.samples.views)
	}
}

// solveLastMove lets the solver choose a goal's inputs at samples of every depth. It finds
// what takes both a long run and just the right last call.
func (p *Prover) solveLastMove(ctx context.Context, g *goal) error {
	const mostStates = 150
	if !g.reads || g.step == system.NoStep || g.bad.HasUnknown() {
		return nil
	}
	nodes := p.samples.view(g.support)
	var cases []*term.Term
	for i := 0; i < len(nodes); i += 1 + len(nodes)/mostStates {
		cases = append(cases, p.b.Substitute(p.system.Vars, p.b.Consts(p.system.Vars, nodes[i].state)).In(p.formula(g)))
	}
	answer, err := p.ask(ctx, searching, smt.Query{Goal: p.b.Or(cases...), Wanted: p.inputsOf(g), Effort: p.limits.Effort / 4})
	if answer.Status == smt.Sat {
		p.tryOnSamples(g, [][]ir.Value{answer.Values}, len(nodes))
		p.trim(g)
	}
	return err
}

// walk takes walks whose inputs are improvised from what the state holds. Fixed
// sample inputs rarely name a key that is there, let alone two at once.
func (s *samples) walk(moves int) {
	const walkLength, attemptsPerStep, stepsPerMove, burstEvery = 24, 12, 8, 12
	rng := rand.New(rand.NewPCG(2, 2))
	taken := make([]int, len(s.movers))
	at := s.start
	for turns := moves * stepsPerMove; moves > 0 && turns > 0; turns-- {
		// Of two steps, the one taken less often is the one less is known about.
		step := rng.IntN(len(taken))
		if other := rng.IntN(len(taken)); taken[other] < taken[step] && rng.IntN(2) == 0 {
			step = other
		}
		s.eval.SetAll(s.system.Vars, at.state)
		if len(s.movers[step].inputs) == 0 || !s.allHold(s.movers[step].ready) {
			continue
		}
		held := oldHoldings(s.system.Vars, at.state)
		for range attemptsPerStep {
			move := system.Move{Step: step, Inputs: s.improvise(rng, step, held)}
			if to := s.follow(at, move); to != nil {
				if rng.IntN(burstEvery) == 0 {
					to = s.persist(to, move)
				}
				if at = s.add(to); at == to {
					moves--
				}
				if taken[step]++; rng.IntN(walkLength) == 0 {
					at = s.start
				}
				break
			}
		}
	}
}

// persist repeats a move for as long as it is possible and changes something, since that leads up to limits.
func (s *samples) persist(at *node, move system.Move) *node {
	const mostRepeats = 20
	for range mostRepeats {
		next := s.follow(at, move)
		if next == nil || ir.State(next.state).Equal(at.state) {
			break
		}
		at = next
	}
	return at
}

// oldHoldings lists, by sort, the values within some variables.
func oldHoldings(variables []*term.Term, values []ir.Value) map[*term.Sort][]ir.Value {
	held := map[*term.Sort][]ir.Value{}
	var collect func(sort *term.Sort, value ir.Value)
	collect = func(sort *term.Sort, value ir.Value) {
		held[sort] = append(held[sort], value)
		for i, item := range value.Items() {
			if sort.Kind == term.KindTuple {
				collect(sort.Parts[i], item)
			} else {
				collect(sort.Parts[0], item)
			}
		}
		for _, item := range value.MapValues() {
			collect(sort.Elem(), item)
		}
	}
	for i, variable := range variables {
		collect(variable.Sort, values[i])
	}
	for sort, values := range held {
		held[sort] = ir.SetValue(values...).Items()
	}
	return held
}

// improvise mixes a step's sample inputs with values that the state holds, down to the fields of records.
func (s *samples) improvise(rng *rand.Rand, step int, held map[*term.Sort][]ir.Value) []ir.Value {
	var vary func(sort *term.Sort, value ir.Value) ir.Value
	vary = func(sort *term.Sort, value ir.Value) ir.Value {
		switch pool := held[sort]; {
		case sort.Kind == term.KindTuple && (len(pool) == 0 || rng.IntN(2) == 0):
			for i, part := range sort.Parts {
				value = value.WithItem(i, vary(part, value.Items()[i]))
			}
		case len(pool) > 0 && rng.IntN(3) > 0:
			return pool[rng.IntN(len(pool))]
		case sort == term.Int && rng.IntN(2) == 0:
			const small = 12
			return ir.IntValue(rng.Int64N(small))
		}
		return value
	}
	samples, variables := s.movers[step].inputs, s.system.Steps[step].Inputs
	inputs := make([]ir.Value, len(variables))
	for i, variable := range variables {
		inputs[i] = vary(variable.Sort, samples[rng.IntN(len(samples))][i])
	}
	return inputs
}
