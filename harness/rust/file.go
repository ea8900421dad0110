package rust

// File is an immutable Rust source file: a tree, and the text that stands for it.
type File struct {
	root *Node
	// parsed is nil once the file has been edited or formatted.
	parsed *parsedText
}

// parsedText is what the tree does not keep of the text that it was parsed from.
type parsedText struct {
	text          string
	lines, tokens int
}

type piece struct{}

// Root returns the SourceFile node, whose children are the items and their attributes.
func (f *File) Root() *Node { return f.root }

// Source returns the text.
func (f *File) Source() string { return f.parsed.text }

// Formatted returns the file.
func (f *File) Formatted() *File { return f }
