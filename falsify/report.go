package falsify

import (
	"cmp"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// Report is what a run found. [Summarize] makes it.
type Report struct {
	Protocol   int             `json:"protocol"`
	Answer     string          `json:"answer"`  // one sentence
	Verdict    Verdict         `json:"verdict"` // the worst of the questions'
	Command    string          `json:"command"` // repeats the run; "" if none can
	Seed       uint64          `json:"seed"`
	Functional harness.Formula `json:"functional"` // like all verdicts, that of a study's first cell
	Search     string          `json:"search"`
	Moves      string          `json:"moves"`
	Specs      int             `json:"specs"` // those that took part
	Considered int             `json:"considered"`
	Candidates int             `json:"candidates"`

	Questions   []Question `json:"questions"`
	AsPublished *Published `json:"as_published,omitempty"`
	// Conditions holds the rows about S and about the search; under a control, those of the controlled trials.
	Conditions map[Condition]Finding `json:"conditions"`
	Control    *ControlReport        `json:"control,omitempty"`
	Dominance  *DominanceReport      `json:"dominance,omitempty"`
	Pools      *OwnPools             `json:"pools,omitempty"` // the user's candidates, before any search
	Figures    map[Arm]Figures       `json:"figures"`
	Notes      []string              `json:"notes"` // what a reader must know to weigh the verdicts

	// These are set for a study, and for the ready-made ones.
	Effect      string       `json:"effect,omitempty"` // one sentence on which factor mattered
	Factors     []Factor     `json:"factors,omitempty"`
	Cells       []Cell       `json:"cells,omitzero"`
	Comparisons []Comparison `json:"comparisons,omitzero"`
	Sweep       []SweepRow   `json:"sweep,omitempty"`

	PerSpec    []SpecRow     `json:"per_spec"`
	LeftOut    []LeftOutSpec `json:"left_out"`
	Unfinished []LeftOutSpec `json:"unfinished,omitempty"` // cut short by the clock
	Trials     []TrialRow    `json:"-"`

	Spread      Spread               `json:"spread"`
	Curves      []Curve              `json:"curves,omitempty"` // of the first specs
	Mutations   []MutationOutcome    `json:"mutations,omitempty"`
	Baselines   []BaselineComparison `json:"baselines,omitempty"` // protocol 1 only
	GroundTruth []GroundTruth        `json:"ground_truth,omitempty"`
	Audit       Audit                `json:"audit,omitzero"`
	Falsifiers  []Falsifier          `json:"falsifiers"` // the smallest for each falsified condition

	Timing Timing `json:"timing"`
}

// QuestionName names one of the questions that a report keeps apart.
type QuestionName string

// The questions.
const (
	AsPublished  QuestionName = "as-published"
	AboutMinimum QuestionName = "minimum"
	AboutSearch  QuestionName = "search"
	OfProtocol1  QuestionName = "claim" // it asked only one
)

// Question is a question with its answer in plain words. Its verdict is the worst of its conditions'.
type Question struct {
	Name       QuestionName `json:"name"`
	Asks       string       `json:"asks"`
	Verdict    Verdict      `json:"verdict"`
	Answer     string       `json:"answer,omitempty"`
	Conditions []Condition  `json:"conditions"`
}

// Published is the verdict of the claim's own experiment: the reference in the pool, and the rounds and no more.
type Published struct {
	Verdict    Verdict               `json:"verdict"`
	Conditions map[Condition]Finding `json:"conditions"`
}

// PublishedArm stands for the arm in the rows and changes of the claim's own experiment.
const PublishedArm = Arm(AsPublished)

// Row is one line of a table of verdicts: a condition in one arm, or a row about S.
type Row struct {
	Question  QuestionName
	Condition Condition
	Arm       Arm
	Bar       float64
	ArmFinding
	Estimated    bool // it has an interval
	Failed       int  // the specs that fail a row about S
	ByDefinition bool
}

// Rows lists the verdicts of one question.
func (r Report) Rows(q Question) []Row {
	if q.Name != AsPublished || r.AsPublished == nil {
		return q.Rows(r.Conditions)
	}
	rows := q.Rows(r.AsPublished.Conditions)
	for i := range rows {
		rows[i].Arm = PublishedArm
	}
	return rows
}

// AllRows lists the verdicts of every question.
func (r Report) AllRows() []Row { return slices.Concat(each(r.Questions, r.Rows)...) }

// Rows lists what some findings say to the question.
func (q Question) Rows(findings map[Condition]Finding) []Row {
	var rows []Row
	for _, condition := range q.Conditions {
		f := findings[condition]
		row := Row{Question: q.Name, Condition: condition, Bar: f.Bar, Failed: f.Failed, ByDefinition: f.ByDefinition}
		if len(f.Arms) == 0 {
			row.Verdict, row.N, row.Reason, row.Estimated = f.Verdict, f.N, f.Reason, f.Interval != nil
			row.Interval = *cmp.Or(f.Interval, &stats.Interval{})
			rows = append(rows, row)
		}
		for _, arm := range Arms() {
			if in, judged := f.Arms[arm]; judged {
				row.Arm, row.ArmFinding, row.Estimated = arm, in, in.N > 0
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// Verdict is what became of the claim, or of one of its conditions.
type Verdict string

// The verdicts, from best to worst for the claim.
const (
	Survives     Verdict = "SURVIVES"
	Inconclusive Verdict = "INCONCLUSIVE"
	Falsified    Verdict = "FALSIFIED"
)

// Finding is the verdict on one condition. A row about the search has the worst of its arms, and a row about S has no arms.
type Finding struct {
	Verdict Verdict            `json:"verdict"`
	Asks    string             `json:"asks,omitempty"`
	Bar     float64            `json:"bar,omitempty"`
	Arms    map[Arm]ArmFinding `json:"arms"`
	Reason  string             `json:"reason,omitempty"`
	// Of the N specs on which a row about S was tested, Failed fail it. With a bar, the interval is for the share that pass.
	N      int `json:"n,omitempty"`
	Failed int `json:"failed,omitempty"`
	*stats.Interval
	ByDefinition bool `json:"by_definition,omitempty"` // the functional cannot fail it
}

// ArmFinding is the verdict on one condition in one arm.
type ArmFinding struct {
	Verdict Verdict `json:"verdict"`
	stats.Interval
	N      int    `json:"n"` // specs, or trials where there are fewer than 30 specs
	Trials int    `json:"trials"`
	Reason string `json:"reason,omitempty"` // why it is inconclusive
	// One of these says how many specs or trials would settle an inconclusive verdict if the estimate held.
	SpecsToSettle  int  `json:"specs_to_settle,omitempty"`
	TrialsToSettle int  `json:"trials_to_settle,omitempty"`
	RepairRate     bool `json:"repair_rate,omitempty"` // every draw is wrong, so selection is the share of proved winners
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
	// The lines that being wrong saves: the fewest on a spec where the ordering broke, and the most where it held.
	LeastDeletableBroken int `json:"least_deletable_broken,omitempty"`
	MostDeletableHeld    int `json:"most_deletable_held"`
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
	ProvedDraws       float64         `json:"proved_draws"`                  // this and the next three are shares of the trials
	ProvedAfterRounds *float64        `json:"proved_after_rounds,omitempty"` // protocol 1 only
	ProvedWinners     float64         `json:"proved_winners"`
	EntropyShare      float64         `json:"entropy_share"`
	YardstickGap      *float64        `json:"yardstick_gap,omitempty"` // how far the S of proved winners lies above the yardstick's, as a share of it
	Success           []Success       `json:"success,omitempty"`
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
	Considered int               `json:"considered"`
	Arms       map[Arm]Tally     `json:"arms"`
	Failed     map[Condition]int `json:"failed"` // the trials that fail a condition, or 1 for a row about S
	Ordering   *Ordering         `json:"ordering,omitempty"`
	Target     float64           `json:"target,omitempty"`
	Yardstick  *Yardstick        `json:"yardstick,omitempty"`
}

// TrialRow is a trial with all that it was held under.
type TrialRow struct {
	Spec          SpecInfo
	Functional    harness.Formula
	Search, Moves string
	Control       Control
	*Trial
	Yardstick *Yardstick
	Published verify.Verdict // of the winner on the same pool in the claim's own experiment, if it met it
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

// Curve is the course of one search.
type Curve struct {
	Spec   string             `json:"spec"`
	Arm    Arm                `json:"arm"`
	Proved bool               `json:"proved"`
	Points []harness.Progress `json:"points"`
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
