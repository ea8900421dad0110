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

type probeInput struct {
	state probeState
	a     int64
	b     uint64
}

func fullGrid() (inputs []probeInput) {
	for _, state := range probeStates {
		for _, a := range probeAs {
			for _, b := range probeBs {
				inputs = append(inputs, probeInput{state, a, b})
			}
		}
	}
	return inputs
}

// driver prints one line for each method that a probe! names and each input.
const driver = `
use std::{collections::*, io::Write};
type State = (i64, Vec<u64>, HashSet<u64>, HashMap<u64, u64>, String, Option<u64>);
const INPUTS: &[(i64, &[u64], &str, i64, u64)] = &[%s];
fn each(run: &dyn Fn(State, i64, u64) -> (Option<i64>, State)) {
    let mut out = std::io::BufWriter::new(std::io::stdout());
    for &(n, list, text, a, b) in INPUTS {
        let state = (n, list.to_vec(), list.iter().copied().collect(), list.iter().copied().zip(0..).collect(), text.to_string(), list.first().copied());
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run(state, a, b))) {
            Err(_) => writeln!(out, "panic"),
            Ok((result, (n, list, set, map, text, opt))) => {
                let (set, map) = (BTreeSet::from_iter(set), BTreeMap::from_iter(map));
                writeln!(out, "{:?} {n} {list:?} {:?} {:?} {:?} {:?} {:?}",
                    Vec::from_iter(result), Vec::from_iter(set), map.keys(), map.values(), text.as_bytes(), Vec::from_iter(opt))
            }
        }.unwrap();
    }
}
macro_rules! probe { ($case:ident, $($method:path),*) => { fn $case() {
    static METHODS: &[fn(&mut $case::ProbeMachine, i64, u64) -> Result<i64, String>] = &[$($method),*];
    for method in METHODS { each(&|(n, list, set, map, text, opt), a, b| {
        let mut m = $case::ProbeMachine { n, list, set, map, text, opt };
        (method(&mut m, a, b).ok(), (m.n, m.list, m.set, m.map, m.text, m.opt))
    }) }
} } }
%s
fn main() {
    std::panic::set_hook(Box::new(|_| {}));
    %s();
}`

// runCompiled gives the outcomes of the methods that some modules have handed to probe!.
func runCompiled(t *testing.T, build rust.Build, source string, modules []string, inputs []probeInput) []string {
	t.Helper()
	var table strings.Builder
	for _, in := range inputs {
		fmt.Fprintf(&table, "(%d, &%s, %q, %d, %d), ", in.state.n, commas(in.state.list), in.state.text, in.a, in.b)
	}
	program, diagnostics, err := rustc(t, fmt.Sprintf(driver, &table, source, strings.Join(modules, "(); ")), build, "--error-format=short")
	if err != nil {
		t.Fatalf("rustc: %v\n%s", err, diagnostics)
	}
	printed, err := exec.CommandContext(t.Context(), program).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(printed), "\n")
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

// liftedRuns gives the outcome for each input.
func liftedRuns(b bench, method *lift.Method, inputs []probeInput) (outcomes []string) {
	e := term.NewEvaluator()
	for _, in := range inputs {
		e.SetAll(b.model.State, in.state.values())
		e.SetAll(b.model.Steps[0].Params, []ir.Value{ir.IntValue(in.a), ir.NatValue(in.b)})
		outcomes = append(outcomes, outcome(e, method))
	}
	return outcomes
}

// compareWithCompiled fails for each case that lifts to something else than it does, and tells of its unknown runs.
func compareWithCompiled(t *testing.T, build rust.Build, cases []probeCase, tell func(t *testing.T, c probeCase, unknown, all int)) {
	var source strings.Builder
	var modules []string
	for i, c := range cases {
		fmt.Fprintf(&source, "%sprobe!(case%d, case%[2]d::ProbeMachine::run);\n", asModule(i, c), i)
		modules = append(modules, fmt.Sprint("case", i))
	}
	inputs := fullGrid()
	lines := runCompiled(t, build, source.String(), modules, inputs)
	for i, c := range cases {
		t.Run(c.title, func(t *testing.T) {
			b, unknown := newBenchIn(t, probeSpec, build), 0
			method := b.mustLift(t, parse(t, c.source)).Methods[0]
			t.Log(term.ReasonIn(append([]*term.Term{method.Panics, method.Result}, method.Next...)...))
			outcomes := liftedRuns(b, method, inputs)
			for j, got := range outcomes {
				if want := lines[i*len(outcomes)+j]; got == "" {
					unknown++
				} else if got != want {
					t.Fatalf("%s\n%v\nlifted:   %s\ncompiled: %s", c.source, inputs[j], got, want)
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
	inputs := sparseGrid()
	want := liftedRuns(b, b.mustLift(t, parse(t, fmt.Sprintf(probeRust, "", "Ok(a)"))).Methods[0], inputs)
	for _, c := range readCases(t, "crates/*.txt") {
		t.Run(c.title, func(t *testing.T) {
			outcomes := liftedRuns(b, b.mustLift(t, parse(t, c.source)).Methods[0], inputs)
			for i, got := range outcomes {
				if got != want[i] && got != "" {
					t.Fatalf("%v gives %s", inputs[i], got)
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

func TestTryIntoIsNotInEveryPrelude(t *testing.T) {
	const source = `struct Probe;
		impl std::convert::TryFrom<Probe> for u8 { type Error = (); fn try_from(_: Probe) -> Result<u8, ()> { Ok(1) } }
		impl Probe { fn try_into(&self) -> Result<u8, ()> { Ok(2) } }
		pub struct Gate { code: u8 }
		impl Gate { pub fn new() -> Self { Gate { code: Probe.try_into().unwrap() } } pub fn pass(&mut self) {} }`
	for edition, declines := range map[rust.Edition]bool{rust.Edition2018: true, rust.Edition2021: false} {
		b := newBenchIn(t, "speck Gate { state { code: Nat }; action Pass { code := code } }", rust.Build{Settings: rust.Settings{Edition: edition}})
		if _, fault := b.firstFault(parse(t, source)); (fault != nil) != declines {
			t.Errorf("%v: %v", edition, fault)
		}
	}
}

func TestAMethodThatTheStartMayNotMeanIsDeclined(t *testing.T) {
	for want, source := range map[string]string{
		"`to_owned`": `#![no_std]
			#[derive(Clone)] pub struct Gate { code: u8 }
			impl Gate { pub fn new() -> Self { Gate { code: 0 }.to_owned() } fn to_owned(&mut self) -> Self { Gate { code: 1 } } pub fn pass(&mut self) {} }`,
		"this `default`": `#[derive(Default)] pub struct Gate { code: u8 }
			impl Gate { pub fn default() -> Self { Gate { code: 1 } } pub fn pass(&mut self) {} }`,
	} {
		b := newBench(t, "speck Gate { state { code: Nat }; action Pass { code := code } }")
		if _, fault := b.firstFault(parse(t, source)); fault == nil || !strings.Contains(fault.Message, want) {
			t.Errorf("%s: got %v", want, fault)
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
