package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// bound says that subject stands in a relation to other, or implements a trait.
type bound struct {
	relation       relation
	trait          traitSet
	subject, other *typ
	pos            rust.Position
}

type relation uint8

// From convertsInto on, the relations are named as traits, some of which exist only in the library.
const (
	implements relation = iota
	isSame
	convertsInto
	convertsFrom
	triesFrom // other is the pair of the source and the error
	iterates
	collects
	extendsWith
	sums
	isKeyOf  // the subject can be looked up by a reference to other
	derefsTo // for as_deref
	isNeedle // the subject is a char or a string to search for; other is unused
	isIndex  // the subject is a usize; other is unused
	refersTo // by either kind of reference
	isRangeOf
	canBeKey // of the set or map other
	tries    // the subject is an Option or a Result of other
)

func relationNamed(name string) relation {
	names := [...]string{
		"Into", "From", "Narrows", "IntoIterator", "FromIterator", "Extend", "Total", "Key", "Derefs", "Needle", "Position",
		"Refers", "Span", "Keys", "Tries",
	}
	if i := slices.Index(names[:], name); i >= 0 {
		return convertsInto + relation(i)
	}
	if name == "Is" {
		return isSame
	}
	return implements
}

// require notes a bound, to be checked as soon as its types are known.
func (c *checker) require(b bound) {
	if b.relation == convertsInto {
		b.relation, b.subject, b.other = convertsFrom, b.other, b.subject
	}
	if b.pos = c.pos; !c.solve(b) {
		c.pending = append(c.pending, b)
	}
}

func (c *checker) requireTrait(t *typ, trait traitSet) { c.require(bound{subject: t, trait: trait}) }

// settle works off the pending bounds for as long as one helps another.
func (c *checker) settle() {
	for progress := true; progress; {
		waiting := c.pending
		c.pending = nil
		progress = false
		for _, b := range waiting {
			c.crate.spend(b.pos)
			if c.solve(b) {
				progress = true
			} else {
				c.pending = append(c.pending, b)
			}
		}
	}
}

// solve reports whether the bound holds, or false if it is too early to tell. It raises a fault if it does not.
func (c *checker) solve(b bound) bool {
	subject := c.bounded(b.subject)
	if b.relation == isSame {
		c.mustUnify(subject, b.other, b.pos)
		return true
	}
	if subject.isOpen() {
		return false
	}
	if b.relation == implements {
		holds := c.crate.satisfies(subject, b.trait, c.sig.bounds)
		if holds == no && subject.mentions(func(t *typ) bool { return t.is(formIterator) || t.kind == kindFunc || t.kind == kindParam }) {
			decline(b.pos, "`%s` for `%s`", b.trait, subject)
		} else if holds == no {
			reject(b.pos, "`%s` does not implement `%s`", subject, b.trait)
		}
		return holds == yes
	}
	other := c.bounded(b.other)
	for _, given := range c.sig.bounds {
		if given.relation == convertsInto && b.relation == convertsFrom && sameType(given.subject, other) && c.unify(given.other, subject) ||
			given.relation == b.relation && sameType(given.subject, subject) && c.unify(given.other, other) {
			return true
		}
	}
	solved, fits := c.relate(b, subject, other)
	if !fits {
		decline(b.pos, "using `%s` with `%s` here", subject, other)
	}
	return solved
}

func (c *checker) relate(b bound, subject, other *typ) (solved, fits bool) {
	switch b.relation {
	case convertsFrom:
		return c.relateFrom(subject, other, b.pos)
	case triesFrom:
		return c.relateTryFrom(subject, other.elem(), other.last())
	case iterates:
		if subject.peeled().isOpen() {
			return false, true
		}
		item := itemOf(subject)
		if item != nil {
			c.mustUnify(item, other, b.pos)
		}
		return true, item != nil
	case collects, extendsWith:
		return c.relateCollection(b, subject, other)
	case sums:
		return !other.peeled().isOpen(), subject.isNumber() && (other.peeled().isOpen() || c.unify(other.peeled(), subject))
	case isKeyOf:
		if subject.is(formString) && other.kind == kindStr || subject.def == std().vec && c.unify(sliceOf(subject.elem()), other) {
			return true, true
		}
		if subject.kind == kindRef && subject.elem().kind == kindStr && other.kind == kindStr {
			return true, true
		}
		if other.kind == kindRef && subject.kind != kindRef {
			return true, c.unify(other.peeled(), subject) && !other.mut && other.elem().kind != kindRef
		}
		c.mustUnify(refTo(other, false), refTo(subject, false), b.pos)
		return true, true
	case derefsTo:
		return true, subject.is(formString) && c.unify(other, strType) || subject.def == std().vec && c.unify(other, sliceOf(subject.elem()))
	case isNeedle:
		return true, subject.kind == kindChar || subject.kind == kindRef && !subject.mut && subject.peeled().isText()
	case refersTo:
		if subject.kind != kindRef {
			reject(b.pos, "`%s` is not a reference", subject)
		}
		return true, c.unify(subject.elem(), other)
	case isRangeOf:
		return true, subject.isSpan() && (len(subject.args) == 0 || c.unify(subject.elem(), other))
	case tries:
		return true, (subject.def == std().option || subject.def == std().result) && c.unify(subject.elem(), other)
	case canBeKey:
		c.requireKey(subject, other)
		return true, true
	default:
		if subject.isSpan() {
			return true, false
		}
		c.mustUnify(subject, usizeType, b.pos)
		return true, true
	}
}

func (c *checker) requireKey(key, table *typ) {
	switch {
	case c.crate.isLibrary || table.is(formList):
	case table.def.sorted:
		c.requireTrait(key, traitOrd)
	default:
		c.requireTrait(key, traitEq)
		c.requireTrait(key, traitHash)
	}
}

func (c *checker) relateCollection(b bound, collection, item *typ) (solved, fits bool) {
	var held *typ
	switch {
	case collection.is(formMap):
		held = tupleOf(collection.args...)
	case collection.is(formList), collection.is(formSet):
		held = collection.elem()
	default:
		return true, false
	}
	if b.relation == extendsWith {
		if item.isOpen() || item.kind == kindRef && held.isOpen() {
			return false, true
		}
		if item.kind == kindRef && !item.mut && held.kind != kindRef {
			item = item.elem()
			c.requireTrait(item, traitCopy)
		}
		return true, c.unify(item, held)
	}
	c.mustUnify(item, held, b.pos)
	c.requireKey(collection.elem(), collection)
	return true, true
}

// itemOf gives what a for loop over t yields, or nil.
func itemOf(t *typ) *typ {
	inner, wrap := t, func(t *typ) *typ { return t }
	if t.kind == kindRef {
		inner, wrap = t.elem(), func(part *typ) *typ { return refTo(part, t.mut) }
	}
	switch s := std(); {
	case inner.is(formMap) && t.kind == kindRef:
		return tupleOf(refTo(inner.args[0], false), wrap(inner.args[1]))
	case inner.is(formMap):
		return tupleOf(inner.args...)
	case inner.isSequence(), inner.is(formSet) && !t.mut, inner.def == s.option && !t.mut:
		return wrap(inner.elem())
	case t.is(formIterator), (t.def == s.span || t.def == s.spanInclusive || t.def == s.spanFrom) && t.elem().isInt():
		return t.elem()
	}
	return nil
}

// relateFrom decides `to: From<from>`.
func (c *checker) relateFrom(to, from *typ, pos rust.Position) (solved, fits bool) {
	var candidates []*typ
	for _, b := range c.implsFor("From", to, from) {
		candidates = append(candidates, b.argument())
	}
	if c.couldUnify(to, from) {
		candidates = append(candidates, to)
	}
	switch {
	case to.isOwn() && len(candidates) == 1 && (!from.isOpen() || !c.crate.unsure):
		return c.unify(candidates[0], from), true
	case from.isOpen() || to.kind == kindVar && from.isNumber():
		return false, true
	case from.kind == kindVar && to.isNumber():
		if to.kind == kindInt && to.n == 8 {
			return true, c.unify(to, from)
		}
		return false, true
	case len(candidates) > 1:
		return false, true
	case len(candidates) == 1:
		return c.unify(candidates[0], from), true
	case c.convertsInLibrary(to, from):
		return true, true
	}
	isCertain := func(t *typ) bool {
		return t.isOwn() || t.kind == kindInt || t.isUnit() || t.is(formString) || t.kind == kindFloat
	}
	if to.isOwn() && !from.mentions(func(t *typ) bool {
		return t.kind == kindParam || t.kind == kindNever
	}) ||
		isCertain(to) && (isCertain(from) || from.peeled().kind == kindStr) {
		reject(pos, "`%s` cannot be converted into `%s`", from, to)
	}
	return true, false
}

func (c *checker) relateTryFrom(to, from, failure *typ) (solved, fits bool) {
	if to.isInt() && from.isInt() {
		if to.kind == kindVar || from.kind == kindVar {
			return false, true
		}
		if to == from || c.convertsInLibrary(to, from) {
			return true, c.unify(failure, std().names["Infallible"].of())
		}
		return true, c.unify(failure, std().conversionError.of())
	}
	impls := c.implsFor("TryFrom", to, from)
	if len(impls) != 1 {
		return false, from.kind == kindVar
	}
	f := impls[0].function("try_from")
	if f == nil {
		return true, false
	}
	f.resolve(c.pos)
	return true, c.unify(from, impls[0].argument()) && c.unify(std().result.of(to, failure), f.result)
}

// implsFor lists the file's impls of a trait for self whose argument may be arg.
func (c *checker) implsFor(trait string, self, arg *typ) (found []*implBlock) {
	for _, b := range c.crate.impls {
		if b.trait == trait && len(b.generics) == 0 && sameType(b.self, self) && c.couldUnify(b.argument(), arg) {
			found = append(found, b)
		}
	}
	return found
}

func (c *checker) convertsInLibrary(to, from *typ) bool {
	isText := from.is(formString) || from.kind == kindRef && from.elem().isText()
	switch {
	case to.kind == kindInt && from.kind == kindInt:
		if to == usizeType || to == isizeType { // their width is not promised
			return from.n == 8 && to.covers(from) || from.n == 16 && from.signed == to.signed
		}
		return to.covers(from) && from != usizeType && from != isizeType
	case to.kind == kindInt:
		return from.kind == kindBool || from.kind == kindChar && !to.signed && to.n >= 32
	case to.kind == kindFloat:
		return from.kind == kindInt && from.n <= 32
	case to.is(formString):
		return isText
	case to.def == std().anyError:
		return isText || c.crate.satisfies(from, traitError, c.sig.bounds) == yes
	case to.def == std().option:
		return c.unify(to.elem(), from)
	case to.is(formMap):
		return from.kind == kindArray && c.unify(from.elem(), tupleOf(to.args...))
	case to.is(formSet):
		return from.kind == kindArray && c.unify(from.elem(), to.elem())
	case to.is(formList):
		return from.peeled().isSequence() && c.unify(from.peeled().elem(), to.elem())
	}
	return false
}
