package harness

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Functional scores candidates; lower is better. It must be pure, safe for
// concurrent use, and finite, and is best scaled so that a [Level] matters.
type Functional interface {
	// Action is the subject's score. Where that lies above the ceiling, any number
	// above the ceiling will do, which lets a functional spare the solver. It is
	// always right to ignore the ceiling.
	Action(subject Subject, ceiling float64) float64
}

// Subject is a candidate as a [Functional] sees it. Its answers are computed when first asked for.
type Subject interface {
	File() *rust.File
	// Distance is the invariant distance if that is at most the limit, and otherwise
	// a number between the two. The limit 0 asks only whether the candidate is proved.
	Distance(limit int) int
	// Verdict tells a counterexample of any depth from a candidate that is undecided, which the distance cannot.
	Verdict() verify.Verdict
	// Disagreement is the share of sampled steps on which the candidate breaks conformance.
	Disagreement() float64
	// Faults is the number of the candidate's outputs that some sampled step shows to be wrong: see [verify.Verifier.Faults].
	Faults() int
}

// Exactly is the limit at which a distance is always exact.
const Exactly = 1 << 30

// Measure says what the complexity term counts.
type Measure string

// The measures of complexity.
const (
	Lines  Measure = "lines"  // lines that are neither empty nor only comment
	Tokens Measure = "tokens" // tokens outside comments
	Nodes  Measure = "nodes"  // nodes of the syntax tree
)

// Of is a file's size by this measure.
func (m Measure) Of(metrics rust.Metrics) int {
	switch m {
	case Tokens:
		return metrics.Tokens
	case Nodes:
		return metrics.Nodes
	default:
		return metrics.Lines
	}
}

// DistanceRule says what distance a counterexample has.
type DistanceRule string

// The claim's text gives a counterexample its depth as the distance, and its code gives 1.
const (
	ByDepth DistanceRule = ""
	Binary  DistanceRule = "binary"
)

// DistanceRuleNamed reads the value of --distance.
func DistanceRuleNamed(name string) DistanceRule {
	if name == ByDepth.String() {
		return ByDepth
	}
	return DistanceRule(name)
}

// String is the value of --distance.
func (r DistanceRule) String() string { return cmp.Or(string(r), "depth") }

// Formula describes a functional that needs no Go. It is what the flags --functional,
// --weights, --complexity and --distance set.
type Formula struct {
	// Name is classic, repaired, faults, or an expression over lines, tokens, nodes, entropy, distance and disagreement.
	Name       string       `json:"name"`
	Weights    Weights      `json:"weights"` // zero for an expression
	Complexity Measure      `json:"complexity"`
	Distance   DistanceRule `json:"distance,omitempty"`
}

// The names of the built-in functionals.
const (
	ClassicName  = "classic"
	RepairedName = "repaired"
	FaultsName   = "faults"
)

// Classic is the action as claimed.
func Classic() Formula {
	return Formula{Name: ClassicName, Weights: DefaultWeights(), Complexity: Lines}
}

// Repaired is the action under which a right candidate always beats a wrong one,
// nearly right beats very wrong, and layout counts for nothing.
func Repaired() Formula {
	return Formula{Name: RepairedName, Weights: Weights{Complexity: 1, Distance: 100}, Complexity: Tokens}
}

// Faults is like [Repaired], but grades a wrong candidate by how many of its outputs are wrong, and not by how often.
func Faults() Formula {
	formula := Repaired()
	formula.Name = FaultsName
	return formula
}

// FormulaNamed gives a built-in functional with its own default weights and measure, or an expression.
func FormulaNamed(name string) (Formula, error) {
	switch name {
	case ClassicName:
		return Classic(), nil
	case RepairedName:
		return Repaired(), nil
	case FaultsName:
		return Faults(), nil
	default:
		_, err := expressionOf(name)
		return Formula{Name: name, Complexity: Lines}, err
	}
}

// IsExpression reports whether the formula is none of the built-in ones.
func (f Formula) IsExpression() bool { return f.Name != ClassicName && !f.HasBarrier() }

// HasBarrier reports whether the formula puts the [Barrier] between right and wrong, and measures a file in the formatter's layout.
func (f Formula) HasBarrier() bool { return f.Name == RepairedName || f.Name == FaultsName }

// String spells out what S is.
func (f Formula) String() string {
	w := f.Weights
	size := fmt.Sprintf("%g * %s", w.Complexity, f.Complexity)
	switch f.Name {
	case ClassicName:
		return fmt.Sprintf("%s + %g * distance + %g * entropy", size, w.Distance, w.Entropy)
	case RepairedName, FaultsName:
		if w.Entropy != 0 {
			size += fmt.Sprintf(" + %g * entropy", w.Entropy)
		}
		grade := fmt.Sprintf("%g * disagreement", w.Distance*grades)
		if f.Name == FaultsName {
			grade = fmt.Sprintf("%g * faults", w.Distance)
		}
		return fmt.Sprintf("%s if proved, and otherwise about %d + %s", size, int(Barrier), grade)
	default:
		return f.Name
	}
}

// Validate refuses an unknown name or measure, and bad weights.
func (f Formula) Validate() error {
	if _, err := FormulaNamed(f.Name); err != nil {
		return err
	}
	if f.Complexity != Lines && f.Complexity != Tokens && f.Complexity != Nodes {
		return fmt.Errorf("complexity %q: want %s, %s or %s", f.Complexity, Lines, Tokens, Nodes)
	}
	if f.Distance != ByDepth && f.Distance != Binary {
		return fmt.Errorf("distance %q: want depth or %s", f.Distance, Binary)
	}
	if f.IsExpression() && f.Weights != (Weights{}) {
		return errors.New("an expression takes no weights: write them into it")
	}
	return f.Weights.Validate()
}

// Terms measures a file, whose invariant distance is given.
func (f Formula) Terms(file *rust.File, distance int) Terms {
	if f.HasBarrier() {
		file = file.Formatted()
	}
	metrics := file.Metrics()
	return Terms{Complexity: f.Complexity.Of(metrics), InvariantDistance: distance, ByteEntropy: metrics.ByteEntropy}
}

// seeing gives the subject with its distance counted by the formula's rule.
func (f Formula) seeing(subject Subject) Subject {
	if f.Distance == Binary {
		return binary{subject}
	}
	return subject
}

// binary is a subject whose every counterexample has the distance 1.
type binary struct{ Subject }

func (b binary) Distance(limit int) int {
	if distance := b.Subject.Distance(0); distance == 0 || limit == 0 {
		return min(distance, 1)
	}
	return verify.Result{Verdict: b.Verdict(), Depth: 1}.Distance()
}

// Action makes a formula a [Functional].
func (f Formula) Action(subject Subject, ceiling float64) float64 {
	switch subject = f.seeing(subject); {
	case f.HasBarrier():
		return f.repaired(subject, ceiling)
	case f.IsExpression():
		e, err := expressionOf(f.Name)
		if err != nil {
			return math.NaN() // Validate says why
		}
		return e.Action(subject, ceiling)
	}
	terms := f.Terms(subject.File(), 0)
	size := f.Weights.Sum(terms)
	if size > ceiling || f.Weights.Distance == 0 {
		return size
	}
	// The slack keeps rounding from hiding a distance that just fits.
	affordable := (ceiling-size)/f.Weights.Distance + 1e-6
	terms.InvariantDistance = subject.Distance(int(min(affordable, Exactly)))
	return f.Weights.Sum(terms)
}

// Barrier separates right from wrong under [Repaired] and [Faults]: every proved candidate
// scores below it, and every other one above.
const Barrier = 1e6

// grades is how finely the repaired action tells wrong candidates apart, per unit of the distance's weight.
const grades = 1000

// repaired scores a right candidate by its size alone, and a wrong one by its
// wrongness alone: were size to count there, a descent would delete whatever the
// sampled steps happen to miss.
func (f Formula) repaired(subject Subject, ceiling float64) float64 {
	size := func() float64 { return math.Min(f.Weights.Sum(f.Terms(subject.File(), 0)), Barrier-1) }
	wrong := func(share float64) float64 { return Barrier + 1 + float64(f.Weights.Distance*grades*share) }
	if ceiling < Barrier {
		if score := size(); score > ceiling || subject.Distance(0) == 0 {
			return score
		}
		return wrong(0)
	}
	share := subject.Disagreement()
	if share > 0 && f.Name == FaultsName {
		// The share stays under a level, so it breaks ties, and a descent takes only a move that mends a whole output.
		return Barrier + 1 + float64(f.Weights.Distance*float64(1+subject.Faults())) + float64(share*Level/2)
	}
	if share > 0 && wrong(share) > ceiling {
		return wrong(share)
	}
	switch distance := subject.Distance(Exactly); subject.Verdict() {
	case verify.Proved:
		return size()
	case verify.Counterexample:
		// Among those that the samples cannot tell apart, the one that goes wrong later is nearer.
		return wrong(share + 1/float64(grades*distance))
	default:
		return wrong(2) // beyond any counterexample: nothing is known of it
	}
}
