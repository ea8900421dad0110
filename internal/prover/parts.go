package prover

import (
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// A system may fall into components that share no variable. Moves in one do
// nothing to another, so a shortest run to a goal stays within the components that
// the goal reads, and it is decided by a prover for just those. Their states are
// then not multiplied by those of all the rest.

// partition is the components of a whole system, and the provers for sets of them.
type partition struct {
	whole   *system.Flat
	samples [][][]ir.Value     // by step
	ofVar   map[*term.Term]int // a component is named by one of its variables' indices
	ofStep  []int              // inert for a step that writes nothing
	provers map[string]*Prover
}

const inert = -1

// component is one or more components of the whole, as a system.
type component struct {
	system  system.System
	kept    []int       // beside its variables: their indices in the whole
	origins []int       // beside its steps: their indices in the whole
	parts   []*borrowed // where there are several components
	scalar  bool
}

func newPartition(whole *system.Flat, samples [][][]ir.Value) *partition {
	w := &partition{whole: whole, samples: samples, ofVar: map[*term.Term]int{}, provers: map[string]*Prover{}}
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
	if step != system.NoStep {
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
	part := &Prover{shared: p.shared}
	part.restrictTo(components)
	part.scalar = part.system.IsScalar()
	part.known = []*term.Term{part.system.Domain}
	if len(components) > 1 {
		for i := range components {
			part.parts = append(part.parts, &borrowed{Prover: p.within(components[i : i+1])})
		}
	}
	w.provers[key] = part
	return part
}

// restrictTo sets the prover's system to that of some components and of every inert step.
func (p *Prover) restrictTo(components []int) {
	w := p.partition
	for i, variable := range w.whole.Vars {
		if slices.Contains(components, w.ofVar[variable]) {
			p.kept = append(p.kept, i)
		}
	}
	part := w.whole.System
	part.Steps = nil
	var samples [][][]ir.Value
	for i, step := range w.whole.Steps {
		if w.ofStep[i] == inert {
			step.Enabled, step.Assumed = p.b.False, p.b.True
		} else if !slices.Contains(components, w.ofStep[i]) {
			continue
		}
		part.Steps, p.origins, samples = append(part.Steps, step), append(p.origins, i), append(samples, w.samples[i])
	}
	p.system = part.Project(p.b, p.kept)
	p.samples = newSamples(&p.system, samples, p.eval)
}

// borrowed is the prover of one component, and how much of what it knows has been taken over.
type borrowed struct {
	*Prover
	taken int
}

// borrow takes over the invariants of each component, so that none is found twice.
func (p *Prover) borrow(ctx context.Context, wanted strength) error {
	for _, part := range p.parts {
		if err := part.strengthen(ctx, wanted); err != nil {
			return err
		}
		p.learn(part.known[1+part.taken:]...)
		part.taken = len(part.known) - 1
	}
	return nil
}
