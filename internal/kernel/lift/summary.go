package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// summary turns a loop into a term.Loop. What the loop must carry is learnt by running its body: each try that
// meets a write or a jump that it has no room for makes room, and is thrown away.
type summary struct {
	*executor
	start   []value
	first   int
	ordered bool
	body    func(*term.Term)
	// inOrder lists the positions, if they are a set that is gone through in a known order.
	inOrder func() *term.Term

	changed []carriedCell
	jumps   []carriedJump
	grew    bool
}

type carriedCell struct {
	index int
	shape value
}

type carriedJump struct {
	to    *mark
	shape value // of the value that it brings
}

// try carries whether the loop has panicked, then each changed cell, then a flag and a value for each jump.
func (s *summary) try(positions *term.Term) bool {
	s.grew = false
	initial := s.flatten(s.False, s.start, s.noJumps())
	after := s.Loop(positions, initial, s.pos.String(), s.pass)
	if s.inOrder != nil && !s.grew && slices.ContainsFunc(after, (*term.Term).HasUnknown) {
		// What does not depend on the order keeps the form that a solver can reason about.
		list := s.inOrder()
		exact := s.Loop(s.Indices(list), initial, s.pos.String(), func(i *term.Term, carried []*term.Term) term.Pass {
			return s.pass(s.At(list, i), carried)
		})
		for i, t := range after {
			after[i] = s.filledIn(t, exact[i])
		}
	}
	s.cells, s.exits, s.dead = append(s.cells[:0], s.start...), s.exits[:s.first], false
	if s.grew {
		return false
	}
	rest := s.restore(after[1:])
	s.panicIf(after[0])
	for _, jump := range s.jumps {
		flag := rest[0]
		rest = rest[1:]
		s.exitIf(flag, jump.to, s.refill(jump.shape, &rest))
	}
	return true
}

// filledIn is t where that is known, and elsewhere exact, which is another term for the same value.
func (x *executor) filledIn(t, exact *term.Term) *term.Term {
	switch x.spend(1); {
	case !t.HasUnknown():
		return t
	case t.Op == term.OpIte && !t.Args[0].HasUnknown():
		return x.Ite(t.Args[0], x.filledIn(t.Args[1], exact), x.filledIn(t.Args[2], exact))
	case t.Op == term.OpNot:
		return x.Not(x.filledIn(t.Args[0], x.Not(exact)))
	case t.Op == term.OpAnd:
		known := slices.DeleteFunc(slices.Clone(t.Args), (*term.Term).HasUnknown)
		if len(known) == len(t.Args)-1 {
			exact = x.filledIn(t.Args[slices.IndexFunc(t.Args, (*term.Term).HasUnknown)], exact)
		}
		return x.And(append(known, exact)...)
	}
	return exact
}

func (s *summary) noJumps() []exit {
	jumps := make([]exit, len(s.jumps))
	for i := range jumps {
		jumps[i].guard = s.False
	}
	return jumps
}

func (s *summary) restore(terms []*term.Term) (rest []*term.Term) {
	for _, cell := range s.changed {
		s.cells[cell.index] = s.refill(cell.shape, &terms)
	}
	return terms
}

func (s *summary) flatten(panics *term.Term, cells []value, jumps []exit) []*term.Term {
	terms := []*term.Term{panics}
	for i, cell := range s.changed {
		if !s.align(cell.shape, cells[cell.index], &terms) {
			s.changed[i].shape, s.grew = s.widen(cell.shape, cells[cell.index]), true
		}
	}
	for i, jump := range s.jumps {
		if terms = append(terms, jumps[i].guard); !s.align(jump.shape, jumps[i].value, &terms) {
			s.jumps[i].shape, s.grew = jumps[i].value, true
		}
	}
	return terms
}

func (s *summary) pass(position *term.Term, carried []*term.Term) term.Pass {
	if s.grew {
		return term.Pass{Next: carried}
	}
	s.cells, s.exits, s.dead = append(s.cells[:0], s.start...), s.exits[:s.first], false
	s.restore(carried[1:])
	before := slices.Clone(s.cells)
	s.body(position)
	var stopped []value
	stop := s.False
	for _, e := range slices.Backward(s.exits[s.first:]) {
		if e.to == panicked {
			continue
		}
		// The cells that a jump leaves behind do not matter to it.
		cells := append(slices.Clone(e.cells[:min(len(e.cells), len(before))]), before[min(len(e.cells), len(before)):]...)
		s.notice(before, cells)
		for i := range stopped {
			cells[i] = s.merge(e.guard, cells[i], stopped[i])
		}
		stopped, stop = cells, s.Or(e.guard, stop)
	}
	going := s.cells
	if s.dead {
		going = before
	}
	s.notice(before, going)
	panics := s.Or(carried[0], s.taken(s.first, panicked))
	pass := term.Pass{Next: s.flatten(panics, going, s.noJumps())}
	if stopped != nil {
		pass.Stop, pass.Exit = stop, s.flatten(panics, stopped, s.jumpsTaken())
	}
	if s.grew {
		return term.Pass{Next: carried}
	}
	// Where the loop stops at position == key, its result is put in terms of the key, and so does not depend on the order.
	for _, part := range term.Conjuncts(stop) {
		if side := slices.Index(part.Args, position); !s.ordered && part.Op == term.OpEq && side >= 0 && position.Op == term.OpVar {
			pass.Exit = s.Substitute(part.Args[side:side+1], part.Args[1-side:2-side]).InAll(pass.Exit)
		}
	}
	return pass
}

// notice makes room for the cells that a pass has changed.
func (s *summary) notice(before, after []value) {
	for i, v := range after {
		if v != before[i] && !slices.ContainsFunc(s.changed, func(c carriedCell) bool { return c.index == i }) {
			s.changed, s.grew = append(s.changed, carriedCell{i, s.widen(s.start[i], v)}), true
		}
	}
}

// widen gives a value with the parts of both.
func (s *summary) widen(a, b value) value { return s.merge(s.True, a, b) }

// jumpsTaken says, given that the pass stops the loop, which jump does it and with what value.
func (s *summary) jumpsTaken() []exit {
	exits := s.exits[s.first:]
	for _, e := range exits {
		if e.to != panicked && !slices.ContainsFunc(s.jumps, func(j carriedJump) bool { return j.to == e.to }) {
			s.jumps, s.grew = append(s.jumps, carriedJump{to: e.to}), true
		}
	}
	jumps := s.noJumps()
	for i, jump := range s.jumps {
		if jumps[i].guard = s.True; len(s.jumps) > 1 {
			jumps[i].guard = s.taken(s.first, jump.to)
		}
		for _, e := range slices.Backward(exits) {
			if e.to == jump.to {
				jumps[i].value = s.merge(e.guard, e.value, jumps[i].value)
			}
		}
	}
	return jumps
}

// align appends the terms of v, with zeros for what it lacks of shape. It fails if v has more than shape.
func (x *executor) align(shape, v value, terms *[]*term.Term) bool {
	if v == nil {
		x.mapTerms(shape, func(t *term.Term) *term.Term {
			*terms = append(*terms, x.Zero(t.Sort))
			return t
		})
		return true
	}
	x.spend(1)
	switch s := shape.(type) {
	case *term.Term:
		t, same := v.(*term.Term)
		*terms = append(*terms, t)
		return same && t.Sort == s.Sort
	case *record:
		r, same := v.(*record)
		return same && slices.EqualFunc(s.fields, r.fields, func(a, b value) bool { return x.align(a, b, terms) })
	case *choice:
		c, same := v.(*choice)
		return same && x.align(s.tag, c.tag, terms) && slices.EqualFunc(s.payloads, c.payloads, func(a, b *record) bool {
			if b == nil {
				return a == nil || x.align(a, nil, terms)
			}
			return a != nil && x.align(a, b, terms)
		})
	case *cursor:
		c := cursorOf(v)
		return c != nil && c.origin == s.origin && x.align(s.low, c.low, terms) && x.align(s.high, c.high, terms)
	case *fieldPlace:
		p, same := v.(*fieldPlace)
		return same && p.variant == s.variant && p.field == s.field && x.align(s.base, p.base, terms)
	case *elementPlace:
		p, same := v.(*elementPlace)
		return same && x.align(s.base, p.base, terms) && x.align(s.key, p.key, terms)
	case *cellPlace:
		p, same := v.(*cellPlace)
		return same && *p == *s
	}
	return false
}

// refill undoes align.
func (x *executor) refill(shape value, terms *[]*term.Term) value {
	return x.mapTerms(shape, func(*term.Term) *term.Term {
		t := (*terms)[0]
		*terms = (*terms)[1:]
		return t
	})
}

// mapTerms replaces each term in a value that align can take.
func (x *executor) mapTerms(v value, f func(*term.Term) *term.Term) value {
	x.spend(1)
	switch v := v.(type) {
	case *term.Term:
		return f(v)
	case *record:
		mapped := &record{make([]value, len(v.fields))}
		for i, field := range v.fields {
			mapped.fields[i] = x.mapTerms(field, f)
		}
		return mapped
	case *choice:
		mapped := &choice{f(v.tag), make([]*record, len(v.payloads))}
		for i, payload := range v.payloads {
			if payload != nil {
				mapped.payloads[i] = as[*record](x, x.mapTerms(payload, f))
			}
		}
		return mapped
	case *cursor:
		return &cursor{v.origin, f(v.low), f(v.high)}
	case *fieldPlace:
		return &fieldPlace{as[place](x, x.mapTerms(v.base, f)), v.variant, v.field}
	case *elementPlace:
		return &elementPlace{as[place](x, x.mapTerms(v.base, f)), f(v.key), v.t}
	}
	return v
}
