package prover

import (
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// A system may fall into components that share no variable. Moves in one do
// nothing to another, so a shortest run to a goal stays within the components that
// the goal reads, and it is decided by a prover for just those. Their states are
// then not multiplied by those of all the rest.

// partition is the components of a whole system, and the provers for sets of them.
type partition struct {
	whole   System // flattened
	flat    *term.Substitution
	ofVar   map[*term.Term]int // a component is named by one of its variables' indices
	ofStep  []int              // inert for a step that writes nothing
	provers map[string]*Prover
	enough  map[int]sufficiency // by step
}

const inert = -1

func newPartition(b *term.Builder, system System) *partition {
	w := &partition{ofVar: map[*term.Term]int{}, provers: map[string]*Prover{}, enough: map[int]sufficiency{}}
	w.whole, w.flat = flatten(b, system)
	parent := make([]int, len(w.whole.Vars))
	for i, variable := range w.whole.Vars {
		parent[i], w.ofVar[variable] = i, i
	}
	root := func(i int) int {
		for ; parent[i] != i; i = parent[i] {
			parent[i] = parent[parent[i]]
		}
		return i
	}
	join := func(terms ...*term.Term) int {
		joined := inert
		for _, leaf := range term.Leaves(terms...) {
			i, isVar := w.ofVar[leaf]
			if isVar && joined == inert {
				joined = root(i)
			} else if isVar {
				parent[root(i)] = joined
			}
		}
		return joined
	}
	for _, step := range w.whole.Steps {
		var touched []*term.Term
		for i, next := range step.Next {
			if next != w.whole.Vars[i] {
				touched = append(touched, w.whole.Vars[i], next)
			}
		}
		if touched != nil {
			touched = append(touched, step.Domain, step.Enabled, step.Assumed)
		}
		w.ofStep = append(w.ofStep, join(touched...))
	}
	for variable, i := range w.ofVar {
		w.ofVar[variable] = root(i)
	}
	for step, i := range w.ofStep {
		if i != inert {
			w.ofStep[step] = root(i)
		}
	}
	return w
}

// componentsOf lists, in order, the components that a goal involves.
func (w *partition) componentsOf(step int, bad *term.Term) []int {
	var components []int
	terms := []*term.Term{bad}
	if step != noStep {
		if terms = append(terms, w.whole.Steps[step].Domain); w.ofStep[step] != inert {
			components = append(components, w.ofStep[step])
		}
	}
	for _, leaf := range term.Leaves(terms...) {
		if component, isVar := w.ofVar[leaf]; isVar {
			components = append(components, component)
		}
	}
	slices.Sort(components)
	return slices.Compact(components)
}

// within gives the prover for some components.
func (p *Prover) within(components []int) *Prover {
	w, key := p.partition, fmt.Sprint(components)
	if known := w.provers[key]; known != nil {
		return known
	}
	part := &Prover{b: p.b, solvers: p.solvers, limits: p.limits, partition: w, eval: p.eval}
	part.system, part.origins = w.restricted(p.b, components)
	part.scalar = areScalar(part.system.terms()...) && areScalar(part.system.Vars...)
	part.known = []*term.Term{part.system.Domain}
	part.samples = newSamples(&part.system, part.eval)
	if len(components) > 1 {
		for i := range components {
			part.parts = append(part.parts, &borrowed{Prover: p.within(components[i : i+1]), lemmas: 1})
		}
	}
	w.provers[key] = part
	return part
}

// restricted is the system of some components and of every inert step, with the index that each of its steps has in the whole.
func (w *partition) restricted(b *term.Builder, components []int) (system System, origins []int) {
	var kept []int
	for i, variable := range w.whole.Vars {
		if slices.Contains(components, w.ofVar[variable]) {
			kept = append(kept, i)
		}
	}
	pick := func(values []*term.Term) []*term.Term {
		picked := make([]*term.Term, len(kept))
		for n, i := range kept {
			picked[n] = values[i]
		}
		return picked
	}
	system = System{Vars: pick(w.whole.Vars), Init: pick(w.whole.Init)}
	system.Domain = b.And(conjunctsOver(system.Vars, w.whole.Domain)...)
	system.Hints = conjunctsOver(system.Vars, w.whole.Hints...)
	for i, step := range w.whole.Steps {
		if w.ofStep[i] == inert {
			step.Enabled, step.Assumed = b.False, b.True
		} else if !slices.Contains(components, w.ofStep[i]) {
			continue
		}
		step.Next = pick(step.Next)
		system.Steps, origins = append(system.Steps, step), append(origins, i)
	}
	return system, origins
}

// conjunctsOver lists the conjuncts of some formulas that mention any of the variables.
func conjunctsOver(variables []*term.Term, formulas ...*term.Term) []*term.Term {
	var conjuncts []*term.Term
	for _, formula := range formulas {
		if formula.Op == term.OpAnd {
			conjuncts = append(conjuncts, conjunctsOver(variables, formula.Args...)...)
		} else if term.Mentions(formula, variables...) {
			conjuncts = append(conjuncts, formula)
		}
	}
	return conjuncts
}

// borrowed is the prover of one component, and how much of what it knows has been taken over.
type borrowed struct {
	*Prover
	lemmas, obligations int
}

// borrow takes over the invariants of each component, so that none is found twice.
func (p *Prover) borrow(ctx context.Context, wanted strength) error {
	for _, part := range p.parts {
		if err := part.strengthen(ctx, wanted); err != nil {
			return err
		}
		p.known, p.proofs = append(p.known, part.known[part.lemmas:]...), append(p.proofs, part.proofs[part.obligations:]...)
		part.lemmas, part.obligations = len(part.known), len(part.proofs)
	}
	return nil
}

// sufficiency is the outcome of a search for inputs that lead to every successor of a step.
type sufficiency struct {
	inputs [][]ir.Value
	found  bool
}
