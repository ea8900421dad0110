package explicit

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// About so many remembered moves take as long as evaluating one, and as renaming the atoms of a state.
const evaluationWork, renamingWork = 20, 500

// step is a step of the system with what it has been seen to do.
type step struct {
	index         int
	inputs        []*term.Term
	tried         [][]ir.Value
	ready         *term.Term // the conditions that read no input
	possible      *term.Term
	next          []*term.Term // beside writes
	reads, writes []int
	foreign       []*term.Term // the leaves that are not variables of the states

	reading, writing []uint64 // the bits of those variables in a packed state
	seen             rows     // the combinations of values read
	// For combination n, effects[ends[n]:ends[n+1]] holds the written bits of each successor.
	effects []uint64
	ends    []uint32
}

func (s *States) newStep(b *term.Builder, index int, of system.Step, tried [][]ir.Value) *step {
	st := &step{index: index, inputs: of.Inputs, tried: slices.Clone(tried), possible: of.Possible(b)}
	readsInput := func(t *term.Term) bool { return term.Mentions(t, of.Inputs...) }
	st.ready = b.And(slices.DeleteFunc(slices.Clone(term.Conjuncts(st.possible)), readsInput)...)
	for i, next := range of.Next {
		if next != s.vars[i] {
			st.writes, st.next = append(st.writes, i), append(st.next, next)
		}
	}
	terms := append([]*term.Term{st.possible}, st.next...)
	st.reads = s.indicesIn(terms...)
	st.foreign = slices.DeleteFunc(term.Leaves(terms...), func(leaf *term.Term) bool { return slices.Contains(s.vars, leaf) })
	return st
}

// evaluate records a step's effects in a state, as those of the combination that it has seen last.
func (s *States) evaluate(st *step, from []uint64) outcome {
	for _, leaf := range st.foreign { // it may be another step's input, and still have its value
		s.eval.Forget(leaf)
	}
	s.enter(st.reads, from)
	tried := st.tried
	if ready, known := s.eval.Eval(st.ready); known && !ready.Bool() {
		tried = nil
	}
	for _, inputs := range tried {
		s.work += evaluationWork
		s.eval.SetAll(st.inputs, inputs)
		possible, known := s.eval.Eval(st.possible)
		if !known {
			return gaveUp
		}
		if !possible.Bool() {
			continue
		}
		st.effects = append(st.effects, make([]uint64, s.packing.width)...)
		for n, i := range st.writes {
			value, known := s.eval.Eval(st.next[n])
			if !known {
				return gaveUp
			}
			number, fits := s.packing.number(i, value)
			if !fits {
				return outgrown
			}
			s.packing.columns[i].put(st.effects[len(st.effects)-s.packing.width:], number)
		}
	}
	st.ends = append(st.ends, uint32(len(st.effects)))
	return done
}
