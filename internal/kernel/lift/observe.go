package lift

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Observation is all that a caller can see of one call of a function, where a Method has only what the rule compares.
// Its terms are over the variables of the machine's Fields, the model's Clock and the arguments.
type Observation struct {
	// Step is the index of the step whose Params are the arguments, or -1 where they are variables of their own.
	Step int
	// Domain is what their Rust types guarantee of the arguments.
	Domain             *term.Term
	Unfollowed, Panics *term.Term
	// Outputs are a number that stands for all that was formatted, and so printed or logged, the whole value
	// returned, and what each mutable reference is left with. They mean nothing where the call panics.
	Outputs []*term.Term
}

// Returned is the whole value returned.
func (o *Observation) Returned() *term.Term { return o.Outputs[1] }

// Observe lifts any one function of a file. With asStep, an action's method takes the parameters of its step.
func (l *Lifter) Observe(f *rust.File, node *rust.Node, asStep bool) (o *Observation, fault *Fault) {
	fault = attempt(func() {
		s := l.sessionFor(f)
		s.lift()
		index := slices.Index(s.nodes, node)
		if index < 0 {
			decline(node.Position(), "a function that is not part of this build")
		}
		function := s.crate.functions[index]
		if function.resolve(node.Position()); len(function.generics) > 0 {
			decline(node.Position(), "every instance of a generic function")
		}
		o = &Observation{Step: slices.IndexFunc(s.shape.actions, func(c *callee) bool { return asStep && c != nil && c.function == function })}
		s.crate.effort = 0
		s.newExecutor(node.Position()).observe(o, function)
	})
	return o, fault
}

// TakesOnlyStepInputs reports whether every argument that an action's method can be given is one that its step can.
// The file must have been lifted without a fault.
func (l *Lifter) TakesOnlyStepInputs(f *rust.File) bool {
	return !slices.ContainsFunc(l.sessionFor(f).shape.actions, func(c *callee) bool {
		return c == nil || c.fault != nil || slices.ContainsFunc(c.params, func(b *bridge) bool { return b.isWide || b.isLossy })
	})
}

func (x *executor) observe(o *Observation, f *function) {
	type lent struct {
		t    *typ
		cell *cellPlace
	}
	lend := func(v value) *cellPlace {
		x.cells = append(x.cells, v)
		return &cellPlace{len(x.cells) - 1}
	}
	x.output, o.Domain = lend(x.Int(0)), x.True
	var args []value
	var loans []lent
	for i, t := range f.params {
		v := x.argument(o, f, i)
		if t.kind == kindRef && t.mut {
			loans = append(loans, lent{t: t.elem(), cell: lend(v)})
			v = loans[len(loans)-1].cell
		}
		args = append(args, v)
	}
	returned := x.call(f, nil, args...)
	o.Panics, o.Unfollowed = x.taken(0, panicked), x.taken(0, abandoned)
	if x.dead {
		x.decline("a function that never returns")
	}
	o.Outputs = []*term.Term{x.term(x.output.load(x)), x.whole(f.result, returned)}
	for _, loan := range loans {
		o.Outputs = append(o.Outputs, x.whole(loan.t, loan.cell.load(x)))
	}
}

// argument gives what the i-th parameter is, or refers to.
func (x *executor) argument(o *Observation, f *function, i int) value {
	t, sh := f.params[i], x.shape
	if t.kind == kindRef {
		t = t.elem()
	}
	switch {
	case i == 0 && f.receiver != noReceiver && sameType(t, sh.self):
		return x.machineOf(sh.vars())
	case o.Step >= 0:
		c := sh.actions[o.Step]
		o.Domain = x.And(o.Domain, c.params[i-1].fits(c.inputs[i-1]))
		return x.unpack(t, c.params[i-1].toRust(c.inputs[i-1]))
	}
	sort := x.sortOf(t)
	v := x.Var(fmt.Sprintf("argument %d:%s", i, sort), sort)
	o.Domain = x.And(o.Domain, x.domain(t, v))
	return x.unpack(t, v)
}

// whole makes one term of a value, unless part of what a caller can see of it is not modelled.
func (x *executor) whole(t *typ, v value) *term.Term {
	if x.holds(t, func(part *typ) bool { return part.def == std().anyError || part.isStandIn() || part.is(formOpaque) }) {
		x.decline("the content of a `%s`", t)
	}
	return x.pack(t, v)
}

// formatObserved takes a text, and the output with it, to be some function of the place of the macro and its arguments.
func (x *executor) formatObserved(e *expr, args []value) value {
	text := x.format(e, args)
	if x.dead || e.pieces == nil {
		return text
	}
	name := fmt.Sprint(e.pos, e.pieces)
	var scalars []*term.Term
	var spread func(t *term.Term)
	spread = func(t *term.Term) {
		switch {
		case t.Sort.Kind == term.KindTuple:
			for i := range t.Sort.Parts {
				spread(x.Field(t, i))
			}
		case t.Sort.Kind == term.KindOption:
			spread(x.IsSome(t))
			spread(x.Ite(x.IsSome(t), x.Unwrap(t), x.Zero(t.Sort.Elem())))
		case t.Sort.IsCollection():
			x.decline("the text of a collection")
		default:
			name, scalars = name+" "+t.Sort.String(), append(scalars, t)
		}
	}
	for i, arg := range args {
		t, v := x.behind(x.concrete(e.args[i].t), arg)
		name += " " + t.String()
		spread(x.whole(t, v))
	}
	// store would count as an effect, which an event of a logger may not have. Two functions that log alike skip the same events.
	x.cells[x.output.index] = x.Call("output "+name, term.Int, append(scalars, x.term(x.output.load(x)))...)
	if x.term(text).HasUnknown() {
		return x.Call("text "+name, term.String, scalars...)
	}
	return text
}
