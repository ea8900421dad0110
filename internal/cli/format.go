package cli

import (
	"io"

	"github.com/lagrangia/lagrangia/internal/runs"
	"github.com/lagrangia/lagrangia/reports"
)

// format is a value of --format.
type format string

const (
	textFormat      format = "text"
	markdownFormat  format = "markdown"
	jsonFormat      format = "json"
	junitFormat     format = "junit"
	csvFormat       format = "csv"
	specsCSVFormat  format = "csv-specs"
	trialsCSVFormat format = "csv-trials"
	stepsCSVFormat  format = "csv-steps"
	htmlFormat      format = "html"
)

// writer writes a document as Markdown if that is the format, and otherwise for a terminal.
func (f format) writer(document func() *reports.Document) func(io.Writer) error {
	return func(w io.Writer) error {
		if f == markdownFormat {
			return document().WriteMarkdown(w)
		}
		return document().WriteTerminal(w)
	}
}

// runFormatFlag belongs to every command that answers with the report on a run.
type runFormatFlag struct {
	Format format `enum:"text,markdown,csv,csv-specs,csv-trials,csv-steps,json,junit,html" default:"text" placeholder:"NAME" help:"One of text, markdown, html, json, junit, csv, csv-specs, csv-trials and csv-steps."`
}

// runWriter writes the report on a run in this format.
func (f format) runWriter(summary runs.Summary) func(io.Writer) error {
	write, ok := map[format]func(io.Writer, runs.Summary) error{
		jsonFormat:      func(w io.Writer, s runs.Summary) error { return reports.WriteJSON(w, s) },
		junitFormat:     reports.WriteRunJUnit,
		csvFormat:       reports.WriteConditionsCSV,
		specsCSVFormat:  reports.WriteSpecsCSV,
		trialsCSVFormat: reports.WriteTrialsCSV,
		stepsCSVFormat:  reports.WriteStepsCSV,
		htmlFormat:      reports.WriteHTML,
	}[f]
	if !ok {
		return f.writer(func() *reports.Document { return reports.Run(summary) })
	}
	return func(w io.Writer) error { return write(w, summary) }
}
