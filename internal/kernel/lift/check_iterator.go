package lift

// iteratorMethods lists what Iterator and its kin provide, modelled or not.
const iteratorMethods = advancing + " size_hint count last step_by chain zip intersperse intersperse_with map for_each filter filter_map " +
	"enumerate peekable skip_while take_while map_while skip take scan flat_map flatten fuse inspect by_ref collect partition fold " +
	"reduce max min max_by_key max_by min_by_key min_by rev unzip copied cloned cycle sum product cmp partial_cmp eq ne lt le gt ge " +
	"is_sorted is_sorted_by is_sorted_by_key rfold try_rfold len into_iter"

// ownIterator finds the file's impl of Iterator for a type, or for what a Box or a mutable reference of it holds.
func (c *checker) ownIterator(t *typ) *implBlock {
	for t = t.head(); t.mut || t.def == std().box; {
		t = t.elem()
	}
	if impls := c.implsFor("Iterator", t, t); len(impls) > 0 {
		return impls[0]
	}
	return nil
}

// isIteratorMethod reports whether a name may mean a provided method of a hand-written iterator.
func (c *checker) isIteratorMethod(t *typ, name string) bool {
	if !c.crate.named["Iterator"] || name == "next" || !among(name, iteratorMethods) || c.ownIterator(t) == nil {
		return false
	}
	if def := c.ownIterator(t).self.peeled().def; def == nil || len(def.members[name]) > 0 || len(c.crate.declarers[name]) > 0 || library().universal(name) != nil && name != "into_iter" &&
		def.derives&(traitPartialEq|traitOrd) != 0 {
		decline(c.pos, "`%s`, which `Iterator` also has,", name)
	}
	return true
}

// ownItems gives the items of a hand-written iterator, for a method of some name or, without one, for a loop.
func (c *checker) ownItems(e *expr, name string) *expr {
	impl := c.ownIterator(e.t)
	if len(c.implsFor("Iterator", e.t.peeled(), e.t.peeled())) != 1 || impl.function("next") == nil || name != "" && len(impl.functions) > 1 {
		decline(c.pos, "`%s` as an iterator, which has other functions than `next`,", e.t)
	}
	steps := "iter::_owned_steps"
	if e.t.head().kind == kindRef || among(name, advancing+" by_ref") {
		e, steps = c.borrow(c.peel(e), true), "iter::_steps"
	}
	return c.callWith(library().free(steps), e, c.valueOf(meaning{function: impl.function("next")}))
}

// advancing lists the methods of an iterator that borrow it, and leave it where they stopped.
const advancing = "next next_back nth nth_back any all find rfind find_map position rposition try_fold try_for_each"

// outlivesCall reports whether an iterator is still there after a method that the library takes it by value for.
func outlivesCall(iterator *expr, name string) bool {
	_, isBorrowed := rootOf(iterator)
	return iterator.isPlace() && name != "len" && (among(name, advancing) || isBorrowed)
}

// ownIterable finds the file's into_iter for t.
func (c *checker) ownIterable(t *typ) *function {
	if impls := c.implsFor("IntoIterator", t, t); len(impls) == 1 {
		return impls[0].function("into_iter")
	}
	return nil
}

// iterate calls into_iter.
func (c *checker) iterate(e *expr) *expr {
	if f := c.ownIterable(c.known(e.t)); f != nil {
		e = c.callWith(f, e)
	}
	if c.crate.named["Iterator"] && c.ownIterator(e.t) != nil {
		e = c.ownItems(e, "")
	}
	item := c.fresh()
	c.require(bound{relation: iterates, subject: e.t, other: item})
	return c.derive(opIterate, iteratorOf(item), e)
}
