package reduce_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lagrangia/lagrangia/falsify/reduce"
	"github.com/lagrangia/lagrangia/harness/speckdl"
)

// The second guard can never fail, so it goes.
func ExampleRun() {
	specks, err := speckdl.Parse("latch.speckdl", []byte(`speck Latch {
		state { shut: Bool }
		action Close {
			require not shut
			shut := true
		}
	}`))
	if err != nil {
		log.Fatal(err)
	}
	start := reduce.Start{Name: "latch.rs", Source: []byte(`
		pub struct LatchMachine { shut: bool }
		impl LatchMachine {
			pub fn new() -> Self { Self { shut: false } }
			pub fn close(&mut self) -> Result<(), ()> {
				if self.shut { return Err(()); }
				self.shut = true;
				if !self.shut { return Err(()); }
				Ok(())
			}
		}`)}
	result, err := reduce.Run(context.Background(), specks[0], []reduce.Start{start}, reduce.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Winner.Verdict, "with", result.ChangedLines, "line changed")
	// Output: PROVED with 1 line changed
}

func ExampleRepair() {
	specks, err := speckdl.Parse("dial.speckdl", []byte(`speck Dial {
		state { notch: Nat }
		action Turn {
			require notch < 9
			notch := notch + 1
		}
	}`))
	if err != nil {
		log.Fatal(err)
	}
	start := reduce.Start{Name: "dial.rs", Source: []byte(`#[derive(Default)]
pub struct Dial { notch: u8 }
impl Dial {
    pub fn turn(&mut self) -> bool {
        let free = self.notch <= 9;
        self.notch += u8::from(free);
        free
    }
}
`)}
	repaired, err := reduce.Repair(context.Background(), specks[0], start, reduce.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(repaired.Diff)
	// Output:
	// --- a/dial.rs
	// +++ b/dial.rs
	// @@ -2,7 +2,7 @@
	//  pub struct Dial { notch: u8 }
	//  impl Dial {
	//      pub fn turn(&mut self) -> bool {
	// -        let free = self.notch <= 9;
	// +        let free = self.notch < 9;
	//          self.notch += u8::from(free);
	//          free
	//      }
}
