package cli

import (
	"github.com/lagrangia/lagrangia/falsify"
)

// experimentFlags are the settings of a run. Those that are nil or empty were not given.
type experimentFlags struct {
	Given []string `arg:"" optional:"" name:"spec" help:"SpeckDL files to run on, in place of the built-in and generated specs."`

	Seed      *uint64         `group:"Experiment:" placeholder:"N" help:"The source of all chance (default 1)."`
	Specs     *int            `group:"Experiment:" placeholder:"N" help:"The number of generated specs (default: none beside your own files)."`
	Corpus    *falsify.Corpus `group:"Experiment:" enum:"scalar,full,none" placeholder:"NAME" help:"The built-in specs: scalar (the default), full (with collections) or none."`
	Trials    *int            `group:"Experiment:" placeholder:"N" help:"Trials for each spec and arm (default 2, or as many as make 30 an arm)."`
	Rounds    *int            `group:"Experiment:" placeholder:"N" help:"Rounds in the first phase of a descent (default 3)."`
	Reference string          `group:"Experiment:" placeholder:"FILE" help:"Start from this Rust in place of the emitter's. Needs exactly one spec."`
	Pool      string          `group:"Experiment:" placeholder:"DIR" help:"Start from the Rust files in DIR in place of mutants. Needs exactly one spec."`

	Control     *falsify.Control `group:"Further tests:" enum:"flat,chaotic,blind,cycling,invariants-only" placeholder:"NAME" help:"Break one part, which the run must then catch: ${enum}."`
	Sweep       *bool            `group:"Further tests:" help:"Repeat the experiment over a grid of weights."`
	Baselines   *bool            `group:"Further tests:" help:"Compare the descent with random search and graded descent."`
	GroundTruth *bool            `group:"Further tests:" help:"Compare the winners on tiny specs with the true minimum."`
	Oracle      *bool            `group:"Further tests:" help:"Test verdicts on compiled Rust, confined."`
	CrossCheck  *bool            `group:"Further tests:" help:"Have cvc5 confirm the proofs of the winners."`
}

// defaults are the settings of a new run before the flags have their say.
func (f experimentFlags) defaults() falsify.Settings {
	settings := falsify.DefaultSettings()
	if len(f.Given) > 0 {
		settings.Corpus, settings.Generated = falsify.NoCorpus, 0
	}
	return settings
}

// apply changes in settings whatever the flags name.
func (f experimentFlags) apply(settings *falsify.Settings) (err error) {
	override(&settings.Seed, f.Seed)
	override(&settings.Generated, f.Specs)
	override(&settings.Corpus, f.Corpus)
	override(&settings.Trials, f.Trials)
	override(&settings.Rounds, f.Rounds)
	override(&settings.Control, f.Control)
	override(&settings.Sweep, f.Sweep)
	override(&settings.Baselines, f.Baselines)
	override(&settings.GroundTruth, f.GroundTruth)
	override(&settings.Oracle, f.Oracle)
	override(&settings.CrossCheck, f.CrossCheck)
	if len(f.Given) > 0 {
		if settings.Given, err = falsify.LoadSpecs(f.Given...); err != nil {
			return err
		}
	}
	if f.Reference != "" {
		reference, err := falsify.LoadFile(f.Reference)
		if err != nil {
			return err
		}
		settings.Reference = &reference
	}
	if f.Pool != "" {
		settings.Pool, err = falsify.LoadPool(f.Pool)
	}
	return err
}
