package evidence

import (
	"bufio"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// clashing draws entries from few keys, so that stores disagree often.
var clashing = rapid.Custom(func(t *rapid.T) Entry {
	small := rapid.IntRange(0, 2)
	e := Entry{Key: Key{
		Hash:      structure.Hash{byte(small.Draw(t, "hash"))},
		Matchings: rapid.SampledFrom([]string{"", "[[0]]"}).Draw(t, "matchings"), Searching: rapid.Bool().Draw(t, "searching"),
	}}
	e.Verdict = rapid.SampledFrom([]verify.Verdict{verify.Counterexample, verify.Proved, verify.Invalid}).Draw(t, "verdict")
	if e.Verdict == verify.Counterexample {
		e.Depth, e.AtLeast = small.Draw(t, "depth"), rapid.Bool().Draw(t, "at least")
		e.Calls = []ir.Call{{Action: "Sell", Args: []ir.Value{ir.NatValue(uint64(small.Draw(t, "argument")))}}}
	}
	if e.Failed() {
		e.Tree = Tree{structure.Encoding{1 + e.Hash[0], 0xFF}, 1}
	}
	return e
})

func TestMergeIsACommutativeIdempotentMonoid(t *testing.T) {
	dir, files := t.TempDir(), 0
	rapid.Check(t, func(t *rapid.T) {
		draw := func() *Store {
			store := NewStore()
			record(t, store, rapid.SliceOf(clashing).Draw(t, "entries")...)
			return store
		}
		into := func(sum *Store, stores ...*Store) *Store {
			for _, store := range stores {
				must(sum.Merge(store))(t)
			}
			return sum
		}
		merged := func(stores ...*Store) *Store { return into(NewStore(), stores...) }
		a, b, c := draw(), draw(), draw()
		files++
		file := must(Open(filepath.Join(dir, strconv.Itoa(files))))(t)
		defer file.Close()
		for law, sides := range map[string][2]*Store{
			"identity": {merged(NewStore(), a), a}, "idempotence": {merged(a, a), a}, "commutativity": {merged(a, b), merged(b, a)},
			"associativity":     {merged(merged(a, b), c), merged(a, merged(b, c))},
			"a file is a store": {into(file, c, a, file, b, a), merged(a, b, c)},
		} {
			if diff := cmp.Diff(contents(t, sides[0]), contents(t, sides[1])); diff != "" {
				t.Fatal(law, diff)
			}
		}
	})
}

// With these in its environment the test program is a writer.
const writerStore, writerName = "EVIDENCE_TEST_STORE", "EVIDENCE_TEST_WRITER"

// writeForever prints the name of each entry that it has committed.
func writeForever(path, name string) {
	store, err := Open(path)
	for i := 0; err == nil; i++ {
		label := fmt.Sprint(name, "-", i)
		entry := Entry{Key{Hash: structure.Sum([]byte(label))}, Finding{Verdict: verify.Invalid}, Tree{structure.Encoding(label), 1}}
		if err = store.Record(entry); err == nil {
			_, err = fmt.Println(label)
		}
	}
	fmt.Fprintln(os.Stderr, err)
	os.Exit(1)
}

func TestKilledWritersLoseNothingCommitted(t *testing.T) {
	const writers = 3
	path := filepath.Join(t.TempDir(), "shared?#%.db")
	var committed []string
	for round := range 3 {
		reports := make(chan []string, writers)
		for writer := range writers {
			command := exec.CommandContext(t.Context(), os.Args[0])
			command.Env = append(os.Environ(), writerStore+"="+path, fmt.Sprint(writerName, "=", round, ".", writer))
			command.Stderr = os.Stderr
			lines := bufio.NewScanner(must(command.StdoutPipe())(t))
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			go func() {
				var labels []string
				for lines.Scan() {
					if labels = append(labels, lines.Text()); len(labels) == 1+17*writer+5*round {
						_ = command.Process.Kill()
					}
				}
				if err := command.Wait(); command.ProcessState.Exited() {
					t.Errorf("a writer ended by itself: %v", err)
				}
				reports <- labels
			}()
		}
		for range writers {
			committed = append(committed, <-reports...)
		}
	}
	held := map[string]bool{}
	for _, entry := range contents(t, open(t, path)) {
		held[string(entry.Tree.Encoding)] = true
	}
	if lost := slices.DeleteFunc(committed, func(label string) bool { return held[label] }); len(lost) > 0 || len(held) == 0 {
		t.Errorf("%d entries are held, and these are lost: %v", len(held), lost)
	}
}

func execute(t *testing.T, path, statements string) {
	db := must(sql.Open("sqlite", path))(t)
	defer db.Close()
	must(db.Exec(statements))(t)
}

func write(t *testing.T, path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	for name, test := range map[string]struct {
		make func(path string)
		want error
	}{
		"text":     {func(path string) { write(t, path, strings.Repeat("notes\n", 100)) }, ErrNotAStore},
		"one byte": {func(path string) { write(t, path, "S") }, ErrNotAStore},
		"database": {func(path string) { execute(t, path, "PRAGMA journal_mode = WAL; CREATE TABLE entries (x)") }, ErrNotAStore},
		"newer": {func(path string) {
			write(t, path, read(t, formatOne))
			execute(t, path, fmt.Sprint("PRAGMA user_version = ", Format+1))
		}, ErrNewer},
	} {
		path := filepath.Join(t.TempDir(), "file")
		test.make(path)
		before := read(t, path)
		if _, err := Open(path); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v", name, err)
		}
		if read(t, path) != before || len(must(os.ReadDir(filepath.Dir(path)))(t)) != 1 {
			t.Errorf("%s: the file or its folder has changed", name)
		}
	}
}

// formatOne was written by format 1, and is never made again: verify gave it a proof, a counterexample and a syntax error.
const formatOne = "testdata/format1.db"

func TestOldFilesAreMigrated(t *testing.T) {
	if len(migrations) != Format {
		t.Fatalf("%d migrations lead to format %d", len(migrations), Format)
	}
	path := filepath.Join(t.TempDir(), "old.db")
	write(t, path, read(t, formatOne))
	before := read(t, path)
	if _, err := openFile(path, append(slices.Clone(migrations), "DELETE FROM entries; not SQL")); err == nil || read(t, path) != before {
		t.Fatalf("a migration that fails must change nothing: %v", err)
	}
	for _, steps := range [][]string{migrations, append(slices.Clone(migrations), "ALTER TABLE entries ADD COLUMN note TEXT")} {
		store := &Store{file: must(openFile(path, steps))(t), memory: newMemory()}
		var got []string
		for _, e := range contents(t, store) {
			got = append(got, fmt.Sprint(e.Verdict, " ", len(e.Calls), " ", len(e.Tree.Encoding) > 0))
		}
		if slices.Sort(got); !slices.Equal(got, []string{"COUNTEREXAMPLE 2 true", "INVALID 0 false", "PROVED 0 false"}) {
			t.Errorf("format %d holds %q", len(steps), got)
		}
		if err := store.Close(); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := Open(path); !errors.Is(err, ErrNewer) {
		t.Errorf("after a further migration: %v", err)
	}
}
