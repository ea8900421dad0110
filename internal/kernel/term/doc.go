// Package term is the common ground of specs and Rust: pure, typed expressions
// without statements, overflow or failure.
//
// A [Builder] shares equal terms and simplifies as it builds, so two routes to
// the same expression end in the same pointer. That makes terms good cache keys,
// and lets identical behaviour be recognised without a solver.
//
// Integers are unbounded; a machine type shows only in [Builder.Outside] and
// [Builder.Wrap]. Partial operations (dividing by zero, reading a missing key or
// index, unwrapping nothing) have an unspecified value there, on which the
// evaluator, the simplifier and a solver may differ. Whoever builds one must
// also build the condition under which it fails, and make the value irrelevant
// in that case.
//
// An [OpUnknown] stands for a value that could not be modelled. A proof must hold
// whatever it is, and evaluation gives up when it matters.
//
// Operations that bind a variable take a Go function, which is called with a
// stand-in that must not outlive the call.
package term
