package cli

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/specgen"
)

type generateCommand struct {
	Out   string `required:"" placeholder:"DIR" help:"The folder for the specs."`
	Specs int    `default:"20" placeholder:"N" help:"The number of specs (default 20)."`
	Seed  uint64 `default:"1" placeholder:"N" help:"The source of all chance (default 1)."`
	jobsFlag

	Actions     int  `group:"Shape:" default:"8" placeholder:"N" help:"Actions in each spec (default 8)."`
	Variables   int  `group:"Shape:" default:"5" placeholder:"N" help:"State variables in each spec (default 5)."`
	Statements  int  `group:"Shape:" default:"3" placeholder:"N" help:"The most effects in an action: the lines that a wrong candidate can delete (default 3)."`
	Coupling    int  `group:"Shape:" default:"70" placeholder:"PERCENT" help:"How often an action may touch any variable, and not only its own (default 70)."`
	Collections bool `group:"Shape:" default:"true" negatable:"" help:"Give every other spec sets, lists, maps or optionals (the default)."`
}

func (generateCommand) Help() string {
	return `Draws specs from the grammar. Every action can fire, and each invariant was found in sampled runs and then proved.

Examples:

	lagrangia generate --out specs --specs 100 --seed 7
	lagrangia generate --out large --actions 24 --no-collections
	lagrangia falsify specs/*.speckdl`
}

const maxGeneratedFiles = 100_000

func (c *generateCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	shape := specgen.Shape{Actions: c.Actions, Variables: c.Variables, Statements: c.Statements, Coupling: c.Coupling}
	if err := shape.Validate(); err != nil {
		return ExitFault, err
	}
	if c.Specs < 1 || c.Specs > maxGeneratedFiles {
		return ExitFault, fmt.Errorf("--specs must lie between 1 and %d", maxGeneratedFiles)
	}
	files := make([]string, c.Specs)
	for i := range files {
		files[i] = filepath.Join(c.Out, fmt.Sprintf("spec%04d.speckdl", i))
		if err := refuseForeign(files[i]); err != nil {
			return ExitFault, err
		}
	}
	if err := os.MkdirAll(c.Out, 0o777); err != nil {
		return ExitFault, err
	}
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(c.jobs())
	for i, path := range files {
		shape := shape
		shape.Collections = c.Collections && i%2 == 1
		group.Go(func() error {
			if err := working.Err(); err != nil {
				return err
			}
			speck, err := specgen.Proved(working, specgen.Draft(shape, c.Seed, i), verify.Options{Z3: env.z3})
			if err != nil {
				return err
			}
			source := speckdl.Print(speck)
			return writeFile(path, text(stamp(source)+"\n"+source))
		})
	}
	if err := group.Wait(); err != nil {
		return ExitFault, err
	}
	return ExitOK, env.answerWith(struct {
		Files []string `json:"files"`
	}{files}, text(strings.Join(files, "\n")+"\n"))
}

// stamp is a generated file's first line. Its checksum tells whether the rest has been edited.
func stamp(source string) string {
	sum := sha256.Sum256([]byte(source))
	return fmt.Sprintf("// Written by lagrangia generate, checksum %x.", sum[:8])
}

// refuseForeign keeps any file from being replaced, unless it is as generate wrote it.
func refuseForeign(path string) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		content, err := os.ReadFile(path)
		if first, rest, _ := strings.Cut(string(content), "\n"); err != nil || first == stamp(rest) {
			return err
		}
	}
	return fmt.Errorf("%s was not written by generate, or has been edited since: move it, or choose another --out", path)
}
