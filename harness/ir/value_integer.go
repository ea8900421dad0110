package ir

import (
	"cmp"
	"math"
	"math/big"
)

var (
	minInt = IntValue(math.MinInt64)
	maxInt = IntValue(math.MaxInt64)
	maxNat = NatValue(math.MaxUint64)
)

// IntValue makes an integer.
func IntValue(n int64) Value { return Value{small: n} }

// NatValue makes an integer from an unsigned one.
func NatValue(n uint64) Value {
	if n <= math.MaxInt64 {
		return IntValue(int64(n))
	}
	return BigValue(new(big.Int).SetUint64(n))
}

// BigValue makes an integer of any size. It keeps n.
func BigValue(n *big.Int) Value {
	if n.IsInt64() {
		return IntValue(n.Int64())
	}
	return Value{box: &box{wide: n}}
}

// Int64 reads an integer, if it fits.
func (v Value) Int64() (n int64, fits bool) { return v.small, v.box == nil }

// Big reads an integer of any size. The caller must not change it.
func (v Value) Big() *big.Int {
	if v.box != nil {
		return v.box.wide
	}
	return big.NewInt(v.small)
}

// Sign is -1, 0 or 1 for an integer.
func (v Value) Sign() int { return compareIntegers(v, Value{}) }

func compareIntegers(v, w Value) int {
	switch {
	case v.box == nil && w.box == nil:
		return cmp.Compare(v.small, w.small)
	case v.box == nil:
		return -w.box.wide.Sign()
	case w.box == nil:
		return v.box.wide.Sign()
	default:
		return v.box.wide.Cmp(w.box.wide)
	}
}

// Add is the exact sum of two integers.
func (v Value) Add(w Value) Value {
	if sum := v.small + w.small; v.box == nil && w.box == nil && (sum > v.small) == (w.small > 0) {
		return IntValue(sum)
	}
	return BigValue(new(big.Int).Add(v.Big(), w.Big()))
}

// Sub is the exact difference of two integers.
func (v Value) Sub(w Value) Value {
	if diff := v.small - w.small; v.box == nil && w.box == nil && (diff < v.small) == (w.small > 0) {
		return IntValue(diff)
	}
	return BigValue(new(big.Int).Sub(v.Big(), w.Big()))
}

// Mul is the exact product of two integers.
func (v Value) Mul(w Value) Value {
	if v.isNarrow() && w.isNarrow() {
		return IntValue(v.small * w.small)
	}
	return BigValue(new(big.Int).Mul(v.Big(), w.Big()))
}

// QuoRem divides two integers, truncating toward zero. The divisor must not be zero.
func (v Value) QuoRem(w Value) (quotient, remainder Value) {
	if v.isNarrow() && w.isNarrow() {
		return IntValue(v.small / w.small), IntValue(v.small % w.small)
	}
	q, r := new(big.Int).QuoRem(v.Big(), w.Big(), new(big.Int))
	return BigValue(q), BigValue(r)
}

// isNarrow reports whether products and quotients of such values fit in int64.
func (v Value) isNarrow() bool { return v.box == nil && v.small == int64(int32(v.small)) }
