package reduce

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/harness/verify"
)

const till = `speck Till {
    state {
        waiting: List(Nat)
        takings: Nat
        open: Bool
    }
    init { open := true }
    action Join(owed: Nat) {
        require open and owed <= 100
        require length(waiting) < 3
        waiting := append(waiting, owed)
    }
    action Serve {
        require length(waiting) > 0
        let owed := waiting[length(waiting) - 1]
        waiting := take(waiting, length(waiting) - 1)
        takings := takings + 5
        return owed
    }
    action Withdraw(amount: Nat) {
        takings := takings - amount
    }
    action Shut {
        let total := takings
        takings := 0
        open := false
        return total
    }
}`

const tillFile = `use std::collections::VecDeque;

const LANE: usize = 3;

#[derive(Debug)]
pub enum Error {
    Closed,
    TooDear,
    Crowded,
    Nobody,
    Overdrawn,
}

pub struct Till {
    lane: VecDeque<u64>,
    takings: u64,
    open: bool,
}

impl Till {
    pub fn new() -> Self {
        Till { lane: VecDeque::new(), takings: 0, open: true }
    }

    pub fn join(&mut self, owed: u64) -> Result<(), Error> {
        if !self.open {
            return Err(Error::Closed);
        }
        if owed > 100 {
            return Err(Error::TooDear);
        }
        if self.lane.len() >= LANE {
            return Err(Error::Crowded);
        }
        // Last come, first served.
        self.lane.push_back(owed);
        Ok(())
    }

    pub fn serve(&mut self) -> Result<u64, Error> {
        let owed = self.lane.pop_back().ok_or(Error::Nobody)?;
        println!("served {owed}");
        self.takings += 5;
        Ok(owed)
    }

    pub fn withdraw(&mut self, amount: u64) -> Result<(), Error> {
        self.takings = self.takings.checked_sub(amount).ok_or(Error::Overdrawn)?;
        Ok(())
    }

    pub fn shut(&mut self) -> u64 {
        let total = self.takings;
        self.takings = 0;
        self.open = false;
        total
    }
}
`

func repairTill(t *testing.T, faults ...string) (Repaired, error) {
	t.Helper()
	broken := strings.NewReplacer(faults...).Replace(tillFile)
	return Repair(t.Context(), parseSpeck(t, till), Start{Name: "till.rs", Source: []byte(broken)}, patient())
}

func TestARepairUndoesTheSlip(t *testing.T) {
	for name, faults := range map[string][]string{
		"sibling method":  {"pop_back", "pop_front"},
		"constant":        {"open: true }", "open: false }"},
		"missing write":   {"        self.open = false;\n", ""},
		"moved statement": {"let total = self.takings;\n        self.takings = 0;", "self.takings = 0;\n        let total = self.takings;"},
		"release only":    {"self.takings.checked_sub(amount).ok_or(Error::Overdrawn)?", "self.takings - amount"},
		"two methods":     {">= LANE", "> LANE", "+= 5", "= 5"},
		"two in a method": {">= LANE", "> LANE", "owed > 100", "owed >= 100"},
	} {
		t.Run(name, func(t *testing.T) {
			repaired, err := repairTill(t, faults...)
			if diff := cmp.Diff(tillFile, repaired.End.Source); err != nil || diff != "" || repaired.End.Verdict != verify.Proved || !repaired.End.Compiled {
				t.Errorf("%v, after %+v:\n%s", err, repaired.Steps, diff)
			}
		})
	}
}

func TestAMissingGuardGetsTheErrorThatNothingReturns(t *testing.T) {
	repaired, err := repairTill(t, "        if owed > 100 {\n            return Err(Error::TooDear);\n        }\n", "")
	if err != nil || repaired.ChangedLines != 3 || !strings.Contains(repaired.Diff, "+        if owed > 100 {\n+            return Err(Error::TooDear);") {
		t.Errorf("%v:\n%s", err, repaired.Diff)
	}
}

// The shortest edit would be to test for this in the first guard, whose error is another.
func TestARepairChangesNoError(t *testing.T) {
	const guard, push = "        if self.lane.len() >= LANE {\n            return Err(Error::Crowded);\n        }\n", "self.lane.push_back(owed);\n"
	repaired, err := repairTill(t, guard, "", push, push+"if self.lane.len() > LANE { return Err(Error::Crowded); }\n")
	source := repaired.End.Source
	if err != nil || len(repaired.Notes) > 0 || !strings.Contains(source, "if !self.open {") || !strings.Contains(source, "if owed > 100 {") {
		t.Errorf("%v, noting %q:\n%s", err, repaired.Notes, repaired.Diff)
	}
}

func TestAMethodIsRewrittenLastAndKeepsWhatItPrints(t *testing.T) {
	repaired, err := repairTill(t, "let total = self.takings;\n        self.takings = 0;\n        self.open = false;\n        total", `println!("shut"); todo!()`)
	if err != nil || !repaired.Steps[len(repaired.Steps)-1].Rewritten || !strings.Contains(repaired.End.Source, `println!("shut")`) {
		t.Errorf("%v, after %+v:\n%s", err, repaired.Steps, repaired.End.Source)
	}
}

func TestArithmeticIsWidenedBeforeItOverflows(t *testing.T) {
	const spec = "speck Yard { state { area: Nat } action Pave(side: Nat) { require side <= 100\n area := side * side } }"
	const file = `#[derive(Default)] pub struct Yard { area: u64 }
	impl Yard { pub fn pave(&mut self, side: u8) -> bool { if side > 100 { return false; } self.area = (side * side) as u64; true } }`
	repaired, err := Repair(t.Context(), parseSpeck(t, spec), Start{Name: "yard.rs", Source: []byte(file)}, patient())
	if err != nil || repaired.End.Source != strings.Replace(file, "(side * side) as u64", "side as u64 * side as u64", 1) {
		t.Errorf("%v:\n%s", err, repaired.Diff)
	}
}

func TestOnlyACounterexampleIsMended(t *testing.T) {
	if repaired, err := repairTill(t); err != nil || repaired.Diff != "" || repaired.End.Source != tillFile {
		t.Errorf("a right file: %v, with %s", err, repaired.Diff)
	}
	if repaired, err := repairTill(t, "fn shut", "fn close"); !errors.Is(err, ErrNotMended) || repaired.Start.Verdict != verify.Invalid {
		t.Errorf("an invalid file: %v, with %+v", err, repaired.Start.Result)
	}
}
