package rust

// precedence says how tightly an expression holds together.
type precedence int

const (
	jumping precedence = iota // return, break and closures take everything to their right
	assigning
	ranging
	disjoining
	conjoining
	comparing
	bitOring
	bitXoring
	bitAnding
	shifting
	adding
	multiplying
	casting
	prefixing
	primary
)

func precedenceOf(n *Node) precedence {
	switch n.kind { //nolint:exhaustive // anything else is enclosed or is one token
	case ReturnExpression, BreakExpression, ContinueExpression, YieldExpression, ClosureExpression:
		return jumping
	case AssignmentExpression, CompoundAssignmentExpr:
		return assigning
	case RangeExpression:
		return ranging
	case BinaryExpression:
		return binaryPrecedence(n.Operator())
	case TypeCastExpression:
		return casting
	case UnaryExpression, ReferenceExpression:
		return prefixing
	default:
		return primary
	}
}

func binaryPrecedence(operator string) precedence {
	switch operator {
	case "||":
		return disjoining
	case "&&":
		return conjoining
	case "|":
		return bitOring
	case "^":
		return bitXoring
	case "&":
		return bitAnding
	case "<<", ">>":
		return shifting
	case "+", "-":
		return adding
	case "*", "/", "%":
		return multiplying
	default:
		return comparing
	}
}

// EndsInBlock reports whether an expression of this kind can stand as a statement without a semicolon.
func (k Kind) EndsInBlock() bool {
	switch k { //nolint:exhaustive // no other kind ends in a block
	case Block, IfExpression, MatchExpression, WhileExpression, LoopExpression, ForExpression,
		UnsafeBlock, AsyncBlock, GenBlock, TryBlock, ConstBlock:
		return true
	default:
		return false
	}
}

// IsExpression reports whether a node of this kind can be an expression. As the last child of a block, such a
// node is the block's value; one that ends in a block is wrapped in an ExpressionStatement even there.
func (k Kind) IsExpression() bool {
	switch k { //nolint:exhaustive // the rest end in a block, or are no expressions
	case UnaryExpression, ReferenceExpression, TryExpression, BinaryExpression, AssignmentExpression,
		CompoundAssignmentExpr, TypeCastExpression, CallExpression, ReturnExpression, YieldExpression,
		StringLiteral, RawStringLiteral, CharLiteral, BooleanLiteral, IntegerLiteral, FloatLiteral,
		Identifier, Self, ScopedIdentifier, GenericFunction, AwaitExpression, FieldExpression, ArrayExpression,
		TupleExpression, MacroInvocation, UnitExpression, BreakExpression, ContinueExpression, IndexExpression,
		Metavariable, ClosureExpression, ParenthesizedExpression, StructExpression, RangeExpression:
		return true
	default:
		return k.EndsInBlock()
	}
}

// needsParentheses reports whether e would be read otherwise, or not at all, as the i-th child of parent.
func needsParentheses(parent *Node, i int, e *Node) bool {
	level := precedenceOf(e)
	switch parent.kind { //nolint:exhaustive // anywhere else an expression stands between brackets or separators
	case BinaryExpression:
		operator := parent.Operator()
		own := binaryPrecedence(operator)
		if i == 0 && (operator == "<" || operator == "<<") && endsInCast(e) {
			return true
		}
		return level < own || level == own && (i == 1 || own == comparing)
	case AssignmentExpression, CompoundAssignmentExpr:
		return level == assigning || i == 0 && level <= ranging
	case RangeExpression:
		return level <= ranging || firstOperand(e).kind == ArrayExpression // tree-sitter takes a..[i] for an index
	case TypeCastExpression:
		return level < casting
	case UnaryExpression, ReferenceExpression:
		return level < prefixing
	case CallExpression, FieldExpression, TryExpression, AwaitExpression, IndexExpression:
		return i == 0 && level < primary
	case IfExpression, WhileExpression, ForExpression, MatchExpression:
		return !e.kind.EndsInBlock() && (level == jumping || exposesStruct(e) || hidesBody(e))
	case LetCondition, LetChain:
		return level <= conjoining || exposesStruct(e) || hidesBody(e)
	case LetDeclaration:
		return parent.RoleOf(i) == RoleValue && parent.HasToken("else") && (level <= conjoining || endsInBrace(e))
	case ExpressionStatement, Block, MatchArm:
		return !e.kind.EndsInBlock() && startsWithBlock(e)
	default:
		return false
	}
}

// exposesStruct reports whether a struct literal stands in e outside all brackets, where its brace would be
// taken for the start of a body.
func exposesStruct(e *Node) bool {
	switch {
	case e.kind == StructExpression:
		return true
	case precedenceOf(e) < primary:
		return len(e.children) > 0 && (exposesStruct(e.children[0]) || len(e.children) > 1 && exposesStruct(e.Last()))
	default:
		return startsWithOperand(e) && exposesStruct(e.children[0])
	}
}

func startsWithBlock(e *Node) bool { return firstOperand(e).kind.EndsInBlock() }

func firstOperand(e *Node) *Node {
	for startsWithOperand(e) {
		e = e.children[0]
	}
	return e
}

func startsWithOperand(e *Node) bool {
	return isLink(e) || e.kind == IndexExpression || e.kind == AwaitExpression ||
		precedenceOf(e) < primary && e.kind != ClosureExpression && !e.StartsWithToken()
}

func endsInBrace(e *Node) bool {
	for precedenceOf(e) < primary && len(e.children) > 0 {
		e = e.Last()
	}
	return e.kind == StructExpression || e.kind.EndsInBlock()
}
