package falsify

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Arm says what a trial's pool holds.
type Arm string

// The arms.
const (
	WithReference    Arm = "with-reference"    // the reference and its mutants
	WithoutReference Arm = "without-reference" // only mutants shown to be wrong
	Far              Arm = "far"               // wrong mutants of many mutations
	GivenPool        Arm = "given"             // the user's candidates as they are, invalid ones included
)

// recipe says how an arm's pool is drawn.
type recipe struct {
	arm                  Arm
	reference, wrongOnly bool
	// fewest and most bound a mutant's mutations, and breaking is the least number of breaking ones.
	fewest, most, breaking int
}

var recipes = []recipe{
	{arm: WithReference, reference: true, fewest: 1, most: generators.MaxMutations},
	{arm: WithoutReference, wrongOnly: true, fewest: 1, most: generators.MaxMutations},
	{arm: Far, wrongOnly: true, fewest: 5, most: 10, breaking: 3},
	{arm: GivenPool},
}

// Arms lists the arms in the order of a report.
func Arms() []Arm { return each(recipes, func(r recipe) Arm { return r.arm }) }

func (a Arm) recipe() recipe { return find(recipes, func(r recipe) bool { return r.arm == a }) }

func (s Settings) arms() []Arm {
	switch {
	case len(s.Arms) > 0:
		return where(Arms(), func(arm Arm) bool { return slices.Contains(s.Arms, arm) })
	case s.Control != NoControl:
		return []Arm{WithReference}
	case len(s.Pool)+len(s.Pools) > 0 && s.Protocol != 1, s.Answers != "" && s.Moves != ProposedMoves:
		return []Arm{GivenPool}
	default:
		return []Arm{WithReference, WithoutReference}
	}
}

// mostDraws bounds the search for a pool's mutants, for a spec that few mutations break.
const mostDraws = 50 * poolSize

// poolsOf gives the pool of every trial in some arms. A trial for which no candidate qualifies is not held.
func (s *examination) poolsOf(arms ...Arm) []filePool {
	var pools []filePool
	for _, arm := range arms {
		pools = append(pools, remember(s.pools, arm, func() []filePool { return s.draw(arm) })...)
	}
	return pools
}

func (s *examination) draw(arm Arm) []filePool {
	var pools []filePool
	for _, seed := range s.seeds() {
		for number := 0; number < s.Trials && !s.halted(); number++ {
			// Chance follows the spec and not its index, so a saved spec replays its trials on its own.
			p := filePool{arm: arm, seed: seed, number: number, chance: chanceOf(seed).of(s.text).of(string(arm)).at(number)}
			if s.fill(&p, p.chance.of("pool").random()); len(p.members) > 0 {
				var digest chance
				for _, member := range p.members {
					digest = digest.of(member.ID().String())
				}
				p.digest = fmt.Sprintf("%016x", digest.number())
				pools = append(pools, p)
			}
		}
	}
	s.fail(s.renewEditor()) // the mutants that it has cached are of no use to the trials
	return pools
}

func (s *examination) renewEditor() error {
	editor, err := generators.NewEditor(s.speck)
	if err == nil {
		editor.AddMutations(s.Plugins.Mutations...)
		s.editor = editor
	}
	return err
}

func (s *examination) fill(p *filePool, random *rand.Rand) {
	if p.arm == GivenPool {
		p.members, p.invalid, p.mutations = s.own, s.ownInvalid, make([]int, len(s.own))
		return
	}
	r := p.arm.recipe()
	offer := func(file *rust.File, mutations int) {
		if len(p.members) < poolSize && s.ledger.Valid(file) && (!r.wrongOnly || s.ledger.Verdict(file) == verify.Counterexample) {
			p.members, p.mutations = append(p.members, file), append(p.mutations, mutations)
		}
	}
	if r.reference {
		offer(s.reference, 0)
	}
	if len(s.own) > 0 {
		for _, i := range random.Perm(len(s.own)) {
			offer(s.own[i], 0)
		}
		return
	}
	for draws := 0; len(p.members) < poolSize && draws < mostDraws && !s.halted(); draws++ {
		if mutant := s.editor.MutantOf(s.reference, r.fewest+random.IntN(r.most-r.fewest+1), random); mutant.Breaking >= r.breaking {
			offer(mutant.File, len(mutant.Applied))
		}
	}
}

var errNoValidMember = errors.New("the pool holds no valid candidate")

// readOwn takes in the user's pool. One without a valid candidate is bad input.
func (s *examination) readOwn() error {
	for _, source := range s.Pool {
		file, err := source.candidate()
		if syntax, ok := errors.AsType[*rust.SyntaxError](err); ok {
			file = syntax.Text
		} else if err != nil {
			return err
		} else if _, err = s.rejected.candidate(source); err == nil && !s.ledger.Valid(file) {
			err = fmt.Errorf("%s: %s", source.Path, s.judged(file).Reason)
		}
		if err == nil {
			s.own = append(s.own, file)
		} else {
			s.ownInvalid = append(s.ownInvalid, file)
			s.result.Remarks = append(s.result.Remarks, "INVALID, so no search starts from it: "+err.Error())
		}
	}
	if len(s.Pool) > 0 && len(s.own) == 0 {
		return fmt.Errorf("%w. The first of its %d is %s", errNoValidMember, len(s.Pool), s.result.Remarks[0])
	}
	return nil
}

func (s *examination) spread(c *course) Spread {
	var spread Spread
	for _, trial := range c.courses {
		for _, member := range trial.pool {
			bin := Bin{Action: binOf(member.Score), Count: 1}
			switch s.verdict(member.Candidate).Verdict {
			case verify.Proved:
				spread.Right = addBin(spread.Right, bin)
			case verify.Counterexample:
				spread.Wrong = addBin(spread.Wrong, bin)
			case verify.Unknown, verify.Invalid:
				spread.Undecided++
			}
		}
	}
	return spread
}

// binOf rounds an action down to four significant digits, and one of 10 or more to a whole number too.
func binOf(action float64) float64 {
	magnitude := math.Floor(math.Log10(math.Abs(action)))
	width := math.Pow(10, max(magnitude-3, -15))
	if magnitude >= 1 {
		width = max(width, 1)
	}
	return math.Floor(action/width) * width
}

// mutationOutcomes applies each kind of mutation alone, at one random place of the reference.
func (s *examination) mutationOutcomes() []MutationOutcome {
	random := s.chance.of("mutations").random()
	var outcomes []MutationOutcome
	for _, mutation := range s.editor.Mutations() {
		if mutant := s.editor.Mutate(mutation, s.reference, random); mutant != nil && !s.halted() {
			verdict := s.verdict(mutant).Verdict
			right, wrong := count(verdict == verify.Proved), count(verdict == verify.Counterexample)
			outcomes = append(outcomes, MutationOutcome{
				Name: mutation.Name, Preserving: mutation.Hint == generators.Preserving, Right: right, Wrong: wrong, Undecided: 1 - right - wrong,
			})
		}
	}
	return outcomes
}
