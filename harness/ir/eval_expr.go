package ir

import (
	"strconv"
	"strings"
)

// copiesPerOperation is how many elements or bytes can be copied for the work of one operation.
const copiesPerOperation = 8

func (r *run) eval(e *Expr) Value {
	value := r.compute(e)
	r.spend(1+value.Bulk()/copiesPerOperation, e.Pos)
	if r.overflow == nil && e.Type.IsInteger() && !e.Type.Contains(value) {
		r.overflow = e
	}
	return value
}

// Bulk is the size of a string in bytes, or of a number in units of 16 bits. Either can grow without bound.
func (v Value) Bulk() int {
	switch {
	case v.box == nil:
		return 0
	case v.form == FormInt:
		return v.box.wide.BitLen() / 16
	case v.form == FormRational:
		return (v.Rational().Num().BitLen() + v.Rational().Denom().BitLen()) / 16
	default:
		return len(v.box.text)
	}
}

func (r *run) evalAll(exprs []*Expr) []Value {
	values := make([]Value, len(exprs))
	for i, e := range exprs {
		values[i] = r.eval(e)
	}
	return values
}

func (r *run) compute(e *Expr) Value {
	switch e.Op {
	case OpConst:
		if e.Type.Kind == KindReal {
			return e.Value.ToReal(r.Reals)
		}
		return e.Value
	case OpState, OpLocal:
		return *r.variable(e)
	case OpNow:
		if r.starting && !r.Supposing {
			panic(halt{Unknown, Note{e.Pos, "the clock has no reading during init"}})
		}
		return NatValue(r.now)
	case OpResult:
		return r.result
	case OpUnknown:
		if r.Supposing {
			return e.Type.Zero(r.Reals)
		}
		panic(halt{Unknown, Note{e.Pos, "pseudo-code: " + e.Name}})
	case OpOld:
		current := r.state
		r.state = r.old
		value := r.eval(e.Args[0])
		r.state = current
		return value
	case OpAnd:
		return BoolValue(r.eval(e.Args[0]).Bool() && r.eval(e.Args[1]).Bool())
	case OpOr:
		return BoolValue(r.eval(e.Args[0]).Bool() || r.eval(e.Args[1]).Bool())
	case OpImplies:
		return BoolValue(!r.eval(e.Args[0]).Bool() || r.eval(e.Args[1]).Bool())
	case OpIf:
		if r.eval(e.Args[0]).Bool() {
			return r.eval(e.Args[1])
		}
		return r.eval(e.Args[2])
	case OpLet:
		return r.evalWith(e.Name, r.eval(e.Args[0]), e.Args[1])
	case OpForall, OpExists:
		return r.quantify(e)
	case OpIn:
		return r.member(e)
	case OpSize:
		return r.size(e.Args[0])
	case OpSum:
		return r.sum(e)
	case OpRange, OpRecord, OpSet, OpList, OpMap:
		return r.construct(e)
	case OpNot, OpNeg, OpConvert, OpSome, OpUnwrap, OpField, OpToString, OpKeys, OpValues, OpIndices, OpElements:
		return r.unary(e, r.eval(e.Args[0]))
	case OpEq, OpNe, OpLt, OpLe, OpGt, OpGe, OpAdd, OpSub, OpMul, OpDiv, OpMod, OpMin, OpMax, OpOrElse, OpWith, OpSubstring,
		OpIndex, OpUnion, OpDiff, OpSubset, OpConcat, OpTake, OpFill:
		return r.binary(e, r.eval(e.Args[0]), r.eval(e.Args[1]))
	}
	panic(unhandled(e.Op))
}

func (r *run) evalWith(name string, value Value, body *Expr) Value {
	r.bind(name, value)
	result := r.eval(body)
	r.unbindTo(len(r.locals) - 1)
	return result
}

func (r *run) unary(e *Expr, a Value) Value {
	switch e.Op { //nolint:exhaustive // the default panics
	case OpNot:
		return BoolValue(!a.Bool())
	case OpNeg:
		return negate(a)
	case OpConvert:
		if e.Type.Kind == KindReal {
			return a.ToReal(r.Reals)
		}
		return a
	case OpSome:
		return SomeValue(a)
	case OpUnwrap:
		return unwrap(e, a)
	case OpField:
		return a.Items()[IndexOf(e.Args[0].Type.Fields, e.Name)]
	case OpToString:
		return StringValue(toString(e.Args[0].Type, a))
	default:
		r.spend(len(a.Items())/copiesPerOperation, e.Pos)
		return view(e.Op, a)
	}
}

func (r *run) binary(e *Expr, a, b Value) Value {
	switch e.Op { //nolint:exhaustive // the default panics
	case OpEq, OpNe, OpLt, OpLe, OpGt, OpGe:
		return BoolValue(compares(e.Op, a, b))
	case OpAdd, OpSub, OpMul, OpDiv, OpMod, OpMin, OpMax:
		if (e.Op == OpDiv || e.Op == OpMod) && isZero(b) {
			panic(stuck(e, "division by zero"))
		}
		return arithmetic(e.Op, a, b)
	case OpOrElse:
		if content := a.Items(); len(content) > 0 {
			return content[0]
		}
		return b
	case OpWith:
		return a.WithItem(IndexOf(e.Type.Fields, e.Name), b)
	case OpSubstring:
		return BoolValue(strings.Contains(a.Text(), b.Text()))
	case OpIndex:
		return index(e, a, b)
	default:
		r.spend((len(a.Items())+len(b.Items()))/copiesPerOperation, e.Pos)
		return combine(e.Op, a, b)
	}
}

func unwrap(e *Expr, optional Value) Value {
	if len(optional.Items()) == 0 {
		panic(stuck(e, "the value is null"))
	}
	return optional.Items()[0]
}

func toString(t *Type, v Value) string {
	switch t.Kind { //nolint:exhaustive // the default panics
	case KindBool:
		return strconv.FormatBool(v.Bool())
	case KindEnum:
		return SnakeCase(t.Variants[v.small])
	case KindString:
		return v.Text()
	case KindNat, KindInt, KindByte:
		return v.Big().String()
	default:
		panic(unhandled(t.Kind))
	}
}
