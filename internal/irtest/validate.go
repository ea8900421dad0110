// Package irtest lets tests check whatever builds a speck.
package irtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// Validate checks that a speck is well formed: names are distinct and resolve,
// every operation has the operands that its [ir.Op] describes, no action invokes
// itself, and an action that returns something does so on every path. It is a
// check on whatever built the speck; the evaluator assumes that it passes.
func Validate(s *ir.Speck) error {
	v := &validator{speck: s}
	v.distinct(slices.Concat(s.State, s.Free))
	v.action(&ir.Action{Name: "init", Result: ir.Unit, Body: s.Init})
	for _, action := range s.Actions {
		v.action(action)
		v.require(s.Action(action.Name) == action, action.Pos, "two actions have this name")
		v.require(!v.invokes(action.Body, action.Name, map[string]bool{}), action.Pos, "the action invokes itself")
	}
	for _, property := range s.Properties {
		v.within, v.locals, v.result = property.Name, nil, nil
		v.expect(property.Cond, ir.Bool)
	}
	return errors.Join(v.faults...)
}

type validator struct {
	speck  *ir.Speck
	within string // the action or property at hand
	result *ir.Type
	locals []ir.Var
	faults []error
}

func (v *validator) require(ok bool, at ir.Pos, format string, args ...any) {
	if !ok {
		v.faults = append(v.faults, errors.New(ir.Note{Pos: at, Message: "in " + v.within + ": " + fmt.Sprintf(format, args...)}.String()))
	}
}

func (v *validator) distinct(vars []ir.Var) {
	for i, variable := range vars {
		v.require(ir.IndexOf(vars, variable.Name) == i, ir.Pos{}, "%s is declared twice", variable.Name)
	}
}

func (v *validator) action(action *ir.Action) {
	v.within, v.result, v.locals = action.Name, action.Result, slices.Clone(action.Params)
	v.distinct(action.Params)
	for _, stmt := range action.Body {
		v.stmt(stmt)
	}
	v.require(len(v.faults) > 0 || action.Result.Kind == ir.KindUnit || ir.Returns(action.Body), action.Pos, "a path returns nothing")
	for _, post := range action.Postconditions {
		v.expect(post.Cond, ir.Bool)
	}
}

func (v *validator) invokes(body []ir.Stmt, name string, visited map[string]bool) bool {
	for stmt := range ir.Statements(body) {
		if call, ok := stmt.(*ir.Invoke); ok && !visited[call.Action] {
			visited[call.Action] = true
			if callee := v.speck.Action(call.Action); call.Action == name || callee != nil && v.invokes(callee.Body, name, visited) {
				return true
			}
		}
	}
	return false
}

func (v *validator) block(body []ir.Stmt, bound ...ir.Var) {
	depth := len(v.locals)
	v.locals = append(v.locals, bound...)
	for _, stmt := range body {
		v.stmt(stmt)
	}
	v.locals = v.locals[:depth]
}

func (v *validator) stmt(stmt ir.Stmt) {
	for _, e := range ir.Operands(stmt) {
		if !v.expr(e) {
			return
		}
	}
	switch s := stmt.(type) {
	case *ir.Require:
		v.hasType(s.Cond, ir.Bool)
	case *ir.Let:
		v.locals = append(v.locals, ir.Var{Name: s.Name, Type: s.Value.Type})
	case *ir.Assign:
		v.hasType(s.Value, s.Target.Type)
		v.require(isTarget(s.Target), s.Target.Pos, "this cannot be assigned")
	case *ir.If:
		v.hasType(s.Cond, ir.Bool)
		v.block(s.Then)
		v.block(s.Else)
	case *ir.For:
		v.require(isSequence(s.Over.Type), s.Pos, "a loop over a %s", s.Over.Type)
		v.block(s.Body, ir.Var{Name: s.Name, Type: s.Over.Type.Elem})
	case *ir.Return:
		if s.Value != nil {
			v.hasType(s.Value, v.result)
		}
		v.require(s.Value != nil || v.result.Kind == ir.KindUnit, ir.Pos{}, "a return has no value")
	case *ir.Emit:
		v.require(len(s.Fields) == len(s.Values), ir.Pos{}, "the fields and values of %s do not pair up", s.Event)
	case *ir.Invoke:
		callee := v.speck.Action(s.Action)
		v.require(callee != nil && haveTypes(s.Args, callee.Params), ir.Pos{}, "no action %s takes these arguments", s.Action)
	}
}

func isTarget(e *ir.Expr) bool {
	if e.Op == ir.OpField || e.Op == ir.OpIndex || e.Op == ir.OpUnwrap {
		return isTarget(e.Args[0])
	}
	return e.Op == ir.OpState || e.Op == ir.OpLocal
}

func isSequence(t *ir.Type) bool { return t.Kind == ir.KindSet || t.Kind == ir.KindList }

func haveTypes(exprs []*ir.Expr, vars []ir.Var) bool {
	return slices.EqualFunc(exprs, vars, func(e *ir.Expr, variable ir.Var) bool { return e.Type.Equal(variable.Type) })
}

func (v *validator) hasType(e *ir.Expr, want *ir.Type) {
	v.require(e.Type.Equal(want), e.Pos, "a %s stands where a %s belongs", e.Type, want)
}

func (v *validator) expect(e *ir.Expr, want *ir.Type) {
	if v.expr(e) {
		v.hasType(e, want)
	}
}

// expr reports whether e is sound, and records the innermost fault if it is not.
func (v *validator) expr(e *ir.Expr) bool {
	if e == nil || e.Type == nil {
		v.require(false, ir.Pos{}, "an expression is missing or has no type")
		return false
	}
	depth := len(v.locals)
	defer func() { v.locals = v.locals[:depth] }()
	types := make([]*ir.Type, len(e.Args))
	for i, arg := range e.Args {
		if !v.expr(arg) {
			return false
		}
		types[i] = arg.Type
		if i == 0 && e.Op == ir.OpLet {
			v.locals = append(v.locals, ir.Var{Name: e.Name, Type: arg.Type})
		} else if i == 0 && (e.Op == ir.OpForall || e.Op == ir.OpExists) {
			v.locals = append(v.locals, ir.Var{Name: e.Name, Type: arg.Type.Elem})
		}
	}
	sound := v.wellTyped(e, types)
	v.require(sound, e.Pos, "operation %d (%q) on %v does not give a %s", e.Op, e.Name, types, e.Type)
	return sound
}
