package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Validate checks that a speck is well formed: names are distinct and resolve,
// every operation has the operands that its [Op] describes, no action invokes
// itself, and an action that returns something does so on every path. It is a
// check on whatever built the speck; the evaluator assumes that it passes.
func (s *Speck) Validate() error {
	v := &validator{speck: s}
	v.distinct(slices.Concat(s.State, s.Free))
	v.action(&Action{Name: "init", Result: Unit, Body: s.Init})
	for _, action := range s.Actions {
		v.action(action)
		v.require(s.Action(action.Name) == action, action.Pos, "two actions have this name")
		v.require(!v.invokes(action.Body, action.Name, map[string]bool{}), action.Pos, "the action invokes itself")
	}
	for _, property := range s.Properties {
		v.within, v.locals, v.result = property.Name, nil, nil
		v.expect(property.Cond, Bool)
	}
	return errors.Join(v.faults...)
}

// ValidateCall checks a call that comes from outside, such as a stored trace.
func (s *Speck) ValidateCall(call Call) error {
	action := s.Action(call.Action)
	if action == nil {
		return fmt.Errorf("%s has no action %s", s.Name, call.Action)
	}
	if !containsAll(action.Params, call.Args) {
		return fmt.Errorf("the arguments do not fit the parameters of %s", call.Action)
	}
	return nil
}

type validator struct {
	speck  *Speck
	within string // the action or property at hand
	result *Type
	locals []Var
	faults []error
}

func (v *validator) require(ok bool, at Pos, format string, args ...any) {
	if !ok {
		v.faults = append(v.faults, errors.New(Note{at, "in " + v.within + ": " + fmt.Sprintf(format, args...)}.String()))
	}
}

func (v *validator) distinct(vars []Var) {
	for i, variable := range vars {
		v.require(IndexOf(vars, variable.Name) == i, Pos{}, "%s is declared twice", variable.Name)
	}
}

func (v *validator) action(action *Action) {
	v.within, v.result, v.locals = action.Name, action.Result, slices.Clone(action.Params)
	v.distinct(action.Params)
	for _, stmt := range action.Body {
		v.stmt(stmt)
	}
	v.require(len(v.faults) > 0 || action.Result.Kind == KindUnit || Returns(action.Body), action.Pos, "a path returns nothing")
	for _, post := range action.Postconditions {
		v.expect(post.Cond, Bool)
	}
}

// Returns reports whether no path runs off the end of a body: each meets a
// return, a require false or pseudo-code.
func Returns(body []Stmt) bool {
	return slices.ContainsFunc(body, func(stmt Stmt) bool {
		switch s := stmt.(type) {
		case *Return, *Unmodelled:
			return true
		case *Require:
			return s.Cond.Op == OpConst && !s.Cond.Value.Bool()
		case *If:
			return Returns(s.Then) && Returns(s.Else)
		default:
			return false
		}
	})
}

func (v *validator) invokes(body []Stmt, name string, visited map[string]bool) bool {
	for stmt := range Statements(body) {
		if call, ok := stmt.(*Invoke); ok && !visited[call.Action] {
			visited[call.Action] = true
			if callee := v.speck.Action(call.Action); call.Action == name || callee != nil && v.invokes(callee.Body, name, visited) {
				return true
			}
		}
	}
	return false
}

func (v *validator) block(body []Stmt, bound ...Var) {
	depth := len(v.locals)
	v.locals = append(v.locals, bound...)
	for _, stmt := range body {
		v.stmt(stmt)
	}
	v.locals = v.locals[:depth]
}

func (v *validator) stmt(stmt Stmt) {
	for _, e := range Operands(stmt) {
		if !v.expr(e) {
			return
		}
	}
	switch s := stmt.(type) {
	case *Require:
		v.hasType(s.Cond, Bool)
	case *Let:
		v.locals = append(v.locals, Var{s.Name, s.Value.Type})
	case *Assign:
		v.hasType(s.Value, s.Target.Type)
		v.require(isTarget(s.Target), s.Target.Pos, "this cannot be assigned")
	case *If:
		v.hasType(s.Cond, Bool)
		v.block(s.Then)
		v.block(s.Else)
	case *For:
		v.require(isSequence(s.Over.Type), s.Pos, "a loop over a %s", s.Over.Type)
		v.block(s.Body, Var{s.Name, s.Over.Type.Elem})
	case *Return:
		if s.Value != nil {
			v.hasType(s.Value, v.result)
		}
		v.require(s.Value != nil || v.result.Kind == KindUnit, Pos{}, "a return has no value")
	case *Emit:
		v.require(len(s.Fields) == len(s.Values), Pos{}, "the fields and values of %s do not pair up", s.Event)
	case *Invoke:
		callee := v.speck.Action(s.Action)
		v.require(callee != nil && haveTypes(s.Args, callee.Params), Pos{}, "no action %s takes these arguments", s.Action)
	}
}

func isTarget(e *Expr) bool {
	if e.Op == OpField || e.Op == OpIndex || e.Op == OpUnwrap {
		return isTarget(e.Args[0])
	}
	return e.Op == OpState || e.Op == OpLocal
}

func isSequence(t *Type) bool { return t.Kind == KindSet || t.Kind == KindList }

func haveTypes(exprs []*Expr, vars []Var) bool {
	return slices.EqualFunc(exprs, vars, func(e *Expr, variable Var) bool { return e.Type.Equal(variable.Type) })
}

func (v *validator) hasType(e *Expr, want *Type) {
	v.require(e.Type.Equal(want), e.Pos, "a %s stands where a %s belongs", e.Type, want)
}

func (v *validator) expect(e *Expr, want *Type) {
	if v.expr(e) {
		v.hasType(e, want)
	}
}

// expr reports whether e is sound, and records the innermost fault if it is not.
func (v *validator) expr(e *Expr) bool {
	if e == nil || e.Type == nil {
		v.require(false, Pos{}, "an expression is missing or has no type")
		return false
	}
	depth := len(v.locals)
	defer func() { v.locals = v.locals[:depth] }()
	types := make([]*Type, len(e.Args))
	for i, arg := range e.Args {
		if !v.expr(arg) {
			return false
		}
		types[i] = arg.Type
		if i == 0 && e.Op == OpLet {
			v.locals = append(v.locals, Var{e.Name, arg.Type})
		} else if i == 0 && (e.Op == OpForall || e.Op == OpExists) {
			v.locals = append(v.locals, Var{e.Name, arg.Type.Elem})
		}
	}
	sound := v.wellTyped(e, types)
	v.require(sound, e.Pos, "operation %d (%q) on %v does not give a %s", e.Op, e.Name, types, e.Type)
	return sound
}
