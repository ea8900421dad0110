package worktime

import (
	"context"
	"sync"
	"time"
)

// WithTimeout is [context.WithTimeout] on this clock.
func WithTimeout(parent context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	return WithDeadline(parent, Now().Add(timeout))
}

// WithDeadline is [context.WithDeadline] for a time from [Now].
func WithDeadline(parent context.Context, deadline time.Time) (context.Context, context.CancelFunc) {
	inner, cancel := context.WithCancelCause(parent)
	c := &limited{Context: inner, parent: parent, deadline: deadline, cancel: cancel}
	c.look()
	return c, func() {
		cancel(nil)
		c.mutex.Lock()
		defer c.mutex.Unlock()
		if c.timer != nil {
			c.timer.Stop()
		}
	}
}

type limited struct {
	context.Context
	parent   context.Context
	deadline time.Time
	cancel   context.CancelCauseFunc
	mutex    sync.Mutex
	timer    *time.Timer
}

// look ends the context if its time has come, and otherwise looks again soon.
func (c *limited) look() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if left := c.deadline.Sub(Now()); left <= 0 {
		c.cancel(context.DeadlineExceeded)
	} else if c.Context.Err() == nil {
		c.timer = time.AfterFunc(min(left, interval), c.look)
	}
}

func (c *limited) Err() error {
	err := c.Context.Err()
	if err != nil && context.Cause(c.Context) == context.DeadlineExceeded { //nolint:errorlint // it is the very cause given above
		return context.DeadlineExceeded
	}
	return err
}

// Value passes over the inner context, so that a context made from this one takes its error from Err.
func (c *limited) Value(key any) any { return c.parent.Value(key) }

// AfterFunc spares a context made from this one a goroutine.
func (c *limited) AfterFunc(f func()) (stop func() bool) { return context.AfterFunc(c.Context, f) }
