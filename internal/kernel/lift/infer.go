package lift

import (
	"slices"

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

func (c *checker) mismatch(found, want *typ, pos rust.Position) {
	if irreconcilable(c.bounded(found), c.bounded(want), false) {
		reject(pos, "mismatched types: expected `%s`, found `%s`", want, found)
	}
	decline(pos, "a conversion from `%s` to `%s`", found, want)
}

// irreconcilable reports whether two types differ in a way that no coercion, known here or not, could bridge.
func irreconcilable(a, b *typ, behindRef bool) bool {
	a, b = a.head(), b.head()
	vague := func(t *typ) bool {
		return t.isOpen() || t.kind == kindFunc || t.kind == kindNever || t.is(formIterator) || t.def == std().anyError
	}
	switch {
	case vague(a) || vague(b):
		return false
	case a.kind == kindVar || b.kind == kindVar:
		return (a.isInt() != b.isInt() || a.isFloat() != b.isFloat()) && (!behindRef || a.kind != kindRef && b.kind != kindRef)
	case sameHead(a, b) || a.kind == kindRef && b.kind == kindRef:
		for i := range a.args {
			if irreconcilable(a.args[i], b.args[i], a.kind == kindRef) {
				return true
			}
		}
		return false
	case behindRef:
		return a.kind != kindRef && b.kind != kindRef && (!a.isText() || !b.isText()) && (!a.isSequence() || !b.isSequence())
	}
	return true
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
			if e.op == opBorrow || e.op == opLocal {
				reject(e.pos, "mismatched types: expected `%s`, found `%s`", want, from)
			}
			return nil
		}
		if !from.mut && c.unify(from, want) {
			return e
		}
		for place := c.deref(e); place != nil; place = c.step(place) {
			if c.unify(place.t, want.elem()) {
				return c.borrow(place, want.mut)
			}
		}
		return nil
	case from.kind == kindRef && want.kind == kindFunc:
		e = c.deref(e)
	case from.isSpan() && want.is(formIterator):
		e = c.iterate(e)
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
	}
	return nil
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
	if mut {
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
