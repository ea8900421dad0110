package term

import (
	"math/big"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// primitive builds an operation on scalars or strings, and works it out if its
// arguments are constants.
func (b *Builder) primitive(op Op, sort *Sort, index int, args ...*Term) *Term {
	head := Term{Op: op, Sort: sort, Index: index}
	var values [3]ir.Value
	for i, arg := range args {
		if arg.Op != OpConst {
			return b.intern(&head, args)
		}
		values[i] = arg.Value
	}
	if tooBulky(&head, values[0], values[1]) {
		return b.Unknown(sort, "a number or string this large is not modelled")
	}
	return b.Const(sort, applyPrimitive(&head, values[0], values[1], values[2]))
}

func isInteger(t *Term, n int64) bool {
	value, ok := t.Int64()
	return ok && value == n
}

// Le is x <= y on numbers or strings.
func (b *Builder) Le(x, y *Term) *Term {
	mustBe(x.Sort, y)
	switch {
	case x == y && x.Sort != Float:
		return b.True
	case y.Op == OpConst && choosesConstants(x):
		return b.Ite(x.Args[0], b.Le(x.Args[1], y), b.Le(x.Args[2], y))
	case x.Op == OpConst && choosesConstants(y):
		return b.Ite(y.Args[0], b.Le(x, y.Args[1]), b.Le(x, y.Args[2]))
	case x.Op == OpConst && y.Op != OpConst && x.Sort == Int:
		// The constant always stands on the right, so "x > 0" and "x >= 1" are one term.
		return b.Not(b.Le(y, b.Sub(x, b.Int(1))))
	}
	return b.primitive(OpLe, Bool, 0, x, y)
}

// Lt is x < y on numbers or strings.
func (b *Builder) Lt(x, y *Term) *Term {
	if x.Sort == Float {
		return b.And(b.Le(x, y), b.Not(b.Le(y, x)))
	}
	return b.Not(b.Le(y, x))
}

// Add is x + y.
func (b *Builder) Add(x, y *Term) *Term {
	mustBe(x.Sort, y)
	if x.Op == OpConst {
		x, y = y, x
	}
	if y.Op == OpConst && y.Sort == Int && x.Op == OpAdd {
		for i, arg := range x.Args {
			if arg.Op == OpConst {
				return b.Add(x.Args[1-i], b.Add(arg, y))
			}
		}
	}
	if isInteger(y, 0) {
		return x
	}
	return b.primitive(OpAdd, x.Sort, 0, x, y)
}

// Sub is x - y.
func (b *Builder) Sub(x, y *Term) *Term {
	mustBe(x.Sort, y)
	switch {
	case x.Sort == Int && x == y:
		return b.Int(0)
	case x.Sort == Int && y.Op == OpConst:
		return b.Add(x, b.Neg(y))
	}
	return b.primitive(OpSub, x.Sort, 0, x, y)
}

// Mul is x * y.
func (b *Builder) Mul(x, y *Term) *Term {
	mustBe(x.Sort, y)
	switch {
	case isInteger(x, 0) || isInteger(y, 1):
		return x
	case isInteger(y, 0) || isInteger(x, 1):
		return y
	}
	return b.primitive(OpMul, x.Sort, 0, x, y)
}

// Neg is -x.
func (b *Builder) Neg(x *Term) *Term { return b.primitive(OpNeg, x.Sort, 0, x) }

// Div is Euclidean division of integers, or ordinary division of reals or floats.
func (b *Builder) Div(x, y *Term) *Term {
	mustBe(x.Sort, y)
	if isInteger(y, 1) {
		return x
	}
	return b.primitive(OpDiv, x.Sort, 0, x, y)
}

// Mod is the Euclidean remainder of integers: never negative.
func (b *Builder) Mod(x, y *Term) *Term {
	mustBe(Int, x, y)
	return b.primitive(OpMod, Int, 0, x, y)
}

// Quo divides integers, truncating toward zero. Where the dividend is known not
// to be negative, [Builder.Div] is the same and cheaper.
func (b *Builder) Quo(x, y *Term) *Term {
	return b.Ite(b.Le(b.Int(0), x), b.Div(x, y), b.Neg(b.Div(b.Neg(x), y)))
}

// Rem is the remainder that goes with [Builder.Quo]: it takes the dividend's sign.
func (b *Builder) Rem(x, y *Term) *Term {
	return b.Ite(b.Le(b.Int(0), x), b.Mod(x, y), b.Neg(b.Mod(b.Neg(x), y)))
}

// Min is the lesser of two numbers. As in Rust, a NaN loses to a number.
func (b *Builder) Min(x, y *Term) *Term { return b.Ite(b.Or(b.Le(x, y), b.IsNaN(y)), x, y) }

// Max is the greater of two numbers. As in Rust, a NaN loses to a number.
func (b *Builder) Max(x, y *Term) *Term {
	if x.Sort == Float { // of the two zeros it is the first, as for Min
		return b.Ite(b.Or(b.Le(y, x), b.IsNaN(y)), x, y)
	}
	return b.Ite(b.Le(x, y), y, x)
}

// IsNaN is false for everything but a float that is not a number.
func (b *Builder) IsNaN(x *Term) *Term { return b.Not(b.Le(x, x)) }

// Outside says that an integer does not lie in [low, high]. Every overflow check
// should be built with it: [Builder.Loop] knows how such checks behave in a sum.
func (b *Builder) Outside(x *Term, low, high ir.Value) *Term {
	mustBe(Int, x)
	if choosesConstants(x) {
		return b.Ite(x.Args[0], b.Outside(x.Args[1], low, high), b.Outside(x.Args[2], low, high))
	}
	return b.primitive(OpOutside, Bool, 0, x, b.Const(Int, low), b.Const(Int, high))
}

// Wrap brings an integer into [low, high] by adding a multiple of that range's size.
func (b *Builder) Wrap(x *Term, low, high ir.Value) *Term {
	least, size := b.Const(Int, low), b.Const(Int, high.Sub(low).Add(ir.IntValue(1)))
	return b.Ite(b.Outside(x, low, high), b.Add(b.Mod(b.Sub(x, least), size), least), x)
}

// Convert turns an integer into a Real or the nearest Float, or truncates a finite Float to an Int.
func (b *Builder) Convert(x *Term, sort *Sort) *Term {
	if x.Sort == sort {
		return x
	}
	return b.primitive(OpConvert, sort, 0, x)
}

// Bitwise is OpBitAnd, OpBitOr or OpBitXor on integers in [0, 2^width).
func (b *Builder) Bitwise(op Op, width int, x, y *Term) *Term {
	mustBe(Int, x, y)
	if x.Op == OpConst {
		x, y = y, x
	}
	if op == OpBitAnd && y.Op == OpConst {
		// A mask of low bits is a remainder, which solvers take far better.
		modulus := new(big.Int).Add(y.Value.Big(), big.NewInt(1))
		if modulus.Sign() > 0 && int(modulus.TrailingZeroBits()) == modulus.BitLen()-1 {
			return b.Mod(x, b.Const(Int, ir.BigValue(modulus)))
		}
	}
	return b.primitive(op, Int, width, x, y)
}
