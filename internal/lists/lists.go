// Package lists has the two operations on slices that the standard library lacks.
package lists

import "slices"

// Map applies f to each item, in order. It never gives nil, which JSON would show as null.
func Map[From, To any](items []From, f func(From) To) []To {
	results := make([]To, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// Filter gives, in a new slice, the items to keep.
func Filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
