package speckdl

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// levelOpen is the level of the forms that reach as far right as they can.
const levelOpen = 0

func (p *printer) expr(e *ir.Expr) string { return p.at(levelOpen, e) }

// heading writes an expression that a colon or a brace follows.
func (p *printer) heading(e *ir.Expr) string { return p.at(levelImplies, e) }

// at writes an expression where one of at least the given level must stand.
func (p *printer) at(level int, e *ir.Expr) string {
	text, own := p.form(e)
	if own < level {
		return "(" + text + ")"
	}
	return text
}

func (p *printer) form(e *ir.Expr) (text string, level int) {
	if isOptionalMembership(e) {
		return p.form(e.Args[1])
	}
	if operator := spelling[e.Op]; operator != "" {
		return p.infix(operator, e.Args)
	}
	switch e.Op { //nolint:exhaustive // the rest is an atom
	case ir.OpConvert, ir.OpUnwrap, ir.OpElements: // the context brings these back
		return p.form(e.Args[0])
	case ir.OpNot:
		if e.Args[0].Op == ir.OpIn {
			return p.infix("notIn", e.Args[0].Args)
		}
		return "not " + p.at(levelUnary, e.Args[0]), levelUnary
	case ir.OpNeg:
		if e.Args[0].Op == ir.OpConst {
			return "-(" + p.expr(e.Args[0]) + ")", levelUnary
		}
		return "-" + p.at(levelPostfix, e.Args[0]), levelUnary
	case ir.OpIf:
		return "if " + p.heading(e.Args[0]) + ": " + p.heading(e.Args[1]) + " else " + p.expr(e.Args[2]), levelOpen
	case ir.OpLet:
		return "(" + p.binding(e.Name, e.Args[0]) + "; " + p.expr(e.Args[1]) + ")", levelPostfix
	case ir.OpForall, ir.OpExists:
		keyword, over := "forall ", p.heading(e.Args[0])
		if e.Op == ir.OpExists {
			keyword = "exists "
		}
		if e.Args[0].IsWholeType() {
			over = e.Args[0].Type.Elem.String()
		}
		p.locals[e.Name] = true
		return keyword + e.Name + " in " + over + ": " + p.expr(e.Args[1]), levelOpen
	case ir.OpConst:
		if text = p.constant(e); text[0] == '-' {
			return text, levelUnary
		}
		return text, levelPostfix
	default:
		return p.atom(e), levelPostfix
	}
}

// isOptionalMembership reports whether e is the test for null that the checker puts before an "in".
func isOptionalMembership(e *ir.Expr) bool {
	if e.Op != ir.OpAnd || e.Args[0].Op != ir.OpNe || e.Args[1].Op != ir.OpIn {
		return false
	}
	element := e.Args[1].Args[0]
	if element.Op == ir.OpConvert {
		element = element.Args[0]
	}
	return element.Op == ir.OpUnwrap && element.Args[0] == e.Args[0].Args[0]
}

func (p *printer) infix(operator string, args []*ir.Expr) (text string, level int) {
	level = levelOf(operator)
	left, right := level, level+1
	if level == levelImplies {
		left, right = right, left
	}
	return p.at(left, args[0]) + " " + operator + " " + p.at(right, args[1]), level
}

func (p *printer) atom(e *ir.Expr) string {
	switch e.Op { //nolint:exhaustive // the rest is written as a call
	case ir.OpState:
		name := e.Name
		if p.locals[name] {
			name = "this." + name
		}
		if p.primed {
			name += "'"
		}
		return name
	case ir.OpLocal:
		return e.Name
	case ir.OpResult:
		return "result"
	case ir.OpUnknown:
		return pseudoCode(e.Name)
	case ir.OpOld:
		defer func(primed bool) { p.primed = primed }(p.primed)
		p.primed = false
		return p.call("old", e.Args...)
	case ir.OpRecord:
		var names []string
		for _, f := range e.Type.Fields {
			names = append(names, f.Name)
		}
		if !isCapital(e.Type.Name[0]) {
			return p.fields(names, e.Args)
		}
		return e.Type.Name + " " + p.fields(names, e.Args)
	case ir.OpWith:
		return "{ ..." + p.expr(e.Args[0]) + ", " + e.Name + ": " + p.expr(e.Args[1]) + " }"
	case ir.OpField:
		return p.at(levelPostfix, e.Args[0]) + "." + e.Name
	case ir.OpKeys, ir.OpValues, ir.OpIndices:
		return p.at(levelPostfix, e.Args[0]) + "." + functionName(e.Op)
	case ir.OpOrElse:
		return p.at(levelPostfix, e.Args[0]) + "." + p.call("or", e.Args[1])
	case ir.OpIndex:
		return p.at(levelPostfix, e.Args[0]) + "[" + p.expr(e.Args[1]) + "]"
	case ir.OpRange:
		return "[" + p.expr(e.Args[0]) + " .. " + p.expr(e.Args[1]) + "]"
	case ir.OpList:
		return "[" + p.list(e.Args) + "]"
	case ir.OpSet:
		if len(e.Args) == 0 {
			return "emptySet"
		}
		return "{" + p.list(e.Args) + "}"
	case ir.OpMap:
		if len(e.Args) == 0 {
			return "emptyMap"
		}
		var entries []string
		for entry := range slices.Chunk(e.Args, 2) {
			entries = append(entries, p.at(levelOr, entry[0])+" -> "+p.at(levelOr, entry[1]))
		}
		return "{" + strings.Join(entries, ", ") + "}"
	default:
		return p.call(functionName(e.Op), e.Args...)
	}
}

func functionName(op ir.Op) string {
	return map[ir.Op]string{
		ir.OpNow: "now", ir.OpMin: "min", ir.OpMax: "max", ir.OpSome: "Some", ir.OpToString: "toString",
		ir.OpSubstring: "contains", ir.OpSize: "size", ir.OpKeys: "keys", ir.OpValues: "values", ir.OpIndices: "indices",
		ir.OpConcat: "concat", ir.OpTake: "take", ir.OpSum: "sum", ir.OpFill: "mapKeys",
	}[op]
}

func (p *printer) call(name string, args ...*ir.Expr) string { return name + "(" + p.list(args) + ")" }

func (p *printer) list(items []*ir.Expr) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = p.heading(item)
	}
	return strings.Join(texts, ", ")
}

func (p *printer) fields(names []string, values []*ir.Expr) string {
	if len(names) == 0 {
		return "{}"
	}
	entries := make([]string, len(names))
	for i, name := range names {
		entries[i] = name + ": " + p.heading(values[i])
	}
	return "{ " + strings.Join(entries, ", ") + " }"
}

func (p *printer) constant(e *ir.Expr) string {
	switch e.Type.Kind { //nolint:exhaustive // the other constants are integers
	case ir.KindString:
		return quote(e.Value.Text())
	case ir.KindBool, ir.KindOption:
		return e.Type.Format(e.Value)
	case ir.KindReal:
		digits, _ := e.Value.Rational().FloatPrec()
		return e.Value.Rational().FloatString(max(digits, 1))
	case ir.KindEnum:
		name := variantName(e)
		if p.uses[name] > 1 || p.locals[name] {
			return e.Type.Name + "." + name
		}
		return name
	default:
		return e.Value.Big().String()
	}
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(text) + `"`
}
