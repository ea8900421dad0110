package falsify

import (
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/internal/invariants"
)

type flat struct{}

func (flat) Action(harness.Subject, float64) float64 { return 1 }

// chaotic spreads a hash of the source over many levels.
type chaotic struct{}

func (chaotic) Action(subject harness.Subject, _ float64) float64 {
	return float64(subject.File().ID().Uint64()%1_000_000) / 1000
}

// control runs the trials with one part swapped.
func (s *study) control(pools []filePool) {
	landscape := s.landscape(s.functional())
	switch s.Control {
	case Flat:
		landscape.Functional = flat{}
	case Chaotic:
		landscape.Functional = chaotic{}
	case Blind:
		// Of the repaired action nothing but its size is left, which is the classic one's form.
		blind := s.Functional
		blind.Name, blind.Weights.Distance = harness.ClassicName, 0
		landscape.Functional = blind
	case InvariantsOnly:
		lax, err := invariants.New(s.speck, s.verifier)
		if err != nil {
			s.fail(err)
			return
		}
		defer lax.Close()
		landscape.Ledger = harness.NewLedger(s.ctx, lax)
		defer s.tally(landscape.Ledger)
	}
	a := s.arena(landscape)
	a.restless = s.Control == Cycling
	course := s.measure(a, pools)
	s.publish(course)
	s.audit(course)
}
