// Package speckdl reads SpeckDL into the typed trees of package ir, and prints them back.
//
// Reading has two stages. The parser (parse_*.go) turns tokens into an untyped
// tree, following imports and the layout rules. The checker (check_*.go) types that
// tree from the leaves up and makes every conversion explicit (convert.go). Where
// the source leaves a type open, as with the fields of an opaque type or a local
// that starts as null, the checker learns it from use and goes over the speck
// again until there is nothing more to learn (infer.go).
//
// Nothing is dropped in silence. A mistake is an [*Error]. Pseudo-code, such as
// prose or a function that is declared nowhere, becomes an [ir.OpUnknown] or an
// [ir.Unmodelled] with a warning, so that the rest of the speck can still be decided.
package speckdl
