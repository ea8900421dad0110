package generators

import (
	"math/rand/v2"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/edits"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// Editor makes mutants and neighbours of the candidates of one spec. It caches the edits of the functions that it
// has seen lately, so it is not safe for concurrent use; what it returns never depends on that cache.
type Editor struct {
	edits *edits.Editor
	added []Mutation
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

// NewLocalEditor returns an Editor whose moves see only the candidate. Those of [NewEditor] may also paste the spec's
// own guards, assignments and constants.
func NewLocalEditor(speck *ir.Speck) (*Editor, error) {
	vocabulary, err := emit.VocabularyOf(speck)
	if err != nil {
		return nil, err
	}
	return &Editor{edits: edits.NewLocalEditor(speck.MachineName(), vocabulary)}, nil
}

// Neighbour makes one random move, much faster than listing them all: it draws a method or the list of items, a kind of
// move, and a place. It returns nil if there is no move.
func (e *Editor) Neighbour(file *rust.File, random *rand.Rand) *rust.File {
	return e.edits.Open(file).Draw(random)
}

// Neighbours returns every move from a file.
func (e *Editor) Neighbours(file *rust.File) Moves { return e.edits.Open(file).Moves() }

// Sites returns every way in which a built-in mutation can be applied to a file.
func (e *Editor) Sites(m Mutation, file *rust.File) Moves {
	return e.edits.Open(file).Mutations(m.kinds...)
}

// AddMutations makes the editor's mutants draw from these mutations too. Each must have an Apply.
func (e *Editor) AddMutations(mutations ...Mutation) { e.added = append(e.added, mutations...) }

// Mutations returns the built-in mutations, and then those that were added.
func (e *Editor) Mutations() []Mutation { return append(Mutations(), e.added...) }

// Mutate applies a mutation, built in or not, at a uniformly drawn place. It returns nil if there is none.
func (e *Editor) Mutate(m Mutation, file *rust.File, random *rand.Rand) *rust.File {
	return m.at(file, e.edits.Open(file), random.IntN)
}
