// Package falsify tests the claim that the implementation of least action is the
// simplest correct one.
//
// [Settings] number the specs of a run. [Examine] runs every trial of one spec,
// with solvers of its own, and gives a [SpecResult] that depends on nothing but
// the settings and the index. [Summarize] turns any set of results into a
// [Report] and starts no solver. So a run may be split over workers, machines or
// nights and come out the same. [Shrink] then makes the report's falsifiers
// small, and [Run] does all three.
//
// A trial draws a pool of mutants of the reference, searches from it and walks
// at random from one of its members. A study crosses several settings, its
// factors, on the same pools; a plain run is a study with one cell.
//
// Each kind of decision is a table: settings in flags.go, conditions in
// conditions.go, arms in pools.go, controls in control.go, and searches in
// harness.Searches. [Plugins] add to the tables from outside.
package falsify
