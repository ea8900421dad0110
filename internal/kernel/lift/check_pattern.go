package lift

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// binder checks one pattern and gathers its variables.
type binder struct {
	*checker
	slots map[string]int // shared by the sides of an or-pattern
	bound []string
	// outerMode is the default binding mode where the binding in hand stands, whatever ref or mut makes of its own.
	outerMode receiver
}

// bindAll checks a pattern against a type and brings its variables into reach.
func (c *checker) bindAll(n *rust.Node, t *typ) *pattern {
	b := binder{checker: c}
	p := b.check(n, t, byValue)
	for _, name := range b.bound {
		c.names = append(c.names, binding{name: name, slot: b.slots[name]})
	}
	return p
}

// matchedBy notes that a place is changed if one of the patterns borrows from it mutably.
func (c *checker) matchedBy(place *expr, patterns ...*pattern) {
	for _, p := range patterns {
		if p.op == patternBind && p.mode == byMut {
			c.needsMutable(place)
		}
		c.matchedBy(place, p.subs...)
	}
}

func (b *binder) variable(n *rust.Node, t *typ, mode receiver) *pattern {
	if n.Kind() == rust.CapturedPattern {
		p := b.variable(n.Child(0), t, mode)
		p.subs = []*pattern{b.check(n.Child(1), t, b.outerMode)}
		return p
	}
	pos, name := b.types().at(n), variableName(n)
	if n.Kind() != rust.Self && (name == "" || b.namesPattern(name)) {
		decline(pos, "this binding")
	}
	held := t
	if mode != byValue {
		held = refTo(t, mode == byMut)
	}
	slot, shared := b.slots[name]
	if shared {
		b.mustUnify(held, b.variables[slot].t, pos)
	} else {
		if b.slots == nil {
			b.slots = map[string]int{}
		}
		slot = b.newSlot(variable{name: name, t: held})
		b.slots[name] = slot
	}
	b.bound = append(b.bound, name)
	return &pattern{op: patternBind, t: t, pos: pos, n: slot, mode: mode}
}

// namesPattern reports whether a bare name in a pattern means a constant or a variant, and so binds nothing.
func (b *binder) namesPattern(name string) bool {
	e := b.scope.lookup(values, unhygienic(name))
	if e != nil && e.stdPath != "" {
		return !unicode.IsLower(rune(e.stdName()[0])) || e.stdPath[0] == '@' && !isLogging(e.stdPath) // another crate's may be a constant
	}
	return e != nil && e.function == nil
}

// check reads a pattern under the default binding mode that the references around it have set.
func (b *binder) check(n *rust.Node, t *typ, mode receiver) *pattern {
	b.crate.spend(b.pos)
	p := &pattern{t: t, pos: b.types().at(n)}
	b.outerMode = mode
	switch n.Kind() { //nolint:exhaustive // any other pattern looks through references
	case rust.Wildcard:
		return p
	case rust.Self, rust.CapturedPattern:
		return b.variable(n, t, mode)
	case rust.Identifier:
		if !b.namesPattern(identifier(n)) && n.Text() != "Self" {
			return b.variable(n, t, mode)
		}
	case rust.MutPattern:
		return b.variable(n.Last(), t, byValue)
	case rust.RefPattern:
		if inner := n.Child(0); inner.Kind() == rust.MutPattern {
			return b.variable(inner.Last(), t, byMut)
		}
		return b.variable(n.Child(0), t, byRef)
	case rust.ReferencePattern:
		written, mut := n.Last(), n.Find(rust.MutableSpecifier) != nil
		if written.Kind() == rust.MutPattern {
			written, mut = written.Last(), true
		}
		inner := b.fresh()
		b.mustUnify(refTo(inner, mut), t, p.pos)
		p.op, p.subs = patternDeref, []*pattern{b.check(written, inner, byValue)}
		return p
	case rust.OrPattern:
		return b.alternatives(p, n, mode)
	case rust.TuplePattern:
		if len(n.Children()) == 1 && !n.HasToken(",") && n.Child(0).Kind() != rust.RemainingFieldPattern {
			return b.check(n.Child(0), t, mode)
		}
	}
	if t.head().isOpen() {
		b.settle()
	}
	if text := n.Text(); strings.HasPrefix(text, `b"`) && t.peeled().kind == kindSlice && t.head().kind != kindRef {
		p.op, p.n = patternSlice, -1
		for _, element := range b.byteString(text[1:]).args[0].args {
			p.subs = append(p.subs, &pattern{op: patternEqual, t: u8Type, low: element})
		}
		return p
	}
	if t = t.head(); t.kind == kindRef && t.elem().kind != kindStr {
		if !t.mut {
			mode = byRef
		} else if mode == byValue {
			mode = byMut
		}
		p.op, p.subs = patternDeref, []*pattern{b.check(n, t.elem(), mode)}
		return p
	}
	return b.structural(p, n, mode)
}

func (b *binder) alternatives(p *pattern, n *rust.Node, mode receiver) *pattern {
	before := len(b.bound)
	for _, side := range n.Children() {
		b.bound = b.bound[:before]
		p.op, p.subs = patternOr, append(p.subs, b.check(side, p.t, mode))
	}
	return p
}

func (b *binder) structural(p *pattern, n *rust.Node, mode receiver) *pattern {
	switch n.Kind() { //nolint:exhaustive // any other pattern is a literal or a path, or is declined
	case rust.TuplePattern:
		if p.t.head().isOpen() && n.Find(rust.RemainingFieldPattern) == nil {
			b.unify(p.t, tupleOf(b.freshTypes(len(n.Children()))...))
		}
		if b.known(p.t).kind != kindTuple {
			b.mismatch(unitType, p.t, p.pos)
		}
		return b.positional(p, n.Children(), p.t.head().args, mode)
	case rust.TupleStructPattern:
		t, variant := b.variantOf(n.Child(0), values)
		b.mustUnify(t, p.t, p.pos)
		p.n = variant
		return b.positional(p, n.Children()[1:], b.tupleFields(meaning{self: t, variant: variant}), mode)
	case rust.StructPattern:
		return b.fields(p, n, mode)
	case rust.SlicePattern:
		return b.slice(p, n.Children(), mode)
	case rust.RangePattern:
		p.op, p.inclusive = patternRange, n.Operator() != ".."
		p.low, p.high = b.comparand(n.Field(rust.RoleLeft), p), b.comparand(n.Field(rust.RoleRight), p)
		return p
	}
	p.op, p.low = patternEqual, b.comparand(n, p)
	if p.low.op == opBuild && p.low.t.head().kind == kindNamed {
		p.op, p.n, p.low = patternParts, p.low.n, nil
	} else if t := p.low.t.head(); t.mentions(func(part *typ) bool { return part.kind == kindRef && part.elem().kind != kindStr }) {
		decline(p.pos, "a constant of type `%s` as a pattern", t)
	}
	return p
}

// comparand checks a literal or a path in a pattern.
func (b *binder) comparand(n *rust.Node, p *pattern) *expr {
	var e *expr
	switch n.Kind() { //nolint:exhaustive // any other is checked as an expression
	case rust.None:
		return nil
	case rust.NegativeLiteral:
		e = b.literal(n.Child(0), true)
	case rust.Identifier:
		names := b.names
		b.names = nil
		e = b.valueOf(b.resolveName(identifier(n)))
		b.names = names
	case rust.MacroInvocation, rust.RemainingFieldPattern, rust.ClosureExpression:
		decline(p.pos, "this pattern")
	default:
		e = b.infer(n, nil)
	}
	b.mustUnify(e.t, p.t, p.pos)
	return e
}

func (b *binder) positional(p *pattern, written []*rust.Node, parts []*typ, mode receiver) *pattern {
	rest := slices.IndexFunc(written, func(n *rust.Node) bool { return n.Kind() == rust.RemainingFieldPattern })
	skipped := len(parts) - len(written) + 1
	if rest < 0 && len(written) != len(parts) || skipped < 0 {
		reject(p.pos, "the pattern has %d fields where its type has %d", len(written), len(parts))
	}
	p.op = patternParts
	for i, n := range written {
		if i != rest {
			p.subs = append(p.subs, b.check(n, parts[len(p.subs)], mode))
			continue
		}
		for range skipped {
			p.subs = append(p.subs, &pattern{t: parts[len(p.subs)]})
		}
	}
	return p
}

func (b *binder) fields(p *pattern, n *rust.Node, mode receiver) *pattern {
	t, variant := b.variantOf(n.Child(0), types)
	b.mustUnify(t, p.t, p.pos)
	parts := t.parts(variant)
	p.op, p.n, p.subs = patternParts, variant, make([]*pattern, len(parts))
	for _, field := range n.Children()[1:] {
		if field.Kind() == rust.RemainingFieldPattern {
			continue
		}
		name, mut := field.Field(rust.RoleName), field.Find(rust.MutableSpecifier) != nil
		i := b.fieldIndex(t.def, variant, identifier(name))
		switch sub := field.Field(rust.RolePattern); {
		case i < 0 || p.subs[i] != nil:
			reject(p.pos, "`%s` has no field `%s` to match", t, identifier(name))
		case sub != nil:
			p.subs[i] = b.check(sub, parts[i], mode)
		case field.HasToken("ref") && mut:
			p.subs[i] = b.variable(name, parts[i], byMut)
		case field.HasToken("ref"):
			p.subs[i] = b.variable(name, parts[i], byRef)
		case mut:
			p.subs[i] = b.variable(name, parts[i], byValue)
		default:
			p.subs[i] = b.variable(name, parts[i], mode)
		}
	}
	for i, sub := range p.subs {
		if sub == nil {
			p.subs[i] = &pattern{t: parts[i]}
		}
	}
	return p
}

func (b *binder) slice(p *pattern, written []*rust.Node, mode receiver) *pattern {
	t := b.known(p.t)
	if t.kind == kindArray {
		return b.array(p, written, t.with(nil), mode)
	}
	if t.kind != kindSlice {
		b.mismatch(sliceOf(b.fresh()), t, p.pos)
	}
	p.op, p.n = patternSlice, -1
	for i, n := range written {
		switch {
		case p.n < 0 && n.Kind() == rust.RemainingFieldPattern:
			p.n, p.subs = i, append(p.subs, &pattern{t: t})
		case p.n < 0 && n.Kind() == rust.CapturedPattern && n.Last().Kind() == rust.RemainingFieldPattern:
			p.n, p.subs = i, append(p.subs, b.variable(n.Child(0), t, mode))
		default:
			p.subs = append(p.subs, b.check(n, t.elem(), mode))
		}
	}
	return p
}

// array checks a pattern for an array, where `rest @ ..` binds a shorter one.
func (b *binder) array(p *pattern, written []*rust.Node, t *typ, mode receiver) *pattern {
	at := slices.IndexFunc(written, func(n *rust.Node) bool {
		return n.Kind() == rust.CapturedPattern && n.Last().Kind() == rust.RemainingFieldPattern
	})
	if at < 0 {
		return b.positional(p, written, t.parts(0), mode)
	}
	if mode == byMut || t.n < len(written)-1 {
		decline(p.pos, "this pattern for the rest of an array")
	}
	rest := b.variable(written[at].Child(0), arrayOf(t.elem(), t.n-len(written)+1), mode)
	b.positional(p, slices.Replace(slices.Clone(written), at, at+1, written[at].Last()), t.parts(0), mode)
	p.subs = append(p.subs, &pattern{op: patternRest, t: t, n: at, subs: []*pattern{rest}})
	return p
}

// finalPattern settles the types in a pattern.
func (c *checker) finalPattern(p *pattern) {
	p.t = c.final(p.t, p.pos)
	for _, sub := range p.subs {
		c.finalPattern(sub)
	}
}
