package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// concrete fills in the generics of the running function.
func (x *executor) concrete(t *typ) *typ {
	if x.frame.generics == nil {
		return t
	}
	if t = t.with(x.frame.generics); t.isHuge() {
		x.decline("a type this large")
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
		x.pos = e.pos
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
		return x.constant(e.constant)
	case opBorrow:
		if !e.t.mut {
			return x.eval(e.args[0])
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
	case opIf, opAnd, opOr, opFor, opField, opDeref, opView, opRepeat, opUnary, opCast, opIterate, opJump, opTry:
		if first := x.eval(e.args[0]); !x.dead {
			x.at(e)
			return x.after(e, first)
		}
		return nil
	}
	if args := x.evalAll(e.args); !x.dead {
		x.at(e)
		return x.combine(e, args)
	}
	return nil
}

// after finishes an expression whose first operand is known.
func (x *executor) after(e *expr, first value) value {
	second := func() value { return x.eval(e.args[1]) }
	switch e.op {
	case opField:
		return as[*record](x, first).fields[e.n]
	case opDeref:
		if e.args[0].t.mut {
			return as[place](x, first).load(x)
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
		x.spend(e.t.n)
		return &record{slices.Repeat([]value{first}, e.t.n)}
	case opUnary:
		return x.unary(e, x.term(first))
	case opCast:
		return x.cast(x.concrete(e.args[0].t), x.concrete(e.t), first)
	case opIterate:
		return x.iterate(x.concrete(e.args[0].t), first)
	case opFor:
		m := x.open(e.target)
		x.each(as[*iterator](x, first), func(item value) {
			x.matchValue(e.patterns[0], item)
			x.passOf(e, e.args[1])
		})
		return x.close(m, unit)
	case opJump:
		x.exitIf(x.True, x.markOf(e.target), first)
		return nil
	default:
		return x.try(e, as[*choice](x, first))
	}
}

// combine finishes an expression whose operands are all known.
func (x *executor) combine(e *expr, args []value) value {
	switch e.op {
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
		return x.format(e, args)
	default:
		x.panicIf(x.True)
		return nil
	}
}

func (x *executor) build(e *expr, args []value) value {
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

func (x *executor) constant(k *constant) value {
	if slices.Contains(x.constants, k) || len(x.constants) > maxDepth {
		x.decline("`%s`, which is defined through itself,", k.name)
	}
	x.constants = append(x.constants, k)
	first := len(x.exits)
	v := x.run(k.check(x.pos), nil, nil, nil)
	if len(x.exits) > first {
		decline(k.node.Position(), "a constant whose evaluation fails")
	}
	x.constants = x.constants[:len(x.constants)-1]
	return v
}

// place finds where an expression's value is. A temporary goes into the given slot, unless that is -1.
func (x *executor) place(e *expr, slot int) place {
	switch e.op {
	case opLocal:
		return x.variable(e.n)
	case opDeref:
		reference := x.eval(e.args[0])
		if x.dead || !e.args[0].t.mut {
			return &valuePlace{reference}
		}
		return as[place](x, reference)
	case opField:
		return &fieldPlace{base: x.place(e.args[0], slot), field: e.n}
	case opView, opIndex:
		base, t := x.place(e.args[0], slot), x.concrete(e.args[0].t)
		if t.kind == kindArray {
			base = &listPlace{base, t}
		}
		if e.op == opView {
			return base
		}
		if key := x.eval(e.args[1]); !x.dead {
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
	beyond := x.Not(x.Lt(x.term(key), x.Len(collection)))
	if t.kind == kindArray {
		x.lint(beyond, e.args[1])
	}
	x.panicIf(beyond)
	return &elementPlace{base, x.term(key), t.elem()}
}

// lint declines a certain panic among operands that rustc can work out, since it may refuse to compile that.
func (x *executor) lint(panics *term.Term, operands ...*expr) {
	if panics == x.True && len(x.constants) == 0 && !slices.ContainsFunc(operands, (*expr).isVariable) {
		x.decline("an operation on constants that always panics, which rustc may refuse,")
	}
}

// isVariable reports whether rustc's lints do not know the value of e.
func (e *expr) isVariable() bool {
	switch e.op {
	case opLiteral, opConstant, opLocal, opField, opIndex, opBuild, opUnary, opBinary, opCompare, opCast:
		return e.varies || slices.ContainsFunc(e.args, (*expr).isVariable)
	}
	return true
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
	good, bad := ok, failed
	if t.def == std().option {
		good, bad = some, none
	}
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
