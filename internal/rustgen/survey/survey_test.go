package survey_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
)

const (
	prelude   = "use std::collections::HashMap; pub struct M { n: u64, i: i64, s: String, v: Vec<u64>, m: HashMap<u64, u64> }"
	signature = "(&mut self, a: u64, t: String) -> Result<u64, ()>"
)

// bodies pairs a body that compiles with a near one that does not.
func bodies() [][2]string {
	return [][2]string{
		{"let b = a; Ok(b)", "Ok(b)"},
		{"self.n = a; Ok(0)", "self.i = a; Ok(0)"},
		{"let mut b = a; b += 1; Ok(b)", "let b = a; b += 1; Ok(b)"},
		{"return Ok(1);", "self.n = 1;"},
		{"if a > 1 { return Ok(1); } else { return Ok(2); }", "if a > 1 { return Ok(1); } else {}"},
		{"return Ok(1); self.n = 1;", "return Ok(1); if a > 1 {} else {}"},
		{"self.n = t.len() as u64; self.s = t; Ok(0)", "self.s = t; self.n = t.len() as u64; Ok(0)"},
		{"if a > 1 { self.s = t; return Err(()); } self.s = t; Ok(0)", "if a > 1 { self.s = t; } self.s = t; Ok(0)"},
		{"for _ in 0..a { self.s = t.clone(); } Ok(0)", "for _ in 0..a { self.s = t; } Ok(0)"},
		{"let u = self.s.clone(); Ok(0)", "let u = self.s; Ok(0)"},
		{"for x in &self.v { self.n += *x; } Ok(0)", "for x in &self.v { self.v.push(*x); } Ok(0)"},
		{"let r = self.m.get(&a); let b = r.is_some(); self.m.clear(); Ok(0)", "let r = self.m.get(&a); self.m.clear(); let b = r.is_some(); Ok(0)"},
		{"self.v.push(self.v.len() as u64); Ok(0)", "self.v.retain(|x| *x < self.v[0]); Ok(0)"},
		{"let b: u64 = 1; Ok(b - 1)", "let b: u64 = 0; Ok(b - 1)"},
		{"Ok(a / 1)", "Ok(a % 0)"},
		{"let b: u8 = 255; Ok(0)", "let b: u8 = 256; Ok(0)"},
		{"Ok((a < 5000000000) as u64)", "Ok((1 < 5000000000) as u64)"},
		{"let b: i64 = 2; Ok(b.abs() as u64)", "let b = 2; Ok(b.abs() as u64)"},
		{"let w: Vec<u64> = Vec::new(); Ok(0)", "let w = Vec::new(); Ok(0)"},
		{`self.s = format!("{a}"); Ok(0)`, `self.s = format!("{b}"); Ok(0)`},
	}
}

func TestSurveyAgreesWithRustc(t *testing.T) {
	good := prelude + " impl M {\n"
	for i, pair := range bodies() {
		for j, body := range pair {
			file, err := rust.Parse([]byte(prelude + " impl M { fn f" + signature + " { " + body + " } }"))
			if err != nil {
				t.Fatal(err)
			}
			if got := survey.Declare(file.Root()).Clears("M", file.Root().Last().Last().Child(0)); got != (j == 0) {
				t.Errorf("cleared is %v for: %s", got, body)
			}
		}
		good += fmt.Sprintf("pub fn f%d%s { %s }\n", i, signature, pair[0])
		if compiles(t, fmt.Sprintf("%s impl M { pub fn f%s { %s } }", prelude, signature, pair[1])) {
			t.Errorf("rustc accepts: %s", pair[1])
		}
	}
	if !compiles(t, good+"}") {
		t.Error("rustc rejects one of the good bodies")
	}
}

func compiles(t *testing.T, source string) bool {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "m.rs"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	rustc := exec.CommandContext(t.Context(), "rustc", "--edition=2021", "--crate-type=lib", "--emit=mir", "m.rs")
	rustc.Dir = dir
	return rustc.Run() == nil
}

func TestOldDoubtsDoNotBlockOtherEdits(t *testing.T) {
	file, err := rust.Parse([]byte(prelude + " impl M { fn f" + signature + " { let mut w = Vec::new(); w.push(a); self.n = 1; Ok(0) } }"))
	if err != nil {
		t.Fatal(err)
	}
	function := file.Root().Last().Last().Child(0)
	surveyed := survey.Declare(file.Root()).Survey("M", function)
	without := func(i int) *rust.Node { return function.WithField(rust.RoleBody, function.Last().Splice(i, i+1)) }
	if surveyed.Admits(without(1)) {
		t.Error("the push that gives w its type may go")
	}
	if !surveyed.Admits(without(2)) {
		t.Error("an assignment that has nothing to do with w may not go")
	}
}
