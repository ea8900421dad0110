package survey

import (
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// passing is how a method takes its receiver.
type passing uint8

const (
	byReference passing = iota
	byMutableReference
	byMove
)

// signature is what is known of a function or a method. A closure among the arguments takes a closureParam and
// returns the type that stands for it in params.
type signature struct {
	receiver     passing
	params       []*Type
	closureParam *Type
	result       *Type
}

func (w *walker) call(n *rust.Node, want *Type) value {
	callee, arguments := n.Child(0), n.Last().Children()
	var turbofish *Type
	if callee.Kind() == rust.GenericFunction {
		w.needTypes(callee.Last())
		callee, turbofish = callee.Child(0), w.typeOf(callee.Last().Child(0))
	}
	depth := len(w.scope)
	defer w.leave(depth)
	if callee.Kind() == rust.FieldExpression {
		return w.method(callee, arguments, turbofish)
	}
	s := w.functionSignature(callee, want)
	result, first := w.arguments(arguments, s)
	result.typ = s.result
	result.constant = constant{} // the lints do not look into calls
	if name := callee.Text(); (name == "Some" || name == "Ok") && !s.result.Arg(0).Known() {
		result.typ = generic(s.result.Name, append([]*Type{first.typ}, s.result.Args[1:]...)...)
	}
	return result
}

// arguments walks the arguments of a call. It returns what they hold together, and the first or, for a closure,
// its result.
func (w *walker) arguments(arguments []*rust.Node, s signature) (all, first value) {
	var held uint64
	for i, argument := range arguments {
		var want *Type
		if i < len(s.params) {
			want = s.params[i]
		}
		var v, outcome value
		if argument.Kind() == rust.ClosureExpression {
			v, outcome = w.closure(argument, value{typ: s.closureParam}, want)
		} else {
			v = w.operand(argument, want)
			w.expect(v, want)
			outcome = v
		}
		if v.typ == anyInteger && !v.fits(nil) { // its type is not known, so it may be small
			w.doubt(folded, argument)
		}
		if i == 0 {
			first = outcome
		}
		held |= w.hold(v)
		all.gather(v)
	}
	w.needAlive(held)
	return all, first
}

func (w *walker) functionSignature(callee *rust.Node, want *Type) signature {
	owner, name := "", callee.Text()
	switch {
	case callee.Kind() == rust.ScopedIdentifier:
		owner, name = w.qualifier(callee), callee.Last().Text()
	case name == "Some":
		return signature{params: []*Type{want.Arg(0)}, result: generic("Option", want.Arg(0))}
	case name == "Ok" || name == "Err":
		if !want.Is("Result") || len(want.Args) != 2 {
			want = generic("Result", nil, nil)
		}
		if name == "Ok" {
			return signature{params: want.Args[:1], result: want}
		}
		return signature{params: want.Args[1:], result: want}
	default:
		w.touch(w.expression(callee, nil), false)
	}
	if function := w.functions[member{owner, name}]; function != nil {
		return w.declaredSignature(function, owner)
	}
	if owner == "" {
		owner = name
	}
	switch t, declared := primitive(owner), w.Types[owner]; {
	case t.IsNumber() && name == "try_from":
		return signature{result: generic("Result", t, unitType)}
	case t.IsNumber() && name == "from":
		return signature{result: t}
	case owner == "String" && (name == "new" || name == "from"):
		return signature{result: stringType}
	case declared != nil && name[0] <= 'Z': // a variant or a tuple struct
		return signature{result: declared.self}
	case want.Is(owner) && (name == "new" || name == "from"):
		return signature{result: want}
	}
	return signature{}
}

func (w *walker) declaredSignature(function *rust.Node, owner string) signature {
	s := signature{result: unitType}
	if result := function.Field(rust.RoleReturnType); result != nil {
		s.result = w.TypeOf(result, owner)
	}
	for _, param := range function.Field(rust.RoleParameters).Children() {
		switch {
		case param.Kind() == rust.Parameter:
			s.params = append(s.params, w.TypeOf(param.Field(rust.RoleType), owner))
		case param.Kind() != rust.SelfParameter:
		case !param.HasToken("&"):
			s.receiver = byMove
		case param.Find(rust.MutableSpecifier) != nil:
			s.receiver = byMutableReference
		}
	}
	return s
}

func (w *walker) method(callee *rust.Node, arguments []*rust.Node, turbofish *Type) value {
	name := callee.Last().Text()
	receiver := w.expression(callee.Child(0), nil)
	t := receiver.typ.referent()
	var s signature
	switch {
	case t.isLiteral():
		w.doubt(uninferred, callee)
	case t != nil && w.functions[member{t.Name, name}] != nil:
		s = w.declaredSignature(w.functions[member{t.Name, name}], t.Name)
	case name == "clone" && t.Known() && !w.Implements(t, "Clone"), name != "clone" && t != nil && w.Types[t.Name] != nil:
		w.doubt(unbound, callee.Last())
	default:
		s = standardMethod(t, name, turbofish)
	}

	// A receiver that is borrowed mutably can still be read while the arguments are evaluated.
	place := through(receiver)
	place.readOnly = place.readOnly && t != nil
	var self value
	if s.receiver == byMove && !receiver.typ.isRef() {
		self = w.take(receiver)
	} else {
		self = w.borrow(place, false)
	}
	held := w.hold(value{loans: self.loans, exclusive: self.exclusive})
	result, first := w.arguments(arguments, s)
	w.needAlive(held)
	if s.receiver == byMutableReference {
		if result.loans&place.region != 0 {
			w.doubt(conflict, w.statement)
		}
		w.needDisjoint(callee.Child(0), place)
		self = w.borrow(place, true)
	}
	if t.isMap() || t.isSet() { // the result does not borrow the key
		result = value{}
	}
	result.gather(self)
	result.typ, result.constant = s.result, constant{}
	if name == "map" && t.Is(iterator, "Option") {
		result.typ = generic(t.Name, first.typ)
	}
	return result
}

// macro walks the input of a macro, which is only tokens, for the names in it.
func (w *walker) macro(n *rust.Node, want *Type) value {
	var result value
	name := n.Child(0).Text()
	w.tokens(n.Last(), name == "vec")
	switch name {
	case "panic", "unreachable", "todo", "unimplemented":
		w.diverged = true
	case "format":
		result.typ = stringType
	case "matches":
		result.typ = boolType
	case "vec":
		if want.Is("Vec") {
			result.typ = want
		}
	case "assert", "assert_eq", "assert_ne", "debug_assert", "debug_assert_eq", "debug_assert_ne",
		"print", "println", "eprint", "eprintln", "write", "writeln":
	default:
		w.doubt(unbound, w.whole) // it may do anything to the names around it
	}
	return result
}

func (w *walker) tokens(tree *rust.Node, moves bool) {
	for i, token := range tree.Children() {
		before, after := tree.Child(i-1).Text(), tree.Child(i+1).Text()
		switch token.Kind() {
		case rust.TokenTree:
			w.tokens(token, moves)
		case rust.StringLiteral:
			for _, name := range Placeholders(token.Text()) {
				w.touch(w.name(rust.NewLeaf(rust.Identifier, name), nil), false)
			}
		case rust.Identifier, rust.Self:
			if before == "." || before == "::" || after == "!" || after == ":" || token.Text() == "else" {
				continue
			}
			v := w.name(token, nil)
			if v.certainty != variable && (isArithmetic(before) || isArithmetic(after)) {
				w.doubt(folded, w.whole)
			}
			if field := tree.Child(i + 2); token.Kind() == rust.Self && after == "." && tree.Child(i+3).Operator() != "(" {
				if at, _ := w.field(w.selfType(), field.Text()); at >= 0 {
					v.region = fieldRegion(at)
				} else {
					w.doubt(unbound, field)
				}
			}
			if moves && after != "." && before != "&" {
				w.take(v)
			} else {
				w.touch(v, false)
			}
		}
	}
}

func isArithmetic(token string) bool { return len(token) == 1 && strings.ContainsAny(token, "+-*/%") }

// Placeholders returns the names that a string literal would capture if it were a format string.
func Placeholders(literal string) []string {
	var names []string
	for rest, found := literal, true; found; {
		if _, rest, found = strings.Cut(rest, "{"); strings.HasPrefix(rest, "{") {
			rest = rest[1:]
		} else if end := strings.IndexAny(rest, ":}"); found && end > 0 && rest[0] > '9' {
			names = append(names, rest[:end])
		}
	}
	return names
}
