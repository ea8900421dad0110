package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/lagrangia/lagrangia/corpus/evidence"
	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/reports"
)

type evidenceCommand struct {
	Store string `placeholder:"FILE" help:"The store: a SQLite file that falsify, verify or reduce has filled."`

	Hash  evidenceHash  `cmd:"" help:"Print the structural hash of each file."`
	Diff  evidenceDiff  `cmd:"" help:"How far apart are two files, and by which edits?"`
	Check evidenceCheck `cmd:"" help:"Is this file known to fail?"`
	List  evidenceList  `cmd:"" help:"What does the store hold?"`
	Merge evidenceMerge `cmd:"" help:"Join other stores into the store."`
}

func (evidenceCommand) Help() string {
	return `Verdicts are kept by the structure of the program, so one that comes back with other names, layout or comments is recognised.

Examples:

	lagrangia verify turnstile.speckdl attempt1.rs --store tried.db
	lagrangia evidence check turnstile.speckdl attempt2.rs --store tried.db
	lagrangia evidence diff attempt1.rs attempt2.rs`
}

// AfterApply is called by kong, and hands the flag down.
func (c *evidenceCommand) AfterApply() error {
	c.Check.store, c.List.store, c.Merge.store = c.Store, c.Store, c.Store
	return nil
}

// parseInput parses a file or a crate. With a syntax error it also gives the text as a file without a tree.
func parseInput(input harness.Input) (*rust.File, error) {
	if input.Err != nil {
		return nil, input.Err
	}
	file, err := rust.Parse([]byte(input.Text))
	if syntax, ok := errors.AsType[*rust.SyntaxError](err); ok {
		return syntax.Text, fmt.Errorf("%s:%w", input.Name, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", input.Name, err)
	}
	return file, nil
}

type evidenceHash struct {
	Files []string `arg:"" name:"file" help:"Rust files."`
}

func (evidenceHash) Help() string {
	return `The hash ignores layout, comments, the order of imports, and the names of locals, parameters, private helpers and fields. Text that is not Rust is hashed as text.

Examples:

	lagrangia evidence hash attempts/*.rs | sort | uniq --check-chars 32`
}

func (c *evidenceHash) run(ctx context.Context, env *environment) (ExitCode, error) {
	code := ExitOK
	var hashes reports.Hashes
	for _, path := range c.Files {
		row := reports.FileHash{File: path}
		file, err := parseInput(loadInput(ctx, path))
		if file == nil {
			env.note("%v", err)
			code, row.Error = ExitFault, err.Error()
		} else if row.Hash = structure.Of(file, nil).Hash; err != nil {
			env.warn("%v; it is hashed as text", err)
		}
		if hashes.Hashes = append(hashes.Hashes, row); ctx.Err() != nil {
			return ExitFault, ctx.Err()
		}
	}
	return code, env.answerWith(hashes, hashes.WriteText)
}

type evidenceDiff struct {
	From string `arg:"" name:"a" help:"A Rust file."`
	To   string `arg:"" name:"b" help:"Another."`
}

func (evidenceDiff) Help() string {
	return `Inserting or deleting a node of the syntax tree costs 1, and replacing one costs 2. What the hash ignores costs nothing.

Examples:

	lagrangia evidence diff turnstile_wrong.rs turnstile.rs`
}

func (c *evidenceDiff) run(ctx context.Context, env *environment) (ExitCode, error) {
	from, err := parseInput(loadInput(ctx, c.From))
	if err != nil {
		return ExitFault, err
	}
	to, err := parseInput(loadInput(ctx, c.To))
	if err != nil {
		return ExitFault, err
	}
	difference, err := structure.Diff(from, to)
	if err != nil {
		return ExitFault, err
	}
	diff := reports.TreeDiff{From: c.From, To: c.To, Difference: difference}
	return ExitOK, env.answer(diff, diff.Document)
}

type evidenceCheck struct {
	specArgument
	File           string `arg:"" help:"A Rust file that is meant to implement it."`
	candidateFlags `group:"Building and binding, as they were for verify:"`
	similarityFlags
	store string
}

func (evidenceCheck) Help() string {
	return `Exits 1, and says why, if the store knows the file to fail or the counterexample of a similar failure fails on it too. It asks the solver nothing and records nothing.

Examples:

	lagrangia evidence check turnstile.speckdl attempt.rs --store tried.db
	lagrangia evidence check turnstile.speckdl attempt.rs --store tried.db --tau 4`
}

func (c *evidenceCheck) run(ctx context.Context, env *environment) (ExitCode, error) {
	specks, err := c.load()
	if err != nil {
		return ExitFault, err
	}
	input := loadInput(ctx, c.File)
	override(&input.Settings.Edition, c.Edition)
	file, err := parseInput(input)
	if file == nil {
		return ExitFault, err
	} else if err != nil {
		env.warn("%v", err)
	}
	speck, err := c.implementedBy(file, specks)
	if err != nil {
		return ExitFault, fmt.Errorf("%s: %w", c.File, err)
	}
	store, err := openToRead(env, c.store)
	if err != nil {
		return ExitFault, err
	}
	defer store.Close()
	options, err := c.apply(verify.Options{Z3: env.z3})
	if err != nil {
		return ExitFault, err
	}
	options.Settings = input.Settings
	verifier, err := verify.New(speck, options)
	if err != nil {
		return ExitFault, err
	}
	defer verifier.Close()
	judge, err := evidence.NewJudge(store, speck, verifier, c.policy())
	if err != nil {
		return ExitFault, err
	}
	recollection := reports.Recollection{Path: c.File, Speck: speck, Radius: c.Tau}
	if recollection.Answer, err = judge.Check(ctx, file); err != nil {
		return ExitFault, err
	}
	if recollection.Answer, err = judge.Confirm(ctx, input, recollection.Answer); err != nil {
		return ExitFault, err
	}
	recollection.Result = input.Locate(recollection.Result)
	code := ExitOK
	if recollection.Discard() {
		code = ExitFinding
	}
	return code, env.answer(recollection, recollection.Document)
}

type evidenceList struct {
	Limit *uint `placeholder:"N" help:"Show the first N entries (default: 50, or with --json all)."`
	store string
}

func (evidenceList) Help() string {
	return `Counts the verdicts for each spec, then shows entries in the order of their keys.

Examples:

	lagrangia evidence list --store tried.db`
}

func (c *evidenceList) run(ctx context.Context, env *environment) (ExitCode, error) {
	store, err := openToRead(env, c.store)
	if err != nil {
		return ExitFault, err
	}
	defer store.Close()
	limit := uint(50)
	if env.json {
		limit = ^uint(0)
	}
	override(&limit, c.Limit)
	listing := reports.Listing{Specs: []reports.SpecTally{}, Entries: []evidence.Entry{}}
	for entry, err := range store.All() {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return ExitFault, err
		}
		listing.Add(entry, uint(listing.Count) < limit)
	}
	return ExitOK, env.answer(listing, listing.Document)
}

type evidenceMerge struct {
	Sources []string `arg:"" name:"source" help:"The stores to take entries from. They stay as they are."`
	store   string
}

func (evidenceMerge) Help() string {
	return `The store is made if need be. The result does not depend on the order of the sources, nor on how often one is merged.

Examples:

	lagrangia evidence merge monday.db tuesday.db --store all.db`
}

func (c *evidenceMerge) run(ctx context.Context, env *environment) (ExitCode, error) {
	if c.store == "" {
		return ExitFault, errors.New("--store must name the store to merge into")
	}
	entries, err := evidence.MergeFiles(ctx, c.store, c.Sources)
	if err != nil {
		return ExitFault, err
	}
	merger := reports.Merger{Store: c.store}
	for i, path := range c.Sources {
		merger.Sources = append(merger.Sources, reports.MergedStore{File: path, Entries: entries[i]})
	}
	return ExitOK, env.answer(merger, merger.Document)
}
