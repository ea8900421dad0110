package runs

import (
	"slices"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/falsify"
)

func TestShardsMergeInAnyOrder(t *testing.T) {
	var dirs []string
	for index := range 3 {
		plan := smallPlan()
		plan.Shard = Shard{index, 3}
		run := must(New(plan))
		check(t, run.Complete(t.Context(), options, ignore))
		dirs = append(dirs, saved(t, *run))
	}
	for _, order := range [][3]int{{0, 1, 2}, {1, 2, 0}, {2, 1, 0}} {
		whole, surplus, err := Merge(t.Context(), []string{dirs[order[0]], dirs[order[1]], dirs[order[2]]}, options)
		if err != nil || surplus != 0 {
			t.Fatalf("order %v: %v, with a surplus of %d", order, err, surplus)
		}
		wantSame(t, plain(), whole)
	}
}

// shardOf deals out the results of the plain run.
func shardOf(shard Shard) Run {
	run := *plain()
	run.Plan.Shard = shard
	run.results = slices.DeleteFunc(slices.Clone(run.results), func(r falsify.SpecResult) bool { return !shard.holds(r.Index) })
	run.end = &ending{Specs: len(run.results)}
	return run
}

func TestMergeNamesEveryBadShard(t *testing.T) {
	foreign, unfinished := shardOf(Shard{1, 5}), shardOf(Shard{2, 5})
	foreign.Plan.Settings.Seed, unfinished.end = 8, nil
	first := saved(t, shardOf(Shard{0, 5}))
	dirs := []string{saved(t, foreign), first, first, saved(t, unfinished), saved(t, shardOf(Shard{3, 4})), saved(t, shardOf(Shard{4, 5}))}
	_, _, err := Merge(t.Context(), dirs, options)
	wantError(t, err,
		"shard 1/5 in "+dirs[0]+" is from another experiment", "--seed: 3 in",
		"shard 0/5 is repeated",
		"shard 2/5 in "+dirs[3]+" is unfinished",
		"shard 3/4 in "+dirs[4]+" is from another experiment",
		"shards 1/5, 3/5 are missing")
}

func TestBudgetedShardsEndWithTheSlowest(t *testing.T) {
	slow, fast := shardOf(Shard{0, 2}), shardOf(Shard{1, 2})
	slow.results = slices.DeleteFunc(slow.results, func(r falsify.SpecResult) bool { return r.Index == 2 })
	slow.end.Specs = 1
	for _, run := range []*Run{&slow, &fast} {
		run.Plan.Settings.OpenEnded, run.Plan.Budget = true, time.Hour
	}
	whole, surplus, err := Merge(t.Context(), []string{saved(t, fast), saved(t, slow)}, options)
	if err != nil || surplus != 1 {
		t.Fatalf("%v, with a surplus of %d", err, surplus)
	}
	plan := smallPlan()
	plan.Settings.Generated = 2
	unsharded := must(New(plan))
	check(t, unsharded.Complete(t.Context(), options, ignore))
	wantSame(t, unsharded, whole)
}
