package speckdl

import "regexp"

// expression reads an expression. If it runs on into prose, all of it is
// pseudo-code: a word such as "unless" may bear on everything before it.
func (p *parser) expression() *node {
	start := p.peek()
	n := p.binary(levelImplies)
	if t := p.peek(); !t.first && (t.kind == tokenName && !t.is("else", "then", "depth") || t.is("?")) {
		return p.prose(start)
	}
	return n
}

// heading reads the condition of an if, or what a loop or a quantifier ranges over.
func (p *parser) heading() *node {
	defer p.within(layout{inHeading: true})()
	start := p.peek()
	n := p.expression()
	if p.onLine("..") {
		return p.prose(start) // without brackets nothing says whether the end is included
	}
	return n
}

func (p *parser) binary(lowest int) *node {
	left := p.unary()
	for {
		operator := p.peek()
		negated := p.onLine("not") && p.peekAt(1).is("in")
		if negated {
			operator.text = "notIn"
		}
		level := precedence(operator)
		if level < lowest || operator.first && !p.continuesLine() {
			return left
		}
		if q := p.layout.quantifier; q != nil && operator.first && !p.deeper(operator, *q) {
			p.warn(operator.pos, "this line goes on within the %s on line %d; put that in brackets if it should end sooner", q.text, q.pos.Line)
		}
		if p.take(); negated {
			p.take()
		}
		if level != levelImplies && level != levelPrepend { // these group to the right
			level++
		}
		leave := p.within(p.layout)
		left = newNode(nodeBinary, left.pos, operator.text, left, p.binary(level))
		leave()
	}
}

// continuesLine reports whether the operator that opens the next line carries on the expression before it.
func (p *parser) continuesLine() bool {
	operator, second := p.peek(), p.peekAt(1)
	switch {
	case !p.inBlock(operator) || second.is(":=", ":", "==", "."):
		return false
	case operator.is("-") && p.layout.conjunct != nil:
		return second.start > operator.end || p.deeper(operator, *p.layout.conjunct)
	case operator.kind == tokenName && second.is("("):
		return !p.hasArguments()
	default:
		return true
	}
}

// hasArguments tells implies(a, b) from implies (a), by a comma in the bracket after the next token.
func (p *parser) hasArguments() bool {
	for distance, depth := 2, 1; depth > 0; distance++ {
		switch t := p.peekAt(distance); {
		case t.kind == tokenEnd:
			return false
		case t.opens():
			depth++
		case t.closes():
			depth--
		case t.is(",") && depth == 1:
			return true
		}
	}
	return false
}

func (p *parser) unary() *node {
	t := p.peek()
	if t.first && t.start != p.statementStart && p.startsStatement() {
		p.missing("an expression")
	}
	if !t.is("not", "!", "-") {
		return p.postfix()
	}
	p.take()
	defer p.within(p.layout)()
	operand := p.unary()
	if t.is("-") && operand.kind == nodeNumber && operand.text[0] != '-' && !operand.grouped {
		return newNode(nodeNumber, t.pos, "-"+operand.text)
	}
	return newNode(nodeUnary, t.pos, t.text, operand)
}

// startsStatement reports whether the next line cannot be the rest of an unfinished expression.
func (p *parser) startsStatement() bool {
	switch keyword := p.keyword(); keyword {
	case "require", "precondition", "postcondition", "return", "emit":
		return true
	case "let", "if", "forall", "exists":
		return false
	}
	for distance := 1; !p.peekAt(distance).first && p.peekAt(distance).kind != tokenEnd; distance++ {
		if t := p.peekAt(distance); t.is(":=") {
			return true
		} else if t.is(";", ",", ":", "let") {
			break
		}
	}
	return p.startsMember()
}

func (p *parser) postfix() *node {
	start := p.peek()
	n := p.primary()
	for {
		switch {
		case p.accept("."):
			name := p.name("the name of a field or a function")
			if p.onLine("(") {
				n = p.call(name, n)
			} else {
				n = newNode(nodeField, n.pos, name.text, n)
			}
		case p.onLine("["):
			open := p.take()
			if keys, pseudo := p.list(open); pseudo != nil {
				n = p.pseudoSince(start) // with the calls before the brackets
			} else if len(keys) != 1 {
				fail(open.pos, "expected one key or index between these brackets")
			} else {
				n = newNode(nodeIndex, n.pos, "", n, keys[0])
			}
		case p.acceptOnLine("'"):
			n = newNode(nodePrime, n.pos, "", n)
		default:
			return n
		}
	}
}

// body reads what follows the colon of a quantifier, a branch or a property: the
// rest of the expression, or else the lines that are indented further than head.
func (p *parser) body(head token) *node {
	if t := p.peek(); t.first && !t.closes() && p.deeper(t, head) {
		defer p.within(layout{opener: &head, inList: p.layout.inList})()
		return p.conjunction()
	}
	defer p.within(p.layout)()
	if head.is("forall", "exists", "if", "else") {
		p.layout.quantifier = &head
	}
	return p.expression()
}

// conjunction reads the lines of the innermost block, all of which must hold.
func (p *parser) conjunction() *node {
	var all *node
	for more := true; more; more = p.anotherLine() {
		start := p.peek()
		if before := p.layout.conjunct; all != nil && start.first && before.first && p.deeper(start, *before) {
			p.warn(start.pos, "this line is indented further, but does not continue the one before: it must hold by itself")
		}
		p.layout.conjunct = &start
		var line *node
		if p.startsLet() {
			line = p.let(p.conjunction)
		} else {
			line = p.expression()
		}
		if all != nil {
			line = newNode(nodeBinary, all.pos, "and", all, line)
		}
		all = line
	}
	return all
}

func (p *parser) anotherLine() bool {
	parted := p.layout.opener == nil && p.accept(";", ",")
	t := p.peek()
	if !t.first && !parted {
		if t.is("=") {
			p.endOfLine()
		}
		return false
	}
	return !t.closes() && !t.is(",", "else") && p.inBlock(t) && !p.startsMember()
}

func (p *parser) startsLet() bool { return p.peek().is("let") && p.peekAt(1).kind == tokenName }

func (p *parser) let(rest func() *node) *node {
	defer p.within(p.layout)()
	pos := p.peek().pos
	name, typ, value := p.binding()
	if !p.accept(";") && !p.peek().first {
		p.unexpected("a new line")
	}
	n := newNode(nodeLet, pos, name, value, rest())
	n.typ = typ
	return n
}

// prose passes over the rest of an expression that began at start.
func (p *parser) prose(start token) *node {
	for {
		t := p.peek()
		continues := !t.first || p.last.is("and", "or", "implies", "&&", "||") && !p.startsStatement() || precedence(t) > 0 && p.continuesLine()
		if !continues || t.closes() || t.is(";", ":=") || t.is(",") && (p.layout.inList || p.inInit) || p.layout.inHeading && t.is(":", "{") {
			return p.pseudoSince(start)
		}
		p.skipPhrase()
	}
}

// proseBlock is prose that may be a heading, with its body.
func (p *parser) proseBlock(head token) *node {
	for p.prose(head); p.acceptOnLine(","); {
		p.prose(head)
	}
	if p.last.is(":") {
		for t := p.peek(); !t.closes() && (!t.first || p.deeper(t, head)); t = p.peek() {
			p.skipPhrase()
		}
	}
	return p.pseudoSince(head)
}

func (p *parser) pseudoSince(start token) *node {
	phrase := p.lexer.source[start.start:p.last.end]
	n := newNode(nodePseudo, start.pos, `the phrase "`+excerpt(phrase)+`"`)
	for _, call := range callInProse.FindAllStringSubmatch(phrase, -1) {
		n.names = append(n.names, call[1])
	}
	return n
}

var callInProse = regexp.MustCompile(`(\w+)[ \t]*\(`)
