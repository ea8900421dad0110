package falsify

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// Factor is a setting that varies in a run. Its first level is the one that the others are compared with.
type Factor struct {
	Name   string   `json:"name"`
	Levels []string `json:"levels"`
}

// armFactor is the name of the arm, where a study has several.
const armFactor = "arms"

// Cell is what one combination of the factors found in one arm.
type Cell struct {
	Levels    map[string]string     `json:"levels"` // by factor
	Arm       Arm                   `json:"arm"`
	Trials    int                   `json:"trials"`
	Proved    stats.Interval        `json:"proved"` // the share of proved winners
	Converged stats.Interval        `json:"converged"`
	Merit     float64               `json:"merit"`
	Verdicts  map[Condition]Verdict `json:"verdicts"`
	Success   []Success             `json:"success"`
}

// Success is the share of trials that, after so many evaluations, held a proved best candidate and went on to keep one.
type Success struct {
	Evaluations int     `json:"evaluations"`
	Proved      float64 `json:"proved"`
}

// Comparison sets one level of a factor against its first, in pairs, with all else equal.
//
// Winners are compared by merit, which no functional enters: 0 for one that is not proved, and
// otherwise the lines of the spec's shortest proved winner over its own.
type Comparison struct {
	Factor   string            `json:"factor"`
	Baseline string            `json:"baseline"`
	Level    string            `json:"level"`
	Others   map[string]string `json:"others,omitempty"` // the levels of the other factors
	Arm      Arm               `json:"arm"`
	N        int               `json:"n"` // specs, or trials where there are fewer than 30 specs

	BaselineProved float64        `json:"baseline_proved"` // the share of proved winners
	LevelProved    float64        `json:"level_proved"`
	Proved         stats.Interval `json:"proved_difference"` // this and the rest are of the level over the baseline
	Merit          stats.Interval `json:"merit_difference"`
	A12            float64        `json:"a12"` // Vargha and Delaney's effect size
	Magnitude      string         `json:"magnitude"`
	P              float64        `json:"p"` // two-sided, from Wilcoxon's signed-rank test
	HolmP          float64        `json:"p_holm"`
}

// Significant reports whether the difference stands at 5% after Holm's correction.
func (c Comparison) Significant() bool { return c.HolmP < 0.05 }

// entrant is a trial with its merit.
type entrant struct {
	*Trial
	merit float64
}

// entrants gives one spec's trials in each of some measurements, with their merits among all of them.
func entrants(rivals ...[]Trial) [][]entrant {
	shortest := math.MaxInt
	for _, trials := range rivals {
		for _, t := range trials {
			if t.repaired() {
				shortest = min(shortest, t.Winner.Lines)
			}
		}
	}
	return each(rivals, func(trials []Trial) []entrant {
		ranked := make([]entrant, len(trials))
		for i := range trials {
			ranked[i] = entrant{&trials[i], float64(count(trials[i].repaired())) * float64(shortest) / float64(max(trials[i].Winner.Lines, 1))}
		}
		return ranked
	})
}

type pair struct{ baseline, level entrant }

// pairUp joins the trials of one spec that have the same seed and number.
func pairUp(baseline, level []entrant) []pair {
	type place struct {
		seed   uint64
		number int
	}
	known := map[place]entrant{}
	for _, e := range baseline {
		known[place{e.Seed, e.Number}] = e
	}
	var pairs []pair
	for _, e := range level {
		if other, ok := known[place{e.Seed, e.Number}]; ok {
			pairs = append(pairs, pair{other, e})
		}
	}
	return pairs
}

// tested adds the statistics of some pairs, by spec, to a list of comparisons, unless there are none.
func tested(comparisons []Comparison, c Comparison, bySpec [][]pair) []Comparison {
	pairs := grouped[pair](where(bySpec, func(pairs []pair) bool { return len(pairs) > 0 }))
	if len(pairs) == 0 {
		return comparisons
	}
	proved := pairs.paired(func(p pair) bool { return p.level.repaired() }, func(p pair) bool { return p.baseline.repaired() })
	differences := pairs.observations(func(p pair) float64 { return p.level.merit - p.baseline.merit })
	effect := stats.MannWhitney(pairs.observations(func(p pair) float64 { return p.level.merit }), pairs.observations(func(p pair) float64 { return p.baseline.merit }))
	c.N, c.LevelProved, c.BaselineProved, c.Proved = pairs.n(), proved.First, proved.Second, stats.Newcombe(proved, pairs.n())
	c.Merit, c.P, c.A12, c.Magnitude = stats.MeanDifference(differences), stats.Wilcoxon(differences), effect.A12, effect.Magnitude()
	return append(comparisons, c)
}

func corrected(comparisons []Comparison) []Comparison {
	for i, p := range stats.Holm(each(comparisons, func(c Comparison) float64 { return c.P })) {
		comparisons[i].HolmP = p
	}
	return comparisons
}

func inArm(trials []entrant, arm Arm) []entrant {
	return where(trials, func(e entrant) bool { return e.Arm == arm })
}

// Pair compares the winners of two runs in each arm, on the pools that both met. For a study it takes the first cell.
func Pair(before, after []SpecResult) []Comparison {
	poolsOf := map[string][]Trial{}
	for _, result := range before {
		for _, trial := range result.Trials {
			poolsOf[trial.Pool] = result.Trials
		}
	}
	bySpec := map[Arm][][]pair{}
	for _, result := range slices.SortedFunc(slices.Values(after), func(a, b SpecResult) int { return a.Index - b.Index }) {
		shared := find(result.Trials, func(t Trial) bool { return t.Pool != "" && poolsOf[t.Pool] != nil })
		if shared.Pool == "" {
			continue
		}
		sides := entrants(poolsOf[shared.Pool], result.Trials)
		for _, arm := range Arms() {
			bySpec[arm] = append(bySpec[arm], where(pairUp(inArm(sides[0], arm), inArm(sides[1], arm)), func(p pair) bool {
				return p.baseline.Pool == p.level.Pool && p.baseline.Ending != "" && p.level.Ending != ""
			}))
		}
	}
	comparisons := []Comparison{}
	for _, arm := range Arms() {
		comparisons = tested(comparisons, Comparison{Factor: "run", Baseline: "old", Level: "new", Arm: arm}, bySpec[arm])
	}
	return corrected(comparisons)
}

// addStudy reports each cell in each arm, and compares them.
func (r *Report) addStudy(cells []cell, results []SpecResult) {
	first := cells[0]
	if len(cells) == 1 && first.Factors == nil {
		return
	}
	merits := each(results, func(result SpecResult) [][]entrant {
		rivals := make([][]Trial, len(cells))
		for i := range cells {
			rivals[i] = result.inCell(i).Trials
		}
		return entrants(rivals...)
	})
	var trials [][][]entrant // by r.Cells and spec
	for i, c := range cells {
		measurements := inCell(results, i)
		findings := c.judge(c.tests(), measurements)
		for _, arm := range c.arms() {
			bySpec, s := each(merits, func(m [][]entrant) []entrant { return inArm(m[i], arm) }), sampleOf(measurements, arm)
			reported := Cell{
				Levels: maps.Clone(c.levels), Arm: arm, Trials: s.trials(), Verdicts: map[Condition]Verdict{}, Success: successOf(s),
				Proved:    stats.Wilson(s.share(Trial.repaired), s.n()),
				Converged: stats.Wilson(s.share(func(t Trial) bool { return t.repaired() && t.Passes(Convergence) }), s.n()),
				Merit:     grouped[entrant](where(bySpec, func(e []entrant) bool { return len(e) > 0 })).mean(func(e entrant) float64 { return e.merit }),
			}
			if first.Factors != nil && len(c.arms()) > 1 {
				reported.Levels[armFactor] = string(arm)
			}
			for name, finding := range findings {
				reported.Verdicts[name] = cmp.Or(finding.Arms[arm].Verdict, finding.Verdict)
			}
			r.Cells, trials = append(r.Cells, reported), append(trials, bySpec)
		}
	}
	for _, flag := range flags {
		factor := Factor{Name: flag.Name}
		for _, c := range r.Cells {
			if level, varies := c.Levels[flag.Name]; varies && !slices.Contains(factor.Levels, level) {
				factor.Levels = append(factor.Levels, level)
			}
		}
		if len(factor.Levels) > 1 {
			r.Factors = append(r.Factors, factor)
		}
	}
	if first.needs(searching) {
		r.compare(trials)
	}
	r.Effect = r.effect()
	if first.Sweep {
		r.addSweep(cells, results)
	}
}

func (r *Report) compare(trials [][][]entrant) {
	r.Comparisons = []Comparison{}
	for _, factor := range r.Factors {
		for i, c := range r.Cells {
			others := maps.Clone(c.Levels)
			others[factor.Name] = factor.Levels[0]
			base := slices.IndexFunc(r.Cells, func(b Cell) bool {
				return (b.Arm == c.Arm || factor.Name == armFactor) && maps.Equal(b.Levels, others)
			})
			if base < 0 || base == i {
				continue
			}
			bySpec := make([][]pair, len(trials[i]))
			for spec := range bySpec {
				bySpec[spec] = pairUp(trials[base][spec], trials[i][spec])
			}
			delete(others, factor.Name)
			comparison := Comparison{Factor: factor.Name, Baseline: factor.Levels[0], Level: c.Levels[factor.Name], Others: others, Arm: c.Arm}
			r.Comparisons = tested(r.Comparisons, comparison, bySpec)
		}
	}
	corrected(r.Comparisons)
}

// effect says which factor mattered: of those with a significant comparison, the one whose levels lie furthest apart in merit.
func (r *Report) effect() string {
	type level struct {
		name          string
		merit, proved float64 // means over the other factors; the merit is that above the baseline's
	}
	type spread struct {
		factor      string
		best, worst level
	}
	var mattered []spread
	var idle []string
	for _, factor := range r.Factors {
		own := where(r.Comparisons, func(c Comparison) bool { return c.Factor == factor.Name })
		if !slices.ContainsFunc(own, Comparison.Significant) {
			idle = append(idle, factor.Name)
			continue
		}
		levels := []level{{factor.Levels[0], 0, stats.Mean(each(own, func(c Comparison) float64 { return c.BaselineProved }))}}
		for _, name := range factor.Levels[1:] {
			if at := where(own, func(c Comparison) bool { return c.Level == name }); len(at) > 0 {
				levels = append(levels, level{
					name, stats.Mean(each(at, func(c Comparison) float64 { return c.Merit.Estimate })),
					stats.Mean(each(at, func(c Comparison) float64 { return c.LevelProved })),
				})
			}
		}
		byMerit := func(a, b level) int { return cmp.Compare(a.merit, b.merit) }
		mattered = append(mattered, spread{factor.Name, slices.MaxFunc(levels, byMerit), slices.MinFunc(levels, byMerit)})
	}
	if len(r.Comparisons) == 0 {
		return "No factor could be compared."
	} else if len(mattered) == 0 {
		return "No factor was shown to matter: these trials are too few, or the winners too alike, to tell the levels of " + join(idle, " or ") + " apart."
	}
	slices.SortStableFunc(mattered, func(a, b spread) int { return cmp.Compare(b.best.merit-b.worst.merit, a.best.merit-a.worst.merit) })
	most := mattered[0]
	clauses := []string{fmt.Sprintf("The factor that mattered most is %s: winners are best with %s (%.0f%% proved) and worst with %s (%.0f%%)",
		most.factor, most.best.name, 100*most.best.proved, most.worst.name, 100*most.worst.proved)}
	if len(mattered) > 1 {
		clauses = append(clauses, listed(each(mattered[1:], func(s spread) string { return s.factor }), "mattered less", "mattered less"))
	}
	if len(idle) > 0 {
		clauses = append(clauses, listed(idle, "was", "were")+" not shown to matter")
	}
	return strings.Join(clauses, "; ") + "."
}

// successOf samples the share of proved best candidates at evaluations that grow by half, up to the most that a trial made.
func successOf(s sample) []Success {
	curve, most := []Success{}, 0
	for _, trials := range s {
		for _, trial := range trials {
			most = max(most, trial.Evaluations)
		}
	}
	for at := min(poolSize, most); at > 0; at = min(at+max(at/2, 1), most) {
		curve = append(curve, Success{at, s.share(func(t Trial) bool { return t.ProvedFrom > 0 && t.ProvedFrom <= at })})
		if at == most {
			break
		}
	}
	return curve
}

// addSweep judges each set of weights of the grid.
func (r *Report) addSweep(cells []cell, results []SpecResult) {
	for _, weights := range sweepGrid {
		i := slices.IndexFunc(cells, func(c cell) bool { return c.Functional.Weights == weights && c.Search == cells[0].Search })
		if i >= 0 {
			r.addBands(cells[i].Settings, weights, results, inCell(results, i))
		}
	}
}

// addBands judges one set of weights on all specs, and then on each band of sizes.
func (r *Report) addBands(s Settings, weights harness.Weights, results []SpecResult, all []Measurement) {
	for _, band := range []struct {
		name     string
		from, to int
	}{{"all", 0, math.MaxInt}, {"1-4", 0, 4}, {"5-8", 5, 8}, {"9+", 9, math.MaxInt}} {
		var measurements []Measurement
		for i, result := range results {
			if band.from <= result.Actions && result.Actions <= band.to {
				measurements = append(measurements, all[i])
			}
		}
		if len(measurements) > 0 {
			everyArm := sample(each(measurements, func(m Measurement) []Trial { return m.Trials }))
			r.Sweep = append(r.Sweep, SweepRow{
				Weights: weights, Size: band.name, Specs: len(measurements), Conditions: s.judge(s.tests(), measurements),
				EntropyShare: everyArm.share(func(t Trial) bool { return t.ByEntropy }),
			})
		}
	}
}
