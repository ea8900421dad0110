package falsify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/rescue"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// Shrinking is bounded by work and not by the clock, so it always gives the same case.
const (
	stageWork   = 40_000 // candidates considered in one stage, after which no further case is tried
	attemptWork = 1_000  // what starting the solvers for one case counts as
)

// Shrink makes each of a report's falsifiers as small as it can: first the spec,
// by leaving out its parts, then the pool, down to one mutant. Each case is tried
// by the very run that its command repeats.
func Shrink(ctx context.Context, settings Settings, options Options, report Report) ([]Falsifier, error) {
	if settings.Protocol == 1 || settings.Templates {
		return report.Falsifiers, nil
	}
	options.Wrap = nil // the specs tried here are thrown away, and only a whole run tries them
	defer options.reuseSolvers()()
	e, err := prepare(ctx, settings, options)
	if err != nil {
		return nil, err
	}
	var shrinkers []*shrinker
	for _, test := range e.tests() {
		best, err := e.smallest(ctx, report, test)
		if err != nil {
			return nil, err
		}
		if best.Condition != "" {
			shrinkers = append(shrinkers, &shrinker{ctx: ctx, options: options, test: test, settings: e.replay(best), best: best})
		}
	}
	var group errgroup.Group
	group.SetLimit(options.jobs())
	for _, s := range slices.Backward(shrinkers) { // the rows about a search come last, and take longest
		if s.settings.Moves != ProposedMoves { // no answers are recorded for smaller cases
			group.Go(func() error { return rescue.Run(s.shrink) })
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return append([]Falsifier{}, each(shrinkers, func(s *shrinker) Falsifier { return s.best })...), nil
}

// smallest gives the report's falsifier of a condition, if it has one. Where the smallest spec
// that fails came too late in the run to keep its case, that spec is examined again.
func (e experiment) smallest(ctx context.Context, report Report, test Test) (Falsifier, error) {
	finding := report.Conditions[test.Name]
	shows := func(f Falsifier) bool { return f.Condition == test.Name && finding.failsIn(f.Arm) }
	found := find(report.Falsifiers, shows)
	failing := where(report.PerSpec, func(row SpecRow) bool { return row.Failed[test.Name] > 0 })
	if finding.Verdict != Falsified || len(failing) == 0 {
		return found, nil
	}
	least := slices.MinFunc(failing, func(a, b SpecRow) int { return bySize(a.SpecInfo, b.SpecInfo) })
	if least.Index < e.detailed || test.Trial != nil && shows(found) {
		return found, nil
	}
	e.Settings = e.only(test.Name)
	e.detailed, e.cells = e.Count(), []cell{{Settings: e.Settings}}
	result, err := e.examine(ctx, least.Index)
	return find(slices.Concat(result.Falsifiers, report.Falsifiers), shows), err
}

// shrinker holds the smallest failing case so far, and the settings that replay it.
type shrinker struct {
	ctx      context.Context
	options  Options
	test     Test
	settings Settings
	best     Falsifier
	err      error
}

// shrink works with one trial if that can give the verdict, and otherwise with the protocol's number.
func (s *shrinker) shrink() error {
	if s.settings.Seeds = nil; s.test.Spec != nil {
		s.settings.Arms = s.settings.arms()[:1]
	}
	if s.settings.Trials = 1; s.test.Spec != nil || s.test.verdict(stats.Wilson(0, 1)) == Falsified {
		s.shrinkSpec()
		s.shrinkPool()
	}
	if s.settings.Trials = 0; s.test.Trial != nil && !s.best.Shrunk {
		s.shrinkSpec()
	}
	return s.err
}

// try runs a case, and gives its falsifier if the run's own report would be FALSIFIED by it.
func (s *shrinker) try(settings Settings) (f Falsifier, work int) {
	result, err := Examine(s.ctx, settings, s.options, 0)
	if errors.Is(err, errNoValidMember) {
		return f, attemptWork
	}
	if s.err = err; err == nil && result.Unfinished != "" {
		s.err = fmt.Errorf("shrinking the falsifier of %s: %w", s.test.Name, ErrDeadline)
	}
	if finding := settings.judge(settings.tests(), []Measurement{result.Measurement})[s.test.Name]; s.test.Spec != nil || finding.Verdict == Falsified {
		f = find(result.Falsifiers, func(f Falsifier) bool { return f.Arm == s.best.Arm })
	}
	f.SpecIndex, f.Shrunk = s.best.SpecIndex, true
	return f, attemptWork + result.Considered
}

// stage lets rapid vary one thing. Apply puts a drawn case into the settings, or refuses it.
func (s *shrinker) stage(draw func(*rapid.T) string, apply func(*Settings, string) bool) {
	type failure struct {
		settings  Settings
		falsifier Falsifier
	}
	failures, work := map[string]failure{}, 0
	seed := chanceOf(s.settings.Seed).of("shrink").of(s.best.Spec).number()
	smallest, found := minimize(seed, draw, func(c string) bool {
		settings := s.settings
		if s.err != nil || work >= stageWork || !apply(&settings, c) {
			return false
		}
		f, cost := s.try(settings)
		work, failures[c] = work+cost, failure{settings, f}
		return f.Condition != ""
	})
	if found {
		s.settings, s.best = failures[smallest].settings, failures[smallest].falsifier
	}
}

// some keeps each item unless its draw is 0. Rapid seldom draws that, but shrinks toward it.
func some[T any](t *rapid.T, items []T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(T) bool { return rapid.Uint64().Draw(t, "keep") == 0 })
}

// shrinkSpec leaves out actions first, since each takes most with it, and then smaller parts.
func (s *shrinker) shrinkSpec() {
	if s.settings.Reference != nil || len(s.settings.Pool) > 0 {
		return // the user's Rust was written for the whole spec
	}
	for _, thin := range []func(*rapid.T, *ir.Speck){fewerActions, fewerDetails} {
		whole, err := s.settings.Given[0].speck()
		if err != nil {
			s.err = err
			return
		}
		s.stage(func(t *rapid.T) string {
			part := *whole
			thin(t, &part)
			return speckdl.Print(&part)
		}, func(settings *Settings, text string) bool {
			settings.Given = []SourceFile{{specFile, text}}
			part, err := settings.Given[0].speck() // the parser refuses a spec that uses what was left out
			return err == nil && len(part.Steps()) > 0 && len(part.Warnings) <= len(whole.Warnings)
		})
	}
}

// fewerActions also drops the properties, which no trial reads and which fewer statements might break.
func fewerActions(t *rapid.T, speck *ir.Speck) {
	speck.Actions, speck.Properties = some(t, speck.Actions), nil
}

func fewerDetails(t *rapid.T, speck *ir.Speck) {
	speck.Actions = each(speck.Actions, func(whole *ir.Action) *ir.Action {
		action := *whole
		action.Body, action.Params, action.Postconditions = some(t, action.Body), some(t, action.Params), nil
		return &action
	})
	speck.Init, speck.State, speck.Types = some(t, speck.Init), some(t, speck.State), some(t, speck.Types)
}

// shrinkPool looks for one candidate that fails alone, where the condition is about a search from it.
func (s *shrinker) shrinkPool() {
	if s.err != nil || s.test.Spec != nil || s.test.needsVariety {
		return
	}
	draw, err := s.candidates()
	if err != nil {
		s.err = err
		return
	}
	s.stage(draw, func(settings *Settings, source string) bool {
		settings.Pool = []SourceFile{{"pool/1.rs", source}}
		return true
	})
}

// candidates draws from the user's pool if there is one, and else mutates the reference.
func (s *shrinker) candidates() (func(*rapid.T) string, error) {
	if pool := s.settings.Pool; len(pool) > 0 {
		pool = slices.SortedStableFunc(slices.Values(pool), func(a, b SourceFile) int { return len(a.Source) - len(b.Source) })
		return func(t *rapid.T) string { return rapid.SampledFrom(pool).Draw(t, "candidate").Source }, nil
	}
	speck, err := s.settings.Given[0].speck()
	if err != nil {
		return nil, err
	}
	reference, err := SourceFile{referenceFile, s.best.Reference}.candidate()
	if err != nil {
		return nil, err
	}
	editor, err := generators.NewEditor(speck)
	if err != nil {
		return nil, err
	}
	editor.AddMutations(s.settings.Plugins.Mutations...)
	mutants := editor.Mutants(reference)
	return func(t *rapid.T) string { return mutants.Draw(t, "mutant").File.Source() }, nil
}
