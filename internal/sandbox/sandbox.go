// Package sandbox runs outside programs in confinement.
//
// Bubblewrap gives a program its own namespaces, no network and no capabilities.
// It sees the system's programs and libraries and the paths that the caller names,
// all read-only, and can write only to the caller's scratch folder and to a private
// /tmp. Inside, prlimit caps its memory, processor time and file size, and this
// package caps its output and its time on the clock. [Run] has no fallback: a program
// that cannot be confined does not run. Everything that it starts ends with it.
package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// The ways a run fails. A program's own exit code is not an error.
var (
	ErrNotFound    = errors.New("program not found")
	ErrUnavailable = errors.New("cannot confine the program, so it was not run")
	ErrTimeout     = errors.New("the program ran out of time")
	ErrOutput      = errors.New("the program printed too much")
)

// Install tells a user how to get the programs that confinement needs.
const Install = "sudo apt-get install bubblewrap util-linux"

// Limits caps what a program may use. A zero field takes its default.
type Limits struct {
	Time     time.Duration // on the clock; 30 seconds
	Memory   int64         // bytes of address space for each process; 4 GiB
	FileSize int64         // bytes in each file that it writes, and in all of /tmp; 256 MiB
	Output   int           // bytes on standard output, and on standard error; 16 MiB
}

func (l Limits) withDefaults() Limits {
	return Limits{
		Time:     cmp.Or(l.Time, 30*time.Second),
		Memory:   cmp.Or(l.Memory, 4<<30),
		FileSize: cmp.Or(l.FileSize, 256<<20),
		Output:   cmp.Or(l.Output, 16<<20),
	}
}

// Command is a program to run, and all that it may see.
type Command struct {
	// Program is a path, or a name to look up on PATH. The file is made visible, and
	// if it lies in a bin folder outside the home folder's own, so is the lib beside that.
	Program string
	Args    []string
	Stdin   io.Reader
	Env     []string // NAME=value, on top of a plain PATH, HOME, TMPDIR and LANG
	// Scratch is the working folder, writable and at the same path as outside.
	// Without one the program works in its private /tmp, or in a temporary folder if it has Files.
	Scratch  string
	Files    map[string]string // written into the working folder first, by name
	ReadOnly []string          // further files and folders, at the same paths as outside
	Dir      string            // another working folder than Scratch: an absolute path within ReadOnly
	Limits   Limits
}

// Result is what a program did.
type Result struct {
	Stdout, Stderr []byte
	ExitCode       int // 128 plus the signal, if one killed it
}

// Complaint describes a failed run in a line: its exit code and the first thing that it said.
func (r Result) Complaint() string {
	said := cmp.Or(strings.TrimSpace(string(r.Stderr)), strings.TrimSpace(string(r.Stdout)))
	line, _, _ := strings.Cut(said, "\n")
	return fmt.Sprintf("exit code %d: %.200q", r.ExitCode, line)
}

// Run runs a command to its end. With [ErrTimeout] and [ErrOutput], the result
// holds what the program printed until it was killed.
func Run(ctx context.Context, command Command) (Result, error) { return run(ctx, command, true) }

// RunCapped is [Run] without Bubblewrap. The limits and the bare environment hold, but the
// program sees all that the user does, so the caller must know what it will touch.
func RunCapped(ctx context.Context, command Command) (Result, error) {
	return run(ctx, command, false)
}

func run(ctx context.Context, command Command, confine bool) (Result, error) {
	if command.Files != nil {
		folder, remove, err := Folder(command.Scratch, command.Files)
		if err != nil {
			return Result{}, err
		}
		defer remove()
		command.Scratch = folder
	}
	command.Limits = command.Limits.withDefaults()
	argv, err := commandLine(command, confine)
	if err != nil {
		return Result{}, err
	}
	running, cancel := context.WithTimeoutCause(ctx, command.Limits.Time, ErrTimeout)
	defer cancel()
	result, err := RunUnconfined(running, Command{
		Program: argv[0], Args: argv[1:], Stdin: command.Stdin, Dir: command.Scratch,
		Env:    append([]string{"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=/tmp", "TMPDIR=/tmp", "LANG=C.UTF-8"}, command.Env...),
		Limits: Limits{Output: command.Limits.Output + len(confined)},
	})
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		err = nil
	}
	var began bool
	switch result.Stdout, began = bytes.CutPrefix(result.Stdout, []byte(confined)); {
	case ctx.Err() != nil:
		return result, ctx.Err()
	case began, errors.Is(err, ErrOutput), errors.Is(err, ErrTimeout):
		return result, err
	case err != nil:
		return Result{}, fmt.Errorf("%w: %w", ErrUnavailable, err)
	default:
		return Result{}, fmt.Errorf("%w: %s%s", ErrUnavailable, result.Complaint(), remedy(string(result.Stderr)))
	}
}

// Folder writes files into a folder, or for "" into a temporary one, which remove deletes.
func Folder(path string, files map[string]string) (folder string, remove func(), err error) {
	if remove = func() {}; path == "" {
		if path, err = os.MkdirTemp("", "lagrangia-"); err != nil {
			return "", nil, err
		}
		remove = func() { _ = os.RemoveAll(path) }
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(path, name), []byte(text), 0o600); err != nil {
			remove()
			return "", nil, err
		}
	}
	return path, remove, nil
}

// RunUnconfined runs a program as the user would, in Dir and with the user's environment unless Env gives a whole one.
// Of the limits only Output holds. The program dies with this one, and its whole process group dies with the context.
// An exit code other than 0 is an [*exec.ExitError].
func RunUnconfined(ctx context.Context, command Command) (Result, error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	room := command.Limits.withDefaults().Output
	stdout, stderr := buffer{room: room, abort: abort}, buffer{room: room, abort: abort}
	process := exec.CommandContext(ctx, command.Program, command.Args...)
	process.Env, process.Dir = command.Env, command.Dir
	process.Stdin, process.Stdout, process.Stderr = command.Stdin, &stdout, &stderr
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
	process.WaitDelay = time.Second
	// The kernel sends Pdeathsig when the thread that forked ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := process.Run()
	if cause := context.Cause(ctx); err != nil || errors.Is(cause, ErrOutput) {
		err = cmp.Or(cause, err)
	}
	return Result{stdout.data, stderr.data, process.ProcessState.ExitCode()}, err
}

// buffer keeps the first bytes that are written to it, and aborts the run at one more.
type buffer struct {
	data  []byte
	room  int
	abort context.CancelCauseFunc
}

func (b *buffer) Write(p []byte) (int, error) {
	kept := min(len(p), b.room)
	b.data = append(b.data, p[:kept]...)
	b.room -= kept
	if kept < len(p) {
		b.abort(ErrOutput)
		return kept, ErrOutput
	}
	return kept, nil
}
