package oracle

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// typed is a type of the spec beside the Rust type that stands for it, with aliases followed.
type typed struct {
	*ir.Type
	written  *rust.Node // nil where it is not known
	declared            // the candidate's struct or enum, if it is one
}

func (t *testWriter) typed(of *ir.Type, written *rust.Node) typed {
	for range len(t.types) {
		if target := aliased(t.lookUp(lastName(written)).item); target != nil && written.Kind() != rust.GenericType {
			written = target
		}
	}
	d := t.lookUp(lastName(written))
	if aliased(d.item) != nil {
		d = declared{}
	}
	return typed{of, written, d}
}

// part gives the index-th type inside a written type: an argument, a field of a tuple, an element.
func part(written *rust.Node, index int) *rust.Node {
	switch written.Kind() {
	case rust.GenericType:
		arguments := slices.DeleteFunc(slices.Clone(written.Field(rust.RoleTypeArguments).Children()), func(n *rust.Node) bool { return n.Kind() == rust.Lifetime })
		if index < len(arguments) {
			return arguments[index]
		}
		return nil
	case rust.ReferenceType:
		return written.Field(rust.RoleType)
	default:
		return written.Child(index)
	}
}

// wrapped gives the one field of a struct that only wraps the value.
func (ty typed) wrapped() (member, bool) {
	if fields := fieldsOf(ty.item); len(fields) == 1 && membersFor(ty.item, ty.Type) == nil {
		return fields[0], true
	}
	return member{}, false
}

// members gives the variants of an enum or the fields of a record, as the Rust type has them.
func (ty typed) members() []member {
	members := membersFor(ty.item, ty.Type)
	if members != nil {
		return members
	}
	for i, name := range emit.FieldNames(ty.Fields) {
		if members = append(members, member{name: name}); ty.written.Kind() == rust.TupleType {
			members[i] = member{fmt.Sprint(i), part(ty.written, i)}
		}
	}
	for _, variant := range ty.Variants {
		members = append(members, member{name: emit.Escape(variant)})
	}
	return members
}

// literal writes an argument. A collection is collected into whichever type the method takes.
func (t *testWriter) literal(of *ir.Type, written *rust.Node, v ir.Value) string {
	ty := t.typed(of, written)
	if field, wraps := ty.wrapped(); wraps {
		return t.typeName(ty) + " { " + field.name + ": " + t.literal(of, field.written, v) + " }"
	}
	switch inner := part(ty.written, 0); {
	case ty.written.Kind() == rust.ReferenceType && inner.Text() == "str":
		return emit.Quote(v.Text())
	case ty.written.Kind() == rust.ReferenceType:
		return "&" + t.literal(of, inner, v)
	case slices.Contains(pointers, lastName(ty.written)):
		return "(" + t.literal(of, inner, v) + ").into()"
	case strings.HasPrefix(lastName(ty.written), "NonZero"):
		return ty.written.String() + "::new(" + of.Format(v) + ").unwrap()"
	}
	return t.plainLiteral(ty, v)
}

var pointers = []string{"Box", "Rc", "Arc"}

func (t *testWriter) plainLiteral(ty typed, v ir.Value) string {
	var parts []string
	switch ty.Kind {
	case ir.KindReal:
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) {
			return fmt.Sprintf("f64::from_bits(%#x)", math.Float64bits(f))
		}
		return ty.Format(v) + "f64"
	case ir.KindString:
		if ty.written.Kind() == rust.AbstractType { // as in impl Into<String>
			return emit.Quote(v.Text())
		}
		return emit.Quote(v.Text()) + ".into()"
	case ir.KindEnum:
		return t.typeName(ty) + "::" + ty.members()[v.Big().Int64()].name
	case ir.KindOpaque:
		return v.Big().String()
	case ir.KindRecord:
		for i, field := range ty.members() {
			if parts = append(parts, t.literal(ty.Fields[i].Type, field.written, v.Items()[i])); ty.written.Kind() != rust.TupleType {
				parts[i] = field.name + ": " + parts[i]
			}
		}
		if ty.written.Kind() == rust.TupleType {
			return "(" + strings.Join(parts, ", ") + ",)"
		}
		return t.typeName(ty) + " { " + strings.Join(parts, ", ") + " }"
	case ir.KindOption:
		if len(v.Items()) == 0 {
			return "None"
		}
		return "Some(" + t.literal(ty.Elem, part(ty.written, 0), v.Items()[0]) + ")"
	case ir.KindSet, ir.KindList, ir.KindMap:
		for i, item := range v.Items() {
			if ty.Kind == ir.KindMap {
				parts = append(parts, "("+t.literal(ty.Key, part(ty.written, 0), item)+", "+t.literal(ty.Elem, part(ty.written, 1), v.MapValues()[i])+")")
			} else {
				parts = append(parts, t.literal(ty.Elem, part(ty.written, 0), item))
			}
		}
		if ty.written.Kind() == rust.ArrayType {
			return "[" + strings.Join(parts, ", ") + "]"
		}
		return "[" + strings.Join(parts, ", ") + "].into()"
	default:
		return ty.Format(v)
	}
}

// operand is a Rust expression for a value that lies behind some references.
type operand struct {
	receiver string // good for a method call or a field, which look through them
	derefs   int
}

func (o operand) String() string { return strings.Repeat("*", o.derefs) + o.receiver }

// readers get at the content of the standard library's cells, and say how many references that leaves.
var readers = map[string]operand{
	"RefCell": {".borrow()", 1}, "Cell": {".get()", 0}, "Mutex": {".lock().unwrap()", 1}, "RwLock": {".read().unwrap()", 1}, "Wrapping": {".0", 0},
}

// holds writes the condition that an operand has a value. It asks for no derive, and
// reads the same on every collection that can stand for the type.
func (t *testWriter) holds(o operand, of *ir.Type, written *rust.Node, v ir.Value) string {
	ty := t.typed(of, written)
	if field, wraps := ty.wrapped(); wraps {
		return t.holds(operand{o.receiver + "." + field.name, 0}, of, field.written, v)
	}
	name := lastName(ty.written)
	switch reader, isCell := readers[name]; {
	case ty.written.Kind() == rust.ReferenceType || slices.Contains(pointers, name):
		return t.holds(operand{o.receiver, o.derefs + 1}, of, part(ty.written, 0), v)
	case isCell:
		return t.holds(operand{o.receiver + reader.receiver, reader.derefs}, of, part(ty.written, 0), v)
	case strings.HasPrefix(name, "NonZero"):
		o = operand{o.receiver + ".get()", 0}
	case strings.HasPrefix(name, "Atomic"):
		o = operand{o.receiver + ".load(::core::sync::atomic::Ordering::SeqCst)", 0}
	}
	return t.holdsPlain(o, ty, v)
}

var element = operand{"x", 1}

func (t *testWriter) holdsPlain(o operand, ty typed, v ir.Value) string {
	var all []string
	switch ty.Kind {
	case ir.KindReal:
		if math.IsNaN(v.Float()) {
			return o.receiver + ".is_nan()"
		}
		return o.receiver + ".to_bits() == (" + t.plainLiteral(ty, v) + ").to_bits()"
	case ir.KindString:
		return o.receiver + "[..] == *" + emit.Quote(v.Text())
	case ir.KindEnum:
		return "matches!(" + o.String() + ", " + t.plainLiteral(ty, v) + ")"
	case ir.KindBool:
		return o.String() + " == " + ty.Format(v)
	case ir.KindRecord:
		for i, field := range ty.members() {
			all = append(all, t.holds(operand{o.receiver + "." + field.name, 0}, ty.Fields[i].Type, field.written, v.Items()[i]))
		}
	case ir.KindOption:
		if len(v.Items()) == 0 {
			return o.receiver + ".is_none()"
		}
		return o.receiver + ".iter().any(|x| " + t.holds(element, ty.Elem, part(ty.written, 0), v.Items()[0]) + ")"
	case ir.KindList:
		all = append(all, fmt.Sprintf("%s.len() == %d", o.receiver, len(v.Items())))
		for i, item := range v.Items() {
			all = append(all, t.holds(operand{fmt.Sprintf("%s[%d]", o.receiver, i), 0}, ty.Elem, part(ty.written, 0), item))
		}
	case ir.KindSet, ir.KindMap:
		return t.holdsElements(o.receiver, ty, v)
	default: // the field may be too narrow for the value
		return o.String() + " as i128 == " + v.Big().String()
	}
	if all == nil {
		return "true"
	}
	return strings.Join(all, " && ")
}

// holdsElements does not count, since a Vec that stands for a set may repeat an element.
func (t *testWriter) holdsElements(receiver string, ty typed, v ir.Value) string {
	if len(v.Items()) == 0 {
		return receiver + ".is_empty()"
	}
	var all, alternatives []string
	pattern := "|x| "
	for i, item := range v.Items() {
		var is string
		if ty.Kind == ir.KindMap {
			pattern = "|(key, x)| "
			is = t.holds(operand{"key", 1}, ty.Key, part(ty.written, 0), item) + " && " + t.holds(element, ty.Elem, part(ty.written, 1), v.MapValues()[i])
		} else {
			is = t.holds(element, ty.Elem, part(ty.written, 0), item)
		}
		all, alternatives = append(all, receiver+".iter().any("+pattern+is+")"), append(alternatives, is)
	}
	return strings.Join(append(all, receiver+".iter().all("+pattern+strings.Join(alternatives, " || ")+")"), " && ")
}
