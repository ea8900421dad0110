package rust

import "slices"

// Path leads from a node to one of its descendants by child indices.
type Path []int32

// To returns the path to the i-th child of the node that p leads to. It leaves p as it is.
func (p Path) To(i int) Path { return append(slices.Clip(p), int32(i)) }

// At returns the descendant that path leads to, or nil.
func (n *Node) At(path Path) *Node {
	for _, i := range path {
		n = n.Child(int(i))
	}
	return n
}

// NewLeaf returns a name or a literal. The text must be one token of that kind.
func NewLeaf(kind Kind, text string) *Node { return (&Node{kind: kind, text: text}).sealed() }

// The parts of the nodes that edits make.
var (
	binaryParts        = [...]part{{role: RoleLeft}, {}, {role: RoleRight}}
	parenthesizedParts = []part{{token: "("}, {}, {token: ")"}}
	statementParts     = []part{{}, {token: ";"}}
)

// NewBinary returns the BinaryExpression of two expressions.
func NewBinary(left *Node, operator string, right *Node) *Node {
	parts := binaryParts
	parts[1].token = operator
	return (&Node{kind: BinaryExpression, parts: parts[:]}).WithChildren(left, right)
}

// NewUnary returns the UnaryExpression !operand, -operand or *operand.
func NewUnary(operator string, operand *Node) *Node {
	return (&Node{kind: UnaryExpression, parts: []part{{token: operator}, {}}}).WithChildren(operand)
}

// NewStatement returns the statement that evaluates an expression, with a semicolon unless it ends in a block.
func NewStatement(e *Node) *Node {
	parts := statementParts
	if e.kind.EndsInBlock() {
		parts = parts[:1]
	}
	return (&Node{kind: ExpressionStatement, parts: parts}).WithChildren(e)
}

// NewList returns a list of the given kind, such as a Block or Arguments.
func NewList(kind Kind, elements ...*Node) *Node {
	return (&Node{kind: kind}).WithChildren(elements...)
}

// Unparenthesized returns the expression inside any parentheses around n.
func (n *Node) Unparenthesized() *Node {
	for n.Kind() == ParenthesizedExpression {
		n = n.children[0]
	}
	return n
}

// WithChildren returns a node like n with other children: as many as before, unless n is a list. Like every edit,
// it puts a new child in parentheses exactly if it needs them.
func (n *Node) WithChildren(children ...*Node) *Node {
	edited := n.holding(slices.Clone(children))
	for i, c := range children {
		if c != n.Child(i) {
			edited.fit(i)
		}
	}
	return edited.sealed()
}

// WithChild returns a node like n whose i-th child is c.
func (n *Node) WithChild(i int, c *Node) *Node {
	edited := n.holding(slices.Clone(n.children))
	edited.children[i] = c
	edited.fit(i)
	return edited.sealed()
}

// WithField returns a node like n with c in the given role, which n must have.
func (n *Node) WithField(role Role, c *Node) *Node { return n.WithChild(n.IndexOf(role), c) }

// Splice returns a list like n in which the elements from index i up to j have given way to others.
func (n *Node) Splice(i, j int, elements ...*Node) *Node {
	edited := n.holding(slices.Concat(n.children[:i], elements, n.children[j:]))
	for k := range elements {
		edited.fit(i + k)
	}
	return edited.sealed()
}

// WithOperator returns a binary expression or a compound assignment like n with another operator.
func (n *Node) WithOperator(operator string) *Node {
	parts := binaryParts
	parts[1].token = operator
	return (&Node{kind: n.kind, line: n.line, column: n.column, parts: parts[:]}).WithChildren(n.children...)
}

// Replace returns a tree like n that has c in place of the descendant at path.
func (n *Node) Replace(path Path, c *Node) *Node {
	if len(path) == 0 {
		return c
	}
	i := int(path[0])
	return n.WithChild(i, n.children[i].Replace(path[1:], c))
}

// Rewrite returns n with each outermost node for which substitute returns another replaced by that one. To go on
// into a node's children substitute returns nil; to leave the node whole, the node itself.
func (n *Node) Rewrite(substitute func(*Node) *Node) *Node {
	if other := substitute(n); other != nil {
		return other
	}
	edited := n
	for i, c := range n.children {
		if rewritten := c.Rewrite(substitute); rewritten != c {
			if edited == n {
				edited = n.holding(slices.Clone(n.children))
			}
			edited.children[i] = rewritten
			edited.fit(i)
		}
	}
	if edited == n {
		return n
	}
	return edited.sealed()
}

func (n *Node) holding(children []*Node) *Node {
	return &Node{kind: n.kind, line: n.line, column: n.column, children: children, parts: n.parts}
}

// fit gives the i-th child of a node under construction the form in which the parser would return it.
func (n *Node) fit(i int) {
	c := n.children[i]
	if n.kind == Block && lacksSemicolon(c) && !c.children[0].kind.EndsInBlock() {
		// An if or a match without a semicolon has given way to a plain expression.
		if c = c.children[0]; i < len(n.children)-1 {
			c = NewStatement(c)
		}
	}
	if c.kind.IsExpression() {
		c = c.Unparenthesized()
		switch {
		case needsParentheses(n, i, c):
			c = (&Node{kind: ParenthesizedExpression, children: []*Node{c}, parts: parenthesizedParts}).sealed()
		case n.kind == Block && c.kind.EndsInBlock():
			c = NewStatement(c)
		}
	}
	n.children[i] = c
}
