package oracle

import (
	"cmp"
	_ "embed"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustc"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

//go:embed cargotest.rs.tmpl
var cargoTestText string

// CargoTest writes a counterexample as an integration test of the package in a folder. The case's source must have come from disk.
func CargoTest(speck *ir.Speck, c Case, packageFolder string) (string, error) {
	checks, err := RustTest(speck, c)
	if err != nil {
		return "", err
	}
	relative := func(from, to string) string {
		from, _ = filepath.Abs(from) // the candidate was read, so there is a working folder
		to, _ = filepath.Abs(to)
		path, _ := filepath.Rel(from, to)
		return path
	}
	s, root := newOutline(speck, c), c.Source.Root()
	folder := cmp.Or(c.Source.Folder(), filepath.Dir(root))
	file, anchor := root, ""
	if module := rustc.Module(c.File, s.site.Module); len(s.site.Module) > 0 {
		file, _ = c.Source.Origin(module.Last().Position().Line)
		if declaring, _ := c.Source.Origin(module.Position().Line); declaring == file { // an inline module
			anchor = "mod " + s.site.Module[len(s.site.Module)-1] + " {"
		}
	}
	fence := "#"
	for strings.Contains(checks, `"`+fence) {
		fence += "#"
	}
	var text strings.Builder
	err = template.Must(template.New("").Funcs(template.FuncMap{"quote": emit.Quote}).Parse(cargoTestText)).Execute(&text, struct {
		Checks, Fence, Folder, Root, File, Anchor string
		Flags                                     []string
		Dependencies                              map[string]string
	}{
		checks, fence, relative(packageFolder, folder), relative(folder, root), relative(folder, file), anchor,
		rustc.Flags(c.Source.Settings.In(cmp.Or(c.Result.Profile, rust.Dev))), c.Source.Dependencies(),
	})
	return text.String(), err
}
