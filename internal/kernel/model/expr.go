package model

import (
	"fmt"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func (r *run) values(exprs []*ir.Expr) []*term.Term {
	values := make([]*term.Term, len(exprs))
	for i, e := range exprs {
		values[i] = r.value(e)
	}
	return values
}

// valueIf evaluates an operand that is skipped unless cond holds.
func (r *run) valueIf(cond *term.Term, e *ir.Expr) *term.Term {
	defer func(live *term.Term) { r.live = live }(r.live)
	r.live = r.b.And(r.live, cond)
	return r.value(e)
}

// value evaluates an expression, noting where that is undefined.
func (r *run) value(e *ir.Expr) *term.Term {
	b := r.b
	switch e.Op {
	case ir.OpConst:
		if e.Type.Kind == ir.KindReal {
			return b.Const(r.sortOf(e.Type), e.Value.ToReal(r.Reals))
		}
		return r.checked(b.Const(r.sortOf(e.Type), e.Value), e.Type)
	case ir.OpState, ir.OpLocal:
		return *r.slot(e)
	case ir.OpNow:
		return r.Clock
	case ir.OpResult:
		return r.result
	case ir.OpUnknown:
		return b.Unknown(r.sortOf(e.Type), ir.Note{Pos: e.Pos, Message: e.Name}.String())
	case ir.OpOld:
		defer func(state []*term.Term) { r.state = state }(r.state)
		r.state = r.before
		return r.value(e.Args[0])
	case ir.OpAnd:
		left := r.value(e.Args[0])
		return b.And(left, r.valueIf(left, e.Args[1]))
	case ir.OpOr:
		left := r.value(e.Args[0])
		return b.Or(left, r.valueIf(b.Not(left), e.Args[1]))
	case ir.OpImplies:
		left := r.value(e.Args[0])
		return b.Implies(left, r.valueIf(left, e.Args[1]))
	case ir.OpIf:
		cond := r.value(e.Args[0])
		return b.Ite(cond, r.valueIf(cond, e.Args[1]), r.valueIf(b.Not(cond), e.Args[2]))
	case ir.OpLet:
		r.bind(e.Name, r.value(e.Args[0]))
		defer func() { r.locals = r.locals[:len(r.locals)-1] }()
		return r.value(e.Args[1])
	case ir.OpForall, ir.OpExists:
		return r.quantifier(e)
	case ir.OpSize, ir.OpSum:
		return r.checked(r.total(e), e.Type)
	case ir.OpIn:
		return r.membership(r.value(e.Args[0]), e.Args[1])
	case ir.OpNot, ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
		return r.comparison(e.Op, r.values(e.Args))
	case ir.OpNeg, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMod, ir.OpMin, ir.OpMax, ir.OpConvert:
		return r.arithmetic(e, r.values(e.Args))
	case ir.OpSome, ir.OpUnwrap, ir.OpOrElse, ir.OpRecord, ir.OpField, ir.OpWith, ir.OpToString, ir.OpSubstring:
		return r.structure(e, r.values(e.Args))
	case ir.OpSet, ir.OpList, ir.OpMap, ir.OpRange, ir.OpIndex, ir.OpKeys, ir.OpValues, ir.OpIndices, ir.OpElements,
		ir.OpUnion, ir.OpDiff, ir.OpSubset, ir.OpConcat, ir.OpTake, ir.OpFill:
		return r.collection(e, r.values(e.Args))
	}
	panic(unhandled(e.Op))
}

func unhandled(op ir.Op) string { return fmt.Sprintf("model: no case for operation %d here", op) }

func (r *run) comparison(op ir.Op, args []*term.Term) *term.Term {
	switch b := r.b; op { //nolint:exhaustive // the default panics
	case ir.OpNot:
		return b.Not(args[0])
	case ir.OpEq:
		return b.Equals(args[0], args[1])
	case ir.OpNe:
		return b.Not(b.Equals(args[0], args[1]))
	case ir.OpLt:
		return b.Lt(args[0], args[1])
	case ir.OpLe:
		return b.Le(args[0], args[1])
	case ir.OpGt:
		return b.Lt(args[1], args[0])
	case ir.OpGe:
		return b.Le(args[1], args[0])
	default:
		panic(unhandled(op))
	}
}

func (r *run) arithmetic(e *ir.Expr, args []*term.Term) *term.Term {
	switch b := r.b; e.Op { //nolint:exhaustive // the default panics
	case ir.OpNeg:
		return r.checked(b.Neg(args[0]), e.Type)
	case ir.OpAdd:
		return r.checked(b.Add(args[0], args[1]), e.Type)
	case ir.OpSub:
		return r.checked(b.Sub(args[0], args[1]), e.Type)
	case ir.OpMul:
		return r.checked(b.Mul(args[0], args[1]), e.Type)
	case ir.OpMin:
		return r.checkedIfMixed(b.Min(args[0], args[1]), e)
	case ir.OpMax:
		return r.checkedIfMixed(b.Max(args[0], args[1]), e)
	case ir.OpConvert:
		return r.checked(b.Convert(args[0], r.sortOf(e.Type)), e.Type)
	case ir.OpDiv, ir.OpMod:
		return r.division(e, args[0], args[1])
	default:
		panic(unhandled(e.Op))
	}
}

// checkedIfMixed is for an operation whose result fits whenever its operands do and are of its own type.
func (r *run) checkedIfMixed(value *term.Term, e *ir.Expr) *term.Term {
	if e.Args[0].Type.Kind == e.Type.Kind && e.Args[1].Type.Kind == e.Type.Kind {
		return value
	}
	return r.checked(value, e.Type)
}

func (r *run) division(e *ir.Expr, x, y *term.Term) *term.Term {
	b := r.b
	r.fail(b.Equals(y, b.Zero(y.Sort)))
	// A computed Nat can be negative, after an overflow; one that is read as it came cannot.
	euclidean := x.Sort != term.Int || r.nats[x]
	switch {
	case e.Op == ir.OpMod && euclidean:
		return b.Mod(x, y)
	case e.Op == ir.OpMod:
		return b.Rem(x, y)
	case euclidean:
		return r.checkedIfMixed(b.Div(x, y), e)
	case e.Type.Kind == ir.KindNat:
		return b.Quo(x, y)
	default:
		return r.checked(b.Quo(x, y), e.Type)
	}
}

func (r *run) unwrap(optional *term.Term) *term.Term {
	r.fail(r.b.Not(r.b.IsSome(optional)))
	return r.b.Unwrap(optional)
}

func (r *run) structure(e *ir.Expr, args []*term.Term) *term.Term {
	switch b := r.b; e.Op { //nolint:exhaustive // the default panics
	case ir.OpSome:
		return b.Some(args[0])
	case ir.OpUnwrap:
		return r.unwrap(args[0])
	case ir.OpOrElse:
		return b.Ite(b.IsSome(args[0]), b.Unwrap(args[0]), args[1])
	case ir.OpRecord:
		return b.Tuple(args...)
	case ir.OpField:
		return b.Field(args[0], ir.IndexOf(e.Args[0].Type.Fields, e.Name))
	case ir.OpWith:
		return b.With(args[0], ir.IndexOf(e.Type.Fields, e.Name), args[1])
	case ir.OpToString:
		return r.text(args[0], e.Args[0])
	case ir.OpSubstring:
		return b.Within(term.OpSubstring, args[0], args[1])
	default:
		panic(unhandled(e.Op))
	}
}

func (r *run) text(value *term.Term, e *ir.Expr) *term.Term {
	b := r.b
	switch {
	case e.Type.Kind == ir.KindString:
		return value
	case e.Type.Kind == ir.KindBool:
		return b.Ite(value, b.Text("true"), b.Text("false"))
	case e.Type.IsInteger():
		return b.Decimal(value)
	case e.Type.Kind != ir.KindEnum:
		return b.Unknown(term.String, ir.Note{Pos: e.Pos, Message: "a " + e.Type.String() + " as text"}.String())
	}
	last := len(e.Type.Variants) - 1
	text := b.Text(ir.SnakeCase(e.Type.Variants[last]))
	for i := last - 1; i >= 0; i-- {
		text = b.Ite(b.Eq(value, b.Int(int64(i))), b.Text(ir.SnakeCase(e.Type.Variants[i])), text)
	}
	return text
}
