// Package rust holds Rust source as an immutable syntax tree, and is the only user of tree-sitter.
//
// A tree has the kinds and the field names (here roles) of tree-sitter-rust, with four differences:
//
//   - Comments are not in it. They count only toward a parsed file's Source and Metrics.
//   - Keywords and punctuation are not children, but for the pattern _. See Node.Operator and Node.HasToken.
//   - A list (a block, arguments, fields, match arms) is just its elements, so a trailing comma leaves no mark.
//   - Literals, strings included, are leaves.
//
// Where tree-sitter is more lenient than rustc, or groups an expression otherwise, Parse sides with rustc or
// refuses the source.
//
// An edit copies the path from the root to the change and shares every other node, so a node's pointer is a key
// under which anything computed from it can be cached. The formatter does that for each item, which makes the
// Metrics and the ID of an edited file cost little more than printing the one function that changed.
//
// Nodes and files are safe for concurrent use.
package rust
