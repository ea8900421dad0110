package lift

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// iteratorFunctions take the iterator by value even where std borrows it. The checker sees to one that is kept.
func iteratorFunctions() map[string][]entry {
	return map[string][]entry{"iterator": append(adapterFunctions(), consumerFunctions()...)}
}

func adapterFunctions() []entry {
	return []entry{
		{"fn copied<U>(self) -> Iter<U> where T: Refers<U>, U: Copy", dereferencing},
		{"fn cloned<U>(self) -> Iter<U> where T: Refers<U>, U: Clone", dereferencing},
		{"fn cycle(self) -> Self", func(c *invocation) value {
			it := c.indexed(c.iter())
			if !it.isIndexed() || it.endless {
				c.decline("`cycle` on this iterator")
			}
			c.mustBeDerived(c.selfType(), "Clone")
			return c.cycled(c.count(it), func(i *term.Term) value { return c.nth(it, i) })
		}},
		{"fn by_ref(&mut self) -> &mut Self", receiverItself},
		{"fn peekable(self) -> Self", func(c *invocation) value {
			it := c.indexed(c.iter())
			if !it.isIndexed() {
				c.decline("`peekable` on this iterator")
			}
			return it
		}},
		{"fn peek(&mut self) -> Option<&T> { let mut copy = *self; copy.next().as_ref() }", nil},
		{"fn next_if(&mut self, f: impl FnOnce(&T) -> bool) -> Option<T> { if f(self.peek()?) { self.next() } else { None } }", nil},
		{"fn rev(self) -> Self", func(c *invocation) value { return c.reverse(c.iter()) }},
		{"fn take(self, n: usize) -> Self", func(c *invocation) value { return c.take(c.iter(), c.arg(1)) }},
		{"fn skip(self, n: usize) -> Self", func(c *invocation) value { return c.skip(c.iter(), c.arg(1)) }},
		{"fn chain<I: IntoIterator<Item = T>>(self, other: I) -> Self", func(c *invocation) value { return c.chain(c.iter(), c.items(1)) }},
		{"fn zip<U, I: IntoIterator<Item = U>>(self, other: I) -> Iter<(T, U)>", func(c *invocation) value { return c.zip(c.iter(), c.items(1)) }},
		{"fn enumerate(self) -> Iter<(usize, T)> { (0usize..).zip(self) }", nil},
		{"fn map<U>(self, f: impl FnMut(T) -> U) -> Iter<U>", func(c *invocation) value { return c.mapped(c.iter(), c.args[1]) }},
		{"fn filter(self, f: impl FnMut(&T) -> bool) -> Self", func(c *invocation) value {
			return c.staged(c.iter(), func(item value, yield func(value)) { c.when(c.test(item), func() { yield(item) }) })
		}},
		{"fn flatten<U>(self) -> Iter<U> where T: IntoIterator<Item = U>", func(c *invocation) value {
			flat := c.staged(c.iter(), func(item value, yield func(value)) { c.each(c.iterate(c.generics[0], item), yield) })
			if c.generics[0].peeled().def != std().option {
				flat.reversed, flat.stage = nil, nil
			}
			return flat
		}},
		{"fn flat_map<U, I: IntoIterator<Item = U>>(self, f: impl FnMut(T) -> I) -> Iter<U> { self.map(f).flatten() }", nil},
		{"fn filter_map<U>(self, f: impl FnMut(T) -> Option<U>) -> Iter<U> { self.map(f).flatten() }", nil},
		{"fn map_while<U>(self, f: impl FnMut(T) -> Option<U>) -> Iter<U> { self.map(f).take_while(|v| v.is_some()).flatten() }", nil},
		{"fn inspect(self, f: impl FnMut(&T)) -> Self { self.map(|item| { f(&item); item }) }", nil},
		{"fn step_by(self, n: usize) -> Self", func(c *invocation) value {
			it, n := c.indexed(c.iter()), c.arg(1)
			if !it.isIndexed() || it.endless {
				c.decline("`step_by` on this iterator")
			}
			if c.panicIf(c.Eq(n, c.Int(0))); c.dead {
				return nil
			}
			count := c.Div(c.Add(c.count(it), c.Sub(n, c.Int(1))), n)
			return c.recounted(it, count, func(i *term.Term) value { return c.nth(it, c.Mul(i, n)) })
		}},
		{"fn scan<S, U>(self, start: S, f: impl FnMut(&mut S, T) -> Option<U>) -> Iter<U>", func(c *invocation) value {
			return c.stateful(c.iter(), c.args[1], func(item value, state *cellPlace, end *mark, yield func(value)) {
				if next := c.apply(c.args[2], state, item); !c.dead {
					if c.exitIf(c.isVariant(std().option.of(unitType), next, none), end, nil); !c.dead {
						yield(c.partsOf(next, some).fields[0])
					}
				}
			})
		}},
		{"fn take_while(self, f: impl FnMut(&T) -> bool) -> Self", func(c *invocation) value {
			return c.stateful(c.iter(), unit, func(item value, _ *cellPlace, end *mark, yield func(value)) {
				c.exitIf(c.Not(c.test(item)), end, nil)
				yield(item)
			})
		}},
		{"fn skip_while(self, f: impl FnMut(&T) -> bool) -> Self", func(c *invocation) value {
			return c.stateful(c.iter(), c.True, func(item value, skipping *cellPlace, _ *mark, yield func(value)) {
				c.when(c.term(skipping.load(c.executor)), func() { skipping.store(c.executor, c.test(item)) })
				c.when(c.Not(c.term(skipping.load(c.executor))), func() { yield(item) })
			})
		}},
	}
}

func consumerFunctions() []entry {
	return []entry{
		{"fn count(self) -> usize", counting},
		{"fn len(self) -> usize", func(c *invocation) value {
			if c.iter().run != nil {
				c.decline("`len` of this iterator")
			}
			return counting(c)
		}},
		{"fn sum<S: Total<T>>(self) -> S", total("add")},
		{"fn product<S: Total<T>>(self) -> S", total("mul")},
		{"fn collect<B: FromIterator<T>>(self) -> B", collecting},
		{"fn min(self) -> Option<T> where T: Ord", extremum(false)},
		{"fn max(self) -> Option<T> where T: Ord", extremum(true)},
		{"fn next(self) -> Option<T>", firstItem},
		{"fn partition<B: Extend<T> + Default>(self, f: impl FnMut(&T) -> bool) -> (B, B)", partitioning},
		{"fn next_back(self) -> Option<T> { self.rev().next() }", nil},
		{"fn nth(self, n: usize) -> Option<T> { self.skip(n).next() }", nil},
		{"fn last(self) -> Option<T>", func(c *invocation) value {
			if last := c.sortedEnd(c.generics[0], c.iter(), true); last != nil {
				return last
			}
			return c.fold(c.iter(), c.optional(c.False, nil), func(_, item value) value { return c.optional(c.True, item) })
		}},
		{"fn for_each(self, f: impl FnMut(T)) { for item in self { f(item); } }", nil},
		{"fn try_for_each<R: Tries<()>>(self, f: impl FnMut(T) -> R) -> R { self.try_fold((), |_, item| f(item)) }", nil},
		{"fn any(self, f: impl FnMut(T) -> bool) -> bool { for item in self { if f(item) { return true; } } false }", nil},
		{"fn all(self, f: impl FnMut(T) -> bool) -> bool { for item in self { if !f(item) { return false; } } true }", nil},
		{"fn find(self, f: impl FnMut(&T) -> bool) -> Option<T> { self.filter(f).next() }", nil},
		{"fn find_map<U>(self, f: impl FnMut(T) -> Option<U>) -> Option<U> { self.filter_map(f).next() }", nil},
		{"fn position(self, f: impl FnMut(T) -> bool) -> Option<usize> { for (i, item) in self.enumerate() { if f(item) { return Some(i); } } None }", nil},
		{"fn rposition(self, f: impl FnMut(T) -> bool) -> Option<usize> { for (i, item) in self.enumerate().rev() { if f(item) { return Some(i); } } None }", nil},
		{"fn fold<B>(self, mut sofar: B, f: impl FnMut(B, T) -> B) -> B { for item in self { sofar = f(sofar, item); } sofar }", nil},
		{"fn try_fold<B, R: Tries<B>>(self, start: B, f: impl FnMut(B, T) -> R) -> R", tryFolding},
		{"fn reduce(self, f: impl FnMut(T, T) -> T) -> Option<T> { self.fold(None, |sofar: Option<T>, item| Some(sofar.map_or(item, |v| f(v, item)))) }", nil},
		{"fn min_by(self, f: impl FnMut(&T, &T) -> Ordering) -> Option<T> { self.reduce(|a, b| if f(&a, &b).is_gt() { b } else { a }) }", nil},
		{"fn max_by(self, f: impl FnMut(&T, &T) -> Ordering) -> Option<T> { self.reduce(|a, b| if f(&a, &b).is_gt() { a } else { b }) }", nil},
		{"fn min_by_key<K: Ord>(self, f: impl FnMut(&T) -> K) -> Option<T> { Some(self.map(|v| (f(&v), v)).reduce(|a, b| if a.0._order(&b.0).is_gt() { b } else { a })?.1) }", nil},
		{"fn max_by_key<K: Ord>(self, f: impl FnMut(&T) -> K) -> Option<T> { Some(self.map(|v| (f(&v), v)).reduce(|a, b| if a.0._order(&b.0).is_gt() { a } else { b })?.1) }", nil},
		{"fn is_sorted(self) -> bool where T: PartialOrd { let mut last: Option<T> = None; self.all(|item| last.replace(item).is_none_or(|before: T| before <= item)) }", nil},
		{"fn rfind(self, f: impl FnMut(&T) -> bool) -> Option<T> { self.rev().find(f) }", nil},
		{"fn nth_back(self, n: usize) -> Option<T> { self.rev().nth(n) }", nil},
		{"fn unzip<A, B, L: Extend<A> + Default, R: Extend<B> + Default>(self) -> (L, R) where T: Is<(A, B)>", func(c *invocation) value {
			t := c.resultType()
			return c.gather(c.iter(), pair(c.Zero(c.sortOf(t.elem())), c.Zero(c.sortOf(t.last()))), func(sofar, item value) value {
				sides, parts := as[*record](c.executor, sofar).fields, as[*record](c.executor, item).fields
				return pair(c.added(t.elem(), sides[0], parts[0]), c.added(t.last(), sides[1], parts[1]))
			})
		}},
	}
}

func firstItem(c *invocation) value {
	if it := c.iter(); it.first != nil {
		return it.first()
	}
	if first := c.sortedEnd(c.generics[0], c.iter(), false); first != nil {
		return first
	}
	end := c.open(nil)
	c.each(c.iter(), func(item value) { c.exitIf(c.True, end, c.optional(c.True, item)) })
	return c.close(end, c.optional(c.False, nil))
}

func partitioning(c *invocation) value {
	t := c.resultType().elem()
	empty := c.Zero(c.sortOf(t))
	return c.fold(c.iter(), pair(empty, empty), func(sofar, item value) value {
		sides, isLeft := as[*record](c.executor, sofar).fields, c.test(item)
		return c.merge(isLeft, pair(c.added(t, sides[0], item), sides[1]), pair(sides[0], c.added(t, sides[1], item)))
	})
}

func counting(c *invocation) value {
	if it := c.iter(); it.run == nil && !it.endless {
		count := c.count(it)
		if it.isSpan && !c.isHeld(count) && (c.generics[0].kind != kindInt || c.generics[0].n >= usizeType.n) {
			c.abandonIf(c.outside(usizeType, count), "a count this large")
		}
		return count
	}
	return c.fold(c.iter(), c.Int(0), func(sofar, _ value) value { return c.Add(c.term(sofar), c.Int(1)) })
}

func total(name string) intrinsic {
	return func(c *invocation) value {
		t, start := c.resultType(), c.Int(0)
		switch {
		case t.def == std().duration:
			add := library().find(t, "_add")
			return c.fold(c.iter(), c.defaultOf(t), func(sofar, item value) value { return c.call(add, nil, sofar, item) })
		case t.kind == kindFloat && name == "add":
			start = c.float(math.Copysign(0, -1))
		case t.kind == kindFloat:
			start = c.float(1)
		case name == "mul":
			start = c.Int(1)
		}
		return c.fold(c.iter(), start, func(sofar, item value) value {
			operand := c.key(c.generics[0], item)
			if t.kind == kindFloat {
				return c.narrowed(t, c.plainOperation(name, c.term(sofar), operand))
			}
			return c.unguarded(name, t, c.operate(name, t, c.term(sofar), operand))
		})
	}
}

func extremum(isMax bool) intrinsic {
	return func(c *invocation) value {
		t := c.generics[0]
		inner := t.peeled()
		for inner.isNewtype() && inner.def != std().reverse {
			inner = inner.parts(0)[0].peeled()
		}
		if inner.kind != kindInt || t.mentions(func(part *typ) bool { return part.mut }) || !c.isPlainlyOrdered(t) {
			return c.fold(c.iter(), c.optional(c.False, nil), func(sofar, item value) value {
				best := as[*choice](c.executor, sofar)
				return c.optional(c.True, c.branch(c.isVariant(std().option.of(t), best, some),
					func() value { return c.extreme(t, best.payloads[some].fields[0], item, isMax) }, func() value { return item }))
			})
		}
		exists, best := c.extremeInteger(inner, c.projected(c.iter(), func(item value) value { return c.pack(t, item) }), isMax)
		return c.optional(exists, c.unpack(t, best))
	}
}

// extremeInteger carries the best integer apart from whether there is one, a form that does not depend on the order.
func (x *executor) extremeInteger(t *typ, it *iterator, isMax bool) (exists, best *term.Term) {
	low, worst := x.limits(t)
	better := x.Min
	if isMax {
		worst, better = low, x.Max
	}
	found := as[*record](x, x.fold(it, pair(x.False, worst), func(sofar, item value) value {
		return pair(x.True, better(x.term(as[*record](x, sofar).fields[1]), x.term(item)))
	}))
	return x.term(found.fields[0]), x.term(found.fields[1])
}

func tryFolding(c *invocation) value {
	t, good := c.resultType(), goodVariant(c.resultType())
	end := c.open(nil)
	last := c.fold(c.iter(), c.args[1], func(sofar, item value) value {
		step := c.apply(c.args[2], sofar, item)
		if !c.dead {
			c.exitIf(c.Not(c.isVariant(t, step, good)), end, step)
		}
		if c.dead {
			return nil
		}
		return c.partsOf(step, good).fields[0]
	})
	return c.close(end, c.variantOf(t, good, last))
}

func collecting(c *invocation) value { return c.collected(c.resultType(), c.items(0)) }

// collected gives an unknown for a list of unordered items, but remembers what is in it: to go through the
// list, count it or search it is to do so with the items.
func (x *executor) collected(t *typ, it *iterator) value {
	switch {
	case t.def == std().box:
		return &record{[]value{x.collected(std().vec.of(t.elem().elem()), it)}}
	case t.def == std().option || t.def == std().result:
		good, end := goodVariant(t), x.open(nil)
		contents := &iterator{skipped: it.skipped, run: func(yield func(value)) {
			x.each(it, func(item value) {
				whole := as[*choice](x, item)
				bad := &choice{x.Bool(good == 0), slices.Clone(whole.payloads)}
				bad.payloads[good] = nil
				if x.exitIf(x.Not(x.isVariant(t, whole, good)), end, bad); !x.dead {
					yield(whole.payloads[good].fields[0])
				}
			})
		}}
		return x.close(end, x.variantOf(t, good, x.collected(t.elem(), contents)))
	case !t.is(formList):
		return x.extend(t, x.Zero(x.sortOf(t)), it)
	}
	bag := x.unordered(t.elem(), it)
	if bag == nil {
		return x.extend(t, x.Zero(x.sortOf(t)), it)
	}
	list := x.unknown(x.sortOf(t), "the order of the items of a hash table or a heap is not modelled")
	if bag.keys != nil && !x.dead {
		list = x.term(x.extend(t, x.Zero(x.sortOf(t)), bag))
	}
	x.noteBag(list, bag)
	return list
}

// goodVariant is the variant of an Option or a Result that ? goes on with.
func goodVariant(t *typ) int {
	if t.def == std().option {
		return some
	}
	return ok
}
