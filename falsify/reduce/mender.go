package reduce

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
	"github.com/lagrangia/lagrangia/internal/rustgen/mend"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/patch"
)

// The limits on a repair. They are counts, so that its result does not depend on the clock.
const (
	mostEdits       = 200_000 // that are tried, before only rewriting is left
	mostEditsOfTier = 40_000  // and an eighth of that for each half
	mostUndecided   = 8       // edits that pass every test, and that the quick verifier cannot decide
	mostHardProofs  = 2       // the first of those, which get the referee's effort
	mostHalves      = 8       // edits that mend part of a method, from each of which the search goes on
	mostCareless    = 12      // edits that are passed over in the hope of one that changes no error
	mostUnmodelled  = 24      // edits that pass every test, and turn on something that is not modelled
	mostOnward      = 3       // the same for edits that mend a method and leave another wrong
)

// mender is one repair. It mends one action at a time. Each counterexample becomes a test, which sorts out edits in
// microseconds, so that the verifier sees only those that are right on every run known.
type mender struct {
	*session
	start      Entry
	text       *patch.Text
	vocabulary emit.Vocabulary
	reference  *outline.Outline

	likely                                   string // tells of the first edit that could be neither proved nor refuted
	tried, undecided, unmodelled, hardProofs int
	end                                      Entry
	err                                      error
}

// draft is a file on the way, with a run that it gets wrong in the last call.
type draft struct {
	file   *rust.File
	steps  []Step
	calls  []ir.Call
	passed int // how many tests it has put right
	halves int // how many of its steps left their own method wrong
}

// actionOf gives the action of a run's last call, or "" for the start.
func actionOf(calls []ir.Call) string {
	if len(calls) == 0 {
		return ""
	}
	return calls[len(calls)-1].Action
}

// repair gives a start with a counterexample as it was mended, or else as it is.
func (s *session) repair(start Entry) (Entry, error) {
	if !s.isSearchable(start.Candidate, start.file) {
		return start, nil
	}
	m := &mender{session: s, start: start, text: patch.Open(start.file), end: start, reference: outline.Of(nil)}
	if reference, err := emit.ReferenceFor(s.speck, s.options.Verify.Profile); err == nil { // else the file's own code is all to go by
		m.vocabulary, _ = emit.VocabularyOf(s.speck)
		m.reference = outline.Of(reference.Root())
	}
	m.mend(draft{file: start.file, calls: start.Trace.Calls()})
	if s.considered += m.tried; m.end.Verdict != verify.Proved && m.likely != "" {
		s.note("%s", m.likely)
	}
	return m.end, cmp.Or(m.err, s.ctx.Err())
}

func (m *mender) isOver() bool {
	return m.end.Verdict == verify.Proved || m.err != nil || m.ctx.Err() != nil
}

// round is the search for one edit of a draft.
type round struct {
	*mender
	draft
	chart
	action           string
	failing, passing [][]ir.Call // the tests, by what the draft makes of them
	onward, halves   []draft
	careless         []draft // proved, but they change which error some call returns
}

func (m *mender) mend(d draft) {
	if len(d.steps) > len(m.speck.Actions)+2 {
		return
	}
	r := &round{mender: m, draft: d, chart: m.chart(d.file), action: actionOf(d.calls), failing: [][]ir.Call{d.calls}}
	r.run(mend.Slips)
	r.run(mend.Omissions)
	r.settle()
	for i := 0; i < len(r.halves) && !m.isOver(); i++ {
		r.halves[i].passed = r.rank(r.halves[i])
	}
	slices.SortStableFunc(r.halves, func(a, b draft) int { return cmp.Compare(b.passed, a.passed) })
	for _, half := range r.halves[:min(len(r.halves), mostHalves>>(2*d.halves))] {
		if !m.isOver() && half.passed > 0 {
			m.mend(half)
		}
	}
	if d.halves == 0 {
		r.run(mend.Rewrite)
	}
}

// suspects lists what the failing call runs. Where the machine has state that the spec cannot see, the fault may also
// lie in an earlier call, or in the start.
func (r *round) suspects() (near, far []*outline.Item) {
	reach := func(calls ...ir.Call) []*outline.Item {
		var from []*outline.Item
		for _, call := range slices.Backward(calls) {
			if method := r.method(r.speck, call.Action); method != nil {
				from = append(from, method)
			}
		}
		if len(calls) != 1 || near != nil {
			from = append(from, r.starters()...)
		}
		return slices.DeleteFunc(r.Needs(nil, from...), func(item *outline.Item) bool {
			return !r.isOwn(item) || r.isOracle(item) || slices.Contains(near, item)
		})
	}
	near = append([]*outline.Item{}, reach(r.calls[max(len(r.calls)-1, 0):]...)...)
	if fields := r.plainFields(r.start.Fields); len(fields) != len(r.fields()) || slices.Contains(fields, "") {
		far = reach(r.calls...)
	}
	return near, far
}

func (r *round) target() mend.Target {
	t := mend.Target{Vocabulary: r.vocabulary, Fields: r.plainFields(r.start.Fields), Method: r.method(r.speck, r.action)}
	for i, action := range r.vocabulary.Actions {
		if action.Method == emit.Identifier(r.action) && t.Method != nil {
			t.Action, t.Body = &r.vocabulary.Actions[i], r.reference.Function(r.speck.MachineName(), action.Method).Node.Last()
		}
	}
	return t
}

// run tries the edits of a tier, the smallest first and among those the nearest to where the run went wrong.
func (r *round) run(tier mend.Tier) {
	isSpent := func() bool {
		return r.isOver() || tier != mend.Rewrite && (r.tried >= mostEdits || r.undecided >= mostUndecided || r.unmodelled >= mostUnmodelled)
	}
	if isSpent() {
		return
	}
	type placed struct {
		mend.Edit
		item     *outline.Item
		distance int
	}
	var all []placed
	proposer, line := mend.New(r.Outline, r.target()), 0
	located, _ := r.referee.Retrace(r.draft.file, r.start.Fields, r.calls)
	if located.Location != nil {
		line = located.Location.Line
	}
	near, far := r.suspects()
	for i, item := range slices.Concat(near, far) {
		for _, edit := range proposer.Edits(item, tier) {
			if !item.IsFunction() || i >= len(near) { // which may be meant for more than this call
				edit.Size += 2
			}
			if edit.Writes && located.Cause == verify.BrokeGuard { // where a guard is at fault, prefer editing it to editing the writes that it reads
				edit.Size += 6
			}
			all = append(all, placed{edit, item, max(edit.Line-line, line-edit.Line)})
		}
	}
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Or(cmp.Compare(a.Size, b.Size), cmp.Compare(a.distance, b.distance)) })
	followed := 0
	for _, edit := range all[:min(len(all), mostEditsOfTier>>(3*r.draft.halves))] {
		step := Step{Item: edit.item.Name, Line: edit.Line, What: edit.What, Rewritten: tier == mend.Rewrite}
		r.try(edit.item, edit.Node, step)
		if len(r.onward) > 0 && followed < mostOnward {
			next := r.onward[0]
			r.onward, followed = nil, followed+1
			r.mend(next)
		}
		if isSpent() {
			return
		}
	}
}

func (r *round) fails(file *rust.File, calls []ir.Call) bool {
	return r.quick.Rehearse(file, calls).Verdict != ""
}

// failure cuts a run off at the call that a file gets wrong.
func (r *round) failure(file *rust.File, calls []ir.Call) (wrong []ir.Call, fails bool) {
	result := r.quick.Rehearse(file, calls)
	return calls[:result.Depth], result.Verdict == verify.Counterexample
}

func (r *round) try(item *outline.Item, edited *rust.Node, step Step) {
	r.tried++
	next := draft{file: r.draft.file.Replace(item.Path, edited), halves: r.draft.halves}
	fails := func(calls []ir.Call) bool { return r.fails(next.file, calls) }
	if fails(r.calls) || slices.ContainsFunc(r.passing, fails) || !step.Rewritten && !keepsAll(item.Node, edited, isOutput) {
		return
	}
	next.steps = append(slices.Clip(r.steps), step)
	at := slices.IndexFunc(r.failing, fails)
	if at < 0 {
		r.judge(next)
	} else if next.calls, _ = r.failure(next.file, r.failing[at]); actionOf(next.calls) == r.action {
		next.halves++
		r.halves = append(r.halves, next)
	}
}

// judge asks the verifier about an edit that passes every test, and learns from its answer.
func (r *round) judge(next draft) {
	r.judged++
	result, calls, err := r.quick.Refute(r.ctx, next.file, r.action)
	switch r.err = err; {
	case result.Verdict == verify.Proved && len(r.careless) < mostCareless && r.changesErrors(next):
		r.careless = append(r.careless, next)
	case result.Verdict == verify.Proved && len(r.careless) >= mostCareless:
		r.settle(next)
	case result.Verdict == verify.Proved:
		r.conclude(next)
	case result.Verdict == verify.Unknown:
		if result.Cause == verify.Unsupported {
			r.unmodelled++
		} else if r.undecided++; r.hardProofs < mostHardProofs {
			r.hardProofs++
			result = r.conclude(next)
		}
		if result.Verdict == verify.Counterexample {
			r.learn(next, result.Trace.Calls())
		} else if result.Verdict == verify.Unknown && r.likely == "" {
			last := r.placed(next.steps)[len(r.steps)]
			r.likely = fmt.Sprintf("One edit (%s:%d, %s) leaves no counterexample that is known, but the file is then UNKNOWN: %s", last.File, last.Line, last.What, result.Reason)
		}
	case result.Verdict == verify.Counterexample:
		r.learn(next, calls)
	}
}

func (r *round) changesErrors(next draft) (changes bool) {
	if method := r.method(r.speck, r.action); method != nil && r.isOwn(method) {
		changes, r.err = r.quick.ChangesErrors(r.ctx, verify.Edit{Before: r.draft.file, After: next.file, Function: method.Path})
	}
	return changes
}

// settle takes the first edit that was passed over, where none better has turned up.
func (r *round) settle(more ...draft) {
	for _, d := range append(r.careless, more...) {
		if !r.isOver() && r.conclude(d).Verdict == verify.Proved {
			r.note("Some calls that were refused before are now refused with another error.")
		}
	}
	r.careless = nil
}

// learn makes a test of a run that an edit gets wrong, unless that shows a fault elsewhere which is not the edit's doing.
func (r *round) learn(next draft, calls []ir.Call) {
	calls, confirmed := r.failure(next.file, calls)
	_, wasWrong := r.failure(r.draft.file, calls)
	switch next.calls = calls; {
	case !confirmed:
	case !wasWrong:
		r.passing = append(r.passing, calls)
	case actionOf(calls) == r.action:
		next.halves++
		r.failing, r.halves = append(r.failing, calls), append(r.halves, next)
	default:
		next.halves = 0
		r.onward = append(r.onward, next)
	}
}

// rank counts the tests that an edit has put right, or gives -1 if it has broken one.
func (r *round) rank(half draft) (passed int) {
	fails := func(calls []ir.Call) bool { return r.fails(half.file, calls) }
	if slices.ContainsFunc(r.passing, fails) {
		return -1
	}
	return len(slices.DeleteFunc(slices.Clone(r.failing), fails))
}

// conclude writes a draft into the text, and ends the repair if the referee and rustc accept that.
func (m *mender) conclude(d draft) verify.Result {
	text, _ := m.text.Write(d.file.Root())
	entry, err := m.assess(m.referee, m.start.start, m.formatted(m.start.start, text))
	if m.err = err; entry.Verdict == verify.Proved {
		m.end, m.end.mended = entry, m.placed(d.steps)
	}
	return entry.Result
}

// placed gives steps their lines in the user's files, where they had those of the one text.
func (m *mender) placed(steps []Step) []Step {
	steps = slices.Clone(steps)
	for i, step := range steps {
		at := m.start.start.input("").Locate(verify.Result{Location: &verify.Location{Line: step.Line}}).Location
		steps[i].File, steps[i].Line = at.File, at.Line
	}
	return steps
}

// isOutput reports whether n prints or logs. No verdict would miss it, so an edit must be made to keep it.
func isOutput(n *rust.Node) bool {
	return n.Kind() == rust.MacroInvocation && slices.Contains(outputMacros, n.Child(0).LastName())
}

var outputMacros = []string{"print", "println", "eprint", "eprintln", "write", "writeln", "trace", "debug", "info", "warn", "error"}
