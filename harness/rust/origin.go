package rust

// Origin says which text a node was read from, where one tree is put together from several.
type Origin int

// The origins.
const (
	FromCandidate Origin = iota
	FromAdapter
	FromStart // the expression that makes the machine
)

// linesPerOrigin is more than any text has. Each origin's lines are numbered from a multiple of it.
const linesPerOrigin = 16 * MaxFileSize

var originPrefixes = [...]string{FromAdapter: "adapter:", FromStart: "--new:"}

// Origin says which text p lies in, and where in it.
func (p Position) Origin() (Origin, Position) {
	return Origin(p.Line / linesPerOrigin), Position{Line: p.Line % linesPerOrigin, Column: p.Column}
}

// ParseAdapter parses items that are to join another file. Their positions have the origin [FromAdapter].
func ParseAdapter(source []byte) (*Node, error) {
	file, err := Parse(source)
	if err != nil {
		return nil, err
	}
	return moved(file.root, FromAdapter), nil
}

// ParseStart parses an expression. Its positions have the origin [FromStart].
func ParseStart(text string) (*Node, error) {
	n, err := ParseExpression(text)
	if err != nil {
		return nil, err
	}
	return moved(n, FromStart), nil
}

// moved renumbers a tree that nothing else refers to yet.
func moved(root *Node, origin Origin) *Node {
	for n := range root.All() {
		n.line, n.column = int32(origin)*linesPerOrigin+max(n.line%linesPerOrigin, 1), max(n.column, 1)
	}
	return root
}
