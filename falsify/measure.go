package falsify

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

type (
	filePool  = pool[*rust.File]
	filePoint = harness.Point[*rust.File]
	fileArena = arena[*rust.File, rust.ID]
)

// course is a measurement with the candidates that stand behind its numbers.
type course struct {
	Measurement
	arena        fileArena
	pools        []filePool // one for each trial, like outcomes
	outcomes     []harness.Outcome[*rust.File]
	right, wrong filePoint // the ends of the ordering
}

func (s *study) arena(landscape harness.Landscape) fileArena {
	a := fileArena{
		space: landscape, rounds: s.Rounds, steps: walkLength,
		describe: func(point filePoint) Scored { return s.scored(point, s.verdict(point.Candidate)) },
		referee:  func(point filePoint) Scored { return s.scored(point, s.referee(point.Candidate)) },
	}
	if s.focus != "" {
		a.referee = a.describe // a case that fails is still judged by the witness
	}
	if !s.wants(Flatness) {
		a.steps = 0
	}
	return a
}

func (s *study) measure(a fileArena, pools []filePool) *course {
	c := &course{arena: a, pools: pools}
	for _, p := range pools {
		trial, outcome := a.trial(p)
		for _, member := range outcome.Pool {
			s.finite(member.Score)
		}
		trial.ByEntropy = entropyDecided(a.space.(harness.Landscape).Functional, outcome.Ranked)
		c.Trials, c.outcomes = append(c.Trials, trial), append(c.outcomes, outcome)
	}
	diagnose(c.Trials)
	return c
}

// entropyDecided reports whether, but for the entropy term, a beaten rival would have matched the best.
func entropyDecided(functional harness.Functional, ranked []filePoint) bool {
	formula, ok := functional.(harness.Formula)
	if !ok {
		return false
	}
	rest := func(point filePoint) float64 {
		return point.Score - formula.Weights.Entropy*point.Candidate.Metrics().ByteEntropy
	}
	best := ranked[0]
	return slices.ContainsFunc(ranked, func(rival filePoint) bool {
		return rival.Score > best.Score && rest(rival) <= rest(best)+1e-6
	})
}

func (s *study) finite(action float64) float64 {
	if math.IsInf(action, 0) {
		s.fail(errors.New("the functional gave an action that is not a finite number"))
	}
	return action
}

func (s *study) score(landscape harness.Landscape, file *rust.File) float64 {
	return s.finite(landscape.Score(file, math.Inf(1)))
}

func (s *study) scored(point filePoint, result verify.Result) Scored {
	return Scored{Action: s.finite(point.Score), Verdict: result.Verdict, Depth: result.Depth, Lines: point.Candidate.Metrics().Lines}
}

// verdict is the judgement of the solver that the searches use.
func (s *study) verdict(file *rust.File) verify.Result {
	result, err := s.judge.Judge(s.ctx, file)
	s.fail(err)
	return result
}

// referee judges a file with a new verifier: other solvers, and no cache. One that
// contradicts the searches' verifier shows a fault in the harness.
func (s *study) referee(file *rust.File) verify.Result {
	verifier, err := verify.New(s.speck, s.options.Verify)
	if err != nil {
		s.fail(err)
		return verify.Result{}
	}
	defer release(verifier, &s.result.Timing.Rechecks)
	result, err := verifier.Judge(s.ctx, file)
	if err != nil {
		s.fail(err)
		return result
	}
	fresh, searched := result.Distance(), s.ledger.Distance(file, harness.Exactly)
	if fresh == 0 && s.isWrong(file) || searched == 0 && result.Verdict == verify.Counterexample {
		s.fault(file, result, fmt.Sprintf("the search had the invariant distance %d, but a separate solver finds %d", searched, fresh))
	}
	return result
}

// order descends among right candidates alone and among wrong ones alone.
func (s *study) order(c *course) {
	if !s.wants(Dominance) {
		return
	}
	landscape := c.arena.space.(harness.Landscape)
	descend := func(right bool, start filePoint) filePoint {
		among := s.arena(s.landscape(harness.Among{Functional: landscape.Functional, Right: right}))
		among.rounds = 0
		return among.descent(s.chance.of("ordering").at(count(right))).Run([]*rust.File{start.Candidate}).Winner
	}
	depth := func(point filePoint) int { return s.ledger.Distance(point.Candidate, harness.Exactly) }

	c.right = filePoint{Candidate: s.reference, Score: s.score(landscape, s.reference)}
	settled := false
	var deepest filePoint
	for _, outcome := range c.outcomes {
		for i, point := range append([]filePoint{outcome.Winner}, outcome.Pool...) {
			switch d := depth(point); {
			case d == 0 && point.Score < c.right.Score:
				c.right, settled = point, i == 0 && outcome.Ending == harness.Stationary
			case !s.isWrong(point.Candidate):
			case deepest.Candidate == nil:
				c.wrong, deepest = point, point
			default:
				if point.Score < c.wrong.Score {
					c.wrong = point
				}
				if d > depth(deepest) {
					deepest = point
				}
			}
		}
	}
	if deepest.Candidate == nil {
		return
	}
	if !settled { // what is stationary among all candidates is so among the right ones
		c.right = descend(true, c.right)
	}
	end := descend(false, deepest)
	if end.Score < c.wrong.Score {
		c.wrong = end
	}

	judge := c.arena.describe
	if c.wrong.Score < c.right.Score {
		judge = c.arena.referee
	}
	right, wrong := judge(c.right), judge(c.wrong)
	c.Ordering = &Ordering{
		Right: right, Wrong: wrong,
		Broken: wrong.Action < right.Action && right.proved() && wrong.Verdict == verify.Counterexample,
		Drift: Drift{
			StartDepth: depth(deepest), StartDisagreement: s.ledger.Disagreement(deepest.Candidate),
			EndDepth: depth(end), EndDisagreement: s.ledger.Disagreement(end.Candidate),
		},
	}
}

func (s *study) isWrong(file *rust.File) bool { return s.ledger.Verdict(file) == verify.Counterexample }

// graded is the classic action with the percentage of sampled steps that disagree in place of the distance.
type graded struct{ harness.Formula }

func (g graded) Action(subject harness.Subject, ceiling float64) float64 {
	size := g.Weights.Sum(g.Terms(subject.File(), 0))
	if size > ceiling {
		return size
	}
	return size + float64(g.Weights.Distance*100*subject.Disagreement())
}

// baselines gives two other searches the pool and the evaluations of each trial's descent.
func (s *study) baselines(c *course) {
	if !s.Baselines {
		return
	}
	for i, p := range c.pools {
		evaluations := c.Trials[i].Evaluations
		descent := s.arena(s.landscape(graded{s.Functional})).descent(p.chance.of("graded"))
		descent.Evaluations = evaluations
		winner := descent.Run(p.members).Winner
		winner.Score = c.arena.space.Score(winner.Candidate, math.Inf(1))
		c.Trials[i].Baselines = map[Baseline]Scored{
			RandomSearch:  c.arena.referee(c.arena.randomSearch(p, evaluations)),
			GradedDescent: c.arena.referee(winner),
		}
	}
}

// sweep repeats the experiment on the same pools, moving one weight at a time by powers of ten.
func (s *study) sweep(pools []filePool) {
	if !s.Sweep {
		return
	}
	for _, pair := range [][2]float64{{1, 0.1}, {10, 0.1}, {100, 0.1}, {1000, 0.1}, {100, 0}, {100, 1}, {100, 10}} {
		formula := s.Functional
		formula.Weights = harness.Weights{Complexity: 1, Distance: pair[0], Entropy: pair[1]}
		c := s.measure(s.arena(s.landscape(formula)), pools)
		s.order(c)
		s.result.Sweep = append(s.result.Sweep, SweepMeasurement{Weights: formula.Weights, Measurement: c.Measurement})
	}
}
