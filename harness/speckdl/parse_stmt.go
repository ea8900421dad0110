package speckdl

func (p *parser) bracedBlock() []*statement {
	open := p.expect("{")
	defer p.within(layout{})()
	var block []*statement
	for !p.peek().closes() && !p.startsMember() {
		block = append(block, p.statement()...)
		p.endOfStatement()
	}
	p.close(open)
	return block
}

// startsMember reports whether the next line can only be a member, which shows that a brace is missing.
func (p *parser) startsMember() bool {
	t, second := p.peek(), p.peekAt(1)
	if !t.first || second.first {
		return false
	}
	named := second.kind == tokenString || second.kind == tokenName && precedence(second) == 0
	return t.is("action", "invariant", "constraint", "verify") && named || t.is("next", "constraint", "verify") && second.is(":")
}

func (p *parser) endOfStatement() {
	if !p.accept(";") && (!p.inInit || !p.accept(",")) && !p.last.is(";") {
		p.endOfLine()
	}
}

// block reads the body of an if or a loop: in braces, on the rest of the line, or on the indented lines.
func (p *parser) block(head token) []*statement {
	if !p.accept(":") && !p.peek().is("{") {
		if p.peek().is("=") {
			p.endOfLine()
		}
		p.missing(`"{" or ":"`)
	}
	if p.peek().is("{") {
		return p.bracedBlock()
	}
	defer p.within(layout{opener: &head})()
	var block []*statement
	if !p.peek().first {
		for more := true; more; more = p.acceptOnLine(";") && !p.peek().first && !p.peek().closes() {
			block = append(block, p.statement()...)
		}
		if !head.first || !p.peek().first { // only the head of a line has lines under it
			return block
		}
	} else if t := p.peek(); t.closes() || !p.inBlock(t) {
		p.missing("an indented statement")
	}
	for t := p.peek(); !t.closes() && !t.is("else") && p.inBlock(t); t = p.peek() {
		block = append(block, p.statement()...)
		p.endOfStatement()
	}
	return block
}

// keyword gives the word that opens the next statement, unless it is used as a variable.
func (p *parser) keyword() string {
	t, second := p.peek(), p.peekAt(1)
	if t.kind != tokenName || second.is(":=", "==", ".") || second.is("[") && second.start == t.end {
		return ""
	}
	return t.text
}

// statement reads one statement as written, which may stand for none or for several.
func (p *parser) statement() []*statement {
	head := p.peek()
	s := &statement{pos: head.pos}
	p.statementStart = head.start
	keyword := p.keyword()
	switch keyword {
	case "require", "precondition", "postcondition", "return", "emit":
		if p.inInit {
			p.unexpected(`an initial value, as in "x := 0"`)
		}
	}
	switch keyword {
	case "require", "precondition", "postcondition":
		if p.take(); keyword != "require" {
			p.expect(":")
		}
		if keyword == "postcondition" {
			s.kind = statementPostcondition
		}
		s.value = p.expression()
	case "let":
		s.kind = statementLet
		s.name, s.typ, s.value = p.binding()
	case "if":
		s = p.ifStatement()
	case "for", "forall":
		s = p.loop()
	case "return":
		p.take()
		s.kind = statementReturn
		if t := p.peek(); !t.closes() && !t.is(";", "else") && (!t.first || p.deeper(t, head) && !p.startsStatement()) {
			s.value = p.expression()
		}
	case "emit":
		p.emit(s)
	case "else":
		p.unexpected(`a statement (this "else" lines up with no "if")`)
	case "cost", "priority":
		if second := p.peekAt(1); second.kind != tokenSymbol && !second.first {
			p.take()
			p.binary(levelImplies)
			return nil
		}
		fallthrough
	default:
		return p.simpleStatement()
	}
	return []*statement{s}
}

func (p *parser) binding() (name string, typ *typeNode, value *node) {
	p.take()
	name = p.name("the name of the local").text
	if p.accept(":") {
		typ = p.typeExpr()
	}
	if !p.accept(":=", "=") {
		p.missing(`":="`)
	}
	return name, typ, p.expression()
}

// acceptElse takes an "else" that belongs to the if just read, and not to one around it.
func (p *parser) acceptElse() bool {
	t := p.peek()
	return t.is("else") && (!t.first || p.inBlock(t)) && p.accept("else")
}

func (p *parser) ifStatement() *statement {
	first := &statement{kind: statementIf, pos: p.peek().pos}
	for arm, arms := first, 1; ; arms++ {
		head := p.take()
		checkDepth(head.pos, arms)
		arm.value = p.heading()
		arm.body = p.block(head)
		if !p.acceptElse() {
			return first
		}
		if !p.onLine("if") {
			arm.otherwise = p.block(p.last)
			return first
		}
		arm.otherwise = []*statement{{kind: statementIf, pos: p.peek().pos}}
		arm = arm.otherwise[0]
	}
}

func (p *parser) loop() *statement {
	head := p.take()
	s := &statement{kind: statementFor, pos: head.pos}
	if p.peek().is("(") || p.peekAt(1).is(",") {
		return p.pseudoStatement(head)
	}
	s.name = p.name("the name of the loop variable").text
	switch {
	case p.accept("in"):
		s.value = p.heading()
	case p.accept("from"):
		leave := p.within(layout{inHeading: true})
		low := p.binary(1)
		leave()
		p.expect("to")
		s.value = newNode(nodeRange, low.pos, "", low, p.heading())
	default:
		p.missing(`"in" or "from"`)
	}
	s.body = p.block(head)
	return s
}

func (p *parser) emit(s *statement) {
	p.take()
	name := p.name("the name of the event")
	s.kind, s.name = statementEmit, name.text
	switch {
	case p.onLine("{"):
		s.value = p.record(name, p.take())
	case p.onLine("("):
		s.value = p.call(name, nil)
	default:
		s.value = newNode(nodeRecord, name.pos, "")
	}
}

func (p *parser) simpleStatement() []*statement {
	head, second := p.peek(), p.peekAt(1)
	if head.kind != tokenName && !p.inInit {
		p.unexpected("a statement")
	}
	if head.kind == tokenName && !second.first && !second.is(":=", "==", "=", ".", "[") {
		for _, keyword := range [...]string{"require", "precondition", "postcondition", "return", "emit", "forall"} {
			if misspells(head.text, keyword) && !second.is("(") {
				p.unexpected(`a statement such as "` + keyword + `"`)
			}
		}
		if second.kind != tokenSymbol && precedence(second) == 0 && !head.is("not") || head.is("while", "match", "switch") {
			return []*statement{p.pseudoStatement(p.take())}
		}
	}
	subject := p.expression()
	if p.accept(":=") {
		return []*statement{{kind: statementAssign, target: subject, value: p.expression(), pos: head.pos}}
	}
	if p.onLine("=", ":") {
		p.unexpected(`":=" to assign`)
	}
	return p.formulaStatement(subject)
}

// formulaStatement reads an expression that stands in a statement's place.
func (p *parser) formulaStatement(n *node) []*statement {
	s := &statement{kind: statementPseudo, name: "a formula in the place of a statement", pos: n.pos}
	switch operator := canonical(n.text); {
	case n.kind == nodeCall:
		s.kind, s.value = statementCall, n
	case n.kind == nodePseudo:
		s.name = n.text
	case n.kind == nodeName:
		s.name = "the lone name " + n.text
	case p.inInit && n.kind == nodeBinary && operator == "and":
		return append(p.formulaStatement(n.args[0]), p.formulaStatement(n.args[1])...)
	case p.inInit && n.kind == nodeBinary && operator == "==":
		s.kind, s.target, s.value = statementAssign, n.args[0], n.args[1]
	case !p.inInit && !n.primed:
		fail(n.pos, `expected a statement, found a formula: write ":=" to assign or "require" to guard`)
	}
	return []*statement{s}
}

// pseudoStatement passes over the rest of a statement that the language does not have, and over its body.
func (p *parser) pseudoStatement(head token) *statement {
	defer p.within(layout{})()
	return &statement{kind: statementPseudo, name: p.proseBlock(head).text, pos: head.pos}
}
