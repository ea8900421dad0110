package reports

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/runs"
)

// Of readies the report of [falsify.Run] for the writers of this package.
func Of(report falsify.Report) runs.Summary {
	examined := report.Specs + len(report.LeftOut)
	return runs.Summary{
		Progress: runs.Progress{Finished: len(report.Unfinished) == 0, Examined: examined, Planned: examined + len(report.Unfinished)},
		Shard:    runs.Whole(), Report: report, Timing: runs.Timing{Timing: report.Timing},
	}
}

// Run is the report on a falsification run, for a terminal or as Markdown.
func Run(s runs.Summary) *Document {
	var d Document
	if caveat := caveat(s); caveat != "" {
		d.Paragraph("%s", caveat)
	}
	d.Heading("%s", s.Answer)
	if isStudy(s.Report) {
		d.study(s.Report, rowsShown)
		d.Heading("The first cell: %s", firstCell(s.Report))
	}
	d.answers(s.Report)
	d.verdicts(s.Report)
	d.Paragraph("%s", strings.Join(lists.Map(terms(s.Report), glossed.String), "\n"))
	d.evidence(s.Report)
	if !isStudy(s.Report) && s.Effect != "" {
		d.Heading("%s", s.Effect)
		d.study(s.Report, rowsShown)
	}
	d.sweep(s.Report)
	d.specs(s.Report, rowsShown)
	if len(s.Falsifiers) > 0 {
		d.Heading("Smallest falsifiers")
		d.falsifierTable(s.Falsifiers)
	}
	d.closing(s)
	return &d
}

// caveat warns that a summary is not that of a whole run of today's protocol, or is empty.
func caveat(s runs.Summary) string {
	var sentences []string
	if !s.Finished {
		done := "after " + counted(s.Examined, "spec")
		if s.Planned > 0 {
			done = fmt.Sprintf("after %s of %s", grouped(s.Examined), counted(s.Planned, "spec"))
		}
		sentences = append(sentences, "UNFINISHED: this run is unfinished "+done+
			", so its verdicts are provisional. If it has stopped and has a folder, --resume carries on.")
	}
	if s.Shard != runs.Whole() {
		sentences = append(sentences, "This is only shard "+s.Shard.String()+" of a run: merge all shards for its answer.")
	}
	if s.Protocol == 1 {
		sentences = append(sentences, "This run followed protocol 1, which had one search, let its moves paste the spec's statements, "+
			"and did not tell a fault of S from a fault of the search. The flags that match it are "+falsify.FlagsOfProtocol1+".")
	}
	return strings.Join(sentences, " ")
}

// answers adds each question with its answer in plain words.
func (d *Document) answers(r falsify.Report) {
	for _, q := range r.Questions {
		if q.Answer != "" && r.Specs > 0 {
			d.Heading("%s %s", q.Asks, q.Verdict)
			d.Paragraph("%s", q.Answer)
		}
	}
}

func rowName(row falsify.Row) string {
	if row.Arm == "" {
		return string(row.Condition)
	}
	return fmt.Sprintf("%s (%s)", row.Condition, row.Arm)
}

// verdicts adds a table for each question, and says why any row is undecided.
func (d *Document) verdicts(r falsify.Report) {
	titles := map[falsify.QuestionName]string{
		falsify.AsPublished:  "As published: the reference in the pool, and the rounds alone",
		falsify.AboutMinimum: "The minimum of S, with no search on trial",
		falsify.AboutSearch:  fmt.Sprintf("The search %s, with %s moves", r.Search, r.Moves),
		falsify.OfProtocol1:  "Verdicts",
	}
	for _, q := range r.Questions {
		d.Heading("%s", titles[q.Name])
		rows := r.Rows(q)
		d.verdictTable(q, rows)
		var remarks []string
		for _, row := range rows {
			if row.Verdict == falsify.Inconclusive {
				remarks = append(remarks, rowName(row)+": "+row.Reason)
			}
			if row.ByDefinition {
				remarks = append(remarks, rowName(row)+": this functional passes it by definition, so it is no evidence")
			}
		}
		if len(remarks) > 0 {
			d.Paragraph("%s", strings.Join(remarks, "\n"))
		}
	}
}

func (d *Document) verdictTable(q falsify.Question, rows []falsify.Row) {
	header := []string{"condition", "arm", "verdict", "estimate", "95% interval", "bar"}
	if q.Name == falsify.AboutMinimum {
		header[1] = "specs that fail"
	}
	d.Table(header, lists.Map(rows, func(row falsify.Row) []string {
		cells := []string{string(row.Condition), string(row.Arm), string(row.Verdict), absent, absent, absent}
		if q.Name == falsify.AboutMinimum {
			cells[1] = fraction(row.Failed, row.N)
		} else if row.Arm == "" {
			cells[1] = absent
		}
		if row.Estimated {
			cells[3], cells[4] = decimal(row.Estimate), span(row.Interval)
		}
		if row.Bar > 0 {
			cells[5] = decimal(row.Bar)
		}
		return cells
	}))
}

// glossed is a word of the report with its meaning.
type glossed struct{ Word, Meaning string }

func (t glossed) String() string { return t.Word + ": " + t.Meaning }

// terms explains what a reader needs to follow the tables.
func terms(r falsify.Report) []glossed {
	formula := r.Functional.String()
	if r.Functional.Name == falsify.CustomName {
		formula = "a functional in Go"
	}
	wrong := "the calls that it takes to go wrong"
	if r.Functional.Distance == harness.Binary {
		wrong = "1 for a wrong one"
	}
	list := []glossed{
		{"S", fmt.Sprintf("the score that the claim calls the action, here %s. The distance is 0 for a proved program, %s, or 1000 if undecided.", formula, wrong)},
		{"reference", "a proved Rust program for a spec. A trial searches from a pool of its mutants, and ends on a winner."},
	}
	if r.Control != nil {
		list[0].Meaning += fmt.Sprintf(" The control %s breaks one part of this on purpose.", r.Control.Name)
	}
	pools := map[falsify.Arm]string{
		falsify.WithReference: "holds the reference itself", falsify.WithoutReference: "holds only wrong mutants",
		falsify.Far: "holds only wrong mutants of 5 to 10 mutations", falsify.GivenPool: "is your own",
	}
	var arms []string
	for _, arm := range falsify.Arms() {
		if slices.ContainsFunc(r.AllRows(), func(row falsify.Row) bool { return row.Arm == arm }) {
			arms = append(arms, fmt.Sprintf("in %s it %s", arm, pools[arm]))
		}
	}
	if len(arms) > 0 {
		list = append(list, glossed{"arm", "the kind of pool; " + strings.Join(arms, ", ") + "."})
	}
	if r.Protocol > 1 {
		list = append(list, glossed{"target", "the least S that one restart search reaches from the reference. The yardstick is what the reducer makes of the reference."})
	}
	return append(list, glossed{"bar", "a row survives when its whole interval lies above it. A row without one is falsified by a single spec."})
}

// rowsShown keeps the report of a long run readable in a terminal. The page shows all rows.
const rowsShown = 60

// specs adds a row for each spec, and those that took no part. Where there are too many, those that fail most come first.
func (d *Document) specs(r falsify.Report, most int) {
	if rows := r.PerSpec; len(rows) > 0 {
		d.Heading("Specs")
		d.Paragraph("Counts are of trials, arm by arm.")
		if len(rows) > most {
			rows = slices.SortedStableFunc(slices.Values(rows), func(a, b falsify.SpecRow) int { return len(b.Failed) - len(a.Failed) })
		}
		shown, rest := rows[:min(len(rows), most)], rows[min(len(rows), most):]
		d.Table([]string{"spec", "actions", "trials", "winner\nproved", "least S\nright", "least S\nwrong", "fails"}, lists.Map(shown, specRow))
		if len(rest) > 0 {
			failing := slices.DeleteFunc(rest, func(row falsify.SpecRow) bool { return len(row.Failed) == 0 })
			d.Paragraph("And %s more, of which %s fail something. The formats html, json and csv-specs list them all.", grouped(len(rows)-most), grouped(len(failing)))
		}
	}
	absentees := func(heading string, specs []falsify.LeftOutSpec) {
		if len(specs) > 0 {
			d.Heading("%s", heading)
			d.limited([]string{"spec", "reason"}, most, lists.Map(specs, func(s falsify.LeftOutSpec) []string { return []string{s.Name, s.Reason} }))
		}
	}
	absentees("Left out", r.LeftOut)
	absentees("Cut short by the clock", r.Unfinished)
}

// limited adds a table of at most so many rows.
func (d *Document) limited(header []string, most int, rows [][]string) {
	d.Table(header, rows[:min(len(rows), most)])
	if len(rows) > most {
		d.Paragraph("And %s more, which the formats html and json list.", grouped(len(rows)-most))
	}
}

func specRow(row falsify.SpecRow) []string {
	byArm := func(count func(falsify.Tally) int) string {
		counts := lists.Map(armsOf(row.Arms), func(arm falsify.Arm) string { return strconv.Itoa(count(row.Arms[arm])) })
		return orAbsent(strings.Join(counts, "+"))
	}
	right, wrong := absent, absent
	if o := row.Ordering; o != nil {
		right, wrong = fmt.Sprintf("%.1f", o.Right.Action), fmt.Sprintf("%.1f", o.Wrong.Action)
	}
	return []string{
		row.Name, strconv.Itoa(row.Actions),
		byArm(func(t falsify.Tally) int { return t.Trials }), byArm(func(t falsify.Tally) int { return t.ProvedWinners }),
		right, wrong, orAbsent(failures(row, ", ")),
	}
}

func failures(row falsify.SpecRow, separator string) string {
	return joined(slices.Sorted(maps.Keys(row.Failed)), separator)
}

func joined(conditions []falsify.Condition, separator string) string {
	return strings.Join(lists.Map(conditions, func(c falsify.Condition) string { return string(c) }), separator)
}

func (d *Document) falsifierTable(falsifiers []falsify.Falsifier) {
	d.Table([]string{"condition", "spec", "what happens"}, lists.Map(falsifiers, func(f falsify.Falsifier) []string {
		return []string{string(f.Condition), f.SpecName, f.Explanation}
	}))
}

// closing adds the notes and the command. It repeats the answer, since the top of a long report has scrolled away.
func (d *Document) closing(s runs.Summary) {
	if len(s.Notes) > 0 {
		d.Heading("Notes")
		d.Paragraph("%s", strings.Join(s.Notes, "\n"))
	}
	d.Paragraph("%s", s.Answer)
	facts := fmt.Sprintf("Protocol %d weighed %s, of which %s needed a verdict", s.Protocol, counted(s.Considered, "candidate"), grouped(s.Candidates))
	if s.Versions.Z3 != "" {
		facts += " (Z3 " + s.Versions.Z3 + ")"
	}
	if s.Command == "" {
		d.Paragraph("%s.", facts)
		return
	}
	d.Paragraph("%s. To repeat the run%s:", facts, release(s))
	d.Code(s.Command)
}

// release qualifies a command that only the program which made the run can repeat.
func release(s runs.Summary) string {
	if s.Protocol == falsify.Protocol {
		return ""
	}
	return " with lagrangia " + s.Versions.Lagrangia + ", and no later version"
}
