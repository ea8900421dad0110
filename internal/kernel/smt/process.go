package smt

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lagrangia/lagrangia/internal/worktime"
)

// process is a running solver and the two pipes to it.
type process struct {
	command  *exec.Cmd
	in, out  *os.File
	stop     func() // kills and reaps the process; may be called again
	batches  int
	request  []byte // buffers, kept between batches
	response []byte
}

func spawn(config Config) (*process, error) {
	childIn, in, err := os.Pipe()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrStart, err)
	}
	defer childIn.Close()
	out, childOut, err := os.Pipe()
	if err != nil {
		in.Close()
		return nil, fmt.Errorf("%w: %w", ErrStart, err)
	}
	defer childOut.Close()

	command := exec.Command(config.Path, config.Args...)
	command.Stdin, command.Stdout = childIn, childOut
	// In a group of its own, a wrapper script dies with its children, and Ctrl-C
	// does not reach Z3, which would take it as a request to answer "unknown".
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}

	// The kernel sends Pdeathsig when the thread that forked ends, so that thread
	// is reserved for as long as the process lives.
	started, reaped := make(chan error), make(chan struct{})
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		started <- command.Start()
		<-reaped
	}()
	err = <-started
	p := &process{command: command, in: in, out: out}
	p.stop = sync.OnceFunc(func() {
		if command.Process != nil {
			worktime.Forget(command.Process.Pid)
			// Nothing reaps the process before this, so its id cannot have been reused.
			_ = unix.Kill(-command.Process.Pid, unix.SIGKILL)
			_ = command.Wait()
		}
		in.Close()
		out.Close()
		close(reaped)
	})
	if err == nil {
		worktime.Follow(command.Process.Pid)
		err = capMemory(command.Process.Pid, config.Memory)
	}
	if err != nil {
		p.stop()
		return nil, fmt.Errorf("%w: %w", ErrStart, err)
	}
	return p, nil
}

// capMemory lowers a process's limit on address space, and never raises an inherited one.
func capMemory(pid int, bytes uint64) error {
	var inherited unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_AS, &inherited); err != nil {
		return err
	}
	bytes = min(bytes, inherited.Cur)
	return unix.Prlimit(pid, unix.RLIMIT_AS, &unix.Rlimit{Cur: bytes, Max: bytes}, nil)
}

// exchange sends a script and returns what the solver printed, also when it fails.
func (p *process) exchange(ctx context.Context, script string, timeout time.Duration) (string, error) {
	p.batches++
	marker := "lagrangia-batch-" + strconv.Itoa(p.batches) + "-done"
	p.request = append(append(p.request[:0], script...), "\n(echo \""+marker+"\")\n"...)

	var deadline time.Time
	if timeout != 0 {
		deadline = time.Now().Add(timeout)
	}
	if err := p.out.SetReadDeadline(deadline); err != nil {
		return "", err
	}
	keepAlive := context.AfterFunc(ctx, func() { _ = p.out.SetReadDeadline(time.Unix(0, 1)) })
	p.send()
	text, err := p.receive(marker)
	switch {
	case !keepAlive() || ctx.Err() != nil:
		return text, ctx.Err()
	case errors.Is(err, os.ErrDeadlineExceeded):
		return text, fmt.Errorf("%w (%v)", ErrTimeout, timeout.Round(time.Millisecond))
	case err == nil || errors.Is(err, ErrNonsense):
		return text, err
	default:
		p.stop()
		return text, fmt.Errorf("%w (%v)", ErrCrashed, p.command.ProcessState)
	}
}

// send writes the request without blocking. What the pipe cannot take at once is
// written in the background, or a solver with much to say would wait for us as we
// wait for it. Errors are left to receive: a solver that cannot read sends no marker.
func (p *process) send() {
	written := 0
	if raw, err := p.in.SyscallConn(); err == nil {
		_ = raw.Write(func(fd uintptr) bool {
			written, _ = unix.Write(int(fd), p.request)
			return true
		})
	}
	if rest := p.request[max(written, 0):]; len(rest) > 0 {
		p.request = nil
		go func() { _, _ = p.in.Write(rest) }()
	}
}

// receive reads up to the line that holds the marker, which some solvers put in quotes.
func (p *process) receive(marker string) (string, error) {
	p.response = p.response[:0]
	for len(p.response) <= MaxReplyBytes {
		p.response = slices.Grow(p.response, 4096)
		n, err := p.out.Read(p.response[len(p.response):cap(p.response)])
		p.response = p.response[:len(p.response)+n]
		if err != nil {
			return string(p.response), err
		}
		for _, quote := range [...]string{"", `"`} {
			if text, found := bytes.CutSuffix(p.response, []byte(quote+marker+quote+"\n")); found {
				return string(text), nil
			}
		}
	}
	return "", errReplyTooLong
}
