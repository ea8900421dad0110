package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// A setting such as a capacity is best known as the constant that it is: loops over it unroll and products with it
// are linear. The same goes for the length of a buffer. So the parts of the fields that seem to keep their first
// value are given it. If no method then changes them, they keep it in every run, by induction.

// actionsWithConstants lifts the actions of a machine that starts with init. It also gives the fields that they were
// lifted from, and what that takes for granted of the lengths of lists.
func (s *session) actionsWithConstants(init []*term.Term) (methods []*Method, fields []*term.Term, lengths *term.Term) {
	vars := s.shape.vars()
	methods = s.actionsFrom(vars)
	if fields, lengths = s.withConstants(init, methods); slices.Equal(fields, vars) {
		return methods, vars, lengths
	}
	again := s.actionsFrom(fields)
	if kept, _ := s.withConstants(init, slices.Concat(methods, again)); !slices.Equal(kept, fields) {
		return methods, vars, s.builder.True
	}
	for i, method := range again {
		if method != nil && method.Fault == nil {
			methods[i] = method
		}
	}
	return methods, fields, lengths
}

// withConstants gives the fields' variables, with its first value for each part that no method changes. It leaves
// out whatever may be matched, which the environment may set. A method that has a fault rules out a proof anyway.
func (s *session) withConstants(init []*term.Term, methods []*Method) (fields []*term.Term, lengths *term.Term) {
	fields, lengths = s.shape.vars(), s.builder.True
	for j, own := range fields {
		if slices.ContainsFunc(s.shape.choices, func(choices []int) bool { return slices.Contains(choices, j) }) {
			continue
		}
		var nexts []*term.Term
		for _, m := range methods {
			if m != nil && m.Fault == nil {
				nexts = append(nexts, m.Next[j])
			}
		}
		fields[j] = withConstantParts(s.builder, own, init[j], nexts, &lengths)
	}
	return fields, lengths
}

// withConstantParts does that for one value, which starts as first and may become any of nexts.
func withConstantParts(b *term.Builder, own, first *term.Term, nexts []*term.Term, lengths **term.Term) *term.Term {
	seen := map[*term.Term]bool{}
	var resizes func(next *term.Term) bool
	resizes = func(next *term.Term) bool {
		if seen[next] {
			return false
		}
		if seen[next] = true; next.Op == term.OpIte {
			return resizes(next.Args[1]) || resizes(next.Args[2])
		}
		length := b.Len(next)
		if length.Op == term.OpLen && length.Args[0] != next { // it is as long as another list
			return length.Args[0].Sort != own.Sort || resizes(length.Args[0])
		}
		return next != own && length != b.Len(first)
	}
	var parts []*term.Term
	switch {
	case !slices.ContainsFunc(nexts, func(next *term.Term) bool { return next != own && next != first }) && len(term.Leaves(first)) == 0:
		return first
	case own.Sort.Kind == term.KindTuple:
		for k := range own.Sort.Parts {
			partsAfter := make([]*term.Term, len(nexts))
			for n, next := range nexts {
				partsAfter[n] = b.Field(next, k)
			}
			parts = append(parts, withConstantParts(b, b.Field(own, k), b.Field(first, k), partsAfter, lengths))
		}
		return b.Tuple(parts...)
	case own.Sort.Kind == term.KindList && b.Len(first).Op == term.OpConst && !slices.ContainsFunc(nexts, resizes):
		*lengths = b.And(*lengths, b.Le(b.Len(own), b.Len(first)), b.Le(b.Len(first), b.Len(own)))
		return b.ListOf(b.Len(first), func(i *term.Term) *term.Term { return b.At(own, i) })
	}
	return own
}
