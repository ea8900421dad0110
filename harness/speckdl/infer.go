package speckdl

import (
	"cmp"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// The types of integer literals, and of arithmetic on nothing else, until a
// context claims them. Only their addresses tell them from Nat and Int.
var (
	looseNat = &ir.Type{Kind: ir.KindNat}
	looseInt = &ir.Type{Kind: ir.KindInt}
)

func isLooseNumber(t *ir.Type) bool { return t == looseNat || t == looseInt }

// isAnonymous reports whether t is the type of a record literal that no context has claimed.
func isAnonymous(t *ir.Type) bool { return t.Kind == ir.KindRecord && t.Name == "" }

// inference is what the checker has learnt about open types. It lasts from pass to pass.
type inference struct {
	locals  map[ir.Pos]*slot // of the locals whose first value leaves their type open
	changed bool             // something was learnt in this pass
	frozen  bool             // nothing more may be learnt
}

// slot holds the type of a local.
type slot struct{ typ *ir.Type }

// isLoose reports whether a context could still say more about a type.
func (c *checker) isLoose(t *ir.Type) bool {
	return t == c.types.unknown || isLooseNumber(t) || isAnonymous(t) || t.Name == "" && anyPart(t, c.isLoose)
}

// identical is equality that tells loose numbers from firm ones.
func identical(a, b *ir.Type) bool { return alike(a, b, true) }

func alike(a, b *ir.Type, strictly bool) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	if a.Kind != b.Kind || a.Name != "" || b.Name != "" || strictly && isLooseNumber(a) != isLooseNumber(b) {
		return false
	}
	return alike(a.Key, b.Key, strictly) && alike(a.Elem, b.Elem, strictly) &&
		slices.EqualFunc(a.Fields, b.Fields, func(f, g ir.Var) bool { return f.Name == g.Name && alike(f.Type, g.Type, strictly) })
}

// join gives the least type that holds the values of both, or nil.
func (c *checker) join(a, b *ir.Type) *ir.Type {
	switch {
	case a == nil || b == nil:
		return nil
	case b == c.types.unknown || identical(a, b):
		return a
	case a == c.types.unknown:
		return b
	case a.Kind == ir.KindOption || b.Kind == ir.KindOption:
		if elem := c.join(content(a), content(b)); elem != nil {
			return ir.OptionOf(elem)
		}
	case a.IsNumber() && b.IsNumber():
		return joinNumbers(a, b)
	case isAnonymous(a) && isAnonymous(b):
		return c.joinRecords(a, b)
	case isAnonymous(a) && c.takesFields(b):
		return b
	case isAnonymous(b) && c.takesFields(a):
		return a
	case a.Kind == b.Kind && a.Elem != nil:
		key, elem := c.join(a.Key, b.Key), c.join(a.Elem, b.Elem)
		if elem != nil && (key != nil || a.Key == nil) {
			return &ir.Type{Kind: a.Kind, Key: key, Elem: elem}
		}
	}
	return nil
}

// content is a type without its null.
func content(t *ir.Type) *ir.Type {
	if t.Kind == ir.KindOption {
		return t.Elem
	}
	return t
}

func joinNumbers(a, b *ir.Type) *ir.Type {
	switch {
	case a.Kind == ir.KindReal || b.Kind == ir.KindReal:
		return ir.Real
	case isLooseNumber(a) && isLooseNumber(b) && a == b:
		return a
	case isLooseNumber(a) && isLooseNumber(b):
		return looseInt
	case a.Kind == ir.KindInt || b.Kind == ir.KindInt:
		return ir.Int
	default:
		return ir.Nat
	}
}

// joinRecords has the fields of both; those that one of them lacks are optional.
func (c *checker) joinRecords(a, b *ir.Type) *ir.Type {
	joined := &ir.Type{Kind: ir.KindRecord}
	for _, f := range a.Fields {
		typ := optional(f.Type)
		if i := ir.IndexOf(b.Fields, f.Name); i >= 0 {
			if typ = c.join(f.Type, b.Fields[i].Type); typ == nil {
				return nil
			}
		}
		joined.Fields = append(joined.Fields, ir.Var{Name: f.Name, Type: typ})
	}
	for _, f := range b.Fields {
		if ir.IndexOf(a.Fields, f.Name) < 0 {
			joined.Fields = append(joined.Fields, ir.Var{Name: f.Name, Type: optional(f.Type)})
		}
	}
	if !isBounded(joined) {
		return nil
	}
	return joined
}

// takesFields reports whether a record literal can be a value of a type.
func (c *checker) takesFields(t *ir.Type) bool {
	return t.Kind == ir.KindRecord || c.types.open[t] || c.types.mapKeys[t] != ""
}

// refine fills in the loose parts of a type from the type that a use wants.
func (c *checker) refine(t, wanted *ir.Type) *ir.Type {
	switch {
	case t == nil || wanted == nil || !c.isLoose(t):
		return t
	case t.Kind == ir.KindOption:
		return ir.OptionOf(c.refine(t.Elem, content(wanted)))
	case t.Elem != nil && wanted.Elem != nil && wanted.Kind != ir.KindOption:
		return &ir.Type{Kind: t.Kind, Key: c.refine(t.Key, wanted.Key), Elem: c.refine(t.Elem, wanted.Elem)}
	}
	return cmp.Or(c.join(t, content(wanted)), t)
}

// expect learns from the use of a place where a type is wanted.
func (c *checker) expect(place *ir.Expr, wanted *ir.Type) {
	// One use as a Nat does not show that a local never goes below zero, nor one as a Real that it has fractions.
	if kind := content(wanted).Kind; place.Op != ir.OpLocal || !isLooseNumber(place.Type) || kind != ir.KindNat && kind != ir.KindReal {
		c.learn(place, c.refine(place.Type, wanted))
	}
}

// absorb learns from the storing of a value in a place.
func (c *checker) absorb(place *ir.Expr, stored *ir.Type) { c.learn(place, c.join(place.Type, stored)) }

// learn gives a place a better type, if its type is open at all.
func (c *checker) learn(place *ir.Expr, typ *ir.Type) {
	if typ == nil || c.frozen || identical(place.Type, typ) {
		return
	}
	switch place.Op { //nolint:exhaustive // nothing else is a place with an open type
	case ir.OpLocal:
		if local := c.slots[place]; local != nil {
			c.widen(local, typ)
		}
	case ir.OpUnwrap:
		c.learn(place.Args[0], optional(typ))
	case ir.OpIndex:
		owner := place.Args[0].Type
		c.learn(place.Args[0], &ir.Type{Kind: owner.Kind, Key: owner.Key, Elem: typ})
	case ir.OpField:
		if owner := place.Args[0].Type; isAnonymous(owner) {
			fields := slices.Clone(owner.Fields)
			fields[ir.IndexOf(fields, place.Name)].Type = typ
			c.learn(place.Args[0], &ir.Type{Kind: ir.KindRecord, Fields: fields})
		} else {
			c.learnField(owner, place.Name, typ)
		}
	}
}

func (c *checker) widen(local *slot, typ *ir.Type) {
	if joined := c.join(local.typ, typ); joined != nil && !c.frozen && !identical(joined, local.typ) && isBounded(joined) {
		local.typ, c.changed = joined, true
	}
}

// learnField lets a field of an open type hold values of typ, adding the field if need be.
func (c *checker) learnField(record *ir.Type, name string, typ *ir.Type) {
	if c.frozen || !c.types.open[record] {
		return
	}
	before := *record
	i := ir.IndexOf(record.Fields, name)
	if i >= 0 {
		if typ = c.join(record.Fields[i].Type, typ); typ == nil || identical(typ, record.Fields[i].Type) {
			return
		}
		record.Fields = slices.Clone(record.Fields)
		record.Fields[i].Type = typ
	} else {
		record.Kind, record.Fields = ir.KindRecord, append(record.Fields, ir.Var{Name: name, Type: typ})
	}
	if c.spend(len(record.Fields)); !isBounded(record) {
		*record = before
		return
	}
	c.changed = true
}

// settle gives the numbers that no context has claimed the type Int.
func settle(t *ir.Type) *ir.Type {
	switch {
	case t == nil || t.Name != "":
		return t
	case isLooseNumber(t):
		return ir.Int
	case t.Elem == nil && t.Fields == nil:
		return t
	}
	settled := &ir.Type{Kind: t.Kind, Key: settle(t.Key), Elem: settle(t.Elem)}
	for _, f := range t.Fields {
		settled.Fields = append(settled.Fields, ir.Var{Name: f.Name, Type: settle(f.Type)})
	}
	return settled
}

// settleAll settles every open type, and reports whether that changed any.
func (c *checker) settleAll() bool {
	changed := false
	update := func(t **ir.Type) {
		if settled := settle(*t); !identical(settled, *t) {
			*t, changed = settled, true
		}
	}
	for _, local := range c.locals {
		update(&local.typ)
	}
	for record := range c.types.open {
		for i := range record.Fields {
			update(&record.Fields[i].Type)
		}
	}
	return changed
}
