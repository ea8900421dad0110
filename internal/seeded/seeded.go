// Package seeded makes a package's property tests repeatable and quick.
package seeded

import (
	"flag"
	"os"
	"strconv"
	"testing"

	_ "pgregory.net/rapid" // for its flags
)

// Main runs a package's tests with rapid on a fixed seed and so many cases a
// property. The command line can still override both.
func Main(m *testing.M, cases int) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(cases), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
