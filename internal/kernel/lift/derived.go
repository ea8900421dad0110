package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// callImpl calls the one required function of a hand-written impl.
func (x *executor) callImpl(impl *instance, name string, args ...value) value {
	f := impl.function(name)
	if f == nil || len(impl.functions) > 1 && impl.trait != "Clone" {
		x.decline("an impl of `%s` with other functions than `%s`", impl.trait, name)
	}
	generics := impl.args
	if f.resolve(x.pos); name == "hash" {
		generics = append(slices.Clip(generics), unitType) // any hasher
	}
	if len(f.params) != len(args) || len(f.generics) != len(generics) {
		x.decline("`%s` with this signature", name)
	}
	return x.call(f, generics, args...)
}

// holds reports whether t or the type of anything that a value of it holds passes the test.
func (x *executor) holds(t *typ, test func(*typ) bool) bool {
	if x.spend(1); test(t) {
		return true
	}
	inner := t.args
	if t.is(formStruct) || t.is(formEnum) {
		inner = nil
		for variant := range t.def.variants {
			inner = append(inner, t.parts(variant)...)
		}
	}
	return slices.ContainsFunc(inner, func(part *typ) bool { return x.holds(part, test) })
}

// actsAsDerived reports whether every hand-written impl of the traits within t is seen to do what a derive would.
func (x *executor) actsAsDerived(t *typ, traits ...string) bool {
	return !slices.ContainsFunc(traits, func(trait string) bool {
		return x.crate.named[trait] && x.holds(t, func(part *typ) bool {
			if part.isStandIn() && trait == "Clone" { // its type does not tell what a closure or an iterator holds
				return slices.ContainsFunc(x.crate.defs, func(d *typeDef) bool { return d.hasImpl(trait) })
			}
			return part.isOwn() && part.def.hasImpl(trait) && !x.mimicsDerive(part, trait)
		})
	})
}

// mimicsDerive tries a hand-written impl on any two values. While that is under way the answer is no.
func (x *executor) mimicsDerive(t *typ, trait string) bool {
	for _, known := range x.judged {
		if known.trait == trait && sameType(known.t, t) {
			return known.mimics
		}
	}
	found := &judgedImpl{t: t, trait: trait}
	// A fault leaves an executor in no state to go on, so the trial has one of its own.
	trial := x.newExecutor(x.pos)
	x.judged = append(x.judged, found)
	trial.judged, trial.steps = x.judged, x.steps
	var mimics bool
	fault := attempt(func() { mimics = trial.triesAsDerived(t, trait) })
	found.mimics = fault == nil && mimics && len(trial.exits) == 0
	x.judged, x.steps = trial.judged, trial.steps
	return found.mimics
}

type judgedImpl struct {
	t      *typ
	trait  string
	mimics bool
}

func (x *executor) triesAsDerived(t *typ, trait string) bool {
	impl := x.crate.handWritten(t, trait)
	if impl == nil {
		return false
	}
	sort := x.sortOf(t)
	a, b := x.unpack(t, x.Var("left:"+sort.String(), sort)), x.unpack(t, x.Var("right:"+sort.String(), sort))
	switch trait {
	case "Clone":
		clone := x.callImpl(impl, "clone", a)
		return len(impl.functions) == 1 && !x.dead && x.pack(t, clone) == x.pack(t, a)
	case "PartialEq":
		return x.callImpl(impl, "eq", a, b) == value(x.Equals(x.pack(t, a), x.pack(t, b)))
	case "PartialOrd", "Ord":
		return x.orderBy(impl, a, b) == x.derivedOrder(t, a, b)
	case "Drop":
		x.withCell(a, func(dropped *cellPlace) { x.callImpl(impl, "drop", dropped) })
		return true
	case "Hash": // any hash will do that is a function of the value
		x.withCell(unit, func(hasher *cellPlace) { x.callImpl(impl, "hash", a, hasher) })
		return true
	}
	return false
}

func (x *executor) mustBeDerived(t *typ, traits ...string) {
	for _, trait := range traits {
		if !x.actsAsDerived(t, trait) {
			x.decline("a hand-written `%s` within `%s`, used in this way,", trait, t)
		}
	}
}

func (x *executor) clone(t *typ, v value) value {
	if impl := x.crate.handWritten(t, "Clone"); impl != nil {
		return x.callImpl(impl, "clone", v)
	}
	if t.kind == kindRef || x.actsAsDerived(t, "Clone") {
		return v
	}
	if !t.is(formStruct) || t.isOwn() && t.def.derives&traitCopy != 0 { // the derive of a Copy type may just copy
		x.mustBeDerived(t, "Clone")
	}
	fields := slices.Clone(as[*record](x, v).fields)
	for i, part := range t.parts(0) {
		fields[i] = x.clone(part, fields[i])
	}
	return &record{fields}
}

func (x *executor) defaultOf(t *typ) value {
	x.spend(1)
	if impl := x.crate.handWritten(t, "Default"); impl != nil {
		return x.callImpl(impl, "default")
	}
	variant := 0
	switch {
	case t.is(formForeign):
		t.mustBeModelled()
	case t.isOwn() && t.def.derives&traitDefault == 0:
		x.decline("the default of `%s`", t)
	case t.is(formEnum):
		if variant = slices.IndexFunc(t.def.variants, isDefaultVariant); variant < 0 {
			x.decline("the default of `%s`", t)
		}
	case !t.isRecord():
		return x.Zero(x.sortOf(t))
	}
	x.mustDropQuietly(t)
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
	case from.def == std().nonZero && to.kind == kindInt:
		return x.key(from, v)
	case to.def == std().box && to.elem().kind == kindSlice:
		return &record{[]value{x.convert(from, std().vec.of(to.elem().elem()), v)}}
	case to.def == std().box && to.elem().kind == kindStr:
		return &record{[]value{x.key(from, v)}}
	case to.def == std().box && sameType(from, to.elem()):
		return &record{[]value{v}}
	case (to.isNumber() || to.kind == kindChar) && from.kind != kindNamed:
		return x.cast(from, to, v)
	case to.is(formString) && from.peeled().isText():
		_, text := x.behind(from, v)
		return text
	case to.def == std().anyError:
		return unit
	case to.def == std().option && sameType(from, to.elem()):
		return x.optional(x.True, v)
	case to.is(formList) && from.peeled().isSequence():
		if from.kind == kindRef {
			x.mustBeDerived(to, "Clone")
		}
		return x.list(from, v)
	case (to.is(formSet) || to.is(formMap) || to.is(formHeap)) && from.isSequence():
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

// mustDropQuietly declines a type that holds one whose hand-written Drop may panic or reach outside the value. When a
// value is dropped is not modelled, so it must make no difference.
func (x *executor) mustDropQuietly(t *typ) {
	if x.crate.named["Drop"] && (!x.actsAsDerived(t, "Drop") || x.output != nil && x.holds(t, func(part *typ) bool { return part.isOwn() && part.def.hasImpl("Drop") })) {
		x.decline("a `%s`, with an impl of `Drop` that may have effects,", t)
	}
}

// formatsByHand reports whether formatting a value of unknown type may run code of the file's.
func (c *crate) formatsByHand() bool {
	return slices.ContainsFunc(c.defs, func(d *typeDef) bool {
		return d.hasImpl("Display") || d.hasImpl("Debug") || d.isError && !d.formatsPlainly()
	})
}
