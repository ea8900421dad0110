package evidence

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Judge is a [harness.Judge] that asks a store before its verifier, and records what
// the verifier finds. Like the verifier it serves one speck on one goroutine.
type Judge struct {
	store    *Store
	speck    *ir.Speck
	verifier *verify.Verifier
	policy   Policy

	spec      structure.Hash
	specNames map[string]bool           // those by which a file is bound to the speck, as [letters] gives them
	matchings map[structure.Hash]string // by [structure.Form.Layout]

	index structure.Index
	marks map[int]int64 // how far the index has read the store's failures of each size
}

// NewJudge puts a store in front of a speck's verifier, which stays the caller's to close.
func NewJudge(store *Store, speck *ir.Speck, verifier *verify.Verifier, policy Policy) (*Judge, error) {
	if err := policy.Validate(); err != nil {
		return nil, err
	}
	j := &Judge{
		store: store, speck: speck, verifier: verifier, policy: policy, spec: SpecHash(speck, verifier.Options()),
		specNames: map[string]bool{}, matchings: map[structure.Hash]string{}, marks: map[int]int64{},
	}
	for _, action := range speck.Actions {
		j.specNames[letters(action.Name)] = true
	}
	for _, t := range speck.Types {
		for _, field := range t.Fields {
			j.specNames[letters(field.Name)] = true
		}
	}
	for _, variable := range speck.State {
		j.specNames[letters("view"+variable.Name)] = true
	}
	binding := verifier.Options().Binding
	isSeparator := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq("new invariant "+binding.New+" "+binding.Adapter, isSeparator) {
		j.specNames[letters(word)] = true
	}
	return j, nil
}

// Wrapper puts a [Judge] in front of each verifier of a run or a reduction. Without a
// store, each judge has its own in memory, which goes when the judge does.
func Wrapper(store *Store, policy Policy) harness.Wrapper {
	return func(speck *ir.Speck, verifier *verify.Verifier) (harness.Judge, error) {
		if store == nil {
			return NewJudge(NewStore(), speck, verifier, policy)
		}
		return NewJudge(store, speck, verifier, policy)
	}
}

// letters is what all spellings of a name have in common.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// proposal is a file with its form.
type proposal struct {
	file *rust.File
	*structure.Form
}

// propose leaves alone the names by which a file is matched with the speck. Those of the machine's fields are in the matchings.
func (j *Judge) propose(file *rust.File) proposal {
	return proposal{file, structure.Of(file, func(name string) bool { return j.specNames[letters(name)] })}
}

// matchingsOf spares the lifting of a file whose items it has met before. So it
// may give matchings for an invalid file, where the verifier gives none.
func (j *Judge) matchingsOf(p proposal) string {
	const mostLayouts = 1 << 12
	layout := p.Layout()
	matchings := j.matchings[layout]
	if matchings == "" {
		if choices := j.verifier.Matchings(p.file); choices != nil {
			if matchings = fmt.Sprint(choices); len(j.matchings) >= mostLayouts {
				clear(j.matchings)
			}
			j.matchings[layout] = matchings
		}
	}
	return matchings
}

// recall finds the greatest entry under the proposal's key, of the verifier's own effort unless any will do.
func (j *Judge) recall(p proposal, anyEffort bool) (best Entry, found bool, err error) {
	entries, err := j.store.Lookup(j.spec, p.Hash)
	for _, entry := range entries {
		if (anyEffort || entry.Searching == j.verifier.Options().Searching) && j.applies(entry, p) && (!found || entry.rank() > best.rank()) {
			best, found = entry, true
		}
	}
	return best, found, err
}

func (j *Judge) applies(entry Entry, p proposal) bool {
	switch {
	case entry.Verdict != verify.Invalid:
		return entry.Matchings == j.matchingsOf(p)
	case entry.Cause == verify.WrongShape: // whether a state variable is left without a field can hang on their names
		return !j.verifier.Valid(p.file)
	default: // rustc may have refused a file of this form for a name that the form leaves out
		return p.Encoding == nil || !j.verifier.Valid(p.file)
	}
}

// Lookup gives what the store holds under a file's key.
func (j *Judge) Lookup(file *rust.File) (entry Entry, found bool, err error) {
	return j.recall(j.propose(file), true)
}

// retell gives an entry as the result for this very file, with its names and
// lines, and without a solver. A counterexample is replayed, and believed only if it fails.
func (j *Judge) retell(ctx context.Context, entry Entry, p proposal) (result verify.Result, confirmed bool, err error) {
	fields := lists.Map(entry.Fields, p.Reveal)
	switch {
	case entry.Verdict == verify.Proved:
		return j.verifier.Describe(p.file, verify.Result{Verdict: verify.Proved, Fields: fields}), true, nil
	case entry.Verdict == verify.Counterexample:
		result, confirmed = j.verifier.Retrace(p.file, fields, entry.Calls)
		result.UpperBound = entry.AtLeast
		return result, confirmed && (entry.AtLeast || result.Depth == entry.Depth), nil
	case entry.Cause == verify.SyntaxError && p.Encoding == nil: // the very same text
		return verify.Result{Verdict: verify.Invalid, Cause: entry.Cause, Reason: entry.Reason}, true, nil
	case j.verifier.Valid(p.file):
		return verify.Result{}, false, nil
	default:
		result, err = j.verifier.Judge(ctx, p.file)
		return result, err == nil, err
	}
}

// Judge gives the verifier's result, and commits a new one before it returns.
func (j *Judge) Judge(ctx context.Context, file *rust.File) (verify.Result, error) {
	p := j.propose(file)
	entry, found, err := j.recall(p, false)
	if err != nil {
		return verify.Result{}, err
	}
	if found && !entry.AtLeast {
		if result, confirmed, err := j.retell(ctx, entry, p); confirmed || err != nil {
			return result, err
		}
	}
	if !found {
		if result, rejected, err := j.rejectOutright(p); rejected || err != nil {
			return result, err
		}
	}
	result, err := j.verifier.Judge(ctx, file)
	if err != nil || !isEvidence(result) {
		return result, err
	}
	entry = j.entryOf(p, result)
	if result.UpperBound {
		entry.Depth, entry.AtLeast = 1, true
	}
	return result, j.store.Record(entry)
}

// Distance answers as the verifier does. What it finds is committed with a delay of about a second.
func (j *Judge) Distance(ctx context.Context, file *rust.File, limit int) (int, error) {
	p := j.propose(file)
	entry, found, err := j.recall(p, false)
	if err != nil {
		return 0, err
	}
	if distance := (verify.Result{Verdict: entry.Verdict, Depth: entry.Depth}).Distance(); found && (!entry.AtLeast || distance > limit) {
		return distance, ctx.Err()
	}
	if !found {
		if result, rejected, err := j.rejectOutright(p); rejected || err != nil {
			return result.Distance(), err
		}
	}
	result, calls, err := j.verifier.Glimpse(ctx, file, limit)
	if err != nil || !isEvidence(result) {
		return result.Distance(), err
	}
	told := result
	if result.Verdict == verify.Counterexample {
		var fails bool
		if told, fails = j.verifier.Retrace(file, result.Fields, calls); !fails || told.Depth != result.Depth && result.Depth <= limit {
			return result.Distance(), nil
		}
	}
	entry = j.entryOf(p, told)
	switch entry.Depth = result.Depth; {
	case result.UpperBound:
		entry.Depth, entry.AtLeast = 1, true
	case result.Depth > max(limit, 1):
		entry.Depth, entry.AtLeast = max(limit, 0)+1, true
	}
	return result.Distance(), j.store.recordSoon(entry)
}

// Valid answers as the verifier does.
func (j *Judge) Valid(file *rust.File) bool { return j.verifier.Valid(file) }

// Disagreement answers as the verifier does.
func (j *Judge) Disagreement(file *rust.File) float64 { return j.verifier.Disagreement(file) }

// Faults is the verifier's.
func (j *Judge) Faults(file *rust.File) int { return j.verifier.Faults(file) }

// Options are the verifier's.
func (j *Judge) Options() verify.Options { return j.verifier.Options() }

// Verifier is the one behind the store.
func (j *Judge) Verifier() *verify.Verifier { return j.verifier }

// RecordInvalid commits that a file has a syntax or type error. [Judge.Judge] does not, since rustc has the last word on those.
func (j *Judge) RecordInvalid(file *rust.File, result verify.Result) error {
	return j.store.Record(j.entryOf(j.propose(file), result))
}

// isEvidence reports whether a verifier's result is worth keeping, and is its to give.
func isEvidence(r verify.Result) bool {
	return r.Verdict != verify.Unknown && (r.Verdict != verify.Invalid || r.Cause == verify.WrongShape)
}

func (j *Judge) entryOf(p proposal, result verify.Result) Entry {
	entry := Entry{
		Key:     Key{Spec: j.spec, Hash: p.Hash, Searching: j.verifier.Options().Searching},
		Finding: Finding{Speck: j.speck.Name, Verdict: result.Verdict, Cause: result.Cause, Reason: result.Reason, Depth: result.Depth},
	}
	if result.Verdict != verify.Invalid {
		entry.Matchings = j.matchingsOf(p)
	}
	if entry.Failed() {
		entry.Tree = Tree{p.Encoding, p.Nodes}
	}
	if result.Trace != nil {
		entry.Calls = result.Trace.Calls()
	}
	entry.Fields = lists.Map(result.Fields, p.Disguise)
	return entry
}
