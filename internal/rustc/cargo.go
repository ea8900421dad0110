package rustc

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/internal/sandbox"
)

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

// findCargo prefers the Cargo beside rustc to one on PATH, which may be rustup's proxy.
func findCargo(ctx context.Context) (string, error) {
	if compiler, err := Find(ctx); err == nil {
		if path, err := exec.LookPath(filepath.Join(compiler.sysroot, "bin", "cargo")); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath("cargo")
	if err != nil {
		return "", errors.New("reading a crate needs Cargo; install it with " + Install)
	}
	return path, nil
}

// describe asks Cargo about the package in a folder. Without dependencies that only reads manifests.
func describe(ctx context.Context, folder string) (cargoPackage, string, error) {
	cargo, err := findCargo(ctx)
	if err != nil {
		return cargoPackage{}, "", err
	}
	path := filepath.Join(folder, manifestName)
	ran, err := sandbox.RunUnconfined(ctx, sandbox.Command{
		Program: cargo, Args: []string{"metadata", "--no-deps", "--offline", "--format-version=1", "--color=never", "--manifest-path", path},
		Dir: "/", // from there it reads no configuration of the crate's
	})
	if err != nil {
		return cargoPackage{}, "", errors.Join(ctx.Err(), errors.New("Cargo cannot read it: "+cargoComplaint(ran.Stderr)))
	}
	var m metadata
	if err := json.Unmarshal(ran.Stdout, &m); err != nil {
		return cargoPackage{}, "", fmt.Errorf("cannot read Cargo's answer: %w", err)
	}
	var members []string
	for _, p := range m.Packages {
		if p.ManifestPath == path {
			return p, m.WorkspaceRoot, nil
		}
		member, _ := filepath.Rel(folder, filepath.Dir(p.ManifestPath))
		members = append(members, member)
	}
	return cargoPackage{}, "", fmt.Errorf("it is a workspace: give the folder of one of its members (%s)", strings.Join(members, ", "))
}

// cargoComplaint puts Cargo's error on one line.
func cargoComplaint(stderr []byte) string {
	text := string(stderr)
	if _, rest, found := strings.Cut(text, "error: "); found {
		text = rest
	}
	return fmt.Sprintf("%.300s", strings.Join(strings.Fields(text), " "))
}
