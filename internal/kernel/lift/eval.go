package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// concrete fills in the generics of the running function.
func (x *executor) concrete(t *typ) *typ {
	if x.frame.generics == nil {
		return t
	}
	if t = t.with(x.frame.generics); t.isHuge() {
		x.decline("a type this large")
	}
	if x.crate.hasAssociatedTypes {
		x.crate.effort = 0
		return x.crate.normalized(t, x.pos)
	}
	return t
}

func (x *executor) concreteAll(types []*typ) []*typ {
	if x.frame.generics == nil || types == nil {
		return types
	}
	all := make([]*typ, len(types))
	for i, t := range types {
		all[i] = x.concrete(t)
	}
	return all
}

// at notes where the user's code has got to. The library's code has no positions.
func (x *executor) at(e *expr) {
	if e.pos.Line != 0 {
		if x.pos = e.pos; x.watch != nil {
			x.watch.reaches(x, e)
		}
	}
}

// evalAll evaluates from left to right, and gives nil if no path gets to the end.
func (x *executor) evalAll(exprs []*expr) []value {
	values := make([]value, len(exprs))
	for i, e := range exprs {
		if values[i] = x.eval(e); x.dead {
			return nil
		}
	}
	return values
}

func (x *executor) eval(e *expr) value {
	if x.dead {
		return nil
	}
	x.spend(1)
	x.at(e)
	switch e.op {
	case opLocal:
		if v := x.cells[x.frame.base+e.n]; v != nil {
			if _, isShared := v.(*alias); !isShared {
				return v
			}
		}
		return x.variable(e.n).load(x)
	case opIndex:
		if p := x.place(e, -1); !x.dead {
			return p.load(x)
		}
		return nil
	case opLiteral:
		return x.Const(x.sortOf(e.t), e.literal)
	case opConstant:
		return x.constant(e.constant, x.concreteAll(e.generics))
	case opParameter:
		if e.t.kind == kindBool {
			return x.Bool(x.frame.generics[e.n].n == 1)
		}
		argument := x.Int(int64(x.frame.generics[e.n].n))
		if x.outside(e.t, argument) != x.False {
			x.decline("a const argument that does not fit `%s`", e.t)
		}
		return argument
	case opPerhaps:
		return x.perhaps(e.pos, "an event that may not be logged", func() { x.evalAll(e.args) })
	case opBorrow:
		if !e.t.mut {
			return x.share(e)
		}
		if p := x.place(e.args[0], e.n); !x.dead {
			return p
		}
		return nil
	case opClosure:
		return x.capture(e.closure)
	case opFunction:
		return &callable{function: e.function, generics: x.concreteAll(e.generics)}
	case opAssign, opCompound:
		return x.assign(e)
	case opBlock:
		return x.block(e)
	case opLet:
		return x.let(e)
	case opMatch:
		return x.match(e)
	case opLoop:
		return x.loop(e)
	case opIf, opAnd, opOr, opFor, opField, opDeref, opView, opRepeat, opUnary, opCast, opErase, opIterate, opJump, opTry:
		if first := x.eval(e.args[0]); !x.dead {
			x.at(e)
			return x.after(e, first)
		}
	case opBuild, opBinary, opCompare, opCall, opApply, opFormat, opPanic:
		if args := x.evalAll(e.args); !x.dead {
			x.at(e)
			return x.combine(e, args)
		}
	}
	return nil
}

// perhaps runs code that may as well be left out, so all that is known of it is where it does nothing.
func (x *executor) perhaps(pos rust.Position, what string, work func()) value {
	first := len(x.exits)
	if x.changesCells(work) ||
		slices.ContainsFunc(x.exits[first:], func(e exit) bool { return e.to != panicked && e.to != abandoned }) {
		decline(pos, "an effect in %s,", what)
	}
	x.doubtPanics(first, what)
	return unit
}

// after finishes an expression whose first operand is known.
func (x *executor) after(e *expr, first value) value {
	second := func() value { return x.eval(e.args[1]) }
	switch e.op { //nolint:exhaustive // eval sends no others
	case opField:
		return as[*record](x, first).fields[e.n]
	case opDeref:
		if e.args[0].t.mut || isSharedPlace(first) {
			return x.referent(e.args[0].t, first).load(x)
		}
		return first
	case opView:
		if e.args[0].t.kind == kindArray {
			return x.list(x.concrete(e.args[0].t), first)
		}
		return first
	case opIf:
		return x.branch(x.term(first), second, func() value { return x.eval(e.args[2]) })
	case opAnd:
		return x.branch(x.term(first), second, func() value { return x.False })
	case opOr:
		return x.branch(x.term(first), func() value { return x.True }, second)
	case opRepeat:
		length := x.concrete(e.t).n
		x.spend(length)
		return &record{slices.Repeat([]value{first}, length)}
	case opUnary:
		return x.unary(e, x.term(first))
	case opCast:
		return x.cast(x.concrete(e.args[0].t), x.concrete(e.t), first)
	case opErase:
		return x.erased(x.concrete(e.args[0].t), e.t, first)
	case opIterate:
		return x.iterate(x.concrete(e.args[0].t), first)
	case opFor:
		m := x.open(e.target)
		x.each(x.iterator(first), func(item value) {
			x.matchValue(e.patterns[0], item)
			x.passOf(e, e.args[1])
		})
		return x.close(m, unit)
	case opJump:
		x.exitIf(x.True, x.markOf(e.target), first)
		return nil
	case opTry:
		return x.try(e, as[*choice](x, first))
	}
	panic("lift: an operation in the wrong place")
}

// combine finishes an expression whose operands are all known.
func (x *executor) combine(e *expr, args []value) value {
	switch e.op { //nolint:exhaustive // eval sends no others
	case opBuild:
		return x.build(e, args)
	case opBinary:
		return x.binary(e, x.term(args[0]), x.term(args[1]))
	case opCompare:
		return x.compare(e.text, x.concrete(e.args[0].t), args[0], x.concrete(e.args[1].t), args[1])
	case opCall:
		return x.call(e.function, x.concreteAll(e.generics), args...)
	case opApply:
		return x.apply(args[0], args[1:]...)
	case opFormat:
		if x.output != nil {
			return x.formatObserved(e, args)
		}
		return x.format(e, args)
	case opPanic:
		x.panicIf(x.True)
		return nil
	}
	panic("lift: an operation in the wrong place")
}

func (x *executor) build(e *expr, args []value) value {
	if e.t.isOwn() && e.t.def.hasImpl("Drop") {
		x.mustDropQuietly(x.concrete(e.t))
	}
	if e.order == nil {
		return x.variantOf(e.t, e.n, args...)
	}
	fields := make([]value, len(e.t.def.variants[e.n].fields))
	if len(args) > len(e.order) {
		copy(fields, as[*record](x, args[len(e.order)]).fields)
	}
	for i, field := range e.order {
		fields[field] = args[i]
	}
	return x.variantOf(e.t, e.n, fields...)
}

func (x *executor) constant(k *constant, generics []*typ) value {
	if k.impl != nil && k.impl.declares {
		if impl := x.crate.implOf(k.impl.own, generics, x.pos); impl.constant(k.name) != nil {
			k, generics = impl.constant(k.name), impl.args
		}
	}
	if slices.Contains(x.constants, k) || len(x.constants) > maxDepth {
		x.decline("`%s`, which is defined through itself,", k.name)
	}
	x.constants = append(x.constants, k)
	first := len(x.exits)
	v := x.run(k.check(x.pos), generics, nil, nil)
	if len(x.exits) > first {
		decline(k.node.Position(), "a constant whose evaluation fails")
	}
	x.constants = x.constants[:len(x.constants)-1]
	return v
}

// place finds where an expression's value is. A temporary goes into the given slot, unless that is -1.
func (x *executor) place(e *expr, slot int) place {
	switch e.op { //nolint:exhaustive // anything else is a temporary
	case opLocal:
		return x.variable(e.n)
	case opDeref:
		reference := x.eval(e.args[0])
		if x.dead {
			return &valuePlace{reference}
		}
		return x.referent(e.args[0].t, reference)
	case opField:
		return &fieldPlace{base: x.place(e.args[0], slot), field: e.n}
	case opView, opIndex:
		base, t := x.place(e.args[0], slot), x.concrete(e.args[0].t)
		if x.dead {
			return nil
		}
		if t.kind == kindArray {
			base = &listPlace{base, t}
		}
		if e.op == opView {
			return base
		}
		if key := x.keyInto(e); !x.dead {
			x.at(e)
			return x.index(e, base, t, key)
		}
		return nil
	}
	v := x.eval(e)
	if slot < 0 {
		return &valuePlace{v}
	}
	x.cells[x.frame.base+slot] = v
	return x.variable(slot)
}

// keyInto evaluates an index. rustc follows the references on the way to an array only after that, and this executor
// has done so before, so it declines where that makes a difference.
func (x *executor) keyInto(e *expr) (key value) {
	var references []*expr
	isIndexed := false
	for part := e.args[0]; part.isPlace() && part.op != opLocal; part = part.args[0] {
		if part.op == opDeref && part.args[0].isPlace() {
			references = append(references, part.args[0])
		}
		isIndexed = isIndexed || part.op == opIndex && references != nil || references != nil && !part.args[0].isPlace()
	}
	var before []value
	if !isIndexed {
		before = x.evalAll(references)
	}
	if x.changesCells(func() { key = x.eval(e.args[1]) }) && !x.dead && (isIndexed || !slices.Equal(before, x.evalAll(references))) {
		x.decline("an index that changes the reference which it is applied through")
	}
	return key
}

func (x *executor) index(e *expr, base place, t *typ, key value) place {
	collection := x.term(base.load(x))
	switch keyType := x.concrete(e.args[1].t); {
	case t.is(formMap):
		k := x.key(keyType, key)
		x.panicIf(x.Not(x.Has(collection, k)))
		return &elementPlace{base, k, t.last()}
	case keyType.isSpan():
		low, high := x.checkedSpan(keyType, key, x.Len(collection))
		return &slicePlace{base, low, high}
	}
	x.panicIf(x.Not(x.Lt(x.term(key), x.Len(collection))))
	return &elementPlace{base, x.term(key), t.elem()}
}

func (x *executor) assign(e *expr) value {
	var p place
	if e.n == 1 {
		p = x.place(e.args[0], -1)
	}
	v := x.eval(e.args[1])
	if e.n == 0 && !x.dead {
		p = x.place(e.args[0], -1)
	}
	if x.dead {
		return nil
	}
	if x.at(e); e.op == opCompound {
		v = x.binary(e, x.term(p.load(x)), x.term(v))
	}
	p.store(x, v)
	return unit
}

func (x *executor) block(e *expr) value {
	var m *mark
	if e.target != nil && e.target.taken {
		m = x.open(e.target)
	}
	var v value
	for _, statement := range e.args {
		v = x.eval(statement)
	}
	if m != nil {
		return x.close(m, v)
	}
	return v
}

func (x *executor) let(e *expr) value {
	if len(e.args) == 0 {
		return unit
	}
	p := e.patterns[0]
	if p.op == patternBind && p.mode == byValue && p.subs == nil {
		v := x.eval(e.args[0])
		x.cells[x.frame.base+p.n] = v
		return unit
	}
	from := x.place(e.args[0], -1)
	if x.dead {
		return nil
	}
	if matches := x.matchPlace(p, from); len(e.args) == 2 {
		return x.branch(x.Not(matches), func() value { return x.eval(e.args[1]) }, nil)
	}
	return unit
}

func (x *executor) try(e *expr, operand *choice) value {
	t, to := x.concrete(e.args[0].t), x.markOf(e.target)
	good, bad := goodVariant(t), 1-goodVariant(t)
	x.when(x.isVariant(t, operand, bad), func() {
		left := &choice{x.Bool(bad == 1), make([]*record, 2)}
		if left.payloads[bad] = operand.payloads[bad]; bad == failed {
			left.payloads[bad] = &record{[]value{x.convert(t.last(), x.concrete(e.generics[0]), operand.payloads[bad].fields[0])}}
		}
		x.exitIf(x.True, to, left)
	})
	if x.dead = x.dead || operand.payloads[good] == nil; x.dead {
		return nil
	}
	return operand.payloads[good].fields[0]
}
