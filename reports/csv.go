package reports

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/internal/runs"
)

// WriteConditionsCSV writes a row for each condition and arm of a run.
func WriteConditionsCSV(w io.Writer, s runs.Summary) error {
	rows := [][]string{{"condition", "arm", "verdict", "estimate", "low", "high", "bar", "n", "trials", "run"}}
	for row := range armRows(s.Conditions) {
		rows = append(rows, []string{
			string(row.condition), string(row.arm), csvText(string(row.Verdict)),
			csvNumber(row.Estimate), csvNumber(row.Low), csvNumber(row.High), csvNumber(row.bar),
			strconv.Itoa(row.N), strconv.Itoa(row.Trials), runState(s.Progress),
		})
	}
	if dominance, ok := s.Conditions[falsify.Dominance]; ok {
		rows = append(rows, []string{string(falsify.Dominance), "", csvText(string(dominance.Verdict)), "", "", "", "", "", "", runState(s.Progress)})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// WriteSpecsCSV writes a row for each spec and arm of a run, and one for each spec that was left out.
func WriteSpecsCSV(w io.Writer, s runs.Summary) error {
	measures := []string{"arm", "trials", "landscape", "proved_draws", "proved_winners", "converged", "best_right", "best_wrong"}
	rows := [][]string{slices.Concat([]string{"index", "spec", "origin", "actions", "reference_lines"}, measures, []string{"left_out", "run"})}
	add := func(spec falsify.SpecInfo, measured []string, leftOut string) {
		named := []string{strconv.Itoa(spec.Index), csvText(spec.Name), csvText(string(spec.Origin)), strconv.Itoa(spec.Actions), strconv.Itoa(spec.ReferenceLines)}
		rows = append(rows, slices.Concat(named, measured, []string{csvText(leftOut), runState(s.Progress)}))
	}
	for _, spec := range s.PerSpec {
		best := []string{"", ""}
		if spec.Ordering != nil {
			best = []string{csvNumber(spec.Ordering.Right.Action), csvNumber(spec.Ordering.Wrong.Action)}
		}
		for _, arm := range falsify.Arms() {
			if t, ok := spec.Arms[arm]; ok {
				counts := mapped([]int{t.Trials, t.Landscape, t.ProvedDraws, t.ProvedWinners, t.Converged}, strconv.Itoa)
				add(spec.SpecInfo, slices.Concat([]string{string(arm)}, counts, best), "")
			}
		}
	}
	for _, spec := range s.LeftOut {
		add(spec.SpecInfo, make([]string, len(measures)), spec.Reason)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func runState(progress runs.Progress) string {
	if progress.Finished {
		return "finished"
	}
	return "unfinished"
}

func csvNumber(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// csvText keeps a spreadsheet from taking text for a formula.
func csvText(text string) string {
	text = strings.TrimSpace(Printable(text))
	if text != "" && strings.ContainsAny(text[:1], "=+-@") {
		return "'" + text
	}
	return text
}
