package falsify

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
)

// Limits on a run's effort, far above what is useful.
const (
	maxTrials    = 100_000
	maxRounds    = 100_000
	maxGenerated = 100_000_000
)

// Settings hold everything that decides a run's results, the text of the user's
// files included. Start from [DefaultSettings].
type Settings struct {
	Seed uint64 `json:"seed"`
	// The specs of a run are numbered from 0: the given ones, the corpus, then the generated ones.
	Given     []SourceFile `json:"given,omitempty"` // one speck each, without imports: see [LoadSpecs]
	Corpus    Corpus       `json:"corpus"`
	Generated int          `json:"generated"`
	// OpenEnded lets generated specs go on without end, whatever Generated says.
	OpenEnded bool `json:"open_ended,omitempty"`

	Trials int `json:"trials"` // for each spec and arm; 0 is 2, or as many more as make 30 an arm
	Rounds int `json:"rounds"` // of the first phase of the descent

	Functional harness.Formula `json:"functional"`
	Control    Control         `json:"control,omitempty"`
	// Custom, if set, is scored by in place of Functional. Neither JSON nor a command can hold it.
	Custom harness.Functional `json:"-"`

	// Reference and Pool stand in for the emitter's Rust and its mutants. They need exactly one spec.
	Reference *SourceFile  `json:"reference,omitempty"`
	Pool      []SourceFile `json:"pool,omitempty"`

	Baselines   bool `json:"baselines,omitempty"`    // also run random search and graded descent
	Sweep       bool `json:"sweep,omitempty"`        // repeat the experiment over a grid of weights
	GroundTruth bool `json:"ground_truth,omitempty"` // enumerate the programs of tiny specs
	Oracle      bool `json:"oracle,omitempty"`       // check verdicts against compiled Rust
	CrossCheck  bool `json:"cross_check,omitempty"`  // have other solvers confirm the proofs of winners
}

// DefaultSettings run the protocol with the classic action on the scalar corpus and generated specs.
func DefaultSettings() Settings {
	return Settings{Seed: 1, Corpus: ScalarCorpus, Generated: 20, Rounds: defaultRounds, Functional: harness.Classic()}
}

// Validate says what is wrong with the settings, in terms of the command's flags.
func (s Settings) Validate() error {
	switch _, err := s.Corpus.specs(); {
	case err != nil:
		return err
	case s.Control != NoControl && !slices.Contains(Controls(), s.Control):
		return fmt.Errorf("--control %q: want one of %v", s.Control, Controls())
	case s.Generated < 0 || s.Generated > maxGenerated:
		return fmt.Errorf("--specs must lie between 0 and %d", maxGenerated)
	case s.Trials < 0 || s.Trials > maxTrials:
		return fmt.Errorf("--trials must lie between 1 and %d", maxTrials)
	case s.Rounds < 0 || s.Rounds > maxRounds:
		return fmt.Errorf("--rounds must lie between 0 and %d", maxRounds)
	case s.Count() == 0:
		return errors.New("there is no spec to test: name one, or set --specs or --corpus")
	case (s.Reference != nil || len(s.Pool) > 0) && (len(s.Given) != 1 || s.Count() != 1):
		return errors.New("--reference and --pool need exactly one SPEC, holding one speck, and no generated specs")
	case s.Control != NoControl && (s.Sweep || s.Baselines || s.GroundTruth):
		return errors.New("--control cannot be combined with --sweep, --baselines or --ground-truth")
	case s.Custom != nil && (s.Sweep || s.Control == Blind):
		return errors.New("a custom functional has no weights to sweep or to blind")
	}
	return s.Functional.Validate()
}

// functional is what the run scores by, before any control.
func (s Settings) functional() harness.Functional {
	if s.Custom != nil {
		return s.Custom
	}
	return s.Functional
}

// formula describes the run's functional as far as a formula can.
func (s Settings) formula() harness.Formula {
	if s.Custom != nil {
		return harness.Formula{Name: "custom"}
	}
	return s.Functional
}

// Count is the number of specs: math.MaxInt for an open-ended run.
func (s Settings) Count() int {
	if s.OpenEnded {
		return math.MaxInt
	}
	embedded, _ := s.Corpus.specs() // Validate reports the error
	return len(s.Given) + len(embedded) + s.Generated
}

func (s Settings) arms() []Arm {
	if s.Control != NoControl {
		return []Arm{WithReference}
	}
	return Arms()
}

// SourceFile is the text of a spec or a candidate.
type SourceFile struct {
	Path   string `json:"path"` // as the user named it, or relative to a falsifier's folder
	Source string `json:"source"`
}

// Corpus chooses among the embedded specs.
type Corpus string

// The choices of embedded specs.
const (
	NoCorpus     Corpus = "none"
	ScalarCorpus Corpus = "scalar"
	FullCorpus   Corpus = "full" // with collections, records and strings, in generated specs too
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
	Cycling        Control = "cycling"         // the descent takes any move rather than rest
	InvariantsOnly Control = "invariants-only" // the distance asks only whether the invariants hold
)

// Controls lists the controls.
func Controls() []Control { return []Control{Flat, Chaotic, Blind, Cycling, InvariantsOnly} }

// Target is the condition that the control must falsify.
func (c Control) Target() Condition {
	switch c {
	case Flat, Chaotic:
		return Flatness
	case Blind, InvariantsOnly:
		return Selection
	default:
		return Convergence
	}
}

// Condition is one way in which the claim could fail.
type Condition string

// The conditions.
const (
	Flatness    Condition = "flatness"    // the action has a landscape to descend
	Selection   Condition = "selection"   // winners are right more often than random draws
	Convergence Condition = "convergence" // the descent comes to rest on the best right candidate
	Dominance   Condition = "dominance"   // no wrong candidate scores below the best right one
)

// Conditions lists the conditions in the order of a report.
func Conditions() []Condition { return []Condition{Flatness, Selection, Convergence, Dominance} }

// Arm says what a trial's pool holds.
type Arm string

// The arms.
const (
	WithReference    Arm = "with-reference"    // the reference and its mutants
	WithoutReference Arm = "without-reference" // only mutants shown to be wrong
)

// Arms lists the arms in the order of a report.
func Arms() []Arm { return []Arm{WithReference, WithoutReference} }
