package system

import (
	"strconv"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Flat is a system in which each record and optional among the variables has been replaced by
// variables for its parts, so that more systems are scalar and invariants can speak of the parts.
type Flat struct {
	System
	// Wholes are the variables of the original system, put together from the new ones.
	Wholes []*term.Term
	parts  *term.Substitution
}

// Flatten splits the variables of a system.
func Flatten(b *term.Builder, whole System) *Flat {
	flat := &Flat{}
	var split func(name string, sort *term.Sort) *term.Term
	split = func(name string, sort *term.Sort) *term.Term {
		if sort.Kind == term.KindOption {
			return b.Maybe(split(name+".present", term.Bool), split(name+".content", sort.Elem()))
		}
		if sort.Kind != term.KindTuple {
			flat.Vars = append(flat.Vars, b.Var(name, sort))
			return flat.Vars[len(flat.Vars)-1]
		}
		fields := make([]*term.Term, len(sort.Parts))
		for i, part := range sort.Parts {
			fields[i] = split(name+"."+strconv.Itoa(i), part)
		}
		return b.Tuple(fields...)
	}
	for _, variable := range whole.Vars {
		flat.Wholes = append(flat.Wholes, split(variable.Name, variable.Sort))
	}
	s := b.Substitute(whole.Vars, flat.Wholes)
	flat.parts, flat.Init, flat.Domain, flat.Hints = s, parts(b, whole.Init...), s.In(whole.Domain), s.InAll(whole.Hints)
	for _, step := range whole.Steps {
		step.Domain, step.Enabled, step.Assumed = s.In(step.Domain), s.In(step.Enabled), s.In(step.Assumed)
		step.Next = parts(b, s.InAll(step.Next)...)
		flat.Steps = append(flat.Steps, step)
	}
	return flat
}

// Restate gives a goal of the original system over the new variables.
func (f *Flat) Restate(g Goal) Goal { return Goal{g.Step, f.parts.In(g.Bad)} }

// parts lists the values of the variables that Flatten makes for these.
func parts(b *term.Builder, values ...*term.Term) []*term.Term {
	var flat []*term.Term
	for _, value := range values {
		switch value.Sort.Kind {
		case term.KindTuple:
			for i := range value.Sort.Parts {
				flat = append(flat, parts(b, b.Field(value, i))...)
			}
		case term.KindOption:
			flat = append(append(flat, b.IsSome(value)), parts(b, b.Unwrap(value))...)
		case term.KindBool, term.KindInt, term.KindReal, term.KindFloat, term.KindString, term.KindSet, term.KindMap, term.KindList:
			flat = append(flat, value)
		}
	}
	return flat
}
