package falsify

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/lagrangia/lagrangia/falsify/reduce"
	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rescue"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
	"github.com/lagrangia/lagrangia/internal/specgen"
)

// examination is the experiment on one spec, on one goroutine. Its first error sticks,
// and the work after it comes to nothing quickly.
type examination struct {
	experiment
	ctx    context.Context
	cancel context.CancelCauseFunc
	result SpecResult

	speck           *ir.Speck
	text            string // the speck as SpeckDL
	chance          chance
	reference       *rust.File
	own, ownInvalid []*rust.File // the user's pool
	editor          *generators.Editor
	proposals       proposals

	verifier  *verify.Verifier
	judge     punctual // in front of the verifier
	renewedAt int      // the ledger's count of judged candidates when the verifier was made
	mostTerms int      // that a verifier may build
	ledger    *harness.Ledger
	judges    []closingJudge // a control's
	ledgers   []*harness.Ledger

	// What the cells share.
	pools            map[Arm][]filePool
	neighbourhoods   map[string]Neighbourhood
	terrains         map[terrainKey]*terrain
	results, rulings map[rust.ID]verify.Result // of the searches' verifier, and of the referees
	yardsticks       map[harness.Measure]func() (reduce.Least, error)

	background sync.WaitGroup // yardsticks that are being made on a spare core
}

func (e experiment) examine(ctx context.Context, index int) (SpecResult, error) {
	return e.visit(ctx, index, (*examination).conduct)
}

// visit readies a spec and, unless it is left out, does some work on it.
func (e experiment) visit(ctx context.Context, index int, work func(*examination)) (SpecResult, error) {
	began := time.Now()
	speck, origin, err := e.spec(index)
	if origin == FromGenerator {
		speck, err = specgen.Proved(ctx, speck, verify.Options{Z3: e.options.Verify.Z3, Spares: e.options.Verify.Spares})
	}
	if err != nil {
		return SpecResult{}, err
	}
	s := &examination{
		experiment: e, speck: speck, text: speckdl.Print(speck),
		pools: map[Arm][]filePool{}, neighbourhoods: map[string]Neighbourhood{}, terrains: map[terrainKey]*terrain{},
		results: map[rust.ID]verify.Result{}, rulings: map[rust.ID]verify.Result{}, yardsticks: map[harness.Measure]func() (reduce.Least, error){},
	}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	defer s.cancel(nil)
	s.proposals.Program, s.proposals.Dir, s.proposals.moves = e.options.Proposer, e.Answers, map[rust.ID]proposedMoves{}
	defer s.proposals.Close()
	s.chance = chanceOf(e.Seed).of(s.text)
	s.result.SpecInfo = SpecInfo{Index: index, Name: speck.Name, Origin: origin, Actions: len(speck.Steps())}
	s.fail(rescue.Run(func() (err error) {
		if s.result.LeftOut, err = s.admit(); err == nil && s.result.LeftOut == "" {
			work(s)
		}
		return err
	}))
	s.background.Wait()
	s.closeVerifier()
	for _, judge := range s.judges {
		judge.Close()
	}
	for _, ledger := range s.ledgers {
		s.result.Considered += ledger.Considered()
		s.result.Candidates += ledger.Judged()
	}
	s.result.Timing.Seconds = time.Since(began).Seconds()
	switch {
	case ctx.Err() != nil:
		return SpecResult{}, ctx.Err()
	case !s.halted():
		return s.result, nil
	case errors.Is(context.Cause(s.ctx), ErrDeadline):
		return SpecResult{SpecInfo: s.result.SpecInfo, Unfinished: context.Cause(s.ctx).Error(), Timing: s.result.Timing}, nil
	default:
		if fault, ok := errors.AsType[*Fault](context.Cause(s.ctx)); ok {
			fault.bind(s.Settings)
		}
		return SpecResult{}, fmt.Errorf("spec %s: %w", speck.Name, context.Cause(s.ctx))
	}
}

// fail ends the examination, if there is an error. What a broken judge caused is no finding, so its own error comes first.
func (s *examination) fail(err error) {
	if err != nil && !s.halted() {
		s.cancel(err)
	}
}

func (s *examination) halted() bool {
	if i := slices.IndexFunc(s.ledgers, func(l *harness.Ledger) bool { return l.Err() != nil }); i >= 0 {
		s.cancel(s.ledgers[i].Err())
	}
	return s.ctx.Err() != nil
}

// admit readies the spec for its trials, or says why it is left out.
func (s *examination) admit() (leftOut string, err error) {
	if s.result.Actions == 0 {
		return "it has no actions", nil
	}
	if s.Reference != nil {
		if s.reference, err = s.rejected.candidate(*s.Reference); err != nil {
			return "", err
		}
	} else if s.reference, err = emit.Reference(s.speck); err != nil {
		return fmt.Sprintf("it has no reference: %v", err), nil
	} else if err := fits(s.reference); err != nil {
		return fmt.Sprintf("its reference %v", err), nil
	}
	s.result.ReferenceLines = s.reference.Metrics().Lines
	if err = s.renewEditor(); err != nil {
		return fmt.Sprintf("it has no Rust vocabulary: %v", err), nil
	}
	if err := s.renewVerifier(); err != nil {
		return "", err
	}
	s.ledger = harness.NewLedger(s.ctx, renewing{&s.judge, s.renewIfWorn})
	s.ledgers = append(s.ledgers, s.ledger)

	began := time.Now()
	findings, err := s.verifier.Findings(s.ctx)
	for _, property := range findings.Properties {
		if property.Verdict == verify.Counterexample {
			return "it breaks its property " + property.Name, err
		}
		err = s.judge.check(began, property.Verdict == verify.Proved, err)
	}
	if err != nil {
		return "", err
	}
	if result := s.judged(s.reference); result.Cause == verify.SolverFault {
		return "", errors.New(result.Reason)
	} else if result.Verdict != verify.Proved {
		return fmt.Sprintf("its reference is %s: %s", result.Verdict, result.Reason), nil
	}
	s.mostTerms = verifierTerms + s.verifier.Terms() // a new verifier must prove the reference's invariants again
	return s.gatherOwn()
}

func (s *examination) conduct() {
	first := s.measure(s.cells[0])
	s.result.ReferenceAction = s.finite(first.landscape.Score(s.reference, math.Inf(1)))
	if len(s.Only) == 0 {
		s.result.Published = s.asPublished(first)
		s.result.Mutations = s.mutationOutcomes()
	}
	s.result.Spread, s.result.Own = s.spread(first), s.countOwn(first)
	s.detail(first)
	s.result.Measurement = first.Measurement
	s.groundTruth(first)
	s.audit(first)

	if s.Control != NoControl {
		plain := s.cells[0]
		plain.Control, plain.Arms, plain.Only = NoControl, plain.arms(), namesOf(plain.tests())
		s.result.Plain = &s.measure(plain).Measurement
	}
	for _, other := range s.cells[1:] {
		s.result.Cells = append(s.result.Cells, s.measure(other).Measurement)
	}
}
