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
	if last := len(o.closures) - 1; last >= 0 && s.slot < o.closures[last].first &&
		(holdsIterator(t) || slices.Contains(o.closures[last].changes, s.slot)) {
		decline(s.pos, "a closure that uses up %s", o.name(s))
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
		if s.slot >= 0 && s.slot < f.first && !s.borrowed && !slices.Contains(f.changes, s.slot) {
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

// consume visits an expression whose value is used.
func (o *owner) consume(e *expr) {
	if o.crate.effort += len(o.facts) / 8; len(e.args) > 2 || e.target != nil {
		o.crate.spend(e.pos)
	}
	switch e.op {
	case opLocal, opField, opDeref, opIndex, opView:
		o.take(o.locate(e), e.t)
	case opBorrow:
		s := o.locate(e.args[0])
		if o.read(s); e.t.mut {
			o.change(s, false)
		}
	case opAssign:
		o.consume(e.args[1])
		o.assign(o.locate(e.args[0]))
	case opCompound:
		o.consume(e.args[1])
		s := o.locate(e.args[0])
		o.read(s)
		o.change(s, false)
	case opBuild:
		o.build(e)
	case opClosure:
		o.closure(e.closure)
	case opLet:
		o.let(e)
	case opIf, opAnd, opOr:
		o.consume(e.args[0])
		before := o.flow
		o.consume(e.args[1])
		if before, o.flow = o.flow, before; e.op == opIf {
			o.consume(e.args[2])
		}
		o.flow = o.or(before)
	case opMatch:
		o.match(e)
	case opLoop, opFor:
		o.loop(e)
	default:
		for _, arg := range e.args {
			o.consume(arg)
		}
		if e.op == opJump {
			o.arrive(e.target)
		} else if e.op == opBlock && e.target != nil {
			o.flow = o.or(o.arrived(e.target))
		}
	}
	o.unreached = o.unreached || e.t.kind == kindNever
}

func (o *owner) arrive(at *target) {
	if len(o.facts) > 0 || at != o.exit {
		if o.arrivals == nil {
			o.arrivals = map[*target]flow{}
		}
		o.arrivals[at] = o.or(o.arrived(at))
	}
}

func (o *owner) arrived(at *target) flow {
	f, reached := o.arrivals[at]
	delete(o.arrivals, at)
	f.unreached = f.unreached || !reached
	return f
}

func (o *owner) build(e *expr) {
	hasBase := e.order != nil && len(e.args) > len(e.order)
	for i, arg := range e.args {
		if !hasBase || i < len(e.order) {
			o.consume(arg)
			continue
		}
		base := o.locate(arg)
		for field, t := range e.t.parts(0) {
			if !slices.Contains(e.order, field) {
				o.take(base.field(field), t)
			}
		}
	}
}

func (o *owner) closure(f *closure) {
	before := o.flow
	o.closures = append(o.closures, f)
	for _, p := range f.params {
		o.bind(p, site{slot: -1, pos: p.pos})
	}
	o.consume(f.value)
	o.flow = o.or(o.arrived(f.exit)).or(before)
	o.closures = o.closures[:len(o.closures)-1]
}

func (o *owner) let(e *expr) {
	if len(e.args) == 0 {
		o.declare(e.patterns[0])
		return
	}
	s := o.locate(e.args[0])
	if len(e.args) == 2 {
		before := o.flow
		o.consume(e.args[1])
		o.flow = before
	}
	o.bind(e.patterns[0], s)
}

func (o *owner) match(e *expr) {
	s := o.locate(e.args[0])
	before, after := o.flow, flow{unreached: true}
	for i, p := range e.patterns {
		o.flow = before
		if guard := e.args[1+2*i]; guard != nil {
			o.bind(p, site{slot: -1, pos: p.pos, borrowed: true, frozen: s.frozen})
			o.consume(guard)
		}
		o.bind(p, s)
		o.consume(e.args[2+2*i])
		after = after.or(o.flow)
	}
	o.flow = after
}

// loop visits the body once more for as long as a pass leaves the next one something new.
func (o *owner) loop(e *expr) {
	if e.op == opFor {
		o.consume(e.args[0])
	}
	for {
		start := o.flow
		if e.op == opFor {
			o.arrive(e.target)
			o.bind(e.patterns[0], site{slot: -1, pos: e.pos})
		}
		o.consume(e.args[len(e.args)-1])
		if o.flow = start.or(o.flow); len(o.facts) == len(start.facts) {
			break
		}
	}
	o.flow = o.arrived(e.target)
}
