// Command lagrangia tests the claim that the least-action implementation of a
// spec is its simplest correct one, and verifies and reduces Rust against specs.
// Run "lagrangia --help" for its commands.
package main

import (
	"os"
	"runtime/debug"

	"github.com/lagrangia/lagrangia/internal/cli"
)

func main() {
	// The live heap is tens of megabytes and the search allocates fast, so collect less often.
	debug.SetGCPercent(300)
	os.Exit(int(cli.Main(os.Args[1:], os.Stdout, os.Stderr)))
}
