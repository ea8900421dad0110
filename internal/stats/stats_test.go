package stats

import (
	"math"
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

// The expected values are counts of sign patterns: of the 2^n, those with a rank sum at most the lesser one, doubled.
func TestWilcoxon(t *testing.T) {
	for _, test := range []struct {
		differences []float64
		want        float64
	}{
		{[]float64{1, 2, 3, 4, 5, 6}, 2.0 / 64},
		{[]float64{-1, 2, 3, 4, 5, 0, 0}, 4.0 / 32},
		{[]float64{1, 1, 1, -1}, 10.0 / 16}, // with one size it is the sign test
		{[]float64{0, 0}, 1},
	} {
		if got := Wilcoxon(test.differences); math.Abs(got-test.want) > 1e-12 {
			t.Errorf("%v: p = %v, want %v", test.differences, got, test.want)
		}
	}
	var differences []float64
	for i := range 101 {
		differences = append(differences, float64(i)-42.25)
	}
	withTiny := append([]float64{1e-6}, differences[:100]...)
	if exact, approximate := Wilcoxon(differences[:100]), Wilcoxon(withTiny); exact > 0.05 || math.Abs(exact-approximate) > 0.003 {
		t.Errorf("the exact test gives %v, and the approximation next to it %v", exact, approximate)
	}
}

func TestHolmAndStudent(t *testing.T) {
	for i, got := range Holm([]float64{0.04, 0.01, 0.03, 0.5}) {
		if want := []float64{0.09, 0.04, 0.09, 0.5}[i]; math.Abs(got-want) > 1e-12 {
			t.Errorf("p %d is corrected to %v, want %v", i, got, want)
		}
	}
	if got := MeanDifference([]float64{1, 1, 1, 1}); got.Low > 0.1 || got.High != 1 {
		t.Errorf("four wins give %+v", got)
	}
	// The standard deviation is 0.1, and t is 4.303 at two degrees of freedom.
	if got := MeanDifference([]float64{0.1, 0.2, 0.3}); math.Abs(got.High-0.2-0.4303/math.Sqrt(3)) > 1e-4 {
		t.Errorf("got %+v", got)
	}
}
