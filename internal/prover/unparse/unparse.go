// Package unparse writes a formula about a speck's state in SpeckDL, so that a user can read an
// invariant that the prover found and paste it into the speck.
package unparse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Writer knows the names and types of a speck's state.
type Writer struct {
	b       *term.Builder
	taken   []string
	names   map[*term.Term]phrase
	depth   int
	foreign bool // something has been written that SpeckDL lacks
}

// phrase is the text of a term.
type phrase struct {
	text  string
	level level
	of    *ir.Type
}

// level says how tightly a phrase holds together.
type level int

const (
	open level = iota // a quantifier or an if, which reaches as far right as it can
	implication
	disjunction
	conjunction
	comparison
	additive
	multiplicative
	atomic
)

// New makes a writer for the flat system of a speck with these state variables.
func New(b *term.Builder, flat *system.Flat, state []ir.Var) *Writer {
	w := &Writer{b: b, names: map[*term.Term]phrase{}}
	for i, variable := range state {
		w.taken = append(w.taken, variable.Name)
		w.name(flat.Wholes[i], phrase{variable.Name, atomic, variable.Type})
	}
	return w
}

// name gives a phrase to each flat variable within a state variable.
func (w *Writer) name(t *term.Term, p phrase) {
	switch t.Op {
	case term.OpTuple:
		for i, part := range t.Args {
			w.name(part, p.field(i))
		}
	case term.OpMaybe:
		w.name(t.Args[0], p.isSome())
		w.name(t.Args[1], p.content())
	default:
		w.names[t] = p
	}
}

// Formula writes a formula on one line. Where SpeckDL has no way to say it, the line is a comment.
func (w *Writer) Formula(t *term.Term) string {
	w.foreign = false
	text := w.formula(t, true).text
	if w.foreign {
		return "// " + text
	}
	return text
}

func (p phrase) at(least level) string {
	if p.level < least {
		return "(" + p.text + ")"
	}
	return p.text
}

func (p phrase) field(i int) phrase {
	return phrase{p.at(atomic) + "." + p.of.Fields[i].Name, atomic, p.of.Fields[i].Type}
}

func (p phrase) isSome() phrase { return truth(comparison, "%s != null", p.at(additive)) }

func (p phrase) content() phrase {
	return phrase{p.at(atomic) + ".or(" + p.of.Elem.Format(p.of.Elem.Zero(ir.ExactReals)) + ")", atomic, p.of.Elem}
}

func truth(l level, format string, args ...any) phrase {
	return phrase{fmt.Sprintf(format, args...), l, ir.Bool}
}

func choose[T any](first bool, x, y T) T {
	if first {
		return x
	}
	return y
}

// formula writes that a condition holds, or that it does not.
func (w *Writer) formula(t *term.Term, holds bool) phrase {
	switch {
	case t.Op == term.OpNot:
		return w.formula(t.Args[0], !holds)
	case t.Op == term.OpAnd && holds:
		return w.joined(t.Args, true, conjunction, " and ")
	case t.Op == term.OpAnd:
		return w.denial(t.Args)
	case t.Op == term.OpExists:
		return w.binding(t.Args[0], t.Args[1], func(head string, body *term.Term) phrase {
			return truth(open, "%s %s: %s", choose(holds, "exists", "forall"), head, w.formula(body, holds).text)
		})
	case t.Op == term.OpConst:
		return truth(atomic, "%t", t.IsTrue() == holds)
	case t.Op == term.OpEq:
		x, y := w.pair(t.Args[0], t.Args[1])
		return truth(comparison, "%s %s %s", x.at(additive), choose(holds, "==", "!="), y.at(additive))
	case t.Op == term.OpLe:
		return w.order(t.Args[0], t.Args[1], holds)
	case t.Op == term.OpOutside:
		return w.formula(w.b.And(w.b.Le(t.Args[1], t.Args[0]), w.b.Le(t.Args[0], t.Args[2])), !holds)
	case t.Op == term.OpMember:
		set := w.value(t.Args[1], nil)
		return truth(comparison, "%s %s %s", w.value(t.Args[0], set.of.Elem).at(additive), choose(holds, "in", "notIn"), set.at(additive))
	case holds:
		return w.value(t, ir.Bool)
	}
	p := w.value(t, ir.Bool)
	if optional, isTest := strings.CutSuffix(p.text, " != null"); isTest && p.level == comparison {
		return truth(comparison, "%s == null", optional)
	}
	return truth(comparison, "not %s", p.at(atomic))
}

// guardsFirst orders conditions so that the test for a key or an index comes before the lookup.
func guardsFirst(conditions []*term.Term) []*term.Term {
	lookups := func(t *term.Term) (count int) {
		term.Walk(func(part *term.Term) bool {
			if part.Op == term.OpGet || part.Op == term.OpAt || part.Op == term.OpExists || part.Op == term.OpMod || part.Op == term.OpDiv {
				count++
			}
			return true
		}, t)
		return count
	}
	return slices.SortedStableFunc(slices.Values(conditions), func(x, y *term.Term) int { return lookups(x) - lookups(y) })
}

func (w *Writer) joined(conditions []*term.Term, holds bool, l level, operator string) phrase {
	if len(conditions) == 1 {
		return w.formula(conditions[0], holds)
	}
	texts := lists.Map(guardsFirst(conditions), func(condition *term.Term) string { return w.formula(condition, holds).at(l) })
	return truth(l, "%s", strings.Join(texts, operator))
}

// denial writes that some conditions do not all hold, as an implication.
func (w *Writer) denial(conditions []*term.Term) phrase {
	conditions = guardsFirst(conditions)
	last := len(conditions) - 1
	premise, conclusion := w.joined(conditions[:last], true, conjunction, " and "), w.formula(conditions[last], false)
	return truth(implication, "%s implies %s", premise.at(disjunction), conclusion.at(disjunction))
}

func (w *Writer) order(x, y *term.Term, holds bool) phrase {
	n, isConstant := y.Int64()
	if p := w.value(x, nil); isConstant && p.of.Kind == ir.KindEnum && 0 <= n && n < int64(len(p.of.Variants)) {
		variants := p.of.Name + "." + strings.Join(p.of.Variants[:n+1], ", "+p.of.Name+".")
		return truth(comparison, "%s %s {%s}", p.at(additive), choose(holds, "in", "notIn"), variants)
	}
	if isConstant && n == -1 {
		return truth(comparison, "%s %s 0", w.number(x).at(additive), choose(holds, "<", ">="))
	}
	return truth(comparison, "%s %s %s", w.number(x).at(additive), choose(holds, "<=", ">"), w.number(y).at(additive))
}

// pair writes two terms of one type, which a constant takes from the other.
func (w *Writer) pair(x, y *term.Term) (phrase, phrase) {
	if len(term.Leaves(x)) == 0 {
		x, y = y, x
	}
	first := w.value(x, nil)
	second := w.value(y, first.of)
	if (first.of.Kind == ir.KindEnum) != (second.of.Kind == ir.KindEnum) {
		return w.number(x), w.number(y)
	}
	return first, second
}

// number writes a term as something to compute with. A variant is its position.
func (w *Writer) number(t *term.Term) phrase {
	p := w.value(t, nil)
	w.foreign = w.foreign || p.of.Kind == ir.KindOpaque
	if p.of.Kind != ir.KindEnum {
		return p
	}
	text := ""
	for i, variant := range p.of.Variants[1:] {
		text += fmt.Sprintf("if %s == %s.%s: %d else ", p.at(additive), p.of.Name, variant, i+1)
	}
	return phrase{text + "0", open, ir.Nat}
}

// binding names the variable of a function over a set, and has the whole written from "x in set" and the function's body.
func (w *Writer) binding(set, lambda *term.Term, write func(head string, body *term.Term) phrase) phrase {
	over, name := w.value(set, nil), string(rune('a'+w.depth%26))
	for slices.Contains(w.taken, name) {
		name += "_"
	}
	x := w.b.Var("written "+name, set.Sort.Elem())
	w.names[x] = phrase{name, atomic, over.of.Elem}
	w.depth++
	defer func() { w.depth-- }()
	return write(name+" in "+over.at(additive), w.b.Apply(lambda, x))
}
