package lower

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// interpretation extends a solver's model to terms that the solver has not seen. A collection
// holds only what the formulas need it to, and a new quantifier is tried at the known keys.
// It only serves to choose among true facts, so no proof rests on it.
type interpretation struct {
	*closure
	values map[*term.Term]*term.Term // a constant, or nil where the model does not tell
	needed map[*term.Term]bool       // the parts of the formulas on whose values their truth rests
	oldest int                       // the last generation of keys to try
	beyond bool                      // a later one was passed over
}

// newInterpretation takes formulas that hold, and the values of their variables and applications.
func newInterpretation(c *closure, formulas, atoms []*term.Term, values []ir.Value) *interpretation {
	m := &interpretation{closure: c, values: map[*term.Term]*term.Term{}, needed: map[*term.Term]bool{}}
	for i, atom := range atoms {
		m.values[atom] = c.Const(atom.Sort, values[i])
	}
	m.need(formulas...)
	kept := map[*term.Term]*term.Term{}
	for _, atom := range atoms {
		if m.needed[atom] {
			kept[atom], kept[m.atValues(atom)] = m.values[atom], m.values[atom]
		}
	}
	delete(kept, nil)
	m.values = kept
	return m
}

func (m *interpretation) need(terms ...*term.Term) {
	for _, t := range terms {
		if m.needed[t] {
			continue
		}
		m.needed[t] = true
		switch args := t.Args; {
		case t.Op == term.OpIte && m.value(args[0]) != nil:
			m.need(args[0], m.Ite(m.value(args[0]), args[1], args[2]))
		case t.Op == term.OpAnd && m.value(t) == m.False:
			// One false part is enough, and best is one that is needed anyway.
			reasons := slices.DeleteFunc(slices.Clone(args), func(arg *term.Term) bool { return m.value(arg) != m.False })
			m.need(reasons[max(0, slices.IndexFunc(reasons, m.isNeeded))])
		default:
			m.need(args...)
		}
	}
}

func (m *interpretation) isNeeded(t *term.Term) bool {
	return m.needed[t] || t.Op == term.OpNot && m.needed[t.Args[0]]
}

// upTo is the interpretation in which quantifiers are tried at the keys up to a generation.
func (m *interpretation) upTo(oldest int) *interpretation {
	return &interpretation{closure: m.closure, values: maps.Clone(m.values), needed: m.needed, oldest: oldest}
}

// atValues is t's operation on the values of its arguments, or nil.
func (m *interpretation) atValues(t *term.Term) *term.Term {
	args := make([]*term.Term, len(t.Args))
	for i, arg := range t.Args {
		if args[i] = m.value(arg); args[i] == nil {
			return nil
		}
	}
	return m.Rebuild(t, args)
}

// of is the value of a term that has a scalar sort, but need not be lowered yet.
func (m *interpretation) of(t *term.Term) *term.Term { return m.value(m.scalar(t)) }

func (m *interpretation) value(t *term.Term) *term.Term {
	if t.Op == term.OpConst {
		return t
	}
	v, known := m.values[t]
	if !known {
		m.ponder()
		m.values[t] = nil // a quantifier's keys can depend on its own value
		if v = m.find(t); v != nil && v.Op != term.OpConst {
			v = nil
		}
		m.values[t] = v
	}
	return v
}

func (m *interpretation) find(t *term.Term) *term.Term {
	origin := m.origins[t]
	switch {
	case origin != nil && origin.Op == term.OpExists:
		result := m.False
		for _, e := range m.elements(0, m.quantifier(origin)) {
			if holds := m.value(m.instance(origin, e.term)); holds == m.True {
				return holds
			} else if holds == nil {
				result = nil
			}
		}
		return result
	case t.Op == term.OpCall:
		at, s := m.atValues(t), m.symbols[t]
		if v := m.values[at]; v != nil || at == nil || s == nil || s.facts != nil || t.Sort != term.Bool {
			return v
		}
		return m.False
	case t.Op == term.OpAnd:
		result := m.True
		for _, arg := range t.Args {
			if holds := m.value(arg); holds == m.False {
				return holds
			} else if holds == nil {
				result = nil
			}
		}
		return result
	case t.Op == term.OpIte && m.value(t.Args[0]) != nil:
		return m.value(m.Ite(m.value(t.Args[0]), t.Args[1], t.Args[2]))
	default:
		return m.atValues(t)
	}
}

// element is a term at which a quantifier can be instantiated.
type element struct {
	term       *term.Term
	generation int
}

// age is the generation of an element, which may be an older part of the key that suggested it.
func (c *closure) age(t *term.Term, ofKey int) int {
	if generation, met := c.generation[t]; met && t.Op != term.OpTuple {
		ofKey = min(ofKey, generation)
	}
	switch {
	case t.Op == term.OpTuple || t.Op == term.OpField || t.Op == term.OpConst:
		oldest := 0
		for _, part := range t.Args {
			oldest = max(oldest, c.age(part, ofKey))
		}
		return oldest
	case t.Op == term.OpVar && !strings.HasPrefix(t.Name, madeHere):
		return 0
	}
	if generation, met := c.generation[c.scalars[t]]; met {
		return min(ofKey, generation)
	}
	return ofKey
}

// elements lists what the quantifiers suggest, with the oldest term for each value.
func (m *interpretation) elements(spent int, quantifiers ...*quantifier) []element {
	var elements []element
	places := map[*term.Term]int{}
	add := func(t *term.Term, generation int) {
		m.ponder()
		value := m.atValues(m.Call("element", term.Bool, m.flatten(nil, t)...))
		at, met := places[value]
		switch {
		case value == nil:
		case !met:
			places[value], elements = len(elements), append(elements, element{t, generation})
		case generation < elements[at].generation:
			elements[at] = element{t, generation}
		}
	}
	for _, q := range quantifiers {
		m.suggest(q, math.MaxInt, func(t *term.Term, generation int) { add(t, m.age(t, generation)) })
		for _, bound := range q.bounds {
			add(bound, unrelated)
		}
	}
	return slices.DeleteFunc(elements, func(e element) bool { return !m.admits(spent + e.generation) })
}
