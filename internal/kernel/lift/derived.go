package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// callImpl calls the one required function of a hand-written impl.
func (x *executor) callImpl(impl *instance, name string, args ...value) (result value) {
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
	if !x.crate.hasCell || !among(impl.trait, "PartialEq PartialOrd Ord") {
		return x.call(f, generics, args...)
	}
	// How often std compares is not fixed, nor how often this executor does.
	if x.changesCells(func() { result = x.call(f, generics, args...) }) {
		x.decline("a comparison that changes a `Cell`")
	}
	return result
}

// holds reports whether t or the type of anything that a value of it holds passes the test.
func (x *executor) holds(t *typ, test func(*typ) bool) bool {
	x.spend(1)
	return test(t) || slices.ContainsFunc(t.contents(), func(part *typ) bool { return x.holds(part, test) })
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
		hash := x.term(x.withCell(x.Int(0), func(hasher *cellPlace) { x.callImpl(impl, "hash", a, hasher) }))
		return !hash.HasUnknown() && !term.Mentions(hash, x.model.Clock)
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
	x.mustHoldNoCell(t, "cloning")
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

// mustDropQuietly declines a type that holds one whose hand-written Drop may panic or reach outside the value. When a
// value is dropped is not modelled, so it must make no difference.
func (x *executor) mustDropQuietly(t *typ) {
	if x.crate.named["Drop"] && (!x.actsAsDerived(t, "Drop") || x.output != nil && x.holds(t, func(part *typ) bool { return part.isOwn() && part.def.hasImpl("Drop") })) {
		x.decline("a `%s`, with an impl of `Drop` that may have effects,", t)
	}
}
