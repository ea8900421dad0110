package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
)

// Binding says how a candidate answers to a speck. The zero value binds by names and types alone.
type Binding struct {
	Type string // the path of the machine's type, from the root of the crate
	New  string // the Rust expression that makes it, read in the machine's module
	// Adapter is the source of Rust items that are read as if they ended the machine's module, and AdapterName is
	// what locations call it.
	Adapter, AdapterName string
	Hide                 []string // state variables that are not compared
}

// NewExpression is the file of a [Location] inside [Binding.New].
const NewExpression = "--new"

// Site is where a file answers to a speck: the machine's module, type, start, methods and views.
type Site = lift.Site

// Locate finds the machine in a file by syntax alone, so it also serves a file whose verdict is unknown.
func (b Binding) Locate(speck *ir.Speck, file *rust.File, settings rust.Settings) (Site, error) {
	parsed, err := b.parse(speck)
	if err != nil {
		return Site{}, err
	}
	site, fault := lift.Locate(speck, file.Root(), settings.In(rust.Dev), parsed)
	if fault != nil {
		return site, fault
	}
	return site, nil
}

// Validate refuses a binding that is no Rust, or that hides what the speck does not have.
func (b Binding) Validate(speck *ir.Speck) error {
	_, err := b.parse(speck)
	return err
}

func (b Binding) adapterName() string { return cmp.Or(b.AdapterName, "adapter") }

func (b Binding) parse(speck *ir.Speck) (parsed lift.Binding, err error) {
	if b.Type != "" {
		if parsed.Type, err = rust.ParseType(strings.Replace(b.Type, "::<", "<", 1)); err != nil {
			return parsed, fmt.Errorf("--type: `%s` is not a Rust type", b.Type)
		}
	}
	if b.New != "" {
		if parsed.New, err = rust.ParseStart(b.New); err != nil {
			return parsed, fmt.Errorf("--new: `%s` is not a Rust expression", b.New)
		}
	}
	if b.Adapter != "" {
		if parsed.Adapter, err = rust.ParseAdapter([]byte(b.Adapter)); err != nil {
			return parsed, fmt.Errorf("%s:%w", b.adapterName(), err)
		}
	}
	parsed.Hidden = make([]bool, len(speck.State))
	for _, name := range b.Hide {
		at := ir.IndexOf(speck.State, name)
		if at < 0 {
			at = slices.IndexFunc(speck.State, func(v ir.Var) bool { return ir.SnakeCase(v.Name) == name })
		}
		if at < 0 {
			return parsed, fmt.Errorf("--hide: %s has no state variable %s", speck.Name, name)
		}
		parsed.Hidden[at] = true
	}
	return parsed, nil
}

// location gives nil for the zero position.
func (b Binding) location(pos rust.Position) *Location {
	origin, within := pos.Origin()
	if within.Line == 0 {
		return nil
	}
	files := [...]string{rust.FromAdapter: b.adapterName(), rust.FromStart: NewExpression}
	return &Location{File: files[origin], Line: within.Line, Column: within.Column}
}
