package proposer

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// Limits on one answer.
const (
	maxBytes      = 16 << 20
	maxCandidates = 1000
)

type process struct {
	cmd     *exec.Cmd
	input   io.WriteCloser
	answers *bufio.Scanner
}

func start(ctx context.Context, command string) (*process, error) {
	cmd := exec.CommandContext(ctx, "sh", "-c", command)
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that its children can be ended with it
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	answers := bufio.NewScanner(output)
	answers.Buffer(nil, maxBytes)
	return &process{cmd, input, answers}, cmd.Start()
}

// Close ends the program, if it runs.
func (s *Session) Close() {
	if p := s.process; p != nil {
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) // it may have ended already
		_ = p.cmd.Wait()                                      // closes the pipes, which ends an exchange that still waits
		s.process = nil
	}
}

func (s *Session) exchange(ctx context.Context, request Request) ([]string, error) {
	if s.process == nil {
		p, err := start(ctx, s.Command)
		if err != nil {
			return nil, fmt.Errorf("it could not be started: %w", err)
		}
		s.process = p
	}
	var candidates []string
	p, done := s.process, make(chan error, 1)
	go func() {
		var err error
		candidates, err = p.ask(request)
		done <- err
	}()
	timeout := cmp.Or(s.Timeout, time.Minute)
	select {
	case err := <-done:
		return candidates, err
	case <-time.After(timeout):
		return nil, fmt.Errorf("it gave no answer within %s", timeout)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *process) ask(request Request) ([]string, error) {
	if json.NewEncoder(p.input).Encode(request) != nil || !p.answers.Scan() {
		if errors.Is(p.answers.Err(), bufio.ErrTooLong) {
			return nil, fmt.Errorf("its answer is longer than %d MiB", maxBytes>>20)
		}
		return nil, errors.New("it ended without an answer")
	}
	var answer Answer
	if json.Unmarshal(p.answers.Bytes(), &answer) != nil || answer.Candidates == nil {
		return nil, fmt.Errorf(`it answered %.60q, not {"candidates": [RUST, ...]}`, p.answers.Text())
	}
	if len(answer.Candidates) > maxCandidates {
		return nil, fmt.Errorf("its answer holds more than %d candidates", maxCandidates)
	}
	return answer.Candidates, nil
}
