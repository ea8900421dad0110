// Command tradeoff measures what each policy for similar failures saves, and what it loses, and prints a Markdown table.
//
// The proposals are those of a real repair loop: for each scalar spec of the corpus,
// the distinct candidates that reduce asks about as it repairs and then shrinks wrong
// mutants of the reference. Every policy meets the same proposals in the same order,
// starting from an empty store, and has the verifier judge those that it lets through.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/corpus/evidence"
	"github.com/lagrangia/lagrangia/falsify/reduce"
	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

const largestRadius = 5

var (
	seed    = flag.Uint64("seed", 1, "the source of all chance")
	perSpec = flag.Int("proposals", 1000, "the number of proposals for each spec")
)

// tally is what became of the proposals under one policy.
type tally struct{ saved, lost int }

// totals are the tallies over all specs.
type totals struct {
	proposals, right     int
	replaying, rejecting [largestRadius + 1]tally
}

func main() {
	flag.Parse()
	specs, err := corpus.Specs(corpus.Scalar)
	if err != nil {
		log.Fatal(err)
	}
	var all totals
	for _, spec := range specs {
		if err := all.measure(context.Background(), spec.Speck); err != nil {
			log.Fatalf("%s: %v", spec.Name, err)
		}
	}
	fmt.Printf("%d proposals for %d specs, of which %d are right.\n\n", all.proposals, len(specs), all.right)
	fmt.Println("| distance | replay: verdicts saved | replay: right ones lost | reject: verdicts saved | reject: right ones lost |")
	fmt.Println("| --- | --- | --- | --- | --- |")
	for radius := range largestRadius + 1 {
		fmt.Printf("| %d | %s | %s |\n", radius, all.cells(all.replaying[radius]), all.cells(all.rejecting[radius]))
	}
}

func (t *totals) cells(of tally) string {
	share := func(part, whole int) string {
		return fmt.Sprintf("%d (%.1f%%)", part, 100*float64(part)/float64(max(whole, 1)))
	}
	return share(of.saved, t.proposals) + " | " + share(of.lost, t.right)
}

func (t *totals) measure(ctx context.Context, speck *ir.Speck) error {
	verifier, err := verify.New(speck, verify.Options{Searching: true, Profile: rust.Dev})
	if err != nil {
		return err
	}
	defer verifier.Close()
	files, err := proposals(ctx, speck, verifier)
	if err != nil {
		return err
	}
	right := map[*rust.File]bool{}
	for _, file := range files {
		distance, err := verifier.Distance(ctx, file, 0)
		if err != nil {
			return err
		}
		if t.proposals++; distance == 0 {
			t.right++
			right[file] = true
		}
	}
	for radius := range largestRadius + 1 {
		for i, into := range []*tally{&t.replaying[radius], &t.rejecting[radius]} {
			judge, err := evidence.NewJudge(evidence.NewStore(), speck, verifier, evidence.Policy{Radius: radius, RejectSimilar: i == 1})
			if err == nil {
				err = into.screen(ctx, judge, files, right)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *tally) screen(ctx context.Context, judge *evidence.Judge, files []*rust.File, right map[*rust.File]bool) error {
	for _, file := range files {
		answer, err := judge.Check(ctx, file)
		if err == nil && answer.Ground == evidence.Untried {
			_, err = judge.Distance(ctx, file, 0)
		} else if t.saved++; answer.Discard() && right[file] {
			t.lost++
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// proposals runs reduce on one wrong mutant after another, until it has asked about enough candidates.
func proposals(ctx context.Context, speck *ir.Speck, verifier *verify.Verifier) ([]*rust.File, error) {
	reference, err := emit.Reference(speck)
	if err != nil {
		return nil, err
	}
	editor, err := generators.NewEditor(speck)
	if err != nil {
		return nil, err
	}
	heard := &hearing{seen: map[rust.ID]bool{}}
	options := reduce.DefaultOptions()
	options.Seed, options.Bare = *seed, true
	options.Wrap = func(_ *ir.Speck, v *verify.Verifier) (harness.Judge, error) { return listener{v, heard}, nil }
	for random := rand.New(rand.NewPCG(*seed, 0)); ; {
		mutant := editor.Mutant(reference, random).File
		result, err := verifier.Judge(ctx, mutant)
		if err == nil && result.Verdict == verify.Counterexample {
			heard.add(mutant)
			_, err = reduce.Run(ctx, speck, []reduce.Start{{Name: "mutant", Source: []byte(mutant.Source())}}, options)
		}
		if errors.Is(err, errEnough) {
			return heard.files[:*perSpec], nil
		}
		if err != nil && !errors.Is(err, reduce.ErrNoneProved) {
			return nil, err
		}
	}
}

var errEnough = errors.New("there are enough proposals")

type hearing struct {
	files []*rust.File
	seen  map[rust.ID]bool
}

func (h *hearing) add(file *rust.File) {
	if !h.seen[file.ID()] {
		h.seen[file.ID()], h.files = true, append(h.files, file)
	}
}

// listener is a verifier that notes what a search asks it.
type listener struct {
	*verify.Verifier
	heard *hearing
}

func (l listener) Distance(ctx context.Context, file *rust.File, limit int) (int, error) {
	if l.heard.add(file); len(l.heard.files) >= *perSpec {
		return 0, errEnough
	}
	return l.Verifier.Distance(ctx, file, limit)
}
