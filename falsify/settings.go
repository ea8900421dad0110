package falsify

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Protocol is the version of the rules by which a run measures and judges.
const Protocol = 2

// Settings hold everything that decides a run's results, the text of the user's
// files included. Start from [DefaultSettings]. Each field has an entry in [Flags].
type Settings struct {
	Protocol int `json:"protocol"` // an earlier one can be summarized, but not run

	Seed uint64 `json:"seed"`
	// Seeds, if set, draw the trials in place of Seed, each its own on the same specs.
	Seeds []uint64 `json:"seeds,omitempty"`
	// The specs of a run are numbered from 0: the given ones, the corpus, then the generated ones.
	Given     []SourceFile `json:"given,omitempty"` // one speck each, without imports: see [LoadSpecs]
	Corpus    Corpus       `json:"corpus"`
	Generated int          `json:"generated"`
	// OpenEnded lets generated specs go on without end, whatever Generated says.
	OpenEnded bool  `json:"open_ended,omitempty"`
	Shape     Shape `json:"shape"` // of the generated specs
	// Templates marks a run of a release that generated specs from templates. It can be summarized, but not run.
	Templates bool `json:"templates,omitempty"`

	Trials int         `json:"trials"` // for each spec, arm and seed; 0 is 2, or as many more as make 30 an arm
	Rounds int         `json:"rounds"` // of the published search
	Search string      `json:"search"`
	Moves  string      `json:"moves"`
	Arms   []Arm       `json:"arms,omitempty"` // by default with and without the reference, or the given pool
	Only   []Condition `json:"only,omitempty"` // if set, no other condition is judged

	Functional harness.Formula `json:"functional"`
	Control    Control         `json:"control,omitempty"`
	// Custom, if set, is scored by in place of Functional. Like the plug-ins, it fits in neither JSON nor a command.
	Custom  harness.Functional `json:"-"`
	Plugins Plugins            `json:"-"`

	// Reference and Pool stand in for the emitter's Rust and its mutants. They need exactly one spec.
	Reference *SourceFile    `json:"reference,omitempty"`
	Pool      []SourceFile   `json:"pool,omitempty"`
	Binding   verify.Binding `json:"binding,omitzero"`
	Edition   rust.Edition   `json:"edition,omitempty"`

	// Pools holds candidates for many specs: each file lies in a folder that is named like its spec.
	Pools []SourceFile `json:"pools,omitempty"`
	// Answers is the folder of a proposer's answers, which serve as pool or, with [ProposedMoves], as moves.
	Answers string `json:"answers,omitempty"`

	// Factors gives settings, by the names of their flags, the values that a study crosses.
	Factors map[string][]string `json:"factors,omitempty"`
	Study   *SourceFile         `json:"study,omitempty"` // the file that [Settings.ReadStudy] read

	Baselines   bool `json:"baselines,omitempty"`    // also run every other search
	Sweep       bool `json:"sweep,omitempty"`        // also run a grid of weights
	GroundTruth bool `json:"ground_truth,omitempty"` // compare winners with what synthesis shows to be least
	Oracle      bool `json:"oracle,omitempty"`       // check verdicts against compiled Rust
	CrossCheck  bool `json:"cross_check,omitempty"`  // have other solvers confirm the proofs of winners
	LogSteps    bool `json:"log_steps,omitempty"`    // keep every step that a search accepts
}

// DefaultSettings run the protocol with the classic action on the full corpus and generated specs.
func DefaultSettings() Settings {
	return Settings{
		Protocol: Protocol, Seed: 1, Corpus: FullCorpus, Generated: 20, Shape: defaultShape,
		Rounds: defaultRounds, Search: defaultSearch, Moves: LocalMoves, Functional: harness.Classic(),
	}
}

// Give sets the user's own specs. The first ones take the place of the corpus and the generated specs.
func (s *Settings) Give(specs []SourceFile) {
	if len(s.Given) == 0 && len(specs) > 0 {
		s.Corpus, s.Generated = NoCorpus, 0
	}
	s.Given = specs
}

// Validate says what is wrong with the settings, in terms of the command's flags.
func (s Settings) Validate() error {
	cells, err := s.cells()
	if err = cmp.Or(err, s.Plugins.validate()); err != nil {
		return err
	}
	for _, c := range cells {
		for _, flag := range flags {
			if flag.check != nil {
				if err := flag.check(c.Settings); err != nil {
					return fmt.Errorf("--%s %w", flag.Name, err)
				}
			}
		}
		if err := c.Functional.Validate(); err != nil {
			return err
		}
	}
	if err := s.Shape.validate(); err != nil {
		return err
	}
	if s.Count() == 0 {
		return errors.New("there is no spec to test: name one, or set --specs or --corpus")
	}
	return nil
}

// HasPlugins reports whether the run depends on Go code of the user's.
func (s Settings) HasPlugins() bool {
	p := s.Plugins
	return s.Custom != nil || len(p.Searches)+len(p.Moves)+len(p.Mutations)+len(p.Conditions) > 0
}

// functional is what the run scores by, before any control.
func (s Settings) functional() harness.Functional {
	if s.Custom != nil {
		return s.Custom
	}
	return s.Functional
}

// CustomName stands for a functional in Go.
const CustomName = "custom"

// formula describes the run's functional as far as a formula can.
func (s Settings) formula() harness.Formula {
	if s.Custom != nil {
		return harness.Formula{Name: CustomName, Complexity: s.Functional.Complexity}
	}
	return s.Functional
}

// Count is the number of specs: math.MaxInt for an open-ended run.
func (s Settings) Count() int {
	if s.OpenEnded {
		return math.MaxInt
	}
	embedded, _ := s.embedded() // examining a spec reports the error
	return len(s.Given) + len(embedded) + s.Generated
}

func (s Settings) seeds() []uint64 {
	if len(s.Seeds) > 0 {
		return s.Seeds
	}
	return []uint64{s.Seed}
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
	NoCorpus        Corpus = "none"
	ScalarCorpus    Corpus = "scalar"    // without collections, in generated specs too
	FullCorpus      Corpus = "full"      // with collections, records and strings
	ProtocolsCorpus Corpus = "protocols" // with distributed protocols too
)

// among refuses any value that is not one of the choices.
func among[T ~string](choices []T, values ...T) error {
	for _, value := range values {
		if !slices.Contains(choices, value) {
			return fmt.Errorf("must be one of %s, not %q", join(choices, ", "), value)
		}
	}
	return nil
}

func join[T ~string](words []T, separator string) string {
	return strings.Join(each(words, func(word T) string { return string(word) }), separator)
}

func each[T, U any](items []T, f func(T) U) []U {
	mapped := make([]U, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

// where gives the items for which keep holds, and leaves the slice alone.
func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// find gives the first item for which is holds, or the zero value.
func find[T any](items []T, is func(T) bool) (item T) {
	if i := slices.IndexFunc(items, is); i >= 0 {
		item = items[i]
	}
	return item
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
