// Package verify judges Rust candidates against a speck, and a speck against its own properties.
//
// The kernel's rule turns each question into goals that no run may reach, and the prover looks
// for a run or a proof. Neither is believed. A counterexample is reported only after it has been
// replayed, the spec's side in the plain evaluator of package ir. That no run exists, or no shorter
// one, is reported only after the kernel's checker has accepted a certificate for it.
//
// A candidate that keeps nothing of its own which matters is in one of the spec's
// reachable states, so each of its methods is judged alone, by one prover that
// serves all candidates and remembers every condition it has decided. Any other
// candidate gets a prover for its own state machine.
package verify
