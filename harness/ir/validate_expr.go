package ir

import "slices"

// wellTyped reports whether e's own operation fits its type and those of its operands.
func (v *validator) wellTyped(e *Expr, args []*Type) bool {
	t := e.Type
	switch e.Op { //nolint:exhaustive // the rest is told apart by its number of operands
	case OpRecord:
		return t.Kind == KindRecord && haveTypes(e.Args, t.Fields)
	case OpSet:
		return t.Kind == KindSet && repeats(args, t.Elem)
	case OpList:
		return t.Kind == KindList && repeats(args, t.Elem)
	case OpMap:
		return t.Kind == KindMap && repeats(args, t.Key, t.Elem)
	case OpIf:
		return slices.EqualFunc(args, []*Type{Bool, t, t}, (*Type).Equal)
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

func repeats(types []*Type, pattern ...*Type) bool {
	return slices.EqualFunc(types, slices.Repeat(pattern, len(types)/len(pattern)), (*Type).Equal)
}

func typeOf(vars []Var, name string) *Type {
	for _, variable := range slices.Backward(vars) {
		if variable.Name == name {
			return variable.Type
		}
	}
	return nil
}

func (v *validator) leafTyped(e *Expr) bool {
	switch e.Op { //nolint:exhaustive // anything else is ill-typed here
	case OpConst:
		return e.Type.Contains(e.Value) || e.Type.IsNumber() && e.Value.form == FormInt
	case OpState:
		return e.Type.Equal(typeOf(v.speck.State, e.Name)) || e.Type.Equal(typeOf(v.speck.Free, e.Name))
	case OpLocal:
		return e.Type.Equal(typeOf(v.locals, e.Name))
	case OpNow:
		return e.Type.Kind == KindNat
	case OpResult:
		return e.Type.Equal(v.result)
	default:
		return e.Op == OpUnknown
	}
}

func unaryTyped(e *Expr, a *Type) bool {
	t := e.Type
	switch e.Op { //nolint:exhaustive // anything else is ill-typed here
	case OpOld:
		return t.Equal(a)
	case OpNot:
		return t.Kind == KindBool && t.Equal(a)
	case OpNeg:
		return t.Kind == KindInt && a.IsInteger() || t.Kind == KindReal && t.Equal(a)
	case OpConvert:
		return a.IsInteger() && t.IsNumber()
	case OpSome:
		return t.Equal(OptionOf(a))
	case OpUnwrap:
		return a.Equal(OptionOf(t))
	case OpField:
		return t.Equal(typeOf(a.Fields, e.Name))
	case OpToString:
		return t.Kind == KindString && (a.IsInteger() || a.Kind == KindBool || a.Kind == KindEnum)
	case OpSize:
		return t.Kind == KindNat && (isSequence(a) || a.Kind == KindMap || a.Kind == KindString)
	case OpKeys:
		return a.Kind == KindMap && t.Equal(SetOf(a.Key))
	case OpValues:
		return a.Kind == KindMap && t.Equal(SetOf(a.Elem))
	case OpIndices:
		return a.Kind == KindList && t.Equal(ListOf(Nat))
	case OpElements:
		return a.Kind == KindList && t.Equal(SetOf(a.Elem))
	default:
		return e.Op == OpSum && isSequence(a) && isArithmetic(t, a.Elem, a.Elem)
	}
}

// isArithmetic reports whether t is the type of an arithmetic operation on a and b.
func isArithmetic(t, a, b *Type) bool {
	if !a.IsInteger() || !b.IsInteger() {
		return t.Kind == KindReal && t.Equal(a) && t.Equal(b)
	}
	if a.Kind == KindInt || b.Kind == KindInt {
		return t.Kind == KindInt
	}
	return t.Kind == KindNat
}

func areComparable(a, b *Type) bool { return a.Equal(b) || a.IsInteger() && b.IsInteger() }

func scalarTyped(e *Expr, a, b *Type) bool {
	t := e.Type
	isBool := t.Kind == KindBool
	switch e.Op { //nolint:exhaustive // anything else is ill-typed here
	case OpAnd, OpOr, OpImplies:
		return isBool && t.Equal(a) && t.Equal(b)
	case OpLet:
		return t.Equal(b)
	case OpEq, OpNe:
		return isBool && areComparable(a, b)
	case OpLt, OpLe, OpGt, OpGe:
		return isBool && areComparable(a, b) && (a.IsNumber() || a.Kind == KindString)
	case OpAdd, OpSub, OpMul, OpDiv, OpMin, OpMax:
		return isArithmetic(t, a, b)
	case OpMod:
		return t.IsInteger() && isArithmetic(t, a, b)
	case OpOrElse:
		return a.Equal(OptionOf(t)) && t.Equal(b)
	case OpWith:
		return t.Equal(a) && b.Equal(typeOf(a.Fields, e.Name))
	default:
		return e.Op == OpSubstring && isBool && a.Kind == KindString && a.Equal(b)
	}
}

func collectionTyped(e *Expr, a, b *Type) bool {
	t := e.Type
	isBool := t.Kind == KindBool
	switch e.Op { //nolint:exhaustive // anything else is ill-typed here
	case OpForall, OpExists:
		return isBool && isSequence(a) && t.Equal(b)
	case OpRange:
		return t.Kind == KindList && (t.Elem.IsInteger() && a.IsInteger() && b.IsInteger() || t.Elem.Kind == KindOpaque && e.IsWholeType())
	case OpIndex:
		return a.Equal(MapOf(b, t)) || a.Equal(ListOf(t)) && b.IsInteger()
	case OpIn:
		return isBool && (isSequence(b) && areComparable(a, b.Elem) || b.Kind == KindMap && areComparable(a, b.Key))
	case OpUnion:
		return t.Kind == KindSet && t.Equal(a) && t.Equal(b)
	case OpDiff:
		return b.Kind == KindSet && t.Equal(a) && (a.Equal(b) || a.Key.Equal(b.Elem))
	case OpSubset:
		return isBool && a.Kind == KindSet && a.Equal(b)
	case OpConcat:
		return (t.Kind == KindList || t.Kind == KindString) && t.Equal(a) && t.Equal(b)
	case OpTake:
		return t.Kind == KindList && t.Equal(a) && b.IsInteger()
	default:
		return e.Op == OpFill && a.Kind == KindSet && t.Equal(MapOf(a.Elem, b))
	}
}
