package arith

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
)

// Value is an element of a domain: a [Rational] under Real, an [IEEE] under Float, and
// otherwise a *big.Int. Two values of one domain are the same if they print the same.
type Value interface{ String() string }

// Rational is an exact real.
type Rational struct{ *big.Rat }

func (r Rational) String() string { return r.RatString() }

// IEEE is a floating-point value of either width.
type IEEE float64

func (f IEEE) String() string {
	if math.Abs(float64(f)) < 1<<53 && float64(f) == math.Trunc(float64(f)) {
		return strconv.FormatFloat(float64(f), 'f', 0, 64)
	}
	return strconv.FormatFloat(float64(f), 'g', -1, 64)
}

// FromInteger is the value that an integer stands for.
func (in Interpretation) FromInteger(n *big.Int) Value {
	switch {
	case in.Kind == Real:
		return Rational{new(big.Rat).SetInt(n)}
	case in.Kind == Float && in.Width == 32:
		rounded, _ := new(big.Float).SetInt(n).Float32()
		return IEEE(rounded)
	case in.Kind == Float:
		rounded, _ := new(big.Float).SetInt(n).Float64()
		return IEEE(rounded)
	case in.IsFinite():
		residue := in.residue(n)
		if in.Kind == Signed && residue.Bit(in.Width-1) == 1 {
			residue.Sub(residue, in.Modulus)
		}
		return residue
	default:
		return n
	}
}

// FromFloat rounds to the interpretation's width. Rounding first to 64 bits and then to
// 32 does no harm to one operation on 32-bit operands: 53 is at least twice 24 plus 2.
func (in Interpretation) FromFloat(f float64) Value {
	if in.Width == 32 {
		return IEEE(float32(f))
	}
	return IEEE(f)
}

func (in Interpretation) residue(n *big.Int) *big.Int { return new(big.Int).Mod(n, in.Modulus) }

// Opposite is the negation of a value.
func (in Interpretation) Opposite(a Value) Value {
	switch a := a.(type) {
	case IEEE:
		return -a
	case Rational:
		return Rational{new(big.Rat).Neg(a.Rat)}
	default:
		return in.FromInteger(new(big.Int).Neg(a.(*big.Int)))
	}
}

// Apply computes a binary operation. It gives nil where the interpretation leaves the result open.
func (in Interpretation) Apply(op Op, a, b Value) Value {
	switch a := a.(type) {
	case IEEE:
		return in.FromFloat(applyFloat(op, float64(a), float64(b.(IEEE))))
	case Rational:
		return applyRational(op, a.Rat, b.(Rational).Rat)
	default:
		if result := in.applyInteger(op, a.(*big.Int), b.(*big.Int)); result != nil {
			return in.FromInteger(result)
		}
		return nil
	}
}

func applyFloat(op Op, a, b float64) float64 {
	switch op {
	case Add:
		return a + b
	case Subtract:
		return a - b
	case Multiply:
		return a * b
	case Divide:
		return a / b
	default:
		return math.Remainder(a, b)
	}
}

func applyRational(op Op, a, b *big.Rat) Value {
	switch result := new(big.Rat); {
	case op == Add:
		return Rational{result.Add(a, b)}
	case op == Subtract:
		return Rational{result.Sub(a, b)}
	case op == Multiply:
		return Rational{result.Mul(a, b)}
	case op == Divide && b.Sign() != 0:
		return Rational{result.Quo(a, b)}
	default:
		return nil
	}
}

func (in Interpretation) applyInteger(op Op, a, b *big.Int) *big.Int {
	switch result := new(big.Int); {
	case op == Add:
		return result.Add(a, b)
	case op == Subtract:
		return result.Sub(a, b)
	case op == Multiply:
		return result.Mul(a, b)
	case in.IsFinite() && in.Modulus.BitLen() == 1:
		return result
	case in.IsWord():
		return divideWords(op, a, b)
	case in.Kind == Quot:
		if result.ModInverse(b, in.Modulus) == nil {
			return nil
		}
		return result.Mul(result, a)
	case b.Sign() == 0:
		return nil
	case op == Divide:
		return result.Div(a, b)
	default:
		return result.Mod(a, b)
	}
}

// divideWords follows SMT-LIB, which defines division by zero for bit-vectors.
func divideWords(op Op, a, b *big.Int) *big.Int {
	switch {
	case b.Sign() != 0 && op == Divide:
		return new(big.Int).Quo(a, b)
	case b.Sign() != 0:
		return new(big.Int).Rem(a, b)
	case op == Remain:
		return a
	case a.Sign() < 0:
		return big.NewInt(1)
	default:
		return big.NewInt(-1)
	}
}

// Compare decides a comparison of two values.
func (in Interpretation) Compare(a Value, sign Comparison, b Value) bool {
	switch a := a.(type) {
	case IEEE:
		if math.IsNaN(float64(a)) || math.IsNaN(float64(b.(IEEE))) {
			return sign == Unequal
		}
		return sign.Accepts(cmp.Compare(a, b.(IEEE)))
	case Rational:
		return sign.Accepts(a.Cmp(b.(Rational).Rat))
	default:
		x, y := a.(*big.Int), b.(*big.Int)
		if in.Kind == Mod || in.Kind == Equiv {
			x, y = in.residue(x), in.residue(y)
		}
		return sign.Accepts(x.Cmp(y))
	}
}

// Bits is the size of a value.
func Bits(v Value) int {
	switch v := v.(type) {
	case *big.Int:
		return v.BitLen()
	case Rational:
		return v.Num().BitLen() + v.Denom().BitLen()
	default:
		return 64
	}
}
