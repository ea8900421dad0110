package harness

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustc"
)

// Input is a candidate to judge: a file, or a crate with its modules written inline.
// Its Text and Settings may be set by hand. Origin gives the file and line behind a line of the text.
type Input struct {
	Name string
	rustc.Source
	Err error // why it could not be read
}

// Load reads a Rust file with the modules that it declares, or a folder with a Cargo.toml.
// A file takes the edition of the nearest Cargo.toml.
func Load(ctx context.Context, path string) Input {
	source, err := rustc.Load(ctx, path)
	return Input{path, source, err}
}

// NewInput is a candidate that has no file.
func NewInput(name, text string) Input { return Input{Name: name, Source: rustc.Source{Text: text}} }

var linePrefix = regexp.MustCompile(`(^|[\s(])(\d+):(\d+)\b`)

// Locate gives a result with its places in the user's files, where the verifier gave them in the one text.
func (in Input) Locate(result verify.Result) verify.Result {
	locate := func(l *verify.Location) *verify.Location {
		if l == nil || l.File != "" {
			return l
		}
		at := verify.Location{File: in.Name, Line: l.Line, Column: l.Column}
		if in.IsSplit() {
			at.File, at.Line = in.Origin(l.Line)
		}
		return &at
	}
	reword := func(text string) string {
		return linePrefix.ReplaceAllStringFunc(text, func(place string) string {
			parts := linePrefix.FindStringSubmatch(place)
			line, _ := strconv.Atoi(parts[2])
			if file, line := in.Origin(line); in.IsSplit() {
				return fmt.Sprintf("%s%s:%d:%s", parts[1], file, line, parts[3])
			}
			return place
		})
	}
	result.Location, result.Reason, result.Problems = locate(result.Location), reword(result.Reason), slices.Clone(result.Problems)
	for i, p := range result.Problems {
		result.Problems[i].Location, result.Problems[i].Message = locate(p.Location), reword(p.Message)
	}
	return result
}

// SpeckOf finds the speck that a file implements: the one whose <Speck>Machine it declares, else
// whose <Speck>, else for whose every action it has a function. It gives nil if there is none.
func SpeckOf(file *rust.File, specks []*ir.Speck) (*ir.Speck, error) {
	if len(specks) == 1 {
		return specks[0], nil
	}
	types, functions := map[string]bool{}, map[string]bool{}
	file.Root().Walk(func(n *rust.Node) bool {
		switch {
		case n.Kind() == rust.StructItem || n.Kind() == rust.EnumItem:
			types[rustc.Name(n)] = true
		case n.Kind() == rust.FunctionItem:
			functions[rustc.Name(n)] = true
		}
		return n.Kind() != rust.FunctionItem
	})
	hasMethods := func(s *ir.Speck) bool {
		return len(s.Actions) > 0 && !slices.ContainsFunc(s.Actions, func(a *ir.Action) bool {
			return a.Role == ir.RoleMethod && !functions[ir.SnakeCase(a.Name)]
		})
	}
	for _, implements := range []func(*ir.Speck) bool{
		func(s *ir.Speck) bool { return types[s.MachineName()] },
		func(s *ir.Speck) bool { return types[s.Name] && len(s.Actions) > 0 },
		hasMethods,
	} {
		var found *ir.Speck
		var names []string
		for _, speck := range specks {
			if implements(speck) {
				found, names = speck, append(names, speck.Name)
			}
		}
		if len(names) > 1 {
			return nil, fmt.Errorf("it implements %s: choose one with --speck", strings.Join(names, ", "))
		} else if found != nil {
			return found, nil
		}
	}
	return nil, nil
}
