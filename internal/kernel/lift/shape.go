package lift

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// shape is how a crate answers to the speck.
type shape struct {
	self        *typ
	fields      []Field
	state       *record // the value of the struct, over the fields' variables
	constructor *function
	actions     []action // beside the model's steps
}

// action is the method for one step. It has neither a function nor a fault for a step of the environment.
type action struct {
	function *function
	params   []*bridge
	result   *bridge
	fault    *Method
}

func (s *session) newExecutor(pos rust.Position) *executor {
	return &executor{Builder: s.builder, session: s, pos: pos, lowestWrite: math.MaxInt}
}

func (s *session) readShape() *shape {
	s.crate.effort = 0
	sh := &shape{self: s.machineType()}
	sh.constructor = s.member(sh.self, "new")
	if f := sh.constructor; len(f.params) > 0 || !sameType(f.result, sh.self) {
		raise(Shape, f.node.Position(), "`new` must take nothing and return `Self`")
	}
	for _, step := range s.model.Steps {
		var a action
		if step.Action.Role == ir.RoleMethod {
			if fault := attempt(func() { a = s.readAction(sh.self, step) }); fault != nil && fault.Kind != Unsupported {
				panic(fault)
			} else if fault != nil {
				a.fault = &Method{Fault: fault}
			}
		}
		sh.actions = append(sh.actions, a)
	}
	s.readFields(sh)
	return sh
}

func (s *session) machineType() *typ {
	name := s.model.Speck.MachineName()
	e := s.crate.root.own(types, name)
	if e == nil {
		if slices.ContainsFunc(s.crate.defs, func(def *typeDef) bool { return def.name == name }) {
			decline(rust.Position{}, "`%s` inside a module, without a `use` of it at the top,", name)
		}
		raise(Shape, rust.Position{}, "there is no struct `%s`", name)
	}
	t := (&typeReader{scope: s.crate.root, sig: &signature{}}).typeOf(e, nil, rust.Position{})
	if !t.isOwn() || !t.is(formStruct) {
		raise(Shape, rust.Position{}, "`%s` is not a struct", name)
	}
	return t
}

// member finds the function of the machine that has a name of the spec.
func (s *session) member(self *typ, name string) *function {
	pos := self.def.node.Position()
	candidates := self.def.members[name]
	if candidates == nil && spellsAs(name, name+"_") {
		candidates = self.def.members[name+"_"]
	}
	switch {
	case len(s.crate.declarers[name]) > 0 || len(candidates) > 1 || len(candidates) == 1 && candidates[0].impl.trait != "":
		decline(pos, "`%s` as a method of a trait", name)
	case candidates == nil && slices.ContainsFunc(s.crate.functions, func(f *function) bool {
		return f.name == name && f.impl != nil && f.impl.fault != nil
	}):
		decline(pos, "the impl that holds `%s`", name)
	case candidates == nil:
		raise(Shape, pos, "`%s` has no function `%s`", self, name)
	}
	f := candidates[0]
	if f.resolve(pos); len(f.generics) > 0 || !sameType(f.self, self) {
		decline(f.node.Position(), "a generic `%s`", name)
	}
	return f
}

func (s *session) readAction(self *typ, step *model.Step) action {
	spec, name := step.Action, ir.SnakeCase(step.Action.Name)
	if name == "new" {
		decline(self.def.node.Position(), "an action named like the constructor")
	}
	a := action{function: s.member(self, name)}
	f := a.function
	pos := f.node.Position()
	switch {
	case f.receiver != byMut:
		raise(Shape, pos, "`%s` must take `&mut self`", f.name)
	case len(f.params)-1 != len(spec.Params):
		raise(Shape, pos, "`%s` takes %d parameters after `self`, and the action has %d", f.name, len(f.params)-1, len(spec.Params))
	case f.result.def != std().result:
		raise(Shape, pos, "`%s` must return a `Result`", f.name)
	}
	x := s.newExecutor(pos)
	fit := func(t *typ, want *ir.Type, what string) *bridge {
		b := x.bridgeOf(t, want)
		if b == nil && mightStandFor(t, want) {
			decline(pos, "`%s` standing for %s", t, want)
		} else if b == nil {
			raise(Shape, pos, "%s of `%s` is `%s`, which does not stand for %s", what, f.name, t, want)
		}
		return b
	}
	for i, param := range spec.Params {
		if t := f.params[i+1]; param.Type.Kind == ir.KindOpaque && isPlaceholder(t) {
			// It tells the method nothing, so the method must be right whatever the argument was.
			nothing := x.Zero(x.sortOf(t))
			a.params = append(a.params, &bridge{toRust: func(*term.Term) *term.Term { return nothing }})
			continue
		}
		a.params = append(a.params, fit(f.params[i+1], param.Type, "the parameter "+param.Name))
	}
	if result := f.result.elem(); (result == i64Type || result == u64Type) && spec.Result.IsInteger() && returnsLiterals(spec.Body) {
		a.result = identity // a bare integer has no type of its own
	} else {
		a.result = fit(result, spec.Result, "the result")
	}
	return a
}

// returnsLiterals reports whether every return in a body gives a constant.
func returnsLiterals(body []ir.Stmt) bool {
	return !slices.ContainsFunc(body, func(stmt ir.Stmt) bool {
		switch s := stmt.(type) {
		case *ir.Return:
			return s.Value != nil && s.Value.Op != ir.OpConst
		case *ir.If:
			return !returnsLiterals(s.Then) || !returnsLiterals(s.Else)
		case *ir.For:
			return !returnsLiterals(s.Body)
		}
		return false
	})
}

func (s *session) readFields(sh *shape) {
	x, declared := s.newExecutor(sh.self.def.node.Position()), sh.self.def.variants[0]
	sh.state = &record{}
	var key strings.Builder
	for i, t := range sh.self.parts(0) {
		if pos := declared.written[i].Position(); pos.Line != 0 {
			x.pos = pos
		}
		if t.mentions(func(part *typ) bool { return part.is(formOpaque) }) {
			x.decline("a `%s` in a field", t)
		}
		sort := x.sortOf(t)
		field := Field{Name: declared.fields[i], Var: x.Var("field."+declared.fields[i]+":"+sort.String(), sort)}
		for j, state := range s.model.Speck.State {
			var view View
			b, isNamed := x.bridgeOf(t, state.Type), spellsAs(ir.SnakeCase(state.Name), field.Name)
			if b != nil {
				if view = b.toSpec; isNamed && b.isIdentity && !slices.ContainsFunc(sh.fields, func(f Field) bool { return f.Var == s.model.State[j] }) {
					field.Var = s.model.State[j]
				}
				fmt.Fprint(&key, j, "=", view(x.Var("field", sort)).ID, " ")
			} else if isNamed && mightStandFor(t, state.Type) {
				x.decline("`%s` standing for %s", t, state.Type)
			}
			field.Views = append(field.Views, view)
		}
		field.Domain = x.domain(t, field.Var)
		fmt.Fprintln(&key, field.Name, field.Var.ID, field.Domain.ID)
		sh.fields, sh.state.fields = append(sh.fields, field), append(sh.state.fields, x.unpack(t, field.Var))
	}
	if known, isKnown := s.fields[key.String()]; isKnown {
		sh.fields = known
	} else {
		remember(s.fields, maxCached, key.String(), sh.fields)
	}
}

// liftCall runs new, or the method for a step.
func (s *session) liftCall(step int, f *function) *Method {
	s.crate.effort = 0
	x, sh := s.newExecutor(s.nodes[f.index].Position()), s.shape
	m := &Method{Ok: x.False, Result: x.Zero(term.Unit)}
	var state value
	if step == constructor {
		state = x.call(f, nil)
	} else {
		state = x.withCell(sh.state, func(self *cellPlace) { x.callAction(m, step, self) })
	}
	if x.dead {
		state = sh.state
	}
	m.Panics, m.Next = x.taken(0, panicked), make([]*term.Term, len(sh.fields))
	for i, v := range as[*record](x, state).fields {
		if m.Next[i] = sh.fields[i].Var; v != sh.state.fields[i] {
			m.Next[i] = x.pack(sh.self.parts(0)[i], v)
		} else if step == constructor && x.dead {
			m.Next[i] = x.Zero(m.Next[i].Sort)
		}
	}
	if beyond := x.taken(0, abandoned); beyond != x.False {
		beyond, x.pos = x.And(beyond, x.Not(m.Panics)), x.abandonedAt
		forget := func(t *term.Term) *term.Term {
			return x.Ite(beyond, x.unknown(t.Sort, "what follows a loop this long, a capacity this large or a search of an unsorted list is not modelled"), t)
		}
		m.Panics, m.Ok, m.Result = forget(m.Panics), forget(m.Ok), forget(m.Result)
		for i, next := range m.Next {
			m.Next[i] = forget(next)
		}
	}
	return m
}

func (x *executor) callAction(m *Method, step int, self place) {
	a, spec := x.shape.actions[step], x.model.Steps[step]
	args := []value{self}
	for i, param := range spec.Params {
		args = append(args, x.unpack(a.function.params[i+1], a.params[i].toRust(param)))
	}
	m.Result = x.Zero(spec.Result.Sort)
	if returned := x.call(a.function, nil, args...); !x.dead {
		if m.Ok = x.isVariant(a.function.result, returned, ok); m.Ok != x.False {
			m.Result = a.result.toSpec(x.pack(a.function.result.elem(), x.partsOf(returned, ok).fields[0]))
		}
	}
}
