package falsify

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/specgen"
)

// LoadSpecs reads spec files with their imports, and gives each speck a text of its own.
func LoadSpecs(paths ...string) ([]SourceFile, error) {
	var specs []SourceFile
	for _, path := range paths {
		specks, err := speckdl.Load(path)
		if err != nil {
			return nil, err
		}
		if len(specks) == 0 {
			return nil, fmt.Errorf("%s holds no speck", path)
		}
		for _, speck := range specks {
			specs = append(specs, SourceFile{Path: path, Source: speckdl.Print(speck)})
		}
	}
	return specs, nil
}

// LoadFile reads a Rust file, or a study.
func LoadFile(path string) (SourceFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return SourceFile{}, err
	}
	defer file.Close()
	source, err := io.ReadAll(io.LimitReader(file, rust.MaxFileSize+1)) // enough for the parser to refuse it
	return SourceFile{Path: path, Source: string(source)}, err
}

var errNoRustFile = errors.New("holds no .rs file")

// isHidden tells the files that editors and systems leave beside the user's, such as ._a.rs and .git.
func isHidden(entry os.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }

// LoadPool reads the .rs files of a folder that are not hidden, in the order of their names.
func LoadPool(dir string) ([]SourceFile, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var pool []SourceFile
	for _, entry := range entries {
		if entry.IsDir() || isHidden(entry) || !strings.EqualFold(filepath.Ext(entry.Name()), ".rs") {
			continue
		}
		file, err := LoadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		pool = append(pool, file)
	}
	if len(pool) == 0 {
		return nil, fmt.Errorf("%s %w", dir, errNoRustFile)
	}
	return pool, nil
}

var corpora = map[Corpus]func() ([]corpus.Spec, error){
	ScalarCorpus: parsedOnce(corpus.Scalar), FullCorpus: parsedOnce(corpus.Full), ProtocolsCorpus: parsedOnce(corpus.Protocols),
}

func parsedOnce(selection corpus.Selection) func() ([]corpus.Spec, error) {
	return sync.OnceValues(func() ([]corpus.Spec, error) {
		specs, err := corpus.Specs(selection)
		// Its mutants are so slow to decide that a few trials take longer than those of all other specs.
		return slices.DeleteFunc(specs, func(spec corpus.Spec) bool { return spec.Name == "Paxos" }), err
	})
}

// embedded gives the run's part of the corpus. One that is misnamed has no specs, and [Settings.Validate] refuses it.
func (s Settings) embedded() ([]corpus.Spec, error) {
	if specs := corpora[s.Corpus]; specs != nil {
		return specs()
	}
	return nil, nil
}

// spec gives the spec of an index. The invariants of a generated one are still conjectures.
func (s Settings) spec(index int) (*ir.Speck, Origin, error) {
	if index < 0 || index >= s.Count() {
		return nil, "", fmt.Errorf("the run has no spec %d", index)
	}
	if index < len(s.Given) {
		speck, err := s.Given[index].speck()
		return speck, FromUser, err
	}
	embedded, err := s.embedded()
	if err != nil {
		return nil, "", err
	}
	if index -= len(s.Given); index < len(embedded) {
		return embedded[index].Speck, FromCorpus, nil
	}
	index -= len(embedded)
	speck := specgen.Draft(s.shapeOf(index), s.Seed, index)
	speck.Name = fmt.Sprintf("Generated%d", index)
	return speck, FromGenerator, nil
}

func (f SourceFile) speck() (*ir.Speck, error) {
	specks, err := speckdl.Parse(f.Path, []byte(f.Source))
	if err != nil {
		return nil, err
	}
	if len(specks) != 1 {
		return nil, fmt.Errorf("%s holds %d specks, not one", f.Path, len(specks))
	}
	return specks[0], nil
}

// candidate parses a Rust file and gives it the one formatter's layout, which all its neighbours will have.
func (f SourceFile) candidate() (*rust.File, error) {
	file, err := rust.Parse([]byte(f.Source))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return file.Formatted(), nil
}
