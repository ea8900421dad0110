package synth

import (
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

// sygus poses the puzzle in SyGuS-IF, with the same leaves and operators. Numbers are unbounded there, which is easier.
// It also gives the tokens that each name stands for.
func (z puzzle) sygus() (script string, tokens map[string]int) {
	saved := !z.isGuard && z.leastResult().isSaved
	sortOf := func(t *ir.Type) string { return map[bool]string{true: "Bool", false: "Int"}[t == ir.Bool] }
	spell := func(t *ir.Type, value uint64) string {
		switch {
		case t == ir.Bool:
			return fmt.Sprint(value == 1)
		case t == ir.Int && int64(value) < 0:
			return fmt.Sprintf("(- %d)", -value)
		}
		return fmt.Sprint(value)
	}
	tokens = map[string]int{"not": 1, "or": 1, "and": 1, "+": 1, "-": 1, "*": 1, "div": 1, "mod": 1, "=": 1, "distinct": 1, "<": 1, "<=": 1}
	var leaves []*expression
	var params, rules []string
	byType := map[*ir.Type][]string{}
	for _, e := range z.leaves { // literals are parameters too, so that each keeps its type and its size
		if (z.isGuard || saved) && e.final != 0 || !z.isGuard && !saved && e.old != 0 {
			continue
		}
		name := fmt.Sprint("x", e.slot)
		leaves, params, tokens[name] = append(leaves, e), append(params, fmt.Sprintf("(%s %s)", name, sortOf(e.typ))), e.tokens
		byType[e.typ] = append(byType[e.typ], name)
	}
	tests, start, declared := []string{"true"}, "(Test (or Start Start) (and Test Test) (and Test Pair))", ""
	tokens["true"] = 1
	for i, t := range append([]*ir.Type{ir.Bool, ir.Nat, ir.Int}, z.speck.Types...) {
		if byType[t] == nil {
			continue
		}
		leaf, term := fmt.Sprint("Leaf", i), fmt.Sprint("Term", i)
		terms := leaf
		tests = append(tests, fmt.Sprintf("(= %s %s) (distinct %[1]s %[2]s)", term, leaf))
		if t == ir.Bool {
			tests = append(tests, leaf, "(not "+leaf+")")
		} else if t.IsInteger() {
			tests = append(tests, fmt.Sprintf("(< %s %s) (<= %[1]s %[2]s) (< %[2]s %[1]s) (<= %[2]s %[1]s)", term, leaf))
			terms += fmt.Sprintf(" (+ %s %[1]s) (- %[1]s %[1]s) (* %[1]s %[1]s)", leaf)
		}
		declared += fmt.Sprintf(" (%s %s) (%s %[2]s)", leaf, sortOf(t), term)
		rules = append(rules, fmt.Sprintf("(%s %s (%s)) (%s %[2]s (%[5]s))", leaf, sortOf(t), strings.Join(byType[t], " "), term, terms))
		if !z.isGuard && t == z.result {
			start = map[bool]string{true: "(Test)", false: "(" + term + ")"}[t == ir.Bool]
		}
	}
	sort, constraints := "Bool", ""
	demand := func(examples []example, value func(example) string) {
		for _, e := range examples {
			constraints += "(constraint (= (f"
			for _, leaf := range leaves {
				constraints += " " + spell(leaf.typ, e.row[leaf.slot])
			}
			constraints += ") " + value(e) + "))\n"
		}
	}
	if z.isGuard {
		demand(slices.Concat(z.refused, z.accepted), func(e example) string { return fmt.Sprint(!e.succeeds) })
	} else {
		sort = sortOf(z.result)
		demand(z.effects, func(e example) string { return spell(z.result, e.result) })
	}
	return fmt.Sprintf("(set-logic NIA)\n(synth-fun f (%s) %s\n((Start %[2]s) (Test Bool) (Pair Bool)%s)\n((Start %[2]s %[4]s) (Test Bool (%s)) (Pair Bool ((and Test Test)))\n%s))\n%s(check-synth)\n",
		strings.Join(params, " "), sort, declared, start, strings.Join(tests, " "), strings.Join(rules, "\n"), constraints), tokens
}

// theirs runs cvc5, and gives the tokens of what it finds, or 0. Its time is that of the processor.
func (z puzzle) theirs(b *testing.B) (size int, took time.Duration) {
	script, tokens := z.sygus()
	solver := exec.CommandContext(b.Context(), "cvc5", "--lang=sygus2", "--tlimit=2000", "--dag-thresh=0")
	solver.Stdin = strings.NewReader(script)
	out, _ := solver.CombinedOutput() // running out of time is an answer
	if solver.ProcessState == nil || strings.Contains(string(out), "(error") {
		b.Fatalf("cvc5: %s\n%s", out, script)
	}
	if _, definition, solved := strings.Cut(string(out), "define-fun f"); solved {
		_, body, _ := strings.Cut(definition, ")) ")
		for _, word := range strings.Fields(strings.NewReplacer("(", " ", ")", " ").Replace(body)) {
			size += tokens[word]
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
