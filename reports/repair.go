package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/falsify/reduce"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Repair is what came of a search for a patch.
type Repair struct {
	Speck *ir.Speck
	reduce.Repaired
	Found bool // the file was mended, or needed no mending
}

func (r Repair) start() Candidate { return Reduction{Speck: r.Speck}.candidate(r.Start) }

// MarshalJSON gives the keys of repair. The verdict is that of the source, or of the start where there is none.
func (r Repair) MarshalJSON() ([]byte, error) {
	verdict := r.Start.Verdict
	if r.Found {
		verdict = r.End.Verdict
	}
	return object{
		{"verdict", verdict}, {"source", r.End.Source}, {"diff", r.Diff}, {"changed_lines", r.ChangedLines}, {"compiled", r.End.Compiled},
		{"edits", append([]reduce.Step{}, r.Steps...)}, {"start", r.start()}, {"considered", r.Considered}, {"notes", append([]string{}, r.Notes...)},
	}.MarshalJSON()
}

// Document says what was wrong and what was done about it. The diff is not in it.
func (r Repair) Document() *Document {
	var d Document
	switch {
	case r.Start.Verdict == verify.Proved:
		d.Paragraph("%s is PROVED as it stands, so there is nothing to mend.", r.Start.Candidate)
	case r.Found:
		d.Paragraph("%s: %s.", r.Start.Candidate, r.Start.Reason)
		d.steps(r.Steps)
		d.Paragraph("With this patch, of %s, it is PROVED.", counted(r.ChangedLines, "changed line"))
	case r.Start.Verdict == verify.Counterexample:
		d.candidate(r.start())
		d.Paragraph("None of %s made it PROVED, so nothing was written.", counted(r.Considered, "edit"))
	default:
		d.candidate(r.start())
		d.Paragraph("Only a file with a counterexample can be mended, so nothing was written.")
	}
	if len(r.Notes) > 0 {
		d.Paragraph("%s", strings.Join(r.Notes, "\n"))
	}
	return &d
}

func (d *Document) steps(steps []reduce.Step) {
	d.Table([]string{"place", "in", "edit"}, lists.Map(steps, func(s reduce.Step) []string {
		return []string{fmt.Sprintf("%s:%d", s.File, s.Line), s.Item, s.What}
	}))
	if slices.ContainsFunc(steps, func(s reduce.Step) bool { return s.Rewritten }) {
		d.Paragraph("No smaller edit was found than to rewrite a method. Check what it did that the spec does not speak of, such as its errors and logs.")
	}
}
