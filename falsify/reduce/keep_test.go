package reduce

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const tank = `speck Tank {
    state { level: Nat }
    action Pour(litres: Nat) {
        require litres > 0 and litres <= 9 - level
        level := level + litres
    }
    action Drain {
        require level > 0
        level := level - 1
        return level
    }
}`

// tankFile has a place for statements before the guards, between them and the write, and after it, in each method.
const tankFile = `// SPDX-License-Identifier: MIT

/// Why a call was turned down.
#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    Nothing,
    Full(u64),
    Empty,
    Odd,
}

#[derive(Debug)]
pub struct Tank {
    level: u64,
    /// Read by a dashboard.
    pub calls: u8,
    log: Vec<u64>,
}

impl Tank {
    pub fn new() -> Self {
        Self { level: 0, calls: 0, log: Vec::new() }
    }

    pub fn log(&self) -> &[u64] {
        &self.log
    }

    pub fn pour(&mut self, litres: u64) -> Result<(), Fault> {
        HERE
        if litres == 0 {
            return Err(Fault::Nothing);
        }
        if litres > 9 {
            return Err(Fault::Odd);
        }
        HERE
        if self.level + litres > 9 {
            return Err(Fault::Full(self.level));
        }
        self.level = self.level + litres; // never past the brim
        HERE
        return Ok(());
    }

    pub fn drain(&mut self) -> Result<u64, Fault> {
        HERE
        let dry = self.level == 0;
        if dry == true {
            return Err(Fault::Empty);
        }
        HERE
        self.level -= 1;
        HERE
        Ok(self.level)
    }

    fn count(&mut self) {
        self.calls = self.calls.wrapping_add(1);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn starts_empty() {
        assert_eq!(super::Tank::new().drain(), Err(super::Fault::Empty));
    }
}
`

// Statements that the spec does not speak of. Some can be seen from outside and some cannot.
var asides = []string{
	"self.count();", "self.log.push(self.level);", "self.calls = 0;", `println!("at {}", self.level);`,
	`if self.level > 4 { eprintln!("high"); }`, "if self.level > 2 && self.level < 99 { self.log.clear(); }",
	"if !(self.level < 7) { self.log.pop(); }", "if self.log.len() == 0 { self.count(); }",
	"let before = self.calls; self.count(); println!(\"{before}\");", "debug_assert!(self.level < 10);",
	"if self.level > 20 { return Err(Fault::Odd); }", "self.level = self.level;", "if self.level == 3 { self.calls = 1; } else { self.calls = 1; }",
	"// Kept for the auditors.\nif self.level > 30 { self.calls = 9; }", "self.log.reserve(1);",
}

// driver prints all that can be seen of the module named by its argument, on random calls.
const driver = `
macro_rules! drive { ($m:ident) => {{
    let (mut tank, mut seed) = ($m::Tank::new(), 1u64);
    for _ in 0..400 {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        match seed >> 60 {
            0 => println!("{:?}", tank.pour(u64::MAX)),
            1..=4 => println!("{:?}", tank.pour((seed >> 40) % 12)),
            _ => println!("{:?}", tank.drain()),
        }
        println!("{tank:?} {} {:?}", tank.calls, tank.log());
    }
}} }
fn main() { match std::env::args().nth(1).unwrap().as_str() { ARMS _ => unreachable!() } }
`

func run(t *testing.T, stdin string, command ...string) string {
	t.Helper()
	process := exec.CommandContext(t.Context(), command[0], command[1:]...)
	process.Stdin = strings.NewReader(stdin)
	out, err := process.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, out)
	}
	return string(out)
}

func patient() Options {
	options := DefaultOptions()
	options.Verify.Timeout = time.Minute
	return options
}

func reduceTank(t *testing.T, source string) string {
	t.Helper()
	result, err := Run(t.Context(), parseSpeck(t, tank), []Start{{Name: "tank.rs", Source: []byte(source)}}, patient())
	if err != nil {
		t.Fatalf("%v: %s in\n%s", err, result.Start.Reason, source)
	}
	return result.Winner.Source
}

var usersWork = regexp.MustCompile(`//.*|#\[.*|pub .*|\w*(print|assert)\w*!.*|reserve.*`)

func TestNothingIsLostAndTheCompiledWinnerActsAsItsInput(t *testing.T) {
	files := 4
	if *thorough {
		files = 60
	}
	random := rand.New(rand.NewPCG(7, 7))
	var modules, arms string
	for i := range files {
		input := run(t, regexp.MustCompile("HERE").ReplaceAllStringFunc(tankFile, func(string) string {
			return asides[random.IntN(len(asides))] + "\n" + asides[random.IntN(len(asides))]
		}), "rustfmt")
		winner := reduceTank(t, input)
		if diff := cmp.Diff(usersWork.FindAllString(input, -1), usersWork.FindAllString(winner, -1)); diff != "" {
			t.Errorf("from\n%s\nwas lost\n%s", input, diff)
		}
		for _, needless := range []string{"== true", "if !(", "return Ok", "self.level = ", "> 20", "< 99"} {
			if strings.Contains(winner, needless) {
				t.Errorf("%q is left in\n%s", needless, winner)
			}
		}
		if run(t, winner, "rustfmt") != winner {
			t.Errorf("rustfmt would change\n%s", winner)
		}
		modules += fmt.Sprintf("mod input%d {\n%s}\nmod winner%[1]d {\n%[3]s}\n", i, input, winner)
		arms += fmt.Sprintf(`"input%d" => drive!(input%[1]d), "winner%[1]d" => drive!(winner%[1]d),`, i)
	}
	for _, assertions := range []string{"on", "off"} {
		program := filepath.Join(t.TempDir(), "driver")
		run(t, modules+strings.Replace(driver, "ARMS", arms, 1), "rustc", "-", "--edition=2021", "-Awarnings", "-Cdebug-assertions="+assertions, "-o", program)
		for i := range files {
			if diff := cmp.Diff(run(t, "", program, fmt.Sprint("input", i)), run(t, "", program, fmt.Sprint("winner", i))); diff != "" {
				t.Errorf("file %d, with debug assertions %s:\n%s", i, assertions, diff)
			}
		}
	}
}

// A guard that the actions never trip goes, unless other code can bring about a state in which it matters.
func TestAGuardStaysWhereOtherCodeCanReachIt(t *testing.T) {
	const guard = "if self.level > 20 { return Err(Fault::Odd); }"
	file := strings.ReplaceAll(strings.Replace(tankFile, "HERE", guard+" self.count();", 1), "HERE", "")
	for extra, stays := range map[string]bool{
		"impl Tank { pub fn level(&self) -> u64 { self.level } }\nfn read() -> u64 { Tank::new().level() }": false,
		"impl Default for Tank { fn default() -> Self { Self::new() } }":                                    false,
		"impl Tank { pub fn restore(&mut self, level: u64) { self.level = level; } }":                       true,
		"impl Tank { pub fn holding(level: u64) -> Self { Self { level, ..Self::new() } } }":                true,
		"pub fn spill(tank: &mut Tank) { tank.level += 50; }":                                               true,
		"#[test] fn brimming() { let mut t = Tank::new(); t.level = 21; assert!(t.pour(1).is_err()); }":     true,
		"#[cfg(test)] mod more;": true,
	} {
		if winner := reduceTank(t, file+extra); strings.Contains(winner, guard) != stays {
			t.Errorf("with %s the winner is\n%s", extra, winner)
		}
	}
}

func TestAGuardStaysWhereAMethodOnSelfCanTripItThroughACell(t *testing.T) {
	const guard = "if self.locked.get() { return Err(()); }"
	winner := reduceTank(t, `pub struct Tank { level: u64, locked: std::cell::Cell<bool> }
impl Tank {
    pub fn new() -> Self { Self { level: 0, locked: Default::default() } }
    pub fn lock(&self) { self.locked.set(true) }
    pub fn pour(&mut self, litres: u64) -> Result<(), ()> {
        if litres == 0 || litres > 9 - self.level { return Err(()); }
        self.level += litres;
        `+guard+`
        Ok(())
    }
    pub fn drain(&mut self) -> Option<u64> { self.level = self.level.checked_sub(1)?; Some(self.level) }
}`)
	if !strings.Contains(winner, guard) {
		t.Errorf("got\n%s", winner)
	}
}

func TestWhatAnotherBuildWouldDoStays(t *testing.T) {
	file := strings.ReplaceAll(strings.Replace(tankFile, "HERE", "self.count(); trace(self.level);", 1), "HERE", "") +
		`fn trace(_level: u64) { #[cfg(feature = "trace")] eprintln!("{_level}"); }`
	if winner := reduceTank(t, file); !strings.Contains(winner, "trace(self.level);") {
		t.Errorf("got\n%s", winner)
	}
}

func TestTheWinnerIsSavedAsItsInputWas(t *testing.T) {
	clean := strings.ReplaceAll(strings.ReplaceAll(tankFile, "        HERE\n", ""), "    ", "\t")
	saved := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	winner := reduceTank(t, clean)
	if diff := cmp.Diff(saved(winner), reduceTank(t, saved(clean))); diff != "" || winner == clean {
		t.Error(diff)
	}
	kept := slices.Collect(strings.Lines(clean))
	added := slices.DeleteFunc(slices.Collect(strings.Lines(winner)), func(line string) bool { return slices.Contains(kept, line) })
	if diff := cmp.Diff([]string{"\t\tself.level += litres; // never past the brim\n", "\t\tOk(())\n", "\t\tif self.level == 0 {\n"}, added); diff != "" {
		t.Error(diff)
	}
}
