package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// maxText bounds the strings that are worked out, which a loop can double many times over.
const maxText = 4096

func (x *executor) join(a, b *term.Term) *term.Term {
	size := 0
	for _, part := range [...]*term.Term{a, b} {
		for ; part.Op == term.OpJoin; part = part.Args[0] {
			size += 16
		}
		if part.Op == term.OpConst {
			size += len(part.Value.Text())
		}
	}
	if x.spend(size / 16); size > maxText {
		return x.unknown(term.String, "a string this long is not modelled")
	}
	return x.Join(a, b)
}

func (x *executor) format(e *expr, args []value) value {
	if e.pieces == nil {
		return x.unknown(term.String, "the text of this macro is not modelled")
	}
	text := x.Text("")
	for _, p := range e.pieces {
		if p.trait == 0 {
			text = x.join(text, x.Text(p.text))
			continue
		}
		shown := x.show(x.concrete(e.args[p.arg].t), args[p.arg], p.trait)
		if x.dead {
			return nil
		}
		if !p.plain {
			shown = x.unknown(term.String, "padded or rounded text is not modelled")
		}
		text = x.join(text, shown)
	}
	return text
}

// show formats one value. Its text may be unknown, but a panic in a hand-written impl is never missed.
func (x *executor) show(t *typ, v value, trait traitSet) *term.Term {
	t, v = x.behind(t, v)
	if t.def == std().box || t.def == std().nonZero {
		return x.show(t.elem(), x.partsOf(v, 0).fields[0], trait)
	}
	if impl := x.crate.handWritten(t, trait.String()); impl != nil {
		text := x.withCell(x.Text(""), func(formatter *cellPlace) {
			if result := x.callImpl(impl, "fmt", v, formatter); !x.dead {
				// Only a String is written to, so an error is the impl's own, and ends in a panic or is swallowed.
				if x.isVariant(impl.functions[0].result, result, failed) != x.False {
					x.decline("a `fmt` that may fail")
				}
			}
		})
		return x.term(text)
	}
	if x.holds(t, func(part *typ) bool {
		return (part.def == std().anyError || part.isObject()) && x.crate.formatsByHand() || part.isStandIn() || trait == traitDisplay && part.isOwn() && part.def.isError && !part.def.formatsPlainly()
	}) {
		x.decline("formatting a `%s`", t)
	}
	if x.mustBeDerived(t, trait.String()); t.isOwn() && t.def.isError {
		x.mustBeDerived(t, "Debug")
	}
	switch {
	case t.kind == kindInt:
		return x.Decimal(x.term(v))
	case t.kind == kindBool:
		return x.Ite(x.term(v), x.Text("true"), x.Text("false"))
	case t.isText() && trait == traitDisplay:
		return x.term(v)
	case t.kind == kindChar && trait == traitDisplay && x.term(v).Op == term.OpConst:
		return x.needle(t, v)
	case t.def.isPlainEnum() && t.isOwn() && trait == traitDebug:
		return x.byVariant(t, v, func(variant int) *term.Term { return x.Text(t.def.variants[variant].name) })
	}
	return x.unknown(term.String, "a `"+t.String()+"` as text is not modelled")
}

// needle gives a string, or a constant char, as a string.
func (x *executor) needle(t *typ, v value) *term.Term {
	if t.kind != kindChar {
		return x.term(v)
	}
	code, isConstant := x.term(v).Int64()
	if !isConstant {
		return x.unknown(term.String, "a variable character as text is not modelled")
	}
	return x.Text(string(rune(code)))
}

// formatsByHand reports whether formatting a value of unknown type may run code of the file's.
func (c *crate) formatsByHand() bool {
	return slices.ContainsFunc(c.defs, func(d *typeDef) bool {
		return d.hasImpl("Display") || d.hasImpl("Debug") || d.isError && !d.formatsPlainly()
	})
}
