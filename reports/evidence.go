package reports

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/corpus/evidence"
	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Hashes are the structural hashes of some files.
type Hashes struct {
	Hashes []FileHash `json:"hashes"`
}

// FileHash is one file's hash, or why it has none.
type FileHash struct {
	File  string         `json:"file"`
	Hash  structure.Hash `json:"hash,omitzero"`
	Error string         `json:"error,omitempty"`
}

// WriteText writes a line for each hash, as sha256sum does.
func (h Hashes) WriteText(w io.Writer) error {
	var text strings.Builder
	for _, row := range h.Hashes {
		if row.Error == "" {
			fmt.Fprintf(&text, "%s  %s\n", row.Hash, strings.ReplaceAll(Printable(row.File), "\n", " "))
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// TreeDiff is the way from one file's structure to another's.
type TreeDiff struct {
	From string `json:"from"`
	To   string `json:"to"`
	structure.Difference
}

// mostRows is the length past which a table stops being read.
const mostRows = 200

// Document gives the distance and a row for each edit.
func (t TreeDiff) Document() *Document {
	site := func(s *structure.Site) string {
		if s == nil {
			return absent
		}
		return strings.TrimSpace(fmt.Sprintf("%d:%d %s %.60s", s.Line, s.Column, s.Kind, s.Text))
	}
	var d Document
	d.Paragraph("Distance %d: %s from %s to %s.", t.Distance, counted(len(t.Edits), "edit"), t.From, t.To)
	d.Table([]string{"edit", "in the first", "in the second"}, lists.Map(t.Edits[:min(mostRows, len(t.Edits))], func(e structure.Edit) []string {
		return []string{string(e.Operation), site(e.From), site(e.To)}
	}))
	d.leftOut(len(t.Edits) - mostRows)
	return &d
}

func (d *Document) leftOut(rows int) {
	if rows > 0 {
		d.Paragraph("And %s more, which --json gives.", grouped(rows))
	}
}

// Recollection is what a store knows of one file.
type Recollection struct {
	Path   string
	Speck  *ir.Speck
	Radius int
	evidence.Answer
}

// MarshalJSON gives the keys of evidence check.
func (r Recollection) MarshalJSON() ([]byte, error) {
	members := object{
		{"file", r.Path}, {"speck", r.Speck.Name}, {"hash", r.Hash},
		{"known", r.Ground == evidence.Recalled}, {"ground", r.Ground}, {"discard", r.Discard()},
	}
	if result := r.Result; r.Ground != evidence.Untried {
		members = slices.Concat(members, object{
			{"verdict", result.Verdict}, {"depth", result.Depth}, {"upper_bound", result.UpperBound}, {"cause", result.Cause}, {"reason", result.Reason},
		}, Trace{Speck: r.Speck, Run: result.Trace}.members())
	}
	return append(members, member{"similar", r.Similar}).MarshalJSON()
}

// Document says why the file fails, if that is known, and lists the failures near it.
func (r Recollection) Document() *Document {
	var d Document
	if r.Discard() {
		d.candidate(Candidate{Path: r.Path, Speck: r.Speck, Assessment: harness.Assessment{Result: r.Result}})
	}
	switch {
	case r.Ground == evidence.Untried:
		d.Paragraph("%s has not been tried before.", r.Path)
	case r.Ground == evidence.Replayed:
		d.Paragraph("%s is new, but the counterexample of a similar failure fails on it too.", r.Path)
	case r.Ground == evidence.Rejected:
		d.Paragraph("%s is rejected for being similar to a failure. It may well be right.", r.Path)
	case r.Result.Verdict == verify.Proved:
		d.Paragraph("%s is known to be PROVED.", r.Path)
	default:
		d.Paragraph("%s is a known failure.", r.Path)
	}
	if len(r.Similar) > 0 {
		d.Heading("Failures within distance %d", r.Radius)
		d.Table([]string{"distance", "hash", "reason"}, lists.Map(r.Similar[:min(mostRows, len(r.Similar))], func(s evidence.Similar) []string {
			return []string{strconv.Itoa(s.Distance), short(s.Hash), cmp.Or(s.Reason, string(s.Verdict))}
		}))
		d.leftOut(len(r.Similar) - mostRows)
	}
	return &d
}

func short(hash structure.Hash) string { return hash.String()[:8] }

// Listing is what a store holds.
type Listing struct {
	Count   int              `json:"count"`
	Specs   []SpecTally      `json:"specs"`
	Entries []evidence.Entry `json:"entries"` // the first of them
}

// SpecTally counts the entries for one meaning of a speck.
type SpecTally struct {
	Spec     structure.Hash         `json:"spec"`
	Speck    string                 `json:"speck"`
	Verdicts map[verify.Verdict]int `json:"verdicts"`
}

// Add counts an entry, and lists it if it is to be shown. Entries must come in the order of their keys.
func (l *Listing) Add(entry evidence.Entry, shown bool) {
	if len(l.Specs) == 0 || l.Specs[len(l.Specs)-1].Spec != entry.Spec {
		l.Specs = append(l.Specs, SpecTally{entry.Spec, entry.Speck, map[verify.Verdict]int{}})
	}
	l.Specs[len(l.Specs)-1].Verdicts[entry.Verdict]++
	if l.Count++; shown {
		entry.Tree = evidence.Tree{}
		l.Entries = append(l.Entries, entry)
	}
}

// Document gives a row for each spec and for each entry that is shown.
func (l Listing) Document() *Document {
	var d Document
	d.Table([]string{"speck", "meaning", "proved", "counterexamples", "invalid"}, lists.Map(l.Specs, func(t SpecTally) []string {
		return []string{t.Speck, short(t.Spec), grouped(t.Verdicts[verify.Proved]), grouped(t.Verdicts[verify.Counterexample]), grouped(t.Verdicts[verify.Invalid])}
	}))
	d.Table([]string{"speck", "hash", "verdict", "depth", "reason"}, lists.Map(l.Entries, func(e evidence.Entry) []string {
		depth := absent
		if e.Verdict == verify.Counterexample {
			if depth = strconv.Itoa(e.Depth); e.AtLeast {
				depth += "+"
			}
		}
		return []string{e.Speck, short(e.Hash), string(e.Verdict), depth, e.Reason}
	}))
	d.Paragraph("Entries: %s, of which %s shown.", grouped(l.Count), grouped(len(l.Entries)))
	return &d
}

// Merger says which stores were joined into one.
type Merger struct {
	Store   string        `json:"store"`
	Sources []MergedStore `json:"sources"`
}

// MergedStore is a store that was read, with the number of its entries.
type MergedStore struct {
	File    string `json:"file"`
	Entries int    `json:"entries"`
}

// Document gives a row for each source.
func (m Merger) Document() *Document {
	var d Document
	d.Table([]string{"source", "entries"}, lists.Map(m.Sources, func(s MergedStore) []string { return []string{s.File, grouped(s.Entries)} }))
	d.Paragraph("Merged into %s.", m.Store)
	return &d
}
