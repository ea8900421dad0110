package generators_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/rust"
)

func ofKind(moves generators.Moves, kind string) generators.Moves {
	return moves.Filter(func(k generators.MoveKind) bool { return k.String() == kind })
}

func ids(moves generators.Moves) []rust.ID {
	var all []rust.ID
	for _, file := range built(moves) {
		all = append(all, file.ID())
	}
	return all
}

// walk visits the files along a seeded random walk.
func walk(s subject, steps int, visit func(*rust.File, generators.Moves)) {
	file, random := s.file, randomFrom(3)
	for range steps {
		moves := s.editor.Neighbours(file)
		visit(file, moves)
		file = moves.At(random.IntN(moves.Len()))
	}
}

func TestNeighboursAreDistinctAndReadBackAsTheyAre(t *testing.T) {
	for _, s := range append(references(t), kiln(t).withFile(t, "testdata/kiln_padded.rs")) {
		walk(s, 12, func(file *rust.File, moves generators.Moves) {
			seen := map[rust.ID]string{file.ID(): "no move"}
			for i, neighbour := range built(moves) {
				if other, repeated := seen[neighbour.ID()]; repeated {
					t.Fatalf("%v gives the same as %s:\n%s", moves.Kind(i), other, diff(file, neighbour))
				}
				seen[neighbour.ID()] = moves.Kind(i).String()
				if i%16 == 0 && !must(rust.Parse([]byte(neighbour.Source())))(t).Root().Equal(neighbour.Root()) {
					t.Fatalf("%v gives a tree that its text does not:\n%s", moves.Kind(i), diff(file, neighbour))
				}
			}
		})
	}
}

func TestNeighboursDoNotDependOnTheCache(t *testing.T) {
	for _, s := range []subject{kiln(t), pantry(t), kiln(t).withFile(t, "testdata/kiln_padded.rs")} {
		walk(s, 30, func(file *rust.File, moves generators.Moves) {
			if !slices.Equal(ids(moves), ids(must(generators.NewEditor(s.speck))(t).Neighbours(file))) {
				t.Fatalf("a new editor has other moves for\n%s", file.Source())
			}
		})
	}
}

func TestMoveLeavesOtherMethodsShared(t *testing.T) {
	s := kiln(t)
	for _, neighbour := range built(ofKind(s.editor.Neighbours(s.file), "change-operator")) {
		copied := 0
		for i, method := range neighbour.Root().Last().Last().Children() {
			if method != s.file.Root().Last().Last().Child(i) {
				copied++
			}
		}
		if copied != 1 {
			t.Fatalf("%d methods were copied", copied)
		}
	}
}

// TestMovesOnPaddedRust looks for a move of a kind after which one text is gone and another has come.
func TestMovesOnPaddedRust(t *testing.T) {
	s := kiln(t).withFile(t, "testdata/kiln_padded.rs")
	moves := s.editor.Neighbours(s.file)
	for _, c := range []struct{ kind, gone, come string }{
		{"remove-item", "NEVER_READ", ""},
		{"remove-item", "Ledger", ""},
		{"remove-item", "pong", ""},
		{"remove-item", "Display", ""},
		{"remove-item", "Haunted", ""},
		{"remove-item", "fn pots", ""},
		{"remove-field", "diary", ""},
		{"remove-attribute", "#![allow", ""},
		{"remove-attribute", "#[derive(Debug, Clone)]", ""},
		{"remove-redundant-assignment", "self.heat = self.heat;", ""},
		{"drop-local", "scratch", ""},
		{"drop-guard", "1000", ""},
		{"drop-statement", "77", ""},
		{"drop-statement", "SPARE", ""},
		{"merge-guards", "if self.pots > 1000", "self.pots || self.pots > 1000"},
		{"merge-impls", "}\n\nimpl KilnMachine {\n    pub fn load", ""},
		{"inline-helper", "is_at", "ensure(self.stage == Stage::Cold)?"},
		{"inline-helper", "empty", "half;\n            self.pots = 0;"},
		{"inline-local", "half", "self.fired += self.pots / 2;"},
		{"shorten", "self.pots + count", "self.pots += count;"},
		{"shorten", "return Ok(self.pots)", "    Ok(self.pots)"},
		{"shorten", "if holds {", "if !holds {"},
		{"insert-phrase", "", "if self.locked {\n            return Err(Fault::Busy);"},
		{"rename-field", "self.fired ", "self.fired_v2 += half"},
	} {
		found := slices.ContainsFunc(built(ofKind(moves, c.kind)), func(file *rust.File) bool {
			return (c.gone == "" || !strings.Contains(file.Source(), c.gone)) && strings.Contains(file.Source(), c.come)
		})
		if !found || !strings.Contains(s.file.Source(), c.gone) {
			t.Errorf("no %s takes %q away and brings %q", c.kind, c.gone, c.come)
		}
	}
}

func TestNoMoveRestoresAGuttedMethod(t *testing.T) {
	s, table := kiln(t), generators.Mutations()
	for _, gutted := range built(s.editor.Sites(table[len(table)-1], s.file)) {
		if slices.Contains(ids(s.editor.Neighbours(gutted)), s.file.ID()) {
			t.Errorf("one move undoes\n%s", diff(s.file, gutted))
		}
	}
}

func TestMovesDoNotDependOnTheNameOfTheMachine(t *testing.T) {
	for _, s := range []subject{kiln(t), pantry(t)} {
		kinds := func(source string) map[generators.MoveKind]int {
			counts, moves := map[generators.MoveKind]int{}, s.editor.Neighbours(must(rust.Parse([]byte(source)))(t))
			for i := range moves.Len() {
				counts[moves.Kind(i)]++
			}
			return counts
		}
		const other = "struct Probe;\nimpl Probe {\n    fn read(&self) {}\n}\n"
		walk(s, 10, func(file *rust.File, _ generators.Moves) {
			source := other + file.Source()
			if usual, got := kinds(source), kinds(strings.ReplaceAll(source, s.speck.MachineName(), "Device")); !maps.Equal(got, usual) {
				t.Fatalf("got the moves %v, want %v, for\n%s", got, usual, source)
			}
		})
	}
}

func TestFileWithoutAMachineHasFewMoves(t *testing.T) {
	s := kiln(t)
	for source, want := range map[string]int{
		"":                                      0,
		"struct KilnMachine; impl KilnMachine;": 3, // the empty block goes, or one of two types comes
	} {
		file := must(rust.Parse([]byte(source)))(t)
		if got := len(built(s.editor.Neighbours(file))); got != want {
			t.Errorf("%q has %d moves, want %d", source, got, want)
		}
	}
}

func TestManualListsEveryMutationAndMove(t *testing.T) {
	manual := string(must(os.ReadFile("../docs/mutations.md"))(t))
	var rows []string
	for _, m := range generators.Mutations() {
		rows = append(rows, "| `"+m.Name+"` | "+string(m.Hint)+" | "+m.Description+" |")
	}
	for _, k := range generators.MoveKinds() {
		rows = append(rows, "| `"+k.String()+"` | "+k.Description()+" |")
	}
	for _, row := range rows {
		if row = strings.ReplaceAll(row, "||", `\|\|`); !strings.Contains(manual, row) {
			t.Errorf("docs/mutations.md lacks the row\n%s", row)
		}
	}
}

// FuzzNeighbours checks that any Rust at all, right or wrong, can be edited without a panic.
func FuzzNeighbours(f *testing.F) {
	s := kiln(f)
	f.Add(s.file.Source())
	f.Add(pantry(f).file.Source())
	f.Add(string(must(os.ReadFile("testdata/kiln_padded.rs"))(f)))
	f.Add(string(must(os.ReadFile("../harness/rust/testdata/formatted.rs"))(f)))
	f.Fuzz(func(t *testing.T, source string) {
		if file, err := rust.Parse([]byte(source)); err == nil {
			for _, neighbour := range append(built(s.editor.Neighbours(file)), s.editor.Mutant(file, randomFrom(1)).File) {
				if neighbour.Metrics().Nodes == 0 {
					t.Error("a neighbour has no tree")
				}
			}
		}
	})
}
