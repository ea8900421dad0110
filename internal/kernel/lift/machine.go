package lift

import "github.com/lagrangia/lagrangia/internal/kernel/term"

// Machine is a candidate as terms. Nothing in it may be changed: its parts are shared with other machines.
type Machine struct {
	// Fields are the struct's, in the order of declaration. Equal structs give the same slice.
	Fields []Field
	// Init holds what new returns, beside Fields. It may read the model's Clock.
	Init []*term.Term
	// InitPanics holds where new panics. Init means nothing there.
	InitPanics *term.Term
	// Methods stand beside the model's Steps, with nil for a step of the environment.
	// Methods that lift to the same terms are the same pointer, as long as the Lifter remembers them.
	Methods []*Method
}

// Field is one field of the machine's struct.
type Field struct {
	Name string // without r#
	// Var stands for the field's value before a call. It is the model's own variable where the field is named
	// like a state variable and holds it as the model does.
	Var *term.Term
	// Domain is what the field's Rust type guarantees of Var.
	Domain *term.Term
	// Views stand beside the model's State. A view is nil unless the field has that variable's type.
	Views []View
}

// View gives the spec's value for any term of a field's sort. It returns its argument wherever the two sides
// hold the value alike; a Vec that stands for a set becomes the set of its elements.
type View func(*term.Term) *term.Term

// Method is one call, over the variables of the Fields, the Params of its step and the model's Clock.
type Method struct {
	// Fault is set, and nothing else is, where this method alone holds a construct that is not modelled.
	Fault *Fault
	// Panics holds where the call panics. The other terms mean nothing there.
	Panics *term.Term
	// Ok holds where the call returns Ok.
	Ok *term.Term
	// Result is the content of Ok, as the spec's value.
	Result *term.Term
	// Next holds the fields after the call, whether it returns Ok or Err.
	Next []*term.Term
}
