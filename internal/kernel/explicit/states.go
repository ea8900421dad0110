// Package explicit enumerates the states of a system breadth first, for given inputs.
//
// Whether those inputs lead to every state there is, is for the certificate checker to ask.
// A step is evaluated once for each combination of the values that it reads, and its effect
// is kept as bits to put into a packed state, so most moves cost two look-ups in hash tables.
package explicit

import (
	"context"
	"slices"
	"sort"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// States are the states found so far, nearest first. Only this package can add to them.
type States struct {
	b       *term.Builder
	of      *system.Flat
	kept    []int
	vars    []*term.Term
	eval    *term.Evaluator
	steps   []*step
	packing packing

	symmetry *Symmetry      // nil where each state stands for itself alone
	atoms    map[*class]int // the most that any state holds
	renamed  rows           // the successors that have been renamed

	rows     rows
	parents  []uint32
	starts   []int                // the first state at each depth
	expanded int                  // the states before this one have all their successors among the rows
	stuck    bool                 // the next state to expand has a move that could not be evaluated
	scans    map[*term.Term]*scan // by formula: it holds in no state before the next
	work     int

	successors []uint64 // of the state being expanded
}

// New begins with the initial state of a system's projection on some variables.
// Inputs lists, for each step, the inputs to try.
func New(b *term.Builder, eval *term.Evaluator, of *system.Flat, kept []int, inputs [][][]ir.Value) *States {
	part := of.Project(b, kept)
	s := &States{b: b, scans: map[*term.Term]*scan{}, of: of, kept: slices.Clone(kept), vars: part.Vars, eval: eval}
	for index, st := range part.Steps {
		if !slices.Equal(st.Next, part.Vars) {
			s.steps = append(s.steps, s.newStep(b, index, st, inputs[index]))
		}
	}
	for range s.vars {
		s.packing.columns = append(s.packing.columns, column{numbers: map[string]uint64{}})
	}
	s.forget(part.Init...)
	start, known := eval.EvalAll(part.Init)
	for i, value := range start {
		s.packing.number(i, value)
	}
	if s.repack(); known {
		s.rows.add(make([]uint64, s.packing.width))
		s.parents, s.starts = []uint32{0}, []int{0, 1}
	}
	s.stuck = !known
	return s
}

// NewUpTo is [New] for an enumeration that keeps one state for all that differ only in their atoms.
func NewUpTo(b *term.Builder, eval *term.Evaluator, symmetry *Symmetry, inputs [][][]ir.Value) *States {
	s := New(b, eval, symmetry.of, symmetry.kept, inputs)
	s.symmetry, s.atoms = symmetry, map[*class]int{}
	return s
}

// Covers reports whether it is enough to look for a goal of the flat system in these states, and not in all that they stand for.
func (s *States) Covers(goal system.Goal) bool { return s.symmetry == nil || s.symmetry.Covers(goal) }

// forget takes away the values that earlier work on the shared evaluator gave to the leaves of some terms.
func (s *States) forget(terms ...*term.Term) {
	for _, leaf := range term.Leaves(terms...) {
		s.eval.Forget(leaf)
	}
}

// Of gives the system and the indices of the variables that the states are of.
func (s *States) Of() (*system.Flat, []int) { return s.of, slices.Clone(s.kept) }

// Inputs lists the inputs that a step is tried on, or nil for a step that writes none of the variables.
func (s *States) Inputs(index int) [][]ir.Value {
	for _, st := range s.steps {
		if st.index == index {
			return slices.Clone(st.tried)
		}
	}
	return nil
}

// Len counts the states.
func (s *States) Len() int { return s.rows.count }

// Bytes estimates the memory in use.
func (s *States) Bytes() int {
	bytes := s.packing.bytes + s.rows.bytes() + s.renamed.bytes() + 4*len(s.parents)
	for _, st := range s.steps {
		bytes += st.seen.bytes() + 8*len(st.effects) + 4*len(st.ends)
	}
	for _, c := range s.scans {
		bytes += c.seen.bytes()
	}
	return bytes
}

// Work measures the time spent on growing, in moves and not by the clock.
func (s *States) Work() int { return s.work }

// CanGrow reports whether [States.Grow] could find more.
func (s *States) CanGrow() bool { return !s.stuck && s.expanded < s.Len() }

// Layers counts the depths, from 0, at which every state that the inputs lead to has been found.
// It is [system.Forever] where there are no more states.
func (s *States) Layers() int {
	switch {
	case s.Len() == 0:
		return 0
	case s.expanded == s.Len():
		return system.Forever
	default:
		return s.Depth(s.expanded) + 1
	}
}

// Depth is the least number of moves to a state.
func (s *States) Depth(n int) int { return sort.SearchInts(s.starts, n+1) - 1 }

// Parent is the state from which another was first reached.
func (s *States) Parent(n int) int { return int(s.parents[n]) }

// State gives the values of the variables in a state.
func (s *States) State(n int) []ir.Value { return s.packing.unpack(s.rows.at(n)) }

// Values lists the values that a variable has taken. The caller must not change them.
func (s *States) Values(variable int) []ir.Value { return s.packing.columns[variable].values }

// Grow expands states until there are so many, none is left, or the context ends.
func (s *States) Grow(ctx context.Context, count int) {
	const betweenLooks = 64
	for s.CanGrow() && s.Len() < count && (s.expanded%betweenLooks != 0 || ctx.Err() == nil) {
		switch s.expand(s.expanded) {
		case done:
			if s.expanded++; s.expanded == s.starts[len(s.starts)-1] {
				s.starts = append(s.starts, s.Len())
			}
		case outgrown:
			s.repack()
		case gaveUp:
			s.stuck = true
		}
	}
}

// outcome is how work on one state ended.
type outcome int

const (
	done     outcome = iota
	outgrown         // a value's number does not fit the packing
	gaveUp           // something could not be evaluated
)

// expand adds the successors of a state.
func (s *States) expand(n int) outcome {
	width := s.packing.width
	var buffer [8]uint64
	from, to := s.rows.at(n), append(buffer[:0], s.rows.at(n)...)
	s.successors = s.successors[:0]
	for _, st := range s.steps {
		for w, word := range from {
			to[w] = word & st.reading[w]
		}
		seen, added := st.seen.add(to)
		if added {
			if outcome := s.evaluate(st, from); outcome != done {
				return outcome
			}
		}
		for effects := st.effects[st.ends[seen]:st.ends[seen+1]]; len(effects) > 0; effects = effects[width:] {
			for w, word := range from {
				to[w] = word&^st.writing[w] | effects[w]
			}
			if s.work++; slices.Equal(to, from) {
				continue
			}
			if s.symmetry != nil {
				if _, added := s.renamed.add(to); !added {
					continue
				}
				if !s.rename(to) {
					return outgrown
				}
			}
			s.successors = append(s.successors, to...)
		}
	}
	s.rows.prefetch(s.successors)
	for row := range slices.Chunk(s.successors, width) {
		if _, added := s.rows.add(row); added {
			s.parents = append(s.parents, uint32(n))
		}
	}
	return done
}

// rename replaces a packed state by the one that stands for it, and reports whether that fits the packing.
func (s *States) rename(row []uint64) bool {
	s.work += renamingWork
	state, counts := s.symmetry.rename(s.packing.unpack(row))
	for c, count := range counts {
		s.atoms[c] = max(s.atoms[c], count)
	}
	clear(row)
	for i, value := range state {
		number, fits := s.packing.number(i, value)
		if !fits {
			return false
		}
		s.packing.columns[i].put(row, number)
	}
	return true
}

// repack makes room for every value that has been numbered. The steps' effects are worked out anew.
func (s *States) repack() {
	old, before := slices.Clone(s.packing.columns), s.rows
	s.packing.layOut()
	s.rows, s.renamed = rows{width: s.packing.width}, rows{width: s.packing.width}
	for n := range len(s.parents) {
		s.rows.words = append(s.rows.words, make([]uint64, s.rows.width)...)
		for i := range old {
			s.packing.columns[i].put(s.rows.at(n), old[i].get(before.at(n)))
		}
	}
	s.rows.count = before.count
	s.rows.rehash(len(before.slots))
	for formula, c := range s.scans {
		s.scans[formula] = s.newScan(c.reads, c.next)
	}
	for _, st := range s.steps {
		st.reading, st.writing = s.packing.mask(st.reads), s.packing.mask(st.writes)
		st.seen, st.effects, st.ends = rows{width: s.packing.width}, nil, []uint32{0}
	}
}

// indicesIn lists the variables that some terms read.
func (s *States) indicesIn(terms ...*term.Term) (indices []int) {
	for _, leaf := range term.Leaves(terms...) {
		if i := slices.Index(s.vars, leaf); i >= 0 {
			indices = append(indices, i)
		}
	}
	return indices
}

// enter gives some variables their values in a packed state.
func (s *States) enter(variables []int, row []uint64) {
	for _, i := range variables {
		s.eval.Set(s.vars[i], s.packing.value(i, row))
	}
}
