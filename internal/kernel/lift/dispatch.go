package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// instance is an impl with values for its generics.
type instance struct {
	*implBlock
	args []*typ
}

// matching reports whether t is pattern with some types for its parameters, and notes those in args.
func matching(pattern, t *typ, args []*typ) bool {
	switch t = t.head(); {
	case pattern.kind == kindParam && args[pattern.n] == nil:
		args[pattern.n] = t
		return true
	case pattern.kind == kindParam:
		return sameType(args[pattern.n].with(nil), t.with(nil))
	case pattern.kind == kindArray && t.kind == kindArray:
		return matching(pattern.args[0], t.args[0], args) && matching(pattern.length(), t.length(), args)
	}
	return sameHead(pattern, t) && slices.EqualFunc(pattern.args, t.args, func(a, b *typ) bool { return matching(a, b, args) })
}

// instanceFor applies the impl to a type and the arguments of the trait, if its header fits them.
func (b *implBlock) instanceFor(self *typ, traitArgs ...*typ) *instance {
	args := make([]*typ, len(b.generics))
	if !matching(b.self, self, args) {
		return nil
	}
	for i, arg := range traitArgs {
		if i == 0 && !matching(b.argument(), arg, args) || i > 0 && !matching(b.traitArgs[i], arg, args) {
			return nil
		}
	}
	for _, given := range b.bounds { // such as T in `F: Fn() -> T`
		if given.relation == isSame && given.subject.kind == kindParam && args[given.subject.n] != nil {
			matching(given.other, args[given.subject.n], args)
		}
	}
	if slices.Contains(args, nil) {
		decline(b.node.Position(), "an impl with a parameter that only its bounds fix")
	}
	return &instance{b, args}
}

// choose finds the impl among some that applies to types without variables. No two can, so where one header fits
// there is no need to look at its bounds: code that rustc accepts has an impl wherever it needs one.
func (c *crate) choose(impls []*implBlock, trait string, self *typ, args ...*typ) *instance {
	var fitting []*instance
	for _, b := range impls {
		if b.trait != trait {
			continue
		}
		if found := b.instanceFor(self, args...); found != nil {
			fitting = append(fitting, found)
		}
	}
	isPlain := func(found *instance) bool { return len(found.generics) == 0 }
	if slices.ContainsFunc(fitting, func(found *instance) bool { return isPlain(found) && !c.mayFitByConfusion(found) }) {
		fitting = slices.DeleteFunc(fitting, func(found *instance) bool { return !isPlain(found) })
	}
	if len(fitting) > 1 {
		fitting = slices.DeleteFunc(fitting, func(found *instance) bool { return c.holdsBounds(found, nil) == no })
	}
	if len(fitting) > 1 {
		decline(fitting[1].node.Position(), "a choice between impls by their bounds")
	} else if len(fitting) == 1 {
		if c.unread[trait] != nil && !isPlain(fitting[0]) && c.holdsBounds(fitting[0], nil) != yes {
			panic(c.unread[trait])
		}
		return fitting[0]
	}
	return nil
}

// findImpl finds the file's impl of std's trait<arg> for self.
func (c *crate) findImpl(trait string, self, arg *typ) *instance {
	return c.choose(c.impls, trait, self, arg)
}

// handWritten finds the file's impl of a std trait for t, whose argument, if it has one, is t too.
func (c *crate) handWritten(t *typ, trait string) *instance {
	if !t.isOwn() {
		return nil
	}
	return c.choose(t.def.impls, trait, t, t)
}

// implOf finds the impl of one of the file's traits. The types are Self and the trait's arguments.
func (c *crate) implOf(d *traitDef, types []*typ, pos rust.Position) *instance {
	found := c.choose(d.impls, ownTrait, types[0], types[1:]...)
	if d.unread != nil && (found == nil || c.holdsBounds(found, nil) != yes) {
		panic(d.unread)
	} else if found == nil {
		decline(pos, "`%s` for `%s`", d.name, types[0])
	}
	return found
}

// associatedType gives what the impl says that one of its trait's types is.
func (i *instance) associatedType(name string) (t *typ) {
	r := typeReader{scope: i.scope, sig: &i.signature, impl: i.implBlock, pos: i.node.Position()}
	if i.types[name] == nil {
		decline(r.pos, "the type `%s` of this impl", name)
	}
	i.scope.crate.nested(r.pos, func() { t = r.read(i.types[name]).with(i.args) })
	return t
}

// normalized replaces the associated types in a type without variables by what their impls say.
func (c *crate) normalized(t *typ, pos rust.Position) *typ {
	return t.mapAssociated(func(associated *typ) (found *typ) {
		c.nested(pos, func() {
			found = c.normalized(c.implOf(associated.def.trait, associated.args, pos).associatedType(associated.def.name), pos)
		})
		return found
	})
}

// dispatch gives the function that a call of f runs: for a trait's, that of the impl if it has one.
func (c *crate) dispatch(f *function, generics []*typ, pos rust.Position) (*function, []*typ) {
	if f.impl == nil || !f.impl.declares {
		return f, generics
	}
	impl := c.implOf(f.impl.own, generics[:f.inherited], pos)
	own := impl.function(f.name)
	if own == nil && f.index >= 0 {
		return f, generics
	} else if own != nil {
		own.resolve(pos)
	}
	if own == nil || len(own.generics)-own.inherited != len(generics)-f.inherited {
		decline(pos, "`%s` of this impl", f.name)
	}
	return own, slices.Concat(impl.args, generics[f.inherited:])
}

// method finds a function of a type without variables: its own, or else that of one of the file's traits. The generics
// are those of the impl, so the function has others only if there are fewer of them than it names.
func (c *crate) method(self *typ, name string, pos rust.Position) (f *function, generics []*typ) {
	c.unread[name].raiseAgain()
	offer := func(candidate *function, args []*typ) {
		if f != nil {
			decline(pos, "`%s`, which several impls of `%s` define,", name, self)
		}
		f, generics = candidate, args
		f.resolve(pos)
	}
	inDoubt := false // whether the type's own function applies
	for _, member := range self.def.members[name] {
		if found := member.impl.instanceFor(self); member.impl.trait == "" && found != nil && c.holdsBounds(found, nil) != no {
			offer(member, found.args)
			inDoubt = c.holdsBounds(found, nil) == unsure
		}
	}
	for _, d := range c.declarers[name] {
		if d.header.function(name) == nil {
			continue
		}
		if f != nil && f.impl.trait == "" {
			if (inDoubt || mayYieldTo(f, d)) && c.implements(self, d, nil) != no {
				decline(f.node.Position(), "`%s`, for which some callers get the method of `%s`,", name, d.name)
			}
			continue
		}
		if d.resolve(pos); len(d.header.generics) > 1 {
			decline(pos, "`%s` as a method of a generic trait", name)
		}
		if c.implements(self, d, nil) != no {
			impl := c.implOf(d, []*typ{self}, pos)
			if own := impl.function(name); own != nil {
				offer(own, impl.args)
			} else {
				offer(d.header.function(name), []*typ{self})
			}
		}
	}
	return f, generics
}

// mayYieldTo reports whether a caller who writes value.name() may get a trait's method in place of a type's own: if
// the two take their receivers differently, or only the trait is public. An adapter's method says which is meant.
func mayYieldTo(own *function, d *traitDef) bool {
	origin, _ := own.node.Position().Origin()
	theirs := d.header.function(own.name).receiver
	isHidden := own.node.Find(rust.VisibilityModifier) == nil && d.header.node.Find(rust.VisibilityModifier) != nil
	return origin == rust.FromCandidate && own.receiver != noReceiver && theirs != noReceiver && (own.receiver != theirs || isHidden)
}
