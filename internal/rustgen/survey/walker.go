package survey

import (
	"sync"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// reason is the sort of a doubt.
type reason uint64

const (
	unbound    reason = iota // a name, a field or a trait may not be there
	mismatch                 // a type is not the one wanted
	uninferred               // a type may rest on code that an edit could take away
	valueless                // a block that needs a value may lack one
	immutable                // something is written that may not be mutable
	conflict                 // a value is used after a move or across a borrow
	folded                   // a lint may find a panic or an overflow at compile time
)

// regions is a set of storage places: the low half stands for the fields of self, the high half for locals.
// Places that share a bit are taken to overlap.
type regions uint64

const wholeSelf regions = 1<<32 - 1

// flow is what the walk knows at a point of the function.
type flow struct {
	// dead has the slots of the locals that were moved, or whose borrow was broken.
	dead     uint64
	diverged bool
}

func merge(a, b flow) flow {
	switch {
	case a.diverged:
		return b
	case b.diverged:
		return a
	default:
		return flow{dead: a.dead | b.dead}
	}
}

// value is what the walk knows of an expression.
type value struct {
	typ *Type
	constant
	// loans are the places that the value may borrow, and exclusive says that it may borrow them mutably.
	loans     regions
	exclusive bool

	// The rest is set only for a place.
	region   regions
	slot     uint64 // of the local that owns the place
	borrowed bool   // behind a reference, so nothing can be moved out of it
	readOnly bool
}

// local is a variable in scope or, with no name, a temporary that holds a borrow.
type local struct {
	name    string
	pattern *rust.Node
	value
	// open is the index in walker.doubts of the fingerprint of the local's uses, plus one, if its type may be
	// inferred from them.
	open int
}

type walker struct {
	*Declarations
	survey *Function
	// recording is set for the survey itself, and unset for an edit that is compared with it.
	recording bool
	// findingIdle is set for the one walk that lists the idle statements.
	findingIdle bool

	whole, statement *rust.Node
	state
	doubts []uint64
}

// state is all that one statement's walk hands to the next, but for the doubts.
type state struct {
	result    *Type
	inClosure bool
	scope     []local
	slots     uint64 // those in use
	flow
	// escaped is flow.dead at the breaks and continues of the innermost loop.
	escaped uint64
	stored  []storedConstant
}

var walkers = sync.Pool{New: func() any { return new(walker) }}

func newWalker(d *Declarations, survey *Function, recording bool) *walker {
	w, _ := walkers.Get().(*walker)
	*w = walker{Declarations: d, survey: survey, recording: recording, state: state{scope: w.scope[:0], stored: w.stored[:0]}, doubts: w.doubts[:0]}
	return w
}

func (w *walker) release() { walkers.Put(w) }

// doubt notes a doubt that stays the same for as long as the given node does.
func (w *walker) doubt(why reason, about *rust.Node) {
	w.doubts = append(w.doubts, rust.Mix(uint64(why), about.Hash()))
}

func (w *walker) typeOf(n *rust.Node) *Type { return w.TypeOf(n, w.survey.Owner) }

func (w *walker) function(n *rust.Node) {
	w.whole, w.statement, w.result = n, n.Field(rust.RoleName), unitType
	if result := n.Field(rust.RoleReturnType); result != nil {
		w.result = w.typeOf(result)
	}
	for _, param := range n.Field(rust.RoleParameters).Children() {
		mutable := param.Find(rust.MutableSpecifier) != nil
		switch param.Kind() {
		case rust.SelfParameter:
			self := value{region: wholeSelf, readOnly: !mutable}
			if declared := w.Types[w.survey.Owner]; declared != nil {
				self.typ = declared.self
			}
			if param.HasToken("&") {
				self.typ = reference(self.typ, mutable)
			} else {
				self.slot = w.newSlot()
			}
			w.scope = append(w.scope, local{name: "self", value: self})
		case rust.Parameter:
			w.bind(param.Field(rust.RolePattern), value{typ: w.typeOf(param.Field(rust.RoleType))}, mutable)
		}
	}
	if w.recording {
		w.survey.Result, w.survey.Params, w.survey.Locals = w.result, w.survey.Locals, nil
	}
	w.expect(w.block(n.Field(rust.RoleBody), w.result), w.result)
}

func (w *walker) expect(v value, want *Type) {
	if !v.typ.agrees(want) {
		w.doubt(mismatch, w.statement)
	}
}

func (w *walker) newSlot() uint64 {
	slot := ^w.slots & (w.slots + 1)
	if slot == 0 {
		w.doubt(conflict, w.whole)
	}
	w.slots |= slot
	w.dead &^= slot
	return slot
}

// declare brings a local into scope.
func (w *walker) declare(pattern *rust.Node, from value, mutable bool) {
	v := value{typ: from.typ, constant: from.constant, readOnly: !mutable, region: 1 << (32 + len(w.scope)%32)}
	if from.typ.mayBorrow() {
		v.loans, v.exclusive = from.loans, from.exclusive
	}
	if v.loans != 0 || !w.IsCopy(v.typ) {
		v.slot = w.newSlot()
	}
	w.scope = append(w.scope, local{name: pattern.Text(), pattern: pattern, value: v})
	if w.recording {
		w.survey.Locals = append(w.survey.Locals, Variable{pattern.Text(), v.typ})
	}
}

// hold keeps the borrows of a value alive until the end of the scope, and returns the slot that shows if one is broken.
func (w *walker) hold(v value) uint64 {
	if v.loans == 0 || !v.typ.mayBorrow() {
		return 0
	}
	slot := w.newSlot()
	w.scope = append(w.scope, local{value: value{loans: v.loans, exclusive: v.exclusive, slot: slot}})
	return slot
}

// needAlive doubts a use of the given slots if any is dead.
func (w *walker) needAlive(slots uint64) {
	if w.dead&slots != 0 {
		w.doubt(conflict, w.statement)
	}
}

// leave ends the scope of all but the first depth locals.
func (w *walker) leave(depth int) {
	for i := depth; i < len(w.scope); i++ {
		w.slots &^= w.scope[i].slot
	}
	w.scope = w.scope[:depth]
}

func (w *walker) lookUp(name string) *local {
	for i := len(w.scope) - 1; i >= 0; i-- {
		if w.scope[i].name == name {
			return &w.scope[i]
		}
	}
	return nil
}

// mention notes that the identifier n names the local l. An edit must not make it name one of another type.
func (w *walker) mention(n *rust.Node, l *local) {
	if l.open > 0 {
		w.doubts[l.open-1] = rust.Mix(w.doubts[l.open-1], w.statement.Hash())
	}
	if w.recording {
		w.survey.bindings[n] = binding{l.typ, l.pattern}
	} else if len(w.survey.Locals) > 0 && l.pattern != nil {
		was, seen := w.survey.bindings[n]
		if seen && (!was.typ.Equal(l.typ) || !l.typ.Known() && was.pattern != l.pattern) {
			w.doubt(mismatch, n)
		}
	}
}

// touch breaks the borrows that an access to a place conflicts with.
func (w *walker) touch(place value, writes bool) {
	if w.slots == 0 {
		return
	}
	for i := range w.scope {
		if l := &w.scope[i]; l.loans&place.region != 0 && (writes || l.exclusive) {
			w.dead |= l.slot
		}
	}
}

func (w *walker) write(place value) {
	w.touch(place, true)
	if place.readOnly {
		w.doubt(immutable, w.statement)
	}
}

// take uses a value up: it copies or moves out of a place.
func (w *walker) take(v value) value {
	if v.region == 0 {
		return v
	}
	moves := !w.IsCopy(v.typ) && !v.typ.isRef()
	w.touch(v, moves)
	switch {
	case v.typ.isRef():
		return value{typ: v.typ, loans: v.loans | v.region, exclusive: v.typ.Is(mutRef)}
	case moves && v.borrowed:
		w.doubt(conflict, w.statement)
	case moves:
		w.dead |= v.slot
	}
	return value{typ: v.typ, constant: v.constant, loans: v.loans, exclusive: v.exclusive}
}

// borrow takes a reference to a value.
func (w *walker) borrow(v value, mutably bool) value {
	if mutably {
		w.write(v)
	} else {
		w.touch(v, false)
	}
	return value{typ: reference(v.typ, mutably), loans: v.loans | v.region, exclusive: mutably || v.exclusive}
}

// through follows the references that a value is, to the place at their end.
func through(v value) value {
	for v.typ.isRef() {
		v = dereferenced(v)
	}
	return v
}

func dereferenced(v value) value {
	v.borrowed, v.readOnly, v.constant = true, v.typ.Is(sharedRef), constant{}
	if !v.typ.isRef() {
		v.typ = nil
		return v
	}
	v.typ = v.typ.Args[0]
	return v
}
