// Package reduce searches for the simplest right implementation of a speck.
//
// It descends among proved candidates alone, so no score can lead it to a wrong
// one. Where none of the starts is proved it first tries to repair them, by
// descending on the repaired action. No move renames anything. Whatever the
// search believes, the winner is parsed again from its text, proved by a verifier
// that took no part in the search, and type-checked by rustc before it is returned.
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

// ErrNoneProved says that no start is proved, and that none could be repaired.
var ErrNoneProved = errors.New("no proved candidate was found")

// Options steer a reduction. Start from [DefaultOptions].
type Options struct {
	Formula harness.Formula
	// Rounds is the length of a descent's first phase. With 0 there is no descent
	// at all, only a choice among the starts.
	Rounds int
	Seed   uint64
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
}

// Entry is a candidate with its verdict and its action.
type Entry struct {
	Candidate string `json:"candidate"` // the start that it is, or descends from
	harness.Assessment
	Source string `json:"source,omitempty"` // set for the winner
	// Fault says that it could not be read or is past a limit, for the assessment's reason.
	Fault bool `json:"fault,omitempty"`

	file *rust.File // nil if it does not parse
}

// Result is the outcome of a reduction.
type Result struct {
	Functional harness.Formula `json:"functional"`
	Starts     []Entry         `json:"starts"` // in the order given
	Start      Entry           `json:"start"`  // the best of them: a proved one, if there is any
	Winner     Entry           `json:"winner,omitzero"`
	Considered int             `json:"considered"` // distinct candidates that the search weighed
	Candidates int             `json:"candidates"` // those that needed a verdict
	Notes      []string        `json:"notes"`      // such as that there was no rustc to ask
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
	if len(starts) == 0 {
		reference, err := emit.ReferenceFor(speck, options.Verify.Profile)
		if err != nil {
			return Result{}, err
		}
		starts = []Start{{Name: "reference", Source: []byte(reference.Source())}}
	}
	verifier, err := verify.New(speck, options.Verify)
	if err != nil {
		return Result{}, err
	}
	defer verifier.Close()
	judge, err := options.Wrap.Around(speck, verifier)
	if err != nil {
		return Result{}, err
	}

	result := Result{Functional: options.Formula, Starts: make([]Entry, len(starts)), Notes: []string{}}
	for i, start := range starts {
		if result.Starts[i], err = assess(ctx, judge, options.Formula, start); err != nil {
			return Result{}, err
		}
	}
	finalists := slices.SortedStableFunc(slices.Values(result.Starts), byMerit)
	result.Start = finalists[0]
	if options.Rounds > 0 {
		s := search{ctx: ctx, options: options}
		ends, err := s.from(speck, finalists)
		if err != nil {
			return Result{}, err
		}
		result.Notes = append(result.Notes, s.notes...)
		result.Considered, result.Candidates = s.ledger.Considered(), s.ledger.Judged()
		// A start comes first among equals, so that a file keeps its comments unless something was gained.
		finalists = slices.SortedStableFunc(slices.Values(append(finalists, ends...)), byMerit)
	}
	err = result.crown(ctx, verifier, finalists)
	return result, err
}

func assess(ctx context.Context, judge harness.Judge, formula harness.Formula, start Start) (Entry, error) {
	refused := func(why error) (Entry, error) {
		return Entry{Candidate: start.Name, Fault: true, Assessment: harness.AssessUndecided(formula, nil, harness.Refusal(why))}, nil
	}
	if start.Err != nil {
		return refused(start.Err)
	}
	file, assessment, err := harness.AssessSource(ctx, judge, formula, start.Source)
	if _, isPastLimit := errors.AsType[*rust.LimitError](err); isPastLimit {
		return refused(err)
	} else if err != nil {
		return Entry{}, fmt.Errorf("%s: %w", start.Name, err)
	}
	return Entry{Candidate: start.Name, Assessment: assessment, file: file}, nil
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
func (r *Result) crown(ctx context.Context, referee *verify.Verifier, finalists []Entry) error {
	for _, finalist := range finalists {
		if finalist.Verdict != verify.Proved {
			break
		}
		source := finalist.file.Source()
		entry, err := assess(ctx, referee, r.Functional, Start{Name: finalist.Candidate, Source: []byte(source)})
		if err != nil {
			return err
		}
		if entry.Verdict != verify.Proved {
			r.Notes = append(r.Notes, fmt.Sprintf("A candidate from %s was passed over: judged again, it is %s: %s", entry.Candidate, entry.Verdict, entry.Reason))
			continue
		}
		if !entry.Compiled {
			r.Notes = append(r.Notes, "rustc has not type-checked the winner: "+entry.NotCompiled)
		}
		entry.Source = source
		r.Winner = entry
		return nil
	}
	return ErrNoneProved
}
