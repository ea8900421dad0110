package falsify

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// Flag is one setting as users know it. The command line, a study file's keys, the command
// that repeats a run, validation, and what keeps two runs from merging all follow from it.
type Flag struct {
	Name, Group, Help string
	Placeholder       string // "" for a switch
	List              bool   // its value is a list with commas, and it may be repeated
	Factor            bool   // a study may give it several values

	get   func(Settings) string // as set reads it
	set   func(*Settings, string) error
	check func(Settings) error
	// files is set where the value is a path. Two runs then agree if these texts do.
	files func(Settings) []SourceFile
}

// Flags lists the settings in the order in which they are applied.
func Flags() []Flag { return slices.Clone(flags) }

// Limits on a run's effort, far above what is useful.
const (
	maxTrials    = 100_000
	maxRounds    = 100_000
	maxGenerated = 100_000_000
)

const (
	experimentGroup = "Experiment:"
	shapeGroup      = "Generated specs:"
	scoringGroup    = "Scoring:"
	ownGroup        = "Your own Rust:"
	furtherGroup    = "Further tests:"
)

var flags = []Flag{
	field(Flag{
		Name: "seed", Group: experimentGroup, Placeholder: "N", Help: "The source of all chance (default 1).",
	}, func(s *Settings) *uint64 { return &s.Seed }, parseSeed),
	list(Flag{
		Name: "seeds", Group: experimentGroup, Placeholder: "N,...", Help: "Draw trials from each of these seeds, on the specs of --seed.",
	}, func(s *Settings) *[]uint64 { return &s.Seeds }, parseSeed),
	bounded(Flag{
		Name: "specs", Group: experimentGroup, Help: "The number of generated specs (default 20, and none beside your own files).",
	}, func(s *Settings) *int { return &s.Generated }, maxGenerated),
	field(Flag{
		Name: "corpus", Group: experimentGroup, Placeholder: "NAME",
		Help: "The built-in specs: full (the default), scalar (no collections, in generated specs either), protocols (full, and slow distributed protocols) or none.",
		check: func(s Settings) error {
			return among([]Corpus{ScalarCorpus, FullCorpus, ProtocolsCorpus, NoCorpus}, s.Corpus)
		},
	}, func(s *Settings) *Corpus { return &s.Corpus }, asIs),
	field(Flag{
		Name: "actions", Group: shapeGroup, Placeholder: "N[-M]", Help: "Their numbers of actions, which go round from N to M (default " + defaultShape.Actions.String() + ").",
	}, func(s *Settings) *Range { return &s.Shape.Actions }, parseRange),
	field(Flag{
		Name: "variables", Group: shapeGroup, Placeholder: "N", Help: "Their state variables (default 0, which gives 7 for every 10 actions).",
	}, func(s *Settings) *int { return &s.Shape.Variables }, parseNumber),
	field(Flag{
		Name: "statements", Group: shapeGroup, Placeholder: "N", Help: "The most effects in an action: the lines that a wrong candidate can delete (default 3).",
	}, func(s *Settings) *int { return &s.Shape.Statements }, parseNumber),
	field(Flag{
		Name: "coupling", Group: shapeGroup, Placeholder: "PERCENT", Help: "How often an action may touch any variable, and not only its own (default 70).",
	}, func(s *Settings) *int { return &s.Shape.Coupling }, parseNumber),
	bounded(Flag{
		Name: "trials", Group: experimentGroup, Help: "Trials for each spec and arm (default 2, or as many as make 30 an arm).",
	}, func(s *Settings) *int { return &s.Trials }, maxTrials),
	bounded(Flag{
		Name: "rounds", Group: experimentGroup, Help: "Rounds of the published search (default 3).",
	}, func(s *Settings) *int { return &s.Rounds }, maxRounds),
	{
		Name: "functional", Group: scoringGroup, Placeholder: "NAME", Factor: true,
		Help: "The action: classic (as claimed), repaired, faults, or an expression such as 'tokens + 100*min(distance, 1)'.",
		get:  func(s Settings) string { return s.Functional.Name },
		set: func(s *Settings, name string) (err error) {
			if rule := s.Functional.Distance; name != s.Functional.Name { // another functional brings its own weights and measure
				s.Functional, err = harness.FormulaNamed(name)
				s.Functional.Distance = rule
			}
			return err
		},
	},
	field(Flag{
		Name: "weights", Group: scoringGroup, Placeholder: "C,D,E", Factor: true,
		Help: "The weights of complexity, invariant distance and byte entropy (classic: 1,100,0.1).",
	}, func(s *Settings) *harness.Weights { return &s.Functional.Weights }, harness.ParseWeights),
	field(Flag{
		Name: "complexity", Group: scoringGroup, Placeholder: "WHAT", Factor: true, Help: "What size counts: lines, tokens or nodes (classic: lines).",
	}, func(s *Settings) *harness.Measure { return &s.Functional.Complexity }, asIs),
	field(Flag{
		Name: "distance", Group: scoringGroup, Placeholder: "RULE", Factor: true, Help: "A counterexample's distance: its depth (the default), or binary for 1.",
	}, func(s *Settings) *harness.DistanceRule { return &s.Functional.Distance },
		func(name string) (harness.DistanceRule, error) { return harness.DistanceRuleNamed(name), nil }),
	field(Flag{
		Name: "search", Group: experimentGroup, Placeholder: "NAME", Factor: true,
		Help:  "One of " + join(Settings{}.searchNames(), ", ") + " (default " + defaultSearch + ").",
		check: func(s Settings) error { return among(s.searchNames(), s.search().Name) },
	}, func(s *Settings) *string { return &s.Search }, asIs),
	field(Flag{
		Name: "moves", Group: experimentGroup, Placeholder: "NAME", Factor: true,
		Help: "local (the default) moves see only the candidate; all may also paste the spec's statements; proposer asks the --proposer.",
		check: func(s Settings) error {
			return among(each(s.moveSets(), func(m MoveSet) string { return m.Name }), s.moves().Name)
		},
	}, func(s *Settings) *string { return &s.Moves }, asIs),
	list(Flag{
		Name: "arms", Group: experimentGroup, Placeholder: "ARM,...",
		Help: "The pools: " + join(Arms(), ", ") + " (default: the first two, or given with --pool).",
		check: func(s Settings) error {
			return cmp.Or(among(Arms(), s.Arms...), unless(s.hasOwn() || !slices.Contains(s.Arms, GivenPool), "given needs a --pool, --pools or --proposer"))
		},
	}, func(s *Settings) *[]Arm { return &s.Arms }, asIs),
	list(Flag{
		Name: "only", Group: experimentGroup, Placeholder: "ROW,...", Help: "Judge these conditions and no others, as in flatness,dominance.",
		check: func(s Settings) error { return among(namesOf(s.applicable()), s.Only...) },
	}, func(s *Settings) *[]Condition { return &s.Only }, asIs),
	field(Flag{
		Name: "control", Group: furtherGroup, Placeholder: "NAME", Help: "Break one part, which the run must then catch: " + join(Controls(), ", ") + ".",
		check: Settings.checkControl,
	}, func(s *Settings) *Control { return &s.Control }, asIs),
	{
		Name: "reference", Group: ownGroup, Placeholder: "FILE", Help: "Start from this Rust in place of the emitter's. Needs exactly one spec.",
		get: func(s Settings) string { return cmp.Or(s.Reference, &SourceFile{}).Path },
		set: func(s *Settings, path string) error {
			reference, err := LoadFile(path)
			s.Reference = &reference
			return err
		},
		check: func(s Settings) error { return s.needsOneSpec(s.Reference != nil) },
		files: Settings.referenceFiles,
	},
	{
		Name: "pool", Group: ownGroup, Placeholder: "DIR", Help: "Start from the Rust files in DIR in place of mutants. Needs exactly one spec.",
		get: func(s Settings) string {
			if len(s.Pool) == 0 {
				return ""
			}
			return filepath.Dir(s.Pool[0].Path)
		},
		set: func(s *Settings, dir string) (err error) {
			s.Pool, err = LoadPool(dir)
			return err
		},
		check: func(s Settings) error { return s.needsOneSpec(len(s.Pool) > 0) },
		files: func(s Settings) []SourceFile { return s.Pool },
	},
	{
		Name: "pools", Group: ownGroup, Placeholder: "DIR", Help: "As --pool for many specs: DIR holds a folder for each, named like it. No specs are generated.",
		get: func(s Settings) string {
			if len(s.Pools) == 0 {
				return ""
			}
			return filepath.Dir(filepath.Dir(s.Pools[0].Path))
		},
		set: func(s *Settings, dir string) (err error) {
			s.Generated = 0
			s.Pools, err = LoadPools(dir)
			return err
		},
		check: Settings.checkPools,
		files: func(s Settings) []SourceFile { // a file's folder matters as much as its text
			return each(s.Pools, func(f SourceFile) SourceFile { return SourceFile{f.Path, f.folder() + "/" + f.Source} })
		},
	},
	field(Flag{
		Name: "answers", Group: ownGroup, Placeholder: "DIR", Help: "Where the answers of a --proposer are recorded. Without one, replay them.",
		files: func(s Settings) []SourceFile { // they grow during the run, so the path stands for them
			return where([]SourceFile{{s.Answers, s.Answers}}, func(f SourceFile) bool { return f.Path != "" })
		},
	}, func(s *Settings) *string { return &s.Answers }, asIs),
	field(Flag{
		Name: "edition", Group: ownGroup, Placeholder: "YEAR", Help: "The edition of your files (default 2021).",
		check: func(s Settings) error {
			return among([]string{"2015", "2018", "2021", "2024"}, fmt.Sprint(cmp.Or(s.Edition, rust.DefaultEdition)))
		},
	}, func(s *Settings) *rust.Edition { return &s.Edition }, parseNumber),
	field(Flag{
		Name: "type", Group: ownGroup, Placeholder: "PATH", Help: "The machine's type, as for verify.",
		check: func(s Settings) error { return s.needsReference(s.Binding.Type != "") },
	}, func(s *Settings) *string { return &s.Binding.Type }, asIs),
	field(Flag{
		Name: "new", Group: ownGroup, Placeholder: "EXPR", Help: "The Rust expression that makes the machine, as for verify.",
		check: func(s Settings) error { return s.needsReference(s.Binding.New != "") },
	}, func(s *Settings) *string { return &s.Binding.New }, asIs),
	{
		Name: "adapter", Group: ownGroup, Placeholder: "FILE", Help: "Views and wrappers for your files, as for verify.",
		get: func(s Settings) string { return s.Binding.AdapterName },
		set: func(s *Settings, path string) error {
			adapter, err := LoadFile(path)
			s.Binding.Adapter, s.Binding.AdapterName = adapter.Source, path
			return err
		},
		check: func(s Settings) error { return s.needsReference(s.Binding.Adapter != "") },
		files: Settings.adapterFiles,
	},
	list(Flag{
		Name: "hide", Group: ownGroup, Placeholder: "VAR,...", Help: "State variables that are not compared, as for verify.",
		check: func(s Settings) error { return s.needsReference(len(s.Binding.Hide) > 0) },
	}, func(s *Settings) *[]string { return &s.Binding.Hide }, asIs),
	field(Flag{
		Name: "baselines", Group: furtherGroup, Help: "Also run every other search on the same pools.",
		check: func(s Settings) error { return s.needsNoStudy(s.Baselines) },
	}, func(s *Settings) *bool { return &s.Baselines }, strconv.ParseBool),
	field(Flag{
		Name: "sweep", Group: furtherGroup, Help: "Also run a grid of weights on the same pools.",
		check: func(s Settings) error {
			return cmp.Or(s.needsNoStudy(s.Sweep), unless(!s.Sweep || !s.formula().IsExpression(), "needs a functional with weights: classic, repaired or faults"))
		},
	}, func(s *Settings) *bool { return &s.Sweep }, strconv.ParseBool),
	field(Flag{
		Name: "ground-truth", Group: furtherGroup, Help: "Compare the winners with the least program that synthesis finds.",
	}, func(s *Settings) *bool { return &s.GroundTruth }, strconv.ParseBool),
	field(Flag{
		Name: "oracle", Group: furtherGroup, Help: "Test verdicts on compiled Rust, confined.",
	}, func(s *Settings) *bool { return &s.Oracle }, strconv.ParseBool),
	field(Flag{
		Name: "cross-check", Group: furtherGroup, Help: "Have cvc5 confirm the proofs of the winners.",
	}, func(s *Settings) *bool { return &s.CrossCheck }, strconv.ParseBool),
	field(Flag{
		Name: "log-steps", Group: furtherGroup, Help: "Keep every step that a search accepts, for --format csv-steps.",
	}, func(s *Settings) *bool { return &s.LogSteps }, strconv.ParseBool),
}

// field makes the flag of a field whose value prints as it is parsed.
func field[T any](flag Flag, of func(*Settings) *T, parse func(string) (T, error)) Flag {
	flag.get = func(s Settings) string { return fmt.Sprint(*of(&s)) }
	flag.set = func(s *Settings, text string) (err error) {
		*of(s), err = parse(text)
		return err
	}
	return flag
}

// list makes the flag of a field that holds distinct values.
func list[T comparable](flag Flag, of func(*Settings) *[]T, parse func(string) (T, error)) Flag {
	flag.List = true
	flag.get = func(s Settings) string {
		return join(each(*of(&s), func(item T) string { return fmt.Sprint(item) }), ",")
	}
	flag.set = func(s *Settings, text string) error {
		var items []T
		for word := range strings.SplitSeq(text, ",") {
			item, err := parse(strings.TrimSpace(word))
			if err != nil {
				return err
			}
			if !slices.Contains(items, item) {
				items = append(items, item)
			}
		}
		*of(s) = items
		return nil
	}
	return flag
}

func bounded(flag Flag, of func(*Settings) *int, most int) Flag {
	flag.Placeholder = "N"
	flag.check = func(s Settings) error {
		return unless(0 <= *of(&s) && *of(&s) <= most, fmt.Sprintf("must lie between 0 and %d", most))
	}
	return field(flag, of, parseNumber)
}

func asIs[T ~string](text string) (T, error) { return T(text), nil }

func parseNumber[T ~int](text string) (T, error) {
	n, err := strconv.Atoi(text)
	return T(n), unless(err == nil, fmt.Sprintf("%q is not a whole number", text))
}

func parseSeed(text string) (uint64, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	return n, unless(err == nil, fmt.Sprintf("%q is not a whole number from 0 to 2^64 - 1", text))
}

func unless(holds bool, complaint string) error {
	if holds {
		return nil
	}
	return errors.New(complaint)
}

func (s Settings) needsOneSpec(used bool) error {
	return unless(!used || len(s.Given) == 1 && s.Count() == 1, "needs exactly one SPEC, holding one speck, and no generated specs")
}

func (s Settings) needsReference(used bool) error {
	return unless(!used || s.Reference != nil, "describes your own Rust, so it needs a --reference")
}

func (s Settings) needsNoStudy(used bool) error {
	return unless(!used || s.Factors == nil, "is a study of its own: give its values in the study's file instead")
}

func (s Settings) referenceFiles() []SourceFile {
	if s.Reference == nil {
		return nil
	}
	return []SourceFile{*s.Reference}
}

func (s Settings) adapterFiles() []SourceFile {
	if s.Binding.Adapter == "" {
		return nil
	}
	return []SourceFile{{s.Binding.AdapterName, s.Binding.Adapter}}
}
