// Package model runs a speck symbolically: each action becomes terms that say,
// for any state and arguments, how the step ends and what it leaves behind.
//
// Integers are exact throughout. A value that does not fit its type raises
// Undefined and the run goes on, which is how the right outcome of an undefined
// step is found. Pseudo-code becomes unknowns, so whatever does not depend on it
// can still be decided.
package model

import (
	"fmt"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Model is a speck as terms.
type Model struct {
	Speck *ir.Speck
	Reals ir.Reals
	State []*term.Term // a variable beside each of Speck.State
	Free  []*term.Term // a variable beside each of Speck.Free
	Clock *term.Term   // now() during the present call
	Init  []*term.Term // the initial state
	// InitUndefined holds where init itself has no outcome.
	InitUndefined *term.Term
	InitBreaks    []*term.Term // as [Step.Breaks], for the calls that init makes
	Steps         []*Step      // beside Speck.Steps()

	b              *term.Builder
	nats           map[*term.Term]bool // the variables of type Nat
	postconditions []ir.Property
	breakable      []*term.Term // see mayBreak
}

// Step is one action over the model's State and Clock and its own Params.
type Step struct {
	Action *ir.Action
	Params []*term.Term
	Domain *term.Term // the parameters hold values of their types

	Refused   *term.Term // a require fails
	Undefined *term.Term // before any require fails, something is missing, divided by zero or out of range
	Missing   *term.Term // the first two of those, after which nothing else here has a meaning
	Fits      *term.Term // Next and Result hold values of their types

	Next   []*term.Term // the state afterwards, where the step is not refused
	Result *term.Term   // likewise

	// Breaks stands beside Speck.Postconditions(). Where the step advances, each says that
	// some call within it, its own included, ends with that postcondition false or undefined.
	Breaks []*term.Term
}

// New runs init and every step of a speck.
func New(b *term.Builder, speck *ir.Speck, reals ir.Reals) *Model {
	m := &Model{Speck: speck, Reals: reals, Clock: b.Var("clock", term.Int), b: b, nats: map[*term.Term]bool{}}
	m.postconditions = speck.Postconditions()
	m.State, m.Free = m.variables("state.", speck.State), m.variables("free.", speck.Free)
	zero := make([]*term.Term, len(m.State))
	for i, variable := range m.State {
		zero[i] = b.Zero(variable.Sort)
	}
	init := m.newRun(zero, term.Unit)
	init.block(speck.Init)
	atStart := b.Substitute([]*term.Term{m.Clock}, []*term.Term{b.Unknown(term.Int, "an action that init calls reads the clock")})
	m.Init, m.InitBreaks = atStart.InAll(init.finalState()), atStart.InAll(init.breaks)
	m.InitUndefined = atStart.In(b.Or(init.missing, init.refused, b.Not(m.AllTyped(m.Init, speck.State))))
	for _, action := range speck.Steps() {
		m.Steps = append(m.Steps, m.step(action))
	}
	return m
}

func (m *Model) variables(prefix string, vars []ir.Var) []*term.Term {
	terms := make([]*term.Term, len(vars))
	for i, v := range vars {
		terms[i] = m.b.Var(prefix+v.Name, m.sortOf(v.Type))
		m.nats[terms[i]] = v.Type.Kind == ir.KindNat
	}
	return terms
}

func (m *Model) sortOf(t *ir.Type) *term.Sort { return term.SortOf(t, m.Reals) }

func (m *Model) step(action *ir.Action) *Step {
	b := m.b
	s := &Step{Action: action, Params: m.variables(fmt.Sprintf("arg.%s.", action.Name), action.Params)}
	s.Domain = m.AllTyped(s.Params, action.Params)
	r := m.call(action, m.State, s.Params)
	s.Refused, s.Undefined, s.Missing = r.refused, r.undefined, r.missing
	s.Next, s.Result, s.Breaks = r.finalState(), r.result, r.breaks
	s.Fits = m.Typed(s.Result, action.Result)
	for i, next := range s.Next {
		if next != m.State[i] {
			s.Fits = b.And(s.Fits, m.Typed(next, m.Speck.State[i].Type))
		}
	}
	return s
}

// Advances holds where the step succeeds, or is undefined but has a right outcome that does.
func (m *Model) Advances(s *Step) *term.Term {
	b := m.b
	return b.And(b.Not(s.Refused), b.Or(b.Not(s.Undefined), b.And(b.Not(s.Missing), s.Fits)))
}

// Holds says that a condition is defined and true in the model's State.
func (m *Model) Holds(cond *ir.Expr) *term.Term { return m.HoldsAcross(cond, m.State) }

// HoldsAcross says the same of a step from the model's State to next.
func (m *Model) HoldsAcross(cond *ir.Expr, next []*term.Term) *term.Term {
	reader := m.newRun(next, term.Unit)
	reader.before = m.State
	return reader.property(cond)
}

// AllTyped says that each term holds a value of the type of the variable beside it.
func (m *Model) AllTyped(terms []*term.Term, vars []ir.Var) *term.Term {
	parts := make([]*term.Term, len(terms))
	for i, t := range terms {
		parts[i] = m.Typed(t, vars[i].Type)
	}
	return m.b.And(parts...)
}

// Typed says that a term holds a value of a type: every integer in it is in range.
func (m *Model) Typed(t *term.Term, typ *ir.Type) *term.Term {
	b := m.b
	switch typ.Kind {
	case ir.KindNat, ir.KindInt, ir.KindByte, ir.KindEnum, ir.KindOpaque:
		low, high, _ := typ.Bounds()
		return b.Not(b.Outside(t, low, high))
	case ir.KindRecord:
		fields := make([]*term.Term, len(typ.Fields))
		for i := range fields {
			fields[i] = b.Field(t, i)
		}
		return m.AllTyped(fields, typ.Fields)
	case ir.KindOption:
		return b.Implies(b.IsSome(t), m.Typed(b.Unwrap(t), typ.Elem))
	case ir.KindSet:
		return b.Forall(t, func(x *term.Term) *term.Term { return m.Typed(x, typ.Elem) })
	case ir.KindList:
		return b.Forall(b.Indices(t), func(i *term.Term) *term.Term { return m.Typed(b.At(t, i), typ.Elem) })
	case ir.KindMap:
		return b.Forall(b.Keys(t), func(key *term.Term) *term.Term {
			return b.And(m.Typed(key, typ.Key), m.Typed(b.Get(t, key), typ.Elem))
		})
	case ir.KindUnit, ir.KindBool, ir.KindReal, ir.KindString:
		return b.True
	}
	panic(term.Unhandled(typ))
}
