package lift

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// shape is how a crate answers to the speck.
type shape struct {
	site Site
	self *typ
	// isGuess is set where nothing settles the arguments of a generic self. Some are made up, to see what else does not bind.
	isGuess    bool
	start      *callee
	actions    []*callee // beside the model's steps; nil for a step of the environment
	views      []*callee // beside its state variables; nil where there is none
	hint       *callee
	fields     []Field
	fieldTypes []*typ
	choices    [][]int
	key        string // says all that the fields and the choices depend on
	isWide     bool   // see Method.IsWide

	unbound []*Fault // all that does not bind
	doubt   *Fault   // the first thing that is not modelled, unless it concerns one action alone
}

// callee is code that the rule calls, and how values pass to and from it.
type callee struct {
	function  *function
	generics  []*typ
	signature *typ  // with the generics filled in
	start     *body // in place of a function
	pos       rust.Position
	inputs    []*term.Term
	params    []*bridge
	refuses   refusal
	result    *bridge // nil where the value is of no interest
	sort      *term.Sort
	fault     *Method
	// lifted holds what it has come to, by the hash of its function, the latest first.
	lifted map[uint64][]*liftedCall
}

// refusal is what a method returns to refuse a call.
type refusal uint8

const (
	cannotRefuse refusal = iota
	byErr
	byNone
	byFalse
)

func (s *session) newExecutor(pos rust.Position) *executor {
	return &executor{Builder: s.builder, session: s, pos: pos, lowestWrite: math.MaxInt}
}

// mismatch raises a part that does not bind, with what would mend it.
func mismatch(pos rust.Position, mend, format string, args ...any) {
	panic(&Fault{Kind: Shape, Pos: pos, Message: fmt.Sprintf(format, args...), Mend: mend})
}

// part binds one part of the machine. A failure does not stop the others, so that one run reports them all.
func (sh *shape) part(work func()) {
	switch fault := attempt(work); {
	case fault == nil:
	case fault.Kind == Shape:
		sh.unbound = append(sh.unbound, fault)
	case fault.Kind == Unsupported:
		sh.doubt = cmp.Or(sh.doubt, fault)
	default:
		panic(fault)
	}
}

func (s *session) readShape() *shape {
	s.crate.effort = 0
	site, fault := Locate(s.model.Speck, s.root, s.build, Binding{Type: s.binding.Type, New: s.binding.New, Hidden: s.binding.Hidden})
	fault.raiseAgain()
	sh := &shape{site: site, actions: make([]*callee, len(s.model.Steps)), views: make([]*callee, len(s.model.State))}
	sh.part(func() { s.readStart(sh) })
	sh.part(func() { s.confirmSite(sh) })
	for i, step := range s.model.Steps {
		if step.Action.Role == ir.RoleMethod {
			sh.part(func() { sh.actions[i] = s.readAction(sh, i) })
		}
	}
	if sh.self != nil {
		for i := range sh.views {
			sh.views[i] = &callee{} // stays if the view does not bind, so that no field is missed as well
			sh.part(func() { sh.views[i] = s.readView(sh, i) })
		}
		sh.part(func() { s.readFields(sh) })
		_ = attempt(func() { sh.hint = s.readHint(sh) }) // a hint that cannot be read is none
	}
	if len(sh.unbound) > 0 {
		first := *sh.unbound[0]
		first.Others = sh.unbound[1:]
		panic(&first)
	}
	sh.doubt.raiseAgain()
	return sh
}

// readStart checks the expression that makes the machine, which also settles the arguments of a generic type.
func (s *session) readStart(sh *shape) {
	pos, home := sh.site.declared.node.Position(), s.crate.root
	for _, name := range sh.site.Module {
		e := home.own(types, name)
		if e == nil || e.module == nil {
			decline(pos, "the module `%s`", name)
		}
		home = e.module
	}
	written, err := s.parsed(rust.ParseType, "type", sh.site.Type)
	if err != nil {
		decline(pos, "the type `%s`", sh.site.Type)
	}
	c := newChecker(home, &signature{}, nil, pos)
	named := c.types().read(written)
	if !named.isOwn() {
		mismatch(pos, "name the machine with --type PATH", "`%s` is not a struct or an enum of this crate", sh.site.Type)
	}
	if sh.self, sh.isGuess = named, named.mentions((*typ).isVariable); sh.isGuess {
		sh.self = guessedInstance(named.def)
	}
	if sh.site.New == "" {
		mismatch(pos, s.startMend(sh, named.def), "`%s` has neither a `new()` without parameters nor a `Default`", sh.site.Type)
	}
	expression := s.binding.New
	if expression == nil {
		if expression, err = s.parsed(rust.ParseExpression, "expression", sh.site.New); err != nil {
			decline(pos, "the expression `%s`", sh.site.New)
		}
	}
	if expression.Any(func(n *rust.Node) bool {
		return n.Kind() == rust.MacroInvocation && s.crate.isOwnMacro(lastName(n.Field(rust.RoleMacro)))
	}) {
		decline(expression.Position(), "one of the file's macros in --new")
	}
	start := &body{}
	fault := attempt(func() {
		if start.value = c.infer(expression, named); !c.unify(start.value.t, named) {
			mismatch(start.value.pos, madeMend(start.value.t.head()), "`%s` makes a `%s`, and the machine is a `%s`", sh.site.New, start.value.t, named)
		}
		c.finish(start)
	})
	switch {
	case fault == nil:
		sh.self, sh.isGuess, sh.start = start.value.t, false, &callee{start: start, pos: pos}
	case fault.Kind != Shape && sh.isGuess && s.binding.New == nil:
		mismatch(pos, s.startMend(sh, named.def), "`%s` is generic, and `%s` does not settle its arguments", sh.site.Type, sh.site.New)
	case fault.Kind == Type && (fault.Pos == pos || fault.Pos == expression.Position()):
		mismatch(fault.Pos, s.startMend(sh, named.def), "in `%s`: %s", sh.site.New, fault.Message)
	default:
		panic(fault)
	}
}

// confirmSite declines a machine or a start that was chosen only because a macro or an alias kept [Locate] from
// seeing the one that comes first.
func (s *session) confirmSite(sh *shape) {
	if sh.start == nil {
		return
	}
	for _, name := range []string{s.model.Speck.MachineName(), strings.TrimSuffix(s.model.Speck.MachineName(), "Machine")} {
		if s.binding.Type != nil || name == sh.site.declared.name {
			break
		}
		if at := slices.IndexFunc(s.crate.defs, func(d *typeDef) bool { return d.name == name }); at >= 0 {
			decline(s.crate.defs[at].node.Position(), "choosing between `%s` and a macro's `%s`, without --type,", sh.site.Type, name)
		}
	}
	if d := sh.site.declared; d.fullName() != cmp.Or(s.binding.typePath(), d.name) {
		if at := slices.IndexFunc(s.crate.defs, func(other *typeDef) bool { return other.name == d.name && other != sh.self.def }); at >= 0 {
			decline(s.crate.defs[at].node.Position(), "choosing between `%s` and this `%s`", d.fullName(), d.name)
		}
	}
	if s.binding.New != nil || !strings.HasSuffix(sh.site.New, "::default()") {
		return
	}
	if f, _ := s.crate.method(sh.self, "default", sh.start.pos); f != nil {
		decline(f.node.Position(), "choosing between this `default` and that of `Default`, without --new,")
	}
	f, _ := s.crate.method(sh.self, "new", sh.start.pos)
	if f != nil && len(f.params) == 0 && f.result.mentions(func(t *typ) bool { return t.def == sh.self.def || t.kind == kindParam }) {
		decline(f.node.Position(), "choosing between this `new` and `Default`, without --new,")
	}
}

// member finds a method of the machine, or gives nil. A parameter that is generic, as `impl Into<String>` is, gets
// the plainest type that stands for the one of params beside it.
func (s *session) member(sh *shape, name string, params ...ir.Var) *callee {
	f, generics := s.crate.method(sh.self, rust.Unraw(name), sh.site.declared.node.Position())
	if f == nil {
		return nil
	}
	for n := len(generics); n < len(f.generics); n++ {
		i := slices.IndexFunc(f.params, func(t *typ) bool { return t.peeled().kind == kindParam && t.peeled().n == n })
		if i < 1 || i > len(params) {
			decline(f.node.Position(), "a generic `%s`", name)
		}
		generics = append(slices.Clip(generics), s.plainest(f, n, generics, params[i-1].Type))
	}
	c := &callee{function: f, generics: generics, pos: f.node.Position()}
	c.signature = s.crate.normalized(funcOf(f.params, f.result).with(generics), c.pos)
	return c
}

// plainest chooses the nth generic of a function. One that converts into a type is that type. Any other is the
// spec's, if its bounds surely allow that.
func (s *session) plainest(f *function, n int, generics []*typ, spec *ir.Type) *typ {
	isIt := func(t *typ) bool { return t != nil && t.kind == kindParam && t.n == n }
	isSettled := func(t *typ) bool {
		return !t.mentions(func(part *typ) bool { return part.kind == kindParam && part.n >= len(generics) })
	}
	for _, b := range f.bounds {
		if b.relation == convertsInto && isIt(b.subject) && isSettled(b.other) {
			return b.other.with(generics)
		}
	}
	plain := map[ir.Kind]*typ{ir.KindNat: u64Type, ir.KindInt: i64Type, ir.KindBool: boolType, ir.KindReal: floatType, ir.KindString: stringType()}
	for _, b := range f.bounds {
		isLent := b.relation == lends && b.other.kind == kindStr && spec.Kind == ir.KindString
		if isIt(b.subject) && !isLent && (b.relation != implements || b.trait&^(traitClone|traitDebug|traitDisplay|traitPartialEq) != 0) || isIt(b.other) {
			clear(plain)
		}
	}
	if plain[spec.Kind] == nil {
		decline(f.node.Position(), "a generic `%s`", f.name)
	}
	return plain[spec.Kind]
}

func (c *callee) param(i int) *typ { return c.signature.args[i] }
func (c *callee) returns() *typ    { return c.signature.last() }

// readAction binds a step to its method. What is not modelled there is a fault of that step alone.
func (s *session) readAction(sh *shape, index int) (c *callee) {
	spec := s.model.Steps[index].Action
	name := sh.site.Methods[slices.Index(s.model.Speck.Actions, spec)]
	fault := attempt(func() {
		if sh.self != nil {
			c = s.member(sh, cmp.Or(name, ir.SnakeCase(spec.Name)), spec.Params...)
		}
		if c != nil {
			s.bindAction(sh, c, index)
		} else if sh.self != nil && !sh.isGuess || name == "" {
			mismatch(sh.site.declared.node.Position(), methodMend(sh, spec), "`%s` has no method `%s`", sh.site.Type, ir.SnakeCase(spec.Name))
		}
	})
	if fault == nil {
		return c
	}
	if fault.Kind != Unsupported {
		panic(fault)
	}
	return &callee{fault: &Method{Fault: fault}}
}

func (s *session) bindAction(sh *shape, c *callee, index int) {
	step, f, x := s.model.Steps[index], c.function, s.newExecutor(c.pos)
	spec, mend := step.Action, func() string { return wrapperMend(s.model.Speck, sh, step.Action, f) }
	switch {
	case f.name == "new" && f.receiver == noReceiver:
		decline(c.pos, "an action named like the constructor")
	case f.receiver != byMut && f.receiver != byRef:
		mismatch(c.pos, mend(), "`%s` must take `&mut self` or `&self`", f.name)
	case len(f.params)-1 != len(spec.Params):
		mismatch(c.pos, mend(), "`%s` takes %d parameters after `self`, and the action has %d", f.name, len(f.params)-1, len(spec.Params))
	}
	var wrong []string
	fit := func(t *typ, want *ir.Type, what string) *bridge {
		b := x.bridgeOf(t.peeled(), want)
		if b == nil && mightStandFor(t.peeled(), want) {
			decline(c.pos, "`%s` standing for %s", t, want)
		} else if b == nil && !sh.isGuess {
			wrong = append(wrong, fmt.Sprintf("%s of `%s` is `%s`, which does not stand for %s", what, f.name, t, want))
		}
		return b
	}
	c.inputs, c.sort = step.Params, step.Result.Sort
	for i, param := range spec.Params {
		if t := c.param(i + 1); param.Type.Kind == ir.KindOpaque && isPlaceholder(t) {
			// It tells the method nothing, so the method must be right whatever the argument was.
			ignored, nothing := x.identity(), x.Zero(x.sortOf(t))
			ignored.toRust = func(*term.Term) *term.Term { return nothing }
			c.params = append(c.params, ignored)
			continue
		}
		c.params = append(c.params, fit(c.param(i+1), param.Type, "the parameter "+param.Name))
	}
	value := c.returns()
	switch {
	case value.def == std().result:
		c.refuses, value = byErr, value.elem()
	case value.def == std().option && spec.Result.Kind != ir.KindOption:
		c.refuses, value = byNone, value.elem()
	case value == boolType && spec.Result.Kind == ir.KindUnit:
		c.refuses = byFalse
	}
	if spec.Result.Kind != ir.KindUnit {
		c.result = fit(value, spec.Result, "the result")
	}
	if wrong != nil {
		mismatch(c.pos, mend(), "%s", strings.Join(wrong, "; "))
	}
}

// query finds a method that takes &self and nothing else, and whose value stands for a type of the spec.
func (s *session) query(sh *shape, name string, want *ir.Type, sort *term.Sort, mend func() string) *callee {
	c := s.member(sh, name)
	if c == nil || c.function.receiver != byRef || len(c.function.params) != 1 {
		return nil
	}
	c.result, c.sort = s.newExecutor(c.pos).bridgeOf(c.returns(), want), sort
	if c.result == nil && mightStandFor(c.returns(), want) {
		decline(c.pos, "`%s` standing for %s", c.returns(), want)
	} else if c.result == nil && !sh.isGuess {
		mismatch(c.pos, mend(), "`%s` returns `%s`, which does not stand for %s", name, c.returns(), want)
	}
	return c
}

func (s *session) readView(sh *shape, index int) *callee {
	variable := s.model.Speck.State[index]
	name := cmp.Or(sh.site.Views[index], ir.SnakeCase("view_"+variable.Name))
	if sh.site.Hidden[index] || slices.Contains(sh.site.Methods, name) {
		return nil
	}
	c := s.query(sh, name, variable.Type, s.model.State[index].Sort, func() string { return viewLines(sh, variable) })
	sh.isWide = sh.isWide || c != nil && c.result != nil && c.result.isWide
	return c
}

func (s *session) readHint(sh *shape) *callee {
	return s.query(sh, "invariant", ir.Bool, term.Bool, func() string { return "" })
}
