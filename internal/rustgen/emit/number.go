package emit

import (
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

var arithmeticOperators = [...]string{
	ir.OpAdd: "+", ir.OpSub: "-", ir.OpMul: "*", ir.OpDiv: "/", ir.OpMod: "%", ir.OpMin: "min", ir.OpMax: "max",
}

// widens reports whether every value that the number e can have is one of t.
func widens(e *ir.Expr, t *ir.Type) bool {
	return e.Type.Kind == t.Kind || e.Type.Kind == ir.KindByte || e.Op == ir.OpConst && t.Contains(e.Value)
}

// widened writes the number e as a t, if it [widens].
func (f *function) widened(e *ir.Expr, t *ir.Type) (code, bool) {
	switch {
	case !widens(e, t):
		return code{}, false
	case e.Type.Kind == t.Kind:
		return f.expr(e), true
	case e.Op == ir.OpConst:
		return f.constant(e, t), true
	default:
		return f.operand(e).cast(Primitive(t)), true
	}
}

// exact writes an integer as an i128, which holds every Nat and Int and their sums and products.
func (f *function) exact(e *ir.Expr) code {
	if e.Op == ir.OpConst {
		return code{text: e.Value.Big().String() + "i128", prec: rust.Prefixing}
	}
	return f.operand(e).cast("i128")
}

func narrowed(wide code, t *ir.Type) code {
	return atom(Primitive(t) + "::try_from(" + wide.text + ")").call("unwrap")
}

func (f *function) converted(e *ir.Expr, t *ir.Type) code {
	switch {
	case t.Kind == ir.KindReal && e.Op == ir.OpConst:
		return f.constant(e, t)
	case t.Kind == ir.KindReal:
		return f.operand(e).cast("f64")
	}
	if wide, ok := f.widened(e, t); ok {
		return wide
	}
	return narrowed(f.operand(e), t)
}

// alike writes two integers in one Rust type, to be compared.
func (f *function) alike(a, b *ir.Expr) (left, right code) {
	for _, t := range []*ir.Type{a.Type, b.Type} {
		if widens(a, t) && widens(b, t) {
			return f.pair(a, b, t, isLoose(a) && isLoose(b))
		}
	}
	return f.exact(a), f.exact(b)
}

// pair writes two numbers that both widen to t. With showType, the first does not rely on its context.
func (f *function) pair(a, b *ir.Expr, t *ir.Type, showType bool) (left, right code) {
	before := f.suffixed
	f.suffixed = before || showType && isLoose(a)
	left, _ = f.widened(a, t)
	f.suffixed = before
	right, _ = f.widened(b, t)
	return left, right
}

func (f *function) arithmetic(e *ir.Expr) code {
	f.foldable = f.foldable || f.mayPanicAtCompileTime(e)
	t, a := e.Type, e.Args[0]
	if e.Op == ir.OpNeg {
		if f.needsCheck(e) && widens(a, t) {
			operand, _ := f.pair(a, a, t, true)
			return checked(e.Op, operand)
		}
		// rustc reads -(-9223372036854775808) as a literal out of range.
		if operand, ok := f.widened(a, t); ok && (t.Kind == ir.KindReal || !strings.HasPrefix(operand.text, "-")) {
			return code{text: "-" + operand.at(rust.Primary), prec: rust.Prefixing}
		}
		return narrowed(prefix("-", f.exact(a)), t)
	}
	b := e.Args[1]
	if !widens(a, t) || !widens(b, t) {
		return narrowed(apply(e.Op, f.exact(a), f.exact(b)), t)
	}
	// i64::MIN % -1 is 0, but Rust's % panics on it.
	wraps := e.Op == ir.OpMod && t.Kind == ir.KindInt && (b.Op != ir.OpConst || b.Value.Equal(ir.IntValue(-1)))
	left, right := f.pair(a, b, t, wraps || e.Op == ir.OpMin || e.Op == ir.OpMax || f.needsCheck(e))
	switch {
	case f.needsCheck(e):
		return checked(e.Op, left, right.text)
	case wraps:
		return left.call("wrapping_rem", right.text)
	case e.Op == ir.OpDiv && t.Kind == ir.KindReal && (b.Op != ir.OpConst || b.Value.ToReal(ir.FloatReals).Float() == 0):
		return f.callSupport(divideFunction, left.text, right.text)
	default:
		return apply(e.Op, left, right)
	}
}

func apply(op ir.Op, left, right code) code {
	operator := arithmeticOperators[op]
	if op == ir.OpMin || op == ir.OpMax {
		return left.call(operator, right.text)
	}
	return infix(left, operator, right)
}

// isConstant reports whether rustc may know e's value at compile time.
func (f *function) isConstant(e *ir.Expr) bool {
	switch e.Op {
	case ir.OpState, ir.OpNow:
		return false
	case ir.OpLocal:
		found := f.lookUp(e.Name)
		return found == nil || found.constant
	case ir.OpLet:
		return f.isConstant(e.Args[0]) || f.isConstant(e.Args[1])
	default:
		return lists.All(e.Args, f.isConstant)
	}
}

// mayPanicAtCompileTime reports whether rustc might refuse e as sure to overflow or divide by zero.
func (f *function) mayPanicAtCompileTime(e *ir.Expr) bool {
	if !e.Type.IsInteger() {
		return false
	}
	if e.Op == ir.OpDiv || e.Op == ir.OpMod {
		divisor := e.Args[1]
		return f.isConstant(divisor) && (divisor.Op != ir.OpConst || divisor.Value.Sign() <= 0)
	}
	isSmall := func(operand *ir.Expr) bool {
		n, fits := operand.Value.Int64()
		return operand.Op == ir.OpConst && fits && n == int64(int32(n))
	}
	harmless := lists.All(e.Args, isSmall) && (e.Op != ir.OpSub || ir.Compare(e.Args[0].Value, e.Args[1].Value) >= 0)
	return e.Op != ir.OpMin && e.Op != ir.OpMax && f.isConstant(e) && !harmless
}

// position writes an index into a Vec. A negative one becomes too large for any.
func (f *function) position(e *ir.Expr) string {
	if e.Op == ir.OpConst && e.Value.Sign() >= 0 {
		return e.Value.Big().String()
	}
	return f.operand(e).cast("usize").text
}

func (f *function) sum(e *ir.Expr) code {
	over, n := f.iterate(e.Args[0], false), f.names.of(temporaryMark+"n", "n")
	pattern := n
	if over.borrows {
		pattern = "&" + n
	}
	widen := func(to string) code { return over.call("map", "|"+pattern+"| "+n+" as "+to) }
	kind := e.Args[0].Type.Elem.Kind
	switch {
	case kind == ir.KindReal: // the sum of no f64 would be -0.0
		total := f.names.of(temporaryMark+"total", "total")
		return over.call("fold", "0.0f64", "|"+total+", "+pattern+"| "+total+" + "+n)
	case kind == ir.KindInt: // only the total has to fit
		return narrowed(widen("i128").call("sum::<i128>"), e.Type)
	case kind == ir.KindByte:
		return widen("u64").call("sum::<u64>")
	case f.wraps:
		total := f.names.of(temporaryMark+"total", "total")
		return over.call("fold", "0u64", "|"+total+", "+pattern+"| "+checked(ir.OpAdd, atom(total), n).text)
	default:
		return over.call("sum::<u64>")
	}
}
