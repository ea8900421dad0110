package falsify

import (
	"errors"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

type (
	filePool  = pool[*rust.File]
	filePoint = harness.Point[*rust.File]
)

// terrain is a spec's landscape under one functional and one set of moves, with all that
// does not depend on the search. Cells that differ only in their search share it.
type terrain struct {
	arena[*rust.File, rust.ID]
	landscape harness.Landscape
	goal      *float64 // the target, once it is known
	surveys   map[chance]surveyed
	wrongEnds map[rust.ID]*rust.File
}

type terrainKey struct {
	functional harness.Formula
	moves      string
	control    Control
}

type surveyed struct {
	Trial
	points []filePoint
}

// course is a cell's measurement with the candidates that stand behind its numbers.
type course struct {
	Measurement
	cell
	*terrain
	courses []trialCourse // one for each trial
	checks  map[Condition]*Check
}

type trialCourse struct {
	pool   []filePoint
	winner filePoint // zero if there was no search
	curve  []harness.Progress
}

func (t trialCourse) members() []*rust.File {
	return each(t.pool, func(p filePoint) *rust.File { return p.Candidate })
}

func (s *examination) terrainOf(c cell) *terrain {
	return remember(s.terrains, terrainKey{c.Functional, c.Moves, c.Control}, func() *terrain {
		swap := c.Control.swap()
		landscape := harness.Landscape{Ledger: s.ledger, Functional: c.functional()}
		if swap.action != nil {
			landscape.Functional = swapped{landscape.Functional, swap}
		}
		if swap.judge != nil {
			landscape.Ledger = s.ledgerOf(swap.judge(s))
		}
		moves := remember(s.neighbourhoods, c.Moves, func() Neighbourhood {
			if c.Moves == ProposedMoves {
				return Neighbourhood{All: s.proposedNeighbours}
			}
			moves, err := c.moves().For(s.speck)
			if s.fail(err); err != nil {
				return Neighbourhood{All: func(*rust.File) harness.Moves[*rust.File] { return harness.Listed[*rust.File]{} }}
			}
			return moves
		})
		landscape.Neighbours, landscape.Neighbour = moves.All, moves.One
		return &terrain{
			landscape: landscape, surveys: map[chance]surveyed{}, wrongEnds: map[rust.ID]*rust.File{},
			arena: arena[*rust.File, rust.ID]{
				space: landscape, steps: walkLength * count(c.needs(walking)), restless: swap.restless, rests: map[rust.ID]int{},
				referee: func(point filePoint) Scored { return s.scored(c, point, s.referee(point.Candidate)) },
				right:   func(file *rust.File) bool { return s.ledger.Distance(file, 0) == 0 },
				outside: func(file *rust.File) Scored {
					point := filePoint{Candidate: file, Score: harness.InvalidAction(landscape.Functional, file)}
					return s.scored(c, point, verify.Result{Verdict: verify.Invalid})
				},
			},
		}
	})
}

func (s *examination) surveyed(t *terrain, p filePool) surveyed {
	return remember(t.surveys, p.chance, func() surveyed {
		trial, points := t.survey(p)
		for _, point := range points {
			s.finite(point.Score)
		}
		return surveyed{trial, points}
	})
}

// worsened gives the end of a descent among wrong candidates alone.
func (t *terrain) worsened(start *rust.File, c chance) *rust.File {
	return remember(t.wrongEnds, start.ID(), func() *rust.File {
		among := t.landscape
		among.Functional = harness.Among{Functional: among.Functional}
		descent := harness.Descent[*rust.File, rust.ID]{Space: among, Random: c.random(), Neighbourhoods: neighbourhoods}
		return descent.Run([]*rust.File{start}).Winner.Candidate
	})
}

// measure runs one cell's trials, and then its rows about S.
func (s *examination) measure(in cell) *course {
	c := &course{cell: in, terrain: s.terrainOf(in), checks: map[Condition]*Check{}}
	s.startYardstick(in)
	if c.needs(walking | searching) {
		for _, p := range s.poolsOf(c.arms()...) {
			if s.renewIfWorn(); !s.halted() {
				s.hold(c, p)
			}
		}
	}
	var evidence *Evidence
	for _, test := range c.tests() {
		if test.Spec != nil && evidence == nil {
			evidence = s.evidence(c)
		}
		if test.Spec == nil || s.halted() || len(evidence.Right) == 0 {
			continue
		}
		if check := test.Spec(evidence); check != nil && s.confirms(check) {
			c.checks[test.Name] = check
		}
	}
	if len(c.checks) > 0 {
		c.Checks = map[Condition]Check{}
		for name, check := range c.checks {
			c.Checks[name] = Check{Failure: check.Failure}
		}
	}
	return c
}

// hold runs one trial.
func (s *examination) hold(c *course, p filePool) {
	missed := s.proposals.missed
	survey := s.surveyed(c.terrain, p)
	trial, behind := survey.Trial, trialCourse{pool: survey.points}
	if c.needs(searching) {
		if c.goal == nil && c.needs(targeting) {
			c.goal = new(s.finite(c.target(s.reference, s.chance.of("target"))))
		}
		attempt := c.attempt(p.chance)
		if c.LogSteps {
			attempt.Accepted = func(from, to filePoint, evaluations int) {
				const digits = 12
				step := Step{evaluations, from.Candidate.ID().String()[:digits], to.Candidate.ID().String()[:digits], to.Score, to.Candidate.Metrics().Lines}
				trial.Steps = append(trial.Steps, step)
			}
		}
		outcome := attempt.Run(p.members, c.search().Run)
		target := outcome.Winner.Score // where no condition asks for one
		if c.goal != nil {
			target = *c.goal
		}
		trial = c.conclude(trial, p, outcome, target)
		if s.proposals.missed > missed {
			trial.Failure = ProposerFailed
		}
		trial.ByEntropy = entropyDecided(c.landscape.Functional, outcome.Ranked)
		behind.winner, behind.curve = outcome.Winner, outcome.Curve
	}
	c.Trials, c.courses = append(c.Trials, trial), append(c.courses, behind)
}

// asPublished runs the claim's own experiment.
func (s *examination) asPublished(c *course) []Trial {
	var trials []Trial
	for _, p := range s.poolsOf(WithReference) {
		if !s.halted() {
			trials = append(trials, c.publishedTrial(s.surveyed(c.terrain, p).Trial, p, c.Rounds))
		}
	}
	return trials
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

func (s *examination) finite(action float64) float64 {
	if (math.IsInf(action, 0) || math.IsNaN(action)) && !s.halted() {
		s.fail(errors.New("the functional gave an action that is not a finite number"))
	}
	return action
}

func (s *examination) scored(c cell, point filePoint, result verify.Result) Scored {
	metrics := point.Candidate.Metrics()
	return Scored{
		Action: s.finite(point.Score), Verdict: result.Verdict, Depth: result.Depth,
		Lines: metrics.Lines, Size: c.Functional.Complexity.Of(metrics),
	}
}

// remember computes a key's value once.
func remember[K comparable, V any](known map[K]V, key K, compute func() V) V {
	value, ok := known[key]
	if !ok {
		value = compute()
		known[key] = value
	}
	return value
}
