// Package proposer asks a program of the user's for candidates, and records what it answers.
package proposer

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"
)

// Request is one line to the program. Without a parent it asks for a pool, and with one for the parent's neighbours.
type Request struct {
	Spec   string  `json:"spec"`
	Count  int     `json:"count"` // a wish: the answer may hold fewer or more
	Parent *Parent `json:"parent"`
}

// Parent is a candidate with what the verifier says of it.
type Parent struct {
	Source         string   `json:"source"`
	Verdict        string   `json:"verdict"`
	Reason         string   `json:"reason"`
	Counterexample []string `json:"counterexample"` // its calls
}

// Answer holds the program's candidates, or says why there are none.
type Answer struct {
	Candidates []string `json:"candidates,omitempty"`
	Failure    string   `json:"failure,omitempty"`
}

// Program says how to run a proposer.
type Program struct {
	Command string        // for sh; without one, only recorded answers are given
	Timeout time.Duration // for each answer; 0 is a minute
}

// patience is the number of failures in a row after which a session stops asking.
const patience = 3

// Session serves one goroutine. It starts the program when an answer is first missing, and again after a failure.
type Session struct {
	Program
	Dir string // of the recorded answers

	process  *process
	failures int
}

// Ask gives the recorded answer to a request, or else obtains and records one. A failure of the program
// is an answer like any other, so that a replay meets it too.
func (s *Session) Ask(ctx context.Context, request Request) (Answer, error) {
	path := filepath.Join(s.Dir, request.key()+".json")
	var answer Answer
	switch recorded, err := os.ReadFile(path); {
	case err == nil:
		if err := json.Unmarshal(recorded, &answer); err != nil {
			return Answer{}, fmt.Errorf("%s is no recorded answer: %w", path, err)
		}
		return answer, nil
	case !errors.Is(err, fs.ErrNotExist):
		return Answer{}, err
	case s.Command == "":
		return Answer{}, fmt.Errorf("%s lacks an answer that this run needs: use the settings that recorded it, or add --proposer", s.Dir)
	}
	if answer = s.obtain(ctx, request); ctx.Err() != nil {
		return Answer{}, ctx.Err()
	}
	record, err := json.Marshal(answer)
	if err != nil {
		return Answer{}, err
	}
	if err := os.MkdirAll(s.Dir, 0o777); err != nil {
		return Answer{}, err
	}
	return answer, renameio.WriteFile(path, record, 0o666)
}

// key leaves out the counterexample, since a parent may have several shortest ones.
func (r Request) key() string {
	text := r.Spec
	if r.Parent != nil {
		text += "\x00" + r.Parent.Source
	}
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:16])
}

func (s *Session) obtain(ctx context.Context, request Request) Answer {
	if s.failures >= patience {
		return Answer{Failure: fmt.Sprintf("it was asked no more after %d failures in a row", patience)}
	}
	candidates, err := s.exchange(ctx, request)
	if err != nil {
		s.failures++
		s.Close()
		return Answer{Failure: err.Error()}
	}
	s.failures = 0
	return Answer{Candidates: candidates}
}
