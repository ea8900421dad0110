package oracle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// RustTest writes a counterexample as a test module. Appended to the candidate it
// fails under `rustc --test`, and appended to the reference it passes, even where the
// two name their fields and types differently or use different collections.
func RustTest(speck *ir.Speck, c Case) (string, error) {
	if c.Result.Verdict != verify.Counterexample {
		return "", errors.New("only a counterexample can be written as a test")
	}
	s, err := subjectOf(speck, c)
	if err != nil {
		return "", err
	}
	t := &testWriter{subject: s, referenceFields: emit.FieldNames(speck.State), referenceTypes: emit.TypeNames(speck)}
	t.steps(c.Result.Trace)
	return t.module(), nil
}

type testWriter struct {
	*subject
	referenceFields []string
	referenceTypes  map[string]string
	lines           []string
	renamedFields   []string    // both names of each field that has two
	renamedTypes    [][2]string // the reference's name and the candidate's
}

func (t *testWriter) line(format string, args ...any) {
	t.lines = append(t.lines, fmt.Sprintf(format, args...))
}

func (t *testWriter) steps(trace *verify.Trace) {
	evaluator := evaluatorOf(t.speck)
	expected, actual := evaluator.Init(), trace.Initial.Actual
	t.line("let machine = &mut %s::new();", t.speck.MachineName())
	if len(trace.Steps) == 0 {
		t.assertState("", expected.State, actual)
	}
	state, now := expected.State, uint64(0)
	for i, step := range trace.Steps {
		if step.Call.Now != now && t.speck.ReadsClock() {
			now = step.Call.Now
			t.line("super::std::time::CLOCK.store(%d, ::std::sync::atomic::Ordering::Relaxed);", now)
		}
		t.call(step, state, evaluator.Step(state, step.Call), i == len(trace.Steps)-1)
		state = step.Actual.State
	}
}

func (t *testWriter) call(step verify.Step, before ir.State, expected ir.Outcome, last bool) {
	action := t.speck.Action(step.Call.Action)
	if action.Role == ir.RoleEnvironment {
		move := stageMoveOf(t.speck, action)
		if expected.Status == ir.Succeeded {
			t.assign(move.variable, t.literal(t.speck.State[move.variable].Type, move.to))
		}
		return
	}
	args := make([]string, len(action.Params))
	for i, param := range action.Params {
		args[i] = t.literal(param.Type, step.Call.Args[i])
	}
	call, result := fmt.Sprintf("machine.%s(%s)", emit.Identifier(action.Name), strings.Join(args, ", ")), "_"
	if last {
		result = "result"
	}
	if expected.Undefined {
		t.line("// The spec leaves this call undefined, so a panic is allowed.")
		t.line("let call = ::std::panic::AssertUnwindSafe(|| %s);", call)
		t.line("let %s(%s) = ::std::panic::catch_unwind(call) else { return };", okPath, result)
	} else {
		t.line("let %s = %s;", result, call)
	}
	if last {
		t.assertOutcome(action, before, expected, step.Actual)
	}
}

// okPath is Ok whatever the candidate has shadowed.
const okPath = "::std::result::Result::Ok"

func (t *testWriter) assertOutcome(action *ir.Action, before ir.State, expected ir.Outcome, actual *verify.Outcome) {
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
	t.assertState("", expected.State, actual)
	if action.Result.Kind != ir.KindUnit {
		t.line("let result = &result.ok().unwrap();")
		t.assert("", "result", "the result", action.Result, expected.Result)
	}
}

// assertState checks the variables that the candidate got wrong.
func (t *testWriter) assertState(indent string, want ir.State, actual *verify.Outcome) {
	for i, got := range actual.State {
		if variable := t.speck.State[i]; i < len(want) && !got.Equal(want[i]) {
			if own, reference, same := t.namesOf(i); same {
				t.line("%slet held = &machine.%s;", indent, own)
			} else {
				t.line("%slet held = machine.%s.or_field(&machine.%s);", indent, own, reference)
			}
			t.assert(indent, "held", variable.Name, variable.Type, want[i])
		}
	}
}

func (t *testWriter) assert(indent, reference, what string, of *ir.Type, want ir.Value) {
	t.line(`%sassert!(%s, "{}", %s);`, indent, t.holds("(*"+reference+")", of, want), emit.Quote(what+" must be "+of.Format(want)))
}

func (t *testWriter) assign(variable int, value string) {
	if own, reference, same := t.namesOf(variable); same {
		t.line("machine.%s = %s;", own, value)
	} else {
		t.line("machine.%s.set_field(%s);", own, value)
		t.line("machine.%s.set_field(%s);", reference, value)
	}
}

func (t *testWriter) namesOf(variable int) (own, reference string, same bool) {
	own, reference = emit.Escape(t.fields[variable]), t.referenceFields[variable]
	if own != reference && !slices.Contains(t.renamedFields, own) {
		t.renamedFields = append(t.renamedFields, own, reference)
	}
	return own, reference, own == reference
}

// typeName gives the candidate's name for a named type.
func (t *testWriter) typeName(of *ir.Type) string {
	names := [2]string{t.referenceTypes[of.Name], t.referenceTypes[of.Name]}
	for _, p := range t.pairings(t.fields) {
		if p.t.Name == of.Name {
			names[1] = p.item.Field(rust.RoleName).Text()
		}
	}
	if names[0] != names[1] && !slices.Contains(t.renamedTypes, names) {
		t.renamedTypes = append(t.renamedTypes, names)
	}
	return names[1]
}

func (t *testWriter) module() string {
	body := t.lines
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
	if t.renamedFields != nil {
		fields := strings.Join(t.renamedFields, ": Absent, ") + ": Absent"
		test = append(test, strings.Split(fmt.Sprintf(absentFields, fields, t.speck.MachineName()), "\n")...)
	}
	text := "\n#[cfg(test)]\n#[allow(warnings, unused)]\nmod counterexample {\n" + strings.Join(indented(test), "\n") + "\n}\n"
	if t.speck.ReadsClock() {
		text += "\n#[cfg(test)]\n" +
			standInClock("pub static CLOCK: ::std::sync::atomic::AtomicU64 = ::std::sync::atomic::AtomicU64::new(0);")
	}
	return text
}

func importing(lines []string) []string {
	return slices.Concat([]string{"{", "    use super::*;"}, indented(lines), []string{"}"})
}

func indented(lines []string) []string {
	shifted := make([]string, len(lines))
	for i, line := range lines {
		shifted[i] = strings.TrimRight("    "+line, " ")
	}
	return shifted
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
