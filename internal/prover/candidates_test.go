package prover_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// variant is a file of testdata with some text replaced.
type variant struct {
	name, base string
	depth      int      // of its shortest counterexample; 0 if it conforms
	edits      []string // old and new, in pairs
}

const (
	clinicFields = "pub struct ClinicMachine {"
	clinicPush   = "self.line.push("
	clinicPopped = "let n = self.served"
	marketRetain = "self.bids.retain(|b| b.who != who);"
)

func knownAsVec(removal string) []string {
	return []string{"known: HashSet", "known: Vec", "self.known.insert(", "self.known.push(", "self.known.remove(&name)", removal}
}

// cached gives the clinic a field of its own that follows the line and stands in for an expression.
func cached(field, onPush, onPop, replaced, with string) []string {
	return []string{clinicFields, clinicFields + field, clinicPush, onPush + clinicPush, clinicPopped, onPop + clinicPopped, replaced, with}
}

func variants() []variant {
	const anyUrgent = "self.line.iter().any(|v| v.urgent)"
	return []variant{
		{"a sum over a list", "clinic", 0, nil},
		{"a Vec for a set, with retain", "clinic", 0, knownAsVec("self.known.retain(|n| *n != name)")},
		{"a Vec for a set, with swap_remove", "clinic", 0, knownAsVec(
			"let i = self.known.iter().position(|n| *n == name).unwrap(); self.known.swap_remove(i)")},
		{"a Vec for a set, dropping the wrong one", "clinic", 3, knownAsVec("self.known.pop()")},
		{"a running total", "clinic", 0, cached("total: u8,", "self.total += minutes as u8;", "self.total -= v.minutes as u8;",
			"self.line.iter().map(|v| v.minutes).sum::<u64>()", "self.total")},
		{"a running count", "clinic", 0, cached("urgent: usize,", "if urgent { self.urgent += 1; }", "if v.urgent { self.urgent -= 1; }",
			anyUrgent, "self.urgent > 0")},
		{"a flag where a count is needed", "clinic", 6, cached("urgent: bool,", "self.urgent |= urgent;", "if v.urgent { self.urgent = false; }",
			anyUrgent, "self.urgent")},
		{"an index of a list", "clinic", 0, cached("waiting: HashSet<String>,", "self.waiting.insert(name.clone());", "self.waiting.remove(&v.name);",
			"self.line.iter().any(|v| &v.name == name)", "self.waiting.contains(name)")},
		{"a cap that is one too high", "clinic", 12, []string{"*n < 3", "*n < 4"}},
		{"adapters for loops", "market", 0, nil},
		{"a test that relies on what is left", "market", 0, []string{"*e > c", "*e != c"}},
		{"swap_remove on a queue", "market", 5, []string{"self.bids.remove(0)", "self.bids.swap_remove(0)"}},
		{"removing only the first match", "market", 4, []string{
			marketRetain, "if let Some(i) = self.bids.iter().position(|b| b.who == who) { self.bids.remove(i); }",
		}},
	}
}

func (v variant) judge(t testing.TB) verify.Result {
	specks, err := speckdl.Load("testdata/" + v.base + ".speckdl")
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile("testdata/" + v.base + ".rs")
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(v.edits); i += 2 {
		if !strings.Contains(string(source), v.edits[i]) {
			t.Fatalf("%s.rs lacks %q", v.base, v.edits[i])
		}
	}
	file, err := rust.Parse([]byte(strings.NewReplacer(v.edits...).Replace(string(source))))
	if err != nil {
		t.Fatal(err)
	}
	verifier, err := verify.New(specks[0], verify.Options{Timeout: time.Minute, Profile: rust.Dev})
	if err != nil {
		t.Fatal(err)
	}
	defer verifier.Close()
	result, err := verifier.Judge(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestCandidatesWithCollections(t *testing.T) {
	for _, v := range variants() {
		t.Run(v.name, func(t *testing.T) {
			verdict := verify.Proved
			if v.depth > 0 {
				verdict = verify.Counterexample
			}
			if r := v.judge(t); r.Verdict != verdict || r.Depth != v.depth || r.UpperBound {
				t.Errorf("%s at depth %d: %s", r.Verdict, r.Depth, r.Reason)
			}
		})
	}
}

func BenchmarkCandidatesWithCollections(b *testing.B) {
	for _, v := range variants() {
		b.Run(v.name, func(b *testing.B) {
			for b.Loop() {
				v.judge(b)
			}
		})
	}
}
