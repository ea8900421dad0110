package reports

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/internal/runs"
)

// Run is the report on a falsification run, for a terminal or as Markdown.
func Run(s runs.Summary) *Document {
	var d Document
	if caveat := caveat(s); caveat != "" {
		d.Paragraph("%s", caveat)
	}
	d.Heading("%s", s.Answer)
	d.conditions(s.Conditions)
	d.evidence(s.Report)
	d.sweep(s.Sweep)
	d.specs(s.Report)
	d.falsifiers(s.Falsifiers)
	d.closing(s)
	return &d
}

// caveat warns that a summary is not that of a whole run, or is empty.
func caveat(s runs.Summary) string {
	var sentences []string
	if !s.Finished {
		done := "after " + counted(s.Examined, "spec")
		if s.Planned > 0 {
			done = fmt.Sprintf("after %s of %s", grouped(s.Examined), counted(s.Planned, "spec"))
		}
		sentences = append(sentences, "UNFINISHED: this run is unfinished "+done+
			", so its verdicts are provisional. If it has stopped, falsify --resume carries on.")
	}
	if s.Shard != runs.Whole() {
		sentences = append(sentences, "This is only shard "+s.Shard.String()+" of a run: merge all shards for its answer.")
	}
	return strings.Join(sentences, " ")
}

// armRow is the verdict on one condition in one arm.
type armRow struct {
	condition falsify.Condition
	arm       falsify.Arm
	bar       float64
	falsify.ArmFinding
}

func (r armRow) name() string { return fmt.Sprintf("%s (%s)", r.condition, r.arm) }

// armRows gives the verdicts in the order of a report.
func armRows(findings map[falsify.Condition]falsify.Finding) iter.Seq[armRow] {
	return func(yield func(armRow) bool) {
		for _, condition := range falsify.Conditions() {
			for _, arm := range falsify.Arms() {
				finding, ok := findings[condition].Arms[arm]
				if ok && !yield(armRow{condition, arm, findings[condition].Bar, finding}) {
					return
				}
			}
		}
	}
}

// verdictTable adds a row for each condition and arm.
func (d *Document) verdictTable(findings map[falsify.Condition]falsify.Finding) {
	var rows [][]string
	for row := range armRows(findings) {
		rows = append(rows, []string{
			string(row.condition), string(row.arm), string(row.Verdict), decimal(row.Estimate), span(row.Interval), decimal(row.bar),
		})
	}
	if dominance, ok := findings[falsify.Dominance]; ok {
		rows = append(rows, []string{string(falsify.Dominance), absent, string(dominance.Verdict), absent, absent, absent})
	}
	d.Table([]string{"condition", "arm", "verdict", "estimate", "95% interval", "bar"}, rows)
}

// conditions adds the verdicts, how to read them, and why any is undecided.
func (d *Document) conditions(findings map[falsify.Condition]falsify.Finding) {
	d.verdictTable(findings)
	d.Paragraph("The claim needs S to have a slope (flatness), its winners to be right more often than random draws (selection), " +
		"descent to end on the best right candidate (convergence), and no wrong candidate to beat that one (dominance). " +
		"A condition survives when its whole interval lies above its bar.")
	var reasons []string
	for row := range armRows(findings) {
		if row.Reason != "" {
			reasons = append(reasons, row.name()+": "+row.Reason)
		}
	}
	if len(reasons) > 0 {
		d.Paragraph("%s", strings.Join(reasons, "\n"))
	}
}

// specRowsShown keeps the report of a long run readable.
const specRowsShown = 60

// specs adds a row for each spec, and those that were left out.
func (d *Document) specs(r falsify.Report) {
	if len(r.PerSpec) > 0 {
		d.Heading("Specs")
		d.Paragraph("Counts are of trials, with + without the reference. A ! marks a wrong candidate that beats the best right one.")
		d.Table([]string{"spec", "actions", "trials", "has a\nslope", "winner\nproved", "converged", "best S\nright", "best S\nwrong"}, mapped(first(r.PerSpec), specRow))
		d.omitted(len(r.PerSpec))
	}
	if len(r.LeftOut) > 0 {
		d.Heading("Left out")
		d.Table([]string{"spec", "reason"}, mapped(first(r.LeftOut), func(s falsify.LeftOutSpec) []string {
			return []string{s.Name, s.Reason}
		}))
		d.omitted(len(r.LeftOut))
	}
}

func first[T any](rows []T) []T { return rows[:min(len(rows), specRowsShown)] }

func (d *Document) omitted(rows int) {
	if rows > specRowsShown {
		d.Paragraph("And %s more, which the formats json and csv list.", grouped(rows-specRowsShown))
	}
}

func specRow(row falsify.SpecRow) []string {
	byArm := func(count func(falsify.Tally) int) string {
		var counts []string
		for _, arm := range falsify.Arms() {
			if tally, ok := row.Arms[arm]; ok {
				counts = append(counts, strconv.Itoa(count(tally)))
			}
		}
		return strings.Join(counts, "+")
	}
	right, wrong := absent, absent
	if o := row.Ordering; o != nil {
		right, wrong = fmt.Sprintf("%.1f", o.Right.Action), fmt.Sprintf("%.1f", o.Wrong.Action)
		if o.Broken {
			wrong = "!" + wrong
		}
	}
	return []string{
		row.Name, strconv.Itoa(row.Actions),
		byArm(func(t falsify.Tally) int { return t.Trials }),
		byArm(func(t falsify.Tally) int { return t.Landscape }),
		byArm(func(t falsify.Tally) int { return t.ProvedWinners }),
		byArm(func(t falsify.Tally) int { return t.Converged }),
		right, wrong,
	}
}

func (d *Document) falsifiers(falsifiers []falsify.Falsifier) {
	if len(falsifiers) > 0 {
		d.Heading("Smallest falsifiers")
		d.falsifierTable(falsifiers)
	}
}

func (d *Document) falsifierTable(falsifiers []falsify.Falsifier) {
	d.Table([]string{"condition", "spec", "what happens"}, mapped(falsifiers, func(f falsify.Falsifier) []string {
		return []string{string(f.Condition), f.SpecName, f.Explanation}
	}))
}

// closing adds the notes and the command. It repeats the verdict, since the top of a long report has scrolled away.
func (d *Document) closing(s runs.Summary) {
	if len(s.Notes) > 0 {
		d.Heading("Notes")
		d.Paragraph("%s", strings.Join(s.Notes, "\n"))
	}
	d.Paragraph("%s on %s, after weighing %s, of which %s needed a verdict (Z3 %s). To repeat the run:",
		s.Verdict, counted(s.Specs, "spec"), counted(s.Considered, "candidate"), grouped(s.Candidates), s.Versions.Z3)
	d.Code(s.Command)
}
