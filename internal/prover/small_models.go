package prover

import (
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/lower"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover/kinds"
)

// findModel finds a state and a step's inputs, with few elements in each collection, that satisfy some formulas.
// The ranges in those are short too, as are some further ones. The state is nil if it finds none.
func (p *Prover) findModel(ctx context.Context, of *kinds.System, ranges, given []*term.Term, goal *term.Term, step int, by probe) (state, values []ir.Value, status smt.Status, err error) {
	size := by.size
	b, leaves, leafKinds := p.b, p.system.Vars, of.Vars
	if step != system.NoStep {
		leaves, leafKinds = slices.Concat(leaves, p.system.Steps[step].Inputs), slices.Concat(leafKinds, of.Inputs[step])
	}
	var bounds []*term.Term // of ranges, which must be short too
	term.Walk(func(t *term.Term) bool {
		if t.Op == term.OpRange && t.Args[1].IsScalar() {
			bounds = append(bounds, term.Leaves(t.Args[1])...)
		}
		return !t.IsScalar()
	}, slices.Concat(ranges, given)...)
	shapes := make([]*term.Term, len(leaves))
	for i, leaf := range leaves {
		// What is large in every sample, as an array is, cannot be small in a model.
		least := p.samples.least(i)
		if shapes[i] = p.shape(leaf, leafKinds[i], size, least); leaf.Sort == term.Int && slices.Contains(bounds, leaf) {
			shapes[i] = b.Max(b.Int(0), b.Min(leaf, b.Int(int64(max(1<<size, least)))))
		}
	}
	s := b.Substitute(leaves, shapes)
	answer, err := p.ask(ctx, searching, smt.Query{Given: s.InAll(given), Goal: s.In(goal), Wanted: shapes, Effort: min(by.effort, p.limits.Effort)})
	if answer.Status != smt.Sat {
		return nil, nil, answer.Status, err
	}
	count := len(p.system.Vars)
	return answer.Values[:count:count], answer.Values[count:], smt.Sat, nil
}

// least is the least size, or value if it is an integer, that the variable at an index has in any sample. It is 0 for an input.
func (s *samples) least(variable int) int {
	const most = 64
	if variable >= len(s.system.Vars) {
		return 0
	}
	least := most
	for _, n := range s.nodes {
		size := len(n.state[variable].Items())
		if s.system.Vars[variable].Sort == term.Int {
			value, _ := n.state[variable].Int64()
			size = int(value)
		}
		if least = min(least, size); least <= 0 {
			return 0
		}
	}
	return least
}

// shape is a value of a variable's sort with few elements in each collection. Where keys are mere names,
// they may as well be the first few integers, which spares the solver their permutations.
func (p *Prover) shape(variable *term.Term, kind *kinds.Kind, size, least int) *term.Term {
	b, sort := p.b, variable.Sort
	if sort.Kind != term.KindSet && sort.Kind != term.KindMap {
		return lower.Slotted(b, variable, max(size, least))
	}
	key := kind.Parts[0]
	if key.Sort.Kind == term.KindTuple {
		size += size - 2 // a relation needs more entries than it has names
	}
	if key.Sort != term.Int || key.Ordered || len(key.Constants) > 0 || least > 0 {
		return lower.Slotted(b, variable, max(size, least))
	}
	const fewestNames = 3
	collection := b.Zero(sort)
	for i := range int64(max(size, fewestNames)) {
		name := fmt.Sprint(variable.Name, " at ", i)
		var with *term.Term
		if sort.Kind == term.KindSet {
			with = b.Insert(collection, b.Int(i))
		} else {
			with = b.Put(collection, b.Int(i), p.shape(b.Var(name, sort.Elem()), kind.Elem(), size, 0))
		}
		collection = b.Ite(b.Var(name+" is there", term.Bool), with, collection)
	}
	return collection
}
