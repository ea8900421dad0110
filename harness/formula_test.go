package harness

import (
	"cmp"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// facts is a subject that reveals no more of its distance than it must.
type facts struct {
	file         *rust.File
	distance     int
	disagreement float64
}

func (f facts) File() *rust.File       { return f.file }
func (f facts) Distance(limit int) int { return min(f.distance, limit+1) }
func (f facts) Disagreement() float64  { return f.disagreement }
func (f facts) Faults() int            { return int(math.Ceil(4 * f.disagreement)) }

func (f facts) Verdict() verify.Verdict {
	return cmp.Or(map[int]verify.Verdict{0: verify.Proved, verify.UndecidedDistance: verify.Unknown}[f.distance], verify.Counterexample)
}

func parse(t *testing.T, source string) *rust.File {
	t.Helper()
	file, err := rust.Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

const (
	oneLine = "fn f(x: u64) -> u64 { let y = x; y }"
	laidOut = "// f is the identity.\nfn f(x: u64) -> u64 {\n    let y = x;\n\n    y\n}\n"
)

func TestCeilingHidesOnlyWhatLiesAboveIt(t *testing.T) {
	file := parse(t, laidOut)
	rapid.Check(t, func(t *rapid.T) {
		formula, err := FormulaNamed(rapid.SampledFrom([]string{
			ClassicName, RepairedName, FaultsName, "tokens + 100*min(distance, 1)", "lines + 50*disagreement + distance/2",
			"lines - distance", "lines + (0 - 3) * distance", "100 / (1 + distance)", "distance == 2 ? 0 : nodes", "min(distance, 5) + max(distance, 9)",
		}).Draw(t, "formula"))
		if err != nil {
			t.Fatal(err)
		}
		formula.Distance = rapid.SampledFrom([]DistanceRule{ByDepth, Binary}).Draw(t, "rule")
		formula.Weights.Distance = rapid.SampledFrom([]float64{0, 0.1, 1, 100}).Draw(t, "weight")
		draw := func() facts {
			subject := facts{file: file, distance: rapid.SampledFrom([]int{0, 1, 2, 7, verify.UndecidedDistance, 1500}).Draw(t, "distance")}
			if subject.distance > 0 {
				subject.disagreement = rapid.Float64Range(0, 1).Draw(t, "disagreement")
			}
			return subject
		}
		subject := draw()
		ceiling := formula.Action(draw(), math.Inf(1)) + rapid.SampledFrom([]float64{0, -Level, Level}).Draw(t, "offset")
		exact, bounded := formula.Action(subject, math.Inf(1)), formula.Action(subject, ceiling)
		if exact <= ceiling && bounded != exact || exact > ceiling && bounded <= ceiling {
			t.Fatalf("the action is %v, but %v under the ceiling %v", exact, bounded, ceiling)
		}
	})
}

func TestRepairedOrdersRightThenNearlyRightThenVeryWrong(t *testing.T) {
	long, short := parse(t, laidOut), parse(t, "")
	heavy := Repaired()
	heavy.Weights.Complexity = maxWeight
	for _, formula := range []Formula{Repaired(), heavy} {
		last := math.Inf(-1)
		for _, subject := range []facts{
			{short, 0, 0}, {long, 0, 0}, {long, 5, 0}, {short, 1, 0}, {long, 1, 0.1}, {short, 1, 0.9}, {short, verify.UndecidedDistance, 0},
		} {
			action := formula.Action(subject, math.Inf(1))
			if action < last+Level {
				t.Errorf("weights %s: %+v scores %v, after %v", formula.Weights, subject, action, last)
			}
			last = action
		}
	}
}

func TestLayoutGamesOnlyTheClassicAction(t *testing.T) {
	gain := func(formula Formula) float64 {
		return formula.Action(facts{file: parse(t, laidOut)}, math.Inf(1)) - formula.Action(facts{file: parse(t, oneLine)}, math.Inf(1))
	}
	if got := gain(Classic()); math.Round(got) != 3 {
		t.Errorf("classic: one line gains %v", got)
	}
	for _, measure := range []Measure{Lines, Tokens, Nodes} {
		if got := gain(Formula{Name: RepairedName, Weights: DefaultWeights(), Complexity: measure}); got != 0 {
			t.Errorf("repaired by %s: one line gains %v", measure, got)
		}
	}
}

func TestParseWeights(t *testing.T) {
	if got, err := ParseWeights("1, 100,0.1"); err != nil || got != DefaultWeights() {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "1,2", "1,2,3,4", "1,x,3", "1,-2,3", "NaN,1,1", "1,Inf,1"} {
		if _, err := ParseWeights(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestExpressions(t *testing.T) {
	file := parse(t, laidOut)
	for _, distance := range []int{0, 1, 7, verify.UndecidedDistance, 1500} {
		subject := facts{file: file, distance: distance}
		for text, want := range map[string]float64{
			"lines + 100*distance + 0.1*entropy":                Classic().Action(subject, math.Inf(1)),
			"lines + 100*min(distance, 1)":                      4 + 100*float64(min(distance, 1)),
			"sqrt(lines) + log(exp(distance/1000)) > 2 ? 1 : 0": float64(min(distance, 1)),
		} {
			if got := (Formula{Name: text}).Action(subject, math.Inf(1)); got != want {
				t.Errorf("%s at the distance %d is %v, want %v", text, distance, got, want)
			}
		}
	}
	for text, want := range map[string]string{
		"modern": "unknown name modern", "lines +": "unexpected", "lines > 3": "float64", "1/distance": "not a finite number",
		"now()": "now", "": "want classic",
	} {
		if _, err := FormulaNamed(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestTheBinaryDistanceIsOneForEveryCounterexample(t *testing.T) {
	formula := Formula{Name: "distance", Distance: Binary}
	for distance, want := range map[int]float64{0: 0, 1: 1, 7: 1, 1500: 1, verify.UndecidedDistance: 1000} {
		if got := formula.Action(facts{file: parse(t, oneLine), distance: distance}, math.Inf(1)); got != want {
			t.Errorf("the distance %d counts as %v", distance, got)
		}
	}
}
