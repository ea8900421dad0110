package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"

	"github.com/lagrangia/lagrangia/corpus/evidence"
	"github.com/lagrangia/lagrangia/harness"
)

// folderStore is the name of a store that lies in a run's folder.
const folderStore = "evidence.db"

// storeFlags belong to every command that can use what was found before.
type storeFlags struct {
	Store string `xor:"store" placeholder:"FILE" help:"Keep verdicts in this SQLite file, and use those that it holds."`
	similarityFlags
}

type similarityFlags struct {
	RejectSimilar bool `help:"Turn away whatever lies near a known failure, unjudged. This loses right candidates."`
	Tau           int  `default:"2" placeholder:"N" help:"Failures within this tree edit distance are near (default 2)."`
}

func (f similarityFlags) policy() evidence.Policy {
	return evidence.Policy{Radius: f.Tau, RejectSimilar: f.RejectSimilar}
}

// withStore does some work with the wrapper that the flags ask for. Without any it
// is nil: a verifier remembers each method that it has judged, which is quicker than
// a store in memory. Work that prints traces wants the store isolated.
func (f storeFlags) withStore(isolated bool, work func(harness.Wrapper) error) error {
	if err := f.policy().Validate(); err != nil {
		return err
	}
	switch {
	case f.Store == "" && f.RejectSimilar:
		return work(evidence.Wrapper(nil, f.policy()))
	case f.Store == "":
		return work(nil)
	}
	store, err := evidence.Open(f.Store)
	if err != nil {
		return err
	}
	if isolated && !f.RejectSimilar {
		store.Isolate()
	}
	err = work(evidence.Wrapper(store, f.policy()))
	return cmp.Or(store.Close(), err)
}

// openToRead makes no file. Before the first verdict there is none, and nothing is known.
func openToRead(env *environment, path string) (*evidence.Store, error) {
	if path == "" {
		env.warn("without --store nothing is known")
		return evidence.NewStore(), nil
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		env.warn("there is no store %s yet", path)
		return evidence.NewStore(), nil
	}
	return evidence.Open(path)
}
