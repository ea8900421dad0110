package ir

import (
	"fmt"
	"slices"
)

// flow says how a statement ended.
type flow uint8

const (
	proceeding flow = iota
	returning
	refusing
)

// enter runs an action's body. Its parameters and outermost locals stay bound, for postconditions.
func (r *run) enter(action *Action, args []Value) flow {
	for i, param := range action.Params {
		r.bind(param.Name, args[i])
	}
	for _, stmt := range action.Body {
		if end := r.exec(stmt); end != proceeding {
			return end
		}
	}
	return proceeding
}

func (r *run) bind(name string, value Value) { r.locals = append(r.locals, binding{name, value}) }

func (r *run) unbindTo(depth int) { r.locals = r.locals[:depth] }

func (r *run) block(body []Stmt) flow {
	depth := len(r.locals)
	end := r.enter(&Action{Body: body}, nil)
	r.unbindTo(depth)
	return end
}

func (r *run) exec(stmt Stmt) flow {
	switch s := stmt.(type) {
	case *Require:
		if !r.eval(s.Cond).Bool() {
			return refusing
		}
	case *Let:
		r.bind(s.Name, r.eval(s.Value))
	case *Assign:
		r.store(s.Target, r.eval(s.Value))
	case *If:
		if r.eval(s.Cond).Bool() {
			return r.block(s.Then)
		}
		return r.block(s.Else)
	case *For:
		return r.loop(s)
	case *Return:
		if s.Value != nil {
			r.result = r.eval(s.Value)
		}
		return returning
	case *Emit:
		for _, value := range s.Values {
			if value.CanBeUndefined() { // nothing reads the rest, even if it is pseudo-code
				r.eval(value)
			}
		}
	case *Invoke:
		return r.invoke(s)
	case *Unmodelled:
		panic(halt{Unknown, s.Note})
	default:
		panic(fmt.Sprintf("ir: no evaluation for %T", stmt))
	}
	return proceeding
}

func (r *run) loop(s *For) flow {
	depth := len(r.locals)
	for element := range r.elements(s.Over, true) {
		r.bind(s.Name, element)
		end := r.block(s.Body)
		r.unbindTo(depth)
		if end != proceeding {
			return end
		}
	}
	return proceeding
}

func (r *run) invoke(s *Invoke) flow {
	action, args := r.Speck.Action(s.Action), r.evalAll(s.Args)
	locals, result, old := r.locals, r.result, r.old
	r.locals, r.old = nil, slices.Clone(r.state)
	r.spend(1, Pos{})
	defer func() { r.locals, r.result, r.old = locals, result, old }()
	if r.enter(action, args) == refusing {
		return refusing
	}
	r.readPostconditions(action)
	return proceeding
}

func (r *run) store(target *Expr, value Value) {
	_, write := r.place(target, true)
	write(value)
}

// place evaluates a target from its root outward, giving what it holds and how to
// replace that. Only the outermost part may be a key that is not there yet.
func (r *run) place(target *Expr, outermost bool) (Value, func(Value)) {
	if target.Op == OpState || target.Op == OpLocal {
		return *r.variable(target), func(v Value) { *r.variable(target) = v }
	}
	whole, write := r.place(target.Args[0], false)
	r.spend(len(whole.Items())/copiesPerOperation, target.Pos)
	switch target.Op { //nolint:exhaustive // what is left of a valid target is an index
	case OpField:
		at := IndexOf(target.Args[0].Type.Fields, target.Name)
		return whole.Items()[at], func(v Value) { write(whole.WithItem(at, v)) }
	case OpUnwrap:
		return unwrap(target, whole), func(v Value) { write(SomeValue(v)) }
	}
	key := r.eval(target.Args[1])
	if whole.form == FormList {
		return index(target, whole, key), func(v Value) { write(whole.WithItem(int(key.small), v)) }
	}
	var held Value
	if !outermost {
		held = index(target, whole, key)
	}
	return held, func(v Value) { write(whole.Put(key, v)) }
}

func (r *run) variable(e *Expr) *Value {
	if e.Op == OpState {
		if at := IndexOf(r.Speck.State, e.Name); at >= 0 {
			return &r.state[at]
		}
		if at := len(r.Speck.State) + IndexOf(r.Speck.Free, e.Name); at < len(r.state) {
			return &r.state[at]
		}
		panic(halt{Unknown, Note{e.Pos, "the free variable " + e.Name + " has no value"}})
	}
	for i := len(r.locals) - 1; i >= 0; i-- {
		if r.locals[i].name == e.Name {
			return &r.locals[i].value
		}
	}
	// Only a postcondition gets here, when the action returned before the let.
	panic(halt{Unknown, Note{e.Pos, e.Name + " has no value yet"}})
}
