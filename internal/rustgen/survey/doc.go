// Package survey tells whether an edited Rust function still compiles, far faster than rustc and without being sure
// of the code that it started from.
//
// One walk over a function infers what types it can and notes every doubt: a name that is not in scope, a value
// used after a move or across a conflicting borrow, a block that lacks its value, arithmetic that a lint might
// fold into a panic. The walk errs toward doubt, so code that rustc accepts may raise some. Each doubt therefore
// has a fingerprint, and an edit is admitted when it raises no doubt that the function did not raise before.
package survey
