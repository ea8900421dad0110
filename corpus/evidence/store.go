package evidence

import (
	"context"
	"errors"
	"iter"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Store holds entries, in memory or in a file. It is safe for concurrent use.
type Store struct {
	mutex sync.Mutex
	file  *file // nil for a store in memory
	// memory holds all the entries or, beside a file, those that searches have found since the last commit.
	memory   *memory
	deadline time.Time    // for the next commit
	hidden   map[Key]bool // nil unless the store is isolated
}

type failure struct {
	hash     structure.Hash
	encoding structure.Encoding
}

// A search commits when it has so many entries waiting, or has kept one waiting so long.
const (
	batchSize = 4096
	batchAge  = time.Second
)

// NewStore makes an empty store in memory.
func NewStore() *Store { return &Store{memory: newMemory()} }

// Open opens the store in a SQLite file, and makes one if there is no file or an empty one.
// Several processes may have it open at once. A file that holds anything else gives
// [ErrNotAStore] or [ErrNewer], and is left as it is.
func Open(path string) (*Store, error) {
	file, err := openFile(path, migrations)
	if err != nil {
		return nil, err
	}
	return &Store{file: file, memory: newMemory()}, nil
}

// Close commits what is waiting, and lets go of the file.
func (s *Store) Close() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.file == nil {
		return nil
	}
	return errors.Join(s.commit(), s.file.close())
}

// Record joins entries to those held. Once it has returned they outlive the process, however that ends.
func (s *Store) Record(entries ...Entry) error {
	for _, entry := range entries {
		if err := entry.validate(); err != nil {
			return err
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.hidden != nil {
		for _, entry := range entries {
			s.hidden[entry.Key] = true
		}
	}
	if s.file != nil {
		return s.file.put(entries)
	}
	for _, entry := range entries {
		s.memory.join(entry)
	}
	return nil
}

// Isolate hides from [Store.Lookup] what [Store.Record] is given from now on. Which of
// several shortest counterexamples a verifier finds depends on what it was asked
// before, so a batch gives the traces that it would without a store only if its
// files do not answer for one another.
func (s *Store) Isolate() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.hidden = map[Key]bool{}
}

// recordSoon is Record for a search, which finds too much to commit each entry alone.
func (s *Store) recordSoon(entry Entry) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()

	if len(s.memory.entries) == 0 {
		s.deadline = time.Now().Add(batchAge)
	}
	s.memory.join(entry)
	if len(s.memory.entries) < batchSize && time.Now().Before(s.deadline) {
		return nil
	}
	return s.commit()
}

func (s *Store) commit() error {
	if s.file == nil || len(s.memory.entries) == 0 {
		return nil
	}
	entries := s.memory.sorted()
	s.memory = newMemory()
	return s.file.put(entries)
}

// Lookup gives the entries for one form, whatever their matchings, in the order of their keys and without their trees.
func (s *Store) Lookup(spec, hash structure.Hash) (entries []Entry, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.file != nil {
		entries, err = s.file.withHash(spec, hash)
	}
	for _, h := range s.memory.entries[address{spec, hash}] {
		h.Tree = Tree{}
		entries = joined(entries, h.Entry, func(e Entry) Entry { return e })
	}
	return slices.DeleteFunc(entries, func(e Entry) bool { return s.hidden[e.Key] }), err
}

// failuresAfter gives the trees of one size that came after a mark, and a new mark. The first mark is 0.
func (s *Store) failuresAfter(spec structure.Hash, nodes int, mark int64) ([]failure, int64, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.file == nil {
		all := s.memory.failures[sizeClass{spec, nodes}]
		return lists.Map(all[mark:], func(f heldFailure) failure { return failure{f.hash, f.pieces.encoding()} }), int64(len(all)), nil
	}
	if err := s.commit(); err != nil {
		return nil, mark, err
	}
	return s.file.failuresAfter(spec, nodes, mark)
}

// All yields the entry of every program, in the order of the keys, or ends with an error.
func (s *Store) All() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for page, err := range s.pages() {
			if err != nil {
				yield(Entry{}, err)
				return
			}
			for _, entry := range page {
				if entry.Report == nil && !yield(entry, nil) {
					return
				}
			}
		}
	}
}

// pages holds no lock while it yields, so a store can be merged into itself.
func (s *Store) pages() iter.Seq2[[]Entry, error] {
	next := func(last *Key) ([]Entry, error) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		switch err := s.commit(); {
		case err != nil || s.file == nil && last != nil:
			return nil, err
		case s.file == nil: // all in one page
			return s.memory.sorted(), nil
		default:
			return s.file.after(last)
		}
	}
	return func(yield func([]Entry, error) bool) {
		for page, err := next(nil); err != nil || len(page) > 0; page, err = next(&page[len(page)-1].Key) {
			if !yield(page, err) || err != nil {
				return
			}
		}
	}
}

// Merge joins all of another store's entries to this one's, and counts them. The
// result does not depend on the order of merges, nor on how often one is done.
func (s *Store) Merge(other *Store) (entries int, err error) {
	for page, err := range other.pages() {
		if err == nil {
			err = s.Record(page...)
		}
		if err != nil {
			return entries, err
		}
		entries += lists.Count(page, func(e Entry) bool { return e.Report == nil })
	}
	return entries, nil
}

// MergeFiles joins the stores in some files into that in the target, and counts the entries of each. It refuses any file before it writes.
func MergeFiles(ctx context.Context, target string, sources []string) (entries []int, err error) {
	for _, path := range sources {
		if _, err := os.Stat(path); err != nil {
			return nil, err
		}
		if err := withFile(path, func(*Store) error { return nil }); err != nil {
			return nil, err
		}
	}
	entries = make([]int, len(sources))
	return entries, withFile(target, func(store *Store) (err error) {
		for i := 0; i < len(sources) && err == nil; i++ {
			err = withFile(sources[i], func(source *Store) (err error) {
				entries[i], err = store.Merge(source)
				return errors.Join(err, ctx.Err())
			})
		}
		return err
	})
}

func withFile(path string, use func(*Store) error) error {
	store, err := Open(path)
	if err != nil {
		return err
	}
	return errors.Join(use(store), store.Close())
}
