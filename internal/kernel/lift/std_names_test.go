package lift

import (
	"flag"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var updateMethods = flag.Bool("methods.update", false, "rewrite std_methods.txt from the installed documentation of std")

func TestStdMethodsAreThoseOfTheDocumentation(t *testing.T) {
	ask := func(option string) string {
		answer, err := exec.CommandContext(t.Context(), "rustc", option).Output()
		if err != nil {
			t.Skip("rustc is not installed")
		}
		return strings.TrimSpace(string(answer))
	}
	version, docs := ask("--version")+"\n", os.DirFS(filepath.Join(ask("--print=sysroot"), "share/doc/rust/html/std"))
	if _, err := fs.Stat(docs, "."); !*updateMethods && (err != nil || !strings.HasPrefix(stdMethods, version)) {
		t.Skip("the documentation of the listed version is not installed")
	}
	names, anchor := map[string]bool{}, regexp.MustCompile(`method\.(\w+)" class=`)
	err := fs.WalkDir(docs, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if kind, _, _ := strings.Cut(entry.Name(), "."); entry.IsDir() || !among(kind, "primitive struct enum union trait") {
			return nil
		}
		page, err := fs.ReadFile(docs, path)
		for _, match := range anchor.FindAllSubmatch(page, -1) {
			names[string(match[1])] = true
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	want := version + strings.Join(slices.Sorted(maps.Keys(names)), "\n") + "\n"
	if *updateMethods {
		if err := os.WriteFile("std_methods.txt", []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if stdMethods != want {
		t.Error("std_methods.txt differs from the documentation: run this test with -methods.update")
	}
}
