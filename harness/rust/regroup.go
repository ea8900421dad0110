package rust

import "slices"

// Tree-sitter groups some chains of operators otherwise than rustc: it takes 0..*n for (0..) * n, and a = b = c for
// (a = b) = c. Such a chain is taken apart into its links and put together again by rustc's rules.

// isOperation reports whether n is an operator with its operands, none of which it encloses in brackets.
func isOperation(n *Node) bool {
	return precedenceOf(n) < Primary && n.kind != ContinueExpression && n.IndexOf(RoleReturnType) < 0
}

// operands gives the operands before and after the operator of an operation. Either may be nil.
func operands(n *Node) (left, right *Node) {
	if !n.StartsWithToken() && n.kind != ClosureExpression {
		left = n.children[0]
	}
	if last := n.Last(); last != left && n.kind != TypeCastExpression && last.kind != Label {
		right = last
	}
	return left, right
}

// isPlainlyGrouped reports whether precedence alone explains how the operations in n are grouped.
func isPlainlyGrouped(n *Node) bool {
	if !isOperation(n) {
		return true
	}
	left, right := operands(n)
	return (left == nil || !needsParentheses(n, 0, left) && isPlainlyGrouped(left)) &&
		(right == nil || !needsParentheses(n, len(n.children)-1, right) && isPlainlyGrouped(right))
}

// link is an operand, or the operator of an operation.
type link struct {
	node       *Node
	isOperator bool
}

type chain struct {
	links  []link
	failed bool
}

// regrouped gives the operation that rustc reads, or nil if that cannot be made of n's parts.
func regrouped(n *Node) *Node {
	var c chain
	c.add(n)
	if n = c.expression(Jumping); c.failed || len(c.links) > 0 {
		return nil
	}
	return n
}

func (c *chain) add(n *Node) {
	switch {
	case n == nil:
	case isOperation(n):
		left, right := operands(n)
		c.add(left)
		c.links = append(c.links, link{n, true})
		c.add(right)
	default:
		c.links = append(c.links, link{n, false})
	}
}

func (c *chain) take() link {
	if len(c.links) == 0 {
		c.failed = true
		return link{node: &Node{}}
	}
	first := c.links[0]
	c.links = c.links[1:]
	return first
}

// atOperand reports whether the next token can start an expression.
func (c *chain) atOperand() bool {
	if len(c.links) == 0 {
		return false
	}
	n := c.links[0].node
	return !c.links[0].isOperator || n.kind != TypeCastExpression && precedenceOf(n) != Assigning &&
		(n.kind != BinaryExpression || slices.Contains([]string{"-", "*", "&", "&&", "|", "||", "<", "<<"}, n.Operator()))
}

// expression reads operations that hold together at least as tightly as least.
func (c *chain) expression(least Precedence) *Node {
	left := c.operand()
	for len(c.links) > 0 && !c.failed {
		n := c.links[0].node
		level := precedenceOf(n)
		if c.failed = !c.links[0].isOperator || level == Jumping || level == Prefixing; c.failed || level < least {
			break
		}
		c.take()
		switch level { //nolint:exhaustive // the others are binary operators that group to the left
		case Casting:
			left = joined(n, left, nil)
		case Ranging:
			left = c.span(n, left)
		case Assigning:
			left = joined(n, left, c.expression(level))
		default:
			left = joined(n, left, c.expression(level+1))
		}
	}
	return left
}

func (c *chain) operand() *Node {
	next := c.take()
	n := next.node
	switch level := precedenceOf(n); {
	case !next.isOperator:
		return n
	case level == Ranging:
		return c.span(n, nil)
	case level == Jumping && !c.atOperand():
		return joined(n, nil, nil)
	case level == Jumping:
		return joined(n, nil, c.expression(Jumping))
	case level == Prefixing:
		return joined(n, nil, c.operand())
	}
	switch operator := n.Operator(); operator {
	case "-", "*":
		return prefixed(n, UnaryExpression, operator, NoRole, c.operand())
	case "&":
		return prefixed(n, ReferenceExpression, "&", RoleValue, c.operand())
	case "&&":
		return prefixed(n, ReferenceExpression, "&", RoleValue, prefixed(n, ReferenceExpression, "&", RoleValue, c.operand()))
	}
	c.failed = true
	return n
}

// span reads the end of a range. No operator may follow that.
func (c *chain) span(n, left *Node) *Node {
	var right *Node
	if c.atOperand() {
		right = c.expression(Ranging + 1)
	}
	c.failed = c.failed || len(c.links) > 0
	return joined(n, left, right)
}

func prefixed(at *Node, kind Kind, operator string, role Role, operand *Node) *Node {
	n := &Node{kind: kind, line: at.line, column: at.column, children: []*Node{operand}, parts: []part{{token: operator}, {role: role}}}
	return n.sealed()
}

// joined gives the operator of n other operands.
func joined(n, left, right *Node) *Node {
	whole := n.holding(slices.Clone(n.children))
	whole.parts = slices.Clone(n.parts)
	oldLeft, oldRight := operands(n)
	switch last := len(whole.children) - 1; {
	case oldRight != nil && right != nil:
		whole.children[last] = right
	case oldRight != nil:
		whole.children, whole.parts = whole.children[:last], whole.parts[:len(whole.parts)-1]
	case right != nil:
		whole.children, whole.parts = append(whole.children, right), append(whole.parts, part{})
	}
	switch {
	case oldLeft != nil && left != nil:
		whole.children[0] = left
	case oldLeft != nil:
		whole.children, whole.parts = whole.children[1:], whole.parts[1:]
	case left != nil:
		whole.children, whole.parts = slices.Insert(whole.children, 0, left), slices.Insert(whole.parts, 0, part{})
	}
	if left != nil {
		whole.line, whole.column = left.line, left.column
	}
	return whole.sealed()
}

// misread says where tree-sitter may have read n otherwise than rustc in a way that is not put right, or gives "".
func misread(n *Node) string {
	for i, child := range n.children {
		switch kind := n.kind; {
		case i == 0 && (isLink(n) || kind == IndexExpression || kind == AwaitExpression) && precedenceOf(child) < Primary,
			(kind == LetChain || kind == LetCondition && i > 0) && precedenceOf(child) < Conjoining,
			(kind == CapturedPattern || kind == ReferencePattern || kind == RefPattern || kind == MutPattern) && child.kind == OrPattern:
			return "cannot tell how this is grouped; add parentheses"
		case (kind == IfExpression || kind == WhileExpression || kind == MatchExpression || kind == ForExpression) &&
			(n.RoleOf(i) == RoleCondition || n.RoleOf(i) == RoleValue) && hidesBody(child):
			return "cannot tell where the body starts; put what comes before it in parentheses"
		case kind == Block && child.kind == MacroInvocation && child.Last().Operator() != "{" && i+1 < len(n.children) &&
			n.children[i+1].kind != EmptyStatement:
			return "cannot tell where the statement ends; put the macro in parentheses"
		}
	}
	return ""
}

// hidesBody reports whether a brace stands in n outside all brackets, where after `if` or `match` rustc would take it
// for the start of the body: that of a struct literal, or of a block after `..` or `break`.
func hidesBody(n *Node) bool {
	switch {
	case n == nil:
		return false
	case n.kind == LetChain:
		return slices.ContainsFunc(n.children, hidesBody)
	case n.kind == LetCondition:
		return hidesBody(n.Last())
	case !isOperation(n):
		return n.kind == StructExpression || startsWithOperand(n) && hidesBody(n.children[0])
	}
	left, right := operands(n)
	return hidesBody(left) || hidesBody(right) || right != nil && (n.kind == RangeExpression || n.kind == BreakExpression) && firstOperand(right).kind == Block
}
