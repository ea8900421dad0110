package falsify

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// Plugins add to the built-in tables. A search or a set of moves is then chosen by its name, in
// the settings or as a factor; mutations join every pool, and conditions every report.
// Their functions must be pure, and safe for concurrent use.
type Plugins struct {
	Searches   []Search
	Moves      []MoveSet
	Mutations  []generators.Mutation
	Conditions []Test
}

// Search is a search among Rust files.
type Search = harness.Search[*rust.File, rust.ID]

// Searcher is what a [Search] works with.
type Searcher = harness.Searcher[*rust.File, rust.ID]

const defaultSearch = "restart"

func (s Settings) searches() []Search {
	return append(harness.Searches[*rust.File, rust.ID](s.Rounds), s.Plugins.Searches...)
}

func (s Settings) searchNames() []string {
	return each(s.searches(), func(s Search) string { return s.Name })
}

func (s Settings) search() Search {
	name := cmp.Or(s.Search, defaultSearch)
	return Search{Name: name, Run: find(s.searches(), func(s Search) bool { return s.Name == name }).Run}
}

// MoveSet is a way to make the neighbours of a candidate.
type MoveSet struct {
	Name string
	// AnswerKey says that the moves can copy from the spec, which every report then says too.
	AnswerKey bool
	// For readies the moves for one spec, on one goroutine.
	For func(*ir.Speck) (Neighbourhood, error)
}

// Neighbourhood makes the moves of one spec's candidates.
type Neighbourhood struct {
	All func(*rust.File) harness.Moves[*rust.File]
	// One is optional. It makes one random move without listing them all, or gives nil if there is none.
	One func(*rust.File, *rand.Rand) *rust.File
}

// The built-in sets of moves.
const (
	LocalMoves = "local" // see only the candidate
	AllMoves   = "all"   // may also paste the spec's own guards and assignments
)

func (s Settings) moveSets() []MoveSet {
	edits := func(editorOf func(*ir.Speck) (*generators.Editor, error)) func(*ir.Speck) (Neighbourhood, error) {
		return func(speck *ir.Speck) (Neighbourhood, error) {
			editor, err := editorOf(speck)
			return Neighbourhood{func(file *rust.File) harness.Moves[*rust.File] { return editor.Neighbours(file) }, editor.Neighbour}, err
		}
	}
	sets := []MoveSet{
		{Name: LocalMoves, For: edits(generators.NewLocalEditor)},
		{Name: AllMoves, AnswerKey: true, For: edits(generators.NewEditor)},
	}
	if s.Answers != "" {
		sets = append(sets, MoveSet{Name: ProposedMoves, AnswerKey: true}) // the examination makes them, since they need verdicts
	}
	return append(sets, s.Plugins.Moves...)
}

func (s Settings) moves() MoveSet {
	name := cmp.Or(s.Moves, LocalMoves)
	moves := find(s.moveSets(), func(m MoveSet) bool { return m.Name == name })
	moves.Name = name
	return moves
}

// plainName is a name that can be a folder's, and a key in any format.
var plainName = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

func (p Plugins) validate() error {
	var problems []error
	admit := func(kind string, taken *[]string, name string, complete bool) {
		if !complete || !plainName.MatchString(name) || slices.Contains(*taken, name) {
			problems = append(problems, fmt.Errorf("the %s %q needs its function, and a name of its own in lower case", kind, name))
		}
		*taken = append(*taken, name)
	}
	taken := Settings{}.searchNames()
	for _, search := range p.Searches {
		admit("search", &taken, search.Name, search.Run != nil)
	}
	taken = []string{LocalMoves, AllMoves, ProposedMoves}
	for _, moves := range p.Moves {
		admit("set of moves", &taken, moves.Name, moves.For != nil)
	}
	taken = each(generators.Mutations(), func(m generators.Mutation) string { return m.Name })
	for _, mutation := range p.Mutations {
		admit("mutation", &taken, mutation.Name, mutation.Apply != nil)
	}
	taken = each(tests, func(t Test) string { return string(t.Name) })
	for _, test := range p.Conditions {
		admit("condition", &taken, string(test.Name), (test.Trial != nil) != (test.Spec != nil))
		if inRange := test.Bar > 0 && test.Bar < 1; !inRange && (test.Bar != 0 || test.Trial != nil) {
			problems = append(problems, fmt.Errorf("the condition %q needs a bar between 0 and 1", test.Name))
		}
	}
	return errors.Join(problems...)
}
