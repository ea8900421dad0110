package emit

import (
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// value writes an expression whose value is kept, where the context gives its type.
func (f *function) value(e *ir.Expr) code { return kept(f.expr(e), e.Type) }

func (f *function) values(exprs []*ir.Expr) []string {
	return lists.Map(exprs, func(e *ir.Expr) string { return f.value(e).text })
}

func kept(c code, t *ir.Type) code {
	if c.place && !isCopy(t) {
		return c.call("clone")
	}
	return c
}

// operand writes an expression where the context does not give its type.
func (f *function) operand(e *ir.Expr) code {
	defer func(before bool) { f.suffixed = before }(f.suffixed)
	f.suffixed = isLoose(e)
	return f.expr(e)
}

// isLoose reports whether e, written plainly, would leave Rust to guess at its type.
func isLoose(e *ir.Expr) bool {

	switch e.Op {
	case ir.OpConst:
		return e.Type.IsInteger() || e.Type.Kind == ir.KindReal || e.Type.Elem != nil
	case ir.OpIf, ir.OpLet:
		return lists.All(e.Args[1:], isLoose)
	case ir.OpMap, ir.OpFill:
		return true
	case ir.OpSet, ir.OpList, ir.OpRange, ir.OpSome, ir.OpConvert,
		ir.OpNeg, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMod:
		return lists.All(e.Args, isLoose)
	default:
		return false
	}
}

// expr writes an expression, which may come out as a place.
func (f *function) expr(e *ir.Expr) code {
	switch e.Op {
	case ir.OpConst:
		return f.constant(e, e.Type)
	case ir.OpState, ir.OpLocal:
		return f.variable(e)
	case ir.OpNow:
		return f.now()
	case ir.OpUnknown:
		return f.fail(e.Pos, "pseudo-code has no Rust form: "+e.Name)
	case ir.OpOld, ir.OpResult:
		return f.fail(e.Pos, "only a property can speak of the old state or the result")
	case ir.OpNot:
		return f.negated(e.Args[0])
	case ir.OpAnd, ir.OpOr, ir.OpImplies:
		return f.connective(e, false)
	case ir.OpIf:
		return f.choice(e)
	case ir.OpLet:
		defer f.scoped()()
		let := f.let(site{expr: e, name: e.Name}, e.Args[0])
		return block(f.value(e.Args[1]).text, let)
	case ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
		return f.comparison(e.Op, e.Args[0], e.Args[1])
	case ir.OpNeg, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMod, ir.OpMin, ir.OpMax:
		return f.arithmetic(e)
	case ir.OpConvert:
		return f.converted(e.Args[0], e.Type)
	case ir.OpSome, ir.OpUnwrap, ir.OpOrElse, ir.OpRecord, ir.OpField, ir.OpWith:
		return f.compound(e)
	case ir.OpToString:
		return f.toString(e.Args[0])
	case ir.OpSubstring:
		return f.operand(e.Args[0]).call("contains", f.slice(e.Args[1]))
	default:
		return f.collection(e)
	}
}

func (f *function) variable(e *ir.Expr) code {
	if e.Op == ir.OpLocal {
		found := f.lookUp(e.Name)
		f.uses[found.site] = usage{read: true, assigned: f.uses[found.site].assigned}
		return found.code
	}
	at := ir.IndexOf(f.speck.State, e.Name)
	if at < 0 {
		return f.fail(e.Pos, "the free variable "+e.Name+" has no Rust form")
	}
	return f.field(at)
}

var opposites = [...]ir.Op{
	ir.OpEq: ir.OpNe, ir.OpNe: ir.OpEq, ir.OpLt: ir.OpGe, ir.OpLe: ir.OpGt, ir.OpGt: ir.OpLe, ir.OpGe: ir.OpLt,
}

// negated writes the negation of a condition, with the ! pushed inward.
func (f *function) negated(e *ir.Expr) code {
	switch e.Op {
	case ir.OpNot:
		return f.expr(e.Args[0])
	case ir.OpAnd, ir.OpOr, ir.OpImplies:
		return f.connective(e, true)
	case ir.OpEq, ir.OpNe:
		return f.comparison(opposites[e.Op], e.Args[0], e.Args[1])
	case ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
		if e.Args[0].Type.Kind != ir.KindReal { // a NaN fails a comparison and its opposite
			return f.comparison(opposites[e.Op], e.Args[0], e.Args[1])
		}
	case ir.OpIn:
		if plain := plainMembership(e); plain != nil {
			return f.negated(plain)
		}
	}
	return prefix("!", f.expr(e))
}

// condition writes a condition, or its negation.
func (f *function) condition(e *ir.Expr, negate bool) code {
	if negate {
		return f.negated(e)
	}
	return f.expr(e)
}

// connective writes an and, an or or an implication, or its negation by De Morgan's laws.
func (f *function) connective(e *ir.Expr, negate bool) code {
	operator := "||"
	if (e.Op == ir.OpAnd) != negate {
		operator = "&&"
	}
	return infix(f.condition(e.Args[0], negate != (e.Op == ir.OpImplies)), operator, f.condition(e.Args[1], negate))
}

var comparisonOperators = [...]string{
	ir.OpEq: "==", ir.OpNe: "!=", ir.OpLt: "<", ir.OpLe: "<=", ir.OpGt: ">", ir.OpGe: ">=",
}

func (f *function) comparison(op ir.Op, a, b *ir.Expr) code {
	t, isEquality := a.Type, op == ir.OpEq || op == ir.OpNe
	var left, right code
	switch {
	case t.IsInteger():
		left, right = f.alike(a, b)
	case b.Op == ir.OpConst && t.Kind == ir.KindBool:
		return f.condition(a, b.Value.Bool() != (op == ir.OpEq))
	case b.Op == ir.OpConst && t.Kind == ir.KindOption && len(b.Value.Items()) == 0:
		if op == ir.OpEq {
			return f.operand(a).call("is_none")
		}
		return f.operand(a).call("is_some")
	case b.Op == ir.OpConst && t.Kind == ir.KindString && isEquality:
		left, right = f.expr(a), atom(Quote(b.Value.Text()))
	case t.Kind == ir.KindSet && isVec(t):
		same := operation(ir.OpAnd, ir.Bool, operation(ir.OpSubset, ir.Bool, a, b), operation(ir.OpSubset, ir.Bool, b, a))
		return f.condition(same, op != ir.OpEq)
	case t.Kind == ir.KindReal && !isLoose(b):
		left, right = f.expr(a), f.expr(b)
	case t.Kind == ir.KindList || t.Kind == ir.KindOption && t.Has(ir.KindList): // Vec == Vec leaves the element types apart
		left, right = f.operand(a), f.operand(b)
	default:
		left, right = f.operand(a), f.expr(b)
	}
	return infix(left, comparisonOperators[op], right)
}

func operation(op ir.Op, t *ir.Type, args ...*ir.Expr) *ir.Expr {
	return &ir.Expr{Op: op, Type: t, Args: args}
}

func (f *function) choice(e *ir.Expr) code {
	text := "if " + f.expr(e.Args[0]).at(rust.Disjoining) + " { " + f.value(e.Args[1]).text + " } else "
	if e.Args[2].Op == ir.OpIf {
		return code{text: text + f.choice(e.Args[2]).text}
	}
	return code{text: text + "{ " + f.value(e.Args[2]).text + " }"}
}

func (f *function) compound(e *ir.Expr) code {
	switch e.Op {
	case ir.OpSome:
		return atom("Some(" + f.value(e.Args[0]).text + ")")
	case ir.OpUnwrap:
		return kept(f.operand(e.Args[0]), e.Args[0].Type).call("unwrap")
	case ir.OpOrElse:
		return kept(f.operand(e.Args[0]), e.Args[0].Type).call("unwrap_or", f.value(e.Args[1]).text)
	case ir.OpRecord:
		return structLiteral(f.types.named(e.Type), FieldNames(e.Type.Fields), f.values(e.Args))
	case ir.OpField:
		return fieldOf(f.operand(e.Args[0]), e)
	}
	base := f.value(e.Args[0]).at(rust.Primary)
	return code{text: f.types.named(e.Type) + " { " + fieldName(e) + ": " + f.value(e.Args[1]).text + ", .." + base + " }"}
}

// fieldName is the Rust field that an OpField or OpWith names.
func fieldName(e *ir.Expr) string {
	fields := e.Args[0].Type.Fields
	return FieldNames(fields)[ir.IndexOf(fields, e.Name)]
}

func fieldOf(record code, e *ir.Expr) code { return place(record.receiver() + "." + fieldName(e)) }

func structLiteral(name string, fields, values []string) code {
	entries := make([]string, len(fields))
	for i, field := range fields {
		if entries[i] = field; values[i] != field {
			entries[i] += ": " + values[i]
		}
	}
	return code{text: name + " { " + strings.Join(entries, ", ") + " }"}
}

func (f *function) toString(e *ir.Expr) code {
	if e.Type.Kind != ir.KindEnum {
		return f.operand(e).call("to_string")
	}
	var arms []string
	for i, variant := range e.Type.Variants {
		arms = append(arms, f.literal(e.Type, ir.IntValue(int64(i))).text+" => "+Quote(ir.SnakeCase(variant))+",")
	}
	return code{text: "match " + f.expr(e).at(rust.Disjoining) + " " + braces(arms)}.call("to_string")
}

// pieces gives a chain of joined strings as a format string and its arguments.
func (f *function) pieces(e *ir.Expr) (template string, args []string) {
	switch {
	case e.Op == ir.OpConcat:
		template, args = f.pieces(e.Args[0])
		rest, more := f.pieces(e.Args[1])
		return template + rest, append(args, more...)
	case e.Op == ir.OpConst:
		return strings.NewReplacer("{", "{{", "}", "}}").Replace(e.Value.Text()), nil
	case e.Op == ir.OpToString && e.Args[0].Type.Kind != ir.KindEnum:
		e = e.Args[0]
	}
	return "{}", []string{f.operand(e).text}
}

// slice writes a string as a &str.
func (f *function) slice(e *ir.Expr) string {
	if e.Op == ir.OpConst {
		return Quote(e.Value.Text())
	}
	return f.operand(e).call("as_str").text
}
