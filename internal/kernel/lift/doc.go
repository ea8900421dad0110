// Package lift turns a Rust candidate into terms: for new and for each method, when it panics, what it returns and
// what it leaves in the fields. docs/rust.md lists the Rust that it understands.
//
// It works in three stages:
//
//   - Items. The crate is everything but the bodies of functions: names, types, traits, impls and signatures (items.go,
//     scope.go, typedef.go, impls.go, typereader.go). Macros are expanded (expand.go), and whatever could change the
//     meaning of code at a distance is screened out (screen.go).
//   - Checking. A body that is reached becomes a typed tree in which borrows and coercions are explicit (check*.go,
//     infer.go, bounds.go, captures.go). Only what the meaning depends on is checked: the meaning given to a program
//     assumes that rustc accepts it.
//   - Execution. The tree is run along all paths at once, with calls inlined (control.go, eval.go, loops.go). The
//     functions of std are a table, each either written in Rust or an intrinsic (library.go, std_*.go).
//
// Around these, site.go finds the machine by syntax, shape.go and correspond.go bind it to the spec, and calls.go runs
// its methods. mend.go, watch.go, display.go and unchecked.go only explain verdicts.
//
// Every stage gives up by raising a [Fault]. A value that cannot be computed, but whose computation neither panics
// nor has effects, is an unknown term instead, and a path on which std's behaviour is left open is abandoned.
//
// The search lifts great numbers of files that differ in one function, so the crate, each checked body and each
// lifted method are kept for as long as the syntax nodes that they came from are still in use (session.go).
package lift
