package patch

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

func parse(t *testing.T, text string) *rust.File {
	t.Helper()
	file, err := rust.Parse([]byte(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return file
}

const valve = `// Licence.
macro_rules! m { ($($x:expr),*) => { /* inside */ [0; 2] }; }
impl Valve {
	/// Opens it.
	fn open(&mut self) {
		// First.
		self.a = 1; // one

		if self.b  ==  2 {
			// Within.
			self.c("// not a comment");
		}
		'outer: { self.d = (1,); }
	}
}
`

func TestWritesOnlyWhatChanged(t *testing.T) {
	file := parse(t, valve)
	path := rust.Path{1, 1, 0, 2}
	body := file.Root().At(path)
	first, branch := body.Child(0), body.Child(1)
	for name, c := range map[string]struct {
		body     *rust.Node
		from, to string
		orphaned bool
	}{
		"operator": {body: body.Replace(rust.Path{1, 0, 0}, branch.At(rust.Path{0, 0}).WithOperator("<")), from: "  ==  ", to: "  <  "},
		"insert": {
			body: body.Splice(2, 2, syntax.NewGuard(syntax.Fill("x"), syntax.Fill("y"))),
			from: "\t\t'outer", to: "\t\tif x {\n\t\t\treturn y;\n\t\t}\n\t\t'outer",
		},
		"move": {
			body: body.WithChildren(branch, body.Child(2), first),
			from: `(?s)(\t\t// First.*one\n)\n(.*\}\n)(\t\}\n\})`, to: "$2$1$3",
		},
		"delete": {body: body.Splice(0, 1), from: "self.a = 1; ", orphaned: true},
		"unwrap": {
			body: body.Splice(1, 2, branch.At(rust.Path{0, 1, 0})),
			from: `(?s)if self.*comment"\);\n\t\t\}`, to: "// Within.\n\t\tself.c(\"// not a comment\");", orphaned: true,
		},
	} {
		got, orphaned := Open(file).Write(file.Root().Replace(path, c.body))
		if diff := cmp.Diff(regexp.MustCompile(c.from).ReplaceAllString(valve, c.to), got); diff != "" || orphaned != c.orphaned {
			t.Errorf("%s: orphaned is %v, and the text differs:\n%s", name, orphaned, diff)
		}
	}
}

// Whatever the moves do to a file that has comments everywhere, the text has the edited tree and every comment.
func TestRandomEditsKeepEveryComment(t *testing.T) {
	specs, err := corpus.Specs(corpus.Full)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, spec := range specs[:min(len(specs), 18)] {
		reference, _ := emit.Reference(spec.Speck)
		editor, _ := generators.NewEditor(spec.Speck)
		var text strings.Builder
		count := 0
		for line := range strings.Lines(reference.Source()) {
			note := "note " + strconv.Itoa(count) + "."
			forms := []string{"// " + note + "\n" + line, strings.TrimSuffix(line, "\n") + " // " + note + "\n", "/* " + note + " */ " + line}
			if form := random.IntN(2 * len(forms)); form < len(forms) {
				line, count = forms[form], count+1
			}
			text.WriteString(line)
		}
		file := parse(t, text.String())
		for range 12 {
			edited := file
			for range 1 + random.IntN(8) {
				edited = editor.Neighbour(edited, random)
			}
			written, _ := Open(file).Write(edited.Root())
			if diff := cmp.Diff(edited.Root().String(), parse(t, written).Root().String()); diff != "" {
				t.Fatalf("%s\nin\n%s", diff, written)
			}
			for i := range count {
				if !strings.Contains(written, "note "+strconv.Itoa(i)+".") {
					t.Fatalf("note %d is lost from\n%s\nin\n%s", i, text.String(), written)
				}
			}
		}
	}
}

func TestGitAppliesADiffOfAFileAsItWasSaved(t *testing.T) {
	const name, saved = "my \"file\".rs", "\ufefffn a() {}\r\nfn b() {}\nfn c() {}\r\nfn d() {}\r\nfn e() {}"
	after := SavedLike(saved, strings.NewReplacer("c()", "x()", "e()", "y()").Replace(Plain(saved)))
	unified, changed := Diff(name, saved, after)
	if want := strings.NewReplacer("c()", "x()", "e()", "y()").Replace(saved); after != want || changed != 4 {
		t.Fatalf("got %q", after)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	apply := exec.Command("git", "apply")
	apply.Dir, apply.Stdin = dir, strings.NewReader(unified)
	if out, err := apply.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != after {
		t.Errorf("got %q", got)
	}
}

func TestRustfmtTouchesOnlyAFileThatItHadLaidOut(t *testing.T) {
	const edited = "fn a() { 2 }\n"
	if got := Rustfmt(t.Context(), "", rust.DefaultEdition, "fn a() {\n    1\n}\n", edited); got != "fn a() {\n    2\n}\n" {
		t.Errorf("got %q", got)
	}
	if got := Rustfmt(t.Context(), "", rust.DefaultEdition, "fn a() { 1 }\n", edited); got != edited {
		t.Errorf("got %q", got)
	}
}
