package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rescue"
	"github.com/lagrangia/lagrangia/internal/rustc"
)

// Batch is the work of the commands verify and check. Only Specks must be set.
type Batch struct {
	Specks []*ir.Speck
	// Principal is the speck for a candidate that does not show which it implements; by default the first.
	Principal *ir.Speck
	// Options are the verifiers'. An edition or features in their Settings replace those of each input.
	Options verify.Options
	Formula Formula // by default [Classic]
	Wrap    Wrapper
	Jobs    int  // by default one for each core; results do not depend on it
	InOrder bool // judge one candidate after another, for a wrapper whose answers depend on all that came before

	NoCompile   bool // do not ask rustc whether the candidates are Rust
	Oracle      bool // compile and run them, confined, to test each verdict and whatever stays unknown
	CrossCheck  bool // have cvc5 confirm each proof
	Obligations bool // keep the obligations behind each proof
}

// Judged is what became of one input.
type Judged struct {
	Input
	Speck *ir.Speck // nil where it never came before one
	Assessment
	Proof
	// Fault says that it could not be judged, or that the oracle contradicted its verdict, for the assessment's reason.
	Fault bool
	// Oracle says what the compiled oracle saw, if it was asked.
	Oracle string
	// Disagreement is set where the oracle contradicted the verdict.
	Disagreement *Disagreement
}

// Why a candidate has no verdict, beside the causes of [Refusal].
const (
	Ambiguous    verify.Cause = "ambiguous" // it implements several specks
	Contradicted verify.Cause = "oracle"    // the compiled program contradicts its verdict
)

// batchRun is a batch at work.
type batchRun struct {
	Batch
	judged   []Judged
	checked  []CheckedSpeck // by speck
	validity func(input int) (validity, error)
}

// Verify judges each input, in their order, and checks the specks that some input was held against.
// A candidate that is wrong, undecided or unreadable gets a verdict; an error ends the whole batch.
//
// Which counterexample a solver finds depends on what it was asked before. So the
// inputs are dealt into lanes, each with verifiers of its own, in a way that Jobs
// and scheduling cannot change. The first lane also checks the specks' own
// properties, so that a single file costs a single verifier.
func (b Batch) Verify(ctx context.Context, inputs []Input) ([]Judged, []CheckedSpeck, error) {
	if err := b.fillDefaults(); err != nil {
		return nil, nil, err
	}
	r := &batchRun{Batch: b, judged: make([]Judged, len(inputs)), checked: make([]CheckedSpeck, len(b.Specks))}
	for i, input := range inputs {
		input.Settings.Edition = cmp.Or(b.Options.Settings.Edition, input.Settings.Edition)
		input.Settings.ReleaseOverflowChecks = input.Settings.ReleaseOverflowChecks || b.Options.Settings.ReleaseOverflowChecks
		if b.Options.Settings.Features != nil {
			input.Settings.Features = b.Options.Settings.Features
		}
		input.AllowBuildCode(b.Oracle)
		r.judged[i].Input = input
		defer input.Close()
	}
	defer r.startRustc(ctx)()
	if err := r.judgeAll(ctx); err != nil {
		return nil, nil, err
	}
	for i := range r.judged {
		if j := &r.judged[i]; !j.Fault {
			v, err := r.validity(i)
			if err != nil {
				return nil, nil, err
			}
			j.Assessment = v.settle(j.Assessment, r.Formula, j.Text)
		}
	}
	if b.Oracle {
		if err := r.audit(ctx); err != nil {
			return nil, nil, err
		}
	}
	for i := range r.judged {
		j := &r.judged[i]
		if j.Result = j.Locate(j.Result); j.Verdict == verify.Unknown && !j.Fault {
			j.Advice = b.advise(j.Advice)
		}
	}
	return r.judged, slices.DeleteFunc(r.checked, func(s CheckedSpeck) bool { return s.Speck == nil }), nil
}

// advise ends the advice on an unknown verdict with the oracle, unless that has been tried.
func (b Batch) advise(advice string) string {
	const testing = "test the compiled program with --oracle"
	steps := slices.DeleteFunc(strings.Split(advice, "; or "), func(step string) bool { return step == "" || step == testing })
	if !b.Oracle {
		steps = append(steps, testing)
	}
	return cmp.Or(strings.Join(steps, "; or "), "write that part with what docs/rust.md lists")
}

func (b *Batch) fillDefaults() error {
	if len(b.Specks) == 0 {
		return errors.New("a batch needs a speck")
	}
	if b.Formula.Name == "" {
		b.Formula = Classic()
	}
	b.Options.Obligations = b.wantsProofs()
	b.Principal, b.Jobs = cmp.Or(b.Principal, b.Specks[0]), cmp.Or(max(b.Jobs, 0), runtime.GOMAXPROCS(0))
	if !slices.Contains(b.Specks, b.Principal) {
		return errors.New("the principal speck is not one of the batch's")
	}
	if !slices.ContainsFunc(b.Specks, func(s *ir.Speck) bool { return b.Options.Binding.Validate(s) == nil }) {
		return b.Options.Binding.Validate(b.Principal)
	}
	return errors.Join(b.Options.Profile.Validate(), b.Formula.Validate())
}

func (b Batch) speckOf(file *rust.File) (*ir.Speck, error) {
	speck, err := SpeckOf(file, b.Specks)
	return cmp.Or(speck, b.Principal), err
}

// startRustc has rustc check the inputs while the solvers work, and gives a function that ends it.
func (r *batchRun) startRustc(ctx context.Context) (stop func()) {
	if r.NoCompile && !r.Oracle {
		r.validity = func(i int) (validity, error) { return validity{partial: r.judged[i].HasDependencies()}, nil }
		return func() {}
	}
	var questions []rustc.Question
	first := make([]int, len(r.judged)+1) // of each input's questions
	for i, j := range r.judged {
		if j.Err == nil && len(j.Text) <= rust.MaxFileSize {
			questions = append(questions, questionsOn(j.Input, r.Options, func() (*ir.Speck, *rust.File) {
				text, err := parseText(j.Text)
				if err != nil {
					return nil, nil
				}
				speck, _ := r.speckOf(text.file) // its lane reports that
				return speck, text.file
			})...)
		}
		first[i+1] = len(questions)
	}
	ctx, cancel := context.WithCancel(ctx)
	opinions := askRustc(ctx, questions, r.Jobs)
	r.validity = func(i int) (v validity, err error) {
		all, err := opinions()
		if err != nil {
			return v, err
		}
		input := r.judged[i].Input
		v = validityOf(all[first[i]:first[i+1]], r.Options.Binding)
		v.partial = input.HasDependencies()
		if folder := input.Folder(); folder != "" && !input.IsCrate() && isUnresolved(v.Message) {
			v.advice = fmt.Sprintf("give the folder %s, if the file needs the rest of its crate", folder)
		}
		return v, nil
	}
	return func() { cancel(); _, _ = opinions() }
}

func isUnresolved(message string) bool {
	return strings.Contains(message, "E0432") || strings.Contains(message, "E0433") || strings.Contains(message, "cannot find")
}

func (r *batchRun) judgeAll(ctx context.Context) error {
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(r.Jobs)
	lanes := r.lanes()
	for first := range lanes {
		group.Go(func() error {
			l := r.newLane(first == 0)
			defer l.close()
			for i := first; i < len(r.judged); i += lanes {
				if err := l.take(working, i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	rest := r.newLane(true) // for the specks that the first lane never met
	defer rest.close()
	for _, j := range r.judged {
		if j.Speck != nil && r.checked[slices.Index(r.Specks, j.Speck)].Speck == nil {
			if _, err := rest.judgeFor(ctx, j.Speck, j.Settings); err != nil {
				return err
			}
		}
	}
	return nil
}

// lanes grows as the square root of the work, which keeps the cost of starting verifiers small beside
// it. What files have in common is judged once in a lane, so a line counts once however many have it.
func (r *batchRun) lanes() int {
	const workPerSquare = 400
	if r.InOrder {
		return 1
	}
	lines := map[string]bool{}
	for _, j := range r.judged {
		for line := range strings.Lines(j.Text) {
			lines[line] = true
		}
	}
	lanes := 2
	for workPerSquare*lanes*lanes < len(lines)+len(r.judged) {
		lanes *= 2
	}
	return min(lanes, len(r.judged))
}

// lane judges inputs in turn. It starts a verifier only once it has an input for it.
type lane struct {
	*batchRun
	checksSpecks bool
	judges       map[judgeKey]wrapped
}

type judgeKey struct {
	speck    *ir.Speck
	settings string
}

// wrapped is a verifier with the judge in front of it.
type wrapped struct {
	verifier *verify.Verifier
	judge    Judge
}

func (r *batchRun) newLane(checksSpecks bool) *lane {
	return &lane{batchRun: r, checksSpecks: checksSpecks, judges: map[judgeKey]wrapped{}}
}

func (l *lane) close() {
	for _, w := range l.judges {
		w.verifier.Close()
	}
	clear(l.judges)
}

func (l *lane) judgeFor(ctx context.Context, speck *ir.Speck, settings rust.Settings) (w wrapped, err error) {
	key := judgeKey{speck, fmt.Sprintf("%#v", settings)}
	if known, ok := l.judges[key]; ok {
		return known, nil
	}
	options := l.Options
	options.Settings = settings
	if w.verifier, err = verify.New(speck, options); err != nil {
		return w, err
	}
	l.judges[key] = w // so that it is closed, whatever happens next
	if w.judge, err = l.Wrap.Around(speck, w.verifier); err != nil {
		return w, err
	}
	l.judges[key] = w
	if i := slices.Index(l.Specks, speck); l.checksSpecks && l.checked[i].Speck == nil {
		l.checked[i], err = l.findings(ctx, speck, w)
	}
	return w, err
}

// take judges one input. A bug that it meets costs only that input its verdict.
func (l *lane) take(ctx context.Context, i int) error {
	err := rescue.Run(func() error { return l.judge(ctx, i) })
	if _, isBug := errors.AsType[*rescue.Bug](err); !isBug {
		return err
	}
	l.close() // the verifiers were stopped half way, and cannot be trusted
	l.judged[i].Speck = nil
	l.refuse(&l.judged[i], Refusal(err))
	return nil
}

func (l *lane) judge(ctx context.Context, i int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	j := &l.judged[i]
	text, err := parseText(j.Text)
	if err = cmp.Or(j.Err, err); err != nil {
		l.refuse(j, Refusal(err))
		return nil
	}
	speck, err := l.speckOf(text.file)
	if err != nil {
		l.refuse(j, verify.Result{Verdict: verify.Unknown, Cause: Ambiguous, Reason: err.Error()})
		return nil //nolint:nilerr // the input's verdict holds the error
	}
	j.Speck = speck
	w, err := l.judgeFor(ctx, speck, j.Settings)
	if err != nil {
		return err
	}
	opinion := func() (validity, error) { return l.validity(i) }
	j.Assessment, err = text.assess(ctx, w.judge, l.Formula, opinion)
	if err != nil || j.Verdict != verify.Proved || !l.wantsProofs() {
		return err
	}
	if v, err := opinion(); err != nil || v.Answer == rustc.Rejected || v.Answer == rustc.Failed {
		return err
	}
	obligations, err := w.verifier.Obligations(ctx, text.file)
	if err == nil {
		j.Proof, err = l.proof(ctx, obligations)
	}
	return err
}

// refuse gives a verdict to an input that could not be judged.
func (b Batch) refuse(j *Judged, result verify.Result) {
	j.Fault, j.Assessment = true, AssessUndecided(b.Formula, nil, result)
}
