package oracle

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustc"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// Glue is appended to a candidate's own module, where it can see private fields. It
// spells every path in full, since the candidate may have shadowed anything.

//go:embed runtime/clock.rs
var clockModule string

// standInClock gives the module that hides std::time, reading the static that declaration names CLOCK.
func standInClock(declaration string) string {
	return strings.Replace(clockModule, "// CLOCK is declared here.", declaration, 1)
}

// marker spells the runtime's name for a type of the spec.
func marker(speck *ir.Speck, t *ir.Type) string {
	switch t.Kind {
	case ir.KindUnit:
		return "()"
	case ir.KindBool:
		return "::oracle::Bool"
	case ir.KindReal:
		return "::oracle::Real"
	case ir.KindString:
		return "::oracle::Text"
	case ir.KindEnum:
		return fmt.Sprintf("::oracle::Enum<%d>", slices.IndexFunc(speck.Types, t.Equal))
	case ir.KindRecord:
		fields := lists.Map(t.Fields, func(field ir.Var) string { return marker(speck, field.Type) + "," })
		return fmt.Sprintf("::oracle::Record<%d, (%s)>", slices.IndexFunc(speck.Types, t.Equal), strings.Join(fields, ""))
	case ir.KindOption:
		return "::oracle::Optional<" + marker(speck, t.Elem) + ">"
	case ir.KindSet:
		return "::oracle::Set<" + marker(speck, t.Elem) + ">"
	case ir.KindList:
		return "::oracle::List<" + marker(speck, t.Elem) + ">"
	case ir.KindMap:
		return "::oracle::Map<" + marker(speck, t.Key) + ", " + marker(speck, t.Elem) + ">"
	default:
		return "::oracle::Integer"
	}
}

// call spells a call of one of the machine's functions. A path, unlike a dot, prefers the type's own to a trait's.
func (s outline) call(function string, args ...string) string {
	owner := s.site.Type
	if strings.Contains(owner, "<") {
		owner = "<" + owner + ">"
	}
	return owner + "::" + function + "(" + strings.Join(args, ", ") + ")"
}

// readPlace spells the value of a place of a machine.
func (s outline) readPlace(machine, place string) string {
	if view, isView := strings.CutSuffix(place, "()"); isView {
		return s.call(view, "&"+machine)
	}
	if place == selfField {
		return machine
	}
	return machine + "." + fieldName(place)
}

func fieldName(name string) string {
	if name[0] >= '0' && name[0] <= '9' {
		return name
	}
	return emit.Escape(rust.Unraw(name))
}

// driver is the function that makes one machine and serves one run on it.
func (s outline) driver(places [][]string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "pub fn __drive(__io: &mut ::oracle::Io) {\nuse ::oracle::{CannotRefuse as _, DoesNotFit as _};\n"+
		"let mut __m = %s\n;\nloop { match __io.next() {\n%d => {\n", s.site.New, observeState)
	atEachPlace := func(variable int, borrow, method string) {
		for n, place := range places[variable] {
			if place != "" {
				fmt.Fprintf(&text, "if __io.matches(%d, %d) { ::oracle::place::<%s, _>(%s%s).%s(__io); }\n",
					variable, n, marker(s.speck, s.speck.State[variable].Type), borrow, s.readPlace("__m", place), method)
			}
		}
	}
	for variable := range s.speck.State {
		atEachPlace(variable, "&", "observe")
	}
	text.WriteString("}\n")
	for _, action := range s.speck.Steps() {
		fmt.Fprintf(&text, "%d => {\n", firstAction+slices.Index(s.speck.Actions, action))
		if action.Role == ir.RoleMethod {
			text.WriteString(s.callOf(action))
		} else {
			atEachPlace(stageMoveOf(s.speck, action).variable, "&mut ", "shift")
		}
		text.WriteString("}\n")
	}
	return text.String() + "_ => return,\n} }\n}\n"
}

// callOf reads the arguments of an action, whose types rustc infers, and records what its method returns.
func (s outline) callOf(action *ir.Action) string {
	var patterns, values string
	args, method := []string{"&mut __m"}, s.function(s.methodName(action))
	for i, param := range action.Params {
		args = append(args, fmt.Sprint("__argument", i))
		patterns += "::oracle::Some(" + args[i+1] + "),"
		values += fmt.Sprintf("__io.argument::<%s, %s>(),", marker(s.speck, param.Type), s.argumentType(method, i, param.Type))
	}
	kind := cmp.Or(map[ir.Kind]string{ir.KindUnit: "nothing", ir.KindOption: "optional"}[action.Result.Kind], "value")
	return fmt.Sprintf("if let (%s) = (%s) { __io.returned::<%s, _>(::oracle::Returned(%s).%s()); }\n",
		patterns, values, marker(s.speck, action.Result), s.call(s.methodName(action), args...), kind)
}

var (
	integerType = regexp.MustCompile(`\b[iu](8|16|32|64|128|size)\b`)
	intoBound   = regexp.MustCompile(`\bInto<([^+]+)>`)
)

// argumentType chooses a type where a method takes any of several, as with `impl Into<String>`. Otherwise it leaves that to rustc.
func (s outline) argumentType(method *rust.Node, index int, t *ir.Type) string {
	written, borrow := parameterType(method, index), ""
	if written.Kind() == rust.ReferenceType {
		written, borrow = written.Field(rust.RoleType), "&"
	}
	isOpen, bounds := written.Kind() == rust.AbstractType, written
	for _, parameter := range method.Field(rust.RoleTypeParameters).Children() {
		if written.Text() != "" && rustc.Name(parameter) == written.Text() {
			isOpen, bounds = true, parameter
		}
	}
	switch into := intoBound.FindStringSubmatch(bounds.String()); {
	case isOpen && into != nil:
		return borrow + into[1]
	case isOpen && t.Kind == ir.KindString:
		return borrow + "::oracle::String"
	case isOpen && t.IsInteger():
		return borrow + cmp.Or(integerType.FindString(s.site.Type+" "+s.site.New), emit.Primitive(t)) // as for a map's `key: &Q`
	case isOpen && (t.Kind == ir.KindBool || t.Kind == ir.KindReal):
		return borrow + emit.Primitive(t)
	default:
		return "_"
	}
}

// stageMove is what a step of the environment does: it moves one variable from a value to another.
type stageMove struct {
	variable int
	from, to ir.Value
}

func stageMoveOf(speck *ir.Speck, action *ir.Action) (move stageMove) {
	for _, stmt := range action.Body {
		switch s := stmt.(type) {
		case *ir.Require:
			move.from = s.Cond.Args[1].Root().Value
		case *ir.Assign:
			move.variable, move.to = ir.IndexOf(speck.State, s.Target.Name), s.Value.Root().Value
		}
	}
	return move
}
