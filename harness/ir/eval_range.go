package ir

import (
	"iter"
	"maps"
	"slices"
)

// A quantifier over a range as long as a whole type cannot try every element. But if its variable
// is only compared and used as a key, all integers between the same two landmarks are alike, where
// a landmark is any integer in the values that it meets. Then a few elements near each decide.

// LongRange is the length past which a quantifier is tried at [TestPoints] only, if its body allows.
const LongRange = 256

// TestPoints lists, ascending, the integers from low to high that stand for all in a formula which
// only compares them with parts of some values, and has so many further such quantifiers nested in it.
func TestPoints(low, high Value, values []Value, nested int) []Value {
	landmarks := []Value{low, high, IntValue(0)}
	var collect func(values []Value)
	collect = func(values []Value) {
		for _, v := range values {
			if v.form == FormInt {
				landmarks = append(landmarks, v)
			}
			for i := 0; v.form == FormList && i < len(v.Items()); i++ {
				landmarks = append(landmarks, IntValue(int64(i)))
			}
			collect(v.Items())
			collect(v.MapValues())
		}
	}
	collect(values)
	// Each nested quantifier can halve a gap, so gaps of 2^nested and more cannot be told apart.
	reach, one := IntValue(1<<nested), IntValue(1)
	var points []Value
	next := low
	for _, landmark := range SetValue(landmarks...).Items() {
		last := extreme(OpMin, high, landmark.Add(reach))
		for next = extreme(OpMax, next, landmark.Sub(reach)); Compare(next, last) <= 0; next = next.Add(one) {
			points = append(points, next)
		}
	}
	return points
}

// role says how a value in the body of a quantifier over a long range relates to the landmarks.
type role uint8

const (
	atLandmarks role = 0      // every integer in it is one
	moving      role = 1      // it may hold the variable of such a quantifier
	computed    role = 1 << 1 // it may hold other integers
)

// mostNested bounds the quantifiers over long ranges within one another.
const mostNested = 6

// landmarkSearch finds the landmarks of a quantifier.
type landmarkSearch struct {
	reader run
	values []Value
	nested int
	failed bool
}

// testPoints goes through the elements that decide a quantifier, or is nil if they cannot be told.
func (r *run) testPoints(e *Expr) iter.Seq[Value] {
	if e.Args[0].Op != OpRange {
		return nil
	}
	low, high := r.eval(e.Args[0].Args[0]), r.eval(e.Args[0].Args[1])
	if Compare(high.Sub(low), IntValue(LongRange)) < 0 || !e.Args[0].Type.Elem.containsEach([]Value{low, high}) {
		return nil
	}
	s := landmarkSearch{reader: *r}
	s.visit(e.Args[1], map[string]role{e.Name: moving}, 0)
	if r.work = s.reader.work; s.failed || s.nested > mostNested {
		return nil
	}
	return slices.Values(TestPoints(low, high, s.values, s.nested))
}

// visit takes the roles of the variables that are bound within the quantifier.
func (s *landmarkSearch) visit(e *Expr, bound map[string]role, nested int) role {
	s.nested = max(s.nested, nested)
	if !e.Contains(func(part *Expr) bool { _, inner := bound[part.Name]; return inner && part.Op == OpLocal }) {
		s.note(e)
		return atLandmarks
	}
	s.reader.spend(len(bound), e.Pos)
	all := func(parts ...*Expr) (joined role) {
		for _, part := range parts {
			if r := s.visit(part, bound, nested); part.Type.Kind != KindBool {
				joined |= r
			}
		}
		s.failed = s.failed || joined == moving|computed
		return joined
	}
	switch e.Op { //nolint:exhaustive // the default takes no variable of the quantifier
	case OpLocal:
		return bound[e.Name]
	case OpOld:
		defer func(state State) { s.reader.state = state }(s.reader.state)
		s.reader.state = s.reader.old
		return all(e.Args...)
	case OpEq, OpNe, OpLt, OpLe, OpGt, OpGe, OpIf, OpSome, OpUnwrap, OpOrElse, OpRecord, OpField, OpKeys, OpValues:
		return all(e.Args...)
	case OpIn:
		if e.Args[1].Op == OpRange {
			return all(e.Args[0], e.Args[1].Args[0], e.Args[1].Args[1])
		}
		return all(e.Args...)
	case OpIndex:
		collection := all(e.Args[0])
		s.failed = s.failed || collection|all(e.Args[1]) == moving|computed
		return collection
	case OpLet, OpForall, OpExists:
		inner := maps.Clone(bound)
		if over := e.Args[0]; e.Op == OpLet || over.Op != OpRange {
			inner[e.Name] = all(over)
		} else if inner[e.Name] = computed; all(over.Args...) == moving || over.IsWholeType() {
			inner[e.Name], nested = moving, nested+1
		}
		return s.visit(e.Args[1], inner, nested)
	default:
		s.failed = all(e.Args...)&moving != 0 || s.failed
		return computed
	}
}

// note adds the value of what is the same for all elements. Where that is undefined, it is so for all.
func (s *landmarkSearch) note(e *Expr) {
	if e.Type.Kind == KindBool {
		return
	}
	reader := s.reader
	halted := reader.attempt(func() { s.values = append(s.values, reader.eval(e)) })
	s.reader.work = reader.work
	s.failed = s.failed || halted != nil && halted.status == Unknown
}
