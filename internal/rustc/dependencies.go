package rustc

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/sandbox"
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

// confinedCargo runs Cargo on the package of ours.
type confinedCargo struct {
	command sandbox.Command
	host    string // the target triple
}

func (c confinedCargo) run(ctx context.Context, args ...string) (sandbox.Result, error) {
	c.command.Args = slices.Concat(args, []string{"--offline", "--color=never", "--manifest-path", filepath.Join(c.command.Scratch, manifestName)})
	return sandbox.Run(ctx, c.command)
}

func (c *crate) prepareCargo(ctx context.Context, compiler Compiler) (confinedCargo, error) {
	program, err := findCargo(ctx)
	if err != nil {
		return confinedCargo{}, err
	}
	folder := c.built.folder
	files := map[string]string{"lib.rs": "", manifestName: fmt.Sprintf(`[package]
name = "lagrangia-dependent"
version = "0.0.0"
edition = "2021"
[lib]
path = "lib.rs"
[dependencies]
candidate = { package = %s, path = %s }
[profile.dev]
debug = false
incremental = false
[workspace]
`, strconv.Quote(c.Name), strconv.Quote(c.folder))}
	if lock, err := os.ReadFile(filepath.Join(c.workspace, "Cargo.lock")); err == nil {
		files["Cargo.lock"] = string(lock) // so that the versions are the user's
	}
	if _, _, err := sandbox.Folder(folder, files); err != nil {
		return confinedCargo{}, err
	}
	version, err := sandbox.Run(ctx, sandbox.Command{Program: compiler.rustc(), Args: []string{"-vV"}})
	if err != nil {
		return confinedCargo{}, err
	}
	_, host, _ := strings.Cut(string(version.Stdout), "host: ")
	host, _, _ = strings.Cut(host, "\n")
	visible, err := c.visibleFolders(ctx)
	return confinedCargo{host: host, command: sandbox.Command{
		Program: program, Scratch: folder, Dir: c.folder, // where it finds the crate's configuration, such as a vendored registry
		ReadOnly: append(visible, compiler.rustc(), filepath.Join(compiler.sysroot, "lib")),
		// Wrappers that a configuration names are someone's code too.
		Env: []string{
			"CARGO_HOME=" + cargoHome(), "RUSTC=" + compiler.rustc(), "RUSTC_WRAPPER=", "RUSTC_WORKSPACE_WRAPPER=", "CARGO_ENCODED_RUSTFLAGS=",
			"CARGO_TARGET_DIR=" + filepath.Join(folder, "target"), "CARGO_BUILD_BUILD_DIR=" + filepath.Join(folder, "target"),
		},
		Limits: sandbox.Limits{Time: 10 * time.Minute, Output: 1 << 27},
	}}, err
}

// visibleFolders lists what Cargo must read: the crate's workspace, its path dependencies, the downloaded
// crates and the configuration. Cargo's credentials are not among them.
func (c *crate) visibleFolders(ctx context.Context) ([]string, error) {
	visible, seen := []string{c.workspace, c.folder}, map[string]bool{}
	for waiting := slices.Clone(c.Dependencies); len(waiting) > 0; waiting = waiting[1:] {
		if d := waiting[0]; d.Path != "" && d.Kind != "dev" && !seen[d.Path] {
			p, workspace, err := describe(ctx, d.Path)
			if err != nil {
				return nil, fmt.Errorf("its dependency %s: %w", d.Name, err)
			}
			seen[d.Path], visible, waiting = true, append(visible, workspace, d.Path), append(waiting, p.Dependencies...)
		}
	}
	visible = append(append(visible, filepath.Join(cargoHome(), "registry"), filepath.Join(cargoHome(), "git")), c.configurationFiles()...)
	return slices.DeleteFunc(visible, func(path string) bool {
		_, err := os.Stat(path)
		return errors.Is(err, fs.ErrNotExist)
	}), nil
}

func cargoHome() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(home, ".cargo"))
}

// configurationFiles lists where Cargo looks for its configuration.
func (c *crate) configurationFiles() (files []string) {
	folders := []string{cargoHome()}
	for folder := c.folder; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		folders = append(folders, filepath.Join(folder, ".cargo"))
	}
	for _, folder := range folders {
		files = append(files, filepath.Join(folder, "config.toml"), filepath.Join(folder, "config"))
	}
	return files
}
