package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// session holds what is known of the files that have one crate, and so differ only in the bodies of functions.
type session struct {
	*Lifter
	crate   *crate
	root    *rust.Node // of the file that the crate was read from
	indexOf map[*rust.Node]int
	layouts map[*typeDef][]int

	shape      *shape
	shapeFault *Fault
	shapeRan   liftedCall // the functions on which those two depend, such as the `eq` of a key
	// A fault may quote the line that a function had in root. So a session that has met one is pinned:
	// it takes no file whose functions have moved to other lines.
	pinned, moved bool

	nodes   []*rust.Node // of each of the crate's functions, in the file in hand
	checked []*checkedBody
	bodies  map[*rust.Node]*checkedBody
	used    []usage // the functions that the call in hand has run
}

// checkedBody is one version of a function.
type checkedBody struct {
	node    *rust.Node
	index   int
	body    *body
	checked once
	screen  *Fault
}

type usage struct {
	index int
	node  *rust.Node
}

func newSession(l *Lifter, root *rust.Node) *session {
	s := &session{
		Lifter: l, crate: newCrate(root, l.build), root: root,
		indexOf: map[*rust.Node]int{}, layouts: map[*typeDef][]int{}, bodies: map[*rust.Node]*checkedBody{},
	}
	for i, f := range s.crate.functions {
		s.nodes, s.indexOf[f.node] = append(s.nodes, f.node), i
	}
	if len(s.indexOf) < len(s.nodes) {
		clear(s.indexOf) // one node stands in two places, so no other file can be set beside this one
	}
	s.checked = make([]*checkedBody, len(s.nodes))
	s.shapeFault = attempt(func() { s.shape = s.readShape() })
	s.shapeRan.used = s.used
	return s
}

// adopt makes root the file in hand, if it differs from the crate's only in the bodies of functions.
func (s *session) adopt(root *rust.Node) bool {
	for i, f := range s.crate.functions {
		s.nodes[i] = f.node
	}
	s.moved = false
	return s.sameOutline(s.root, root) && (!s.pinned || !s.moved) && s.shapeRan.fits(s.nodes)
}

// sameOutline asks for equal positions too, but for those of functions, since faults in the items quote them.
func (s *session) sameOutline(own, other *rust.Node) bool {
	if own == other {
		return true
	}
	if own.Kind() != other.Kind() || own.Position() != other.Position() && own.Kind() != rust.FunctionItem || len(own.Children()) != len(other.Children()) {
		return false
	}
	switch own.Kind() { //nolint:exhaustive // anything else must be the same throughout
	case rust.FunctionItem:
		index, isEnabled := s.indexOf[own]
		last := len(own.Children()) - 1
		if !isEnabled || !slices.EqualFunc(own.Children()[:last], other.Children()[:last], (*rust.Node).IsCopyOf) {
			return false
		}
		s.nodes[index], s.moved = other, s.moved || own.Position() != other.Position()
		return true
	case rust.SourceFile, rust.DeclarationList, rust.ImplItem, rust.ModItem:
		return own.HasToken("!") == other.HasToken("!") && slices.EqualFunc(own.Children(), other.Children(), s.sameOutline)
	}
	return own.IsCopyOf(other)
}

// version screens the body that the file in hand gives to one of the crate's functions.
func (s *session) version(index int) *checkedBody {
	node := s.nodes[index]
	if last := s.checked[index]; last != nil && last.node == node {
		return last
	}
	v := s.bodies[node]
	if v == nil || v.index != index {
		v = &checkedBody{node: node, index: index}
		if f := s.crate.functions[index]; node != f.node {
			v.screen = attempt(func() { s.crate.screen(node.Last(), true) })
		}
		remember(s.bodies, maxBodies, node, v)
	}
	s.checked[index] = v
	return v
}

func (s *session) bodyOf(f *function) *body {
	switch {
	case f.libraryBody != nil:
		return f.libraryBody()
	case f.index < 0:
		return f.checked.bodyOf(f)
	}
	v := s.version(f.index)
	if use := (usage{f.index, v.node}); !slices.Contains(s.used, use) {
		s.used = append(s.used, use)
	}
	return v.bodyOf(f)
}

func (v *checkedBody) bodyOf(f *function) *body {
	v.checked.do(v.node.Position(), f.name, func() {
		f.scope.crate.effort = 0
		v.body = checkFunction(f, v.node)
	})
	return v.body
}

func (s *session) lift() *Machine {
	for index := range s.nodes {
		s.version(index).screen.raiseAgain()
	}
	s.shapeFault.raiseAgain()
	m := s.machine()
	m.Settled, _ = s.withConstants(m.Init, m.Methods)
	return m
}
