package prover_test

import (
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/prover"
)

var slowProtocols = flag.Bool("protocols", false, "also prove the protocols that take more than a second or two")

func protocol(t *testing.T, name string) string {
	t.Helper()
	source, err := os.ReadFile("../../corpus/specs/protocols/" + name + ".speckdl")
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func parse(t *testing.T, source string) *ir.Speck {
	t.Helper()
	specks, err := speckdl.Parse("test.speckdl", []byte(source))
	if err != nil || len(specks[0].Warnings) > 0 {
		t.Fatalf("%v, or a warning, in\n%s", err, source)
	}
	return specks[0]
}

func check(t *testing.T, source string, options verify.Options) []verify.PropertyResult {
	t.Helper()
	report, err := verify.Check(t.Context(), parse(t, source), options)
	if err != nil || len(report.Properties) == 0 {
		t.Fatalf("got %d properties, %v", len(report.Properties), err)
	}
	return report.Properties
}

func TestProtocolsAreProvedWithoutLemmas(t *testing.T) {
	names, timeout := []string{"german", "sharded_store"}, 25*time.Second
	if *slowProtocols {
		names, timeout = append(names, "ricart_agrawala", "ticket_lock", "epoch_lock", "client_server", "majority_consensus", "paxos"), 10*time.Minute
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			for _, p := range check(t, protocol(t, name), verify.Options{Timeout: timeout}) {
				if p.Verdict != verify.Proved {
					t.Errorf("%s: %s: %s", p.Name, p.Verdict, p.Reason)
				}
			}
		})
	}
}

func TestEachKindOfClauseIsInferred(t *testing.T) {
	specks, err := speckdl.Load("testdata/inference.speckdl")
	if err != nil || len(specks) == 0 {
		t.Fatal(err)
	}
	for _, speck := range specks {
		t.Run(speck.Name, func(t *testing.T) {
			report, err := verify.Check(t.Context(), speck, verify.Options{Timeout: 30 * time.Second})
			if err != nil || report.Properties[0].Verdict != verify.Proved {
				t.Errorf("got %+v, %v", report.Properties, err)
			}
		})
	}
}

func TestMoreTimeLeadsToTheSameProof(t *testing.T) {
	specks, err := speckdl.Load("testdata/inference.speckdl")
	if err != nil {
		t.Fatal(err)
	}
	var invariants []string
	for _, timeout := range []time.Duration{20 * time.Second, time.Hour} {
		report, err := verify.Check(t.Context(), specks[0], verify.Options{Timeout: timeout})
		if err != nil {
			t.Fatal(err)
		}
		invariants = append(invariants, report.Properties[0].Invariant)
	}
	if invariants[0] == "" || invariants[0] != invariants[1] {
		t.Errorf("got the invariants %q", invariants)
	}
}

func TestBrokenPaxosIsRefuted(t *testing.T) {
	if !*slowProtocols {
		t.Skip("needs -protocols")
	}
	for name, edit := range map[string][2]string{
		"half is a quorum": {"2 * size(quorum) > size(acceptors)", "2 * size(quorum) >= size(acceptors)"},
		"promise ignored":  {"require a notIn joined or joined[a] <= b", ""},
		"any value":        {" and p.lastValue == value", ""},
		"not the latest":   {" and p.lastBallot <= latest", ""},
	} {
		t.Run(name, func(t *testing.T) {
			broken := strings.ReplaceAll(protocol(t, "paxos"), edit[0], edit[1])
			if p := check(t, broken, verify.Options{Timeout: time.Minute})[0]; p.Verdict != verify.Counterexample {
				t.Errorf("%s: %s", p.Verdict, p.Reason)
			}
		})
	}
}

func TestAFaultyProtocolIsRefutedAtItsDepth(t *testing.T) {
	// Assign, Put, Send, Receive elsewhere.
	faulty := strings.Replace(protocol(t, "sharded_store"), "table.remove(slot)", "", 1)
	if p := check(t, faulty, verify.Options{Timeout: time.Minute})[0]; p.Verdict != verify.Counterexample || p.Depth != 4 || p.UpperBound {
		t.Errorf("%s at depth %d: %s", p.Verdict, p.Depth, p.Reason)
	}
}

const gate = `speck Gate {
    interface Phase { Shut, Ajar, Open }
    type Hinge = { turns: Nat, oiled: Bool }
    state { phase: Phase, hinge: Hinge, guard: Nat | null, harm: Bool }
    invariant Unharmed { not harm }
    action Oil(who: Nat) {
        require phase == Shut
        hinge.oiled := true
        guard := who
        phase := Ajar
    }
    action Push {
        require phase != Shut
        harm := harm or not hinge.oiled or guard == null
        phase := Open
    }
    action Close {
        phase := Shut
        hinge.oiled := false
        guard := null
    }
}`

func TestAPrintedInvariantIsInductiveWhenPastedBack(t *testing.T) {
	for name, source := range map[string]string{"records in sets": protocol(t, "ricart_agrawala"), "a map": protocol(t, "ticket_lock"), "scalars": gate} {
		t.Run(name, func(t *testing.T) {
			invariant := check(t, source, verify.Options{Timeout: time.Minute, Invariants: true})[0].Invariant
			if strings.Count(invariant, "\n") < 3 || strings.Contains(invariant, "//") {
				t.Fatalf("got %q", invariant)
			}
			t.Log(invariant)
			pasted, settledBy := source[:strings.LastIndex(source, "}")]+invariant+"\n}", map[string]bool{}
			ctx := prover.WithObserver(t.Context(), func(w prover.Work) { settledBy[w.Strategy] = settledBy[w.Strategy] || w.Outcome == prover.Proved })
			// Alone and with no search for more, it must be kept by every step.
			speck := parse(t, pasted)
			speck.Properties = speck.Properties[len(speck.Properties)-1:]
			report, err := verify.Check(ctx, speck, verify.Options{Timeout: time.Minute})
			if err != nil || report.Properties[0].Verdict != verify.Proved || !settledBy["houdini-hints"] {
				t.Errorf("got %+v, %v, settled by %v, for\n%s", report.Properties, err, settledBy, invariant)
			}
		})
	}
}

func TestAnUnknownShowsTheStepInTheWay(t *testing.T) {
	// The total is n * n, which no strategy guesses.
	p := check(t, `speck Squares {
        state { n: Nat, total: Nat }
        invariant Skips { total != 1000000000001 }
        action Add {
            total := total + 2 * n + 1
            n := n + 1
        }
    }`, verify.Options{Searching: true, Timeout: time.Minute})[0]
	if p.Verdict != verify.Unknown || p.Obstruction == nil || len(p.Obstruction.Steps) != 1 {
		t.Fatalf("got %+v", p)
	}
	if after := p.Obstruction.Steps[0].Expected.State; !after[1].Equal(ir.IntValue(1000000000001)) {
		t.Errorf("the call leads to %v", after)
	}
}
