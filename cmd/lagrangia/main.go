// Command lagrangia tests the claim that the least-action implementation of a
// spec is its simplest correct one, and verifies and reduces Rust against specs.
// Run "lagrangia --help" for its commands.
package main

import (
	"os"
	"runtime"

	"github.com/lagrangia/lagrangia/internal/cli"
)

func main() {
	// The collector runs when the heap has doubled, which for a small heap is far too often.
	// This block counts as heap, and takes no memory since nothing touches it.
	ballast := make([]byte, 64<<20)
	code := cli.Main(os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(int(code))
}
