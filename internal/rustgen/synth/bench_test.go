package synth

import (
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// puzzle is one expression to find from examples: a method's guard, or its result.
type puzzle struct {
	*problem
	isGuard bool
}

// puzzles takes from the scalar corpus the examples that settled each guard and each result.
func puzzles(b *testing.B) (all []puzzle) {
	specs, err := corpus.Specs(corpus.Full)
	if err != nil {
		b.Fatal(err)
	}
	for _, spec := range specs {
		if slices.ContainsFunc(spec.Speck.State, func(v ir.Var) bool { return !isScalar(v.Type) }) {
			continue
		}
		s := New(spec.Speck, rust.Dev)
		for _, m := range methodsOf(b, spec.Speck, rust.Dev) {
			p := s.newProblem(m, true)
			if p == nil || !p.solve().Least {
				continue
			}
			if p.refused != nil && p.accepted != nil {
				all = append(all, puzzle{p, true})
			}
			if p.result.Kind != ir.KindUnit && p.effects != nil {
				all = append(all, puzzle{p, false})
			}
		}
	}
	return all
}

// ours enumerates the grammar afresh, and gives the tokens of what it finds.
func (z puzzle) ours() int {
	p := *z.problem
	p.grammar = newGrammar(p.speck, p.Method, true)
	if z.isGuard {
		g, _ := p.leastGuard()
		return g.tokens
	}
	return p.leastResult().result.tokens
}

func sortOf(t *ir.Type) string { return map[bool]string{true: "Bool", false: "Int"}[t == ir.Bool] }

func spell(t *ir.Type, value uint64) string {
	switch {
	case t == ir.Bool:
		return fmt.Sprint(value == 1)
	case t == ir.Int && int64(value) < 0:
		return fmt.Sprintf("(- %d)", -value)
	}
	return fmt.Sprint(value)
}

func nameOf(e *expression) string { return fmt.Sprint("x", e.slot) }

// rules writes our grammar over some leaves in SyGuS-IF, without division, min and max. Numbers are unbounded there, so a
// difference of naturals could go below zero: it is offered only where our own answer has one.
func (z puzzle) rules(leaves []*expression, subtracts bool) string {
	var declarations, rules string
	rule := func(name, sort string, choices ...string) {
		declarations += fmt.Sprintf(" (%s %s)", name, sort)
		rules += fmt.Sprintf("\n(%s %s (%s))", name, sort, strings.Join(choices, " "))
	}
	tests := map[string][]string{"Any": {"false"}, "Own": {"false"}, "Sum": {"false"}}
	compare := func(kind string, t *ir.Type, left, right string) {
		tests[kind] = append(tests[kind], fmt.Sprintf("(= %s %s) (distinct %[1]s %[2]s)", left, right))
		if t.IsInteger() {
			tests[kind] = append(tests[kind], fmt.Sprintf("(< %s %s) (<= %[1]s %[2]s) (< %[2]s %[1]s) (<= %[2]s %[1]s)", left, right))
		} else if t == ir.Bool {
			tests[kind] = append(tests[kind], left, "(not "+left+")")
		}
	}
	start := []string{"AnyTest", "Pair", "(and OwnTest Pair)", "SumTest", "(or AnyTest Start)", "(or Pair Start)"}
	for i, t := range append([]*ir.Type{ir.Bool, ir.Nat, ir.Int}, z.speck.Types...) {
		terms := []string{fmt.Sprint("Any", i)}
		for _, kind := range []string{"Any", "Own"} {
			var names []string
			for _, e := range leaves {
				if e.typ == t && (e.mentioned || kind == "Any") {
					names = append(names, nameOf(e))
				}
			}
			leaf, sum := fmt.Sprint(kind, i), fmt.Sprint("Sum", i)
			if names == nil {
				continue
			}
			rule(leaf, sortOf(t), names...)
			if compare(kind, t, leaf, leaf); kind == "Own" && t.IsInteger() {
				operations := map[bool]string{true: "(- %[1]s %[1]s) "}[subtracts || t == ir.Int] + "(+ %[1]s %[1]s) (* %[1]s %[1]s)"
				rule(sum, "Int", fmt.Sprintf(operations, leaf))
				compare("Sum", t, sum, leaf)
				terms = append(terms, sum)
			}
		}
		if !z.isGuard && t == z.result {
			start = map[bool][]string{true: {"AnyTest"}, false: terms}[t == ir.Bool]
		}
	}
	for _, kind := range []string{"Any", "Own", "Sum"} {
		rule(kind+"Test", "Bool", tests[kind]...)
	}
	rule("Pair", "Bool", "(and OwnTest OwnTest)")
	sort := map[bool]string{true: "Bool", false: sortOf(z.result)}[z.isGuard]
	return fmt.Sprintf("%s\n((Start %[1]s)%s)\n((Start %[1]s (%[3]s))%s)", sort, declarations, strings.Join(start, " "), rules)
}

// sygus poses the puzzle, and gives the tokens that each name stands for. Literals are parameters too, so that each keeps its type.
func (z puzzle) sygus() (script string, tokens map[string]int) {
	g, _ := z.leastGuard()
	ending := z.leastResult()
	answer, readsOld := fmt.Sprint(g.clauses), z.isGuard || ending.isSaved
	if !z.isGuard {
		answer = ending.result.String()
	}
	leaves := slices.DeleteFunc(slices.Clone(z.leaves), func(e *expression) bool { return readsOld && e.final != 0 || !readsOld && e.old != 0 })
	script, tokens = "(set-logic NIA)\n(synth-fun f (", map[string]int{}
	for _, e := range leaves {
		script, tokens[nameOf(e)] = script+fmt.Sprintf("(%s %s)", nameOf(e), sortOf(e.typ)), e.tokens
	}
	script += ") " + z.rules(leaves, strings.Contains(answer, " - ")) + ")\n"
	for _, e := range map[bool][]example{true: slices.Concat(z.refused, z.accepted), false: z.effects}[z.isGuard] {
		script += "(constraint (= (f"
		for _, leaf := range leaves {
			script += " " + spell(leaf.typ, e.row[leaf.slot])
		}
		script += ") " + map[bool]string{true: fmt.Sprint(!e.succeeds), false: spell(z.result, e.result)}[z.isGuard] + "))\n"
	}
	return script + "(check-synth)\n", tokens
}

// theirs runs cvc5, and gives the tokens of what it finds, or 0. Its time is that of the processor.
func (z puzzle) theirs(b *testing.B) (size int, took time.Duration) {
	script, tokens := z.sygus()
	solver := exec.CommandContext(b.Context(), "cvc5", "--lang=sygus2", "--tlimit=5000", "--dag-thresh=0")
	solver.Stdin = strings.NewReader(script)
	out, _ := solver.CombinedOutput() // running out of time is an answer
	if solver.ProcessState == nil || strings.Contains(string(out), "(error") {
		b.Fatalf("cvc5: %s\n%s", out, script)
	}
	if _, definition, solved := strings.Cut(string(out), "define-fun f"); solved {
		_, typed, _ := strings.Cut(definition, ")) ")
		_, body, _ := strings.Cut(typed, " ")
		for _, word := range strings.Fields(strings.NewReplacer("(", " ", ")", " ").Replace(body)) {
			size += cmp.Or(tokens[word], 1)
		}
	}
	return size, solver.ProcessState.UserTime() + solver.ProcessState.SystemTime()
}

// BenchmarkSynthesis sets the enumerator beside cvc5 on the same expressions. cvc5 is not charged for starting.
func BenchmarkSynthesis(b *testing.B) {
	all := puzzles(b)
	var ours, theirs time.Duration
	var unsolved, larger, smaller int
	for b.Loop() {
		unsolved, larger, smaller = 0, 0, 0
		for _, z := range all {
			began := time.Now()
			own := z.ours()
			ours += time.Since(began)
			size, took := z.theirs(b)
			theirs += max(took-startOfCvc5(b), 0)
			switch {
			case size == 0:
				unsolved++
			case own > size:
				larger++
				b.Errorf("%s: we need %d tokens, and cvc5 %d", z.Action.Name, own, size)
			case own < size:
				smaller++
			}
		}
	}
	for unit, value := range map[string]float64{
		"expressions": float64(len(all)), "ms": ours.Seconds() * 1e3 / float64(b.N), "cvc5-ms": theirs.Seconds() * 1e3 / float64(b.N),
		"cvc5-unsolved": float64(unsolved), "larger": float64(larger), "smaller": float64(smaller), "ns/op": 0,
	} {
		b.ReportMetric(value, unit)
	}
}

func startOfCvc5(b *testing.B) time.Duration {
	solver := exec.CommandContext(b.Context(), "cvc5", "--lang=sygus2")
	solver.Stdin = strings.NewReader("(set-logic NIA)")
	if err := solver.Run(); err != nil {
		b.Fatal(err)
	}
	return solver.ProcessState.UserTime() + solver.ProcessState.SystemTime()
}
