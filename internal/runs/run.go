package runs

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/lagrangia/lagrangia/falsify"
)

// Run is a plan and as much of its work as has been done.
type Run struct {
	Plan    Plan
	results []falsify.SpecResult // in the order in which they finished
	cut     []falsify.SpecResult // those that the clock cut short in this sitting, which are not kept
	stored  bool                 // it lies in a folder
	onDisk  int                  // further results that, while the run goes on, are only in its folder
	elapsed time.Duration        // on the wall clock, over all sittings
	end     *ending              // nil until the run has finished
	folder  *folder              // nil unless the run is being recorded
}

// ending is the mark that a run has finished.
type ending struct {
	Specs int `json:"specs"` // the number of results, so that a lost one is noticed
	// Falsifiers are shrunk. A shard leaves that to the merge, and has none here.
	Falsifiers []falsify.Falsifier `json:"falsifiers,omitempty"`
}

// New begins a run in memory. [Run.Record] gives it a folder.
func New(plan Plan) (*Run, error) {
	if err := plan.Validate(); err != nil {
		return nil, err
	}
	return &Run{Plan: plan}, nil
}

// Progress says how far a run has come.
type Progress struct {
	Finished bool `json:"finished"`
	// Examined counts the specs that are done, those left out included.
	Examined int `json:"examined"`
	// Planned is the number of specs in the run or shard, or 0 where a budget has yet to decide it.
	Planned int           `json:"planned"`
	Elapsed time.Duration `json:"-"`
}

// Progress says how far the run has come.
func (r *Run) Progress() Progress {
	progress := Progress{Finished: r.end != nil, Examined: len(r.results) + r.onDisk, Elapsed: r.elapsed}
	switch {
	case !r.Plan.Settings.OpenEnded:
		progress.Planned = r.Plan.Shard.size(r.Plan.Settings.Count())
	case progress.Finished:
		progress.Planned = progress.Examined
	}
	return progress
}

// Complete does whatever is left of the run, and calls stepped after each spec.
// After an error, all that was recorded stands and the run can be resumed. So it can
// where the clock has cut work short, which leaves the run unfinished.
func (r *Run) Complete(ctx context.Context, options falsify.Options, stepped func(Progress)) error {
	if r.end != nil {
		return nil
	}
	r.cut = nil
	start := time.Now().Add(-r.elapsed)
	err := falsify.Stream(ctx, r.Plan.Settings, options, r.missing(start), func(result falsify.SpecResult) error {
		// The signal that cancels a run reaches its solvers too, and may have spoilt this result.
		if err := ctx.Err(); err != nil {
			return err
		}
		if result.Unfinished != "" {
			r.cut = append(r.cut, result)
			return nil
		}
		if err := r.add(entry{Elapsed: time.Since(start), Result: result}); err != nil {
			return err
		}
		stepped(r.Progress())
		return nil
	})
	if err = errors.Join(err, r.recall()); err != nil || len(r.cut) > 0 {
		return err
	}
	return r.finish(ctx, options)
}

// missing gives the indices that have no result yet. Once the budget is spent it
// still fills the gaps that a crash left, so that the results are always the
// first specs of the shard, as in an unbroken run.
func (r *Run) missing(start time.Time) iter.Seq[int] {
	done := make(map[int]bool, len(r.results))
	last := -1
	for _, result := range r.results {
		done[result.Index] = true
		last = max(last, result.Index)
	}
	plan := r.Plan
	return func(yield func(int) bool) {
		for index, count := plan.Shard.Index, plan.Settings.Count(); index < count; index += plan.Shard.Count {
			if plan.Budget > 0 && index > last && time.Since(start) >= plan.Budget {
				return
			}
			if !done[index] && !yield(index) {
				return
			}
		}
	}
}

func (r *Run) add(e entry) error {
	if r.folder == nil {
		r.results, r.elapsed = append(r.results, e.Result), e.Elapsed
		return nil
	}
	// Holding a night's results would make memory grow with the night.
	if err := r.folder.append(e); err != nil {
		return err
	}
	r.onDisk, r.elapsed = r.onDisk+1, e.Elapsed
	return nil
}

// recall reads back the results that were left to the folder.
func (r *Run) recall() error {
	if r.onDisk == 0 {
		return nil
	}
	r.results, r.onDisk = nil, 0
	_, err := r.readJournal(r.folder.path(journalFile))
	return err
}

func (r *Run) finish(ctx context.Context, options falsify.Options) error {
	end := &ending{Specs: len(r.results)}
	if r.Plan.Shard == Whole() {
		var err error
		end.Falsifiers, err = falsify.Shrink(ctx, r.Plan.Settings, options, falsify.Summarize(r.Plan.Settings, r.results))
		if errors.Is(err, falsify.ErrDeadline) {
			return nil
		} else if err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if r.folder != nil {
		if err := r.folder.write(endFile, end); err != nil {
			return err
		}
	}
	r.end = end
	return nil
}
