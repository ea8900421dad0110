package lift

import (
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// Display writes the value of a field of a file's machine much as Rust's Debug would. The file must have been
// lifted without a fault.
func (l *Lifter) Display(f *rust.File, field int, v ir.Value) string {
	s := l.sessionFor(f)
	return s.display(s.shape.fieldTypes[field], v)
}

func (s *session) display(t *typ, v ir.Value) string {
	each := func(values []ir.Value, show func(i int, v ir.Value) string) string {
		texts := make([]string, len(values))
		for i, item := range values {
			texts[i] = show(i, item)
		}
		return strings.Join(texts, ", ")
	}
	element := func(_ int, item ir.Value) string { return s.display(t.elem(), item) }
	switch t = t.peeled(); {
	case t.kind == kindChar:
		code, _ := v.Int64()
		return strconv.QuoteRune(rune(code))
	case t.kind == kindInt:
		return v.Big().String()
	case t.kind == kindBool:
		return strconv.FormatBool(v.Bool())
	case t.kind == kindFloat:
		return ir.Real.Format(v)
	case t.isText():
		return strconv.Quote(v.Text())
	case t.kind == kindTuple:
		return "(" + each(v.Items(), func(i int, item ir.Value) string { return s.display(t.args[i], item) }) + ")"
	case t.is(formSet):
		return "{" + each(v.Items(), element) + "}"
	case t.is(formMap):
		return "{" + each(v.Keys().Items(), func(i int, key ir.Value) string {
			return element(i, key) + ": " + s.display(t.args[1], v.MapValues()[i])
		}) + "}"
	case t.def == std().option && len(v.Items()) == 0:
		return "None"
	case t.def == std().option:
		return "Some(" + element(0, v.Items()[0]) + ")"
	case t.isNewtype():
		return s.displayVariant(t, 0, t.def.name, []ir.Value{v})
	case t.is(formStruct):
		return s.displayVariant(t, 0, t.def.name, v.Items())
	case t.def.isPlainEnum():
		for variant, position := range s.layoutOf(t.def) {
			if v.Equal(ir.IntValue(int64(position))) {
				return t.def.variants[variant].name
			}
		}
	case t.is(formEnum):
		tag, _ := v.Items()[0].Int64()
		return s.displayVariant(t, int(tag), t.def.variants[tag].name, v.Items()[1+tag].Items())
	case len(t.args) > 0:
		return "[" + each(v.Items(), element) + "]"
	}
	return ".."
}

func (s *session) displayVariant(t *typ, variant int, name string, values []ir.Value) string {
	declared := t.def.variants[variant]
	var parts []string
	for i, part := range t.parts(variant) {
		if parts = append(parts, s.display(part, values[at(s.positionsOf(t), i)])); declared.style == styleNamed {
			parts[i] = declared.fields[i] + ": " + parts[i]
		}
	}
	switch {
	case parts == nil:
		return name
	case declared.style == styleNamed:
		return name + " { " + strings.Join(parts, ", ") + " }"
	}
	return name + "(" + strings.Join(parts, ", ") + ")"
}
