package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func (x *executor) match(e *expr) value {
	from := x.place(e.args[0], -1)
	var arm func(i int) value
	arm = func(i int) value {
		if x.dead = x.dead || i == len(e.patterns); x.dead {
			return nil
		}
		p, guard := e.patterns[i], e.args[1+2*i]
		matches := x.matchPlace(p, from)
		if guard != nil {
			if matches = x.guard(p, matches, guard); x.dead {
				return nil
			}
		} else if i == len(e.patterns)-1 && matches != x.False {
			matches = x.True // rustc sees to it that a match is exhaustive
		}
		return x.branch(matches, func() value { return x.eval(e.args[2+2*i]) }, func() value { return arm(i + 1) })
	}
	return arm(0)
}

func (x *executor) guard(p *pattern, matches *term.Term, guard *expr) *term.Term {
	var passes value
	changes := x.changesCells(func() {
		passes = x.branch(matches, func() value { return x.eval(guard) }, func() value { return x.False })
	})
	if changes || p.bindsEitherWay() {
		decline(guard.pos, "a guard that changes a variable, or follows alternatives that bind one,")
	}
	if x.dead {
		return nil
	}
	return x.term(passes)
}

// bindsEitherWay reports whether a guard may be tried with one binding and then with another.
func (p *pattern) bindsEitherWay() bool {
	if p.op == patternOr && p.binds() && !p.isDisjoint() {
		return true
	}
	return slices.ContainsFunc(p.subs, (*pattern).bindsEitherWay)
}

// isDisjoint reports whether the alternatives of an or-pattern are plainly different variants.
func (p *pattern) isDisjoint() bool {
	seen := map[int]bool{}
	var isNew func(side *pattern) bool
	isNew = func(side *pattern) bool {
		if side.op == patternOr || side.op == patternDeref {
			return !slices.ContainsFunc(side.subs, func(sub *pattern) bool { return !isNew(sub) })
		}
		defer func() { seen[side.n] = true }()
		return side.op == patternParts && !seen[side.n]
	}
	return isNew(p)
}

func (x *executor) matchValue(p *pattern, v value) {
	if p.op == patternBind && p.mode == byValue && p.subs == nil {
		x.cells[x.frame.base+p.n] = v
	} else {
		x.matchPlace(p, &valuePlace{v})
	}
}

// matchPlace says where a pattern matches, and sets its variables to what they hold there.
func (x *executor) matchPlace(p *pattern, from place) *term.Term {
	x.spend(1)
	switch p.op {
	case patternAny:
		return x.True
	case patternOr:
		return x.matchEither(p, from)
	case patternBind:
		if p.mode == byRef && x.crate.hasCell {
			x.mustHoldNoCell(x.concrete(p.t), "a pattern that borrows")
		}
		if x.cells[x.frame.base+p.n] = from.load(x); p.mode == byMut {
			x.cells[x.frame.base+p.n] = from
		}
		if p.subs == nil {
			return x.True
		}
		return x.matchPlace(p.subs[0], from)
	case patternRest:
		rest := as[*record](x, from.load(x)).fields[p.n:][:p.subs[0].t.n]
		return x.matchPlace(p.subs[0], &valuePlace{&record{rest}})
	case patternDeref:
		return x.matchPlace(p.subs[0], x.referent(p.t, from.load(x)))
	case patternEqual:
		t := x.concrete(p.t) // rustc allows only a constant whose equality is the derived one
		return x.Equals(x.pack(t, from.load(x)), x.pack(t, x.eval(p.low)))
	case patternRange:
		return x.matchRange(p, x.term(from.load(x)))
	case patternSlice:
		return x.matchSlice(p, from, x.term(from.load(x)))
	case patternParts:
	}
	v, matches := from.load(x), x.True
	if p.t.is(formEnum) {
		matches = x.isVariant(p.t, v, p.n)
	}
	for i, sub := range p.subs {
		if sub.op == patternRest {
			x.matchPlace(sub, from)
		} else if matches != x.False && sub.op != patternAny {
			matches = x.And(matches, x.matchPlace(sub, &fieldPlace{from, p.n, i}))
		}
	}
	return matches
}

func (x *executor) matchEither(p *pattern, from place) *term.Term {
	matches, binds := x.False, p.binds()
	for _, side := range p.subs {
		var earlier []value
		if binds && matches != x.False {
			earlier = slices.Clone(x.cells)
		}
		here := x.matchPlace(side, from)
		if here == x.False {
			copy(x.cells, earlier)
		} else {
			x.mergeCells(matches, earlier, x.cells)
		}
		matches = x.Or(matches, here)
	}
	return matches
}

func (x *executor) matchRange(p *pattern, v *term.Term) *term.Term {
	matches := x.True
	if p.low != nil {
		matches = x.Le(x.term(x.eval(p.low)), v)
	}
	switch {
	case p.high == nil:
		return matches
	case p.inclusive:
		return x.And(matches, x.Le(v, x.term(x.eval(p.high))))
	}
	return x.And(matches, x.Lt(v, x.term(x.eval(p.high))))
}

func (x *executor) matchSlice(p *pattern, from place, list *term.Term) *term.Term {
	length, count := x.Len(list), int64(len(p.subs))
	matches := x.Eq(length, x.Int(count))
	if p.n >= 0 {
		matches = x.Le(x.Int(count-1), length)
	}
	for i, sub := range p.subs {
		index, fromEnd := x.Int(int64(i)), x.Sub(length, x.Int(count-int64(i)))
		if p.n >= 0 && i > p.n {
			index = fromEnd
		}
		if i != p.n {
			matches = x.And(matches, x.matchPlace(sub, &elementPlace{from, index, x.concrete(sub.t)}))
		} else if sub.op != patternAny && matches != x.False {
			x.matchPlace(sub, &slicePlace{from, index, x.Add(fromEnd, x.Int(1))})
		}
	}
	return matches
}
