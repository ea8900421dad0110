package lift

import (
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// The positions of the variants of Option and Result.
const (
	none, some = 0, 1
	ok, failed = 0, 1
)

// standard holds the types of the library.
type standard struct {
	option, result, text, vec, deque, iterator, formatter, formatError, anyError, conversionError *typeDef
	span, spanInclusive, spanFrom, spanTo, spanToInclusive, spanFull, systemTime                  *typeDef
	box, cell, reverse, nonZero, wrapping, phantom, duration, instant, limit                      *typeDef
	// paths maps a path below std to its type, and names a bare name to its type inside the library.
	paths, names map[string]*typeDef
}

var std = sync.OnceValue(func() *standard {
	s := &standard{paths: map[string]*typeDef{}, names: map[string]*typeDef{}}
	def := func(path string, f form, generics, families string, derives traitSet, variants ...variant) *typeDef {
		d := &typeDef{
			name: path[strings.LastIndexByte(path, ':')+1:], form: f, derives: derives, variants: variants,
			generics: strings.Fields(generics), families: strings.Fields(families), sorted: strings.Contains(path, "BTree"),
		}
		s.paths[path], s.names[d.name] = d, d
		if name, isCollection := strings.CutPrefix(path, "collections::"); isCollection && !strings.Contains(name, ":") {
			s.paths["collections::"+strings.Replace(ir.SnakeCase(name), "b_tree", "btree", 1)+"::"+name] = d
		}
		return d
	}
	holding := func(name string, t *typ) variant {
		return variant{name: name, style: styleTuple, fields: []string{"0"}, types: []*typ{t}}
	}
	record := func(fields string, types ...*typ) variant {
		return variant{style: styleNamed, fields: strings.Fields(fields), types: types}
	}
	const (
		equal   = traitClone | traitDebug | traitPartialEq | traitEq
		ordered = equal | traitPartialOrd | traitOrd | traitHash
		failure = equal | traitCopy | traitDisplay | traitError
	)
	t, u := &typ{kind: kindParam, name: "T"}, &typ{kind: kindParam, name: "U", n: 1}

	s.option = def("option::Option", formEnum, "T", "option", ordered|traitCopy|traitDefault,
		variant{name: "None", isDefault: true}, holding("Some", t))
	s.result = def("result::Result", formEnum, "T E", "result", ordered|traitCopy, holding("Ok", t), holding("Err", u))
	def("cmp::Ordering", formEnum, "", "ordering", ordered|traitCopy,
		variant{name: "Less", discriminant: ir.IntValue(-1)}, variant{name: "Equal"},
		variant{name: "Greater", discriminant: ir.IntValue(1)})
	s.text = def("string::String", formString, "", "string", ordered|traitDefault|traitDisplay)
	s.vec = def("vec::Vec", formList, "T", "vec list sequence", ordered|traitDefault)
	s.deque = def("collections::VecDeque", formList, "T", "deque list sequence", ordered|traitDefault)
	def("collections::HashSet", formSet, "T", "set hashed", equal|traitDefault)
	def("collections::BTreeSet", formSet, "T", "set sortedSet", ordered|traitDefault)
	table := def("collections::HashMap", formMap, "K V", "map hashed", equal|traitDefault)
	def("collections::BTreeMap", formMap, "K V", "map sortedMap", ordered|traitDefault)

	slot := record("map key", refTo(table.of(t, u), true), t)
	occupied := def("collections::hash_map::OccupiedEntry", formStruct, "K V", "occupied", 0, slot)
	vacant := def("collections::hash_map::VacantEntry", formStruct, "K V", "vacant", 0, slot)
	entry := def("collections::hash_map::Entry", formEnum, "K V", "entry", 0,
		holding("Occupied", occupied.of(t, u)), holding("Vacant", vacant.of(t, u)))
	for _, d := range []*typeDef{entry, occupied, vacant} {
		s.paths["collections::btree_map::"+d.name] = d
	}
	def("collections::BinaryHeap", formHeap, "T", "heap", traitClone|traitDebug|traitDefault)

	s.box = def("boxed::Box", formStruct, "T", "box", ordered|traitDefault|traitDisplay|traitError, holding("", t))
	s.cell = def("cell::Cell", formStruct, "T", "cell", ordered&^traitHash|traitDefault, holding("", t))
	s.reverse = def("cmp::Reverse", formStruct, "T", "", ordered|traitCopy|traitDefault, holding("", t))
	s.nonZero = def("num::NonZero", formStruct, "T", "nonZero", ordered|traitCopy|traitDisplay, holding("", t))
	s.wrapping = def("num::Wrapping", formStruct, "T", "wrapping", ordered|traitCopy|traitDefault|traitDisplay, holding("", t))
	s.phantom = def("marker::PhantomData", formStruct, "T", "", derivable, variant{})
	s.limit = def("ops::Bound", formEnum, "T", "", equal|traitCopy|traitHash, holding("Included", t), holding("Excluded", t), variant{name: "Unbounded"})
	s.paths["collections::Bound"] = s.limit

	s.span = def("ops::Range", formStruct, "T", "range", equal|traitDefault, record("start end", t, t))
	s.spanInclusive = def("ops::RangeInclusive", formStruct, "T", "rangeInclusive", equal, record("start end", t, t))
	s.spanFrom = def("ops::RangeFrom", formStruct, "T", "rangeFrom", equal, record("start", t))
	s.spanTo = def("ops::RangeTo", formStruct, "T", "rangeTo", equal|traitCopy, record("end", t))
	s.spanToInclusive = def("ops::RangeToInclusive", formStruct, "T", "rangeToInclusive", equal|traitCopy, record("end", t))
	s.spanFull = def("ops::RangeFull", formStruct, "", "", equal|traitCopy, variant{})
	s.iterator = def("Iter", formIterator, "T", "iterator", 0)

	s.formatter = def("fmt::Formatter", formOpaque, "", "formatter", 0)
	def("fmt::DebugStruct", formStruct, "", "debugStruct debugBuilder", 0, record(""))
	def("fmt::DebugTuple", formStruct, "", "debugTuple debugBuilder", 0, record(""))
	s.formatError = def("fmt::Error", formStruct, "", "", failure, variant{})
	s.anyError = def("AnyError", formStruct, "", "anyError", traitDebug|traitDisplay, record(""))
	s.conversionError = def("num::TryFromIntError", formStruct, "", "", failure, record(""))
	def("io::ErrorKind", formOpaque, "", "", traitClone|traitCopy)
	def("Discriminant", formStruct, "", "", equal|traitCopy|traitHash, holding("", i128Type))
	def("convert::Infallible", formEnum, "", "", failure)
	def("time::SystemTimeError", formStruct, "", "", traitClone|traitDebug|traitDisplay|traitError, record(""))
	def("array::TryFromSliceError", formStruct, "", "", failure, record(""))
	// Times count nanoseconds.
	s.systemTime = def("time::SystemTime", formStruct, "", "systemTime moment", ordered|traitCopy, holding("", i128Type))
	s.instant = def("time::Instant", formStruct, "", "instant moment", ordered|traitCopy, holding("", i128Type))
	s.duration = def("time::Duration", formStruct, "", "duration", ordered|traitCopy|traitDefault, holding("", u128Type))
	for _, d := range []*typeDef{s.formatError, s.reverse, s.wrapping, s.phantom, s.span, s.spanFrom, s.spanTo, s.spanToInclusive} {
		d.isOpen = true
	}
	return s
})

func stringType() *typ          { return std().text.of() }
func iteratorOf(item *typ) *typ { return std().iterator.of(item) }

// isSpan reports whether t is one of the range types.
func (t *typ) isSpan() bool {
	return t.def != nil && t.def.crate == nil && strings.HasPrefix(t.def.name, "Range")
}
