package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
)

// specArgument names a SpeckDL file, and perhaps one speck in it.
type specArgument struct {
	Spec  string `arg:"" help:"A SpeckDL file."`
	Speck string `placeholder:"NAME" help:"The speck to use, where the file has several."`
}

// load gives the speck that --speck names, or else all.
func (a specArgument) load() ([]*ir.Speck, error) {
	specks, err := speckdl.Load(a.Spec)
	if err != nil || a.Speck == "" {
		return specks, err
	}
	if named := where(specks, func(s *ir.Speck) bool { return s.Name == a.Speck }); len(named) > 0 {
		return named, nil
	}
	return nil, fmt.Errorf("%s has no speck %s, only %s", a.Spec, a.Speck, speckNames(specks))
}

// likeliest keeps the specks that have actions, and of those the ones that the file did not import.
func (a specArgument) likeliest(specks []*ir.Speck) []*ir.Speck {
	executable := where(specks, func(s *ir.Speck) bool { return len(s.Actions) > 0 })
	own := where(executable, func(s *ir.Speck) bool { return s.Actions[0].Pos.File == a.Spec })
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

// implementedBy finds the speck whose machine a file declares. A file that declares
// none is invalid against any of them.
func (a specArgument) implementedBy(file *rust.File, specks []*ir.Speck) (*ir.Speck, error) {
	declared := where(specks, func(s *ir.Speck) bool {
		return slices.ContainsFunc(file.Root().Children(), func(item *rust.Node) bool {
			return item.Kind() == rust.StructItem && item.Field(rust.RoleName).Text() == s.MachineName()
		})
	})
	if len(declared) == 0 {
		return a.likeliest(specks)[0], nil
	}
	if len(declared) > 1 {
		return nil, fmt.Errorf("it implements %s: choose one with --speck", speckNames(declared))
	}
	return declared[0], nil
}

func speckNames(specks []*ir.Speck) string {
	names := make([]string, len(specks))
	for i, speck := range specks {
		names[i] = speck.Name
	}
	return strings.Join(names, ", ")
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
