package lift

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// machine lifts all that the rule calls.
func (s *session) machine() *Machine {
	start := s.cachedCall(s.shape.start, nil)
	start.Fault.raiseAgain()
	methods, from, lengths := s.actionsWithConstants(start.Next)
	m := &Machine{State: s.state(from), Init: start.Next, InitPanics: start.Panics, Methods: methods, Hint: lengths}
	_ = attempt(func() { // a hint that cannot be read is none
		if s.shape.hint == nil {
			return
		}
		if hint := s.cachedCall(s.shape.hint, from); hint.Fault == nil {
			m.Hint = s.builder.And(lengths, s.builder.Not(hint.Panics), hint.Result)
		}
	})
	return m
}

func (sh *shape) vars() []*term.Term {
	vars := make([]*term.Term, len(sh.fields))
	for j, field := range sh.fields {
		vars[j] = field.Var
	}
	return vars
}

func (s *session) actionsFrom(fields []*term.Term) []*Method {
	methods := make([]*Method, len(s.shape.actions))
	for i, action := range s.shape.actions {
		if action != nil {
			methods[i] = s.cachedCall(action, fields)
		}
	}
	return methods
}

// state lifts the views.
func (s *session) state(fields []*term.Term) *State {
	sh := s.shape
	key, views := sh.key, make([]*ViewMethod, len(sh.views))
	for i, view := range sh.views {
		if view == nil {
			continue
		}
		m := s.cachedCall(view, fields)
		m.Fault.raiseAgain()
		if term.Mentions(s.builder.Tuple(m.Panics, m.Result), s.model.Clock) {
			decline(view.pos, "a view that reads the clock")
		}
		if !slices.Equal(m.Next, sh.vars()) {
			decline(view.pos, "a view that changes a `Cell`")
		}
		views[i] = &ViewMethod{Name: view.function.name, Value: m.Result, Panics: m.Panics}
		key += fmt.Sprintln(i, view.function.name, m.Result.ID, m.Panics.ID)
	}
	if s.states[key] == nil {
		remember(s.states, maxCached, key, &State{Fields: sh.fields, Choices: sh.choices, Views: views, Hidden: sh.site.Hidden})
	}
	return s.states[key]
}

// liftedCall is good for any file that has the same versions of the functions that it used.
type liftedCall struct {
	from   []*term.Term
	used   []usage
	method *Method
	// quotesLines is set where a fault or an unknown names a place. Otherwise a copy of a version, on any line, is as good.
	quotesLines bool
}

func (call *liftedCall) fits(nodes []*rust.Node) bool {
	return !slices.ContainsFunc(call.used, func(u usage) bool {
		return nodes[u.index] != u.node && (call.quotesLines || !nodes[u.index].IsCopyOf(u.node))
	})
}

// quotesLines reports whether a method has a fault or an unknown.
func (m *Method) quotesLines() bool {
	return m.Fault != nil || term.ReasonIn(m.Next...) != "" || term.ReasonIn(m.Accepts, m.Unfollowed, m.Panics, m.Ok, m.Result) != ""
}

// versionOf gives a callee's function as the file in hand has it, or nil, and its position.
func (s *session) versionOf(c *callee) (*rust.Node, rust.Position) {
	if c.function == nil || c.function.index < 0 {
		return nil, c.pos
	}
	return s.nodes[c.function.index], s.nodes[c.function.index].Position()
}

// cachedCall lifts a call on a machine with the given fields.
func (s *session) cachedCall(c *callee, fields []*term.Term) *Method {
	if c.fault != nil {
		return c.fault
	}
	version, pos := s.versionOf(c)
	calls := c.lifted[version.Hash()]
	at := slices.IndexFunc(calls, func(call *liftedCall) bool { return slices.Equal(call.from, fields) && call.fits(s.nodes) })
	if at < 0 {
		const remembered = 6
		call := &liftedCall{from: fields}
		s.used = nil
		if fault := attempt(func() { call.method = s.intern(s.newExecutor(pos).liftCall(c, fields)) }); fault != nil {
			call.method = &Method{Fault: fault}
		}
		call.used, call.quotesLines = s.used, call.method.quotesLines()
		calls = append(calls[:min(len(calls), remembered-1)], call)
		if at = len(calls) - 1; c.lifted == nil {
			c.lifted = map[uint64][]*liftedCall{}
		}
		remember(c.lifted, maxCached, version.Hash(), calls)
	}
	call := calls[at]
	copy(calls[1:], calls[:at])
	calls[0] = call
	if fault := call.method.Fault; fault != nil && fault.Kind != Unsupported {
		panic(fault)
	}
	return call.method
}

// liftCall makes the machine, or calls a method of one that has the given fields.
func (x *executor) liftCall(c *callee, fields []*term.Term) *Method {
	x.crate.effort = 0
	sh := x.shape
	m := &Method{Accepts: x.True, Unfollowed: x.False, Ok: x.False, Result: x.Zero(term.Unit), Next: sh.vars()}
	m.IsWide = sh.isWide || c.result != nil && c.result.isWide
	self := x.machineOf(fields)
	before := sh.fieldsOf(x, self)
	if c.start != nil {
		self = x.run(c.start, nil, nil, nil)
	} else {
		self = x.withCell(self, func(cell *cellPlace) {
			x.receiver = cell
			if x.callMethod(m, c, nil); x.watch != nil {
				x.watch.noteWrites(x)
			}
		})
	}
	for j, t := range sh.fieldTypes {
		if x.dead && c.start != nil {
			m.Next[j] = x.Zero(m.Next[j].Sort)
		} else if !x.dead && sh.fieldsOf(x, self)[j] != before[j] {
			m.Next[j] = x.pack(t, sh.fieldsOf(x, self)[j])
		}
	}
	m.Panics = x.taken(0, panicked)
	if beyond := x.taken(0, abandoned); beyond != x.False {
		beyond, anything := x.And(beyond, x.Not(m.Panics)), x.Unknown(term.Bool, x.abandonedAt)
		m.Unfollowed, m.Panics = x.And(beyond, anything), x.Ite(beyond, anything, m.Panics)
	}
	return m
}

// machineOf gives the machine that has some fields, and none without them.
func (x *executor) machineOf(fields []*term.Term) value {
	parts := make([]value, len(x.shape.fields))
	for j, field := range fields {
		parts[j] = x.unpack(x.shape.fieldTypes[j], field)
	}
	if x.shape.self.is(formStruct) {
		return &record{parts}
	}
	return parts[0]
}

func (sh *shape) fieldsOf(x *executor, self value) []value {
	if sh.self.is(formStruct) {
		return as[*record](x, self).fields
	}
	return []value{self}
}

// callMethod makes the rest of the arguments, each in a variable of its own if it is a mutable reference, and calls.
func (x *executor) callMethod(m *Method, c *callee, args []value) {
	if i := len(args); i < len(c.params) {
		m.Accepts = x.And(m.Accepts, c.params[i].fits(c.inputs[i]))
		t := c.param(i + 1)
		// Both depend on bodies of functions, which may differ from those of the file that was bound.
		x.sortOf(t.peeled())
		x.mustDropQuietly(t)
		x.behindReferences(t, x.unpack(t, c.params[i].toRust(c.inputs[i])), func(arg value) { x.callMethod(m, c, append(args, arg)) })
		return
	}
	var receiver value = x.receiver
	if c.function.receiver == byRef && x.holdsCell(x.shape.self) {
		receiver = &sharedPlace{x.receiver}
	} else if c.function.receiver == byRef {
		receiver = x.receiver.load(x)
	}
	m.Result = x.Zero(c.sort)
	t, returned := c.returns(), x.call(c.function, c.generics, append([]value{receiver}, args...)...)
	if x.dead {
		return
	}
	switch m.Ok = x.True; c.refuses {
	case byErr, byNone:
		good := map[refusal]int{byErr: ok, byNone: some}[c.refuses]
		if m.Ok = x.isVariant(t, returned, good); m.Ok == x.False {
			return
		}
		t, returned = t.elem(), x.partsOf(returned, good).fields[0]
	case byFalse:
		m.Ok = x.term(returned)
	case cannotRefuse:
	}
	if c.result != nil {
		m.Result = c.result.toSpec(x.key(t, returned))
	}
}

// behindReferences gives work a value of type t that refers to v, through as many references as t has.
func (x *executor) behindReferences(t *typ, v value, work func(value)) {
	if t.kind != kindRef {
		work(v)
		return
	}
	x.behindReferences(t.elem(), v, func(inner value) {
		if t.mut {
			x.withCell(inner, func(cell *cellPlace) { work(cell) })
		} else {
			work(inner)
		}
	})
}
