package falsify

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// LoadPools reads the .rs files in each folder of a folder.
func LoadPools(dir string) ([]SourceFile, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []SourceFile
	for _, entry := range entries {
		if isHidden(entry) {
			continue
		}
		folder := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(folder); err != nil {
			return nil, err
		} else if !info.IsDir() {
			continue
		}
		pool, err := LoadPool(folder)
		if err != nil && !errors.Is(err, errNoRustFile) {
			return nil, err
		}
		files = append(files, pool...)
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no folder with .rs files; for the files of one spec, use --pool", dir)
	}
	return files, nil
}

func (f SourceFile) folder() string { return filepath.Base(filepath.Dir(f.Path)) }

// looseName makes TokenBucket, token_bucket and token-bucket one name.
func looseName(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
}

// folderOf gives the files of Pools that belong to a spec: those in a folder named
// like its speck or else, if it has its file to itself, like that file.
func (s Settings) folderOf(index int, speck string) []SourceFile {
	named := func(name string) []SourceFile {
		return where(s.Pools, func(f SourceFile) bool { return looseName(f.folder()) == looseName(name) })
	}
	if index < len(s.Given) {
		stem := func(f SourceFile) string { return strings.TrimSuffix(filepath.Base(f.Path), filepath.Ext(f.Path)) }
		own := stem(s.Given[index])
		if files := named(own); len(files) > 0 && len(where(s.Given, func(f SourceFile) bool { return stem(f) == own })) == 1 {
			return files
		}
	}
	return named(speck)
}

// strayFolders names the folders of Pools that belong to no spec of the run, and says whether all are such.
func (s Settings) strayFolders() (stray []string, all bool) {
	folders := slices.Compact(each(s.Pools, SourceFile.folder))
	stray = slices.Clone(folders)
	s.OpenEnded, s.Generated = false, 0
	for index := 0; len(stray) > 0 && index < s.Count(); index++ {
		if speck, _, err := s.spec(index); err == nil {
			used := each(s.folderOf(index, speck.Name), SourceFile.folder)
			stray = where(stray, func(folder string) bool { return !slices.Contains(used, folder) })
		}
	}
	return stray, len(stray) == len(folders)
}

func (s Settings) checkPools() error {
	if len(s.Pools) == 0 {
		return nil
	}
	if len(s.Pool) > 0 || s.OpenEnded {
		return errors.New("goes with neither --pool nor --budget")
	}
	stray, all := s.strayFolders()
	return unless(!all, "has no folder that is named like a spec of the run, only "+join(stray, ", "))
}

// hasOwn reports whether the arm given has a source of candidates.
func (s Settings) hasOwn() bool { return len(s.Pool)+len(s.Pools) > 0 || s.Answers != "" }

// gatherOwn takes in the spec's own candidates from wherever the run has them, or says why the spec is left out.
func (s *examination) gatherOwn() (leftOut string, err error) {
	switch {
	case len(s.Pools) > 0:
		if s.Pool = s.folderOf(s.result.Index, s.speck.Name); len(s.Pool) == 0 {
			return "--pools has no candidates for it", nil
		}
	case len(s.Pool) == 0 && slices.ContainsFunc(s.cells, func(c cell) bool { return slices.Contains(c.arms(), GivenPool) }):
		var failure string
		if s.Pool, failure = s.propose(poolSize, nil); failure != "" {
			return "the proposer failed: " + failure, nil
		} else if len(s.Pool) == 0 {
			return "the proposer has no candidates for it", nil
		}
	default:
		return "", s.readOwn()
	}
	if err = s.readOwn(); errors.Is(err, errNoValidMember) {
		// The candidates still count, or a generator would gain by failing altogether.
		s.result.Own = &OwnPool{Candidates: len(s.Pool), Invalid: len(s.Pool)}
		return err.Error(), nil
	}
	return "", err
}
