package system

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Unrolling is the runs of a system written out move by move, for bounded model checking.
// A run may stop early and rest in its last state, so one query covers several lengths.
type Unrolling struct {
	States [][]*term.Term // one more than Frames
	Frames []Frame
	Links  []*term.Term // beside Frames: the move from each state to the next is possible

	b      *term.Builder
	system System
	scalar bool
}

// Frame is one move of an [Unrolling].
type Frame struct {
	Picks  []*term.Term   // by step: it is the one taken
	Inputs [][]*term.Term // by step
	Moves  *term.Term     // some step is taken
}

// Unroll starts with the runs of no moves from a system's Init.
func Unroll(b *term.Builder, system System) *Unrolling {
	u := &Unrolling{b: b, system: system, scalar: system.IsScalar()}
	u.States = [][]*term.Term{u.Place(system.Vars, "@init", nil, system.Init...).InAll(system.Init)}
	return u
}

// Place copies terms to a state, with inputs and unknowns of their own that are named by the suffix.
func (u *Unrolling) Place(state []*term.Term, suffix string, inputs []*term.Term, terms ...*term.Term) *term.Substitution {
	from, to := slices.Clone(u.system.Vars), slices.Clone(state)
	for _, leaf := range term.Leaves(slices.Concat(inputs, terms)...) {
		if slices.Contains(u.system.Vars, leaf) {
			continue
		}
		name := fmt.Sprint(leaf.Name, "#", leaf.Index, suffix)
		if at := slices.Index(inputs, leaf); at >= 0 && !u.scalar {
			// Only one step is taken, so steps can share inputs, and collections then have fewer possible keys.
			others := slices.DeleteFunc(slices.Clone(inputs[:at]), func(input *term.Term) bool { return input.Sort != leaf.Sort })
			name = fmt.Sprint("input ", len(others), suffix)
		}
		from, to = append(from, leaf), append(to, u.b.Var(name, leaf.Sort))
	}
	return u.b.Substitute(from, to)
}

// Extend adds a frame, in which the steps at the barred indices are not taken.
func (u *Unrolling) Extend(barred []int) {
	b, k, steps := u.b, len(u.Frames), u.system.Steps
	state, suffix := u.States[k], fmt.Sprint("@", k)
	f := Frame{Picks: make([]*term.Term, len(steps)), Inputs: make([][]*term.Term, len(steps)), Moves: b.False}
	next := slices.Clone(state)
	var link []*term.Term
	for i, step := range steps {
		if f.Picks[i] = b.False; slices.Contains(barred, i) || slices.Equal(step.Next, u.system.Vars) {
			continue
		}
		placed := u.Place(state, suffix, step.Inputs, append([]*term.Term{step.Domain, step.Enabled}, step.Next...)...)
		possible := placed.In(b.And(step.Domain, step.Enabled))
		if possible.IsFalse() {
			continue
		}
		f.Picks[i], f.Inputs[i] = b.Var(fmt.Sprint("pick", i, suffix), term.Bool), placed.InAll(step.Inputs)
		link = append(link, b.Implies(f.Picks[i], b.And(possible, b.Not(f.Moves))))
		f.Moves = b.Or(f.Moves, f.Picks[i])
		for v, value := range step.Next {
			if value != u.system.Vars[v] {
				next[v] = b.Ite(f.Picks[i], placed.In(value), next[v])
			}
		}
	}
	if k > 0 {
		link = append(link, b.Implies(f.Moves, u.Frames[k-1].Moves))
	}
	for v, value := range next {
		if u.scalar && len(value.Args) > 0 {
			next[v] = b.Var(u.system.Vars[v].Name+suffix, value.Sort)
			link = append(link, b.Eq(next[v], value))
		}
	}
	u.Frames, u.States, u.Links = append(u.Frames, f), append(u.States, next), append(u.Links, b.And(link...))
}

// Reaching says that a run makes from least to most moves and ends where a formula holds for some
// inputs, whose copies it also gives. It is to be asked together with Links[:most].
func (u *Unrolling) Reaching(inputs []*term.Term, formula *term.Term, least, most int) (reached *term.Term, copies []*term.Term) {
	for len(u.Frames) < most {
		u.Extend(nil)
	}
	last := u.Place(u.States[most], "@goal", inputs, formula)
	if reached = last.In(formula); least > 0 {
		reached = u.b.And(reached, u.Frames[least-1].Moves)
	}
	return reached, last.InAll(inputs)
}

// NextDepth is how far the next query should look, where runs of fewer than least moves are ruled out
// and the question goes up to most. Scalar queries are cheap enough to take several lengths at once.
func (u *Unrolling) NextDepth(least, most int) int {
	const first = 4
	if !u.scalar {
		return least
	}
	return min(most, max(2*least, first))
}
