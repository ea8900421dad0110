package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/lagrangia/lagrangia/internal/prover"
)

// withStrategyLog writes a line for each use of a strategy of the prover, if the
// environment asks for that. scripts/strategies.sh adds the lines up.
func withStrategyLog(ctx context.Context, log io.Writer) context.Context {
	if os.Getenv("LAGRANGIA_STRATEGIES") == "" {
		return ctx
	}
	return prover.WithObserver(ctx, func(w prover.Work) {
		_, _ = fmt.Fprintf(log, "strategy %s %s %d %.4f\n", w.Strategy, w.Outcome, w.Queries, w.Time.Seconds())
	})
}
