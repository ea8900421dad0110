package falsify

import (
	"fmt"
	"io/fs"
	"maps"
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
	for _, file := range slices.Concat(f.Inputs, each(f.Candidates, func(e Exhibit) SourceFile { return e.SourceFile })) {
		if !filepath.IsLocal(file.Path) {
			return nil, fmt.Errorf("the falsifier's file %q lies outside its folder", file.Path)
		}
		files = append(files, file)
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

func (s *examination) fault(file *rust.File, result verify.Result, explanation string, checks ...string) {
	f := s.falsifier("", "", explanation)
	f.Candidates = []Exhibit{{SourceFile: SourceFile{"candidate.rs", file.Source()}, Result: result}}
	f.Command = strings.Join(append([]string{"lagrangia verify", specFile, "candidate.rs --profile dev"}, checks...), " ")
	s.fail(&Fault{f})
}

// bind adds to a fault's command what the run was told about the user's Rust.
func (f *Fault) bind(s Settings) {
	s = s.replay(f.Falsifier)
	s.Reference, s.Pool, s.Answers = nil, nil, ""
	f.Inputs, f.Command = s.adapterFiles(), s.spell([]string{f.Command}, Settings{}, where(flags, func(flag Flag) bool { return flag.Group == ownGroup }))
}

// shown is a candidate of a falsifier, under the name of its file.
type shown struct {
	name string
	filePoint
}

// detail keeps the curves of a course, and a falsifier for each condition and arm that fails in it.
func (s *examination) detail(c *course) {
	if s.result.Index >= s.detailed || s.halted() {
		return
	}
	trials := c.Trials
	for i, trial := range trials {
		if trial.Number < TrialsPerSpec {
			trials[i].Curve = thin(c.courses[i].curve)
		}
	}
	for _, test := range c.tests() {
		if check := c.checks[test.Name]; check != nil && check.Failure != "" {
			s.keep(c, s.falsifier(test.Name, "", check.Failure), each(slices.Sorted(maps.Keys(check.Witnesses)), func(name string) shown {
				return shown{name, filePoint{Candidate: check.Witnesses[name].File, Score: check.Witnesses[name].Action}}
			}))
		}
		for _, arm := range c.arms() {
			i := slices.IndexFunc(trials, func(t Trial) bool { return test.Trial != nil && t.Arm == arm && test.Trial(t) != "" })
			if i < 0 {
				continue
			}
			shows := test.shows
			if shows == nil {
				shows = func(t trialCourse) []shown { return []shown{{"winner", t.winner}, {"start", t.pool[t.winner.Origin]}} }
			}
			s.keep(c, s.falsifier(test.Name, arm, test.Trial(trials[i])), shows(c.courses[i]))
		}
	}
}

func thin(curve []harness.Progress) []harness.Progress {
	var points []harness.Progress
	for n, i := min(len(curve), curvePoints), 0; i < n; i++ {
		points = append(points, curve[i*(len(curve)-1)/max(n-1, 1)])
	}
	return points
}

func (s *examination) falsifier(condition Condition, arm Arm, explanation string) Falsifier {
	return Falsifier{
		Condition: condition, Arm: arm, Explanation: explanation,
		SpecIndex: s.result.Index, SpecName: s.speck.Name, Actions: s.result.Actions,
		Spec: s.text, Reference: s.reference.Source(),
	}
}

// keep completes a falsifier with its candidates, the user's files and its command.
func (s *examination) keep(c *course, f Falsifier, candidates []shown) {
	for _, candidate := range candidates {
		// A referee's trace depends on no history, as that of the searches' verifier would with a warm store.
		f.Candidates = append(f.Candidates, Exhibit{
			SourceFile: SourceFile{candidate.name + ".rs", candidate.Candidate.Source()}, Action: candidate.Score, Result: s.referee(candidate.Candidate),
		})
	}
	f.Inputs = s.Pool
	replay := c.replay(f)
	f.Inputs, f.Command = slices.Concat(replay.Pool, replay.adapterFiles()), replay.Command()
	s.result.Falsifiers = append(s.result.Falsifiers, f)
}

// only is the settings that judge one condition in the first cell, with no extras.
func (s Settings) only(condition Condition) Settings {
	s.Only, s.Factors, s.Study = []Condition{condition}, nil, nil
	s.Baselines, s.Sweep, s.GroundTruth, s.Oracle, s.CrossCheck, s.LogSteps = false, false, false, false, false, false
	return s
}

// replay is the settings that repeat a falsifier's trials from its folder, and judge only its condition.
func (s Settings) replay(f Falsifier) Settings {
	s.Given, s.Corpus, s.Generated, s.OpenEnded = []SourceFile{{specFile, f.Spec}}, NoCorpus, 0, false
	s = s.only(f.Condition)
	if f.Arm != "" {
		s.Arms = []Arm{f.Arm}
	}
	if s.Reference != nil {
		s.Reference = &SourceFile{referenceFile, f.Reference}
	}
	if s.Binding.Adapter != "" {
		s.Binding.AdapterName = "adapter.rs"
	}
	if len(s.Pool) == 0 { // a pool from a folder or a proposer is known to the falsifier alone
		s.Pool = where(f.Inputs, func(file SourceFile) bool { return file.Path != s.Binding.AdapterName })
	}
	if s.Moves != ProposedMoves {
		s.Answers = ""
	} else if path, err := filepath.Abs(s.Answers); err == nil {
		s.Answers = path
	}
	s.Pool, s.Pools = slices.Clone(s.Pool), nil
	for i := range s.Pool {
		s.Pool[i].Path = fmt.Sprintf("pool/%0*d.rs", len(fmt.Sprint(len(s.Pool))), i+1)
	}
	return s
}
