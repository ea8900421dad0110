package clauses

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// linear is the family of equations and inequalities between sums of a scope's numbers, with coefficients of 1.
type linear struct {
	*scope
	numbers []value
	forms   []form
}

// form says that the numbers to add, less those to subtract, come to a constant, or to no more than it.
type form struct {
	plus, minus uint16 // sets of numbers
	atMost      bool
	constant    int64
}

func newLinear(s *scope) *linear {
	const mostNumbers, mostTerms, mostForms, longestInequality = 10, 5, 6000, 3
	l := &linear{scope: s}
	for _, v := range slices.Backward(s.values) {
		if v.term.Sort == term.Int && v.kind.Numeric && v.lookups <= 1 && (v.lookups == 0 || v.reads != 0) && len(l.numbers) < mostNumbers {
			l.numbers = append(l.numbers, v)
		}
	}
	constants := l.constants()
	for size := 2; size <= mostTerms && len(l.forms) < mostForms/3; size++ {
		for _, f := range l.signs(size) {
			for _, f.constant = range constants {
				if l.forms = append(l.forms, f); size <= longestInequality && len(s.binders) == 0 {
					l.forms = append(l.forms, form{f.plus, f.minus, true, f.constant}, form{f.minus, f.plus, true, f.constant})
				}
			}
		}
	}
	l.forms = l.forms[:min(len(l.forms), mostForms)]
	return l
}

// constants are 0, 1 and the greatest small one in the system, which may be the length of a ring, each with both signs.
func (l *linear) constants() []int64 {
	const small = 64
	var greatest int64
	for _, v := range l.numbers {
		for _, c := range v.kind.Constants {
			if n, fits := c.Int64(); fits && n <= small {
				greatest = max(greatest, n)
			}
		}
	}
	if greatest > 1 {
		return []int64{0, 1, -1, greatest, -greatest}
	}
	return []int64{0, 1, -1}
}

// signs lists the ways to add and subtract so many numbers that between them read every binder. The first is added.
func (l *linear) signs(size int) (forms []form) {
	var extend func(f form, reads uint8, from, left int)
	extend = func(f form, reads uint8, from, left int) {
		if left == 0 && reads == 1<<len(l.binders)-1 && (f.minus != 0 || size <= 3) {
			forms = append(forms, f)
		}
		for i := from; left > 0 && i < len(l.numbers); i++ {
			extend(form{plus: f.plus | 1<<i, minus: f.minus}, reads|l.numbers[i].reads, i+1, left-1)
			if f.plus != 0 {
				extend(form{plus: f.plus, minus: f.minus | 1<<i}, reads|l.numbers[i].reads, i+1, left-1)
			}
		}
	}
	extend(form{}, 0, 0, size)
	return forms
}

func (l *linear) count() int { return len(l.forms) }

func (l *linear) evaluate(eval *term.Evaluator, holds func(atom int)) {
	const largest = 1 << 59 // so that no sum overflows
	if len(l.forms) == 0 {
		return
	}
	var undefined uint16
	sums := make([]int64, 1, 1<<len(l.numbers)) // by set of numbers
	for i, v := range l.numbers {
		value, known := eval.Eval(v.term)
		n, fits := value.Int64()
		if !known || !fits || max(n, -n) > largest || !eval.Holds(v.defined) {
			undefined, n = undefined|1<<i, 0
		}
		for _, sum := range sums {
			sums = append(sums, sum+n)
		}
	}
	for i, f := range l.forms {
		if sum := sums[f.plus] - sums[f.minus]; (f.plus|f.minus)&undefined == 0 && (sum == f.constant || f.atMost && sum < f.constant) {
			holds(i)
		}
	}
}

func (l *linear) formula(atom int) *term.Term {
	b, f := l.b, l.forms[atom]
	left, right, defined := b.Int(max(-f.constant, 0)), b.Int(max(f.constant, 0)), b.True
	for i, v := range l.numbers {
		switch {
		case f.plus&(1<<i) != 0:
			left = b.Add(left, v.term)
		case f.minus&(1<<i) != 0:
			right = b.Add(right, v.term)
		default:
			continue
		}
		defined = b.And(defined, v.defined)
	}
	if f.atMost {
		return b.And(defined, b.Le(left, right))
	}
	return b.And(defined, b.Eq(left, right))
}
