package falsify

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rescue"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// study is the experiment on one spec, on one goroutine. Its first error sticks,
// and the work after it comes to nothing quickly.
type study struct {
	experiment
	ctx    context.Context
	result SpecResult
	err    error

	speck     *ir.Speck
	text      string // the speck as SpeckDL
	chance    chance
	reference *rust.File
	editor    *generators.Editor
	verifier  *verify.Verifier
	judge     harness.Judge
	ledger    *harness.Ledger
	// witness finds the traces of exhibits. The searches' verifier would find others after another
	// history, as with a warm store. It is started on first use.
	witness *verify.Verifier
	own     []*rust.File // the user's pool
}

func (e experiment) examine(ctx context.Context, index int) (SpecResult, error) {
	began := time.Now()
	s, err := e.open(ctx, index)
	if err != nil {
		return SpecResult{}, err
	}
	if s.result.LeftOut == "" {
		err = rescue.Run(func() error {
			s.conduct()
			return nil
		})
	}
	s.close()
	if err = cmp.Or(err, s.err); err != nil {
		return SpecResult{}, fmt.Errorf("spec %s: %w", s.speck.Name, err)
	}
	s.result.Timing.Seconds = time.Since(began).Seconds()
	return s.result, nil
}

// open readies a spec for its trials, or says in the result why it is left out.
func (e experiment) open(ctx context.Context, index int) (*study, error) {
	speck, origin, err := e.spec(index)
	if err != nil {
		return nil, err
	}
	s := &study{experiment: e, ctx: ctx, speck: speck, text: speckdl.Print(speck)}
	// Chance follows the spec and not its index, so a saved spec replays its trials on its own.
	s.chance = chanceOf(e.Seed).of(s.text)
	s.result.SpecInfo = SpecInfo{Index: index, Name: speck.Name, Origin: origin, Actions: len(speck.Steps())}
	err = rescue.Run(func() (err error) {
		s.result.LeftOut, err = s.admit()
		return err
	})
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *study) admit() (leftOut string, err error) {
	if s.result.Actions == 0 {
		return "it has no actions", nil
	}
	if s.Reference != nil {
		if s.reference, err = s.rejected.candidate(*s.Reference); err != nil {
			return "", err
		}
	} else if s.reference, err = emit.Reference(s.speck); err != nil {
		return fmt.Sprintf("it has no reference: %v", err), nil
	}
	s.result.ReferenceLines = s.reference.Metrics().Lines
	if s.editor, err = generators.NewEditor(s.speck); err != nil {
		return fmt.Sprintf("it has no Rust vocabulary: %v", err), nil
	}
	if s.verifier, err = verify.New(s.speck, s.options.Verify); err != nil {
		return "", err
	}
	if s.judge, err = s.options.Wrap.Around(s.speck, s.verifier); err != nil {
		return "", err
	}
	s.ledger = harness.NewLedger(s.ctx, s.judge)

	findings, err := s.verifier.Findings(s.ctx)
	if err != nil {
		return "", err
	}
	for _, property := range findings.Properties {
		if property.Verdict == verify.Counterexample {
			return "it breaks its property " + property.Name, nil
		}
	}
	result, err := s.judge.Judge(s.ctx, s.reference)
	if err != nil || result.Verdict == verify.Proved {
		return "", err
	}
	return fmt.Sprintf("its reference is %s: %s", result.Verdict, result.Reason), nil
}

func (s *study) close() {
	if s.verifier != nil {
		release(s.verifier, &s.result.Timing.Queries)
	}
	if s.witness != nil {
		release(s.witness, &s.result.Timing.Rechecks)
	}
}

func release(verifier *verify.Verifier, queries *int) {
	*queries += verifier.Queries()
	verifier.Close()
}

func (s *study) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *study) conduct() {
	plain := s.landscape(s.functional())
	s.result.ReferenceAction = s.score(plain, s.reference)
	pools := s.pools()
	s.result.Spread = s.spread(plain, pools)
	s.result.Mutations = s.mutationOutcomes()

	if s.Control != NoControl {
		s.result.Plain = new(s.measure(s.arena(plain), pools).Measurement)
		s.control(pools)
	} else {
		course := s.measure(s.arena(plain), pools)
		s.baselines(course)
		s.order(course)
		s.publish(course)
		s.groundTruth(course)
		s.audit(course)
		s.sweep(pools)
	}
	s.tally(s.ledger)
}

func (s *study) tally(ledger *harness.Ledger) {
	s.result.Considered += ledger.Considered()
	s.result.Candidates += ledger.Judged()
	// What a cancelled or broken judge caused is no finding, so its error comes first.
	if err := ledger.Err(); err != nil {
		s.err = err
	}
}

func (s *study) landscape(functional harness.Functional) harness.Landscape {
	neighbours := func(file *rust.File) harness.Moves[*rust.File] { return s.editor.Neighbours(file) }
	return harness.Landscape{Ledger: s.ledger, Functional: functional, Neighbours: neighbours}
}
