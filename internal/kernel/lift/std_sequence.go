package lift

import "github.com/lagrangia/lagrangia/internal/kernel/term"

// spelledOut gives the elements of a list whose length is a small constant.
func (x *executor) spelledOut(list *term.Term) (elements []*term.Term, isShort bool) {
	length, isConstant := x.Len(list).Int64()
	if !isConstant || length > maxUnrolled {
		return nil, false
	}
	x.spend(int(length * length / 8))
	for i := range length {
		elements = append(elements, x.At(list, x.Int(i)))
	}
	return elements, true
}

func (x *executor) update(list, index, element *term.Term) *term.Term {
	elements, isShort := x.spelledOut(list)
	if !isShort {
		x.spend(maxUnrolled)
		return x.Update(list, index, element)
	}
	for i, old := range elements {
		elements[i] = x.Ite(x.Eq(index, x.Int(int64(i))), element, old)
	}
	return x.List(element.Sort, elements...)
}

func (x *executor) concat(front, back *term.Term) *term.Term {
	for part := back; part.Op == term.OpAppend; part = part.Args[0] {
		x.spend(maxUnrolled)
	}
	x.spend(maxUnrolled)
	return x.Concat(front, back)
}

// without is a list with the part from low up to high cut out.
func (x *executor) without(list, low, high *term.Term) *term.Term {
	x.spend(maxUnrolled)
	gap := x.Sub(high, low)
	return x.ListOf(x.Sub(x.Len(list), gap), func(i *term.Term) *term.Term {
		if low == x.Int(0) {
			return x.At(list, x.Add(i, gap))
		}
		return x.Ite(x.Lt(i, low), x.At(list, i), x.At(list, x.Add(i, gap)))
	})
}

func listLength(c *invocation) value {
	if bag := c.bags[c.self()]; bag != nil {
		return c.count(bag)
	}
	return c.Len(c.self())
}

func listContains(c *invocation) value {
	t, wanted := c.selfType(), c.operand()
	c.mustBeDerived(t, "PartialEq")
	if elements, isShort := c.spelledOut(c.self()); isShort {
		found := c.False
		for _, element := range elements {
			found = c.Or(found, c.Equals(element, wanted))
		}
		return found
	}
	it := c.iterate(t, c.self())
	return c.Exists(it.positions, func(at *term.Term) *term.Term { return c.Equals(c.pack(t.elem(), it.item(at)), wanted) })
}

// listRetain keeps elements in place where the test is a plain one, and otherwise rebuilds the list.
func listRetain(c *invocation) value {
	list, elem := c.self(), c.selfType().elem()
	if _, isShort := c.spelledOut(list); !isShort {
		keep := c.pointwise(c.Elements(list), func(element *term.Term) *term.Term { return c.test(c.unpack(elem, element)) })
		if keep != nil {
			return c.set(c.Keep(list, keep))
		}
	}
	return c.set(c.fold(c.iterate(c.selfType(), list), c.Zero(list.Sort), func(kept, item value) value {
		return c.Ite(c.test(item), c.Append(c.term(kept), c.pack(elem, item)), c.term(kept))
	}))
}

// surelyFits is the number of elements for which there is taken to be room.
const surelyFits = 1 << 20

// isHeld reports whether memory is known to have room for so many elements: they are few, or it holds them already.
func (x *executor) isHeld(size *term.Term) bool {
	x.spend(1)
	switch size.Op { //nolint:exhaustive // anything else is judged as a whole
	case term.OpAdd:
		return x.isHeld(size.Args[0]) && x.isHeld(size.Args[1])
	case term.OpIte:
		return x.isHeld(size.Args[1]) && x.isHeld(size.Args[2])
	}
	return size.Op == term.OpLen || size.Op == term.OpSize && size.Args[0].Op != term.OpRange || x.Le(size, x.Int(surelyFits)) == x.True
}

// reserve checks a capacity. One that memory may not hold ends the process in a way that is not modelled.
func (x *executor) reserve(capacity *term.Term) {
	if !x.isHeld(capacity) {
		x.abandonIf(x.Lt(x.Int(surelyFits), capacity), "a request for this much memory")
	}
}

// inserted is a list with one more element at an index, which may be its length.
func (x *executor) inserted(list, index, added *term.Term) *term.Term {
	if index == x.Int(0) {
		return x.concat(x.List(added.Sort, added), list)
	}
	x.spend(maxUnrolled)
	return x.ListOf(x.Add(x.Len(list), x.Int(1)), func(i *term.Term) *term.Term {
		return x.Ite(x.Lt(i, index), x.At(list, i), x.Ite(x.Eq(i, index), added, x.At(list, x.Sub(i, x.Int(1)))))
	})
}

func (x *executor) backward(list *term.Term) *term.Term {
	x.spend(maxUnrolled)
	return x.ListOf(x.Len(list), func(i *term.Term) *term.Term { return x.At(list, x.Sub(x.Sub(x.Len(list), x.Int(1)), i)) })
}

// pieces goes through count parts of the receiver, each of at most size elements and step after the one before.
func pieces(c *invocation) value {
	list, count, step, size := c.self(), c.arg(1), c.arg(2), c.arg(3)
	return c.counted(count, func(i *term.Term) value {
		low := c.Mul(i, step)
		c.spend(maxUnrolled)
		return c.Slice(list, low, c.Min(c.Add(low, size), c.Len(list)))
	})
}

// collectionFunctions are those that lists, sets and maps all have.
func collectionFunctions() []entry {
	empty := func(c *invocation) value { return c.Zero(c.sortOf(c.selfType())) }
	return []entry{
		{"fn new() -> Self", empty},
		{"fn clear(&mut self)", func(c *invocation) value { return c.set(empty(c)) }},
		{"fn extend<U, I: IntoIterator<Item = U>>(&mut self, items: I) where Self: Extend<U>", func(c *invocation) value {
			if t := c.typeOf(1); c.selfType().is(formList) && t.peeled().isSequence() && c.bags[c.list(t, c.args[1])] == nil {
				return c.set(c.concat(c.self(), c.list(t, c.args[1])))
			}
			return c.set(c.extend(c.selfType(), c.self(), c.items(1)))
		}},
	}
}

// capacityFunctions are those of the collections that can set room aside.
func capacityFunctions() []entry {
	return []entry{
		{"fn with_capacity(capacity: usize) -> Self", func(c *invocation) value {
			c.reserve(c.arg(0))
			return c.Zero(c.sortOf(c.selfType()))
		}},
		{"fn reserve(&mut self, more: usize)", func(c *invocation) value { c.reserve(c.arg(1)); return unit }},
		{"fn reserve_exact(&mut self, more: usize) { self.reserve(more) }", nil},
		{"fn shrink_to_fit(&mut self) {}", nil},
		{"fn shrink_to(&mut self, capacity: usize) {}", nil},
		{"fn capacity(&self) -> usize { self._at_least(self.len()) }", nil},
		{"fn _at_least(&self, length: usize) -> usize", func(c *invocation) value {
			return c.Max(c.arg(1), c.wrap(usizeType, c.unknown(term.Int, "how much room a collection has to spare is not modelled")))
		}},
	}
}

// sequenceFunctions are those of slices, Vec and VecDeque.
func sequenceFunctions() map[string][]entry {
	appending := func(c *invocation) value { return c.set(c.Append(c.self(), c.pack(c.typeOf(1), c.args[1]))) }
	copying := func(c *invocation) value { c.mustBeDerived(c.selfType(), "Clone"); return c.args[0] }
	const popping = "(&mut self) -> Option<T> { if self.is_empty() { None } else { Some(self._pop()) } }"
	const first, last = "(&self) -> Option<&T> { self.get(0) }", "(&self) -> Option<&T> { self.get(self.len().checked_sub(1)?) }"
	const firstMut = "(&mut self) -> Option<&mut T> { self.get_mut(0) }"
	const lastMut = "(&mut self) -> Option<&mut T> { self.get_mut(self.len().checked_sub(1)?) }"
	return map[string][]entry{
		"sequence": {
			{"fn len(&self) -> usize", listLength},
			{"fn is_empty(&self) -> bool { self.len() == 0 }", nil},
			{"fn contains(&self, wanted: &T) -> bool where T: PartialEq", listContains},
			{"fn iter(&self) -> Iter<&T>", func(c *invocation) value { return c.items(0) }},
			{"fn iter_mut(&mut self) -> Iter<&mut T>", func(c *invocation) value { return c.items(0) }},
			{"fn get<I: Position<(T, U)>, U>(&self, index: I) -> Option<&U>", listGet},
			{"fn get_mut<I: Position<(T, U)>, U>(&mut self, index: I) -> Option<&mut U>", listGet},
			{"fn binary_search(&self, wanted: &T) -> Result<usize, usize> where T: Ord", listSearch},
			{"fn partition_point(&self, f: impl FnMut(&T) -> bool) -> usize", partitionPoint},
			{`fn binary_search_by(&self, f: impl FnMut(&T) -> Ordering) -> Result<usize, usize> {
				let (low, high) = (self.partition_point(|v| f(v).is_lt()), self.partition_point(|v| f(v).is_le()));
				if low + 1 < high { std::hint::_unspecified(); }
				if low < high { Ok(low) } else { Err(low) } }`, nil},
			{"fn binary_search_by_key<K: Ord>(&self, wanted: &K, key: impl FnMut(&T) -> K) -> Result<usize, usize> { self.binary_search_by(|v| key(v)._order(wanted)) }", nil},
			{"fn rotate_left(&mut self, n: usize)", func(c *invocation) value {
				list, n := c.self(), c.arg(1)
				if c.panicIf(c.Lt(c.Len(list), n)); c.dead {
					return nil
				}
				return c.set(c.concat(c.Slice(list, n, c.Len(list)), c.Slice(list, c.Int(0), n)))
			}},
			{"fn rotate_right(&mut self, n: usize) { self.rotate_left(self.len() - n) }", nil},
			{"fn swap(&mut self, i: usize, j: usize) { let old = self[i]; self[i] = self[j]; self[j] = old; }", nil},
		},
		"slice": {
			{"fn first" + first, nil},
			{"fn last" + last, nil},
			{"fn first_mut" + firstMut, nil},
			{"fn last_mut" + lastMut, nil},
			{"fn to_vec(&self) -> Vec<T> where T: Clone", copying},
			{"fn to_owned(&self) -> Vec<T> where T: Clone", copying},
			{"fn sort(&mut self) where T: Ord", listSort},
			{"fn sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K)", listSort},
			{"fn sort_unstable(&mut self) where T: Ord", listSort},
			{"fn sort_by(&mut self, f: impl FnMut(&T, &T) -> Ordering)", sortingBy(true)},
			{"fn sort_unstable_by(&mut self, f: impl FnMut(&T, &T) -> Ordering)", sortingBy(false)},
			{"fn sort_unstable_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) { self.sort_unstable_by(|a, b| key(a)._order(&key(b))) }", nil},
			{"fn _sort(&mut self) where T: Ord { self.sort_by(|a, b| T::_order(a, b)) }", nil},
			{"fn _sort_unstable(&mut self) where T: Ord { self.sort_unstable_by(|a, b| T::_order(a, b)) }", nil},
			{"fn _sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) { self.sort_by(|a, b| key(a)._order(&key(b))) }", nil},
			{"fn split_first(&self) -> Option<(&T, &[T])> { match self { [first, rest @ ..] => Some((first, rest)), [] => None } }", nil},
			{"fn split_last(&self) -> Option<(&T, &[T])> { match self { [rest @ .., last] => Some((last, rest)), [] => None } }", nil},
			{"fn split_at(&self, at: usize) -> (&[T], &[T]) { (&self[..at], &self[at..]) }", nil},
			{"fn starts_with(&self, part: &[T]) -> bool where T: PartialEq { part.len() <= self.len() && self[..part.len()] == *part }", nil},
			{"fn ends_with(&self, part: &[T]) -> bool where T: PartialEq { part.len() <= self.len() && self[self.len() - part.len()..] == *part }", nil},
			{"fn is_sorted(&self) -> bool where T: PartialOrd { self.windows(2).all(|w| w[0] <= w[1]) }", nil},
			{"fn concat<U: Clone>(&self) -> Vec<U> where T: IntoIterator<Item = U> + Clone { self.to_vec().into_iter().flatten().collect() }", nil},
			{"fn join(&self, separator: &str) -> String where T: Display", func(c *invocation) value {
				if !c.generics[0].peeled().isText() {
					c.decline("joining anything but strings")
				}
				return c.unknown(term.String, "joined text is not modelled")
			}},
			{"fn fill(&mut self, value: T) where T: Clone", func(c *invocation) value {
				c.mustBeDerived(c.selfType(), "Clone")
				return c.set(c.ListOf(c.Len(c.self()), func(*term.Term) *term.Term { return c.pack(c.generics[0], c.args[1]) }))
			}},
			{"fn fill_with(&mut self, f: impl FnMut() -> T) { for slot in self { *slot = f(); } }", nil},
			{"fn copy_from_slice(&mut self, from: &[T]) { assert!(self.len() == from.len()); *self = *from; }", nil},
			{"fn clone_from_slice(&mut self, from: &[T]) where T: Clone { self.copy_from_slice(&from.to_vec()) }", nil},
			{"fn copy_within<R: Span<usize>>(&mut self, range: R, to: usize) { let part = self._part(range); self[to..][..part.len()].copy_from_slice(part) }", nil},
			{"fn _part<R: Span<usize>>(&self, range: R) -> &[T]", partOfList},
			{"fn split_at_mut(&mut self, at: usize) -> (&mut [T], &mut [T]) { (&mut self[..at], &mut self[at..]) }", nil},
			{"fn split_at_checked(&self, at: usize) -> Option<(&[T], &[T])> { (at <= self.len()).then(|| self.split_at(at)) }", nil},
			{"fn _pieces(&self, count: usize, step: usize, size: usize) -> Iter<&[T]>", pieces},
			{"fn windows(&self, size: usize) -> Iter<&[T]> { assert!(size > 0); self._pieces(self.len().saturating_sub(size - 1), 1, size) }", nil},
			{"fn chunks(&self, size: usize) -> Iter<&[T]> { self._pieces(self.len().div_ceil(size), size, size) }", nil},
			{"fn chunks_exact(&self, size: usize) -> Iter<&[T]> { self._pieces(self.len() / size, size, size) }", nil},
			{"fn chunks_mut(&mut self, size: usize) -> Iter<&mut [T]> { let length = self.len(); (0..length.div_ceil(size)).map(|i| &mut self[i * size..][..size.min(length - i * size)]) }", nil},
			{"fn split_first_chunk<const N: usize>(&self) -> Option<(&[T; N], &[T])> { Some((self.first_chunk()?, &self[N..])) }", nil},
			{"fn first_chunk<const N: usize>(&self) -> Option<&[T; N]> { <[T; N]>::try_from(self.get(..N)?).ok().as_ref() }", nil},
			{"fn reverse(&mut self)", func(c *invocation) value { return c.set(c.backward(c.self())) }},
		},
		"list": append(append(collectionFunctions(), capacityFunctions()...), listFunctions()...),
		"vec": {
			{"fn push(&mut self, value: T)", appending},
			{"fn pop" + popping, nil},
			{"fn as_mut_slice(&mut self) -> &mut [T]", receiverItself},
			{"fn pop_if(&mut self, f: impl FnOnce(&mut T) -> bool) -> Option<T> { if f(self.last_mut()?) { self.pop() } else { None } }", nil},
			{"fn as_slice(&self) -> &[T]", receiverItself},
			{"fn into_boxed_slice(self) -> Box<[T]> { self.into() }", nil},
			{`fn dedup_by(&mut self, same: impl FnMut(&mut T, &mut T) -> bool) {
				let mut kept = Vec::<T>::new();
				for mut v in *self { if kept.is_empty() || !same(&mut v, kept.last_mut().unwrap()) { kept.push(v); } }
				*self = kept; }`, nil},
			{"fn dedup_by_key<K: PartialEq>(&mut self, key: impl FnMut(&mut T) -> K) { self.dedup_by(|a, b| key(a) == key(b)) }", nil},
			{"fn extend_from_within<R: Span<usize>>(&mut self, range: R) where T: Clone { self.extend_from_slice(self._part(range)) }", nil},
			{"fn _repeat(value: T, count: usize) -> Self where T: Clone", func(c *invocation) value {
				c.mustBeDerived(c.selfType(), "Clone")
				c.reserve(c.arg(1))
				return c.ListOf(c.arg(1), func(*term.Term) *term.Term { return c.pack(c.generics[0], c.args[0]) })
			}},
			{"fn remove(&mut self, index: usize) -> T { let old = self[index]; self._cut(index, 1); old }", nil},
			{"fn swap_remove(&mut self, index: usize) -> T { let old = self[index]; self[index] = self[self.len() - 1]; self._pop(); old }", nil},
			{"fn extend_from_slice(&mut self, more: &[T]) where T: Clone { self.extend(more.to_vec()); }", nil},
			{"fn dedup(&mut self) where T: PartialEq { let mut before: Option<T> = None; self.retain(|v| { let new = before.is_none_or(|kept| !(*v == kept)); if new { before = Some(*v); } new }); }", nil},
		},
		"deque": {
			{"fn push_back(&mut self, value: T)", appending},
			{"fn pop_back" + popping, nil},
			{"fn front" + first, nil},
			{"fn back" + last, nil},
			{"fn front_mut" + firstMut, nil},
			{"fn back_mut" + lastMut, nil},
			{"fn make_contiguous(&mut self) -> &mut [T]", receiverItself},
			{"fn range<R: Span<usize>>(&self, range: R) -> Iter<&T>", func(c *invocation) value { return c.iterate(c.selfType(), partOfList(c)) }},
			{"fn swap_remove_back(&mut self, index: usize) -> Option<T> { self.get(index)?; self.swap(index, self.len() - 1); self.pop_back() }", nil},
			{"fn push_front(&mut self, value: T) { self.insert(0, value); }", nil},
			{"fn pop_front(&mut self) -> Option<T> { self.remove(0) }", nil},
			{"fn remove(&mut self, index: usize) -> Option<T> { let old = *self.get(index)?; self._cut(index, 1); Some(old) }", nil},
		},
	}
}

// listFunctions are those that Vec and VecDeque share.
func listFunctions() []entry {
	return []entry{
		{"fn retain(&mut self, keep: impl FnMut(&T) -> bool)", listRetain},
		{"fn retain_mut(&mut self, keep: impl FnMut(&mut T) -> bool) { for mut v in std::mem::take(self) { if keep(&mut v) { self.extend([v]); } } }", nil},
		{"fn append(&mut self, other: &mut Self) { self.extend(*other); other.clear(); }", nil},
		{"fn split_off(&mut self, at: usize) -> Self { self.drain(at..).collect() }", nil},
		{"fn resize(&mut self, length: usize, value: T) where T: Clone { self.truncate(length); self.extend(vec![value; length - self.len()]); }", nil},
		{"fn _pop(&mut self) -> T", func(c *invocation) value {
			list := c.self()
			last := c.Sub(c.Len(list), c.Int(1))
			c.set(c.Slice(list, c.Int(0), last))
			return c.unpack(c.generics[0], c.At(list, last))
		}},
		{"fn _cut(&mut self, from: usize, count: usize)", func(c *invocation) value {
			return c.set(c.without(c.self(), c.arg(1), c.Add(c.arg(1), c.arg(2))))
		}},
		{"fn truncate(&mut self, length: usize)", func(c *invocation) value {
			list := c.self()
			if list.Op == term.OpAppend && c.arg(1) == c.Len(list.Args[0]) {
				return c.set(list.Args[0])
			}
			c.spend(maxUnrolled)
			return c.set(c.Slice(list, c.Int(0), c.Max(c.Int(0), c.Min(c.arg(1), c.Len(list)))))
		}},
		{"fn insert(&mut self, index: usize, value: T)", func(c *invocation) value {
			if c.arg(1) != c.Int(0) {
				c.panicIf(c.Lt(c.Len(c.self()), c.arg(1)))
			}
			return c.set(c.inserted(c.self(), c.arg(1), c.pack(c.generics[0], c.args[2])))
		}},
		{"fn resize_with(&mut self, length: usize, f: impl FnMut() -> T) { self.truncate(length); self.extend((self.len()..length).map(|_| f())); }", nil},
		{"fn drain<R: Span<usize>>(&mut self, range: R) -> Iter<T>", func(c *invocation) value {
			list := c.self()
			low, high := c.checkedSpan(c.typeOf(1), c.args[1], c.Len(list))
			if c.dead {
				return nil
			}
			c.set(c.without(list, low, high))
			return c.iterate(c.selfType(), c.Slice(list, low, high))
		}},
	}
}

// partOfList is the part of the receiver that a range gives.
func partOfList(c *invocation) value {
	low, high := c.checkedSpan(c.typeOf(1), c.args[1], c.Len(c.self()))
	if c.dead {
		return c.self()
	}
	return c.Slice(c.self(), low, high)
}

// listGet is get or get_mut, with an index or a range.
func listGet(c *invocation) value {
	list, length, isMut := place(&valuePlace{c.self()}), c.Len(c.self()), c.function.receiver == byMut
	if isMut {
		list = c.target()
	}
	var fits *term.Term
	var part place
	if c.typeOf(1).isSpan() {
		low, high := c.ends(c.typeOf(1), c.args[1], length)
		fits, part = c.And(c.Le(low, high), c.Le(high, length)), &slicePlace{list, low, high}
	} else {
		fits, part = c.Lt(c.arg(1), length), &elementPlace{list, c.arg(1), c.generics[0]}
	}
	if isMut || fits == c.False {
		return c.optional(fits, part)
	}
	return c.optional(fits, part.load(c.executor))
}
