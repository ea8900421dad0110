package verify

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
	"github.com/lagrangia/lagrangia/internal/worktime"
)

// build is one of the ways of compiling candidates in which they must conform.
type build struct {
	profile rust.Profile
	lifter  *lift.Lifter
}

// candidate is a file that has been lifted in one build, and that binds.
type candidate struct {
	*lift.Machine
	*layout
	build
	file *rust.File
	// wrapping is set where this is a release build with overflow checks, which stands in for that one without.
	wrapping *candidate
}

// admit lifts a file in the first build, or gives the verdict that keeps it from being judged.
func (v *Verifier) admit(file *rust.File) (*candidate, Result) { return v.admitIn(v.builds[0], file) }

func (v *Verifier) admitIn(in build, file *rust.File) (*candidate, Result) {
	machine, fault := in.lifter.Lift(file)
	if fault != nil {
		return nil, v.refusal(fault)
	}
	return &candidate{Machine: machine, layout: v.layoutOf(machine.State), build: in, file: file}, Result{}
}

// released gives a candidate of the dev build, and its matching, as the release build has them.
// Where there is no other build, or that does the very same, it gives neither a candidate nor a verdict.
func (v *Verifier) released(dev *candidate, m *matching) (*candidate, *matching, Result) {
	if len(v.builds) == 1 {
		return nil, nil, Result{}
	}
	c, refusal := v.admitIn(v.builds[1], dev.file)
	if c == nil {
		refusal.Profile = rust.Release
		return nil, nil, refusal
	}
	if c.State == dev.State && c.InitPanics == dev.InitPanics && slices.Equal(c.Init, dev.Init) && slices.Equal(c.Methods, dev.Methods) {
		return nil, nil, Result{}
	}
	if m = v.matchingNamed(c, m.names); m == nil {
		return nil, nil, Result{Verdict: Unknown, Cause: Unsupported, Profile: rust.Release, Reason: "the two builds hold the state in different fields"}
	}
	return c, m, Result{}
}

// judgeUnder judges a candidate in every build, under one matching.
func (v *Verifier) judgeUnder(ctx context.Context, c *candidate, m *matching, aim prover.Aim) (judgement, error) {
	if c.profile == rust.Release {
		return v.judgeRelease(ctx, c, m, aim, nil)
	}
	dev, err := v.judgeBuild(ctx, c, m, aim, nil)
	if err != nil || dev.Verdict != Proved && aim.Exact == 0 || dev.Verdict == Counterexample && dev.Depth == 0 {
		return dev, err
	}
	// Only a wrong start could come sooner, and the dev build's start, which is right, has no overflow.
	if dev.Verdict == Counterexample && dev.Depth == 1 && c.InitPanics.IsFalse() && !c.lifter.HasDebugAssertions(c.file) {
		return dev, nil
	}
	c, m, refusal := v.released(c, m)
	if c == nil && refusal.Verdict == "" {
		return dev, nil
	}
	release := judgement{Result: refusal}
	if c != nil {
		asked := aim
		switch dev.Verdict {
		case Counterexample: // only a shorter run matters
			asked.Exact = min(aim.Exact, dev.Depth-1)
			asked.Shallow = max(asked.Exact, 1)
		case Unknown: // only a run matters, and the wait has been long already
			var cancel context.CancelFunc
			ctx, cancel = worktime.WithTimeout(ctx, v.options.timeout()/4)
			defer cancel()
			asked.Brief = true
		case Proved, Invalid:
		}
		release, err = v.judgeRelease(ctx, c, m, asked, dev.lemmas())
	}
	return lesser(dev, release, aim), err
}

// judgeRelease judges a release build. Arithmetic that wraps is hard on a solver and seldom reached, so it first
// takes the build with overflow checks, which is most often the dev build, and asks too that none of them fails.
func (v *Verifier) judgeRelease(ctx context.Context, c *candidate, m *matching, aim prover.Aim, lemmas []*term.Term) (judgement, error) {
	in := v.checked
	if len(v.builds) > 1 && !in.lifter.HasDebugAssertions(c.file) {
		in.lifter = v.builds[0].lifter // the very same terms, so all that is known of them serves again
	}
	checked, _ := v.admitIn(in, c.file)
	if checked == nil || !checked.InitPanics.IsFalse() || v.matchingNamed(checked, m.names) == nil {
		return v.judgeBuild(ctx, c, m, aim, lemmas)
	}
	checked.wrapping = c
	first, err := v.judgeBuild(ctx, checked, v.matchingNamed(checked, m.names), aim, lemmas)
	if err != nil || first.Verdict == Proved || aim.Shallow > 0 && first.searched() >= aim.Shallow {
		if first.Verdict == Counterexample { // which is longer than was asked about, and may be no breach
			first.conclude(prover.Result{Searched: first.searched()}, aim)
		}
		return first, err
	}
	if first.Verdict == Counterexample {
		if r, fails := v.replay(c, m, v.Calls(first.run()), false); fails && r.Depth == first.Depth {
			first.candidate, first.matching = c, m
			return first, nil
		}
	}
	second, err := v.judgeBuild(ctx, c, m, aim, slices.Concat(lemmas, first.lemmas()))
	if second.Verdict == Unknown && first.Verdict == Unknown {
		return first, err
	}
	return second, err
}

// lesser is the judgement of both builds together: that of the one which fails sooner, if either does.
func lesser(dev, release judgement, aim prover.Aim) judgement {
	j, other := dev, release
	if release.Verdict == Invalid || dev.Verdict == Proved && release.Verdict != Proved ||
		release.Verdict == Counterexample && (dev.Verdict != Counterexample || release.Depth < dev.Depth) {
		j, other = release, dev
	}
	j.builds = []judgement{dev, release}
	switch {
	case j.Verdict == Proved:
		j.obligations = slices.Concat(dev.obligations, release.obligations)
	case j.Verdict == Counterexample && other.searched() < min(j.Depth-1, aim.Exact, j.searched()):
		j.UpperBound, j.Reason = true, notShortest(other.found)
	}
	return j
}

// searched says that no run of up to so many calls breaks the rule.
func (j judgement) searched() int {
	if j.Verdict == Proved {
		return system.Forever
	}
	return j.found.Searched
}
