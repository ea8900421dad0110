package verify_test

import (
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/verify"
)

func TestFaultsCountsWrongOutputs(t *testing.T) {
	speck := parseSpeck(t, []byte(`speck Tank {
		state { level: Nat, fills: Nat }
		action Fill {
			require level < 4
			level := level + 1
			fills := (fills + 1) % 3
			return level
		}
		action Drain { level := 0 }
	}`))
	const (
		guard = "if self.level >= 4 { return Err(()); }"
		right = `pub struct Tank { level: u64, fills: u64 }
		impl Tank {
			pub fn new() -> Self { Self { level: 0, fills: 0 } }
			pub fn fill(&mut self) -> Result<u64, ()> { ` + guard + ` self.level += 1; self.fills = (self.fills + 1) % 3; Ok(self.level) }
			pub fn drain(&mut self) { self.level = 0; }
		}`
	)
	verifier := newVerifier(t, speck, verify.Options{})
	for name, test := range map[string]struct {
		edits []string
		want  int
	}{
		"right":                         {nil, 0},
		"a start":                       {[]string{"fills: 0", "fills: 1"}, 1},
		"a guard that refuses too much": {[]string{">= 4", ">= 1"}, 1},
		"no guard":                      {[]string{guard, ""}, 1},
		"a variable":                    {[]string{"% 3", "% 4"}, 1},
		"a variable and the result":     {[]string{"+= 1", "+= 2"}, 2},
		"two methods":                   {[]string{"% 3", "% 4", "self.level = 0", "self.level = 1"}, 2},
		"refusing hides nothing":        {[]string{">= 4", ">= 0"}, 4},
	} {
		if got := verifier.Faults(parseRust(t, strings.NewReplacer(test.edits...).Replace(right))); got != test.want {
			t.Errorf("%s: %d faults, want %d", name, got, test.want)
		}
	}
}
