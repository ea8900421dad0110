package falsify

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// The files of a saved falsifier.
const (
	specFile      = "spec.speckdl"
	referenceFile = "reference.rs"
	replayFile    = "replay.sh"
)

// curvePoints bounds the length of a stored descent curve.
const curvePoints = 48

// Files gives the case as ordinary files, with its command, if it has one, in replay.sh.
func (f Falsifier) Files() ([]SourceFile, error) {
	files := []SourceFile{{specFile, f.Spec}, {referenceFile, f.Reference}}
	if f.Command != "" {
		files = append(files, SourceFile{replayFile, "#!/bin/sh\ncd \"$(dirname \"$0\")\" && exec " + f.Command + " \"$@\"\n"})
	}
	for _, exhibit := range f.Candidates {
		if !filepath.IsLocal(exhibit.Path) {
			return nil, fmt.Errorf("the falsifier's file %q lies outside its folder", exhibit.Path)
		}
		files = append(files, exhibit.SourceFile)
	}
	return files, nil
}

// Mode is the permission with which a falsifier's file is saved.
func (f SourceFile) Mode() fs.FileMode {
	if f.Path == replayFile {
		return 0o777
	}
	return 0o666
}

// Save writes the case's files into a folder.
func (f Falsifier) Save(dir string) error {
	files, err := f.Files()
	if err != nil {
		return err
	}
	for _, file := range files {
		path := filepath.Join(dir, file.Path)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := renameio.WriteFile(path, []byte(file.Source), file.Mode()); err != nil {
			return err
		}
	}
	return nil
}

// Fault is the error of a run in which two judges contradicted each other. It
// shows a bug in the harness or in a solver, and says nothing about the claim.
type Fault struct{ Falsifier }

func (f *Fault) Error() string { return "fault in the harness: " + f.Explanation }

func (s *study) fault(file *rust.File, result verify.Result, explanation string, flags ...string) {
	f := s.falsifier("", "", explanation)
	f.Candidates = []Exhibit{{SourceFile: SourceFile{"candidate.rs", file.Source()}, Result: result}}
	f.Command = strings.Join(append([]string{"lagrangia verify", specFile, "candidate.rs"}, flags...), " ")
	s.fail(&Fault{f})
}

// publish makes a course the spec's result.
func (s *study) publish(c *course) {
	s.result.Measurement = c.Measurement
	if s.result.Index >= s.detailed {
		return
	}
	for _, arm := range s.arms() {
		first := slices.IndexFunc(c.Trials, func(t Trial) bool { return t.Arm == arm })
		for i := max(first, 0); i < min(first+trialsPerSpec, len(c.Trials)) && c.Trials[i].Arm == arm; i++ {
			c.Trials[i].Curve = thin(c.outcomes[i].Curve)
		}
		for _, condition := range []Condition{Flatness, Selection, Convergence} {
			if i := slices.IndexFunc(c.Trials, func(t Trial) bool { return t.Arm == arm && !t.Passes(condition) }); i >= 0 && s.wants(condition) {
				s.result.Falsifiers = append(s.result.Falsifiers, s.failedTrial(c, condition, i))
			}
		}
	}
	if c.Ordering != nil && c.Ordering.Broken {
		f := s.falsifier(Dominance, "", fmt.Sprintf("A wrong candidate of %d lines scores %.1f, below the %.1f of the best right one, of %d lines.",
			c.Ordering.Wrong.Lines, c.wrong.Score, c.right.Score, c.Ordering.Right.Lines))
		f.Candidates = []Exhibit{s.exhibit("right.rs", c.right), s.exhibit("wrong.rs", c.wrong)}
		f.Command = strings.Join(append([]string{"lagrangia verify", specFile, "right.rs wrong.rs"}, formulaFlags(s.Functional)...), " ")
		s.result.Falsifiers = append(s.result.Falsifiers, f)
	}
}

func thin(curve []harness.Progress) []harness.Progress {
	n := min(len(curve), curvePoints)
	points := make([]harness.Progress, n)
	for i := range points {
		points[i] = curve[i*(len(curve)-1)/max(n-1, 1)]
	}
	return points
}

func (s *study) falsifier(condition Condition, arm Arm, explanation string) Falsifier {
	return Falsifier{
		Condition: condition, Arm: arm, Explanation: explanation,
		SpecIndex: s.result.Index, SpecName: s.speck.Name, Actions: s.result.Actions,
		Spec: s.text, Reference: s.reference.Source(),
	}
}

func (s *study) exhibit(path string, point filePoint) Exhibit {
	exhibit := Exhibit{SourceFile: SourceFile{path, point.Candidate.Source()}, Action: point.Score}
	var err error
	if s.witness == nil {
		s.witness, err = verify.New(s.speck, s.options.Verify)
	}
	if err == nil {
		exhibit.Result, err = s.witness.Judge(s.ctx, point.Candidate)
	}
	s.fail(err)
	return exhibit
}

func (s *study) failedTrial(c *course, condition Condition, i int) Falsifier {
	trial, outcome := c.Trials[i], c.outcomes[i]
	f := s.falsifier(condition, trial.Arm, trial.explain(condition))
	byScore := func(a, b filePoint) int { return cmp.Compare(a.Score, b.Score) }
	if condition == Flatness {
		ranked := slices.SortedStableFunc(slices.Values(outcome.Pool), byScore)
		f.Candidates = []Exhibit{s.exhibit("least.rs", ranked[0]), s.exhibit("median.rs", ranked[len(ranked)/2])}
	} else {
		f.Candidates = []Exhibit{s.exhibit("winner.rs", outcome.Winner)}
		if len(s.Pool) == 0 {
			f.Candidates = append(f.Candidates, s.exhibit("start.rs", outcome.Pool[outcome.Winner.Origin]))
		}
	}
	if condition == Convergence && trial.Failure == LocalMinimum {
		winners := each(c.outcomes, func(o harness.Outcome[*rust.File]) filePoint { return o.Winner })
		f.Candidates = append(f.Candidates, s.exhibit("better.rs", slices.MinFunc(winners, byScore)))
	}

	replay := s.replay(s.text)
	replay.Pool = nil
	for n, file := range s.own {
		point := filePoint{Candidate: file, Score: c.arena.space.Score(file, math.Inf(1))}
		exhibit := s.exhibit(fmt.Sprintf("pool/%0*d.rs", len(fmt.Sprint(len(s.own))), n+1), point)
		f.Candidates, replay.Pool = append(f.Candidates, exhibit), append(replay.Pool, exhibit.SourceFile)
	}
	f.Command = replay.Command()
	return f
}

// replay is the settings that run the same trials on one saved spec, and no extras.
func (e experiment) replay(spec string) Settings {
	replay := Settings{
		Seed: e.Seed, Given: []SourceFile{{specFile, spec}}, Corpus: NoCorpus, Trials: e.Trials, Rounds: e.Rounds,
		Functional: e.Functional, Custom: e.Custom, Control: e.Control, Pool: e.Pool,
	}
	if e.Reference != nil {
		replay.Reference = &SourceFile{referenceFile, e.Reference.Source}
	}
	return replay
}

func (t Trial) explain(condition Condition) string {
	switch {
	case condition == Flatness && t.Autocorrelation < leastSmoothness:
		return fmt.Sprintf("Along a random walk the action's rank autocorrelation is %.2f, below %.1f.", t.Autocorrelation, leastSmoothness)
	case condition == Flatness:
		return fmt.Sprintf("The pool's least action, %.1f, is not a level below its median, %.1f.", t.PoolLeast, t.PoolMedian)
	case condition == Selection:
		return fmt.Sprintf("The winner, of action %.1f, is %s.", t.Winner.Action, t.Winner.Verdict)
	case t.Failure == Cycle:
		return "The descent returned to a candidate that it had left."
	case t.Failure == OutOfBudget:
		return fmt.Sprintf("The descent was not stationary after %d evaluations.", t.Evaluations)
	case t.Failure == Plateau:
		return fmt.Sprintf("The descent came to rest at action %.1f on a candidate that is %s.", t.Winner.Action, t.Winner.Verdict)
	default:
		return fmt.Sprintf("The descent came to rest on a right candidate of action %.1f, over 5%% above another trial's.", t.Winner.Action)
	}
}
