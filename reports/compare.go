package reports

import (
	"cmp"
	"fmt"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/runs"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// Comparison is the report on what changed between two runs.
func Comparison(c runs.Comparison) *Document {
	var d Document
	d.Changes(c.Changes, c.Crossing, "from the old run to the new")
	d.Table([]string{"run", "protocol", "verdict", "specs", "state"}, [][]string{sideRow("old", c.Old), sideRow("new", c.New)})

	if len(c.Paired) > 0 {
		d.Heading("The new run's winners against the old one's, on the pools that both met.")
		d.comparisons(c.Paired, rowsShown, func(c falsify.Comparison) string { return string(c.Arm) })
	}

	d.Heading("%s moved beyond noise.", counted(len(c.Moved), "estimate"))
	estimate := func(i stats.Interval) string { return fmt.Sprintf("%s (%s)", decimal(i.Estimate), span(i)) }
	d.Table([]string{"condition", "arm", "old", "new"}, lists.Map(c.Moved, func(s runs.Shift) []string {
		return []string{string(s.Condition), orAbsent(string(s.Arm)), estimate(s.Old), estimate(s.New)}
	}))

	d.Heading("%s.", counted(len(c.NewFalsifiers), "new falsifier"))
	d.falsifierTable(c.NewFalsifiers)
	d.Heading("%s gone.", counted(len(c.GoneFalsifiers), "falsifier"))
	d.falsifierTable(c.GoneFalsifiers)

	d.Heading("%s in settings and versions.", counted(len(c.Differences), "difference"))
	d.Table([]string{"setting", "old", "new"}, lists.Map(c.Differences, func(difference runs.Difference) []string {
		return []string{difference.Name, difference.Old, difference.New}
	}))
	return &d
}

func sideRow(name string, side runs.Side) []string {
	return []string{name, fmt.Sprint(side.Protocol), string(side.Verdict), grouped(side.Examined), runState(side.Progress)}
}

// Changes adds the verdicts that differ between two runs, which when names, and first what sets their protocols apart.
func (d *Document) Changes(changes []falsify.Change, crossing, when string) {
	if crossing != "" {
		d.Paragraph("%s", crossing)
	}
	if len(changes) == 0 {
		d.Heading("No verdict changed %s.", when)
		return
	}
	d.Heading("%s changed %s.", counted(len(changes), "verdict"), when)
	d.Table([]string{"condition", "arm", "old", "new"}, lists.Map(changes, func(c falsify.Change) []string {
		return []string{string(c.Condition), cmp.Or(string(c.Arm), "overall"), cmp.Or(string(c.Old), absent), cmp.Or(string(c.New), absent)}
	}))
}
