package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// specArgument names a SpeckDL file, and perhaps one speck in it.
type specArgument struct {
	Spec  string `arg:"" help:"A SpeckDL file; - is standard input."`
	Speck string `placeholder:"NAME" help:"The speck to use, where the file has several."`
}

// load gives the speck that --speck names, or else all.
func (a specArgument) load() ([]*ir.Speck, error) {
	specks, err := a.read()
	if err != nil || a.Speck == "" {
		return specks, err
	}
	if named := lists.Filter(specks, func(s *ir.Speck) bool { return s.Name == a.Speck }); len(named) > 0 {
		return named, nil
	}
	return nil, fmt.Errorf("%s has no speck %s, only %s", a.Spec, a.Speck, speckNames(specks))
}

func (a specArgument) read() ([]*ir.Speck, error) {
	if a.Spec != standardInput {
		return speckdl.Load(a.Spec)
	}
	source, err := io.ReadAll(io.LimitReader(os.Stdin, speckdl.MaxSourceBytes+1)) // enough for the parser to refuse it
	if err != nil {
		return nil, err
	}
	return speckdl.Parse(a.Spec, source)
}

// likeliest keeps the specks that have actions, and of those the ones that the file did not import.
func (a specArgument) likeliest(specks []*ir.Speck) []*ir.Speck {
	executable := lists.Filter(specks, func(s *ir.Speck) bool { return len(s.Actions) > 0 })
	own := lists.Filter(executable, func(s *ir.Speck) bool { return s.Actions[0].Pos.File == a.Spec })
	switch {
	case len(own) > 0:
		return own
	case len(executable) > 0:
		return executable
	default:
		return specks
	}
}

// principal is the speck to use where no Rust says which is meant.
func (a specArgument) principal(env *environment, specks []*ir.Speck) *ir.Speck {
	choices := a.likeliest(specks)
	if len(choices) > 1 {
		env.warn("using %s; --speck chooses among %s", choices[0].Name, speckNames(choices))
	}
	return choices[0]
}

// implementedBy finds the speck that a file implements, or else the likeliest.
func (a specArgument) implementedBy(file *rust.File, specks []*ir.Speck) (*ir.Speck, error) {
	speck, err := harness.SpeckOf(file, specks)
	return cmp.Or(speck, a.likeliest(specks)[0]), err
}

func speckNames(specks []*ir.Speck) string {
	return strings.Join(lists.Map(specks, func(s *ir.Speck) string { return s.Name }), ", ")
}
