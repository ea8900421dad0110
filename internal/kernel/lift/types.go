package lift

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

type kind uint8

const (
	kindVar kind = iota // not yet inferred
	kindNever
	kindBool
	kindInt
	kindFloat
	kindChar
	kindStr
	kindRef
	kindTuple
	kindArray
	kindSlice
	kindNamed // a struct or an enum, the file's own or the library's
	kindFunc  // any closure or function: args are its parameters and then its result
	kindParam // the n-th generic parameter
	kindConst // the value n of a const parameter
)

// class limits what an inference variable may become.
type class uint8

const (
	classAny class = iota
	classInt
	classFloat
)

// typ is a Rust type without lifetimes. Only an inference variable ever changes.
type typ struct {
	kind   kind
	class  class
	mut    bool // of a reference
	signed bool
	n      int    // the bits of a number, the length of an array, the index of a parameter
	name   string // of a primitive or a parameter
	def    *typeDef
	args   []*typ
	link   *typ // what a variable has turned out to be
}

func integer(name string) *typ {
	return &typ{kind: kindInt, name: name, n: rust.IntegerBits(name), signed: name[0] == 'i'}
}

var (
	neverType = &typ{kind: kindNever, name: "!"}
	unitType  = &typ{kind: kindTuple}
	boolType  = &typ{kind: kindBool, name: "bool"}
	floatType = &typ{kind: kindFloat, name: "f64", n: 64}
	f32Type   = &typ{kind: kindFloat, name: "f32", n: 32}
	charType  = &typ{kind: kindChar, name: "char"}
	strType   = &typ{kind: kindStr, name: "str"}
	u8Type    = integer("u8")
	u32Type   = integer("u32")
	u64Type   = integer("u64")
	usizeType = integer("usize")
	i32Type   = integer("i32")
	i64Type   = integer("i64")
	isizeType = integer("isize")
	u128Type  = integer("u128")
	i128Type  = integer("i128")

	primitives = []*typ{
		u64Type, i64Type, boolType, usizeType, strType, floatType, u32Type, i32Type, u8Type, charType, isizeType,
		integer("i8"), integer("u16"), integer("i16"), u128Type, i128Type, f32Type,
	}
)

func primitive(name string) *typ {
	for _, t := range primitives {
		if t.name == name {
			return t
		}
	}
	return nil
}

func refTo(t *typ, mut bool) *typ { return &typ{kind: kindRef, mut: mut, args: []*typ{t}} }
func sliceOf(t *typ) *typ         { return &typ{kind: kindSlice, args: []*typ{t}} }
func tupleOf(parts ...*typ) *typ  { return &typ{kind: kindTuple, args: parts} }
func arrayOf(t *typ, n int) *typ  { return &typ{kind: kindArray, n: n, args: []*typ{t}} }

func constType(n int) *typ { return &typ{kind: kindConst, n: n} }

// sizedBy is an array whose length may be a parameter or a variable. Until that is known it is a second argument.
func sizedBy(elem, length *typ) *typ {
	switch length = length.head(); {
	case length.kind != kindConst:
		return &typ{kind: kindArray, n: -1, args: []*typ{elem, length}}
	case length.n > maxWeight:
		decline(rust.Position{}, "an array of more than %d elements", maxWeight)
	}
	return arrayOf(elem, length.n)
}

// length is that of an array, as a type.
func (t *typ) length() *typ {
	if t.n < 0 {
		return t.last()
	}
	return constType(t.n)
}

// parameters gives the types that stand for some generics.
func parameters(names []string) []*typ {
	params := make([]*typ, len(names))
	for i, name := range names {
		params[i] = &typ{kind: kindParam, name: name, n: i}
	}
	return params
}

func funcOf(params []*typ, result *typ) *typ {
	return &typ{kind: kindFunc, args: append(slices.Clip(params), result)}
}

// head follows inference variables to what is known of the type.
func (t *typ) head() *typ {
	for t.link != nil {
		t = t.link
	}
	return t
}

// elem is the first argument: what is referred to, held or iterated over.
func (t *typ) elem() *typ { return t.args[0].head() }

func (t *typ) last() *typ { return t.args[len(t.args)-1].head() }

// peeled is the type behind any references.
func (t *typ) peeled() *typ {
	for t = t.head(); t.kind == kindRef; {
		t = t.elem()
	}
	return t
}

func (t *typ) isInt() bool { return t.kind == kindInt || t.kind == kindVar && t.class == classInt }
func (t *typ) isFloat() bool {
	return t.kind == kindFloat || t.kind == kindVar && t.class == classFloat
}
func (t *typ) isNumber() bool { return t.isInt() || t.isFloat() }
func (t *typ) isOpen() bool   { return t.kind == kindVar && t.class == classAny }
func (t *typ) isUnit() bool   { return t.kind == kindTuple && len(t.args) == 0 }
func (t *typ) isText() bool   { return t.kind == kindStr || t.is(formString) }
func (t *typ) is(f form) bool { return t.def != nil && t.def.form == f }
func (t *typ) isOwn() bool    { return t.def != nil && t.def.crate != nil }

// isAbstract reports whether t is a type of which generic code knows only the bounds.
func (t *typ) isAbstract() bool { return t.kind == kindParam || t.is(formAssociated) }

// isStandIn reports whether t stands for many of Rust's types: for every closure, or every iterator.
func (t *typ) isStandIn() bool { return t.kind == kindFunc || t.is(formIterator) }

func (t *typ) isVariable() bool { return t.kind == kindVar }

// isRecord reports whether t is a struct, a tuple or an array, whose values are held as a *record.
func (t *typ) isRecord() bool { return t.kind == kindTuple || t.kind == kindArray || t.is(formStruct) }

// isSequence reports whether t is an array, a slice, a Vec or a VecDeque.
func (t *typ) isSequence() bool { return t.kind == kindArray || t.kind == kindSlice || t.is(formList) }

// mentions reports whether t or one of its arguments, at any depth, passes the test.
func (t *typ) mentions(test func(*typ) bool) bool {
	t = t.head()
	return test(t) || slices.ContainsFunc(t.args, func(arg *typ) bool { return arg.mentions(test) })
}

// maxTypeSize bounds every type, since a few lines can double one many times over.
const maxTypeSize = 256

func (t *typ) isHuge() bool {
	if len(t.head().args) == 0 {
		return false
	}
	size := 0
	return t.mentions(func(*typ) bool { size++; return size > maxTypeSize })
}

// with replaces generic parameters by args, and inference variables by what they stand for.
func (t *typ) with(args []*typ) *typ {
	if t = t.head(); t.kind == kindParam && len(args) > 0 {
		return args[t.n]
	}
	return t.mapArgs(func(arg *typ) *typ { return arg.with(args) })
}

// mapAssociated replaces each associated type in t, innermost first.
func (t *typ) mapAssociated(f func(*typ) *typ) *typ {
	if t = t.head().mapArgs(func(arg *typ) *typ { return arg.mapAssociated(f) }); t.is(formAssociated) {
		return f(t)
	}
	return t
}

func (t *typ) mapArgs(f func(*typ) *typ) *typ {
	result := t
	for i, arg := range t.args {
		if replaced := f(arg); replaced != arg {
			if result == t {
				copied := *t
				copied.args = slices.Clone(t.args)
				result = &copied
			}
			result.args[i] = replaced
		}
	}
	if t.kind == kindArray && t.n < 0 && result != t {
		return sizedBy(result.args[0], result.args[1])
	}
	return result
}

func sameHead(a, b *typ) bool {
	return a.kind == b.kind && a.def == b.def && a.n == b.n && a.mut == b.mut && len(a.args) == len(b.args) &&
		(a == b || a.kind != kindInt && a.kind != kindVar)
}

func sameType(a, b *typ) bool {
	a, b = a.head(), b.head()
	return a == b || sameHead(a, b) && slices.EqualFunc(a.args, b.args, sameType)
}

// parts gives the types of the elements of a tuple or an array, or of the fields of a variant.
func (t *typ) parts(variant int) []*typ {
	switch {
	case t.kind == kindTuple:
		return t.args
	case t.kind == kindArray && t.n < 0:
		decline(rust.Position{}, "taking apart an array of generic length")
	case t.kind == kindArray:
		return slices.Repeat(t.args, t.n)
	}
	declared := t.def.variants[variant].types
	if len(t.args) == 0 {
		return declared
	}
	parts := make([]*typ, len(declared))
	for i, part := range declared {
		parts[i] = part.with(t.args)
	}
	return parts
}

// contents gives the types of the fields of all variants or, for any other type, its arguments.
func (t *typ) contents() (inner []*typ) {
	if !t.is(formStruct) && !t.is(formEnum) {
		return t.args
	}
	for variant := range t.def.variants {
		inner = append(inner, t.parts(variant)...)
	}
	return inner
}

// String spells the type as Rust does.
func (t *typ) String() string {
	t = t.head()
	if t.isHuge() {
		return "..."
	}
	args := make([]string, len(t.args))
	for i, arg := range t.args {
		args[i] = arg.String()
	}
	list := strings.Join(args, ", ")
	switch {
	case t.kind == kindVar:
		return [...]string{"_", "{integer}", "{float}"}[t.class]
	case t.kind == kindRef && t.mut:
		return "&mut " + list
	case t.kind == kindRef:
		return "&" + list
	case t.kind == kindTuple:
		return "(" + list + ")"
	case t.kind == kindArray:
		return "[" + args[0] + "; " + t.length().String() + "]"
	case t.kind == kindConst:
		return strconv.Itoa(t.n)
	case t.kind == kindSlice:
		return "[" + list + "]"
	case t.kind == kindFunc:
		return "fn(" + strings.Join(args[:len(args)-1], ", ") + ") -> " + args[len(args)-1]
	case t.kind == kindNamed && len(args) > 0:
		return t.def.name + "<" + list + ">"
	case t.kind == kindNamed:
		return t.def.name
	default:
		return t.name
	}
}

var powersOfTwo = sync.OnceValue(func() []ir.Value {
	powers := make([]ir.Value, 129)
	for i := range powers {
		powers[i] = ir.BigValue(new(big.Int).Lsh(big.NewInt(1), uint(i)))
	}
	return powers
})

var integerBounds = sync.OnceValue(func() map[*typ][2]ir.Value {
	bounds := map[*typ][2]ir.Value{charType: {{}, ir.IntValue(0x10FFFF)}}
	powers, one := powersOfTwo(), ir.IntValue(1)
	for _, t := range primitives {
		if t.signed {
			bounds[t] = [2]ir.Value{ir.Value{}.Sub(powers[t.n-1]), powers[t.n-1].Sub(one)}
		} else if t.kind == kindInt {
			bounds[t] = [2]ir.Value{{}, powers[t.n].Sub(one)}
		}
	}
	return bounds
})

// bounds gives the least and the greatest value of an integer type or of char.
func (t *typ) bounds() (low, high ir.Value) {
	pair := integerBounds()[t]
	return pair[0], pair[1]
}

func (t *typ) holds(v ir.Value) bool {
	low, high := t.bounds()
	return ir.Compare(low, v) <= 0 && ir.Compare(v, high) <= 0
}

// covers reports whether every value of the integer type u is one of t.
func (t *typ) covers(u *typ) bool {
	low, high := u.bounds()
	return t.holds(low) && t.holds(high)
}

// mustBeModelled raises the fault of a foreign type in t.
func (t *typ) mustBeModelled() {
	t.mentions(func(part *typ) bool {
		if part.is(formForeign) {
			panic(part.def.taint)
		}
		return false
	})
}
