// Package oracle checks verdicts against what rustc makes of the candidates.
//
// It compiles many candidates into one program, each in its own module with a
// little glue, and runs call sequences on them in a sandbox. The spec's side of
// every call comes from the evaluator in package ir. Nothing here touches the
// terms or the solver, and of the lifter it takes only which type is the machine and
// what its methods are called, so agreement with them means something.
//
// A search is planned once per speck, from the spec alone, and carries a prediction
// for every call. The program reports only where a candidate departs from it, and
// the conformance rule in package ir judges those reports. A search can show that a
// candidate is wrong, never that it is right.
package oracle

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustc"
)

//go:embed runtime
var runtimeSources embed.FS

// Oracle compiles and runs candidates. Several goroutines may use it at once.
type Oracle struct {
	compiler rustc.Compiler
	folder   string // holds the compiled runtime, and a folder for each batch in progress
}

// New finds rustc and compiles the runtime that all batches share. The error wraps
// [rustc.ErrMissing] or [sandbox.ErrUnavailable] where a program is missing.
func New(ctx context.Context) (*Oracle, error) {
	compiler, err := rustc.Find(ctx)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "lagrangia-oracle-")
	if err != nil {
		return nil, err
	}
	o := &Oracle{compiler, folder}
	if err := o.buildRuntime(ctx); err != nil {
		o.Close()
		return nil, fmt.Errorf("compiling the oracle's runtime: %w", err)
	}
	return o, nil
}

func (o *Oracle) buildRuntime(ctx context.Context) error {
	modules, _ := fs.Sub(runtimeSources, "runtime") // the name is valid
	if err := os.CopyFS(o.folder, modules); err != nil {
		return err
	}
	root, err := runtimeSources.ReadFile("runtime/lib.rs")
	if err != nil {
		return err
	}
	return o.compiler.Compile(ctx, rustc.Job{
		Root: string(root), Folder: o.folder, Build: rust.Build{Release: true}, Args: []string{"--crate-type=rlib", "--crate-name=oracle", "-Copt-level=1"},
	})
}

func (o *Oracle) runtime() string { return filepath.Join(o.folder, "liboracle.rlib") }

// Close removes the oracle's files.
func (o *Oracle) Close() { _ = os.RemoveAll(o.folder) }
