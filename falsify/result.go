package falsify

import (
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// SpecResult is all that was measured on one spec. Timing aside, it is a pure
// function of the settings and the index, and it survives a trip through JSON.
type SpecResult struct {
	SpecInfo
	Own *OwnPool `json:"own,omitempty"` // the user's candidates for it
	// LeftOut says why the spec took no part. Nothing below it is then set, but Timing and Remarks.
	LeftOut string `json:"left_out,omitempty"`
	// Unfinished says why the clock cut the spec short. There is then no result, and it must be examined again.
	Unfinished string `json:"unfinished,omitempty"`
	// Remarks are for the report's reader, such as which of the user's candidates could not be used.
	Remarks []string `json:"remarks,omitempty"`

	Considered int `json:"considered"` // distinct candidates that the searches weighed
	Candidates int `json:"candidates"` // those of them that needed a verdict

	Measurement                    // of the first cell
	Published   []Trial            `json:"published,omitempty"` // the claim's own experiment
	Plain       *Measurement       `json:"plain,omitempty"`     // beside a control: the same trials without it
	Cells       []Measurement      `json:"cells,omitempty"`     // the other cells of a study
	Sweep       []SweepMeasurement `json:"sweep,omitempty"`     // protocol 1 only
	Spread      Spread             `json:"spread"`
	Mutations   []MutationOutcome  `json:"mutations,omitempty"`

	GroundTruth *GroundTruth `json:"ground_truth,omitempty"`
	Audit       Audit        `json:"audit,omitzero"`
	// Falsifiers holds a case for each condition that failed here. To keep long
	// runs small, only their first specs carry these and descent curves.
	Falsifiers []Falsifier `json:"falsifiers,omitempty"`

	Timing Timing `json:"timing"`
}

// SpecInfo names a spec and gives its size.
type SpecInfo struct {
	Index           int     `json:"index"`
	Name            string  `json:"name"`
	Origin          Origin  `json:"origin"`
	Actions         int     `json:"actions"`
	ReferenceLines  int     `json:"reference_lines"`
	ReferenceAction float64 `json:"reference_action"`
}

// Origin says where a spec came from.
type Origin string

// The origins of a spec.
const (
	FromUser      Origin = "given"
	FromCorpus    Origin = "corpus"
	FromGenerator Origin = "generated"
)

// Timing holds whatever depends on the clock or on a cache.
type Timing struct {
	Seconds  float64 `json:"seconds"`  // spent on specs, summed over workers
	Queries  int     `json:"queries"`  // put to Z3 by the searches
	Rechecks int     `json:"rechecks"` // put to the separate solvers, which no cache stands in front of
}

// Measurement is the experiment on one spec in one cell.
type Measurement struct {
	Trials    []Trial             `json:"trials,omitempty"`
	Checks    map[Condition]Check `json:"checks,omitempty"` // the rows about S that could be tested
	Ordering  *Ordering           `json:"ordering,omitempty"`
	Yardstick *Yardstick          `json:"yardstick,omitempty"`
}

// Yardstick is what the reducer makes of the reference, scored by the run's functional.
type Yardstick struct {
	Scored
	Optimal bool `json:"optimal,omitempty"` // synthesis has shown that its grammar holds no method of fewer tokens
}

// SweepMeasurement is the experiment repeated with other weights.
type SweepMeasurement struct {
	Weights harness.Weights `json:"weights"`
	Measurement
}

// Trial is one pool, its search and its walk.
type Trial struct {
	Arm     Arm    `json:"arm"`
	Seed    uint64 `json:"seed,omitempty"`
	Number  int    `json:"number,omitempty"`  // from 0, within its spec, arm and seed
	Pool    string `json:"pool,omitempty"`    // a hash of the members
	Members int    `json:"members,omitempty"` // those that are distinct and valid

	PoolLeast       float64 `json:"pool_least"`
	PoolMedian      float64 `json:"pool_median"`
	Autocorrelation float64 `json:"autocorrelation"` // 0 where the walk never left its level
	Neutrality      float64 `json:"neutrality"`      // the share of the walk's moves that stayed on a level
	// FitnessDistance correlates the pool's actions with their numbers of mutations; nil where either is constant.
	FitnessDistance *float64 `json:"fitness_distance,omitempty"`

	Draw      Scored  `json:"draw"` // a uniform draw from the pool
	Winner    Scored  `json:"winner"`
	Target    float64 `json:"target,omitempty"`     // the spec's
	Mutations int     `json:"mutations"`            // those that made the pool member from which the winner descends
	ByEntropy bool    `json:"by_entropy,omitempty"` // the pool's best, after any rounds, had a rival that only entropy set apart

	Ending      harness.Ending `json:"ending,omitempty"`
	Improving   bool           `json:"improving,omitempty"` // the budget ran out while the action still fell
	Evaluations int            `json:"evaluations"`
	Budget      int            `json:"budget,omitempty"`
	ProvedFrom  int            `json:"proved_from,omitempty"` // the evaluations from which on the best candidate was proved; 0 for never
	Failure     Failure        `json:"failure,omitempty"`     // why it did not converge

	Curve []harness.Progress `json:"curve,omitempty"`
	Steps []Step             `json:"steps,omitempty"` // with [Settings.LogSteps]

	AfterRounds Scored              `json:"after_rounds,omitzero"` // protocol 1 only, like the next
	Baselines   map[Baseline]Scored `json:"baselines,omitempty"`
}

// Step is a move that a search accepted.
type Step struct {
	Evaluations int     `json:"evaluations"`
	From        string  `json:"from"` // the start of a candidate's content hash
	To          string  `json:"to"`
	Action      float64 `json:"action"`
	Lines       int     `json:"lines"`
}

// Scored is a candidate's action under the run's functional, with its verdict. Draws and
// winners have theirs from a separate solver.
type Scored struct {
	Action  float64        `json:"action"`
	Verdict verify.Verdict `json:"verdict"`
	Depth   int            `json:"depth,omitempty"`
	Lines   int            `json:"lines"`
	Size    int            `json:"size,omitempty"` // by the run's measure of complexity
}

// Failure says why a trial did not converge.
type Failure string

// The ways not to converge.
const (
	Cycle          Failure = "cycle"         // a descent returned to a candidate that it had left
	Plateau        Failure = "plateau"       // it came to rest on a candidate that is not proved
	LocalMinimum   Failure = "local-minimum" // it came to rest on a right one, over 5% above the target
	OutOfBudget    Failure = "budget"
	ProposerFailed Failure = "proposer" // it was slow, died or answered nonsense when asked for moves
)

// Failures lists the ways not to converge.
func Failures() []Failure {
	return []Failure{Cycle, Plateau, LocalMinimum, OutOfBudget, ProposerFailed}
}

// Ordering sets the least right candidate known beside the best wrong one.
type Ordering struct {
	Right  Scored `json:"right"`
	Wrong  Scored `json:"wrong"`
	Broken bool   `json:"broken"` // the wrong one scores lower, and both verdicts were confirmed
	Drift  Drift  `json:"drift"`
}

// Deletable is the number of lines that being wrong saves, which is what decides the ordering.
func (o Ordering) Deletable() int { return o.Right.Lines - o.Wrong.Lines }

// Drift follows a descent among wrong candidates from the deepest counterexample at hand.
type Drift struct {
	StartDepth        int     `json:"start_depth"`
	EndDepth          int     `json:"end_depth"`
	StartDisagreement float64 `json:"start_disagreement"` // the share of sampled steps that break conformance
	EndDisagreement   float64 `json:"end_disagreement"`
}

// Spread is the histogram of the actions of pool members, by ascending action.
type Spread struct {
	Right     []Bin `json:"right,omitempty"`
	Wrong     []Bin `json:"wrong,omitempty"`
	Undecided int   `json:"undecided"`
}

// Bin counts the candidates whose action is Action, once rounded down.
type Bin struct {
	Action float64 `json:"action"`
	Count  int     `json:"count"`
}

// MutationOutcome counts the verdicts on references after one mutation of a kind.
type MutationOutcome struct {
	Name       string `json:"name"`
	Preserving bool   `json:"preserving"` // what the table of mutations expects
	Right      int    `json:"right"`
	Wrong      int    `json:"wrong"`
	Undecided  int    `json:"undecided"`
}

// GroundTruth sets the best right winner beside a yardstick whose every method is least in the grammar of synthesis.
type GroundTruth struct {
	Spec     string  `json:"spec"`
	Programs int     `json:"programs"` // those that synthesis weighed
	Minimum  float64 `json:"minimum"`
	Winner   float64 `json:"winner"`
	Gap      float64 `json:"gap"` // Winner - Minimum; negative where the search left the grammar
	Source   string  `json:"source"`
}

// Audit counts the verdicts that something other than Z3 confirmed. A
// disagreement is no result: it ends the run with a [Fault].
type Audit struct {
	Compiled     int `json:"compiled"`      // candidates on which the compiled oracle agreed
	RightWinners int `json:"right_winners"` // winners that survived the compiled oracle
	WrongWinners int `json:"wrong_winners"` // winners that failed in it
	CrossChecked int `json:"cross_checked"` // obligations that another solver confirmed
	Unconfirmed  int `json:"unconfirmed"`   // candidates and obligations on which no second opinion was had
}

// Falsifier is one case in which a condition fails.
type Falsifier struct {
	Condition   Condition    `json:"condition"`
	Arm         Arm          `json:"arm,omitempty"`
	SpecIndex   int          `json:"spec_index"`
	SpecName    string       `json:"spec_name"`
	Actions     int          `json:"actions"`
	Shrunk      bool         `json:"shrunk"`
	Explanation string       `json:"explanation"` // one sentence
	Spec        string       `json:"spec"`        // SpeckDL
	Reference   string       `json:"reference"`   // Rust
	Candidates  []Exhibit    `json:"candidates"`
	Inputs      []SourceFile `json:"inputs,omitempty"` // further files that the command reads
	Command     string       `json:"command"`          // replays the case from the folder in which it is saved; "" with plug-ins
}

// Exhibit is a candidate of a falsifier.
type Exhibit struct {
	SourceFile
	Action float64       `json:"action"`
	Result verify.Result `json:"result"` // with the trace, for a wrong one
}
