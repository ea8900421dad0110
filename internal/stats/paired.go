package stats

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/internal/lists"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Wilcoxon is the two-sided p-value of the signed-rank test on paired differences. Zeros are dropped and ties share
// a rank. It is exact up to 100 differences, and beyond that from the normal approximation.
func Wilcoxon(differences []float64) float64 {
	const mostExact, tolerance = 100, 1e-12 // a difference of means may miss a tie by a rounding error
	nonzero := slices.DeleteFunc(slices.Clone(differences), func(d float64) bool { return math.Abs(d) < tolerance })
	ranks := Ranks(lists.Map(nonzero, math.Abs), tolerance)
	var positive, total, squares float64
	for i, rank := range ranks {
		total, squares = total+rank, squares+rank*rank
		if nonzero[i] > 0 {
			positive += rank
		}
	}
	lesser := min(positive, total-positive)
	if len(ranks) > mostExact {
		return math.Erfc(max(0, total/2-lesser-0.5) / math.Sqrt(squares/4) / math.Sqrt2)
	}

	// chance[s] is that of the sum s/2 under random signs. Ranks are doubled, since a shared one may be a half.
	chance := make([]float64, int(2*lesser)+1)
	chance[0] = 1
	for _, rank := range ranks {
		for sum := len(chance) - 1; sum >= 0; sum-- {
			if chance[sum] /= 2; sum >= int(2*rank) {
				chance[sum] += chance[sum-int(2*rank)] / 2
			}
		}
	}
	tail := 0.0
	for _, c := range chance {
		tail += c
	}
	return min(1, 2*tail)
}

// MeanDifference is Student's interval for the mean of paired differences, each of which lies between -1 and 1. Where
// they are all equal that would have no width, so it then allows for the share of others that Wilson's interval does.
func MeanDifference(differences []float64) Interval {
	mean, n := Mean(differences), len(differences)
	if n == 0 || slices.Min(differences) == slices.Max(differences) {
		others := Wilson(0, n).High
		return Interval{Estimate: mean, Low: mean - others*(1+mean), High: mean + others*(1-mean)}
	}
	half := distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}.Quantile(0.975) * stat.StdDev(differences, nil) / math.Sqrt(float64(n))
	return Interval{Estimate: mean, Low: max(-1, mean-half), High: min(1, mean+half)}
}

// Holm corrects p-values for being so many.
func Holm(p []float64) []float64 {
	corrected, floor := make([]float64, len(p)), 0.0
	for place, i := range ascending(p) {
		floor = max(floor, min(1, float64(len(p)-place)*p[i]))
		corrected[i] = floor
	}
	return corrected
}
