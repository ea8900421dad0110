package falsify

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// OwnPool counts the verdicts on the user's candidates for one spec, before any search.
type OwnPool struct {
	Candidates int `json:"candidates"`
	Proved     int `json:"proved"`
	Wrong      int `json:"wrong"`
	Unknown    int `json:"unknown"`
	Invalid    int `json:"invalid"`
	// LeastAction and Shortest are the chances that the candidate so picked is proved, with ties broken at random.
	LeastAction float64 `json:"least_action"`
	Shortest    float64 `json:"shortest"`
}

// OwnPools sums the counts of all specs' own pools. Its chances are means over the specs.
type OwnPools struct {
	Specs int `json:"specs"`
	OwnPool
	ShareProved float64 `json:"share_proved"` // of all candidates
	Random      float64 `json:"random"`       // the chance that a uniform pick is proved
	PassAt      []Pass  `json:"pass_at"`      // for k up to the size of the smallest pool
}

// Pass is pass@k: the chance that k of a spec's candidates, drawn without replacement, hold a proved one.
type Pass struct {
	K      int     `json:"k"`
	Chance float64 `json:"chance"`
}

func (s *examination) countOwn(c *course) *OwnPool {
	if len(s.own) == 0 {
		return nil
	}
	scored := each(s.own, func(file *rust.File) Scored {
		return s.scored(c.cell, filePoint{Candidate: file, Score: c.landscape.Score(file, math.Inf(1))}, s.verdict(file))
	})
	scored = append(scored, each(s.ownInvalid, func(file *rust.File) Scored {
		point := filePoint{Candidate: file, Score: harness.InvalidAction(c.landscape.Functional, file)}
		return s.scored(c.cell, point, verify.Result{Verdict: verify.Invalid})
	})...)
	with := func(v verify.Verdict) int { return len(where(scored, func(s Scored) bool { return s.Verdict == v })) }
	picked := func(by func(Scored) float64) float64 {
		least := slices.Min(each(scored, by))
		tied := where(scored, func(s Scored) bool { return by(s) == least })
		return float64(len(where(tied, Scored.proved))) / float64(max(len(tied), 1))
	}
	return &OwnPool{
		Candidates: len(scored), Proved: with(verify.Proved), Wrong: with(verify.Counterexample), Unknown: with(verify.Unknown), Invalid: with(verify.Invalid),
		LeastAction: picked(func(s Scored) float64 { return s.Action }), Shortest: picked(func(s Scored) float64 { return float64(s.Size) }),
	}
}

// passAt is 1 - C(n-c, k) / C(n, k), for n candidates of which c are proved.
func (p OwnPool) passAt(k int) float64 {
	none := 1.0
	for i := range k {
		none *= float64(max(p.Candidates-p.Proved-i, 0)) / float64(p.Candidates-i)
	}
	return 1 - none
}

func ownPoolsOf(results []SpecResult) *OwnPools {
	results = where(results, func(r SpecResult) bool { return r.Own != nil })
	if len(results) == 0 {
		return nil
	}
	slices.SortFunc(results, func(a, b SpecResult) int { return a.Index - b.Index }) // sums of floats depend on their order
	pools := each(results, func(r SpecResult) OwnPool { return *r.Own })
	mean := func(of func(OwnPool) float64) float64 { return stats.Mean(each(pools, of)) }
	sum, smallest := OwnPools{Specs: len(pools)}, math.MaxInt
	for _, p := range pools {
		sum.Candidates += p.Candidates
		sum.Proved += p.Proved
		sum.Wrong += p.Wrong
		sum.Unknown += p.Unknown
		sum.Invalid += p.Invalid
		smallest = min(smallest, p.Candidates)
	}
	for _, k := range where([]int{1, 2, 5, 10, 20, 50, 100}, func(k int) bool { return k <= smallest }) {
		sum.PassAt = append(sum.PassAt, Pass{k, mean(func(p OwnPool) float64 { return p.passAt(k) })})
	}
	sum.ShareProved, sum.Random = float64(sum.Proved)/float64(sum.Candidates), sum.PassAt[0].Chance
	sum.LeastAction = mean(func(p OwnPool) float64 { return p.LeastAction })
	sum.Shortest = mean(func(p OwnPool) float64 { return p.Shortest })
	return &sum
}
