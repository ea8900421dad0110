package lower

import (
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// reader takes values of any sort from a model of scalars.
type reader struct {
	*lowering
	scalars  []*term.Term // what the solver must be asked for: scalars and strings
	decoders []decoder
	complete bool // every collection's elements could be listed
	hasText  bool
}

// decoder puts a value together from the values of the reader's scalars.
type decoder func(scalars []ir.Value, s *spelling) ir.Value

func (r *reader) want(terms []*term.Term) {
	for _, t := range terms {
		r.decoders = append(r.decoders, r.decoder(r.name(t)))
	}
}

func (r *reader) values(scalars []ir.Value, s *spelling) []ir.Value {
	if r.hasText {
		s.solve()
	}
	return decodeAll(r.decoders, scalars, s)
}

func decodeAll(decoders []decoder, scalars []ir.Value, s *spelling) []ir.Value {
	values := make([]ir.Value, len(decoders))
	for i, decode := range decoders {
		values[i] = decode(scalars, s)
	}
	return values
}

func (r *reader) decoder(t *term.Term) decoder {
	switch t.Sort.Kind {
	case term.KindTuple:
		fields := make([]decoder, len(t.Sort.Parts))
		for i := range fields {
			fields[i] = r.decoder(r.Field(t, i))
		}
		return func(scalars []ir.Value, s *spelling) ir.Value { return ir.TupleValue(decodeAll(fields, scalars, s)...) }
	case term.KindOption:
		present, content := r.decoder(r.IsSome(t)), r.decoder(r.Unwrap(t))
		return func(scalars []ir.Value, s *spelling) ir.Value {
			if !present(scalars, s).Bool() {
				return ir.NoneValue()
			}
			return ir.SomeValue(content(scalars, s))
		}
	case term.KindSet:
		return r.collection(t, t, func(x *term.Term) *term.Term { return x }, func(_, items []ir.Value) ir.Value { return ir.SetValue(items...) })
	case term.KindList:
		at := func(i *term.Term) *term.Term { return r.At(t, i) }
		return r.collection(t, r.Indices(t), at, func(_, items []ir.Value) ir.Value { return ir.ListValue(items...) })
	case term.KindMap:
		return r.collection(t, r.Keys(t), func(key *term.Term) *term.Term { return r.Get(t, key) }, mapValue)
	case term.KindBool, term.KindInt, term.KindReal, term.KindFloat, term.KindString:
	}
	at := len(r.scalars)
	r.scalars = append(r.scalars, t)
	if t.Sort == term.String {
		r.hasText = true
		return func(scalars []ir.Value, s *spelling) ir.Value { return ir.StringValue(s.of(codeOf(scalars[at]))) }
	}
	return func(scalars []ir.Value, _ *spelling) ir.Value { return scalars[at] }
}

func mapValue(keys, values []ir.Value) ir.Value {
	m := ir.EmptyMap()
	for i, key := range keys {
		m = m.Put(key, values[i])
	}
	return m
}

// collection reads the item at each of a collection's positions.
func (r *reader) collection(t, positions *term.Term, item func(*term.Term) *term.Term, build func(positions, items []ir.Value) ir.Value) decoder {
	s := r.support(positions)
	r.complete = r.complete && s.finite
	var present, keys, items []decoder
	for _, position := range s.elements {
		present, items = append(present, r.decoder(r.Member(position, positions))), append(items, r.decoder(item(position)))
		if t.Sort.Kind == term.KindMap {
			keys = append(keys, r.decoder(position))
		}
	}
	return func(scalars []ir.Value, s *spelling) ir.Value {
		held := func(decoders []decoder) (values []ir.Value) {
			for i, decode := range decoders {
				if present[i](scalars, s).Bool() {
					values = append(values, decode(scalars, s))
				}
			}
			return values
		}
		return build(held(keys), held(items))
	}
}
