package lift

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Places are the lines that one call went through. They explain a verdict, and never decide one.
type Places struct {
	Ok, Err string          // what the method returns to accept and to refuse, or "" if it cannot refuse
	Panic   string          // the kind of its panic, if it had one
	Ended   rust.Position   // where it panicked or returned
	Wrote   []rust.Position // beside the fields: where each was last changed, or zero
	Order   []int           // the fields that were changed, the latest last
}

// watcher has the executor follow the one path that an evaluator's values take.
type watcher struct {
	Places
	eval   *term.Evaluator
	exprs  map[rust.Position]*expr // the latest to be evaluated at each
	last   rust.Position
	fields []value
}

// WatchStart follows the making of a file's machine.
func (l *Lifter) WatchStart(f *rust.File, eval *term.Evaluator) Places {
	return l.follow(f, eval, func(sh *shape) *callee { return sh.start })
}

// WatchAction follows the method of a step, from the fields, the arguments and the clock that eval holds.
func (l *Lifter) WatchAction(f *rust.File, step int, eval *term.Evaluator) Places {
	return l.follow(f, eval, func(sh *shape) *callee { return sh.actions[step] })
}

// WatchView does the same for the view of a state variable.
func (l *Lifter) WatchView(f *rust.File, variable int, eval *term.Evaluator) Places {
	return l.follow(f, eval, func(sh *shape) *callee { return sh.views[variable] })
}

func (l *Lifter) follow(f *rust.File, eval *term.Evaluator, pick func(*shape) *callee) Places {
	s, w := l.sessionFor(f), &watcher{eval: eval, exprs: map[rust.Position]*expr{}}
	c := pick(s.shape)
	_, pos := s.versionOf(c)
	x := s.newExecutor(pos)
	x.watch, w.Wrote = w, make([]rust.Position, len(s.shape.fields))
	if attempt(func() { x.liftCall(c, s.shape.vars()) }) != nil {
		w.Ended = pos
	}
	words := [...][2]string{byErr: {"Ok", "Err"}, byNone: {"Some", "None"}, byFalse: {"true", "false"}}[c.refuses]
	w.Ok, w.Err, w.Ended = words[0], words[1], cmp.Or(w.Ended, pos)
	return w.Places
}

// decided gives a condition's value on the path that is watched, if one is.
func (x *executor) decided(cond *term.Term) *term.Term {
	if x.watch != nil {
		if value, known := x.watch.eval.Eval(cond); known {
			return x.Bool(value.Bool())
		}
	}
	return cond
}

// repeats runs a loop pass by pass, if its positions are known.
func (w *watcher) repeats(x *executor, positions *term.Term, inOrder func() *term.Term, body func(*term.Term)) bool {
	if inOrder != nil {
		positions = inOrder()
	}
	set, known := w.eval.Eval(positions)
	for i := 0; known && i < len(set.Items()) && !x.dead; i++ {
		x.spend(1)
		body(x.Const(positions.Sort.Elem(), set.Items()[i]))
	}
	return known
}

// reaches is told of each expression of the user's. The one before it made any change to the fields.
func (w *watcher) reaches(x *executor, e *expr) {
	w.noteWrites(x)
	w.exprs[e.pos], w.last = e, e.pos
	if len(x.stack) == 1 {
		w.Ended = e.pos
	}
}

func (w *watcher) noteWrites(x *executor) {
	if x.receiver == nil {
		return
	}
	fields := x.shape.fieldsOf(x, x.receiver.load(x))
	for j := range w.fields {
		if fields[j] != w.fields[j] {
			w.Wrote[j], w.Order = w.last, append(slices.DeleteFunc(w.Order, func(k int) bool { return k == j }), j)
		}
	}
	w.fields = fields
}

func (w *watcher) panics(x *executor) {
	w.Ended, w.Panic = x.pos, "panic"
	e := w.exprs[x.pos]
	switch {
	case e == nil:
	case e.text == "/" || e.text == "%":
		if w.Panic = "division by zero"; e.args[0].t.signed {
			w.Panic += ", or overflow"
		}
	case e.op == opBinary || e.op == opCompound || e.op == opUnary:
		w.Panic = "overflow"
	case e.op == opIndex && x.concrete(e.args[0].t).is(formMap):
		w.Panic = "missing key"
	case e.op == opIndex:
		w.Panic = "index out of range"
	case e.op == opCall && (strings.HasPrefix(e.function.name, "unwrap") || strings.HasPrefix(e.function.name, "expect")):
		w.Panic = "unwrap"
	case e.op == opCall && slices.Contains([]string{"abs", "pow", "sum", "product", "next_multiple_of"}, e.function.name):
		w.Panic = "overflow"
	case e.op == opCall:
		w.Panic = "`" + strings.TrimPrefix(e.function.name, "_") + "`"
	case e.op == opPanic:
		for _, body := range x.nodes {
			for n := range body.All() {
				if n.Kind() == rust.MacroInvocation && n.Position() == x.pos {
					w.Panic = lastName(n.Field(rust.RoleMacro)) + "!"
				}
			}
		}
	}
}
