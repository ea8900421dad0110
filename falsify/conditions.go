package falsify

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
)

// Condition is one way in which the claim could fail.
type Condition string

// The built-in conditions: four about S, and three about the search.
const (
	Bound       Condition = "bound"       // some right candidate scores under 50
	Layout      Condition = "layout"      // no other layout of the same tokens scores lower
	Dominance   Condition = "dominance"   // no wrong candidate scores below the least right one
	Minimality  Condition = "minimality"  // the right candidates of least action are the smallest
	Flatness    Condition = "flatness"    // the action has a landscape to descend
	Selection   Condition = "selection"   // winners are right more often than random draws
	Convergence Condition = "convergence" // the search comes to rest on a right candidate near the target
)

// Test defines a condition. It has either Spec or Trial.
type Test struct {
	Name Condition
	// Asks is the question that the row answers, and Denial is the clause that says that it fails.
	Asks, Denial string
	// Bar is the share of trials or specs that must pass. With none, one spec that fails is enough.
	Bar float64
	// Spec makes a row about S. It returns nil where a spec gives nothing to test.
	Spec func(*Evidence) *Check
	// Trial makes a row about the search. It says why a trial fails, or "" if it passes.
	Trial func(Trial) string

	skips        work
	applies      func(harness.Formula) bool
	byDefinition func(harness.Formula) bool
	paired       bool // its estimate sets the winners against the draws
	needsVariety bool // it means nothing on a pool of a few members
	// shows picks the candidates of a trial that fails. By default they are its winner and that one's start.
	shows func(trialCourse) []shown
}

// work is a part of a run that only some conditions need.
type work uint8

const (
	walking work = 1 << iota
	searching
	targeting
	reducing // to the yardstick
)

// tests is the table of conditions, in the order of a report.
var tests = []Test{
	{
		Name: Bound, Asks: "Does some right program, in the formatter's layout, score under 50?", Denial: "no known right program scores under 50 in the formatter's layout",
		Spec: checkBound, skips: walking | targeting,
		applies: func(f harness.Formula) bool { return f.Name == harness.ClassicName },
	},
	{
		Name: Layout, Asks: "Is S blind to line breaks and comments?", Denial: "the same tokens score lower in another layout",
		Spec: checkLayout, skips: walking | searching | targeting | reducing,
		byDefinition: func(f harness.Formula) bool {
			return f.HasBarrier() || f.Name == harness.ClassicName && f.Complexity != harness.Lines && entropyWithin(f, harness.Level)
		},
	},
	{
		Name: Dominance, Asks: "Does the best right program beat every wrong one?", Denial: "a wrong program beats every known right one",
		Spec: checkDominance, skips: walking | targeting,
		byDefinition: harness.Formula.HasBarrier,
	},
	{
		Name: Minimality, Asks: "Is the right program of least S also the smallest?", Denial: "the right program of least S is not the smallest",
		Bar: shareBar, Spec: checkMinimality, skips: walking | targeting,
		// Among right candidates S is then the size, give or take one unit.
		byDefinition: func(f harness.Formula) bool { return entropyWithin(f, 2*f.Weights.Complexity-harness.Level) },
	},
	{
		Name: Flatness, Asks: "Does S have a slope to descend?", Denial: "S has no slope to descend",
		Bar: shareBar, Trial: whyFlat, skips: searching | targeting | reducing, needsVariety: true,
		shows: func(t trialCourse) []shown {
			ranked := slices.SortedStableFunc(slices.Values(t.pool), func(a, b filePoint) int { return cmp.Compare(a.Score, b.Score) })
			return []shown{{"least", ranked[0]}, {"median", ranked[len(ranked)/2]}}
		},
	},
	{
		Name: Selection, Asks: "Are winners right more often than random draws?", Denial: "winners are right hardly more often than random draws",
		Bar: selectionBar, Trial: whyNotSelected, skips: walking | targeting | reducing, needsVariety: true, paired: true,
	},
	{
		Name: Convergence, Asks: "Does the search end on a right program near the target?", Denial: "too few trials end on a right program near the target",
		Bar: shareBar, Trial: whyNotConverged, skips: walking | reducing,
	},
}

// entropyWithin reports whether the entropy term, of at most 8 bits, stays under some gap.
func entropyWithin(f harness.Formula, gap float64) bool { return 8*f.Weights.Entropy < gap }

// Conditions lists the built-in conditions in the order of a report.
func Conditions() []Condition { return namesOf(tests) }

func namesOf(tests []Test) []Condition { return each(tests, func(t Test) Condition { return t.Name }) }

func testNamed(tests []Test, name Condition) Test {
	return find(tests, func(t Test) bool { return t.Name == name })
}

// applicable lists the conditions that mean something for the run.
func (s Settings) applicable() []Test {
	return where(slices.Concat(tests, s.Plugins.Conditions), func(t Test) bool {
		if s.Protocol == 1 && !slices.Contains(conditionsOfProtocol1, t.Name) {
			return false
		}
		return (t.applies == nil || t.applies(s.formula())) && (s.Control == NoControl || t.Trial != nil || t.Name == s.Control.Target())
	})
}

// tests lists the conditions that the run judges.
func (s Settings) tests() []Test {
	return where(s.applicable(), func(t Test) bool { return len(s.Only) == 0 || slices.Contains(s.Only, t.Name) })
}

// needs reports whether a condition needs any of some parts.
func (s Settings) needs(parts work) bool {
	return slices.ContainsFunc(s.tests(), func(t Test) bool { return parts&^t.skips != 0 })
}

// publishedTests are the claim's own three conditions.
func publishedTests() []Test {
	published := where(tests, func(t Test) bool { return t.Name == Flatness || t.Name == Selection || t.Name == Convergence })
	last := &published[len(published)-1]
	last.Asks, last.Denial = "Is the winner right?", "too few winners are right"
	return published
}

// Passes reports whether the trial counts in favour of a built-in condition on trials.
// For [Selection], which is judged on pairs, that is whether its winner is proved.
func (t Trial) Passes(condition Condition) bool {
	test := testNamed(tests, condition)
	return test.Trial == nil || test.Trial(t) == ""
}

func whyFlat(t Trial) string {
	switch {
	case t.Autocorrelation < leastSmoothness:
		return fmt.Sprintf("Along a random walk the rank autocorrelation of S is %.2f, below %.1f.", t.Autocorrelation, leastSmoothness)
	case t.PoolLeast > t.PoolMedian-harness.Level:
		return fmt.Sprintf("The pool's least S, %.1f, is not a level below its median, %.1f.", t.PoolLeast, t.PoolMedian)
	default:
		return ""
	}
}

func whyNotSelected(t Trial) string {
	if t.Winner.proved() {
		return ""
	}
	return fmt.Sprintf("The winner, with S = %.1f, is %s.", t.Winner.Action, t.Winner.Verdict)
}

func whyNotConverged(t Trial) string {
	switch t.Failure {
	case "":
		return ""
	case Cycle:
		return "A descent returned to a candidate that it had left."
	case ProposerFailed:
		return "The proposer failed when it was asked for moves."
	case OutOfBudget:
		return fmt.Sprintf("The search was not stationary after %d evaluations.", t.Evaluations)
	case Plateau:
		return fmt.Sprintf("The search came to rest at S = %.1f on a candidate that is %s.", t.Winner.Action, t.Winner.Verdict)
	default:
		return fmt.Sprintf("The search came to rest on a right candidate with S = %.1f, over 5%% above the target, %.1f.", t.Winner.Action, t.Target)
	}
}

// failure says why a trial did not converge.
func (t Trial) failure() Failure {
	switch {
	case t.Ending == harness.Cycled:
		return Cycle
	case t.Ending == harness.Exhausted:
		return OutOfBudget
	case !t.Winner.proved():
		return Plateau
	case t.Winner.Action-t.Target > nearTarget*math.Abs(t.Target):
		return LocalMinimum
	default:
		return ""
	}
}
