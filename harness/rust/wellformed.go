package rust

import "strings"

// illFormed returns why rustc's parser rejects a node that tree-sitter's more lenient grammar accepts, or "".
func illFormed(n *Node, parent Kind) string {
	switch n.kind { //nolint:exhaustive // rustc has the last word on the rest
	case Identifier, FieldIdentifier, TypeIdentifier, ShorthandFieldIdentifier:
		if IsKeyword(n.text) {
			return "expected a name, found the keyword `" + n.text + "`"
		}
	case BinaryExpression:
		if precedenceOf(n) == Comparing && precedenceOf(n.children[0]) == Comparing {
			return "comparison operators cannot be chained; use `&&` or parentheses"
		}
		if strings.HasPrefix(n.Operator(), "<") && n.Operator() != "<=" && endsInCast(n.children[0]) {
			return "`" + n.Operator() + "` after a cast starts generic arguments; put the cast in parentheses"
		}
	case RangeExpression:
		if n.Operator() == "..." {
			return "`...` is not a range; use `..=`"
		}
	case CharLiteral:
		if strings.TrimPrefix(n.text, "b") == "''" {
			return "empty character literal"
		}
	case LetDeclaration, ExpressionStatement:
		if parent != Block && n.children[0].kind != MacroInvocation {
			return "expected an item, found a statement"
		}
	}
	return ""
}

// endsInCast reports whether the last thing written in an expression is the type of a cast.
func endsInCast(n *Node) bool {
	for n.kind == BinaryExpression {
		n = n.children[1]
	}
	return n.kind == TypeCastExpression
}
