package falsify

import (
	"context"
	"slices"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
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
	options.Wrap = nil // the specs tried here are thrown away, and only a whole run tries them
	e, err := prepare(ctx, settings, options)
	if err != nil {
		return nil, err
	}
	found := slices.Clone(report.Falsifiers)
	if report.Dominance != nil && report.Dominance.FirstBreak != nil && report.Dominance.FirstBreak.Index >= e.detailed {
		// The smallest spec that breaks the ordering came too late in the run to keep its pair.
		e.detailed = e.Count()
		e.Baselines, e.Sweep, e.GroundTruth, e.Oracle, e.CrossCheck = false, false, false, false, false
		result, err := e.examine(ctx, report.Dominance.FirstBreak.Index)
		if err != nil {
			return nil, err
		}
		found = slices.DeleteFunc(found, func(f Falsifier) bool { return f.Condition == Dominance })
		found = append(found, slices.DeleteFunc(result.Falsifiers, func(f Falsifier) bool { return f.Condition != Dominance })...)
	}
	shrunk := make([]Falsifier, len(found))
	for i, falsifier := range found {
		s := shrinker{ctx: ctx, options: e.options, settings: e.replay(falsifier.Spec), best: falsifier}
		s.settings.Trials = 1
		s.shrinkSpec()
		s.shrinkPool()
		if s.err != nil {
			return nil, s.err
		}
		shrunk[i] = s.best
	}
	return shrunk, nil
}

// shrinker holds the smallest failing case so far, and the settings that replay it.
type shrinker struct {
	ctx      context.Context
	options  Options
	settings Settings
	best     Falsifier
	err      error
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
		var result SpecResult
		result, s.err = experiment{Settings: settings, options: s.options, detailed: 1, focus: s.best.Condition}.examine(s.ctx, 0)
		work += attemptWork + result.Considered
		for _, f := range result.Falsifiers {
			if f.Arm == s.best.Arm {
				f.SpecIndex, f.Shrunk = s.best.SpecIndex, true
				failures[c] = failure{settings, f}
				return true
			}
		}
		return false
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

// shrinkPool looks for one candidate that fails alone. Flatness is a property of a
// whole pool, and the pair that breaks dominance is least already.
func (s *shrinker) shrinkPool() {
	if s.err != nil || s.best.Condition == Flatness || s.best.Condition == Dominance {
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
	mutants := editor.Mutants(reference)
	return func(t *rapid.T) string { return mutants.Draw(t, "mutant").File.Source() }, nil
}
