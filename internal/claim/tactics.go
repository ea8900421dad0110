package claim

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/claim/lean"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

func askLean(installation lean.Installation) asker {
	return func(ctx context.Context, q question) (answer, error) {
		if err := requireProgram("lean"); err != nil {
			return answer{}, err
		}
		theorem, inexpressible := installation.State(q.problem, q.in, q.goal)
		if inexpressible != nil {
			return notApplicable(inexpressible.Error()), nil //nolint:nilerr // it is the answer, not a fault
		}
		return tryTactic(ctx, installation, theorem, installation.Automation())
	}
}

func tryTactic(ctx context.Context, installation lean.Installation, theorem lean.Theorem, tactic string) (answer, error) {
	switch err := installation.Prove(ctx, theorem, tactic); {
	case err == nil:
		return answer{impossible: true, proof: installation.Source(theorem, tactic)}, nil
	case errors.Is(err, lean.ErrUnsafeAxiom):
		return answer{trouble: Unsafe, detail: err.Error()}, nil
	case errors.Is(err, lean.ErrRejected):
		return answer{detail: err.Error()}, nil
	case errors.Is(err, sandbox.ErrNotFound):
		return answer{trouble: Absent, detail: "lean is not on PATH, so the tactic was not checked"}, nil
	default:
		return answer{}, err
	}
}

// aiRequest is what the AI command reads on its standard input.
type aiRequest struct {
	Schema int `json:"schema"`
	arith.Problem
	Interpretation arith.Interpretation `json:"interpretation"`
	Theorem        string               `json:"theorem"`
	Mathlib        bool                 `json:"mathlib"`
}

// askAI asks a command, once, for a tactic that proves the claim under the baseline.
func askAI(installation lean.Installation, command string) asker {
	// Naming one of these is unsafe also where Lean is absent or the tactic fails.
	unsafeWord := regexp.MustCompile(`\b(sorry|sorryAx|admit|native_decide|axiom)\b`)
	return func(ctx context.Context, q question) (answer, error) {
		if q.in.Kind != arith.Int {
			return notApplicable("asked only about int"), nil
		}
		if q.goal == arith.Holds {
			return answer{}, nil
		}
		theorem, err := installation.State(q.problem, q.in, q.goal)
		if err != nil {
			return answer{}, err
		}
		tactic, err := suggest(ctx, command, aiRequest{1, q.problem, q.in, theorem.String(), installation.Mathlib})
		if err != nil {
			return answer{}, err
		}
		said, err := tryTactic(ctx, installation, theorem, tactic)
		if word := unsafeWord.FindString(tactic); word != "" && !said.impossible && said.trouble != Unsafe {
			said = answer{trouble: Unsafe, detail: "the tactic uses " + word}
		}
		said.detail = strings.TrimSuffix(fmt.Sprintf("tactic %.200q; %s", tactic, said.detail), "; ")
		return said, err
	}
}

const maxTacticBytes = 1 << 20

// suggest runs the user's own command, unconfined, since it may need the network and the
// user's keys. It prints a tactic, bare or as the "tactic" of a JSON object.
func suggest(ctx context.Context, command string, request aiRequest) (string, error) {
	input, err := json.Marshal(request)
	if err != nil {
		return "", err
	}
	ran, err := sandbox.RunUnconfined(ctx, sandbox.Command{
		Program: "/bin/sh", Args: []string{"-c", command}, Stdin: bytes.NewReader(append(input, '\n')), Limits: sandbox.Limits{Output: maxTacticBytes},
	})
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		return "", fmt.Errorf("the command failed (%w): %.200q", err, bytes.TrimSpace(ran.Stderr))
	} else if err != nil {
		return "", err
	}
	var reply struct{ Tactic string }
	if json.Unmarshal(ran.Stdout, &reply) != nil {
		reply.Tactic = string(ran.Stdout)
	}
	tactic := strings.TrimSpace(strings.ReplaceAll(reply.Tactic, "\r\n", "\n"))
	if tactic == "" {
		return "", errors.New("the command printed no tactic")
	}
	return tactic, nil
}
