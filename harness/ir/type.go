package ir

import (
	"fmt"
	"slices"
	"strings"
)

// Kind says which family a [Type] belongs to.
type Kind uint8

// The kinds of type.
const (
	KindUnit   Kind = iota // the result of an action that returns nothing
	KindBool               // bool
	KindNat                // 0 to 2^64-1; u64
	KindInt                // -2^63 to 2^63-1; i64
	KindByte               // 0 to 255; occurs only as the element of Bytes
	KindReal               // exact when a spec stands alone, f64 against a candidate
	KindString             // Unicode text, ordered by code point
	KindEnum               // a value is the index of its variant
	KindOpaque             // has equality only; a value is a Nat that names it
	KindRecord
	KindOption
	KindSet
	KindMap
	KindList
)

// Type is a SpeckDL type with aliases resolved. Types are immutable and never recursive.
type Type struct {
	Kind     Kind
	Name     string   // enums, opaque types and records (inline ones are named after their place)
	Key      *Type    // maps
	Elem     *Type    // the element of an option, set or list; the value of a map
	Fields   []Var    // records, in declaration order
	Variants []string // enums, in declaration order
}

// unhandled is the panic of a switch that meets a case which a valid speck never gives it.
func unhandled[T Op | Kind | Form](what T) string {
	return fmt.Sprintf("ir: no case for %T %d here", what, what)
}

// Var is a name with a type: a state variable, a parameter or a record field.
type Var struct {
	Name string
	Type *Type
}

// The types that have no parts.
var (
	Unit   = &Type{Kind: KindUnit}
	Bool   = &Type{Kind: KindBool}
	Nat    = &Type{Kind: KindNat}
	Int    = &Type{Kind: KindInt}
	Real   = &Type{Kind: KindReal}
	String = &Type{Kind: KindString}
	Bytes  = ListOf(&Type{Kind: KindByte})
)

// OptionOf is the type "elem | null".
func OptionOf(elem *Type) *Type { return &Type{Kind: KindOption, Elem: elem} }

// SetOf is the type Set(elem).
func SetOf(elem *Type) *Type { return &Type{Kind: KindSet, Elem: elem} }

// ListOf is the type List(elem).
func ListOf(elem *Type) *Type { return &Type{Kind: KindList, Elem: elem} }

// MapOf is the type Map(key, value).
func MapOf(key, value *Type) *Type { return &Type{Kind: KindMap, Key: key, Elem: value} }

// IsInteger reports whether values of t take part in integer arithmetic.
func (t *Type) IsInteger() bool {
	return t.Kind == KindNat || t.Kind == KindInt || t.Kind == KindByte
}

// IsNumber reports whether t is an integer type or Real.
func (t *Type) IsNumber() bool { return t.IsInteger() || t.Kind == KindReal }

// Bounds gives the least and greatest value of a type that is held as an integer.
func (t *Type) Bounds() (low, high Value, ok bool) {
	switch t.Kind {
	case KindNat, KindOpaque:
		return IntValue(0), maxNat, true
	case KindInt:
		return minInt, maxInt, true
	case KindByte:
		return IntValue(0), IntValue(255), true
	case KindEnum:
		return IntValue(0), IntValue(int64(len(t.Variants) - 1)), true
	case KindUnit, KindBool, KindReal, KindString, KindRecord, KindOption, KindSet, KindMap, KindList:
	}
	return Value{}, Value{}, false
}

// Equal reports whether two types are the same, names included.
func (t *Type) Equal(u *Type) bool {
	if t == nil || u == nil || t == u {
		return t == u
	}
	sameField := func(a, b Var) bool { return a.Name == b.Name && a.Type.Equal(b.Type) }
	return t.Kind == u.Kind && t.Name == u.Name && t.Key.Equal(u.Key) && t.Elem.Equal(u.Elem) &&
		slices.Equal(t.Variants, u.Variants) && slices.EqualFunc(t.Fields, u.Fields, sameField)
}

// IndexOf finds a name among variables or fields, or gives -1.
func IndexOf(vars []Var, name string) int {
	return slices.IndexFunc(vars, func(v Var) bool { return v.Name == name })
}

// String spells the type as SpeckDL does.
func (t *Type) String() string {
	switch t.Kind {
	case KindOption:
		return "Option(" + t.Elem.String() + ")"
	case KindSet:
		return "Set(" + t.Elem.String() + ")"
	case KindMap:
		return "Map(" + t.Key.String() + ", " + t.Elem.String() + ")"
	case KindList:
		if t.Elem.Kind == KindByte {
			return "Bytes"
		}
		return "List(" + t.Elem.String() + ")"
	case KindEnum, KindOpaque, KindRecord:
		return t.Name
	case KindUnit, KindBool, KindNat, KindInt, KindByte, KindReal, KindString:
		return strings.Fields("Unit Bool Nat Int Byte Real String")[t.Kind]
	}
	panic(unhandled(t.Kind))
}

// Reals says which arithmetic stands behind the type Real.
type Reals uint8

// The two readings of Real.
const (
	ExactReals Reals = iota // rationals: a spec checked alone
	FloatReals              // IEEE 754 binary64: a spec against a candidate
)

// Zero is the value of a variable that init leaves out: zero, false, empty,
// absent or the first variant.
func (t *Type) Zero(reals Reals) Value {
	switch t.Kind {
	case KindBool:
		return BoolValue(false)
	case KindReal:
		return IntValue(0).ToReal(reals)
	case KindString:
		return StringValue("")
	case KindUnit, KindRecord:
		fields := make([]Value, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = field.Type.Zero(reals)
		}
		return TupleValue(fields...)
	case KindOption:
		return NoneValue()
	case KindSet:
		return SetValue()
	case KindMap:
		return EmptyMap()
	case KindList:
		return ListValue()
	case KindNat, KindInt, KindByte, KindEnum, KindOpaque:
		return IntValue(0)
	}
	panic(unhandled(t.Kind))
}
