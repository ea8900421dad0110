// Package lower puts terms over records, optionals, collections and strings to a
// solver that knows only numbers, booleans and uninterpreted functions. What it
// sends has no quantifiers, so the solver's effort is predictable.
//
// Lowering has three layers.
//
// Reading is exact. A membership test, a lookup or a length is pushed through the
// edits that built its collection until it meets a variable, where it becomes an
// uninterpreted function of the keys on the way. A string is an integer code.
//
// Going through a collection is exact where its elements can be listed, as they
// can in any state reached in a known number of steps: the quantifier, sum or
// loop is written out over that list.
//
// What remains is replaced by a fresh variable, a stand-in, about which each
// query is told some true facts: a witness for a quantifier that holds, instances
// of one that does not, how two sums compare. Facts are only ever left out, never
// bent, so unsat is always right, while sat may rest on a fact that was missing.
//
// [Abstract] serves proofs: it adds the facts that each model of the solver breaks,
// and asks again. How it chooses them has no bearing on whether they are true. [Finite] goes on to look for a model
// in small collections and actual strings, and serves the search for runs.
//
// One assumption is made: collections and strings live in memory, so a variable
// holds fewer than 2^63 elements or bytes.
package lower
