package reports

import (
	_ "embed" // the page's template and style sheet
	"html/template"
	"io"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/runs"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
)

// page is what the template shows.
type page struct {
	runs.Summary
	Style      template.CSS
	Caveat     string
	Cards      []card
	Plots      []plot
	Cases      []falsifierCase
	Appendices []block
}

// card is the headline of one condition.
type card struct {
	Condition falsify.Condition
	Verdict   falsify.Verdict
	Question  string
}

type falsifierCase struct {
	falsify.Falsifier
	Exhibits []exhibit
}

type exhibit struct {
	falsify.Exhibit
	Diff  []diffLine
	Trace []block
}

type diffLine struct{ Class, Text string }

// WriteHTML writes a run as one page that needs no other file, no network and no script.
func WriteHTML(w io.Writer, s runs.Summary) error {
	layout, err := template.New("page").Funcs(template.FuncMap{
		"tone":      toneOf,
		"verdict":   func(v falsify.Verdict) tone { return toneOf(string(v)) },
		"printable": Printable, "grouped": grouped, "decimal": decimal, "counted": counted,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	var appendices Document
	appendices.Heading("Verdicts")
	appendices.conditions(s.Conditions)
	appendices.evidence(s.Report)
	appendices.sweep(s.Sweep)
	appendices.specs(s.Report)
	appendices.closing(s)
	return layout.Execute(w, page{
		Summary: s, Style: template.CSS(pageStyle), Caveat: caveat(s), Cards: cards(s.Conditions),
		Plots: []plot{
			intervalPlot(s.Conditions), spreadPlot(s.Report), curvePlot(s.Curves),
			sizePlot(s.Report), sweepPlot(s.Sweep), mutationPlot(s.Mutations),
		},
		Cases:      mapped(s.Falsifiers, caseOf),
		Appendices: appendices.blocks,
	})
}

func cards(findings map[falsify.Condition]falsify.Finding) []card {
	questions := map[falsify.Condition]string{
		falsify.Flatness:    "Does S have a slope to descend?",
		falsify.Selection:   "Are winners right more often than random draws?",
		falsify.Convergence: "Does descent end on the best right candidate?",
		falsify.Dominance:   "Does the best right candidate beat every wrong one?",
	}
	var cards []card
	for _, condition := range falsify.Conditions() {
		if finding, ok := findings[condition]; ok {
			cards = append(cards, card{condition, finding.Verdict, questions[condition]})
		}
	}
	return cards
}

func caseOf(f falsify.Falsifier) falsifierCase {
	specks, err := speckdl.Parse(f.SpecName, []byte(f.Spec))
	return falsifierCase{f, mapped(f.Candidates, func(candidate falsify.Exhibit) exhibit {
		var trace Document
		// A run folder may have been edited, and a trace can be spelt only in the types of its spec.
		if t := candidate.Result.Trace; t != nil && err == nil && len(specks) == 1 && fits(t, specks[0]) {
			trace.trace(Trace{Speck: specks[0], Run: t})
		} else if t != nil {
			trace.Paragraph("The recorded trace does not fit the recorded spec.")
		}
		return exhibit{candidate, diffLines(f.Reference, candidate.Source), trace.blocks}
	})}
}

// diffLines gives the hunks of a unified diff, without its header.
func diffLines(reference, candidate string) []diffLine {
	var lines []diffLine
	classes := map[byte]string{'+': "added", '-': "removed", '@': "hunk"}
	for line := range strings.Lines(string(diff.Diff("", []byte(reference), "", []byte(candidate)))) {
		if len(lines) > 0 || line[0] == '@' {
			lines = append(lines, diffLine{classes[line[0]], line})
		}
	}
	return lines
}
