package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// layoutOf gives the position in a term of each field of a struct, or each variant of a plain enum. One that has the
// fields or variants of one of the spec's types follows the spec's order, so that equal values on the two sides are the same term.
func (s *session) layoutOf(def *typeDef) []int {
	layout, isKnown := s.layouts[def]
	if isKnown {
		return layout
	}
	for i := range def.memberNames() {
		layout = append(layout, i)
	}
	for _, spec := range s.model.Speck.Types {
		if positions := positionsIn(def, spec); positions != nil {
			if layout = positions; spec.Name == def.name {
				break
			}
		}
	}
	remember(s.layouts, maxInterned, def, layout)
	return layout
}

// positionsOf gives the layout of a struct. For the parts of a tuple, an array or a variant it is nil, which means in order.
func (s *session) positionsOf(t *typ) []int {
	if t.is(formStruct) {
		return s.layoutOf(t.def)
	}
	return nil
}

func (d *typeDef) memberNames() []string {
	if d.form == formStruct {
		return d.variants[0].fields
	}
	names := make([]string, len(d.variants))
	for i, v := range d.variants {
		names[i] = v.name
	}
	return names
}

// positionsIn finds each variant or field of def in one of the spec's types. It gives nil unless they are the same.
func positionsIn(def *typeDef, spec *ir.Type) []int {
	var wanted []string
	switch {
	case spec.Kind == ir.KindEnum && def.isPlainEnum() && def.crate != nil:
		wanted = spec.Variants
	case spec.Kind == ir.KindRecord && def.form == formStruct && def.crate != nil:
		for _, field := range spec.Fields {
			wanted = append(wanted, field.Name)
		}
	default:
		return nil
	}
	names := def.memberNames()
	if len(names) != len(wanted) {
		return nil
	}
	positions := make([]int, len(names))
	for i, name := range names {
		at := slices.Index(wanted, name)
		if at < 0 {
			at = slices.IndexFunc(wanted, func(w string) bool {
				return spellsAs(w, name) || def.form == formStruct && spellsAs(ir.SnakeCase(w), name)
			})
		}
		if at < 0 || slices.Contains(positions[:i], at) {
			return nil
		}
		positions[i] = at
	}
	return positions
}

// isNewtype reports whether t is a struct such as `Id(u64)`, which is held as its one field.
func (t *typ) isNewtype() bool {
	return t.is(formStruct) && t.def.variants[0].style == styleTuple && len(t.def.variants[0].fields) == 1
}

// sortOf gives the sort that holds values of t. An enum with payloads is its tag followed by every payload.
func (x *executor) sortOf(t *typ) *term.Sort {
	switch t.kind {
	case kindVar, kindNever, kindFunc, kindParam, kindConst:
	case kindInt, kindChar:
		return term.Int
	case kindBool:
		return term.Bool
	case kindFloat:
		return term.Float
	case kindStr:
		return term.String
	case kindSlice:
		return term.ListSort(x.sortOf(t.elem()))
	case kindRef:
		if !t.mut {
			return x.sortOf(t.elem())
		}
	case kindTuple, kindArray:
		return x.tupleSort(t, 0)
	case kindNamed:
		return x.namedSort(t)
	}
	x.decline("a `%s` in a collection or a field", t)
	return nil
}

func (x *executor) namedSort(t *typ) *term.Sort {
	x.spend(1)
	switch {
	case t.is(formString):
		return term.String
	case t.def.isPlainEnum(), t.is(formForeign):
		return term.Int
	case t.is(formList), t.is(formHeap):
		return term.ListSort(x.sortOf(t.elem()))
	case t.is(formSet):
		return term.SetSort(x.keySort(t.elem()))
	case t.is(formMap):
		return term.MapSort(x.keySort(t.elem()), x.sortOf(t.last()))
	case t.def == std().option:
		return term.OptionSort(x.sortOf(t.elem()))
	case t.isNewtype():
		return x.sortOf(t.parts(0)[0])
	case t.is(formStruct):
		return x.tupleSort(t, 0)
	case t.is(formEnum):
		sorts := []*term.Sort{term.Int}
		for variant := range t.def.variants {
			sorts = append(sorts, x.tupleSort(t, variant))
		}
		return term.TupleSort(sorts...)
	}
	x.decline("a `%s` in a collection or a field", t)
	return nil
}

// keySort is the sort of a set's elements or a map's keys, which must be equal just when they are the same.
func (x *executor) keySort(t *typ) *term.Sort {
	x.mustBeDerived(t, "PartialEq", "Hash", "PartialOrd", "Ord")
	sort := x.sortOf(t)
	if sort.HoldsFloat() { // the two zeros are one key, and a NaN is never found
		x.decline("a key of type `%s`, which holds a float,", t)
	}
	return sort
}

func at(position []int, i int) int {
	if position == nil {
		return i
	}
	return position[i]
}

func (x *executor) tupleSort(t *typ, variant int) *term.Sort {
	parts, position := t.parts(variant), x.positionsOf(t)
	x.spend(len(parts))
	sorts := make([]*term.Sort, len(parts))
	for i, part := range parts {
		sorts[at(position, i)] = x.sortOf(part)
	}
	return term.TupleSort(sorts...)
}

// pack makes one term of a value.
func (x *executor) pack(t *typ, v value) *term.Term {
	if packed, isTerm := v.(*term.Term); isTerm {
		return packed
	}
	for t.kind == kindRef && !t.mut {
		t = t.elem()
	}
	switch {
	case t.isNewtype():
		return x.pack(t.parts(0)[0], as[*record](x, v).fields[0])
	case t.isRecord():
		return x.packParts(t, 0, as[*record](x, v))
	case !t.is(formEnum):
		x.decline("a `%s` in a collection or a field", t)
	}
	c := as[*choice](x, v)
	if t.def == std().option && c.payloads[some] == nil {
		return x.None(x.sortOf(t.elem()))
	} else if t.def == std().option {
		return x.Maybe(c.tag, x.pack(t.elem(), c.payloads[some].fields[0]))
	}
	parts := []*term.Term{c.tag}
	if c.tag.Sort == term.Bool {
		parts[0] = x.Ite(c.tag, x.Int(1), x.Int(0))
	}
	for variant, payload := range c.payloads {
		// What the other variants would hold is zero, so that equal values are the same term.
		part := x.Zero(x.tupleSort(t, variant))
		if payload != nil {
			part = x.Ite(x.isVariant(t, c, variant), x.packParts(t, variant, payload), part)
		}
		parts = append(parts, part)
	}
	return x.Tuple(parts...)
}

func (x *executor) packParts(whole *typ, variant int, r *record) *term.Term {
	types, position := whole.parts(variant), x.positionsOf(whole)
	x.spend(len(types))
	parts := make([]*term.Term, len(types))
	for i, t := range types {
		parts[at(position, i)] = x.pack(t, r.fields[i])
	}
	return x.Tuple(parts...)
}

// unpack undoes pack.
func (x *executor) unpack(t *typ, packed *term.Term) value {
	for t.kind == kindRef {
		t = t.elem()
	}
	switch {
	case t.isNewtype():
		return &record{[]value{x.unpack(t.parts(0)[0], packed)}}
	case t.isRecord():
		return x.unpackParts(t, 0, packed)
	case !t.is(formEnum) || t.def.isPlainEnum():
		return packed
	case t.def == std().option:
		return x.optional(x.IsSome(packed), x.unpack(t.elem(), x.Unwrap(packed)))
	}
	c := &choice{x.Field(packed, 0), make([]*record, len(t.def.variants))}
	if t.def.hasFlag() {
		c.tag = x.Eq(c.tag, x.Int(1))
	}
	for variant := range c.payloads {
		c.payloads[variant] = x.unpackParts(t, variant, x.Field(packed, 1+variant))
	}
	return c
}

func (x *executor) unpackParts(whole *typ, variant int, packed *term.Term) *record {
	types, position := whole.parts(variant), x.positionsOf(whole)
	x.spend(len(types))
	r := &record{make([]value, len(types))}
	for i, t := range types {
		r.fields[i] = x.unpack(t, x.Field(packed, at(position, i)))
	}
	return r
}

// key packs what a lookup is given: a reference to a key, or to the str or slice that a key borrows as.
func (x *executor) key(t *typ, v value) *term.Term { return x.pack(x.behind(t, v)) }

// list gives any sequence as a list term.
func (x *executor) list(t *typ, v value) *term.Term {
	if t, v = x.behind(t, v); t.kind != kindArray {
		return x.term(v)
	}
	x.spend(t.n)
	list := x.List(x.sortOf(t.elem()))
	for _, element := range as[*record](x, v).fields {
		list = x.Append(list, x.pack(t.elem(), element))
	}
	return list
}

// domain says what Rust's type guarantees of a term.
func (x *executor) domain(t *typ, v *term.Term) *term.Term {
	x.spend(1)
	all := func(variant int, tuple *term.Term) *term.Term {
		holds, position := x.True, x.positionsOf(t)
		for i, part := range t.parts(variant) {
			holds = x.And(holds, x.domain(part, x.Field(tuple, at(position, i))))
		}
		return holds
	}
	variantIndex := func(tag *term.Term) *term.Term {
		return x.Not(x.Outside(tag, ir.Value{}, ir.IntValue(int64(len(t.def.variants)-1))))
	}
	switch t = t.peeled(); {
	case t.kind == kindInt || t.kind == kindChar:
		return x.Not(x.outside(t, v))
	case t.isRecord() && !t.isNewtype():
		return all(0, v)
	case t.def == std().duration:
		return x.Not(x.Outside(v, ir.Value{}, longestDuration()))
	case t.def == std().instant || t.def == std().systemTime:
		return x.Le(x.Int(0), v)
	case t.def == std().nonZero:
		return x.And(x.domain(t.elem(), v), x.Not(x.Eq(v, x.Int(0))))
	case t.isSequence() || t.is(formHeap):
		return x.Forall(x.Indices(v), func(i *term.Term) *term.Term { return x.domain(t.elem(), x.At(v, i)) })
	case t.is(formSet):
		return x.Forall(v, func(element *term.Term) *term.Term { return x.domain(t.elem(), element) })
	case t.is(formMap):
		return x.Forall(x.Keys(v), func(key *term.Term) *term.Term {
			return x.And(x.domain(t.elem(), key), x.domain(t.last(), x.Get(v, key)))
		})
	case t.def == std().option:
		return x.Implies(x.IsSome(v), x.domain(t.elem(), x.Unwrap(v)))
	case t.isNewtype():
		return x.domain(t.parts(0)[0], v)
	case t.def.isPlainEnum():
		return variantIndex(v)
	case t.is(formEnum):
		holds := variantIndex(x.Field(v, 0))
		for variant := range t.def.variants {
			payload := x.Field(v, 1+variant)
			fits := all(variant, payload)
			// The other variants' payloads are held as zero, which is no value of a NonZero or of an empty enum.
			if !all(variant, x.Zero(payload.Sort)).IsTrue() {
				fits = x.Implies(x.Eq(x.Field(v, 0), x.Int(int64(variant))), fits)
			}
			holds = x.And(holds, fits)
		}
		return holds
	}
	return x.True
}
