package survey

import (
	"math"
	"math/big"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// certainty says how much of a value rustc's lints might know at compile time.
type certainty uint8

const (
	variable      certainty = iota
	someConstant            // they may know it, but the walk does not
	exactConstant           // it is constant.number
)

type constant struct {
	certainty certainty
	number    int64
}

// storedConstant is what was last put in a field, by name, of any struct in a local.
type storedConstant struct {
	field string
	constant
}

// fits reports whether a constant, if it is one, surely lies in the range of t. An undecided literal falls back to i32.
func (c constant) fits(t *Type) bool {
	width, signed := t.width(), t.IsSigned()
	if t == anyInteger {
		width, signed = 32, true
	}
	switch {
	case c.certainty != exactConstant:
		return c.certainty == variable
	case width == 0:
		return c.number >= 0 && c.number <= math.MaxInt8
	case signed:
		return c.number>>(width-1) == c.number>>63
	default:
		return c.number >= 0 && c.number>>width == 0
	}
}

func (w *walker) number(n *rust.Node, want *Type) value {
	written, t := n.Number(), anyInteger
	if n.Kind() == rust.FloatLiteral {
		t = anyFloat
	}
	switch {
	case written.Suffix != "":
		t = primitive(written.Suffix)
	case want != nil && t.agrees(want):
		t = want
	}
	if t.IsFloat() {
		return value{typ: t}
	}
	v := value{typ: t, constant: constant{certainty: someConstant}}
	if number, ok := written.Int64(); ok {
		v.constant = constant{exactConstant, number}
	}
	if t != anyInteger && !v.fits(t) && (v.certainty == exactConstant || !t.Is("u64", "u128", "i128")) {
		w.doubt(folded, n)
	}
	return v
}

func (w *walker) namedConstant(item *rust.Node) value {
	v := value{typ: w.typeOf(item.Field(rust.RoleType))}
	if init := item.Field(rust.RoleValue); init.Kind() == rust.IntegerLiteral {
		v.constant = w.number(init, v.typ).constant
	} else if !v.typ.IsFloat() && !v.typ.IsBool() {
		v.certainty = someConstant
	}
	return v
}

// remember notes what is stored in a local, or in the named field of a struct that is one.
func (w *walker) remember(place *rust.Node, c constant) {
	switch place.Kind() {
	case rust.Identifier:
		if l := w.lookUp(place.Text()); l != nil {
			l.constant = c
		}
	case rust.FieldExpression:
		w.remember(place.Last(), c)
	case rust.FieldIdentifier:
		w.stored = append(w.stored, storedConstant{place.Text(), c})
	}
}

// constantAt returns what is known of a field of a struct of which whole is known.
func (w *walker) constantAt(field *rust.Node, whole constant) constant {
	found := 0
	for _, s := range w.stored {
		if s.field == field.Last().Text() && s.certainty != variable {
			whole = s.constant
			found++
		}
	}
	if found > 1 || found == 0 && whole.certainty != variable {
		return constant{certainty: someConstant}
	}
	return whole
}

func (w *walker) unary(n *rust.Node, want *Type) value {
	if n.Operator() == "*" {
		v := w.expression(n.Child(0), nil)
		w.touch(v, false)
		return dereferenced(v)
	}
	v := byValue(w.operand(n.Child(0), want))
	switch {
	case v.certainty == variable:
	case n.Operator() == "-" && v.certainty == exactConstant:
		v.number = -v.number
	default:
		v.constant = constant{certainty: someConstant}
		if n.Operator() == "-" {
			w.doubt(folded, n)
		}
	}
	if n.Operator() == "-" && v.typ.width() > 0 && !v.typ.IsSigned() {
		w.doubt(mismatch, n)
	}
	return v
}

// byValue gives the operand of an operator, which may be a reference, its referent's type.
func byValue(v value) value { return value{typ: v.typ.referent(), constant: v.constant} }

func isShift(operator string) bool { return operator == "<<" || operator == ">>" }

func (w *walker) binary(n *rust.Node, want *Type) value {
	switch operator := n.Operator(); rust.BinaryPrecedence(operator) {
	case rust.Conjoining, rust.Disjoining:
		w.expect(w.operand(n.Child(0), boolType), boolType)
		diverged := w.diverged
		w.expect(w.operand(n.Child(1), boolType), boolType)
		w.diverged = diverged
		return value{typ: boolType}
	case rust.Comparing:
		w.comparison(n)
		return value{typ: boolType}
	default:
		if !want.IsNumber() {
			want = nil
		}
		left := byValue(w.operand(n.Child(0), want))
		if want = left.typ; isShift(operator) || !want.IsNumber() {
			want = nil
		}
		right := byValue(w.operand(n.Child(1), want))
		t := left.typ
		if want != nil {
			t = w.common(n, left, right)
		}
		return value{typ: t, constant: w.fold(n, operator, t, left.constant, right.constant)}
	}
}

func (w *walker) comparison(n *rust.Node) {
	left := w.expression(n.Child(0), nil)
	w.touch(left, false)
	right := w.expression(n.Child(1), left.typ)
	w.touch(right, false)
	if left.typ.Is("String") || right.typ.Is("String") { // a String compares with a &str
		return
	}
	t := w.common(n, left, right)
	if t.Known() && !w.Implements(t, "PartialEq") {
		w.doubt(unbound, nil)
	}
	if !t.Known() && (!left.fits(anyInteger) || !right.fits(anyInteger)) {
		w.doubt(folded, n)
	}
}

// common returns the one type of both operands of n.
func (w *walker) common(n *rust.Node, left, right value) *Type {
	w.expect(left, right.typ)
	if !left.typ.isLiteral() || right.typ.isLiteral() {
		return better(left.typ, right.typ)
	}
	if right.typ.width() > 0 && !left.fits(right.typ) {
		w.doubt(folded, n)
	}
	if w.recording && right.typ != nil {
		w.survey.types[n.Child(0)] = right.typ
	}
	return right.typ
}

// fold returns what is known of the result of the operation n, and doubts one that a lint might see panic.
func (w *walker) fold(n *rust.Node, operator string, t *Type, left, right constant) constant {
	divides := operator == "/" || operator == "%"
	switch {
	case t.IsFloat() || right.certainty == variable:
		return constant{}
	case divides && right.number == 0, isShift(operator) && (right.certainty != exactConstant || right.number>>3 != 0):
		w.doubt(folded, n)
		return constant{}
	case left.certainty == variable:
		return constant{}
	}
	result := constant{certainty: someConstant}
	if left.certainty == exactConstant && right.certainty == exactConstant {
		result = calculate(operator, big.NewInt(left.number), big.NewInt(right.number))
	}
	if t == anyInteger {
		t = nil // any integer type may come of it
	}
	if !result.fits(t) {
		w.doubt(folded, n)
	}
	return result
}

func calculate(operator string, a, b *big.Int) constant {
	switch operator {
	case "+":
		a.Add(a, b)
	case "-":
		a.Sub(a, b)
	case "*":
		a.Mul(a, b)
	case "/":
		a.Quo(a, b)
	case "%":
		a.Rem(a, b)
	default:
		return constant{certainty: someConstant}
	}
	if !a.IsInt64() {
		return constant{certainty: someConstant}
	}
	return constant{exactConstant, a.Int64()}
}

func (w *walker) cast(n *rust.Node) value {
	to := w.typeOf(n.Last())
	var want *Type
	if source := n.Child(0).Unparenthesized(); source.Kind() == rust.IntegerLiteral || source.Kind() == rust.UnaryExpression {
		want = to // only a literal takes its type from a cast
	}
	v := w.operand(n.Child(0), want)
	if v.typ == anyInteger && !v.fits(anyInteger) {
		w.doubt(folded, n)
	}
	switch {
	case to.IsFloat():
		v.constant = constant{}
	case !v.fits(to) || n.Child(0).Kind() == rust.BooleanLiteral:
		v.constant = constant{certainty: someConstant}
	}
	return value{typ: to, constant: v.constant}
}
