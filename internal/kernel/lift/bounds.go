package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// bound says that subject stands in a relation to other, or implements a trait.
type bound struct {
	relation       relation
	trait          traitSet
	own            *traitDef
	subject, other *typ
	pos            rust.Position
}

type relation uint8

// From convertsInto on, the relations are named as traits, some of which exist only in the library.
const (
	implements    relation = iota
	implementsOwn          // other is the tuple of the trait's arguments
	unknownTrait           // one that is not modelled
	projects               // the subject is an associated type, and is other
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
	isIndex  // the subject is a usize or a range; other is the pair of the element and what is picked
	refersTo // by either kind of reference
	isRangeOf
	tries // the subject is an Option or a Result of other
	lends
)

func relationNamed(name string) relation {
	names := [...]string{
		"Into", "From", "Narrows", "IntoIterator", "FromIterator", "Extend", "Total", "Key", "Derefs", "Needle", "Position",
		"Refers", "Span", "Tries", "AsRef",
	}
	if i := slices.Index(names[:], name); i >= 0 {
		return convertsInto + relation(i)
	}
	switch name {
	case "Is":
		return isSame
	case "Borrow":
		return isKeyOf
	}
	return implements
}

// require notes a bound, to be solved as soon as its types are known. It is rustc that checks bounds: here they only
// serve to infer types, which one by a trait of std without arguments never does.
func (c *checker) require(b bound) {
	if b.relation == convertsInto {
		b.relation, b.subject, b.other = convertsFrom, b.other, b.subject
	}
	if b.pos = c.pos; b.relation != implements && !c.solve(b) {
		c.pending = append(c.pending, b)
	}
}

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
	if b.relation == unknownTrait {
		return !subject.mentions((*typ).isVariable) && b.other == nil
	}
	if subject.isOpen() {
		return false
	}
	other := c.bounded(b.other)
	for _, given := range c.sig.bounds {
		if given.relation == convertsInto && b.relation == convertsFrom && sameType(given.subject, other) && c.unify(given.other, subject) ||
			given.relation == b.relation && given.own == b.own && sameType(given.subject, subject) && c.unify(given.other, other) {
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
	case implements, unknownTrait, isSame, convertsInto: // solve has seen to these
	case implementsOwn:
		return c.relateOwn(b.own, subject, other), true
	case projects:
		return c.project(subject, other, b.pos), true
	case lends:
		inner := subject.peeled()
		if impls := c.implsFor("AsRef", inner, other); len(impls) == 1 && len(impls[0].generics) == 0 {
			return true, c.unify(impls[0].argument(), other)
		}
		if inner.isOpen() || other.isOpen() {
			return false, true
		}
		return true, inner.isText() && other.kind == kindStr ||
			inner.isSequence() && other.kind == kindSlice && c.unify(inner.elem(), other.elem())
	case convertsFrom:
		return c.relateFrom(subject, other)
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
		return !other.peeled().isOpen(), (subject.isNumber() || subject.def == std().duration) && (other.peeled().isOpen() || c.unify(other.peeled(), subject))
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
		if limit := std().limit.of(other); subject.kind == kindTuple {
			return true, c.unify(subject, tupleOf(limit, limit)) || c.unify(subject, tupleOf(std().limit.of(refTo(other, false)), std().limit.of(refTo(other, false))))
		}
		if subject.isSpan() && len(subject.args) > 0 && subject.elem().kind == kindRef && other.kind != kindRef {
			return true, c.unify(subject.elem().elem(), other)
		}
		return true, subject.isSpan() && (len(subject.args) == 0 || c.unify(subject.elem(), other))
	case tries:
		return true, (subject.def == std().option || subject.def == std().result) && c.unify(subject.elem(), other)
	case isIndex:
		if subject.isSpan() {
			return true, (len(subject.args) == 0 || c.unify(subject.elem(), usizeType)) && c.unify(other.last(), sliceOf(other.elem()))
		}
		c.mustUnify(subject, usizeType, b.pos)
		return true, c.unify(other.last(), other.elem())
	}
	return true, false
}

// relateOwn infers what follows from there being only one impl of one of the file's traits that could apply.
func (c *checker) relateOwn(d *traitDef, subject, args *typ) (solved bool) {
	wanted := tupleOf(subject, args)
	if !wanted.mentions((*typ).isVariable) {
		return !c.defaulted || slices.ContainsFunc(d.impls, func(b *implBlock) bool { return c.surelyImplements(b, subject, args.args...) })
	}
	fitting := slices.DeleteFunc(slices.Clone(d.impls), func(b *implBlock) bool {
		return !c.mayFit(b, b.headerTypes(), wanted)
	})
	if len(fitting) != 1 || d.unread != nil {
		return false
	}
	generics := c.freshTypes(len(fitting[0].generics))
	c.unify(fitting[0].headerTypes().with(generics), wanted)
	fitting[0].resolve(c.pos)
	c.requireAll(fitting[0].bounds, generics)
	return true
}

// surelyImplements reports whether an impl applies, bounds and all. A number must not take its default for the sake of
// one that does not: rustc rules that impl out, and infers the number's type from another.
func (c *checker) surelyImplements(b *implBlock, self *typ, traitArgs ...*typ) bool {
	impl := b.instanceFor(self, traitArgs...)
	return impl != nil && c.crate.holdsBounds(impl, c.sig.bounds) == yes
}

// project works out an associated type, once the types that it belongs to are known.
func (c *checker) project(associated, result *typ, pos rust.Position) (solved bool) {
	if associated.mentions((*typ).isVariable) {
		return false
	}
	associated = associated.with(nil)
	if d := associated.def.trait; !associated.elem().isAbstract() {
		c.crate.nested(pos, func() {
			associated = c.normalized(c.crate.implOf(d, associated.args, pos).associatedType(associated.def.name))
		})
	}
	c.mustUnify(associated, result, pos)
	return true
}

// normalized puts in the place of each associated type a variable that will come to be it.
func (c *checker) normalized(t *typ) *typ {
	if !c.crate.hasAssociatedTypes {
		return t
	}
	return t.mapAssociated(func(associated *typ) *typ {
		result := c.fresh()
		c.require(bound{relation: projects, subject: associated, other: result})
		return result
	})
}

func (c *checker) requireAll(bounds []bound, generics []*typ) {
	for _, b := range bounds {
		if b.subject = b.subject.with(generics); b.relation != projects {
			b.subject = c.normalized(b.subject)
		}
		if b.other != nil {
			b.other = c.normalized(b.other.with(generics))
			b.other.resolve(c.pos)
		}
		c.require(b)
	}
}

func (c *checker) relateCollection(b bound, collection, item *typ) (solved, fits bool) {
	var held *typ
	switch {
	case collection.is(formMap):
		held = tupleOf(collection.args...)
	case collection.is(formList), collection.is(formSet), collection.is(formHeap):
		held = collection.elem()
	case b.relation == collects && (collection.def == std().option || collection.def == std().result):
		inner := c.fresh()
		c.mustUnify(item, collection.def.of(append([]*typ{inner}, collection.args[1:]...)...), b.pos)
		c.require(bound{relation: collects, subject: collection.elem(), other: inner})
		return true, true
	case b.relation == collects && collection.def == std().box && collection.elem().kind == kindSlice:
		held = collection.elem().elem()
	default:
		return true, false
	}
	if b.relation == extendsWith {
		if item.isOpen() || item.kind == kindRef && held.isOpen() {
			return false, true
		}
		if len(c.implsFor("Extend", collection, item)) > 0 { // such as one for references to a type that is not Copy
			return true, false
		}
		if item.kind == kindRef && !item.mut && held.kind != kindRef {
			item = item.elem()
		}
		return true, c.unify(item, held)
	}
	c.mustUnify(item, held, b.pos)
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
	case t.mut && (inner.is(formIterator) || inner.def == s.span):
		return inner.elem()
	case inner.isSequence(), (inner.is(formSet) || inner.is(formHeap)) && !t.mut, inner.def == s.option && !t.mut:
		return wrap(inner.elem())
	case t.is(formIterator), (t.def == s.span || t.def == s.spanInclusive || t.def == s.spanFrom) && t.elem().isInt():
		return t.elem()
	}
	return nil
}
