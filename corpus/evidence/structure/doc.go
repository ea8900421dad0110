// Package structure tells whether two Rust files are the same program but for names
// and layout, and if not, how far apart they are.
//
// A file's [Form] is its syntax tree with the imports in order, shorthand spelt
// out, and a number in place of each local, parameter, private helper and field
// that can be renamed for certain. A name stays as written wherever its meaning
// might come from outside the file or from a macro, so files with one [Hash]
// behave alike, while files that behave alike may well have two.
//
// [Diff] gives the tree edit distance between two forms, with the edits. An [Index]
// finds all forms within a small distance of another without visiting the rest.
package structure
