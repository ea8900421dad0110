package survey

import "github.com/lagrangia/lagrangia/harness/rust"

// block walks a block. A want of unitType says that no value is needed; nil, that one of an unknown type may be.
func (w *walker) block(n *rust.Node, want *Type) value {
	depth, outer, unreachable := len(w.scope), w.statement, w.diverged
	w.diverged = false // a block needs its value even where it cannot be reached
	statements, tail := n.Children(), n.Last().Value()
	if tail != nil {
		statements = statements[:len(statements)-1]
	}
	for _, s := range statements {
		w.statement = s
		w.stepUnlessIdle(s)
	}
	var result value
	switch {
	case tail != nil:
		w.statement = tail
		result = w.operand(tail, want)
		w.expect(result, want)
	case !w.diverged && want != unitType:
		w.doubt(valueless, n)
	}
	w.leave(depth)
	w.statement, w.diverged = outer, w.diverged || unreachable
	return result
}

func (w *walker) step(s *rust.Node) {
	switch s.Kind() {
	case rust.LetDeclaration:
		w.let(s)
	case rust.ExpressionStatement:
		var want *Type
		if !s.HasToken(";") {
			want = unitType
		}
		w.operand(s.Child(0), want)
	case rust.MacroInvocation:
		w.macro(s, nil)
	case rust.EmptyStatement, rust.ConstItem, rust.FunctionItem, rust.UseDeclaration: // a use of one is doubted
	default: // another item, a label or an attribute, which the walk does not follow
		w.doubt(unbound, w.whole)
	}
}

func (w *walker) let(s *rust.Node) {
	pattern, init, written := s.Field(rust.RolePattern), s.Field(rust.RoleValue), s.Field(rust.RoleType)
	declared := w.typeOf(written)
	w.needTypes(written)
	v := value{typ: declared}
	if init == nil {
		w.doubt(uninferred, w.whole) // every path must still assign it
	} else if v = w.expression(init, declared); pattern.Kind() == rust.Identifier {
		v = w.take(v)
	}
	if init != nil {
		w.expect(v, declared)
	}
	if written != nil {
		v.typ = better(declared, v.typ)
	} else if v.typ == anyInteger && !v.fits(anyInteger) {
		w.doubt(folded, w.whole)
	}
	if otherwise := s.Field(rust.RoleAlternative); otherwise != nil {
		before := w.flow
		w.diverged = false
		if w.block(otherwise, nil); !w.diverged {
			w.doubt(valueless, s)
		}
		w.flow = before
	}
	first := len(w.scope)
	w.bind(pattern, v, s.Find(rust.MutableSpecifier) != nil)
	if !declared.Known() && !v.typ.Known() && TakesTypeFromContext(init) {
		w.doubt(uninferred, s)
		for i := first; i < len(w.scope); i++ {
			w.scope[i].open = len(w.doubts)
		}
	}
}

// TakesTypeFromContext reports whether an expression's type may be decided by how its value is used.
func TakesTypeFromContext(e *rust.Node) bool {
	return e.Kind() == rust.ClosureExpression || e.Any(func(n *rust.Node) bool {
		switch n.Text() {
		case "new", "default", "with_capacity", "None", "Ok", "Err", "vec", "collect", "into", "try_into", "parse",
			"sum", "product", "from_iter":
			return true
		}
		return n.Kind() == rust.ArrayExpression && n.Last() == nil
	})
}

// needTypes doubts the names in a written type that are not declared.
func (w *walker) needTypes(written *rust.Node) {
	written.Walk(func(n *rust.Node) bool {
		if n.Kind() == rust.TypeIdentifier && !w.resolves(n.Text()) {
			w.doubt(unbound, n)
		}
		return n.Kind() != rust.ScopedTypeIdentifier
	})
}

// bind declares the locals of a pattern that v is matched against.
func (w *walker) bind(pattern *rust.Node, v value, mutable bool) {
	switch pattern.Kind() {
	case rust.Identifier, rust.ShorthandFieldIdentifier:
		if name := pattern.Text(); name[0] < 'A' || name[0] > 'Z' { // else a constant or a variant
			w.declare(pattern, w.take(v), mutable)
		}
	case rust.MutPattern:
		w.bind(pattern.Last(), v, true)
	case rust.RefPattern:
		w.bind(pattern.Last(), w.borrow(v, pattern.Last().Kind() == rust.MutPattern), false)
	case rust.ReferencePattern:
		w.bind(pattern.Last(), value{typ: v.typ.Arg(0), loans: v.loans}, false)
	case rust.Parameter:
		v.typ = w.typeOf(pattern.Last())
		w.bind(pattern.Field(rust.RolePattern), v, pattern.Find(rust.MutableSpecifier) != nil)
	case rust.OrPattern:
		w.bind(pattern.Child(0), v, false)
	case rust.CapturedPattern, rust.MatchPattern:
		w.bind(pattern.Child(0), v, false)
		if pattern.Kind() == rust.CapturedPattern {
			w.bind(pattern.Last(), v, false)
		}
	case rust.TuplePattern, rust.SlicePattern, rust.TupleStructPattern, rust.StructPattern:
		w.destructure(pattern, v)
	}
}

func (w *walker) destructure(pattern *rust.Node, v value) {
	whole, parts := v.typ.referent(), pattern.Children()
	if pattern.Field(rust.RoleType) != nil {
		parts = parts[1:]
	}
	for i, part := range parts {
		inner, mutable := v, false
		inner.typ = nil
		switch head := pattern.Child(0).Text(); {
		case part.Kind() == rust.FieldPattern:
			_, inner.typ = w.field(whole, part.Name())
			if mutable = part.Find(rust.MutableSpecifier) != nil; part.HasToken("ref") {
				inner = w.borrow(inner, mutable)
			}
			part = part.Last()
		case pattern.Kind() == rust.TuplePattern && whole.Is(tuple) && len(whole.Args) == len(parts):
			inner.typ = whole.Arg(i)
		case pattern.Kind() == rust.TupleStructPattern && (head == "Some" || head == "Ok"):
			inner.typ = whole.Arg(0)
		case pattern.Kind() == rust.TupleStructPattern && head == "Err":
			inner.typ = whole.Arg(1)
		}
		if v.typ.isRef() {
			inner.typ = reference(inner.typ, v.typ.Is(mutRef))
		}
		w.bind(part, inner, mutable)
	}
}

// condition walks the condition of an if, a while or an arm, and declares what it binds.
func (w *walker) condition(n *rust.Node) {
	outer := w.statement
	w.statement = n
	if n.Kind() == rust.LetCondition {
		w.bind(n.Field(rust.RolePattern), w.expression(n.Field(rust.RoleValue), nil), false)
	} else {
		w.expect(w.operand(n, boolType), boolType)
	}
	w.statement = outer
}

func (w *walker) ifElse(n *rust.Node, want *Type) value {
	depth := len(w.scope)
	w.condition(n.Field(rust.RoleCondition))
	before := w.flow
	otherwise := n.Field(rust.RoleAlternative)
	if otherwise == nil {
		if want != unitType {
			w.doubt(valueless, n)
		}
		want = unitType
	}
	result := w.block(n.Field(rust.RoleConsequence), want)
	w.leave(depth)
	after := w.flow
	w.flow = before
	if otherwise != nil {
		result = w.join(result, w.operand(otherwise.Child(0), better(want, result.typ)))
	}
	w.flow = merge(after, w.flow)
	return result
}

// join returns the value of a choice between two.
func (w *walker) join(a, b value) value {
	w.expect(b, a.typ)
	joined := value{typ: better(a.typ, b.typ), loans: a.loans | b.loans, exclusive: a.exclusive || b.exclusive}
	if joined.typ == anyInteger && (!a.fits(anyInteger) || !b.fits(anyInteger)) {
		w.doubt(folded, w.statement)
	}
	return joined
}

func (w *walker) match(n *rust.Node, want *Type) value {
	subject := w.expression(n.Field(rust.RoleValue), nil)
	w.touch(subject, false)
	before, after := w.flow, flow{diverged: true}
	var result value
	for _, arm := range n.Field(rust.RoleBody).Children() {
		depth, pattern := len(w.scope), arm.Field(rust.RolePattern)
		w.flow = before
		w.bind(pattern, subject, false)
		if guard := pattern.Field(rust.RoleCondition); guard != nil {
			w.condition(guard)
		}
		v := w.operand(arm.Last(), better(want, result.typ))
		w.expect(v, want)
		result = w.join(result, v)
		w.leave(depth)
		after = merge(after, w.flow)
	}
	w.flow = after
	return result
}

func (w *walker) loop(n *rust.Node, want *Type) value {
	depth, outerSlots, outerEscaped := len(w.scope), w.slots, w.escaped
	var items value
	if n.Kind() == rust.ForExpression {
		items = w.operand(n.Field(rust.RoleValue), nil)
		outerSlots |= w.hold(items)
	}
	before := w.flow
	w.escaped = 0
	switch n.Kind() {
	case rust.ForExpression:
		w.bind(n.Field(rust.RolePattern), value{typ: itemOf(items.typ), loans: items.loans, exclusive: items.exclusive}, false)
	case rust.WhileExpression:
		w.condition(n.Field(rust.RoleCondition))
	default:
		if want != unitType {
			w.doubt(valueless, n) // its breaks decide its type
		}
		want = unitType
	}
	w.block(n.Last(), unitType)
	w.flow = merge(flow{dead: before.dead | w.escaped, diverged: before.diverged}, w.flow)
	if w.dead&outerSlots&^before.dead != 0 { // the next round might use it
		w.doubt(conflict, n)
	}
	if want != unitType {
		w.doubt(valueless, n)
	}
	w.escaped |= outerEscaped
	w.leave(depth)
	return value{}
}

// itemOf returns the type of what a for loop over the given type yields.
func itemOf(over *Type) *Type {
	switch whole := over.referent(); {
	case over.Is(iterator) || over.isList() || over.isSet():
		return over.Arg(0)
	case whole.isList() || whole.isSet():
		return generic(over.Name, whole.Arg(0))
	case over.isRef() && whole.isMap():
		return generic(tuple, reference(whole.Arg(0), false), generic(over.Name, whole.Arg(1)))
	default:
		return nil
	}
}

// closure walks a closure whose parameters take the given value.
func (w *walker) closure(n *rust.Node, argument value, want *Type) (closure, result value) {
	depth, before, nested := len(w.scope), w.flow, w.inClosure
	closure.loans = w.placesIn(n)
	written := w.hold(closure) // a write in the body breaks this borrow
	for _, param := range n.Field(rust.RoleParameters).Children() {
		w.bind(param, argument, false)
	}
	w.inClosure = true
	result = w.operand(n.Last(), want)
	w.expect(result, want)
	closure.exclusive = w.dead&written != 0
	w.leave(depth)
	if w.dead&w.slots&^before.dead != 0 { // it may run more than once
		w.doubt(conflict, n)
	}
	w.diverged, w.inClosure = before.diverged, nested
	return closure, result
}

// placesIn returns the places of the enclosing scope that are named in n.
func (w *walker) placesIn(n *rust.Node) regions {
	var places regions
	n.Walk(func(part *rust.Node) bool {
		if part.Kind() == rust.FieldExpression && part.Child(0).Kind() == rust.Self {
			if at, _ := w.field(w.selfType(), part.Last().Text()); at >= 0 {
				places |= fieldRegion(at)
				return false
			}
		}
		if part.Kind() == rust.Identifier || part.Kind() == rust.Self {
			if l := w.lookUp(part.Text()); l != nil {
				places |= l.region | l.loans
			}
		}
		return true
	})
	return places
}

func (w *walker) selfType() *Type {
	if self := w.lookUp("self"); self != nil {
		return self.typ.referent()
	}
	return nil
}

func fieldRegion(position int) regions { return 1 << (position % 32) }
