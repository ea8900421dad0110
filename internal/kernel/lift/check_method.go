package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) methodCall(callee, written *rust.Node, args []*rust.Node, hint *typ) *expr {
	subject := c.infer(callee.Child(0), nil)
	c.pos = c.types().at(callee.Child(1))
	name := identifier(callee.Child(1))
	m, receiver := c.probe(subject, name)
	if t := receiver.t.head(); t.is(formIterator) && outlivesCall(receiver, name) {
		receiver = c.iterate(c.borrow(receiver, true))
	}
	m.written = written
	e, params := c.instantiate(m)
	e.args = []*expr{c.coerce(receiver, params[0])}
	c.requireAll(c.pass(e, params[1:], args, hint).function.bounds, e.generics)
	return e
}

// probe looks for a method as rustc does: at each dereference of the subject it tries the value itself, then a
// shared and then a mutable borrow, and each time a type's own methods before those of traits.
func (c *checker) probe(subject *expr, name string) (m meaning, adjusted *expr) {
	c.crate.unread[name].raiseAgain()
	// A method that may be private here, or whose bounds may not hold, is chosen only if the search finds no other.
	var fallback meaning
	var fallbackReceiver *expr
	for place := subject; place != nil; place = c.step(place) {
		t := c.known(place.t)
		if t.kind == kindRef {
			c.known(t.elem())
		}
		if t.peeled().kind == kindVar {
			c.settle()
			t = t.head()
		}
		if fallback.function != nil && t.kind != kindRef && !t.isOwn() && !t.isAbstract() && stdMayHave(t, name) ||
			name == "into_iter" && (t.def == std().box || t.kind == kindArray && c.crate.build.Year() < rust.Edition2021 && !c.crate.isLibrary) {
			decline(c.pos, "`%s`, which may mean several methods here,", name)
		}
		if c.isIteratorMethod(t, name) {
			return c.probe(c.ownItems(place, name), name)
		}
		for _, how := range [...]receiver{byValue, byRef, byMut} {
			taken := t
			if how != byValue {
				taken = refTo(t, how == byMut)
			}
			switch m = c.methodTaking(taken, name); {
			case m.function == nil:
				continue
			case fallback.function != nil && (m.function != fallback.function || !sameType(m.self, fallback.self)):
				decline(c.pos, "`%s`, which may mean several methods here,", name)
			case fallback.function != nil:
				continue
			}
			if adjusted = place; how != byValue {
				adjusted = c.borrow(place, how == byMut)
			}
			if !m.inDoubt {
				return m, adjusted
			}
			fallback, fallbackReceiver = m, adjusted
		}
		if t.isSpan() && library().find(iteratorOf(t), name) != nil {
			if name == "by_ref" && place.isPlace() || outlivesCall(place, name) && t.def != std().span {
				decline(c.pos, "using up part of a range that is kept")
			} else if outlivesCall(place, name) {
				place = c.borrow(place, true)
			}
			return c.probe(c.iterate(place), name)
		}
	}
	if fallback.function == nil {
		c.missing(subject.t.peeled(), name)
	}
	return fallback, fallbackReceiver
}

// methodTaking finds a method whose receiver has exactly the type t.
func (c *checker) methodTaking(t *typ, name string) meaning {
	if t.kind == kindRef {
		how := byRef
		if t.mut {
			how = byMut
		}
		if m := c.methodOn(t.elem(), how, name); m.function != nil {
			return m
		}
	}
	return c.methodOn(t, byValue, name)
}

// methodOn finds a method of self that takes its receiver in the given way.
func (c *checker) methodOn(self *typ, how receiver, name string) meaning {
	fits := func(f *function) bool { return f != nil && f.receiver == how }
	var m meaning
	if self.isOwn() {
		m = c.inherent(self, name)
	} else {
		m.function = library().find(self, name)
		if among(name, "context with_context") && c.scope.importsContext() {
			m.function = library().find(self, "_"+name)
		}
	}
	if owner := self.peeled(); len(c.crate.declarers[name]) > 0 && !owner.isOwn() && !owner.isAbstract() && !owner.isObject() {
		if m.function == nil && !stdMayHave(owner, name) {
			// One type here may stand for several of Rust's, as String does for Cow<str>, so no other method may be on offer.
			m = c.offered(self, name, fits)
			m.inDoubt = true
			return m
		}
		// There is no telling whether std's method or the trait's comes first.
		if m.function != nil || c.offered(self, name, func(*function) bool { return true }).function != nil {
			decline(c.pos, "`%s`, which one of the file's traits declares, on a `%s`", name, self)
		}
	}
	if m.self = self; fits(m.function) {
		return m
	}
	found := c.offered(self, name, fits)
	if f := c.universal(name); fits(f) && c.applies(f, self) && (how != byValue || self.kind != kindStr && self.kind != kindSlice && !self.isObject()) {
		if found.function != nil || c.crate.mayYieldUnimported(name) {
			decline(c.pos, "`%s`, which several traits have,", name)
		}
		if own := c.ownIterable(self); name == "into_iter" && own != nil {
			f = own
		}
		return meaning{function: f, self: self}
	}
	if found.function == nil && c.mayHaveUnmodelled(self, name, how) {
		decline(c.pos, "`%s`, which a trait of std also has,", name)
	}
	return found
}

// mayYieldUnimported reports whether the prelude lacks the trait of a function of every type, and the file has
// a method of that name, which is meant unless the trait is imported.
func (c *crate) mayYieldUnimported(name string) bool {
	isLacking := name == "hash" || name == "try_into" && c.build.Year() < rust.Edition2021 || c.isNoStd && among(name, "to_string to_owned")
	return isLacking && slices.ContainsFunc(c.functions, func(f *function) bool {
		return f.name == name && f.impl != nil && (f.impl.trait == "" || f.impl.own != nil)
	})
}

// inherent finds a function in the plain impl blocks of one of the file's types.
func (c *checker) inherent(t *typ, name string) (m meaning) {
	for _, f := range t.def.members[name] {
		if f.impl.trait != "" || !c.mayFit(f.impl, f.impl.self, t) {
			continue
		}
		if m.function != nil {
			decline(c.pos, "`%s`, which several impls of `%s` define,", name, t.def.name)
		}
		// rustc passes over a method that is private here, or whose impl has bounds that do not hold.
		m = meaning{function: f, self: t, inDoubt: !c.scope.sees(f.scope.visibilityOf(f.node)) || !c.surelyApplies(f.impl, t)}
		if m.inDoubt && (len(c.crate.declarers[name]) > 0 || library().universal(name) != nil || len(t.def.members[name]) > 1) {
			decline(c.pos, "`%s`, which a trait also has and which may not be in reach,", name)
		}
	}
	return m
}

// surelyApplies reports whether rustc takes a plain impl, whose header may fit t, to be one of t's.
func (c *checker) surelyApplies(b *implBlock, t *typ) bool {
	if impl := b.instanceFor(t); impl != nil {
		return c.crate.holdsBounds(impl, c.sig.bounds) == yes
	}
	return len(b.bounds) == 0 && !b.hasAutoBound // it is for some arguments alone, which are still to be inferred
}

// offered finds the one function that fits among those that the file's traits, and its impls of std's, give to self.
func (c *checker) offered(self *typ, name string, fits func(*function) bool) (m meaning) {
	var found []meaning
	for _, d := range c.crate.declarers[name] {
		f := d.header.function(name)
		if !fits(f) {
			continue
		}
		if givenOf(self, c.sig.bounds, func(b bound) bool { return b.own == d }) == yes && self.isAbstract() || self.isObject() && self.def.trait.extends(d) {
			return meaning{function: f, self: self} // a bound's methods count as the type's own
		}
		if holds := c.crate.implements(self, d, c.sig.bounds); holds != no {
			e := c.scope.lookup(types, d.name)
			found = append(found, meaning{function: f, self: self, inDoubt: holds != yes || e == nil || e.trait != d})
		}
	}
	if owner := self.peeled(); owner.isOwn() && library().universal(name) == nil {
		for _, f := range owner.def.members[name] {
			if f.impl.trait != "" && f.impl.own == nil && fits(f) && c.mayFit(f.impl, f.impl.self, self) {
				found = append(found, meaning{function: f, self: self, inDoubt: true})
			}
		}
	}
	if len(found) > 1 {
		decline(c.pos, "`%s`, which several traits or impls have,", name)
	} else if len(found) == 1 {
		m = found[0]
	}
	return m
}

// mayHaveUnmodelled reports whether a trait of std may give self a method that the library lacks.
func (c *checker) mayHaveUnmodelled(self *typ, name string, how receiver) bool {
	owner := self.peeled()
	// An import of a trait's module may be a glob.
	imported := func(module, trait string) bool { return c.crate.named[module] || c.crate.named[trait] }
	has := func(trait traitSet) bool { return c.crate.satisfies(self, trait, c.sig.bounds) != no }
	switch name {
	case "borrow", "type_id", "clone_into":
		return how == byRef && (imported("borrow", "Borrow") || imported("any", "Any") || name == "clone_into")
	case "borrow_mut", "deref_mut":
		return how == byMut && (imported("borrow", "BorrowMut") || imported("ops", "DerefMut"))
	case "deref":
		return how == byRef && imported("ops", "Deref")
	case "fmt":
		return how == byRef && (has(traitDebug) || has(traitDisplay)) && !owner.isText() && !owner.isNumber()
	case "source", "description", "cause":
		return how == byRef && imported("error", "Error") && has(traitError)
	case "as_ref", "as_mut": // a reference passes these on
		return how != byValue && self.kind == kindRef && owner.isOwn() && (owner.def.hasImpl("AsRef") || owner.def.hasImpl("AsMut")) &&
			slices.ContainsFunc(owner.def.members[name], func(f *function) bool { return f.impl.trait == "" })
	}
	return false
}

// applies reports whether self may have the trait that a function of every type comes from.
func (c *checker) applies(f *function, self *typ) bool {
	for _, b := range f.bounds {
		isGiven := func(given bound) bool { return given.relation == b.relation }
		switch {
		case b.subject.kind != kindParam || b.subject.n != 0:
		case b.relation == implements:
			holds := c.crate.satisfies(self, b.trait, c.sig.bounds)
			// Without the trait, the name means another trait's method, that of a reference, or one behind Deref.
			hasRival := len(c.crate.declarers[f.name]) > 0 || c.crate.named["Deref"] || b.trait == traitClone && c.crate.named["Clone"]
			if holds == unsure && hasRival && !self.mentions(func(t *typ) bool { return t.isOpen() || t.isStandIn() }) {
				decline(c.pos, "`%s`, which several traits may have,", f.name)
			}
			if holds == no {
				return false
			}
		case b.relation == iterates && itemOf(self) == nil && c.ownIterable(self) == nil && givenOf(self, c.sig.bounds, isGiven) == no,
			b.relation == lends && self.kind != kindStr && self.kind != kindSlice && givenOf(self, c.sig.bounds, isGiven) == no &&
				!self.is(formString) && self.def != std().vec && len(c.implsFor("AsRef", self, c.fresh())) == 0:
			return false
		}
	}
	return true
}

func (c *checker) missing(t *typ, name string) {
	t.mustBeModelled()
	decline(c.pos, "`%s` of `%s`", name, t)
}

// universal finds a function of the prelude's traits. The library's helpers are hidden from the file.
func (c *checker) universal(name string) *function {
	if name[0] == '_' && !c.crate.isLibrary {
		return nil
	}
	return library().universal(name)
}

// implsFor lists the file's impls of a trait for self whose argument may be arg.
func (c *checker) implsFor(trait string, self, arg *typ) (found []*implBlock) {
	for _, b := range c.crate.impls {
		if b.trait == trait && !self.isVariable() && c.mayFit(b, tupleOf(b.self, b.argument()), tupleOf(self, arg)) {
			if fault := c.crate.unread[trait]; fault != nil && len(b.bounds) > 0 {
				panic(fault)
			}
			found = append(found, b)
		}
	}
	return found
}
