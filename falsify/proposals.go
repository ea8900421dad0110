package falsify

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/proposer"
)

// Proposer is a program that supplies the answers which [Settings.Answers] lacks. Its command is no
// setting, so that neither a study's file nor a run's folder can make the harness start a program.
type Proposer = proposer.Program

// ProposedMoves are a proposer's answers to a parent and its counterexample.
const ProposedMoves = "proposer"

// movesWanted is the number of neighbours that a proposer is asked for.
const movesWanted = 5

// proposals is an examination's conversation with the proposer.
type proposals struct {
	proposer.Session
	moves map[rust.ID]proposedMoves
	// missed counts the times that moves were wanted and the proposer had failed to give them.
	missed int
}

type proposedMoves struct {
	files  harness.Listed[*rust.File]
	failed bool
}

// propose gives the proposer's candidates, which rustc has then seen, or says why there are none.
func (s *examination) propose(count int, parent *proposer.Parent) (sources []SourceFile, failure string) {
	answer, err := s.proposals.Ask(s.ctx, proposer.Request{Spec: s.text, Count: count, Parent: parent})
	s.fail(err)
	for i, text := range answer.Candidates {
		source := SourceFile{fmt.Sprintf("candidate %d for %s", i+1, s.speck.Name), text}
		if err := source.fits(); err != nil {
			return nil, err.Error()
		}
		sources = append(sources, source)
	}
	s.rejected, err = askRustc(s.ctx, Settings{Pool: sources, Edition: s.Edition}, 1)
	s.fail(err)
	return sources, answer.Failure
}

func (s *examination) proposedNeighbours(parent *rust.File) harness.Moves[*rust.File] {
	moves := remember(s.proposals.moves, parent.ID(), func() (moves proposedMoves) {
		result := s.judged(parent)
		if s.halted() {
			return moves
		}
		told := proposer.Parent{Source: parent.Source(), Verdict: string(result.Verdict), Reason: result.Reason}
		if result.Trace != nil {
			told.Counterexample = each(result.Trace.Calls(), s.speck.FormatCall)
		}
		sources, failure := s.propose(movesWanted, &told)
		remark := fmt.Sprintf("The proposer failed on %s, which cost the trials that waited for it: %s.", s.speck.Name, failure)
		if moves.failed = failure != ""; moves.failed && !slices.Contains(s.result.Remarks, remark) {
			s.result.Remarks = append(s.result.Remarks, remark)
		}
		for _, source := range sources {
			if file, err := s.rejected.candidate(source); err == nil && file.ID() != parent.ID() {
				moves.files = append(moves.files, file)
			}
		}
		return moves
	})
	s.proposals.missed += count(moves.failed)
	return moves.files
}
