package falsify

import (
	"flag"
	"runtime/debug"
	"testing"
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

// At full length each seed draws a new spec, which gets the protocol's 30 trials.
func TestControlsAreCaught(t *testing.T) {
	t.Parallel()
	seeds, needed, trials := 1, 1, 14
	if *long {
		seeds, needed, trials = 20, 19, 0
	}
	for _, control := range Controls() {
		t.Run(string(control), func(t *testing.T) {
			t.Parallel()
			caught, anyway := 0, 0
			for seed := range uint64(seeds) {
				settings := generated(seed+1, 1, trials)
				settings.Control, settings.Only = control, []Condition{control.Target()}
				report := summary(t, settings, Options{Jobs: 1})
				caught += count(report.Control.Caught)
				anyway += count(report.Control.Plain[control.Target()].Verdict == Falsified)
			}
			t.Logf("caught on %d of %d seeds; %s was falsified without it on %d", caught, seeds, control.Target(), anyway)
			if caught < needed || anyway > seeds-needed {
				t.Fail()
			}
		})
	}
}

func TestMain(m *testing.M) {
	debug.SetGCPercent(300) // the heap is small, and the collector would run far too often
	m.Run()
}
