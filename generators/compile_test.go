package generators_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// batch is many files as the modules of one crate.
type batch struct {
	source bytes.Buffer
	count  int
}

func (b *batch) add(label string, root *rust.Node) {
	b.count++
	fmt.Fprintf(&b.source, "// %s\npub mod m%d {\n%s}\n", label, b.count, root)
}

// addNeighbours adds files that are each one move from parent. Those that change only the body of one method share a
// module, as further methods, which makes rustc several times faster.
func (b *batch) addNeighbours(s subject, parent *rust.File) {
	moves, shared := s.editor.Neighbours(parent), parent.Root()
	for i, file := range built(moves) {
		path := changedMethod(parent.Root(), file.Root())
		if path == nil {
			b.add(moves.Kind(i).String(), file.Root())
			continue
		}
		name := fmt.Sprintf("%s_%d", strings.ReplaceAll(moves.Kind(i).String(), "-", "_"), i)
		method := file.Root().At(path).WithField(rust.RoleName, rust.NewLeaf(rust.Identifier, name))
		list := shared.At(path[:2])
		shared = shared.Replace(path[:2], list.Splice(len(list.Children()), len(list.Children()), method))
	}
	b.add("edits of one method", shared)
}

// changedMethod returns the path of the one method in which two files differ, or nil.
func changedMethod(a, b *rust.Node) rust.Path {
	var path rust.Path
	for range 3 {
		differing := -1
		for i, child := range a.Children() {
			if !child.Equal(b.Child(i)) {
				if differing >= 0 || len(a.Children()) != len(b.Children()) {
					return nil
				}
				differing = i
			}
		}
		path, a, b = path.To(differing), a.Child(differing), b.Child(differing)
	}
	if a.Kind() != rust.FunctionItem || b.Kind() != rust.FunctionItem {
		return nil
	}
	return path
}

// compile goes as far as MIR, since the lints on constant arithmetic do not run in a mere check.
func (b *batch) compile(t *testing.T) ([]byte, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "all.rs"), b.source.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	rustc := exec.CommandContext(t.Context(), "rustc", "--edition=2021", "--crate-type=lib", "--emit=mir",
		"-Coverflow-checks=on", "-Awarnings", "--error-format=short", "all.rs")
	rustc.Dir = dir
	return rustc.CombinedOutput()
}

func (b *batch) mustCompile(t *testing.T) {
	t.Helper()
	output, err := b.compile(t)
	if err == nil {
		return
	}
	var line int
	_, _ = fmt.Sscanf(string(output), "all.rs:%d", &line) // without a line, the top is shown
	lines := strings.Split(b.source.String(), "\n")
	first := max(line-1, 0)
	for first > 0 && !strings.Contains(lines[first], "fn ") {
		first--
	}
	t.Fatalf("rustc: %v\n%.1500s\n%s", err, output, strings.Join(lines[first:min(line+4, len(lines))], "\n"))
}

// checkEditsCompile compiles all neighbours of the file, some mutants, and all neighbours of some of those.
func checkEditsCompile(t *testing.T, s subject, mutants int) {
	t.Helper()
	var b batch
	b.addNeighbours(s, s.file)
	random := randomFrom(1)
	for i := range mutants {
		mutant := s.editor.Mutant(s.file, random)
		b.add(strings.Join(mutant.Applied, ", "), mutant.File.Root())
		if i%20 != 0 {
			continue
		}
		walked := mutant.File
		for range i / 2 {
			if moves := s.editor.Neighbours(walked); moves.Len() > 0 {
				walked = moves.At(random.IntN(moves.Len()))
			}
		}
		b.addNeighbours(s, walked)
	}
	b.mustCompile(t)
}

func TestEditsCompile(t *testing.T) {
	for _, s := range append(references(t), kiln(t).withFile(t, "testdata/kiln_padded.rs")) {
		t.Run(s.name, func(t *testing.T) { checkEditsCompile(t, s, 41) })
	}
}

func TestEditsOfTheConformanceSuiteCompile(t *testing.T) {
	specs := must(filepath.Glob("../../shared/conformance-suite/*/spec.speckdl"))(t)
	if specs == nil || !*thorough {
		t.Skip("needs -thorough and the shared conformance suite")
	}
	for _, spec := range specs {
		for _, path := range must(filepath.Glob(filepath.Join(filepath.Dir(spec), "*.rs")))(t) {
			source := must(os.ReadFile(path))(t)
			var alone batch
			alone.source.Write(source)
			if _, err := alone.compile(t); err == nil && !slices.Contains(strings.Fields(string(source)), "macro_rules!") {
				s := loadSubject(t, spec).withFile(t, path)
				t.Run(s.name, func(t *testing.T) { checkEditsCompile(t, s, 21) })
			}
		}
	}
}
