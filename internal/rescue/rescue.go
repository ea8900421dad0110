// Package rescue turns a panic, which is always a bug in this program, into an
// error, so that it can cost one file its verdict rather than all of them, and
// ends a command with a message rather than a dump.
package rescue

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Bug is a panic that was caught.
type Bug struct {
	Message string
	Place   string // the file and line that raised it
}

func (b *Bug) Error() string {
	return fmt.Sprintf("a bug in Lagrangia, at %s: %s", b.Place, b.Message)
}

// Run gives the error of work, or a [*Bug] if it panics. Whatever work was changing may then be half changed.
func Run(work func() error) (err error) {
	defer func() {
		if raised := recover(); raised != nil {
			err = &Bug{Message: fmt.Sprint(raised), Place: origin()}
		}
	}()
	return work()
}

// origin finds the frame below the earliest panic in progress: later ones only pass it on.
func origin() (place string) {
	counters := make([]uintptr, 128)
	frames := runtime.CallersFrames(counters[:runtime.Callers(0, counters)])
	for panicking, more := false, true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		switch {
		case frame.Function == "runtime.gopanic":
			panicking = true
		case panicking && !strings.HasPrefix(frame.Function, "runtime."):
			panicking = false
			place = fmt.Sprintf("%s/%s:%d", path.Base(path.Dir(frame.File)), path.Base(frame.File), frame.Line)
		}
	}
	return place
}
