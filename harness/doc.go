// Package harness is the library's front door. It scores Rust implementations of
// a spec by one number, the action, and searches for the least.
//
// A [Judge] says whether a file conforms to a spec. A [Functional] turns that and
// the file's size into the action: [Classic] as claimed, [Repaired], or your own.
// [Assess] does both for one file.
//
// An [Attempt] runs one of the [Searches], or your own, on any [Space], and a
// [Descent] is the published search alone. The space of Rust files is a [Landscape]: a
// functional, a source of moves, and a [Ledger] that asks the judge each question
// once. A search tells a space the highest score that it would accept, so most
// neighbours are ruled out by their size and never reach a solver.
//
// [VerifyCandidate] and [Action] are the small API for those who write their own
// SMT-LIB obligations. They prove what the obligations say, and never read what
// the Rust means.
package harness
