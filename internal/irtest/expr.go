package irtest

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// wellTyped reports whether e's own operation fits its type and those of its operands.
func (v *validator) wellTyped(e *ir.Expr, args []*ir.Type) bool {
	t := e.Type
	switch e.Op { //nolint:exhaustive // the rest is told apart by its number of operands
	case ir.OpRecord:
		return t.Kind == ir.KindRecord && haveTypes(e.Args, t.Fields)
	case ir.OpSet:
		return t.Kind == ir.KindSet && repeats(args, t.Elem)
	case ir.OpList:
		return t.Kind == ir.KindList && repeats(args, t.Elem)
	case ir.OpMap:
		return t.Kind == ir.KindMap && repeats(args, t.Key, t.Elem)
	case ir.OpIf:
		return slices.EqualFunc(args, []*ir.Type{ir.Bool, t, t}, (*ir.Type).Equal)
	}
	switch len(args) {
	case 0:
		return v.leafTyped(e)
	case 1:
		return unaryTyped(e, args[0])
	default:
		return len(args) == 2 && (scalarTyped(e, args[0], args[1]) || collectionTyped(e, args[0], args[1]))
	}
}

func repeats(types []*ir.Type, pattern ...*ir.Type) bool {
	return slices.EqualFunc(types, slices.Repeat(pattern, len(types)/len(pattern)), (*ir.Type).Equal)
}

func typeOf(vars []ir.Var, name string) *ir.Type {
	for _, variable := range slices.Backward(vars) {
		if variable.Name == name {
			return variable.Type
		}
	}
	return nil
}

func (v *validator) leafTyped(e *ir.Expr) bool {
	switch e.Op { //nolint:exhaustive // anything else is ill-typed here
	case ir.OpConst:
		return e.Type.Contains(e.Value) || e.Type.IsNumber() && e.Value.Form() == ir.FormInt
	case ir.OpState:
		return e.Type.Equal(typeOf(v.speck.State, e.Name)) || e.Type.Equal(typeOf(v.speck.Free, e.Name))
	case ir.OpLocal:
		return e.Type.Equal(typeOf(v.locals, e.Name))
	case ir.OpNow:
		return e.Type.Kind == ir.KindNat
	case ir.OpResult:
		return e.Type.Equal(v.result)
	default:
		return e.Op == ir.OpUnknown
	}
}

func unaryTyped(e *ir.Expr, a *ir.Type) bool {
	t := e.Type
	switch e.Op { //nolint:exhaustive // anything else is ill-typed here
	case ir.OpOld:
		return t.Equal(a)
	case ir.OpNot:
		return t.Kind == ir.KindBool && t.Equal(a)
	case ir.OpNeg:
		return t.Kind == ir.KindInt && a.IsInteger() || t.Kind == ir.KindReal && t.Equal(a)
	case ir.OpConvert:
		return a.IsInteger() && t.IsNumber()
	case ir.OpSome:
		return t.Equal(ir.OptionOf(a))
	case ir.OpUnwrap:
		return a.Equal(ir.OptionOf(t))
	case ir.OpField:
		return t.Equal(typeOf(a.Fields, e.Name))
	case ir.OpToString:
		return t.Kind == ir.KindString && (a.IsInteger() || a.Kind == ir.KindBool || a.Kind == ir.KindEnum)
	case ir.OpSize:
		return t.Kind == ir.KindNat && (isSequence(a) || a.Kind == ir.KindMap || a.Kind == ir.KindString)
	case ir.OpKeys:
		return a.Kind == ir.KindMap && t.Equal(ir.SetOf(a.Key))
	case ir.OpValues:
		return a.Kind == ir.KindMap && t.Equal(ir.SetOf(a.Elem))
	case ir.OpIndices:
		return a.Kind == ir.KindList && t.Equal(ir.ListOf(ir.Nat))
	case ir.OpElements:
		return a.Kind == ir.KindList && t.Equal(ir.SetOf(a.Elem))
	default:
		return e.Op == ir.OpSum && isSequence(a) && isArithmetic(t, a.Elem, a.Elem)
	}
}

// isArithmetic reports whether t is the type of an arithmetic operation on a and b.
func isArithmetic(t, a, b *ir.Type) bool {
	if !a.IsInteger() || !b.IsInteger() {
		return t.Kind == ir.KindReal && t.Equal(a) && t.Equal(b)
	}
	if a.Kind == ir.KindInt || b.Kind == ir.KindInt {
		return t.Kind == ir.KindInt
	}
	return t.Kind == ir.KindNat
}

func areComparable(a, b *ir.Type) bool { return a.Equal(b) || a.IsInteger() && b.IsInteger() }

func scalarTyped(e *ir.Expr, a, b *ir.Type) bool {
	t := e.Type
	isBool := t.Kind == ir.KindBool
	switch e.Op { //nolint:exhaustive // anything else is ill-typed here
	case ir.OpAnd, ir.OpOr, ir.OpImplies:
		return isBool && t.Equal(a) && t.Equal(b)
	case ir.OpLet:
		return t.Equal(b)
	case ir.OpEq, ir.OpNe:
		return isBool && areComparable(a, b)
	case ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
		return isBool && areComparable(a, b) && (a.IsNumber() || a.Kind == ir.KindString)
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMin, ir.OpMax:
		return isArithmetic(t, a, b)
	case ir.OpMod:
		return t.IsInteger() && isArithmetic(t, a, b)
	case ir.OpOrElse:
		return a.Equal(ir.OptionOf(t)) && t.Equal(b)
	case ir.OpWith:
		return t.Equal(a) && b.Equal(typeOf(a.Fields, e.Name))
	default:
		return e.Op == ir.OpSubstring && isBool && a.Kind == ir.KindString && a.Equal(b)
	}
}

func collectionTyped(e *ir.Expr, a, b *ir.Type) bool {
	t := e.Type
	isBool := t.Kind == ir.KindBool
	switch e.Op { //nolint:exhaustive // anything else is ill-typed here
	case ir.OpForall, ir.OpExists:
		return isBool && isSequence(a) && t.Equal(b)
	case ir.OpRange:
		return t.Kind == ir.KindList && (t.Elem.IsInteger() && a.IsInteger() && b.IsInteger() || t.Elem.Kind == ir.KindOpaque && e.IsWholeType())
	case ir.OpIndex:
		return a.Equal(ir.MapOf(b, t)) || a.Equal(ir.ListOf(t)) && b.IsInteger()
	case ir.OpIn:
		return isBool && (isSequence(b) && areComparable(a, b.Elem) || b.Kind == ir.KindMap && areComparable(a, b.Key))
	case ir.OpUnion:
		return t.Kind == ir.KindSet && t.Equal(a) && t.Equal(b)
	case ir.OpDiff:
		return b.Kind == ir.KindSet && t.Equal(a) && (a.Equal(b) || a.Key.Equal(b.Elem))
	case ir.OpSubset:
		return isBool && a.Kind == ir.KindSet && a.Equal(b)
	case ir.OpConcat:
		return (t.Kind == ir.KindList || t.Kind == ir.KindString) && t.Equal(a) && t.Equal(b)
	case ir.OpTake:
		return t.Kind == ir.KindList && t.Equal(a) && b.IsInteger()
	default:
		return e.Op == ir.OpFill && a.Kind == ir.KindSet && t.Equal(ir.MapOf(a.Elem, b))
	}
}
