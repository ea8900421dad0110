package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// value is an immutable symbolic value. It is one of:
//
//   - a *term.Term: a primitive, a plain enum, a string or a collection;
//   - a *record: a struct, a tuple or an array;
//   - a *choice: an enum whose variants hold something;
//   - a place: a mutable reference;
//   - a *sharedPlace: a shared reference to something that holds a Cell;
//   - a *callable, an *iterator, a *cursor, an *alias or an *unmergeable.
//
// Any other shared reference is the value itself, since nothing can change what it refers to while it lives.
type value any

type record struct{ fields []value }

var unit = &record{}

// choice has a payload for each variant that it may be, and nil for the others.
type choice struct {
	tag      *term.Term // the index of the variant; for Option and Result, whether that is 1
	payloads []*record
}

// callable is a closure with what it has captured, or else a named function.
type callable struct {
	closure  *closure
	function *function
	generics []*typ
	captured []value
	pinned   []value // what the pins of the closure were when it was made
}

// alias stands in a closure's frame for a variable that the closure shares with its maker.
type alias struct{ to *cellPlace }

// unmergeable is the merger of values that have no common form, such as two closures. It is harmless until it is used.
type unmergeable struct{}

// place is somewhere that holds a value.
type place interface {
	load(x *executor) value
	store(x *executor, v value)
}

type (
	cellPlace  struct{ index int }
	valuePlace struct{ held value } // a temporary, or whatever lies behind a shared reference
	fieldPlace struct {
		base           place
		variant, field int
	}
	// elementPlace is an element of a list or the value at a key of a map.
	elementPlace struct {
		base place
		key  *term.Term
		t    *typ
	}
	// listPlace is an array seen as a slice.
	listPlace struct {
		base place
		t    *typ
	}
	slicePlace struct {
		base      place
		low, high *term.Term
	}
	eitherPlace struct {
		cond            *term.Term
		then, otherwise place
	}
)

func (p *cellPlace) load(x *executor) value {
	if p.index >= len(x.cells) || x.cells[p.index] == nil {
		x.decline("a reference that outlives its variable")
	}
	return x.cells[p.index]
}

func (p *cellPlace) store(x *executor, v value) {
	if p.index >= len(x.cells) {
		x.decline("a reference that outlives its variable")
	}
	x.cells[p.index], x.lowestWrite = v, min(x.lowestWrite, p.index)
}

func (p *valuePlace) load(*executor) value       { return p.held }
func (p *valuePlace) store(x *executor, _ value) { x.decline("changing a temporary in this way") }

func (p *fieldPlace) load(x *executor) value {
	return x.partsOf(p.base.load(x), p.variant).fields[p.field]
}

func (p *fieldPlace) store(x *executor, v value) {
	whole := p.base.load(x)
	changed := &record{slices.Clone(x.partsOf(whole, p.variant).fields)}
	changed.fields[p.field] = v
	if c, isChoice := whole.(*choice); isChoice {
		payloads := slices.Clone(c.payloads)
		payloads[p.variant] = changed
		p.base.store(x, &choice{c.tag, payloads})
		return
	}
	p.base.store(x, changed)
}

func (p *elementPlace) load(x *executor) value {
	collection := x.term(p.base.load(x))
	if collection.Sort.Kind == term.KindMap {
		return x.unpack(p.t, x.Get(collection, p.key))
	}
	return x.unpack(p.t, x.At(collection, p.key))
}

func (p *elementPlace) store(x *executor, v value) {
	if collection := x.term(p.base.load(x)); collection.Sort.Kind == term.KindMap {
		p.base.store(x, x.Put(collection, p.key, x.pack(p.t, v)))
	} else {
		p.base.store(x, x.update(collection, p.key, x.pack(p.t, v)))
	}
}

func (p *listPlace) load(x *executor) value { return x.list(p.t, p.base.load(x)) }

func (p *listPlace) store(x *executor, v value) {
	p.base.store(x, x.array(p.t, x.term(v)))
}

// array gives the first elements of a list as an array of type t.
func (x *executor) array(t *typ, list *term.Term) *record {
	array := &record{make([]value, t.n)}
	for i := range array.fields {
		x.spend(t.n)
		array.fields[i] = x.unpack(t.elem(), x.At(list, x.Int(int64(i))))
	}
	return array
}

func (p *slicePlace) load(x *executor) value {
	x.spend(maxUnrolled)
	return x.Slice(x.term(p.base.load(x)), p.low, p.high)
}

func (p *slicePlace) store(x *executor, v value) {
	whole := x.term(p.base.load(x))
	p.base.store(x, x.ListOf(x.Len(whole), func(i *term.Term) *term.Term {
		return x.Ite(x.Member(i, x.Range(p.low, p.high)), x.At(x.term(v), x.Sub(i, p.low)), x.At(whole, i))
	}))
}

func (p *eitherPlace) load(x *executor) value {
	x.spend(1)
	return x.merge(p.cond, p.then.load(x), p.otherwise.load(x))
}

func (p *eitherPlace) store(x *executor, v value) {
	x.branch(p.cond, func() value { p.then.store(x, v); return unit }, func() value { p.otherwise.store(x, v); return unit })
}

// as reads a value of the form that its type promises.
func as[T any](x *executor, v value) T {
	known, isKnown := v.(T)
	if !isKnown {
		x.decline("a choice between closures or iterators, or going on with this iterator,")
	}
	return known
}

func (x *executor) term(v value) *term.Term { return as[*term.Term](x, v) }

func (x *executor) partsOf(v value, variant int) *record {
	c, isChoice := v.(*choice)
	if !isChoice {
		return as[*record](x, v)
	}
	if c.payloads[variant] == nil {
		x.decline("a reference into an enum that has since changed")
	}
	return c.payloads[variant]
}

// behind gives what a value of type t refers to, through any number of references.
func (x *executor) behind(t *typ, v value) (*typ, value) {
	for ; t.kind == kindRef; t = t.elem() {
		if t.mut {
			v = as[place](x, v).load(x)
		}
	}
	return t, v
}

// isVariant says that an enum's value is the given variant.
func (x *executor) isVariant(t *typ, v value, variant int) *term.Term {
	c, isChoice := v.(*choice)
	switch {
	case !isChoice:
		return x.Eq(x.term(v), x.Int(int64(x.layoutOf(t.def)[variant])))
	case c.payloads[variant] == nil:
		return x.False
	case c.tag.Sort != term.Bool:
		return x.Eq(c.tag, x.Int(int64(variant)))
	case variant == 1:
		return c.tag
	}
	return x.Not(c.tag)
}

// variantOf makes the value of a variant, a struct, a tuple or an array.
func (x *executor) variantOf(t *typ, variant int, fields ...value) value {
	parts := unit
	if len(fields) > 0 {
		parts = &record{fields}
	}
	switch {
	case !t.is(formEnum):
		return parts
	case t.def.isPlainEnum():
		return x.Int(int64(x.layoutOf(t.def)[variant]))
	}
	c := &choice{tag: x.Bool(variant == 1), payloads: make([]*record, len(t.def.variants))}
	if c.payloads[variant] = parts; !t.def.hasFlag() {
		c.tag = x.Int(int64(variant))
	}
	return c
}

// optional is Some(content) where present holds.
func (x *executor) optional(present *term.Term, content value) value {
	if present == x.False {
		return &choice{present, []*record{unit, nil}}
	}
	return &choice{present, []*record{unit, {[]value{content}}}}
}

// merge is then where cond holds, and otherwise elsewhere. A nil is a value that cannot occur.
func (x *executor) merge(cond *term.Term, then, otherwise value) value {
	if then == otherwise || otherwise == nil {
		return then
	}
	x.spend(1)
	switch a := then.(type) {
	case nil:
		return otherwise
	case *term.Term:
		if b, same := otherwise.(*term.Term); same && a.Sort == b.Sort {
			return x.Ite(cond, a, b)
		}
	case *record:
		if b, same := otherwise.(*record); same && len(a.fields) == len(b.fields) {
			return x.mergeRecords(cond, a, b)
		}
	case *choice:
		if b, same := otherwise.(*choice); same && a.tag.Sort == b.tag.Sort && len(a.payloads) == len(b.payloads) {
			merged := &choice{x.Ite(cond, a.tag, b.tag), make([]*record, len(a.payloads))}
			for i := range merged.payloads {
				merged.payloads[i] = x.mergeRecords(cond, a.payloads[i], b.payloads[i])
			}
			return merged
		}
	case *iterator, *cursor:
		if a, b := cursorOf(then), cursorOf(otherwise); a != nil && b != nil && a.origin == b.origin {
			return &cursor{a.origin, x.Ite(cond, a.low, b.low), x.Ite(cond, a.high, b.high)}
		}
	case place:
		if b, same := otherwise.(place); same {
			return &eitherPlace{cond, a, b}
		}
	}
	return &unmergeable{}
}

func (x *executor) mergeRecords(cond *term.Term, a, b *record) *record {
	if a == b || b == nil {
		return a
	}
	if a == nil {
		return b
	}
	merged := &record{make([]value, len(a.fields))}
	for i := range merged.fields {
		merged.fields[i] = x.merge(cond, a.fields[i], b.fields[i])
	}
	return merged
}
