package lift

import (
	"slices"
)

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
	case opApply:
		o.apply(e)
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
	for _, slot := range f.takes {
		if !slices.Contains(f.usesUp, slot) {
			o.take(site{slot: slot, pos: f.value.pos}, o.variables[slot].t)
		}
	}
}

// apply calls a closure. One that a let holds needs mut to change anything, and goes with what it uses up.
func (o *owner) apply(e *expr) {
	for _, arg := range e.args {
		o.consume(arg)
	}
	callee := e.args[0].args[0]
	if callee.op != opLocal {
		return
	}
	switch v, s := o.variables[callee.n], o.locate(callee); {
	case v.closure == nil || o.unreached:
	case len(v.closure.usesUp) > 0 && !v.mut:
		o.flow = o.with(fact{state: moved, slot: s.slot})
	case v.closure.isMut && !v.mut:
		reject(s.pos, "%s is not declared `mut`", o.name(s))
	}
}

func (o *owner) let(e *expr) {
	if len(e.args) == 0 {
		o.declare(e.patterns[0])
		return
	}
	s := o.locate(e.args[0])
	if p := e.patterns[0]; p.op == patternBind && p.mode == byValue {
		o.variables[p.n].closure = e.args[0].closure
	}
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
