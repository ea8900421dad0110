package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/internal/runs"
	"github.com/lagrangia/lagrangia/reports"
)

// meter shows the progress of a run on standard error: as a bar on a terminal,
// and elsewhere as lines that grow rarer, so that a night's log stays short.
type meter struct {
	env        *environment
	budget     time.Duration
	onTerminal bool
	nextLine   time.Duration
}

const (
	barWidth     = 30
	eraseLine    = "\r\x1b[K"
	shortestWait = 5 * time.Second
)

func newMeter(env *environment, run *runs.Run) *meter {
	m := &meter{env: env, budget: run.Plan.Budget, onTerminal: reports.IsTerminal(env.stderr)}
	m.show(run.Progress())
	return m
}

func (m *meter) show(p runs.Progress) {
	elapsed := p.Elapsed.Round(time.Second)
	status := fmt.Sprintf("%d of %d specs, %s", p.Examined, p.Planned, elapsed)
	share := float64(p.Examined) / float64(max(p.Planned, 1))
	if m.budget > 0 {
		status = fmt.Sprintf("%d specs, %s of %s", p.Examined, elapsed, m.budget)
		share = min(float64(p.Elapsed)/float64(m.budget), 1)
	}
	if share == 1 {
		status += ", finishing"
	}
	if m.onTerminal {
		filled := int(share * barWidth)
		fmt.Fprintf(m.env.stderr, "%s%s%s %s", eraseLine, strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled), status)
	} else if p.Elapsed >= m.nextLine {
		m.env.note("%s", status)
		m.nextLine = p.Elapsed + max(shortestWait, p.Elapsed/20)
	}
}

func (m *meter) clear() {
	if m.onTerminal {
		fmt.Fprint(m.env.stderr, eraseLine)
	}
}
