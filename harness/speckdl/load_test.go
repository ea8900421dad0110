package speckdl_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
)

// load writes files to a fresh folder and loads the one called main.
func load(t *testing.T, files map[string]string) ([]*ir.Speck, error) {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return speckdl.Load(filepath.Join(folder, "main"))
}

func TestImports(t *testing.T) {
	specks, err := load(t, map[string]string{
		"main": "version: '1'\ndomain my-shop { a }\nimport 'lib/a' as a version \"1\"\nimport \"lib/b\"\n" +
			"speck Main-1 {\n import \"lib/part\"\n state { id: a.Id }\n}\nspeck Second {\n}",
		"lib/a":    "import \"b\"\nspeck A {\n type Id = Int\n}",
		"lib/b":    "speck B {\n}",
		"lib/part": "action Lower { id := id - 1 }",
	})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, speck := range specks {
		names = append(names, speck.Name)
	}
	if got := strings.Join(names, " "); got != "B A Main-1 Second" {
		t.Fatalf("got the specks %s", got)
	}
	if got := stateAfter(specks[2], "Lower"); got != "id=-1" {
		t.Errorf("got %s", got)
	}
	requireRoundTrip(t, specks)
}

func TestBadFiles(t *testing.T) {
	chain := map[string]string{"main": `import "0"`}
	for i := range speckdl.MaxImportDepth + 1 {
		chain[fmt.Sprint(i)] = fmt.Sprintf(`import "%d"`, i+1)
	}
	for want, files := range map[string]map[string]string{
		"found a folder":          {"main/inner": ""},
		"no such file":            {"main": `import "gone"`},
		"a regular file":          {"main": `import "lib"`, "lib/a": ""},
		"a path relative":         {"main": `import "/lib/a"`},
		"Id has another":          {"main": "import \"a\" as a\nspeck M {\n type Id = Nat\n state { x: a.Id }\n}", "a": "type Id = Int"},
		"Key has another":         {"main": "speck A { type Key = Nat }\nspeck B { type Key = Int }\nspeck M { state { x: Key } }"},
		"Part has another":        {"main": "speck A { type Part = Int; type R = { p: Part } }\nspeck M { type Part = Nat; state { r: R } }"},
		"Date has another":        {"main": "type Date = Int\nspeck M { state { x: Date } }"},
		"form a cycle":            {"main": `import "a"`, "a": `import "./main"`},
		"nest at most":            chain,
		"at most 1000 imports":    {"main": strings.Repeat("import \"a\"\n", speckdl.MaxImports+1), "a": ""},
		"a speck A already":       {"main": "import \"a\"\nspeck A {\n}", "a": "speck A {\n}"},
		"a:2:2: expected a membe": {"main": `import "a"`, "a": "speck A {\n oops\n}"},
	} {
		if _, err := load(t, files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = `speck Cafe {
    state { n: Nat; name: String } // naïve
    action A {
        if n == 0:
            name := "Zoë"
            if n > 0:
                n := 5
        n := n + 1
    }
}
`
	want, err := speckdl.Parse("clean", []byte(text))
	if err != nil || stateAfter(want[0], "A") != `n=1 name="Zoë"` {
		t.Fatalf("the clean file gives %v, %v", want, err)
	}
	for name, saved := range map[string]string{
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"BOM":              "\uFEFF" + text,
		"tabs":             strings.ReplaceAll(text, "    ", "\t"),
		"tabs of eight":    strings.ReplaceAll(text, "        ", "\t"),
		"no final newline": strings.TrimSpace(text),
		"trailing blanks":  strings.ReplaceAll(text, "\n", " \t\n"),
	} {
		got, err := load(t, map[string]string{"main": saved})
		if err != nil || difference(want, got) != "" {
			t.Errorf("%s changes the speck: %v", name, err)
		}
	}
}
