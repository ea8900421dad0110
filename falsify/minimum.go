package falsify

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/falsify/reduce"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rescue"
)

// Evidence is what the rows about S know of one spec: its reference, its yardstick, and
// every candidate that its trials met as a pool member or a winner.
type Evidence struct {
	Speck     *ir.Speck
	Reference Known
	// Right holds the proved ones and Wrong those with a counterexample, each by ascending action. Right is never empty.
	Right, Wrong []Known

	examination *examination
	course      *course
}

// Known is a candidate with its score and its verdict.
type Known struct {
	File *rust.File
	Scored
}

// Check is the outcome of a row about S on one spec.
type Check struct {
	// Failure says in one sentence why the spec fails, or is "" if it passes.
	Failure string `json:"failure,omitempty"`
	// Witnesses show the failure, each under the name of its file. It counts only once a separate solver has confirmed their verdicts.
	Witnesses map[string]Known `json:"-"`
}

// Assess judges and scores any file.
func (e *Evidence) Assess(file *rust.File) Known {
	s := e.examination
	point := filePoint{Candidate: file, Score: e.course.landscape.Score(file, math.Inf(1))}
	if math.IsInf(point.Score, 1) && !s.ledger.Valid(file) {
		point.Score = harness.InvalidAction(e.course.landscape.Functional, file)
	}
	return Known{file, s.scored(e.course.cell, point, s.verdict(file))}
}

func (s *examination) evidence(c *course) *Evidence {
	e := &Evidence{Speck: s.speck, examination: s, course: c}
	e.Reference = e.Assess(s.reference)
	files := []*rust.File{s.reference}
	if c.needs(reducing) {
		least := s.yardstick(c.Functional.Complexity)
		files, c.Yardstick = append(files, least.File), &Yardstick{e.Assess(least.File).Scored, least.Optimal}
	}
	for _, trial := range c.courses {
		files = append(files, trial.members()...)
		if trial.winner.Candidate != nil {
			files = append(files, trial.winner.Candidate)
		}
	}
	for _, file := range distinct(files) {
		switch known := e.Assess(file); known.Verdict {
		case verify.Proved:
			e.Right = append(e.Right, known)
		case verify.Counterexample:
			e.Wrong = append(e.Wrong, known)
		case verify.Unknown, verify.Invalid:
		}
	}
	slices.SortStableFunc(e.Right, byAction)
	slices.SortStableFunc(e.Wrong, byAction)
	return e
}

// yardstick is what the reducer makes of the reference. It depends on the spec, the measure and the seed alone.
func (s *examination) yardstick(size harness.Measure) reduce.Least {
	least, err := s.yardstickMaker(size)()
	s.fail(err)
	least.File = cmp.Or(least.File, s.reference)
	return least
}

// yardstickMaker gives a function that any goroutine may call, since a yardstick has verifiers of its own.
func (s *examination) yardstickMaker(size harness.Measure) func() (reduce.Least, error) {
	return remember(s.yardsticks, size, func() func() (reduce.Least, error) {
		return sync.OnceValues(func() (least reduce.Least, err error) {
			err = rescue.Run(func() (err error) {
				least, err = reduce.Yardstick(s.ctx, s.speck, s.reference, size, s.Seed, s.options.Verify)
				return err
			})
			return least, err
		})
	})
}

// startYardstick makes a cell's yardstick during its trials, where there is no other spec for a second core to take.
func (s *examination) startYardstick(c cell) {
	if c.needs(reducing) && s.Count() == 1 && s.options.jobs() > 1 {
		maker := s.yardstickMaker(c.Functional.Complexity)
		s.background.Go(func() { _, _ = maker() }) // whoever asks for it gets the error
	}
}

func byAction(a, b Known) int { return cmp.Compare(a.Action, b.Action) }

// leastKnown qualifies a witness that a smaller right candidate would overturn.
func (e *Evidence) leastKnown() string {
	if y := e.course.Yardstick; y != nil && y.Optimal {
		return " Synthesis has shown that its grammar holds no method of fewer tokens, though another shape of file may do better."
	}
	return " A better right candidate may exist."
}

func checkBound(e *Evidence) *Check {
	least := e.Right[0]
	if least.Action < rightCeiling {
		return &Check{}
	}
	return &Check{
		Failure:   fmt.Sprintf("The least right candidate known scores %.1f, not under %d.", least.Action, rightCeiling) + e.leastKnown(),
		Witnesses: map[string]Known{"right": least},
	}
}

// layouts are other ways to write a file's tokens.
var layouts = []struct {
	name  string
	write func(source string) string
}{
	{"on one line", func(source string) string {
		return strings.Join(each(strings.Split(source, "\n"), strings.TrimSpace), " ") + "\n"
	}},
	{"with a line for each word", strings.NewReplacer(" ", "\n").Replace},
	{"under a long comment of one letter", func(source string) string { return "// " + strings.Repeat("e", 4*len(source)) + "\n" + source }},
	{"under a comment of many letters", func(source string) string {
		return strings.Repeat("// Jackdaws love my big sphinx of quartz: 0123456789 ÀÉÎÕÜ ÆØÅ ЖЩЯ ΩΣΔ\n", len(source)/50) + source
	}},
}

func checkLayout(e *Evidence) *Check {
	check, least := &Check{}, e.Reference.Action-harness.Level
	for _, layout := range layouts {
		file, err := rust.Parse([]byte(layout.write(e.Reference.File.Source())))
		if err != nil || !file.Root().Equal(e.Reference.File.Root()) { // as when the layout reached into a string
			continue
		}
		if other := e.Assess(file); other.proved() && other.Action <= least {
			least = other.Action
			check.Failure = fmt.Sprintf("The reference scores %.1f, and its tokens %s score %.1f.", e.Reference.Action, layout.name, other.Action)
			check.Witnesses = map[string]Known{"relaid": other}
		}
	}
	return check
}

// checkDominance descends among wrong candidates alone, from the one that goes wrong latest.
func checkDominance(e *Evidence) *Check {
	if len(e.Wrong) == 0 {
		return nil
	}
	s, c := e.examination, e.course
	deepest := slices.MaxFunc(e.Wrong, func(a, b Known) int { return a.Depth - b.Depth })
	end := e.Assess(c.worsened(deepest.File, s.chance.of("ordering")))
	right, wrong := e.Right[0], e.Wrong[0]
	if end.Verdict == verify.Counterexample && end.Action < wrong.Action {
		wrong = end
	}
	check := &Check{}
	if wrong.Action < right.Action {
		check.Failure = fmt.Sprintf("A wrong candidate of %d lines scores %.1f, below the %.1f of the least right one known, of %d lines.",
			wrong.Lines, wrong.Action, right.Action, right.Lines) + e.leastKnown()
		check.Witnesses = map[string]Known{"right": right, "wrong": wrong}
	}
	c.Ordering = &Ordering{
		Right: right.Scored, Wrong: wrong.Scored, Broken: check.Failure != "" && s.confirms(check),
		Drift: Drift{
			StartDepth: max(deepest.Depth, 1), StartDisagreement: s.ledger.Disagreement(deepest.File),
			EndDepth: max(end.Depth, 1), EndDisagreement: s.ledger.Disagreement(end.File),
		},
	}
	return check
}

func checkMinimality(e *Evidence) *Check {
	bySize := func(a, b Known) int { return a.Size - b.Size }
	smallest := slices.MinFunc(e.Right, bySize)
	largest := slices.MaxFunc(where(e.Right, func(k Known) bool { return k.Action-e.Right[0].Action < harness.Level }), bySize)
	if 100*largest.Size <= (100+oversizePercent)*smallest.Size {
		return &Check{}
	}
	return &Check{
		Failure: fmt.Sprintf("A right candidate of %d %s is on the least level of S known, %.1f, though one of %d is right too.",
			largest.Size, e.course.Functional.Complexity, largest.Action, smallest.Size),
		Witnesses: map[string]Known{"least": largest, "smallest": smallest},
	}
}

// confirms reports whether a separate solver gives each witness its verdict.
func (s *examination) confirms(check *Check) bool {
	for _, witness := range check.Witnesses {
		if s.referee(witness.File).Verdict != witness.Verdict {
			return false
		}
	}
	return true
}
