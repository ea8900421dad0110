package falsify

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/crosscheck"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
)

// oracleCalls is the size of the compiled oracle's search on each candidate.
const oracleCalls = 4_000

// audit gets second opinions on a course's verdicts.
func (s *examination) audit(c *course) {
	if s.halted() {
		return
	}
	var winners, others []*rust.File
	for _, trial := range c.courses {
		others = append(others, trial.members()...)
		if trial.winner.Candidate != nil {
			winners = append(winners, trial.winner.Candidate)
		}
	}
	for _, check := range c.checks {
		for _, witness := range check.Witnesses {
			others = append(others, witness.File)
		}
	}
	if s.Oracle {
		s.compile(winners, others)
	}
	if s.CrossCheck {
		for _, file := range distinct(append(winners, s.reference)) {
			s.crossCheck(file)
		}
	}
}

func distinct(files []*rust.File) []*rust.File {
	byID := func(a, b *rust.File) int { return a.ID().Compare(b.ID()) }
	return slices.CompactFunc(slices.SortedFunc(slices.Values(files), byID), func(a, b *rust.File) bool { return byID(a, b) == 0 })
}

// compile holds each verdict against the compiled candidate.
func (s *examination) compile(winners, others []*rust.File) {
	cases := each(distinct(slices.Concat(winners, others)), func(file *rust.File) oracle.Case {
		return oracle.Case{File: file, Result: s.judged(file)}
	})
	audits, err := s.oracle.Audit(s.ctx, s.speck, cases, oracle.Search{Seed: s.chance.of("oracle").number(), Calls: oracleCalls})
	s.fail(err)
	counts := &s.result.Audit
	for i, audit := range audits {
		file, result := cases[i].File, cases[i].Result
		decided := result.Verdict == verify.Proved || result.Verdict == verify.Counterexample
		switch {
		case audit.Disagreement != nil:
			result.Trace = audit.Disagreement.Trace
			s.fault(file, result, audit.Disagreement.String(), "--oracle")
		case !audit.Compiled || audit.Unchecked != "" || !decided:
			counts.Unconfirmed++
		default:
			counts.Compiled++
			for _, winner := range winners {
				counts.RightWinners += count(winner.ID() == file.ID() && result.Verdict == verify.Proved)
				counts.WrongWinners += count(winner.ID() == file.ID() && result.Verdict == verify.Counterexample)
			}
		}
	}
}

// crossCheck puts the obligations of a proved file to another solver.
func (s *examination) crossCheck(file *rust.File) {
	result := s.judged(file)
	if result.Verdict != verify.Proved {
		return
	}
	obligations, err := s.verifier.Obligations(s.ctx, file)
	s.fail(err)
	report, err := crosscheck.Check(s.ctx, obligations, crosscheck.Options{Z3: s.options.Verify.Z3})
	s.fail(err)
	s.result.Audit.CrossChecked += report.Count(crosscheck.Confirmed)
	s.result.Audit.Unconfirmed += report.Count(crosscheck.Unknown)
	for _, opinion := range report.Results {
		if opinion.Outcome == crosscheck.BugCandidate {
			explanation := fmt.Sprintf("%s: cvc5 satisfies the obligation %s, which Z3 refuted:\n%s", opinion.Outcome, opinion.Name, opinion.Shrunk)
			s.fault(file, result, explanation, "--cross-check")
		}
	}
}
