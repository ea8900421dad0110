package cli

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/crosscheck"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/reports"
)

// batch is the work of one verify command.
type batch struct {
	*verifyCommand
	verifierOptions verify.Options
	formula         harness.Formula
	specks          []*ir.Speck

	files []judgedFile  // in argument order
	check reports.Check // of the specks that some file was held against
}

type judgedFile struct {
	reports.Candidate
	tree        *rust.File // kept only where a later step needs it
	obligations []crosscheck.Obligation
}

// Why a file has no verdict.
const (
	unreadable   verify.Cause = "unreadable"
	pastLimit    verify.Cause = "limit"
	ambiguous    verify.Cause = "ambiguous"
	contradicted verify.Cause = "oracle"
)

// judge fills in files and check. A worker starts a verifier only once it has a file
// for it, and the first to start one for a speck also checks the speck's own
// properties on it, so a single file costs a single verifier.
func (b *batch) judge(ctx context.Context) error {
	b.files, b.check = make([]judgedFile, len(b.Files)), make(reports.Check, len(b.specks))
	checked := make([]atomic.Bool, len(b.specks))
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(b.jobs(), len(b.Files)) {
		group.Go(func() error {
			w := worker{batch: b, checked: checked, verifiers: map[*ir.Speck]*verify.Verifier{}}
			defer w.close()
			for i := int(next.Add(1) - 1); i < len(b.Files); i = int(next.Add(1) - 1) {
				b.files[i].Path = b.Files[i]
				if err := w.judgeFile(ctx, &b.files[i]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	b.check = where(b.check, func(s reports.CheckedSpeck) bool { return s.Speck != nil })
	return err
}

type worker struct {
	*batch
	checked   []atomic.Bool // for each speck
	verifiers map[*ir.Speck]*verify.Verifier
}

func (w *worker) close() {
	for _, verifier := range w.verifiers {
		verifier.Close()
	}
}

func (w *worker) verifierFor(ctx context.Context, speck *ir.Speck) (*verify.Verifier, error) {
	if verifier, ok := w.verifiers[speck]; ok {
		return verifier, nil
	}
	verifier, err := verify.New(speck, w.verifierOptions)
	if err != nil {
		return nil, err
	}
	w.verifiers[speck] = verifier
	if i := slices.Index(w.specks, speck); !w.checked[i].Swap(true) {
		w.check[i].Speck = speck
		w.check[i].SpeckReport, err = verifier.Findings(ctx)
	}
	return verifier, err
}

func (w *worker) judgeFile(ctx context.Context, f *judgedFile) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	file, err := falsify.LoadFile(f.Path)
	if err != nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err // the row names the file already
		}
		return w.refuse(ctx, f, verify.Invalid, unreadable, err)
	}
	source := []byte(file.Source)
	tree, err := rust.Parse(source)
	if _, isNotRust := errors.AsType[*rust.SyntaxError](err); isNotRust {
		f.Speck = w.likeliest(w.specks)[0]
		verifier, err := w.verifierFor(ctx, f.Speck)
		if err == nil {
			_, f.Assessment, err = harness.AssessSource(ctx, verifier, w.formula, source)
		}
		return err
	}
	if err != nil {
		return w.refuse(ctx, f, verify.Unknown, pastLimit, err)
	}
	if f.Speck, err = w.implementedBy(tree, w.specks); err != nil {
		return w.refuse(ctx, f, verify.Unknown, ambiguous, err)
	}
	verifier, err := w.verifierFor(ctx, f.Speck)
	if err != nil {
		return err
	}
	if f.Assessment, err = harness.Assess(ctx, verifier, w.formula, tree); err != nil {
		return err
	}
	if w.Oracle || w.RustTest != "" {
		f.tree = tree
	}
	if f.Verdict == verify.Proved && (w.CrossCheck || w.Emit != "") {
		return w.takeObligations(ctx, f, verifier, tree)
	}
	return nil
}

func (w *worker) takeObligations(ctx context.Context, f *judgedFile, verifier *verify.Verifier, tree *rust.File) error {
	obligations, err := verifier.Obligations(ctx, tree)
	if err != nil {
		return err
	}
	for _, obligation := range obligations {
		f.obligations = append(f.obligations, crosscheck.Obligation(obligation))
	}
	if !w.CrossCheck {
		return nil
	}
	report, err := crosscheck.Check(ctx, f.obligations, crosscheck.Options{Z3: w.verifierOptions.Z3, Timeout: w.Timeout})
	f.CrossCheck = &report
	return err
}

// refuse gives a row to a file that could not be judged. It scores as an empty one.
func (b *batch) refuse(ctx context.Context, f *judgedFile, verdict verify.Verdict, cause verify.Cause, why error) error {
	f.Fault = true
	return b.settle(ctx, f, rust.NewFile(rust.NewList(rust.SourceFile)), verify.Result{Verdict: verdict, Cause: cause, Reason: why.Error()})
}

// settle scores a file whose verdict did not come from a verifier.
func (b *batch) settle(ctx context.Context, f *judgedFile, tree *rust.File, result verify.Result) (err error) {
	f.Assessment, err = harness.Assess(ctx, foregone{result}, b.formula, tree)
	return err
}

// foregone is a [harness.Judge] that knows its answer: the file is no candidate.
type foregone struct{ result verify.Result }

func (j foregone) Judge(context.Context, *rust.File) (verify.Result, error) { return j.result, nil }
func (j foregone) Distance(context.Context, *rust.File, int) (int, error) {
	return j.result.Distance(), nil
}
func (foregone) Valid(*rust.File) bool           { return false }
func (foregone) Disagreement(*rust.File) float64 { return 1 }
