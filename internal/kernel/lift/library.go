package lift

import (
	"strconv"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// entry is one function of std. Its source is Rust: a whole function, or the signature of an intrinsic.
//
// In that Rust every type of the library is in scope by its bare name, with the generics that defs.go gives it.
// Iter<T> is any iterator, and bounds may use the relations of bounds.go. A name that starts with an underscore
// stands for an operator, a macro or, in capitals, a constant, or else is a helper. In the functions of integers, Twin
// is the type of the other signedness and BYTES the size. Its arithmetic panics on overflow in every build.
type entry struct {
	source    string
	intrinsic intrinsic
}

type intrinsic func(c *invocation) value

// invocation is a call of an intrinsic.
type invocation struct {
	*executor
	function *function
	generics []*typ
	args     []value
}

func (c *invocation) arg(i int) *term.Term  { return c.term(c.args[i]) }
func (c *invocation) typeOf(i int) *typ     { return c.function.params[i].with(c.generics) }
func (c *invocation) selfType() *typ        { return c.function.self.with(c.generics) }
func (c *invocation) resultType() *typ      { return c.function.result.with(c.generics) }
func (c *invocation) target() place         { return as[place](c.executor, c.args[0]) }
func (c *invocation) iter() *iterator       { return c.iterator(c.args[0]) }
func (c *invocation) items(i int) *iterator { return c.iterate(c.typeOf(i), c.args[i]) }

// operand is the argument after the receiver, as one term.
func (c *invocation) operand() *term.Term { return c.key(c.typeOf(1), c.args[1]) }

// self is the term that the receiver holds or refers to.
func (c *invocation) self() *term.Term {
	if c.function.receiver == byMut {
		return c.term(c.target().load(c.executor))
	}
	return c.arg(0)
}

// set overwrites the receiver.
func (c *invocation) set(v value) value {
	if !c.dead {
		c.target().store(c.executor, v)
	}
	return unit
}

// test calls the predicate that follows the receiver. It is false where no path returns.
func (c *invocation) test(args ...value) *term.Term {
	if holds := c.apply(c.args[1], args...); !c.dead {
		return c.term(holds)
	}
	return c.False
}

// stdLibrary reads each function when it is first named, for all lifters. Its functions are then immutable.
type stdLibrary struct {
	families map[string]map[string]entry
	read     sync.Map // from libraryKey to *function
}

type libraryKey struct {
	def       *typeDef
	primitive *typ
	family    string
	name      string
}

var sharedLibrary struct {
	once sync.Once
	*stdLibrary
}

func library() *stdLibrary {
	sharedLibrary.once.Do(func() {
		l := &stdLibrary{families: map[string]map[string]entry{}}
		for _, tables := range []map[string][]entry{
			generalFunctions(), numberFunctions(), optionFunctions(), textFunctions(), sequenceFunctions(), tableFunctions(),
			iteratorFunctions(), timeFunctions(), wrapperFunctions(), {"heap": heapFunctions(), "cell": cellFunctions()},
		} {
			for family, entries := range tables {
				l.families[family] = make(map[string]entry, len(entries))
				for _, e := range entries {
					l.families[family][e.source[len("fn "):strings.IndexAny(e.source, "<(")]] = e
				}
			}
		}
		sharedLibrary.stdLibrary = l
	})
	return sharedLibrary.stdLibrary
}

var firstParam = &typ{kind: kindParam, name: "T"}

// find gives a function that belongs to a library type, or nil.
func (l *stdLibrary) find(t *typ, name string) *function {
	key := libraryKey{name: name}
	var families []string
	switch t.kind {
	case kindNamed:
		key.def, families = t.def, t.def.families
	case kindInt:
		key.primitive, families = t, []string{"unsigned", "integer"}
		if t.signed {
			families[0] = "signed"
		}
		if t == u8Type {
			families = append(families, "ascii")
		}
	case kindFloat:
		key.primitive, families = t, []string{"float"}
	case kindChar:
		key.primitive, families = t, []string{"char", "ascii"}
	case kindBool, kindStr:
		key.primitive, families = t, []string{t.name}
	case kindArray:
		families = []string{"array"}
	case kindVar, kindNever, kindRef, kindTuple, kindFunc, kindParam, kindConst:
	case kindSlice:
		families = []string{"slice", "sequence"}
	}
	if key.primitive != nil {
		families = append(families, "scalar")
	}
	for _, key.family = range families {
		if _, has := l.families[key.family][name]; has {
			return l.function(key)
		}
	}
	return nil
}

// universal gives a method that a trait of the prelude offers to every type that has it, or nil.
func (l *stdLibrary) universal(name string) *function {
	if _, has := l.families["any"][name]; !has {
		return nil
	}
	return l.function(libraryKey{family: "any", name: name})
}

// free gives the function at a path below std, or nil.
func (l *stdLibrary) free(path string) *function {
	family, name, _ := strings.Cut(path, "::")
	if trait, method, _ := strings.Cut(name, "::"); among(trait, "Default From Into TryFrom TryInto Clone ToString ToOwned Ord PartialOrd PartialEq FromIterator") {
		return l.universal(method)
	}
	if family == "fmt" { // Display::fmt and Debug::fmt are listed under the names of their traits
		if name = strings.TrimSuffix(name, "::fmt"); !strings.HasSuffix(path, "::fmt") {
			return nil
		}
	}
	if _, has := l.families[family+"::"][name]; !has {
		return nil
	}
	return l.function(libraryKey{family: family + "::", name: name})
}

func (l *stdLibrary) function(key libraryKey) *function {
	f, known := l.read.Load(key)
	if !known {
		f, _ = l.read.LoadOrStore(key, readEntry(key, l.families[key.family][key.name]))
	}
	return f.(*function)
}

func readEntry(key libraryKey, e entry) *function {
	c := emptyCrate()
	c.isLibrary, c.root.names = true, libraryNames()
	f := &function{name: key.name, intrinsic: e.intrinsic, scope: c.root, index: -1}
	source := e.source
	switch {
	case key.def != nil:
		f.generics, f.self = key.def.generics, key.def.of(parameters(key.def.generics)...)
	case key.family == "array":
		f.generics = []string{"T", "N"}
		f.self = sizedBy(firstParam, parameters(f.generics)[1])
	case key.primitive != nil:
		if f.self = key.primitive; f.self.kind == kindInt {
			source = strings.NewReplacer("Twin", f.self.twin().name, "BYTES", strconv.Itoa(f.self.n/8)).Replace(source)
		}
	case key.family == "any":
		f.generics, f.self = []string{"T"}, firstParam
	case !strings.HasSuffix(key.family, "::"):
		f.generics, f.self = []string{"T"}, sliceOf(firstParam)
	}
	if e.intrinsic != nil {
		source += " {}"
	}
	var err error
	if f.node, err = rust.ParseItem(source); err != nil {
		panic("lift: in the library: " + source + ": " + err.Error())
	}
	if first := f.node.Field(rust.RoleParameters).Child(0); first != nil {
		f.receiver = receiverOf(first)
	}
	f.readSignature()
	if e.intrinsic == nil {
		f.libraryBody = sync.OnceValue(func() *body { return checkFunction(f, f.node) })
	}
	return f
}

var libraryNames = sync.OnceValue(func() map[scopedName]*entity {
	names := map[scopedName]*entity{}
	for name, def := range std().names {
		names[scopedName{types, name}] = &entity{def: def, variant: -1}
		if def.form == formStruct {
			names[scopedName{values, name}] = &entity{def: def}
		}
	}
	return names
})
