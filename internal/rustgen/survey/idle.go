package survey

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// idleStatement is a statement that, from one state of the walk, raises no doubt and leaves that state as it was.
// An edit keeps most statements, and the walk of the edited function passes over those that it meets in the same state.
type idleStatement struct {
	node *rust.Node
	from state
}

// findIdle walks the function as if it were an edit of itself.
func (f *Function) findIdle() {
	w := newWalker(f.declarations, f, false)
	defer w.release()
	w.findingIdle = true
	w.function(f.Node)
}

func (w *walker) stepUnlessIdle(s *rust.Node) {
	if w.findingIdle {
		from, doubts := w.state, len(w.doubts)
		from.scope, from.stored = slices.Clone(w.scope), slices.Clone(w.stored)
		// Each use of an open local changes a doubt that was raised earlier.
		if w.step(s); len(w.doubts) == doubts && w.isIn(&from) && !slices.ContainsFunc(w.scope, func(l local) bool { return l.open > 0 }) {
			w.survey.idle = append(w.survey.idle, idleStatement{s, from})
		}
		return
	}
	for i := range w.survey.idle {
		if idle := &w.survey.idle[i]; idle.node == s && w.Declarations == w.survey.declarations && w.isIn(&idle.from) {
			return
		}
	}
	w.step(s)
}

func (s *state) isIn(other *state) bool {
	if s.flow != other.flow || s.slots != other.slots || s.escaped != other.escaped || s.inClosure != other.inClosure ||
		len(s.scope) != len(other.scope) || !s.result.Equal(other.result) || !slices.Equal(s.stored, other.stored) {
		return false
	}
	for i, l := range s.scope {
		if !l.typ.Equal(other.scope[i].typ) {
			return false
		}
		if l.typ = other.scope[i].typ; l != other.scope[i] {
			return false
		}
	}
	return true
}
