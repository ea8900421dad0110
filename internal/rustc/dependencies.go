package rustc

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// builtDependencies holds what Cargo has built for a crate, outside the crate's folder.
type builtDependencies struct {
	sync.Mutex
	mayRunCode bool
	folder     string
	links      map[bool]Links // by whether the build is a release
	failure    error
}

// AllowBuildCode lets the build scripts and procedural macros of a crate and of its dependencies run, confined.
func (s Source) AllowBuildCode(allowed bool) {
	if s.crate != nil {
		s.crate.built.mayRunCode = allowed
	}
}

// Close removes the dependencies that were built.
func (s Source) Close() {
	if s.crate != nil && s.crate.built.folder != "" {
		_ = os.RemoveAll(s.crate.built.folder)
		s.crate.built = builtDependencies{}
	}
}

// HasDependencies reports whether the text can name code that it does not hold.
func (s Source) HasDependencies() bool {
	return s.crate != nil && (len(s.crate.needs) > 0 || s.crate.hasBuildScript())
}

// NeedsLinks reports whether the text may need more than itself to compile.
func (s Source) NeedsLinks() bool {
	return s.HasDependencies() || namesFile(s.Text) || environment.MatchString(s.Text)
}

// Links gives what the text needs to compile. Of the user's files rustc sees only the package that the text
// lies in. The error says why a crate's dependencies cannot be had.
func (s Source) Links(ctx context.Context, compiler Compiler, build rust.Build) (links Links, err error) {
	if s.HasDependencies() {
		if links, err = s.crate.dependencies(ctx, compiler, build); err != nil {
			return links, err
		}
	}
	if s.crate != nil {
		links.Env = slices.Concat(s.crate.environment(), links.Env)
	}
	if s.folder != "" && (s.HasDependencies() || namesFile(s.Text) || modWord.MatchString(s.Text)) {
		if links.Dir, err = filepath.Abs(filepath.Dir(s.root)); err != nil {
			return links, err
		}
		links.ReadOnly = slices.Concat(links.ReadOnly, []string{s.folder, links.Dir})
	}
	return links, nil
}

func (c *crate) dependencies(ctx context.Context, compiler Compiler, build rust.Build) (Links, error) {
	built, release := &c.built, build.Release
	built.Lock()
	defer built.Unlock()
	if _, done := built.links[release]; done || built.failure != nil {
		return built.links[release], built.failure
	}
	if built.folder == "" {
		built.links = map[bool]Links{}
		if built.folder, built.failure = os.MkdirTemp("", "lagrangia-cargo-"); built.failure != nil {
			return Links{}, built.failure
		}
	}
	built.links[release], built.failure = c.build(ctx, compiler, build)
	return built.links[release], built.failure
}

var errNeedsOracle = errors.New("a build script or a procedural macro would have to run, which only --oracle allows")

// build has Cargo compile a package of ours that depends on the crate. So the lock file and the
// target folder are ours, and neither dev-dependencies nor unused optional ones need be there.
func (c *crate) build(ctx context.Context, compiler Compiler, build rust.Build) (Links, error) {
	if !c.isLibrary {
		return Links{}, errors.New("the dependencies of a crate without a library are not built")
	}
	if !c.built.mayRunCode && c.hasBuildScript() {
		return Links{}, errNeedsOracle
	}
	cargo, err := c.prepareCargo(ctx, compiler)
	if err != nil {
		return Links{}, err
	}
	ran, err := cargo.run(ctx, "metadata", "--format-version=1", "--filter-platform", cargo.host)
	if err != nil {
		return Links{}, err
	}
	var resolved metadata
	if ran.ExitCode != 0 || json.Unmarshal(ran.Stdout, &resolved) != nil {
		return Links{}, errors.New("Cargo cannot find its dependencies offline (`cargo fetch` gets them): " + cargoComplaint(ran.Stderr))
	}
	if !c.built.mayRunCode && slices.ContainsFunc(resolved.Packages, func(p cargoPackage) bool { return len(p.targets("custom-build", "proc-macro")) > 0 }) {
		return Links{}, errNeedsOracle
	}
	args := []string{"build", "--message-format=json", "--keep-going"}
	// Both builds use Cargo's dev profile, so that they share their procedural macros.
	for setting, on := range map[string]bool{"overflow-checks": build.OverflowChecks(), "debug-assertions": build.DebugAssertions()} {
		args = append(args, "--config", fmt.Sprintf("profile.dev.%s=%t", setting, on), "--config", "profile.dev.build-override."+setting+"=true")
	}
	// Whether the crate itself compiled is left to rustc, which is asked next.
	if ran, err = cargo.run(ctx, args...); err != nil {
		return Links{}, err
	}
	links, complete := c.linksOf(resolved, ran.Stdout)
	if !complete {
		return Links{}, errors.New("its dependencies or its build script failed to build: " + cargoComplaint(ran.Stderr))
	}
	links.ReadOnly = []string{c.built.folder}
	links.Args = append(links.Args, "-Ldependency="+filepath.Join(c.built.folder, "target", "debug", "deps"))
	return links, nil
}

// cargoMessage is a line of Cargo's --message-format=json.
type cargoMessage struct {
	Reason      string
	PackageID   string `json:"package_id"`
	Target      target
	Filenames   []string
	Cfgs        []string
	Env         [][2]string
	OutDir      string   `json:"out_dir"`
	LinkedLibs  []string `json:"linked_libs"`
	LinkedPaths []string `json:"linked_paths"`
}

// linksOf gives rustc what Cargo would give it for the crate.
func (c *crate) linksOf(resolved metadata, messages []byte) (links Links, complete bool) {
	own := ""
	for _, p := range resolved.Packages {
		if p.ManifestPath == c.ManifestPath {
			own = p.ID
		}
	}
	libraries, scriptRan := map[string]string{}, false
	for line := range bytes.Lines(messages) {
		var m cargoMessage
		switch _ = json.Unmarshal(line, &m); { // a procedural macro may print lines of its own
		case m.Reason == "compiler-artifact" && !m.Target.is("custom-build") && len(m.Filenames) > 0:
			libraries[m.PackageID] = m.Filenames[max(0, slices.IndexFunc(m.Filenames, func(name string) bool { return filepath.Ext(name) == ".rlib" }))]
		case m.Reason == "build-script-executed":
			links.Args = append(links.Args, prefixed("-L", m.LinkedPaths)...)
			if m.PackageID == own {
				links.Args = slices.Concat(links.Args, prefixed("--cfg=", m.Cfgs), prefixed("-l", m.LinkedLibs))
				scriptRan, links.Env = true, []string{"OUT_DIR=" + m.OutDir}
				for _, variable := range m.Env {
					links.Env = append(links.Env, variable[0]+"="+variable[1])
				}
			}
		}
	}
	complete = own != "" && (scriptRan || !c.hasBuildScript())
	for _, node := range resolved.Resolve.Nodes {
		for _, d := range node.Deps {
			if node.ID == own && slices.Contains(d.Kinds, struct{ Kind string }{}) {
				links.Args = append(links.Args, "--extern="+d.Name+"="+libraries[d.Pkg])
				complete = complete && libraries[d.Pkg] != ""
			}
		}
	}
	return links, complete
}

func prefixed(prefix string, values []string) []string {
	return lists.Map(values, func(value string) string { return prefix + value })
}
