package survey

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// Function is the survey of one function.
type Function struct {
	Node *rust.Node
	// Owner is the type whose impl block holds the function, or "".
	Owner string
	// Result is the return type.
	Result *Type
	// Params leaves self out. Locals lists every other binding, in source order.
	Params, Locals []Variable

	declarations *Declarations
	types        map[*rust.Node]*Type
	bindings     map[*rust.Node]binding
	doubts       []uint64
	idle         []idleStatement
}

// binding is what a use of a local referred to.
type binding struct {
	typ     *Type
	pattern *rust.Node
}

// Survey walks a function of the file, or one that is to be added to it.
func (d *Declarations) Survey(owner string, function *rust.Node) *Function {
	f := &Function{
		Node: function, Owner: owner, declarations: d,
		types: map[*rust.Node]*Type{}, bindings: map[*rust.Node]binding{},
	}
	w := newWalker(d, f, true)
	defer w.release()
	w.function(function)
	f.doubts = slices.Sorted(slices.Values(w.doubts))
	f.findIdle()
	return f
}

// Clears reports whether a function raises no doubt at all.
func (d *Declarations) Clears(owner string, function *rust.Node) bool {
	return (&Function{Owner: owner}).AdmitsAmong(d, function)
}

// Variables lists the parameters and then the locals.
func (f *Function) Variables() []Variable { return slices.Concat(f.Params, f.Locals) }

// TypeOf returns the type of an expression of the function, or nil.
func (f *Function) TypeOf(expression *rust.Node) *Type { return f.types[expression] }

// Admits reports whether an edited version of the function raises no new doubt.
func (f *Function) Admits(edited *rust.Node) bool { return f.AdmitsAmong(f.declarations, edited) }

// AdmitsAmong is Admits for an edit that changes the file's declarations as well.
func (f *Function) AdmitsAmong(d *Declarations, edited *rust.Node) bool {
	w := newWalker(d, f, false)
	defer w.release()
	w.function(edited)
	slices.Sort(w.doubts)
	old := f.doubts
	for _, doubt := range w.doubts {
		at := slices.Index(old, doubt)
		if at < 0 {
			return false
		}
		old = old[at+1:]
	}
	return true
}
