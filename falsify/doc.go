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
// A trial draws a pool of mutants of the reference, descends from it and walks
// at random from one of its members. It sees only a harness.Space, so the
// controls and the landscapes that calibrate the statistics go through the code
// that real candidates do.
package falsify
