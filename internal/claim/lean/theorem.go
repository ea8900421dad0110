package lean

import (
	"fmt"
	"strings"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
)

// Theorem is a statement in Lean.
type Theorem struct {
	Binders    string // variables, functions and hypotheses
	Conclusion string
}

// String gives the theorem up to where its tactic goes.
func (t Theorem) String() string {
	return "theorem claim" + t.Binders + " : " + t.Conclusion + " := by"
}

func (t Theorem) proposition() string {
	if t.Binders == "" {
		return t.Conclusion
	}
	return "∀" + t.Binders + ", " + t.Conclusion
}

// State gives the theorem that a goal is impossible, or an error that says why Lean cannot express it.
func (l Installation) State(problem arith.Problem, in arith.Interpretation, goal arith.Goal) (Theorem, error) {
	s := stater{in: in, sort: "Int"}
	open := map[arith.Op]bool{}
	for term := range problem.Terms() {
		open[term.Op] = open[term.Op] || in.MayBeUnspecified(term)
	}
	switch {
	case in.Kind == arith.Float:
		return Theorem{}, fmt.Errorf("no theorem is stated for %v", in)
	case in.IsModular() && in.IsFinite() && problem.Count(arith.Divide, arith.Remain) > 0:
		return Theorem{}, fmt.Errorf("no theorem is stated for division in %v", in)
	case in.IsWord():
		s.sort = fmt.Sprintf("BitVec %d", in.Width)
	case in.Kind == arith.Real && l.Mathlib:
		s.sort = "Real"
	case in.Kind == arith.Real && problem.Count(arith.Variable, arith.Call) == 0 && !open[arith.Divide]:
		s.sort = "Rat" // with nothing to choose, every value is rational
	case in.Kind == arith.Real:
		return Theorem{}, fmt.Errorf("%v variables need Mathlib", in)
	}

	for _, name := range problem.Names(arith.Variable) {
		s.printf(" (%s : %s)", identifier(name), s.sort)
	}
	for _, op := range []arith.Op{arith.Divide, arith.Remain} {
		if open[op] {
			s.printf(" (%s : %s → %[2]s)", atZero(op), s.sort)
		}
	}
	for _, name := range problem.Names(arith.Call) {
		f := identifier(name)
		s.printf(" (%s : %s → %[2]s)", f, s.sort)
		if seen := s.seen(); problem.IsInjective(name) {
			s.printf(" (injective_%s : ∀ x' y' : %s, %[1]s (x'%[3]s)%[3]s = %[1]s (y'%[3]s)%[3]s → x'%[3]s = y'%[3]s)", f, s.sort, seen)
		}
	}
	for i, assumption := range problem.Assumptions {
		s.printf(" (assumption_%d : ", i+1)
		s.relation(assumption)
		s.printf(")")
	}
	binders := s.out.Len()
	s.relation(problem.Claim)
	theorem := Theorem{Binders: s.out.String()[:binders], Conclusion: s.out.String()[binders:]}
	if goal == arith.Holds {
		theorem.Conclusion = "¬(" + theorem.Conclusion + ")"
	}
	return theorem, nil
}

// identifier keeps a name such as x or a1, which cannot be one of Lean's, and disguises any other.
func identifier(name string) string {
	if 'a' <= name[0] && name[0] <= 'z' && strings.Trim(name[1:], "0123456789") == "" {
		return name
	}
	return arith.Symbol(name)
}

// atZero names the function that gives a division's value when the divisor is zero.
// Lean's own choice of that value must not help a proof.
func atZero(op arith.Op) string {
	if op == arith.Divide {
		return "div_at_zero"
	}
	return "mod_at_zero"
}

type stater struct {
	in   arith.Interpretation
	sort string
	out  strings.Builder
}

func (s *stater) printf(format string, args ...any) { fmt.Fprintf(&s.out, format, args...) }

// residue is the suffix that reduces a term for a comparison.
func (s *stater) residue() string {
	if s.in.IsModular() {
		return " % " + s.in.Modulus.String()
	}
	return ""
}

// seen is the suffix that reduces a term to what a function can see of it.
func (s *stater) seen() string {
	if s.in.Kind == arith.Mod {
		return ""
	}
	return s.residue()
}

func (s *stater) relation(r arith.Relation) {
	suffix := s.residue()
	if s.in.Kind == arith.Signed && r.Sign.IsOrder() {
		suffix = ".toInt"
	}
	s.term(r.Left)
	s.printf("%s %s ", suffix, strings.NewReplacer("!=", "≠", "<=", "≤", ">=", "≥").Replace(string(r.Sign)))
	s.term(r.Right)
	s.printf("%s", suffix)
}

// term writes a name or something in parentheses.
func (s *stater) term(e *arith.Expr) {
	if e.Op == arith.Variable {
		s.printf("%s", identifier(e.Name))
		return
	}
	s.printf("(")
	defer s.printf(")")
	switch e.Op {
	case arith.Number:
		s.printf("%v : %s", e.Number, s.sort)
	case arith.Negate:
		s.printf("-")
		s.term(e.Args[0])
	case arith.Call:
		s.printf("%s (", identifier(e.Name))
		s.term(e.Args[0])
		s.printf("%s)", s.seen())
	default:
		prefix, infix := s.operator(e)
		s.printf("%s", prefix)
		s.term(e.Args[0])
		s.printf("%s", infix)
		s.term(e.Args[1])
	}
}

// operator gives the text before a binary operation's operands, and between them.
func (s *stater) operator(e *arith.Expr) (prefix, infix string) {
	switch {
	case s.in.MayBeUnspecified(e):
		return fmt.Sprintf("(fun x' y' : %s => if y' = 0 then %s x' else x' %s y') ", s.sort, atZero(e.Op), e.Op), " "
	case s.in.Kind == arith.Signed && e.Op == arith.Divide:
		return "BitVec.smtSDiv ", " "
	case s.in.Kind == arith.Signed && e.Op == arith.Remain:
		return "BitVec.srem ", " "
	case s.in.Kind == arith.Unsigned && e.Op == arith.Divide:
		return "BitVec.smtUDiv ", " "
	default:
		return "", " " + string(e.Op) + " "
	}
}
