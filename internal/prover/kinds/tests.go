package kinds

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func isTest(t *term.Term) bool {
	if t.Op == term.OpEq && t.Args[0].Sort.IsCollection() { // not the rule's comparison of two outcomes
		return t.Args[0].Op != term.OpIte && t.Args[1].Op != term.OpIte
	}
	return t.Op == term.OpExists || t.Op == term.OpLe || t.Op == term.OpMember || t.Op == term.OpEq && t.Args[0].Sort != term.Bool
}

// test describes a condition, unless it is too large or too open to serve in an invariant.
func (in *inference) test(formula *term.Term) (test Test, ok bool) {
	const largest, mostParams = 32, 3
	size, checksOverflow := 0, false
	term.Walk(func(t *term.Term) bool {
		// Operations on constants are not counted, since a shift may be a long choice among those.
		if t.Op != term.OpConst && !slices.ContainsFunc(t.Args, func(arg *term.Term) bool { return arg.Op == term.OpConst }) {
			size++
		}
		checksOverflow = checksOverflow || t.Op == term.OpOutside
		if in.isParam(t) {
			test.Params = append(test.Params, t)
			return false
		}
		return size <= largest
	}, formula)
	if size > largest || len(test.Params) > mostParams || checksOverflow && formula.Op == term.OpExists || formula.HasUnknown() {
		return test, false
	}
	test.Formula, test.Kinds = formula, in.all(test.Params)
	resolve(test.Kinds)
	in.findCount(&test)
	return test, test.Count != nil || term.Mentions(formula, in.vars...)
}

func (in *inference) isParam(t *term.Term) bool {
	for t.Op == term.OpField {
		t = t.Args[0]
	}
	return t.Op == term.OpVar && !slices.Contains(in.vars, t)
}

// findCount notices a test of how many elements there are, such as that for a majority.
func (in *inference) findCount(test *Test) {
	b, params := in.b, term.Leaves(test.Params...)
	term.Walk(func(t *term.Term) bool {
		if test.Count != nil || !t.IsClosed() || !term.Mentions(t, params...) {
			return false
		}
		counts := t.Op == term.OpSize || t.Op == term.OpSum && t.Args[1].Args[1].Op == term.OpIte && t.Args[1].Args[1].Args[1].Op == term.OpConst
		if counts && t.Sort == term.Int && !term.Mentions(b.Replace(test.Formula, t, b.Int(0)), params...) {
			test.Count, test.Counted = t, in.of(t.Args[0]).part(0).root()
		}
		return true
	}, test.Formula)
}
