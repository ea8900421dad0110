package lift

import (
	"math"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func (x *executor) outside(t *typ, v *term.Term) *term.Term {
	low, high := t.bounds()
	return x.Outside(v, low, high)
}

func (x *executor) wrap(t *typ, v *term.Term) *term.Term {
	low, high := t.bounds()
	return x.Wrap(v, low, high)
}

func (x *executor) limits(t *typ) (low, high *term.Term) {
	least, greatest := t.bounds()
	return x.Const(term.Int, least), x.Const(term.Int, greatest)
}

func (x *executor) float(f float64) *term.Term { return x.Const(term.Float, ir.FloatValue(f)) }

func (x *executor) powerOfTwo(n int) *term.Term { return x.Const(term.Int, powersOfTwo()[n]) }

func (x *executor) isNegative(v *term.Term) *term.Term { return x.Lt(v, x.Int(0)) }

func (x *executor) magnitude(v *term.Term) *term.Term { return x.Ite(x.isNegative(v), x.Neg(v), v) }

func (x *executor) unary(e *expr, v *term.Term) *term.Term {
	switch {
	case e.t.kind == kindBool:
		return x.Not(v)
	case e.t.kind == kindFloat:
		return x.Neg(v)
	case e.text == "!":
		return x.Sub(x.Add(x.limits(e.t)), v)
	}
	o := x.operate("neg", e.t, v, nil)
	return x.unguarded("neg", e.t, o)
}

// unguarded is the value of an operator, or of a method of std that overflows as operators do: it panics or wraps,
// as the build has it. A division that overflows panics in every build.
func (x *executor) unguarded(name string, t *typ, o outcome) *term.Term {
	if x.crate.build.OverflowChecks() || len(x.constants) > 0 || strings.HasPrefix(name, "div") || strings.HasPrefix(name, "rem") {
		x.panicIf(x.Or(o.undefined, o.overflows))
		return o.exact
	}
	if name == "shl" || name == "shr" || o.overflows == x.False {
		return o.exact
	}
	return x.wrap(t, o.exact)
}

var operationNames = [...]string{"add", "sub", "mul", "div", "rem", "and", "or", "xor", "shl", "shr"}

// binary works out an opBinary or an opCompound.
func (x *executor) binary(e *expr, a, b *term.Term) *term.Term {
	name, t := operationNames[slices.Index(operators[:], e.text)], x.concrete(e.args[0].t)
	if !t.isNumber() && t.kind != kindBool {
		x.decline("`%s` on a generic `%s`", e.text, t)
	}
	if t.kind != kindInt {
		return x.narrowed(t, x.plainOperation(name, a, b))
	}
	o := x.operate(name, t, a, b)
	if e.inLibrary {
		x.panicIf(x.Or(o.undefined, o.overflows))
		return o.exact
	}
	return x.unguarded(name, t, o)
}

// plainOperation is an operation on floats or booleans, which cannot fail.
func (x *executor) plainOperation(name string, a, b *term.Term) *term.Term {
	switch name {
	case "add":
		return x.Add(a, b)
	case "sub":
		return x.Sub(a, b)
	case "mul":
		return x.Mul(a, b)
	case "div":
		return x.Div(a, b)
	case "and":
		return x.And(a, b)
	case "or":
		return x.Or(a, b)
	case "xor":
		return x.Not(x.Eq(a, b))
	}
	return x.unknown(term.Float, "the remainder of floats is not modelled")
}

// outcome is an operation on integers before it is decided what to do about overflow.
type outcome struct {
	exact     *term.Term
	undefined *term.Term // it divides by zero
	overflows *term.Term
}

// operate does the operation that Rust calls checked_<name>, without the check.
func (x *executor) operate(name string, t *typ, a, b *term.Term) outcome {
	o := outcome{undefined: x.False, overflows: x.False}
	switch name {
	case "div", "rem", "div_euclid", "rem_euclid":
		return x.divide(name, t, a, b)
	case "shl", "shr":
		return x.shift(name, t, a, b)
	case "and", "or", "xor":
		o.exact = x.bitwise(name, t, a, b)
		return o
	case "add", "add_signed", "add_unsigned":
		o.exact = x.Add(a, b)
	case "sub", "sub_signed", "sub_unsigned":
		o.exact = x.Sub(a, b)
	case "mul":
		o.exact = x.Mul(a, b)
	case "neg":
		o.exact = x.Neg(a)
	case "abs":
		o.exact = x.magnitude(a)
	case "pow":
		o.exact = x.power(t, a, b)
	}
	o.overflows = x.outside(t, o.exact)
	return o
}

func (x *executor) divide(name string, t *typ, a, b *term.Term) outcome {
	o := outcome{undefined: x.Eq(b, x.Int(0)), overflows: x.False}
	switch {
	case o.undefined == x.True:
		o.exact = b
	case name == "div" && t.signed:
		o.exact = x.Quo(a, b)
	case name == "rem" && t.signed:
		o.exact = x.Rem(a, b)
	case name == "div" || name == "div_euclid":
		o.exact = x.Div(a, b)
	default:
		o.exact = x.Mod(a, b)
	}
	if least, _ := x.limits(t); t.signed {
		o.overflows = x.And(x.Eq(b, x.Int(-1)), x.Eq(a, least))
	}
	return o
}

// shift takes the amount modulo the width, as the wrapping shifts do. Each amount is a case, which keeps it linear.
func (x *executor) shift(name string, t *typ, a, amount *term.Term) outcome {
	last := ir.IntValue(int64(t.n - 1))
	o := outcome{undefined: x.False, overflows: x.Outside(amount, ir.Value{}, last)}
	amount = x.Wrap(amount, ir.Value{}, last)
	by := func(n int) *term.Term {
		if name == "shl" {
			return x.wrap(t, x.Mul(a, x.powerOfTwo(n)))
		}
		return x.Div(a, x.powerOfTwo(n))
	}
	if n, isConstant := amount.Int64(); isConstant {
		o.exact = by(int(n))
		return o
	}
	x.spend(t.n)
	o.exact = a
	for n := 1; n < t.n; n++ {
		o.exact = x.Ite(x.Eq(amount, x.Int(int64(n))), by(n), o.exact)
	}
	return o
}

func (x *executor) bitwise(name string, t *typ, a, b *term.Term) *term.Term {
	op := term.OpBitXor
	switch name {
	case "and":
		op = term.OpBitAnd
	case "or":
		op = term.OpBitOr
	}
	if !t.signed {
		return x.Bitwise(op, t.n, a, b)
	}
	return x.wrap(t, x.Bitwise(op, t.n, x.wrap(t.twin(), a), x.wrap(t.twin(), b)))
}

// twin is the integer type of the same width and the other signedness.
func (t *typ) twin() *typ {
	if t.signed {
		return primitive("u" + t.name[1:])
	}
	return primitive("i" + t.name[1:])
}

// power is exact wherever the result fits t, and lies outside t, with the right sign, elsewhere.
func (x *executor) power(t *typ, base, exponent *term.Term) *term.Term {
	n, isConstant := exponent.Int64()
	if isConstant && n <= int64(t.n) {
		product := x.Int(1)
		for range n {
			product = x.Mul(product, base)
		}
		return product
	}
	if small, fits := base.Int64(); !fits || small < 2 {
		x.decline("a power with a variable or large exponent, unless its base is a constant above 1,")
	}
	var powers []*term.Term
	product := x.Int(1)
	for ; x.outside(t, product) == x.False; product = x.Mul(product, base) {
		powers = append(powers, product)
	}
	for n, power := range powers {
		product = x.Ite(x.Eq(exponent, x.Int(int64(n))), power, product)
	}
	return product
}

func (x *executor) cast(from, to *typ, v value) value {
	if sameType(from, to) {
		return v
	}
	operand := x.term(v)
	switch {
	case to == f32Type && from.kind == kindInt && from.n > 32:
		// A double cannot hold it, and rounding twice may go wrong, unless the first is toward an odd last digit.
		step, size := x.powerOfTwo(12), x.magnitude(operand)
		odd := x.Add(x.Mul(x.Div(operand, x.powerOfTwo(13)), x.powerOfTwo(13)), step)
		isExact := x.Or(x.Le(size, x.powerOfTwo(53)), x.Eq(x.Mod(operand, step), x.Int(0)))
		if operand = x.Ite(isExact, operand, odd); from.n > 64 {
			operand = x.Ite(x.Le(size, x.powerOfTwo(64)), operand, x.unknown(term.Int, "an integer this large as an `f32` is not modelled"))
		}
		return x.narrowed(to, x.Convert(operand, term.Float))
	case to == f32Type && from.kind == kindInt && from.n <= 16:
		return x.Convert(operand, term.Float)
	case to.kind == kindFloat:
		return x.narrowed(to, x.Convert(operand, term.Float))
	case from.kind == kindBool:
		return x.Ite(operand, x.Int(1), x.Int(0))
	case from.kind == kindFloat:
		low, high := x.limits(to)
		inRange := x.Ite(x.Le(x.Convert(high, term.Float), operand), high, x.Convert(operand, term.Int))
		return x.Ite(x.IsNaN(operand), x.Int(0), x.Ite(x.Le(operand, x.Convert(low, term.Float)), low, inRange))
	case from.kind == kindNamed:
		return x.byVariant(from, v, func(variant int) *term.Term {
			return x.wrap(to, x.Const(term.Int, from.def.variants[variant].discriminant))
		})
	case to.covers(from):
		return operand
	}
	return x.wrap(to, operand)
}

// byVariant chooses a term by the variant of an enum, trying them in the order of their layout.
func (x *executor) byVariant(t *typ, v value, of func(variant int) *term.Term) *term.Term {
	count := len(t.def.variants)
	if x.spend(count); count == 0 {
		x.decline("an enum without variants")
	}
	variants := make([]int, count)
	for variant, position := range x.layoutOf(t.def) {
		variants[position] = variant
	}
	result := of(variants[count-1])
	for i := count - 2; i >= 0; i-- {
		result = x.Ite(x.isVariant(t, v, variants[i]), of(variants[i]), result)
	}
	return result
}

// rounded rounds a float to a whole number, given the step to take from its truncation.
func (x *executor) rounded(v *term.Term, step func(fraction *term.Term) *term.Term) *term.Term {
	limit := x.float(1 << 52) // from here on every float is whole
	truncated := x.Convert(v, term.Int)
	whole := x.Add(truncated, step(x.Sub(v, x.Convert(truncated, term.Float))))
	signedZero := x.Mul(v, x.float(0))
	result := x.Ite(x.Eq(whole, x.Int(0)), signedZero, x.Convert(whole, term.Float))
	return x.Ite(x.And(x.Lt(v, limit), x.Lt(x.Neg(limit), v)), result, v)
}

func (x *executor) floatMagnitude(v *term.Term) *term.Term {
	isNegative := x.Or(x.Lt(v, x.float(0)), x.Eq(v, x.float(math.Copysign(0, -1))))
	return x.Ite(isNegative, x.Neg(v), v)
}

// narrowed rounds a double to the nearest f32 if that is the type. An f32 is held as the double of the same value, and
// for + - * / rounding the exact result first to a double makes no difference.
func (x *executor) narrowed(t *typ, v *term.Term) *term.Term {
	if t != f32Type {
		return v
	}
	size := x.floatMagnitude(v)
	// Veltkamp's splitting keeps the leading 24 bits, rounded to even. Below the normal range the step is fixed.
	scaled, offset := x.Mul(v, x.float(1<<29+1)), x.float(0x1.8p-97)
	normal, small := x.Add(x.Sub(v, scaled), scaled), x.Sub(x.Add(v, offset), offset)
	return x.Ite(x.Le(size, x.float(0x1p-150)), x.Mul(v, x.float(0)),
		x.Ite(x.Lt(size, x.float(0x1p-126)), small,
			x.Ite(x.Lt(size, x.float(0x1.ffffffp127)), normal, x.Mul(v, x.float(math.Inf(1))))))
}
