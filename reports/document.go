// Package reports turns results into tables, files and plots. It computes
// nothing: every figure that it shows was handed to it.
//
// What people read is built once, as a [Document] of headings, paragraphs, tables
// and code, and then written for a terminal, as Markdown or into the HTML page.
// A document holds plain text. Each writer escapes it for its own format, so
// names and code from users stay text everywhere. What programs read (JSON, CSV,
// JUnit XML, ITF) is written straight from the results.
package reports

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/internal/lists"
)

// Document is a report for people. The zero value is empty and ready for use.
type Document struct {
	blocks []block
}

type blockKind string

const (
	headingBlock   blockKind = "heading"
	paragraphBlock blockKind = "paragraph"
	codeBlock      blockKind = "code"
	tableBlock     blockKind = "table"
)

type block struct {
	Kind  blockKind
	Text  string
	Table table
}

// Heading starts a section.
func (d *Document) Heading(format string, args ...any) {
	d.blocks = append(d.blocks, block{Kind: headingBlock, Text: fmt.Sprintf(format, args...)})
}

// Paragraph adds prose, which is wrapped to fit. Newlines in it are kept.
func (d *Document) Paragraph(format string, args ...any) {
	d.blocks = append(d.blocks, block{Kind: paragraphBlock, Text: fmt.Sprintf(format, args...)})
}

// Code adds source text or a command. It is never wrapped, so it can be copied.
func (d *Document) Code(text string) {
	d.blocks = append(d.blocks, block{Kind: codeBlock, Text: text})
}

// Table adds a table, unless it has no rows. Each row has a cell for each
// heading. Columns of numbers are set flush right, and cells are wrapped to fit.
func (d *Document) Table(header []string, rows [][]string) {
	if len(rows) > 0 {
		d.blocks = append(d.blocks, block{Kind: tableBlock, Table: table{header, rows}})
	}
}

type table struct {
	Header []string
	Rows   [][]string
}

// Numeric tells for each column whether it holds only numbers and placeholders.
func (t table) Numeric() []bool {
	numeric := make([]bool, len(t.Header))
	for i := range numeric {
		numeric[i] = !slices.ContainsFunc(t.Rows, func(row []string) bool { return !isNumber(row[i]) })
	}
	return numeric
}

// byAlignment marks each column as one that is set flush left or flush right.
func byAlignment[Mark any](t table, left, right Mark) []Mark {
	return lists.Map(t.Numeric(), func(numeric bool) Mark { return map[bool]Mark{false: left, true: right}[numeric] })
}
