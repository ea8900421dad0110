package survey

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// operand walks an expression whose value is used up.
func (w *walker) operand(n *rust.Node, want *Type) value { return w.take(w.expression(n, want)) }

// expression walks an expression. If that is a place, nothing has been done with the place yet.
func (w *walker) expression(n *rust.Node, want *Type) value {
	v := w.evaluate(n, want)
	if w.hasDestructor && v.loans != 0 && v.typ.mayBorrow() && !v.typ.isRef() {
		w.doubt(conflict, w.whole) // it may use its borrow once more when it is dropped
	}
	if w.recording {
		w.survey.types[n] = v.typ
	}
	return v
}

func (w *walker) evaluate(n *rust.Node, want *Type) value {
	switch n.Kind() {
	case rust.IntegerLiteral, rust.FloatLiteral:
		return w.number(n, want)
	case rust.BooleanLiteral:
		return value{typ: boolType}
	case rust.StringLiteral, rust.RawStringLiteral, rust.CharLiteral:
		if n.Text()[0] == '"' {
			return value{typ: strRef}
		}
		return value{}
	case rust.UnitExpression:
		return value{typ: unitType}
	case rust.Identifier, rust.Self:
		return w.name(n, want)
	case rust.ScopedIdentifier:
		return w.path(n)
	case rust.ParenthesizedExpression:
		return w.expression(n.Child(0), want)
	case rust.FieldExpression:
		return w.member(n)
	case rust.IndexExpression:
		return w.index(n)
	case rust.ReferenceExpression:
		return w.borrow(w.expression(n.Last(), want.Arg(0)), n.Find(rust.MutableSpecifier) != nil)
	case rust.UnaryExpression:
		return w.unary(n, want)
	case rust.BinaryExpression:
		return w.binary(n, want)
	case rust.AssignmentExpression, rust.CompoundAssignmentExpr:
		return w.assignment(n)
	case rust.TypeCastExpression:
		return w.cast(n)
	case rust.CallExpression:
		return w.call(n, want)
	case rust.MacroInvocation:
		return w.macro(n, want)
	case rust.StructExpression:
		return w.structure(n)
	case rust.TupleExpression, rust.ArrayExpression, rust.RangeExpression:
		return w.sequence(n, want)
	default:
		return w.control(n, want)
	}
}

func (w *walker) control(n *rust.Node, want *Type) value {
	switch n.Kind() {
	case rust.Block:
		return w.block(n, want)
	case rust.IfExpression:
		return w.ifElse(n, want)
	case rust.MatchExpression:
		return w.match(n, want)
	case rust.ForExpression, rust.WhileExpression, rust.LoopExpression:
		return w.loop(n, want)
	case rust.ClosureExpression:
		closure, _ := w.closure(n, value{}, nil)
		return closure
	case rust.TryExpression:
		v := w.operand(n.Child(0), nil)
		if w.inClosure || w.result != nil && (!w.result.Is("Result", "Option") || v.typ != nil && v.typ.Name != w.result.Name) {
			w.doubt(mismatch, n)
		}
		v.typ = v.typ.Arg(0)
		return v
	case rust.ReturnExpression:
		returned, result := value{typ: unitType}, w.result
		if w.inClosure {
			result = nil
			w.doubt(mismatch, n)
		}
		if n.Child(0) != nil {
			returned = w.operand(n.Child(0), result)
		}
		w.expect(returned, result)
		w.diverged = true
	case rust.BreakExpression, rust.ContinueExpression:
		if n.Last().Kind().IsExpression() {
			w.operand(n.Last(), nil)
		}
		w.escaped |= w.dead
		w.diverged = true
	case rust.GenericFunction:
		w.expression(n.Child(0), nil)
	case rust.AttributeItem:
	default:
		w.doubt(unbound, w.whole)
	}
	return value{}
}

func (w *walker) name(n *rust.Node, want *Type) value {
	if l := w.lookUp(n.Text()); l != nil {
		w.mention(n, l)
		w.needAlive(l.slot)
		return l.value
	}
	switch item := w.constants[member{name: n.Text()}]; {
	case item != nil:
		return w.namedConstant(item)
	case n.Text() == "None":
		return value{typ: generic("Option", want.Arg(0))}
	case !w.resolves(n.Text()):
		w.doubt(unbound, n)
		return value{constant: constant{certainty: someConstant}} // it may be a const within the function
	}
	return value{}
}

// qualifier returns the name before the last :: of a path, and doubts a path that starts with an unknown name.
func (w *walker) qualifier(path *rust.Node) string {
	first := path
	for first.Child(0) != nil {
		first = first.Child(0)
	}
	if first.Kind() != rust.Crate && !w.resolves(first.Text()) {
		w.doubt(unbound, first)
	}
	if name := path.Field(rust.RolePath).LastName(); name != "Self" {
		return name
	}
	return w.survey.Owner
}

func (w *walker) path(n *rust.Node) value {
	owner, name := w.qualifier(n), n.Last().Text()
	if item := w.constants[member{owner, name}]; item != nil {
		return w.namedConstant(item)
	}
	switch t, declared := primitive(owner), w.Types[owner]; {
	case declared != nil && slices.Contains(declared.Variants, name):
		return value{typ: declared.self}
	case declared != nil:
		w.doubt(unbound, n)
	case t.IsNumber() && (name == "MAX" || name == "MIN"):
		return value{typ: t, constant: constant{certainty: someConstant}}
	}
	return value{}
}

func (w *walker) member(n *rust.Node) value {
	base, name := n.Child(0), n.Last()
	v := through(w.expression(base, nil))
	whole := v.typ
	at, typ := w.field(whole, name.Text())
	switch {
	case at >= 0 && v.region == wholeSelf:
		v.region = fieldRegion(at)
	case at < 0 && name.Kind() == rust.IntegerLiteral:
		if whole.Is(tuple) {
			typ = whole.Arg(int(name.Text()[0] - '0'))
		}
	case at < 0 && whole != nil:
		w.doubt(unbound, n)
	}
	if whole == nil {
		v.readOnly = false // it may be a reference
	}
	if !v.borrowed {
		v.constant = w.constantAt(n, v.constant)
	}
	v.typ = typ
	return v
}

func (w *walker) index(n *rust.Node) value {
	v := through(w.expression(n.Child(0), nil))
	var want, element *Type
	switch {
	case v.typ.isMap():
		want, element = reference(v.typ.Arg(0), false), v.typ.Arg(1)
	case v.typ.isList() && n.Last().Kind() != rust.RangeExpression:
		want, element = usizeType, v.typ.Arg(0)
	}
	depth := len(w.scope)
	held := w.hold(value{loans: v.region})
	at := w.operand(n.Last(), want)
	w.expect(at, want)
	w.needAlive(held)
	w.leave(depth)
	if want == nil && at.certainty != variable { // it may be an array, whose length the lint knows
		w.doubt(folded, n)
	}
	v.typ, v.borrowed, v.constant = element, true, constant{}
	return v
}

func (w *walker) assignment(n *rust.Node) value {
	target := n.Child(0)
	if target.Kind() == rust.Identifier && n.Kind() == rust.AssignmentExpression {
		if l := w.lookUp(target.Text()); l != nil && l.loans == 0 { // assigning brings a moved local back
			source, place := l.typ, l.value
			w.mention(target, l)
			v := w.operand(n.Last(), source)
			w.dead &^= place.slot
			return w.store(n, place, v)
		}
	}
	place := w.expression(target, nil)
	if target.Kind() != rust.Identifier && target.Kind() != rust.FieldExpression || w.indexes(target) {
		w.needDisjoint(target, place)
	}
	want := place.typ
	if n.Kind() == rust.CompoundAssignmentExpr && (!want.IsNumber() || isShift(n.Operator()[:2])) {
		want = nil
	}
	v := w.operand(n.Last(), want)
	if n.Kind() == rust.CompoundAssignmentExpr {
		w.expect(through(v), want)
		operator := n.Operator()
		v = value{constant: w.fold(n, operator[:len(operator)-1], place.typ, place.constant, v.constant)}
	}
	return w.store(n, place, v)
}

func (w *walker) store(n *rust.Node, place, v value) value {
	w.expect(v, place.typ)
	w.write(place)
	if v.loans != 0 && v.typ.mayBorrow() && place.typ.mayBorrow() {
		w.doubt(conflict, w.whole) // the place takes on loans, which the walk does not follow
	}
	if !place.borrowed {
		w.remember(n.Child(0), v.constant)
	}
	return value{typ: unitType}
}

func (w *walker) indexes(place *rust.Node) bool {
	for place.Kind() == rust.FieldExpression {
		place = place.Child(0)
	}
	return place.Kind() == rust.IndexExpression
}

// needDisjoint doubts a written place, such as v[v.len() - 1], whose index reads what is being written.
func (w *walker) needDisjoint(target *rust.Node, place value) {
	for part := target; part.Child(0) != nil; part = part.Child(0) {
		if part.Kind() == rust.IndexExpression && w.placesIn(part.Last())&place.region != 0 {
			w.doubt(conflict, target)
		}
	}
}

func (w *walker) structure(n *rust.Node) value {
	head := n.Field(rust.RoleName)
	w.needTypes(head)
	result := value{typ: w.typeOf(head)}
	if head.Kind() == rust.ScopedTypeIdentifier { // perhaps a variant that is named like a struct
		result.typ = nil
	}
	var held uint64
	defer w.leave(len(w.scope))
	for _, init := range n.Last().Children() {
		var want *Type
		if init.Kind() != rust.BaseFieldInitializer {
			name := init.Field(rust.RoleField)
			if name == nil {
				name = init.Last()
			}
			var at int
			if at, want = w.field(result.typ, name.Text()); at < 0 && result.typ != nil {
				w.doubt(unbound, name)
			}
		}
		v := w.operand(init.Last(), want)
		w.expect(v, want)
		result.gather(v)
		held |= w.hold(v)
		if init.Kind() == rust.FieldInitializer {
			w.remember(init.Field(rust.RoleField), v.constant)
		}
	}
	w.needAlive(held)
	return result
}

func (w *walker) sequence(n *rust.Node, want *Type) value {
	var result value
	var element *Type
	var types []*Type
	for i, part := range n.Children() {
		switch {
		case n.Kind() == rust.TupleExpression:
			element = want.Arg(i)
		case n.RoleOf(i) == rust.RoleLength:
			element = usizeType
			w.doubt(mismatch, n) // the length is part of the type
		}
		v := w.operand(part, element)
		w.expect(v, element)
		if v.typ == anyInteger && !v.fits(anyInteger) {
			w.doubt(folded, w.statement)
		}
		result.gather(v)
		element = better(element, v.typ)
		types = append(types, v.typ)
	}
	switch n.Kind() {
	case rust.TupleExpression:
		result.typ = generic(tuple, types...)
	case rust.RangeExpression:
		result.typ = generic(iterator, element)
	}
	return result
}

// gather makes v hold whatever part holds.
func (v *value) gather(part value) {
	if part.typ.mayBorrow() {
		v.loans |= part.loans
		v.exclusive = v.exclusive || part.exclusive
	}
	if part.certainty != variable {
		v.constant = constant{certainty: someConstant}
	}
}
