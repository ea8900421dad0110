package speckdl

func (p *parser) typeDecl() *typeDecl {
	keyword := p.take()
	name := p.name("the name of the type")
	decl := &typeDecl{name: name.text, pos: name.pos, typ: &typeNode{kind: typeOpaque, pos: name.pos}}
	switch {
	case keyword.is("type") && p.accept("=", ":="):
		decl.typ = p.typeExpr()
	case keyword.is("interface") || p.peek().is("{"):
		p.accept(":")
		decl.typ = p.bracedType(p.expect("{"))
	}
	if !p.atEndOfLine() {
		p.unexpected("the end of the line")
	}
	return decl
}

// bracedType reads the fields of a record or the variants of an enum.
func (p *parser) bracedType(open token) *typeNode {
	if p.peekAt(1).is(":", "?") {
		return &typeNode{kind: typeRecord, fields: p.fields(open, false), pos: open.pos}
	}
	enum := &typeNode{kind: typeEnum, pos: open.pos}
	p.entries(open, func() {
		for more := true; more; more = p.accept("|") {
			variant := p.name(`a variant, or a field as "name: Type"`)
			enum.args = append(enum.args, &typeNode{name: variant.text, pos: variant.pos})
		}
	})
	if len(enum.args) == 0 {
		enum.kind = typeOpaque
	}
	return enum
}

// fields reads "name: Type" entries up to the closer of a bracket.
func (p *parser) fields(open token, withDefaults bool) []field {
	var fields []field
	p.entries(open, func() {
		if p.peek().kind != tokenName {
			p.unexpected(`"name: Type" or "` + closerOf(open) + `"`)
		}
		name := p.take()
		optional := p.accept("?")
		if !p.accept(":") {
			p.missing(`":" and a type`)
		}
		entry := field{name: name.text, typ: p.typeExpr(), pos: name.pos}
		if optional {
			entry.typ = generic("Option", entry.typ)
		}
		if withDefaults && p.accept(":=", "=") {
			entry.initial = p.expression()
		}
		fields = append(fields, entry)
	})
	return fields
}

func generic(name string, arg *typeNode) *typeNode {
	return &typeNode{name: name, args: []*typeNode{arg}, pos: arg.pos}
}

func (p *parser) typeExpr() *typeNode {
	defer p.within(layout{})()
	p.accept("|")
	union := &typeNode{kind: typeUnion, pos: p.peek().pos}
	for more := true; more; more = p.accept("|") {
		alternative := p.simpleType()
		if p.onLine("[") && p.peekAt(1).is("]") {
			p.skipBlock()
			alternative = generic("List", alternative)
		}
		if p.acceptOnLine("?") {
			alternative = generic("Option", alternative)
		}
		union.args = append(union.args, alternative)
	}
	if len(union.args) == 1 {
		return union.args[0]
	}
	return union
}

func (p *parser) simpleType() *typeNode {
	switch t := p.peek(); {
	case t.is("{"):
		return p.bracedType(p.take())
	case t.is("[", "("):
		parts := p.typeArguments()
		switch {
		case len(parts) != 1:
			return &typeNode{name: "Tuple", args: parts, pos: t.pos}
		case t.is("["):
			return generic("List", parts[0])
		}
		return parts[0]
	case t.kind == tokenString:
		return &typeNode{kind: typeText, pos: p.take().pos}
	case t.first && p.peekAt(1).is(":"):
		p.missing("a type")
	}
	name, qualified := p.name("a type"), false
	for p.acceptOnLine(".") { // imports share one name space, so a qualifier chooses nothing
		name, qualified = p.name("a type"), true
	}
	named := &typeNode{name: name.text, qualified: qualified, pos: name.pos}
	if p.onLine("(", "<") {
		named.args = p.typeArguments()
	}
	return named
}

func (p *parser) typeArguments() []*typeNode {
	open := p.take()
	var args []*typeNode
	for more := !p.peek().closes(); more; more = p.accept(",") {
		args = append(args, p.typeExpr())
	}
	if t := p.peek(); open.is("<") && t.is(">=") { // as in let x: List<Nat>= e
		p.ahead[0].text = "="
		return args
	}
	p.close(open)
	return args
}
