package rustc

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

// Answer is what came of asking rustc about a text.
type Answer int

// The answers.
const (
	NotAsked Answer = iota // there is no rustc that could be asked, or it lacks the crate's dependencies
	Accepted
	Rejected
	Failed // rustc ran, but crashed, met a limit or missed a file that the sandbox hides
)

// Opinion is an answer with its reason.
type Opinion struct {
	Answer
	Diagnostic // rustc's first error; for [NotAsked] only a message
}

// Question asks whether a source compiles.
type Question struct {
	Source
	Profile rust.Profile
	// Added holds items that are read as part of Module. The text is then not held to its own lints.
	Added  string
	Module []string
}

const (
	// batchSize is how many files go into one crate. Beyond it rustc gets no faster per file, and a second try costs more.
	batchSize = 200
	checkTime = time.Minute
)

// Check gives each source the answer that rustc gives it alone: as a binary if it has a
// main, else as a library, in each build of its profile. Up to jobs compilers run at once.
//
// Files that mean the same as a module are compiled many to a crate. Only an acceptance is
// taken from that: a file that rustc blames is compiled again alone.
func Check(ctx context.Context, questions []Question, jobs int) ([]Opinion, error) {
	if len(questions) == 0 {
		return nil, nil
	}
	c := checker{questions: questions, opinions: make([]Opinion, len(questions))}
	var err error
	if c.Compiler, err = Find(ctx); errors.Is(err, ErrMissing) {
		return slices.Repeat([]Opinion{notAsked(err)}, len(questions)), nil
	} else if err != nil {
		return nil, err
	}
	jobs = max(jobs, 1)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	size := min(batchSize, max(len(questions)/jobs+1, batchSize/8))
	waiting := map[string][]int{} // by their flags
	for i, q := range questions {
		if ctx.Err() != nil {
			break
		}
		if len(questions) == 1 || !q.fitsBatch() {
			group.Go(func() error { return c.alone(ctx, i) })
			continue
		}
		key := strings.Join(Flags(q.builds()[0]), " ")
		if waiting[key] = append(waiting[key], i); len(waiting[key]) == size {
			full := waiting[key]
			delete(waiting, key)
			group.Go(func() error { return c.together(ctx, full) })
		}
	}
	for _, rest := range waiting {
		group.Go(func() error { return c.together(ctx, rest) })
	}
	group.Go(ctx.Err)
	return c.opinions, group.Wait()
}

func notAsked(why error) Opinion { return Opinion{NotAsked, Diagnostic{Message: why.Error()}} }

// builds leaves out a second build where the text cannot tell it from the first.
func (q Question) builds() (builds []rust.Build) {
	for _, profile := range q.Profile.Builds() {
		if builds == nil || buildWords.MatchString(q.Text+q.Added) {
			builds = append(builds, q.Settings.In(profile))
		}
	}
	return builds
}

var buildWords = regexp.MustCompile(`debug_assertions|overflow_checks`)

func (q Question) fitsBatch() bool {
	if q.Added != "" || q.NeedsLinks() || len(q.builds()) > 1 || q.Settings.Year() == rust.Edition2015 {
		return false
	}
	file, err := rust.Parse([]byte(q.Text))
	return err == nil && FitsModule(file) && !hasMain(file)
}

type checker struct {
	Compiler
	questions []Question
	opinions  []Opinion
}

// checkArgs stop short of machine code. Metadata alone would miss the errors that
// appear in an instance of a generic function, and the lints on a certain overflow.
var checkArgs = []string{"--emit=mir", "--crate-name=candidate"}

func (c checker) together(ctx context.Context, members []int) error {
	return CompileBatch(members, func(i int) error { return c.alone(ctx, i) }, func(members []int) error {
		if len(members) == 1 {
			return c.alone(ctx, members[0])
		}
		job := Job{
			Files: map[string]string{}, Build: c.questions[members[0]].builds()[0],
			Args: append([]string{"--crate-type=lib"}, checkArgs...), Time: checkTime, Trusted: true,
		}
		for slot, i := range members {
			job.Root += "pub mod " + BatchModule(slot) + ";\n"
			job.Files[BatchModule(slot)+".rs"] = c.questions[i].Text
		}
		err := c.Compile(ctx, job)
		if rejection, ran := errors.AsType[*Rejection](err); ran && !rejection.Stopped {
			return err
		}
		for _, i := range members {
			if err == nil {
				c.opinions[i].Answer = Accepted
			} else if err := c.alone(ctx, i); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c checker) alone(ctx context.Context, i int) (err error) {
	q := c.questions[i]
	for n, build := range q.builds() {
		if c.opinions[i], err = c.ask(ctx, q, build); err != nil || c.opinions[i].Answer != Accepted {
			if n > 0 {
				c.opinions[i].Message += " (in a release build)"
			}
			break
		}
	}
	return err
}

// hiddenInput matches rustc's complaints about what the sandbox may be keeping from it.
var hiddenInput = regexp.MustCompile("^error: (couldn't read |environment variable `)")

func (c checker) ask(ctx context.Context, q Question, build rust.Build) (Opinion, error) {
	links, err := q.Links(ctx, c.Compiler, build)
	if err != nil {
		return notAsked(err), ctx.Err()
	}
	job := Job{
		Root: q.Text, Build: build, Links: links, Time: checkTime,
		Args:    append([]string{"--crate-type=" + q.crateType()}, checkArgs...),
		Trusted: len(links.Args) == 0 && !namesFile(q.Text+"\n"+q.Added),
	}
	if q.Added != "" {
		file, text, err := Outline(q.Text)
		if err != nil {
			return notAsked(err), nil
		}
		job.Root, job.Files = Insert(text, file, Insertion{q.Module, IncludeAdded}), map[string]string{AddedFile: q.Added}
		job.Args = append(job.Args, "--cap-lints=allow")
	}
	err = c.Compile(ctx, job)
	rejection, ran := errors.AsType[*Rejection](err)
	switch {
	case err == nil:
		return Opinion{Answer: Accepted}, nil
	case errors.Is(err, sandbox.ErrUnavailable), errors.Is(err, sandbox.ErrNotFound):
		return notAsked(err), nil
	case !ran:
		return Opinion{}, err
	}
	first := rejection.Errors[0]
	// A toolchain that is broken, or too old for the edition, fails on an empty library too.
	if first.File == "" && c.Compile(ctx, Job{Build: build, Args: append([]string{"--crate-type=lib"}, checkArgs...), Trusted: true}) != nil {
		return Opinion{NotAsked, first}, ctx.Err()
	}
	if rejection.Stopped || hiddenInput.MatchString(first.Message) && !strings.Contains(first.Message, "UTF-8") || q.missedModule(first) {
		return Opinion{Failed, first}, nil
	}
	return Opinion{Rejected, first}, nil
}

// missedModule reports whether rustc lacks a module's file because [Load] could not read the text that declares it.
func (q Question) missedModule(complaint Diagnostic) bool {
	if q.root == "" || !strings.Contains(complaint.Message, "E0583") {
		return false
	}
	file, err := rust.Parse([]byte(q.Text))
	return err != nil || !slices.ContainsFunc(declarations(file.Root(), "", ""), func(d declaration) bool { return d.item.Position().Line == complaint.Line })
}

func (q Question) crateType() string {
	if q.crate != nil && q.crate.isLibrary {
		return "lib"
	}
	if file, _, err := Outline(q.Text); err == nil && hasMain(file) {
		return "bin"
	}
	return "lib"
}
