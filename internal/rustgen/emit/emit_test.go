package emit_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/irtest"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

func parse(t *testing.T, source string) *ir.Speck {
	t.Helper()
	specks, err := speckdl.Parse("test.speckdl", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return specks[0]
}

var randomSpecks = flag.Int("specks", 2, "how many random specks TestCompiledReferenceConforms tries")

// These specs use every operation and statement, so this is also the evaluator's check against rustc.
func TestCompiledReferenceConforms(t *testing.T) {
	compiled, err := oracle.New(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer compiled.Close()
	for _, name := range []string{"numbers", "collections", "control", "keys"} {
		t.Run(name, func(t *testing.T) {
			specks, err := speckdl.Load(filepath.Join("testdata", name+".speckdl"))
			if err != nil {
				t.Fatal(err)
			}
			checkReference(t, compiled, specks[0])
		})
	}
	operations := shapes()
	for seed := range uint64(*randomSpecks) {
		t.Run(fmt.Sprint("random ", seed), func(t *testing.T) {
			b := babbler{Rand: rand.New(rand.NewPCG(seed, 0)), shapes: operations}
			checkReference(t, compiled, b.babble(60))
		})
	}
}

func checkReference(t *testing.T, compiled *oracle.Oracle, speck *ir.Speck) {
	if err := irtest.Validate(speck); err != nil {
		t.Fatal(err)
	}
	reference, err := emit.Reference(speck)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := emit.VocabularyOf(speck); err != nil {
		t.Error(err)
	}
	checked, err := emit.ReferenceFor(speck, rust.Both)
	if err != nil {
		t.Fatal(err)
	}
	files := []*rust.File{reference, checked}
	judgements, err := compiled.Judge(t.Context(), speck, files, oracle.Search{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	for i, j := range judgements {
		if j.Survived {
			continue
		}
		var calls []string
		if j.Trace != nil {
			for _, call := range j.Trace.Calls() {
				calls = append(calls, speck.FormatCall(call))
			}
		}
		t.Errorf("%s %s %s in\n%s", j.Cause, j.Reason, calls, files[i].Source())
	}
}

const purse = `speck Purse {
    interface Mode { Open, Shut }
    state {
        coins: Nat
        mode: Mode
    }
    init { coins := 2 }
    action Add(amount: Nat, memo: String) {
        require mode == Open and amount > 0
        coins := coins + amount
        require coins <= 9
        emit Added { memo: memo }
        return coins
    }
}`

func TestReferenceReadsAsPlainRust(t *testing.T) {
	const want = `#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mode {
    Open,
    Shut,
}

#[derive(Debug, Clone)]
pub struct PurseMachine {
    pub coins: u64,
    pub mode: Mode,
}

impl PurseMachine {
    pub fn new() -> Self {
        Self { coins: 2, mode: Mode::Open }
    }

    pub fn add(&mut self, amount: u64, _memo: String) -> Result<u64, &'static str> {
        let saved_coins = self.coins;
        if self.mode != Mode::Open || amount <= 0 {
            return Err("guard on mode");
        }
        self.coins += amount;
        if self.coins > 9 {
            self.coins = saved_coins;
            return Err("guard on coins");
        }
        Ok(self.coins)
    }
}
`
	reference, err := emit.Reference(parse(t, purse))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, reference.Source()); diff != "" {
		t.Error(diff)
	}
}

func TestArithmeticIsCheckedUnlessAGuardKeepsItInRange(t *testing.T) {
	for _, c := range [][2]string{
		{"x := x + n", `self.x = self.x.checked_add(n).expect("overflow");`},
		{"require x + n <= 9\nx := x + n", "self.x += n;"},
		{"require x < n\nx := x + 1", "self.x += 1;"},
		{"require n > 0 and n <= x\nx := x - n", "self.x -= n;"},
		{"require x <= n\nx := x + 1", "checked_add(1)"},
		{"require x > 0\nx := x - 1\nx := x - 1", "checked_sub(1)"},
		{"require n <= x or n == 7\nx := x - n", "checked_sub(n)"},
		{"if n > 7 { require n <= x }\nx := x - n", "checked_sub(n)"},
		{"require n <= x\nfor i in [1, 2] { x := x - n }", "checked_sub(n)"},
		{"x := 2 * 3", "self.x = 2 * 3;"},
	} {
		reference, err := emit.ReferenceFor(parse(t, "speck S {\nstate { x: Nat }\naction A(n: Nat) {\n"+c[0]+"\n}\n}"), rust.Both)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(reference.Source(), c[1]) {
			t.Errorf("no %s in\n%s", c[1], reference.Source())
		}
	}
}

func TestVocabularyHoldsThePiecesOfTheReference(t *testing.T) {
	vocabulary, err := emit.VocabularyOf(parse(t, purse))
	if err != nil {
		t.Fatal(err)
	}
	add := vocabulary.Actions[0]
	got := []string{
		add.Method, strings.Join(add.Params, " "), add.Statements[2].String(), add.Results[0].String(),
		vocabulary.Fields[1].Initial.String(), vocabulary.Types[0][1].Name(),
	}
	for _, constant := range vocabulary.Constants {
		got = append(got, constant.Value.String()+": "+constant.Type.String())
	}
	want := []string{
		"add", "amount _memo", "self.coins += amount;", "self.coins", "Mode::Open", "Mode",
		"2: u64", "Mode::Open: Mode", "0: u64", "9: u64", "Mode::Shut: Mode",
	}
	if diff := cmp.Diff(want, got); diff != "" || len(add.Statements) != 4 {
		t.Errorf("%d statements, want 4\n%s", len(add.Statements), diff)
	}
}

func TestWhatHasNoRustFormIsNamed(t *testing.T) {
	for _, test := range []struct{ name, members, want string }{
		{"pseudo-code", "action A {\nx := guess(x)\n}", "test.speckdl:4:6: pseudo-code has no Rust form"},
		{"a Real key", "action A(m: Map(Real, Nat)) {\n}", "an f64 cannot be part of a key"},
		{"pseudo-code that is only logged", "action A {\nemit E { h: hash(x) }\n}", ""},
		{"pseudo-code in no step", "action A {\n}\naction B {\nx := guess(x)\n}\nnext: A", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := emit.Reference(parse(t, "speck S {\nstate { x: Nat }\n"+test.members+"\n}"))
			var refusal *emit.Error
			if refused := errors.As(err, &refusal); refused != (test.want != "") || err != nil && !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}
