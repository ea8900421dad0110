package lower

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// confine gives each collection in the query's variables a fixed number of slots,
// which leaves out the models that need more.
func (l *lowering) confine(q smt.Query, slots int) smt.Query {
	var variables, shapes []*term.Term
	for _, leaf := range term.Leaves(slices.Concat(q.Given, q.Wanted, []*term.Term{q.Goal})...) {
		if holdsCollection(leaf.Sort) {
			variables, shapes = append(variables, leaf), append(shapes, l.shape(l.name(leaf), slots))
		}
	}
	return substituted(q, l.Substitute(variables, shapes))
}

// exploitBounds gives slots to each variable that the query itself says is a small collection, and
// caps each that it says is a small integer. No model is lost, and loops over either become exact.
func (l *lowering) exploitBounds(q smt.Query) (bounded smt.Query, found bool) {
	const mostSlots = 6
	var variables, shapes []*term.Term
	for _, formula := range q.Given {
		for _, bound := range term.Conjuncts(formula) {
			if bound.Op != term.OpLe {
				continue
			}
			v := bound.Args[0]
			if v.Op == term.OpLen || v.Op == term.OpSize {
				if v = v.Args[0]; v.Op == term.OpKeys {
					v = v.Args[0]
				}
			}
			switch most, isConstant := bound.Args[1].Int64(); {
			case !isConstant || v.Op != term.OpVar || slices.Contains(variables, v):
			case v.Sort == term.Int && most <= int64(l.widest) && boundsRange(v, q):
				variables, shapes = append(variables, v), append(shapes, l.Min(v, bound.Args[1]))
			case v.Sort != term.Int && most <= mostSlots:
				variables, shapes = append(variables, v), append(shapes, l.slotted(v, int(most), func(part *term.Term) *term.Term { return part }))
			}
		}
	}
	return substituted(q, l.Substitute(variables, shapes)), len(variables) > 0
}

// boundsRange reports whether the end of a range, or the length of a list, depends on a variable.
func boundsRange(v *term.Term, q smt.Query) (found bool) {
	term.Walk(func(t *term.Term) bool {
		found = found || t.Op == term.OpRange && term.Mentions(t.Args[1], v) || t.Op == term.OpListOf && term.Mentions(t.Args[0], v)
		return !found
	}, q.Formulas()...)
	return found
}

func substituted(q smt.Query, s *term.Substitution) smt.Query {
	return smt.Query{Given: s.InAll(q.Given), Goal: s.In(q.Goal), Wanted: s.InAll(q.Wanted), Effort: q.Effort}
}

// shape is t with each collection in it, at any depth, replaced by up to so many fresh elements.
func (l *lowering) shape(t *term.Term, slots int) *term.Term {
	switch {
	case !holdsCollection(t.Sort):
		return t
	case t.Sort.Kind == term.KindOption:
		return l.Maybe(l.IsSome(t), l.shape(l.Unwrap(t), slots))
	case t.Sort.Kind == term.KindTuple:
		fields := make([]*term.Term, len(t.Sort.Parts))
		for i := range fields {
			fields[i] = l.shape(l.Field(t, i), slots)
		}
		return l.Tuple(fields...)
	default:
		return l.slotted(t, slots, func(part *term.Term) *term.Term { return l.shape(part, slots) })
	}
}

// slotted is a collection like t of up to so many elements, each made by fill from a fresh variable.
func (l *lowering) slotted(t *term.Term, slots int, fill func(*term.Term) *term.Term) *term.Term {
	collection := l.Zero(t.Sort)
	for i := range slots {
		position := l.Int(int64(i))
		var grown *term.Term
		switch element := fill(l.fresh("slot", t.Sort.Elem(), t, position)); t.Sort.Kind { //nolint:exhaustive // the default panics
		case term.KindSet:
			grown = l.Insert(collection, element)
		case term.KindList:
			grown = l.Append(collection, element)
		case term.KindMap:
			grown = l.Put(collection, fill(l.fresh("key", t.Sort.Key(), t, position)), element)
		default:
			panic(term.Unhandled(t.Sort))
		}
		collection = l.Ite(l.Lt(position, l.fresh("count", term.Int, t)), grown, collection)
	}
	return collection
}

// Slotted is a value like that of a variable, with up to so many elements in each collection within it. It serves to look for small models.
func Slotted(b *term.Builder, variable *term.Term, slots int) *term.Term {
	return newLowering(b, reach{}).shape(variable, slots)
}
