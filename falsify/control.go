package falsify

import (
	"cmp"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/invariants"
)

// Control swaps one part of the experiment for a broken one, which the
// instrument must then catch.
type Control string

// The controls.
const (
	NoControl      Control = ""
	Flat           Control = "flat"            // the action is constant
	Chaotic        Control = "chaotic"         // the action is a hash of the source
	Blind          Control = "blind"           // the invariant distance has no weight
	SizeBlind      Control = "size-blind"      // all right candidates score the same
	Cycling        Control = "cycling"         // a descent takes any move rather than rest
	InvariantsOnly Control = "invariants-only" // the distance asks only whether the invariants hold
)

// swap is what a control changes.
type swap struct {
	name   Control
	target Condition
	// action stands in for the plain functional's, which it may use.
	action   func(plain harness.Functional, subject harness.Subject, ceiling float64) float64
	restless bool
	judge    func(*examination) (closingJudge, error)
}

var swaps = []swap{
	{name: Flat, target: Flatness, action: func(harness.Functional, harness.Subject, float64) float64 { return 1 }},
	{name: Chaotic, target: Flatness, action: func(_ harness.Functional, subject harness.Subject, _ float64) float64 {
		return float64(subject.File().ID().Uint64()%1_000_000) / 1000
	}},
	{name: Blind, target: Selection, action: func(plain harness.Functional, subject harness.Subject, ceiling float64) float64 {
		return plain.Action(takenAsRight{subject}, ceiling)
	}},
	{name: SizeBlind, target: Minimality, action: func(plain harness.Functional, subject harness.Subject, ceiling float64) float64 {
		if ceiling < 1 || subject.Distance(0) == 0 {
			return 1
		}
		return max(plain.Action(subject, ceiling), 1)
	}},
	{name: Cycling, target: Convergence, restless: true},
	{name: InvariantsOnly, target: Selection, judge: func(s *examination) (closingJudge, error) {
		return invariants.New(s.speck, s.verifier)
	}},
}

// Controls lists the controls.
func Controls() []Control { return each(swaps, func(s swap) Control { return s.name }) }

func (c Control) swap() swap { return find(swaps, func(s swap) bool { return s.name == c }) }

// Target is the condition that the control must falsify.
func (c Control) Target() Condition { return c.swap().target }

func (s Settings) checkControl() error {
	if s.Control == NoControl {
		return nil
	}
	return cmp.Or(
		among(Controls(), s.Control),
		unless(!s.Sweep && !s.Baselines && !s.GroundTruth && s.Factors == nil, "cannot be combined with a study, --sweep, --baselines or --ground-truth"),
		unless(slices.Equal(s.arms(), []Arm{WithReference}), "is judged in the arm with-reference alone"),
	)
}

// swapped is a functional under a control.
type swapped struct {
	plain harness.Functional
	swap
}

func (s swapped) Action(subject harness.Subject, ceiling float64) float64 {
	return s.action(s.plain, subject, ceiling)
}

// takenAsRight is a subject that hides its faults.
type takenAsRight struct{ harness.Subject }

func (takenAsRight) Distance(int) int        { return 0 }
func (takenAsRight) Verdict() verify.Verdict { return verify.Proved }
func (takenAsRight) Disagreement() float64   { return 0 }
func (takenAsRight) Faults() int             { return 0 }
