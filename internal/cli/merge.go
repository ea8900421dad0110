package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/lagrangia/lagrangia/corpus/evidence"
	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/internal/runs"
)

type mergeCommand struct {
	Dirs  []string `arg:"" name:"dir" help:"The folders of all shards of one run, in any order."`
	Out   string   `required:"" placeholder:"DIR" help:"The folder for the whole run. It must hold no other."`
	Store string   `placeholder:"FILE" help:"Join the shards' evidence stores into FILE (default: evidence.db in --out)."`
	runFormatFlag
	solverFlags
	jobsFlag
}

func (mergeCommand) Help() string {
	return `The result is exactly that of the run without --shard. A shard that is missing, repeated, unfinished or from another experiment is named, and nothing is written.

Examples:

	lagrangia merge night/shard-* --out night/merged`
}

func (c *mergeCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	run, surplus, err := runs.Merge(ctx, c.Dirs, falsify.Options{Jobs: c.jobs(), Verify: c.options(env)})
	if err != nil {
		return ExitFault, err
	}
	if surplus > 0 {
		env.warn("the run ends where its slowest shard did; specs beyond that, set aside: %d", surplus)
	}
	// A store that will be refused must not cost the folder.
	if c.Store != "" && filepath.Dir(c.Store) != filepath.Clean(c.Out) {
		if _, err := evidence.MergeFiles(ctx, c.Store, nil); err != nil {
			return ExitFault, err
		}
	}
	if err := run.Record(c.Out); err != nil {
		return ExitFault, err
	}
	defer run.Close()
	if err := c.joinStores(ctx, env); err != nil {
		return ExitFault, err
	}
	summary := run.Summary()
	code, err := conclude(env, c.Out, summary)
	if err != nil {
		return ExitFault, err
	}
	return code, env.answerWith(summary, c.Format.runWriter(summary))
}

// joinStores merges the stores that the shards used. One that is gone changes no result, and only earns a warning.
func (c *mergeCommand) joinStores(ctx context.Context, env *environment) error {
	var sources []string
	for _, dir := range c.Dirs {
		path, err := runs.StoreOf(dir)
		if err != nil {
			return err
		}
		if path == "" || slices.Contains(sources, path) {
			continue
		}
		if _, err := os.Stat(path); err != nil {
			env.warn("the evidence of %s is left out: %v", dir, err)
			continue
		}
		sources = append(sources, path)
	}
	if len(sources) == 0 && c.Store == "" {
		return nil
	}
	target := cmp.Or(c.Store, filepath.Join(c.Out, folderStore))
	if _, err := evidence.MergeFiles(ctx, target, sources); err != nil {
		return err
	}
	env.note("joined the shards' evidence in %s", target)
	return runs.NoteStore(c.Out, target)
}
