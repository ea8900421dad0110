package rust

// This file decides where lines break. It follows rustfmt with use_small_heuristics = "Max": one statement, field,
// variant or arm a line, and an expression on one line for as long as it fits.

// oneLine prints n without a line break, or sets overflow if its kind never stands on one line.
func (p *printer) oneLine(n *Node) {
	if neverOnOneLine(n) {
		p.overflow = true
		return
	}
	open, closing, list := n.kind.Brackets()
	switch {
	case n.kind.holdsTokens():
		p.tokenTree(n, false)
	case list && n.parts == nil:
		padded := open == "{" && n.kind != UseList && len(n.children) > 0
		p.token(open)
		if padded {
			p.space()
		}
		p.commaSeparated(n.children)
		if n.kind == TupleExpression && len(n.children) == 1 {
			p.token(",")
		}
		if padded {
			p.space()
		}
		p.token(closing)
	default:
		p.inSequence(n)
	}
}

func neverOnOneLine(n *Node) bool {
	switch n.kind { //nolint:exhaustive // any other is laid out in the usual way
	case SourceFile, FunctionItem, StructItem, UnionItem, MacroDefinition, MatchExpression,
		ForExpression, WhileExpression, LoopExpression:
		return true
	case DeclarationList, EnumVariantList, MatchBlock:
		return len(n.children) > 0
	case IfExpression:
		return n.Field(RoleAlternative).Child(0).Kind() != Block
	case ExpressionStatement:
		return n.children[0].kind.EndsInBlock()
	case Block:
		return len(n.children) > 1 || len(n.children) == 1 && !n.children[0].kind.IsExpression()
	case TokenTree:
		return n.Operator() == "{" && hasStatements(n)
	default:
		return false
	}
}

// broken prints n with its outermost line breaks. Its children may still fit on a line each.
func (p *printer) broken(n *Node) {
	_, _, list := n.kind.Brackets()
	switch {
	case n.text != "":
		p.leaf(n)
	case n.kind == SourceFile:
		if len(n.children) > 0 {
			p.items(n.children)
			p.newline()
		}
	case n.kind == MacroDefinition:
		p.macroDefinition(n)
	case n.kind.holdsTokens():
		p.tokenTree(n, true)
	case list && n.parts == nil:
		if n.kind != Arguments || !p.hugLast(n) {
			p.vertical(n)
		}
	case n.kind == BinaryExpression:
		p.indent++
		p.operands(n, precedenceOf(n))
		p.indent--
	case methodCalls(n) > 1 && !hugs(n.Field(RoleArguments).Last()):
		p.links(n)
		p.indent--
	default:
		p.inSequence(n)
	}
}

// inSequence prints a node's tokens and children one after the other.
func (p *printer) inSequence(n *Node) {
	var before element
	next, firstLine := 0, p.lines
	for i, part := range n.parts {
		here := element{token: part.token}
		if part.token == "" {
			here.kind = n.children[next].kind
		}
		switch {
		case part.role == RoleConsequence && p.lines > firstLine && !p.flat && n.children[0].kind == BinaryExpression:
			p.newline() // sets a condition of several lines off from the block
		case i > 0 && spaced(n, before, here):
			p.space()
		}
		switch {
		case part.token != "":
			p.token(part.token)
		case !p.flat && breaksWith(n, n.children[next]):
			p.broken(n.children[next])
		default:
			p.node(n.children[next])
		}
		if part.token == "" {
			next++
		}
		if i == 0 {
			firstLine = p.lines
		}
		before = here
	}
}

// breaksWith reports whether a child is broken whenever its parent is, though it might fit.
func breaksWith(parent, child *Node) bool {
	switch parent.kind { //nolint:exhaustive // any other is laid out in the usual way
	case FunctionItem, IfExpression, ForExpression, WhileExpression, LoopExpression:
		return child.kind == Block || child.kind == ElseClause
	case ElseClause, StructItem, UnionItem:
		return child.kind == Block || child.kind == IfExpression || child.kind == FieldDeclarationList
	case ExpressionStatement:
		return child.kind.EndsInBlock()
	default:
		return false
	}
}

// vertical prints a list with one element a line.
func (p *printer) vertical(list *Node) {
	open, closing, _ := list.kind.Brackets()
	elements := list.children
	if list.Child(0).Kind() == Label {
		p.leaf(elements[0])
		p.token(":")
		p.space()
		elements = elements[1:]
	}
	p.token(open)
	if len(elements) > 0 {
		p.indent++
		if list.kind == DeclarationList {
			p.newline()
			p.items(elements)
		} else {
			for _, e := range elements {
				p.newline()
				p.node(e)
				if list.TakesComma(e) {
					p.token(",")
				}
			}
		}
		p.indent--
		p.newline()
	}
	p.token(closing)
}

// TakesComma reports whether a comma follows an element of this list when each has a line of its own.
func (n *Node) TakesComma(e *Node) bool {
	return n.kind != Block && n.kind != SourceFile && n.kind != DeclarationList && e.kind != AttributeItem &&
		e.kind != BaseFieldInitializer && (e.kind != MatchArm || e.Last().kind != Block)
}

// items prints items with a blank line between them, except after an attribute and within a run of short ones.
func (p *printer) items(items []*Node) {
	for i, item := range items {
		if i > 0 {
			previous := items[i-1].kind
			if previous != AttributeItem && (previous != item.kind || !isShortItem(previous)) {
				p.out = append(p.out, '\n')
			}
			p.newline()
		}
		if p.summing {
			p.pieces = append(p.pieces, pieceOf(item, p.indent))
			p.out = append(p.out, pieceMark)
		} else {
			p.broken(item)
		}
	}
}

func isShortItem(k Kind) bool {
	return k == UseDeclaration || k == ConstItem || k == StaticItem || k == TypeItem || k == InnerAttributeItem
}

// hugs reports whether a last argument may start on the line of its call and break inside itself.
func hugs(argument *Node) bool {
	switch argument.Kind() { //nolint:exhaustive // any other is laid out in the usual way
	case ClosureExpression:
		return argument.Last().kind.EndsInBlock()
	case StructExpression, MatchExpression, Block, ArrayExpression:
		return true
	default:
		return false
	}
}

func (p *printer) hugLast(arguments *Node) bool {
	last := len(arguments.children) - 1
	if !hugs(arguments.Last()) || arguments.Find(AttributeItem) != nil {
		return false
	}
	size, before := len(p.out), p.tally
	p.token("(")
	if last > 0 {
		if !p.fits(arguments.children[:last]...) {
			p.out, p.tally = p.out[:size], before
			return false
		}
		p.token(",")
		p.space()
	}
	p.node(arguments.children[last])
	p.token(")")
	return true
}

// operands prints a chain of operators of one precedence, each at the start of a line.
func (p *printer) operands(n *Node, level Precedence) {
	if n.kind != BinaryExpression || precedenceOf(n) != level {
		p.node(n)
		return
	}
	p.operands(n.children[0], level)
	p.newline()
	p.token(n.Operator())
	p.space()
	p.node(n.children[1])
}

// methodCalls counts the calls of a chain such as a.b().c()?.d, up to two.
func methodCalls(n *Node) int {
	calls := 0
	for ; calls < 2 && isLink(n); n = n.children[0] {
		if n.kind == CallExpression && n.children[0].kind != Identifier && n.children[0].kind != ScopedIdentifier {
			calls++
		}
	}
	return calls
}

func isLink(n *Node) bool {
	return n.kind == CallExpression || n.kind == FieldExpression || n.kind == TryExpression || n.kind == GenericFunction
}

// links prints a chain with each method call on a line of its own. It leaves the indentation one deeper.
func (p *printer) links(n *Node) {
	if methodCalls(n) == 0 && (n.kind != FieldExpression || n.children[0].kind == Self) {
		p.node(n)
		p.indent++
		return
	}
	p.links(n.children[0])
	if n.kind == FieldExpression {
		p.newline()
	}
	if operator := n.Operator(); operator != "" {
		p.token(operator)
	}
	if len(n.children) > 1 {
		p.node(n.children[1])
	}
}
