package lift

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// executor runs checked code symbolically, along all paths at once.
//
// There is no path condition. Each jump leaves an exit, whose guard says when it is taken provided that no earlier
// exit was; the code after it carries on as if it had not been. Where a target ends, its exits are merged into
// the state and taken off the list. A panic is an exit that is never merged, so it leaves no mark on any value.
type executor struct {
	*term.Builder
	*session

	cells []value // the variables of all frames
	frame frame
	exits []exit
	dead  bool // no path reaches the code in hand
	marks []*mark

	lowestWrite int // the first cell that was written to since it was last reset
	stack       []*function
	constants   []*constant
	abandonedAt string // the place and the reason
	binders     int    // how many variables for positions have been made
	bags        map[*term.Term]*iterator
	judged      []*judgedImpl
	longSpans   int // how many loops over ranges have run that may be longer than any collection
	steps       int
	pos         rust.Position

	receiver *cellPlace // holds the machine during a call of one of its methods
	watch    *watcher   // nil unless a counterexample is being explained
	output   *cellPlace // nil unless a function is being observed; stands for all that it has formatted
}

type frame struct {
	base     int
	captured int // how many of the first slots hold what a closure has captured
	generics []*typ
}

// mark is a jump target while its block, loop or function is running.
type mark struct {
	target *target
	height int // how many cells there were on entry, which are those that a jump to it keeps
	first  int // the index in executor.exits of the first exit made since entry
}

// The marks of exits that end the whole call.
var (
	panicked  = &mark{}
	abandoned = &mark{} // a loop has run longer than it is followed
)

type exit struct {
	to    *mark
	guard *term.Term
	cells []value
	value value
}

// The limits on the work for one method.
const (
	maxSteps = 400_000
	maxCalls = 200
	// maxRecursion is how often a function may be running at once. What lies deeper is unknown.
	maxRecursion = 16
)

func (x *executor) spend(steps int) {
	if x.steps += steps; x.steps > maxSteps {
		x.decline("code that takes more than %d steps to follow", maxSteps)
	}
}

func (x *executor) decline(format string, args ...any) { decline(x.pos, format, args...) }

func (x *executor) unknown(sort *term.Sort, what string) *term.Term {
	return x.Unknown(sort, x.pos.String()+": "+what)
}

// panicIf notes that the call panics here where cond holds.
func (x *executor) panicIf(cond *term.Term) { x.exitIf(cond, panicked, nil) }

func (x *executor) exitIf(cond *term.Term, to *mark, v value) {
	if cond = x.decided(cond); x.dead || cond == x.False {
		return
	}
	if x.watch != nil && to == panicked {
		x.watch.panics(x)
	}
	x.spend(1 + to.height/8)
	x.exits = append(x.exits, exit{to: to, guard: cond, cells: slices.Clone(x.cells[:to.height]), value: v})
	x.dead = cond == x.True
}

func (x *executor) markOf(t *target) *mark {
	for _, m := range slices.Backward(x.marks) {
		if m.target == t {
			return m
		}
	}
	panic("lift: a jump outside its target")
}

func (x *executor) open(t *target) *mark {
	m := &mark{target: t, height: len(x.cells), first: len(x.exits)}
	x.marks = append(x.marks, m)
	return m
}

// close ends a target. Its value is that of the first exit taken, or else v.
func (x *executor) close(m *mark, v value) value {
	x.marks = x.marks[:len(x.marks)-1]
	x.spend(len(x.exits) - m.first)
	if x.dead {
		v = nil
	}
	for _, e := range slices.Backward(x.exits[m.first:]) {
		switch {
		case e.to != m:
		case x.dead:
			copy(x.cells, e.cells)
			v, x.dead = e.value, false
		default:
			x.mergeCells(e.guard, e.cells, x.cells)
			v = x.merge(e.guard, e.value, v)
		}
	}
	x.dropExits(m.first, func(e exit) bool { return e.to == m })
	return v
}

// dropExits takes exits off the list. The later ones that stay must then say that those were not taken.
func (x *executor) dropExits(first int, dropped func(exit) bool) {
	kept, spared, gated := x.exits[:first], x.True, first
	for i, e := range x.exits[first:] {
		if dropped(e) {
			continue
		}
		// The list is compacted in place, but never beyond gated.
		for ; gated < first+i; gated++ {
			spared = x.And(spared, x.Not(x.exits[gated].guard))
		}
		if gated++; spared != x.True {
			e.guard = x.And(spared, e.guard)
		}
		if e.guard != x.False {
			kept = append(kept, e)
		}
	}
	x.exits = kept
}

// mergeCells sets each cell that then has.
func (x *executor) mergeCells(cond *term.Term, then, otherwise []value) {
	for i, v := range then {
		x.cells[i] = x.merge(cond, v, otherwise[i])
	}
}

// branch runs then where cond holds and otherwise, which may be nil, elsewhere.
func (x *executor) branch(cond *term.Term, then, otherwise func() value) value {
	if otherwise == nil {
		otherwise = func() value { return unit }
	}
	switch cond = x.decided(cond); {
	case x.dead:
		return nil
	case cond == x.True:
		return then()
	case cond == x.False:
		return otherwise()
	}
	x.spend(1 + len(x.cells)/8)
	other := slices.Clone(x.cells)
	a := x.guarded(cond, then)
	firstDead := x.dead
	x.cells, other, x.dead = other, x.cells, false
	b := x.guarded(x.Not(cond), otherwise)
	switch {
	case firstDead:
		return b
	case x.dead:
		x.cells, x.dead = other, false
		return a
	}
	x.mergeCells(cond, other, x.cells)
	return x.merge(cond, a, b)
}

// when runs work where cond holds.
func (x *executor) when(cond *term.Term, work func()) {
	x.branch(cond, func() value { work(); return unit }, nil)
}

func (x *executor) guarded(cond *term.Term, work func() value) value {
	first := len(x.exits)
	v := work()
	x.spend(len(x.exits) - first)
	for i := first; i < len(x.exits); i++ {
		x.exits[i].guard = x.And(cond, x.exits[i].guard)
	}
	return v
}

// taken says that one of the exits from first on leads to a mark. It takes earlier exits into account, except panics.
func (x *executor) taken(first int, to *mark) *term.Term {
	reached, spared := x.False, x.True
	for _, e := range x.exits[first:] {
		if e.to == to {
			reached = x.Or(reached, x.And(spared, e.guard))
		} else if e.to != panicked {
			spared = x.And(spared, x.Not(e.guard))
		}
	}
	return reached
}

// changesCells runs work and reports whether it wrote to a cell that was there before.
func (x *executor) changesCells(work func()) bool {
	outer, height := x.lowestWrite, len(x.cells)
	x.lowestWrite = math.MaxInt
	work()
	changed := x.lowestWrite < height
	x.lowestWrite = min(outer, x.lowestWrite)
	return changed
}

// withCell runs work with a new variable, and gives that variable's last value.
func (x *executor) withCell(start value, work func(cell *cellPlace)) value {
	cell := &cellPlace{len(x.cells)}
	x.cells = append(x.cells, start)
	work(cell)
	last := x.cells[cell.index]
	x.cells = x.cells[:cell.index]
	return last
}

// call runs a function. It gives nil, as does everything that evaluates, where no path returns.
func (x *executor) call(f *function, generics []*typ, args ...value) value {
	if x.dead {
		return nil
	}
	if f.intrinsic != nil {
		if x.crate.hasCell && f.name != cellContent && slices.ContainsFunc(args, isSharedPlace) {
			x.decline("`%s` on a value that holds a `Cell`", f.name)
		}
		v := f.intrinsic(&invocation{executor: x, function: f, generics: generics, args: args})
		if x.dead {
			return nil
		}
		return v
	}
	if f.impl != nil && f.impl.declares && generics[0].isObject() && generics[0].def.trait.extends(f.impl.own) && f.receiver != noReceiver {
		return x.callObject(f, generics, args)
	}
	x.crate.effort = 0
	f, generics = x.crate.dispatch(f, generics, x.pos)
	for _, param := range f.params {
		if x.crate.named["Drop"] && param.kind != kindRef && !f.scope.crate.isLibrary {
			x.mustDropQuietly(x.crate.normalized(param.with(generics), x.pos))
		}
	}
	running := 0
	for _, caller := range x.stack {
		if caller == f && !f.scope.crate.isLibrary {
			running++
		}
	}
	if running > maxRecursion {
		x.abandon("recursion this deep")
		return nil
	}
	x.stack = append(x.stack, f)
	v := x.run(x.bodyOf(f), generics, nil, args)
	x.stack = x.stack[:len(x.stack)-1]
	return v
}

// apply calls a closure or a function value.
func (x *executor) apply(callee value, args ...value) value {
	if x.dead {
		return nil
	}
	f := as[*callable](x, callee)
	if f.function != nil {
		return x.call(f.function, f.generics, args...)
	}
	return x.run(&f.closure.body, f.generics, f, args)
}

func (x *executor) run(b *body, generics []*typ, made *callable, args []value) value {
	if len(x.marks) > maxDepth*10 || len(x.stack) > maxCalls {
		x.decline("calls nested this deeply")
	}
	x.spend(1 + b.slots/8)
	outer, pos := x.frame, x.pos
	m := x.open(b.exit)
	x.frame = frame{base: len(x.cells), generics: generics}
	x.cells = append(x.cells, make([]value, b.slots)...)
	if made != nil {
		x.frame.captured = len(made.captured)
		if copy(x.cells[x.frame.base:], made.captured); !slices.Equal(x.evalAll(b.pins), made.pinned) {
			x.decline("a closure that follows a reference which has changed since it was made")
		}
	}
	for i, p := range b.params {
		x.matchValue(p, args[i])
	}
	v := x.eval(b.value)
	x.cells, x.frame, x.pos = x.cells[:x.frame.base], outer, pos
	return x.close(m, v)
}

func (x *executor) capture(f *closure) value {
	x.spend(f.first / 8)
	captured := slices.Clone(x.cells[x.frame.base:][:f.first])
	for _, slot := range f.changes {
		captured[slot] = &alias{x.variable(slot)}
	}
	for slot, v := range captured {
		// A variable that only the closure around this one changes is copied like any other.
		if shared, isShared := v.(*alias); isShared && !slices.Contains(f.changes, slot) {
			captured[slot] = x.cells[shared.to.index]
		}
	}
	return &callable{closure: f, generics: x.frame.generics, captured: captured, pinned: x.evalAll(f.pins)}
}

func (x *executor) variable(slot int) *cellPlace {
	if shared, isShared := x.cells[x.frame.base+slot].(*alias); isShared {
		return shared.to
	}
	return &cellPlace{x.frame.base + slot}
}
