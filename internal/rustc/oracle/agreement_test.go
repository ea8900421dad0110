package oracle_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

var (
	specCount      = flag.Int("specs", 6, "generated specs in the agreement run")
	candidateCount = flag.Int("candidates", 40, "distinct candidates for each spec")
	firstSpec      = flag.Int("first", 0, "the number of the first spec")
	searchCalls    = flag.Int("calls", 2000, "calls that the search checks on each candidate")
	buildProfile   = flag.String("profile", "dev", "the build that the agreement run judges and compiles: dev, release or both")
	saveFolder     = flag.String("save", "", "where to keep disagreements")
)

// tally counts what an agreement run saw.
type tally struct {
	sync.Mutex
	candidates, upperBounds, uncompiled, unchecked, disagreements int
	verdicts                                                      map[verify.Verdict]int
	unknowns                                                      map[string]int // by reason
}

func TestAgreement(t *testing.T) {
	counts := tally{verdicts: map[verify.Verdict]int{}, unknowns: map[string]int{}}
	group, ctx := errgroup.WithContext(t.Context())
	group.SetLimit(runtime.GOMAXPROCS(0))
	for number := *firstSpec; number < *firstSpec+*specCount; number++ {
		group.Go(func() error {
			speck := generators.Spec(generators.SpecSize{Actions: 2 + number%11, Collections: number%2 == 1}).Example(number)
			cases, err := judgedMutants(ctx, speck, uint64(number), *candidateCount)
			if err != nil {
				return fmt.Errorf("spec %d: %w", number, err)
			}
			audits, err := compiled.Audit(ctx, speck, cases, oracle.Search{Seed: uint64(number), Calls: *searchCalls})
			if err != nil {
				return fmt.Errorf("spec %d: %w", number, err)
			}
			for i, audit := range audits {
				if fault := counts.add(cases[i].Result, audit, i == 0); fault != "" {
					t.Errorf("spec %d, candidate %d: %s%s\n%s", number, i, fault, keep(audit.Disagreement), cases[i].File.Source())
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	t.Logf("%d specs, %d candidates: %v; %d depths only upper bounds, %d did not compile, %d not checked, %d disagreements",
		*specCount, counts.candidates, counts.verdicts, counts.upperBounds, counts.uncompiled, counts.unchecked, counts.disagreements)
	for reason, count := range counts.unknowns {
		t.Logf("%d UNKNOWN: %s", count, reason)
	}
	if 100*counts.verdicts[verify.Unknown] >= counts.candidates {
		t.Error("1% or more are UNKNOWN")
	}
}

// BenchmarkAudit compiles, replays and searches a hundred candidates of a six-action spec.
func BenchmarkAudit(b *testing.B) {
	for name, collections := range map[string]bool{"scalar": false, "collections": true} {
		b.Run(name, func(b *testing.B) {
			speck := generators.Spec(generators.SpecSize{Actions: 6, Collections: collections}).Example(1)
			cases := must(judgedMutants(b.Context(), speck, 1, 100))(b)
			for b.Loop() {
				must(compiled.Audit(b.Context(), speck, cases, quick))(b)
			}
		})
	}
}

// judgedMutants gives the reference and distinct mutants of it, each with its verdict.
func judgedMutants(ctx context.Context, speck *ir.Speck, seed uint64, count int) ([]oracle.Case, error) {
	reference, err := emit.Reference(speck)
	if err != nil {
		return nil, err
	}
	editor, err := generators.NewEditor(speck)
	if err != nil {
		return nil, err
	}
	verifier, err := verify.New(speck, verify.Options{Searching: true, Profile: rust.Profile(*buildProfile)})
	if err != nil {
		return nil, err
	}
	defer verifier.Close()
	var cases []oracle.Case
	rng, seen := rand.New(rand.NewPCG(seed, 0)), map[rust.ID]bool{}
	for file := reference; len(cases) < count; file = editor.Mutant(reference, rng).File {
		if seen[file.ID()] {
			continue
		}
		seen[file.ID()] = true
		result, err := verifier.Judge(ctx, file)
		if err != nil {
			return nil, err
		}
		cases = append(cases, oracle.Case{File: file, Result: result, Profile: rust.Profile(*buildProfile)})
	}
	return cases, nil
}

// add counts one candidate, and says what is wrong with it.
func (c *tally) add(result verify.Result, audit oracle.Audit, isReference bool) (fault string) {
	c.Lock()
	defer c.Unlock()
	c.candidates++
	if c.verdicts[result.Verdict]++; result.Verdict == verify.Unknown {
		c.unknowns[result.Reason]++
	}
	if result.UpperBound {
		c.upperBounds++
	}
	switch {
	case audit.Disagreement != nil:
		c.disagreements++
		return audit.Disagreement.String()
	case !audit.Compiled:
		c.uncompiled++
		return audit.Complaint
	case audit.Unchecked != "":
		c.unchecked++
		return audit.Unchecked
	case result.Verdict == verify.Invalid, isReference && result.Verdict != verify.Proved:
		return fmt.Sprintf("%s: %s", result.Verdict, result.Reason)
	default:
		return ""
	}
}

func keep(disagreement *oracle.Disagreement) string {
	if disagreement == nil || *saveFolder == "" {
		return ""
	}
	folder, err := disagreement.Save(*saveFolder)
	if err != nil {
		return "not saved: " + err.Error()
	}
	return "saved in " + folder
}

// BenchmarkTest times the search on a scalar machine, from the plan to the last call, with rustc's work.
func BenchmarkTest(b *testing.B) {
	speck := generators.Spec(generators.SpecSize{Actions: 6}).Example(1)
	cases := []oracle.Case{{File: must(emit.Reference(speck))(b), Profile: rust.Both}}
	calls := 0
	for b.Loop() {
		calls += must(compiled.Test(b.Context(), speck, cases, oracle.Search{Calls: oracle.ThoroughCalls}))(b)[0].Calls
	}
	b.ReportMetric(float64(calls)/b.Elapsed().Seconds(), "calls/s")
}
