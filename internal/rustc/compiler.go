// Package rustc reads candidates from disk, and asks rustc and Cargo about them.
//
// [Load] makes one text of a file or a crate. [Check] says whether rustc accepts such
// texts, and runs none of their code. Package oracle builds on [Compiler] to run them.
package rustc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

// Install tells a user how to get rustc and Cargo.
const Install = "`sudo apt-get install rustc cargo` (`rustc-web cargo-web` on Debian 12) or from https://rustup.rs"

// ErrMissing says that there is no Rust compiler to run.
var ErrMissing = errors.New("rustc was not found; install it with " + Install)

// Compiler is an installed Rust toolchain.
type Compiler struct {
	sysroot string
}

// compilers holds what [Find] has found, by the path of rustc.
var compilers sync.Map

// Find gives the toolchain of the rustc on PATH. That may be rustup's proxy, which cannot work in the sandbox.
func Find(ctx context.Context) (Compiler, error) {
	path, err := exec.LookPath("rustc")
	if err != nil {
		return Compiler{}, ErrMissing
	}
	if known, ok := compilers.Load(path); ok {
		return known.(Compiler), nil
	}
	// From the root, since a rust-toolchain file beside the candidates must not choose the program.
	sysroot, err := sandbox.RunUnconfined(ctx, sandbox.Command{Program: path, Args: []string{"--print", "sysroot"}, Dir: "/"})
	if ctx.Err() != nil {
		return Compiler{}, ctx.Err()
	}
	if err != nil {
		return Compiler{}, fmt.Errorf("%w (%w)", ErrMissing, err)
	}
	compiler := Compiler{strings.TrimSpace(string(sysroot.Stdout))}
	compilers.Store(path, compiler)
	return compiler, nil
}

func (c Compiler) rustc() string { return filepath.Join(c.sysroot, "bin", "rustc") }

// Job is one run of rustc.
type Job struct {
	Root   string            // the text of the crate's root, which diagnostics call [RootFile]
	Files  map[string]string // further files, by their names in Folder
	Folder string            // the only one that rustc can write to; by default a temporary one
	Build  rust.Build
	Links  Links
	Args   []string
	Time   time.Duration // 0 is three minutes
	// Trusted lets rustc run where Bubblewrap cannot start. The texts must name no other file.
	Trusted bool
}

// Links is what a text needs from outside itself. The zero value is nothing.
type Links struct {
	Args     []string // for rustc: dependencies, and what a build script asked for
	Env      []string
	ReadOnly []string
	Dir      string // against which its relative paths are read
}

// RootFile is what rustc calls the root, which it reads from standard input.
const RootFile = "<anon>"

// FolderVariable holds [Job.Folder] while rustc runs, so that a root can include the other files.
const FolderVariable = "LAGRANGIA_FOLDER"

// Diagnostic is one error of rustc's.
type Diagnostic struct {
	File string // empty where it has no place
	rust.Position
	Message string // as in "error[E0308]: mismatched types"
}

// Rejection is rustc's refusal of some code.
type Rejection struct {
	Errors []Diagnostic // at least one
	// Stopped says that rustc crashed or met a limit, so that the code may be right.
	Stopped bool
}

// Error gives the first of the errors.
func (r *Rejection) Error() string { return r.Errors[0].String() }

func (d Diagnostic) String() string {
	switch d.File {
	case "":
		return d.Message
	case RootFile:
		return d.Position.String() + ": " + d.Message
	default:
		return d.File + ":" + d.Position.String() + ": " + d.Message
	}
}

// Flags are the settings under which conformance is defined for a build.
func Flags(build rust.Build) []string {
	onOff := map[bool]string{true: "on", false: "off"}
	flags := []string{
		fmt.Sprintf("--edition=%d", build.Year()),
		"-Coverflow-checks=" + onOff[build.OverflowChecks()], "-Cdebug-assertions=" + onOff[build.DebugAssertions()],
	}
	for _, feature := range build.Features {
		flags = append(flags, "--cfg=feature="+strconv.Quote(feature))
	}
	return flags
}

// Compile runs rustc. The error is a [*Rejection] if it ran and failed.
func (c Compiler) Compile(ctx context.Context, job Job) error {
	folder, remove, err := sandbox.Folder(job.Folder, job.Files)
	if err != nil {
		return err
	}
	defer remove()
	if job.Folder, err = filepath.Abs(folder); err != nil {
		return err
	}
	common := []string{"-", "--out-dir", job.Folder, "-Awarnings", "--error-format=short", "-Ccodegen-units=1"}
	command := sandbox.Command{
		Program: c.rustc(), Args: slices.Concat(common, Flags(job.Build), job.Links.Args, job.Args), Stdin: strings.NewReader(job.Root),
		Env:     append([]string{FolderVariable + "=" + job.Folder}, job.Links.Env...),
		Scratch: job.Folder, ReadOnly: job.Links.ReadOnly, Dir: job.Links.Dir, Limits: sandbox.Limits{Time: cmp.Or(job.Time, 3*time.Minute)},
	}
	result, err := sandbox.Run(ctx, command)
	if job.Trusted && errors.Is(err, sandbox.ErrUnavailable) {
		// Unstable features, which that variable turns off, can make names that a text does not spell.
		command.Stdin, command.Env = strings.NewReader(job.Root), append(command.Env, "RUSTC_BOOTSTRAP=-1")
		result, err = sandbox.RunCapped(ctx, command)
	}
	switch {
	case errors.Is(err, sandbox.ErrTimeout), errors.Is(err, sandbox.ErrOutput):
		return &Rejection{[]Diagnostic{{Message: "rustc was stopped: " + err.Error()}}, true}
	case err != nil || result.ExitCode == 0:
		return err
	}
	diagnostics := parseDiagnostics(strings.ReplaceAll(string(result.Stderr), job.Folder+"/", ""))
	if result.ExitCode != 1 || diagnostics == nil {
		return &Rejection{[]Diagnostic{{Message: "rustc failed: " + result.Complaint()}}, true}
	}
	return &Rejection{Errors: diagnostics}
}

var diagnosticLine = regexp.MustCompile(`(?m)^(?:(.+?):(\d+):(\d+): )?(error(?:\[\w+\])?: .*)$`)

func parseDiagnostics(output string) (all []Diagnostic) {
	for _, parts := range diagnosticLine.FindAllStringSubmatch(output, -1) {
		line, _ := strconv.Atoi(parts[2]) // 0 where there is no place
		column, _ := strconv.Atoi(parts[3])
		all = append(all, Diagnostic{parts[1], rust.Position{Line: line, Column: column}, parts[4]})
	}
	return all
}
