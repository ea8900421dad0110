// Package worktime is a clock that stands still while the program and its solvers wait for a CPU.
// A deadline on it leaves as much time for work on a busy machine as on an idle one.
package worktime

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// interval is how often the clock looks at the scheduler's accounts, while it is in use.
const interval = 250 * time.Millisecond

// account is how long some threads have run, and how long they have been ready but had to wait.
type account struct{ ran, waited time.Duration }

// lost is the part of a span in which threads with this account made no progress.
// Several that wait at once lose the same time, and one that sleeps loses none.
func (a account) lost(span time.Duration) time.Duration {
	if a.waited <= 0 {
		return 0
	}
	return min(a.waited, time.Duration(float64(span)*float64(a.waited)/float64(a.ran+a.waited)))
}

var clock = struct {
	sync.Mutex
	processes map[int]bool
	threads   map[string]account // by file, at the last look
	looked    time.Time
	lost      time.Duration
}{processes: map[int]bool{os.Getpid(): true}, looked: time.Now()}

// Follow counts the waits of another process too.
func Follow(pid int) {
	clock.Lock()
	defer clock.Unlock()
	clock.processes[pid] = true
}

// Forget undoes [Follow].
func Forget(pid int) {
	clock.Lock()
	defer clock.Unlock()
	delete(clock.processes, pid)
}

// Now is the time on this clock. It may be compared only with other times from here.
func Now() time.Time {
	clock.Lock()
	defer clock.Unlock()
	now := time.Now()
	if span := now.Sub(clock.looked); span >= interval {
		clock.lost, clock.looked = clock.lost+sinceLastLook().lost(span), now
	}
	return now.Add(-clock.lost)
}

// sinceLastLook adds up what Linux says of each thread. One that cannot be read has ended.
func sinceLastLook() (sum account) {
	threads := map[string]account{}
	for pid := range clock.processes {
		files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
		for _, file := range files {
			var now account
			text, _ := os.ReadFile(file)
			if _, err := fmt.Sscan(string(text), &now.ran, &now.waited); err == nil {
				before := clock.threads[file]
				sum, threads[file] = account{sum.ran + now.ran - before.ran, sum.waited + now.waited - before.waited}, now
			}
		}
	}
	clock.threads = threads
	return sum
}
