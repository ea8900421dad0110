package harness

import (
	"context"
	"math"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// ledgerLimit bounds a ledger's memory. A full ledger starts afresh, and may then count a file again.
const ledgerLimit = 1 << 20

// Ledger remembers what a judge said of each file, for the length of one search
// or of several on one speck. After the judge's first error it answers as if
// nothing could be decided, so that searches end at once; check [Ledger.Err].
type Ledger struct {
	ctx     context.Context
	judge   Judge
	entries map[rust.ID]entry
	err     error

	considered, judged int
}

type entry struct {
	disagreement float64
	distance     int16 // a lower bound, unless exact

	exact, sampled, weighed, judged bool
	validated, valid                bool
}

// NewLedger starts an empty ledger, whose questions are all put under ctx.
func NewLedger(ctx context.Context, judge Judge) *Ledger {
	return &Ledger{ctx: ctx, judge: judge, entries: map[rust.ID]entry{}}
}

// Err is the judge's first error, or the context's.
func (l *Ledger) Err() error {
	if l.err == nil {
		l.err = l.ctx.Err()
	}
	return l.err
}

// Considered is the number of distinct files that were scored.
func (l *Ledger) Considered() int { return l.considered }

// Judged is the number of those whose score needed a verdict.
func (l *Ledger) Judged() int { return l.judged }

func (l *Ledger) record(id rust.ID, e entry) {
	if len(l.entries) >= ledgerLimit {
		clear(l.entries)
	}
	l.entries[id] = e
}

// Distance answers as [Subject] does.
func (l *Ledger) Distance(file *rust.File, limit int) int {
	id := file.ID()
	e := l.entries[id]
	if e.exact || int(e.distance) > limit {
		return int(e.distance)
	}
	if l.Err() != nil {
		return verify.UndecidedDistance
	}
	var distance int
	if distance, l.err = l.judge.Distance(l.ctx, file, limit); l.err != nil {
		return verify.UndecidedDistance
	}
	e.distance, e.exact = int16(min(distance, limit+1)), distance <= limit
	l.record(id, e)
	return int(e.distance)
}

// Disagreement answers as [Subject] does.
func (l *Ledger) Disagreement(file *rust.File) float64 {
	id := file.ID()
	e := l.entries[id]
	if !e.sampled {
		e.disagreement, e.sampled = l.judge.Disagreement(file), true
		l.record(id, e)
	}
	return e.disagreement
}

// Valid reports whether the file is a candidate for the speck at all.
func (l *Ledger) Valid(file *rust.File) bool {
	id := file.ID()
	e := l.entries[id]
	if !e.validated {
		e.valid = e.exact && e.distance < verify.UndecidedDistance || l.judge.Valid(file)
		e.validated = true
		l.record(id, e)
	}
	return e.valid
}

// subject is a file as a functional sees it. It notes whether a verdict was asked for.
type subject struct {
	ledger *Ledger
	file   *rust.File
	asked  bool
}

func (s *subject) File() *rust.File { return s.file }

func (s *subject) Distance(limit int) int {
	s.asked = true
	return s.ledger.Distance(s.file, max(0, min(limit, Exactly)))
}

func (s *subject) Disagreement() float64 {
	s.asked = true
	return s.ledger.Disagreement(s.file)
}

// Landscape is the [Space] of a speck's Rust candidates under one functional.
type Landscape struct {
	Ledger     *Ledger
	Functional Functional
	Neighbours func(*rust.File) Moves[*rust.File]
}

// Key is the file's content hash.
func (Landscape) Key(file *rust.File) rust.ID { return file.ID() }

// Compare orders content hashes, so a tie favours no candidate for its origin.
func (Landscape) Compare(a, b rust.ID) int { return a.Compare(b) }

// Score is the file's action. A file that would not compile lies outside the
// landscape and scores infinity, whatever the functional makes of it.
func (l Landscape) Score(file *rust.File, ceiling float64) float64 {
	ledger := l.Ledger
	if ledger.Err() != nil {
		return math.Inf(1)
	}
	s := subject{ledger: ledger, file: file}
	score := l.Functional.Action(&s, ceiling)

	id := file.ID()
	if e := ledger.entries[id]; !e.weighed || s.asked && !e.judged {
		if !e.weighed {
			ledger.considered++
		}
		if s.asked && !e.judged {
			ledger.judged++
		}
		e.weighed, e.judged = true, e.judged || s.asked
		ledger.record(id, e)
	}
	if math.IsNaN(score) || score <= ceiling && !ledger.Valid(file) {
		return math.Inf(1)
	}
	return score
}

// Moves is the file's neighbourhood.
func (l Landscape) Moves(file *rust.File) Moves[*rust.File] { return l.Neighbours(file) }

// Among restricts a functional to the proved candidates, or to those with a counterexample.
type Among struct {
	Functional Functional
	Right      bool
}

// Action is infinite for every other candidate.
func (a Among) Action(subject Subject, ceiling float64) float64 {
	score := a.Functional.Action(subject, ceiling)
	if score > ceiling || a.admits(subject) {
		return score
	}
	return math.Inf(1)
}

func (a Among) admits(subject Subject) bool {
	if a.Right {
		return subject.Distance(0) == 0
	}
	distance := subject.Distance(Exactly)
	return 0 < distance && distance < verify.UndecidedDistance
}
