package falsify_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/harness"
)

// shortAndRight counts the nodes of a right candidate, and grades a wrong one by how often it goes wrong.
type shortAndRight struct{}

func (shortAndRight) Action(subject harness.Subject, ceiling float64) float64 {
	size := float64(subject.File().Metrics().Nodes)
	if size > ceiling || subject.Distance(0) == 0 {
		return size
	}
	return 1e6 + 1e5*subject.Disagreement()
}

// shortest forgets to ask whether a candidate is right.
type shortest struct{}

func (shortest) Action(subject harness.Subject, _ float64) float64 {
	return float64(subject.File().Metrics().Nodes)
}

// Two functionals of one's own are put to the test on two generated specs.
func ExampleRun() {
	for _, functional := range []harness.Functional{shortAndRight{}, shortest{}} {
		settings := falsify.DefaultSettings()
		settings.Corpus, settings.Generated = falsify.NoCorpus, 2
		settings.Trials, settings.Custom = 10, functional
		report, err := falsify.Run(context.Background(), settings, falsify.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%T: selection %s, dominance %s\n", functional,
			report.Conditions[falsify.Selection].Verdict, report.Conditions[falsify.Dominance].Verdict)
	}
	// Output:
	// falsify_test.shortAndRight: selection SURVIVES, dominance SURVIVES
	// falsify_test.shortest: selection FALSIFIED, dominance FALSIFIED
}
