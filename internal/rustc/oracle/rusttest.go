package oracle

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustc"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// RustTest writes a counterexample as a test module. Appended to the machine's file it fails
// under `rustc --test`. For a candidate with the reference's methods, it passes when appended to the
// reference, even where the two name their fields and types differently or use different collections.
func RustTest(speck *ir.Speck, c Case) (string, error) {
	if c.Result.Verdict != verify.Counterexample {
		return "", errors.New("only a counterexample can be written as a test")
	}
	s := newOutline(speck, c)
	if _, err := placesOf(s, c.Result); err != nil || s.unbound != "" {
		return "", cmp.Or(err, errors.New(s.unbound))
	}
	t := &testWriter{outline: s, fields: c.Result.Fields, referenceFields: emit.FieldNames(speck.State), referenceTypes: emit.TypeNames(speck)}
	if c.Result.Profile == rust.Release {
		t.line("// This fails in a release build.")
	}
	t.steps(c.Result.Trace)
	return t.module(), nil
}

type testWriter struct {
	outline
	fields          []string
	referenceFields []string
	referenceTypes  map[string]string
	lines           []string
	catches         bool        // some line catches a panic
	renamedFields   []string    // both names of each field that has two
	renamedTypes    [][2]string // the reference's name and the candidate's
}

func (t *testWriter) line(format string, args ...any) {
	t.lines = append(t.lines, fmt.Sprintf(format, args...))
}

func (t *testWriter) steps(trace *verify.Trace) {
	evaluator := evaluatorOf(t.speck)
	expected, actual := evaluator.Init(), trace.Initial.Actual
	t.line("let machine = &mut %s;", t.site.New)
	if len(trace.Steps) == 0 {
		t.assertState("", expected.State, actual)
	}
	state, now := expected.State, uint64(0)
	for i, step := range trace.Steps {
		if step.Call.Now != now && t.readsClock() {
			now = step.Call.Now
			t.line("super::std::time::CLOCK.store(%d, ::std::sync::atomic::Ordering::Relaxed);", now)
		}
		t.step(step, state, evaluator.Step(state, step.Call), i == len(trace.Steps)-1)
		state = step.Actual.State
	}
}

func (t *testWriter) step(step verify.Step, before ir.State, expected ir.Outcome, last bool) {
	action := t.speck.Action(step.Call.Action)
	if action.Role == ir.RoleEnvironment {
		move := stageMoveOf(t.speck, action)
		if expected.Status == ir.Succeeded {
			t.assign(move.variable, t.literal(t.speck.State[move.variable].Type, t.typeOfPlace(t.fields[move.variable]), move.to))
		}
		return
	}
	args, method := make([]string, len(action.Params)), t.function(t.methodName(action))
	for i, param := range action.Params {
		args[i] = t.literal(param.Type, parameterType(method, i), step.Call.Args[i])
	}
	call, result := fmt.Sprintf("machine.%s(%s)", t.methodName(action), strings.Join(args, ", ")), "_"
	asResult, returned := t.outcomeOf(action, method.Field(rust.RoleReturnType))
	if last {
		call, result = fmt.Sprintf(asResult, call), "result"
	}
	if expected.Undefined {
		t.line("// The spec leaves this call undefined, so a panic is allowed.")
		t.line("let call = panic::AssertUnwindSafe(|| %s);", call)
		t.line("let %s(%s) = panic::catch_unwind(call) else { return };", okPath, result)
		t.catches = true
	} else {
		t.line("let %s = %s;", result, call)
	}
	if last {
		t.assertOutcome(action, returned, before, expected, step.Actual)
	}
}

// okPath is Ok whatever the candidate has shadowed.
const okPath = "::core::result::Result::Ok"

// outcomeOf gives the format that makes a Result of a method's call, and the type of the value in it.
func (t *testWriter) outcomeOf(action *ir.Action, returns *rust.Node) (asResult string, value *rust.Node) {
	returns = t.typed(action.Result, returns).written
	switch name := lastName(returns); {
	case name == "Result" || lastName(aliased(t.lookUp(name).item)) == "Result":
		return "%s", part(returns, 0)
	case name == "Option" && action.Result.Kind != ir.KindOption:
		return "%s.ok_or(())", part(returns, 0)
	case name == "bool" && action.Result.Kind == ir.KindUnit:
		return "%s.then_some(()).ok_or(())", nil
	default:
		return okPath + "::<_, ()>(%s)", returns
	}
}

func (t *testWriter) assertOutcome(action *ir.Action, returned *rust.Node, before ir.State, expected ir.Outcome, actual *verify.Outcome) {
	if expected.Status != ir.Succeeded {
		t.line(`assert!(result.is_err(), "the call must not succeed");`)
		t.assertState("", before, actual)
		return
	}
	if expected.Undefined {
		t.line("if result.is_err() {")
		t.assertState("    ", before, actual)
		t.line("    return;")
		t.line("}")
	} else {
		t.line(`assert!(result.is_ok(), "the call must succeed");`)
	}
	if action.Result.Kind != ir.KindUnit { // first, since it may borrow the machine
		t.line("let result = &result.ok().unwrap();")
		t.assert("", "result", ir.Var{Name: "the result", Type: action.Result}, returned, expected.Result)
	}
	t.assertState("", expected.State, actual)
}

// assertState checks the variables that the candidate got wrong. After a panic it reads the views, in case one of them was the cause.
func (t *testWriter) assertState(indent string, want ir.State, actual *verify.Outcome) {
	for i, place := range t.fields {
		isView := strings.HasSuffix(place, "()")
		if place == "" || i >= len(want) || actual.State == nil && !isView || actual.State != nil && actual.State[i].Equal(want[i]) {
			continue
		}
		if own, reference, same := t.namesOf(i); same {
			t.line("%slet held = &%s;", indent, own)
		} else {
			t.line("%slet held = %s.or_field(&%s);", indent, own, reference)
		}
		t.assert(indent, "held", t.speck.State[i], t.typeOfPlace(place), want[i])
	}
}

func (t *testWriter) assert(indent, reference string, what ir.Var, written *rust.Node, want ir.Value) {
	t.line(`%sassert!(%s, "{}", %s);`, indent, t.holds(operand{reference, 1}, what.Type, written, want), emit.Quote(what.Name+" must be "+what.Type.Format(want)))
}

func (t *testWriter) assign(variable int, value string) {
	if own, reference, same := t.namesOf(variable); same {
		t.line("%s = %s;", own, value)
	} else {
		t.line("%s.set_field(%s);", own, value)
		t.line("%s.set_field(%s);", reference, value)
	}
}

// namesOf spells a variable as the candidate has it, and as the reference does if the test can serve both.
func (t *testWriter) namesOf(variable int) (own, reference string, same bool) {
	place := t.fields[variable]
	switch {
	case place == selfField:
		return "*machine", "", true
	case strings.HasSuffix(place, "()"):
		return "machine." + place, "", true
	}
	own, reference = fieldName(place), t.referenceFields[variable]
	if own == reference || !t.resemblesReference() || !unicode.IsLetter(rune(own[0])) {
		return "machine." + own, "", true
	}
	if !slices.Contains(t.renamedFields, own) {
		t.renamedFields = append(t.renamedFields, own, reference)
	}
	return "machine." + own, "machine." + reference, false
}

func (t *testWriter) resemblesReference() bool {
	return t.site.New == t.speck.MachineName()+"::new()" && len(t.site.Module) == 0
}

// typeName gives the candidate's name for a struct or an enum.
func (t *testWriter) typeName(ty typed) string {
	if ty.item == nil { // it stands behind a type parameter
		for _, name := range slices.Sorted(maps.Keys(t.types)) {
			if d := t.lookUp(name); membersFor(d.item, ty.Type) != nil {
				ty.declared = d
			}
		}
	}
	reference := t.referenceTypes[ty.Name]
	names := [2]string{reference, cmp.Or(ty.item.Name(), reference)}
	if ty.item != nil && !slices.Equal(ty.module, t.site.Module) && ty.written.Text() != names[1] {
		return strings.Join(slices.Concat([]string{"crate"}, ty.module, names[1:]), "::")
	}
	if reference != "" && names[0] != names[1] && t.resemblesReference() && !slices.Contains(t.renamedTypes, names) {
		t.renamedTypes = append(t.renamedTypes, names)
	}
	return names[1]
}

func (t *testWriter) module() string {
	body := t.lines
	if t.catches {
		body = append([]string{"extern crate std as library;", "use library::panic;"}, body...)
	}
	if t.renamedTypes != nil {
		// An inner import hides an outer name only in a file that has it.
		var placeholders, aliases []string
		for _, names := range t.renamedTypes {
			placeholders = append(placeholders, "struct "+names[0]+";")
			aliases = append(aliases, "type "+names[1]+" = "+names[0]+";")
		}
		body = slices.Concat([]string{"// Each type goes by the name that this file has for it."},
			placeholders, importing(slices.Concat(aliases, importing(body))))
	}
	test := slices.Concat([]string{"use super::*;", "", "#[test]", "fn conforms_to_the_spec() {"}, indented(body), []string{"}"})
	if t.binding.Adapter != "" {
		test = append(test, strings.Split("\n"+strings.TrimSpace(rustc.AsItems(t.binding.Adapter)), "\n")...)
	}
	if t.renamedFields != nil {
		fields := strings.Join(t.renamedFields, ": Absent, ") + ": Absent"
		test = append(test, strings.Split(fmt.Sprintf(absentFields, fields, t.speck.MachineName()), "\n")...)
	}
	text := "\n#[cfg(test)]\n#[allow(warnings, unused)]\nmod counterexample {\n" + strings.Join(indented(test), "\n") + "\n}\n"
	if t.readsClock() {
		text += "\n#[cfg(test)]\n" +
			standInClock("pub static CLOCK: ::std::sync::atomic::AtomicU64 = ::std::sync::atomic::AtomicU64::new(0);")
	}
	return text
}

func importing(lines []string) []string {
	return slices.Concat([]string{"{", "    use super::*;"}, indented(lines), []string{"}"})
}

func indented(lines []string) []string {
	return lists.Map(lines, func(line string) string { return strings.TrimRight("    "+line, " ") })
}

// absentFields lets a test name a field by either of two names. Rust looks through
// Deref for a field that is missing, and prefers a type's own method to a trait's.
const absentFields = `
// A field has one name in the candidate and another in the reference. Whichever
// this file lacks is found here instead.
pub struct Absent;
pub struct AbsentFields { %[1]s }
impl ::std::ops::Deref for %[2]s {
    type Target = AbsentFields;
    fn deref(&self) -> &AbsentFields { &AbsentFields { %[1]s } }
}
impl ::std::ops::DerefMut for %[2]s {
    fn deref_mut(&mut self) -> &mut AbsentFields { Box::leak(Box::new(AbsentFields { %[1]s })) }
}
impl Absent {
    fn or_field<'a, T>(&self, other: &'a T) -> &'a T { other }
    fn set_field<T>(&mut self, _: T) {}
}
trait Present: Sized {
    fn or_field(&self, _: &Absent) -> &Self { self }
    fn set_field(&mut self, value: Self) { *self = value }
}
impl<T> Present for T {}`
