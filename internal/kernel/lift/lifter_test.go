package lift_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

const kilnSpec = `speck Kiln {
    interface Phase { Cold, Firing, Cooling }
    interface Batch {
        pieceCount: Nat
        phase: Phase
    }
    state {
        phase: Phase
        heat: Nat
        shelves: Set(Nat)
        last: Batch | null
    }
    action Stoke(amount: Nat) {
        require phase != Cooling
        require amount <= 50
        heat := heat + amount
        phase := Firing
        return heat
    }
    action Vent {
        require phase == Firing
        heat := heat / 2
        phase := Cooling
    }
    action Load(shelf: Nat) {
        require phase == Cold
        require shelf notIn shelves
        shelves := shelves union {shelf}
        last := Batch { pieceCount: shelf, phase: phase }
    }
}`

const kilnRust = `use std::collections::HashSet;

const MOST_FUEL: u64 = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Cooling,
    Cold,
    Firing,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Batch {
    pub phase: Phase,
    pub piece_count: u64,
}

#[derive(Debug, Clone)]
pub struct KilnMachine {
    pub phase: Phase,
    pub heat: u64,
    pub shelves: HashSet<u64>,
    pub last: Option<Batch>,
}

impl KilnMachine {
    pub fn new() -> Self {
        Self { phase: Phase::Cold, heat: 0, shelves: HashSet::new(), last: None }
    }

    fn halved(&self) -> u64 {
        self.heat / 2
    }

    pub fn stoke(&mut self, amount: u64) -> Result<u64, String> {
        if self.phase == Phase::Cooling {
            return Err("the kiln is cooling".to_string());
        }
        if amount > MOST_FUEL {
            return Err("too much fuel".to_string());
        }
        self.heat += amount;
        self.phase = Phase::Firing;
        Ok(self.heat)
    }

    pub fn vent(&mut self) -> Result<(), String> {
        if self.phase != Phase::Firing {
            return Err(format!("the kiln is {:?}", self.phase));
        }
        self.heat = self.halved();
        self.phase = Phase::Cooling;
        Ok(())
    }

    pub fn load(&mut self, shelf: u64) -> Result<(), String> {
        if self.phase != Phase::Cold || self.shelves.contains(&shelf) {
            return Err("the shelf cannot be loaded".to_string());
        }
        self.shelves.insert(shelf);
        self.last = Some(Batch { phase: self.phase, piece_count: shelf });
        Ok(())
    }
}
`

// withLiteral edits the tree, as the search does, so that everything else is shared.
func withLiteral(f *rust.File, old, text string) *rust.File {
	return rust.NewFile(f.Root().Rewrite(func(n *rust.Node) *rust.Node {
		if n.Text() == old {
			return rust.NewLeaf(rust.IntegerLiteral, text)
		}
		return nil
	}))
}

func TestTheSameBehaviourGivesTheSpecsOwnTerms(t *testing.T) {
	b := newBench(t, kilnSpec)
	m := b.mustLift(t, parse(t, kilnRust))
	for i, field := range m.Fields {
		if field.Var != b.model.State[i] || field.Views[i](field.Var) != field.Var || m.Init[i] != b.model.Init[i] {
			t.Errorf("%s is %v and starts as %v", field.Name, field.Var, m.Init[i])
		}
	}
	for i, step := range b.model.Steps {
		method := m.Methods[i]
		if method.Ok != b.builder.Not(step.Refused) || method.Panics != step.Undefined || method.Result != step.Result {
			t.Errorf("%s: ok %v, panics %v, result %v", step.Action.Name, method.Ok, method.Panics, method.Result)
		}
		for j, next := range step.Next {
			if want := b.builder.Ite(method.Ok, next, b.model.State[j]); method.Next[j] != want {
				t.Errorf("%s leaves %v, want %v", step.Action.Name, method.Next[j], want)
			}
		}
	}
}

func TestAVecIsViewedAsTheSetOfItsElements(t *testing.T) {
	b := newBench(t, kilnSpec)
	source := strings.NewReplacer("HashSet<", "Vec<", "HashSet::", "Vec::", "shelves.insert", "shelves.push").Replace(kilnRust)
	shelves := b.mustLift(t, parse(t, source)).Fields[2]
	e := term.NewEvaluator()
	e.Set(shelves.Var, ir.ListValue(ir.IntValue(4), ir.IntValue(1), ir.IntValue(4)))
	if got, _ := e.Eval(shelves.Views[2](shelves.Var)); !got.Equal(ir.SetValue(ir.IntValue(1), ir.IntValue(4))) {
		t.Errorf("the view is %v", got.Items())
	}
	if shelves.Views[0] != nil || shelves.Views[1] != nil {
		t.Error("a Vec has a view as a scalar")
	}
}

func TestAVecThatALoopRebuildsIsViewedRightly(t *testing.T) {
	b := newBench(t, kilnSpec)
	source := strings.NewReplacer("HashSet<", "Vec<", "HashSet::", "Vec::", "self.shelves.insert(shelf)",
		"self.shelves = self.shelves.iter().filter(|s| **s > shelf).map(|s| s / 2).collect()").Replace(kilnRust)
	m, e := b.mustLift(t, parse(t, source)), term.NewEvaluator()
	e.Set(m.Fields[0].Var, ir.IntValue(0))
	e.Set(m.Fields[2].Var, ir.ListValue(ir.IntValue(9), ir.IntValue(1), ir.IntValue(4), ir.IntValue(8)))
	e.Set(b.model.Steps[2].Params[0], ir.IntValue(3))
	if got, _ := e.Eval(m.Fields[2].Views[2](m.Methods[2].Next[2])); !got.Equal(ir.SetValue(ir.IntValue(2), ir.IntValue(4))) {
		t.Errorf("the view is %v", got.Items())
	}
}

func TestAnEditCostsOnlyWhatDependsOnIt(t *testing.T) {
	b, parent := newBench(t, kilnSpec), parse(t, kilnRust)
	before := b.mustLift(t, parent)
	for _, edit := range []struct {
		old     string
		changes int
	}{{"2", 1}, {"50", 0}} { // in a helper; in a constant
		after := b.mustLift(t, withLiteral(parent, edit.old, "3"))
		for i := range before.Methods {
			if changed := after.Methods[i] != before.Methods[i]; changed != (i == edit.changes) {
				t.Errorf("editing %s: method %d changed: %t", edit.old, i, changed)
			}
		}
		if &after.Fields[0] != &before.Fields[0] {
			t.Errorf("editing %s gave new fields", edit.old)
		}
	}
	if again := b.mustLift(t, parent); again.Methods[1] != before.Methods[1] {
		t.Error("the parent no longer lifts as it did")
	}
}

func TestAFileLiftsAlikeAfterItsCopyOnOtherLines(t *testing.T) {
	const macro = "macro_rules! m { ($a:tt < - $b:tt) => { 1 }; ($($t:tt)*) => { 2 } }\n"
	describe := func(b bench, source string) string {
		m, fault := b.Lift(parse(t, macro+source))
		if fault != nil {
			return fault.Error()
		}
		if vent := m.Methods[1]; vent.Fault == nil {
			return fmt.Sprint(vent.Result, term.ReasonIn(vent.Result))
		}
		return m.Methods[1].Fault.Error()
	}
	shared := newBench(t, kilnSpec)
	for _, change := range [][2]string{
		{"", ""},
		{"self.heat / 2", "m!(a < -b)"},
		{"self.heat / 2", "m!(a <- b)"},
		{"self.heat / 2", "line!() as u64"},
		{"self.heat / 2", "unsafe { 0 }"},
		{"vent(&mut self)", "vent(&mut self, _: bool)"},
		{"vent(&mut self)", "vent<'a>(self: std::pin::Pin<&'a mut Self>)"},
	} {
		for _, gap := range []string{"", "\n", "\n\n\n", ""} {
			source := strings.Replace(strings.Replace(kilnRust, change[0], change[1], 1), "    pub fn new", gap+"    pub fn new", 1)
			if got, want := describe(shared, source), describe(newBench(t, kilnSpec), source); got != want {
				t.Errorf("with %q and %d more lines: %s, but alone %s", change[1], len(gap), got, want)
			}
		}
	}
}

func TestAKeyThatWasDeclinedInOneFileIsTriedAgainInTheNext(t *testing.T) {
	const key = `
#[derive(Hash)]
pub struct Key(u64);
impl Eq for Key {}
impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool { %s }
}`
	source := strings.NewReplacer("pub heat: u64,", "pub heat: u64, keys: HashSet<Key>,", "heat: 0,", "heat: 0, keys: HashSet::new(),").Replace(kilnRust)
	b := newBench(t, kilnSpec)
	for _, body := range []string{"true", "self.0 == other.0", "true"} {
		if _, fault := b.Lift(parse(t, source+fmt.Sprintf(key, body))); (fault != nil) != (body == "true") {
			t.Errorf("with %s the fault is %v", body, fault)
		}
	}
}

func TestAFaultInOneMethodLeavesTheOthers(t *testing.T) {
	m, fault := newBench(t, kilnSpec).Lift(parse(t, strings.Replace(kilnRust, "self.heat / 2", "unsafe { 0 }", 1)))
	if fault != nil || m.Methods[0].Fault != nil || m.Methods[2].Fault != nil {
		t.Fatalf("the fault spread: %v", fault)
	}
	if got := m.Methods[1].Fault.Error(); got != "32:9: `unsafe` is not modelled" {
		t.Errorf("the fault is %q", got)
	}
}

func TestWrongShapes(t *testing.T) {
	for _, c := range [][3]string{
		{"fn new()", "fn start()", "neither a `new()`"},
		{"fn new()", "fn new(_: u64)", "neither a `new()`"},
		{"fn vent(", "fn open(", "no method `vent`"},
		{"vent(&mut self)", "vent(mut self)", "must take `&mut self`"},
		{"vent(&mut self)", "vent(&mut self, _: bool)", "and the action has 0"},
		{"amount: u64", "amount: bool", "the parameter amount of `stoke` is `bool`"},
		{"Result<u64, String>", "Result<bool, String>", "the result of `stoke` is `bool`"},
	} {
		_, fault := newBench(t, kilnSpec).Lift(parse(t, strings.ReplaceAll(kilnRust, c[0], c[1])))
		if fault == nil || fault.Kind != lift.Shape || !strings.Contains(fault.Message, c[2]) {
			t.Errorf("with %s: %v", c[1], fault)
		}
	}
}

func TestAnActionThatCallersMayNotGetIsDeclined(t *testing.T) {
	const rival = "\n%s trait Vent { fn vent(%s) -> Result<(), String> { Ok(()) } } impl Vent for %s {}"
	private := strings.Replace(kilnRust, "pub fn vent", "fn vent", 1)
	for source, declined := range map[string]bool{
		kilnRust + fmt.Sprintf(rival, "pub", "&mut self", "KilnMachine"): false,
		kilnRust + fmt.Sprintf(rival, "pub", "&self", "KilnMachine"):     true, // machine.vent() is the trait's
		kilnRust + fmt.Sprintf(rival, "pub", "&self", "Batch"):           false,
		private + fmt.Sprintf(rival, "pub", "&mut self", "KilnMachine"):  true,
		private + fmt.Sprintf(rival, "", "&mut self", "KilnMachine"):     false,
	} {
		_, fault := newBench(t, kilnSpec).firstFault(parse(t, source))
		if (fault != nil) != declined || declined && (fault.Kind != lift.Unsupported || !strings.Contains(fault.Message, "`Vent`")) {
			t.Errorf("with %s: %v", source[strings.LastIndexByte(source, '\n'):], fault)
		}
	}
}

func TestMethodsOnASharedReferenceCanChangeACell(t *testing.T) {
	const spec = "speck Lamp {\n state { lit: Bool }\n action Light {\n lit := true\n }\n}"
	const source = `pub struct Lamp { lit: std::cell::Cell<bool> }
		impl Lamp {
			pub fn new() -> Self { Lamp { lit: Default::default() } }
			pub fn light(&self) { self.lit.set(true) }
			pub fn is_lit(&self) -> bool { self.lit.get() }
			pub fn douse(&self) { self.lit.set(false) }
			pub fn wick(&self) -> &std::cell::Cell<bool> { &self.lit }
			%s
		}`
	b, file := newBench(t, spec), parse(t, fmt.Sprintf(source, ""))
	if next := b.mustLift(t, file).Methods[0].Next[0]; !next.IsTrue() {
		t.Errorf("light leaves %v", next)
	}
	if got := fmt.Sprint(b.Unchecked(file, []int{0})); got != "[douse wick]" {
		t.Errorf("the unchecked methods are %s", got)
	}
	_, fault := b.Lift(parse(t, fmt.Sprintf(source, "fn view_lit(&self) -> bool { self.lit.take() }")))
	if fault == nil || !strings.Contains(fault.Message, "a view that changes") {
		t.Errorf("a view that empties the cell gave %v", fault)
	}
}

func TestTheClockIsKnownByWhatReadsIt(t *testing.T) {
	const items = `use std::time::{SystemTime, UNIX_EPOCH};
		fn speckl_now() -> u64 { 7 }
		fn seconds() -> u64 { SystemTime::now().duration_since(UNIX_EPOCH).map(|d| d.as_secs()).unwrap_or(0) }`
	b := newBench(t, probeSpec)
	method := b.mustLift(t, parse(t, fmt.Sprintf(probeRust, items, "self.opt = Some(seconds()); Ok(speckl_now() as i64)"))).Methods[0]
	if method.Next[5] != b.builder.Some(b.model.Clock) || method.Result != b.builder.Int(7) || !method.Panics.IsFalse() {
		t.Errorf("opt is %v, the result %v, and it panics where %v", method.Next[5], method.Result, method.Panics)
	}
}

func TestWorkThatDoublesIsCutOff(t *testing.T) {
	chain := func(format string) (lines string) {
		for i := range 60 {
			lines += fmt.Sprintf(format, i+1, i) + "\n"
		}
		return lines
	}
	for name, c := range map[string][2]string{
		"helpers":   {"fn f0(a: i64) -> i64 { a }" + chain("fn f%d(a: i64) -> i64 { f%[2]d(a) ^ f%[2]d(a / 2) }"), "Ok(f60(a))"},
		"constants": {"const C0: i64 = 0;" + chain("const C%d: i64 = C%[2]d + C%[2]d;"), "Ok(C60)"},
		"aliases":   {"type T0 = u8;" + chain("type T%d = (T%[2]d, T%[2]d);"), "let t: T60; Ok(0)"},
		"structs":   {"struct S0;" + chain("struct S%d(S%[2]d, S%[2]d);"), "let s: S60; Ok(0)"},
		"tuples":    {"", "let t0 = a;" + chain("let t%d = (t%[2]d, t%[2]d);") + "Ok(0)"},
		"arrays":    {"", "let t0 = a;" + chain("let t%d = [t%[2]d; 2];") + "Ok(0)"},
		"lists":     {"", "self.list = vec![1];" + strings.Repeat("self.list.extend(self.list.clone());", 60) + "Ok(0)"},
		"loops":     {"", strings.Repeat("for _ in &self.list {", 60) + "self.n += 1;" + strings.Repeat("}", 60) + "Ok(0)"},
		"closures":  {"", "let f0 = || a;" + chain("let f%d = || f%[2]d() ^ f%[2]d();") + "Ok(f60())"},
		"macros":    {"macro_rules! m0 { () => { 1 } }\n" + chain("macro_rules! m%d { () => { m%[2]d!() + m%[2]d!() } }"), "Ok(m60!())"},
	} {
		_, fault := newBench(t, probeSpec).firstFault(parse(t, fmt.Sprintf(probeRust, c[0], c[1])))
		if fault == nil || fault.Kind != lift.Unsupported {
			t.Errorf("%s: %v", name, fault)
		}
	}
}

func TestAStringThatDoublesBecomesUnknown(t *testing.T) {
	body := strings.Repeat(`self.text = format!("{0}-{0}", self.text);`, 60) + "Ok(0)"
	method := newBench(t, probeSpec).mustLift(t, parse(t, fmt.Sprintf(probeRust, "", body))).Methods[0]
	if !method.Next[4].HasUnknown() || !method.Ok.IsTrue() {
		t.Errorf("the text is %v", method.Next[4])
	}
}

func TestLongFilesAreLiftedOrRefusedWhole(t *testing.T) {
	numbered := func(format string) string {
		var text strings.Builder
		for i := range 3000 {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for _, c := range []struct {
		items, body string
		lifts       bool
	}{
		{"", numbered("let x%d = a;") + "Ok(x0)", true},
		{numbered("fn f%d(a: i64) -> i64 { a }"), "Ok(f7(a))", true},
		{"", "Ok(match b {" + numbered("%[1]d => %[1]d,") + "_ => 0 })", true},
		{numbered("use std::mem as m%d;"), "Ok(0)", false},
	} {
		_, fault := newBench(t, probeSpec).firstFault(parse(t, fmt.Sprintf(probeRust, c.items, c.body)))
		if (fault == nil) != c.lifts || fault != nil && fault.Kind != lift.Unsupported {
			t.Errorf("%.40s%.40s: %v", c.items, c.body, fault)
		}
	}
}

// FuzzLift asks that any Rust is lifted or refused without a panic, into terms of the right sorts.
func FuzzLift(f *testing.F) {
	for _, c := range readCases(f, "*/*.txt") {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		file, err := rust.Parse([]byte(source))
		if err != nil {
			return
		}
		m, fault := newBench(t, probeSpec).firstFault(file)
		if fault != nil {
			return
		}
		for i, field := range m.Fields {
			if m.Init[i].Sort != field.Var.Sort || m.Methods[0].Next[i].Sort != field.Var.Sort {
				t.Errorf("the field %s changes its sort", field.Name)
			}
		}
	})
}

func BenchmarkColdFile(b *testing.B) {
	bench, f := newBench(b, kilnSpec), parse(b, kilnRust)
	b.ReportAllocs()
	for b.Loop() {
		if _, fault := lift.New(bench.builder, bench.model).Lift(f); fault != nil {
			b.Fatal(fault)
		}
	}
}

func BenchmarkOneMethodEdited(b *testing.B) {
	bench, parent := newBench(b, kilnSpec), parse(b, strings.Replace(kilnRust, "> MOST_FUEL", "> 49", 1))
	mutants := make([]*rust.File, 20_000) // more than the caches hold
	for i := range mutants {
		mutants[i] = withLiteral(parent, "49", fmt.Sprint(i))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, fault := bench.Lift(mutants[i%len(mutants)]); fault != nil {
			b.Fatal(fault)
		}
	}
}
