package smt

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// encoder writes terms as SMT-LIB, with the declarations that they need.
type encoder struct {
	declarations strings.Builder // owed to the solver before commands
	commands     strings.Builder
	variables    map[*term.Term]string
	functions    map[string]string
	shared       map[*term.Term]bool // named by a let that is open
	widths       widths
}

func newEncoder() *encoder {
	return &encoder{variables: map[*term.Term]string{}, functions: map[string]string{}, shared: map[*term.Term]bool{}}
}

// flush hands over all that was written since the last flush.
func (e *encoder) flush() string {
	text := e.declarations.String() + e.commands.String()
	e.declarations.Reset()
	e.commands.Reset()
	return text
}

func (e *encoder) write(texts ...string) {
	for _, text := range texts {
		e.commands.WriteString(text)
	}
}

func (e *encoder) assert(formula *term.Term) {
	e.write("(assert ")
	e.term(formula)
	e.write(")\n")
}

// symbol makes a name that is readable, distinct by its number, and cannot be anything but a symbol.
func symbol(name string, number int) string {
	const longest = 40
	plain := strings.Map(func(r rune) rune {
		if r == '.' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' {
			return r
		}
		return '_'
	}, name[:min(len(name), longest)])
	return "$" + plain + "!" + strconv.Itoa(number)
}

func (e *encoder) sortName(sort *term.Sort) string {
	switch {
	case sort == term.Float:
		return "(_ FloatingPoint 11 53)"
	case sort == term.Int && e.widths.leaf > 0:
		return "(_ BitVec " + strconv.Itoa(e.widths.leaf) + ")"
	default:
		return sort.String()
	}
}

func (e *encoder) variable(t *term.Term) string {
	name, declared := e.variables[t]
	if !declared {
		name = symbol(t.Name, len(e.variables))
		e.variables[t] = name
		fmt.Fprintf(&e.declarations, "(declare-const %s %s)\n", name, e.sortName(t.Sort))
	}
	return name
}

func (e *encoder) function(call *term.Term) string {
	name, declared := e.functions[call.Name]
	if !declared {
		name = symbol(call.Name, len(e.functions)) + "f"
		e.functions[call.Name] = name
		fmt.Fprintf(&e.declarations, "(declare-fun %s (%s) %s)\n", name, e.sortNames(call.Args), e.sortName(call.Sort))
	}
	return name
}

func (e *encoder) sortNames(terms []*term.Term) string {
	names := make([]string, len(terms))
	for i, t := range terms {
		names[i] = e.sortName(t.Sort)
	}
	return strings.Join(names, " ")
}

// term writes t with a let for each part that it uses twice, so the text grows as the graph does.
func (e *encoder) term(t *term.Term) {
	uses := map[*term.Term]int{}
	var order []*term.Term
	var count func(t *term.Term)
	count = func(t *term.Term) {
		if len(t.Args) == 0 || e.shared[t] {
			return
		}
		if uses[t]++; uses[t] > 1 {
			return
		}
		if t.Op != term.OpForall {
			for _, arg := range t.Args {
				count(arg)
			}
		}
		if t.Op == term.OpOutside || t.Op == term.OpConvert { // these write their operand twice
			count(t.Args[0])
		}
		order = append(order, t)
	}
	count(t)
	var named []*term.Term
	for _, part := range order {
		if uses[part] > 1 {
			e.write("(let ((t", strconv.Itoa(part.ID), " ")
			e.node(part)
			e.write(")) ")
			e.shared[part], named = true, append(named, part)
		}
	}
	e.node(t)
	for _, part := range named {
		delete(e.shared, part)
		e.write(")")
	}
}

// template writes text with each of %0, %1 and %2 replaced by that argument.
func (e *encoder) template(text string, args []*term.Term) {
	for {
		before, after, found := strings.Cut(text, "%")
		e.write(before)
		if !found {
			return
		}
		e.node(args[after[0]-'0'])
		text = after[1:]
	}
}

func (e *encoder) apply(function string, args []*term.Term) {
	if len(args) == 0 {
		e.write(function)
		return
	}
	e.write("(", function)
	for _, arg := range args {
		e.write(" ")
		e.node(arg)
	}
	e.write(")")
}

func (e *encoder) node(t *term.Term) {
	if len(t.Args) > 0 && e.shared[t] {
		e.write("t", strconv.Itoa(t.ID))
		return
	}
	if e.widths.leaf > 0 && t.Op != term.OpVar && t.Op != term.OpUnknown && (t.Sort == term.Int || t.Op == term.OpCall || len(t.Args) > 0 && t.Args[0].Sort == term.Int) {
		e.word(t)
		return
	}
	switch t.Op { //nolint:exhaustive // operator panics on what it cannot write
	case term.OpConst:
		e.write(literal(t))
	case term.OpVar, term.OpUnknown:
		e.write(e.variable(t))
	case term.OpBound:
		e.write("b", strconv.Itoa(t.Index))
	case term.OpCall:
		e.apply(e.function(t), t.Args)
	case term.OpForall:
		e.write("(forall (")
		for ; t.Op == term.OpForall; t = t.Args[0].Args[1] {
			bound := t.Args[0].Args[0]
			e.write("(b", strconv.Itoa(bound.Index), " ", e.sortName(bound.Sort), ")")
		}
		e.write(") ")
		e.term(t)
		e.write(")")
	case term.OpOutside:
		e.template("(or (< %0 %1) (> %0 %2))", t.Args)
	case term.OpConvert:
		e.template(conversion(t.Sort), t.Args)
	case term.OpBitAnd, term.OpBitOr, term.OpBitXor:
		toBits := "(_ int2bv " + strconv.Itoa(t.Index) + ")"
		operation := strings.Replace(t.Op.String(), "bit", "bv", 1)
		e.template("(bv2nat ("+operation+" ("+toBits+" %0) ("+toBits+" %1)))", t.Args)
	default:
		e.apply(operator(t), t.Args)
	}
}

func conversion(to *term.Sort) string {
	switch to {
	case term.Real:
		return "(to_real %0)"
	case term.Float:
		return "((_ to_fp 11 53) RNE (to_real %0))"
	default:
		return "(to_int (fp.to_real (fp.roundToIntegral RTZ %0)))"
	}
}

var (
	operators = map[term.Op]string{
		term.OpNot: "not", term.OpAnd: "and", term.OpIte: "ite", term.OpEq: "=", term.OpLe: "<=",
		term.OpAdd: "+", term.OpSub: "-", term.OpMul: "*", term.OpNeg: "-", term.OpDiv: "div", term.OpMod: "mod",
	}
	floatOperators = map[term.Op]string{
		term.OpEq: "=", term.OpLe: "fp.leq", term.OpAdd: "fp.add RNE", term.OpSub: "fp.sub RNE",
		term.OpMul: "fp.mul RNE", term.OpNeg: "fp.neg", term.OpDiv: "fp.div RNE",
	}
)

func operator(t *term.Term) string {
	name, known := operators[t.Op]
	switch {
	case t.Args[0].Sort == term.Float:
		name, known = floatOperators[t.Op]
	case t.Op == term.OpDiv && t.Sort == term.Real:
		name = "/"
	}
	if !known {
		panic(term.Unhandled(t.Op))
	}
	return name
}

func literal(t *term.Term) string {
	switch t.Sort {
	case term.Bool:
		return strconv.FormatBool(t.Value.Bool())
	case term.Int:
		if n, fits := t.Value.Int64(); fits && n >= 0 {
			return strconv.FormatInt(n, 10)
		}
		return signed(t.Value.Big(), "")
	case term.Real:
		r := t.Value.Rational()
		return "(/ " + signed(r.Num(), ".0") + " " + signed(r.Denom(), ".0") + ")"
	default:
		bits := fmt.Sprintf("%064b", math.Float64bits(t.Value.Float()))
		return "(fp #b" + bits[:1] + " #b" + bits[1:12] + " #b" + bits[12:] + ")"
	}
}

func signed(n *big.Int, suffix string) string {
	if digits, negative := strings.CutPrefix(n.String(), "-"); negative {
		return "(- " + digits + suffix + ")"
	}
	return n.String() + suffix
}

// Script states scalar formulas as a file that any SMT-LIB solver can check, one command a line.
func Script(formulas ...*term.Term) string { return script(0, formulas) }

func script(width int, formulas []*term.Term) string {
	e := newEncoder()
	e.widths = newWidths(width)
	for _, formula := range formulas {
		e.assert(formula)
	}
	return "(set-logic ALL)\n" + e.flush() + "(check-sat)\n"
}
