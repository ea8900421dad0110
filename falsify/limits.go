package falsify

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// The largest Rust that a run takes. Listing a function's moves takes time and memory in the
// square of its size, and a trial in the square of the file's.
const (
	maxFunctionTokens = 500
	maxFileTokens     = 20_000
)

// Admit validates the settings of a run that is about to start, and refuses specs and files that are too large for one.
func (s Settings) Admit() error {
	if err := s.Validate(); err != nil {
		return err
	}
	if s.Protocol != 0 && s.Protocol != Protocol {
		return fmt.Errorf("the run was made under protocol %d, which can be reported but not carried on: start a new one, with %s to match", s.Protocol, FlagsOfProtocol1)
	}
	if s.Templates {
		return errors.New("the run was made by a release with another generator of specs, so it can be reported but not carried on: start a new one")
	}
	for _, given := range s.Given {
		speck, err := given.speck()
		if err != nil {
			return err
		}
		if reference, err := emit.Reference(speck); err == nil { // else the spec is left out
			if err := fits(reference); err != nil {
				return fmt.Errorf("%s: the reference of %s %w", given.Path, speck.Name, err)
			}
		}
	}
	for _, source := range slices.Concat(s.referenceFiles(), s.Pool, s.Pools) {
		if err := source.fits(); err != nil {
			return err
		}
	}
	return nil
}

func (f SourceFile) fits() error {
	if len(f.Source) > rust.MaxFileSize {
		return fmt.Errorf("%s is too large: the limit is %d bytes", f.Path, rust.MaxFileSize)
	}
	if file, err := f.candidate(); err == nil { // else it is invalid
		if err := fits(file); err != nil {
			return fmt.Errorf("%s %w", f.Path, err)
		}
	}
	return nil
}

func fits(file *rust.File) (err error) {
	if tokens := file.Metrics().Tokens; tokens > maxFileTokens {
		return fmt.Errorf("is too large for a run: it has %d tokens, and the limit is %d", tokens, maxFileTokens)
	}
	file.Root().Walk(func(n *rust.Node) bool {
		if n.Kind() != rust.FunctionItem || err != nil {
			return err == nil
		}
		if tokens := rust.NewFile(rust.NewList(rust.SourceFile, n)).Metrics().Tokens; tokens > maxFunctionTokens {
			err = fmt.Errorf("is too large for a run: its function %s has %d tokens, and the limit is %d", n.Field(rust.RoleName).Text(), tokens, maxFunctionTokens)
		}
		return false
	})
	return err
}
