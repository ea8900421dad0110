package harness

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rescue"
	"github.com/lagrangia/lagrangia/internal/rustc"
)

// Recorder is a [Judge] that keeps verdicts. It is shown only files that rustc has not refused, and is told of the others.
type Recorder interface {
	Judge
	// Verifier is the judge behind it, which keeps nothing.
	Verifier() *verify.Verifier
	// Findings is the verifier's.
	Findings(ctx context.Context) (verify.SpeckReport, error)
	// RecordInvalid keeps that a file has a syntax or type error. Text that is not Rust comes as the Text of its [rust.SyntaxError].
	RecordInvalid(file *rust.File, result verify.Result) error
}

// AssessSource parses a file and assesses it, while rustc, where it is installed, checks that it is
// Rust. Text that we cannot parse gives no file. Text past the parser's limits gives a *rust.LimitError.
// To judge many files, use a [Batch]; to leave rustc out, [Assess].
func AssessSource(ctx context.Context, judge Judge, formula Formula, source []byte) (*rust.File, Assessment, error) {
	return AssessInput(ctx, judge, formula, NewInput("", string(source)))
}

// AssessInput is [AssessSource] for an input that may be a crate. It is compiled with the judge's settings.
func AssessInput(ctx context.Context, judge Judge, formula Formula, input Input) (*rust.File, Assessment, error) {
	parsed, err := parseText(input.Text)
	if err != nil {
		return nil, Assessment{}, err
	}
	var options verify.Options
	var speck *ir.Speck
	if verifier := verifierOf(judge); verifier != nil {
		options, speck = verifier.Options(), verifier.Speck
	} else if knowing, ok := judge.(interface{ Options() verify.Options }); ok {
		options = knowing.Options()
	}
	input.Settings = options.Settings
	ctx, cancel := context.WithCancel(ctx)
	opinions := askRustc(ctx, questionsOn(input, options, func() (*ir.Speck, *rust.File) { return speck, parsed.file }), 1)
	defer func() { cancel(); _, _ = opinions() }()
	opinion := func() (validity, error) {
		all, err := opinions()
		v := validityOf(all, options.Binding)
		v.partial = input.HasDependencies()
		return v, err
	}
	assessment, err := parsed.assess(ctx, judge, formula, opinion)
	if err != nil {
		return nil, Assessment{}, err
	}
	v, err := opinion()
	if assessment = v.settle(assessment, formula, input.Text); parsed.syntax != nil {
		return nil, assessment, err
	}
	return parsed.file, assessment, err
}

// Revalidate gives rustc the last word on a result that came from elsewhere, such as a store.
func Revalidate(ctx context.Context, input Input, verifier *verify.Verifier, result verify.Result) (verify.Result, error) {
	defer input.Close()
	text, err := parseText(input.Text)
	if err != nil {
		return result, err
	}
	opinions, err := rustc.Check(ctx, questionsOn(input, verifier.Options(), func() (*ir.Speck, *rust.File) { return verifier.Speck, text.file }), 1)
	result, _ = validityOf(opinions, verifier.Options().Binding).correct(result)
	return result, err
}

func verifierOf(judge Judge) *verify.Verifier {
	if recorder, ok := judge.(Recorder); ok {
		return recorder.Verifier()
	}
	verifier, _ := judge.(*verify.Verifier)
	return verifier
}

// questionsOn asks about an input as it stands and, where the user has written Rust to bind it, with that too.
func questionsOn(input Input, options verify.Options, read func() (*ir.Speck, *rust.File)) []rustc.Question {
	plain := rustc.Question{Source: input.Source, Profile: options.Profile}
	if binding := options.Binding; binding.Adapter != "" || binding.New != "" {
		if speck, file := read(); speck != nil {
			if site, err := binding.Locate(speck, file, input.Settings); err == nil {
				bound := plain
				if bound.Added = rustc.AsItems(binding.Adapter); binding.New != "" {
					bound.Added += "fn __start() { let _machine =\n" + binding.New + "\n; }"
				}
				if !site.AdapterAtRoot {
					bound.Module = site.Module
				}
				return []rustc.Question{plain, bound}
			}
		}
	}
	return []rustc.Question{plain}
}

// validityOf joins the answers to [questionsOn].
func validityOf(opinions []rustc.Opinion, binding verify.Binding) (v validity) {
	for _, v.Opinion = range opinions {
		if v.Answer != rustc.Accepted {
			break
		}
	}
	if adapterLines := strings.Count(rustc.AsItems(binding.Adapter), "\n"); v.File == rustc.AddedFile && v.Line <= adapterLines {
		v.File = cmp.Or(binding.AdapterName, "adapter")
	} else if v.File == rustc.AddedFile {
		v.File, v.Line = verify.NewExpression, 1
	}
	return v
}

// askRustc starts a check, and gives a function that waits for its end.
func askRustc(ctx context.Context, questions []rustc.Question, jobs int) func() ([]rustc.Opinion, error) {
	wait := sync.OnceValues(func() (opinions []rustc.Opinion, err error) {
		err = rescue.Run(func() (err error) {
			opinions, err = rustc.Check(ctx, questions, jobs)
			return err
		})
		return opinions, err
	})
	go wait() //nolint:errcheck // whoever waits gets the error
	return wait
}

// parsed is a text as our parser read it.
type parsed struct {
	file   *rust.File // without a tree, if there is a syntax error
	syntax *rust.SyntaxError
}

func parseText(text string) (parsed, error) {
	file, err := rust.Parse([]byte(text))
	if syntax, ok := errors.AsType[*rust.SyntaxError](err); ok {
		return parsed{syntax.Text, syntax}, nil
	}
	return parsed{file: file}, err
}

// assess gives the judge's own verdict. It waits for rustc only where the judge would keep that verdict.
func (p parsed) assess(ctx context.Context, judge Judge, formula Formula, opinion func() (validity, error)) (a Assessment, err error) {
	var v validity
	recorder, records := judge.(Recorder)
	if records {
		if v, err = opinion(); err != nil {
			return a, err
		}
		if v.Answer == rustc.Rejected || v.Answer == rustc.Failed {
			judge = recorder.Verifier() // it still judges the file, so that the next ones get the traces that they would without a store
		}
	}
	if p.syntax != nil {
		result := verify.Result{Verdict: verify.Invalid, Cause: verify.SyntaxError, Reason: p.syntax.Error()}
		result.Location = &verify.Location{Line: p.syntax.Position.Line, Column: p.syntax.Position.Column}
		if p.syntax.MayBeRust {
			if v, err = opinion(); err != nil {
				return a, err
			} else if v.Answer == rustc.NotAsked {
				result.Verdict, result.Cause = verify.Unknown, verify.Unsupported
				result.Reason += " (it may be valid Rust that Lagrangia cannot read)"
			}
		}
		a = AssessUndecided(formula, p.file, result)
	} else if a, err = Assess(ctx, judge, formula, p.file); err != nil {
		return a, err
	}
	if result, _ := v.correct(a.Result); records && isIllFormed(result) {
		err = recorder.RecordInvalid(p.file, result)
	}
	return a, err
}

func isIllFormed(r verify.Result) bool {
	return r.Verdict == verify.Invalid && (r.Cause == verify.SyntaxError || r.Cause == verify.TypeError)
}

// validity is rustc's word on a candidate.
type validity struct {
	rustc.Opinion
	// partial says that the candidate can name code which we have not seen, so that our own type errors mean nothing.
	partial bool
	advice  string // for one that is rejected
}

// settle enters rustc's word in the assessment of a text.
func (v validity) settle(a Assessment, formula Formula, text string) Assessment {
	if result, corrected := v.correct(a.Result); corrected {
		p, _ := parseText(text) // it has been parsed before
		a = AssessUndecided(formula, p.file, result)
	}
	if a.Compiled = v.Answer == rustc.Accepted; v.Answer == rustc.NotAsked {
		a.NotCompiled = v.Message
	}
	return a
}

// correct gives rustc the last word on whether a candidate is Rust.
func (v validity) correct(ours verify.Result) (_ verify.Result, corrected bool) {
	theirs := verify.Result{Verdict: verify.Unknown, Cause: verify.Unsupported, Profile: ours.Profile, Location: ours.Location}
	switch {
	case v.Answer == rustc.Rejected:
		theirs.Verdict, theirs.Cause, theirs.Reason, theirs.Advice = verify.Invalid, verify.TypeError, v.String(), v.advice
		if ours.Cause == verify.SyntaxError && !strings.HasPrefix(v.Message, "error[") { // errors of syntax have no code
			theirs.Cause = verify.SyntaxError
		}
		if theirs.Location = nil; v.File == rustc.RootFile {
			theirs.Location = &verify.Location{Line: v.Line, Column: v.Column}
		} else if v.File != "" {
			theirs.Location = &verify.Location{File: v.File, Line: v.Line, Column: v.Column}
		}
	case v.Answer == rustc.Failed && (ours.Verdict == verify.Proved || isIllFormed(ours)):
		theirs.Reason, theirs.Advice = v.String(), "judge without rustc, which sees only the candidate's own package, by --no-compile"
	case v.Answer == rustc.Accepted && isIllFormed(ours):
		theirs.Reason = ours.Reason + " (rustc accepts it, but Lagrangia cannot read it)"
	case v.partial && isIllFormed(ours):
		theirs.Reason = ours.Reason + " (rustc could not be asked whether that is so)"
	default:
		return ours, false
	}
	return theirs, true
}
