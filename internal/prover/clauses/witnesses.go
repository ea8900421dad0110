package clauses

import (
	"math/bits"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover/kinds"
)

// witnesses is the family of atoms which say that some element of a set meets a few conditions,
// or that enough of them do, as for a quorum.
type witnesses struct {
	b        *term.Builder
	over     binder
	literals []*term.Term // about its variable
	weights  []float64    // beside the literals of a quorum: what each takes off the score
	cubes    [][]int      // sets of literals
	enough   *term.Term   // a condition on number; nil for at least one
	number   *term.Term
}

const mostCubes = 3000

// newExistentials makes the atoms that look for a record with given fields, in a set, a map or a list.
func newExistentials(outer *scope, d domain) *witnesses {
	b, inner := outer.b, outer.with(d)
	w := &witnesses{b: b, over: inner.binders[len(outer.binders)], cubes: [][]int{nil}}
	for _, field := range inner.values[len(outer.values):] {
		isOwn := field.reads == 1<<len(outer.binders) && field.lookups <= 1 && field.defined.IsTrue()
		if !isOwn || len(field.kind.Parts) > 0 || field.term == w.over.variable {
			continue
		}
		without := w.cubes
		for _, other := range outer.ofKind(field.kind) {
			if other.lookups > 0 && other.term.Op != term.OpAt {
				continue
			}
			w.literals = append(w.literals, b.And(other.defined, b.Eq(field.term, other.term)))
			for _, cube := range without[:min(len(without), mostCubes-len(w.cubes))] {
				w.cubes = append(w.cubes, append(slices.Clip(cube), len(w.literals)-1))
			}
		}
	}
	slices.SortStableFunc(w.cubes, func(x, y []int) int { return len(y) - len(x) })
	return w
}

// newPositions makes the atoms that look for an element of a plain set on one side of some value.
func newPositions(outer *scope, set *term.Term, kind *kinds.Kind) *witnesses {
	b, inner := outer.b, outer.with(domain{sets: []*term.Term{set}, kind: kind, defined: outer.b.True})
	w := &witnesses{b: b, over: inner.binders[len(outer.binders)]}
	x := w.over.variable
	for _, other := range outer.ofKind(kind) {
		for _, side := range []*term.Term{b.Le(x, other.term), b.Le(other.term, x), b.Lt(x, other.term), b.Lt(other.term, x)} {
			w.cubes, w.literals = append(w.cubes, []int{len(w.literals)}), append(w.literals, b.And(other.defined, side))
		}
	}
	return w
}

// newQuorums makes the atoms that put a counting test to the elements of a set that meet one or two conditions.
func newQuorums(outer *scope, set *term.Term, test kinds.Test, tests []kinds.Test) *witnesses {
	b, inner := outer.b, outer.with(domain{sets: []*term.Term{set}, kind: test.Counted, defined: outer.b.True})
	w := &witnesses{b: b, over: inner.binders[len(outer.binders)], number: b.Var("count", term.Int)}
	w.enough = b.Replace(test.Formula, test.Count, w.number)
	if w.enough.Op == term.OpLe && term.Mentions(w.enough.Args[0], w.number) {
		w.enough = b.Not(w.enough)
	}
	for _, a := range inner.atoms(tests) {
		if a.reads>>len(outer.binders) != 0 {
			weight := discount * a.weight
			if a.formula.Op == term.OpEq && slices.Contains(a.formula.Args, w.over.variable) {
				weight *= specialDiscount
			}
			denied := weight
			if a.formula.Op == term.OpAnd { // its denial also holds where a lookup fails, which is seldom meant
				denied *= discount
			}
			w.literals, w.weights = append(w.literals, a.formula, b.Not(a.formula)), append(w.weights, weight, denied)
		}
	}
	for i := range w.literals {
		w.cubes = append(w.cubes, []int{i})
	}
	for i := range w.literals {
		for j := 0; j < i&^1 && len(w.cubes) < mostCubes; j++ {
			w.cubes = append(w.cubes, []int{j, i})
		}
	}
	return w
}

func (w *witnesses) count() int { return len(w.cubes) }

func (w *witnesses) evaluate(eval *term.Evaluator, holds func(atom int)) {
	const mostElements = 64
	set, _ := eval.Eval(w.over.all)
	elements := set.Items()[:min(len(set.Items()), mostElements)]
	meeting, isEnough := make([]uint64, len(w.literals)), make([]bool, len(elements)+1)
	for n, element := range elements {
		eval.Set(w.over.variable, element)
		for i, literal := range w.literals {
			if eval.Holds(literal) {
				meeting[i] |= 1 << n
			}
		}
	}
	for n := range isEnough {
		if isEnough[n] = n > 0; w.enough != nil {
			eval.Set(w.number, ir.IntValue(int64(n)))
			isEnough[n] = eval.Holds(w.enough)
		}
	}
	for atom, cube := range w.cubes {
		all := uint64(1)<<len(elements) - 1
		for _, i := range cube {
			all &= meeting[i]
		}
		if isEnough[bits.OnesCount64(all)] {
			holds(atom)
		}
	}
}

func (w *witnesses) formula(atom int) *term.Term {
	b, body := w.b, w.b.True
	for _, i := range w.cubes[atom] {
		body = b.And(body, w.literals[i])
	}
	meets := func(x *term.Term) *term.Term { return b.Replace(body, w.over.variable, x) }
	if w.enough == nil {
		return b.Exists(w.over.all, meets)
	}
	return b.Replace(w.enough, w.number, b.Size(b.Filter(w.over.all, meets)))
}
