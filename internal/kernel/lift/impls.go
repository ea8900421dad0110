package lift

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// implBlock is one impl or, where declares is set, a trait. A trait is read as an impl for the generic Self.
type implBlock struct {
	node      *rust.Node
	scope     *scope
	trait     string // the name of a std trait; "" if inherent, ownTrait if the trait is the file's
	own       *traitDef
	declares  bool
	traitArgs []*typ
	fault     *Fault // why the header is not understood
	signature
	functions []*function
	constants []*constant
	types     map[string]*rust.Node
}

const ownTrait = "own"

// traitDef is one of the file's traits.
type traitDef struct {
	name       string
	header     *implBlock
	impls      []*implBlock
	associated map[string]*typeDef // the type that stands for each associated type where the impl is not known
	unread     *Fault              // of an impl whose header is not understood
	read       once
	object     *typeDef
	objectRead once
}

func (s *scope) newImpl(n *rust.Node, pending *pendingItems) *implBlock {
	c := s.crate
	b := &implBlock{node: n, scope: s, types: map[string]*rust.Node{}, declares: n.Kind() == rust.TraitItem}
	if b.declares {
		b.trait, b.own = ownTrait, &traitDef{name: identifier(n.Field(rust.RoleName)), header: b, associated: map[string]*typeDef{}}
		s.declare(types, n, entity{trait: b.own})
	} else {
		pending.impls = append(pending.impls, b)
	}
	b.collect(c.enabled(n.Field(rust.RoleBody).Children()), pending)
	return b
}

func (b *implBlock) collect(members []attributed, pending *pendingItems) {
	s, c := b.scope, b.scope.crate
	for _, member := range members {
		n := member.node
		name := identifier(n.Field(rust.RoleName))
		switch n.Kind() { //nolint:exhaustive // any other member is declined
		case rust.FunctionItem, rust.FunctionSignatureItem:
			f := s.newFunction(n, b, pending)
			b.functions = append(b.functions, f)
			pending.judge(s, member, f.resolved.fail)
		case rust.ConstItem:
			k := s.newConstant(n, b, pending)
			b.constants = append(b.constants, k)
			pending.judge(s, member, k.typed.fail)
		case rust.TypeItem, rust.AssociatedType:
			if b.types[name] = n.Field(rust.RoleType); b.declares {
				c.hasAssociatedTypes = true
				b.own.associated[name] = &typeDef{name: name, form: formAssociated, trait: b.own}
			}
			continue
		case rust.EmptyStatement:
			continue
		default:
			if n.Kind() == rust.ExpressionStatement {
				n = n.Child(0)
			}
			if n.Kind() != rust.MacroInvocation {
				decline(n.Position(), "this member of an impl or a trait")
			}
			pending.expand(s, n, func(items []attributed) { b.collect(items, pending) })
			continue
		}
		if b.declares {
			c.declarers[name] = append(c.declarers[name], b.own)
		}
	}
}

// taint makes every use of a member raise a fault.
func (b *implBlock) taint(fault *Fault) {
	for _, f := range b.functions {
		f.resolved.fail(fault)
	}
	for _, k := range b.constants {
		k.typed.fail(fault)
	}
}

func (b *implBlock) function(name string) *function {
	for _, f := range b.functions {
		if f.name == name {
			return f
		}
	}
	return nil
}

func (b *implBlock) constant(name string) *constant {
	for _, k := range b.constants {
		if k.name == name {
			return k
		}
	}
	return nil
}

// argument is the trait's argument, which is Self where it is left out.
func (b *implBlock) argument() *typ {
	if len(b.traitArgs) > 0 {
		return b.traitArgs[0]
	}
	return b.self
}

// resolve reads the generics and the supertraits of a trait.
func (d *traitDef) resolve(pos rust.Position) {
	b := d.header
	d.read.do(pos, d.name, func() {
		b.generics = append([]string{"Self"}, b.scope.crate.genericNames(b.node)...)
		params := parameters(b.generics)
		b.self, b.traitArgs = params[0], params[1:]
		b.bounds = []bound{{relation: implementsOwn, own: d, subject: b.self, other: tupleOf(b.traitArgs...)}}
		reader := typeReader{scope: b.scope, sig: &b.signature, impl: b, pos: b.node.Position(), shallow: true}
		reader.addBounds(b.self, boundsOf(b.node.Field(rust.RoleBounds)))
		reader.readBounds(b.node)
		for _, member := range b.scope.crate.elements(b.node.Field(rust.RoleBody)) {
			if associated := d.associated[identifier(member.Field(rust.RoleName))]; associated != nil && member.Kind() == rust.AssociatedType {
				// Nothing is taken to be false of an associated type, so a bound that cannot be read may be left out.
				attempt(func() { reader.addBounds(associated.of(params...), boundsOf(member.Field(rust.RoleBounds))) })
			}
		}
	})
}

// addImpl reads the header of an impl. The fields of the types in it are not read yet, since a later impl
// may taint them.
func (c *crate) addImpl(b *implBlock) {
	pos, written := b.node.Position(), b.node.Field(rust.RoleTrait)
	b.generics = c.genericNames(b.node)
	reader := typeReader{scope: b.scope, sig: &b.signature, pos: pos, shallow: true}
	var args *rust.Node
	if written != nil {
		b.trait, b.own, args = reader.traitName(written)
		c.named[b.trait] = true
	}
	b.fault = attempt(func() {
		b.self = reader.read(b.node.Field(rust.RoleType))
		reader.readBounds(b.node)
		if b.own != nil {
			b.traitArgs = reader.traitArguments(b.own, b.self, args, pos)
		} else {
			b.traitArgs = reader.readArguments(args)
		}
		// One type stands for all closures and one for all iterators, so an impl cannot tell them apart.
		if tupleOf(b.self, tupleOf(b.traitArgs...)).mentions((*typ).isStandIn) {
			decline(pos, "an impl for a function or an iterator")
		}
	})
	if len(c.impls) == maxListed {
		decline(pos, "a file with more than %d trait impls", maxListed)
	}
	switch {
	case b.fault != nil:
		c.addUnread(b)
	case b.own != nil:
		b.own.impls = append(b.own.impls, b)
	case b.trait == "Into" || b.trait == "TryInto": // conversions are looked for among the impls of From
		c.unread[strings.Replace(b.trait, "Into", "From", 1)] = attempt(func() { decline(pos, "a hand-written impl of `%s`", b.trait) })
	case b.trait != "":
		c.impls = append(c.impls, b)
	}
	if b.fault == nil && b.self.peeled().isOwn() {
		b.self.peeled().def.addImpl(b)
	}
	// An impl that lookups cannot find must not be one whose absence sends a call elsewhere.
	if actsUnseen(b.trait) || b.fault != nil && (traitNamed(b.trait) != 0 || among(b.trait, "Deref DerefMut Index IntoIterator Iterator Drop")) {
		reader.lenient = true
		self := reader.read(b.node.Field(rust.RoleType)).peeled()
		fault := cmp.Or(b.fault, attempt(func() { decline(pos, "a hand-written impl of `%s`", b.trait) }))
		if self.isOwn() {
			self.def.taint = fault
		} else if len(b.traitArgs) == 0 && args == nil { // the impl must be for a type of the file, under another name
			panic(fault)
		}
	}
}

// addUnread notes what an impl may add, whatever type it is for.
func (c *crate) addUnread(b *implBlock) {
	members := b
	if b.own != nil {
		// A parameter of type &mut dyn Trait is read as a generic one, so no call may tell the object from what is in it.
		isForObject := false
		b.node.Field(rust.RoleType).Walk(func(n *rust.Node) bool {
			isForObject = isForObject || n.Kind() == rust.DynamicType
			return true
		})
		if b.own.unread, members = b.fault, b.own.header; !isForObject {
			return
		}
	} else if c.unread[b.trait] = b.fault; b.trait != "" && !among(b.trait, "AsRef AsMut Extend") {
		return
	}
	for _, f := range members.functions {
		c.unread[f.name] = b.fault
	}
	for _, k := range members.constants {
		c.unread[k.name] = b.fault
	}
}

// actsUnseen reports whether an impl of a trait of std may matter in a way that is not modelled, as Read does by bringing
// methods that come before a type's own.
func actsUnseen(trait string) bool {
	return trait != "" && trait != ownTrait && trait[0] != '@' && traitNamed(trait) == 0 &&
		!slices.Contains(operatorTraits[:], strings.TrimSuffix(trait, "Assign")) &&
		!among(trait, "From TryFrom Into TryInto FromStr AsRef AsMut Borrow BorrowMut Neg Not Index IndexMut Deref DerefMut IntoIterator "+
			"Drop Iterator DoubleEndedIterator ExactSizeIterator FusedIterator FromIterator Extend Sum Product Send Sync Unpin UnwindSafe RefUnwindSafe LowerHex UpperHex Binary Octal LowerExp UpperExp Pointer")
}

func (d *typeDef) addImpl(b *implBlock) {
	if d.impls = append(d.impls, b); d.members == nil {
		d.members = map[string][]*function{}
	}
	for _, f := range b.functions {
		d.members[f.name] = append(d.members[f.name], f)
	}
}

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
	if isPlain := func(found *instance) bool { return len(found.generics) == 0 }; slices.ContainsFunc(fitting, isPlain) {
		fitting = slices.DeleteFunc(fitting, func(found *instance) bool { return !isPlain(found) })
	}
	if len(fitting) > 1 {
		fitting = slices.DeleteFunc(fitting, func(found *instance) bool { return c.holdsBounds(found, nil) == no })
	}
	if len(fitting) > 1 {
		decline(fitting[1].node.Position(), "a choice between impls by their bounds")
	} else if len(fitting) == 1 {
		if c.unread[trait] != nil && c.holdsBounds(fitting[0], nil) != yes {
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
	if fault := c.unread[name]; fault != nil {
		panic(fault)
	}
	offer := func(candidate *function, args []*typ) {
		if f != nil {
			decline(pos, "`%s`, which several impls of `%s` define,", name, self)
		}
		f, generics = candidate, args
		f.resolve(pos)
	}
	for _, member := range self.def.members[name] {
		if found := member.impl.instanceFor(self); member.impl.trait == "" && found != nil && c.holdsBounds(found, nil) != no {
			offer(member, found.args)
		}
	}
	for _, d := range c.declarers[name] {
		if f != nil && f.impl.trait == "" || d.header.function(name) == nil {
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
