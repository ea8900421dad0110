package runs

import (
	"testing"

	"github.com/lagrangia/lagrangia/internal/stats"
)

func TestNoiseShrinksWithTheSample(t *testing.T) {
	for _, test := range []struct {
		old, now float64
		n        int
		want     bool
	}{
		{0.8, 0.7, 30, false},
		{0.8, 0.7, 3000, true},
		{0.7, 0.8, 3000, true},
		{0.8, 0.6, 50, true}, // the intervals overlap, yet that of the difference excludes zero
		{1, 1, 3000, false},
	} {
		if got := (Shift{Old: stats.Wilson(test.old, test.n), New: stats.Wilson(test.now, test.n)}).beyondNoise(); got != test.want {
			t.Errorf("%+v: beyond noise is %v", test, got)
		}
	}
}
