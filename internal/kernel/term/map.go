package term

// Keys is the set of a map's keys.
func (b *Builder) Keys(m *Term) *Term {
	switch m.Op { //nolint:exhaustive // anything else is kept as it is
	case OpEmpty:
		return b.SetOf(m.Sort.Key())
	case OpPut:
		return b.Insert(b.Keys(m.Args[0]), m.Args[1])
	case OpDelete:
		return b.Remove(b.Keys(m.Args[0]), m.Args[1])
	case OpMapOf:
		return m.Args[0]
	default:
		return b.node(OpKeys, SetSort(m.Sort.Key()), m)
	}
}

// Has says that a map has a key.
func (b *Builder) Has(m, key *Term) *Term { return b.Member(key, b.Keys(m)) }

// Values is the set of a map's values.
func (b *Builder) Values(m *Term) *Term {
	return b.Image(b.Keys(m), func(key *Term) *Term { return b.Get(m, key) })
}

// Get reads a map at a key that it has.
func (b *Builder) Get(m, key *Term) *Term {
	mustBe(m.Sort.Key(), key)
	switch m.Op { //nolint:exhaustive // anything else is kept as it is
	case OpEmpty:
		return b.Zero(m.Sort.Elem())
	case OpPut:
		same := b.Eq(key, m.Args[1])
		if same == b.True || m.Args[0].Op == OpEmpty {
			return m.Args[2]
		}
		return b.Ite(same, m.Args[2], b.Get(m.Args[0], key))
	case OpDelete:
		return b.Get(m.Args[0], key)
	case OpMapOf:
		return b.Apply(m.Args[1], key)
	default:
		return b.node(OpGet, m.Sort.Elem(), m, key)
	}
}

// Put is a map in which key has the given value.
func (b *Builder) Put(m, key, value *Term) *Term {
	mustBe(m.Sort.Key(), key)
	mustBe(m.Sort.Elem(), value)
	return b.node(OpPut, m.Sort, beforeEdit(m, key), key, value)
}

// Delete is a map without a key.
func (b *Builder) Delete(m, key *Term) *Term {
	mustBe(m.Sort.Key(), key)
	if m = beforeEdit(m, key); m.Op == OpEmpty {
		return m
	}
	return b.node(OpDelete, m.Sort, m, key)
}

// beforeEdit drops a last edit of key, which a further one makes pointless.
func beforeEdit(m, key *Term) *Term {
	if (m.Op == OpPut || m.Op == OpDelete) && m.Args[1] == key {
		return m.Args[0]
	}
	return m
}

// MapOf is the map from each element of keys to value of it.
func (b *Builder) MapOf(keys *Term, value func(key *Term) *Term) *Term {
	lambda := b.Lambda(keys.Sort.Elem(), value)
	sort := MapSort(keys.Sort.Elem(), lambda.Sort)
	if body := lambda.Args[1]; keys.Op == OpKeys && body.Op == OpGet && body.Args[0] == keys.Args[0] && body.Args[1] == lambda.Args[0] {
		return keys.Args[0]
	}
	values, ok := b.overFew(keys, lambda)
	if !ok {
		return b.binder(OpMapOf, sort, keys, lambda)
	}
	m := b.Zero(sort)
	elements, _ := b.fewElements(keys)
	for i, key := range elements {
		m = b.Put(m, key, values[i])
	}
	return m
}
