package term

// inAnyOrder is the value of a loop over a set that has no closed form. It is that of the
// ascending order where the order is shown not to matter, and unknown elsewhere.
func (l *loop) inAnyOrder(start *Term, step func(x, sofar *Term) *Term) *Term {
	swaps := func(x, y, sofar *Term) *Term { return l.Eq(step(y, step(x, sofar)), step(x, step(y, sofar))) }
	// Any order comes from any other by swapping neighbours. A proof must hold whatever the
	// unknowns are, so it can rely on the ascending order only if no swap at all makes a difference.
	x, y := l.Unknown(l.x.Sort, l.reason), l.Unknown(l.x.Sort, l.reason)
	always := l.Implies(l.And(l.Member(x, l.domain), l.Member(y, l.domain)), swaps(x, y, l.Unknown(start.Sort, l.reason)))
	// Among three elements a swap comes after at most one pass, which an evaluator can try.
	const few = 3
	here := l.Forall(l.domain, func(x *Term) *Term {
		return l.Forall(l.domain, func(y *Term) *Term {
			return l.And(swaps(x, y, start), l.Forall(l.domain, func(z *Term) *Term {
				return l.Or(l.Eq(z, x), l.Eq(z, y), swaps(x, y, step(z, start)))
			}))
		})
	})
	immaterial := l.Or(l.And(l.Le(l.Size(l.domain), l.Int(few)), here), always)
	return l.Ite(immaterial, l.Fold(l.domain, start, step), l.Unknown(start.Sort, l.reason))
}

// agreedExit is what an unordered search leaves in a value, where all the elements that would stop it agree on that.
func (l *loop) agreedExit(start, exit *Term) *Term {
	unknown := l.Unknown(start.Sort, l.reason)
	if !l.isPlain(l.stop) || !l.isPlain(exit) || l.stop.unknown || exit.unknown {
		return unknown
	}
	stops, leaves := l.at(l.stop), l.at(exit)
	last := l.Fold(l.domain, start, func(x, sofar *Term) *Term { return l.Ite(stops(x), leaves(x), sofar) })
	return l.Ite(l.Forall(l.domain, func(x *Term) *Term { return l.Implies(stops(x), l.Eq(leaves(x), last)) }), last, unknown)
}
