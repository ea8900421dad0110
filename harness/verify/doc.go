// Package verify judges Rust candidates against a speck, and a speck against its own properties.
//
// A candidate conforms if no run breaks the conformance rule. Until the first
// breach its matched fields hold the spec's state, so for each method there is one
// condition, over that state and the arguments, under which the call is a breach.
// Package prover decides whether any such condition can be reached, and how soon.
//
// A candidate that keeps nothing of its own which matters is in one of the spec's
// reachable states, so each of its methods is judged alone, by one prover that
// serves all candidates and remembers every condition it has decided. Any other
// candidate gets a prover for its own state machine.
//
// A counterexample is reported only after it has been replayed, the spec's side in
// the plain evaluator of package ir.
package verify
