package evidence

import (
	"context"
	"fmt"

	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// DefaultRadius is the distance of one replaced node.
const DefaultRadius = 2

// Policy says what the failures near a proposal mean for it.
type Policy struct {
	// Radius is the greatest tree edit distance at which a failure is similar.
	Radius int
	// RejectSimilar turns a proposal away for lying near a failure, although the fix
	// for a bug usually does. Without it, only a counterexample that fails on the proposal counts.
	RejectSimilar bool
}

// Validate checks that the radius is one that the index can search.
func (p Policy) Validate() error {
	if p.Radius < 0 || p.Radius > structure.MaxRadius {
		return fmt.Errorf("the distance for similar failures must lie between 0 and %d", structure.MaxRadius)
	}
	return nil
}

// NearFailure is the cause of the UNKNOWN that [Policy.RejectSimilar] gives. It is never stored.
const NearFailure verify.Cause = "similar"

// Similar is a known failure near a proposal.
type Similar struct {
	Distance int `json:"distance"`
	Entry
}

// Similar lists the known failures within the policy's radius of a file, the nearest first.
func (j *Judge) Similar(file *rust.File) ([]Similar, error) { return j.similar(j.propose(file)) }

func (j *Judge) similar(p proposal) ([]Similar, error) {
	similar := []Similar{}
	if p.Encoding == nil {
		return similar, nil
	}
	if err := j.catchUp(p.Nodes); err != nil {
		return nil, err
	}
	neighbours, err := j.index.Within(p.Encoding, j.policy.Radius)
	if err != nil {
		return nil, err
	}
	for _, neighbour := range neighbours {
		entries, err := j.store.Lookup(j.spec, neighbour.Hash)
		if err != nil {
			return nil, err
		}
		for i, entry := range entries {
			if isRepeat := i > 0 && entries[i-1].Matchings == entry.Matchings; entry.Failed() && !isRepeat {
				similar = append(similar, Similar{neighbour.Distance, entry})
			}
		}
	}
	return similar, nil
}

// catchUp gives the index the failures that it lacks, of the sizes that can lie within the radius.
func (j *Judge) catchUp(nodes int) error {
	for size := nodes - j.policy.Radius; size <= nodes+j.policy.Radius; size++ {
		failures, mark, err := j.store.failuresAfter(j.spec, size, j.marks[size])
		if err != nil {
			return err
		}
		for _, f := range failures {
			if err := j.index.Add(f.hash, f.encoding); err != nil {
				return err
			}
		}
		j.marks[size] = mark
	}
	return nil
}

func (j *Judge) rejectOutright(p proposal) (_ verify.Result, rejected bool, _ error) {
	if !j.policy.RejectSimilar {
		return verify.Result{}, false, nil
	}
	similar, err := j.similar(p)
	if len(similar) == 0 {
		return verify.Result{}, false, err
	}
	return rejection(similar[0]), true, nil
}

func rejection(nearest Similar) verify.Result {
	reason := fmt.Sprintf("it was not judged, since a known failure lies at distance %d", nearest.Distance)
	return verify.Result{Verdict: verify.Unknown, Cause: NearFailure, Reason: reason}
}

// Ground is what an [Answer] rests on.
type Ground string

// The grounds.
const (
	Untried  Ground = "untried"  // nothing: the proposal has to be judged
	Recalled Ground = "recalled" // the store holds its key
	Replayed Ground = "replayed" // the counterexample of a similar failure fails on it too
	Rejected Ground = "rejected" // a failure is similar, and the policy rejects for that alone
)

// Answer is what a store knows of a proposal.
type Answer struct {
	Hash   structure.Hash
	Ground Ground
	// Result speaks of the proposal itself. It is zero for one that is [Untried].
	Result  verify.Result
	Similar []Similar
}

// Discard reports whether the proposal is not worth judging, because it fails or the policy rejects it.
func (a Answer) Discard() bool { return a.Ground != Untried && a.Result.Verdict != verify.Proved }

// Confirm lets rustc correct what [Judge.Check] has recalled of a source, since a file of a known form
// can still differ in whether it compiles. It asks nothing about a file whose form is new.
func (j *Judge) Confirm(ctx context.Context, input harness.Input, answer Answer) (Answer, error) {
	entries, err := j.store.Lookup(j.spec, answer.Hash)
	if err != nil || len(entries) == 0 {
		return answer, err
	}
	result, err := harness.Revalidate(ctx, input, j.verifier, answer.Result)
	if result.Verdict == verify.Unknown && answer.Result.Verdict != verify.Unknown {
		return Answer{Hash: answer.Hash, Ground: Untried, Similar: answer.Similar}, err
	}
	if answer.Result = result; result.Verdict == verify.Invalid {
		answer.Ground = Recalled
	}
	return answer, err
}

// Check says what is known of a file. It asks no solver and records nothing.
// For text that is not Rust, pass the Text of the [rust.SyntaxError].
func (j *Judge) Check(ctx context.Context, file *rust.File) (Answer, error) {
	p := j.propose(file)
	similar, err := j.similar(p)
	if err != nil {
		return Answer{}, err
	}
	entry, found, err := j.recall(p, true)
	if err != nil {
		return Answer{}, err
	}
	if found {
		if result, confirmed, err := j.retell(ctx, entry, p); confirmed || err != nil {
			return Answer{p.Hash, Recalled, result, similar}, err
		}
	}
	for _, near := range similar {
		if near.Verdict != verify.Counterexample {
			continue
		}
		if result, fails := j.verifier.Replay(file, near.Calls); fails {
			return Answer{p.Hash, Replayed, result, similar}, nil
		}
	}
	if j.policy.RejectSimilar && len(similar) > 0 {
		return Answer{p.Hash, Rejected, rejection(similar[0]), similar}, nil
	}
	return Answer{Hash: p.Hash, Ground: Untried, Similar: similar}, nil
}
