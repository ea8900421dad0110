package stats

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func near[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-4)); diff != "" {
		t.Error(diff)
	}
}

// At each end of a Wilson interval the score statistic is exactly z.
func TestWilsonInvertsTheScoreTest(t *testing.T) {
	for _, share := range []float64{0.05, 0.5, 0.8125} {
		interval := Wilson(share, 32)
		for _, end := range []float64{interval.Low, interval.High} {
			near(t, z95*z95, (share-end)*(share-end)/(end*(1-end)/32))
		}
	}
	near(t, Interval{Estimate: 1, Low: 30 / (30 + z95*z95), High: 1}, Wilson(1, 30))
	near(t, Interval{High: 1}, Wilson(0, 0))
}

func TestNewcombeCoversTheTrueDifference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, truth := range []Paired{{0.7, 0.1, 0.1}, {0.5, 0.35, 0.3}, {0.5, 0.5, 0.1}, {1, 0.4, 0.4}} {
		const runs, n = 4000, 32
		covered := 0
		for range runs {
			var first, second, both float64
			for range n {
				switch u := random.Float64(); {
				case u < truth.Both:
					first, second, both = first+1, second+1, both+1
				case u < truth.First:
					first++
				case u < truth.First+truth.Second-truth.Both:
					second++
				}
			}
			interval := Newcombe(Paired{first / n, second / n, both / n}, n)
			if difference := truth.First - truth.Second; interval.Low <= difference && difference <= interval.High {
				covered++
			}
		}
		if share := float64(covered) / runs; share < 0.92 || share > 0.985 {
			t.Errorf("%+v: the interval covers %.3f of runs", truth, share)
		}
	}
}

func TestRanksTieWithinTheTolerance(t *testing.T) {
	near(t, []float64{3, 1.5, 1.5, 4.5, 4.5}, Ranks([]float64{1.6, 1, 1.3, 7, 7}, 0.5))
}

func TestRankAutocorrelation(t *testing.T) {
	near(t, 1, RankAutocorrelation([]float64{1, 2, 40, 800, 9000}, 0.5))
	near(t, -1, RankAutocorrelation([]float64{1, 9, 1, 9, 1}, 0.5))
	near(t, 0, RankAutocorrelation([]float64{1, 1.1, 1.2, 1.3, 1.4}, 0.5))
}

func TestMannWhitney(t *testing.T) {
	// U = 0 against a mean of 12.5 and a deviation of sqrt(25*11/12), so z = 2.5067.
	apart := MannWhitney([]float64{1, 2, 3, 4, 5}, []float64{6, 7, 8, 9, 10})
	near(t, Effect{A12: 0, P: 0.01219}, apart)
	near(t, "large", apart.Magnitude())
	near(t, Effect{A12: 0.5, P: 1}, MannWhitney([]float64{1, 1}, []float64{1, 1, 1}))
	near(t, 0.625, MannWhitney([]float64{0, 1, 1, 1}, []float64{0, 1}).A12)
}

func TestMedian(t *testing.T) {
	near(t, 2, Median([]float64{3, 1, 2}))
	near(t, 2.5, Median([]float64{4, 1, 2, 3}))
}
