package lower_test

import (
	"fmt"
	"math"
	"math/big"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// generator draws well-sorted terms. Each partial operation is guarded, as the term package asks.
type generator struct {
	*term.Builder
	t         *rapid.T
	intricate bool // whether strings are joined, searched and ordered
	variables []*term.Term
	bound     []*term.Term
}

var (
	pair    = term.TupleSort(term.Int, term.OptionSort(term.Int))
	intSet  = term.SetSort(term.Int)
	intList = term.ListSort(term.Int)
	intMap  = term.MapSort(term.Int, term.Int)

	elementSorts    = []*term.Sort{term.Int, term.Int, term.Int, term.Int, term.Int, term.String, pair, intSet, term.Bool, term.Real}
	collectionSorts = []*term.Sort{
		intSet, intSet, intList, intList, intMap, term.SetSort(term.String), term.SetSort(pair), term.SetSort(intSet),
		term.ListSort(pair), term.MapSort(term.String, intList), term.MapSort(pair, intSet),
	}
)

func (g *generator) choose(n int) int {
	return int(rapid.Uint32().Draw(g.t, "choice") * 2654435761 >> 8 % uint32(n))
}

func pick[T any](g *generator, options ...T) T { return options[g.choose(len(options))] }

func (g *generator) value(sort *term.Sort) ir.Value {
	several := func(sort *term.Sort) (items []ir.Value) {
		for range g.choose(4) {
			items = append(items, g.value(sort))
		}
		return items
	}
	switch sort.Kind {
	case term.KindBool:
		return ir.BoolValue(g.choose(2) == 0)
	case term.KindReal:
		return ir.RationalValue(big.NewRat(int64(g.choose(5)-1), 2))
	case term.KindFloat:
		return ir.FloatValue(pick(g, 0, math.Copysign(0, -1), 1.5, math.NaN()))
	case term.KindString:
		return ir.StringValue(pick(g, "", "a", "b", "ab", "1", "-1", "é", "abab"))
	case term.KindTuple:
		return ir.TupleValue(g.value(sort.Parts[0]), g.value(sort.Parts[1]))
	case term.KindOption:
		return pick(g, ir.NoneValue(), ir.SomeValue(g.value(sort.Elem())))
	case term.KindSet:
		return ir.SetValue(several(sort.Elem())...)
	case term.KindList:
		return ir.ListValue(several(sort.Elem())...)
	case term.KindMap:
		m := ir.EmptyMap()
		for _, key := range several(sort.Key()) {
			m = m.Put(key, g.value(sort.Elem()))
		}
		return m
	default:
		return ir.IntValue(int64(g.choose(5) - 1))
	}
}

func (g *generator) leaf(sort *term.Sort) *term.Term {
	for _, x := range g.bound {
		if x.Sort == sort && g.choose(3) > 0 {
			return x
		}
	}
	if g.choose(5) == 0 {
		return g.Const(sort, g.value(sort))
	}
	return g.Var(fmt.Sprint(sort, g.choose(2)), sort)
}

// function draws a body once, so that it is the same however often the builder asks.
func (g *generator) function(from, to *term.Sort, depth int) func(*term.Term) *term.Term {
	lambda := g.Lambda(from, func(x *term.Term) *term.Term {
		defer func(outer []*term.Term) { g.bound = outer }(g.bound)
		g.bound = append([]*term.Term{x}, g.bound...)
		for i := range from.Parts {
			if from.Kind == term.KindTuple {
				g.bound = append(g.bound, g.Field(x, i))
			}
		}
		return g.term(to, depth)
	})
	return func(x *term.Term) *term.Term { return g.Apply(lambda, x) }
}

func (g *generator) term(sort *term.Sort, depth int) *term.Term {
	if depth <= 0 {
		return g.leaf(sort)
	}
	depth--
	switch g.choose(12) {
	case 0:
		return g.leaf(sort)
	case 1:
		return g.Ite(g.term(term.Bool, depth), g.term(sort, depth), g.term(sort, depth))
	case 2:
		m, key := g.term(term.MapSort(term.Int, sort), depth), g.term(term.Int, depth)
		return g.Ite(g.Has(m, key), g.Get(m, key), g.leaf(sort))
	case 3:
		list, i := g.term(term.ListSort(sort), depth), g.term(term.Int, depth)
		return g.Ite(g.Member(i, g.Indices(list)), g.At(list, i), g.leaf(sort))
	}
	switch sort.Kind {
	case term.KindBool:
		return g.formula(depth)
	case term.KindInt:
		return g.integer(depth)
	case term.KindReal:
		return pick(g, g.Sum(g.term(intSet, depth), g.function(term.Int, sort, depth)), g.Add(g.leaf(sort), g.Convert(g.term(term.Int, depth), sort)))
	case term.KindString:
		if g.intricate {
			return pick(g, g.Join(g.term(sort, depth), g.term(sort, depth)), g.Decimal(g.leaf(term.Int)))
		}
	case term.KindTuple:
		return g.Tuple(g.term(sort.Parts[0], depth), g.term(sort.Parts[1], depth))
	case term.KindOption:
		return g.Maybe(g.term(term.Bool, depth), g.term(sort.Elem(), depth))
	case term.KindSet:
		return g.set(sort, depth)
	case term.KindList:
		return g.list(sort, depth)
	case term.KindMap:
		return g.mapping(sort, depth)
	}
	return g.leaf(sort)
}

func (g *generator) formula(depth int) *term.Term {
	element := pick(g, elementSorts...)
	switch g.choose(13) {
	case 9: // a quorum
		whole := pick(g, g.leaf(intSet), g.Range(g.Int(0), g.leaf(term.Int)))
		parts := []*term.Term{g.term(intSet, depth-1), g.term(intSet, depth-1)}
		return g.And(g.Subset(parts[0], whole), g.Lt(g.Size(whole), g.Add(g.Size(parts[0]), g.Size(parts[1]))))
	case 10:
		return g.Exists(g.Range(g.Int(-1<<40), g.Int(1<<40)), g.function(term.Int, term.Bool, min(depth, 1)))
	case 11:
		sort := pick(g, term.Real, term.Float, term.ListSort(term.Float))
		return g.Equals(g.term(sort, depth), g.term(sort, depth))
	case 12:
		return g.Outside(g.term(term.Int, depth), ir.IntValue(0), ir.IntValue(2))
	case 0:
		return g.And(g.term(term.Bool, depth), g.Not(g.term(term.Bool, depth)))
	case 1, 2:
		sort := pick(g, pick(g, collectionSorts...), element)
		return g.Eq(g.term(sort, depth), g.term(sort, depth))
	case 3:
		return g.Member(g.term(element, depth), g.term(term.SetSort(element), depth))
	case 4:
		return g.Exists(g.term(term.SetSort(element), depth), g.function(element, term.Bool, depth))
	case 5:
		return g.Forall(g.term(term.SetSort(element), depth), g.function(element, term.Bool, depth))
	case 6:
		if g.intricate {
			x, y := g.term(term.String, depth), g.term(term.String, depth)
			return pick(g, g.Le(x, y), g.Within(pick(g, term.OpSubstring, term.OpPrefix, term.OpSuffix), x, y))
		}
	}
	return g.Le(g.term(term.Int, depth), g.term(term.Int, depth))
}

func (g *generator) integer(depth int) *term.Term {
	element := pick(g, elementSorts...)
	switch g.choose(11) {
	case 9:
		return pick(g, g.Mul, g.Div, g.Mod)(g.term(term.Int, depth), g.Int(pick[int64](g, -2, 3, 256)))
	case 10:
		low := func() *term.Term { return g.Mod(g.term(term.Int, depth), g.Int(8)) }
		return g.Bitwise(pick(g, term.OpBitAnd, term.OpBitOr, term.OpBitXor), 3, low(), low())
	case 0:
		return g.Size(g.term(term.SetSort(element), depth))
	case 1:
		return g.Len(g.term(term.ListSort(element), depth))
	case 2:
		return g.Sum(g.term(term.SetSort(element), depth), g.function(element, term.Int, depth))
	case 3:
		return g.First(g.term(term.Int, depth), g.term(term.Int, depth), g.function(term.Int, term.Bool, depth))
	case 4:
		element = pick(g, term.Int, term.Int, pair) // these have an order that the solver is told of
		step := g.function(term.TupleSort(element, term.Int), term.Int, depth)
		combine := pick(g, g.Max, g.Min, g.Sub)
		return g.Fold(g.term(term.SetSort(element), depth), g.leaf(term.Int), func(x, sofar *term.Term) *term.Term {
			return combine(step(g.Tuple(x, sofar)), sofar)
		})
	case 5:
		return pick(g, g.Chars, g.Bytes)(g.term(term.String, depth))
	default:
		return pick(g, g.Add, g.Sub, g.Min, g.Max)(g.term(term.Int, depth), g.term(term.Int, depth))
	}
}

// total draws the kinds of term whose facts a plain draw seldom reaches.
func (g *generator) total() *term.Term {
	x, set := g.leaf(term.Int), g.leaf(intSet)
	switch g.choose(6) {
	case 0, 1: // the sum of a list whose elements have moved
		list := g.list(intList, g.choose(2))
		list = pick(g, list, g.Ite(g.leaf(term.Bool), list, g.leaf(intList)), g.Concat(g.leaf(intList), list), g.Slice(list, g.Min(g.Int(1), g.Len(list)), g.Len(list)))
		return g.Sum(g.Indices(list), func(i *term.Term) *term.Term { return g.At(list, i) })
	case 2: // an image that has been edited
		image := g.Elements(g.leaf(intList))
		image = pick(g, g.Insert(image, x), g.Remove(image, x), g.Union(image, set), g.Ite(g.leaf(term.Bool), image, set))
		return g.Tuple(g.Exists(image, g.function(term.Int, term.Bool, 1)), g.Size(image))
	case 3: // two parts of a range
		other := g.leaf(intSet)
		below := func(set *term.Term) *term.Term {
			return g.Forall(set, func(e *term.Term) *term.Term { return g.Lt(e, x) })
		}
		return g.Tuple(g.Size(set), g.Size(other), below(set), below(other))
	case 4: // a short range at any place
		return g.Sum(g.Range(x, g.Add(x, g.Mod(g.leaf(term.Int), g.Int(4)))), g.function(term.Int, term.Int, 1))
	default: // a number that is one of few, as text
		return g.Chars(g.Join(g.Decimal(g.Mod(g.Mul(x, g.Int(5)), g.Int(12))), g.leaf(term.String)))
	}
}

func (g *generator) set(sort *term.Sort, depth int) *term.Term {
	element := sort.Elem()
	switch g.choose(8) {
	case 0:
		return g.Union(g.term(sort, depth), g.term(sort, depth))
	case 1:
		return g.Filter(g.term(sort, depth), g.function(element, term.Bool, depth))
	case 2:
		return g.Image(g.term(intSet, depth), g.function(term.Int, element, depth))
	case 3:
		return g.Keys(g.term(term.MapSort(element, term.Int), depth))
	case 4:
		return g.Elements(g.term(term.ListSort(element), depth))
	case 5:
		if element == term.Int {
			return g.Range(g.term(term.Int, depth), g.term(term.Int, depth))
		}
	}
	return pick(g, g.Insert, g.Remove)(g.term(sort, depth), g.term(element, depth))
}

func (g *generator) list(sort *term.Sort, depth int) *term.Term {
	list, element := g.term(sort, depth), sort.Elem()
	switch g.choose(6) {
	case 0:
		return g.Keep(list, g.function(element, term.Bool, depth))
	case 1:
		return g.Concat(list, g.term(sort, depth))
	case 2:
		low, high := g.term(term.Int, depth), g.term(term.Int, depth)
		return g.Ite(g.And(g.Le(g.Int(0), low), g.Le(low, high), g.Le(high, g.Len(list))), g.Slice(list, low, high), list)
	case 3:
		return g.Update(list, g.term(term.Int, depth), g.term(element, depth))
	default:
		return g.Append(list, g.term(element, depth))
	}
}

func (g *generator) mapping(sort *term.Sort, depth int) *term.Term {
	switch g.choose(4) {
	case 0:
		return g.MapOf(g.term(term.SetSort(sort.Key()), depth), g.function(sort.Key(), sort.Elem(), depth))
	case 1:
		return g.Delete(g.term(sort, depth), g.term(sort.Key(), depth))
	default:
		return g.Put(g.term(sort, depth), g.term(sort.Key(), depth), g.term(sort.Elem(), depth))
	}
}

// count is the number of elements of a collection, and nil for anything else.
func (g *generator) count(t *term.Term) *term.Term {
	switch t.Sort.Kind {
	case term.KindSet:
		return g.Size(t)
	case term.KindMap:
		return g.Size(g.Keys(t))
	case term.KindList:
		return g.Len(t)
	default:
		return nil
	}
}

// satisfiable draws values for the variables, and formulas that hold of them.
func (g *generator) satisfiable() (formulas []*term.Term, values []ir.Value) {
	for range 1 + g.choose(4) {
		formulas = append(formulas, g.formula(2))
	}
	g.variables = term.Leaves(formulas...)
	for _, v := range g.variables {
		values = append(values, g.value(v.Sort))
	}
	e := term.NewEvaluator()
	e.SetAll(g.variables, values)
	for i, formula := range formulas {
		value, known := e.Eval(formula)
		if !known {
			g.t.Skip("too long to evaluate")
		}
		formulas[i] = g.Eq(formula, g.Bool(value.Bool()))
	}
	return formulas, values
}
