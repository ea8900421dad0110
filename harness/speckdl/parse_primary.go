package speckdl

import "slices"

func (p *parser) primary() *node {
	t := p.peek()
	switch {
	case t.kind == tokenNumber:
		return newNode(nodeNumber, t.pos, p.take().text)
	case t.kind == tokenString:
		return newNode(nodeString, t.pos, p.take().text)
	case t.kind == tokenDuration:
		return newNode(nodePseudo, t.pos, "the duration "+p.take().text)
	case t.is("("):
		return p.parenthesised(p.take())
	case t.is("["):
		return p.bracketed(p.take())
	case t.is("{"):
		return p.braced(p.take())
	case t.kind != tokenName || t.is("and", "or", "in", "notIn", "else") && !p.peekAt(1).is("("):
		p.missing("an expression")
	case t.is("if"):
		return p.conditional()
	case p.startsLet():
		return p.let(p.expression)
	}
	p.take()
	second := p.peek()
	switch {
	case second.first:
	case t.is("forall", "exists") && second.kind == tokenName && precedence(second) == 0:
		return p.quantifier(t)
	case t.is("forall") && second.is("("):
		return p.proseBlock(t)
	case second.is("("):
		return p.call(t, nil)
	case second.is("{") && isCapital(t.text[0]) && (!p.layout.inHeading || p.startsFields(1)):
		return p.record(t, p.take())
	}
	return newNode(nodeName, t.pos, t.text)
}

// startsFields reports whether the fields of a record begin at the given distance.
func (p *parser) startsFields(distance int) bool {
	t := p.peekAt(distance)
	return t.is(spread) || t.kind == tokenName && p.peekAt(distance+1).is(":") && !t.is("precondition", "postcondition")
}

func (p *parser) call(name token, receiver *node) *node {
	args, pseudo := p.list(p.take())
	pos := name.pos
	if pseudo != nil {
		args = []*node{pseudo}
	}
	if receiver != nil {
		args, pos = slices.Insert(args, 0, receiver), receiver.pos
	}
	n := newNode(nodeCall, pos, name.text, args...)
	n.method = receiver != nil
	return n
}

// list reads expressions up to the closer of a bracket. Notation that the
// language does not have, such as a comprehension, makes it all pseudo-code.
func (p *parser) list(open token) (items []*node, pseudo *node) {
	defer p.within(layout{inList: true})()
	for more := true; more && !p.peek().closes(); more = p.accept(",") {
		items = append(items, p.element())
	}
	return items, p.closeOrPseudo(open)
}

func (p *parser) closeOrPseudo(open token) (pseudo *node) {
	if !p.peek().is("|", ":", "..", "=>") {
		p.close(open)
		return nil
	}
	for !p.peek().closes() {
		p.skipPhrase()
	}
	p.close(open)
	return p.pseudoSince(open)
}

func (p *parser) parenthesised(open token) *node {
	if p.peek().closes() {
		p.missing("an expression")
	}
	items, pseudo := p.list(open)
	if pseudo != nil || len(items) > 1 {
		return p.pseudoSince(open)
	}
	items[0].grouped = true
	return items[0]
}

func (p *parser) bracketed(open token) *node {
	defer p.within(layout{inList: true})()
	kind := nodeList
	var items []*node
	for more := true; more && !p.peek().closes(); more = kind == nodeList && p.accept(",") {
		items = append(items, p.element())
		if len(items) == 1 && p.accept("..") {
			kind, items = nodeRange, append(items, p.expression())
		}
	}
	if pseudo := p.closeOrPseudo(open); pseudo != nil || slices.ContainsFunc(items, isPhrase) {
		return p.pseudoSince(open)
	}
	return newNode(kind, open.pos, "", items...)
}

// element reads one element of a literal, where a spread is pseudo-code.
func (p *parser) element() *node {
	if p.peek().is(spread) {
		return p.prose(p.take())
	}
	return p.expression()
}

// isPhrase reports whether an element is prose, which may stand for any number of elements.
func isPhrase(n *node) bool { return n.kind == nodePseudo && !n.grouped }

// braced reads a set, a map or a record.
func (p *parser) braced(open token) *node {
	if p.startsFields(0) {
		return p.record(token{pos: open.pos}, open)
	}
	defer p.within(layout{inList: true})()
	var items []*node
	pairs := 0
	for more := true; more && !p.peek().closes(); more = p.accept(",") || p.peek().first && !p.startsStatement() {
		item := p.element()
		isArrow := item.kind == nodeBinary && !item.grouped && item.text == "->"
		isBinder := item.kind == nodeBinary && !item.grouped && item.text == "in"
		switch {
		case isArrow:
			items, pairs = append(items, item.args...), pairs+1
		case !isBinder && p.accept(":"):
			items, pairs = append(items, item, p.expression()), pairs+1
		default:
			items = append(items, item)
		}
	}
	pseudo := p.closeOrPseudo(open)
	switch {
	case pseudo != nil || slices.ContainsFunc(items, isPhrase) || pairs > 0 && 2*pairs != len(items):
		return p.pseudoSince(open)
	case pairs > 0:
		return newNode(nodeMap, open.pos, "", items...)
	default:
		return newNode(nodeSet, open.pos, "", items...)
	}
}

func (p *parser) record(name, open token) *node {
	var names []string
	var values []*node
	seen := map[string]bool{}
	p.entries(open, func() {
		if p.startsStatement() && !p.peekAt(1).is(":") {
			p.close(open)
		}
		if p.accept(spread) {
			names, values = append(names, spread), append(values, p.expression())
			return
		}
		field := p.name(`a field, as in "name: value"`)
		if seen[field.text] {
			fail(field.pos, "expected a new field, but %s has a value already", field.text)
		}
		seen[field.text] = true
		value := newNode(nodeName, field.pos, field.text)
		if p.accept(":") {
			value = p.expression()
		}
		names, values = append(names, field.text), append(values, value)
	})
	n := newNode(nodeRecord, name.pos, name.text, values...)
	n.names = names
	if slices.Contains(names, spread) { // each change to the copy is a level
		n.height += len(names)
	}
	checkDepth(n.pos, max(n.height, len(names)))
	return n
}

func (p *parser) conditional() *node {
	head := p.take()
	condition := p.heading()
	inBraces := p.peek().is("{")
	then := p.branch(head)
	if !p.acceptElse() {
		return newNode(nodeBinary, head.pos, "implies", condition, then)
	}
	if p.peek().is(":") || inBraces && p.peek().is("{") {
		return newNode(nodeIf, head.pos, "", condition, then, p.branch(p.last))
	}
	return newNode(nodeIf, head.pos, "", condition, then, p.body(p.last))
}

// branch reads the body of a quantifier or of one arm of a conditional.
func (p *parser) branch(head token) *node {
	if p.peek().is("{") {
		return p.bracedConjunction()
	}
	if !p.accept(":", "then") {
		p.missing(`":"`)
	}
	return p.body(head)
}

func (p *parser) bracedConjunction() *node {
	open := p.take()
	defer p.within(layout{})()
	n := p.conjunction()
	p.close(open)
	return n
}

func (p *parser) quantifier(head token) *node {
	type binder struct {
		name   string
		domain *node
	}
	var binders []binder
	for more := true; more; more = p.accept(",") {
		first := len(binders)
		for sharing := true; sharing; sharing = p.accept(",") {
			binders = append(binders, binder{name: p.name("the name of a variable").text})
			checkDepth(head.pos, len(binders))
		}
		if !p.accept("in") {
			return p.proseBlock(head)
		}
		domain := p.heading()
		for i := first; i < len(binders); i++ {
			if binders[i].domain = domain; i > first && domain.mentions(binders[i-1].name) {
				fail(domain.pos, "expected another name for the variable %s, which the collection reads", binders[i-1].name)
			}
		}
		if !p.peekAt(2).is("in") {
			break
		}
	}
	if head.is("exists") && !p.peek().is(":", "{") {
		return p.prose(head)
	}
	n := p.branch(head)
	for _, b := range slices.Backward(binders) {
		n = newNode(nodeQuantifier, head.pos, head.text, b.domain, n)
		n.names = []string{b.name}
	}
	return n
}
