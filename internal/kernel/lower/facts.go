package lower

import "github.com/lagrangia/lagrangia/internal/kernel/term"

// mostPeers bounds how many others a stand-in is compared with.
const mostPeers = 12

// explain states, once, what is known of a stand-in for anything but a quantifier.
func (c *closure) explain(standIn *term.Term, generation int) {
	origin := c.origins[standIn]
	if origin == nil || c.explained[standIn] {
		return
	}
	c.explained[standIn], c.loose = true, true
	switch origin.Op { //nolint:exhaustive // a fact that is left out can only lose a proof
	case term.OpSize, term.OpSum:
		c.sums = append(c.sums, &summand{value: standIn, origin: origin, generation: generation})
		return
	case term.OpFirst:
		c.addKey(read{arithmeticFamily(term.Int), standIn}, generation)
		c.state(c.firstFacts(standIn, origin), generation)
		return
	case term.OpKeep:
		c.state(c.keepFacts(standIn, origin), generation)
	case term.OpFold:
		c.state(c.foldFacts(standIn, origin), generation)
	}
	peers, met := c.peers, 0
	c.peers = append(c.peers, standIn)
	for _, peer := range peers {
		if other := c.origins[peer]; other.Op == origin.Op && (other.Sort == origin.Sort || origin.Op == term.OpKeep) && met < mostPeers {
			met++
			c.state(c.agreement(standIn, peer, generation), generation)
		}
	}
}

// agreement says when two stand-ins for the same operation are equal.
func (c *closure) agreement(x, y *term.Term, generation int) *term.Term {
	s, t := c.origins[x], c.origins[y]
	switch s.Op { //nolint:exhaustive // the default panics
	case term.OpKeep:
		indices := c.Indices(s.Args[0])
		alike := c.Forall(indices, func(i *term.Term) *term.Term { return c.Eq(c.keeps(s, i), c.keeps(t, i)) })
		same := c.Forall(c.Indices(s), func(i *term.Term) *term.Term { return c.Eq(c.Get(x, i), c.Get(y, i)) })
		return c.Implies(c.And(c.Eq(c.Len(s.Args[0]), c.Len(t.Args[0])), alike), c.And(c.Eq(c.Len(s), c.Len(t)), same))
	case term.OpFold:
		if s.Args[0].Sort != t.Args[0].Sort {
			return c.True
		}
		pair := c.Tuple(c.witness(s.Args[0].Sort.Elem(), generation, s, t), c.fresh("sofar", s.Sort, s, t))
		alike := c.Implies(c.Member(c.Field(pair, 0), s.Args[0]), c.Eq(c.Apply(s.Args[2], pair), c.Apply(t.Args[2], pair)))
		return c.Implies(c.And(c.Eq(s.Args[0], t.Args[0]), c.Eq(s.Args[1], t.Args[1]), alike), c.Eq(x, y))
	case term.OpTuple: // the numbers of collections that serve as keys
		return c.Eq(c.Eq(x, y), c.Eq(s, t))
	default:
		panic(term.Unhandled(s.Op))
	}
}

func (l *lowering) firstFacts(first, t *term.Term) *term.Term {
	low, high, holds := t.Args[0], t.Args[1], l.function(t.Args[2])
	found := l.And(l.Member(first, l.Range(low, high)), holds(first))
	return l.And(l.Or(l.Eq(first, high), found), l.Not(l.Exists(l.Range(low, first), holds)))
}

// keeps says that an OpKeep keeps the element at an index.
func (l *lowering) keeps(t, index *term.Term) *term.Term {
	return l.Apply(t.Args[1], l.At(t.Args[0], index))
}

// keepFacts describes sources, which maps each index of the result to the index that it came from.
func (l *lowering) keepFacts(sources, t *term.Term) *term.Term {
	targets := l.fresh("targets", sources.Sort, t)
	before, after := l.Indices(t.Args[0]), l.Indices(t)
	return l.And(
		l.Forall(after, func(i *term.Term) *term.Term {
			source := l.Get(sources, i)
			return l.And(l.Member(source, before), l.keeps(t, source), l.Le(i, source), l.Eq(l.Get(targets, source), i),
				l.Implies(l.Eq(l.Len(t), l.Len(t.Args[0])), l.Eq(source, i)))
		}),
		l.Forall(after, func(i *term.Term) *term.Term {
			return l.Forall(l.Range(l.Int(0), i), func(j *term.Term) *term.Term { return l.Lt(l.Get(sources, j), l.Get(sources, i)) })
		}),
		l.Forall(before, func(j *term.Term) *term.Term {
			target := l.Get(targets, j)
			return l.Implies(l.keeps(t, j), l.And(l.Member(target, after), l.Eq(l.Get(sources, target), j)))
		}))
}

func (l *lowering) foldFacts(result, t *term.Term) *term.Term {
	set, start := l.head(t.Args[0]), t.Args[1]
	step := func(x, sofar *term.Term) *term.Term { return l.Apply(t.Args[2], l.Tuple(x, sofar)) }
	// Unless some element moves the start, it stays.
	moves := l.Exists(set, func(x *term.Term) *term.Term { return l.Not(l.Eq(step(x, start), start)) })
	facts := l.Or(moves, l.Eq(result, start))
	if set.Op == term.OpRange && l.peek > 0 {
		elements := l.consecutive(set.Args[0], l.peek).elements
		short := l.Le(l.Size(set), l.Int(int64(l.peek)))
		facts = l.And(facts, l.Implies(short, l.Eq(result, l.foldOver(t, elements, l.once(elements, set)))))
	}
	if t.Sort != term.Int {
		return facts
	}
	// If each step takes the greater of the value so far and an offer, the result is
	// the greatest offer. Likewise for the lesser.
	offer := func(x *term.Term) *term.Term { return step(x, start) }
	for role, pick := range [...]func(x, y *term.Term) *term.Term{l.Max, l.Min} {
		x, sofar := l.fresh("exception", set.Sort.Elem(), t, l.Int(int64(role))), l.fresh("sofar", term.Int, t, l.Int(int64(role)))
		covers := func(x, y *term.Term) *term.Term { return l.Eq(pick(x, y), x) }
		exception := l.And(l.Member(x, set), covers(sofar, start), l.Not(l.Eq(step(x, sofar), pick(sofar, offer(x)))))
		extreme := l.And(covers(result, start),
			l.Forall(set, func(x *term.Term) *term.Term { return covers(result, offer(x)) }),
			l.Or(l.Eq(result, start), l.Exists(set, func(x *term.Term) *term.Term { return l.Eq(offer(x), result) })))
		facts = l.And(facts, l.Or(exception, extreme))
	}
	return facts
}
