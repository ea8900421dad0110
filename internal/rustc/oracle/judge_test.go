package oracle_test

import (
	"fmt"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
)

const cloakroom = `speck Cloakroom {
    interface Size { Small, Large }
    interface Coat { size: Size, since: Nat }
    state {
        hooks: Set(Nat)
        coats: Map(Nat, Coat)
        tips: Nat
        shift: Nat
    }
    action Fit(hook: Nat) {
        hooks := hooks union {hook}
    }
    action Hang(hook: Nat, size: Size) {
        require hook in hooks
        coats[hook] := { size: size, since: now() }
    }
    action Tip(amount: Nat) {
        tips := tips + amount
        return tips
    }
    action Close {
        require shift == 1
        shift := 2
    }
    agent {
        stages shift { Day = 0 Night = 1 }
        await Day {
            signal bell
            on rung -> Night
        }
    }
}`

// opinion sums a judgement up as "survived", "INVALID type" or "guard 2".
func opinion(j oracle.Judgement) string {
	switch {
	case j.Survived:
		return "survived"
	case j.Trace != nil:
		return fmt.Sprint(j.Cause, " ", j.Depth)
	default:
		return fmt.Sprint(j.Verdict, " ", j.Cause)
	}
}

func TestOneBatchHoldsEveryKindOfCandidate(t *testing.T) {
	const tip, top = "self.tips += amount;", "use std::collections"
	tests := []struct {
		name, want string
		edits      []string
	}{
		{"the reference", "survived", nil},
		{"private and renamed", "survived", []string{"pub tips", "tips", "tips", "jar", "shift", "part"}},
		{"B-trees", "survived", []string{"HashSet", "BTreeSet", "HashMap", "BTreeMap"}},
		{"a Vec with repeats", "survived", []string{"{HashMap, HashSet}", "HashMap", "HashSet", "Vec", "hooks.insert", "hooks.push"}},
		{"reordered variants", "survived", []string{"Small,\n    Large,", "Large,\n    Small,"}},
		{"a renamed type with an impl", "survived", []string{"Coat", "Garment", top, "impl Garment {}\n" + top}},
		{"crate paths and a main", "survived", []string{top, "#![deny(unused)]\npub fn main() {}\n" + top, "= unix_time", "= crate::unix_time"}},
		{"Err in an undefined step", "survived", []string{tip, `self.tips = self.tips.checked_add(amount).ok_or("full")?;`}},
		{"an abort in an undefined step", "survived", []string{tip, "self.tips = self.tips.checked_add(amount).unwrap_or_else(|| std::process::abort());"}},
		{"printing", "survived", []string{tip, tip + `println!("{amount}");`}},
		{"a wrong start", "init 0", []string{"tips: 0", "tips: 1"}},
		{"a dropped guard", "guard 1", []string{"!self.hooks.contains(&hook)", "false"}},
		{"a wrong time", "effect 2", []string{"since: now", "since: now.min(2)"}},
		{"a wrong result", "result 2", []string{"Ok(self.tips)", "Ok(amount)"}},
		{"wrapping", "undefined 2", []string{tip, "self.tips = self.tips.wrapping_add(amount);"}},
		{"after the environment's step", "effect 2", []string{"self.shift = 2", "self.shift = 3"}},
		{"a panic", "panic 1", []string{tip, tip + "assert!(amount != 2);"}},
		{"an exit", "panic 1", []string{tip, tip + "if amount == 2 { std::process::exit(0); }"}},
		{"a field of its own", "panic 7", []string{"pub tips: u64,", "pub tips: u64, calls: u8,", "tips: 0,", "tips: 0, calls: 249,", tip, tip + "self.calls += 1;"}},
		{"an endless loop", "UNKNOWN undecided", []string{"self.shift = 2;", "while self.shift == 1 {}"}},
		{"a type error", "INVALID type", []string{tip, "self.tips += true;"}},
		{"a borrow error", "INVALID type", []string{tip, "drop(self.hooks);"}},
		{"a certain panic", "INVALID type", []string{tip, "self.tips = amount / 0;"}},
		{"a narrow parameter", "survived", []string{"amount: u64", "amount: u32", tip, "self.tips += amount as u64;"}},
		{"a generic parameter", "survived", []string{"amount: u64", "amount: impl Into<u64>", tip, "self.tips += amount.into();"}},
		{"a wrong signature", "INVALID shape", []string{"amount: u64", "amount: bool", tip, "self.tips += amount as u64;"}},
		{"a missing field", "INVALID shape", []string{"pub shift: u64", "pub part: f32", "shift: 0", "part: 0.0", "shift != 1", "part != 1.0", "shift = 2", "part = 2.0"}},
	}
	speck := parseSpeck(t, cloakroom)
	var files []*rust.File
	for _, test := range tests {
		files = append(files, edited(t, speck, test.edits...))
	}
	for i, j := range must(compiled.Judge(t.Context(), speck, files, quick))(t) {
		if test := tests[i]; opinion(j) != test.want || j.Compiled == (test.want == "INVALID type") {
			t.Errorf("%s: got %s (%s), compiled %v; want %s", test.name, opinion(j), j.Reason, j.Compiled, test.want)
		}
	}
}
