package lower_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/lower"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

const patience = time.Minute

type checker interface {
	Check(context.Context, smt.Query) (smt.Answer, error)
}

type predicate = func(*term.Term) *term.Term

// world holds a variable of each kind, and what tests say about them.
type world struct {
	*term.Builder
	s, r, list, other, m, x, y, text, word *term.Term
}

func newWorld() world {
	b := term.NewBuilder()
	return world{
		b, b.Var("s", intSet), b.Var("r", intSet), b.Var("list", intList), b.Var("other", intList), b.Var("m", intMap),
		b.Var("x", term.Int), b.Var("y", term.Int), b.Var("text", term.String), b.Var("word", term.String),
	}
}

func (w world) at(list *term.Term) predicate {
	return func(i *term.Term) *term.Term { return w.At(list, i) }
}

func (w world) distinct(list *term.Term) *term.Term {
	return w.Forall(w.Indices(list), func(i *term.Term) *term.Term {
		return w.Forall(w.Range(w.Int(0), i), func(j *term.Term) *term.Term { return w.Not(w.Eq(w.At(list, i), w.At(list, j))) })
	})
}

func (w world) listSum(list *term.Term) *term.Term { return w.Sum(w.Indices(list), w.at(list)) }

func (w world) mapSum(m *term.Term) *term.Term {
	return w.Sum(w.Keys(m), func(key *term.Term) *term.Term { return w.Get(m, key) })
}

func (w world) horner(list *term.Term) *term.Term {
	return w.Fold(w.Indices(list), w.Int(0), func(i, sofar *term.Term) *term.Term { return w.Add(w.Mul(sofar, w.Int(10)), w.At(list, i)) })
}

func TestAbstractProves(t *testing.T) {
	w := newWorld()
	zero, one, length := w.Int(0), w.Int(1), w.Len(w.list)
	last, elements := w.Sub(length, one), w.Elements(w.list)
	isX := func(e *term.Term) *term.Term { return w.Eq(e, w.x) }
	notX := func(e *term.Term) *term.Term { return w.Not(isX(e)) }
	found := w.First(zero, length, func(i *term.Term) *term.Term { return isX(w.At(w.list, i)) })
	swapped := w.Slice(w.Update(w.list, found, w.At(w.list, last)), zero, last)
	shifted := w.Concat(w.Slice(w.list, zero, found), w.Slice(w.list, w.Add(found, one), length))
	holdsX, kept := w.And(w.distinct(w.list), w.Member(w.x, elements)), w.Keep(w.list, notX)
	sets := w.Var("sets", term.SetSort(intSet))
	positive := w.Forall(w.Keys(w.m), func(key *term.Term) *term.Term { return w.Le(one, w.Get(w.m, key)) })
	small := w.Forall(w.Keys(w.m), func(key *term.Term) *term.Term { return w.Le(w.Get(w.m, key), w.Int(9)) })
	digits := w.Forall(w.Indices(w.list), func(i *term.Term) *term.Term { return w.Le(w.At(w.list, i), w.Int(9)) })
	greatest := w.Fold(w.s, zero, func(e, sofar *term.Term) *term.Term { return w.Max(sofar, e) })
	solver := startSolver(t)
	abstract := lower.NewAbstract(w.Builder, smt.NewSession(w.Builder, solver))
	for _, c := range []struct {
		name                string
		premise, conclusion *term.Term
	}{
		{"a set of size zero is empty", w.Eq(w.Size(w.s), zero), w.Eq(w.s, w.Zero(intSet))},
		{"an empty set has size zero", w.Eq(w.s, w.Zero(intSet)), w.Eq(w.Size(w.s), zero)},
		{"two members", w.And(w.Member(w.x, w.s), w.Member(w.y, w.s), w.Lt(w.x, w.y)), w.Lt(one, w.Size(w.s))},
		{"a proper subset is smaller", w.And(w.Subset(w.s, w.Remove(w.r, w.x)), w.Member(w.x, w.r)), w.Lt(w.Size(w.s), w.Size(w.r))},
		{"a subset of a literal", w.Subset(w.s, w.SetOf(term.Int, zero, one, w.x)), w.Le(w.Size(w.s), w.Int(3))},
		{"a count is at most the size", w.True, w.Le(w.Size(w.Filter(w.s, notX)), w.Size(w.s))},
		{"swap_remove removes", holdsX, w.Eq(w.Elements(swapped), w.Remove(elements, w.x))},
		{"swap_remove keeps elements distinct", holdsX, w.distinct(swapped)},
		{"remove removes", holdsX, w.Eq(w.Elements(shifted), w.Remove(elements, w.x))},
		{"remove keeps elements distinct", holdsX, w.distinct(shifted)},
		{"retain removes", w.True, w.Eq(w.Elements(w.Ite(w.Le(w.y, zero), kept, w.Keep(kept, notX))), w.Remove(elements, w.x))},
		{"retain keeps elements distinct", w.distinct(w.list), w.distinct(kept)},
		{"retain drops one of distinct elements", holdsX, w.Eq(w.Len(kept), last)},
		{"retain on equal lists", w.Eq(w.list, w.other), w.Eq(kept, w.Keep(w.other, notX))},
		{"distinct elements are as many as the length", w.distinct(w.list), w.Eq(w.Size(elements), length)},
		{"a sum after a put", w.Has(w.m, w.x), w.Eq(w.mapSum(w.Put(w.m, w.x, w.y)), w.Add(w.Sub(w.mapSum(w.m), w.Get(w.m, w.x)), w.y))},
		{"a sum after a delete", w.Has(w.m, w.x), w.Eq(w.mapSum(w.Delete(w.m, w.x)), w.Sub(w.mapSum(w.m), w.Get(w.m, w.x)))},
		{"a sum covers an addend", w.And(positive, w.Has(w.m, w.x)), w.Le(w.Get(w.m, w.x), w.mapSum(w.m))},
		{"a sum of positives covers the size", positive, w.Le(w.Size(w.Keys(w.m)), w.mapSum(w.m))},
		{"a sum of small addends", w.And(small, w.Le(w.Size(w.Keys(w.m)), w.Int(5))), w.Le(w.mapSum(w.m), w.Int(45))},
		{"a sum after a push", w.True, w.Eq(w.listSum(w.Append(w.list, w.x)), w.Add(w.listSum(w.list), w.x))},
		{"a sum after pop_front", w.Lt(zero, length), w.Eq(w.listSum(w.Slice(w.list, one, length)), w.Sub(w.listSum(w.list), w.At(w.list, zero)))},
		{"a sum after swap_remove", holdsX, w.Eq(w.listSum(swapped), w.Sub(w.listSum(w.list), w.x))},
		{"a sum after remove", holdsX, w.Eq(w.listSum(shifted), w.Sub(w.listSum(w.list), w.x))},
		{"folds of equal lists", w.Eq(w.list, w.other), w.Eq(w.horner(w.list), w.horner(w.other))},
		{"a fold over a short list", w.And(w.Le(length, w.Int(3)), digits), w.Le(w.horner(w.list), w.Int(999))},
		{"a maximum covers each element", w.Member(w.x, w.s), w.Le(w.x, greatest)},
		{"equal sets are one key", w.And(w.Eq(w.s, w.r), w.Member(w.s, sets)), w.Member(w.r, sets)},
		{"a string with a character is not empty", w.Le(one, w.Chars(w.text)), w.Not(w.Eq(w.text, w.Text("")))},
		{"a literal has its length", w.Eq(w.text, w.Text("é")), w.Eq(w.Bytes(w.text), w.Int(2))},
		{"literals are ordered", w.Lt(w.text, w.Text("b")), w.Lt(w.text, w.Text("c"))},
		{"the order is strict", w.And(w.Le(w.text, w.word), w.Le(w.word, w.text)), w.Eq(w.text, w.word)},
		{"numbers are written differently", w.Lt(w.x, w.y), w.Not(w.Eq(w.Join(w.text, w.Decimal(w.x)), w.Join(w.text, w.Decimal(w.y))))},
	} {
		t.Run(c.name, func(t *testing.T) {
			q := smt.Query{Given: []*term.Term{c.premise}, Goal: w.Not(c.conclusion), Effort: effort}
			if answer, err := abstract.Check(t.Context(), q); err != nil || answer.Status != smt.Unsat {
				t.Fatalf("got %v, %v", answer, err)
			}
			scalar, err := abstract.Scalar(t.Context(), q)
			if err != nil {
				t.Fatal(err)
			}
			if status, err := startSolver(t).Check(t.Context(), smt.Script(scalar.Formulas()...), patience); err != nil || status != smt.Unsat {
				t.Errorf("as a script: %v, %v", status, err)
			}
		})
	}
}

func TestFiniteFindsValues(t *testing.T) {
	w := newWorld()
	finite := lower.NewFinite(w.Builder, smt.NewSession(w.Builder, startSolver(t)))
	for name, goal := range map[string]*term.Term{
		"a list by its fold":     w.And(w.Eq(w.horner(w.list), w.Int(123)), w.Eq(w.Len(w.list), w.Int(3))),
		"all numbers below one":  w.And(w.Eq(w.x, w.Int(3)), w.Forall(w.Range(w.Int(0), w.Int(1<<62)), func(k *term.Term) *term.Term { return w.Eq(w.Lt(k, w.x), w.Member(k, w.s)) })),
		"a set of five":          w.Eq(w.Size(w.s), w.Int(5)),
		"a map by its sum":       w.And(w.Eq(w.mapSum(w.m), w.Int(7)), w.Eq(w.Size(w.Keys(w.m)), w.Int(2))),
		"a long string":          w.Eq(w.Chars(w.text), w.Int(1000)),
		"more bytes than chars":  w.And(w.Le(w.Chars(w.text), w.Int(3)), w.Lt(w.Int(8), w.Bytes(w.text))),
		"between two literals":   w.And(w.Lt(w.Text("2026-01"), w.text), w.Lt(w.text, w.word), w.Lt(w.word, w.Text("2026-02"))),
		"a written number":       w.And(w.Eq(w.text, w.Decimal(w.x)), w.Lt(w.Int(41), w.x)),
		"the halves of a string": w.And(w.Eq(w.Join(w.text, w.word), w.Text("abc")), w.Eq(w.Chars(w.text), w.Int(1))),
		"a prefix and a part":    w.And(w.Within(term.OpPrefix, w.text, w.Text("id-")), w.Within(term.OpSubstring, w.text, w.Text("@"))),
	} {
		t.Run(name, func(t *testing.T) {
			variables := term.Leaves(goal)
			answer, err := finite.Check(t.Context(), smt.Query{Goal: goal, Wanted: variables, Effort: effort})
			if err != nil || answer.Status != smt.Sat {
				t.Fatalf("got %v, %v", answer, err)
			}
			e := term.NewEvaluator()
			if e.SetAll(variables, answer.Values); !e.Holds(goal) {
				t.Errorf("%v is no model", w.Const(w.Tuple(variables...).Sort, ir.TupleValue(answer.Values...)))
			}
		})
	}
}

func TestFiniteDoesNotDenyLargeModels(t *testing.T) {
	w := newWorld()
	finite := lower.NewFinite(w.Builder, smt.NewSession(w.Builder, startSolver(t)))
	answer, err := finite.Check(t.Context(), smt.Query{Goal: w.Lt(w.Int(1000), w.Len(w.list)), Wanted: []*term.Term{w.list}})
	if err != nil || answer.Status != smt.Unknown {
		t.Errorf("got %v, %v", answer, err)
	}
}

func TestCancelledLoweringStops(t *testing.T) {
	w := newWorld()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	list := w.List(term.Int)
	for i := range 60 {
		list = w.Ite(w.Eq(w.x, w.Int(int64(i))), list, w.Append(list, w.y))
	}
	finite := lower.NewFinite(w.Builder, smt.NewSession(w.Builder, startSolver(t)))
	if _, err := finite.Check(ctx, smt.Query{Goal: w.distinct(list)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
