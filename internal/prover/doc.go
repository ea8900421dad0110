// Package prover searches for runs of a transition system that reach a goal, and for reasons
// why there are none. It is never believed: a run is replayed before it is reported, and
// every other answer comes with a certificate for the kernel's checker.
//
// A [Prover] serves one system for many goals, and keeps what it learns. For each
// goal it tries the entries of the table in strategies.go, cheapest first.
package prover
