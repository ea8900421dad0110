package rustc

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/lagrangia/lagrangia/harness/rust"
)

const manifestName = "Cargo.toml"

// manifest is the little that is read from a Cargo.toml itself: what Cargo does not tell, and
// the edition of a lone file, which must not need Cargo.
type manifest struct {
	Package *struct {
		Edition   any // a year, or a table that defers to the workspace
		Workspace string
	}
	Workspace *struct{ Package struct{ Edition string } }
	// These put other code in the place of a dependency. Patch and Paths may stand in Cargo's configuration.
	Patch   map[string]map[string]any // by registry, then by name
	Replace map[string]any            // by name and version
	Paths   []string
	Profile struct {
		Release struct {
			profileKeys
			Package map[string]profileKeys
		}
	}
}

type profileKeys struct {
	OverflowChecks *bool `toml:"overflow-checks"`
}

func readManifest(path string) (m manifest, err error) {
	if _, err = toml.DecodeFile(path, &m); err != nil && !errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("cannot read %s: %s", path, err.Error())
	}
	return m, err
}

// findManifest looks upward from a folder for a manifest that suits.
func findManifest(folder string, suits func(manifest) bool) (string, manifest, error) {
	for ; ; folder = filepath.Dir(folder) {
		m, err := readManifest(filepath.Join(folder, manifestName))
		switch {
		case err == nil && suits(m):
			return folder, m, nil
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return "", m, err
		case folder == filepath.Dir(folder):
			return "", manifest{}, nil
		}
	}
}

// nearestPackage gives the folder and the edition of the package that a file lies in, or zeros.
func nearestPackage(path string) (string, rust.Edition, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", 0, err
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return "", 0, err
	}
	folder, m, err := findManifest(filepath.Dir(path), func(manifest) bool { return true })
	if err != nil || folder == "" {
		return "", 0, err
	}
	if m.Package != nil {
		switch edition := m.Package.Edition.(type) {
		case nil:
			return folder, rust.Edition2015, nil
		case string:
			return folder, editionOf(edition), nil
		}
		_, m, err = findManifest(filepath.Join(folder, m.Package.Workspace), func(m manifest) bool { return m.Workspace != nil })
	}
	if m.Workspace == nil {
		return folder, 0, err
	}
	return folder, editionOf(m.Workspace.Package.Edition), err
}

func editionOf(year string) rust.Edition {
	edition, _ := strconv.Atoi(year) // 0 is the default
	return rust.Edition(edition)
}

// checksOverflowInRelease reads the profile of a package from the manifest of its workspace.
func (m manifest) checksOverflowInRelease(name, version string) bool {
	release := m.Profile.Release
	parts := strings.SplitN(version, ".", 3)
	var profiles []profileKeys
	for n := range parts { // a key may give just the start of the version
		start := strings.Join(parts[:n+1], ".")
		profiles = append(profiles, release.Package[name+"@"+start], release.Package[name+":"+start])
	}
	for _, keys := range append(profiles, release.Package[name], release.profileKeys) {
		if keys.OverflowChecks != nil {
			return *keys.OverflowChecks
		}
	}
	return false
}

// overrides reports whether other code may be put in the place of a crate, or of one such as NAME-impl that holds its macros.
func (m manifest) overrides(name string) bool {
	packages := slices.Collect(maps.Keys(m.Replace))
	for _, patches := range m.Patch {
		for key, patch := range patches {
			table, _ := patch.(map[string]any)
			renamed, _ := table["package"].(string)
			packages = append(packages, cmp.Or(renamed, key))
		}
	}
	isWord := regexp.MustCompile(`(^|[#/])` + name + `($|[-_:@#])`).MatchString
	return len(m.Paths) > 0 || slices.ContainsFunc(packages, isWord)
}
