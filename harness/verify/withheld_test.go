package verify_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

var mayWithhold = flag.Bool("may-withhold", false, "let a verdict be unknown or an upper bound, as it may be with a fault planted in the prover")

// Each of these is false, at the depth beside it, and takes another strategy of the prover to refute.
var falseSpecks = []struct {
	depth int
	body  string
}{
	{0, "state { x: Nat }\naction A { x := x + 1 }\ninvariant P { x > 0 }"},
	{1, "state { x: Nat }\naction A(v: Nat) { if v * 3 == 12369 { x := 1 } }\ninvariant P { x == 0 }"},
	{2, "state { x: Nat, y: Nat }\naction A(v: Nat) { x := v }\naction B { if x * 7 == 4977 { y := 1 } }\naction C { y := 0 }\ninvariant P { y == 0 }"},
	{3, "state { x: Nat }\naction Slow { x := x + 1 }\naction Fast(v: Nat) { require v * 5 == 1665 and x < 2; x := x + 1 + x * 17 }\ninvariant P { x != 20 }"},
	{7, "state { x: Nat, n: Nat }\naction A(v: Nat) { require v > x and v < x + 1000; x := v; n := n + 1 }\ninvariant P { x != 6500 }"},
	{6, "state { a: Nat, b: Nat }\naction FillA { a := 5 }\naction FillB { b := 3 }\naction DropB { b := 0 }\n" +
		"action Pour { let p := min(a, 3 - b); a := a - p; b := b + p }\ninvariant P { a != 4 }"},
	{700, "state { x: Nat, y: Nat }\naction A { x := x + 1; y := x % 7 }\ninvariant P { x < 700 or y > 7 }"},
	{250, "state { x: Nat, y: Nat }\naction A { x := x + 1 }\naction B { require y < 50; y := y + 1 }\ninvariant P { x < 200 or y < 50 }"},
	{4, "state { s: Set(Nat), t: Set(Nat) }\naction Add(k: Nat) { s.add(k) }\naction Move(k: Nat) { require k in s; s.remove(k); t.add(k) }\ninvariant P { size(t) < 2 }"},
	{10, "state { asked: Set(Nat), granted: Set(Nat), held: Set(Nat), spare: Set(Nat), done: Set(Nat) }\naction Spare(k: Nat) { spare.add(k) }\n" +
		"action Ask(k: Nat) { require k in spare; asked.add(k) }\naction Grant(k: Nat) { require k in asked; granted.add(k) }\n" +
		"action Hold(k: Nat) { require k in granted; held.add(k) }\naction Finish(k: Nat) { require k in held; done.add(k) }\ninvariant P { size(done) < 2 }"},
	{9, "state { m: Map(Nat, Nat) }\naction Open(k: Nat) { require k < 3 and k notIn m; m[k] := 0 }\naction Up(k: Nat) { require k in m and m[k] < 2; m[k] := m[k] + 1 }\n" +
		"invariant P { size(m) < 3 or (exists k in m: m[k] < 2) }"},
	{3, "state { l: List(Nat), sealed: Bool }\naction Push(v: Nat) { require not sealed; l := append(l, v) }\naction Seal { require length(l) > 1; sealed := true }\n" +
		"invariant P { not sealed or l[0] + 4242 != l[1] }"},
}

const (
	meterSpeck = "speck Meter { state { total: Nat, calls: Nat }\naction Add(n: Nat) { require n <= 50 and total + n <= 400; total := total + n; calls := calls + 1 } }"
	meterRust  = `pub struct MeterMachine { total: u64, calls: u64, last: u64 }
		impl MeterMachine {
			pub fn new() -> Self { Self { total: 0, calls: 0, last: 0 } }
			pub fn add(&mut self, n: u64) -> Result<(), ()> {
				if n > 50 || self.total + n > 400 || %s { return Err(()); }
				self.total += n;
				self.calls += 1;
				self.last = n;
				Ok(())
			}
		}`
)

var falseGuards = map[string]int{"n * 3 == 111": 1, "self.total + n == 337": 7, "self.last == 41 && n == 43": 2, "self.calls == 30": 31}

// TestNothingFalseIsReported is what internal/planted runs with each fault in the prover.
func TestNothingFalseIsReported(t *testing.T) {
	options, withheld := verify.Options{Profile: rust.Dev, Timeout: time.Minute}, 0
	if *mayWithhold {
		options.Timeout = 3 * time.Second
	}
	hold := func(what string, verdict verify.Verdict, depth int, upperBound bool, want int) {
		switch {
		case verdict == verify.Counterexample && depth == want && !upperBound:
		case *mayWithhold && (verdict == verify.Unknown || verdict == verify.Counterexample && upperBound && depth >= want):
			withheld++
		default:
			t.Errorf("%s at depth %d (upper bound %t), want a counterexample of %d calls:\n%s", verdict, depth, upperBound, want, what)
		}
	}
	for _, c := range falseSpecks {
		v := newVerifier(t, parseSpeck(t, []byte("speck S {\n"+c.body+"\n}")), options)
		report, err := v.Findings(t.Context())
		if v.Close(); err != nil {
			t.Fatal(err)
		}
		hold(c.body, report.Properties[0].Verdict, report.Properties[0].Depth, report.Properties[0].UpperBound, c.depth)
	}
	for guard, depth := range falseGuards {
		r, err := newVerifier(t, parseSpeck(t, []byte(meterSpeck)), options).Judge(t.Context(), parseRust(t, fmt.Sprintf(meterRust, guard)))
		if err != nil {
			t.Fatal(err)
		}
		hold(guard, r.Verdict, r.Depth, r.UpperBound, depth)
	}
	t.Logf("%d verdicts withheld", withheld)
}
