package cli

import (
	"fmt"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/lagrangia/lagrangia/falsify/runs"
	"github.com/lagrangia/lagrangia/reports"
)

// meter shows the progress of a run on standard error: as a bar on a terminal,
// and elsewhere as lines that grow rarer, so that a night's log stays short.
type meter struct {
	env      *environment
	budget   time.Duration
	bar      *progressbar.ProgressBar // nil off a terminal
	nextLine time.Duration
}

const (
	barSteps     = 1000
	shortestWait = 5 * time.Second
)

func newMeter(env *environment, run *runs.Run) *meter {
	m := &meter{env: env, budget: run.Plan.Budget}
	if reports.IsTerminal(env.stderr) {
		m.bar = progressbar.NewOptions(barSteps,
			progressbar.OptionSetWriter(env.stderr), progressbar.OptionSetWidth(30), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false))
	}
	m.show(run.Progress())
	return m
}

func (m *meter) show(p runs.Progress) {
	elapsed := p.Elapsed.Round(time.Second)
	status := fmt.Sprintf("%d of %d specs, %s", p.Examined, p.Planned, elapsed)
	share := float64(p.Examined) / float64(max(p.Planned, 1))
	if m.budget > 0 {
		status = fmt.Sprintf("%d specs, %s of %s", p.Examined, elapsed, m.budget)
		share = float64(p.Elapsed) / float64(m.budget)
	}
	if m.bar != nil {
		m.bar.Describe(status)
		// The last step is for shrinking the falsifiers. A bar that cannot be drawn is no reason to stop.
		_ = m.bar.Set(min(int(share*barSteps), barSteps-1))
	} else if p.Elapsed >= m.nextLine {
		m.env.note("%s", status)
		m.nextLine = p.Elapsed + max(shortestWait, p.Elapsed/20)
	}
}

func (m *meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}
