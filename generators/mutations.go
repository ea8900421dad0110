package generators

import (
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/edits"
)

// Hint says what a mutation is meant to do to a candidate's behaviour.
type Hint string

// The hints. A breaking mutation may well leave a candidate right, as when it drops a guard that cannot fail.
const (
	Preserving Hint = "preserving"
	Breaking   Hint = "breaking"
)

// Mutation is a way to change a candidate. Editor.Sites lists where it applies, and applies it.
type Mutation struct {
	Name        string
	Hint        Hint
	Description string
	// Apply makes a mutation of your own. It returns the file as mutated at each place where that is possible, and must be pure.
	Apply func(*rust.File) []*rust.File
	kinds []edits.Kind
}

// at applies the mutation at the place that choose picks, or returns nil if there is none.
func (m Mutation) at(file *rust.File, opened *edits.Candidate, choose func(places int) int) *rust.File {
	if m.Apply != nil {
		if mutants := m.Apply(file); len(mutants) > 0 {
			return mutants[choose(len(mutants))].Formatted()
		}
	} else if sites := opened.Mutations(m.kinds...); sites.Len() > 0 {
		return sites.At(choose(sites.Len()))
	}
	return nil
}

// Mutations returns the table of mutations.
func Mutations() []Mutation {
	like := func(hint Hint, kind edits.Kind) Mutation {
		return Mutation{kind.String(), hint, kind.Description(), nil, []edits.Kind{kind}}
	}
	return []Mutation{
		{"rename", Preserving, "renames a field, a parameter or a local", nil, []edits.Kind{edits.RenameField, edits.RenameLocal}},
		like(Preserving, edits.ReorderFields),
		like(Preserving, edits.AddRedundantAssignment),
		like(Preserving, edits.RemoveRedundantAssignment),
		like(Preserving, edits.ExtractHelper),
		like(Preserving, edits.InlineHelper),
		like(Preserving, edits.MergeGuards),
		like(Preserving, edits.SplitGuard),
		{"remove-dead-item", Preserving, "deletes an item that no action needs", nil, []edits.Kind{edits.RemoveItem}},
		like(Breaking, edits.DropGuard),
		like(Breaking, edits.InsertGuard),
		like(Breaking, edits.NegateGuard),
		like(Breaking, edits.ChangeOperator),
		like(Breaking, edits.ChangeConstant),
		like(Breaking, edits.ChangeInitialValue),
		like(Breaking, edits.DropStatement),
		like(Breaking, edits.InsertStatement),
		like(Breaking, edits.SwapStatements),
		like(Breaking, edits.Gut),
	}
}
