package smt

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// The ways a solver fails. A cancelled run returns its context's error instead.
var (
	ErrStart    = errors.New("the solver cannot start")
	ErrCrashed  = errors.New("the solver crashed")
	ErrTimeout  = errors.New("the solver ran out of time")
	ErrMemory   = errors.New("the solver ran out of memory")
	ErrRejected = errors.New("the solver rejected a command")
	ErrNonsense = errors.New("the solver answered nonsense")
	ErrClosed   = errors.New("the solver is closed")

	errReplyTooLong = fmt.Errorf("%w: a reply of more than %d bytes", ErrNonsense, MaxReplyBytes)
)

// InstallZ3 tells a user how to get Z3.
const InstallZ3 = "sudo apt-get install z3"

// DefaultMemory is the cap on a solver's address space, in bytes.
const DefaultMemory = 4 << 30

// Config says which solver to run. The zero value runs the z3 on PATH.
type Config struct {
	Path   string   // the program; "" is z3
	Args   []string // nil is Z3's "-in"
	Memory uint64   // bytes of address space; 0 is DefaultMemory
	Spares *Spares  // where the process comes from, and goes when the solver is closed; may be nil
}

// Solver is one long-lived solver process, for one goroutine at a time.
//
// A run that fails for any reason kills the process, since nobody knows which of
// its commands took effect. The next run starts another, with an empty context.
type Solver struct {
	config     Config
	process    *process // nil between a failure and the next run
	generation int
	closed     bool
}

// Start launches a solver and returns while it is still loading. Its errors wrap [ErrStart].
func Start(config Config) (*Solver, error) {
	if config.Path == "" {
		config.Path = "z3"
	}
	if config.Args == nil {
		config.Args = []string{"-in"}
	}
	if config.Memory == 0 {
		config.Memory = DefaultMemory
	}
	path, err := exec.LookPath(config.Path)
	if err != nil {
		return nil, fmt.Errorf("%w: %w; install Z3 with `%s`, or name it with --z3 PATH", ErrStart, err, InstallZ3)
	}
	config.Path = path
	if spare := config.Spares.take(); spare != nil {
		return &Solver{config: config, process: spare}, nil
	}
	process, err := spawn(config)
	if err != nil {
		return nil, err
	}
	return &Solver{config: config, process: process}, nil
}

// Run sends a batch of commands and returns the replies of those that have one.
// Z3 carries on after a bad command, so any error among the replies voids them all.
// A timeout of 0 means none.
func (s *Solver) Run(ctx context.Context, script string, timeout time.Duration) ([]Sexp, error) {
	if s.closed {
		return nil, ErrClosed
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if s.process == nil {
		process, err := spawn(s.config)
		if err != nil {
			return nil, err
		}
		s.process = process
	}
	text, err := s.process.exchange(ctx, script, timeout)
	// A solver's own complaint explains more than the exit or silence that follows it.
	if complaint := complaintIn(text); complaint != nil && ctx.Err() == nil {
		err = complaint
	}
	var replies []Sexp
	if err == nil {
		replies, err = parseReplies(text)
	}
	if err != nil {
		s.Discard()
	}
	return replies, err
}

// post sends a few commands that have no reply, without waiting. Whatever goes
// wrong with them shows in the next run.
func (s *Solver) post(script string) {
	if s.process != nil {
		_, _ = s.process.in.WriteString(script)
	}
}

// Check runs a script whose only reply is that of one check-sat.
func (s *Solver) Check(ctx context.Context, script string, timeout time.Duration) (Status, error) {
	replies, err := s.Run(ctx, script, timeout)
	if err != nil {
		return Unknown, err
	}
	status, err := soleStatus(replies)
	if err != nil {
		s.Discard()
	}
	return status, err
}

// Vouch makes sure that a solver with nothing asserted tells true from false. One that fails gets a second start.
func (s *Solver) Vouch(ctx context.Context, timeout time.Duration) (err error) {
	const script, timeToLoad = "(push 1)\n(check-sat)\n(assert false)\n(check-sat)\n(pop 1)", 3 * time.Second
	for range 2 {
		var replies []Sexp
		if replies, err = s.Run(ctx, script, max(timeout, timeToLoad)); err != nil {
			continue
		}
		if len(replies) == 2 && Status(replies[0].Atom) == Sat && Status(replies[1].Atom) == Unsat {
			return nil
		}
		s.Discard()
		err = unexpected("sat and then unsat", Sexp{List: replies})
	}
	return err
}

// Version asks the solver for its version, such as "4.8.12".
func (s *Solver) Version(ctx context.Context) (string, error) {
	replies, err := s.Run(ctx, "(get-info :version)", 10*time.Second)
	if err != nil {
		return "", err
	}
	if len(replies) != 1 || replies[0].Head() != ":version" || len(replies[0].List) != 2 {
		s.Discard()
		return "", unexpected("a version", Sexp{List: replies})
	}
	return replies[0].List[1].Text(), nil
}

// Generation grows as soon as the process is lost, and with it all that was declared and asserted.
func (s *Solver) Generation() int { return s.generation }

// Discard kills the process, for a caller that cannot make sense of a reply.
func (s *Solver) Discard() {
	if s.process != nil {
		s.process.stop()
		s.process = nil
		s.generation++
	}
}

// Close gives up the process for good. It may be called again.
func (s *Solver) Close() error {
	if s.config.Spares.keep(s.process) {
		s.process = nil
	}
	s.Discard()
	s.closed = true
	return nil
}

// Status is the answer to a check-sat.
type Status string

// The answers.
const (
	Sat     Status = "sat"
	Unsat   Status = "unsat"
	Unknown Status = "unknown"
)

// Status reads the reply to a check-sat. Anything but its three answers is [ErrNonsense].
func (s Sexp) Status() (Status, error) {
	switch status := Status(s.Atom); status {
	case Sat, Unsat, Unknown:
		return status, nil
	default:
		return Unknown, unexpected("sat, unsat or unknown", s)
	}
}

// ParseStatus reads the whole output of a solver that was given one check-sat.
func ParseStatus(output string) (Status, error) {
	if complaint := complaintIn(output); complaint != nil {
		return Unknown, complaint
	}
	replies, err := parseReplies(output)
	if err != nil {
		return Unknown, err
	}
	return soleStatus(replies)
}

func soleStatus(replies []Sexp) (Status, error) {
	if len(replies) != 1 {
		return Unknown, unexpected("one answer", Sexp{List: replies})
	}
	return replies[0].Status()
}

func unexpected(want string, got Sexp) error {
	return fmt.Errorf("%w: expected %s, got %s", ErrNonsense, want, excerpt(got.String()))
}

// complaintIn finds an error reply without parsing, because solvers do not quote their messages properly.
func complaintIn(text string) error {
	_, message, found := strings.Cut(text, `(error "`)
	if !found {
		return nil
	}
	message, _, _ = strings.Cut(message, "\n")
	if strings.Contains(message, "out of memory") {
		return ErrMemory
	}
	return fmt.Errorf("%w: %.300q", ErrRejected, strings.TrimSuffix(message, `")`))
}

func parseReplies(text string) ([]Sexp, error) {
	replies, err := ParseSexps(text)
	for _, reply := range replies {
		if reply.Head() == "error" || reply.Atom == "unsupported" {
			return nil, fmt.Errorf("%w: %s", ErrRejected, excerpt(reply.String()))
		}
	}
	return replies, err
}
