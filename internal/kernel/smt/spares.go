package smt

import "sync"

// mostSpares bounds the idle processes of one [Spares].
const mostSpares = 8

// Spares keeps the processes of closed solvers for later ones of the same [Config], since a reset takes a fifth of the
// time of a start. A process that failed or gave up has been killed by then. It is safe for concurrent use.
type Spares struct {
	mutex  sync.Mutex
	idle   []*process
	closed bool
}

func (s *Spares) take() (p *process) {
	if s == nil {
		return nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if last := len(s.idle) - 1; last >= 0 {
		p, s.idle = s.idle[last], s.idle[:last]
	}
	return p
}

// keep reports whether it has taken a process over.
func (s *Spares) keep(p *process) bool {
	if s == nil || p == nil {
		return false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed || len(s.idle) >= mostSpares {
		return false
	}
	if _, err := p.in.WriteString("(reset)\n"); err != nil {
		return false
	}
	s.idle = append(s.idle, p)
	return true
}

// Close kills the idle processes. Solvers that are closed later kill their own.
func (s *Spares) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, p := range s.idle {
		p.stop()
	}
	s.idle, s.closed = nil, true
}
