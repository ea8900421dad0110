package reports

import (
	"bytes"
	"encoding/json"
	"math"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// object is a JSON object whose keys keep their order.
type object []member

type member struct {
	key   string
	value any
}

// MarshalJSON writes the members in order.
func (o object) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("{")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i, m := range o {
		if i > 0 {
			out.WriteByte(',')
		}
		if err := encoder.Encode(m.key); err != nil {
			return nil, err
		}
		out.WriteByte(':')
		if err := encoder.Encode(m.value); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}

// notation is a way to write typed values as JSON.
type notation func(t *ir.Type, v ir.Value) any

// record names each value after its variable.
func (n notation) record(vars []ir.Var, values []ir.Value) object {
	members := make(object, len(values))
	for i, value := range values {
		members[i] = member{vars[i].Name, n(vars[i].Type, value)}
	}
	return members
}

func (n notation) elements(t *ir.Type, v ir.Value) []any {
	return lists.Map(v.Items(), func(item ir.Value) any { return n(t.Elem, item) })
}

func (n notation) pairs(t *ir.Type, v ir.Value) [][2]any {
	pairs := make([][2]any, len(v.Items()))
	for i, key := range v.Items() {
		pairs[i] = [2]any{n(t.Key, key), n(t.Elem, v.MapValues()[i])}
	}
	return pairs
}

// readable is the notation of --json: what a person would expect, with integers of any size as numbers.
func readable(t *ir.Type, v ir.Value) any {
	switch t.Kind {
	case ir.KindBool:
		return v.Bool()
	case ir.KindNat, ir.KindInt, ir.KindByte:
		return v.Big()
	case ir.KindReal:
		if isDecimal(v) {
			return json.Number(t.Format(v))
		}
	case ir.KindString:
		return v.Text()
	case ir.KindUnit:
		return nil
	case ir.KindRecord:
		return notation(readable).record(t.Fields, v.Items())
	case ir.KindSet, ir.KindList:
		return notation(readable).elements(t, v)
	case ir.KindMap:
		return notation(readable).pairs(t, v)
	case ir.KindOption:
		if len(v.Items()) == 0 {
			return nil
		}
		if t.Elem.Kind == ir.KindOption { // null alone could not say which level is absent
			return object{{"some", readable(t.Elem, v.Items()[0])}}
		}
		return readable(t.Elem, v.Items()[0])
	}
	return t.Format(v)
}

// isDecimal reports whether a real can be written in finitely many digits.
func isDecimal(v ir.Value) bool {
	if v.Form() == ir.FormRational {
		_, exact := v.Rational().FloatPrec()
		return exact
	}
	return !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0)
}

// informal is the notation of the Informal Trace Format. It has no reals, which are
// strings here, and an optional is a tagged variant, as Quint writes one.
func informal(t *ir.Type, v ir.Value) any {
	unit := object{{"#tup", []any{}}}
	switch t.Kind {
	case ir.KindBool, ir.KindString:
		return readable(t, v)
	case ir.KindNat, ir.KindInt, ir.KindByte:
		return object{{"#bigint", v.Big().String()}}
	case ir.KindUnit:
		return unit
	case ir.KindRecord:
		return notation(informal).record(t.Fields, v.Items())
	case ir.KindList:
		return notation(informal).elements(t, v)
	case ir.KindSet:
		return object{{"#set", notation(informal).elements(t, v)}}
	case ir.KindMap:
		return object{{"#map", notation(informal).pairs(t, v)}}
	case ir.KindOption:
		if len(v.Items()) == 0 {
			return object{{"tag", "None"}, {"value", unit}}
		}
		return object{{"tag", "Some"}, {"value", informal(t.Elem, v.Items()[0])}}
	default:
		return t.Format(v)
	}
}
