package reports

import (
	_ "embed" // the page's template and style sheet
	"html/template"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/lists"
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
	Style   template.CSS
	Caveat  string
	Release string // qualifies the commands
	Study   []block
	Asked   []asking
	Terms   []glossed
	Figures []figure
	Cases   []falsifierCase
	Tables  []block
}

// asking is a question with a card for each of its conditions.
type asking struct {
	falsify.Question
	Cards []card
}

type card struct {
	Condition falsify.Condition
	falsify.Finding
	HasFalsifier bool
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
		"isStudy": isStudy, "firstCell": firstCell,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	var study, tables Document
	if s.Effect != "" {
		if !isStudy(s.Report) {
			study.Heading("%s", s.Effect)
		}
		study.study(s.Report, math.MaxInt)
	}
	tables.verdicts(s.Report)
	tables.evidence(s.Report)
	tables.sweep(s.Report)
	tables.specs(s.Report, math.MaxInt)
	tables.closing(s)
	return layout.Execute(w, page{
		Summary: s, Style: template.CSS(pageStyle), Caveat: caveat(s), Release: release(s), Study: study.blocks,
		Asked: lists.Map(s.Questions, func(q falsify.Question) asking { return askingOf(s.Report, q) }),
		Terms: terms(s.Report), Figures: figuresOf(s.Report), Cases: lists.Map(s.Falsifiers, caseOf), Tables: tables.blocks,
	})
}

func askingOf(r falsify.Report, q falsify.Question) asking {
	findings, falsifiers := r.Conditions, r.Falsifiers
	if q.Name == falsify.AsPublished && r.AsPublished != nil {
		findings, falsifiers = r.AsPublished.Conditions, nil
	}
	return asking{q, lists.Map(q.Conditions, func(c falsify.Condition) card {
		return card{c, findings[c], slices.ContainsFunc(falsifiers, func(f falsify.Falsifier) bool { return f.Condition == c })}
	})}
}

func caseOf(f falsify.Falsifier) falsifierCase {
	specks, err := speckdl.Parse(f.SpecName, []byte(f.Spec))
	return falsifierCase{f, lists.Map(f.Candidates, func(candidate falsify.Exhibit) exhibit {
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
