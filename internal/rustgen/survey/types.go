package survey

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Type is a Rust type as far as it is known. A nil Type, also among the arguments, is unknown.
type Type struct {
	// Name is the last segment of the path, or a mark such as & for a type without one.
	Name string
	Args []*Type
}

// The names of the types that have no path.
const (
	sharedRef = "&"
	mutRef    = "&mut"
	tuple     = "(,)"
	iterator  = "{iterator}"
)

// The types that the walk makes by itself.
var (
	boolType   = primitive("bool")
	unitType   = &Type{Name: "()"}
	usizeType  = primitive("usize")
	stringType = &Type{Name: "String"}
	strRef     = &Type{Name: sharedRef, Args: []*Type{primitive("str")}}
	// A literal has one of these until its context decides.
	anyInteger = &Type{Name: "{integer}"}
	anyFloat   = &Type{Name: "{float}"}
)

// primitives has the types that are written as one keyword.
var primitives = [...]Type{
	{Name: "u64"}, {Name: "i64"}, {Name: "bool"}, {Name: "f64"}, {Name: "usize"}, {Name: "i128"}, {Name: "str"},
	{Name: "u8"}, {Name: "u16"}, {Name: "u32"}, {Name: "u128"}, {Name: "i8"}, {Name: "i16"}, {Name: "i32"},
	{Name: "isize"}, {Name: "f32"}, {Name: "char"},
}

// primitive returns the primitive type of that name, or nil.
func primitive(name string) *Type {
	for i := range primitives {
		if primitives[i].Name == name {
			return &primitives[i]
		}
	}
	return nil
}

func generic(name string, args ...*Type) *Type { return &Type{Name: name, Args: args} }

// Is reports whether the type is known to have one of the names.
func (t *Type) Is(names ...string) bool { return t != nil && slices.Contains(names, t.Name) }

// Arg returns the i-th type argument, or nil.
func (t *Type) Arg(i int) *Type {
	if t == nil || i >= len(t.Args) {
		return nil
	}
	return t.Args[i]
}

// width returns the size in bits of an integer type, or 0.
func (t *Type) width() int {
	if t == nil {
		return 0
	}
	return rust.IntegerBits(t.Name)
}

// IsInteger reports whether the type is some integer type.
func (t *Type) IsInteger() bool { return t == anyInteger || t.width() > 0 }

// IsSigned reports whether the type is known to have negative numbers.
func (t *Type) IsSigned() bool { return t.width() > 0 && t.Name[0] == 'i' || t.IsFloat() }

// IsFloat reports whether the type is f32 or f64.
func (t *Type) IsFloat() bool {
	return t == anyFloat || t != nil && (t.Name == "f64" || t.Name == "f32")
}

// IsNumber reports whether the type has arithmetic.
func (t *Type) IsNumber() bool { return t.IsInteger() || t.IsFloat() }

// IsBool reports whether the type is bool.
func (t *Type) IsBool() bool { return t.Is("bool") }

// IsIterator reports whether the type is known to be an iterator.
func (t *Type) IsIterator() bool { return t.Is(iterator) }

// IsCollection reports whether the type is a string, a list, a set or a map of std.
func (t *Type) IsCollection() bool { return t.Is("String") || t.isList() || t.isSet() || t.isMap() }

func (t *Type) isLiteral() bool { return t == anyInteger || t == anyFloat }

func (t *Type) isRef() bool { return t != nil && t.Name[0] == sharedRef[0] }

func (t *Type) isMap() bool { return t.Is("HashMap", "BTreeMap") }

func (t *Type) isSet() bool { return t.Is("HashSet", "BTreeSet") }

func (t *Type) isList() bool { return t.Is("Vec", "VecDeque") }

// referent looks through references.
func (t *Type) referent() *Type {
	for t.isRef() {
		t = t.Args[0]
	}
	return t
}

// Known reports whether the type has no unknown part.
func (t *Type) Known() bool {
	return t != nil && !t.isLiteral() && lists.All(t.Args, (*Type).Known)
}

// Equal reports whether two types are the same, unknown parts included.
func (t *Type) Equal(other *Type) bool {
	return t == other || t != nil && other != nil && t.Name == other.Name && slices.EqualFunc(t.Args, other.Args, (*Type).Equal)
}

// agrees reports whether nothing shows that a value of one type cannot stand where the other is wanted.
func (t *Type) agrees(other *Type) bool {
	switch {
	case t == nil || other == nil || t == other || t.isRef() && other.isRef():
		return true
	case t.isLiteral() || other.isLiteral():
		return t.IsInteger() && other.IsInteger() || t.IsFloat() && other.IsFloat()
	case t.Name != other.Name:
		return false
	}
	for i, a := range t.Args {
		if !a.agrees(other.Arg(i)) {
			return false
		}
	}
	return true
}

// mayBorrow reports whether a value of the type might hold a reference.
func (t *Type) mayBorrow() bool {
	return t == nil || t.isRef() || t.Name == iterator || slices.ContainsFunc(t.Args, (*Type).mayBorrow)
}

// better returns the type that says more.
func better(a, b *Type) *Type {
	if a == nil || !a.Known() && b.Known() {
		return b
	}
	return a
}
