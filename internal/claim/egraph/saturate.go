package egraph

import (
	"context"
	"slices"
	"sync"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
)

// laws gives the rewrite rules, each applied from left to right. They hold in every
// commutative ring, and use the variables a, b and c.
var laws = sync.OnceValue(func() []arith.Relation {
	rules, err := arith.ParseProblem("0 = 0", []string{
		"a + 0 = a",
		"a * 1 = a",
		"a * 0 = 0",
		"a + b = b + a",
		"a * b = b * a",
		"a + a = 2 * a",
		"a + b * a = (1 + b) * a",
		"b * a + c * a = (b + c) * a",
		"a * (b + c) = a * b + a * c",
		"a + b + c = a + (b + c)",
		"a * b * c = a * (b * c)",
	}, nil)
	if err != nil {
		panic(err)
	}
	return rules.Assumptions
})

// Refute reports whether it can show a goal impossible within an effort, counted in
// nodes visited. The interpretation must have identity.
func Refute(ctx context.Context, problem arith.Problem, in arith.Interpretation, goal arith.Goal, effort int) bool {
	g := newGraph(problem, in)
	variable := func(name string) class { return g.add(node{op: arith.Variable, name: name}) }
	var checks []check
	for _, fact := range problem.Facts(goal) {
		left, right := g.build(fact.Left, variable), g.build(fact.Right, variable)
		c := check{fact, left, right, g.difference(left, right)}
		if !c.allows(-1) && !c.allows(1) {
			g.merge(left, right)
			g.merge(c.difference, g.integer(0))
		}
		checks = append(checks, c)
	}
	s := saturation{graph: g, effort: effort + 4*len(g.nodes)}
	for s.effort > 0 && ctx.Err() == nil {
		s.effort -= len(g.nodes)
		unsettled := g.rebuild()
		if g.absurd || slices.ContainsFunc(checks, g.contradicts) {
			return true
		}
		if !unsettled && !s.rewrite() {
			break
		}
	}
	return g.absurd || slices.ContainsFunc(checks, g.contradicts)
}

// check is a fact with the classes of its sides and of their difference.
type check struct {
	fact                    arith.Fact
	left, right, difference class
}

// allows reports whether the fact is so when its sides compare with the given sign.
func (c check) allows(sign int) bool { return c.fact.Sign.Accepts(sign) == c.fact.True }

func (g *graph) contradicts(c check) bool {
	left, right := g.find(c.left), g.find(c.right)
	if zero := g.integer(0); left == right || g.find(c.difference) == zero {
		return !c.allows(0)
	}
	a, b := g.value[left], g.value[right]
	return a != nil && b != nil && g.in.Compare(a, c.fact.Sign, b) != c.fact.True
}

type saturation struct {
	*graph
	effort int
}

// binding gives a class to each of a law's variables, or 0.
type binding [3]class

// rewrite applies every law wherever it matches, and reports whether the graph changed.
func (s *saturation) rewrite() bool {
	type match struct {
		right *arith.Expr
		at    class
		bound binding
	}
	var matches []match
	for _, law := range laws() {
		for c := range class(len(s.members)) {
			s.match(law.Left, c, binding{}, func(bound binding) {
				matches = append(matches, match{law.Right, c, bound})
			})
		}
	}
	before := s.changes
	for _, m := range matches {
		s.merge(m.at, s.build(m.right, func(name string) class { return m.bound[name[0]-'a'] }))
	}
	return s.changes != before
}

// match calls found with each way in which a pattern fits a class. The patterns' numbers are 0 and 1.
func (s *saturation) match(pattern *arith.Expr, c class, bound binding, found func(binding)) {
	switch pattern.Op {
	case arith.Variable:
		if slot := &bound[pattern.Name[0]-'a']; *slot == 0 || *slot == c {
			*slot = c
			found(bound)
		}
	case arith.Number:
		if value := s.value[c]; value != nil && s.in.Compare(value, arith.Equal, s.in.FromInteger(pattern.Number)) {
			found(bound)
		}
	default:
		for _, n := range s.members[c] {
			if n.op != pattern.Op || s.effort <= 0 {
				continue
			}
			s.effort--
			s.matchOperand(pattern.Args[0], n.args[0], bound, func(bound binding) {
				s.matchOperand(pattern.Args[1], n.args[1], bound, found)
			})
		}
	}
}

// matchOperand does not look inside a constant, which has endless other forms, none of them simpler.
func (s *saturation) matchOperand(pattern *arith.Expr, c class, bound binding, found func(binding)) {
	if len(pattern.Args) == 0 || s.value[c] == nil {
		s.match(pattern, c, bound, found)
	}
}
