package speckdl

import "strings"

// file reads a whole file. Where a speck imports it, it may hold members of that speck.
func (p *parser) file(into *speckDecl) {
	for p.speck = into; p.peek().kind != tokenEnd; p.speck = into {
		switch t := p.peek(); {
		case t.is("speck"):
			p.speckBlock()
		case into != &p.loader.shared || t.is("import", "type", "interface"):
			p.member()
		case !p.skipMetadata():
			p.unexpected(`"speck Name {" or an import`)
		}
	}
}

func (p *parser) speckBlock() {
	p.take()
	speck := &speckDecl{pos: p.peek().pos, events: map[string][]field{}}
	speck.name = p.hyphenated("the name of the speck")
	p.speck = speck
	open := p.expect("{")
	for !p.peek().closes() && !p.peek().is("speck") {
		p.member()
		p.accept(";")
	}
	p.close(open)
	p.loader.specks = append(p.loader.specks, speck)
}

func (p *parser) member() {
	speck := p.speck
	switch t := p.peek(); {
	case t.is("state"):
		p.take()
		if p.accept("as") {
			p.name("a name for the state")
		}
		p.accept(":")
		speck.state = append(speck.state, p.fields(p.expect("{"), true)...)
	case t.is("input", "output"):
		p.take()
		p.accept(":")
		speck.free = append(speck.free, p.fields(p.expect("{"), false)...)
	case t.is("init"):
		p.take()
		p.accept(":")
		p.inInit = true
		speck.init = append(speck.init, p.bracedBlock()...)
		p.inInit = false
	case t.is("action"):
		p.action()
	case t.is("invariant", "constraint", "verify"):
		p.property()
	case t.is("next"):
		p.next()
	case t.is("type", "interface"):
		speck.types = append(speck.types, p.typeDecl())
	case t.is("event"):
		p.event()
	case t.is("import"):
		p.importLine()
	case t.is("agent"):
		p.agent()
	case !p.skipMetadata():
		p.unexpected("a member (state, init, action, invariant, constraint, next, verify, type, interface, event, input, output, import or agent)")
	}
}

// skipMetadata passes over a member that has no bearing on behaviour, if one comes next.
func (p *parser) skipMetadata() bool {
	switch t := p.peek(); {
	case p.startsFormula():
		return false
	case t.is("provenance", "bom", "service", "oneof", "transition", "domain"):
		p.take()
		p.skipUntil("{")
		if p.peek().is("{") {
			p.skipBlock()
		} else if !t.is("domain") {
			p.missing(`"{"`)
		}
		if t.is("oneof", "transition") {
			p.warn(t.pos, "this %s block is skipped: it adds no state and no step", t.text)
		}
	case t.is("derives", "satisfies"):
		p.take()
		p.skipLine()
	case t.is("review", "author", "source", "version", "license", "proto_package", "go_package", "event_suffix",
		"k8s_group", "k8s_version", "status", "conditions", "finalizers", "ownerReferences"):
		p.take()
		value := strings.TrimLeft(p.rawLine(), ": \t")
		if strings.HasPrefix(value, "{") || strings.HasPrefix(value, "[") {
			p.accept(":")
			if p.peek().opens() {
				p.skipBlock()
			}
		}
		p.skipLine()
	default:
		return false
	}
	return true
}

// startsFormula reports whether the next word is used as a variable, which may be called status or version too.
func (p *parser) startsFormula() bool {
	t, second := p.peek(), p.peekAt(1)
	if second.first {
		return !second.is("{", ":")
	}
	return second.is(":=", "not", "}") || second.is(".", "[", "(", "'") && second.start == t.end || precedence(second) > 0 && !t.is("satisfies")
}

func (p *parser) action() {
	p.take()
	name := p.name("the name of the action")
	action := &actionDecl{name: name.text, pos: name.pos}
	if p.peek().is("(") {
		action.params = p.fields(p.take(), false)
	}
	if p.accept(":", "returns", "->") {
		action.result = p.typeExpr()
	}
	action.body = p.bracedBlock()
	p.speck.actions = append(p.speck.actions, action)
}

func (p *parser) property() {
	keyword := p.take()
	property := &propertyDecl{keyword: keyword.text, pos: keyword.pos}
	switch t := p.peek(); {
	case t.kind == tokenString:
		property.name = p.take().text
	case t.kind == tokenName && (!keyword.is("verify") || p.peekAt(1).is("{", ":")):
		property.name = p.hyphenated("a name")
	case keyword.is("invariant") && !t.is(":"):
		p.missing("the name of the invariant")
	}
	p.skipDepth()
	colon := p.accept(":")
	switch {
	case p.peek().is("{"):
		property.formula = p.bracedConjunction()
	case colon || keyword.is("verify"):
		property.formula = p.body(keyword)
		p.skipDepth()
		if keyword.is("verify") && p.peek().is("{") {
			p.entries(p.take(), func() {
				if !p.skipDepth() {
					p.unexpected(`"depth" and a number`)
				}
			})
		}
		p.endOfLine()
	default:
		p.missing(`"{" or ":"`)
	}
	p.speck.properties = append(p.speck.properties, property)
}

// skipDepth passes over a search depth: properties are decided for runs of every length.
func (p *parser) skipDepth() bool {
	if !p.accept("depth") {
		return false
	}
	p.accept(":")
	if p.peek().kind != tokenNumber {
		p.missing("a number")
	}
	p.take()
	return true
}

func (p *parser) atEndOfLine() bool {
	t := p.peek()
	return t.first || t.is(";", "}") || t.kind == tokenEnd
}

func (p *parser) endOfLine() {
	switch {
	case p.peek().is("="):
		p.unexpected(`"==" to compare or ":=" to assign`)
	case !p.atEndOfLine():
		p.unexpected("an operator or the end of the line")
	}
}

func (p *parser) next() {
	p.take()
	p.accept(":")
	choices := func() {
		p.accept("|")
		for more := true; more; more = p.accept("|") {
			name := p.peek()
			name.text = p.hyphenated("the name of an action")
			p.speck.next = append(p.speck.next, name)
			if p.acceptOnLine("(") && !p.accept(")") {
				p.unexpected(`")", since a step is taken with any arguments`)
			}
		}
	}
	if p.peek().is("{") {
		p.entries(p.take(), choices)
		return
	}
	choices()
	if !p.atEndOfLine() {
		p.unexpected(`"|" or the end of the line`)
	}
}

func (p *parser) event() {
	p.take()
	name := p.name("the name of the event")
	for p.acceptOnLine("external", "kpi") {
		if p.peek().kind == tokenString {
			p.take()
		}
	}
	if p.peek().is("{", "(") {
		p.speck.events[name.text] = p.fields(p.take(), false)
	}
}

func (p *parser) importLine() {
	keyword := p.take()
	path := p.quoted("the path to import, in quotes")
	for p.acceptOnLine("as", "version", "hash") {
		if option := p.last; option.is("as") {
			p.hyphenated("a name for the import")
		} else if p.quoted("a string"); option.is("hash") {
			p.warn(option.pos, "the hash of an import is not checked")
		}
	}
	p.endOfLine()
	p.accept(";")
	p.loader.include(path, keyword.pos, p.speck)
}

// quoted reads a string in double or single quotes.
func (p *parser) quoted(what string) string {
	if line := p.rawLine(); strings.HasPrefix(line, "'") {
		if kind, text, length := scanString(line); kind == tokenString {
			p.lexer.advance(length)
			return text
		}
	}
	if p.peek().kind != tokenString {
		p.missing(what)
	}
	return p.take().text
}
