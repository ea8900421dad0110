package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// objectType gives `dyn Trait` for one of the file's traits. Only the file's own code makes values of it, so it is an
// enum with a variant for each type that has an impl. A type that is not understood, or is generic, gets none, and
// the code that would make an object of it is declined.
func (d *traitDef) objectType(pos rust.Position) *typ {
	d.resolve(pos)
	d.objectRead.do(pos, d.name, func() {
		object := &typeDef{name: "dyn " + d.name, form: formEnum, trait: d}
		for _, b := range d.impls {
			if len(b.generics) == 0 && !b.self.mentions(func(t *typ) bool { return t.kind == kindRef || t.kind == kindStr || t.kind == kindSlice }) &&
				attempt(func() { b.resolve(pos) }) == nil {
				object.variants = append(object.variants, variant{name: b.self.String(), style: styleTuple, fields: []string{"0"}, types: []*typ{b.self}})
			}
		}
		if len(object.variants) == 0 || len(d.header.generics) > 1 || len(d.associated) > 0 {
			decline(pos, "`dyn %s`", d.name)
		}
		d.object = object
	})
	return d.object.of()
}

func (t *typ) isObject() bool { return t.is(formEnum) && t.def.trait != nil }

// extends reports whether d is the other trait, or has it among its supertraits.
func (d *traitDef) extends(other *traitDef) bool {
	return slices.ContainsFunc(d.header.bounds, func(b bound) bool { return b.own == other && sameType(b.subject, d.header.self) })
}

// erased makes an object of a value.
func (x *executor) erased(from, object *typ, v value) value {
	x.mustHoldNoCell(from, "a trait object of")
	variant := slices.IndexFunc(object.def.variants, func(v variant) bool { return sameType(v.types[0], from) })
	if variant < 0 {
		x.decline("a `%s` as a `%s`", from, object)
	}
	return x.variantOf(object, variant, v)
}

// callObject calls a method of a trait on whatever an object holds.
func (x *executor) callObject(f *function, generics []*typ, args []value) value {
	object, held := generics[0], args[0]
	if f.receiver == byMut {
		held = as[place](x, args[0]).load(x)
	}
	var from func(variant int) value
	from = func(variant int) value {
		if x.dead = x.dead || variant == len(object.def.variants); x.dead {
			return nil
		}
		isIt := x.isVariant(object, held, variant)
		if variant == len(object.def.variants)-1 && isIt != x.False {
			isIt = x.True
		}
		return x.branch(isIt, func() value {
			receiver := x.partsOf(held, variant).fields[0]
			if f.receiver == byMut {
				receiver = &fieldPlace{as[place](x, args[0]), variant, 0}
			}
			return x.call(f, slices.Concat(object.parts(variant), generics[1:]), slices.Concat([]value{receiver}, args[1:])...)
		}, func() value { return from(variant + 1) })
	}
	return from(0)
}
