package reports

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/runs"
)

// column is a heading with its value in one row. A row names its own columns, so the two cannot drift apart.
type column struct{ heading, value string }

// writeCSV takes the headings from the row that an empty record gives.
func writeCSV[T any](w io.Writer, empty T, records []T, row func(T) []column) error {
	out := csv.NewWriter(w)
	err := out.Write(lists.Map(row(empty), func(c column) string { return c.heading }))
	for i := 0; i < len(records) && err == nil; i++ {
		err = out.Write(lists.Map(row(records[i]), func(c column) string { return c.value }))
	}
	out.Flush()
	return cmp.Or(err, out.Error())
}

func textColumn[T ~string](heading string, text T) column {
	return column{heading, csvText(string(text))}
}

func numberColumn[T int | uint64 | float64](heading string, number T) column {
	return column{heading, fmt.Sprint(number)}
}

// measuredIf leaves some columns empty unless they were measured.
func measuredIf(measured bool, columns ...column) []column {
	for i := range columns {
		if !measured {
			columns[i].value = ""
		}
	}
	return columns
}

// WriteConditionsCSV writes a row for each question, condition and arm of a run.
func WriteConditionsCSV(w io.Writer, s runs.Summary) error {
	return writeCSV(w, falsify.Row{}, s.AllRows(), func(row falsify.Row) []column {
		return slices.Concat(
			[]column{textColumn("condition", row.Condition), textColumn("arm", row.Arm), textColumn("verdict", row.Verdict)},
			measuredIf(row.Estimated, numberColumn("estimate", row.Estimate), numberColumn("low", row.Low), numberColumn("high", row.High)),
			measuredIf(row.Bar > 0, numberColumn("bar", row.Bar)),
			measuredIf(row.Arm != "" || s.Protocol > 1, numberColumn("n", row.N)),
			measuredIf(row.Arm != "", numberColumn("trials", row.Trials)),
			[]column{{"run", runState(s.Progress)}, textColumn("question", row.Question), numberColumn("protocol", s.Protocol)},
		)
	})
}

func specColumns(spec falsify.SpecInfo) []column {
	return []column{
		numberColumn("index", spec.Index), textColumn("spec", spec.Name), textColumn("origin", spec.Origin),
		numberColumn("actions", spec.Actions), numberColumn("reference_lines", spec.ReferenceLines),
	}
}

// WriteSpecsCSV writes a row for each spec and arm of a run, and one for each spec that was left out.
func WriteSpecsCSV(w io.Writer, s runs.Summary) error {
	type record struct {
		falsify.SpecRow
		arm     falsify.Arm
		leftOut string
	}
	var records []record
	for _, spec := range s.PerSpec {
		for _, arm := range armsOf(spec.Arms) {
			records = append(records, record{SpecRow: spec, arm: arm})
		}
		if len(spec.Arms) == 0 {
			records = append(records, record{SpecRow: spec})
		}
	}
	for _, spec := range s.LeftOut {
		records = append(records, record{SpecRow: falsify.SpecRow{SpecInfo: spec.SpecInfo}, leftOut: spec.Reason})
	}
	return writeCSV(w, record{}, records, func(r record) []column {
		t, held := r.Arms[r.arm]
		ordering := cmp.Or(r.Ordering, &falsify.Ordering{})
		return slices.Concat(
			specColumns(r.SpecInfo),
			measuredIf(held, textColumn("arm", r.arm), numberColumn("trials", t.Trials)),
			measuredIf(held && asked(s, falsify.Flatness), numberColumn("landscape", t.Landscape)),
			measuredIf(held, numberColumn("proved_draws", t.ProvedDraws), numberColumn("proved_winners", t.ProvedWinners)),
			measuredIf(held && asked(s, falsify.Convergence), numberColumn("converged", t.Converged)),
			measuredIf(r.Ordering != nil, numberColumn("best_right", ordering.Right.Action), numberColumn("best_wrong", ordering.Wrong.Action)),
			[]column{textColumn("left_out", r.leftOut), {"run", runState(s.Progress)}, textColumn("fails", failures(r.SpecRow, " "))},
		)
	})
}

func asked(s runs.Summary, condition falsify.Condition) bool {
	return s.Conditions[condition].Verdict != ""
}

// trialKey is the columns that tell a run's trials apart.
func trialKey(t falsify.TrialRow) []column {
	return slices.Concat(
		specColumns(t.Spec),
		[]column{textColumn("functional", t.Functional.Name)},
		measuredIf(!t.Functional.IsExpression(), textColumn("weights", t.Functional.Weights.String())),
		[]column{
			textColumn("complexity", t.Functional.Complexity), textColumn("distance", t.Functional.Distance.String()),
			textColumn("search", t.Search), textColumn("moves", t.Moves), textColumn("control", t.Control),
			textColumn("arm", t.Arm), numberColumn("seed", t.Seed), numberColumn("trial", t.Number),
		},
	)
}

// WriteTrialsCSV writes a row for each trial of each cell.
func WriteTrialsCSV(w io.Writer, s runs.Summary) error {
	scored := func(who string, c falsify.Scored) []column {
		return measuredIf(c.Verdict != "", textColumn(who+"_verdict", c.Verdict), numberColumn(who+"_action", c.Action),
			numberColumn(who+"_depth", c.Depth), numberColumn(who+"_lines", c.Lines))
	}
	return writeCSV(w, falsify.TrialRow{Trial: &falsify.Trial{}}, s.Trials, func(t falsify.TrialRow) []column {
		yardstick := cmp.Or(t.Yardstick, &falsify.Yardstick{})
		return slices.Concat(
			trialKey(t),
			measuredIf(t.Pool != "", textColumn("pool", "p"+t.Pool), numberColumn("members", t.Members)), // the letter keeps a spreadsheet from reading a number
			[]column{numberColumn("pool_least", t.PoolLeast), numberColumn("pool_median", t.PoolMedian)},
			measuredIf(asked(s, falsify.Flatness), numberColumn("autocorrelation", t.Autocorrelation), numberColumn("neutrality", t.Neutrality)),
			measuredIf(t.FitnessDistance != nil, numberColumn("fitness_distance", *cmp.Or(t.FitnessDistance, new(0.0)))),
			scored("draw", t.Draw), scored("winner", t.Winner),
			measuredIf(t.Ending != "", numberColumn("mutations", t.Mutations), numberColumn("evaluations", t.Evaluations),
				textColumn("ending", t.Ending), column{"improving", strconv.FormatBool(t.Improving)}),
			measuredIf(t.Budget > 0, numberColumn("budget", t.Budget)),
			measuredIf(t.ProvedFrom > 0, numberColumn("proved_from", t.ProvedFrom)),
			measuredIf(asked(s, falsify.Convergence) && s.Protocol > 1, numberColumn("target", t.Target)),
			measuredIf(t.Yardstick != nil, numberColumn("yardstick", yardstick.Action)),
			measuredIf(asked(s, falsify.Convergence), column{"converged", strconv.FormatBool(t.Failure == "")}, textColumn("failure", t.Failure)),
			[]column{textColumn("published_verdict", t.Published), {"run", runState(s.Progress)}},
		)
	})
}

// WriteStepsCSV writes a row for each step that a search accepted, in a run that logged them.
func WriteStepsCSV(w io.Writer, s runs.Summary) error {
	type record struct {
		trial *falsify.TrialRow
		falsify.Step
	}
	var records []record
	for i, trial := range s.Trials {
		for _, step := range trial.Steps {
			records = append(records, record{&s.Trials[i], step})
		}
	}
	if len(records) == 0 {
		return errors.New("the run holds no steps: they are kept only with --log-steps")
	}
	return writeCSV(w, records[0], records, func(r record) []column {
		return append(trialKey(*r.trial), numberColumn("evaluations", r.Evaluations), textColumn("from", "c"+r.From), textColumn("to", "c"+r.To),
			numberColumn("action", r.Action), numberColumn("lines", r.Lines), column{"run", runState(s.Progress)})
	})
}

func runState(progress runs.Progress) string {
	if progress.Finished {
		return "finished"
	}
	return "unfinished"
}

// csvText keeps a spreadsheet from taking text for a formula.
func csvText(text string) string {
	text = strings.TrimSpace(Printable(text))
	if text != "" && strings.ContainsAny(text[:1], "=+-@") {
		return "'" + text
	}
	return text
}
