package lift

// relateFrom decides `to: From<from>`.
func (c *checker) relateFrom(to, from *typ) (solved, fits bool) {
	var candidates []*typ
	bounds := func() {}
	for _, b := range c.implsFor("From", to, from) {
		if c.defaulted && !c.surelyImplements(b, to, from) {
			return false, true
		}
		generics := c.freshTypes(len(b.generics))
		candidates, bounds = append(candidates, tupleOf(b.self, b.argument()).with(generics)), func() { c.requireAll(b.bounds, generics) }
	}
	if c.couldUnify(to, from) {
		candidates = append(candidates, tupleOf(to, to))
	}
	switch {
	case to.isOwn() && len(candidates) == 1 && (!from.isOpen() || c.crate.unread["From"] == nil):
	case from.isOpen() || to.kind == kindVar && from.isNumber():
		return false, true
	case from.kind == kindVar && to.isNumber():
		if to.kind == kindInt && to.n == 8 {
			return true, c.unify(to, from)
		}
		return false, true
	case len(candidates) > 1:
		return false, true
	case len(candidates) == 0:
		return true, c.convertsInLibrary(to, from)
	}
	candidates[0].resolve(c.pos)
	c.unify(candidates[0], tupleOf(to, from))
	bounds()
	return true, true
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
	if to.def == std().nonZero && from.isInt() {
		return true, c.unify(to.elem(), from) && c.unify(failure, std().conversionError.of())
	}
	if to.kind == kindArray && from.kind == kindRef && from.elem().kind == kindSlice {
		return true, c.unify(to.elem(), from.elem().elem()) && c.unify(failure, std().names["TryFromSliceError"].of())
	}
	impls := c.implsFor("TryFrom", to, from)
	if len(impls) != 1 || len(impls[0].generics) > 0 {
		return false, from.kind == kindVar
	}
	f := impls[0].function("try_from")
	if f == nil {
		return true, false
	}
	f.resolve(c.pos)
	return true, c.unify(from, impls[0].argument()) && c.unify(std().result.of(to, failure), f.result)
}

func (c *checker) convertsInLibrary(to, from *typ) bool {
	isText := from.is(formString) || from.kind == kindRef && from.elem().isText()
	switch {
	case to.kind == kindInt && from.kind == kindInt:
		if to == usizeType || to == isizeType { // their width is not promised
			return from.n == 8 && to.covers(from) || from.n == 16 && from.signed == to.signed
		}
		return to.covers(from) && from != usizeType && from != isizeType
	case to.kind == kindInt && from.def == std().nonZero:
		return c.unify(to, from.elem())
	case to.kind == kindChar:
		return c.unify(from, u8Type)
	case to.kind == kindInt:
		return from.kind == kindBool || from.kind == kindChar && !to.signed && to.n >= 32
	case to.kind == kindFloat:
		return (from.kind == kindInt || from.kind == kindFloat) && from.n <= to.n/2
	case to.is(formString):
		return isText
	case to.def == std().anyError:
		return isText || from.is(formOpaque) || c.crate.satisfies(from, traitError, c.sig.bounds) != no
	case to.def == std().option:
		return c.unify(to.elem(), from)
	case to.is(formMap):
		return from.kind == kindArray && c.unify(from.elem(), tupleOf(to.args...))
	case to.is(formHeap):
		return (from.kind == kindArray || from.def == std().vec) && c.unify(from.elem(), to.elem())
	case to.def == std().box && to.elem().kind == kindSlice:
		return from.peeled().isSequence() && c.unify(from.peeled().elem(), to.elem().elem())
	case to.def == std().box:
		return isText && to.elem().kind == kindStr || !to.elem().isOpen() && c.unify(to.elem(), from)
	case to.is(formSet):
		return from.kind == kindArray && c.unify(from.elem(), to.elem())
	case to.is(formList):
		return from.peeled().isSequence() && c.unify(from.peeled().elem(), to.elem())
	}
	return false
}

// convert is From::from.
func (x *executor) convert(from, to *typ, v value) value {
	if sameType(from, to) {
		return v
	}
	if impl := x.crate.findImpl("From", to, from); impl != nil && to.def == std().anyError {
		// The impl may be for another of the types that this one stands for, and std's own be the one that runs.
		return x.perhaps(x.pos, "a conversion that may be std's", func() { x.callImpl(impl, "from", v) })
	} else if impl != nil {
		return x.callImpl(impl, "from", v)
	}
	switch {
	case from.def == std().nonZero && to.kind == kindInt:
		return x.key(from, v)
	case to.def == std().box && to.elem().kind == kindSlice:
		return &record{[]value{x.convert(from, std().vec.of(to.elem().elem()), v)}}
	case to.def == std().box && to.elem().kind == kindStr:
		return &record{[]value{x.key(from, v)}}
	case to.def == std().box && sameType(from, to.elem()):
		return &record{[]value{v}}
	case (to.isNumber() || to.kind == kindChar) && from.kind != kindNamed:
		return x.cast(from, to, v)
	case to.is(formString) && from.peeled().isText():
		_, text := x.behind(from, v)
		return text
	case to.def == std().anyError:
		return unit
	case to.def == std().option && sameType(from, to.elem()):
		return x.optional(x.True, v)
	case to.is(formList) && from.peeled().isSequence():
		if from.kind == kindRef {
			x.mustBeDerived(to, "Clone")
		}
		return x.list(from, v)
	case (to.is(formSet) || to.is(formMap) || to.is(formHeap)) && from.isSequence():
		return x.extend(to, x.Zero(x.sortOf(to)), x.iterate(from, v))
	}
	x.decline("converting `%s` into `%s`", from, to)
	return nil
}
