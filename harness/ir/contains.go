package ir

import (
	"fmt"
	"slices"
)

// Contains reports whether v is a value of t: of the right form, with every integer in range.
func (t *Type) Contains(v Value) bool {
	switch t.Kind {
	case KindNat, KindInt, KindByte, KindEnum, KindOpaque:
		low, high, _ := t.Bounds()
		return v.form == FormInt && compareIntegers(low, v) <= 0 && compareIntegers(v, high) <= 0
	case KindBool:
		return v.form == FormBool
	case KindReal:
		return v.form == FormRational || v.form == FormFloat
	case KindString:
		return v.form == FormString
	case KindOption:
		return v.form == FormOption && t.Elem.containsEach(v.Items())
	case KindSet:
		return v.form == FormSet && t.Elem.containsEach(v.Items())
	case KindList:
		return v.form == FormList && t.Elem.containsEach(v.Items())
	case KindMap:
		return v.form == FormMap && t.Key.containsEach(v.Items()) && t.Elem.containsEach(v.MapValues())
	case KindUnit, KindRecord:
		return v.form == FormTuple && containsAll(t.Fields, v.Items())
	}
	panic(unhandled(t.Kind))
}

func (t *Type) containsEach(values []Value) bool {
	return !slices.ContainsFunc(values, func(v Value) bool { return !t.Contains(v) })
}

func containsAll(vars []Var, values []Value) bool {
	return slices.EqualFunc(vars, values, func(variable Var, v Value) bool { return variable.Type.Contains(v) })
}

// Has reports whether t, or any part of it, is of the given kind.
func (t *Type) Has(kind Kind) bool {
	return t != nil && (t.Kind == kind || t.Key.Has(kind) || t.Elem.Has(kind) ||
		slices.ContainsFunc(t.Fields, func(field Var) bool { return field.Type.Has(kind) }))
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
