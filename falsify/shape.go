package falsify

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/internal/specgen"
)

// Shape says what the generated specs of a run are like.
type Shape struct {
	Actions    Range `json:"actions"`    // the specs take each number in turn
	Variables  int   `json:"variables"`  // 0 gives 7 for every 10 actions
	Statements int   `json:"statements"` // the most effects in an action
	Coupling   int   `json:"coupling"`   // the percentage of reads and writes that may touch any variable
}

var defaultShape = Shape{Actions: Range{2, 8}, Statements: specgen.UsualStatements, Coupling: specgen.UsualCoupling}

// Range holds the whole numbers from Least to Most.
type Range struct {
	Least int `json:"least"`
	Most  int `json:"most"`
}

// String gives "N-M", or "N" for a single number.
func (r Range) String() string {
	if r.Least == r.Most {
		return strconv.Itoa(r.Least)
	}
	return fmt.Sprintf("%d-%d", r.Least, r.Most)
}

func parseRange(text string) (Range, error) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	least, firstErr := strconv.Atoi(first)
	most, lastErr := strconv.Atoi(last)
	return Range{least, most}, unless(firstErr == nil && lastErr == nil, fmt.Sprintf("%q is neither a number nor a range such as 2-12", text))
}

func (s Shape) with(actions int) specgen.Shape {
	return specgen.Shape{Actions: actions, Variables: s.Variables, Statements: s.Statements, Coupling: s.Coupling}
}

func (s Shape) validate() error {
	return cmp.Or(s.with(s.Actions.Least).Validate(), s.with(s.Actions.Most).Validate(),
		unless(s.Actions.Least <= s.Actions.Most, "--actions must give the lesser number first"))
}

// shapeOf gives the shape of the n-th generated spec. Every other one has collections, and
// where there is an even number of sizes that alternates by rounds, so that each size comes in both kinds.
func (s Settings) shapeOf(n int) specgen.Shape {
	sizes := s.Shape.Actions.Most - s.Shape.Actions.Least + 1
	shape := s.Shape.with(s.Shape.Actions.Least + n%sizes)
	shape.Collections = s.Corpus != ScalarCorpus && (n%sizes+n/sizes)%2 == 1
	return shape
}

// FromTemplates completes settings that were stored by a release that generated specs from templates.
func (s Settings) FromTemplates() Settings {
	s.Templates, s.Shape = true, defaultShape
	return s
}

func (s Settings) generator() string {
	if s.Templates {
		return "templates"
	}
	return "grammar"
}
