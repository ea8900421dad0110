package runs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
)

// storeFile holds the path of the evidence store that a run used.
const storeFile = "store.txt"

// NoteStore writes into a run's folder where its evidence store is, for [StoreOf].
// A store inside the folder is still found after the folder has been moved.
func NoteStore(dir, store string) error {
	base, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if store, err = filepath.Abs(store); err != nil {
		return err
	}
	if inside, err := filepath.Rel(base, store); err == nil && filepath.IsLocal(inside) {
		store = inside
	}
	return renameio.WriteFile(filepath.Join(dir, storeFile), []byte(store+"\n"), 0o666, renameio.WithTempDir(dir))
}

// StoreOf gives the path of the evidence store that the run in a folder last used, or "" if it used none.
func StoreOf(dir string) (string, error) {
	text, err := os.ReadFile(filepath.Join(dir, storeFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	store := strings.TrimSuffix(string(text), "\n")
	if err != nil || filepath.IsAbs(store) {
		return store, err
	}
	return filepath.Join(dir, store), nil
}
