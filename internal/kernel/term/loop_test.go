package term_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// randomLoop is a loop whose body is made of the updates that have closed forms, and of near misses.
type randomLoop struct {
	domain, stop      expression
	x                 *variable
	carried           []*variable
	start, next, exit []expression
}

var carriedSorts = []*term.Sort{
	term.Bool, term.Int, term.Int, term.Real, term.Float, record, intSet, intList, intMap, intMap, term.MapSort(term.Int, record), term.MapSort(record, term.Int),
}

func (g *generator) loop() randomLoop {
	l := randomLoop{x: &variable{sort: term.Int}, domain: g.any(intSet, 1)}
	if low, high := g.span(0); g.IntN(2) == 0 {
		l.domain = pick(g, apply2(intSet, g.Range, between, low, high), g.indices(g.leaf(intList)))
	}
	sorts := []*term.Sort{pick(g, carriedSorts...), pick(g, carriedSorts...)}
	checked := g.IntN(3) == 0
	if checked {
		sorts = []*term.Sort{term.Int, term.Bool}
	}
	var holders []expression
	for _, sort := range sorts {
		l.start, l.carried = append(l.start, g.leaf(sort)), append(l.carried, &variable{sort: sort})
		holders = append(holders, l.carried[len(l.carried)-1].read())
	}
	x, fixed := l.x.read(), g.leaf(term.Int)
	// Now and then a part reads what the loop changes, which the closed forms must notice.
	part := func(sort *term.Sort) expression {
		visible := []expression{x}
		if g.IntN(5) == 0 {
			visible = append(visible, holders...)
		}
		if sort == term.Bool && g.IntN(3) == 0 {
			return pick(g, g.eq(x, fixed), test(g.Lt, less, fixed, x), g.member(x, l.domain))
		}
		return within(g, func() expression { return g.any(sort, g.IntN(3)) }, visible...)
	}
	for _, holder := range holders {
		l.next = append(l.next, g.updated(holder, x, fixed, part, 2))
		l.exit = append(l.exit, pick(g, holder, l.next[len(l.next)-1], part(holder.sort), g.leaf(holder.sort)))
	}
	l.stop = pick(g, g.constant(term.Bool, ir.BoolValue(false)), g.constant(term.Bool, ir.BoolValue(false)), part(term.Bool))
	if checked {
		moved, when := g.arithmetic(pick(g, "+", "-"), holders[0], part(term.Int)), pick(g, g.constant(term.Bool, ir.BoolValue(true)), part(term.Bool))
		overflows := g.outside(pick(g, moved, moved, moved, g.arithmetic("+", holders[0], part(term.Int))), -3, 4)
		overflows = g.and(pick(g, when, when, part(term.Bool)), pick(g, overflows, g.or(overflows, g.outside(moved, -g.Int64N(6), g.Int64N(7)))))
		l.next = []expression{g.ite(when, moved, holders[0]), g.or(holders[1], overflows)}
		l.stop = pick(g, l.stop, l.stop, overflows)
	}
	return l
}

func (g *generator) updated(holder, x, fixed expression, part func(*term.Sort) expression, depth int) expression {
	sort := holder.sort
	switch choice := g.IntN(12); {
	case choice < 4 && depth > 0:
		return g.ite(part(term.Bool), g.updated(holder, x, fixed, part, depth-1), pick(g, holder, holder, g.updated(holder, x, fixed, part, depth-1)))
	case choice == 4 && depth > 0:
		return g.updated(g.updated(holder, x, fixed, part, depth-1), x, fixed, part, 0)
	case choice == 5:
		return pick(g, holder, part(sort), g.leaf(sort))
	}
	switch sort.Kind {
	case term.KindBool:
		return pick(g, g.and, g.or, g.eq)(holder, part(sort))
	case term.KindInt, term.KindReal, term.KindFloat:
		if g.IntN(4) == 0 {
			return g.arithmetic(pick(g, "+", "-", "min", "max"), part(sort), holder)
		}
		return g.arithmetic(pick(g, "+", "+", "-", "*", "min", "max"), holder, part(sort))
	case term.KindTuple:
		return g.with(holder, 0, g.updated(g.field(holder, 0), x, fixed, part, depth-1))
	case term.KindSet:
		return pick(g, g.insert, g.remove)(holder, pick(g, x, part(term.Int)))
	case term.KindList:
		i := pick(g, x, x, part(term.Int))
		return pick(g, g.push(holder, part(term.Int)), g.update(holder, i, g.updated(g.at(holder, pick(g, i, i, fixed), fixed), x, fixed, part, 0)))
	default:
		key := pick(g, x, x, x, fixed, fixed, part(term.Int))
		other := pick(g, key, key, x, fixed)
		if sort.Key() == record {
			base := g.leaf(record)
			key, other = g.with(base, 0, key), g.with(base, 0, other)
		}
		if g.IntN(5) == 0 {
			return g.remove(holder, key)
		}
		return g.put(holder, key, g.updated(g.get(holder, other, g.leaf(sort.Elem())), x, fixed, part, 0))
	}
}

func terms(all []expression) (built []*term.Term) {
	for _, e := range all {
		built = append(built, e.term())
	}
	return built
}

func values(all []expression) (computed []ir.Value) {
	for _, e := range all {
		computed = append(computed, e.value())
	}
	return computed
}

// run goes through the elements in the order given.
func (l randomLoop) run(elements []ir.Value) []ir.Value {
	state := values(l.start)
	for _, l.x.value = range elements {
		for i, v := range l.carried {
			v.value = state[i]
		}
		if l.stop.value().Bool() {
			return values(l.exit)
		}
		state = values(l.next)
	}
	return state
}

// Whatever a summary says must be so in every order, and of a range it must say everything.
func TestLoopSummariesAgreeWithRunningTheLoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		defer skipIfTooLarge(t)
		g := newGenerator(rapid.Uint64().Draw(t, "seed"))
		for range 4 {
			l := g.loop()
			domain := l.domain.term()
			summaries := g.Loop(domain, terms(l.start), "here", func(x *term.Term, carried []*term.Term) term.Pass {
				for i, v := range l.carried {
					l.x.term, v.term = x, carried[i]
				}
				return term.Pass{Next: terms(l.next), Stop: l.stop.term(), Exit: terms(l.exit)}
			})
			e := term.NewEvaluator()
			for range 6 {
				g.assign(e)
				l.compare(t, g, e, summaries, domain.Op == term.OpRange)
			}
			g.scope = nil
		}
	})
}

func (l randomLoop) compare(t *rapid.T, g *generator, e *term.Evaluator, summaries []*term.Term, ordered bool) {
	elements := slices.Clone(l.domain.value().Items())
	for order := 0; order == 0 || order < 8 && !ordered; order++ {
		if !ordered {
			g.Shuffle(len(elements), func(i, j int) { elements[i], elements[j] = elements[j], elements[i] })
		}
		var wanted []ir.Value
		for i, summary := range summaries {
			got, known := e.Eval(summary)
			if !known {
				if ordered && summary.HasUnknown() && len(elements) < 20 {
					t.Fatalf("%v is unknown over a range", summary)
				}
				continue
			}
			if wanted == nil {
				wanted = l.run(elements)
			}
			if !got.Equal(wanted[i]) {
				t.Fatalf("%v\nis %v, but running through %v gives %v", summary, g.Const(summary.Sort, got), g.Const(intList, ir.ListValue(elements...)), g.Const(summary.Sort, wanted[i]))
			}
		}
	}
}
