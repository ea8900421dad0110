package term

import (
	"math"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// applyPrimitive works out an operation on numbers or strings, for the
// simplifier and the evaluator alike.
func applyPrimitive(t *Term, x, y, z ir.Value) ir.Value {
	switch t.Op { //nolint:exhaustive // the arithmetic below panics on the rest
	case OpLe:
		if x.Form() == ir.FormFloat {
			return ir.BoolValue(x.Float() <= y.Float())
		}
		return ir.BoolValue(ir.Compare(x, y) <= 0)
	case OpOutside:
		return ir.BoolValue(ir.Compare(x, y) < 0 || ir.Compare(x, z) > 0)
	case OpConvert:
		return convert(x, t.Sort)
	case OpJoin:
		return ir.StringValue(x.Text() + y.Text())
	case OpChars:
		return ir.IntValue(int64(utf8.RuneCountInString(x.Text())))
	case OpBytes:
		return ir.IntValue(int64(len(x.Text())))
	case OpSubstring:
		return ir.BoolValue(strings.Contains(x.Text(), y.Text()))
	case OpPrefix:
		return ir.BoolValue(strings.HasPrefix(x.Text(), y.Text()))
	case OpSuffix:
		return ir.BoolValue(strings.HasSuffix(x.Text(), y.Text()))
	case OpDecimal:
		return ir.StringValue(x.Big().String())
	}
	switch t.Sort.Kind { //nolint:exhaustive // the default panics
	case KindFloat:
		return ir.FloatValue(floatArithmetic(t.Op, x.Float(), y.Float()))
	case KindReal:
		return ir.RationalValue(realArithmetic(t.Op, x, y))
	case KindInt:
		return integerArithmetic(t.Op, x, y)
	default:
		panic(Unhandled(t.Op))
	}
}

func convert(x ir.Value, sort *Sort) ir.Value {
	switch {
	case sort == Real:
		return x.ToReal(ir.ExactReals)
	case sort == Float:
		return x.ToReal(ir.FloatReals)
	case math.IsNaN(x.Float()) || math.IsInf(x.Float(), 0):
		return ir.IntValue(0)
	default:
		truncated, _ := big.NewFloat(x.Float()).Int(nil)
		return ir.BigValue(truncated)
	}
}

func integerArithmetic(op Op, x, y ir.Value) ir.Value {
	switch op { //nolint:exhaustive // the default panics
	case OpAdd:
		return x.Add(y)
	case OpSub:
		return x.Sub(y)
	case OpMul:
		return x.Mul(y)
	case OpNeg:
		return ir.IntValue(0).Sub(x)
	case OpBitAnd:
		return ir.BigValue(new(big.Int).And(x.Big(), y.Big()))
	case OpBitOr:
		return ir.BigValue(new(big.Int).Or(x.Big(), y.Big()))
	case OpBitXor:
		return ir.BigValue(new(big.Int).Xor(x.Big(), y.Big()))
	case OpDiv, OpMod:
		return euclidean(op, x, y)
	default:
		panic(Unhandled(op))
	}
}

func euclidean(op Op, x, y ir.Value) ir.Value {
	if y.Sign() == 0 {
		return y
	}
	quotient, remainder := x.QuoRem(y)
	if remainder.Sign() < 0 {
		direction := ir.IntValue(int64(y.Sign()))
		quotient, remainder = quotient.Sub(direction), remainder.Add(y.Mul(direction))
	}
	if op == OpDiv {
		return quotient
	}
	return remainder
}

func realArithmetic(op Op, x, y ir.Value) *big.Rat {
	result := new(big.Rat)
	switch {
	case op == OpNeg:
		return result.Neg(x.Rational())
	case op == OpAdd:
		return result.Add(x.Rational(), y.Rational())
	case op == OpSub:
		return result.Sub(x.Rational(), y.Rational())
	case op == OpMul:
		return result.Mul(x.Rational(), y.Rational())
	case op != OpDiv:
		panic(Unhandled(op))
	case y.Rational().Sign() == 0:
		return result
	default:
		return result.Quo(x.Rational(), y.Rational())
	}
}

func floatArithmetic(op Op, x, y float64) float64 {
	switch op { //nolint:exhaustive // the default panics
	case OpNeg:
		return -x
	case OpAdd:
		return x + y
	case OpSub:
		return x - y
	case OpMul:
		return x * y
	case OpDiv:
		return x / y
	default:
		panic(Unhandled(op))
	}
}
