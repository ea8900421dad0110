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
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustc"
)

// batchSize is how many candidates go into one program. Beyond it rustc gets no
// faster per candidate, and a second try after an error costs more.
const batchSize = 128

// subject is a candidate in one build.
type subject struct {
	outline
	build  rust.Build
	places [][]string // see [outline.places]; nil where it is only to be compiled

	// What building it came to: a program, unless there is a complaint or a misfit.
	program   string
	slot      int
	complaint string // rustc's first error on the file alone
	misfit    string // why it cannot be called, when the file alone is fine
	description
}

func (s *subject) runnable() bool { return s.program != "" && s.places != nil && s.misfit == "" }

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
	alone := func(s *subject) error { return b.buildAlone(ctx, s) }
	link := func(some []*subject) error { return b.link(ctx, some, crateOf(some)) }
	together := map[string][]*subject{} // by rustc's flags
	for _, s := range subjects {
		if flags := strings.Join(rustc.Flags(s.build), " "); !s.needsOwnCrate() {
			together[flags] = append(together[flags], s)
		} else if err := alone(s); err != nil {
			return err
		}
	}
	for _, alike := range together {
		for some := range slices.Chunk(alike, batchSize) {
			if err := rustc.CompileBatch(some, alone, link); err != nil {
				return err
			}
		}
	}
	if err := b.describe(ctx, subjects); err != nil {
		return err
	}
	return use(b)
}

func (s *subject) profile() rust.Profile {
	if s.build.Release {
		return rust.Release
	}
	return rust.Dev
}

// buildAlone asks about the file as it is, and then makes it the root of a program.
func (b *batch) buildAlone(ctx context.Context, s *subject) error {
	opinions, err := rustc.Check(ctx, []rustc.Question{{Source: s.source, Profile: s.profile()}}, 1)
	if err != nil {
		return err
	}
	if opinions[0].Answer != rustc.Accepted {
		s.complaint = opinions[0].String()
	}
	if s.complaint != "" || s.places == nil {
		return nil
	}
	added := rustc.AsItems(s.binding.Adapter) + s.driver(s.places) + "::oracle::entry!(__drive);\n"
	insertions := []rustc.Insertion{{Items: "extern crate oracle;\n" + s.clock()}, {Module: s.site.Module, Items: rustc.IncludeAdded}}
	for _, w := range s.wire(s.places) {
		if w.inAdapter {
			added += w.impls
		} else {
			insertions = append(insertions, rustc.Insertion{Module: w.module, Items: w.impls})
		}
	}
	// The file has passed its own lints, which the glue need not.
	job := rustc.Job{Root: noMain + rustc.Insert(s.source.Text, s.file, insertions...), Files: map[string]string{rustc.AddedFile: added}, Args: []string{"--cap-lints=allow"}}
	if job.Links, err = s.source.Links(ctx, b.compiler, s.build); err == nil {
		err = b.link(ctx, []*subject{s}, job)
	}
	if rejection, ok := errors.AsType[*rustc.Rejection](err); ok {
		s.misfit, err = rejection.Errors[0].Message, nil
	}
	return err
}

const noMain = "#![no_main] "

func (s *subject) clock() string {
	if s.readsClock() {
		return standInClock("use ::oracle::CLOCK;")
	}
	return ""
}

// crateOf gives a program that holds every subject as a module.
func crateOf(subjects []*subject) rustc.Job {
	job := rustc.Job{Root: noMain, Files: map[string]string{}}
	typeModules := map[string]string{}
	drivers := make([]string, len(subjects))
	for slot, s := range subjects {
		name, text := rustc.BatchModule(slot), s.source.Text
		job.Root += "mod " + name + ";\n"
		if drivers[slot] = "|_| {}"; s.places == nil {
			job.Files[name+".rs"] = text
			continue
		}
		wired := s.wire(s.places)
		if shared, ok := s.shareTypes(wired); ok {
			if typeModules[shared.module] == "" {
				typeModules[shared.module] = name + "_types"
				job.Root += "mod " + name + "_types {\n" + shared.module + "}\n"
			}
			text = shared.rest + "\npub use crate::" + typeModules[shared.module] + "::{" + strings.Join(shared.names, ", ") + "};\n"
		} else {
			insertions := lists.Map(wired, func(w wiring) rustc.Insertion { return rustc.Insertion{Module: w.module, Items: w.impls} })
			text = rustc.Insert(s.source.Text, s.file, insertions...)
		}
		job.Files[name+".rs"], drivers[slot] = text+s.driver(s.places)+s.clock(), name+"::__drive"
	}
	job.Root += "::oracle::entry!(" + strings.Join(drivers, ", ") + ");\n"
	return job
}

// link compiles a program, which then serves the subjects.
func (b *batch) link(ctx context.Context, subjects []*subject, job rustc.Job) error {
	b.programs++
	name := fmt.Sprint("program", b.programs)
	job.Folder, job.Build = b.scratch, subjects[0].build
	job.Links.ReadOnly = append(slices.Clip(job.Links.ReadOnly), b.runtime())
	job.Args = append(job.Args, "--crate-type=bin", "--crate-name="+name, "--extern=oracle="+b.runtime(), "-Cstrip=symbols", "-Cembed-bitcode=no")
	if err := b.compiler.Compile(ctx, job); err != nil {
		return err
	}
	for slot, s := range subjects {
		s.program, s.slot = filepath.Join(b.scratch, name), slot
	}
	return nil
}
