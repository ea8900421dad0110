package lift

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// The sizes of the caches. A full table is emptied, and fills again with what is still in use.
const (
	maxSessions = 24
	maxBodies   = 16 // of one session; a typed tree is large, and seldom needed again once its calls are lifted
	maxCached   = 256
	maxInterned = 1 << 16
)

// Lifter lifts the candidates of one speck, in one build. It serves one goroutine.
type Lifter struct {
	builder  *term.Builder
	model    *model.Model
	build    rust.Build
	binding  Binding
	sessions []*session // the most recently used first
	methods  map[string]*Method
	states   map[string]*State
	snippets map[[2]string]*rust.Node // by what they are and their text
}

// New makes a Lifter for the dev build of a lone file. Its terms come from b, which must have made m.
func New(b *term.Builder, m *model.Model) *Lifter {
	return &Lifter{builder: b, model: m, methods: map[string]*Method{}, states: map[string]*State{}, snippets: map[[2]string]*rust.Node{}}
}

// With gives a Lifter for another build or binding. What the two lift to the same terms is the same pointer.
func (l *Lifter) With(build rust.Build, binding Binding) *Lifter {
	return &Lifter{builder: l.builder, model: l.model, build: build, binding: binding, methods: l.methods, states: l.states, snippets: l.snippets}
}

// Lift gives the machine that a file defines, or else the fault that concerns the whole file.
// A file that shares all but a few functions with an earlier one costs only the work on those.
func (l *Lifter) Lift(f *rust.File) (machine *Machine, fault *Fault) {
	var s *session
	fault = attempt(func() {
		s = l.sessionFor(f)
		machine = s.lift()
	})
	if s != nil && (fault != nil || slices.ContainsFunc(machine.Methods, func(m *Method) bool { return m != nil && m.Fault != nil })) {
		if s.pinned = true; s.moved {
			return l.Lift(f)
		}
	}
	return machine, fault
}

// HasDebugAssertions reports whether a file, or its binding, names them. If not, its builds differ in overflow alone.
func (l *Lifter) HasDebugAssertions(f *rust.File) bool {
	names := func(n *rust.Node) bool { return strings.Contains(n.Text(), "debug_assert") }
	return f.Root().Any(names) || l.binding.Adapter.Any(names) || l.binding.New.Any(names)
}

func (l *Lifter) sessionFor(f *rust.File) *session {
	root := f.Root()
	if l.binding.Adapter != nil {
		site, fault := Locate(l.model.Speck, root, l.build, l.binding)
		fault.raiseAgain()
		root = site.withAdapter(root, l.binding.Adapter)
	}
	for i, s := range l.sessions {
		if s.adopt(root) {
			copy(l.sessions[1:], l.sessions[:i])
			l.sessions[0] = s
			return s
		}
	}
	s := newSession(l, root)
	l.sessions = slices.Insert(l.sessions[:min(len(l.sessions), maxSessions-1)], 0, s)
	return s
}

// parsed spares each new session the parser, for the machine's type and start.
func (l *Lifter) parsed(parse func(string) (*rust.Node, error), what, text string) (n *rust.Node, err error) {
	if n = l.snippets[[2]string{what, text}]; n == nil {
		n, err = parse(text)
		remember(l.snippets, maxCached, [2]string{what, text}, n)
	}
	return n, err
}

// intern gives the one Method that has these terms.
func (l *Lifter) intern(m *Method) *Method {
	key := make([]byte, 0, 64)
	for _, terms := range [...][]*term.Term{{l.builder.Bool(m.IsWide), m.Accepts, m.Unfollowed, m.Panics, m.Ok, m.Result}, m.Next} {
		for _, t := range terms {
			key = binary.AppendUvarint(key, uint64(t.ID))
		}
	}
	if known := l.methods[string(key)]; known != nil {
		return known
	}
	remember(l.methods, maxInterned, string(key), m)
	return m
}

func remember[K comparable, V any](cache map[K]V, limit int, key K, v V) {
	if len(cache) >= limit {
		clear(cache)
	}
	cache[key] = v
}
