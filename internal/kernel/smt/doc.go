// Package smt is the only speaker of SMT-LIB.
//
// A [Solver] is one long-lived process that takes text. A [Session] puts scalar
// terms to it: a [Query] states everything that it assumes, and the session works
// out what is already asserted, so callers never see push, pop or a restart.
// Machine integers are mathematical integers with ranges, which Z3 decides some
// thirty times faster than 64-bit vectors. Only a query with bitwise operations or
// wrapping is tried in bit-vectors too.
//
// No name from a spec reaches a solver as it was written, and any error, crash or
// time-out is an answer of unknown.
package smt
