// Package reduce makes an implementation of a speck simpler, or mends a wrong one.
//
// [Run] descends among proved candidates alone, so no score can lead it to a wrong one. By default it changes one file
// in place, by edits that no caller can observe; a bare reduction may do anything that the spec allows, and ends by
// synthesising each method. [Repair] looks for the smallest edit that makes a file right. No edit renames anything.
//
// Whatever a search believes, its result is parsed again from its text, proved by a verifier that took no part in
// the search, and checked by rustc before it is returned.
package reduce

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

const maxRounds = 100_000

// ErrNoneProved says that no start is proved, and that none could be repaired.
var ErrNoneProved = errors.New("no proved candidate was found")

// Options steer a reduction. Start from [DefaultOptions].
type Options struct {
	Formula harness.Formula
	// Rounds is the length of a descent's first phase. With 0 there is no descent
	// at all, only a choice among the starts.
	Rounds int
	Seed   uint64
	// Bare frees a reduction from keeping what the spec does not speak of.
	Bare bool
	// Verify has the solver, the profile and the binding. A start that was loaded brings its own settings.
	Verify verify.Options
	Wrap   harness.Wrapper // stands between the search and its verifier
}

// DefaultOptions reduce by the repaired action, which counts tokens and so also
// rewards a simplification within a line.
func DefaultOptions() Options { return Options{Formula: harness.Repaired(), Rounds: 3, Seed: 1} }

// Start is a file to start from.
type Start struct {
	Name   string
	Source []byte
	Err    error // why there is no source

	loaded *harness.Input
}

// StartOf gives the start for a file or a crate that has been loaded.
func StartOf(input harness.Input) Start {
	return Start{Name: input.Name, Source: []byte(input.Text), Err: input.Err, loaded: &input}
}

// input gives the start with a text of its own, or an edit of that.
func (s Start) input(text string) harness.Input {
	if s.loaded == nil {
		return harness.NewInput(s.Name, text)
	}
	input := *s.loaded
	input.Text = text
	return input
}

// Entry is a candidate with its verdict and its action.
type Entry struct {
	Candidate string `json:"candidate"` // the start that it is, or descends from
	harness.Assessment
	Source string `json:"source,omitempty"` // set for the winner
	// Fault says that it could not be read or is past a limit, for the assessment's reason.
	Fault bool `json:"fault,omitempty"`

	file    *rust.File // nil if it does not parse
	start   Start
	methods []Method
	mended  []Step
}

// Result is the outcome of a reduction.
type Result struct {
	Functional harness.Formula `json:"functional"`
	Starts     []Entry         `json:"starts"` // in the order given
	Start      Entry           `json:"start"`  // the best of them: a proved one, if there is any
	Winner     Entry           `json:"winner,omitzero"`
	Patch                      // from the winner's start to the winner
	// Methods says what synthesis showed, in a bare reduction. Mended lists the edits that made a wrong start right.
	Methods    []Method `json:"methods"`
	Mended     []Step   `json:"mended"`
	Considered int      `json:"considered"` // distinct candidates that the search weighed
	Candidates int      `json:"candidates"` // those that needed a verdict
	Notes      []string `json:"notes"`      // such as that there was no rustc to ask
}

// Run gives the proved candidate of least action that it can reach from the
// starts, or from the reference if there are none. With [ErrNoneProved] the
// result is complete but for its winner.
func Run(ctx context.Context, speck *ir.Speck, starts []Start, options Options) (Result, error) {
	if err := options.Formula.Validate(); err != nil {
		return Result{}, err
	}
	if options.Rounds < 0 || options.Rounds > maxRounds {
		return Result{}, fmt.Errorf("--rounds must lie between 0 and %d", maxRounds)
	}
	given := len(starts)
	if len(starts) == 0 {
		reference, err := emit.ReferenceFor(speck, options.Verify.Profile)
		if err != nil {
			return Result{}, err
		}
		starts = []Start{{Name: "reference", Source: []byte(reference.Source())}}
	}
	s, err := newSession(ctx, speck, options, starts...)
	if err != nil {
		return Result{}, err
	}
	defer s.close()
	judge, err := options.Wrap.Around(speck, s.referee)
	if err != nil {
		return Result{}, err
	}

	result := Result{Functional: options.Formula, Starts: make([]Entry, len(starts))}
	for i, start := range starts {
		if result.Starts[i], err = s.assess(judge, start, string(start.Source)); err != nil {
			return Result{}, err
		}
	}
	finalists := slices.SortedStableFunc(slices.Values(result.Starts), byMerit)
	result.Start = finalists[0]
	// A file that could not be read, perhaps for a slip in its name, does not make several of one.
	keeping := !options.Bare && given > 0 && (given == 1 || !slices.ContainsFunc(finalists[1:], func(e Entry) bool { return !e.Fault }))
	if options.Rounds > 0 {
		if finalists, err = s.search(finalists, keeping); err != nil {
			return Result{}, err
		}
	}
	err = s.crown(&result, finalists)
	result.Considered, result.Candidates = s.ledger.Considered()+s.considered, s.ledger.Judged()+s.judged
	result.Notes = append([]string{}, s.notes...)
	return result, err
}

// breadth is the number of best starts that get a descent of their own.
const breadth = 5

// search descends from the best starts, which come in order of merit, and gives them and their ends in that order.
func (s *session) search(starts []Entry, keeping bool) (finalists []Entry, err error) {
	repairing := starts[0].Verdict != verify.Proved
	finalists = slices.Clone(starts) // first among equals, so that nothing changes unless something was gained
	for _, start := range starts[:min(breadth, len(starts))] {
		if repairing && start.Verdict == verify.Counterexample {
			if start, err = s.repair(start); err != nil {
				return nil, err
			}
			finalists = append(finalists, start)
		}
		if start.Verdict != verify.Proved {
			continue
		}
		if keeping {
			end, err := s.keep(start)
			return []Entry{end}, cmp.Or(err, s.ledger.Err())
		}
		ends, err := s.bareEnds(start)
		if err != nil {
			return nil, err
		}
		finalists = append(finalists, ends...)
	}
	slices.SortStableFunc(finalists, byMerit)
	return finalists, s.ledger.Err()
}

// byMerit puts proved candidates first and those that are not programs last, each kind by ascending action.
func byMerit(a, b Entry) int {
	return cmp.Or(cmp.Compare(a.standing(), b.standing()), cmp.Compare(a.Action, b.Action))
}

func (e Entry) standing() int {
	if e.Fault || e.Verdict == verify.Invalid {
		return 2
	}
	return min(e.Distance(), 1)
}

// crown makes the first finalist that the referee and rustc both accept the winner.
func (s *session) crown(r *Result, finalists []Entry) error {
	for _, finalist := range finalists {
		if finalist.Verdict != verify.Proved {
			break
		}
		entry, err := s.assess(s.referee, finalist.start, finalist.file.Source())
		if err != nil {
			return err
		}
		if entry.Verdict != verify.Proved {
			s.note("A candidate from %s was passed over: judged again, it is %s: %s", entry.Candidate, entry.Verdict, entry.Reason)
			continue
		}
		if !entry.Compiled {
			s.note("rustc has not type-checked the winner: %s", entry.NotCompiled)
		}
		r.Patch, entry.Source, err = patchOf(entry)
		r.Winner, r.Methods, r.Mended = entry, finalist.methods, finalist.mended
		return err
	}
	return ErrNoneProved
}
