package rustc

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// crate is a Cargo package that is judged as a whole.
type crate struct {
	cargoPackage
	folder, workspace string // absolute
	root              string // the path of its library's root, or else of its only binary's, as the user would write it
	isLibrary         bool
	needs             []dependency // those that its default features call for
	built             builtDependencies
}

// metadata is the output of cargo metadata, format 1.
type metadata struct {
	Packages      []cargoPackage
	WorkspaceRoot string `json:"workspace_root"`
	Resolve       struct {
		Nodes []struct {
			ID   string
			Deps []struct {
				Name, Pkg string
				Kinds     []struct{ Kind string } `json:"dep_kinds"`
			}
		}
	}
}

type cargoPackage struct {
	ID, Name, Version string
	Description       string
	Authors           []string
	ManifestPath      string `json:"manifest_path"`
	Features          map[string][]string
	Dependencies      []dependency
	Targets           []target
}

type dependency struct {
	Name, Rename, Path string
	Source, Registry   string // the second only for another than the default one
	Kind               string // "", "dev" or "build"
	Optional           bool
}

// key is what the manifest calls the dependency.
func (d dependency) key() string {
	if d.Rename != "" {
		return d.Rename
	}
	return d.Name
}

type target struct {
	Kind    []string
	Edition string
	SrcPath string `json:"src_path"`
}

func (t target) is(kinds ...string) bool {
	return slices.ContainsFunc(t.Kind, func(kind string) bool { return slices.Contains(kinds, kind) })
}

func (p cargoPackage) targets(kinds ...string) []target {
	return slices.DeleteFunc(slices.Clone(p.Targets), func(t target) bool { return !t.is(kinds...) })
}

var libraryKinds = []string{"lib", "rlib", "dylib", "cdylib", "staticlib"}

func readCrate(ctx context.Context, path string) (_ *crate, settings rust.Settings, err error) {
	c := &crate{}
	if c.folder, err = filepath.Abs(path); err != nil {
		return nil, settings, err
	}
	if c.cargoPackage, c.workspace, err = describe(ctx, c.folder); err != nil {
		return nil, settings, err
	}
	roots := c.targets(libraryKinds...)
	if c.isLibrary = len(roots) > 0; !c.isLibrary {
		roots = c.targets("bin")
	}
	if len(roots) != 1 {
		return nil, settings, errors.New("the crate has neither a library nor a single binary: give the file that holds the machine")
	}
	relative, err := filepath.Rel(c.folder, roots[0].SrcPath)
	if err != nil {
		return nil, settings, err
	}
	c.root = filepath.Join(path, relative)
	settings, err = c.settings()
	settings.Edition = editionOf(roots[0].Edition)
	return c, settings, err
}

// settings gives all but the edition, which is a target's.
func (c *crate) settings() (rust.Settings, error) {
	workspace, err := readManifest(filepath.Join(c.workspace, manifestName))
	return rust.Settings{
		Features: c.enableDefaults(), ReleaseOverflowChecks: workspace.checksOverflowInRelease(c.Name, c.Version) && !slices.ContainsFunc(c.configurationFiles(), mayTurnChecksOff),
		BuildScript: c.hasBuildScript(), Impostors: c.impostors(workspace),
	}, err
}

// mayTurnChecksOff reports whether a configuration speaks of overflow checks, in a profile or among rustc's flags, or includes another that may.
func mayTurnChecksOff(path string) bool {
	text, _ := os.ReadFile(path) // Cargo builds nothing under one that cannot be read
	return checksWord.Match(text)
}

var checksWord = regexp.MustCompile(`overflow[-_]checks|(?m)^\W*include\W*=`)

func (c *crate) configurations() []manifest {
	return lists.Map(c.configurationFiles(), func(path string) manifest {
		configuration, _ := readManifest(path) // Cargo builds nothing under one that cannot be read
		return configuration
	})
}

func (p cargoPackage) hasBuildScript() bool { return len(p.targets("custom-build")) > 0 }

// impostors lists the known crates that are not the published ones of their names. One that
// the crate does not depend on is among them, since a library may call itself anything.
func (c *crate) impostors(workspace manifest) []string {
	libraries := lists.Filter(c.needs, func(d dependency) bool { return d.Kind == "" })
	if len(libraries) == 0 {
		return nil
	}
	overrides := append(c.configurations(), workspace)
	return lists.Filter(append(rust.StandardCrates(), rust.KnownCrates()...), func(name string) bool {
		called := lists.Filter(libraries, func(d dependency) bool { return crateName(d.key()) == name })
		if slices.Contains(rust.StandardCrates(), name) {
			return len(called) > 0
		}
		isOther := func(d dependency) bool {
			return crateName(d.Name) != name || d.Registry != "" || !strings.HasPrefix(d.Source, "registry+")
		}
		return len(called) == 0 || slices.ContainsFunc(called, isOther) || slices.ContainsFunc(overrides, func(m manifest) bool { return m.overrides(name) })
	})
}

// enableDefaults gives the default features with all that they imply, and notes the dependencies that they need.
func (c *crate) enableDefaults() (features []string) {
	var optional []string
	var enable func(value string)
	enable = func(value string) {
		name, _, ofDependency := strings.Cut(value, "/")
		if dependency, only := strings.CutPrefix(name, "dep:"); only {
			optional = append(optional, dependency)
			return
		}
		if ofDependency { // "name?/feature" matches nothing here, as it enables nothing
			if !slices.ContainsFunc(c.Dependencies, func(d dependency) bool { return d.Optional && d.key() == name }) {
				return
			}
			optional = append(optional, name)
		}
		if implied, exists := c.Features[name]; exists && !slices.Contains(features, name) {
			features = append(features, name)
			for _, value := range implied {
				enable(value)
			}
		}
	}
	enable("default")
	c.needs = slices.DeleteFunc(slices.Clone(c.Dependencies), func(d dependency) bool {
		return d.Kind == "dev" || d.Optional && !slices.Contains(optional, d.key())
	})
	slices.Sort(features)
	return features
}

// environment holds the variables that Cargo sets and that crates commonly read.
func (c *crate) environment() []string {
	numbers := append(strings.FieldsFunc(c.Version, func(r rune) bool { return r < '0' || r > '9' }), "", "", "")
	return []string{
		"CARGO_MANIFEST_DIR=" + c.folder, "CARGO_PKG_NAME=" + c.Name, "CARGO_CRATE_NAME=" + crateName(c.Name), "CARGO_PKG_VERSION=" + c.Version,
		"CARGO_PKG_VERSION_MAJOR=" + numbers[0], "CARGO_PKG_VERSION_MINOR=" + numbers[1], "CARGO_PKG_VERSION_PATCH=" + numbers[2],
		"CARGO_PKG_DESCRIPTION=" + c.Description, "CARGO_PKG_AUTHORS=" + strings.Join(c.Authors, ":"),
	}
}

func crateName(name string) string { return strings.ReplaceAll(name, "-", "_") }

// Dependencies gives the libraries that a crate's code and tests may use, by the names that they use for them.
func (s Source) Dependencies() map[string]string {
	libraries := map[string]string{}
	if s.crate != nil {
		for _, d := range s.crate.Dependencies {
			if d.Kind != "build" {
				libraries[crateName(d.key())] = crateName(d.Name)
			}
		}
	}
	return libraries
}
