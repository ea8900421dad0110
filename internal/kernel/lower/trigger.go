package lower

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// quantifier says at which elements a quantifier or a sum is worth looking.
type quantifier struct {
	triggers []trigger
	ofSet    int          // how many of the triggers come from the set, and not from the body
	points   []*term.Term // elements that it singles out
	bounds   []*term.Term // the elements on both sides of each comparison with a fixed value, the upper one first
}

// trigger is a read that the body makes at the element, at a record that holds
// it, or at an offset from it. Any other read of that family suggests an element.
type trigger struct {
	family string
	field  int        // of the key, or wholeKey
	offset *term.Term // nil for none
}

const wholeKey = -1

// arithmeticFamily joins quantifiers that read nothing at their element, so that they see each other's witnesses.
func arithmeticFamily(sort *term.Sort) string { return sort.String() }

// wideFamily joins the quantifiers over whole types, for which any witness is as good an element as any key.
const wideFamily = "wide"

// suggested is the element at which the body would read the given key.
func (l *lowering) suggested(t trigger, key *term.Term) *term.Term {
	if t.field != wholeKey {
		key = l.Field(key, t.field)
	}
	if t.offset != nil {
		return l.difference(key, t.offset)
	}
	return key
}

// shift is the offset at which the body makes all its reads, if there is one. It is nil for none.
func (q *quantifier) shift() (offset *term.Term, uniform bool) {
	offset = q.triggers[0].offset
	return offset, !slices.ContainsFunc(q.triggers, func(t trigger) bool { return t.offset != offset })
}

// sharesFamily reports whether both read the same collection.
func (q *quantifier) sharesFamily(other *quantifier) bool {
	return slices.ContainsFunc(q.triggers, func(t trigger) bool {
		return slices.ContainsFunc(other.triggers, func(u trigger) bool { return t.family == u.family })
	})
}

// quantifier examines an OpExists, OpSum or OpSize.
func (l *lowering) quantifier(t *term.Term) *quantifier {
	if q := l.quantifiers[t]; q != nil {
		return q
	}
	set := t.Args[0]
	x := l.fresh("element", set.Sort.Elem(), t)
	search := triggerSearch{lowering: l, x: x, bound: []*term.Term{x}, seen: map[*term.Term]bool{}}
	search.visit(l.Member(x, set))
	ofSet := len(search.triggers)
	if t.Op != term.OpSize {
		search.visit(l.Apply(t.Args[1], x))
	}
	for edited := set; edited.Op == term.OpInsert; edited = l.head(edited.Args[0]) {
		search.point(edited.Args[1])
	}
	if term.IsLongRange(set) {
		search.triggers = append(search.triggers, trigger{family: wideFamily, field: wholeKey})
		search.bounds = append(search.bounds, set.Args[0])
		for _, point := range search.points {
			search.bounds = append(search.bounds, l.Add(point, l.Int(1)))
		}
	} else if set.Op == term.OpRange {
		search.point(set.Args[0])
		if len(search.triggers) == 0 || t.Op == term.OpSum {
			search.point(l.Sub(set.Args[1], l.Int(1)))
		}
	}
	if len(search.triggers) == 0 {
		search.triggers = []trigger{{family: arithmeticFamily(x.Sort), field: wholeKey}}
	}
	l.quantifiers[t] = &quantifier{search.triggers, ofSet, search.points, search.bounds}
	return l.quantifiers[t]
}

// triggerSearch goes through a body in which x stands for the element.
type triggerSearch struct {
	*lowering
	x        *term.Term
	bound    []*term.Term // x, and what stands for the variables of inner binders
	seen     map[*term.Term]bool
	triggers []trigger
	points   []*term.Term
	bounds   []*term.Term
}

func (s *triggerSearch) visit(t *term.Term) {
	if s.seen[t] {
		return
	}
	if s.seen[t] = true; !term.Mentions(t, s.x) {
		return
	}
	if t.Op == term.OpLambda {
		inner := s.fresh("inner", t.Args[0].Sort, t)
		s.bound = append(s.bound, inner)
		s.visit(s.Apply(t, inner))
		return
	}
	if t.Op != term.OpExists && t.Op != term.OpSum && t.Op != term.OpFirst && t.Op != term.OpFold && t.Op != term.OpKeep {
		if t = s.head(t); s.origins[t] != nil {
			t = s.origins[t]
		}
	}
	if collection, key := lookup(t); key != nil {
		s.match(key, trigger{family: pathOf(collection).name, field: wholeKey})
	}
	if t.Op == term.OpEq {
		s.equation(t.Args[0], t.Args[1])
	}
	if boundary := s.boundary(t, s.x); boundary != nil && !term.Mentions(boundary, s.bound...) {
		s.bounds = append(s.bounds, boundary, s.Sub(boundary, s.Int(1)))
	}
	for _, arg := range t.Args {
		s.visit(arg)
	}
}

func (s *triggerSearch) equation(left, right *term.Term) {
	switch {
	case left.Sort.IsCollection():
		s.visit(s.sameContents(left, right))
	case left == s.x:
		s.point(right)
	case right == s.x:
		s.point(left)
	case left.Sort == term.Int && s.x.Sort == term.Int:
		s.point(s.difference(s.Add(s.x, right), left))
		s.point(s.difference(s.Add(s.x, left), right))
	}
}

func (s *triggerSearch) point(t *term.Term) {
	if t = s.tidy(t); !term.Mentions(t, s.bound...) && !slices.Contains(s.points, t) {
		s.points = append(s.points, t)
	}
}

// match adds the trigger if the element can be worked out from a key of this shape.
func (s *triggerSearch) match(key *term.Term, t trigger) {
	switch key = s.tidy(key); {
	case key == s.x:
	case key.Op == term.OpIte:
		s.match(key.Args[1], t)
		s.match(key.Args[2], t)
		return
	case key.Op == term.OpTuple && t.field == wholeKey:
		for t.field = range key.Args {
			s.match(key.Args[t.field], t)
		}
		return
	case key.Sort == term.Int && s.x.Sort == term.Int:
		if t.offset = s.difference(key, s.x); term.Mentions(t.offset, s.bound...) {
			return
		}
	default:
		return
	}
	if !slices.Contains(s.triggers, t) {
		s.triggers = append(s.triggers, t)
	}
}
