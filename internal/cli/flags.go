package cli

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"runtime"
	"time"

	"github.com/alecthomas/kong"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
)

// solverFlags belong to every command that asks for verdicts.
type solverFlags struct {
	Timeout time.Duration `placeholder:"TIME" help:"Search this long for each spec, and for each candidate in each build, as in 30s or 2m (default 10s). Checking what was found may take as long again. Waiting for a busy CPU does not count."`
}

func (f solverFlags) options(env *environment) verify.Options {
	return verify.Options{Z3: env.z3, Timeout: f.Timeout}
}

// solverVersion first makes sure that the solver works: a search would try a broken one again for every candidate.
func (f solverFlags) solverVersion(ctx context.Context, env *environment) (string, error) {
	solver, err := smt.Start(smt.Config{Path: env.z3})
	if err != nil {
		return "", err
	}
	defer solver.Close()
	if err := solver.Vouch(ctx, cmp.Or(f.Timeout, verify.DefaultTimeout)); err != nil {
		return "", fmt.Errorf("%s does not work as Z3: %w", env.z3, err)
	}
	return solver.Version(ctx)
}

// jobsFlag belongs to every command that works in parallel.
type jobsFlag struct {
	Jobs jobCount `short:"j" placeholder:"N" help:"Work on N things at once (default: one for each core). Results are the same."`
}

type jobCount int

// maxJobs is far above any machine's cores, and each job starts solvers.
const maxJobs = 4096

// Validate is called by kong where the flag is given.
func (n jobCount) Validate() error {
	if n < 1 || n > maxJobs {
		return fmt.Errorf("want a number from 1 to %d", maxJobs)
	}
	return nil
}

func (f jobsFlag) jobs() int { return cmp.Or(int(f.Jobs), runtime.GOMAXPROCS(0)) }

// formulaFlags choose how candidates are scored.
type formulaFlags struct {
	Functional string `placeholder:"NAME" help:"The action: classic (as claimed), repaired, faults, or an expression such as 'tokens + 100*min(distance, 1)'."`
	Weights    string `placeholder:"C,D,E" help:"The weights of complexity, invariant distance and byte entropy (classic: 1,100,0.1)."`
	Complexity string `placeholder:"WHAT" help:"What complexity counts: lines, tokens or nodes (classic: lines)."`
	Distance   string `placeholder:"RULE" help:"A counterexample's distance: its depth (the default), or binary for 1."`
}

// formula changes in base whatever the flags name. Another functional brings its own weights and measure.
func (f formulaFlags) formula(base harness.Formula) (harness.Formula, error) {
	var err error
	if f.Functional != "" && f.Functional != base.Name {
		if base, err = harness.FormulaNamed(f.Functional); err != nil {
			return base, err
		}
	}
	if f.Weights != "" {
		if base.Weights, err = harness.ParseWeights(f.Weights); err != nil {
			return base, err
		}
	}
	base.Complexity = cmp.Or(harness.Measure(f.Complexity), base.Complexity)
	if f.Distance != "" {
		base.Distance = harness.DistanceRuleNamed(f.Distance)
	}
	return base, base.Validate()
}

// decodeString keeps an argument's bytes. kong's own decoder replaces those that are not UTF-8, as a file's name may be.
func decodeString(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	target.SetString(token.String())
	return err
}

// decodeDuration reads every duration on the command line. A bare number is seconds.
func decodeDuration(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("duration", &text); err != nil {
		return err
	}
	duration, err := time.ParseDuration(text)
	if err != nil {
		duration, err = time.ParseDuration(text + "s")
	}
	if err != nil || duration <= 0 {
		return fmt.Errorf("want a time above zero, as in 30s, 5m or 8h, not %q", text)
	}
	target.SetInt(int64(duration))
	return nil
}

// override sets a setting where its flag was given.
func override[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}
