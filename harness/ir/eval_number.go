package ir

import (
	"math"
	"math/big"
	"slices"
)

func isZero(v Value) bool {
	switch v.form { //nolint:exhaustive // the default panics
	case FormFloat:
		return v.Float() == 0
	case FormRational:
		return v.Rational().Sign() == 0
	case FormInt:
		return v.Sign() == 0
	default:
		panic(unhandled(v.form))
	}
}

func negate(v Value) Value {
	switch v.form { //nolint:exhaustive // the default panics
	case FormFloat:
		return FloatValue(-v.Float())
	case FormRational:
		return RationalValue(new(big.Rat).Neg(v.Rational()))
	case FormInt:
		return Value{}.Sub(v)
	default:
		panic(unhandled(v.form))
	}
}

// arithmetic applies a binary operation to two numbers of one form. A divisor is not zero.
func arithmetic(op Op, a, b Value) Value {
	if op == OpMin || op == OpMax {
		return extreme(op, a, b)
	}
	switch a.form { //nolint:exhaustive // the default panics
	case FormFloat:
		return FloatValue(floatArithmetic(op, a.Float(), b.Float()))
	case FormRational:
		return RationalValue(rationalArithmetic(op, a.Rational(), b.Rational()))
	case FormInt:
		return integerArithmetic(op, a, b)
	default:
		panic(unhandled(a.form))
	}
}

func integerArithmetic(op Op, a, b Value) Value {
	switch op { //nolint:exhaustive // the default panics
	case OpAdd:
		return a.Add(b)
	case OpSub:
		return a.Sub(b)
	case OpMul:
		return a.Mul(b)
	case OpDiv:
		quotient, _ := a.QuoRem(b)
		return quotient
	case OpMod:
		_, remainder := a.QuoRem(b)
		return remainder
	default:
		panic(unhandled(op))
	}
}

// extreme passes over a NaN, as Rust's f64::min and f64::max do.
func extreme(op Op, a, b Value) Value {
	beats := OpLt
	if op == OpMax {
		beats = OpGt
	}
	if compares(beats, b, a) || a.form == FormFloat && math.IsNaN(a.Float()) {
		return b
	}
	return a
}

func floatArithmetic(op Op, a, b float64) float64 {
	switch op { //nolint:exhaustive // the default panics
	case OpAdd:
		return a + b
	case OpSub:
		return a - b
	case OpMul:
		return a * b
	case OpDiv:
		return a / b
	default:
		panic(unhandled(op))
	}
}

func rationalArithmetic(op Op, a, b *big.Rat) *big.Rat {
	switch op { //nolint:exhaustive // the default panics
	case OpAdd:
		return new(big.Rat).Add(a, b)
	case OpSub:
		return new(big.Rat).Sub(a, b)
	case OpMul:
		return new(big.Rat).Mul(a, b)
	case OpDiv:
		return new(big.Rat).Quo(a, b)
	default:
		panic(unhandled(op))
	}
}

// compares applies a comparison. On floats it is IEEE 754's, also inside records and collections.
func compares(op Op, a, b Value) bool {
	switch op { //nolint:exhaustive // the default panics
	case OpEq:
		return equals(a, b)
	case OpNe:
		return !equals(a, b)
	case OpGt:
		return compares(OpLt, b, a)
	case OpGe:
		return compares(OpLe, b, a)
	case OpLe:
		return compares(OpLt, a, b) || equals(a, b)
	case OpLt:
		if a.form == FormFloat {
			return a.Float() < b.Float()
		}
		return Compare(a, b) < 0
	default:
		panic(unhandled(op))
	}
}

func equals(a, b Value) bool {
	switch a.form {
	case FormFloat:
		return a.Float() == b.Float()
	case FormTuple, FormOption, FormSet, FormMap, FormList:
		return slices.EqualFunc(a.Items(), b.Items(), equals) && slices.EqualFunc(a.MapValues(), b.MapValues(), equals)
	case FormInt, FormBool, FormRational, FormString:
		return a.Equal(b)
	}
	panic(unhandled(a.form))
}
