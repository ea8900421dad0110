package runs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/falsify"
)

// Merge joins the folders of all shards of a run, given in any order, into that
// run, finished and in memory. Its error names every shard that is missing,
// repeated, unfinished or from another experiment. It needs a solver to shrink the falsifiers.
//
// Shards that ran on a budget stop at different specs. The whole run then ends
// where the slowest of them did, and surplus counts the results beyond that.
func Merge(ctx context.Context, dirs []string, options falsify.Options) (whole *Run, surplus int, err error) {
	shards := make([]*Run, len(dirs))
	problems := make([]error, len(dirs))
	for i, dir := range dirs {
		shards[i], problems[i] = Read(dir)
	}
	if err := errors.Join(problems...); err != nil {
		return nil, 0, err
	}
	ordered, err := arrange(dirs, shards)
	if err != nil {
		return nil, 0, err
	}

	whole = &Run{Plan: ordered[0].Plan}
	whole.Plan.Shard = Whole()
	for _, shard := range ordered {
		whole.results = append(whole.results, shard.results...)
		whole.elapsed = max(whole.elapsed, shard.elapsed)
	}
	slices.SortFunc(whole.results, func(a, b falsify.SpecResult) int { return a.Index - b.Index })
	for i, result := range whole.results {
		if result.Index != i {
			whole.results, surplus = whole.results[:i], len(whole.results)-i
			break
		}
	}
	if err := whole.finish(ctx, options); err != nil {
		return nil, 0, err
	}
	return whole, surplus, nil
}

// arrange puts the shards in order, if they are those of one run.
func arrange(dirs []string, shards []*Run) ([]*Run, error) {
	if len(shards) == 0 {
		return nil, errors.New("there are no shards to merge")
	}
	var problems []error
	model := commonest(shards)
	count := shards[model].Plan.Shard.Count
	ordered, places := make([]*Run, count), make([]string, count)
	for i, run := range shards {
		shard := run.Plan.Shard
		if differences := mismatches(shards[model].Plan, run.Plan); len(differences) > 0 {
			problems = append(problems, fmt.Errorf("shard %s in %s is from another experiment:%s",
				shard, dirs[i], spell(differences, "in "+dirs[model], "in "+dirs[i])))
			continue
		}
		if ordered[shard.Index] != nil {
			problems = append(problems, fmt.Errorf("shard %s is repeated: in %s and in %s", shard, places[shard.Index], dirs[i]))
		}
		if run.end == nil {
			problems = append(problems, fmt.Errorf("shard %s in %s is unfinished: resume it first", shard, dirs[i]))
		}
		ordered[shard.Index], places[shard.Index] = run, dirs[i]
	}
	var missing []string
	for index, run := range ordered {
		if run == nil {
			missing = append(missing, Shard{index, count}.String())
		}
	}
	if len(missing) == 1 {
		problems = append(problems, fmt.Errorf("shard %s is missing", missing[0]))
	} else if len(missing) > 1 {
		problems = append(problems, fmt.Errorf("shards %s are missing", strings.Join(missing, ", ")))
	}
	return ordered, errors.Join(problems...)
}

// mismatches lists why two plans are not shards of one run.
func mismatches(model, plan Plan) []Difference {
	if plan.Shard.Count == model.Shard.Count {
		plan.Shard = model.Shard
	}
	return model.Differences(plan)
}

// commonest finds a shard of the experiment to which most belong, if there is a
// majority, so that the odd one out is blamed even where it is given first.
func commonest(shards []*Run) int {
	leader, lead := 0, 0
	for i, run := range shards {
		switch {
		case lead == 0:
			leader, lead = i, 1
		case len(mismatches(shards[leader].Plan, run.Plan)) == 0:
			lead++
		default:
			lead--
		}
	}
	return leader
}
