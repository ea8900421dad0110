package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

const (
	// maxOpenPasses is how far a while loop is followed when it is not known to go on.
	maxOpenPasses = 16
	// maxUnrolled is the length of the longest constant range that is written out pass by pass.
	maxUnrolled = 64
)

// loop follows a while or a loop pass by pass. Runs that outlast that are abandoned: all that they do is unknown.
func (x *executor) loop(e *expr) value {
	m := x.open(e.target)
	if e.n == 1 && x.countedLoop(e) {
		return x.close(m, unit)
	}
	x.drain(e)
	for open := 0; !x.dead; {
		first := len(x.exits)
		x.passOf(e, e.args[0])
		// The test of a while loop leaves the last exit of a pass, unless it is known to hold.
		added := x.exits[first:]
		if e.n == 0 && slices.ContainsFunc(added, func(e exit) bool { return e.to != panicked }) ||
			len(added) > 0 && added[len(added)-1].to == m {
			open++
		}
		if open > maxOpenPasses && !x.dead {
			x.at(e)
			x.abandon("a loop this long")
		}
	}
	return x.close(m, nil)
}

// countedLoop runs `while i < limit` as a loop over a range, if each pass that goes on adds one to i and leaves
// the limit alone. Otherwise it does nothing.
func (x *executor) countedLoop(loop *expr) bool {
	if loop.args[0].op != opIf {
		return false
	}
	test, body := loop.args[0].args[0], loop.args[0].args[1]
	if test.op != opCompare || test.text != "<" || test.args[0].op != opLocal || test.args[0].t.kind != kindInt {
		return false
	}
	cells, first, regular := slices.Clone(x.cells), len(x.exits), true
	limit := func() (v value) {
		exits := len(x.exits)
		changes := x.changesCells(func() { v = x.eval(test.args[1]) })
		regular = regular && !changes && len(x.exits) == exits && !x.dead
		return v
	}
	counter, t := x.variable(test.args[0].n), test.args[0].t
	low, high := x.term(counter.load(x)), limit()
	if regular = regular && (low.Op != term.OpConst || x.term(high).Op != term.OpConst); regular {
		x.repeat(x.Range(low, x.term(high)), func(i *term.Term) {
			counter.store(x, i)
			before, exits, next := limit(), len(x.exits), x.Add(i, x.Int(1))
			if x.passOf(loop, body); !x.dead {
				regular = counter.load(x) == value(next) && limit() == before && regular
			}
			counter.store(x, low)
			for j := exits; j < len(x.exits) && next.Op != term.OpConst; j++ { // i is below a value of its type
				x.exits[j].guard = x.Replace(x.exits[j].guard, x.outside(t, next), x.False)
			}
		})
	}
	if !regular {
		x.cells, x.exits, x.dead = cells, x.exits[:first], false
		return false
	}
	counter.store(x, x.Max(low, x.term(high)))
	return true
}

// passOf runs the body of a loop, and then clears its variables so that they do not become part of the loop's state.
func (x *executor) passOf(loop, body *expr) {
	first, low, high := len(x.exits), x.frame.base+loop.order[0], x.frame.base+loop.order[1]
	x.eval(body)
	clear(x.cells[low:high])
	for _, e := range x.exits[first:] {
		if high <= len(e.cells) {
			clear(e.cells[low:high])
		}
	}
}

// abandon ends a path that is not followed, so that all that the call does on it is unknown.
func (x *executor) abandon(after string) { x.abandonIf(x.True, after) }

func (x *executor) abandonIf(cond *term.Term, after string) {
	if !x.dead && cond != x.False {
		x.abandonedAt = x.pos.String() + ": what follows " + after + " is not modelled"
	}
	x.exitIf(cond, abandoned, nil)
}

// doubtPanics turns the panics among the exits from first on into abandoned paths. It is for code that std may or may not run.
func (x *executor) doubtPanics(first int, in string) {
	for i := first; i < len(x.exits); i++ {
		if x.exits[i].to == panicked {
			x.exits[i].to, x.abandonedAt = abandoned, x.pos.String()+": whether a panic happens in "+in+" is not modelled"
		}
	}
}

// repeat runs body for each element of a set of positions, in order if that is a range.
func (x *executor) repeat(positions *term.Term, body func(position *term.Term)) {
	x.repeatIn(positions, nil, body)
}

// repeatIn is repeat for positions that inOrder, unless it is nil, lists in the order in which they come.
func (x *executor) repeatIn(positions *term.Term, inOrder func() *term.Term, body func(position *term.Term)) {
	if positions.Op == term.OpEmpty || x.dead || x.watch != nil && x.watch.repeats(x, positions, inOrder, body) {
		return
	}
	if positions.Op == term.OpRange {
		if count, isConstant := x.Size(positions).Int64(); isConstant && count <= maxUnrolled {
			for i := int64(0); i < count && !x.dead; i++ {
				body(x.Add(positions.Args[0], x.Int(i)))
			}
			return
		}
	}
	s := &summary{executor: x, start: slices.Clone(x.cells), first: len(x.exits), ordered: positions.Op == term.OpRange, body: body, inOrder: inOrder}
	const attempts = 6
	for range attempts {
		if s.try(positions) {
			return
		}
	}
	x.decline("a loop that changes a reference, a closure or an iterator")
}
