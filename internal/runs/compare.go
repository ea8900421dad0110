package runs

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// Comparison is what sets a new run apart from an old one.
type Comparison struct {
	Old            Side                `json:"old"`
	New            Side                `json:"new"`
	Changes        []falsify.Change    `json:"changes"` // of verdicts
	Moved          []Shift             `json:"moved"`   // estimates that moved beyond noise
	NewFalsifiers  []falsify.Falsifier `json:"new_falsifiers"`
	GoneFalsifiers []falsify.Falsifier `json:"gone_falsifiers"`
	Differences    []Difference        `json:"differences"` // in settings and versions
}

// Side is the headline of one of two runs that are compared.
type Side struct {
	Progress
	Verdict falsify.Verdict `json:"verdict"`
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
		Old:            Side{was.Progress, was.Verdict},
		New:            Side{is.Progress, is.Verdict},
		Changes:        falsify.Changes(was.Report, is.Report),
		Moved:          []Shift{},
		NewFalsifiers:  without(is.Falsifiers, was.Falsifiers),
		GoneFalsifiers: without(was.Falsifiers, is.Falsifiers),
		Differences:    before.Plan.Differences(after.Plan),
	}
	for _, condition := range falsify.Conditions() {
		for _, arm := range falsify.Arms() {
			old, hadOld := was.Conditions[condition].Arms[arm]
			now, hasNew := is.Conditions[condition].Arms[arm]
			if shift := (Shift{condition, arm, old.Interval, now.Interval}); hadOld && hasNew && shift.beyondNoise() {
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
