package term

import "slices"

// summarise tries the closed forms on one value. Each is exact in any order,
// unless it asks for an ordered loop.
func (l *loop) summarise(v *loopValue) bool {
	if v.next.unknown {
		return false
	}
	for _, form := range []func(*loopValue) *Term{l.flag, l.sum, l.marker, l.extremum, l.mapUpdate, l.setUpdate, l.listUpdate, l.listGrowth} {
		if v.final = form(v); v.final != nil {
			return true
		}
	}
	return false
}

// isPlain reports whether t depends on no carried value that changes.
func (l *loop) isPlain(t *Term) bool { return len(l.changing(t)) == 0 }

// branches folds leaf over the tree of plain conditions at the top of t. It gives nil if leaf does.
func (l *loop) branches(t *Term, leaf func(*Term) *Term) *Term {
	done := map[*Term]*Term{}
	var visit func(t *Term) *Term
	visit = func(t *Term) *Term {
		result, ok := done[t]
		switch {
		case ok:
		case t.Op != OpIte || !l.isPlain(t.Args[0]):
			result = leaf(t)
		default:
			if then, otherwise := visit(t.Args[1]), visit(t.Args[2]); then != nil && otherwise != nil {
				result = l.Ite(t.Args[0], then, otherwise)
			}
		}
		done[t] = result
		return result
	}
	return visit(t)
}

// raises gives the condition c where next is "holder or c".
func (l *loop) raises(next, holder *Term) (condition *Term, ok bool) {
	if holder.Sort != Bool || l.Replace(next, holder, l.True) != l.True {
		return nil, false
	}
	return l.Replace(next, holder, l.False), true
}

// flag: a boolean that only rises, or only falls.
func (l *loop) flag(v *loopValue) *Term {
	moves, rises := l.raises(v.next, v.holder)
	if !rises {
		if v.holder.Sort != Bool || l.Replace(v.next, v.holder, l.False) != l.False {
			return nil
		}
		moves = l.Not(l.Replace(v.next, v.holder, l.True))
	}
	final := func(moved *Term) *Term {
		if rises {
			return l.Or(v.start, moved)
		}
		return l.And(v.start, l.Not(moved))
	}
	switch regular, ever := l.ever(moves); {
	case ever == nil:
		return nil
	case regular == l.True:
		return final(ever)
	case l.isOrdered():
		return l.Ite(regular, final(ever), l.fold(v))
	default:
		return final(l.Ite(regular, ever, l.Unknown(Bool, l.reason)))
	}
}

// ever says that a condition holds in some pass. Beside the element it may look
// at the overflow checks of running sums, and is then right only where regular holds.
func (l *loop) ever(condition *Term) (regular, ever *Term) {
	regular = l.True
	for _, sum := range l.changing(condition) {
		condition = l.withoutWiderChecks(condition, sum)
		check, addend := l.overflowCheck(condition, sum)
		if check == nil {
			return nil, nil
		}
		// A sum that starts inside its range, moves one way only and is checked at
		// every move leaves that range in some pass exactly if it ends outside.
		failing, passing := l.Replace(condition, check, l.True), l.Replace(condition, check, l.False)
		if !l.isPlain(failing) || !l.isPlain(passing) {
			return nil, nil
		}
		always := func(t *Term) *Term { return l.Forall(l.domain, l.at(t)) }
		outside := func(t *Term) *Term { return l.Outside(t, check.Args[1].Value, check.Args[2].Value) }
		zero := l.Int(0)
		regular = l.And(regular, l.Not(outside(sum.start)),
			l.Or(always(l.Le(zero, sum.addend)), always(l.Le(sum.addend, zero))),
			always(l.Implies(passing, failing)),
			always(l.Or(l.Eq(sum.addend, zero), failing)),
			always(l.Implies(l.And(failing, l.Not(passing)), l.Eq(addend, sum.addend))))
		condition = l.Replace(condition, check, outside(sum.final))
	}
	return regular, l.Exists(l.domain, l.at(condition))
}

// withoutWiderChecks drops each check that adds nothing to a narrower one of the
// same value, as where a sum is taken in a wide type and then converted.
func (l *loop) withoutWiderChecks(condition *Term, sum *loopValue) *Term {
	checks := checksOf(condition, sum)
	for _, wide := range checks {
		for _, narrow := range checks {
			if wide == narrow || wide.Args[0] != narrow.Args[0] ||
				!l.And(l.Le(wide.Args[1], narrow.Args[1]), l.Le(narrow.Args[2], wide.Args[2])).IsTrue() {
				continue
			}
			if failing := l.Replace(condition, narrow, l.True); l.Replace(failing, wide, l.True) == l.Replace(failing, wide, l.False) {
				condition = l.Replace(condition, wide, l.False)
			}
		}
	}
	return condition
}

func checksOf(condition *Term, sum *loopValue) (checks []*Term) {
	Walk(func(t *Term) bool {
		if t.Op == OpOutside && t.IsClosed() && Mentions(t, sum.holder) {
			checks = append(checks, t)
		}
		return true
	}, condition)
	return checks
}

// overflowCheck finds the one check of "sum + addend" in a condition.
func (l *loop) overflowCheck(condition *Term, sum *loopValue) (check, addend *Term) {
	checks := checksOf(condition, sum)
	if sum.addend == nil || len(checks) != 1 {
		return nil, nil
	}
	if addend = l.added(checks[0].Args[0], sum.holder); addend == nil {
		return nil, nil
	}
	return checks[0], addend
}

// added gives the plain d where t is holder + d.
func (l *loop) added(t, holder *Term) *Term {
	return l.branches(t, func(t *Term) *Term {
		if t == holder {
			return l.Zero(t.Sort)
		}
		if t.Op != OpAdd && t.Op != OpSub {
			return nil
		}
		base, amount := t.Args[0], t.Args[1]
		if t.Op == OpAdd && l.isPlain(base) {
			base, amount = amount, base
		}
		if !l.isPlain(amount) {
			return nil
		}
		if sofar := l.added(base, holder); sofar != nil {
			return l.Rebuild(t, []*Term{sofar, amount})
		}
		return nil
	})
}

// sum: an exact number to which each pass adds something.
func (l *loop) sum(v *loopValue) *Term {
	if v.holder.Sort != Int && v.holder.Sort != Real {
		return nil
	}
	if v.addend = l.added(v.next, v.holder); v.addend == nil {
		return nil
	}
	return l.Add(v.start, l.Sum(l.domain, l.at(v.addend)))
}

// edit describes a pass that leaves the value alone or changes it in one way:
// operand says, for a changed value, what it was changed with.
func (l *loop) edit(v *loopValue, operand func(changed *Term) *Term) (when, with *Term) {
	optional := l.branches(v.next, func(t *Term) *Term {
		if t == v.holder {
			return l.Tuple(l.False, l.Zero(operandSort(v.holder.Sort)))
		}
		if with := operand(t); with != nil && l.isPlain(with) {
			return l.Tuple(l.True, with)
		}
		return nil
	})
	if optional == nil {
		return nil, nil
	}
	when, with = l.Field(optional, 0), l.Field(optional, 1)
	if with.Op == OpIte && with.Args[0] == when {
		return when, with.Args[1]
	}
	if with.Op == OpIte && areOpposite(with.Args[0], when) {
		return when, with.Args[2]
	}
	return when, with
}

func operandSort(sort *Sort) *Sort {
	if sort.Kind == KindSet || sort.Kind == KindList {
		return sort.Elem()
	}
	return sort
}

// marker: a value that passes can only set to one and the same thing.
func (l *loop) marker(v *loopValue) *Term {
	var mark *Term
	when := l.branches(v.next, func(t *Term) *Term {
		if t == v.holder {
			return l.False
		}
		if mark != nil && mark != t || !l.isPlain(t) || Mentions(t, l.x) {
			return nil
		}
		mark = t
		return l.True
	})
	if when == nil || mark == nil {
		return nil
	}
	return l.Ite(l.Exists(l.domain, l.at(when)), mark, v.start)
}

// extremum: the greatest or least integer so far, for which any order will do.
func (l *loop) extremum(v *loopValue) *Term {
	if v.holder.Sort != Int {
		return nil
	}
	for _, pick := range []func(x, y *Term) *Term{l.Max, l.Min} {
		when, with := l.edit(v, func(t *Term) *Term {
			for _, other := range t.Args[min(1, len(t.Args)):] {
				if t.Op == OpIte && (t == pick(v.holder, other) || t == pick(other, v.holder)) {
					return other
				}
			}
			return nil
		})
		if when != nil {
			return l.Fold(l.domain, v.start, func(x, sofar *Term) *Term {
				return l.Ite(l.at(when)(x), pick(sofar, l.at(with)(x)), sofar)
			})
		}
	}
	return nil
}

// grown matches op(holder, operand).
func grown(op Op, v *loopValue) func(*Term) *Term {
	return func(t *Term) *Term {
		if t.Op == op && t.Args[0] == v.holder {
			return t.Args[1]
		}
		return nil
	}
}

// setUpdate: a set that only gains, or only loses, elements.
func (l *loop) setUpdate(v *loopValue) *Term {
	if v.holder.Sort.Kind != KindSet {
		return nil
	}
	touched := func(when, element *Term) *Term { return l.Image(l.Filter(l.domain, l.at(when)), l.at(element)) }
	if when, element := l.edit(v, grown(OpInsert, v)); when != nil {
		return l.Union(v.start, touched(when, element))
	}
	if when, element := l.edit(v, grown(OpRemove, v)); when != nil {
		return l.Without(v.start, touched(when, element))
	}
	return nil
}

// listGrowth: a list to which an ordered loop appends.
func (l *loop) listGrowth(v *loopValue) *Term {
	if v.holder.Sort.Kind != KindList || !l.isOrdered() {
		return nil
	}
	when, element := l.edit(v, grown(OpAppend, v))
	if when == nil {
		return nil
	}
	all := l.ListOf(l.Size(l.domain), func(i *Term) *Term { return l.Add(l.domain.Args[0], i) })
	chosen := l.Keep(all, l.at(when))
	return l.Concat(v.start, l.ListOf(l.Len(chosen), func(i *Term) *Term { return l.at(element)(l.At(chosen, i)) }))
}

// listUpdate: a list of which the pass for x reads and writes only index x.
func (l *loop) listUpdate(v *loopValue) *Term {
	if v.holder.Sort.Kind != KindList || l.x.Sort != Int {
		return nil
	}
	length := l.Len(v.start)
	reads := []*Term{l.Len(v.holder), l.At(v.holder, l.x)}
	first := []*Term{length, l.At(v.start, l.x)}
	resolve := l.Substitute(reads, first)
	element := l.branches(resolve.In(v.next), func(t *Term) *Term {
		written := resolve.In(l.At(t, l.x))
		if t == v.holder || l.isPlain(written) && t == resolve.In(l.Update(v.holder, l.x, written)) {
			return written
		}
		return nil
	})
	if element == nil {
		return nil
	}
	l.settle(reads, first)
	return l.ListOf(length, func(i *Term) *Term { return l.Ite(l.Member(i, l.domain), l.at(element)(i), l.At(v.start, i)) })
}

// mapUpdate: a map of which each pass reads and writes one key, and no two passes the same.
func (l *loop) mapUpdate(v *loopValue) *Term {
	if v.holder.Sort.Kind != KindMap {
		return nil
	}
	key, owner := l.ownKey(v)
	if key == nil {
		return nil
	}
	reads := []*Term{l.Has(v.holder, key), l.Get(v.holder, key)}
	first := []*Term{l.Has(v.start, key), l.Get(v.start, key)}
	resolve := l.Substitute(reads, first)
	var entryOf func(m *Term) *Term // the optional at key after the pass
	entryOf = func(m *Term) *Term {
		switch {
		case m == v.holder:
			return l.Maybe(first[0], first[1])
		case m.Op != OpPut && m.Op != OpDelete || m.Args[1] != key || l.branches(m.Args[0], entryOf) == nil:
			return nil
		case m.Op == OpDelete:
			return l.None(m.Sort.Elem())
		default:
			return l.Some(m.Args[2])
		}
	}
	entry := l.branches(resolve.In(v.next), entryOf)
	if entry == nil || !l.isPlain(entry) {
		return nil
	}
	l.settle(reads, first)
	after := func(k *Term) *Term {
		x := owner(k)
		touched := l.And(l.Member(x, l.domain), l.Eq(k, l.at(key)(x)))
		return l.Ite(touched, l.at(entry)(x), l.Maybe(l.Has(v.start, k), l.Get(v.start, k)))
	}
	keys := l.Filter(l.Union(l.Keys(v.start), l.Image(l.domain, l.at(key))), func(k *Term) *Term { return l.IsSome(after(k)) })
	return l.MapOf(keys, func(k *Term) *Term { return l.Unwrap(after(k)) })
}

// ownKey finds a key that the pass writes and from which x can be read back.
func (l *loop) ownKey(v *loopValue) (key *Term, owner func(key *Term) *Term) {
	Walk(func(t *Term) bool {
		if key == nil && (t.Op == OpPut || t.Op == OpDelete) && t.Sort == v.holder.Sort && t.IsClosed() && l.isPlain(t.Args[1]) {
			written := t.Args[1]
			if field := slices.Index(written.Args, l.x); written.Op == OpTuple && field >= 0 {
				key, owner = written, func(k *Term) *Term { return l.Field(k, field) }
			} else if written == l.x {
				key, owner = written, func(k *Term) *Term { return k }
			}
		}
		return key == nil
	}, v.next)
	return key, owner
}
