package harness

import (
	"cmp"
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// ledgerLimit bounds a ledger's memory. A full ledger starts afresh, and may then count a file again.
const ledgerLimit = 3 << 18 // a map of 2^20 slots holds so many without growing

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

// entry holds no pointer, so the collector need not scan a ledger.
type entry struct {
	disagreement float64
	distance     int32 // a lower bound, unless exact
	faults       int32 // 0 until they are counted
	verdictIndex uint8 // in verdicts

	exact, sampled, weighed, judged bool
	validated, valid                bool
}

var verdicts = []verify.Verdict{"", verify.Proved, verify.Counterexample, verify.Unknown, verify.Invalid}

// verdict is "" until it is known.
func (e entry) verdict() verify.Verdict { return verdicts[e.verdictIndex] }

func (e *entry) setVerdict(v verify.Verdict) { e.verdictIndex = uint8(slices.Index(verdicts, v)) }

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
	e.distance, e.exact = int32(min(distance, limit+1)), distance <= limit
	if distance == 0 {
		e.setVerdict(verify.Proved)
	} else if distance != verify.UndecidedDistance {
		e.setVerdict(verify.Counterexample)
	}
	l.record(id, e)
	return int(e.distance)
}

// Verdict answers as [Subject] does. Like a distance it is a search's belief: what is reported as proved needs [Judge.Judge].
func (l *Ledger) Verdict(file *rust.File) verify.Verdict {
	id := file.ID()
	for limit := 0; limit <= 1 && l.entries[id].verdict() == ""; limit++ { // at 0 a judge may say no more than "not proved"
		l.Distance(file, limit)
	}
	e := l.entries[id]
	if e.verdict() == "" && l.Err() == nil { // undecided, or wrong after exactly as many calls as stand for that
		var result verify.Result
		if result, l.err = l.judge.Judge(l.ctx, file); result.Verdict != verify.Proved {
			e.setVerdict(result.Verdict)
		}
		e.setVerdict(cmp.Or(e.verdict(), verify.Unknown))
		l.record(id, e)
	}
	return cmp.Or(e.verdict(), verify.Unknown)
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

// Faults answers as [Subject] does.
func (l *Ledger) Faults(file *rust.File) int {
	id := file.ID()
	e := l.entries[id]
	if e.faults == 0 {
		e.faults = int32(faultsOf(l.judge, file))
		l.record(id, e)
	}
	return int(e.faults)
}

// Valid reports whether the file is a candidate for the speck at all.
func (l *Ledger) Valid(file *rust.File) bool {
	id := file.ID()
	e := l.entries[id]
	if !e.validated {
		e.valid = e.verdict() == verify.Proved || e.verdict() == verify.Counterexample || l.judge.Valid(file)
		e.validated = true
		l.record(id, e)
	}
	return e.valid
}
