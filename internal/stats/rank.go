package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Ranks numbers the values from 1 upward. Values that are equal, or closer than
// the tolerance to the least of their group, share the mean of their ranks.
func Ranks(values []float64, tolerance float64) []float64 {
	order, ranks := ascending(values), make([]float64, len(values))
	for start := 0; start < len(order); {
		least, end := values[order[start]], start+1
		for end < len(order) && (values[order[end]] == least || values[order[end]]-least < tolerance) {
			end++
		}
		for _, i := range order[start:end] {
			ranks[i] = float64(start+end+1) / 2
		}
		start = end
	}
	return ranks
}

// Correlation is Pearson's coefficient. It reports false where either side is constant.
func Correlation(x, y []float64) (float64, bool) {
	if len(x) < 2 || slices.Min(x) == slices.Max(x) || slices.Min(y) == slices.Max(y) {
		return 0, false
	}
	r := stat.Correlation(x, y, nil)
	return r, !math.IsNaN(r)
}

// RankAutocorrelation correlates the ranks of a series with those one step later.
// It is 0 for a series that does not vary by the tolerance.
func RankAutocorrelation(series []float64, tolerance float64) float64 {
	if len(series) < 3 {
		return 0
	}
	ranks := Ranks(series, tolerance)
	if r, ok := Correlation(ranks[:len(ranks)-1], ranks[1:]); ok {
		return r
	}
	return 0
}

// Median is the middle value, or the mean of the middle two. There must be a value.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Mean is the arithmetic mean, or 0 of no values.
func Mean(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return stat.Mean(values, nil)
}

// Effect compares two samples by rank.
type Effect struct {
	A12 float64 // Vargha and Delaney's: the chance that a draw from the first is the greater, ties counting half
	P   float64 // two-sided, by the normal approximation with corrections for ties and continuity
}

// MannWhitney is the rank-sum test of two samples, neither of them empty.
func MannWhitney(first, second []float64) Effect {
	ranks := Ranks(slices.Concat(first, second), 0)
	m, n := float64(len(first)), float64(len(second))
	a12 := (Mean(ranks[:len(first)]) - (m+1)/2) / n
	// The sample variance of the mid-ranks carries the correction for ties.
	deviation := math.Sqrt(m * n / (m + n) * stat.Variance(ranks, nil))
	if deviation == 0 {
		return Effect{A12: a12, P: 1}
	}
	z := max(0, math.Abs(a12-0.5)*m*n-0.5) / deviation
	return Effect{A12: a12, P: math.Erfc(z / math.Sqrt2)}
}

// Magnitude names the size of the effect by Vargha and Delaney's thresholds.
func (e Effect) Magnitude() string {
	switch a := max(e.A12, 1-e.A12); {
	case a >= 0.71:
		return "large"
	case a >= 0.64:
		return "medium"
	case a >= 0.56:
		return "small"
	default:
		return "negligible"
	}
}

// ascending gives the indices of the values in their order.
func ascending(values []float64) []int {
	order := make([]int, len(values))
	floats.ArgsortStable(slices.Clone(values), order)
	return order
}
