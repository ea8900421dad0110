package emit

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// Quote writes a Rust string literal.
func Quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			quoted.WriteRune(r)
		default:
			fmt.Fprintf(&quoted, `\u{%x}`, r)
		}
	}
	return `"` + quoted.String() + `"`
}

// constant writes an OpConst as a value of t.
func (f *function) constant(e *ir.Expr, t *ir.Type) code {
	if t.IsInteger() && !t.Contains(e.Value) {
		f.fail(e.Pos, e.Value.Big().String()+" does not fit in "+Primitive(t))
	}
	return f.literal(t, e.Value)
}

// literal writes a scalar, or the zero of any type.
func (f *function) literal(t *ir.Type, v ir.Value) code {
	switch t.Kind {
	case ir.KindUnit, ir.KindBool:
		return atom(t.Format(v))
	case ir.KindString:
		if v.Text() == "" {
			return atom("String::new()")
		}
		return atom(Quote(v.Text())).call("to_string")
	case ir.KindEnum:
		return atom(f.types.named(t) + "::" + Escape(t.Format(v)))
	case ir.KindOpaque:
		return atom(f.types.named(t) + "(" + v.Big().String() + ")")
	case ir.KindRecord:
		values := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			values[i] = f.literal(field.Type, v.Items()[i]).text
		}
		return structLiteral(f.types.named(t), FieldNames(t.Fields), values)
	case ir.KindOption:
		if len(v.Items()) > 0 {
			return atom("Some(" + f.literal(t.Elem, v.Items()[0]).text + ")")
		}
		return atom("None" + f.turbofish(t))
	case ir.KindSet, ir.KindMap, ir.KindList:
		return f.empty(t)
	default:
		return f.number(t, v)
	}
}

func (f *function) turbofish(t *ir.Type) string {
	if !f.suffixed {
		return ""
	}
	return "::" + f.types.arguments(t)
}

func (f *function) empty(t *ir.Type) code {
	return atom(f.types.container(t) + f.turbofish(t) + "::new()")
}

func (f *function) number(t *ir.Type, v ir.Value) code {
	if t.Kind == ir.KindReal {
		v = v.ToReal(ir.FloatReals)
	}
	text := strings.Replace(t.Format(v), "e+", "e", 1)
	switch {
	case t.Kind == ir.KindReal && math.IsInf(v.Float(), 0):
		text = strings.TrimPrefix(strings.Replace(text, "Inf", "f64::INFINITY", 1), "+")
	case f.suffixed:
		text += Primitive(t)
	}
	if strings.HasPrefix(text, "-") {
		return code{text: text, prec: rust.Prefixing}
	}
	return atom(text)
}
