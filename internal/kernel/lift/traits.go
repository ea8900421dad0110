package lift

import (
	"math/bits"
	"slices"
	"strings"
)

// traitSet is a set of the std traits that take no argument.
type traitSet uint16

const (
	traitClone traitSet = 1 << iota
	traitCopy
	traitDebug
	traitDefault
	traitPartialEq
	traitEq
	traitPartialOrd
	traitOrd
	traitHash
	traitDisplay
	traitError

	derivable = traitDisplay - 1
)

var traitNames = [...]string{"Clone", "Copy", "Debug", "Default", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Display", "Error"}

func traitNamed(name string) traitSet {
	if i := slices.Index(traitNames[:], name); i >= 0 {
		return 1 << i
	}
	if name == "ToString" {
		return traitDisplay
	}
	return 0
}

// String names the first trait of the set.
func (s traitSet) String() string { return traitNames[bits.TrailingZeros16(uint16(s))] }

// implied adds the supertraits.
func (s traitSet) implied() traitSet {
	for _, rule := range [...][2]traitSet{
		{traitCopy, traitClone}, {traitOrd, traitEq | traitPartialOrd}, {traitEq | traitPartialOrd, traitPartialEq},
		{traitError, traitDebug | traitDisplay},
	} {
		if s&rule[0] != 0 {
			s |= rule[1]
		}
	}
	return s
}

// operatorTrait maps an operator to its trait. The method is the trait's name in lower case.
func operatorTrait(operator string) string {
	if i := slices.Index(operators[:], operator); i >= 0 {
		return operatorTraits[i]
	}
	return ""
}

var (
	operators      = [...]string{"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"}
	operatorTraits = [...]string{"Add", "Sub", "Mul", "Div", "Rem", "BitAnd", "BitOr", "BitXor", "Shl", "Shr"}
)

// answer is what is known of a question about types that may not be fully inferred.
type answer uint8

const (
	no     answer = iota
	unsure        // also where it is too early to tell
	yes
)

// satisfies says whether t implements one trait of std, given the bounds on the generic parameters in reach.
func (c *crate) satisfies(t *typ, trait traitSet, given []bound) answer {
	const scalar = derivable | traitDisplay
	var has traitSet
	switch t = t.head(); t.kind {
	case kindVar:
		if t.class == classAny {
			return unsure
		}
		if has = scalar; t.class == classFloat {
			has &^= traitEq | traitOrd | traitHash
		}
	case kindInt, kindBool, kindChar, kindNever:
		has = scalar
	case kindConst:
		return yes
	case kindFloat:
		has = scalar &^ (traitEq | traitOrd | traitHash)
	case kindStr:
		has = scalar &^ (traitClone | traitCopy)
	case kindSlice:
		has = derivable &^ (traitClone | traitCopy)
	case kindTuple:
		has = derivable
	case kindArray:
		return min(answerOf(derivable&trait != 0), c.satisfies(t.elem(), trait, given))
	case kindFunc:
		return min(unsure, answerOf(trait&(traitClone|traitCopy) != 0))
	case kindRef:
		if trait&(traitClone|traitCopy) != 0 {
			return answerOf(!t.mut)
		}
		if trait == traitDefault {
			return answerOf(t.elem().kind == kindStr || t.elem().kind == kindSlice)
		}
		has = scalar | traitError
	case kindParam:
		return givenOf(t, given, func(b bound) bool { return b.relation == implements && b.trait.implied()&trait != 0 })
	case kindNamed:
		if found, isSettled := c.namedSatisfies(t, trait, given); isSettled {
			return found
		}
		has = t.def.derives
	}
	result := answerOf(has&trait != 0)
	for _, arg := range t.args {
		result = min(result, c.satisfies(arg, trait, given))
	}
	return result
}

// namedSatisfies answers for a named type, unless it has the trait just where its arguments do.
func (c *crate) namedSatisfies(t *typ, trait traitSet, given []bound) (found answer, isSettled bool) {
	switch d := t.def; {
	case d.form == formForeign || d.form == formAssociated, d.isError && trait&(traitDisplay|traitError) != 0 && len(t.args) > 0:
		return unsure, true
	case t.isObject():
		return min(unsure, answerOf(trait&(traitDebug|traitDisplay|traitError) != 0)), true
	case d.form == formIterator:
		return min(unsure, answerOf(trait == traitClone)), true
	case d.isError && trait&(traitDisplay|traitError) != 0, d == std().phantom && trait&derivable != 0,
		d == std().box && trait == traitClone && t.elem().kind == kindStr:
		return yes, true
	case d == std().box && trait == traitClone && t.elem().kind == kindSlice:
		return c.satisfies(t.elem().elem(), trait, given), true
	case d.derives&trait != 0:
		return yes, trait == traitDefault && !t.isOwn() && d.form != formStruct
	case t.mentions((*typ).isVariable):
		return min(unsure, answerOf(d.hasImpl(trait.String()))), true
	}
	if impl := c.handWritten(t, trait.String()); impl != nil {
		return c.holdsBounds(impl, given), true
	}
	return no, true
}

func (d *typeDef) hasImpl(trait string) bool {
	return slices.ContainsFunc(d.impls, func(b *implBlock) bool { return b.trait == trait })
}

// givenOf looks for a bound on t. One by a trait that is not modelled may imply any other.
func givenOf(t *typ, given []bound, wanted func(bound) bool) (found answer) {
	for _, b := range given {
		if sameType(b.subject, t) && wanted(b) {
			return yes
		} else if sameType(b.subject, t) && b.relation == unknownTrait {
			found = unsure
		}
	}
	return found
}

// implements says whether t has an impl of one of the file's traits, for some arguments of the trait.
func (c *crate) implements(t *typ, d *traitDef, given []bound) (found answer) {
	if t = t.head(); givenOf(t, given, func(b bound) bool { return b.own == d }) == yes {
		return yes
	}
	if t.isObject() && t.def.trait.extends(d) {
		return yes
	}
	if d.unread != nil || t.mentions(func(part *typ) bool { return part.is(formAssociated) || part.is(formForeign) }) {
		found = unsure
	}
	for _, b := range d.impls {
		c.spend(b.node.Position())
		if t.mentions((*typ).isVariable) {
			found = max(found, min(unsure, answerOf(t.isVariable() || b.self.kind == kindParam || b.self.def == t.def && b.self.kind == t.kind)))
		} else if args := make([]*typ, len(b.generics)); matching(b.self, t, args) && slices.Contains(args, nil) {
			found = max(found, unsure)
		} else if impl := b.instanceFor(t); impl != nil {
			found = max(found, c.holdsBounds(impl, given))
		}
	}
	return found
}

// holdsBounds says whether an impl whose header fits applies: whether its arguments meet its bounds.
func (c *crate) holdsBounds(impl *instance, given []bound) answer {
	result := yes
	mayBeUnsized := func(t *typ) bool {
		return t.kind == kindStr || t.kind == kindSlice || t.isObject() || t.isAbstract() && (!impl.self.isOwn() || c.relaxesSized)
	}
	// A parameter is Sized unless it says otherwise.
	if slices.ContainsFunc(impl.args, mayBeUnsized) || impl.hasAutoBound || c.mayFitByConfusion(impl) {
		result = unsure
	}
	c.nested(impl.node.Position(), func() {
		for _, b := range impl.bounds {
			switch subject := b.subject.with(impl.args); {
			case b.relation == implements && isTabled(subject, b.trait):
				result = min(result, c.satisfies(subject, b.trait, given))
			case b.relation == implementsOwn && len(b.other.args) == 0:
				result = min(result, c.implements(subject, b.own, given))
			default:
				result = min(result, unsure)
			}
		}
	})
	return result
}

// mayFitByConfusion reports whether an impl may fit only because one type here stands for several of Rust's.
func (c *crate) mayFitByConfusion(impl *instance) bool {
	return tupleOf(impl.headerTypes(), tupleOf(impl.args...)).mentions(func(t *typ) bool {
		isEntry := t.def != nil && !t.isOwn() && strings.HasSuffix(t.def.name, "Entry") // of either kind of map
		return t.isStandIn() || t.def == std().anyError || t.is(formString) && c.hasCow || isEntry
	})
}

// isTabled reports whether satisfies is exact for a type. For the rest of std it knows only which traits are usual.
func isTabled(t *typ, trait traitSet) bool {
	const longestTuple = 12
	s := std()
	return !t.mentions(func(part *typ) bool {
		switch {
		case part.isStandIn() || part.def == s.anyError || part.def == s.cell:
			return true
		case trait == traitClone || trait == traitCopy:
			return false
		case part.isOwn(): // the derived Default of an enum asks nothing of its arguments
			return trait == traitDefault && part.is(formEnum) && len(part.args) > 0
		}
		isCommon := part.def == nil || part.def == s.option || part.def == s.vec || part.def == s.text
		return !isCommon || part.kind == kindArray && trait == traitDefault || len(part.args) > longestTuple
	})
}

func answerOf(holds bool) answer {
	if holds {
		return yes
	}
	return no
}
