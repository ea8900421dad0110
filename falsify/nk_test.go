package falsify

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// nk is Kauffman's landscape on n bits: a sum of random tables, each read at one
// bit and the k after it. No table repeats a value, so at k = 0 no flip is neutral.
type nk struct {
	n, k   int
	tables [][]float64
}

func newNK(n, k int, random *rand.Rand) nk {
	landscape := nk{n: n, k: k, tables: make([][]float64, n)}
	for i := range landscape.tables {
		for size := 2 << k; len(landscape.tables[i]) < size; {
			if value := float64(random.IntN(100_000)); !slices.Contains(landscape.tables[i], value) {
				landscape.tables[i] = append(landscape.tables[i], value)
			}
		}
	}
	return landscape
}

func (nk) Key(bits uint64) uint64                    { return bits }
func (nk) Compare(a, b uint64) int                   { return cmp.Compare(a, b) }
func (l nk) Moves(bits uint64) harness.Moves[uint64] { return flips{bits, l.n} }

func (l nk) Score(bits uint64, _ float64) float64 {
	sum, ring := 0.0, bits|bits<<l.n
	for i, table := range l.tables {
		sum += table[ring>>i&(2<<l.k-1)]
	}
	return sum
}

// minimum finds the least point, which stands for the one right candidate.
func (l nk) minimum() uint64 {
	var best uint64
	if l.k == 0 {
		for i, table := range l.tables {
			best |= uint64(count(table[1] < table[0])) << i
		}
		return best
	}
	for bits := range uint64(1) << l.n {
		if l.Score(bits, 0) < l.Score(best, 0) {
			best = bits
		}
	}
	return best
}

type flips struct {
	bits uint64
	n    int
}

func (f flips) Len() int        { return f.n }
func (f flips) At(i int) uint64 { return f.bits ^ 1<<i }

func (l nk) Cross(first, second uint64, random *rand.Rand) uint64 {
	mask := random.Uint64()
	return first&mask | second&^mask
}

var nkSearches = harness.Searches[uint64, uint64](defaultRounds)

func nkSearch(name string) harness.Search[uint64, uint64] {
	return find(nkSearches, func(s harness.Search[uint64, uint64]) bool { return s.Name == name })
}

// nkRun is the protocol on 30 landscapes in place of 30 specs. Pools are drawn from the whole space.
func nkRun(seed uint64, n, k int, search harness.Search[uint64, uint64], restless bool) []Measurement {
	measurements := make([]Measurement, enough)
	for i := range measurements {
		c := chanceOf(seed).at(i)
		random := c.random()
		landscape := newNK(n, k, random)
		right := landscape.minimum()
		judge := func(point harness.Point[uint64]) Scored {
			if point.Candidate == right {
				return Scored{Action: point.Score, Verdict: verify.Proved}
			}
			return Scored{Action: point.Score, Verdict: verify.Counterexample}
		}
		a := arena[uint64, uint64]{
			space: landscape, steps: walkLength, restless: restless, referee: judge, right: func(bits uint64) bool { return bits == right },
		}
		target := a.target(right, c)
		for _, arm := range (Settings{}).arms() {
			for number := range TrialsPerSpec {
				p := pool[uint64]{arm: arm, chance: c.of(string(arm)).at(number), mutations: make([]int, poolSize)}
				if arm == WithReference {
					p.members = []uint64{right}
				}
				for len(p.members) < poolSize {
					if bits := random.Uint64N(1 << n); bits != right {
						p.members = append(p.members, bits)
					}
				}
				trial, _ := a.survey(p)
				measurements[i].Trials = append(measurements[i].Trials, a.conclude(trial, p, a.attempt(p.chance).Run(p.members, search.Run), target))
			}
		}
	}
	return measurements
}

func judgeTrials(measurements []Measurement) map[Condition]Finding {
	return Settings{}.judge(publishedTests(), measurements)
}

func TestNKAutocorrelation(t *testing.T) {
	const n = 24
	for k, want := range map[int]float64{0: 1 - 2.0/n, 3: 1 - 4.0/n, 7: 1 - 8.0/n, 11: 1 - 12.0/n} {
		random := chanceOf(1).at(k).random()
		walk := harness.Walk(newNK(n, k, random), 0, 30_000, random)
		if got := stats.RankAutocorrelation(walk, harness.Level); math.Abs(got-want) > 0.04 {
			t.Errorf("K = %d: autocorrelation %.3f, want %.3f", k, got, want)
		}
	}
}

func TestEverySearchReachesTheMinimumOfASmoothNK(t *testing.T) {
	t.Parallel()
	for _, search := range nkSearches {
		for seed := range uint64(20) {
			share := judgeTrials(nkRun(seed, 16, 0, search, false))[Selection].Arms[WithoutReference].Estimate
			if share != 1 && search.Name != "random" {
				t.Errorf("seed %d: only %.3f of the trials of %s reached the single minimum", seed, share, search.Name)
			}
		}
	}
}

func TestSmoothNKIsRarelyFalsified(t *testing.T) {
	t.Parallel()
	seeds := 100
	if *long {
		seeds = 1000
	}
	verdicts := map[Verdict]int{}
	for seed := range uint64(seeds) {
		var verdict Verdict
		for _, finding := range judgeTrials(nkRun(seed, 16, 0, nkSearch(defaultSearch), false)) {
			verdict = worse(verdict, finding.Verdict)
		}
		verdicts[verdict]++
	}
	t.Logf("over %d seeds: %v", seeds, verdicts)
	if verdicts[Falsified] > seeds/20 || verdicts[Survives] < seeds*9/10 {
		t.Fail()
	}
}

func TestRuggedNKIsFalsified(t *testing.T) {
	findings := judgeTrials(nkRun(1, 10, 9, nkSearch(defaultSearch), false))
	for _, condition := range []Condition{Flatness, Convergence} {
		if got := findings[condition].Verdict; got != Falsified {
			t.Errorf("%s is %s at K = N - 1", condition, got)
		}
	}
}

func TestRestlessDescentsCycle(t *testing.T) {
	for _, search := range nkSearches {
		if got := judgeTrials(nkRun(1, 16, 0, search, true))[Convergence]; got.Verdict != Falsified {
			t.Errorf("%s: convergence is %+v", search.Name, got)
		}
	}
}
