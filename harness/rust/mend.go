package rust

import "slices"

// mended regroups what tree-sitter reads otherwise than rustc. It takes 0..*n for (0..) * n and break -1 for
// (break) - 1, where the operator in truth starts an operand, and it groups assignments to the left.
func mended(n *Node) *Node {
	left, right := n.Child(0), n.Child(1)
	switch {
	case n.kind == BinaryExpression && (left.kind == RangeExpression || left.kind == BreakExpression):
	case precedenceOf(n) == assigning && precedenceOf(left) <= assigning && left.Last().Kind().IsExpression():
	default:
		return n
	}
	whole := left.holding(slices.Clone(left.children))
	if last := len(left.children) - 1; left.parts[len(left.parts)-1].token == "" && left.children[last].kind != Label {
		whole.children[last] = mended(n.holding([]*Node{left.children[last], right}).sealed())
	} else {
		whole.children = append(whole.children, prefixed(n.Operator(), right))
		whole.parts = append(slices.Clip(left.parts), part{})
	}
	return whole.sealed()
}

// prefixed puts -, * or & before the first operand of e.
func prefixed(operator string, e *Node) *Node {
	whole := e.holding(slices.Clone(e.children))
	switch {
	case e.kind == BinaryExpression || e.kind == TypeCastExpression:
		whole.children[0] = prefixed(operator, e.children[0])
	case operator == "&":
		whole.kind, whole.children, whole.parts = ReferenceExpression, []*Node{e}, []part{{token: operator}, {role: RoleValue}}
	default:
		whole.kind, whole.children, whole.parts = UnaryExpression, []*Node{e}, []part{{token: operator}, {}}
	}
	return whole.sealed()
}
