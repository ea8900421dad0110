package cli

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lagrangia/lagrangia/corpus/evidence"
	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/crosscheck"
	"github.com/lagrangia/lagrangia/internal/rescue"
	"github.com/lagrangia/lagrangia/reports"
)

// batch is the work of one verify command.
type batch struct {
	*verifyCommand
	verifierOptions verify.Options
	formula         harness.Formula
	specks          []*ir.Speck
	wrap            harness.Wrapper

	files []judgedFile  // in argument order
	check reports.Check // of the specks that some file was held against
}

type judgedFile struct {
	reports.Candidate
	tree        *rust.File // kept only where a later step needs it
	obligations []crosscheck.Obligation
}

// Why a file has no verdict, beside the causes of [harness.Refusal].
const (
	ambiguous    verify.Cause = "ambiguous"
	contradicted verify.Cause = "oracle"
)

// judge fills in files and check.
//
// Which counterexample a solver finds depends on what it was asked before. So the
// files are dealt into lanes, each with verifiers of its own, in a way that --jobs
// and scheduling cannot change. The first lane also checks the specks' own
// properties, so that a single file costs a single verifier.
func (b *batch) judge(ctx context.Context) error {
	b.files, b.check = make([]judgedFile, len(b.Files)), make(reports.Check, len(b.specks))
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(b.jobs())
	lanes := b.lanes()
	for first := range lanes {
		group.Go(func() error {
			l := b.newLane(first == 0)
			defer l.close()
			for i := first; i < len(b.Files); i += lanes {
				b.files[i].Path = b.Files[i]
				if err := l.take(working, &b.files[i]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	rest := b.newLane(true) // for the specks that the first lane never met
	defer rest.close()
	for _, f := range b.files {
		if f.Speck != nil && b.check[slices.Index(b.specks, f.Speck)].Speck == nil {
			if _, err := rest.verifierFor(ctx, f.Speck); err != nil {
				return err
			}
		}
	}
	b.check = where(b.check, func(s reports.CheckedSpeck) bool { return s.Speck != nil })
	return nil
}

// lanes grows as the square root of the number of files, which keeps the cost of
// starting verifiers small beside the work. A file with collections is far more work.
func (b *batch) lanes() int {
	if b.RejectSimilar { // each file then depends on all before it
		return 1
	}
	filesPerSquare := 32
	for _, speck := range b.specks {
		for _, v := range speck.State {
			if v.Type.Has(ir.KindSet) || v.Type.Has(ir.KindMap) || v.Type.Has(ir.KindList) {
				filesPerSquare = 2
			}
		}
	}
	lanes := 2
	for filesPerSquare*lanes*lanes < len(b.Files) {
		lanes *= 2
	}
	return min(lanes, len(b.Files))
}

// lane judges files in turn. It starts a verifier only once it has a file for it.
type lane struct {
	*batch
	checksSpecks bool
	verifiers    map[*ir.Speck]*verify.Verifier
	judges       map[*ir.Speck]harness.Judge // each verifier behind the store, if there is one
}

func (b *batch) newLane(checksSpecks bool) *lane {
	return &lane{batch: b, checksSpecks: checksSpecks, verifiers: map[*ir.Speck]*verify.Verifier{}, judges: map[*ir.Speck]harness.Judge{}}
}

func (l *lane) close() {
	for _, verifier := range l.verifiers {
		verifier.Close()
	}
}

func (l *lane) verifierFor(ctx context.Context, speck *ir.Speck) (*verify.Verifier, error) {
	if verifier, ok := l.verifiers[speck]; ok {
		return verifier, nil
	}
	verifier, err := verify.New(speck, l.verifierOptions)
	if err != nil {
		return nil, err
	}
	l.verifiers[speck] = verifier
	if l.judges[speck], err = l.wrap.Around(speck, verifier); err != nil {
		return nil, err
	}
	if i := slices.Index(l.specks, speck); l.checksSpecks {
		l.check[i].SpeckReport, err = verifier.Findings(ctx)
		l.check[i].Speck = speck
	}
	return verifier, err
}

// take judges one file. A bug that it meets costs only that file its verdict.
func (l *lane) take(ctx context.Context, f *judgedFile) error {
	err := rescue.Run(func() error { return l.judgeFile(ctx, f) })
	if _, isBug := errors.AsType[*rescue.Bug](err); !isBug {
		return err
	}
	l.close() // the verifiers were stopped half way, and cannot be trusted
	clear(l.verifiers)
	f.Speck = nil
	l.refuse(f, harness.Refusal(err))
	return nil
}

func (l *lane) judgeFile(ctx context.Context, f *judgedFile) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	file, err := falsify.LoadFile(f.Path)
	if err != nil {
		l.refuse(f, harness.Refusal(err))
		return nil
	}
	source := []byte(file.Source)
	tree, err := rust.Parse(source)
	if syntax, isNotRust := errors.AsType[*rust.SyntaxError](err); isNotRust {
		f.Speck = l.likeliest(l.specks)[0]
		_, err := l.verifierFor(ctx, f.Speck)
		if err == nil {
			_, f.Assessment, err = harness.AssessSource(ctx, l.judges[f.Speck], l.formula, source)
		}
		if judge, stores := l.judges[f.Speck].(*evidence.Judge); stores && err == nil {
			err = judge.RecordSyntaxError(syntax)
		}
		return err
	}
	if err != nil {
		l.refuse(f, harness.Refusal(err))
		return nil
	}
	if f.Speck, err = l.implementedBy(tree, l.specks); err != nil {
		l.refuse(f, verify.Result{Verdict: verify.Unknown, Cause: ambiguous, Reason: err.Error()})
		return nil //nolint:nilerr // the file's row holds the error
	}
	verifier, err := l.verifierFor(ctx, f.Speck)
	if err != nil {
		return err
	}
	if f.Assessment, err = harness.Assess(ctx, l.judges[f.Speck], l.formula, tree); err != nil {
		return err
	}
	if l.Oracle || l.RustTest != "" {
		f.tree = tree
	}
	if f.Verdict == verify.Proved && (l.CrossCheck || l.Emit != "") {
		return l.takeObligations(ctx, f, verifier, tree)
	}
	return nil
}

func (l *lane) takeObligations(ctx context.Context, f *judgedFile, verifier *verify.Verifier, tree *rust.File) error {
	obligations, err := verifier.Obligations(ctx, tree)
	if err != nil {
		return err
	}
	for _, obligation := range obligations {
		f.obligations = append(f.obligations, crosscheck.Obligation(obligation))
	}
	if !l.CrossCheck {
		return nil
	}
	report, err := crosscheck.Check(ctx, f.obligations, crosscheck.Options{Z3: l.verifierOptions.Z3, Timeout: l.Timeout})
	f.CrossCheck = &report
	return err
}

// refuse gives a row to a file that could not be judged.
func (b *batch) refuse(f *judgedFile, result verify.Result) {
	f.Fault, f.tree, f.Assessment = true, nil, harness.AssessUndecided(b.formula, nil, result)
}
