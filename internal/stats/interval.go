// Package stats holds the statistics of the experiment: intervals for shares and
// their differences, rank correlations, and a rank test with its effect size.
// Counts may be fractions, since a spec contributes the mean of its trials.
package stats

import "math"

// z95 is the 0.975 quantile of the standard normal distribution.
const z95 = 1.959963984540054

// Interval is an estimate with its 95% confidence interval.
type Interval struct {
	Estimate float64 `json:"estimate"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// Wilson is the score interval for a share seen in n observations.
func Wilson(share float64, n int) Interval {
	if n == 0 {
		return Interval{High: 1}
	}
	prior := z95 * z95 / float64(n)
	centre := (share + prior/2) / (1 + prior)
	half := math.Sqrt(prior*share*(1-share)+prior*prior/4) / (1 + prior)
	return Interval{Estimate: share, Low: max(0, min(share, centre-half)), High: min(1, max(share, centre+half))}
}

// Paired holds the shares of pairs in which the first event, the second, and both occurred.
type Paired struct{ First, Second, Both float64 }

// Newcombe is the interval for First - Second over n pairs: two Wilson intervals
// joined through the pairs' continuity-corrected correlation (Newcombe's method 10).
func Newcombe(p Paired, n int) Interval {
	if n == 0 {
		return Interval{Low: -1, High: 1}
	}
	phi := 0.0
	if spread := p.First * (1 - p.First) * p.Second * (1 - p.Second); spread > 0 {
		covariance := p.Both - p.First*p.Second
		if covariance > 0 {
			covariance = max(0, covariance-0.5/float64(n))
		}
		phi = covariance / math.Sqrt(spread)
	}
	join := func(a, b float64) float64 { return math.Sqrt(max(0, a*a-2*phi*a*b+b*b)) }
	first, second := Wilson(p.First, n), Wilson(p.Second, n)
	difference := p.First - p.Second
	return Interval{
		Estimate: difference,
		Low:      difference - join(p.First-first.Low, second.High-p.Second),
		High:     difference + join(first.High-p.First, p.Second-second.Low),
	}
}
