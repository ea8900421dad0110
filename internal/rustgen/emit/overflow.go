package emit

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// A release build wraps where a dev build panics. Code that is to be right in both
// checks each operation that can overflow, unless a guard has just ruled that out.

var checkedMethods = map[ir.Op]string{ir.OpAdd: "checked_add", ir.OpSub: "checked_sub", ir.OpMul: "checked_mul", ir.OpNeg: "checked_neg"}

func checked(op ir.Op, receiver code, args ...string) code {
	return receiver.call(checkedMethods[op], args...).call("expect", `"overflow"`)
}

// needsCheck reports whether an operation must be written with a check.
func (f *function) needsCheck(e *ir.Expr) bool {
	isLiteral := lists.All(e.Args, func(arg *ir.Expr) bool { return arg.Op == ir.OpConst })
	return f.wraps && e.Type.IsInteger() && checkedMethods[e.Op] != "" && e != f.guarded && (!isLiteral || f.mayPanicAtCompileTime(e))
}

// noteGuards keeps the list of the comparisons that guards have passed, and that still hold at a statement.
// It marks the value of an assignment that they keep in range.
func (f *function) noteGuards(stmt ir.Stmt) {
	forget := func(variable *ir.Expr) {
		f.passed = slices.DeleteFunc(f.passed, func(guard *ir.Expr) bool { return mentions(guard, variable) })
	}
	switch s := stmt.(type) {
	case *ir.Require:
		f.passed = append(f.passed, conjuncts(s.Cond)...)
	case *ir.Assign:
		if f.guarded = nil; slices.ContainsFunc(f.passed, func(guard *ir.Expr) bool { return keepsInRange(guard, s.Value) }) {
			f.guarded = s.Value
		}
		forget(s.Target.Root())
	case *ir.Let:
		forget(&ir.Expr{Op: ir.OpLocal, Name: s.Name})
	default:
		f.passed, f.guarded = nil, nil
	}
}

func conjuncts(cond *ir.Expr) []*ir.Expr {
	if cond.Op == ir.OpAnd {
		return append(conjuncts(cond.Args[0]), conjuncts(cond.Args[1])...)
	}
	return []*ir.Expr{cond}
}

// keepsInRange reports whether a comparison that holds, and so was worked out without overflow, rules out one in e.
func keepsInRange(guard, e *ir.Expr) bool {
	if guard.Op != ir.OpLt && guard.Op != ir.OpLe && guard.Op != ir.OpGt && guard.Op != ir.OpGe || e.Op != ir.OpAdd && e.Op != ir.OpSub {
		return false
	}
	low, high, strict := guard.Args[0], guard.Args[1], guard.Op == ir.OpLt || guard.Op == ir.OpGt
	if guard.Op == ir.OpGt || guard.Op == ir.OpGe {
		low, high = high, low
	}
	a, b := e.Args[0], e.Args[1]
	byOne := strict && b.Op == ir.OpConst && b.Value.Equal(ir.IntValue(1)) && a.Type.Equal(e.Type) && widens(low, e.Type) && widens(high, e.Type)
	switch {
	case low.Equal(e) || high.Equal(e):
		return true
	case e.Op == ir.OpAdd:
		return byOne && low.Equal(a)
	default:
		return high.Equal(a) && (byOne || e.Type.Kind == ir.KindNat && low.Equal(b))
	}
}
