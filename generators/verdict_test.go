package generators_test

import (
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

func (s subject) verifier(t *testing.T) *verify.Verifier {
	t.Helper()
	verifier := must(verify.New(s.speck, verify.Options{Searching: true, Profile: rust.Dev}))(t)
	t.Cleanup(verifier.Close)
	return verifier
}

func TestMutantsAndNeighboursAreCandidates(t *testing.T) {
	for _, s := range references(t) {
		t.Run(s.name, func(t *testing.T) {
			verifier, random := s.verifier(t), randomFrom(6)
			files := built(s.editor.Neighbours(s.file))
			for range 100 {
				files = append(files, s.editor.Mutant(s.file, random).File)
			}
			walk(s, 50, func(file *rust.File, _ generators.Moves) { files = append(files, file) })
			for _, file := range files {
				if !verifier.Valid(file) {
					t.Fatalf("%s\n%s", must(verifier.Judge(t.Context(), file))(t).Reason, diff(s.file, file))
				}
			}
		})
	}
}

func TestPreservingMutationsKeepTheProof(t *testing.T) {
	for _, s := range references(t) {
		t.Run(s.name, func(t *testing.T) {
			verifier := s.verifier(t)
			for _, m := range generators.Mutations() {
				if m.Hint != generators.Preserving {
					continue
				}
				for _, file := range built(s.editor.Sites(m, s.file)) {
					if result := must(verifier.Judge(t.Context(), file))(t); result.Verdict != verify.Proved {
						t.Fatalf("%s gives %v: %s\n%s", m.Name, result.Verdict, result.Reason, diff(s.file, file))
					}
				}
			}
		})
	}
}

// TestMovesRemoveAllPadding takes any move that saves a line and keeps the proof, until there is none.
func TestMovesRemoveAllPadding(t *testing.T) {
	s := kiln(t).withFile(t, "testdata/kiln_padded.rs")
	verifier, file := s.verifier(t), s.file
	for shortened := true; shortened; {
		shortened = false
		for _, neighbour := range built(s.editor.Neighbours(file)) {
			if neighbour.Metrics().Lines < file.Metrics().Lines && must(verifier.Distance(t.Context(), neighbour, 0))(t) == 0 {
				file, shortened = neighbour, true
				break
			}
		}
	}
	for _, padding := range strings.Fields("allow use CAPACITY NEVER_READ SPARE Display Haunted Ledger ping is_at empty diary scratch 1000 77 #[derive(Debug)]") {
		if strings.Contains(file.Source(), padding) {
			t.Errorf("%s is still there", padding)
		}
	}
	if t.Failed() || testing.Verbose() {
		t.Log(file.Source())
	}
}
