package lift

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) variable(class class) *typ {
	v := &typ{kind: kindVar, class: class}
	if class != classAny {
		c.numbers = append(c.numbers, v)
	}
	return v
}

func (c *checker) fresh() *typ { return c.variable(classAny) }

func (c *checker) freshTypes(count int) []*typ {
	fresh := make([]*typ, count)
	for i := range fresh {
		fresh[i] = c.fresh()
	}
	return fresh
}

// mayFit reports whether a type in the header of an impl is t for some values of the impl's generics.
func (c *checker) mayFit(b *implBlock, written, t *typ) bool {
	return c.couldUnify(written.with(c.freshTypes(len(b.generics))), t)
}

// unify makes two types equal, or else changes nothing.
func (c *checker) unify(a, b *typ) bool {
	c.trail = c.trail[:0]
	if c.equate(a, b) {
		return true
	}
	c.undo()
	return false
}

// couldUnify is unify without its effect.
func (c *checker) couldUnify(a, b *typ) bool {
	could := c.unify(a, b)
	c.undo()
	return could
}

func (c *checker) undo() {
	for _, v := range c.trail {
		v.link = nil
	}
	c.trail = c.trail[:0]
}

func (c *checker) equate(a, b *typ) bool {
	a, b = a.head(), b.head()
	if a == b {
		return true
	}
	c.crate.spend(c.pos)
	if b.isOpen() || a.kind != kindVar {
		a, b = b, a
	}
	if a.kind == kindArray && b.kind == kindArray {
		return c.equate(a.args[0], b.args[0]) && c.equate(a.length(), b.length())
	}
	if a.kind != kindVar {
		return sameHead(a, b) && slices.EqualFunc(a.args, b.args, c.equate)
	}
	if a.class == classInt && !b.isInt() || a.class == classFloat && !b.isFloat() {
		return false
	}
	if c.bounded(b).mentions(func(t *typ) bool { return t == a }) {
		decline(c.pos, "a type that contains itself")
	}
	a.link, c.trail = b, append(c.trail, a)
	return true
}

func (c *checker) bounded(t *typ) *typ {
	if t.isHuge() {
		decline(c.pos, "a type this large")
	}
	return t.head()
}

// known gives a type whose outermost layer must have been inferred by now.
func (c *checker) known(t *typ) *typ {
	if t.head().isOpen() {
		c.settle()
	}
	if t = t.head(); t.isOpen() {
		decline(c.pos, "a value whose type is inferred only later")
	}
	return t
}

func (c *checker) mustUnify(found, want *typ, pos rust.Position) {
	if !c.unify(found, want) {
		c.mismatch(found, want, pos)
	}
}

// mismatch raises a type error, unless a coercion or an inference that is not modelled could excuse it.
func (c *checker) mismatch(found, want *typ, pos rust.Position) {
	both := tupleOf(c.bounded(found), c.bounded(want))
	both.mustBeModelled()
	if c.guessed || both.mentions(func(t *typ) bool {
		return t.kind == kindRef || t.kind == kindNever || t.isStandIn() || t.isAbstract() || t.def == std().box || t.def == std().anyError
	}) {
		decline(pos, "a conversion from `%s` to `%s`", found, want)
	}
	reject(pos, "mismatched types: expected `%s`, found `%s`", want, found)
}

// coerce converts e to the wanted type as Rust does at a let, an argument or a return.
func (c *checker) coerce(e *expr, want *typ) *expr {
	if converted := c.tryCoerce(e, want); converted != nil {
		return converted
	}
	c.mismatch(e.t, want, e.pos)
	return nil
}

func (c *checker) tryCoerce(e *expr, want *typ) *expr {
	from, want := e.t.head(), want.head()
	if from.kind == kindRef && want.isOpen() || want.kind == kindRef && from.isOpen() {
		c.settle()
		from, want = from.head(), want.head()
	}
	switch {
	case from.kind == kindNever:
		return e
	case from.kind == kindRef && want.kind == kindRef:
		if want.mut && !from.mut {
			return nil
		}
		if !from.mut && c.unify(from, want) {
			return e
		}
		if object := want.elem(); object.isObject() && !want.mut && c.crate.implements(c.known(from.elem()), object.def.trait, c.sig.bounds) != no &&
			from.elem().def != object.def {
			return c.borrow(c.derive(opErase, object, c.deref(e)), false)
		}
		for place := c.deref(e); place != nil; place = c.step(place) {
			if c.unify(place.t, want.elem()) {
				return c.borrow(place, want.mut)
			}
		}
		return nil
	case from.kind == kindRef && want.kind == kindFunc:
		e = c.deref(e)
	case (from.isSpan() || from.mut && from.elem().is(formIterator)) && want.is(formIterator):
		e = c.iterate(e)
	case want.isObject() && from.def != want.def && !from.isOpen(): // as the argument of Box::new
		return c.derive(opErase, want, e)
	case from.def == std().box && want.def == std().box && want.elem().isObject() && from.elem().def != want.elem().def && !from.elem().isOpen():
		return c.build(want, 0, c.derive(opErase, want.elem(), c.step(e)))
	case from.def == std().box && want.def == std().anyError,
		from.def == std().box && want.def == std().box && from.elem().kind == kindArray && want.elem().kind == kindSlice:
		e = c.callWith(library().universal("from"), c.step(e))
	}
	if c.unify(e.t, want) {
		return e
	}
	return nil
}

func (c *checker) deref(e *expr) *expr { return c.derive(opDeref, e.t.head().elem(), e) }

// step takes one step of automatic dereferencing, or gives nil.
func (c *checker) step(e *expr) *expr {
	switch t := e.t.head(); {
	case t.kind == kindRef:
		return c.deref(e)
	case t.is(formString):
		return c.derive(opView, strType, e)
	case t.def == std().vec || t.kind == kindArray:
		return c.derive(opView, sliceOf(t.elem()), e)
	case t.def == std().box:
		return c.derive(opField, t.elem(), e)
	case t.isOwn() && t.def.hasImpl("Deref"):
		return c.overloadedPlace("Deref", e)
	}
	return nil
}

// overloadedPlace is the place that an impl of Deref or Index gives.
func (c *checker) overloadedPlace(trait string, base *expr, key ...*expr) *expr {
	t, argument := base.t.head(), base.t
	if len(key) > 0 {
		argument = key[0].t
	}
	impls := c.implsFor(trait, t, argument)
	if len(impls) != 1 || impls[0].function(strings.ToLower(trait)) == nil {
		decline(c.pos, "`%s` of `%s`, used in this way,", trait, t)
	}
	e := c.deref(c.callWith(impls[0].function(strings.ToLower(trait)), append([]*expr{c.borrow(base, false)}, key...)...))
	e.text = trait
	return e
}

// needsMutable turns each call of deref or index on the way to a place that is changed into its _mut form.
func (c *checker) needsMutable(place *expr) {
	for ; place.isPlace() && place.op != opLocal; place = place.args[0] {
		if place.op != opDeref || place.args[0].t.head().mut {
			continue
		}
		if place.text != "" {
			call := place.args[0]
			base, argument := call.args[0].args[0], call.args[len(call.args)-1].t
			if len(call.args) == 1 {
				argument = base.t
			}
			impls := c.implsFor(place.text+"Mut", base.t.head(), argument)
			if len(impls) != 1 || len(impls[0].functions) != 1 {
				decline(c.pos, "changing what `%s` of `%s` gives", place.text, base.t)
			}
			place.args[0] = c.callWith(impls[0].functions[0], append([]*expr{c.borrow(base, true)}, call.args[1:]...)...)
		}
		return
	}
}

// reach dereferences e until it has a wanted type, or as far as it goes.
func (c *checker) reach(e *expr, wanted func(*typ) bool) *expr {
	for !wanted(c.known(e.t)) {
		next := c.step(e)
		if next == nil {
			break
		}
		e = next
	}
	return e
}

// peel dereferences e until it is no reference.
func (c *checker) peel(e *expr) *expr {
	for c.known(e.t).kind == kindRef {
		e = c.deref(e)
	}
	return e
}

func (c *checker) borrow(place *expr, mut bool) *expr {
	e := c.derive(opBorrow, refTo(place.t, mut), place)
	if e.inLibrary = c.crate.isLibrary; mut {
		c.needsMutable(place)
		e.n = c.newSlot(variable{})
	}
	return e
}

func (c *checker) derive(op op, t *typ, operand *expr) *expr {
	e := c.node(op, t, operand)
	e.pos = operand.pos
	return e
}

// branches finds the common type of the arms of an if or a match, or of the elements of an array.
type branches struct {
	t        *typ
	anyValue bool
}

func (c *checker) join(all *branches, e *expr) *expr {
	if e.t.head().kind == kindNever {
		return e
	}
	all.anyValue = true
	if all.t == nil {
		all.t = e.t
		return e
	}
	return c.coerce(e, all.t)
}

func (all *branches) result() *typ {
	if !all.anyValue {
		return neverType
	}
	return all.t
}

// branchesFor starts from the type that the context wants, if that is known.
func branchesFor(want *typ) branches {
	if want == nil || want.head().isOpen() {
		return branches{}
	}
	return branches{t: want}
}
