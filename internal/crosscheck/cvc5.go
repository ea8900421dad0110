package crosscheck

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

// InstallCVC5 tells a user how to get the second solver.
const InstallCVC5 = "sudo apt-get install cvc5"

// CVC5 runs cvc5, confined.
type CVC5 struct {
	Program string // "" is the cvc5 on PATH
	Timeout time.Duration
}

// Check gives the answer to a script's check-sat, and whatever was printed after it. With an error the status is unknown.
func (c CVC5) Check(ctx context.Context, script string, args ...string) (status smt.Status, rest string, err error) {
	ran, err := sandbox.Run(ctx, sandbox.Command{
		Program: cmp.Or(c.Program, "cvc5"), Args: append([]string{"--lang=smt2", "--no-incremental"}, args...),
		Stdin: strings.NewReader(script), Limits: sandbox.Limits{Time: c.Timeout},
	})
	if err != nil {
		return smt.Unknown, "", err
	}
	if ran.ExitCode != 0 {
		return smt.Unknown, "", fmt.Errorf("%w with %s", smt.ErrCrashed, ran.Complaint())
	}
	first, rest, _ := strings.Cut(string(ran.Stdout), "\n")
	status, err = smt.ParseStatus(first)
	return status, rest, err
}
