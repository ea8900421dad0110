package lift_test

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

type probeState struct {
	n    int64
	list []uint64 // the set holds the same numbers, and the map takes each to the last index that has it
	text string
}

var (
	probeStates = []probeState{
		{0, nil, ""}, {-7, []uint64{2}, "a"}, {5, []uint64{3, 1, 2}, "héllo"}, {math.MaxInt64, []uint64{0, 7, 7, 2, 1}, "ab"},
		{math.MinInt64, []uint64{math.MaxUint64, 1}, "12"},
	}
	probeAs = []int64{0, 1, -1, 2, -3, 7, 130, -129, 1 << 32, math.MaxInt64, math.MinInt64}
	probeBs = []uint64{0, 1, 2, 3, 7, 64, 255, 1<<32 + 1, math.MaxUint64}
)

func (s probeState) values() []ir.Value {
	var list []ir.Value
	table, first := ir.EmptyMap(), ir.NoneValue()
	for i, element := range s.list {
		list, table = append(list, ir.NatValue(element)), table.Put(ir.NatValue(element), ir.IntValue(int64(i)))
		first = ir.SomeValue(list[0])
	}
	return []ir.Value{ir.IntValue(s.n), ir.ListValue(list...), table.Keys(), table, ir.StringValue(s.text), first}
}

func commas[T any](numbers []T) string { return strings.ReplaceAll(fmt.Sprint(numbers), " ", ", ") }

func asModule(i int, c probeCase) string {
	return fmt.Sprintf("mod case%d {\n%s}\n", i, strings.ReplaceAll(c.source, "crate::", fmt.Sprintf("crate::case%d::", i)))
}

// driver prints one line for each case, state and pair of arguments.
func driver(cases []probeCase) string {
	var source, calls, states strings.Builder
	for i, c := range cases {
		source.WriteString(asModule(i, c))
		fmt.Fprintf(&calls, "probe!(case%d);\n", i)
	}
	for _, s := range probeStates {
		fmt.Fprintf(&states, "(%d, &%s, %q), ", s.n, commas(s.list), s.text)
	}
	fmt.Fprintf(&source, `
use std::collections::*;
type State = (i64, Vec<u64>, HashSet<u64>, HashMap<u64, u64>, String, Option<u64>);
const STATES: &[(i64, &[u64], &str)] = &[%s];
fn each(run: fn(State, i64, u64) -> (Option<i64>, State)) {
    for &(n, list, text) in STATES { for a in %s { for b in %s {
        let state = (n, list.to_vec(), list.iter().copied().collect(), list.iter().copied().zip(0..).collect(), text.to_string(), list.first().copied());
        match std::panic::catch_unwind(|| run(state, a, b)) {
            Err(_) => println!("panic"),
            Ok((result, (n, list, set, map, text, opt))) => {
                let (set, map) = (BTreeSet::from_iter(set), BTreeMap::from_iter(map));
                println!("{:?} {n} {list:?} {:?} {:?} {:?} {:?} {:?}",
                    Vec::from_iter(result), Vec::from_iter(set), map.keys(), map.values(), text.as_bytes(), Vec::from_iter(opt));
            }
        }
    }}}
}
macro_rules! probe { ($case:ident) => { each(|(n, list, set, map, text, opt), a, b| {
    let mut m = $case::ProbeMachine { n, list, set, map, text, opt };
    ($case::ProbeMachine::run(&mut m, a, b).ok(), (m.n, m.list, m.set, m.map, m.text, m.opt))
}) } }
fn main() {
    std::panic::set_hook(Box::new(|_| {}));
    %s
}`, &states, commas(probeAs), commas(probeBs), &calls)
	return source.String()
}

// releaseOf2024 differs from the default build in all that a build can.
var releaseOf2024 = rust.Build{Settings: rust.Settings{Edition: rust.Edition2024}, Release: true}

func rustc(t *testing.T, source string, build rust.Build, flags ...string) (output string, diagnostics []byte, err error) {
	t.Helper()
	if _, err := exec.LookPath("rustc"); err != nil {
		t.Skip("rustc is not installed")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "probe.rs"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "rustc", append(flags, fmt.Sprint("--edition=", int(build.Year())),
		fmt.Sprint("-Coverflow-checks=", build.OverflowChecks()), fmt.Sprint("-Cdebug-assertions=", build.DebugAssertions()),
		"-Cprefer-dynamic", "-Crpath", "-Ccodegen-units=1", "probe.rs")...)
	cmd.Dir = dir
	diagnostics, err = cmd.CombinedOutput()
	return filepath.Join(dir, "probe"), diagnostics, err
}

func numbers(values []ir.Value) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.Big().String()
	}
	return commas(texts)
}

// outcome spells what the lifted method does as the driver does, or gives "" where that is unknown.
func outcome(e *term.Evaluator, method *lift.Method) string {
	panics, known := e.Eval(method.Panics)
	if !known {
		return ""
	} else if panics.Bool() {
		return "panic"
	}
	after, known := e.EvalAll(append([]*term.Term{method.Ok}, method.Next...))
	var result []ir.Value
	if known && after[0].Bool() {
		result, known = e.EvalAll([]*term.Term{method.Result})
	}
	if !known {
		return ""
	}
	return fmt.Sprintf("%s %s %s %s %s %s %s %s", numbers(result), after[1].Big(), numbers(after[2].Items()), numbers(after[3].Items()),
		numbers(after[4].Items()), numbers(after[4].MapValues()), commas([]byte(after[5].Text())), numbers(after[6].Items()))
}

// liftedRuns gives the outcome for each state and pair of arguments, in the driver's order.
func liftedRuns(b bench, method *lift.Method) (inputs, outcomes []string) {
	e := term.NewEvaluator()
	for _, state := range probeStates {
		e.SetAll(b.model.State, state.values())
		for _, a := range probeAs {
			for _, arg := range probeBs {
				e.SetAll(b.model.Steps[0].Params, []ir.Value{ir.IntValue(a), ir.NatValue(arg)})
				inputs, outcomes = append(inputs, fmt.Sprintf("run(%d, %d) on %v", a, arg, state)), append(outcomes, outcome(e, method))
			}
		}
	}
	return inputs, outcomes
}

// compareWithCompiled fails for each case that lifts to something else than it does, and tells of its unknown runs.
func compareWithCompiled(t *testing.T, build rust.Build, cases []probeCase, tell func(t *testing.T, c probeCase, unknown, all int)) {
	program, diagnostics, err := rustc(t, driver(cases), build)
	if err != nil {
		t.Fatalf("rustc: %v\n%s", err, diagnostics)
	}
	printed, err := exec.CommandContext(t.Context(), program).Output()
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(printed), "\n")
	for i, c := range cases {
		t.Run(c.title, func(t *testing.T) {
			b, unknown := newBenchIn(t, probeSpec, build), 0
			method := b.mustLift(t, parse(t, c.source)).Methods[0]
			t.Log(term.ReasonIn(append([]*term.Term{method.Panics, method.Result}, method.Next...)...))
			inputs, outcomes := liftedRuns(b, method)
			for j, got := range outcomes {
				if want := lines[i*len(outcomes)+j]; got == "" {
					unknown++
				} else if got != want {
					t.Fatalf("%s\n%s\nlifted:   %s\ncompiled: %s", c.source, inputs[j], got, want)
				}
			}
			tell(t, c, unknown, len(outcomes))
		})
	}
}

// A case whose title ends in "(partly)" is unknown on some inputs, and any other on none.
func TestLiftedMethodsDoWhatCompiledOnesDo(t *testing.T) {
	tell := func(t *testing.T, c probeCase, unknown, all int) {
		if partly := strings.HasSuffix(c.title, "(partly)"); unknown == all || partly != (unknown > 0) {
			t.Errorf("%d of %d runs are unknown", unknown, all)
		}
	}
	compareWithCompiled(t, rust.Build{}, readCases(t, "runs/*.txt"), tell)
	compareWithCompiled(t, releaseOf2024, readCases(t, "release2024/*.txt"), tell)
}

// These need crates that are not at hand, so the outcome is given: each must do what `Ok(a)` does, where that is known.
func TestOtherCratesMatterOnlyWhereTheyAreReached(t *testing.T) {
	b := newBench(t, probeSpec)
	_, want := liftedRuns(b, b.mustLift(t, parse(t, fmt.Sprintf(probeRust, "", "Ok(a)"))).Methods[0])
	for _, c := range readCases(t, "crates/*.txt") {
		t.Run(c.title, func(t *testing.T) {
			inputs, outcomes := liftedRuns(b, b.mustLift(t, parse(t, c.source)).Methods[0])
			for i, got := range outcomes {
				if got != want[i] && got != "" {
					t.Fatalf("%s gives %s", inputs[i], got)
				}
			}
			if partly := strings.HasSuffix(c.title, "(partly)"); partly != slices.Contains(outcomes, "") {
				t.Errorf("some runs are unknown: %t", !partly)
			}
		})
	}
}

// The title of a case is the kind of its fault and a part of the message.
func TestFaultsNameTheConstructAndItsPlace(t *testing.T) {
	for _, c := range readCases(t, "faults/*.txt") {
		kind, message, _ := strings.Cut(c.title, ": ")
		_, fault := newBench(t, probeSpec).firstFault(parse(t, c.source))
		if fault == nil || string(fault.Kind) != kind || !strings.Contains(fault.Message, message) || fault.Pos.Line == 0 {
			t.Errorf("%s: got %#v", c.title, fault)
		}
	}
}

// rejections compiles the cases as modules of one crate, again without those that fail, and gives each one's first error.
func rejections(t *testing.T, cases []probeCase) map[probeCase]string {
	errors := map[probeCase]string{}
	for {
		var source strings.Builder
		var owners []probeCase // of each line
		for i, c := range cases {
			if errors[c] == "" {
				module := asModule(i, c)
				source.WriteString(module)
				owners = append(owners, slices.Repeat([]probeCase{c}, strings.Count(module, "\n"))...)
			}
		}
		_, diagnostics, err := rustc(t, source.String(), rust.Build{}, "--crate-type=lib", "--emit=link", "--error-format=short")
		if err == nil {
			return errors
		}
		before := len(errors)
		for diagnostic := range strings.Lines(string(diagnostics)) {
			var line int
			if n, _ := fmt.Sscanf(diagnostic, "probe.rs:%d:", &line); n == 1 && strings.Contains(diagnostic, ": error") {
				errors[owners[line-1]] = cmp.Or(errors[owners[line-1]], diagnostic)
			}
		}
		if len(errors) == before {
			t.Fatalf("rustc: %v\n%s", err, diagnostics)
		}
	}
}

func TestRustcRejectsEveryTypeFault(t *testing.T) {
	cases := readCases(t, "faults/type.txt")
	errors := rejections(t, cases)
	for _, c := range cases {
		if errors[c] == "" {
			t.Errorf("rustc accepts %q", c.title)
		}
	}
}
