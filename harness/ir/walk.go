package ir

import (
	"iter"
	"slices"
)

// All yields e and every expression inside it, parents first.
func (e *Expr) All() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { e.walk(yield) }
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	return yield(e) && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.walk(yield) })
}

// Contains reports whether e or any expression inside it satisfies match.
func (e *Expr) Contains(match func(*Expr) bool) bool {
	return !e.walk(func(part *Expr) bool { return !match(part) })
}

// Equal reports whether two expressions are the same, positions aside.
func (e *Expr) Equal(f *Expr) bool {
	if e == nil || f == nil {
		return e == f
	}
	return e.Op == f.Op && e.Name == f.Name && e.Type.Equal(f.Type) && e.Value.Equal(f.Value) &&
		slices.EqualFunc(e.Args, f.Args, (*Expr).Equal)
}

// IsWholeType reports whether e is the range of all values of a type, as under "forall k in Nat".
func (e *Expr) IsWholeType() bool {
	if e.Op != OpRange {
		return false
	}
	low, high, _ := e.Type.Elem.Bounds()
	return e.Args[0].Op == OpConst && e.Args[0].Value.Equal(low) && e.Args[1].Op == OpConst && e.Args[1].Value.Equal(high)
}

// CanBeUndefined reports whether e holds an operation that is undefined on some operands.
func (e *Expr) CanBeUndefined() bool {
	return e.Contains(func(part *Expr) bool {
		switch part.Op {
		case OpDiv, OpMod, OpUnwrap, OpIndex:
			return true
		case OpNeg, OpAdd, OpSub, OpMul, OpSum, OpConvert:
			return part.Type.IsInteger()
		case OpMin, OpMax:
			return !part.Args[0].Type.Equal(part.Args[1].Type)
		case OpConst, OpState, OpLocal, OpNow, OpResult, OpUnknown, OpOld, OpNot, OpAnd, OpOr, OpImplies, OpIf, OpLet,
			OpForall, OpExists, OpEq, OpNe, OpLt, OpLe, OpGt, OpGe, OpSome, OpOrElse, OpRecord, OpField, OpWith, OpToString,
			OpSubstring, OpSet, OpList, OpMap, OpRange, OpIn, OpSize, OpKeys, OpValues, OpIndices, OpElements, OpUnion, OpDiff,
			OpSubset, OpConcat, OpTake, OpFill:
		}
		return false
	})
}

// Statements yields every statement of a body, nested ones included, in source
// order. It does not follow an [Invoke].
func Statements(body []Stmt) iter.Seq[Stmt] {
	return func(yield func(Stmt) bool) { walkStatements(body, yield) }
}

func walkStatements(body []Stmt, yield func(Stmt) bool) bool {
	for _, stmt := range body {
		more := yield(stmt)
		switch s := stmt.(type) {
		case *If:
			more = more && walkStatements(s.Then, yield) && walkStatements(s.Else, yield)
		case *For:
			more = more && walkStatements(s.Body, yield)
		}
		if !more {
			return false
		}
	}
	return true
}

// Operands lists a statement's own expressions in the order of their evaluation.
func Operands(stmt Stmt) []*Expr {
	switch s := stmt.(type) {
	case *Require:
		return []*Expr{s.Cond}
	case *Let:
		return []*Expr{s.Value}
	case *Assign:
		return []*Expr{s.Value, s.Target}
	case *If:
		return []*Expr{s.Cond}
	case *For:
		return []*Expr{s.Over}
	case *Return:
		if s.Value != nil {
			return []*Expr{s.Value}
		}
	case *Emit:
		return s.Values
	case *Invoke:
		return s.Args
	}
	return nil
}

// Expressions yields every expression and subexpression of a body.
func Expressions(body []Stmt) iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) {
		walkStatements(body, func(stmt Stmt) bool {
			return !slices.ContainsFunc(Operands(stmt), func(e *Expr) bool { return !e.walk(yield) })
		})
	}
}

// Expressions yields every expression and subexpression of init, the actions and the properties.
func (s *Speck) Expressions() iter.Seq[*Expr] {
	body, properties := slices.Clone(s.Init), slices.Clone(s.Properties)
	for _, action := range s.Actions {
		body = append(body, action.Body...)
		properties = append(properties, action.Postconditions...)
	}
	for _, property := range properties {
		body = append(body, &Require{Cond: property.Cond})
	}
	return Expressions(body)
}

// Root is the variable at the bottom of an assignment's target.
func (e *Expr) Root() *Expr {
	for len(e.Args) > 0 {
		e = e.Args[0]
	}
	return e
}

// ReadsClock reports whether anything in the speck calls now().
func (s *Speck) ReadsClock() bool {
	for e := range s.Expressions() {
		if e.Op == OpNow {
			return true
		}
	}
	return false
}

// Returns reports whether no path runs off the end of a body: each meets a
// return, a require false or pseudo-code.
func Returns(body []Stmt) bool {
	return slices.ContainsFunc(body, func(stmt Stmt) bool {
		switch s := stmt.(type) {
		case *Return, *Unmodelled:
			return true
		case *Require:
			return s.Cond.Op == OpConst && !s.Cond.Value.Bool()
		case *If:
			return Returns(s.Then) && Returns(s.Else)
		default:
			return false
		}
	})
}
