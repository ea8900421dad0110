package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// drain runs a loop for as long as a list has elements, if each pass that goes on pops just one of them. It is then a
// loop over a range, which has no limit on its passes. Otherwise it does nothing.
func (x *executor) drain(loop *expr) {
	list, fromFront := poppedIn(loop.args[0], loop.order[0])
	if list == nil || x.dead {
		return
	}
	at := x.place(list, -1)
	whole := x.term(at.load(x))
	length := x.Len(whole)
	if length.Op == term.OpConst {
		return
	}
	less := func(list, count *term.Term) *term.Term {
		if fromFront {
			return x.without(list, x.Int(0), count)
		}
		return x.Slice(list, x.Int(0), x.Sub(x.Len(list), count))
	}
	cells, first, regular := slices.Clone(x.cells), len(x.exits), true
	x.repeat(x.Indices(whole), func(i *term.Term) {
		left := less(whole, i)
		at.store(x, left)
		exits, known := len(x.exits), x.knownNotEmpty(x.Len(left))
		if x.passOf(loop, loop.args[0]); !x.dead {
			regular = regular && known.In(x.term(at.load(x))) == known.In(less(left, x.Int(1)))
			at.store(x, whole)
		}
		for j := exits; j < len(x.exits); j++ {
			x.exits[j].guard = known.In(x.exits[j].guard)
		}
	})
	if !regular {
		x.cells, x.exits, x.dead = cells, x.exits[:first], false
	} else if !x.dead {
		at.store(x, x.Zero(whole.Sort))
	}
}

// knownNotEmpty settles the ways in which the library asks whether a list of some length has an element.
func (x *executor) knownNotEmpty(length *term.Term) *term.Substitution {
	var questions, answers []*term.Term
	_, greatest := usizeType.bounds()
	for _, isEmpty := range []*term.Term{
		x.Eq(length, x.Int(0)), x.Le(length, x.Int(0)), x.Outside(x.Sub(length, x.Int(1)), ir.Value{}, greatest), x.Le(length, x.Sub(length, x.Int(1))),
	} {
		if isEmpty.Op != term.OpConst {
			questions, answers = append(questions, isEmpty), append(answers, x.False)
		}
	}
	return x.Substitute(questions, answers)
}

// poppedIn finds a list that is popped in e, and that is a variable whose slot is below outer or a field of one.
func poppedIn(e *expr, outer int) (list *expr, fromFront bool) {
	if e == nil {
		return nil, false
	}
	if e.op == opCall && e.function.scope.crate.isLibrary && among(e.function.name, "pop pop_front pop_back") && e.args[0].op == opBorrow {
		for list = e.args[0].args[0]; list.op == opDeref && list.args[0].op == opBorrow; {
			list = list.args[0].args[0]
		}
		root := list
		for root.op == opField || root.op == opDeref {
			root = root.args[0]
		}
		if list.t.is(formList) && root.op == opLocal && root.n < outer {
			return list, e.function.name == "pop_front"
		}
	}
	for _, arg := range e.args {
		if list, fromFront = poppedIn(arg, outer); list != nil {
			return list, fromFront
		}
	}
	return nil, false
}
