package verify_test

import (
	"testing"

	"github.com/lagrangia/lagrangia/harness/verify"
)

// Walks creep up on the limit in small amounts.
func TestALongWalkIsCutToTheFewestLargeSteps(t *testing.T) {
	speck := parseSpeck(t, []byte(`speck Jars {
state { jars: Map(Nat, Nat) }
action Open(id: Nat) {
    require id notIn jars.keys
    jars[id] := 0
}
action Pour(id: Nat, amount: Nat) {
    require id in jars.keys and amount <= 100 and jars[id] + amount <= 1200
    jars[id] := jars[id] + amount
}
}`))
	overfills := parseRust(t, `use std::collections::HashMap;
		pub struct JarsMachine { jars: HashMap<u64, u64> }
		impl JarsMachine {
			pub fn new() -> Self { Self { jars: HashMap::new() } }
			pub fn open(&mut self, id: u64) -> Result<(), ()> {
				if self.jars.contains_key(&id) { return Err(()); }
				self.jars.insert(id, 0);
				Ok(())
			}
			pub fn pour(&mut self, id: u64, amount: u64) -> Result<(), ()> {
				let jar = self.jars.get_mut(&id).ok_or(())?;
				if amount > 100 || *jar + amount > 1201 { return Err(()); }
				*jar += amount;
				Ok(())
			}
		}`)
	got, err := newVerifier(t, speck, patient).Judge(t.Context(), overfills)
	if err != nil || got.Verdict != verify.Counterexample || got.Depth != 14 {
		t.Errorf("got %s (%s), %v; want one Open and 13 Pours", summary(got), got.Reason, err)
	}
}
