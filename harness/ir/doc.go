// Package ir holds typed state machines and their plain evaluator.
//
// A [Speck] is what a SpeckDL file means once names and types are resolved:
// state variables, an initialiser, actions made of statements, and properties.
// Every implicit conversion is explicit, and whatever the source only hints at
// (pseudo-code) is an [OpUnknown] or an [Unmodelled] that carries its place.
//
// The evaluator runs these trees directly. It shares nothing with the symbolic
// route (packages model and term), so each is a check on the other.
package ir
