package lift

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// legal puts an underscore for each character that a Rust name cannot have.
func legal(spec string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, spec)
}

// spellsAs reports whether name is how Rust spells a name of the spec.
func spellsAs(spec, name string) bool {
	switch spec = legal(spec); spec {
	case "self", "Self", "super", "crate":
		return name == spec+"_"
	}
	return name == spec || rust.IsKeyword(spec) && name == spec+"_"
}

// bridge carries values between a Rust type and the type of the spec that it stands for.
type bridge struct {
	toSpec, toRust View
	fits           View // says that the Rust type can hold a value of the spec
	isIdentity     bool
	isWide         bool // the Rust type also holds integers that the spec's does not
	isLossy        bool // toSpec forgets something: the order of a Vec that stands for a set
}

func itself(t *term.Term) *term.Term { return t }

func (x *executor) identity() *bridge {
	always := x.True
	return &bridge{toSpec: itself, toRust: itself, fits: func(*term.Term) *term.Term { return always }, isIdentity: true}
}

// madeOf starts the bridge of a type that has these parts. It gives nil if a part has none.
func madeOf(parts ...*bridge) *bridge {
	whole := &bridge{toSpec: itself, toRust: itself, isIdentity: true}
	for _, part := range parts {
		if part == nil {
			return nil
		}
		whole.isIdentity = whole.isIdentity && part.isIdentity
		whole.isWide, whole.isLossy = whole.isWide || part.isWide, whole.isLossy || part.isLossy
	}
	return whole
}

// bridgeOf gives nil unless t stands for spec.
func (x *executor) bridgeOf(t *typ, spec *ir.Type) *bridge {
	x.spend(1)
	for t.kind == kindRef && !t.mut {
		t = t.elem()
	}
	var direct *bridge
	switch spec.Kind {
	case ir.KindNat, ir.KindInt, ir.KindByte, ir.KindOpaque:
		direct = x.integerBridge(t, spec)
	case ir.KindUnit, ir.KindBool, ir.KindReal, ir.KindString:
		same := map[ir.Kind]bool{ir.KindUnit: t.isUnit(), ir.KindBool: t == boolType, ir.KindReal: t == floatType, ir.KindString: t.isText()}
		if same[spec.Kind] {
			direct = x.identity()
		}
	case ir.KindEnum:
		direct = x.enumBridge(t, spec)
	case ir.KindRecord:
		direct = x.recordBridge(t, spec)
	case ir.KindOption, ir.KindSet, ir.KindMap, ir.KindList:
		direct = x.containerBridge(t, spec)
	}
	if direct == nil && t.isWrapper() {
		return x.wrapperBridge(t, spec)
	}
	return direct
}

// isWrapper reports whether t is a struct that holds one value and gives it no other meaning.
func (t *typ) isWrapper() bool {
	s := std()
	return t.is(formStruct) && len(t.parts(0)) == 1 && (t.isOwn() || t.def == s.box || t.def == s.cell || t.def == s.nonZero || t.def == s.wrapping || t.def == s.reverse)
}

func (x *executor) wrapperBridge(t *typ, spec *ir.Type) *bridge {
	b, inner := x.Builder, x.bridgeOf(t.parts(0)[0], spec)
	if inner != nil && t.def == std().nonZero {
		fits := inner.fits
		inner.fits = func(v *term.Term) *term.Term { return b.And(fits(v), b.Not(b.Eq(v, b.Int(0)))) }
	}
	if inner == nil || t.isNewtype() {
		return inner
	}
	outer := *inner
	outer.toSpec = func(v *term.Term) *term.Term { return inner.toSpec(b.Field(v, 0)) }
	outer.toRust = func(v *term.Term) *term.Term { return b.Tuple(inner.toRust(v)) }
	outer.isIdentity = false
	return &outer
}

func (x *executor) integerBridge(t *typ, spec *ir.Type) *bridge {
	if t.kind != kindInt {
		return nil
	}
	b, same := x.Builder, x.identity()
	low, high := t.bounds()
	if least, greatest, _ := spec.Bounds(); !t.holds(least) || !t.holds(greatest) {
		same.fits = func(v *term.Term) *term.Term { return b.Not(b.Outside(v, low, high)) }
	}
	same.isWide = !spec.Contains(low) || !spec.Contains(high)
	return same
}

func (x *executor) enumBridge(t *typ, spec *ir.Type) *bridge {
	if t.def == nil || positionsIn(t.def, spec) == nil {
		return nil
	}
	b, own, theirs, result := x.Builder, x.layoutOf(t.def), positionsIn(t.def, spec), x.identity()
	move := func(from, to []int) View {
		return func(v *term.Term) *term.Term {
			moved := b.Int(int64(to[0]))
			for i := range from[1:] {
				moved = b.Ite(b.Eq(v, b.Int(int64(from[i+1]))), b.Int(int64(to[i+1])), moved)
			}
			return moved
		}
	}
	if !slices.Equal(own, theirs) {
		result.toSpec, result.toRust, result.isIdentity = move(own, theirs), move(theirs, own), false
	}
	return result
}

// recordBridge pairs the fields of a struct by name, and those of a tuple or a tuple struct in order.
func (x *executor) recordBridge(t *typ, spec *ir.Type) *bridge {
	var own, theirs []int // nil for in order
	if t.isOwn() && t.is(formStruct) {
		own, theirs = x.layoutOf(t.def), positionsIn(t.def, spec)
		if theirs == nil && t.def.variants[0].style != styleTuple {
			return nil
		}
	} else if t.kind != kindTuple {
		return nil
	}
	if len(t.parts(0)) != len(spec.Fields) {
		return nil
	}
	b, parts, inOrder := x.Builder, make([]*bridge, len(spec.Fields)), true
	for i, part := range t.parts(0) {
		parts[i], inOrder = x.bridgeOf(part, spec.Fields[at(theirs, i)].Type), inOrder && at(own, i) == at(theirs, i)
	}
	whole := madeOf(parts...)
	if whole == nil {
		return nil
	}
	whole.fits = func(v *term.Term) *term.Term {
		all := b.True
		for i, part := range parts {
			all = b.And(all, part.fits(b.Field(v, at(theirs, i))))
		}
		return all
	}
	move := func(from, to []int, direction func(*bridge) View) View {
		return func(v *term.Term) *term.Term {
			fields := make([]*term.Term, len(parts))
			for i, part := range parts {
				fields[at(to, i)] = direction(part)(b.Field(v, at(from, i)))
			}
			return b.Tuple(fields...)
		}
	}
	switch {
	case t.isNewtype(): // which is held as its one field
		whole.toSpec = func(v *term.Term) *term.Term { return b.Tuple(parts[0].toSpec(v)) }
		whole.toRust = func(v *term.Term) *term.Term { return parts[0].toRust(b.Field(v, 0)) }
		whole.isIdentity = false
	case !whole.isIdentity || !inOrder:
		whole.toSpec, whole.toRust, whole.isIdentity = move(own, theirs, towardSpec), move(theirs, own, towardRust), false
	}
	return whole
}

func towardSpec(b *bridge) View { return b.toSpec }
func towardRust(b *bridge) View { return b.toRust }

func (x *executor) containerBridge(t *typ, spec *ir.Type) *bridge {
	if t.is(formSet) && spec.Kind == ir.KindSet || t.is(formMap) && spec.Kind == ir.KindMap {
		x.keySort(t.elem()) // declines keys that have an equality of their own
	}
	switch kind := spec.Kind; {
	case kind == ir.KindOption && t.def == std().option:
		return x.optionBridge(x.bridgeOf(t.elem(), spec.Elem))
	case kind == ir.KindMap && t.is(formMap):
		return x.mapBridge(x.bridgeOf(t.elem(), spec.Key), x.bridgeOf(t.args[1], spec.Elem))
	case kind == ir.KindList && t.kind == kindArray:
		return x.arrayBridge(t, x.listBridge(x.bridgeOf(t.elem(), spec.Elem)))
	case kind == ir.KindList && t.isSequence():
		return x.listBridge(x.bridgeOf(t.elem(), spec.Elem))
	case kind == ir.KindSet && t.is(formSet):
		return x.setBridge(x.bridgeOf(t.elem(), spec.Elem))
	case kind == ir.KindSet && t.isSequence() && t.kind != kindArray:
		return x.listedSetBridge(t, x.setBridge(x.bridgeOf(t.elem(), spec.Elem)))
	}
	return nil
}

// elementwise is the bridge of a container, given how to map a function over it and how to say that all in it pass a test.
func elementwise(elem *bridge, mapped, all func(container *term.Term, f View) *term.Term) *bridge {
	whole := madeOf(elem)
	if whole == nil {
		return nil
	}
	whole.fits = func(v *term.Term) *term.Term { return all(v, elem.fits) }
	if !whole.isIdentity {
		whole.toSpec = func(v *term.Term) *term.Term { return mapped(v, elem.toSpec) }
		whole.toRust = func(v *term.Term) *term.Term { return mapped(v, elem.toRust) }
	}
	return whole
}

func (x *executor) optionBridge(elem *bridge) *bridge {
	b := x.Builder
	return elementwise(elem,
		func(v *term.Term, f View) *term.Term { return b.Maybe(b.IsSome(v), f(b.Unwrap(v))) },
		func(v *term.Term, f View) *term.Term { return b.Implies(b.IsSome(v), f(b.Unwrap(v))) })
}

func (x *executor) listBridge(elem *bridge) *bridge {
	b := x.Builder
	return elementwise(elem,
		func(v *term.Term, f View) *term.Term {
			return b.ListOf(b.Len(v), func(i *term.Term) *term.Term { return f(b.At(v, i)) })
		},
		func(v *term.Term, f View) *term.Term {
			return b.Forall(b.Indices(v), func(i *term.Term) *term.Term { return f(b.At(v, i)) })
		})
}

func (x *executor) setBridge(elem *bridge) *bridge {
	b := x.Builder
	return elementwise(elem,
		func(v *term.Term, f View) *term.Term { return b.Image(v, f) },
		func(v *term.Term, f View) *term.Term { return b.Forall(v, f) })
}

func (x *executor) mapBridge(key, elem *bridge) *bridge {
	b, whole := x.Builder, madeOf(key, elem)
	if whole == nil {
		return nil
	}
	if key.isLossy {
		x.decline("a map whose keys hold a Vec for a set")
	}
	whole.fits = func(v *term.Term) *term.Term {
		return b.Forall(b.Keys(v), func(k *term.Term) *term.Term { return b.And(key.fits(k), elem.fits(b.Get(v, k))) })
	}
	move := func(forth, back func(*bridge) View) View {
		return func(v *term.Term) *term.Term {
			keys := b.Keys(v)
			if !key.isIdentity {
				keys = b.Image(keys, forth(key))
			}
			return b.MapOf(keys, func(k *term.Term) *term.Term { return forth(elem)(b.Get(v, back(key)(k))) })
		}
	}
	if !whole.isIdentity {
		whole.toSpec, whole.toRust = move(towardSpec, towardRust), move(towardRust, towardSpec)
	}
	return whole
}

// arrayBridge takes an array, which is held as a tuple, for a list of that length.
func (x *executor) arrayBridge(t *typ, list *bridge) *bridge {
	b, whole := x.Builder, madeOf(list)
	if whole == nil {
		return nil
	}
	length, sort := len(t.parts(0)), x.sortOf(t.elem())
	spread := func(item func(i int) *term.Term) []*term.Term {
		items := make([]*term.Term, length)
		for i := range items {
			items[i] = item(i)
		}
		return items
	}
	whole.isIdentity = false
	whole.fits = func(v *term.Term) *term.Term { return b.And(b.Eq(b.Len(v), b.Int(int64(length))), list.fits(v)) }
	whole.toSpec = func(v *term.Term) *term.Term {
		return list.toSpec(b.List(sort, spread(func(i int) *term.Term { return b.Field(v, i) })...))
	}
	whole.toRust = func(v *term.Term) *term.Term {
		items := list.toRust(v)
		return b.Tuple(spread(func(i int) *term.Term { return b.At(items, b.Int(int64(i))) })...)
	}
	return whole
}

// listedSetBridge takes a Vec for the set of its elements.
func (x *executor) listedSetBridge(t *typ, set *bridge) *bridge {
	b, whole := x.Builder, madeOf(set)
	if whole == nil {
		return nil
	}
	sort, reason := x.sortOf(t), x.pos.String()+": the order and the repetitions of a Vec that is passed for a set"
	whole.fits, whole.isIdentity, whole.isLossy = set.fits, false, true
	whole.toSpec = func(v *term.Term) *term.Term { return set.toSpec(elementsOf(b, v, map[*term.Term]*term.Term{})) }
	whole.toRust = func(*term.Term) *term.Term { return b.Unknown(sort, reason) }
	return whole
}

// elementsOf is the set of a list's elements. It looks into the choices between lists, since each branch may have a
// simple set where the choice has none. Known holds the sets of the lists that it has met.
func elementsOf(b *term.Builder, list *term.Term, known map[*term.Term]*term.Term) (set *term.Term) {
	if known[list] != nil {
		return known[list]
	}
	defer func() { known[list] = set }()
	switch {
	case list.Op == term.OpIte:
		return b.Ite(list.Args[0], elementsOf(b, list.Args[1], known), elementsOf(b, list.Args[2], known))
	case list.Op == term.OpAppend:
		return b.Insert(elementsOf(b, list.Args[0], known), list.Args[1])
	case list.Op == term.OpListOf && list.Args[0].Op == term.OpLen && list.Args[0].Args[0].Op == term.OpKeep:
		// A loop that pushes some items gives a function of each one kept, whose place does not matter to the set.
		kept := list.Args[0].Args[0]
		index, item := b.Var("kept.index", term.Int), b.Var("kept.item", kept.Sort.Elem())
		if element := b.Replace(b.At(list, index), b.At(kept, index), item); !term.Mentions(element, index) {
			return b.Image(b.Elements(kept), func(x *term.Term) *term.Term { return b.Replace(element, item, x) })
		}
	}
	return b.Elements(list)
}

// mightStandFor reports whether a type that has no bridge could still be meant for spec: a placeholder for an
// alias, a mutable reference, a type that is not modelled, or any type for one that the spec leaves opaque.
func mightStandFor(t *typ, spec *ir.Type) bool {
	var isOpaque func(spec *ir.Type) bool
	isOpaque = func(spec *ir.Type) bool {
		return spec != nil && (spec.Kind == ir.KindOpaque || isOpaque(spec.Key) || isOpaque(spec.Elem) ||
			slices.ContainsFunc(spec.Fields, func(field ir.Var) bool { return isOpaque(field.Type) }))
	}
	return isOpaque(spec) || t.mentions(func(part *typ) bool {
		isUnread := func(t *typ) bool { return isPlaceholder(t) || t.is(formForeign) || t.is(formAssociated) }
		return part.mut || isUnread(part) || part.is(formStruct) && slices.ContainsFunc(part.parts(0), isUnread)
	})
}

// isPlaceholder reports whether t is the struct without data that Speckl generates for a type it cannot resolve.
func isPlaceholder(t *typ) bool { return t.isNewtype() && t.parts(0)[0].isUnit() }
