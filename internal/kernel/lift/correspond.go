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
	isIdentity     bool
}

func itself(t *term.Term) *term.Term { return t }

var identity = &bridge{itself, itself, true}

// bridgeOf gives nil unless t stands for spec.
func (x *executor) bridgeOf(t *typ, spec *ir.Type) *bridge {
	var same bool
	switch spec.Kind {
	case ir.KindUnit:
		same = t.isUnit()
	case ir.KindBool:
		same = t == boolType
	case ir.KindNat:
		same = t == u64Type
	case ir.KindInt:
		same = t == i64Type
	case ir.KindByte:
		same = t == u8Type
	case ir.KindReal:
		same = t == floatType
	case ir.KindString:
		same = t.is(formString)
	case ir.KindOpaque:
		same = t == u64Type || t.isNewtype() && t.parts(0)[0] == u64Type
	case ir.KindEnum, ir.KindRecord:
		if t.def == nil || positionsIn(t.def, spec) == nil {
			return nil
		}
		return x.namedBridge(t, spec)
	default:
		return x.containerBridge(t, spec)
	}
	if !same {
		return nil
	}
	return identity
}

func (x *executor) namedBridge(t *typ, spec *ir.Type) *bridge {
	b, own, theirs := x.Builder, x.layoutOf(t.def).position, positionsIn(t.def, spec)
	same := slices.Equal(own, theirs)
	var parts []*bridge
	for i := range spec.Fields {
		part := x.bridgeOf(t.parts(0)[i], spec.Fields[theirs[i]].Type)
		if part == nil {
			return nil
		}
		parts, same = append(parts, part), same && part.isIdentity
	}
	if same {
		return identity
	}
	move := func(from, to []int, direction func(*bridge) View) View {
		return func(v *term.Term) *term.Term {
			if spec.Kind == ir.KindEnum {
				moved := b.Int(int64(to[0]))
				for i := range from[1:] {
					moved = b.Ite(b.Eq(v, b.Int(int64(from[i+1]))), b.Int(int64(to[i+1])), moved)
				}
				return moved
			}
			fields := make([]*term.Term, len(parts))
			for i, part := range parts {
				fields[to[i]] = direction(part)(b.Field(v, from[i]))
			}
			return b.Tuple(fields...)
		}
	}
	return &bridge{toSpec: move(own, theirs, towardSpec), toRust: move(theirs, own, towardRust)}
}

func towardSpec(b *bridge) View { return b.toSpec }
func towardRust(b *bridge) View { return b.toRust }

func (x *executor) containerBridge(t *typ, spec *ir.Type) *bridge {
	fits := map[ir.Kind]bool{
		ir.KindOption: t.def == std().option, ir.KindList: t.is(formList),
		ir.KindSet: t.is(formSet) || t.is(formList), ir.KindMap: t.is(formMap),
	}
	if !fits[spec.Kind] {
		return nil
	}
	b, elem := x.Builder, x.bridgeOf(t.last(), spec.Elem)
	isListed := spec.Kind == ir.KindSet && t.is(formList)
	switch {
	case elem == nil || spec.Key != nil && x.bridgeOf(t.elem(), spec.Key) == nil:
		return nil
	case spec.Key != nil && !x.bridgeOf(t.elem(), spec.Key).isIdentity:
		x.decline("a map whose keys are held otherwise than the spec's")
	case elem.isIdentity && !isListed:
		return identity
	}
	through := func(f View) View {
		return func(v *term.Term) *term.Term {
			switch {
			case spec.Kind == ir.KindOption:
				return b.Maybe(b.IsSome(v), f(b.Unwrap(v)))
			case spec.Kind == ir.KindMap:
				return b.MapOf(b.Keys(v), func(key *term.Term) *term.Term { return f(b.Get(v, key)) })
			case spec.Kind == ir.KindList:
				return b.ListOf(b.Len(v), func(i *term.Term) *term.Term { return f(b.At(v, i)) })
			case v.Sort.Kind == term.KindList:
				return b.Image(elementsOf(b, v, deepestChoice), f)
			}
			return b.Image(v, f)
		}
	}
	result := &bridge{toSpec: through(elem.toSpec), toRust: through(elem.toRust)}
	if isListed {
		sort, reason := x.sortOf(t), x.pos.String()+": the order and the repetitions of a Vec that is passed for a set"
		result.toRust = func(*term.Term) *term.Term { return b.Unknown(sort, reason) }
	}
	return result
}

const deepestChoice = 6

// elementsOf is the set of a list's elements. It looks into the first few choices between lists, since each branch
// may have a simple set where the choice has none.
func elementsOf(b *term.Builder, list *term.Term, choices int) *term.Term {
	switch {
	case list.Op == term.OpIte && choices > 0:
		return b.Ite(list.Args[0], elementsOf(b, list.Args[1], choices-1), elementsOf(b, list.Args[2], choices-1))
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
// alias, or any type for one that the spec leaves opaque.
func mightStandFor(t *typ, spec *ir.Type) bool {
	var isOpaque func(spec *ir.Type) bool
	isOpaque = func(spec *ir.Type) bool {
		return spec != nil && (spec.Kind == ir.KindOpaque || isOpaque(spec.Key) || isOpaque(spec.Elem) ||
			slices.ContainsFunc(spec.Fields, func(field ir.Var) bool { return isOpaque(field.Type) }))
	}
	return isOpaque(spec) || t.mentions(func(part *typ) bool {
		return isPlaceholder(part) || part.is(formStruct) && slices.ContainsFunc(part.parts(0), isPlaceholder)
	})
}

// isPlaceholder reports whether t is the struct without data that Speckl generates for a type it cannot resolve.
func isPlaceholder(t *typ) bool { return t.isNewtype() && t.parts(0)[0].isUnit() }
