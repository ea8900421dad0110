package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// callImpl calls the one required function of a hand-written impl.
func (x *executor) callImpl(b *implBlock, name string, args ...value) value {
	f := b.function(name)
	if f == nil || len(b.functions) > 1 {
		x.decline("an impl of `%s` with other functions than `%s`", b.trait, name)
	}
	if f.resolve(x.pos); len(f.params) != len(args) || len(f.generics) > 0 || !b.declaresRightly(f) {
		x.decline("`%s` with this signature", name)
	}
	return x.call(f, nil, args...)
}

// declaresRightly reports whether the function has the types that its trait gives it.
func (b *implBlock) declaresRightly(f *function) bool {
	self := refTo(b.self, false)
	want := []*typ{b.self}
	switch b.trait {
	case "From":
		want = []*typ{b.argument(), b.self}
	case "TryFrom":
		want = []*typ{b.argument(), f.result} // the checker has seen to the result
	case "Clone":
		want = []*typ{self, b.self}
	case "PartialEq":
		want = []*typ{self, self, boolType}
	case "Display", "Debug":
		want = []*typ{self, refTo(std().formatter.of(), true), std().result.of(unitType, std().formatError.of())}
	}
	return sameType(funcOf(f.params, f.result), &typ{kind: kindFunc, args: want})
}

func (x *executor) compare(operator string, leftType *typ, left value, rightType *typ, right value) value {
	t, a := x.behind(leftType, left)
	u, b := x.behind(rightType, right)
	switch operator {
	case "<":
		return x.less(t, a, b, false)
	case "<=":
		return x.less(t, a, b, true)
	case ">":
		return x.less(t, b, a, false)
	case ">=":
		return x.less(t, b, a, true)
	}
	if t.isSequence() && !sameType(t, u) {
		t, a, b = sliceOf(t.elem()), x.list(t, a), x.list(u, b)
		if x.term(a).Sort != x.term(b).Sort {
			x.decline("comparing these sequences")
		}
	}
	if operator == "!=" {
		return x.Not(x.equal(t, a, b))
	}
	return x.equal(t, a, b)
}

func (x *executor) equal(t *typ, a, b value) *term.Term {
	if impl := x.crate.handWritten(t, "PartialEq"); impl != nil {
		if same := x.callImpl(impl, "eq", a, b); !x.dead {
			return x.term(same)
		}
		return x.False
	}
	x.mustBeDerived(t, "PartialEq")
	return x.Equals(x.pack(t, a), x.pack(t, b))
}

// less is the derived < or <=.
func (x *executor) less(t *typ, a, b value, orEqual bool) *term.Term {
	x.spend(1)
	_, b = x.behind(t, b)
	t, a = x.behind(t, a)
	x.mustBeDerived(t, "PartialOrd", "Ord")
	rank := func(v value) *term.Term {
		switch {
		case t.kind == kindBool:
			return x.Ite(x.term(v), x.Int(1), x.Int(0))
		case t.is(formEnum):
			return x.byVariant(t, v, func(variant int) *term.Term {
				if !t.isOwn() && !t.def.isPlainEnum() {
					return x.Int(int64(variant))
				}
				return x.Const(term.Int, t.def.variants[variant].discriminant)
			})
		}
		return x.term(v)
	}
	switch {
	case t.kind == kindTuple || t.kind == kindArray || t.is(formStruct):
		return x.lexicographic(t.parts(0), as[*record](x, a), as[*record](x, b), orEqual)
	case t.is(formEnum) && !t.def.isPlainEnum():
		result := x.Lt(rank(a), rank(b))
		for variant := range t.def.variants {
			if both := x.And(x.isVariant(t, a, variant), x.isVariant(t, b, variant)); both != x.False {
				result = x.Ite(both, x.lexicographic(t.parts(variant), x.partsOf(a, variant), x.partsOf(b, variant), orEqual), result)
			}
		}
		return result
	case t.isSequence() || t.is(formSet) || t.is(formMap):
		x.decline("ordering collections")
	case orEqual:
		return x.Le(rank(a), rank(b))
	}
	return x.Lt(rank(a), rank(b))
}

func (x *executor) lexicographic(types []*typ, a, b *record, orEqual bool) *term.Term {
	result := x.Bool(orEqual)
	for i, t := range slices.Backward(types) {
		tied := x.Equals(x.pack(t, a.fields[i]), x.pack(t, b.fields[i]))
		result = x.Or(x.less(t, a.fields[i], b.fields[i], false), x.And(tied, result))
	}
	return result
}

func (x *executor) clone(t *typ, v value) value {
	if impl := x.crate.handWritten(t, "Clone"); impl != nil {
		return x.callImpl(impl, "clone", v)
	}
	if t.kind != kindRef {
		x.mustBeDerived(t, "Clone")
	}
	return v
}

func (x *executor) defaultOf(t *typ) value {
	x.spend(1)
	if impl := x.crate.handWritten(t, "Default"); impl != nil {
		return x.callImpl(impl, "default")
	}
	variant := 0
	switch {
	case t.isOwn() && t.def.derives&traitDefault == 0:
		x.decline("the default of `%s`", t)
	case t.is(formEnum):
		if variant = slices.IndexFunc(t.def.variants, isDefaultVariant); variant < 0 {
			x.decline("the default of `%s`", t)
		}
	case t.kind != kindTuple && t.kind != kindArray && !t.is(formStruct):
		return x.Zero(x.sortOf(t))
	}
	var fields []value
	for _, part := range t.parts(variant) {
		fields = append(fields, x.defaultOf(part))
	}
	return x.variantOf(t, variant, fields...)
}

func isDefaultVariant(v variant) bool { return v.isDefault }

// convert is From::from.
func (x *executor) convert(from, to *typ, v value) value {
	if sameType(from, to) {
		return v
	}
	if impl := x.crate.findImpl("From", to, from); impl != nil {
		return x.callImpl(impl, "from", v)
	}
	switch {
	case to.isNumber():
		return x.cast(from, to, v)
	case to.is(formString):
		_, text := x.behind(from, v)
		return text
	case to.def == std().anyError:
		return unit
	case to.def == std().option:
		return x.optional(x.True, v)
	case to.is(formList):
		if from.kind == kindRef {
			x.mustBeDerived(to, "Clone")
		}
		return x.list(from, v)
	case to.is(formSet) || to.is(formMap):
		return x.extend(to, x.Zero(x.sortOf(to)), x.iterate(from, v))
	}
	x.decline("converting `%s` into `%s`", from, to)
	return nil
}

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
	if t.mentions(func(part *typ) bool { return part.def == std().anyError }) {
		x.decline("formatting a boxed error")
	}
	if trait == traitDebug || t.isOwn() {
		x.mustBeDerived(t, trait.String())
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
	case t.def.isPlainEnum() && t.isOwn():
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
