package claim

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/claim/smtlib"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
)

// The files that [Classifier.Emit] writes.
const (
	scriptSuffix = ".smt2"
	proofSuffix  = ".proof"
)

// CheckPrefix fails where [Classifier.Emit] is sure to, so that no work is wasted.
func CheckPrefix(prefix string) error {
	for _, path := range []string{prefix + scriptSuffix, prefix + proofSuffix} {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s: %w, and is never overwritten", path, fs.ErrExist)
		}
	}
	_, err := os.Stat(filepath.Dir(prefix))
	return err
}

// Emit writes the query that a result rests on to PREFIX.smt2, and the models and
// certificates to PREFIX.proof. It writes both files or neither, and overwrites nothing.
func (c *Classifier) Emit(ctx context.Context, report Report, prefix string) error {
	goal, asks := arith.Fails, "Can the claim be false? unsat proves it."
	if report.Result == Refuted {
		goal, asks = arith.Holds, "Can the claim be true? unsat refutes it."
	}
	var heading strings.Builder
	fmt.Fprintf(&heading, "; %s under %v: %v\n", report.Result, report.Interpretation, report.Claim)
	for _, assumption := range report.Assumptions {
		fmt.Fprintf(&heading, "; assuming %v\n", assumption)
	}
	for _, name := range report.Injective {
		fmt.Fprintf(&heading, "; %s is injective\n", name)
	}
	script := smtlib.New(report.Problem, report.Interpretation.Simplest(report.Problem)).Script(goal)
	proof := heading.String() + c.evidence(ctx, report, goal, script)
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := writeNew(prefix+scriptSuffix, heading.String()+"; "+asks+"\n"+script); err != nil {
		return err
	}
	if err := writeNew(prefix+proofSuffix, proof); err != nil {
		return errors.Join(err, os.Remove(prefix+scriptSuffix))
	}
	return nil
}

// evidence lists the models, and each checker's outcome with its certificate for the goal.
func (c *Classifier) evidence(ctx context.Context, report Report, goal arith.Goal, script string) string {
	var out strings.Builder
	if report.Model != nil {
		fmt.Fprintf(&out, "; model: %v\n", report.Model)
	}
	if report.Countermodel != nil {
		fmt.Fprintf(&out, "; countermodel: %v\n", report.Countermodel)
	}
	for _, attempt := range report.Attempts {
		if attempt.Interpretation != report.Interpretation {
			continue
		}
		said := attempt.of(goal)
		if attempt.Checker == z3Name && said.impossible {
			said.proof = c.z3Proof(ctx, script)
		}
		fmt.Fprintf(&out, "\n; %s: %s\n%s", attempt.Checker, attempt.Outcome, said.proof)
	}
	return out.String()
}

// z3Proof asks again with proofs on. They cannot be switched off, so this takes its own process.
func (c *Classifier) z3Proof(ctx context.Context, script string) string {
	var replies []smt.Sexp
	solver, err := smt.Start(smt.Config{Path: c.options.Z3})
	if err == nil {
		defer solver.Close()
		replies, err = solver.Run(ctx, "(set-option :produce-proofs true)\n"+script+"(get-proof)", c.options.Timeout)
	}
	if err != nil || len(replies) != 2 {
		return "; Z3 gave no proof term.\n"
	}
	return replies[1].String() + "\n"
}

// writeNew writes a file whole or not at all, and fails with [fs.ErrExist] if its name is taken.
func writeNew(path, text string) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".draft-*")
	if err == nil {
		defer os.Remove(draft.Name())
		_, err = draft.WriteString(text)
		err = errors.Join(err, draft.Chmod(0o644), draft.Close())
	}
	if err == nil {
		err = os.Link(draft.Name(), path) // unlike a rename, a link never replaces a file
	}
	if cause := errors.Unwrap(err); cause != nil {
		return &fs.PathError{Op: "write", Path: path, Err: cause}
	}
	return err
}
