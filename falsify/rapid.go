package falsify

import (
	"flag"
	"fmt"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// This file owns rapid's process-wide settings.
var rapidGlobals sync.Mutex

// rapidChecks is the number of cases that rapid draws in search of a failing one.
const rapidChecks = 40

// minimize has rapid search for a failing case and shrink it. A case is a string,
// so that none is tried twice. Rapid would stop shrinking by the clock; here
// fails sets the bound, by passing every case once it has done enough work.
// The last case that failed is returned, which is rapid's smallest.
func minimize(seed uint64, draw func(*rapid.T) string, fails func(string) bool) (smallest string, found bool) {
	release := holdRapid(seed)
	defer func() { release() }()
	failed := map[string]bool{}
	var escaped any // rapid would take a panic in fails for a failing case
	try := func(c string) bool {
		release() // so that other shrinkers can go on meanwhile
		defer func() {
			release = holdRapid(seed)
			if p := recover(); p != nil {
				escaped = p
			}
		}()
		return escaped == nil && fails(c)
	}
	rapid.Check(silent{}, func(t *rapid.T) {
		c := draw(t)
		if _, tried := failed[c]; !tried {
			failed[c] = try(c)
		}
		if failed[c] {
			smallest, found = c, true
			t.FailNow()
		}
	})
	if escaped != nil {
		panic(escaped)
	}
	return smallest, found
}

// holdRapid gives rapid the settings for a seed, until the function that it returns is called.
func holdRapid(seed uint64) (release func()) {
	rapidGlobals.Lock()
	// Rapid asks the testing package whether tests are short, which panics unless these have run.
	testing.Init()
	if !flag.Parsed() {
		_ = flag.CommandLine.Parse(nil) // no arguments, no error
	}
	checks := rapidChecks
	if testing.Short() {
		checks *= 5 // rapid divides by as much
	}
	former := map[string]string{}
	for name, value := range map[string]string{
		"rapid.seed": fmt.Sprint(seed | 1), "rapid.checks": fmt.Sprint(checks), "rapid.shrinktime": "24h",
		"rapid.nofailfile": "true", "rapid.failfile": "", "rapid.log": "false", "rapid.debugvis": "false",
	} {
		setting := flag.Lookup(name).Value
		former[name] = setting.String()
		_ = setting.Set(value) // each value has its flag's type
	}
	return func() {
		for name, value := range former {
			_ = flag.Lookup(name).Value.Set(value) // it accepts what it printed
		}
		rapidGlobals.Unlock()
	}
}

// silent is a rapid.TB that hears nothing.
type silent struct{}

func (silent) Name() string          { return "lagrangia-falsifier" }
func (silent) Failed() bool          { return false }
func (silent) Helper()               {}
func (silent) Logf(string, ...any)   {}
func (silent) Log(...any)            {}
func (silent) Skipf(string, ...any)  {}
func (silent) Skip(...any)           {}
func (silent) SkipNow()              {}
func (silent) Errorf(string, ...any) {}
func (silent) Error(...any)          {}
func (silent) Fatalf(string, ...any) {}
func (silent) Fatal(...any)          {}
func (silent) FailNow()              {}
func (silent) Fail()                 {}
