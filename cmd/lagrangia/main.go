// Command lagrangia tests the claim that the least-action implementation of a
// spec is its simplest correct one, and verifies and reduces Rust against specs.
// Run "lagrangia --help" for its commands.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/lagrangia/lagrangia/internal/cli"
)

func main() {
	// The collector would run when the heap has doubled: far too often for a small heap, and too seldom for a large one.
	// This block counts as heap, and takes no memory since nothing touches it. So garbage grows to 64 MB and half of what is live.
	ballast := make([]byte, 128<<20)
	debug.SetGCPercent(50)
	code := cli.Main(os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(int(code))
}
