package lift

import "github.com/lagrangia/lagrangia/internal/kernel/term"

// sorted is the list whose element at i is the one that has i before it. Precedes is given two indices.
func (x *executor) sorted(list *term.Term, precedes func(k, j *term.Term) *term.Term) *term.Term {
	x.spend(maxUnrolled * maxUnrolled)
	rank := func(j *term.Term) *term.Term {
		return x.Size(x.Filter(x.Indices(list), func(k *term.Term) *term.Term { return precedes(k, j) }))
	}
	result := x.ListOf(x.Len(list), func(i *term.Term) *term.Term {
		return x.At(list, x.First(x.Int(0), x.Len(list), func(j *term.Term) *term.Term { return x.Eq(rank(j), i) }))
	})
	if bag := x.bags[list]; bag != nil && !bag.isIndexed() {
		x.bags[result] = &iterator{positions: bag.positions, item: bag.item}
	}
	return result
}

// listSort sorts stably by the elements, or by their keys.
func listSort(c *invocation) value {
	list, elem, keyType := c.self(), c.generics[0], c.generics[len(c.generics)-1]
	if !c.isPlainlyOrdered(keyType) {
		return c.call(library().find(sliceOf(elem), "_"+c.function.name), c.generics, c.args...)
	}
	if c.Le(c.Len(list), c.Int(1)) == c.True {
		return unit
	}
	if set := c.setBehind(elem, list); set != nil && len(c.args) == 1 && c.isOrderedAsHeld(elem) {
		ascending := c.ascending(set)
		c.bags[ascending] = &iterator{positions: set, item: func(element *term.Term) value { return c.unpack(elem, element) }, keys: elem}
		return c.set(ascending)
	}
	key := View(func(i *term.Term) *term.Term { return c.At(list, i) })
	if len(c.args) > 1 {
		c.when(c.Lt(c.Int(1), c.Len(list)), func() { // no key is taken of a lone element
			key = c.pointwise(c.Indices(list), func(i *term.Term) *term.Term {
				if taken := c.apply(c.args[1], c.unpack(elem, c.At(list, i))); !c.dead {
					return c.pack(keyType, taken)
				}
				return c.False
			})
		})
	}
	if key == nil {
		c.decline("sorting by a key that has effects")
	}
	if c.dead {
		return unit
	}
	return c.set(c.sorted(list, func(k, j *term.Term) *term.Term {
		a, b := c.unpack(keyType, key(k)), c.unpack(keyType, key(j))
		return c.Ite(c.Lt(k, j), c.less(keyType, a, b, true), c.less(keyType, a, b, false))
	}))
}

// setBehind gives the set whose elements were collected into a list as they are, or nil.
func (x *executor) setBehind(elem *typ, list *term.Term) *term.Term {
	bag := x.bags[list]
	if bag == nil || bag.isIndexed() {
		return nil
	}
	if position := x.Var("position", bag.positions.Sort.Elem()); x.pack(elem, bag.item(position)) != position {
		return nil
	}
	return bag.positions
}

// givenOrder gives the order that the closure after the receiver puts on its elements.
func (c *invocation) givenOrder() comparator {
	return c.orderOn(c.generics[0], func(a, b value) *term.Term { return c.fromOrdering(c.apply(c.args[1], a, b)) })
}

// sortingBy sorts by a closure. An unstable sort leaves open the order of tied elements that differ.
func sortingBy(isStable bool) intrinsic {
	return func(c *invocation) value {
		list, order := c.self(), c.givenOrder()
		c.when(c.Lt(c.Int(1), c.Len(list)), func() { c.mustBeTotal(list, order) })
		if !isStable {
			c.abandonIf(c.Exists(c.Indices(list), func(i *term.Term) *term.Term { return c.hasRival(list, c.At(list, i), order) }), "an unstable sort of tied elements")
		}
		return c.set(c.Ite(c.Lt(c.Int(1), c.Len(list)), c.sorted(list, func(k, j *term.Term) *term.Term {
			return c.Lt(order(c.At(list, k), c.At(list, j)), c.Ite(c.Lt(k, j), c.Int(1), c.Int(0)))
		}), list))
	}
}

// hasRival says that another value in a list is tied with element.
func (x *executor) hasRival(list, element *term.Term, order comparator) *term.Term {
	return x.Exists(x.Indices(list), func(i *term.Term) *term.Term {
		return x.And(x.Eq(order(x.At(list, i), element), x.Int(0)), x.Not(x.Eq(x.At(list, i), element)))
	})
}

// listSearch is a binary search, whose result std fixes only where the list rises strictly.
func listSearch(c *invocation) value {
	list, elem, length := c.self(), c.generics[0], c.Len(c.self())
	c.mustBeDerived(elem, "PartialOrd", "Ord")
	at := func(i *term.Term) value { return c.unpack(elem, c.At(list, i)) }
	rises := c.Forall(c.Range(c.Int(1), length), func(i *term.Term) *term.Term { return c.less(elem, at(c.Sub(i, c.Int(1))), at(i), false) })
	c.abandonIf(c.Not(rises), "a search of an unsorted list")
	index := &record{[]value{c.First(c.Int(0), length, func(i *term.Term) *term.Term { return c.less(elem, c.args[1], at(i), true) })}}
	return &choice{c.Not(c.term(listContains(c))), []*record{index, index}}
}

// partitionPoint is fixed only where no element that passes the test follows one that fails it.
func partitionPoint(c *invocation) value {
	list, first := c.self(), len(c.exits)
	passes := c.pointwise(c.Indices(list), func(i *term.Term) *term.Term { return c.test(c.unpack(c.generics[0], c.At(list, i))) })
	if c.doubtPanics(first, "a search"); passes == nil {
		c.decline("a search by a test that has effects")
	}
	point := c.First(c.Int(0), c.Len(list), func(i *term.Term) *term.Term { return c.Not(passes(i)) })
	c.abandonIf(c.Exists(c.Range(point, c.Len(list)), passes), "a search of an unsorted list")
	return point
}

func (x *executor) heapOrder(elem *typ) comparator {
	return x.orderOn(elem, func(a, b value) *term.Term { return x.agreedOrder(elem, a, b) })
}

// pushed is a heap with one more item, in its place.
func (x *executor) pushed(elem *typ, heap, item *term.Term) *term.Term {
	order := x.heapOrder(elem)
	at := x.First(x.Int(0), x.Len(heap), func(i *term.Term) *term.Term { return x.Lt(order(item, x.At(heap, i)), x.Int(0)) })
	if heap = x.inserted(heap, at, item); !x.isPlainlyOrdered(elem) {
		x.mustBeTotal(heap, order)
	}
	return heap
}

func heapFunctions() []entry {
	return append(append(collectionFunctions(), capacityFunctions()...), []entry{
		{"fn _items(&self) -> &Vec<T>", receiverItself},
		{"fn _items_mut(&mut self) -> &mut Vec<T>", receiverItself},
		{"fn len(&self) -> usize { self._items().len() }", nil},
		{"fn is_empty(&self) -> bool { self.len() == 0 }", nil},
		{"fn push(&mut self, item: T)", func(c *invocation) value { return c.set(c.added(c.selfType(), c.self(), c.args[1])) }},
		// Which of several tied items comes first is left open.
		{"fn _untied(&self, item: &T)", func(c *invocation) value {
			if !c.isPlainlyOrdered(c.generics[0]) {
				c.abandonIf(c.hasRival(c.self(), c.operand(), c.heapOrder(c.generics[0])), "a choice among tied items of a heap")
			}
			return unit
		}},
		{"fn peek(&self) -> Option<&T> { let top = self._items().last()?; self._untied(top); Some(top) }", nil},
		{"fn pop(&mut self) -> Option<T> { self.peek(); self._items_mut().pop() }", nil},
		{"fn into_sorted_vec(self) -> Vec<T> { for item in self._items() { self._untied(item); } *self._items() }", nil},
		{"fn iter(&self) -> Iter<&T>", func(c *invocation) value { return c.items(0) }},
		{"fn into_vec(self) -> Vec<T> { self.into_iter().collect() }", nil},
		{"fn drain(&mut self) -> Iter<T> { std::mem::take(self).into_iter() }", nil},
		{"fn append(&mut self, other: &mut Self) { self.extend(*other._items()); other.clear(); }", nil},
		{"fn retain(&mut self, keep: impl FnMut(&T) -> bool)", func(c *invocation) value {
			keep := c.pointwise(c.Elements(c.self()), func(item *term.Term) *term.Term { return c.test(c.unpack(c.generics[0], item)) })
			if keep == nil {
				c.decline("`retain` on a heap, by a test that has effects,")
			}
			return c.set(c.Keep(c.self(), keep))
		}},
	}...)
}
