package falsify_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// latch gives the settings of a short run on one small spec, which judges only some conditions.
func latch(only ...falsify.Condition) falsify.Settings {
	settings := falsify.DefaultSettings()
	settings.Give([]falsify.SourceFile{{Path: "latch.speckdl", Source: `speck Latch {
		state { shut: Bool }
		action Close {
			require not shut
			shut := true
		}
		action Open {
			require shut
			shut := false
		}
	}`}})
	settings.Arms, settings.Only = []falsify.Arm{falsify.WithReference}, only
	return settings
}

func run(settings falsify.Settings) falsify.Report {
	report, err := falsify.Run(context.Background(), settings, falsify.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return report
}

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

// Two functionals of one's own are put to the test.
func ExampleRun() {
	for _, functional := range []harness.Functional{shortAndRight{}, shortest{}} {
		settings := latch(falsify.Dominance)
		settings.Custom, settings.Trials = functional, 2
		fmt.Printf("%T: dominance %s\n", functional, run(settings).Conditions[falsify.Dominance].Verdict)
	}
	// Output:
	// falsify_test.shortAndRight: dominance SURVIVES
	// falsify_test.shortest: dominance FALSIFIED
}

// A search of one's own, which accepts any move that is no worse, is set against a built-in one on the same pools.
func ExampleRun_search() {
	drift := func(s *falsify.Searcher) {
		for here := s.Best(); !s.Spent(); {
			here, _ = s.Try(here, s.Neighbour(here.Candidate), here.Score)
		}
	}
	settings := latch(falsify.Selection)
	settings.Plugins.Searches = []falsify.Search{{Name: "drift", Run: drift}}
	settings.Trials, settings.Factors = 4, map[string][]string{"search": {"descent", "drift"}}
	for _, cell := range run(settings).Cells {
		fmt.Printf("%s: %.0f%% proved\n", cell.Levels["search"], 100*cell.Proved.Estimate)
	}
	// Output:
	// descent: 100% proved
	// drift: 100% proved
}

// deletions gives a file without each of its statements in turn.
func deletions(file *rust.File) []*rust.File {
	var files []*rust.File
	var visit func(path rust.Path)
	visit = func(path rust.Path) {
		node := file.Root().At(path)
		for i, child := range node.Children() {
			if child.Kind() == rust.ExpressionStatement {
				files = append(files, file.Replace(path, node.Splice(i, i+1)))
			}
			visit(path.To(i))
		}
	}
	visit(nil)
	return files
}

// Moves that only delete cannot repair most mutants.
func ExampleRun_moves() {
	deleting := func(*ir.Speck) (falsify.Neighbourhood, error) {
		return falsify.Neighbourhood{All: func(file *rust.File) harness.Moves[*rust.File] {
			return harness.Listed[*rust.File](deletions(file))
		}}, nil
	}
	settings := latch(falsify.Convergence)
	settings.Plugins.Moves = []falsify.MoveSet{{Name: "delete", For: deleting}}
	settings.Moves, settings.Arms, settings.Trials = "delete", []falsify.Arm{falsify.Far}, 4
	fmt.Println(run(settings).Answer)
	// Output:
	// For the classic action on 1 spec: the search restart with delete moves does not find the minimum of S.
}

// A mutation of one's own joins the built-in ones in every pool.
func ExampleRun_mutation() {
	twice := func(file *rust.File) (mutants []*rust.File) {
		for _, once := range deletions(file) {
			mutants = append(mutants, deletions(once)...)
		}
		return mutants
	}
	settings := latch()
	settings.Trials = 1
	settings.Plugins.Mutations = []generators.Mutation{{Name: "drop-two", Hint: generators.Breaking, Apply: twice}}
	outcomes := run(settings).Mutations
	fmt.Printf("%+v\n", outcomes[slices.IndexFunc(outcomes, func(o falsify.MutationOutcome) bool { return o.Name == "drop-two" })])
	// Output:
	// {Name:drop-two Preserving:false Right:0 Wrong:1 Undecided:0}
}

// A condition of one's own is judged like any other, and its falsifier is shrunk.
func ExampleRun_condition() {
	short := func(e *falsify.Evidence) *falsify.Check {
		if least := e.Right[0]; least.Lines > 5 {
			return &falsify.Check{Failure: "The least right candidate is long.", Witnesses: map[string]falsify.Known{"least": least}}
		}
		return &falsify.Check{}
	}
	settings := latch("short")
	settings.Trials = 1
	settings.Plugins.Conditions = []falsify.Test{{Name: "short", Asks: "Does some right program fit in five lines?", Spec: short}}
	report := run(settings)
	fmt.Printf("%s, by a spec of %d action\n", report.Conditions["short"].Verdict, report.Falsifiers[0].Actions)
	// Output:
	// FALSIFIED, by a spec of 1 action
}
