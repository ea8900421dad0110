package falsify

import (
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// Report is what a run found. [Summarize] makes it.
type Report struct {
	Answer     string          `json:"answer"` // one sentence
	Verdict    Verdict         `json:"verdict"`
	Command    string          `json:"command"` // repeats the run
	Seed       uint64          `json:"seed"`
	Functional harness.Formula `json:"functional"`
	Specs      int             `json:"specs"` // those that took part
	Considered int             `json:"considered"`
	Candidates int             `json:"candidates"`

	// Conditions holds the verdicts; under a control, those of the controlled trials.
	Conditions map[Condition]Finding `json:"conditions"`
	Control    *ControlReport        `json:"control,omitempty"`
	Dominance  *DominanceReport      `json:"dominance,omitempty"`
	Figures    map[Arm]Figures       `json:"figures"`
	Notes      []string              `json:"notes"` // what a reader must know to weigh the verdicts

	PerSpec []SpecRow     `json:"per_spec"`
	LeftOut []LeftOutSpec `json:"left_out"`

	Spread      Spread            `json:"spread"`
	Curves      []Curve           `json:"curves,omitempty"` // of the first specs
	Mutations   []MutationOutcome `json:"mutations,omitempty"`
	Baselines   []Comparison      `json:"baselines,omitempty"`
	Sweep       []SweepRow        `json:"sweep,omitempty"`
	GroundTruth []GroundTruth     `json:"ground_truth,omitempty"`
	Audit       Audit             `json:"audit,omitzero"`
	Falsifiers  []Falsifier       `json:"falsifiers"` // the smallest for each falsified condition

	Timing Timing `json:"timing"`
}

// Verdict is what became of the claim, or of one of its conditions.
type Verdict string

// The verdicts, from best to worst for the claim.
const (
	Survives     Verdict = "SURVIVES"
	Inconclusive Verdict = "INCONCLUSIVE"
	Falsified    Verdict = "FALSIFIED"
)

// Finding is the verdict on one condition: the worse of its arms. [Dominance] has no arms and no bar.
type Finding struct {
	Verdict Verdict            `json:"verdict"`
	Bar     float64            `json:"bar,omitempty"`
	Arms    map[Arm]ArmFinding `json:"arms"`
	Reason  string             `json:"reason,omitempty"`
}

// ArmFinding is the verdict on one condition in one arm.
type ArmFinding struct {
	Verdict Verdict `json:"verdict"`
	stats.Interval
	N      int    `json:"n"` // specs, or trials where there are fewer than 30 specs
	Trials int    `json:"trials"`
	Reason string `json:"reason,omitempty"` // why it is inconclusive
	// SpecsToSettle is how many specs would settle an inconclusive verdict if the estimate held; 0 if none would.
	SpecsToSettle int `json:"specs_to_settle,omitempty"`
}

// ControlReport says whether the instrument caught a control.
type ControlReport struct {
	Name   Control               `json:"name"`
	Target Condition             `json:"target"`
	Caught bool                  `json:"caught"`
	Plain  map[Condition]Finding `json:"plain"` // the same trials without the control
}

// DominanceReport gives the figures behind the verdict on [Dominance].
type DominanceReport struct {
	Specs      int       `json:"specs"`
	Broken     int       `json:"broken"`                // specs on which a wrong candidate beat the best right one
	FirstBreak *SpecInfo `json:"first_break,omitempty"` // the smallest of them, by the reference's lines
	Largest    SpecInfo  `json:"largest"`               // the largest spec tried
	// RightAtOrAbove50 is the share of specs whose best right candidate scores 50 or more.
	RightAtOrAbove50 float64 `json:"right_at_or_above_50"`
	// Of the DeepStarts descents among wrong candidates that began deeper than one call, Shallower ended less deep.
	DeepStarts int `json:"deep_starts"`
	Shallower  int `json:"shallower"`
	MoreWrong  int `json:"more_wrong"` // of all Specs, the descents that ended disagreeing with the spec on more steps
}

// Figures are reported for each arm without a verdict.
type Figures struct {
	Trials            int             `json:"trials"`
	Autocorrelation   float64         `json:"autocorrelation"`
	Neutrality        float64         `json:"neutrality"`
	FitnessDistance   *float64        `json:"fitness_distance,omitempty"`
	ProvedDraws       float64         `json:"proved_draws"` // this and the next three are shares of the trials
	ProvedAfterRounds float64         `json:"proved_after_rounds"`
	ProvedWinners     float64         `json:"proved_winners"`
	EntropyShare      float64         `json:"entropy_share"`
	Repairs           []RepairRate    `json:"repairs,omitempty"`
	Failures          map[Failure]int `json:"failures"`
}

// RepairRate counts the proved winners among those that descend from a mutant of so many mutations.
type RepairRate struct {
	Mutations int `json:"mutations"`
	Trials    int `json:"trials"`
	Repaired  int `json:"repaired"`
}

// SpecRow is one spec's line in a report.
type SpecRow struct {
	SpecInfo
	Considered int           `json:"considered"`
	Arms       map[Arm]Tally `json:"arms"`
	Ordering   *Ordering     `json:"ordering,omitempty"`
}

// Tally counts the trials of one spec and arm.
type Tally struct {
	Trials        int `json:"trials"`
	Landscape     int `json:"landscape"` // passed flatness
	ProvedDraws   int `json:"proved_draws"`
	ProvedWinners int `json:"proved_winners"`
	Converged     int `json:"converged"`
}

// LeftOutSpec is a spec that took no part.
type LeftOutSpec struct {
	SpecInfo
	Reason string `json:"reason"`
}

// Curve is the course of one descent.
type Curve struct {
	Spec   string             `json:"spec"`
	Arm    Arm                `json:"arm"`
	Proved bool               `json:"proved"`
	Points []harness.Progress `json:"points"`
}

// Comparison sets the descent against a baseline with as many evaluations.
type Comparison struct {
	Baseline       Baseline `json:"baseline"`
	Arm            Arm      `json:"arm"`
	N              int      `json:"n"`
	DescentProved  float64  `json:"descent_proved"` // the share of proved winners
	BaselineProved float64  `json:"baseline_proved"`
	// A12 is the Vargha-Delaney effect size: the chance that the descent's winner is the better one.
	A12       float64 `json:"a12"`
	Magnitude string  `json:"magnitude"`
	P         float64 `json:"p"` // two-sided, from the Mann-Whitney rank test
}

// SweepRow gives the verdicts for one set of weights on the specs of one size.
type SweepRow struct {
	Weights      harness.Weights       `json:"weights"`
	Size         string                `json:"size"` // a range of numbers of actions, or "all"
	Specs        int                   `json:"specs"`
	Conditions   map[Condition]Finding `json:"conditions"`
	EntropyShare float64               `json:"entropy_share"`
}

// Change is a verdict that differs between two reports. Arm is empty for a condition's headline.
type Change struct {
	Condition Condition `json:"condition"`
	Arm       Arm       `json:"arm,omitempty"`
	Old       Verdict   `json:"old"` // empty where the report has no such verdict
	New       Verdict   `json:"new"`
}
