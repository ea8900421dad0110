package oracle_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
)

// passes compiles a file's tests as a user would, and runs them.
func passes(t *testing.T, source string) bool {
	t.Helper()
	path := filepath.Join(t.TempDir(), "case")
	if err := os.WriteFile(path+".rs", []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.CommandContext(t.Context(), "rustc", "--edition=2021", "--test", path+".rs", "-o", path).CombinedOutput(); err != nil {
		t.Fatalf("%s\n%s", output, source)
	}
	output, err := exec.CommandContext(t.Context(), path).Output()
	if !strings.Contains(string(output), "running 1 test") {
		t.Fatalf("the test did not run: %s", output)
	}
	return err == nil
}

func TestRustTestFailsOnTheCandidateAndPassesOnTheReference(t *testing.T) {
	speck := parseSpeck(t, cloakroom)
	edits := map[string][]string{
		"a wrong start":            {"tips: 0", "tips: 1"},
		"a wrong result":           {"Ok(self.tips)", "Ok(amount)"},
		"an undefined step":        {"self.tips += amount;", "self.tips = self.tips.wrapping_add(amount);"},
		"a Vec for a set":          {"{HashMap, HashSet}", "HashMap", "HashSet", "Vec", "hooks.insert(hook)", "hooks = vec![hook, hook]"},
		"a renamed stage":          {"self.shift = 2", "self.shift = 3", "shift", "part"},
		"renamed types, the clock": {"since: now", "since: now.min(2)", "coats", "rail", "Size", "Fit", "HashMap", "BTreeMap"},
	}
	for name, edit := range edits {
		t.Run(name, func(t *testing.T) {
			candidate := edited(t, speck, edit...)
			judgement := must(compiled.Judge(t.Context(), speck, []*rust.File{candidate}, quick))(t)[0]
			test := must(oracle.RustTest(speck, oracle.Case{File: candidate, Result: judgement.Result}))(t)
			if passes(t, candidate.Source()+test) || !passes(t, edited(t, speck).Source()+test) {
				t.Errorf("the test does not tell the two apart:\n%s", test)
			}
		})
	}
}
