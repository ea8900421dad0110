package lift_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// The probe has one action, whose body each case supplies, and a field of each common type.
const probeSpec = `speck Probe {
    state {
        n: Int
        list: List(Nat)
        set: Set(Nat)
        map: Map(Nat, Nat)
        text: String
        opt: Nat | null
    }
    action Run(a: Int, b: Nat) {
        return a
    }
}`

const probeRust = `#![allow(warnings)]
use std::collections::*;
#[derive(Clone, Default)]
pub struct ProbeMachine {
    pub n: i64, pub list: Vec<u64>, pub set: HashSet<u64>, pub map: HashMap<u64, u64>, pub text: String, pub opt: Option<u64>,
}
%s
impl ProbeMachine {
    pub fn new() -> Self { Self::default() }
    pub fn run(&mut self, a: i64, b: u64) -> Result<i64, String> {
%s
    }
}
`

// probeCase is a paragraph of a file in testdata: a comment, then perhaps items and a line of dashes, then the body.
type probeCase struct{ title, source string }

func readCases(t testing.TB, pattern string) []probeCase {
	t.Helper()
	files, err := filepath.Glob(filepath.Join("testdata", pattern))
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases match %s: %v", pattern, err)
	}
	var cases []probeCase
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for paragraph := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n\n") {
			title, code, _ := strings.Cut(paragraph, "\n")
			items, body, hasItems := strings.Cut(code, "\n---\n")
			if !hasItems {
				items, body = "", code
			}
			cases = append(cases, probeCase{strings.TrimPrefix(title, "// "), fmt.Sprintf(probeRust, items, body)})
		}
	}
	return cases
}

type bench struct {
	*lift.Lifter
	builder *term.Builder
	model   *model.Model
}

func newBench(t testing.TB, spec string) bench {
	t.Helper()
	return newBenchIn(t, spec, rust.Build{})
}

func newBenchIn(t testing.TB, spec string, build rust.Build) bench {
	t.Helper()
	specks, err := speckdl.Parse("test.speckdl", []byte(spec))
	if err != nil {
		t.Fatal(err)
	}
	b := term.NewBuilder()
	m := model.New(b, specks[0], ir.FloatReals)
	return bench{lift.New(b, m).With(build, lift.Binding{}), b, m}
}

func parse(t testing.TB, source string) *rust.File {
	t.Helper()
	f, err := rust.Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// firstFault gives the file's fault, or else that of a method.
func (b bench) firstFault(f *rust.File) (*lift.Machine, *lift.Fault) {
	m, fault := b.Lift(f)
	if fault != nil {
		return nil, fault
	}
	for _, method := range m.Methods {
		if method != nil && method.Fault != nil {
			return nil, method.Fault
		}
	}
	return m, nil
}

func (b bench) mustLift(t testing.TB, f *rust.File) *lift.Machine {
	t.Helper()
	m, fault := b.firstFault(f)
	if fault != nil {
		t.Fatalf("%s: %v", fault.Kind, fault)
	}
	return m
}
