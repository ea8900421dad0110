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
		if isComparison(n) && isComparison(n.children[0]) {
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

// IsKeyword reports whether edition 2021 reserves a word, so that it cannot be a name. The words that can
// start a path (self, Self, super, crate) are not among them.
func IsKeyword(word string) bool {
	switch word {
	case "as", "async", "await", "break", "const", "continue", "dyn", "else", "enum", "extern", "false", "fn", "for",
		"if", "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub", "ref", "return", "static", "struct",
		"trait", "true", "type", "unsafe", "use", "where", "while",
		"abstract", "become", "box", "do", "final", "macro", "override", "priv", "try", "typeof", "unsized", "virtual",
		"yield":
		return true
	default:
		return false
	}
}

func isComparison(n *Node) bool {
	if n.kind != BinaryExpression {
		return false
	}
	switch n.Operator() {
	case "==", "!=", "<", "<=", ">", ">=":
		return true
	default:
		return false
	}
}

// endsInCast reports whether the last thing written in an expression is the type of a cast.
func endsInCast(n *Node) bool {
	for n.kind == BinaryExpression {
		n = n.children[1]
	}
	return n.kind == TypeCastExpression
}
