package oracle

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// batchSize is how many candidates go into one program. Beyond it rustc gets no
// faster per candidate, and a second try after an error costs more.
const batchSize = 128

// subject is a candidate under one matching of its fields.
type subject struct {
	survey
	fields []string // nil where it is only to be compiled

	// What building it came to: a program, unless there is a complaint or a misfit.
	program   string
	slot      int
	complaint string // rustc's first error on the file alone
	misfit    string // its first error on the glue, when the file alone is fine
}

func (s *subject) runnable() bool { return s.program != "" && s.fields != nil }

// batch is the work on some subjects of one speck, in a folder of its own.
type batch struct {
	*Oracle
	speck    *ir.Speck
	scratch  string
	programs int
}

// withBatch builds some subjects and calls use while their programs exist.
func (o *Oracle) withBatch(ctx context.Context, speck *ir.Speck, subjects []*subject, use func(*batch) error) error {
	scratch, err := os.MkdirTemp(o.folder, "batch-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &batch{Oracle: o, speck: speck, scratch: scratch}
	var together []*subject
	for _, s := range subjects {
		if !s.needsOwnCrate() {
			together = append(together, s)
		} else if err := b.buildAlone(ctx, s); err != nil {
			return err
		}
	}
	for some := range slices.Chunk(together, batchSize) {
		if err := b.buildTogether(ctx, some); err != nil {
			return err
		}
	}
	return use(b)
}

// buildTogether compiles subjects as the modules of one program. Those that rustc
// blames are built alone; if it blames none, each half is tried.
func (b *batch) buildTogether(ctx context.Context, subjects []*subject) error {
	if len(subjects) == 0 {
		return nil
	}
	var rejection *Rejection
	if err := b.link(ctx, subjects, crateOf(subjects)); !errors.As(err, &rejection) {
		return err
	}
	var blameless []*subject
	for slot, s := range subjects {
		blames := func(line string) bool { return strings.HasPrefix(line, moduleName(slot)+".rs:") }
		if len(subjects) > 1 && !slices.ContainsFunc(rejection.Errors, blames) {
			blameless = append(blameless, s)
		} else if err := b.buildAlone(ctx, s); err != nil {
			return err
		}
	}
	if len(blameless) < len(subjects) {
		return b.buildTogether(ctx, blameless)
	}
	half := len(subjects) / 2
	if err := b.buildTogether(ctx, subjects[:half]); err != nil {
		return err
	}
	return b.buildTogether(ctx, subjects[half:])
}

// buildAlone asks about the file as it is, and then makes it the root of a program.
func (b *batch) buildAlone(ctx context.Context, s *subject) error {
	var rejection *Rejection
	err := b.typeCheck(ctx, s.file.Source())
	if errors.As(err, &rejection) {
		s.complaint = strings.TrimPrefix(rejection.Error(), candidateFile+":")
		return nil
	}
	if err != nil || s.fields == nil {
		return err
	}
	root := noMain + s.file.Source() + "\n" + s.wiring(s.pairings(s.fields)) + s.glue() + entryPoint("__drive")
	// The file has passed its own lints, which the glue need not.
	if err = b.link(ctx, []*subject{s}, map[string]string{rootFile: root}, "--cap-lints=allow"); errors.As(err, &rejection) {
		_, s.misfit, _ = strings.Cut(rejection.Error(), "error")
		s.misfit = "error" + s.misfit
		return nil
	}
	return err
}

const (
	rootFile = "main.rs"
	noMain   = "#![no_main] " // a candidate may have a main of its own
)

func moduleName(slot int) string { return fmt.Sprintf("candidate%d", slot) }

func entryPoint(drivers ...string) string {
	return `#[export_name = "main"] pub extern "C" fn __main() -> i32 { ::oracle::serve(&[` + strings.Join(drivers, ", ") + "]) }\n"
}

func (s *subject) glue() string {
	if s.readsClock() {
		return s.driver(s.fields) + standInClock("use ::oracle::CLOCK;")
	}
	return s.driver(s.fields)
}

// crateOf gives the files of a program that holds every subject as a module.
func crateOf(subjects []*subject) map[string]string {
	files, root := map[string]string{}, noMain
	typeModules := map[string]string{}
	drivers := make([]string, len(subjects))
	for slot, s := range subjects {
		name, text := moduleName(slot), s.file.Source()
		root += "mod " + name + ";\n"
		if drivers[slot] = "|_| {}"; s.fields == nil {
			files[name+".rs"] = text
			continue
		}
		pairings := s.pairings(s.fields)
		if shared, ok := s.shareTypes(pairings); ok {
			if typeModules[shared.module] == "" {
				typeModules[shared.module] = name + "_types"
				root += "mod " + name + "_types {\n" + shared.module + "}\n"
			}
			text = shared.rest + "\npub use crate::" + typeModules[shared.module] + "::{" + strings.Join(shared.names, ", ") + "};\n"
		} else {
			text += "\n" + s.wiring(pairings)
		}
		files[name+".rs"], drivers[slot] = text+s.glue(), name+"::__drive"
	}
	files[rootFile] = root + entryPoint(drivers...)
	return files
}

// link compiles some files into a program, which then serves the subjects.
func (b *batch) link(ctx context.Context, subjects []*subject, files map[string]string, options ...string) error {
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(b.scratch, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	b.programs++
	program := filepath.Join(b.scratch, fmt.Sprintf("program%d", b.programs))
	err := b.compile(ctx, b.scratch, []string{b.runtime()}, append(options,
		rootFile, "--crate-type=bin", "--extern=oracle="+b.runtime(), "-Cstrip=symbols", "-Cembed-bitcode=no", "-o", program)...)
	if err != nil {
		return err
	}
	for slot, s := range subjects {
		s.program, s.slot = program, slot
	}
	return nil
}
