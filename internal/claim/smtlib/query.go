// Package smtlib states a claim's goals in standard SMT-LIB and reads models back.
//
// A query has no quantifiers. Injectivity is a left inverse at each call. Unspecified
// division is a declared function, because solvers differ on division by zero. Each
// term whose value a model chooses is a named constant, so that one get-value reads them all.
package smtlib

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Query is a problem under one interpretation.
type Query struct {
	in        arith.Interpretation
	problem   arith.Problem
	sort      string
	context   strings.Builder // declarations, definitions and assumptions
	claim     string
	constants []string
	positions map[string]int      // in constants, by the text of the term
	chosen    map[*arith.Expr]int // in constants, by the term
}

// New translates a problem that the interpretation admits.
func New(problem arith.Problem, in arith.Interpretation) *Query {
	q := &Query{in: in, problem: problem, sort: sortOf(in), positions: map[string]int{}, chosen: map[*arith.Expr]int{}}
	for _, name := range problem.Names(arith.Call) {
		q.command("(declare-fun %s (%s) %[2]s)", arith.Symbol(name), q.sort)
		if problem.IsInjective(name) {
			q.command("(declare-fun undo_%s (%s) %[2]s)", arith.Symbol(name), q.sort)
		}
	}
	defined := map[arith.Op]bool{}
	for term := range problem.Terms() {
		if in.MayBeUnspecified(term) && !defined[term.Op] {
			defined[term.Op] = true
			q.defineDivision(term.Op)
		}
	}
	for _, assumption := range problem.Assumptions {
		q.command("(assert %s)", q.relation(assumption))
	}
	q.claim = q.relation(problem.Claim)
	return q
}

// Context declares everything and asserts the assumptions.
func (q *Query) Context() string { return q.context.String() }

// Assertion asserts the claim or its negation.
func (q *Query) Assertion(goal arith.Goal) string {
	if goal == arith.Holds {
		return "(assert " + q.claim + ")\n"
	}
	return "(assert (not " + q.claim + "))\n"
}

// Script asks on its own whether a goal is possible.
func (q *Query) Script(goal arith.Goal) string {
	return "(set-logic ALL)\n" + q.Context() + q.Assertion(goal) + "(check-sat)\n"
}

func (q *Query) command(format string, args ...any) {
	fmt.Fprintf(&q.context, format+"\n", args...)
}

func sortOf(in arith.Interpretation) string {
	switch {
	case in.Kind == arith.Real:
		return "Real"
	case in.IsWord():
		return fmt.Sprintf("(_ BitVec %d)", in.Width)
	case in.Kind == arith.Float:
		return "(_ FloatingPoint " + floatFormat(in) + ")"
	default:
		return "Int"
	}
}

func floatFormat(in arith.Interpretation) string {
	if in.Width == 32 {
		return "8 24"
	}
	return "11 53"
}

// operator names an operator or a comparison, other than !=, in the interpretation's theory.
func (q *Query) operator(sign string) string {
	names := operators[sign]
	switch q.in.Kind {
	case arith.Real:
		return names.real
	case arith.Signed:
		return names.signed
	case arith.Unsigned:
		return names.unsigned
	case arith.Float:
		return names.float
	case arith.Singleton:
		if sign == "/" || sign == "%" {
			return "*" // all operations on one value are the same
		}
	}
	return names.integer
}

var operators = map[string]struct{ integer, real, signed, unsigned, float string }{
	"negate": {"-", "-", "bvneg", "bvneg", "fp.neg"},
	"+":      {"+", "+", "bvadd", "bvadd", "fp.add RNE"},
	"-":      {"-", "-", "bvsub", "bvsub", "fp.sub RNE"},
	"*":      {"*", "*", "bvmul", "bvmul", "fp.mul RNE"},
	"/":      {"div", "/", "bvsdiv", "bvudiv", "fp.div RNE"},
	"%":      {"mod", "", "bvsrem", "bvurem", "fp.rem"},
	"=":      {"=", "=", "=", "=", "fp.eq"},
	"<":      {"<", "<", "bvslt", "bvult", "fp.lt"},
	"<=":     {"<=", "<=", "bvsle", "bvule", "fp.leq"},
	">":      {">", ">", "bvsgt", "bvugt", "fp.gt"},
	">=":     {">=", ">=", "bvsge", "bvuge", "fp.geq"},
}

// guardedDivision names the total function that stands for / or %.
func guardedDivision(op arith.Op) string {
	if op == arith.Divide {
		return "quotient"
	}
	return "remainder"
}

func (q *Query) defineDivision(op arith.Op) {
	name := guardedDivision(op)
	if q.in.Kind == arith.Quot {
		q.command("(declare-fun open_%s (Int Int) Int)", name)
		return
	}
	q.command("(declare-fun open_%s (%s) %[2]s)", name, q.sort)
	q.command("(define-fun %s ((a %s) (b %[2]s)) %[2]s (ite (= b %s) (open_%[1]s a) (%[4]s a b)))",
		name, q.sort, q.number(new(big.Int)), q.operator(string(op)))
}

func (q *Query) relation(r arith.Relation) string {
	if r.Sign == arith.Unequal {
		r.Sign = arith.Equal
		return "(not " + q.relation(r) + ")"
	}
	left, right := q.term(r.Left), q.term(r.Right)
	if q.in.IsModular() {
		return "(= " + q.residue("(- "+left+" "+right+")") + " 0)"
	}
	return "(" + q.operator(string(r.Sign)) + " " + left + " " + right + ")"
}

func (q *Query) residue(term string) string { return fmt.Sprintf("(mod %s %v)", term, q.in.Modulus) }

// seen is what a function can see of a term. A ring's terms are not reduced until then.
func (q *Query) seen(term string) string {
	if q.in.IsModular() && q.in.Kind != arith.Mod {
		return q.residue(term)
	}
	return term
}

func (q *Query) number(n *big.Int) string {
	switch {
	case q.in.Kind == arith.Real:
		return n.String() + ".0"
	case q.in.IsWord():
		return fmt.Sprintf("(_ bv%v %d)", new(big.Int).Mod(n, q.in.Modulus), q.in.Width)
	case q.in.Kind == arith.Float:
		return fmt.Sprintf("((_ to_fp %s) RNE %v.0)", floatFormat(q.in), n)
	default:
		return n.String()
	}
}

func (q *Query) term(e *arith.Expr) string {
	var out strings.Builder
	q.write(&out, e)
	return out.String()
}

func (q *Query) write(out *strings.Builder, e *arith.Expr) {
	switch {
	case e.Op == arith.Number:
		out.WriteString(q.number(e.Number))
	case e.Op == arith.Variable, e.Op == arith.Call, q.in.MayBeUnspecified(e):
		out.WriteString(q.constant(e))
	default:
		out.WriteString("(" + q.operator(string(e.Op)))
		for _, arg := range e.Args {
			out.WriteByte(' ')
			q.write(out, arg)
		}
		out.WriteByte(')')
	}
}

// constant names a term whose value a model may choose, and defines it the first time.
func (q *Query) constant(e *arith.Expr) string {
	operands := lists.Map(e.Args, q.term)
	key := string(e.Op) + e.Name + " " + strings.Join(operands, " ")
	position, known := q.positions[key]
	if !known {
		position = len(q.constants)
		name := fmt.Sprintf("t%d", position)
		if e.Op == arith.Variable {
			name = arith.Symbol(e.Name)
		}
		q.positions[key], q.constants = position, append(q.constants, name)
		q.command("(declare-fun %s () %s)", name, q.sort)
		q.define(name, e, operands)
	}
	q.chosen[e] = position
	return q.constants[position]
}

func (q *Query) define(name string, e *arith.Expr, operands []string) {
	if q.in.IsModular() && q.in.IsFinite() {
		q.assertResidue(name)
	}
	switch {
	case e.Op == arith.Call:
		function, argument := arith.Symbol(e.Name), q.seen(operands[0])
		q.command("(assert (= %s (%s %s)))", name, function, argument)
		if q.problem.IsInjective(e.Name) {
			q.command("(assert (= (undo_%s %s) %s))", function, q.seen(name), argument)
		}
	case e.Divides() && q.in.Kind == arith.Quot:
		// An element of a finite ring has either an inverse or a non-zero annihilator.
		a, b, witness := q.residue(operands[0]), q.residue(operands[1]), name+"_witness"
		q.command("(declare-fun %s () Int)", witness)
		q.assertResidue(witness)
		product := q.residue("(* " + b + " " + witness + ")")
		q.command("(assert (or (and (= %s %s) (= %s %s)) (and (= %[1]s 0) (< 0 %[5]s) (= %[3]s (open_quotient %[6]s %[7]s)))))",
			product, q.residue("1"), name, q.residue("(* "+a+" "+witness+")"), witness, a, b)
	case e.Divides():
		q.command("(assert (= %s (%s %s %s)))", name, guardedDivision(e.Op), operands[0], operands[1])
	}
}

func (q *Query) assertResidue(name string) {
	q.command("(assert (and (<= 0 %s) (< %[1]s %v)))", name, q.in.Modulus)
}
