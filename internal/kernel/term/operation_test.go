package term_test

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func (g *generator) operation(sort *term.Sort, depth int) expression {
	switch g.IntN(16) {
	case 0, 1, 2:
		return g.ite(g.any(term.Bool, depth), g.any(sort, depth), g.any(sort, depth))
	case 3:
		return g.get(g.any(term.MapSort(term.Int, sort), depth), g.any(term.Int, depth), g.leaf(sort))
	case 4:
		return g.at(g.any(term.ListSort(sort), depth), g.any(term.Int, depth), g.leaf(sort))
	case 5:
		o := g.any(term.OptionSort(sort), depth)
		return g.ite(g.isSome(o), apply1(sort, g.Unwrap, func(o ir.Value) ir.Value { return o.Items()[0] }, o), g.leaf(sort))
	}
	switch sort.Kind {
	case term.KindBool:
		return g.formula(depth)
	case term.KindInt:
		return g.integer(depth)
	case term.KindReal, term.KindFloat:
		return g.fraction(sort, depth)
	case term.KindString:
		if g.IntN(4) == 0 {
			return apply1(sort, g.Decimal, func(n ir.Value) ir.Value { return ir.StringValue(n.Big().String()) }, g.any(term.Int, depth))
		}
		return apply2(sort, g.Join, func(x, y ir.Value) ir.Value { return ir.StringValue(x.Text() + y.Text()) }, g.any(sort, depth), g.any(sort, depth))
	case term.KindTuple:
		i := g.IntN(len(sort.Parts))
		return g.with(g.any(sort, depth), i, g.any(sort.Parts[i], depth))
	case term.KindOption:
		return apply2(sort, g.Maybe, func(present, x ir.Value) ir.Value {
			return map[bool]ir.Value{false: ir.NoneValue(), true: ir.SomeValue(x)}[present.Bool()]
		}, g.any(term.Bool, depth), g.any(sort.Elem(), depth))
	case term.KindSet:
		return g.set(sort, depth)
	case term.KindList:
		return g.list(sort, depth)
	default:
		return g.mapping(sort, depth)
	}
}

func (g *generator) with(tuple expression, i int, field expression) expression {
	return apply2(tuple.sort, func(t, x *term.Term) *term.Term { return g.With(t, i, x) }, func(t, x ir.Value) ir.Value { return t.WithItem(i, x) }, tuple, field)
}

func (g *generator) field(tuple expression, i int) expression {
	return apply1(tuple.sort.Parts[i], func(t *term.Term) *term.Term { return g.Field(t, i) }, func(t ir.Value) ir.Value { return t.Items()[i] }, tuple)
}

func (g *generator) isSome(o expression) expression {
	return apply1(term.Bool, g.IsSome, func(o ir.Value) ir.Value { return ir.BoolValue(len(o.Items()) > 0) }, o)
}

func (g *generator) has(m, key expression) expression { return test(g.Has, ir.Value.Has, m, key) }

func (g *generator) get(m, key, otherwise expression) expression {
	return g.ite(g.has(m, key), apply2(m.sort.Elem(), g.Get, func(m, key ir.Value) ir.Value { v, _ := m.Get(key); return v }, m, key), otherwise)
}

func (g *generator) member(x, set expression) expression {
	return test(g.Member, func(x, set ir.Value) bool { return set.Has(x) }, x, set)
}

func (g *generator) at(list, i, otherwise expression) expression {
	item := apply2(list.sort.Elem(), g.At, func(list, i ir.Value) ir.Value { return list.Items()[small(i)] }, list, i)
	return g.ite(g.member(i, g.indices(list)), item, otherwise)
}

func small(v ir.Value) int { return int(v.Big().Int64()) }

func count(v ir.Value) ir.Value { return ir.IntValue(int64(len(v.Items()))) }

func between(low, high ir.Value) ir.Value {
	var all []ir.Value
	for n := low; ir.Compare(n, high) < 0; n = n.Add(ir.IntValue(1)) {
		all = append(all, n)
	}
	return ir.SetValue(all...)
}

func (g *generator) indices(list expression) expression {
	return apply1(intSet, g.Indices, func(list ir.Value) ir.Value { return between(ir.IntValue(0), count(list)) }, list)
}

// span is a range that is short, or at times too long for the builder to write out.
func (g *generator) span(depth int) (low, high expression) {
	if g.IntN(8) == 0 {
		return g.number(-3), g.number(pick[int64](g, 29, 31))
	}
	short := func() expression {
		return g.arithmetic("max", g.number(-9), g.arithmetic("min", g.any(term.Int, depth), g.number(9)))
	}
	return pick(g, short(), g.number(g.Int64N(3))), pick(g, short(), g.number(g.Int64N(5)))
}

func (g *generator) not(p expression) expression {
	return apply1(term.Bool, g.Not, func(p ir.Value) ir.Value { return ir.BoolValue(!p.Bool()) }, p)
}

func (g *generator) and(p, q expression) expression {
	return test(func(p, q *term.Term) *term.Term { return g.And(p, q) }, func(p, q ir.Value) bool { return p.Bool() && q.Bool() }, p, q)
}

func (g *generator) or(p, q expression) expression {
	return test(func(p, q *term.Term) *term.Term { return g.Or(p, q) }, func(p, q ir.Value) bool { return p.Bool() || q.Bool() }, p, q)
}

func (g *generator) eq(x, y expression) expression { return test(g.Eq, ir.Value.Equal, x, y) }

func (g *generator) outside(x expression, low, high int64) expression {
	return apply1(term.Bool, func(x *term.Term) *term.Term { return g.Outside(x, ir.IntValue(low), ir.IntValue(high)) }, func(x ir.Value) ir.Value {
		return ir.BoolValue(less(x, ir.IntValue(low)) || less(ir.IntValue(high), x))
	}, x)
}

func less(x, y ir.Value) bool {
	if x.Form() == ir.FormFloat {
		return x.Float() < y.Float()
	}
	return ir.Compare(x, y) < 0
}

func equals(x, y ir.Value) bool {
	switch x.Form() {
	case ir.FormFloat:
		return x.Float() == y.Float()
	case ir.FormTuple, ir.FormOption, ir.FormList, ir.FormMap:
		return slices.EqualFunc(x.Items(), y.Items(), equals) && slices.EqualFunc(x.MapValues(), y.MapValues(), equals)
	default:
		return x.Equal(y)
	}
}

func (g *generator) formula(depth int) expression {
	element, ordered, sort := pick(g, elementSorts...), pick(g, append(numberSorts, term.String)...), pick(g, allSorts...)
	switch g.IntN(17) {
	case 0:
		return g.not(g.any(term.Bool, depth))
	case 1, 2, 3:
		return g.and(g.any(term.Bool, depth), g.any(term.Bool, depth))
	case 4, 5:
		return g.or(g.any(term.Bool, depth), g.any(term.Bool, depth))
	case 6, 7:
		return g.eq(g.any(sort, depth), g.any(sort, depth))
	case 8:
		return test(g.Equals, equals, g.any(sort, depth), g.any(sort, depth))
	case 9:
		return test(g.Lt, less, g.any(ordered, depth), g.any(ordered, depth))
	case 10:
		return test(g.Le, func(x, y ir.Value) bool { return less(x, y) || equals(x, y) }, g.any(ordered, depth), g.any(ordered, depth))
	case 11:
		return g.outside(g.any(term.Int, depth), -1, 2)
	case 12:
		return g.member(g.any(element, depth), g.any(term.SetSort(element), depth))
	case 13:
		op := pick(g, term.OpSubstring, term.OpPrefix, term.OpSuffix)
		plain := map[term.Op]func(string, string) bool{term.OpSubstring: strings.Contains, term.OpPrefix: strings.HasPrefix, term.OpSuffix: strings.HasSuffix}[op]
		return test(func(x, y *term.Term) *term.Term { return g.Within(op, x, y) }, func(x, y ir.Value) bool { return plain(x.Text(), y.Text()) },
			g.any(term.String, depth), g.any(term.String, depth))
	case 14:
		return test(g.Subset, func(x, y ir.Value) bool { return len(filter(x.Items(), y.Has)) == len(x.Items()) }, g.any(intSet, depth), g.any(intSet, depth))
	default:
		return g.exists(g.any(term.SetSort(element), depth), g.function(element, term.Bool, depth))
	}
}

func (g *generator) exists(set expression, f function) expression {
	return over(term.Bool, g.Exists, func(all []ir.Value) ir.Value { return ir.BoolValue(slices.ContainsFunc(all, f.holds)) }, set, f)
}

func filter(all []ir.Value, keep func(ir.Value) bool) []ir.Value {
	return slices.DeleteFunc(slices.Clone(all), func(v ir.Value) bool { return !keep(v) })
}

func image(all []ir.Value, f func(ir.Value) ir.Value) (images []ir.Value) {
	for _, v := range all {
		images = append(images, f(v))
	}
	return images
}

// errTooLarge is the panic of a number that has been squared again and again.
var errTooLarge = errors.New("too large")

func skipIfTooLarge(t *rapid.T) {
	cause := recover()
	if err, _ := cause.(error); errors.Is(err, errTooLarge) {
		t.Skip(err)
	} else if cause != nil {
		panic(cause)
	}
}

func compute(name string, x, y ir.Value) ir.Value {
	switch {
	case x.Bulk()+y.Bulk() > 100:
		panic(errTooLarge)
	case name == "min" || name == "max":
		if name == "min" && less(y, x) || name == "max" && less(x, y) || !equals(x, x) {
			return y
		}
		return x
	case x.Form() == ir.FormFloat:
		p, q := x.Float(), y.Float()
		return ir.FloatValue(map[string]float64{"+": p + q, "-": p - q, "*": p * q, "/": p / q}[name])
	case x.Form() == ir.FormRational:
		z := new(big.Rat)
		return ir.RationalValue(map[string]func(x, y *big.Rat) *big.Rat{"+": z.Add, "-": z.Sub, "*": z.Mul, "/": z.Quo}[name](x.Rational(), y.Rational()))
	default:
		z := new(big.Int)
		return ir.BigValue(map[string]func(x, y *big.Int) *big.Int{
			"+": z.Add, "-": z.Sub, "*": z.Mul, "/": z.Div, "mod": z.Mod, "quo": z.Quo, "rem": z.Rem, "and": z.And, "or": z.Or, "xor": z.Xor,
		}[name](x.Big(), y.Big()))
	}
}

func (g *generator) arithmetic(name string, x, y expression) expression {
	bitwise := func(op term.Op) func(x, y *term.Term) *term.Term {
		return func(x, y *term.Term) *term.Term { return g.Bitwise(op, 3, x, y) }
	}
	build := map[string]func(x, y *term.Term) *term.Term{
		"+": g.Add, "-": g.Sub, "*": g.Mul, "/": g.Div, "mod": g.Mod, "quo": g.Quo, "rem": g.Rem, "min": g.Min, "max": g.Max,
		"and": bitwise(term.OpBitAnd), "or": bitwise(term.OpBitOr), "xor": bitwise(term.OpBitXor),
	}[name]
	return apply2(x.sort, build, func(x, y ir.Value) ir.Value { return compute(name, x, y) }, x, y)
}

func (g *generator) divided(name string, x, y expression) expression {
	return g.ite(g.eq(y, g.constant(y.sort, y.sort.Zero())), x, g.arithmetic(name, x, y))
}

func (g *generator) sum(sort *term.Sort, depth int) expression {
	element := pick(g, elementSorts...)
	set, f := g.any(term.SetSort(element), depth), g.function(element, sort, depth)
	return over(sort, g.Sum, func(all []ir.Value) ir.Value {
		total := sort.Zero()
		for _, x := range all {
			total = compute("+", total, f.value(x))
		}
		return total
	}, set, f)
}

func (g *generator) fraction(sort *term.Sort, depth int) expression {
	switch choice := g.IntN(6); {
	case choice == 0:
		reals := map[*term.Sort]ir.Reals{term.Real: ir.ExactReals, term.Float: ir.FloatReals}[sort]
		return apply1(sort, func(n *term.Term) *term.Term { return g.Convert(n, sort) }, func(n ir.Value) ir.Value { return n.ToReal(reals) }, g.any(term.Int, depth))
	case choice == 1:
		return g.divided("/", g.any(sort, depth), g.any(sort, depth))
	case choice == 2 && sort == term.Real:
		return g.sum(sort, depth)
	case choice == 3:
		return apply1(sort, g.Neg, func(x ir.Value) ir.Value {
			if sort == term.Float {
				return ir.FloatValue(-x.Float())
			}
			return compute("-", sort.Zero(), x)
		}, g.any(sort, depth))
	default:
		return g.arithmetic(pick(g, "+", "-", "*", "min", "max"), g.any(sort, depth), g.any(sort, depth))
	}
}

func (g *generator) wrapped(x expression, low, high int64) expression {
	return apply1(term.Int, func(x *term.Term) *term.Term { return g.Wrap(x, ir.IntValue(low), ir.IntValue(high)) }, func(x ir.Value) ir.Value {
		return compute("mod", x.Sub(ir.IntValue(low)), ir.IntValue(high-low+1)).Add(ir.IntValue(low))
	}, x)
}

func (g *generator) integer(depth int) expression {
	element := pick(g, elementSorts...)
	switch g.IntN(16) {
	case 0, 1:
		return apply1(term.Int, g.Size, count, g.any(term.SetSort(element), depth))
	case 2:
		return apply1(term.Int, g.Len, count, g.any(term.ListSort(element), depth))
	case 3:
		return g.sum(term.Int, depth)
	case 4:
		low, high := g.span(depth)
		return g.first(low, high, g.function(term.Int, term.Bool, depth))
	case 5:
		set, start, sofar := g.any(intSet, depth), g.any(term.Int, depth), &variable{sort: term.Int}
		f := within(g, func() function { return g.function(term.Int, term.Int, depth) }, sofar.read())
		return apply2(term.Int, func(set, start *term.Term) *term.Term {
			return g.Fold(set, start, func(x, before *term.Term) *term.Term { sofar.term = before; return f.term(x) })
		}, func(set, value ir.Value) ir.Value {
			for _, x := range set.Items() {
				sofar.value = value
				value = f.value(x)
			}
			return value
		}, set, start)
	case 6:
		text := g.any(term.String, depth)
		return pick(g, apply1(term.Int, g.Bytes, func(s ir.Value) ir.Value { return ir.IntValue(int64(len(s.Text()))) }, text),
			apply1(term.Int, g.Chars, func(s ir.Value) ir.Value { return ir.IntValue(int64(len([]rune(s.Text())))) }, text))
	case 7:
		return g.divided(pick(g, "/", "mod", "quo", "rem"), g.any(term.Int, depth), g.any(term.Int, depth))
	case 8:
		return g.arithmetic(pick(g, "and", "or", "xor"), g.wrapped(g.any(term.Int, depth), 0, 7), g.wrapped(g.any(term.Int, depth), 0, 7))
	case 9:
		return g.wrapped(g.any(term.Int, depth), -2, 1)
	case 10:
		return g.field(g.any(record, depth), 0)
	case 11:
		f := g.any(term.Float, depth)
		modest := g.and(test(g.Lt, less, g.constant(term.Float, ir.FloatValue(-99)), f), test(g.Lt, less, f, g.constant(term.Float, ir.FloatValue(99))))
		return g.ite(modest, apply1(term.Int, func(f *term.Term) *term.Term { return g.Convert(f, term.Int) }, func(f ir.Value) ir.Value {
			return ir.IntValue(int64(math.Trunc(f.Float())))
		}, f), g.number(0))
	default:
		return g.arithmetic(pick(g, "+", "+", "-", "*", "min", "max"), g.any(term.Int, depth), g.any(term.Int, depth))
	}
}

func (g *generator) first(low, high expression, f function) expression {
	return apply2(term.Int, func(low, high *term.Term) *term.Term { return g.First(low, high, f.term) }, func(low, high ir.Value) ir.Value {
		return append(filter(between(low, high).Items(), f.holds), high)[0]
	}, low, high)
}

func (g *generator) insert(set, x expression) expression {
	return apply2(set.sort, g.Insert, ir.Value.Insert, set, x)
}

func (g *generator) remove(from, x expression) expression {
	if from.sort.Kind == term.KindMap {
		return apply2(from.sort, g.Delete, ir.Value.Remove, from, x)
	}
	return apply2(from.sort, g.Remove, ir.Value.Remove, from, x)
}

func (g *generator) without(from, dropped expression) expression {
	return apply2(from.sort, g.Without, func(from, dropped ir.Value) ir.Value {
		for _, x := range dropped.Items() {
			from = from.Remove(x)
		}
		return from
	}, from, dropped)
}

func setOf(v ir.Value) ir.Value { return ir.SetValue(slices.Clone(v.Items())...) }

func (g *generator) set(sort *term.Sort, depth int) expression {
	element := sort.Elem()
	switch choice := g.IntN(11); {
	case choice == 0:
		return apply2(sort, g.Union, func(x, y ir.Value) ir.Value { return ir.SetValue(slices.Concat(x.Items(), y.Items())...) }, g.any(sort, depth), g.any(sort, depth))
	case choice == 1:
		set, f := g.any(sort, depth), g.function(element, term.Bool, depth)
		return over(sort, g.Filter, func(all []ir.Value) ir.Value { return ir.SetValue(filter(all, f.holds)...) }, set, f)
	case choice == 2:
		set, f := g.any(intSet, depth), g.function(term.Int, element, depth)
		return over(sort, g.Image, func(all []ir.Value) ir.Value { return ir.SetValue(image(all, f.value)...) }, set, f)
	case choice == 3:
		return apply1(sort, g.Keys, setOf, g.any(term.MapSort(element, term.Int), depth))
	case choice == 4:
		return apply1(sort, g.Values, func(m ir.Value) ir.Value { return ir.SetValue(slices.Clone(m.MapValues())...) }, g.any(term.MapSort(term.Int, element), depth))
	case choice == 5:
		return apply1(sort, g.Elements, setOf, g.any(term.ListSort(element), depth))
	case choice == 6:
		return g.without(g.any(sort, depth), g.any(sort, depth))
	case choice <= 8 && element == term.Int:
		low, high := g.span(depth)
		return apply2(sort, g.Range, between, low, high)
	default:
		return pick(g, g.insert, g.remove)(g.any(sort, depth), g.any(element, depth))
	}
}

func (g *generator) push(list, x expression) expression {
	return apply2(list.sort, g.Append, func(list, x ir.Value) ir.Value { return ir.ListValue(append(slices.Clone(list.Items()), x)...) }, list, x)
}

func (g *generator) update(list, i, x expression) expression {
	return apply3(list.sort, g.Update, func(list, i, x ir.Value) ir.Value {
		if less(i, ir.IntValue(0)) || !less(i, count(list)) {
			return list
		}
		return list.WithItem(small(i), x)
	}, list, i, x)
}

func (g *generator) list(sort *term.Sort, depth int) expression {
	list, element := g.any(sort, depth), sort.Elem()
	length := apply1(term.Int, g.Len, count, list)
	switch g.IntN(7) {
	case 0:
		f := g.function(element, term.Bool, depth)
		return over(sort, g.Keep, func(all []ir.Value) ir.Value { return ir.ListValue(filter(all, f.holds)...) }, list, f)
	case 1:
		return apply2(sort, g.Concat, func(x, y ir.Value) ir.Value { return ir.ListValue(slices.Concat(x.Items(), y.Items())...) }, list, g.any(sort, depth))
	case 2:
		low, high := pick(g, g.number(0), g.any(term.Int, depth)), pick(g, length, g.arithmetic("-", length, g.number(1)), g.any(term.Int, depth))
		amiss := g.or(test(g.Lt, less, low, g.number(0)), g.or(test(g.Lt, less, high, low), test(g.Lt, less, length, high)))
		return g.ite(amiss, list, apply3(sort, g.Slice, func(list, low, high ir.Value) ir.Value { return ir.ListValue(list.Items()[small(low):small(high)]...) }, list, low, high))
	case 3:
		return g.update(list, g.any(term.Int, depth), g.any(element, depth))
	case 4:
		f := g.function(term.Int, element, depth)
		return apply1(sort, func(n *term.Term) *term.Term { return g.ListOf(n, f.term) }, func(n ir.Value) ir.Value {
			return ir.ListValue(image(between(ir.IntValue(0), n).Items(), f.value)...)
		}, length)
	default:
		return g.push(list, g.any(element, depth))
	}
}

func (g *generator) put(m, key, x expression) expression {
	return apply3(m.sort, g.Put, ir.Value.Put, m, key, x)
}

func (g *generator) mapping(sort *term.Sort, depth int) expression {
	switch g.IntN(6) {
	case 0:
		keys, f := g.any(term.SetSort(sort.Key()), depth), g.function(sort.Key(), sort.Elem(), depth)
		if m := g.leaf(sort); g.IntN(4) == 0 {
			keys = apply1(keys.sort, g.Keys, setOf, m)
			f.body = apply2(sort.Elem(), g.Get, func(m, key ir.Value) ir.Value { v, _ := m.Get(key); return v }, m, f.x.read())
		}
		return over(sort, g.MapOf, func(all []ir.Value) ir.Value {
			m := ir.EmptyMap()
			for _, key := range all {
				m = m.Put(key, f.value(key))
			}
			return m
		}, keys, f)
	case 1:
		return g.remove(g.any(sort, depth), g.any(sort.Key(), depth))
	case 2:
		return g.without(g.any(sort, depth), g.any(term.SetSort(sort.Key()), depth))
	default:
		return g.put(g.any(sort, depth), g.any(sort.Key(), depth), g.any(sort.Elem(), depth))
	}
}
