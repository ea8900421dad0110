package clauses

import (
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/prover/kinds"
)

// value is something that a clause can speak of.
type value struct {
	term    *term.Term
	kind    *kinds.Kind
	defined *term.Term // where the lookups in it find something
	reads   uint8      // a bit for each binder that it depends on
	lookups int        // how deeply those nest
	isSize  bool
}

// domain is what a variable can range over.
type domain struct {
	sets    []*term.Term // any of these; a clause names the one that it needs
	kind    *kinds.Kind  // of the elements
	defined *term.Term
	list    *term.Term // whose indices these are, if they are
	shared  bool       // it is all the values of a kind that the state's sets and maps hold
	counted bool       // it is the numbers up to some bound
}

type binder struct {
	domain
	variable *term.Term
	all      *term.Term // the union of the sets
}

// scope is some bound variables, with all that can be read from them and from the state.
type scope struct {
	b       *term.Builder
	binders []binder
	values  []value
	domains []domain // for a further binder
}

func stateScope(b *term.Builder, vars []*term.Term, of []*kinds.Kind) *scope {
	s := &scope{b: b}
	for i, variable := range vars {
		s.add(value{term: variable, kind: of[i], defined: b.True})
	}
	s.lookUp()
	return s
}

// with gives the scope of one more variable.
func (s *scope) with(d domain) *scope {
	b := s.b
	x := binder{d, b.Var("each "+strconv.Itoa(len(s.binders)), d.kind.Sort), d.sets[0]}
	for _, set := range d.sets[1:] {
		x.all = b.Union(x.all, set)
	}
	inner := &scope{b, append(slices.Clip(s.binders), x), slices.Clip(s.values), slices.Clip(s.domains)}
	inner.add(value{term: x.variable, kind: d.kind, defined: b.True, reads: 1 << len(s.binders)})
	inner.lookUp()
	return inner
}

// add puts a value in scope with its parts.
func (s *scope) add(v value) {
	if slices.ContainsFunc(s.values, func(old value) bool { return old.term == v.term }) {
		return
	}
	b, sort := s.b, v.term.Sort
	part := func(t *term.Term, kind *kinds.Kind) value {
		return value{t, kind, v.defined, v.reads, v.lookups, t.Op == term.OpSize || t.Op == term.OpLen}
	}
	s.values = append(s.values, v)
	switch {
	case sort.Kind == term.KindTuple:
		for i, kind := range v.kind.Parts {
			s.add(part(b.Field(v.term, i), kind))
		}
	case sort.Kind == term.KindOption:
		s.add(part(b.IsSome(v.term), &kinds.Kind{Sort: term.Bool}))
		content := part(b.Unwrap(v.term), v.kind.Elem())
		content.defined = b.And(v.defined, b.IsSome(v.term))
		s.add(content)
	case sort.Kind == term.KindList:
		s.add(part(b.Len(v.term), v.kind.Size))
		s.addDomain(v, domain{sets: []*term.Term{b.Indices(v.term)}, kind: v.kind.Size, list: v.term})
	case sort.IsCollection():
		if v.kind.Size != nil && v.lookups == 0 {
			s.add(part(b.Size(s.positions(v.term)), v.kind.Size))
		}
		isPlain := v.lookups == 0 && v.reads == 0 && len(v.kind.Parts[0].Parts) == 0
		s.addDomain(v, domain{sets: []*term.Term{s.positions(v.term)}, kind: v.kind.Parts[0], shared: isPlain})
	}
}

func (s *scope) addDomain(of value, d domain) {
	d.defined = of.defined
	at := slices.IndexFunc(s.domains, func(old domain) bool { return old.shared && old.kind == d.kind })
	switch {
	case d.shared && at >= 0:
		s.domains[at].sets = append(s.domains[at].sets, d.sets...)
	case of.lookups <= 1 && (of.reads != 0 || of.lookups == 0):
		s.domains = append(s.domains, d)
	}
}

// positions is the set of a collection's elements, keys or indices.
func (s *scope) positions(collection *term.Term) *term.Term {
	switch collection.Sort.Kind {
	case term.KindMap:
		return s.b.Keys(collection)
	case term.KindList:
		return s.b.Indices(collection)
	default:
		return collection
	}
}

// lookUp adds what the maps and lists in scope hold at the values in scope.
func (s *scope) lookUp() {
	const deepest, mostValues = 2, 160
	b := s.b
	for range deepest {
		for _, c := range s.values {
			for _, key := range s.keysFor(c) {
				found := value{kind: c.kind.Elem(), reads: c.reads | key.reads, lookups: max(c.lookups, key.lookups+1)}
				if found.lookups > deepest || len(s.values) > mostValues {
					continue
				}
				found.defined = b.And(c.defined, key.defined, s.member(key.term, s.positions(c.term)))
				if c.term.Sort.Kind == term.KindMap {
					found.term = b.Get(c.term, key.term)
				} else {
					found.term = b.At(c.term, key.term)
				}
				s.add(found)
			}
		}
	}
}

// member says that x is in a set, which goes without saying if x ranges over that set.
func (s *scope) member(x, set *term.Term) *term.Term {
	if slices.ContainsFunc(s.binders, func(over binder) bool { return over.variable == x && over.all == set }) {
		return s.b.True
	}
	return s.b.Member(x, set)
}

// keysFor lists the places worth reading in a map or a list. The ends of a list and the neighbour of an element count as a further lookup.
func (s *scope) keysFor(c value) []value {
	b := s.b
	switch c.term.Sort.Kind {
	case term.KindMap:
		return s.ofKind(c.kind.Parts[0])
	case term.KindList:
		keys := []value{{term: b.Int(0), defined: b.True, lookups: 1}, {term: b.Sub(b.Len(c.term), b.Int(1)), defined: b.True, lookups: 1}}
		for i, x := range s.binders {
			if x.list == c.term {
				keys = append(keys, value{term: b.Add(x.variable, b.Int(1)), defined: b.True, reads: 1 << i, lookups: 1})
			}
		}
		return append(s.ofKind(c.kind.Size), keys...)
	default:
		return nil
	}
}

// isPlain reports whether a value is simple enough for atoms. What is looked up at one particular place,
// or by way of another lookup, would mostly serve to state special cases of what a further binder says in general.
func (s *scope) isPlain(v value) bool {
	if v.reads == 0 {
		return v.lookups == 0 || len(s.binders) == 0
	}
	return v.lookups <= 1 || len(s.binders) == 1
}

// ofKind lists the values of a kind other than sizes. Records are also put together from their fields.
func (s *scope) ofKind(kind *kinds.Kind) []value {
	if kind.Sort.Kind == term.KindTuple {
		return lists.Map(s.choices(kind.Parts), func(fields []value) value {
			record := s.joined(fields...)
			record.term, record.kind = s.b.Tuple(termsOf(fields)...), kind
			return record
		})
	}
	values := lists.Filter(s.values, func(v value) bool { return v.kind == kind && !v.isSize && s.isPlain(v) })
	if !kind.Ordered && len(kind.Parts) == 0 && len(kind.Constants) <= mostConstants {
		for _, constant := range kind.Constants {
			values = append(values, value{term: s.b.Const(kind.Sort, constant), kind: kind, defined: s.b.True})
		}
	}
	return values
}

// choices lists the ways to choose a value of each kind, those with the fewest lookups first.
func (s *scope) choices(of []*kinds.Kind) [][]value {
	const most = 64
	all := [][]value{nil}
	for _, kind := range of {
		// Among the many combinations of three or more, most with a lookup in a map would be chance.
		longer := lists.Extended(all, slices.DeleteFunc(s.ofKind(kind), func(v value) bool { return v.term.Op == term.OpGet && len(of) > 2 }))
		slices.SortStableFunc(longer, func(x, y []value) int { return lookupsIn(x) - lookupsIn(y) })
		all = longer[:min(len(longer), most)]
	}
	return all
}

func lookupsIn(values []value) (count int) {
	for _, v := range values {
		count += v.lookups
	}
	return count
}

// joined describes a term that is made of some values.
func (s *scope) joined(values ...value) value {
	whole := value{defined: s.b.True}
	for _, v := range values {
		whole.defined, whole.reads, whole.lookups = s.b.And(whole.defined, v.defined), whole.reads|v.reads, max(whole.lookups, v.lookups)
	}
	return whole
}

func termsOf(values []value) []*term.Term {
	return lists.Map(values, func(v value) *term.Term { return v.term })
}
