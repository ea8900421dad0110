package term_test

import (
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func TestALoopThatWritesOneEntryLeavesTheRestAlone(t *testing.T) {
	b := term.NewBuilder()
	record := term.TupleSort(term.Int, term.Int)
	m, key, passes := b.Var("m", term.MapSort(term.Int, record)), b.Var("key", term.Int), b.Var("passes", term.Int)
	loop := func(passes *term.Term) *term.Term {
		return b.Loop(b.Range(b.Int(0), passes), []*term.Term{m}, "here", func(i *term.Term, carried []*term.Term) term.Pass {
			entry := b.Get(carried[0], key)
			grown := b.Add(b.Mul(b.Field(entry, 0), b.Int(2)), b.Field(b.Get(carried[0], b.Int(1)), 0))
			next := b.Ite(b.Eq(i, b.Int(1)), carried[0], b.Put(carried[0], key, b.With(entry, 0, grown)))
			exit := b.Put(carried[0], key, b.With(entry, 0, i))
			return term.Pass{Next: []*term.Term{next}, Stop: b.Lt(b.Int(40), grown), Exit: []*term.Term{exit}}
		})[0]
	}
	summary := loop(passes)
	term.Walk(func(part *term.Term) bool {
		if part.Op == term.OpPut && part.IsClosed() && b.Field(part.Args[2], 1) != b.Field(b.Get(m, key), 1) {
			t.Errorf("the field that no pass writes became %v", b.Field(part.Args[2], 1))
		}
		return part.Op != term.OpLambda
	}, summary)
	e, entry := term.NewEvaluator(), ir.TupleValue(ir.IntValue(3), ir.IntValue(7))
	e.Set(m, ir.EmptyMap().Put(ir.IntValue(0), entry).Put(ir.IntValue(1), entry))
	for k := range int64(2) {
		for n := range int64(8) {
			e.SetAll([]*term.Term{key, passes}, []ir.Value{ir.IntValue(k), ir.IntValue(n)})
			if !e.Holds(b.Eq(summary, loop(b.Int(n)))) {
				t.Errorf("%d passes at key %d differ from the loop written out", n, k)
			}
		}
	}
}
