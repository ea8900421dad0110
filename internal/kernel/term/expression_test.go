package term_test

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// expression has two readings: through the builder, and in plain Go with no simplification.
type expression struct {
	sort  *term.Sort
	term  func() *term.Term
	value func() ir.Value
}

// variable is what a name stands for at the moment, in each reading.
type variable struct {
	sort  *term.Sort
	term  *term.Term
	value ir.Value
}

func (v *variable) read() expression {
	return expression{v.sort, func() *term.Term { return v.term }, func() ir.Value { return v.value }}
}

// function is an expression in one more variable.
type function struct {
	x    *variable
	body expression
}

func (f function) term(x *term.Term) *term.Term {
	f.x.term = x
	return f.body.term()
}

func (f function) value(x ir.Value) ir.Value {
	f.x.value = x
	return f.body.value()
}

func (f function) holds(x ir.Value) bool { return f.value(x).Bool() }

var (
	record  = term.TupleSort(term.Int, term.OptionSort(term.Int))
	intSet  = term.SetSort(term.Int)
	intList = term.ListSort(term.Int)
	intMap  = term.MapSort(term.Int, term.Int)

	numberSorts  = []*term.Sort{term.Int, term.Int, term.Int, term.Real, term.Float}
	elementSorts = []*term.Sort{term.Int, term.Int, term.Int, term.Int, term.Int, term.Bool, term.Real, term.String, record, intSet}
	allSorts     = slices.Concat(elementSorts, []*term.Sort{
		term.Bool, term.Float, intSet, intList, intList, intMap, intMap, term.OptionSort(term.Float), term.SetSort(record),
		term.ListSort(term.Float), term.MapSort(term.String, term.Float), term.MapSort(record, intList),
	})
)

// generator draws expressions. It often repeats an earlier one, since most rewrites look for equal parts.
type generator struct {
	*term.Builder
	*rand.Rand
	free  map[string]*variable
	scope []expression
}

func newGenerator(seed uint64) *generator {
	return &generator{Builder: term.NewBuilder(), Rand: rand.New(rand.NewPCG(seed, 0)), free: map[string]*variable{}}
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func (g *generator) draw(sort *term.Sort) ir.Value {
	several := func(sort *term.Sort) (items []ir.Value) {
		for range g.IntN(5) {
			items = append(items, g.draw(sort))
		}
		return items
	}
	switch sort.Kind {
	case term.KindBool:
		return ir.BoolValue(g.IntN(2) == 0)
	case term.KindReal:
		return ir.RationalValue(big.NewRat(g.Int64N(7)-3, 1+g.Int64N(3)))
	case term.KindFloat:
		return ir.FloatValue(pick(g, 0, 0, math.Copysign(0, -1), 1, -2.5, 0.1, 1e308, math.Inf(1), math.NaN()))
	case term.KindString:
		return ir.StringValue(pick(g, "", "a", "b", "ab", "1", "é"))
	case term.KindTuple:
		var fields []ir.Value
		for _, part := range sort.Parts {
			fields = append(fields, g.draw(part))
		}
		return ir.TupleValue(fields...)
	case term.KindOption:
		return pick(g, ir.NoneValue(), ir.SomeValue(g.draw(sort.Elem())))
	case term.KindSet:
		return ir.SetValue(several(sort.Elem())...)
	case term.KindList:
		return ir.ListValue(several(sort.Elem())...)
	case term.KindMap:
		m := ir.EmptyMap()
		for _, key := range several(sort.Key()) {
			m = m.Put(key, g.draw(sort.Elem()))
		}
		return m
	default:
		return ir.IntValue(g.Int64N(7) - 2)
	}
}

// assign gives every free variable a new value.
func (g *generator) assign(e *term.Evaluator) {
	for _, name := range slices.Sorted(maps.Keys(g.free)) {
		v := g.free[name]
		v.value = g.draw(v.sort)
		e.Set(v.term, v.value)
	}
}

func (g *generator) constant(sort *term.Sort, value ir.Value) expression {
	return (&variable{sort, g.Const(sort, value), value}).read()
}

func (g *generator) number(n int64) expression { return g.constant(term.Int, ir.IntValue(n)) }

func (g *generator) leaf(sort *term.Sort) expression {
	for _, e := range slices.Backward(g.scope) {
		if e.sort == sort && g.IntN(3) == 0 {
			return e
		}
	}
	if g.IntN(3) == 0 {
		return g.constant(sort, g.draw(sort))
	}
	name := fmt.Sprint(sort, g.IntN(2))
	if g.free[name] == nil {
		g.free[name] = &variable{sort: sort, term: g.Var(name, sort)}
	}
	return g.free[name].read()
}

// within draws something in which some more expressions can be repeated.
func within[T any](g *generator, draw func() T, more ...expression) T {
	defer func(outer []expression) { g.scope = outer }(g.scope)
	g.scope = slices.Concat(g.scope, more, more)
	return draw()
}

func (g *generator) function(from, to *term.Sort, depth int) function {
	x := &variable{sort: from}
	return function{x, within(g, func() expression { return g.any(to, depth) }, x.read())}
}

func (g *generator) any(sort *term.Sort, depth int) expression {
	if depth <= 0 || g.IntN(6) == 0 {
		return g.leaf(sort)
	}
	e := g.operation(sort, depth-1)
	g.scope = append(g.scope, e)
	return e
}

func apply1(sort *term.Sort, build func(x *term.Term) *term.Term, plain func(x ir.Value) ir.Value, x expression) expression {
	return expression{sort, func() *term.Term { return build(x.term()) }, func() ir.Value { return plain(x.value()) }}
}

func apply2(sort *term.Sort, build func(x, y *term.Term) *term.Term, plain func(x, y ir.Value) ir.Value, x, y expression) expression {
	return expression{sort, func() *term.Term { return build(x.term(), y.term()) }, func() ir.Value { return plain(x.value(), y.value()) }}
}

func apply3(sort *term.Sort, build func(x, y, z *term.Term) *term.Term, plain func(x, y, z ir.Value) ir.Value, x, y, z expression) expression {
	return expression{
		sort, func() *term.Term { return build(x.term(), y.term(), z.term()) },
		func() ir.Value { return plain(x.value(), y.value(), z.value()) },
	}
}

func test(build func(x, y *term.Term) *term.Term, plain func(x, y ir.Value) bool, x, y expression) expression {
	return apply2(term.Bool, build, func(x, y ir.Value) ir.Value { return ir.BoolValue(plain(x, y)) }, x, y)
}

// over applies an operation that binds a variable to each element of a collection.
func over(sort *term.Sort, build func(*term.Term, func(*term.Term) *term.Term) *term.Term, plain func([]ir.Value) ir.Value, collection expression, f function) expression {
	return apply1(sort, func(c *term.Term) *term.Term { return build(c, f.term) }, func(c ir.Value) ir.Value { return plain(c.Items()) }, collection)
}

// ite reads only the branch that is taken, so it can guard a partial operation.
func (g *generator) ite(cond, then, otherwise expression) expression {
	return expression{then.sort, func() *term.Term { return g.Ite(cond.term(), then.term(), otherwise.term()) }, func() ir.Value {
		if cond.value().Bool() {
			return then.value()
		}
		return otherwise.value()
	}}
}
