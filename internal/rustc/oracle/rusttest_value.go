package oracle

import (
	"fmt"
	"math"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// literal writes an argument. A collection is collected into whichever type the method takes.
func (t *testWriter) literal(of *ir.Type, v ir.Value) string {
	var parts []string
	switch of.Kind {
	case ir.KindReal:
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) {
			return fmt.Sprintf("f64::from_bits(%#x)", math.Float64bits(f))
		}
		return of.Format(v) + "f64"
	case ir.KindString:
		return emit.Quote(v.Text()) + ".to_string()"
	case ir.KindEnum:
		return t.typeName(of) + "::" + emit.Escape(of.Format(v))
	case ir.KindOpaque:
		return t.typeName(of) + " { 0: " + v.Big().String() + " }"
	case ir.KindRecord:
		for i, name := range memberNames(of) {
			parts = append(parts, name+": "+t.literal(of.Fields[i].Type, v.Items()[i]))
		}
		return t.typeName(of) + " { " + strings.Join(parts, ", ") + " }"
	case ir.KindOption:
		if len(v.Items()) == 0 {
			return "None"
		}
		return "Some(" + t.literal(of.Elem, v.Items()[0]) + ")"
	case ir.KindSet, ir.KindList, ir.KindMap:
		if len(v.Items()) == 0 {
			return "Default::default()"
		}
		for i, item := range v.Items() {
			if of.Kind == ir.KindMap {
				parts = append(parts, "("+t.literal(of.Key, item)+", "+t.literal(of.Elem, v.MapValues()[i])+")")
			} else {
				parts = append(parts, t.literal(of.Elem, item))
			}
		}
		return "[" + strings.Join(parts, ", ") + "].into()"
	default:
		return of.Format(v)
	}
}

// holds writes the condition that a place has a value. It asks for no derive, and
// reads the same on every collection that can stand for the type.
func (t *testWriter) holds(place string, of *ir.Type, v ir.Value) string {
	whole, receiver := place, place
	if pointer, ok := strings.CutPrefix(place, "(*"); ok {
		receiver = strings.TrimSuffix(pointer, ")")
		whole = "*" + receiver
	}
	var all []string
	switch of.Kind {
	case ir.KindReal:
		if math.IsNaN(v.Float()) {
			return receiver + ".is_nan()"
		}
		return receiver + ".to_bits() == (" + t.literal(of, v) + ").to_bits()"
	case ir.KindString:
		return whole + " == " + emit.Quote(v.Text())
	case ir.KindEnum:
		return "matches!(" + whole + ", " + t.literal(of, v) + ")"
	case ir.KindOpaque:
		return receiver + ".0 == " + v.Big().String()
	case ir.KindRecord:
		for i, name := range memberNames(of) {
			all = append(all, t.holds(receiver+"."+name, of.Fields[i].Type, v.Items()[i]))
		}
	case ir.KindOption:
		if len(v.Items()) == 0 {
			return receiver + ".is_none()"
		}
		return receiver + ".iter().any(|x| " + t.holds("(*x)", of.Elem, v.Items()[0]) + ")"
	case ir.KindList:
		all = append(all, fmt.Sprintf("%s.len() == %d", receiver, len(v.Items())))
		for i, item := range v.Items() {
			all = append(all, t.holds(fmt.Sprintf("%s[%d]", receiver, i), of.Elem, item))
		}
	case ir.KindSet, ir.KindMap:
		return t.holdsElements(receiver, of, v)
	default:
		return whole + " == " + of.Format(v)
	}
	if all == nil {
		return "true"
	}
	return strings.Join(all, " && ")
}

// holdsElements does not count, since a Vec that stands for a set may repeat an element.
func (t *testWriter) holdsElements(receiver string, of *ir.Type, v ir.Value) string {
	if len(v.Items()) == 0 {
		return receiver + ".is_empty()"
	}
	var all, alternatives []string
	pattern := "|x| "
	for i, item := range v.Items() {
		var is string
		if of.Kind == ir.KindMap {
			pattern, is = "|(key, x)| ", t.holds("(*key)", of.Key, item)+" && "+t.holds("(*x)", of.Elem, v.MapValues()[i])
		} else {
			is = t.holds("(*x)", of.Elem, item)
		}
		all, alternatives = append(all, receiver+".iter().any("+pattern+is+")"), append(alternatives, is)
	}
	return strings.Join(append(all, receiver+".iter().all("+pattern+strings.Join(alternatives, " || ")+")"), " && ")
}
