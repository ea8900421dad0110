package lift

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Unchecked names the public methods of a file's machine that are no action, and that may change one of some
// fields. The file must have been lifted without a fault.
func (l *Lifter) Unchecked(f *rust.File, fields []int) (names []string) {
	s := l.sessionFor(f)
	var actions []string
	for i, action := range s.model.Speck.Actions {
		if action.Role == ir.RoleMethod {
			actions = append(actions, rust.Unraw(s.shape.site.Methods[i]), ir.SnakeCase(action.Name))
		}
	}
	for _, function := range s.crate.functions {
		if s.isPublicMethod(function) && !slices.Contains(actions, function.name) && s.mayChange(function, fields) {
			names = append(names, function.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s *session) isPublicMethod(f *function) bool {
	if f.impl == nil || f.receiver == noReceiver || f.name == "drop" {
		return false
	}
	if origin, _ := f.node.Position().Origin(); origin != rust.FromCandidate {
		return false
	}
	ofTrait := f.impl.node.Field(rust.RoleTrait) != nil
	return lastName(f.impl.node.Field(rust.RoleType)) == s.shape.self.def.name && (ofTrait || f.node.Find(rust.VisibilityModifier) != nil)
}

// mayChange runs a method on arguments that may be anything. One that cannot be followed may change anything, and
// so may one that lends out a mutable reference, or that takes the machine and gives one back.
func (s *session) mayChange(f *function, fields []int) bool {
	result := f.node.Field(rust.RoleReturnType).String()
	if f.receiver == byValue {
		return strings.Contains(result, "Self") || strings.Contains(result, s.shape.self.def.name)
	}
	changes := true
	_ = attempt(func() {
		if f.receiver == byRef && !s.newExecutor(f.node.Position()).holdsCell(s.shape.self) {
			changes = false
			return
		}
		c := s.member(s.shape, f.name)
		if c == nil || c.function != f || c.returns().mentions(func(t *typ) bool { return t.mut || t.def == std().cell }) {
			return
		}
		x := s.newExecutor(c.pos)
		for i := range f.params[1:] {
			c.params, c.inputs = append(c.params, x.identity()), append(c.inputs, x.Unknown(x.sortOf(c.param(i+1).peeled()), "an argument"))
		}
		c.sort = term.Unit
		m := x.liftCall(c, s.shape.vars())
		changes = !m.Unfollowed.IsFalse() || slices.ContainsFunc(fields, func(j int) bool { return m.Next[j] != s.shape.fields[j].Var })
	})
	return changes && len(fields) > 0
}
