package oracle

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

const (
	maxShrinkRounds = 64
	maxProposals    = 400 // in one round, for one subject
)

// shrink replays each subject's proposals, keeps the simplest that breaks
// conformance as its finding, and goes on with simpler versions of that. All
// subjects take a round together, since starting the program is most of its cost.
func (b *batch) shrink(ctx context.Context, findings []finding, proposals [][][]ir.Call) error {
	s := shrinker{b.speck, ir.NewSampler(b.speck, ir.FloatReals)}
	for range maxShrinkRounds {
		var attempts []attempt
		var owners []int
		for i, sequences := range proposals {
			if len(sequences) > 0 {
				attempts, owners = append(attempts, attempt{findings[i].matched, sequences}), append(owners, i)
			}
		}
		if attempts == nil {
			break
		}
		replays, err := b.replayAll(ctx, attempts)
		if err != nil {
			return err
		}
		for at, i := range owners {
			if proposals[i] = nil; s.improve(&findings[i].replay, replays[at]) {
				proposals[i] = s.simplifications(findings[i].trace.Calls())
			}
		}
	}
	return nil
}

type shrinker struct {
	speck   *ir.Speck
	sampler *ir.Sampler
}

func (s shrinker) improve(best *replay, others []replay) (improved bool) {
	for _, other := range others {
		if other.breach != ir.NoBreach && (best.breach == ir.NoBreach || slices.Compare(s.cost(other), s.cost(*best)) < 0) {
			*best, improved = other, true
		}
	}
	return improved
}

// cost orders runs by length, and then by how far their arguments are from the plainest samples.
func (s shrinker) cost(r replay) []int {
	oddness := 0
	for _, call := range r.trace.Calls() {
		for i, param := range s.speck.Action(call.Action).Params {
			oddness += len(s.plainerThan(call.Args[i], param.Type))
		}
		if call.Now > 0 {
			oddness++
		}
	}
	return []int{len(r.trace.Steps), oddness}
}

func (s shrinker) plainerThan(v ir.Value, t *ir.Type) []ir.Value {
	samples := s.sampler.Values(t)
	if at := slices.IndexFunc(samples, v.Equal); at >= 0 {
		return samples[:at]
	}
	return samples
}

// simplifications proposes shorter runs first, and then plainer ones.
func (s shrinker) simplifications(calls []ir.Call) [][]ir.Call {
	var all [][]ir.Call
	for size := len(calls) / 2; size > 2; size /= 2 {
		for at := 0; at+size < len(calls); at += size {
			all = append(all, slices.Concat(calls[:at], calls[at+size:]))
		}
	}
	for at := range calls {
		all = append(all, slices.Concat(calls[:at], calls[at+1:]))
	}
	for i, call := range calls {
		// A key must change in every call at once, and an amount in one.
		for j, param := range s.speck.Action(call.Action).Params {
			for _, plainer := range s.plainerThan(call.Args[j], param.Type) {
				all = append(all, s.substituted(calls, i, i+1, param.Type, call.Args[j], plainer),
					s.substituted(calls, i, len(calls), param.Type, call.Args[j], plainer))
			}
		}
		if call.Now > 0 && (i == 0 || calls[i-1].Now == 0) {
			all = append(all, slices.Clone(calls))
			all[len(all)-1][i].Now = 0
		}
	}
	// Calls that undo each other can only go together.
	for first := 0; first < len(calls) && len(all) < maxProposals; first++ {
		for second := first + 1; second < len(calls)-1; second++ {
			all = append(all, slices.Concat(calls[:first], calls[first+1:second], calls[second+1:]))
		}
	}
	return all[:min(len(all), maxProposals)]
}

// substituted replaces one argument by another in calls[from:to].
func (s shrinker) substituted(calls []ir.Call, from, to int, t *ir.Type, old, plainer ir.Value) []ir.Call {
	calls = slices.Clone(calls)
	for i := from; i < to; i++ {
		calls[i].Args = slices.Clone(calls[i].Args)
		for j, param := range s.speck.Action(calls[i].Action).Params {
			if param.Type.Equal(t) && calls[i].Args[j].Equal(old) {
				calls[i].Args[j] = plainer
			}
		}
	}
	return calls
}
