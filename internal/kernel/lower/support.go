package lower

import "github.com/lagrangia/lagrangia/internal/kernel/term"

// support lists terms among whose values are all the elements of a set. They may
// repeat, and need not be elements. Those of a range ascend.
type support struct {
	elements []*term.Term
	finite   bool // whether there is such a list
	image    bool // whether the set is made from an image, whose membership is a quantifier
}

func (l *lowering) holdsImage(set *term.Term) bool { return l.support(set).image }

func (l *lowering) support(set *term.Term) support {
	set = l.head(set)
	s, known := l.supports[set]
	if !known {
		s = l.findSupport(set)
		l.supports[set] = s
	}
	return s
}

func (l *lowering) findSupport(set *term.Term) support {
	switch set.Op { //nolint:exhaustive // the elements of any other set cannot be listed
	case term.OpEmpty:
		return support{finite: true}
	case term.OpInsert:
		return l.support(set.Args[0]).join(support{elements: set.Args[1:], finite: true})
	case term.OpRemove, term.OpFilter:
		return l.support(set.Args[0])
	case term.OpUnion:
		return l.support(set.Args[0]).join(l.support(set.Args[1]))
	case term.OpIte:
		return l.support(set.Args[1]).join(l.support(set.Args[2]))
	case term.OpRange:
		return l.rangeSupport(set.Args[0], set.Args[1])
	case term.OpImage:
		domain := l.support(set.Args[0])
		images := support{finite: domain.finite, image: true}
		for _, element := range domain.elements {
			images.elements = append(images.elements, l.Apply(set.Args[1], element))
		}
		return images
	default:
		return support{}
	}
}

func (s support) join(other support) support {
	joined := support{finite: s.finite && other.finite, image: s.image || other.image}
	if !joined.finite {
		return joined
	}
	listed := make(map[*term.Term]bool, len(s.elements))
	for _, elements := range [][]*term.Term{s.elements, other.elements} {
		for _, element := range elements {
			if !listed[element] {
				listed[element] = true
				joined.elements = append(joined.elements, element)
			}
		}
	}
	return joined
}

func (l *lowering) rangeSupport(low, high *term.Term) support {
	least, length := l.span(low).low, l.difference(high, low)
	switch width, count := l.span(high).high-least, l.span(length).high; {
	case width <= 0 || count <= 0:
		return support{finite: true}
	case width <= float64(l.widest) && width <= 2*count:
		return l.consecutive(l.Int(int64(least)), int(width))
	case count <= float64(l.widest):
		return l.consecutive(low, int(count))
	case l.cut > 0 && length.Op != term.OpConst:
		// Lowered first, since spans that rest on this assumption must not settle it.
		l.assumed = append(l.assumed, l.Le(l.scalar(length), l.Int(int64(l.cut))))
		return l.consecutive(low, l.cut)
	default:
		return support{}
	}
}

func (l *lowering) consecutive(from *term.Term, count int) support {
	s := support{finite: true}
	for i := range count {
		s.elements = append(s.elements, l.Add(from, l.Int(int64(i))))
	}
	return s
}

// once gives, for each of the terms, the condition that it is in the set and equals none before it.
func (l *lowering) once(terms []*term.Term, set *term.Term) []*term.Term {
	conditions := make([]*term.Term, len(terms))
	for i, t := range terms {
		conditions[i] = l.And(l.Member(t, set), l.differs(t, terms[:i]))
	}
	return conditions
}

// differs says that t equals none of the others.
func (l *lowering) differs(t *term.Term, others []*term.Term) *term.Term {
	unequal := make([]*term.Term, len(others))
	for i, other := range others {
		unequal[i] = l.Not(l.Eq(t, other))
	}
	return l.And(unequal...)
}
