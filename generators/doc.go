// Package generators makes the inputs of an experiment: specs, mutants of their Rust, and the moves of a search.
//
// Spec draws well-typed specs with rapid.
//
// An Editor changes the Rust of one spec in small steps that keep it compiling. A mutation, from the table that
// Mutations returns, makes a candidate for a pool; its hint says whether it is meant to preserve behaviour, but only a
// verdict decides that. A move makes a neighbour of a candidate. The moves of NewLocalEditor see only the candidate.
// Those of NewEditor also see the spec's statements, and a sequence of them can undo any built-in mutation.
package generators
