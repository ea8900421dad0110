package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/internal/runs"
	"github.com/lagrangia/lagrangia/reports"
)

// runFlags belong to the commands that carry out a run.
type runFlags struct {
	Settings settingFlags `embed:""`
	proposerFlags
	solverFlags
	jobsFlag
	runFormatFlag
	Baseline string `placeholder:"FILE" help:"Exit 1 if a verdict differs from that in FILE, the JSON of an earlier run."`

	Out    string        `group:"Long runs:" placeholder:"DIR" help:"Record the run in DIR as it goes, then write its HTML page and falsifiers there."`
	Resume bool          `group:"Long runs:" help:"Carry on the run in --out, if there is one. Settings that are not given are taken from it."`
	Budget time.Duration `group:"Long runs:" placeholder:"TIME" help:"Keep generating specs until this time is up, as in 8h."`
	Shard  *runs.Shard   `group:"Long runs:" placeholder:"K/N" help:"Run only the Kth of N shares of the specs, counting from 0."`

	storeFlags `group:"Evidence:"`
	KeepStore  bool `group:"Evidence:" xor:"store" help:"As --store with the file evidence.db in --out, so that each shard has its own."`
}

// source changes a run's settings as a command's arguments say, before the flags do.
type source func(*falsify.Settings) error

func (c *runFlags) carryOut(ctx context.Context, env *environment, arguments source) (ExitCode, error) {
	var baseline falsify.Report
	if c.Baseline != "" {
		var err error
		if baseline, err = falsify.ReadBaseline(c.Baseline); err != nil {
			return ExitFault, err
		}
	}
	if err := c.placeStore(); err != nil {
		return ExitFault, err
	}
	var run *runs.Run
	err := c.withStore(false, func(wrap harness.Wrapper) (err error) {
		if run, err = c.open(ctx, env, arguments); err != nil {
			return err
		}
		return c.complete(ctx, env, run, wrap)
	})
	if run != nil {
		defer run.Close()
	}
	if err != nil {
		return ExitFault, err
	}
	summary := run.Summary()
	code, err := conclude(env, c.Out, summary)
	if err != nil {
		return ExitFault, c.explain(ctx, err)
	}
	if c.Baseline != "" && summary.Finished { // an unfinished run says nothing about a baseline
		return c.gate(env, baseline, summary)
	}
	return code, env.answerWith(summary, c.Format.runWriter(summary))
}

// placeStore settles where the store lies. It may well lie in the run's folder.
func (c *runFlags) placeStore() error {
	switch {
	case c.RejectSimilar && (c.Out != "" || c.Shard != nil):
		return errors.New("--reject-similar makes results depend on the store, so it cannot go with --out or --shard")
	case c.KeepStore && c.Out == "":
		return errors.New("--keep-store needs --out")
	case c.KeepStore:
		c.Store = filepath.Join(c.Out, folderStore)
	}
	if c.Store == "" || c.Out == "" || filepath.Dir(c.Store) != filepath.Clean(c.Out) {
		return nil
	}
	return os.MkdirAll(c.Out, 0o777)
}

func (c *runFlags) complete(ctx context.Context, env *environment, run *runs.Run, wrap harness.Wrapper) error {
	if c.Store != "" && c.Out != "" {
		if err := runs.NoteStore(c.Out, c.Store); err != nil {
			return err
		}
	}
	meter := newMeter(env, run)
	defer meter.clear()
	if err := run.Complete(ctx, falsify.Options{Jobs: c.jobs(), Verify: c.options(env), Wrap: wrap, Proposer: c.proposer()}, meter.show); err != nil {
		return c.explain(ctx, err)
	}
	return nil
}

// open begins the run or takes it up again.
func (c *runFlags) open(ctx context.Context, env *environment, arguments source) (*runs.Run, error) {
	if c.Resume && c.Out == "" {
		return nil, errors.New("--resume needs the --out of the run to carry on")
	}
	plan, resuming := runs.Plan{Settings: falsify.DefaultSettings(), Shard: runs.Whole()}, false
	if c.Resume {
		recorded, err := runs.ReadPlan(c.Out)
		if err == nil {
			plan, resuming = recorded, true
		} else if !errors.Is(err, runs.ErrNoRun) {
			return nil, err
		}
	}
	if err := arguments(&plan.Settings); err != nil {
		return nil, err
	}
	if err := c.amend(ctx, env, &plan); err != nil {
		return nil, err
	}
	if resuming {
		return runs.Resume(c.Out, plan)
	}
	run, err := runs.New(plan)
	if err != nil || c.Out == "" {
		return run, err
	}
	if err = run.Record(c.Out); errors.Is(err, runs.ErrOccupied) {
		err = fmt.Errorf("%w: choose another --out, or carry on with --resume", err)
	}
	return run, err
}

// amend changes in a plan whatever the flags name, and enters the versions at hand.
func (c *runFlags) amend(ctx context.Context, env *environment, plan *runs.Plan) (err error) {
	given, err := c.Settings.apply(&plan.Settings)
	if err != nil {
		return err
	}
	if err := c.placeAnswers(env, &plan.Settings, c.Out); err != nil {
		return err
	}
	override(&plan.Shard, c.Shard)
	if c.Budget > 0 {
		plan.Budget, plan.Settings.OpenEnded = c.Budget, true
		if slices.Contains(given, "specs") {
			env.warn("with --budget the time decides the number of specs, not --specs")
		}
	}
	if err := plan.Settings.Admit(); err != nil {
		return err
	}
	plan.Versions = runs.Versions{Lagrangia: version(), Verifier: harness.VerifierVersion()}
	plan.Versions.Z3, err = c.solverVersion(ctx, env)
	return err
}

// explain says what is left of a run that stopped, and saves the case behind a fault of the harness.
func (c *runFlags) explain(ctx context.Context, err error) error {
	if fault, ok := errors.AsType[*falsify.Fault](err); ok && ctx.Err() == nil {
		dir := filepath.Join(c.Out, faultFolder, fmt.Sprintf("spec-%d", fault.SpecIndex))
		if saveErr := fault.Save(dir); saveErr != nil {
			return errors.Join(err, saveErr)
		}
		return fmt.Errorf("%w\nThe case is saved in %s", err, dir)
	}
	if ctx.Err() != nil {
		err = errInterrupted
	}
	if c.Out == "" {
		return err
	}
	return fmt.Errorf("%w\nThe specs that were finished are kept in %s: --resume carries on", err, c.Out)
}

// gate answers with the report and with how it differs from the baseline.
func (c *runFlags) gate(env *environment, baseline falsify.Report, summary runs.Summary) (ExitCode, error) {
	code, changes, crossing := ExitOK, falsify.Changes(baseline, summary.Report), falsify.Crossing(baseline, summary.Report)
	if len(changes) > 0 {
		code = ExitFinding
	}
	gated := struct {
		runs.Summary
		Changes  []falsify.Change `json:"changes"`
		Crossing string           `json:"crossing,omitempty"`
	}{summary, changes, crossing}
	if err := env.answerWith(gated, c.Format.runWriter(summary)); err != nil {
		return ExitFault, err
	}
	var verdict reports.Document
	verdict.Changes(changes, crossing, "since the baseline")
	w := env.stderr
	if !env.json && c.Format == textFormat { // only there can it join the answer
		w = env.stdout
		fmt.Fprintln(w)
	}
	return code, verdict.WriteTerminal(w)
}
