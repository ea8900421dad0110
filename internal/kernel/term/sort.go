package term

import (
	"hash/fnv"
	"slices"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// SortKind says which family a [Sort] belongs to.
type SortKind uint8

// The kinds of sort.
const (
	KindBool SortKind = iota
	KindInt
	KindReal
	KindFloat
	KindString
	KindTuple
	KindOption
	KindSet
	KindMap
	KindList
)

// Sort is the type of a term. Equal sorts are the same pointer.
type Sort struct {
	Kind  SortKind
	Parts []*Sort // a tuple's fields; an element; a map's key and value
	name  string
	hash  uint64
}

var sorts sync.Map

// The sorts without parts.
var (
	Bool   = internSort(KindBool, "Bool")
	Int    = internSort(KindInt, "Int")
	Real   = internSort(KindReal, "Real")
	Float  = internSort(KindFloat, "Float")
	String = internSort(KindString, "String")
	Unit   = TupleSort()
)

func internSort(kind SortKind, name string, parts ...*Sort) *Sort {
	if len(parts) > 0 || kind == KindTuple {
		names := make([]string, len(parts))
		for i, part := range parts {
			names[i] = part.name
		}
		name += "(" + strings.Join(names, ",") + ")"
	}
	sort, known := sorts.Load(name)
	if !known {
		hash := fnv.New64a()
		hash.Write([]byte(name))
		sort, _ = sorts.LoadOrStore(name, &Sort{kind, append([]*Sort(nil), parts...), name, hash.Sum64()})
	}
	return sort.(*Sort)
}

// TupleSort is the sort of records with the given fields.
func TupleSort(fields ...*Sort) *Sort { return internSort(KindTuple, "Tuple", fields...) }

// OptionSort is the sort of optional elements.
func OptionSort(elem *Sort) *Sort { return internSort(KindOption, "Option", elem) }

// SetSort is the sort of finite sets.
func SetSort(elem *Sort) *Sort { return internSort(KindSet, "Set", elem) }

// ListSort is the sort of lists.
func ListSort(elem *Sort) *Sort { return internSort(KindList, "List", elem) }

// MapSort is the sort of finite maps.
func MapSort(key, value *Sort) *Sort { return internSort(KindMap, "Map", key, value) }

// SortOf gives the sort that holds a spec type. Enums and opaque values are integers.
func SortOf(t *ir.Type, reals ir.Reals) *Sort {
	switch t.Kind {
	case ir.KindBool:
		return Bool
	case ir.KindReal:
		if reals == ir.FloatReals {
			return Float
		}
		return Real
	case ir.KindString:
		return String
	case ir.KindUnit, ir.KindRecord:
		fields := make([]*Sort, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = SortOf(field.Type, reals)
		}
		return TupleSort(fields...)
	case ir.KindOption:
		return OptionSort(SortOf(t.Elem, reals))
	case ir.KindSet:
		return SetSort(SortOf(t.Elem, reals))
	case ir.KindList:
		return ListSort(SortOf(t.Elem, reals))
	case ir.KindMap:
		return MapSort(SortOf(t.Key, reals), SortOf(t.Elem, reals))
	case ir.KindNat, ir.KindInt, ir.KindByte, ir.KindEnum, ir.KindOpaque:
		return Int
	}
	panic(Unhandled(t))
}

// Key is the sort of a map's keys.
func (s *Sort) Key() *Sort { return s.Parts[0] }

// Elem is the sort of the elements of an option, set or list, or of a map's values.
func (s *Sort) Elem() *Sort { return s.Parts[len(s.Parts)-1] }

// IsScalar reports whether a solver takes the sort as it is.
func (s *Sort) IsScalar() bool {
	switch s.Kind {
	case KindBool, KindInt, KindReal, KindFloat:
		return true
	case KindString, KindTuple, KindOption, KindSet, KindMap, KindList:
	}
	return false
}

// IsCollection reports whether the sort is that of a set, a map or a list.
func (s *Sort) IsCollection() bool {
	switch s.Kind {
	case KindSet, KindMap, KindList:
		return true
	case KindBool, KindInt, KindReal, KindFloat, KindString, KindTuple, KindOption:
	}
	return false
}

// HoldsFloat reports whether a value of the sort can be or contain a float.
func (s *Sort) HoldsFloat() bool {
	return s == Float || slices.ContainsFunc(s.Parts, (*Sort).HoldsFloat)
}

// String names the sort.
func (s *Sort) String() string { return s.name }

// Zero is the sort's default: zero, false, empty or absent.
func (s *Sort) Zero() ir.Value {
	switch s.Kind {
	case KindBool:
		return ir.BoolValue(false)
	case KindReal:
		return ir.IntValue(0).ToReal(ir.ExactReals)
	case KindFloat:
		return ir.FloatValue(0)
	case KindString:
		return ir.StringValue("")
	case KindTuple:
		fields := make([]ir.Value, len(s.Parts))
		for i, part := range s.Parts {
			fields[i] = part.Zero()
		}
		return ir.TupleValue(fields...)
	case KindOption:
		return ir.NoneValue()
	case KindSet:
		return ir.SetValue()
	case KindMap:
		return ir.EmptyMap()
	case KindList:
		return ir.ListValue()
	case KindInt:
		return ir.IntValue(0)
	}
	panic(Unhandled(s))
}
