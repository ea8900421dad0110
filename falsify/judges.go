package falsify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// closingJudge is a judge with solvers of its own.
type closingJudge interface {
	harness.Judge
	Close()
}

// ErrDeadline says that a verdict depended on the clock. It leaves a spec unfinished, and ends [Shrink].
var ErrDeadline = errors.New("a verdict ran into the deadline")

// punctual is a judge that fails with ErrDeadline where it has proved nothing and used all its time.
type punctual struct {
	judge   harness.Judge
	timeout time.Duration
	// counter counts faults, which a [harness.Judge] need not do.
	counter *verify.Verifier
}

func (s *examination) punctual(judge harness.Judge) punctual {
	return punctual{judge, cmp.Or(s.options.Verify.Timeout, verify.DefaultTimeout), s.verifier}
}

func (p punctual) check(began time.Time, proved bool, err error) error {
	if err == nil && !proved && time.Since(began) >= p.timeout {
		return fmt.Errorf("%w of %s", ErrDeadline, p.timeout)
	}
	return err
}

func (p punctual) Judge(ctx context.Context, file *rust.File) (verify.Result, error) {
	began := time.Now()
	result, err := p.judge.Judge(ctx, file)
	return result, p.check(began, result.Verdict == verify.Proved, err)
}

func (p punctual) Distance(ctx context.Context, file *rust.File, limit int) (int, error) {
	began := time.Now()
	distance, err := p.judge.Distance(ctx, file, limit)
	return distance, p.check(began, distance == 0, err)
}

func (p punctual) Valid(file *rust.File) bool           { return p.judge.Valid(file) }
func (p punctual) Disagreement(file *rust.File) float64 { return p.judge.Disagreement(file) }
func (p punctual) Faults(file *rust.File) int           { return p.counter.Faults(file) }

// A verifier keeps about a kilobyte of each candidate and a few hundred bytes of each term, and a study shows it
// many. So the searches get a new one after so many of either. The ledger keeps the verdicts.
const (
	verifierLife  = 40_000
	verifierTerms = 300_000
)

// renewing is the searches' judge. A few hard candidates can wear a verifier out, so it looks before each verdict.
type renewing struct {
	*punctual
	renewIfWorn func()
}

func (r renewing) Distance(ctx context.Context, file *rust.File, limit int) (int, error) {
	r.renewIfWorn()
	return r.punctual.Distance(ctx, file, limit)
}

func (s *examination) renewVerifier() error {
	verifier, err := verify.New(s.speck, s.options.Verify)
	if err != nil {
		return err
	}
	s.closeVerifier()
	s.verifier = verifier
	wrapped, err := s.options.Wrap.Around(s.speck, verifier)
	if err == nil {
		s.judge = s.punctual(wrapped)
	}
	return err
}

func (s *examination) closeVerifier() {
	if s.verifier != nil {
		s.result.Timing.Queries += s.verifier.Queries()
		s.verifier.Close()
	}
}

// renewIfWorn leaves the verifier alone where a control's judge stands on it.
func (s *examination) renewIfWorn() {
	judged := s.ledger.Judged()
	if worn := judged >= s.renewedAt+verifierLife || s.verifier.Terms() >= s.mostTerms; worn && len(s.judges) == 0 {
		s.renewedAt = judged
		s.fail(s.renewVerifier())
	}
}

// ledgerOf gives a judge a ledger, and closes it with the examination.
func (s *examination) ledgerOf(judge closingJudge, err error) *harness.Ledger {
	if s.fail(err); err != nil {
		return s.ledger
	}
	ledger := harness.NewLedger(s.ctx, s.punctual(judge))
	s.judges, s.ledgers = append(s.judges, judge), append(s.ledgers, ledger)
	return ledger
}

// judged is the full judgement of the verifier that the searches use.
func (s *examination) judged(file *rust.File) verify.Result {
	return remember(s.results, file.ID(), func() verify.Result {
		result, err := s.judge.Judge(s.ctx, file)
		s.fail(err)
		return result
	})
}

// verdict takes the searches' word for a wrong file, but never for a right one.
func (s *examination) verdict(file *rust.File) verify.Result {
	verdict := s.ledger.Verdict(file)
	if verdict == verify.Proved {
		return s.judged(file)
	}
	return verify.Result{Verdict: verdict, Depth: count(verdict == verify.Counterexample) * s.ledger.Distance(file, harness.Exactly)}
}

// referee judges a file with a new verifier: other solvers, and no cache. One that
// contradicts the searches' verifier shows a fault in the harness.
func (s *examination) referee(file *rust.File) verify.Result {
	return remember(s.rulings, file.ID(), func() verify.Result {
		if s.halted() {
			return verify.Result{}
		}
		verifier, err := verify.New(s.speck, s.options.Verify)
		if s.fail(err); err != nil {
			return verify.Result{}
		}
		defer verifier.Close()
		result, err := s.punctual(verifier).Judge(s.ctx, file)
		s.result.Timing.Rechecks += verifier.Queries()
		s.fail(err)
		decided := func(v verify.Verdict) bool { return v == verify.Proved || v == verify.Counterexample }
		if searched := s.ledger.Verdict(file); err == nil && decided(searched) && decided(result.Verdict) && searched != result.Verdict {
			s.fault(file, result, fmt.Sprintf("the search took it as %s, but a separate solver finds it %s", searched, result.Verdict))
		}
		return result
	})
}
