package falsify

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness"
)

// Command is the shell command that repeats the run. It names only what differs from the defaults.
func (s Settings) Command() string {
	words := []string{"lagrangia", "falsify"}
	for i, given := range s.Given {
		if i == 0 || given.Path != s.Given[i-1].Path { // one file may hold several specks
			words = append(words, pathWord(given.Path))
		}
	}
	flag := func(set bool, flag ...string) {
		if set {
			words = append(words, flag...)
		}
	}
	defaults := DefaultSettings()
	if len(s.Given) > 0 {
		defaults.Corpus, defaults.Generated = NoCorpus, 0
	}
	flag(true, "--seed", strconv.FormatUint(s.Seed, 10))
	flag(s.Generated != defaults.Generated, "--specs", strconv.Itoa(s.Generated))
	flag(s.Corpus != defaults.Corpus, "--corpus", string(s.Corpus))
	flag(s.Trials != defaults.Trials, "--trials", strconv.Itoa(s.Trials))
	flag(s.Rounds != defaults.Rounds, "--rounds", strconv.Itoa(s.Rounds))
	words = append(words, formulaFlags(s.Functional)...)
	flag(s.Control != NoControl, "--control", string(s.Control))
	if s.Reference != nil {
		flag(true, "--reference", pathWord(s.Reference.Path))
	}
	if len(s.Pool) > 0 {
		flag(true, "--pool", pathWord(filepath.Dir(s.Pool[0].Path)))
	}
	flag(s.Baselines, "--baselines")
	flag(s.Sweep, "--sweep")
	flag(s.GroundTruth, "--ground-truth")
	flag(s.Oracle, "--oracle")
	flag(s.CrossCheck, "--cross-check")
	return strings.Join(words, " ")
}

func formulaFlags(formula harness.Formula) []string {
	defaults, err := harness.FormulaNamed(formula.Name)
	if err != nil {
		return nil
	}
	var flags []string
	if formula.Name != harness.ClassicName {
		flags = append(flags, "--functional", formula.Name)
	}
	if formula.Weights != defaults.Weights {
		flags = append(flags, "--weights", formula.Weights.String())
	}
	if formula.Complexity != defaults.Complexity {
		flags = append(flags, "--complexity", string(formula.Complexity))
	}
	return flags
}

// pathWord spells a path so that a shell passes it on unchanged, and not as a flag.
func pathWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./,+"
	if path != "" && strings.Trim(path, plain) == "" {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
