package rust

// Precedence says how tightly an expression holds together.
type Precedence int

// The precedences, from the loosest.
const (
	Jumping Precedence = iota // return, break and closures take everything to their right
	Assigning
	Ranging
	Disjoining
	Conjoining
	Comparing
	BitOring
	BitXoring
	BitAnding
	Shifting
	Adding
	Multiplying
	Casting
	Prefixing
	Primary
)

func precedenceOf(n *Node) Precedence {
	switch n.kind { //nolint:exhaustive // anything else is enclosed or is one token
	case ReturnExpression, BreakExpression, ContinueExpression, YieldExpression, ClosureExpression:
		return Jumping
	case AssignmentExpression, CompoundAssignmentExpr:
		return Assigning
	case RangeExpression:
		return Ranging
	case BinaryExpression:
		return BinaryPrecedence(n.Operator())
	case TypeCastExpression:
		return Casting
	case UnaryExpression, ReferenceExpression:
		return Prefixing
	default:
		return Primary
	}
}

// BinaryPrecedence returns the precedence of a binary operator.
func BinaryPrecedence(operator string) Precedence {
	switch operator {
	case "||":
		return Disjoining
	case "&&":
		return Conjoining
	case "|":
		return BitOring
	case "^":
		return BitXoring
	case "&":
		return BitAnding
	case "<<", ">>":
		return Shifting
	case "+", "-":
		return Adding
	case "*", "/", "%":
		return Multiplying
	default:
		return Comparing
	}
}

// LeastOperands returns the least precedence that the left and the right operand of a binary operator can have
// without parentheses. Operators group to the left, and comparisons do not chain.
func (p Precedence) LeastOperands() [2]Precedence {
	if p == Comparing {
		return [2]Precedence{p + 1, p + 1}
	}
	return [2]Precedence{p, p + 1}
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
		own := BinaryPrecedence(operator)
		if i == 0 && (operator == "<" || operator == "<<") && endsInCast(e) {
			return true
		}
		return level < own.LeastOperands()[i]
	case AssignmentExpression, CompoundAssignmentExpr:
		return level == Assigning || i == 0 && level <= Ranging
	case RangeExpression:
		return level <= Ranging || firstOperand(e).kind == ArrayExpression // tree-sitter takes a..[i] for an index
	case TypeCastExpression:
		return level < Casting
	case UnaryExpression, ReferenceExpression:
		return level < Prefixing
	case CallExpression, FieldExpression, TryExpression, AwaitExpression, IndexExpression:
		return i == 0 && level < Primary
	case IfExpression, WhileExpression, ForExpression, MatchExpression:
		return !e.kind.EndsInBlock() && (level == Jumping || hidesBody(e))
	case LetCondition, LetChain:
		return level <= Conjoining || hidesBody(e)
	case LetDeclaration:
		return parent.RoleOf(i) == RoleValue && parent.HasToken("else") && (level <= Conjoining || endsInBrace(e))
	case ExpressionStatement, Block, MatchArm:
		return !e.kind.EndsInBlock() && firstOperand(e).kind.EndsInBlock()
	default:
		return false
	}
}

func firstOperand(e *Node) *Node {
	for startsWithOperand(e) {
		e = e.children[0]
	}
	return e
}

func startsWithOperand(e *Node) bool {
	return isLink(e) || e.kind == IndexExpression || e.kind == AwaitExpression ||
		precedenceOf(e) < Primary && e.kind != ClosureExpression && !e.StartsWithToken()
}

func endsInBrace(e *Node) bool {
	for precedenceOf(e) < Primary && len(e.children) > 0 {
		e = e.Last()
	}
	return e.kind == StructExpression || e.kind.EndsInBlock()
}
