package reduce

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/patch"
	"github.com/lagrangia/lagrangia/internal/rustgen/share"
	"github.com/lagrangia/lagrangia/internal/rustgen/tidy"
)

// bareEnds reduces a proved start with all the freedom that the spec allows. Comments go only if that was asked for,
// and not from a crate, whose files they mark.
func (s *session) bareEnds(start Entry) (ends []Entry, err error) {
	stages, err := s.bare(start.Candidate, start.file, start.Fields)
	if err != nil {
		return nil, err
	}
	for _, stage := range stages {
		end := Entry{Candidate: start.Candidate, start: start.start, file: stage.File, methods: stage.Methods, mended: start.mended}
		if (!s.options.Bare || start.start.input("").IsSplit()) && start.file.Source() != start.file.Formatted().Source() {
			text, _ := patch.Open(start.file).Write(stage.File.Root())
			if _, err = start.start.files(text); err == nil { // a module's file cannot be deleted
				end.file, err = rust.Parse([]byte(s.formatted(start.start, text)))
			}
			if err != nil {
				s.note("A candidate from %s was passed over: it could not be written into the text: %v", start.Candidate, err)
				continue
			}
		}
		end.Verdict, end.Action = verify.Proved, s.options.Formula.Action(proved{end.file}, math.Inf(1)) // until the referee has seen it
		ends = append(ends, end)
	}
	return ends, nil
}

// bare gives the stages of a bare reduction, the last first. An earlier one serves where rustc refuses a later.
// Fields are those that the file's verdict matched.
func (s *session) bare(name string, file *rust.File, fields []string) (stages []Least, err error) {
	editor, err := generators.NewEditor(s.speck)
	if err != nil {
		return nil, err
	}
	space := harness.Landscape{Ledger: s.ledger, Functional: harness.Among{Functional: s.options.Formula, Right: true}}
	space.Neighbours = func(file *rust.File) harness.Moves[*rust.File] {
		return editor.Neighbours(file).Filter(func(kind generators.MoveKind) bool { return !kind.Renames() })
	}
	if file = thin(space, file.Formatted()); !s.isSearchable(name, file) {
		return []Least{{File: file}}, nil
	}
	synthesis := s.synthesize(file, fields)
	var best *rust.File
	for _, from := range synthesis.blends(space) {
		descent := harness.Descent[*rust.File, rust.ID]{
			Space: space, Random: rand.New(rand.NewPCG(s.options.Seed, from.ID().Uint64())), Rounds: s.options.Rounds, Evaluations: math.MaxInt,
		}
		end := s.improved(space, descent.Run([]*rust.File{from}).Winner.Candidate, s.tidied)
		if best == nil || isBetter(space, end, best) {
			best = end
		}
	}
	least := synthesis.report(best)
	stages = []Least{least, {File: file}}
	least.File = s.improved(space, best, func(file *rust.File) []*rust.Node { return share.Edits(file.Root(), s.chart(file).machine) })
	return slices.Insert(stages, 0, least), s.ledger.Err()
}

func (s *session) tidied(file *rust.File) (roots []*rust.Node) {
	c := s.chart(file)
	for _, item := range c.Items {
		if item.IsFunction() && c.isOwn(item) && !item.IsTest() {
			for _, edited := range tidy.Edits(c.declarations.Survey(item.Owner, item.Node)) {
				roots = append(roots, file.Root().Replace(item.Path, edited))
			}
		}
	}
	return roots
}

// isBetter reports whether a file is right and a level below another, or on its level with fewer tokens.
func isBetter(space harness.Landscape, file, than *rust.File) bool {
	ceiling := space.Score(than, math.Inf(1)) - harness.Level
	if file.Metrics().Tokens < than.Metrics().Tokens {
		ceiling = math.Nextafter(ceiling+2*harness.Level, 0)
	}
	return space.Score(file, ceiling) <= ceiling && !math.IsInf(ceiling, 1)
}

// improved takes the best of some edits for as long as that is better.
func (s *session) improved(space harness.Landscape, file *rust.File, edits func(*rust.File) []*rust.Node) *rust.File {
	for {
		best := file
		for _, root := range edits(file) {
			if edited := rust.NewFile(root); isBetter(space, edited, best) {
				best = edited
			}
		}
		if best == file {
			return file
		}
		file = best
	}
}
