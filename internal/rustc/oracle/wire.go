package oracle

import (
	"math"
	"math/big"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// words is what travels to and from a compiled program; runtime/wire.rs is the other end.
type words []uint64

func (w words) counted(list words) words { return append(append(w, uint64(len(list))), list...) }

func (w words) flag(set bool) words {
	if set {
		return append(w, 1)
	}
	return append(w, 0)
}

// value appends a value. Equal values give equal words.
func (w words) value(v ir.Value) words {
	switch v.Form() {
	case ir.FormBool:
		return w.flag(v.Bool())
	case ir.FormInt:
		if n, fits := v.Int64(); fits {
			return append(w, uint64(n>>63), uint64(n))
		}
		return append(w, 0, v.Big().Uint64())
	case ir.FormFloat:
		if math.IsNaN(v.Float()) {
			return append(w, math.MaxUint64)
		}
		return append(w, math.Float64bits(v.Float()))
	case ir.FormString:
		return w.counted(lists.Map([]rune(v.Text()), func(r rune) uint64 { return uint64(r) }))
	case ir.FormTuple:
		return w.values(v.Items())
	case ir.FormOption, ir.FormList:
		return append(w, uint64(len(v.Items()))).values(v.Items())
	}
	elements := make([]words, len(v.Items()))
	for i, element := range v.Items() {
		if elements[i] = elements[i].value(element); v.Form() == ir.FormMap {
			elements[i] = elements[i].value(v.MapValues()[i])
		}
	}
	slices.SortFunc(elements, slices.Compare)
	return append(append(w, uint64(len(elements))), slices.Concat(elements...)...)
}

func (w words) values(values []ir.Value) words {
	for _, v := range values {
		w = w.value(v)
	}
	return w
}

// reader takes words apart. A candidate could have scribbled on them, so it
// never trusts a count, and notes when they make no sense.
type reader struct {
	rest    words
	garbled bool
}

func (r *reader) word() uint64 {
	if len(r.rest) == 0 {
		r.garbled = true
		return 0
	}
	word := r.rest[0]
	r.rest = r.rest[1:]
	return word
}

// below reads a number that must be less than limit, or gives 0.
func (r *reader) below(limit int) int {
	n := r.word()
	if n >= uint64(limit) {
		r.garbled = true
		return 0
	}
	return int(n)
}

func (r *reader) counted() words {
	n := r.below(len(r.rest))
	list := r.rest[:n]
	r.rest = r.rest[n:]
	return list
}

func (r *reader) value(t *ir.Type) ir.Value {
	switch t.Kind {
	case ir.KindBool:
		return ir.BoolValue(r.word() != 0)
	case ir.KindEnum:
		r.word()
		return ir.IntValue(int64(r.below(len(t.Variants))))
	case ir.KindReal:
		return ir.FloatValue(math.Float64frombits(r.word()))
	case ir.KindString:
		return ir.StringValue(string(lists.Map(r.counted(), func(word uint64) rune { return rune(word) })))
	case ir.KindUnit, ir.KindRecord:
		return ir.TupleValue(lists.Map(t.Fields, func(field ir.Var) ir.Value { return r.value(field.Type) })...)
	case ir.KindOption:
		if r.word() == 0 {
			return ir.NoneValue()
		}
		return ir.SomeValue(r.value(t.Elem))
	case ir.KindSet:
		return ir.SetValue(r.elements(t.Elem)...)
	case ir.KindList:
		return ir.ListValue(r.elements(t.Elem)...)
	case ir.KindMap:
		result := ir.EmptyMap()
		for left := r.below(maxReportWords); left > 0 && !r.garbled; left-- {
			result = result.Put(r.value(t.Key), r.value(t.Elem))
		}
		return result
	default:
		return r.integer()
	}
}

// integer reads 128 bits, since a candidate's field may hold what the spec's type cannot.
func (r *reader) integer() ir.Value {
	high, low := ir.IntValue(int64(r.word())), ir.NatValue(r.word())
	return ir.BigValue(new(big.Int).Add(new(big.Int).Lsh(high.Big(), 64), low.Big()))
}

// maxReportWords is the size of the runtime's log.
const maxReportWords = 1 << 20

func (r *reader) elements(t *ir.Type) []ir.Value {
	var elements []ir.Value
	for left := r.below(maxReportWords); left > 0 && !r.garbled; left-- {
		elements = append(elements, r.value(t))
	}
	return elements
}
