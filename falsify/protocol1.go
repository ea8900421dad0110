package falsify

import (
	"fmt"
	"strings"

	"github.com/lagrangia/lagrangia/internal/stats"
)

// This file gives the stored results of protocol 1 the report that they had.

// FlagsOfProtocol1 choose the one search and the moves that protocol 1 had.
const FlagsOfProtocol1 = "--search descent --moves all"

var conditionsOfProtocol1 = []Condition{Flatness, Selection, Convergence, Dominance}

// AsProtocol1 completes settings that were stored under protocol 1.
func (s Settings) AsProtocol1() Settings {
	s.Protocol, s.Search, s.Moves = 1, "descent", AllMoves
	return s
}

// Baseline is a search that protocol 1 compared its descent with.
type Baseline string

// BaselineComparison sets the descent of protocol 1 against a baseline with as many evaluations.
type BaselineComparison struct {
	Baseline       Baseline `json:"baseline"`
	Arm            Arm      `json:"arm"`
	N              int      `json:"n"`
	DescentProved  float64  `json:"descent_proved"` // the share of proved winners
	BaselineProved float64  `json:"baseline_proved"`
	A12            float64  `json:"a12"` // the chance that the descent's winner is the better one
	Magnitude      string   `json:"magnitude"`
	P              float64  `json:"p"` // two-sided, from the Mann-Whitney rank test
}

func (m Measurement) checkedAsProtocol1() Measurement {
	if m.Ordering != nil {
		m.Checks = map[Condition]Check{Dominance: {Failure: strings.Repeat("broken", count(m.Ordering.Broken))}}
	}
	return m
}

func (r *Report) finishAsProtocol1(s Settings, results []SpecResult) {
	for _, arm := range s.arms() {
		trials, figures := sampleOf(inCell(results, 0), arm), r.Figures[arm]
		figures.ProvedAfterRounds, figures.Success = new(trials.share(func(t Trial) bool { return t.AfterRounds.proved() })), nil
		r.Figures[arm] = figures
		if len(trials) > 0 && trials[0][0].Baselines != nil {
			r.Baselines = append(r.Baselines, compareAsProtocol1(trials, arm, "random"), compareAsProtocol1(trials, arm, "graded"))
		}
	}
	for _, weights := range sweepGrid {
		if s.Sweep {
			r.addBands(s, weights, results, each(results, func(result SpecResult) Measurement {
				return find(result.Sweep, func(m SweepMeasurement) bool { return m.Weights == weights }).checkedAsProtocol1()
			}))
		}
	}
	wordAsProtocol1(r.Conditions)
	for _, row := range r.Sweep {
		wordAsProtocol1(row.Conditions)
	}
	r.Answer = r.answerAsProtocol1()
	asked := where(conditionsOfProtocol1, func(c Condition) bool { return r.Conditions[c].Verdict != "" })
	r.Questions = []Question{{Name: OfProtocol1, Asks: "Does the claim survive?", Verdict: r.Verdict, Conditions: asked}}
}

func compareAsProtocol1(s sample, arm Arm, baseline Baseline) BaselineComparison {
	merits := func(side int) []float64 {
		return s.observations(func(t Trial) float64 {
			rivals := []Scored{t.Winner, t.Baselines[baseline], t.Baselines["random"], t.Baselines["graded"]}
			return entrants(each(rivals, func(winner Scored) Trial { return Trial{Winner: winner} }))[0][side].merit
		})
	}
	effect := stats.MannWhitney(merits(0), merits(1))
	return BaselineComparison{
		Baseline: baseline, Arm: arm, N: s.n(), A12: effect.A12, Magnitude: effect.Magnitude(), P: effect.P,
		DescentProved: s.share(Trial.repaired), BaselineProved: s.share(func(t Trial) bool { return t.Baselines[baseline].proved() }),
	}
}

func wordAsProtocol1(findings map[Condition]Finding) {
	if f, judged := findings[Dominance]; judged {
		f.Reason = map[Verdict]string{
			Inconclusive: "no spec had both a right and a wrong candidate",
			Falsified:    fmt.Sprintf("a wrong candidate beat the best right one on %d of %s", f.Failed, specCount(f.N)),
			Survives:     "no wrong candidate beat the best right one on " + specCount(f.N),
		}[f.Verdict]
		findings[Dominance] = f
	}
}

func (r *Report) answerAsProtocol1() string {
	if r.Specs == 0 {
		return nothingTested
	} else if r.Control != nil {
		return r.controlAnswer()
	}
	var clauses []string
	group := func(verdict Verdict, one, many string) {
		if names := where(conditionsOfProtocol1, func(c Condition) bool { return r.Conditions[c].Verdict == verdict }); len(names) > 0 {
			clauses = append(clauses, listed(names, one, many))
		}
	}
	group(Falsified, "fails", "fail")
	group(Inconclusive, "is undecided", "are undecided")
	group(Survives, "holds", "hold")
	opening := map[Verdict]string{Survives: "The claim SURVIVES", Inconclusive: "The test is INCONCLUSIVE", Falsified: "The claim is FALSIFIED"}
	return fmt.Sprintf("%s for %s on %s: %s.", opening[r.Verdict], r.action(), specCount(r.Specs), strings.Join(clauses, "; "))
}
