package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// extend adds items to a list, a set or a map.
func (x *executor) extend(t *typ, collection *term.Term, items *iterator) value {
	if items.run == nil && !items.endless {
		if items.isSpan {
			x.reserve(x.count(items))
		}
		element := func(position *term.Term) *term.Term { return x.pack(t.elem(), items.item(position)) }
		_, isConstant := x.count(items).Int64()
		switch {
		case t.is(formSet) && (!isConstant || !items.isIndexed()):
			return x.Union(collection, x.Image(items.positions, element))
		case t.is(formList) && items.isIndexed():
			first := items.positions.Args[0]
			return x.concat(collection, x.ListOf(x.count(items), func(i *term.Term) *term.Term { return element(x.Add(first, i)) }))
		}
	}
	return x.gather(items, collection, func(sofar, item value) value { return x.added(t, sofar, item) })
}

// gather is fold for a collection, which may ask for room for all the items before it has seen one.
func (x *executor) gather(items *iterator, start value, add func(sofar, item value) value) value {
	spans, first, dead := x.longSpans, len(x.exits), x.dead
	if source := items.source(); source.isSpan {
		x.reserve(x.count(source))
		return x.fold(items, start, add)
	}
	cells := slices.Clone(x.cells)
	if result := x.fold(items, start, add); x.longSpans == spans {
		return result
	}
	// A long range lies deeper in the iterator, so the items are gone through again and counted.
	x.cells, x.exits, x.dead = cells, x.exits[:first], dead
	both := as[*record](x, x.fold(items, pair(start, x.Int(0)), func(sofar, item value) value {
		fields := as[*record](x, sofar).fields
		return pair(add(fields[0], item), x.Add(x.term(fields[1]), x.Int(1)))
	}))
	x.abandonIf(x.Lt(x.Int(surelyFits), x.term(both.fields[1])), "a request for this much memory")
	return both.fields[0]
}

// added is a list, a set or a map with one more item.
func (x *executor) added(t *typ, collection, item value) value {
	switch {
	case t.is(formList):
		return x.Append(x.term(collection), x.pack(t.elem(), item))
	case t.is(formHeap):
		return x.pushed(t.elem(), x.term(collection), x.pack(t.elem(), item))
	case t.is(formSet):
		return x.Insert(x.term(collection), x.pack(t.elem(), item))
	}
	entry := as[*record](x, item).fields
	return x.Put(x.term(collection), x.pack(t.elem(), entry[0]), x.pack(t.last(), entry[1]))
}

// keys is the receiver of a set's method, or the keys of the receiver of a map's.
func (c *invocation) keys() *term.Term {
	if c.selfType().is(formMap) {
		return c.Keys(c.self())
	}
	return c.self()
}

// tableRetain drops elements or keys. The test of a map gets its value mutably, and is tried on a copy first.
func tableRetain(c *invocation) value {
	t, table, keys := c.selfType(), c.self(), c.keys()
	changesValue := false
	keep := c.pointwise(keys, func(key *term.Term) (kept *term.Term) {
		if t.is(formSet) {
			return c.test(c.unpack(t.elem(), key))
		}
		held := c.unpack(t.last(), c.Get(table, key))
		changesValue = held != c.withCell(held, func(cell *cellPlace) { kept = c.test(c.unpack(t.elem(), key), cell) })
		return kept
	})
	switch {
	case c.dead:
	case keep != nil && t.is(formSet):
		c.set(c.Filter(table, keep))
	case keep != nil && !changesValue:
		c.set(c.MapOf(c.Filter(keys, keep), func(key *term.Term) *term.Term { return c.Get(table, key) }))
	default:
		c.each(c.tableItems(t, keys, func(key *term.Term) value { return key }), func(position value) {
			key := c.term(position)
			args := []value{c.unpack(t.elem(), key)}
			if t.is(formMap) {
				args = append(args, &elementPlace{c.target(), key, t.last()})
			}
			c.when(c.Not(c.test(args...)), func() { c.set(c.Without(c.self(), c.SetOf(key.Sort, key))) })
		})
	}
	return unit
}

// tableRange goes through the keys of a B-tree that lie in a range or between two Bounds.
func tableRange(c *invocation) value {
	t, elem := c.typeOf(1), c.generics[0]
	type end struct {
		key                   value
		isPresent, isIncluded *term.Term
	}
	low, high := end{isPresent: c.False}, end{isPresent: c.False}
	for i, v := range as[*record](c.executor, c.args[1]).fields {
		found, isLow := end{v, c.True, c.True}, i == 0
		if t.kind == kindTuple {
			const included, excluded, unbounded = 0, 1, 2
			limit := as[*choice](c.executor, v)
			found = end{nil, c.Not(c.isVariant(t.args[i], v, unbounded)), c.isVariant(t.args[i], v, included)}
			if held := c.mergeRecords(found.isIncluded, limit.payloads[included], limit.payloads[excluded]); held != nil {
				found.key = held.fields[0]
			}
		} else if isLow = t.def.variants[0].fields[i] == "start"; !isLow {
			found.isIncluded = c.Bool(t.def == std().spanInclusive || t.def == std().spanToInclusive)
		}
		if isLow {
			low = found
		} else {
			high = found
		}
	}
	before := func(a, b value, orEqual *term.Term) *term.Term {
		if a == nil || b == nil {
			return c.True
		}
		return c.Ite(orEqual, c.less(elem, a, b, true), c.less(elem, a, b, false))
	}
	// A range that runs backward panics, but perhaps not on an empty tree.
	backward := c.And(low.isPresent, high.isPresent)
	if backward != c.False {
		c.when(c.And(backward, c.Not(before(low.key, high.key, c.Or(low.isIncluded, high.isIncluded)))), func() {
			c.panicIf(c.Lt(c.Int(0), c.Size(c.keys())))
			c.abandon("a backward range of an empty B-tree")
		})
	}
	it := *c.items(0)
	it.positions = c.Unordered(c.Filter(it.positions, func(position *term.Term) *term.Term {
		key := c.unpack(elem, position)
		return c.And(c.Implies(low.isPresent, before(low.key, key, low.isIncluded)), c.Implies(high.isPresent, before(key, high.key, high.isIncluded)))
	}))
	return &it
}

// tableFunctions are those of sets, maps and their entries.
func tableFunctions() map[string][]entry {
	has := func(c *invocation) value { return c.Member(c.operand(), c.keys()) }
	items := func(c *invocation) value { return c.items(0) }
	shared := append(collectionFunctions(), []entry{
		{"fn len(&self) -> usize", func(c *invocation) value { return c.Size(c.keys()) }},
		{"fn is_empty(&self) -> bool", func(c *invocation) value { return c.Eq(c.Size(c.keys()), c.Int(0)) }},
	}...)
	return map[string][]entry{
		"hashed": capacityFunctions(),
		"set": slices.Concat(shared, setFunctions(), []entry{
			{"fn contains<Q>(&self, element: &Q) -> bool where T: Key<Q>", has},
			{"fn iter(&self) -> Iter<&T>", items},
		}),
		"map": slices.Concat(shared, mapFunctions(), []entry{
			{"fn contains_key<Q>(&self, key: &Q) -> bool where K: Key<Q>", has},
			{"fn iter(&self) -> Iter<(&K, &V)>", items},
			{"fn iter_mut(&mut self) -> Iter<(&K, &mut V)>", items},
		}),
		"sortedSet": {
			{"fn range<R: Span<T>>(&self, range: R) -> Iter<&T>", tableRange},
			{"fn split_off(&mut self, from: &T) -> Self where T: Ord { let mut high = *self; high.retain(|v| v >= from); self.retain(|v| v < from); high }", nil},
			{"fn append(&mut self, other: &mut Self) { self.extend(*other); other.clear(); }", nil},
			{"fn first(&self) -> Option<&T> where T: Ord { self.iter().next() }", nil},
			{"fn last(&self) -> Option<&T> where T: Ord { self.iter().next_back() }", nil},
			{"fn pop_first(&mut self) -> Option<T> where T: Ord { let first = *self.first()?; self.take(&first) }", nil},
			{"fn pop_last(&mut self) -> Option<T> where T: Ord { let last = *self.last()?; self.take(&last) }", nil},
		},
		"sortedMap": {
			{"fn range<R: Span<K>>(&self, range: R) -> Iter<(&K, &V)>", tableRange},
			{"fn range_mut<R: Span<K>>(&mut self, range: R) -> Iter<(&K, &mut V)>", tableRange},
			{"fn split_off(&mut self, from: &K) -> Self where K: Ord { let mut high = *self; high.retain(|k, _| k >= from); self.retain(|k, _| k < from); high }", nil},
			{"fn append(&mut self, other: &mut Self) { self.extend(*other); other.clear(); }", nil},
			{"fn first_entry(&mut self) -> Option<OccupiedEntry<K, V>> { let key = *self.keys().next()?; Some(self._occupied(key)) }", nil},
			{"fn last_entry(&mut self) -> Option<OccupiedEntry<K, V>> { let key = *self.keys().next_back()?; Some(self._occupied(key)) }", nil},
			{"fn _occupied(&mut self, key: K) -> OccupiedEntry<K, V>", func(c *invocation) value { return &record{c.args} }},
			{"fn first_key_value(&self) -> Option<(&K, &V)> where K: Ord { self.iter().next() }", nil},
			{"fn last_key_value(&self) -> Option<(&K, &V)> where K: Ord { self.iter().next_back() }", nil},
			{"fn pop_first(&mut self) -> Option<(K, V)> where K: Ord { let key = *self.keys().next()?; self.remove_entry(&key) }", nil},
			{"fn pop_last(&mut self) -> Option<(K, V)> where K: Ord { let key = *self.keys().next_back()?; self.remove_entry(&key) }", nil},
		},
		"entry": {
			{"fn or_insert(self, value: V) -> &mut V { self.or_insert_with(|| value) }", nil},
			{"fn or_default(self) -> &mut V where V: Default { self.or_insert_with(V::default) }", nil},
			{"fn or_insert_with(self, f: impl FnOnce() -> V) -> &mut V { let (map, key) = self._slot(); let value = match map.get(&key) { Some(old) => *old, None => f() }; map._put(key, value) }", nil},
			{"fn or_insert_with_key(self, f: impl FnOnce(&K) -> V) -> &mut V { let key = *self.key(); self.or_insert_with(|| f(&key)) }", nil},
			{"fn and_modify(self, f: impl FnOnce(&mut V)) -> Self { if let Entry::Occupied(slot) = self { f(slot.into_mut()); } self }", nil},
			{"fn key(&self) -> &K { &(*self)._slot().1 }", nil},
			{"fn _slot(self) -> (&mut HashMap<K, V>, K)", func(c *invocation) value { return c.partsOf(c.args[0], 0).fields[0] }},
		},
		"occupied": {
			{"fn key(&self) -> &K { &self.key }", nil},
			{"fn get(&self) -> &V { self.map._at(self.key) }", nil},
			{"fn get_mut(&mut self) -> &mut V { self.map._at(self.key) }", nil},
			{"fn into_mut(self) -> &mut V { self.map._at(self.key) }", nil},
			{"fn insert(&mut self, value: V) -> V { std::mem::replace(self.get_mut(), value) }", nil},
			{"fn remove(self) -> V { let old = *self.get(); self.map.remove(&self.key); old }", nil},
			{"fn remove_entry(self) -> (K, V) { (self.key, self.remove()) }", nil},
		},
		"vacant": {
			{"fn key(&self) -> &K { &self.key }", nil},
			{"fn into_key(self) -> K { self.key }", nil},
			{"fn insert(self, value: V) -> &mut V { self.map._put(self.key, value) }", nil},
		},
	}
}

func setFunctions() []entry {
	combining := func(combine func(b *term.Builder, x, y *term.Term) *term.Term) intrinsic {
		return func(c *invocation) value {
			c.mustBeDerived(c.selfType(), "Clone")
			return combine(c.Builder, c.arg(0), c.arg(1))
		}
	}
	subset := func(part, whole int) intrinsic {
		return func(c *invocation) value { return c.Subset(c.arg(part), c.arg(whole)) }
	}
	return []entry{
		{"fn retain(&mut self, keep: impl FnMut(&T) -> bool)", tableRetain},
		{"fn insert(&mut self, element: T) -> bool", func(c *invocation) value {
			set, element := c.self(), c.pack(c.generics[0], c.args[1])
			c.set(c.Insert(set, element))
			return c.Not(c.Member(element, set))
		}},
		{"fn remove<Q>(&mut self, element: &Q) -> bool where T: Key<Q>", func(c *invocation) value {
			set, element := c.self(), c.operand()
			c.set(c.Remove(set, element))
			return c.Member(element, set)
		}},
		{"fn get<Q>(&self, element: &Q) -> Option<&T> where T: Key<Q>", func(c *invocation) value {
			return c.optional(c.Member(c.operand(), c.self()), c.unpack(c.generics[0], c.operand()))
		}},
		{"fn take<Q>(&mut self, element: &Q) -> Option<T> where T: Key<Q> { let old = *self.get(element)?; self.remove(element); Some(old) }", nil},
		{"fn replace(&mut self, element: T) -> Option<T> { (!self.insert(element)).then_some(element) }", nil},
		{"fn drain(&mut self) -> Iter<T> { std::mem::take(self).into_iter() }", nil},
		{"fn is_subset(&self, other: &Self) -> bool", subset(0, 1)},
		{"fn is_superset(&self, other: &Self) -> bool", subset(1, 0)},
		{"fn is_disjoint(&self, other: &Self) -> bool { !self.iter().any(|v| other.contains(v)) }", nil},
		{"fn _bitor(&self, other: &Self) -> Self", combining((*term.Builder).Union)},
		{"fn _sub(&self, other: &Self) -> Self", combining((*term.Builder).Without)},
		{"fn _bitand(&self, other: &Self) -> Self", combining(func(b *term.Builder, x, y *term.Term) *term.Term {
			return b.Filter(x, func(element *term.Term) *term.Term { return b.Member(element, y) })
		})},
		{"fn _bitxor(&self, other: &Self) -> Self { self._sub(other)._bitor(&other._sub(self)) }", nil},
		{"fn union(&self, other: &Self) -> Iter<&T> { self._bitor(other).iter() }", nil},
		{"fn difference(&self, other: &Self) -> Iter<&T> { self._sub(other).iter() }", nil},
		{"fn intersection(&self, other: &Self) -> Iter<&T> { self._bitand(other).iter() }", nil},
		{"fn symmetric_difference(&self, other: &Self) -> Iter<&T> { self._bitxor(other).iter() }", nil},
	}
}

func mapFunctions() []entry {
	lookUp := func(c *invocation, m *term.Term) value {
		key := c.operand()
		return c.optional(c.Has(m, key), c.unpack(c.generics[1], c.Get(m, key)))
	}
	slot := func(c *invocation) value { return &elementPlace{c.target(), c.operand(), c.generics[1]} }
	side := func(i int) intrinsic {
		return func(c *invocation) value {
			return c.projected(c.items(0), func(entry value) value { return as[*record](c.executor, entry).fields[i] })
		}
	}
	return []entry{
		{"fn retain(&mut self, keep: impl FnMut(&K, &mut V) -> bool)", tableRetain},
		{"fn get<Q>(&self, key: &Q) -> Option<&V> where K: Key<Q>", func(c *invocation) value { return lookUp(c, c.self()) }},
		{"fn get_mut<Q>(&mut self, key: &Q) -> Option<&mut V> where K: Key<Q>", func(c *invocation) value {
			return c.optional(c.Has(c.self(), c.operand()), slot(c))
		}},
		{"fn insert(&mut self, key: K, value: V) -> Option<V>", func(c *invocation) value {
			m := c.self()
			c.set(c.Put(m, c.operand(), c.pack(c.generics[1], c.args[2])))
			return lookUp(c, m)
		}},
		{"fn remove<Q>(&mut self, key: &Q) -> Option<V> where K: Key<Q>", func(c *invocation) value {
			m := c.self()
			c.set(c.Delete(m, c.operand()))
			return lookUp(c, m)
		}},
		{"fn _owned<Q>(&self, key: &Q) -> K where K: Key<Q>", func(c *invocation) value { return c.unpack(c.generics[0], c.operand()) }},
		{"fn remove_entry<Q>(&mut self, key: &Q) -> Option<(K, V)> where K: Key<Q> { Some((self._owned(key), self.remove(key)?)) }", nil},
		{"fn get_key_value<Q>(&self, key: &Q) -> Option<(&K, &V)> where K: Key<Q> { Some((&self._owned(key), self.get(key)?)) }", nil},
		{"fn entry(&mut self, key: K) -> Entry<K, V>", func(c *invocation) value {
			both := &record{[]value{&record{c.args}}}
			return &choice{c.Not(c.Has(c.self(), c.operand())), []*record{both, both}}
		}},
		{"fn _at(&mut self, key: K) -> &mut V", slot},
		{"fn _put(&mut self, key: K, value: V) -> &mut V { *self._at(key) = value; self._at(key) }", nil},
		{"fn drain(&mut self) -> Iter<(K, V)> { std::mem::take(self).into_iter() }", nil},
		{"fn keys(&self) -> Iter<&K>", side(0)},
		{"fn into_keys(self) -> Iter<K>", side(0)},
		{"fn values(&self) -> Iter<&V>", side(1)},
		{"fn values_mut(&mut self) -> Iter<&mut V>", side(1)},
		{"fn into_values(self) -> Iter<V>", side(1)},
	}
}
