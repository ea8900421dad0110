// Package kinds works out which values of a system are the same kind of thing.
//
// Nodes, rounds and amounts are all integers. Two are of one kind if the system compares them,
// stores one where the other is, or adds them. Inputs are drawn, and clauses are made, within a kind.
package kinds

import (
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Kind is a class of values of one sort. Those that a [System] gives are the same pointer if they are the same kind.
type Kind struct {
	Sort      *term.Sort
	Parts     []*Kind    // beside the parts of the sort
	Size      *Kind      // of a list's indices, or of the size of a set or map if the system reads that
	Ordered   bool       // its values are compared for more than equality
	Numeric   bool       // they are counted or computed with
	Cyclic    bool       // they wrap around, as the places of a ring do
	Constants []ir.Value // that they are compared with or set to, in order

	merged *Kind // into this one
}

// Elem is the kind of the elements of an optional, a set or a list, or of a map's values.
func (k *Kind) Elem() *Kind { return k.Parts[len(k.Parts)-1] }

// System is the kinds in a system, and the tests that it makes.
type System struct {
	Vars   []*Kind
	Inputs [][]*Kind // by step
	Tests  []Test
}

// Test is a condition within a step or a goal that is no boolean combination of others.
type Test struct {
	Formula *term.Term
	Params  []*term.Term // what it reads besides the state: inputs, bound variables, or fields of those
	Kinds   []*Kind      // beside Params
	Counted *Kind        // if it reads its parameters only to count some elements: their kind
	Count   *term.Term   // and that count
}

// Infer examines a system with its hints, and some further formulas.
func Infer(b *term.Builder, of *system.System, formulas ...*term.Term) *System {
	in := &inference{b: b, vars: of.Vars, known: map[*term.Term]*Kind{}, constant: map[*term.Term]bool{}}
	s := &System{Vars: in.all(of.Vars)}
	in.all(formulas)
	for _, step := range of.Steps {
		s.Inputs = append(s.Inputs, in.all(step.Inputs))
		in.of(step.Enabled)
		for i, next := range step.Next {
			unify(s.Vars[i], in.of(next))
		}
	}
	in.all(of.Hints)
	for i, start := range of.Init {
		// The zero that a name starts as says nothing about names.
		if k := s.Vars[i].root(); start.Op != term.OpConst || k.Ordered || k.Numeric || len(k.Constants) > 0 {
			unify(k, in.of(start))
		}
	}
	for _, formula := range in.tests {
		if test, ok := in.test(formula); ok {
			s.Tests = append(s.Tests, test)
		}
	}
	for _, kinds := range append(s.Inputs, s.Vars) {
		resolve(kinds)
	}
	return s
}

func fresh(sort *term.Sort) *Kind {
	k := &Kind{Sort: sort, Parts: lists.Map(sort.Parts, fresh)}
	if sort.Kind == term.KindList {
		k.size()
	}
	return k
}

func (k *Kind) root() *Kind {
	for k.merged != nil {
		k = k.merged
	}
	return k
}

func (k *Kind) part(i int) *Kind { return k.root().Parts[i] }

func (k *Kind) size() *Kind {
	if k = k.root(); k.Size == nil {
		k.Size = &Kind{Sort: term.Int, Ordered: true, Numeric: true, Constants: []ir.Value{ir.IntValue(0)}}
	}
	return k.Size
}

func unify(x, y *Kind) *Kind {
	if x, y = x.root(), y.root(); x == y {
		return x
	}
	y.merged = x
	x.Ordered, x.Numeric, x.Cyclic = x.Ordered || y.Ordered, x.Numeric || y.Numeric, x.Cyclic || y.Cyclic
	if len(y.Constants) > 0 {
		x.Constants = ir.SetValue(slices.Concat(x.Constants, y.Constants)...).Items()
	}
	for i := range x.Parts {
		unify(x.Parts[i], y.Parts[i])
	}
	if y.Size != nil {
		unify(x.size(), y.Size)
	}
	return x
}

// resolve replaces each kind, at any depth, by the one that it was merged into.
func resolve(kinds []*Kind) {
	for i, k := range kinds {
		k = k.root()
		if kinds[i] = k; k.Size != nil {
			k.Size = k.Size.root()
		}
		resolve(k.Parts)
	}
}

type inference struct {
	b        *term.Builder
	vars     []*term.Term
	known    map[*term.Term]*Kind
	constant map[*term.Term]bool
	opened   int // how many bound variables have been given names
	tests    []*term.Term
}

func (in *inference) all(terms []*term.Term) []*Kind { return lists.Map(terms, in.of) }

func (in *inference) of(t *term.Term) *Kind {
	if k := in.known[t]; k != nil {
		return k
	}
	k := in.compute(t)
	// Each mention of a constant is another thing, or 0 would make all integers one kind.
	if !in.isConstant(t) {
		in.known[t] = k
		if isTest(t) {
			in.tests = append(in.tests, t)
		}
	}
	return k
}

func (in *inference) isConstant(t *term.Term) bool {
	constant, known := in.constant[t]
	if !known {
		constant = t.Op != term.OpVar && t.Op != term.OpUnknown && !slices.ContainsFunc(t.Args, func(arg *term.Term) bool { return !in.isConstant(arg) })
		in.constant[t] = constant
	}
	return constant
}

// apply gives the kind of a function's result for an argument of some kind.
func (in *inference) apply(lambda *term.Term, argument *Kind) *Kind {
	in.opened++
	x := in.b.Var("bound "+strconv.Itoa(in.opened), argument.Sort)
	in.known[x] = argument
	return in.of(in.b.Apply(lambda, x))
}

func (in *inference) compute(t *term.Term) *Kind {
	k := fresh(t.Sort)
	arg := func(i int) *Kind { return in.of(t.Args[i]) }
	switch t.Op {
	case term.OpConst:
		k.Constants = []ir.Value{t.Value}
	case term.OpIte:
		arg(0)
		k = unify(arg(1), arg(2))
		k.Cyclic = k.Cyclic || wraps(t)
	case term.OpEq:
		unify(arg(0), arg(1))
	case term.OpLe:
		unify(arg(0), arg(1)).Ordered = true
	case term.OpAdd, term.OpSub, term.OpNeg, term.OpMul, term.OpDiv, term.OpMod:
		k.Ordered, k.Numeric, k.Cyclic = true, true, t.Op == term.OpMod
		for i, operand := range t.Args {
			if operand.Op != term.OpConst || t.Op == term.OpMod {
				unify(k, arg(i))
			}
		}
	case term.OpTuple:
		k.Parts = in.all(t.Args)
	case term.OpField, term.OpUnwrap:
		return arg(0).part(t.Index)
	case term.OpMaybe:
		arg(0)
		k.Parts[0] = arg(1)
	case term.OpInsert, term.OpRemove, term.OpAppend, term.OpDelete, term.OpPut:
		k = arg(0)
		for i := range t.Args[1:] {
			unify(k.part(i), arg(i+1))
		}
	case term.OpUnion:
		return unify(arg(0), arg(1))
	case term.OpRange:
		k.Parts[0] = unify(arg(0), arg(1))
		k.Parts[0].Ordered = true
	case term.OpMember:
		unify(arg(1).part(0), arg(0))
	case term.OpSize, term.OpLen:
		return arg(0).size()
	case term.OpKeys:
		m := arg(0)
		k.Parts[0] = m.part(0)
	case term.OpGet:
		m := arg(0)
		unify(m.part(0), arg(1))
		return m.part(1)
	case term.OpAt:
		list := arg(0)
		unify(list.size(), arg(1))
		return list.part(0)
	case term.OpFilter, term.OpKeep, term.OpImage, term.OpMapOf, term.OpListOf, term.OpExists, term.OpSum, term.OpFirst, term.OpFold:
		return in.binder(t, k)
	default:
		for i, part := range t.Args {
			if part.Op == term.OpLambda {
				in.apply(part, fresh(part.Args[0].Sort))
			} else {
				arg(i)
			}
		}
	}
	return k
}

// wraps reports whether a choice is between the neighbour of a value and, if that value is at an end, something else.
func wraps(choice *term.Term) bool {
	cond := choice.Args[0]
	return choice.Sort == term.Int && (cond.Op == term.OpEq || cond.Op == term.OpLe) && slices.ContainsFunc(choice.Args[1:], func(step *term.Term) bool {
		return (step.Op == term.OpAdd || step.Op == term.OpSub) && slices.ContainsFunc(step.Args, (*term.Term).IsConstant) &&
			term.Mentions(cond, term.Leaves(step)...) && !slices.ContainsFunc(choice.Args[1:], func(other *term.Term) bool { return slices.Contains(step.Args, other) && !other.IsConstant() })
	})
}

// binder completes the fresh kind of an operation whose last argument is a function.
func (in *inference) binder(t *term.Term, k *Kind) *Kind {
	over, lambda := in.of(t.Args[0]), t.Args[len(t.Args)-1]
	switch t.Op {
	case term.OpListOf:
		k.Parts[0] = in.apply(lambda, unify(k.size(), over))
	case term.OpFirst:
		in.apply(lambda, unify(over, in.of(t.Args[1])))
		return over
	case term.OpFold:
		k = in.of(t.Args[1])
		return unify(k, in.apply(lambda, &Kind{Sort: lambda.Args[0].Sort, Parts: []*Kind{over.part(0), k}}))
	case term.OpFilter, term.OpKeep:
		in.apply(lambda, over.part(0))
		return over
	case term.OpImage:
		k.Parts[0] = in.apply(lambda, over.part(0))
	case term.OpMapOf:
		k.Parts = []*Kind{over.part(0), in.apply(lambda, over.part(0))}
	case term.OpSum:
		k.Ordered, k.Numeric = true, true
		return unify(k, in.apply(lambda, over.part(0)))
	default:
		in.apply(lambda, over.part(0))
	}
	return k
}
