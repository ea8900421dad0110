// Package benchmarks times the lagrangia program beside the methods that it
// replaces. It holds only benchmarks, which "make bench" runs.
//
// Each benchmark measures its baseline in the same run and reports the ratio. The
// inputs come from seeds that nothing else in the project uses. Figures per core
// are wall-clock time with the program and all its children pinned to one core.
package benchmarks
