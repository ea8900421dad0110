package rust

import "slices"

// element is a token or, where token is empty, a child of the given kind.
type element struct {
	token string
	kind  Kind
}

// spaced reports whether a space stands between two neighbouring elements of n.
func spaced(n *Node, before, after element) bool {
	switch n.kind { //nolint:exhaustive // any other is spaced in the usual way
	case ScopedIdentifier, ScopedTypeIdentifier, ScopedUseList, UseWildcard, GenericFunction, GenericType,
		GenericTypeWithTurbofish, GenericPattern, FieldExpression, AwaitExpression, CallExpression, IndexExpression,
		TryExpression, UnaryExpression, NegativeLiteral, RangeExpression, RangePattern, BaseFieldInitializer,
		RemovedTraitBound, AttributeItem, InnerAttributeItem, TokenBindingPattern:
		return false
	case BinaryExpression, MacroRule:
		return true
	case MacroInvocation:
		return after.kind == TokenTree && n.Last().Operator() == "{"
	case ClosureParameters:
		return before.token == ","
	}
	switch before.token {
	case "(", "[", "<", "&", "*", "!":
		return false
	}
	switch after.token {
	case "(", ")", "]", "<", ">", ",", ";", ":":
		return false
	}
	switch after.kind { //nolint:exhaustive // any other is spaced in the usual way
	case Parameters, TypeParameters, TypeArguments, TraitBounds, OrderedFieldDeclarationList, TokenTree:
		return false
	default:
		return true
	}
}

func (p *printer) macroDefinition(n *Node) {
	p.token("macro_rules!")
	p.space()
	p.leaf(n.children[0])
	p.space()
	p.token("{")
	p.indent++
	for _, rule := range n.children[1:] {
		p.newline()
		p.node(rule)
		p.token(";")
	}
	p.indent--
	p.newline()
	p.token("}")
}

// tokenTree prints the input of a macro or an attribute, whose grammar is not known. When broken, a line ends
// after each semicolon and, if there is none, after each comma.
func (p *printer) tokenTree(n *Node, broken bool) {
	inner := n.children
	broken = broken && len(inner) > 0
	separator := ","
	if broken && hasStatements(n) {
		separator = ";"
	}
	margin := func() {
		if broken {
			p.newline()
		} else if n.Operator() == "{" && len(inner) > 0 {
			p.space()
		}
	}
	opening := 1
	if n.Operator() == "$" {
		opening = 2
	}
	for _, delimiter := range n.parts[:opening] {
		p.token(delimiter.token)
	}
	p.indent++
	margin()
	for i, t := range inner {
		switch {
		case i == 0:
		case broken && inner[i-1].text == separator:
			p.newline()
		case tokensSpaced(n, i):
			p.space()
		}
		p.node(t)
	}
	p.indent--
	margin()
	for _, delimiter := range n.parts[opening+len(inner):] {
		p.token(delimiter.token)
	}
}

func hasStatements(tree *Node) bool {
	return slices.ContainsFunc(tree.children, func(t *Node) bool { return t.kind == Token && t.text == ";" })
}

// tokensSpaced reports whether a space stands before the i-th token of a tree. It never joins two pieces of
// punctuation that could be read as one.
func tokensSpaced(tree *Node, i int) bool {
	before, here := tree.children[i-1], tree.children[i]
	if here.kind == Token {
		switch here.text {
		case ",", ";":
			return false
		case ".", "?", ":", "::":
			return !endsOperand(before) || before.kind == IntegerLiteral || before.kind == FloatLiteral
		case "!":
			return before.kind != Identifier || !endsOperand(before)
		}
		return true
	}
	bracketed := here.kind == TokenTree && here.Operator() != "{"
	if before.kind != Token {
		return !bracketed || !endsOperand(before)
	}
	switch before.text {
	case ".", "::", "'", "$":
		return false
	case "#":
		return !bracketed
	case "!":
		return here.kind == TokenTree && !bracketed
	case "&", "-", "*":
		return endsOperand(tree.Child(i - 2))
	}
	return true
}

func endsOperand(t *Node) bool {
	return t != nil && t.kind != Token && t.kind != TokenRepetition && t.kind != TokenRepetitionPattern &&
		t.kind != TokenBindingPattern && !IsKeyword(t.text)
}
