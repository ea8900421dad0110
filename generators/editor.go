package generators

import (
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/edits"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// Editor makes mutants and neighbours of the candidates of one spec. It caches the edits of the functions that it
// has seen lately, so it is not safe for concurrent use; what it returns never depends on that cache.
type Editor struct {
	edits *edits.Editor
}

// Moves is a list of edits of one file, which are built on demand:
//
//	Len() int                            the number of edits
//	At(i int) *rust.File                 the formatted file that one gives
//	Kind(i int) MoveKind                 its kind
//	Filter(func(MoveKind) bool) Moves    those of some kinds
//
// Their order depends only on the file and the spec. No two give the same file, and none gives the file itself.
// A Moves is safe for concurrent use.
type Moves = edits.List

// MoveKind is a sort of edit. It has a String, a Description, and Renames, which tells whether only a name changes.
type MoveKind = edits.Kind

// MoveKinds lists the kinds of move that a neighbourhood can hold.
func MoveKinds() []MoveKind { return edits.MoveKinds() }

// NewEditor returns an Editor for a speck. It fails where the speck has no Rust form.
func NewEditor(speck *ir.Speck) (*Editor, error) {
	vocabulary, err := emit.VocabularyOf(speck)
	if err != nil {
		return nil, err
	}
	return &Editor{edits: edits.NewEditor(speck.MachineName(), vocabulary)}, nil
}

// Neighbours returns every move from a file.
func (e *Editor) Neighbours(file *rust.File) Moves { return e.edits.Open(file).Moves() }

// Sites returns every way in which a mutation can be applied to a file.
func (e *Editor) Sites(m Mutation, file *rust.File) Moves {
	return e.edits.Open(file).Mutations(m.kinds...)
}
