package worktime

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"testing"
	"time"
)

func TestOnlyWaitingForACPUIsLost(t *testing.T) {
	const s = time.Second
	for name, c := range map[string]struct {
		account
		want time.Duration
	}{
		"asleep":                       {account{0, 0}, 0},
		"asleep but for one wait":      {account{0, s}, s},
		"running":                      {account{10 * s, 0}, 0},
		"one thread on half a core":    {account{5 * s, 5 * s}, 5 * s},
		"four threads on a fifth each": {account{8 * s, 32 * s}, 8 * s},
	} {
		if got := c.lost(10 * s); got != c.want {
			t.Errorf("%s: lost %v of 10s, want %v", name, got, c.want)
		}
	}
}

func TestTheClockFallsBehindWhileFollowedProcessesShareACore(t *testing.T) {
	if _, err := os.Stat("/proc/self/schedstat"); err != nil {
		t.Skip("this kernel keeps no account of waits")
	}
	for range 3 {
		busy := exec.CommandContext(t.Context(), "sh", "-c", `exec taskset -c "$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)" sh -c 'while :; do :; done'`)
		if err := busy.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = busy.Wait() })
		Follow(busy.Process.Pid)
		defer Forget(busy.Process.Pid)
	}
	const timeout = 2 * interval
	began := time.Now()
	ctx, cancel := WithTimeout(t.Context(), timeout)
	defer cancel()
	if <-ctx.Done(); time.Since(began) < 3*timeout/2 {
		t.Errorf("a third of a core used up %v in %v", timeout, time.Since(began))
	}
}

func TestContextsSayWhyTheyEnded(t *testing.T) {
	expired, cancel := WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	ours, cancelOurs := WithTimeout(expired, time.Hour)
	defer cancelOurs()
	plain, cancelPlain := context.WithCancel(expired)
	defer cancelPlain()
	for _, ctx := range []context.Context{expired, ours, plain} {
		if <-ctx.Done(); !errors.Is(ctx.Err(), context.DeadlineExceeded) {
			t.Errorf("%T ended with %v", ctx, ctx.Err())
		}
	}
	cancelled, cancel := WithTimeout(t.Context(), time.Hour)
	if cancel(); !errors.Is(cancelled.Err(), context.Canceled) {
		t.Errorf("a cancelled context ended with %v", cancelled.Err())
	}
}
