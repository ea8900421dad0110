package falsify

import (
	"fmt"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// mostDraws bounds the search for a pool's mutants, for a spec that few mutations break.
const mostDraws = 50 * poolSize

// pools draws the pool of every trial. A trial for which no candidate qualifies is not held.
func (s *study) pools() []filePool {
	s.readOwn()
	var pools []filePool
	for _, arm := range s.arms() {
		if s.focus == Dominance && arm == WithoutReference {
			continue // the other arm gives the ordering both of its starts
		}
		for number := range s.Trials {
			p := filePool{arm: arm, chance: s.chance.of(string(arm)).at(number)}
			if s.fill(&p); len(p.members) > 0 {
				pools = append(pools, p)
			}
		}
	}
	return pools
}

// readOwn takes in the user's pool, but for the files that are no candidates.
func (s *study) readOwn() {
	for _, source := range s.Pool {
		file, err := s.rejected.candidate(source)
		if err == nil && !s.ledger.Valid(file) {
			err = fmt.Errorf("%s: %s", source.Path, s.verdict(file).Reason)
		}
		if err != nil {
			s.result.Remarks = append(s.result.Remarks, "Not in the pool, being INVALID: "+err.Error())
			continue
		}
		s.own = append(s.own, file)
	}
}

func (s *study) fill(p *filePool) {
	offer := func(file *rust.File, mutations int) {
		qualifies := s.ledger.Valid(file) && (p.arm == WithReference || s.isWrong(file))
		if qualifies && len(p.members) < poolSize {
			p.members, p.mutations = append(p.members, file), append(p.mutations, mutations)
		}
	}
	if p.arm == WithReference {
		offer(s.reference, 0)
	}
	random := p.chance.of("pool").random()
	if len(s.Pool) > 0 {
		for _, i := range random.Perm(len(s.own)) {
			offer(s.own[i], 0)
		}
		return
	}
	for draws := 0; len(p.members) < poolSize && draws < mostDraws; draws++ {
		mutant := s.editor.Mutant(s.reference, random)
		offer(mutant.File, len(mutant.Applied))
	}
}

func (s *study) spread(landscape harness.Landscape, pools []filePool) Spread {
	var spread Spread
	for _, file := range slices.Concat(each(pools, func(p filePool) []*rust.File { return p.members })...) {
		bin := Bin{Action: binOf(s.score(landscape, file)), Count: 1}
		switch s.ledger.Verdict(file) {
		case verify.Proved:
			spread.Right = addBin(spread.Right, bin)
		case verify.Counterexample:
			spread.Wrong = addBin(spread.Wrong, bin)
		default:
			spread.Undecided++
		}
	}
	return spread
}

// binOf rounds an action down to a whole number of at most four significant digits.
func binOf(action float64) float64 {
	width := math.Pow(10, max(0, math.Floor(math.Log10(math.Abs(action)))-3))
	return math.Floor(action/width) * width
}

// mutationOutcomes applies each kind of mutation alone, at one random place of the reference.
func (s *study) mutationOutcomes() []MutationOutcome {
	if s.focus != "" {
		return nil
	}
	random := s.chance.of("mutations").random()
	var outcomes []MutationOutcome
	for _, mutation := range generators.Mutations() {
		sites := s.editor.Sites(mutation, s.reference)
		if sites.Len() == 0 {
			continue
		}
		verdict := s.ledger.Verdict(sites.At(random.IntN(sites.Len())))
		right, wrong := count(verdict == verify.Proved), count(verdict == verify.Counterexample)
		outcomes = append(outcomes, MutationOutcome{
			Name: mutation.Name, Preserving: mutation.Hint == generators.Preserving,
			Right: right, Wrong: wrong, Undecided: 1 - right - wrong,
		})
	}
	return outcomes
}
