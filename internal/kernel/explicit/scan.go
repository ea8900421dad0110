package explicit

import (
	"context"
	"iter"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// scan goes through the states, and stops at each new combination of the values of some variables.
type scan struct {
	reads []int
	next  int // the state to look at next
	mask  []uint64
	seen  rows
}

func (s *States) newScan(reads []int, from int) *scan {
	return &scan{reads: reads, next: from, mask: s.packing.mask(reads), seen: rows{width: s.packing.width}}
}

// advance reports whether there is a state with a new combination, and leaves next at it.
func (c *scan) advance(s *States) bool {
	read := make([]uint64, len(c.mask))
	for count := s.Len(); c.next < count; c.next++ {
		for w, word := range s.rows.at(c.next) {
			read[w] = word & c.mask[w]
		}
		if _, added := c.seen.add(read); added {
			return true
		}
	}
	return false
}

// Distinct yields the first state with each combination of values of the variables that a term reads.
func (s *States) Distinct(reader *term.Term) iter.Seq[int] {
	return func(yield func(int) bool) {
		for c := s.newScan(s.indicesIn(reader), 0); c.advance(s) && yield(c.next); {
			c.next++
		}
	}
}

// First finds the first state in which a formula may hold for one of the tried values of some
// inputs: it holds, it could not be evaluated, or the context ended. If there is none it gives Len.
func (s *States) First(ctx context.Context, formula *term.Term, inputs []*term.Term, tried [][]ir.Value) int {
	if len(inputs) > 0 || len(tried) == 0 {
		return s.search(ctx, s.newScan(s.indicesIn(formula), 0), formula, inputs, tried)
	}
	// Each alternative reads fewer variables than the whole, and so is evaluated far less often.
	first := s.Len()
	for _, conjunct := range term.Conjuncts(s.b.Not(formula)) {
		alternative := s.b.Not(conjunct)
		c := s.scans[alternative]
		if c == nil {
			c = s.newScan(s.indicesIn(alternative), 0)
		}
		n := s.search(ctx, c, alternative, nil, [][]ir.Value{nil})
		if first = min(first, n); n < s.Len() {
			c = s.newScan(c.reads, n)
		}
		if delete(s.scans, alternative); s.Len() > manyStates {
			s.scans[alternative] = c
		}
	}
	return first
}

// manyStates is where it starts to pay to remember how far each formula has been looked for.
const manyStates = 1 << 13

func (s *States) search(ctx context.Context, c *scan, formula *term.Term, inputs []*term.Term, tried [][]ir.Value) int {
	for s.forget(formula); c.advance(s) && ctx.Err() == nil; c.next++ {
		s.enter(c.reads, s.rows.at(c.next))
		for _, values := range tried {
			s.eval.SetAll(inputs, values)
			if value, known := s.eval.Eval(formula); !known || value.Bool() {
				return c.next
			}
		}
	}
	return c.next
}
