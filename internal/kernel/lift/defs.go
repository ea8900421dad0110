package lift

import (
	"slices"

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
	formHeap     // held as a list in ascending order
	formIterator // stands for every iterator type of the library
	formOpaque   // known to the library's functions alone, and never stored
	// formForeign is a type in a field that is not modelled. No code that is understood can make a value of it.
	formForeign
	formAssociated // of a trait; its arguments are Self and the trait's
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
	isOpen   bool // any code may build it and read its fields

	trait *traitDef // of an associated type or a trait object

	// Of a type that the file declares.
	crate      *crate
	scope      *scope
	node       *rust.Node
	attributes []attribute
	isError    bool // it derives Display and Error through thiserror
	impls      []*implBlock
	members    map[string][]*function
	taint      *Fault // why the type is not modelled
	resolved   once
	repr       *typ // of the discriminants, if it is given
	weight     int  // how many scalars a value holds
}

// variant is one variant of an enum, or the body of a struct.
type variant struct {
	name         string
	style        style
	fields       []string // "0", "1", ... in a tuple style
	types        []*typ
	within       []*scope // the visibility of each field
	attributes   []attribute
	source       int // the field that is marked #[from], or -1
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

// hasFlag reports whether d is one of the library's enums of two variants, whose tag is a boolean.
func (d *typeDef) hasFlag() bool { return d.crate == nil && d.trait == nil && len(d.variants) == 2 }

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
	macros   *macro // those in reach
	index    int    // among the functions whose bodies vary from file to file; -1 for the others
	resolved once

	checked checkedBody // of a function whose index is -1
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
	generics     []string
	inherited    int // how many of the generics are the impl's
	bounds       []bound
	hasAutoBound bool // by Send, Sync or Unpin, which bounds leaves out
	constParams  []*rust.Node
	self         *typ
	params       []*typ // the receiver first
	result       *typ
}

// constant is a const or an immutable static.
type constant struct {
	name    string
	scope   *scope
	impl    *implBlock
	node    *rust.Node
	macros  *macro
	typed   once
	t       *typ
	checked once
	body    *body
}
