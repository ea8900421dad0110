package falsify

import (
	"flag"
	"testing"

	"github.com/lagrangia/lagrangia/harness"
)

var long = flag.Bool("long", false, "run the statistical tests at full length")

// generated gives the settings of a run on so many generated specs and no others.
func generated(seed uint64, specs, trials int) Settings {
	settings := DefaultSettings()
	settings.Seed, settings.Corpus, settings.Generated, settings.Trials = seed, NoCorpus, specs, trials
	return settings
}

// summary is a run without the shrinking.
func summary(t testing.TB, settings Settings, options Options) Report {
	t.Helper()
	var results []SpecResult
	must(t, Stream(t.Context(), settings, options, settings.Indices(), func(result SpecResult) error {
		results = append(results, result)
		return nil
	}))
	return Summarize(settings, results)
}

// At full length each seed draws three new specs, which get the protocol's 30 trials.
func TestControlsAreCaught(t *testing.T) {
	seeds, needed, specs, trials := 1, 1, 1, 12
	if *long {
		seeds, needed, specs, trials = 20, 19, 3, 0
	}
	for _, control := range Controls() {
		t.Run(string(control), func(t *testing.T) {
			t.Parallel()
			caught, anyway := 0, 0
			for seed := range uint64(seeds) {
				settings := generated(seed+1, specs, trials)
				settings.Control = control
				report := summary(t, settings, Options{Jobs: 1})
				caught += count(report.Control.Caught)
				anyway += count(report.Control.Plain[control.Target()].Verdict == Falsified)
			}
			t.Logf("caught on %d of %d seeds; %s was falsified without it on %d", caught, seeds, control.Target(), anyway)
			if caught < needed {
				t.Fail()
			}
		})
	}
}

// No choice in the repaired action was made after seeing this seed's specs.
func TestRepairedRepairs(t *testing.T) {
	const heldOut = 1001
	settings := generated(heldOut, 3, 4)
	if *long {
		settings = generated(heldOut, 100, 0)
	}
	rate := func(formula harness.Formula) float64 {
		settings.Functional = formula
		figures := summary(t, settings, Options{}).Figures[WithoutReference]
		t.Logf("%s repaired %.3f of %d trials; by mutations: %+v", formula.Name, figures.ProvedWinners, figures.Trials, figures.Repairs)
		return figures.ProvedWinners
	}
	// The short run has too few trials to be held to a share.
	if repaired, classic := rate(harness.Repaired()), rate(harness.Classic()); repaired < classic || *long && repaired < 0.9 {
		t.Fail()
	}
}
