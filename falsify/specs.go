package falsify

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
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

// LoadPool reads the .rs files of a folder, in the order of their names.
func LoadPool(dir string) ([]SourceFile, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var pool []SourceFile
	for _, entry := range entries {
		if entry.IsDir() || filepath.Ext(entry.Name()) != ".rs" {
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

var (
	scalarCorpus = sync.OnceValues(func() ([]corpus.Spec, error) { return corpus.Specs(corpus.Scalar) })
	fullCorpus   = sync.OnceValues(func() ([]corpus.Spec, error) { return corpus.Specs(corpus.Full) })
)

func (c Corpus) specs() ([]corpus.Spec, error) {
	switch c {
	case ScalarCorpus:
		return scalarCorpus()
	case FullCorpus:
		return fullCorpus()
	case NoCorpus:
		return nil, nil
	default:
		return nil, fmt.Errorf("there is no corpus %q", c)
	}
}

// generatedSize is the number of actions of the n-th generated spec. Sizes go round from 2
// to 12, and one spec in ten is larger: dominance is only put to the test by right
// candidates that are over 100 lines longer than gutted ones.
func generatedSize(n int) int {
	if n%10 == 5 {
		return []int{24, 16, 20, 18, 22, 14}[n/10%6]
	}
	return 2 + n%11
}

// spec gives the spec of an index.
func (s Settings) spec(index int) (*ir.Speck, Origin, error) {
	if index < 0 || index >= s.Count() {
		return nil, "", fmt.Errorf("the run has no spec %d", index)
	}
	if index < len(s.Given) {
		speck, err := s.Given[index].speck()
		return speck, FromUser, err
	}
	embedded, err := s.Corpus.specs()
	if err != nil {
		return nil, "", err
	}
	if index -= len(s.Given); index < len(embedded) {
		return embedded[index].Speck, FromCorpus, nil
	}
	index -= len(embedded)
	size := generators.SpecSize{Actions: generatedSize(index), Collections: s.Corpus == FullCorpus && index%2 == 1}
	speck := *generators.Spec(size).Example(int(chanceOf(s.Seed).of("specs").at(index).number() >> 33))
	speck.Name = fmt.Sprintf("Generated%d", index)
	return &speck, FromGenerator, nil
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
