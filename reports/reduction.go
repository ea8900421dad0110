package reports

import (
	"fmt"
	"strings"

	"github.com/lagrangia/lagrangia/falsify/reduce"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// winnerName stands in a table where a file's name would.
const winnerName = "(the winner)"

// Reduction is what came of a search for the simplest right candidate.
type Reduction struct {
	Speck *ir.Speck
	reduce.Result
	Found bool // some candidate was proved, so there is a winner
}

func (r Reduction) candidate(e reduce.Entry) Candidate {
	return Candidate{Path: e.Candidate, Speck: r.Speck, Assessment: e.Assessment, Fault: e.Fault}
}

// MarshalJSON gives the keys of reduce. Its candidates have those of a result of verify.
func (r Reduction) MarshalJSON() ([]byte, error) {
	var winner any
	if r.Found {
		winner = append(r.candidate(r.Winner).members(), member{"source", r.Winner.Source})
	}
	return object{
		{"functional", r.Functional}, {"winner", winner}, {"start", r.candidate(r.Start)}, {"starts", lists.Map(r.Starts, r.candidate)},
		{"considered", r.Considered}, {"candidates", r.Candidates}, {"notes", append([]string{}, r.Notes...)},
		{"diff", r.Diff}, {"changed_lines", r.ChangedLines}, {"methods", append([]reduce.Method{}, r.Methods...)},
		{"edits", append([]reduce.Step{}, r.Mended...)},
	}.MarshalJSON()
}

// Document sets the winner beside the files from which the search began.
func (r Reduction) Document() *Document {
	var d Document
	rows := lists.Map(r.Starts, r.candidate)
	if !r.Found {
		d.scores(r.Functional, rows)
		for _, start := range rows {
			d.candidate(start)
		}
		d.Paragraph("No candidate was proved, so nothing was written.\n%s", strings.Join(r.Notes, "\n"))
		return &d
	}
	winner := r.candidate(r.Winner)
	winner.Path = winnerName
	if r.Methods == nil && r.Diff != "" {
		d.Code(r.Diff)
	}
	d.scores(r.Functional, append(rows, winner))
	d.steps(r.Mended)
	d.Table([]string{"method", "in the grammar"}, lists.Map(r.Methods, func(m reduce.Method) []string {
		switch {
		case m.Optimal:
			return []string{m.Name, "optimal"}
		case m.Bound > 0:
			return []string{m.Name, fmt.Sprintf("no body has fewer than %d tokens", m.Bound)}
		default:
			return []string{m.Name, "nothing was shown"}
		}
	}))
	d.Paragraph("The %s action went from %s to %s, after weighing %s.\n%s", r.Functional.Name,
		decimal(r.Start.Action), decimal(r.Winner.Action), counted(r.Considered, "candidate"), strings.Join(r.Notes, "\n"))
	return &d
}
