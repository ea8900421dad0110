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
	fmt.Print(result.Winner.Source)
	// Output:
	// pub struct LatchMachine {
	//     shut: bool,
	// }
	//
	// impl LatchMachine {
	//     pub fn new() -> Self {
	//         Self { shut: false }
	//     }
	//
	//     pub fn close(&mut self) -> Result<(), ()> {
	//         if self.shut {
	//             return Err(());
	//         }
	//         self.shut = true;
	//         Ok(())
	//     }
	// }
}
