package falsify

import (
	"cmp"
	"math"
	"slices"
)

// groundTruth sets the best proved winner beside the yardstick, where synthesis has shown each of its methods to be least.
func (s *examination) groundTruth(c *course) {
	winners := where(c.Trials, Trial.repaired)
	if !s.GroundTruth || len(winners) == 0 {
		return
	}
	if least := s.yardstick(c.Functional.Complexity); least.Optimal {
		minimum := s.finite(c.landscape.Score(least.File, math.Inf(1)))
		winner := slices.MinFunc(winners, func(a, b Trial) int { return cmp.Compare(a.Winner.Action, b.Winner.Action) }).Winner.Action
		s.result.GroundTruth = &GroundTruth{
			Spec: s.speck.Name, Programs: least.Programs, Minimum: minimum, Winner: winner, Gap: winner - minimum, Source: least.File.Source(),
		}
	}
}
