package runs

import (
	"cmp"
	"slices"

	"github.com/lagrangia/lagrangia/falsify"
)

// Summary is what a run has found so far. Timing aside, it is the same whether the
// run was unbroken, resumed or merged from shards.
type Summary struct {
	Progress
	Shard    Shard    `json:"shard"`
	Versions Versions `json:"versions"`
	falsify.Report
	Timing Timing `json:"timing"` // stands in for the report's
	// Saved says that the falsifiers lie in the run's folder.
	Saved bool `json:"-"`
}

// Timing holds whatever depends on the clock or on a cache.
type Timing struct {
	falsify.Timing
	WallSeconds float64 `json:"wall_seconds"` // after a merge, those of the slowest shard
}

// Summary judges the claim on the results at hand. It starts no solver.
func (r *Run) Summary() Summary {
	settings := r.settled()
	report := falsify.Summarize(settings, slices.Concat(r.results, r.cut))
	if r.end != nil && len(r.end.Falsifiers) > 0 {
		report.Falsifiers = r.end.Falsifiers
	}
	if settings.OpenEnded {
		report.Command += " --budget " + r.Plan.Budget.String()
	}
	if r.Plan.Shard != Whole() {
		report.Command += " --shard " + r.Plan.Shard.String()
	}
	return Summary{
		Progress: r.Progress(), Shard: r.Plan.Shard, Versions: r.Plan.Versions, Report: report,
		Timing: Timing{report.Timing, r.elapsed.Seconds()}, Saved: r.stored && r.end != nil,
	}
}

// settled replaces a spent budget by the number of specs that it bought, so that
// the report's command repeats the run on a machine of any speed.
func (r *Run) settled() falsify.Settings {
	open := r.Plan.Settings
	if !open.OpenEnded || r.end == nil || r.Plan.Shard != Whole() {
		return open
	}
	closed := open
	closed.OpenEnded, closed.Generated = false, 0
	closed.Generated = len(r.results) - closed.Count()
	if closed.Generated < 0 { // it ended within the corpus, which no flag can say
		return open
	}
	// The protocol would give a short run more trials than an open-ended one had.
	closed.Trials = cmp.Or(open.Trials, falsify.TrialsPerSpec)
	return closed
}
