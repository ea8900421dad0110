package oracle

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/internal/sandbox"
)

// ErrNoRustc says that there is no Rust compiler to run.
var ErrNoRustc = errors.New("rustc was not found; install it with `sudo apt-get install rustc` (`rustc-web` on Debian 12) or from https://rustup.rs")

// Rejection is rustc's refusal of some code.
type Rejection struct {
	Errors []string // one line each, at least one, as "file:line:column: error: message" where there is a place
}

// Error gives the first of the errors.
func (r *Rejection) Error() string { return r.Errors[0] }

// TypeCheck asks rustc whether it accepts a source as a library. Nothing is run.
// The error is a [*Rejection] if it does not, and wraps [ErrNoRustc] or
// [sandbox.ErrUnavailable] if it could not be asked.
func TypeCheck(ctx context.Context, source string) error {
	compiler, err := findCompiler(ctx)
	if err != nil {
		return err
	}
	return compiler.typeCheck(ctx, source)
}

// compiler is the path of rustc itself. What stands on PATH may be rustup's proxy,
// which cannot work in the sandbox.
type compiler string

func findCompiler(ctx context.Context) (compiler, error) {
	query := exec.CommandContext(ctx, "rustc", "--print", "sysroot")
	query.Dir = "/" // a rust-toolchain file beside the candidates must not choose the program
	sysroot, err := query.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fmt.Errorf("%w (%w)", ErrNoRustc, err)
	}
	return compiler(filepath.Join(strings.TrimSpace(string(sysroot)), "bin", "rustc")), nil
}

const candidateFile = "candidate.rs"

func (c compiler) typeCheck(ctx context.Context, source string) error {
	folder, err := os.MkdirTemp("", "lagrangia-rustc-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := os.WriteFile(filepath.Join(folder, candidateFile), []byte(source), 0o600); err != nil {
		return err
	}
	// Metadata alone would skip the lints that refuse a certain overflow or division by zero.
	return c.compile(ctx, folder, nil, candidateFile, "--crate-type=lib", "--emit=mir")
}

const compileTime = 3 * time.Minute

// compile runs rustc in a folder, with the settings under which conformance is defined.
func (c compiler) compile(ctx context.Context, folder string, readOnly []string, args ...string) error {
	settings := []string{"--edition=2021", "-Coverflow-checks=on", "-Awarnings", "--error-format=short", "-Ccodegen-units=1"}
	result, err := sandbox.Run(ctx, sandbox.Command{
		Program: string(c), Args: slices.Concat(settings, args),
		Scratch: folder, ReadOnly: readOnly, Limits: sandbox.Limits{Time: compileTime},
	})
	switch {
	case errors.Is(err, sandbox.ErrTimeout), errors.Is(err, sandbox.ErrOutput):
		return &Rejection{[]string{"rustc was stopped: " + err.Error()}}
	case err != nil || result.ExitCode == 0:
		return err
	}
	var rejection Rejection
	for line := range strings.Lines(string(result.Stderr)) {
		if strings.HasPrefix(line, "error") || strings.Contains(line, ": error") {
			rejection.Errors = append(rejection.Errors, strings.TrimSpace(line))
		}
	}
	if rejection.Errors == nil {
		rejection.Errors = []string{"rustc failed: " + result.Complaint()}
	}
	return &rejection
}
