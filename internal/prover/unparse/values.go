package unparse

import (
	"fmt"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// value writes any term. A constant or a record has the wanted type, if that is given.
func (w *Writer) value(t *term.Term, wanted *ir.Type) phrase {
	if p, named := w.names[t]; named {
		return p
	}
	if wanted == nil || term.SortOf(wanted, ir.ExactReals) != t.Sort {
		wanted = plainType(t.Sort)
	}
	first := func() phrase { return w.value(t.Args[0], nil) }
	switch t.Op {
	case term.OpNot, term.OpAnd, term.OpExists, term.OpEq, term.OpLe, term.OpOutside, term.OpMember:
		return w.formula(t, true)
	case term.OpConst:
		return w.constant(t.Value, wanted)
	case term.OpEmpty:
		return w.constant(t.Sort.Zero(), wanted)
	case term.OpIte:
		x, y := w.value(t.Args[1], wanted), w.value(t.Args[2], wanted)
		if t.Args[2].Op == term.OpConst {
			y = w.value(t.Args[2], x.of)
		}
		return phrase{fmt.Sprintf("if %s: %s else %s", first().at(implication), x.at(implication), y.text), open, y.of}
	case term.OpAdd, term.OpSub, term.OpMul, term.OpDiv, term.OpMod:
		return w.arithmetic(t)
	case term.OpTuple:
		fields := make([]string, len(t.Args))
		for i, field := range wanted.Fields {
			fields[i] = field.Name + ": " + w.value(t.Args[i], field.Type).at(implication)
		}
		w.foreign = w.foreign || wanted.Name == ""
		return phrase{"{ " + strings.Join(fields, ", ") + " }", atomic, wanted}
	case term.OpField:
		return first().field(t.Index)
	case term.OpIsSome:
		return first().isSome()
	case term.OpUnwrap:
		return first().content()
	case term.OpMaybe:
		return phrase{fmt.Sprintf("if %s: Some(%s) else null", first().at(implication), w.value(t.Args[1], wanted.Elem).text), open, wanted}
	case term.OpInsert:
		element := w.value(t.Args[1], wanted.Elem)
		if t.Args[0].Op == term.OpEmpty {
			return phrase{"{" + element.text + "}", atomic, ir.SetOf(element.of)}
		}
		set := w.value(t.Args[0], wanted)
		return phrase{set.at(additive) + " union {" + element.text + "}", additive, set.of}
	case term.OpKeys:
		m := first()
		return phrase{m.at(atomic) + ".keys", atomic, ir.SetOf(m.of.Key)}
	case term.OpGet, term.OpAt:
		collection := first()
		return phrase{collection.at(atomic) + "[" + w.value(t.Args[1], collection.of.Key).text + "]", atomic, collection.of.Elem}
	case term.OpSize, term.OpLen, term.OpChars:
		return phrase{choose(t.Op == term.OpSize, "size(", "length(") + first().text + ")", atomic, ir.Nat}
	case term.OpRange:
		if low, isConstant := t.Args[0].Int64(); isConstant && low == 0 && t.Args[1].Op == term.OpLen {
			return phrase{w.value(t.Args[1].Args[0], nil).at(atomic) + ".indices", atomic, ir.SetOf(ir.Nat)}
		}
		return phrase{"[" + first().text + ".." + w.number(w.b.Sub(t.Args[1], w.b.Int(1))).text + "]", atomic, ir.SetOf(ir.Int)}
	case term.OpSum:
		return w.sum(t, wanted)
	}
	w.foreign = true
	return phrase{t.String(), atomic, wanted}
}

// plainType is a type of a sort, for a term that nothing else gives one.
func plainType(sort *term.Sort) *ir.Type {
	switch sort.Kind {
	case term.KindBool:
		return ir.Bool
	case term.KindString:
		return ir.String
	case term.KindReal, term.KindFloat:
		return ir.Real
	case term.KindTuple:
		record := &ir.Type{Kind: ir.KindRecord}
		for i, part := range sort.Parts {
			record.Fields = append(record.Fields, ir.Var{Name: fmt.Sprint("field", i), Type: plainType(part)})
		}
		return record
	case term.KindOption:
		return ir.OptionOf(plainType(sort.Elem()))
	case term.KindSet:
		return ir.SetOf(plainType(sort.Elem()))
	case term.KindList:
		return ir.ListOf(plainType(sort.Elem()))
	case term.KindMap:
		return ir.MapOf(plainType(sort.Key()), plainType(sort.Elem()))
	default:
		return ir.Int
	}
}

func (w *Writer) constant(v ir.Value, of *ir.Type) phrase {
	switch {
	case of.Kind == ir.KindEnum && of.Contains(v):
		return phrase{of.Name + "." + of.Format(v), atomic, of}
	case of.Kind == ir.KindEnum || of.IsInteger() && v.Sign() < 0:
		return phrase{ir.Int.Format(v), multiplicative, ir.Int}
	}
	w.foreign = w.foreign || of.Kind == ir.KindOpaque
	return phrase{of.Format(v), atomic, of}
}

func (w *Writer) arithmetic(t *term.Term) phrase {
	x, y, op := t.Args[0], t.Args[1], t.Op
	if op == term.OpAdd && x.Op == term.OpConst || op == term.OpMul && y.Op == term.OpConst {
		x, y = y, x
	}
	if n, isConstant := y.Int64(); isConstant && n < 0 && op == term.OpAdd {
		y, op = w.b.Neg(y), term.OpSub
	}
	l := choose(op == term.OpAdd || op == term.OpSub, additive, multiplicative)
	sign := map[term.Op]string{term.OpAdd: "+", term.OpSub: "-", term.OpMul: "*", term.OpDiv: "/", term.OpMod: "%"}[op]
	left, right := w.number(x), w.number(y)
	if op == term.OpMod && left.of.Kind != ir.KindNat { // the remainder of a term is never negative
		left = phrase{fmt.Sprintf("%s %% %s + %[2]s", left.at(multiplicative), right.at(atomic)), additive, ir.Int}
	}
	return phrase{left.at(l) + " " + sign + " " + right.at(l+1), l, plainType(t.Sort)}
}

// sum writes a total. SpeckDL has only those of a list, a set or the values of a map.
func (w *Writer) sum(t *term.Term, of *ir.Type) phrase {
	set, x, addend := t.Args[0], t.Args[1].Args[0], t.Args[1].Args[1]
	switch isWhole := (addend.Op == term.OpGet || addend.Op == term.OpAt) && addend.Args[1] == x && addend.Args[0].IsClosed(); {
	case addend == x:
		return phrase{"sum(" + w.value(set, nil).text + ")", atomic, of}
	case isWhole && addend.Op == term.OpGet && set == w.b.Keys(addend.Args[0]):
		return phrase{"sum(" + w.value(addend.Args[0], nil).at(atomic) + ".values)", atomic, of}
	case isWhole && addend.Op == term.OpAt && set == w.b.Indices(addend.Args[0]):
		return phrase{"sum(" + w.value(addend.Args[0], nil).text + ")", atomic, of}
	}
	w.foreign = true
	return w.binding(set, t.Args[1], func(head string, addend *term.Term) phrase {
		if addend.Op == term.OpIte && addend.Args[1] == w.b.Int(1) && addend.Args[2] == w.b.Int(0) {
			return phrase{"size({" + head + " | " + w.formula(addend.Args[0], true).text + "})", atomic, of}
		}
		return phrase{"sum(" + w.number(addend).text + " for " + head + ")", atomic, of}
	})
}
