// Package evidence remembers verdicts by the structure of the program, so that
// one that comes back with other names or layout is not judged again. The idea is that of
// the library gargamelle-evidence.
//
// A [Store] maps a [Key] to a [Finding]. Equal keys mean equal verdicts: a key holds
// the spec's meaning, the verifier's version, the file's hash from package structure
// and the ways in which its fields can be matched. Of two findings for one key a store
// keeps the greater in a total order, so merging is commutative, associative and idempotent.
//
// A [Judge] puts a store in front of a verifier. It gives the verifier's answers and
// records them, and [Judge.Check] says what is known of a proposal, and of the failures
// near it, without asking a solver.
package evidence
