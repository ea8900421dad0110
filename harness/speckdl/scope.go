package speckdl

import (
	"maps"
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// setting is the kind of member that code stands in.
type setting uint8

const (
	inInit setting = iota
	inAction
	inPostcondition
	inProperty
)

// context is what the checker knows about the place that it has reached.
type context struct {
	setting setting
	scope   *scope
	// unprimedIsOld holds in a formula with primes, outside them.
	unprimedIsOld bool
	hasOld        bool // the formula has old, beside which a bare variable would be the new one
	inOld         bool
	readsStep     bool // a prime or old was seen
	hasEffect     bool // pseudo-code in the current statement may change the state
	blocks        int  // around the current statement
	result        *ir.Type
	returns       []*ir.Return
	promised      []promise
}

// promise is a postcondition, which waits for the end of the action.
type promise struct {
	*statement
	locals int // how many were bound where it is written
}

// reading is all that decides what a name means at some place.
type reading struct {
	local         *local
	unprimedIsOld bool
}

func (c *checker) readingOf(name string) reading {
	return reading{c.scope.visible[name], c.unprimedIsOld}
}

func (c *checker) enter(s setting) { c.context = context{setting: s, scope: newScope()} }

// local is a parameter, a local or a bound variable.
type local struct {
	written, name string // they differ where it would hide another local, here or in Rust
	typ           *ir.Type
	slot          *slot
	pseudo        *ir.Expr // its value, where that is pseudo-code of no known type
	hides         *local
	isParameter   bool
	reassigned    bool
	isValues      bool // holds the values of a map, as a set
	mayBeUnset    bool // the action can return before it is bound
}

type scope struct {
	stack    []*local
	visible  map[string]*local
	rustUsed map[string]bool
}

func newScope() *scope { return &scope{visible: map[string]*local{}, rustUsed: map[string]bool{}} }

func (s *scope) bind(name string, typ *ir.Type) *local {
	l := &local{written: name, name: name, typ: typ, hides: s.visible[name]}
	if !isIdentifier(ir.SnakeCase(name)) {
		name = "local"
		l.name = name
	}
	for n := len(s.stack) + 1; s.rustUsed[ir.SnakeCase(l.name)]; n++ {
		l.name = name + strconv.Itoa(n)
	}
	s.stack = append(s.stack, l)
	s.visible[l.written], s.rustUsed[ir.SnakeCase(l.name)] = l, true
	return l
}

// block opens a block. What is bound in it ends when the result is called.
func (s *scope) block() (end func()) {
	size := len(s.stack)
	return func() {
		for ; len(s.stack) > size; s.stack = s.stack[:len(s.stack)-1] {
			l := s.stack[len(s.stack)-1]
			s.visible[l.written] = l.hides
			delete(s.rustUsed, ir.SnakeCase(l.name))
		}
	}
}

// asWritten lets a postcondition read later locals, but not in the place of
// a name that it could see where it stands, until the result is called.
func (c *checker) asWritten(p promise) (end func()) {
	visible := c.scope.visible
	c.spend(len(visible))
	c.scope.visible = maps.Clone(visible)
	for _, l := range slices.Backward(c.scope.stack[p.locals:]) {
		if l.hides != nil || c.variables[l.written] != nil {
			c.scope.visible[l.written] = l.hides
		}
	}
	return func() { c.scope.visible = visible }
}

// let types the value of a local and binds it.
func (c *checker) let(name string, written *typeNode, n *node, pos ir.Pos) (*local, *ir.Expr) {
	value := c.view(n)
	if written != nil {
		value = c.withoutView(value)
	}
	checkTypeSize(value.Type, pos)
	var open *slot
	switch {
	case written != nil:
		value = c.store(value, c.types.resolve(written, name))
	case value.Op != ir.OpUnknown && c.isLoose(value.Type):
		if open = c.locals[pos]; open == nil {
			open = &slot{value.Type}
			c.locals[pos] = open
		}
		c.widen(open, value.Type)
		value = c.convert(value, open.typ)
	}
	l := c.scope.bind(name, value.Type)
	switch {
	case open != nil:
		l.typ, l.slot = open.typ, open
	case written != nil:
		l.typ = c.types.resolve(written, name)
	case value.Op == ir.OpUnknown && value.Type == c.types.unknown:
		l.pseudo = value
	}
	l.isValues = value.Op == ir.OpValues
	l.mayBeUnset = len(c.returns) > 0 && c.setting == inAction
	return l, value
}

func (c *checker) read(l *local, pos ir.Pos) *ir.Expr {
	switch {
	case l.pseudo != nil:
		return named(ir.OpUnknown, l.pseudo.Name, c.types.unknown, l.pseudo.Pos)
	case c.setting == inPostcondition && l.mayBeUnset:
		return c.pseudo(pos, "the local %s, which an earlier return skips", l.written)
	case (c.inOld || c.unprimedIsOld) && l.reassigned:
		return c.pseudo(pos, "the earlier value of %s, which is assigned to", l.written)
	}
	e := named(ir.OpLocal, l.name, l.typ, pos)
	if l.slot != nil {
		c.slots[e] = l.slot
	}
	return e
}
