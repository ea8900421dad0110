// Package lift turns a Rust candidate into terms: for new and for each method, when it panics, what it returns and
// what it leaves in the fields. docs/rust.md lists the Rust that it understands.
//
// It works in three stages:
//
//   - Items. The crate is everything but the bodies of functions: names, types, impls and signatures (items.go,
//     scope.go, typereader.go). Whatever could change the meaning of code at a distance is screened out first
//     (attributes.go).
//   - Checking. Each body becomes a typed tree in which borrows and coercions are explicit (check*.go, infer.go,
//     bounds.go), and is then checked for exhaustive patterns, moves and mutability. The lifetimes of borrows are
//     not checked: the meaning given to a program assumes that rustc's borrow checker accepts it.
//   - Execution. The tree is run along all paths at once, with calls inlined (control.go, eval.go, loops.go). The
//     functions of std are a table, each either written in Rust or an intrinsic (library.go, std_*.go).
//
// Every stage gives up by raising a [Fault]. A fault says that the file is wrong only where that is certain, and
// otherwise that something is not modelled. A value that cannot be computed, but whose computation neither panics
// nor has effects, is an unknown term instead.
//
// The search lifts great numbers of files that differ in one function, so the crate, each checked body and each
// lifted method are kept for as long as the syntax nodes that they came from are still in use (session.go).
package lift
