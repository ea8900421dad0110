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
		b.trait, b.own = ownTrait, &traitDef{name: nameOf(n), header: b, associated: map[string]*typeDef{}}
		s.declare(types, n, entity{trait: b.own})
	} else {
		pending.impls = append(pending.impls, b)
	}
	c.mustNotRemoveItself(n.Field(rust.RoleBody))
	b.collect(c.enabled(n.Field(rust.RoleBody).Children()), pending)
	return b
}

func (b *implBlock) collect(members []attributed, pending *pendingItems) {
	s, c := b.scope, b.scope.crate
	for _, member := range members {
		n := member.node
		name := nameOf(n)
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
			pending.expand(s, n, "this member of an impl or a trait", func(items []attributed) { b.collect(items, pending) })
			continue
		}
		if b.declares {
			c.declarers[name] = append(c.declarers[name], b.own)
		}
	}
}

// taint makes every use of a member raise a fault. A macro on an inherent impl may also add
// members, which would come before a trait's or a derive's, so its whole type is not modelled.
func (b *implBlock) taint(fault *Fault) {
	if b.trait == "" && b.fault == nil && b.self.isOwn() {
		b.self.def.taint = cmp.Or(b.self.def.taint, fault)
	}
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

// headerTypes is the pair of Self and the trait's arguments.
func (b *implBlock) headerTypes() *typ { return tupleOf(b.self, tupleOf(b.traitArgs...)) }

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
			if associated := d.associated[nameOf(member)]; associated != nil && member.Kind() == rust.AssociatedType {
				// Nothing is taken to be false of an associated type, so a bound that cannot be read may be left out.
				_ = attempt(func() { reader.addBounds(associated.of(params...), boundsOf(member.Field(rust.RoleBounds))) })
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
		if b.headerTypes().mentions((*typ).isStandIn) {
			decline(pos, "an impl for a function or an iterator")
		}
	})
	if len(c.impls) == maxListed {
		decline(pos, "a file with more than %d trait impls", maxListed)
	}
	if b.fault == nil && traitNamed(b.trait) != 0 && !b.self.isOwn() && sameType(b.self, b.argument()) {
		// A reference or a Box is taken to compare, clone and print as what it holds does.
		decline(pos, "an impl of `%s` for `%s`", b.trait, b.self)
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
	// Lookups cannot find this impl, and without it a call would resolve to other code. So its type is not modelled.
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
		isForObject := b.node.Field(rust.RoleType).Any(func(n *rust.Node) bool { return n.Kind() == rust.DynamicType })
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
	return trait == "ToString" || trait != "" && trait != ownTrait && trait[0] != '@' && traitNamed(trait) == 0 &&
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

// isMixedComparison reports whether the impl compares two different types.
func (b *implBlock) isMixedComparison() bool {
	return b.fault == nil && among(b.trait, "PartialEq PartialOrd") && !sameType(b.self, b.argument())
}

// noteMixedComparison declines the methods that compare, such as `eq`, if an impl compares two types of which one can be
// coerced. The library's take two values of one type, and would reach them by a coercion where rustc uses this impl.
// They would also give way to a method of the file's that rustc tries later.
func (c *crate) noteMixedComparison(b *implBlock) {
	if !b.isMixedComparison() {
		return
	}
	left, right := b.self.peeled(), b.argument().peeled()
	isPointer := func(t *typ) bool { return t.def == std().box || t.isOwn() && t.def.hasImpl("Deref") }
	mayCoerce := isPointer(left) || isPointer(right) || left.def == right.def && left.isOwn()
	isInherent := func(f *function) bool { return f.impl.trait == "" }
	for name := range strings.FieldsSeq("eq ne lt le gt ge partial_cmp") {
		if mayCoerce || len(c.declarers[name]) > 0 || left.isOwn() && slices.ContainsFunc(left.def.members[name], isInherent) {
			c.unread[name] = attempt(func() { decline(b.node.Position(), "`%s` as a method, beside this impl of `%s`,", name, b.trait) })
		}
	}
}
