package lift

import "github.com/lagrangia/lagrangia/internal/kernel/term"

// Machine is a candidate as terms. Nothing in it may be changed: its parts are shared with other machines.
type Machine struct {
	*State
	// Init holds the fields at the start. It may read the model's Clock.
	Init []*term.Term
	// InitPanics holds where making the machine panics. Init means nothing there.
	InitPanics *term.Term
	// Methods stand beside the model's Steps, with nil for a step of the environment.
	// Methods that lift to the same terms are the same pointer, as long as the Lifter remembers them.
	Methods []*Method
	// Settled holds the fields' variables, with the first value for each part that no method changes as far as it
	// was followed. The methods may take those values for granted.
	Settled []*term.Term
	// Hint is likely to hold of the fields, as is what the machine's `invariant` says. Nothing vouches for it.
	Hint *term.Term
}

// State is a machine's fields, and how they can stand for the state variables. Equal ones are the same pointer.
type State struct {
	Fields []Field // in the order of declaration
	// Choices lists, for each state variable, what may stand for it: its namesake, or else every field of its type
	// that is no namesake. A variable that has a view or is hidden has one choice, which lies beyond the fields.
	Choices [][]int
	Views   []*ViewMethod // beside the model's State; nil where there is none
	Hidden  []bool        // likewise
}

// Field is one field of the machine's struct. An enum has one, `self`.
type Field struct {
	Name string // without r#
	// Var stands for the field's value before a call. It is the model's own variable where the field is named
	// like a state variable and holds it as the model does.
	Var *term.Term
	// Domain is what the field's Rust type guarantees of Var.
	Domain *term.Term
	// Views stand beside the model's State. There is one wherever the field is among that variable's Choices.
	Views []View
}

// View gives the spec's value for any term of a field's sort. It returns its argument wherever the two sides
// hold the value alike; a Vec that stands for a set becomes the set of its elements.
type View func(*term.Term) *term.Term

// ViewMethod is a method that computes a state variable. Its terms are over the variables of the Fields.
type ViewMethod struct {
	Name          string
	Value, Panics *term.Term
}

// Method is one call, over the variables of the Fields, the Params of its step and the model's Clock.
// It is exact in every state that the machine can reach.
type Method struct {
	// Fault is set, and nothing else is, where this method alone holds a construct that is not modelled.
	Fault *Fault
	// Accepts holds of the arguments that the method's parameters can hold. The other terms mean nothing elsewhere.
	Accepts *term.Term
	// Unfollowed may hold where the call goes on for longer than it was followed. Panics is unknown there,
	// and the other terms mean nothing.
	Unfollowed *term.Term
	// Panics holds where the call panics. The other terms mean nothing there.
	Panics *term.Term
	// Ok holds where the call does not refuse.
	Ok *term.Term
	// Result is what it then returns, as the spec's value.
	Result *term.Term
	// Next holds the fields after the call, whether or not it refuses.
	Next []*term.Term
	// IsWide is set unless the Rust types guarantee that the result and the state are values of the spec's types.
	IsWide bool
}
