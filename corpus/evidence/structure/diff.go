package structure

import (
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// Operation is what an edit does to one node.
type Operation string

// The operations. The children of a deleted node move up into its place; an inserted node may take some in.
const (
	Delete  Operation = "delete"  // costs 1
	Insert  Operation = "insert"  // costs 1
	Replace Operation = "replace" // costs 2
)

// Edit is one step from a file to another.
type Edit struct {
	Operation Operation `json:"operation"`
	From      *Site     `json:"from,omitempty"` // in the first file; nil for an insertion
	To        *Site     `json:"to,omitempty"`   // in the second; nil for a deletion
}

// Site is a node as it stands in its file.
type Site struct {
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Kind   string `json:"kind"`
	Text   string `json:"text"` // a leaf's text, or the node's own keywords and operators
}

// Difference is a cheapest way to turn one file's form into another's.
type Difference struct {
	Distance int    `json:"distance"`
	Edits    []Edit `json:"edits"` // in the order of the trees
}

// Diff compares the forms of two files. The only error is [ErrTooFar].
func Diff(from, to *rust.File) (Difference, error) {
	labels := alphabet{}
	a, sitesA := labels.traced(from)
	b, sitesB := labels.traced(to)
	distance, partners, err := align(a, b)
	if err != nil {
		return Difference{}, err
	}
	difference := Difference{Distance: distance, Edits: []Edit{}}
	next := 0
	insertUpTo := func(end int) {
		for ; next < end; next++ {
			difference.Edits = append(difference.Edits, Edit{Operation: Insert, To: &sitesB[next]})
		}
	}
	for i, j := range partners {
		if j < 0 {
			difference.Edits = append(difference.Edits, Edit{Operation: Delete, From: &sitesA[i]})
			continue
		}
		insertUpTo(j)
		if next++; a.labels[i] != b.labels[j] {
			difference.Edits = append(difference.Edits, Edit{Replace, &sitesA[i], &sitesB[j]})
		}
	}
	insertUpTo(b.len())
	return difference, nil
}

// traced gives a file's tree, and where each node stands. A node among a macro's arguments stands where the macro does.
func (a alphabet) traced(file *rust.File) (tree, []Site) {
	w := newWriter(file.Root(), nil)
	w.tracing = true
	w.run(nil)
	t, _ := a.decode(w.out) // it was written just now
	sites := make([]Site, len(w.origins))
	position := rust.Position{Line: 1, Column: 1}
	for i, n := range w.origins {
		if n.Position().Line > 0 {
			position = n.Position()
		}
		sites[i] = Site{Line: position.Line, Column: position.Column, Kind: n.Kind().String(), Text: n.Text()}
		if n != nil && n.Text() == "" {
			var tokens []string
			for token := range n.Parts() {
				if token != "" && token != "," {
					tokens = append(tokens, token)
				}
			}
			sites[i].Text = strings.Join(tokens, " ")
		}
	}
	return t, sites
}
