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

// classifyTrait says of a hand-written impl whether the checker knows all the code that it makes valid (modelled),
// and whether it acts only where it is asked for by name or operator (harmless). Drop, Deref and Iterator do not.
func classifyTrait(name string) (modelled, harmless bool) {
	switch name {
	case "", "Display", "Debug", "Error", "Default", "From", "Clone", "Copy", "Eq", "Hash", "TryFrom":
		return true, true
	case ownTrait, "PartialEq", "PartialOrd", "Ord", "FromStr", "AsRef", "Neg", "Not", "Index", "IndexMut":
		return false, true
	}
	return false, slices.Contains(operatorTraits[:], strings.TrimSuffix(name, "Assign"))
}

// answer is what is known of a question about types that may not be fully inferred.
type answer uint8

const (
	no answer = iota
	notYet
	yes
)

// satisfies says whether t implements one trait, given the bounds on the generic parameters in reach.
func (c *crate) satisfies(t *typ, trait traitSet, given []bound) answer {
	const scalar = derivable | traitDisplay
	var has traitSet
	switch t = t.head(); t.kind {
	case kindVar:
		if t.class == classAny {
			return notYet
		}
		if has = scalar; t.class == classFloat {
			has &^= traitEq | traitOrd | traitHash
		}
	case kindInt, kindBool, kindChar, kindNever:
		has = scalar
	case kindFloat:
		has = scalar &^ (traitEq | traitOrd | traitHash)
	case kindStr:
		has = scalar &^ (traitClone | traitCopy)
	case kindSlice:
		has = derivable &^ (traitClone | traitCopy)
	case kindTuple, kindArray:
		has = derivable
	case kindFunc:
		return answerOf(trait&(traitClone|traitCopy) != 0)
	case kindRef:
		if trait&(traitClone|traitCopy) != 0 {
			return answerOf(!t.mut)
		}
		if trait == traitDefault {
			return answerOf(t.elem().kind == kindStr || t.elem().kind == kindSlice)
		}
		has = scalar | traitError
	case kindParam:
		return answerOf(slices.ContainsFunc(given, func(b bound) bool {
			return b.relation == implements && sameType(b.subject, t) && b.trait.implied()&trait != 0
		}))
	case kindNamed:
		if has = t.def.derives; has&trait == 0 {
			return answerOf(c.handWritten(t, trait.String()) != nil || t.is(formIterator) && trait == traitClone)
		}
		if trait == traitDefault && !t.isOwn() {
			return yes
		}
	}
	result := answerOf(has&trait != 0)
	for _, arg := range t.args {
		result = min(result, c.satisfies(arg, trait, given))
	}
	return result
}

func answerOf(holds bool) answer {
	if holds {
		return yes
	}
	return no
}

// handWritten finds the file's impl of a std trait for t, whose argument, if it has one, is t too.
func (c *crate) handWritten(t *typ, trait string) *implBlock {
	if !t.isOwn() {
		return nil
	}
	return c.findImpl(trait, t, t)
}

// findImpl finds the file's impl of trait<arg> for self. Generic impls are never found.
func (c *crate) findImpl(trait string, self, arg *typ) *implBlock {
	for _, b := range c.impls {
		if b.trait == trait && len(b.generics) == 0 && sameType(b.self, self) && sameType(b.argument(), arg) {
			return b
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

// checkDerives rejects a derive that the fields or the other derives do not allow.
func (d *typeDef) checkDerives() {
	pos := d.node.Position()
	d.resolve(pos)
	if len(d.generics) > 0 {
		return
	}
	for trait := traitSet(1); trait < traitError; trait <<= 1 {
		if d.derives.implied()&trait != 0 && d.crate.satisfies(d.of(), trait, nil) == no {
			reject(pos, "the derives of `%s` need `%s` too", d.name, trait)
		}
		if d.derives&trait == 0 {
			continue
		}
		if trait == traitDefault && d.form == formEnum {
			if !slices.ContainsFunc(d.variants, func(v variant) bool { return v.isDefault }) {
				reject(pos, "`%s` derives `Default` but marks no variant `#[default]`", d.name)
			}
			continue
		}
		for _, v := range d.variants {
			for _, t := range v.types {
				if d.crate.satisfies(t, trait, nil) == no {
					reject(pos, "`%s` cannot derive `%s`, which `%s` lacks", d.name, trait, t)
				}
			}
		}
	}
}
