package lift

import (
	"slices"
)

// A closure copies the variables around it when it is made, and shares those that it changes. Rust captures by place
// instead: it may take t.0 and *t.1, and leave the rest of t to be changed before the closure runs. captureFinder finds the
// variables that a closure changes, and the references by which the two could come to differ.
type captureFinder struct {
	*checker
	f     *closure
	moved []int // the outer slots that it may move out of
	taken bool  // the expression in hand is inside a move closure of its own
}

// use says what is done with a place.
type use uint8

const (
	reads use = 1 << iota
	moves
	changes
	looksBehind // a reference inside it is followed by a pattern
)

func (c *checker) findCaptures(e *expr) {
	f := e.closure
	w := captureFinder{checker: c, f: f}
	w.visit(f.value)
	for _, slot := range f.changes {
		if name := unhygienic(c.variables[slot].name); f.isMove || slices.Contains(w.moved, slot) {
			decline(e.pos, "a closure that changes its own copy of `%s`", name)
		}
	}
	// What lies in a variable that it copies cannot change under it.
	f.pins = slices.DeleteFunc(f.pins, func(pin *expr) bool {
		root, isBorrowed := rootOf(pin)
		return !isBorrowed && !slices.Contains(f.changes, root.n)
	})
}

// rootOf gives what a place starts from, and whether a reference is followed on the way.
func rootOf(place *expr) (root *expr, isBorrowed bool) {
	for root = place; root.isPlace() && root.op != opLocal; root = root.args[0] {
		isBorrowed = isBorrowed || root.op == opDeref
	}
	return root, isBorrowed
}

func (w *captureFinder) visit(e *expr) {
	if e == nil {
		return
	}
	rest := e.args
	switch {
	case e.isPlace():
		w.place(e, w.taking(e.t))
		return
	case e.op == opBorrow && !e.t.mut:
		w.place(e.args[0], reads)
		return
	case e.op == opBorrow, e.op == opAssign, e.op == opCompound:
		w.place(e.args[0], changes)
		rest = rest[1:]
	case e.op == opMatch, e.op == opLet && len(rest) > 0:
		var all use
		for _, p := range e.patterns {
			all |= w.matching(p)
		}
		w.place(e.args[0], all)
		rest = rest[1:]
	case e.op == opClosure:
		outer := w.taken
		w.taken = outer || e.closure.isMove
		w.visit(e.closure.value)
		w.taken = outer
	}
	for _, arg := range rest {
		w.visit(arg)
	}
}

func (w *captureFinder) taking(t *typ) use {
	if t.kind == kindRef || w.crate.isLibrary || w.crate.satisfies(t, traitCopy, w.sig.bounds) == yes {
		return reads
	}
	return moves
}

func (w *captureFinder) matching(p *pattern) (all use) {
	switch {
	case p.t.head().kind == kindRef && p.op != patternAny && p.mode != byMut:
		all = looksBehind
	case p.op == patternBind && p.mode == byMut:
		all = changes
	case p.op == patternBind && p.mode == byValue:
		all = w.taking(p.t)
	}
	for _, sub := range p.subs {
		if p.op != patternDeref {
			all |= w.matching(sub)
		}
	}
	return all
}

func (w *captureFinder) place(e *expr, how use) {
	root, isBorrowed := rootOf(e)
	isOuter := root.op == opLocal && root.n < w.f.first
	var pins []*expr
	for part := e; part != root; part = part.args[0] {
		if part.t.kind == kindRef || part == e && how&looksBehind != 0 {
			pins = append(pins, part)
		}
		if part.op == opIndex || part.op == opView { // the whole collection is captured
			pins = nil
		}
		if part.op == opIndex {
			w.visit(part.args[1])
		}
	}
	if e == root && how&looksBehind != 0 && e.t.kind != kindRef {
		pins = append(pins, e)
	}
	switch {
	case root.op != opLocal:
		w.visit(root)
	case !isOuter:
	case isBorrowed:
		w.f.pins = append(w.f.pins, pins...)
	default:
		if w.f.pins = append(w.f.pins, pins...); how&changes != 0 && !slices.Contains(w.f.changes, root.n) {
			w.f.changes = append(w.f.changes, root.n)
		}
		if how&moves != 0 || w.taken {
			w.moved = append(w.moved, root.n)
		}
	}
}
