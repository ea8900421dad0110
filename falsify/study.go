package falsify

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/BurntSushi/toml"

	"github.com/lagrangia/lagrangia/harness"
)

// maxCells bounds the combinations of a study's factors.
const maxCells = 1000

// specsKey names a study's own spec files. Every other key of its file is the name of a flag.
const specsKey = "files"

// ReadStudy changes the settings as a study's file says. The file is TOML, its keys are the names of
// flags, and a list of values makes a factor. Paths in it start from its own folder.
func (s *Settings) ReadStudy(path string) error {
	file, err := LoadFile(path)
	if err != nil {
		return err
	}
	if err := s.takeStudy(file, true); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// takeStudy leaves out the keys that name other files, unless it may load them.
func (s *Settings) takeStudy(file SourceFile, load bool) error {
	var keys map[string]values
	if _, err := toml.Decode(file.Source, &keys); err != nil {
		return err
	}
	if len(keys) == 0 {
		return errors.New(`it sets nothing: a study needs a line such as search = ["restart", "scan"]`)
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if err := among(append(each(flags, func(f Flag) string { return f.Name }), specsKey), key); err != nil {
			return fmt.Errorf("a key %w", err)
		}
	}
	beside := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(filepath.Dir(file.Path), path)
	}
	if paths := keys[specsKey]; load && paths != nil {
		given, err := LoadSpecs(each(paths, beside)...)
		if err != nil {
			return err
		}
		s.Give(given)
	}
	s.Study, s.Factors = &file, map[string][]string{}
	for _, flag := range flags {
		var err error
		switch levels := keys[flag.Name]; {
		case levels == nil:
		case flag.Factor:
			s.Factors[flag.Name] = levels
		case flag.List:
			err = flag.set(s, join(levels, ","))
		case len(levels) > 1:
			err = errors.New("it is no factor, so it takes one value")
		case flag.files == nil:
			err = flag.set(s, levels[0])
		case load:
			err = flag.set(s, beside(levels[0]))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", flag.Name, err)
		}
	}
	return nil
}

// values is one value of a study's file, or a list of them, as they would stand on a command line.
type values []string

func (v *values) UnmarshalTOML(data any) error {
	items, isList := data.([]any)
	if !isList {
		items = []any{data}
	}
	for _, item := range items {
		switch item.(type) {
		case string, int64, bool:
			if text := fmt.Sprint(item); !slices.Contains(*v, text) {
				*v = append(*v, text)
			}
		default:
			return fmt.Errorf("want text in quotes, a whole number, true or false, not %v", item)
		}
	}
	return unless(len(items) > 0, "the list is empty")
}

// cell is one combination of values of the factors. All cells of a run meet the same specs and pools.
type cell struct {
	Settings
	levels map[string]string // of the factors that vary in the run
}

// with gives the cell that has another value of one factor.
func (c cell) with(flag Flag, level string) (cell, error) {
	c.levels = maps.Clone(c.levels)
	c.levels[flag.Name] = level
	if c.Custom != nil && flag.Group == scoringGroup {
		return c, fmt.Errorf("%s cannot vary under a custom functional", flag.Name)
	}
	if err := flag.set(&c.Settings, level); err != nil {
		return c, fmt.Errorf("%s: %w", flag.Name, err)
	}
	return c, nil
}

// cells crosses the factors, and adds the ready-made studies. The first cell has the first
// value of each factor, and is the one that a report's verdicts speak of.
func (s Settings) cells() ([]cell, error) {
	for name, levels := range s.Factors {
		if !flagNamed(name).Factor || len(levels) == 0 {
			return nil, fmt.Errorf("%s is no factor, or has no values", name)
		}
	}
	cells := []cell{{s, map[string]string{}}}
	for _, flag := range flags {
		levels := s.Factors[flag.Name]
		if levels == nil {
			continue
		}
		if len(cells)*len(levels) > maxCells {
			return nil, fmt.Errorf("the study has over %d cells", maxCells)
		}
		var crossed []cell
		for _, c := range cells {
			for _, level := range levels {
				next, err := c.with(flag, level)
				if err != nil {
					return nil, err
				}
				if len(levels) == 1 {
					next.levels = c.levels
				}
				crossed = append(crossed, next)
			}
		}
		cells = crossed
	}
	if s.Protocol == 1 {
		return cells, nil
	}

	// A ready-made study varies one factor of the first cell.
	vary := func(name string, levels []string) {
		flag := flagNamed(name)
		own := flag.get(cells[0].Settings)
		for _, c := range cells {
			c.levels[name] = own
		}
		for _, level := range levels {
			if next, err := cells[0].with(flag, level); err == nil && level != own { // the flags' checks give the error
				cells = append(cells, next)
			}
		}
	}
	if s.Baselines {
		vary("search", s.searchNames())
	}
	if s.Sweep {
		vary("weights", each(sweepGrid, harness.Weights.String))
	}
	return cells, nil
}

// sweepGrid moves one weight of the claim at a time by powers of ten.
var sweepGrid = each([][2]float64{{1, 0.1}, {10, 0.1}, {100, 0.1}, {1000, 0.1}, {100, 0}, {100, 1}, {100, 10}},
	func(pair [2]float64) harness.Weights {
		return harness.Weights{Complexity: 1, Distance: pair[0], Entropy: pair[1]}
	})
