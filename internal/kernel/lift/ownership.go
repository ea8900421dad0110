package lift

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// owner follows a checked body along every path, for moves, initialisation and mutability.
// It does not check the lifetimes of borrows.
type owner struct {
	*checker
	flow
	arrivals map[*target]flow
	closures []*closure // those around the expression in hand
}

// flow is what may have happened on the way to a point.
type flow struct {
	facts     []fact // never changed in place
	unreached bool
}

type fact struct {
	state state
	slot  int
	path  string // one rune for each field on the way
}

type state uint8

const (
	moved    state = iota
	unset          // declared without a value
	assigned       // declared without a value, and perhaps given one since
)

func checkOwnership(c *checker, b *body) {
	o := owner{checker: c}
	o.consume(b.value)
}

func (f flow) or(other flow) flow {
	switch {
	case f.unreached:
		return other
	case other.unreached:
		return f
	}
	for _, fact := range other.facts {
		f = f.with(fact)
	}
	return f
}

func (f flow) with(added fact) flow {
	if !slices.Contains(f.facts, added) {
		f.facts = append(slices.Clip(f.facts), added)
	}
	return f
}

func (f flow) without(dropped func(fact) bool) flow {
	if slices.ContainsFunc(f.facts, dropped) {
		f.facts = slices.DeleteFunc(slices.Clone(f.facts), dropped)
	}
	return f
}

// site describes a place for the checks.
type site struct {
	slot     int    // of the variable that it starts from, or -1
	path     string // the fields from there, up to the first index or dereference
	indirect bool   // it lies behind a reference or an index, so nothing can be moved out of it
	borrowed bool   // it lies behind a reference
	frozen   string // why it cannot be changed, unless that depends on the variable alone
	pos      rust.Position
}

func (s site) field(i int) site {
	if !s.indirect {
		s.path += string(rune(i))
	}
	return s
}

func (s site) behind(reference *typ) site {
	if s.indirect, s.borrowed = true, true; !reference.mut {
		s.frozen = "behind a `&` reference"
	}
	return s
}

// locate visits the operands within a place.
func (o *owner) locate(e *expr) site {
	if e.op == opLocal {
		return site{slot: e.n, pos: e.pos}
	}
	if !e.isPlace() {
		o.consume(e)
		s := site{slot: -1, pos: e.pos}
		if e.op == opConstant && e.constant.node.Kind() == rust.StaticItem {
			s.indirect, s.frozen = true, "in a static"
		}
		return s
	}
	s := o.locate(e.args[0])
	switch e.op {
	case opField:
		return s.field(e.n)
	case opDeref:
		return s.behind(e.args[0].t)
	case opIndex:
		if o.consume(e.args[1]); e.args[0].t.is(formMap) {
			s.frozen = "in a map that is indexed"
		}
	}
	s.indirect = true
	return s
}

func (o *owner) name(s site) string {
	if s.slot < 0 {
		return "a temporary"
	}
	return "`" + unhygienic(o.variables[s.slot].name) + "`"
}

// complain rejects a program, unless the place holds an iterator: the library moves those where Rust only borrows.
func complain(t *typ, pos rust.Position, format string, args ...any) {
	if holdsIterator(t) {
		decline(pos, "keeping an iterator for further use")
	}
	reject(pos, format, args...)
}

func holdsIterator(t *typ) bool {
	return t.mentions(func(part *typ) bool { return part.is(formIterator) || part.isSpan() })
}

func (o *owner) read(s site) {
	for _, f := range o.closures {
		if f.isMove && s.slot >= 0 && s.slot < f.first && s.path == "" && !s.borrowed && !slices.Contains(f.takes, s.slot) {
			f.takes = append(f.takes, s.slot)
		}
	}
	for _, f := range o.facts {
		switch {
		case f.slot != s.slot || o.unreached:
		case f.state == unset:
			reject(s.pos, "%s may be used before it has a value", o.name(s))
		case f.state == moved && (strings.HasPrefix(s.path, f.path) || strings.HasPrefix(f.path, s.path)):
			complain(o.variables[s.slot].t, s.pos, "%s is used after it was moved", o.name(s))
		}
	}
}

func (o *owner) take(s site, t *typ) {
	if o.read(s); o.crate.isLibrary || o.unreached || o.crate.satisfies(t, traitCopy, o.sig.bounds) != no {
		return
	}
	if s.indirect {
		complain(t, s.pos, "cannot move a `%s` out of a reference or an index", t)
	}
	if s.slot < 0 {
		return
	}
	for _, f := range o.closures {
		if s.slot < f.first && (holdsIterator(t) || slices.Contains(f.changes, s.slot)) {
			decline(s.pos, "a closure that uses up %s", o.name(s))
		} else if s.slot < f.first {
			f.usesUp = append(f.usesUp, s.slot)
		}
	}
	o.flow = o.with(fact{moved, s.slot, s.path})
}

// change checks that a place may be written to. A first assignment needs no mut.
func (o *owner) change(s site, isFirst bool) {
	switch {
	case o.unreached || o.crate.isLibrary:
	case s.frozen != "":
		reject(s.pos, "cannot change a value %s", s.frozen)
	case s.slot >= 0 && !s.borrowed && !o.variables[s.slot].mut && !isFirst:
		reject(s.pos, "%s is not declared `mut`", o.name(s))
	}
	for _, f := range o.closures {
		if s.slot < 0 || s.slot >= f.first {
			continue
		}
		if f.isMut = true; !s.borrowed && !slices.Contains(f.changes, s.slot) {
			if slices.Contains(f.usesUp, s.slot) {
				decline(s.pos, "a closure that uses up %s", o.name(s))
			}
			if f.isMove {
				decline(s.pos, "a `move` closure that changes %s", o.name(s))
			}
			f.changes = append(f.changes, s.slot)
		}
	}
}

func (o *owner) assign(s site) {
	whole := s.path == "" && !s.indirect
	isLate := slices.Contains(o.facts, fact{state: unset, slot: s.slot})
	o.change(s, whole && isLate && !slices.Contains(o.facts, fact{state: assigned, slot: s.slot}))
	if !s.indirect {
		o.flow = o.without(func(f fact) bool {
			return f.slot == s.slot && (f.state == moved && strings.HasPrefix(f.path, s.path) || f.state == unset && whole)
		})
	}
	if whole && isLate {
		o.flow = o.with(fact{state: assigned, slot: s.slot})
	} else if !whole {
		o.read(s)
	}
}

// bind takes a place apart by a pattern.
func (o *owner) bind(p *pattern, s site) {
	switch p.op {
	case patternBind:
		for _, sub := range p.subs {
			o.bind(sub, s)
		}
		if p.mode == byValue {
			o.take(s, p.t)
		} else if o.read(s); p.mode == byMut {
			o.change(s, false)
		}
		o.flow = o.without(func(f fact) bool { return f.slot == p.n })
	case patternDeref:
		o.bind(p.subs[0], s.behind(p.t))
	case patternOr:
		before, after := o.flow, flow{unreached: true}
		for _, sub := range p.subs {
			o.flow = before
			o.bind(sub, s)
			after = after.or(o.flow)
		}
		o.flow = after
	case patternParts, patternSlice:
		if p.t.is(formEnum) && s.slot >= 0 && slices.Contains(o.facts, fact{moved, s.slot, s.path}) {
			o.read(s)
		}
		for i, sub := range p.subs {
			o.bind(sub, s.field(i))
		}
	case patternEqual, patternRange:
		o.read(s)
	}
}

func (o *owner) declare(p *pattern) {
	if p.op == patternBind {
		o.flow = o.without(func(f fact) bool { return f.slot == p.n }).with(fact{state: unset, slot: p.n})
	}
	for _, sub := range p.subs {
		o.declare(sub)
	}
}
