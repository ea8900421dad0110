// Package edits lists the small changes that can be made to a Rust candidate so that it still compiles.
//
// Each Kind of edit has a function that proposes changes freely. Those within one function are built at once, put to
// package survey, freed of repeats, and cached by the function's content: a neighbour shares all functions but one
// with its parent, so most of its own neighbourhood is known already, down to the nodes whose measures and verdicts
// are cached by pointer. Edits of items are right by construction, from the names that each item mentions.
package edits
