package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustc"
)

// profileFlag belongs to every command that reads or writes Rust.
type profileFlag struct {
	Profile rust.Profile `enum:"dev,release,both" default:"both" placeholder:"NAME" help:"The builds that must be right: dev (overflow panics), release (it wraps) or both (the default)."`
}

// candidateFlags say how the user's Rust is built, and how it answers to the spec.
type candidateFlags struct {
	profileFlag
	Edition *rust.Edition `enum:"2015,2018,2021,2024" placeholder:"YEAR" help:"The edition (default: that of the nearest Cargo.toml, or 2021)."`
	Type    string        `placeholder:"PATH" help:"The type that implements the speck, where its name does not say."`
	New     string        `placeholder:"EXPR" help:"The Rust expression that makes it (default: new() or Default)."`
	Adapter string        `placeholder:"FILE" help:"Rust items, such as views, that are read as if they ended the machine's file."`
	Hide    []string      `placeholder:"VAR" help:"Leave this state variable uncompared. May be repeated."`
}

// apply adds the flags to a verifier's options. The Settings are only those that the flags override.
func (f candidateFlags) apply(options verify.Options) (verify.Options, error) {
	options.Profile, options.Binding = f.Profile, verify.Binding{Type: f.Type, New: f.New, AdapterName: f.Adapter, Hide: f.Hide}
	override(&options.Settings.Edition, f.Edition)
	if f.Adapter == "" {
		return options, nil
	}
	var err error
	if options.Binding.Adapter, err = rustc.ReadFile(f.Adapter); err != nil {
		err = fmt.Errorf("--adapter: %w", err)
	}
	return options, err
}

// loadInputs reads files and crates. One that cannot be read carries its error.
func (f candidateFlags) loadInputs(ctx context.Context, paths []string) ([]harness.Input, error) {
	if first := slices.Index(paths, standardInput); first >= 0 && slices.Contains(paths[first+1:], standardInput) {
		return nil, errReadTwice
	}
	inputs := make([]harness.Input, len(paths))
	for i, path := range paths {
		inputs[i] = loadInput(ctx, path)
		override(&inputs[i].Settings.Edition, f.Edition)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

// standardInput is the path that stands for it.
const standardInput = "-"

var errReadTwice = errors.New("standard input can be read only once")

func loadInput(ctx context.Context, path string) harness.Input {
	if path != standardInput {
		return harness.Load(ctx, path)
	}
	text, err := rustc.Read(os.Stdin)
	input := harness.NewInput(path, text)
	input.Err = err
	return input
}
