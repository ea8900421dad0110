package lift

import (
	"slices"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// form says how the values of a named type are held.
type form uint8

const (
	formStruct form = iota // one variant
	formEnum
	formString
	formList
	formSet
	formMap
	formIterator // stands for every iterator type of the library
	formOpaque   // known to the library's functions alone, and never stored
)

// typeDef is a struct or an enum.
type typeDef struct {
	name     string
	form     form
	generics []string
	variants []variant
	derives  traitSet // hold wherever they hold of the arguments

	// Of a library type.
	families []string // the tables that hold its functions
	sorted   bool

	// Of a type that the file declares.
	crate    *crate
	scope    *scope
	node     *rust.Node
	impls    []*implBlock
	members  map[string][]*function
	taint    *Fault // an impl that changes what using the type means
	resolved once
	repr     *typ // of the discriminants, if it is given
	weight   int  // how many scalars a value holds
}

// variant is one variant of an enum, or the body of a struct.
type variant struct {
	name         string
	style        style
	fields       []string // "0", "1", ... in a tuple style
	types        []*typ
	private      []bool
	discriminant ir.Value
	isDefault    bool
	node         *rust.Node
	written      []*rust.Node // the types of the fields
}

type style uint8

const (
	styleUnit style = iota
	styleTuple
	styleNamed
)

func (d *typeDef) of(args ...*typ) *typ { return &typ{kind: kindNamed, def: d, args: args} }

func (d *typeDef) variantNamed(name string) int {
	if d.form != formEnum {
		return -1
	}
	return slices.IndexFunc(d.variants, func(v variant) bool { return v.name == name })
}

// isPlainEnum reports whether d is an enum whose variants hold nothing.
func (d *typeDef) isPlainEnum() bool {
	return d != nil && d.form == formEnum && !slices.ContainsFunc(d.variants, func(v variant) bool { return len(v.types) > 0 })
}

// The positions of the variants of Option and Result.
const (
	none, some = 0, 1
	ok, failed = 0, 1
)

// standard holds the types of the library.
type standard struct {
	option, result, ordering, text, vec, deque, iterator, formatter, formatError, anyError, conversionError *typeDef
	span, spanInclusive, spanFrom, spanTo, spanToInclusive, spanFull, systemTime                            *typeDef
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
	s.ordering = def("cmp::Ordering", formEnum, "", "ordering", ordered|traitCopy,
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
	s.paths["collections::btree_map::Entry"] = entry
	s.paths["collections::hash_map::HashMap"], s.paths["collections::btree_map::BTreeMap"] = table, s.names["BTreeMap"]

	s.span = def("ops::Range", formStruct, "T", "range", equal, record("start end", t, t))
	s.spanInclusive = def("ops::RangeInclusive", formStruct, "T", "rangeInclusive", equal, record("start end", t, t))
	s.spanFrom = def("ops::RangeFrom", formStruct, "T", "rangeFrom", equal, record("start", t))
	s.spanTo = def("ops::RangeTo", formStruct, "T", "rangeTo", equal|traitCopy, record("end", t))
	s.spanToInclusive = def("ops::RangeToInclusive", formStruct, "T", "rangeToInclusive", equal|traitCopy, record("end", t))
	s.spanFull = def("ops::RangeFull", formStruct, "", "", equal|traitCopy, variant{})
	s.iterator = def("Iter", formIterator, "T", "iterator", 0)

	s.formatter = def("fmt::Formatter", formOpaque, "", "formatter", 0)
	s.formatError = def("fmt::Error", formStruct, "", "", failure, variant{})
	s.anyError = def("AnyError", formStruct, "", "", traitDebug|traitDisplay, record(""))
	s.conversionError = def("num::TryFromIntError", formStruct, "", "", failure, record(""))
	def("convert::Infallible", formEnum, "", "", failure)
	def("time::SystemTimeError", formStruct, "", "", traitClone|traitDebug|traitDisplay|traitError, record(""))
	s.systemTime = def("time::SystemTime", formOpaque, "", "systemTime", ordered|traitCopy)
	def("time::Duration", formOpaque, "", "duration", ordered|traitCopy|traitDefault)
	return s
})

func stringType() *typ          { return std().text.of() }
func iteratorOf(item *typ) *typ { return std().iterator.of(item) }

// isSpan reports whether t is one of the range types.
func (t *typ) isSpan() bool {
	return t.def != nil && t.def.crate == nil && strings.HasPrefix(t.def.name, "Range")
}

// function is anything that can be called by name: the file's, the library's, or a constructor.
type function struct {
	name     string
	receiver receiver
	signature
	// intrinsic computes the result of a library function that has no body.
	intrinsic intrinsic

	scope    *scope
	impl     *implBlock
	node     *rust.Node
	public   bool
	index    int // among the functions whose bodies vary from file to file; -1 for the others
	resolved once

	body    *body // of a function whose index is -1
	checked once
	// libraryBody checks the body of a library function, once for all goroutines.
	libraryBody func() *body
}

type receiver uint8

const (
	noReceiver receiver = iota
	byValue
	byRef
	byMut
)

// signature is the type of a function. Its generics are its impl's followed by its own.
type signature struct {
	generics  []string
	inherited int // how many of the generics are the impl's
	bounds    []bound
	self      *typ
	params    []*typ // the receiver first
	result    *typ
}

// constant is a const or an immutable static.
type constant struct {
	name    string
	scope   *scope
	impl    *implBlock
	node    *rust.Node
	public  bool
	typed   once
	t       *typ
	checked once
	body    *body
}

// implBlock is one impl.
type implBlock struct {
	node      *rust.Node
	scope     *scope
	trait     string // the name of a std trait; "" if inherent, ownTrait if the trait is the file's
	traitArgs []*typ
	fault     *Fault // why the header is not understood
	signature
	functions []*function
	constants []*constant
}

const ownTrait = "own"

func (b *implBlock) function(name string) *function {
	for _, f := range b.functions {
		if f.name == name {
			return f
		}
	}
	return nil
}
