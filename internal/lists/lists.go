// Package lists has the operations on slices that the standard library lacks.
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

// All reports whether every item passes a test.
func All[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// Count counts the items that pass a test.
func Count[T any](items []T, test func(T) bool) (count int) {
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}

// Extended gives each of some lists followed by each of some values: all with the first value, then all with the next.
func Extended[T any](starts [][]T, values []T) (longer [][]T) {
	for _, value := range values {
		for _, start := range starts {
			longer = append(longer, append(slices.Clip(start), value))
		}
	}
	return longer
}
