package reduce

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

const (
	maxRounds = 100_000
	// maxTokens is the size of the largest file that gets a descent, whose time grows as its square.
	maxTokens = 20_000
	// breadth is the number of best starts that get a descent of their own.
	breadth = 5
	// repairBudget is in neighbourhoods. A descent among proved candidates has no
	// budget: each of its moves takes a level off a finite size.
	repairBudget = 20
)

type search struct {
	ctx     context.Context
	ledger  *harness.Ledger
	options Options
	editor  *generators.Editor
	notes   []string
}

// from descends from the best starts, which come in order of merit, and gives the proved ends.
func (s *search) from(speck *ir.Speck, starts []Entry) (ends []Entry, err error) {
	if s.editor, err = generators.NewEditor(speck); err != nil {
		return nil, err
	}
	quick := s.options.Verify
	quick.Searching = true
	verifier, err := verify.New(speck, quick)
	if err != nil {
		return nil, err
	}
	defer verifier.Close()
	judge, err := s.options.Wrap.Around(speck, verifier)
	if err != nil {
		return nil, err
	}
	s.ledger = harness.NewLedger(s.ctx, judge)

	repairing := starts[0].Verdict != verify.Proved
	for _, start := range starts[:min(breadth, len(starts))] {
		if start.Fault || start.Verdict == verify.Invalid || !repairing && start.Verdict != verify.Proved {
			continue
		}
		file := start.file.Formatted()
		if repairing {
			if s.isSearchable(start, file) {
				file = s.repair(file)
			}
			if s.ledger.Distance(file, 0) != 0 {
				continue
			}
		}
		proved := harness.Among{Functional: s.options.Formula, Right: true}
		end := Entry{Candidate: start.Candidate, file: thin(harness.Landscape{Ledger: s.ledger, Functional: proved}, file)}
		if s.isSearchable(start, end.file) {
			descent := s.descent(proved, end.file)
			descent.Evaluations = math.MaxInt
			end.file = descent.Run([]*rust.File{end.file}).Winner.Candidate
		}
		if end.Assessment, err = harness.Assess(s.ctx, judge, s.options.Formula, end.file); err != nil {
			return nil, err
		}
		ends = append(ends, end)
	}
	return ends, s.ledger.Err()
}

// isSearchable says whether a descent can begin at a file, and notes it if not.
func (s *search) isSearchable(start Entry, file *rust.File) bool {
	tokens := file.Metrics().Tokens
	if tokens > maxTokens {
		s.notes = append(s.notes, fmt.Sprintf("No descent was made from %s: it has %d tokens, and the limit is %d.", start.Candidate, tokens, maxTokens))
	}
	return tokens <= maxTokens
}

func (s *search) repair(file *rust.File) *rust.File {
	descent := s.descent(harness.Repaired(), file)
	descent.Neighbourhoods = repairBudget
	return descent.Run([]*rust.File{file}).Winner.Candidate
}

func (s *search) descent(functional harness.Functional, start *rust.File) harness.Descent[*rust.File, rust.ID] {
	keepingNames := func(file *rust.File) harness.Moves[*rust.File] {
		return s.editor.Neighbours(file).Filter(func(kind generators.MoveKind) bool { return !kind.Renames() })
	}
	return harness.Descent[*rust.File, rust.ID]{
		Space:  harness.Landscape{Ledger: s.ledger, Functional: functional, Neighbours: keepingNames},
		Random: rand.New(rand.NewPCG(s.options.Seed, start.ID().Uint64())),
		Rounds: s.options.Rounds,
	}
}
