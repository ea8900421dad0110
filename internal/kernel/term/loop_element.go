package term

// atOneElement gives the results of an unordered loop that does nothing except in
// the pass for one element, which it names beforehand, or else nil.
func (l *loop) atOneElement() (results []*Term) {
	if l.isOrdered() {
		return nil
	}
	terms := append(l.each(func(v *loopValue) *Term { return v.next }), l.stop)
	Walk(func(test *Term) bool {
		if element := l.namedBy(test); results == nil && element != nil && l.idlesWithout(test) {
			holders, starts := l.each(func(v *loopValue) *Term { return v.holder }), l.each(func(v *loopValue) *Term { return v.start })
			pass := l.Substitute(append(holders, l.x), append(starts, element))
			results = l.each(func(v *loopValue) *Term {
				return l.Ite(l.Member(element, l.domain), pass.In(l.Ite(l.stop, v.exit, v.next)), v.start)
			})
		}
		return results == nil
	}, terms...)
	return results
}

// namedBy gives e where test is "x is e" and e is the same in every pass.
func (l *loop) namedBy(test *Term) *Term {
	if test.Op != OpEq || !test.IsClosed() || test.unknown {
		return nil
	}
	for i, side := range test.Args {
		if other := test.Args[1-i]; side == l.x && !Mentions(other, l.x) && l.isPlain(other) {
			return other
		}
	}
	return nil
}

// idlesWithout reports whether a pass in which test fails changes nothing and goes on.
func (l *loop) idlesWithout(test *Term) bool {
	failing := l.Substitute([]*Term{test}, []*Term{l.False})
	for _, v := range l.values {
		if !v.steady && failing.In(v.next) != v.holder {
			return false
		}
	}
	return failing.In(l.stop) == l.False
}

// readThroughChoices moves each read of a carried map into the branches of the
// conditional edits before it, where the closed forms can see what is read.
func (l *loop) readThroughChoices() {
	done := map[*Term]*Term{}
	var visit func(t *Term) *Term
	visit = func(t *Term) *Term {
		switch {
		case done[t] != nil:
		case len(t.Args) == 0 || t.Op == OpLambda:
			done[t] = t
		case t.Op == OpGet && t.Args[0].Op == OpIte && t.Args[1] == l.x && !l.isPlain(t.Args[0]):
			choice := t.Args[0].Args
			done[t] = l.Ite(visit(choice[0]), visit(l.Get(choice[1], l.x)), visit(l.Get(choice[2], l.x)))
		default:
			done[t] = l.Map(t, visit)
		}
		return done[t]
	}
	l.rewrite(visit)
}
