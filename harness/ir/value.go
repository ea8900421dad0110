package ir

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// Form says how a [Value] is held. Enums, opaque values and bytes are FormInt;
// records and the unit value are FormTuple.
type Form uint8

// The forms of value.
const (
	FormInt Form = iota
	FormBool
	FormRational
	FormFloat
	FormString
	FormTuple
	FormOption
	FormSet
	FormMap
	FormList
)

// Value is an immutable concrete value. It does not know its [Type].
// The zero Value is the integer 0.
type Value struct {
	form  Form
	small int64 // a boolean, the bits of a float, or an integer that fits
	box   *box
}

type box struct {
	wide     *big.Int // set only for integers outside int64
	rational *big.Rat
	text     string
	items    []Value // sorted and distinct for the elements of a set and the keys of a map
	values   []Value // the values of a map, beside its keys
}

// BoolValue makes a boolean.
func BoolValue(b bool) Value {
	if b {
		return Value{form: FormBool, small: 1}
	}
	return Value{form: FormBool}
}

// RationalValue makes an exact real. It keeps r.
func RationalValue(r *big.Rat) Value { return Value{form: FormRational, box: &box{rational: r}} }

// FloatValue makes a binary64 number. All NaNs are one value.
func FloatValue(f float64) Value {
	if math.IsNaN(f) {
		f = math.NaN()
	}
	return Value{form: FormFloat, small: int64(math.Float64bits(f))}
}

// StringValue makes a string.
func StringValue(s string) Value { return Value{form: FormString, box: &box{text: s}} }

// TupleValue makes a record from its fields in declaration order. It keeps the slice.
func TupleValue(fields ...Value) Value { return compound(FormTuple, fields) }

// NoneValue makes an absent optional.
func NoneValue() Value { return Value{form: FormOption} }

// SomeValue makes a present optional.
func SomeValue(v Value) Value { return compound(FormOption, []Value{v}) }

func compound(form Form, items []Value) Value {
	if len(items) == 0 {
		return Value{form: form}
	}
	return Value{form: form, box: &box{items: items}}
}

// Form says how v is held.
func (v Value) Form() Form { return v.form }

// Bool reads a boolean.
func (v Value) Bool() bool { return v.small != 0 }

// Rational reads an exact real. The caller must not change it.
func (v Value) Rational() *big.Rat { return v.box.rational }

// Float reads a binary64 number.
func (v Value) Float() float64 { return math.Float64frombits(uint64(v.small)) }

// Text reads a string.
func (v Value) Text() string { return v.box.text }

// Items gives the fields of a record, the content of an optional (none or one),
// the elements of a list, or the sorted elements of a set or keys of a map.
// The caller must not change them.
func (v Value) Items() []Value {
	if v.box == nil {
		return nil
	}
	return v.box.items
}

// Equal reports whether two values are the same. Unlike IEEE 754 equality it is
// reflexive, and it tells the two zeros apart.
func (v Value) Equal(w Value) bool { return v == w || Compare(v, w) == 0 }

// Compare is a total order on values: numeric on numbers, by code point on
// strings, and lexicographic on everything that has parts.
func Compare(v, w Value) int {
	if v.form != w.form {
		return cmp.Compare(v.form, w.form)
	}
	switch v.form {
	case FormInt, FormBool:
		return compareIntegers(v, w)
	case FormRational:
		return v.Rational().Cmp(w.Rational())
	case FormFloat:
		return cmp.Or(cmp.Compare(v.Float(), w.Float()), cmp.Compare(v.small, w.small))
	case FormString:
		return cmp.Compare(v.Text(), w.Text())
	case FormTuple, FormOption, FormSet, FormMap, FormList:
		if order := slices.CompareFunc(v.Items(), w.Items(), Compare); order != 0 {
			return order
		}
		return slices.CompareFunc(v.MapValues(), w.MapValues(), Compare)
	}
	panic(unhandled(v.form))
}

// ToReal converts an integer or an exact real to the given reading of Real,
// rounding to nearest even where that is binary64.
func (v Value) ToReal(reals Reals) Value {
	if v.form == FormInt {
		v = RationalValue(new(big.Rat).SetInt(v.Big()))
	}
	if reals == FloatReals && v.form == FormRational {
		nearest, _ := v.Rational().Float64()
		return FloatValue(nearest)
	}
	return v
}
