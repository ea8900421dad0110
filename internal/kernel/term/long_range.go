package term

import (
	"maps"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// A search of a long range whose variable is only compared and used as a key is decided at
// [ir.TestPoints]. This is what ir's evaluator does, stated again for terms.

// role says how a value in the body of such a search relates to the landmarks.
type role uint8

const (
	atLandmarks role = 0      // every integer in it is one
	moving      role = 1      // it may hold the variable of such a search
	computed    role = 1 << 1 // it may hold other integers
)

// survey lists the terms whose values hold the landmarks of a search.
type survey struct {
	inner  uint64 // the levels of the search's own variable and of those bound within it
	fixed  []*Term
	nested int
	visits int
	failed bool
}

// IsLongRange reports whether a set is a range between constants that is too long to go through.
func IsLongRange(set *Term) bool {
	const longest = 1 << 16
	return set.Op == OpRange && set.Args[0].Op == OpConst && set.Args[1].Op == OpConst &&
		ir.Compare(set.Args[1].Value.Sub(set.Args[0].Value), ir.IntValue(longest)) > 0
}

// testPoints gives the elements of [low, high) that decide a search, or nil if they cannot be told.
func (e *Evaluator) testPoints(lambda *Term, low, high ir.Value) []ir.Value {
	const mostNested = 6
	s := e.surveys[lambda]
	if level := lambda.Args[0].Index; s == nil {
		s = &survey{inner: 2<<level - 1}
		s.visit(lambda.Args[1], map[*Term]role{lambda.Args[0]: moving}, 0)
		e.surveys[lambda] = s
	}
	if s.failed || s.nested > mostNested {
		return nil
	}
	values := make([]ir.Value, len(s.fixed))
	for i, t := range s.fixed {
		var known bool
		if values[i], known = e.eval(t); !known {
			return nil
		}
	}
	return ir.TestPoints(low, high.Sub(ir.IntValue(1)), values, s.nested)
}

// visit takes the roles that are known under the present binders, and adds t's.
func (s *survey) visit(t *Term, roles map[*Term]role, nested int) role {
	r, known := roles[t]
	if s.visits++; s.visits > evaluationFuel {
		s.failed = true
	} else if !known {
		s.nested = max(s.nested, nested)
		if r = s.find(t, roles, nested); t.Sort == Bool {
			r = atLandmarks
		}
		roles[t] = r
	}
	return r
}

func (s *survey) find(t *Term, roles map[*Term]role, nested int) role {
	if t.loose&s.inner == 0 && t.Op != OpLambda {
		if t.Sort != Bool {
			s.fixed = append(s.fixed, t)
		}
		return atLandmarks
	}
	all := func(parts ...*Term) (joined role) {
		for _, part := range parts {
			joined |= s.visit(part, roles, nested)
		}
		s.failed = s.failed || joined == moving|computed
		return joined
	}
	within := func(lambda *Term, variable role, nested int) role {
		inner := maps.Clone(roles)
		maps.DeleteFunc(inner, func(t *Term, _ role) bool { return t.loose&lambda.Args[0].loose != 0 })
		inner[lambda.Args[0]] = variable
		return s.visit(lambda.Args[1], inner, nested)
	}
	switch t.Op { //nolint:exhaustive // the default takes no variable of the search
	case OpEq, OpLe, OpOutside, OpMember, OpIte, OpTuple, OpField, OpMaybe, OpIsSome, OpUnwrap, OpKeys:
		return all(t.Args...)
	case OpGet, OpAt:
		all(t.Args...)
		return all(t.Args[0])
	case OpLambda:
		return within(t, computed, nested)
	case OpExists:
		switch set := t.Args[0]; {
		case set.Op != OpRange:
			return within(t.Args[1], all(set), nested)
		case all(set.Args...) == moving || IsLongRange(set):
			return within(t.Args[1], moving, nested+1)
		default:
			return within(t.Args[1], computed, nested)
		}
	default:
		s.failed = all(t.Args...)&moving != 0 || s.failed
		return computed
	}
}
