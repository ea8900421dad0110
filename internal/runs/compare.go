package runs

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// Comparison is what sets a new run apart from an old one.
type Comparison struct {
	Old            Side                 `json:"old"`
	New            Side                 `json:"new"`
	Crossing       string               `json:"crossing,omitempty"` // says so if their protocols differ
	Changes        []falsify.Change     `json:"changes"`            // of verdicts
	Paired         []falsify.Comparison `json:"comparisons"`        // of the winners, on the pools that both met
	Moved          []Shift              `json:"moved"`              // estimates that moved beyond noise
	NewFalsifiers  []falsify.Falsifier  `json:"new_falsifiers"`
	GoneFalsifiers []falsify.Falsifier  `json:"gone_falsifiers"`
	Differences    []Difference         `json:"differences"` // in settings and versions
}

// Side is the headline of one of two runs that are compared.
type Side struct {
	Progress
	Protocol int             `json:"protocol"`
	Verdict  falsify.Verdict `json:"verdict"`
}

// Shift is the move of one estimate.
type Shift struct {
	Condition falsify.Condition `json:"condition"`
	Arm       falsify.Arm       `json:"arm"`
	Old       stats.Interval    `json:"old"`
	New       stats.Interval    `json:"new"`
}

// beyondNoise reports whether the 95% interval of the difference excludes zero.
// That interval adds in quadrature the two half-widths that face each other, as
// Newcombe's does for independent samples. Runs that share specs vary less than
// independent ones, so for them the test is cautious.
func (s Shift) beyondNoise() bool {
	lower, upper := s.Old, s.New
	if lower.Estimate > upper.Estimate {
		lower, upper = upper, lower
	}
	return upper.Estimate-lower.Estimate > math.Hypot(lower.High-lower.Estimate, upper.Estimate-upper.Low)
}

// Compare sets two runs side by side.
func Compare(before, after *Run) Comparison {
	was, is := before.Summary(), after.Summary()
	comparison := Comparison{
		Old:            Side{was.Progress, was.Protocol, was.Verdict},
		New:            Side{is.Progress, is.Protocol, is.Verdict},
		Changes:        falsify.Changes(was.Report, is.Report),
		Crossing:       falsify.Crossing(was.Report, is.Report),
		Paired:         falsify.Pair(before.results, after.results),
		Moved:          []Shift{},
		NewFalsifiers:  without(is.Falsifiers, was.Falsifiers),
		GoneFalsifiers: without(was.Falsifiers, is.Falsifiers),
		Differences:    before.Plan.Differences(after.Plan),
	}
	olds := was.AllRows()
	for _, now := range is.AllRows() {
		for _, old := range olds {
			shift := Shift{now.Condition, now.Arm, old.Interval, now.Interval}
			if old.Condition == now.Condition && old.Arm == now.Arm && old.Estimated && now.Estimated && shift.beyondNoise() {
				comparison.Moved = append(comparison.Moved, shift)
			}
		}
	}
	return comparison
}

// without gives the falsifiers that are not among the others. A falsifier is
// known by its condition, its spec and its candidates.
func without(falsifiers, others []falsify.Falsifier) []falsify.Falsifier {
	sameSource := func(a, b falsify.Exhibit) bool { return a.Source == b.Source }
	return slices.DeleteFunc(append([]falsify.Falsifier{}, falsifiers...), func(f falsify.Falsifier) bool {
		return slices.ContainsFunc(others, func(g falsify.Falsifier) bool {
			return f.Condition == g.Condition && f.Spec == g.Spec && slices.EqualFunc(f.Candidates, g.Candidates, sameSource)
		})
	})
}
