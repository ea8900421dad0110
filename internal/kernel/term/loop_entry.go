package term

// narrowToEntries finds each map that the loop writes at one fixed key only, and
// carries that entry's fields in its place, so that what the loop leaves alone is
// seen to stay. It gives what rebuilds the original values from the loop's results.
func (l *loop) narrowToEntries() (restore func(results []*Term) []*Term) {
	count := len(l.values)
	var restorers []func(results []*Term)
	for i, v := range l.values[:count] {
		key := l.fixedKey(v)
		if key == nil {
			continue
		}
		// The pair is whether the entry has been written, and its value.
		start, first := l.Tuple(l.False, l.Get(v.start, key)), len(l.values)
		var holders []*Term
		for _, part := range l.scatter([]*Term{start}) {
			holders = append(holders, l.standIn(part.Sort))
		}
		pair := l.gather([]*Term{start}, holders)[0]
		next, exit := l.scatter([]*Term{l.entryIn(v.next, v, pair)}), l.scatter([]*Term{l.entryIn(v.exit, v, pair)})
		for n, part := range l.scatter([]*Term{start}) {
			l.values = append(l.values, &loopValue{holder: holders[n], start: part, next: next[n], exit: exit[n]})
		}
		whole := func(pair *Term) *Term { return l.Ite(l.Field(pair, 0), l.Put(v.start, key, l.Field(pair, 1)), v.start) }
		v.next, v.exit = v.start, v.start
		during := whole(pair)
		if l.present = l.And(l.present, l.Has(v.start, key)); l.assumesPresent {
			during = l.Put(v.start, key, l.Field(pair, 1))
		}
		l.settle([]*Term{l.Get(v.holder, key), v.holder}, []*Term{l.Field(pair, 1), during})
		restorers = append(restorers, func(results []*Term) { results[i] = whole(l.gather([]*Term{start}, results[first:])[0]) })
	}
	if l.assumesPresent {
		l.splitReads()
	}
	return func(results []*Term) []*Term {
		for _, restorer := range restorers {
			restorer(results)
		}
		return results[:count]
	}
}

// splitReads takes apart each read at x of a map that may be a narrowed entry or another one.
func (l *loop) splitReads() {
	var reads, split []*Term
	for _, v := range l.values {
		Walk(func(m *Term) bool {
			if m.Op == OpIte && m.Sort.Kind == KindMap && m.Sort.Key() == l.x.Sort && m.IsClosed() && !l.isPlain(m) {
				for _, read := range []func(m, key *Term) *Term{l.Has, l.Get} {
					reads, split = append(reads, read(m, l.x)), append(split, l.Ite(m.Args[0], read(m.Args[1], l.x), read(m.Args[2], l.x)))
				}
			}
			return true
		}, v.next)
	}
	l.settle(reads, split)
}

// fixedKey is the key of all writes to a carried map, if they have one that is the same in every pass.
func (l *loop) fixedKey(v *loopValue) (key *Term) {
	fixed := v.holder.Sort.Kind == KindMap && !v.steady
	seen := map[*Term]bool{v.holder: true}
	var visit func(m *Term)
	visit = func(m *Term) {
		switch {
		case seen[m] || !fixed:
		case m.Op == OpIte:
			visit(m.Args[1])
			visit(m.Args[2])
		case m.Op == OpPut && (key == nil || key == m.Args[1]):
			key = m.Args[1]
			visit(m.Args[0])
		default:
			fixed = false
		}
		seen[m] = true
	}
	visit(v.next)
	visit(v.exit)
	if !fixed || key == nil || key.unknown || Mentions(key, l.x) || !l.isPlain(key) {
		return nil
	}
	return key
}

// entryIn is the pair for a map that fixedKey has accepted, given the pair for the holder.
func (l *loop) entryIn(m *Term, v *loopValue, before *Term) *Term {
	done := map[*Term]*Term{v.holder: before}
	var visit func(m *Term) *Term
	visit = func(m *Term) *Term {
		switch {
		case done[m] != nil:
		case m.Op == OpIte:
			done[m] = l.Ite(m.Args[0], visit(m.Args[1]), visit(m.Args[2]))
		default:
			done[m] = l.Tuple(l.True, m.Args[2])
		}
		return done[m]
	}
	return visit(m)
}
