package explicit

import (
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// class is a set of places among which integers or strings flow. Unless it is pinned, its values
// are only stored, compared for equality, and tested against the range of a type.
type class struct {
	merged    *class
	sort      *term.Sort
	pinned    bool
	constants []ir.Value   // the values that the system names
	ranges    []*term.Term // the tests of range, as terms of [term.OpOutside]
}

func (c *class) root() *class {
	for c.merged != nil {
		c = c.merged
	}
	return c
}

// shape mirrors a sort, with a class in the place of each sort that has no parts.
type shape struct {
	class *class
	parts []*shape
}

func newShape(sort *term.Sort) *shape {
	if len(sort.Parts) == 0 {
		return &shape{class: &class{sort: sort, pinned: sort != term.Int && sort != term.String}}
	}
	s := &shape{}
	for _, part := range sort.Parts {
		s.parts = append(s.parts, newShape(part))
	}
	return s
}

func (s *shape) pin() *shape {
	if s.class != nil {
		s.class.root().pinned = true
	}
	for _, part := range s.parts {
		part.pin()
	}
	return s
}

// unify notes that values flow between two shapes of one sort.
func (s *shape) unify(other *shape) *shape {
	for i, part := range s.parts {
		part.unify(other.parts[i])
	}
	if s.class == nil {
		return s
	}
	if c, d := s.class.root(), other.class.root(); c != d {
		d.merged, c.pinned = c, c.pinned || d.pinned
		c.constants, c.ranges = ir.SetValue(append(c.constants, d.constants...)...).Items(), append(c.ranges, d.ranges...)
	}
	return s
}

// classifier infers the shapes of terms, as a compiler infers types.
type classifier struct {
	closed, open map[*term.Term]*shape // the open terms are those of the present binder
	bound        map[*term.Term]*shape
}

func (c *classifier) shapeOf(t *term.Term) *shape {
	known := c.closed
	switch {
	case t.Op == term.OpBound:
		return c.bound[t]
	case t.IsConstant(): // shared by places that have nothing to do with each other
		return c.infer(t)
	case !t.IsClosed():
		known = c.open
	}
	if known[t] == nil {
		known[t] = c.infer(t)
	}
	return known[t]
}

// apply gives the shape of a function's value at an argument.
func (c *classifier) apply(lambda *term.Term, argument *shape) *shape {
	variable := lambda.Args[0]
	defer func(open map[*term.Term]*shape, shadowed *shape) { c.open, c.bound[variable] = open, shadowed }(c.open, c.bound[variable])
	c.open, c.bound[variable] = map[*term.Term]*shape{}, argument
	return c.shapeOf(lambda.Args[1])
}

func (c *classifier) infer(t *term.Term) *shape {
	arg := func(i int) *shape { return c.shapeOf(t.Args[i]) }
	of := func(parts ...*shape) *shape { return &shape{parts: parts} }
	result := newShape(t.Sort)
	switch t.Op { //nolint:exhaustive // pinning all that any other operation touches is always right
	case term.OpConst:
		result.class.constants = []ir.Value{t.Value}
		return result
	case term.OpVar, term.OpEmpty:
		return result
	case term.OpOutside:
		tested := arg(0).class.root()
		tested.ranges = append(tested.ranges, t)
	case term.OpIte:
		arg(0)
		return arg(1).unify(arg(2))
	case term.OpEq:
		arg(0).unify(arg(1))
	case term.OpUnion:
		return arg(0).unify(arg(1))
	case term.OpTuple:
		for i := range t.Args {
			result.parts[i] = arg(i)
		}
		return result
	case term.OpField, term.OpUnwrap:
		return arg(0).parts[t.Index]
	case term.OpMaybe:
		arg(0)
		return of(arg(1))
	case term.OpIsSome, term.OpSize, term.OpLen:
		arg(0)
	case term.OpMember:
		arg(1).parts[0].unify(arg(0))
	case term.OpInsert, term.OpRemove, term.OpAppend, term.OpDelete:
		result.unify(arg(0)).parts[0].unify(arg(1))
		return result
	case term.OpPut:
		return arg(0).unify(of(arg(1), arg(2)))
	case term.OpGet:
		return arg(0).unify(of(arg(1), result)).parts[1]
	case term.OpKeys:
		return of(arg(0).parts[0])
	case term.OpAt:
		arg(1).pin()
		return arg(0).parts[0]
	case term.OpExists, term.OpSum:
		c.apply(t.Args[1], arg(0).parts[0]).pin()
	case term.OpFilter, term.OpKeep:
		c.apply(t.Args[1], result.unify(arg(0)).parts[0])
		return result
	case term.OpImage:
		return of(c.apply(t.Args[1], arg(0).parts[0]))
	case term.OpMapOf:
		key := arg(0).parts[0]
		return of(key, c.apply(t.Args[1], key))
	case term.OpListOf:
		return of(c.apply(t.Args[1], arg(0).pin()))
	case term.OpFold: // it goes through the elements in order, which pins them
		return result.unify(c.apply(t.Args[2], of(arg(0).pin().parts[0], result.unify(arg(1)))))
	default:
		for i, part := range t.Args {
			if part.Op == term.OpLambda {
				c.apply(part, newShape(part.Args[0].Sort).pin()).pin()
			} else {
				arg(i).pin()
			}
		}
	}
	return result.pin()
}
