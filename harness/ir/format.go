package ir

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Format spells a value of t as SpeckDL does. An opaque value, which has no
// spelling there, is its type's name and a number: Token#2.
func (t *Type) Format(v Value) string {
	switch t.Kind {
	case KindUnit:
		return "()"
	case KindBool:
		return strconv.FormatBool(v.Bool())
	case KindReal:
		return formatReal(v)
	case KindString:
		return strconv.Quote(v.Text())
	case KindEnum:
		return t.Variants[v.small]
	case KindOpaque:
		return t.Name + "#" + v.Big().String()
	case KindRecord:
		return "{ " + joinItems(v.Items(), func(i int, item Value) string {
			return t.Fields[i].Name + ": " + t.Fields[i].Type.Format(item)
		}) + " }"
	case KindOption:
		return t.formatOption(v)
	case KindSet:
		return "{" + joinItems(v.Items(), t.formatElement) + "}"
	case KindList:
		return "[" + joinItems(v.Items(), t.formatElement) + "]"
	case KindMap:
		if len(v.Items()) == 0 {
			return "emptyMap"
		}
		return "{" + joinItems(v.Items(), func(i int, key Value) string {
			return t.Key.Format(key) + " -> " + t.Elem.Format(v.MapValues()[i])
		}) + "}"
	case KindNat, KindInt, KindByte:
		return v.Big().String()
	}
	panic(unhandled(t.Kind))
}

func (t *Type) formatElement(_ int, element Value) string { return t.Elem.Format(element) }

func (t *Type) formatOption(v Value) string {
	switch {
	case len(v.Items()) == 0:
		return "null"
	case t.Elem.Kind == KindOption:
		return "Some(" + t.Elem.Format(v.Items()[0]) + ")"
	default:
		return t.Elem.Format(v.Items()[0])
	}
}

func joinItems(items []Value, format func(int, Value) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = format(i, item)
	}
	return strings.Join(parts, ", ")
}

func formatReal(v Value) string {
	if v.form == FormRational {
		return formatRational(v.Rational())
	}
	text := fmt.Sprint(v.Float())
	if !strings.ContainsAny(text, ".eIN") {
		text += ".0"
	}
	return text
}

func formatRational(r *big.Rat) string {
	if digits, exact := r.FloatPrec(); exact {
		return r.FloatString(max(digits, 1))
	}
	return r.Num().String() + ".0 / " + r.Denom().String() + ".0"
}

// FormatCall spells a call, such as Sell("tea", 2), with the clock if that is not 0.
func (s *Speck) FormatCall(call Call) string {
	params := s.Action(call.Action).Params
	text := call.Action + "(" + joinItems(call.Args, func(i int, arg Value) string { return params[i].Type.Format(arg) }) + ")"
	if call.Now != 0 {
		text += " at time " + strconv.FormatUint(call.Now, 10)
	}
	return text
}

// FormatState spells a state, such as sold = 2, open = true.
func (s *Speck) FormatState(state State) string {
	vars := slices.Concat(s.State, s.Free)
	return joinItems(state, func(i int, v Value) string { return vars[i].Name + " = " + vars[i].Type.Format(v) })
}
