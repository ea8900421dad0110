package rustc

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/harness/rust"
)

func writeTree(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestModulesAreInlinedAndEveryLineLeadsBack(t *testing.T) {
	files := map[string]string{
		"lib.rs":     "// lib.rs:1\nmod a; mod b; // lib.rs:2\nmod c {\n  mod d;\n} // lib.rs:5\n#[cfg(test)] mod absent;\n",
		"a.rs":       "//! a.rs:1\npub mod inner;\n#[path = \"other.rs\"] mod e;\n// a.rs:4",
		"a/inner.rs": "\n// a/inner.rs:2\n",
		"other.rs":   "mod beside; // other.rs:1\n",
		"beside.rs":  "// beside.rs:1\n",
		"b/mod.rs":   "mod r#type;\n// b/mod.rs:2\n",
		"b/type.rs":  "// b/type.rs:1\n",
		"c/d.rs":     "// c/d.rs:1\n",
	}
	writeTree(t, files)
	source, err := Load(t.Context(), "lib.rs")
	if err != nil {
		t.Fatal(err)
	}
	marked := 0
	for i, line := range strings.Split(source.Text, "\n") {
		if path, at := source.Origin(i + 1); strings.Contains(line, ".rs:") {
			if marked++; !strings.HasSuffix(line, " "+path+":"+string(rune('0'+at))) {
				t.Errorf("%q is put at %s:%d", line, path, at)
			}
		}
	}
	if marked != 11 {
		t.Errorf("%d marked lines in\n%s", marked, source.Text)
	}
	if opinions, err := Check(t.Context(), []Question{{Source: source}}, 1); err != nil || opinions[0].Answer != Accepted {
		t.Errorf("got %+v, %v", opinions, err)
	}
	back, err := source.Files(source.Text)
	if diff := cmp.Diff(files, back); err != nil || diff != "" {
		t.Error(diff, err)
	}
}

func TestSettingsComeFromTheWorkspace(t *testing.T) {
	writeTree(t, map[string]string{
		"Cargo.toml": "[workspace]\nmembers = ['m']\n[workspace.package]\nedition = '2018'\n[profile.release]\noverflow-checks = false\n[profile.release.package.m]\noverflow-checks = true\n",
		"m/Cargo.toml": "[package]\nname = 'm'\nversion = '0.1.0'\nedition.workspace = true\n[dependencies]\nx = { version = '1', optional = true }\n" +
			"[features]\ndefault = ['a']\na = ['b', 'x?/y']\nb = []\nc = []\n",
		"m/src/lib.rs": "",
	})
	for path, want := range map[string]rust.Settings{
		"m":            {Edition: rust.Edition2018, Features: []string{"a", "b", "default"}, ReleaseOverflowChecks: true},
		"m/src/lib.rs": {Edition: rust.Edition2018},
	} {
		source, err := Load(t.Context(), path)
		if diff := cmp.Diff(want, source.Settings); err != nil || diff != "" || source.HasDependencies() {
			t.Error(path, diff, err)
		}
	}
	if _, err := Load(t.Context(), "."); err == nil || !strings.Contains(err.Error(), "members (m)") {
		t.Errorf("the workspace itself: %v", err)
	}
}

func TestOverflowChecksCanBeTurnedOffAgain(t *testing.T) {
	const on, off = "[profile.release]\noverflow-checks = true\n", "overflow-checks = false\n"
	for _, c := range []struct {
		manifest, configuration string
		want                    bool
	}{
		{on, "[profile.release]\nlto = true\n", true},
		{on, "[build]\nrustflags = ['-C', 'overflow-checks=off']\n", false},
		{on, "include = ['more.toml']\n", false},
		{on, "[profile.release]\n" + off, false},
		{on + "[profile.release.package.'m@0.1']\n" + off, "", false},
		{"", on, false},
	} {
		writeTree(t, map[string]string{
			"Cargo.toml": "[package]\nname = 'm'\nversion = '0.1.0'\n" + c.manifest, ".cargo/config.toml": c.configuration, "src/lib.rs": "",
		})
		if source, err := Load(t.Context(), "."); err != nil || source.Settings.ReleaseOverflowChecks != c.want {
			t.Errorf("%+v: got %+v, %v", c, source.Settings, err)
		}
	}
}

func TestAModuleThatIsGivenAloneIsNotTakenForTheRoot(t *testing.T) {
	writeTree(t, map[string]string{
		"Cargo.toml": "[package]\nname = 'm'\n", "src/a.rs": "mod util;\nmod own;\n",
		"src/util.rs": "// decoy", "src/a/util.rs": "", "src/a/own.rs": "// meant",
	})
	source, err := Load(t.Context(), "src/a.rs")
	if err != nil || !strings.HasPrefix(source.Text, "mod util;") || !strings.Contains(source.Text, "meant") {
		t.Errorf("got %q, %v", source.Text, err)
	}
}

func TestAPathAttributeCountsHoweverItIsWritten(t *testing.T) {
	for root, followed := range map[string]bool{
		`mod a { #![path = "z"] mod b; }`:                  true,
		`#[r#path = "z"] mod a { mod b; }`:                 true,
		`mod a { #![cfg_attr(unix, path = "z")] mod b; }`:  false,
		`#[r#cfg_attr(unix, path = "z")] mod a { mod b; }`: false,
	} {
		writeTree(t, map[string]string{"lib.rs": root, "a/b.rs": "// decoy", "z/b.rs": "// meant"})
		source, err := Load(t.Context(), "lib.rs")
		if err != nil || strings.Contains(source.Text, "decoy") || strings.Contains(source.Text, "meant") != followed {
			t.Errorf("%s: got %q, %v", root, source.Text, err)
		}
	}
}

func TestAFileInsideACrateHasItsDefaultFeatures(t *testing.T) {
	writeTree(t, map[string]string{
		"Cargo.toml": "[package]\nname = 'a'\nversion = '0.1.0'\n[features]\ndefault = ['fast']\nfast = []\nslow = []\n",
		"src/lib.rs": `pub const FAST: bool = cfg!(feature = "fast");`,
	})
	source, err := Load(t.Context(), "src/lib.rs")
	if want := []string{"default", "fast"}; err != nil || !slices.Equal(source.Settings.Features, want) {
		t.Errorf("got the features %q, %v; want %q", source.Settings.Features, err, want)
	}
}
