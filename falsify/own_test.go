package falsify

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func TestPoolsLeaveOutHiddenFiles(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, fstest.MapFS{"gauge/a.rs": {}, "gauge/B.RS": {}, "gauge/._a.rs": {}, ".backup/a.rs": {}}))
	must(t, os.Symlink("nowhere", filepath.Join(dir, "gauge", ".#a.rs")))
	files, err := LoadPools(dir)
	must(t, err)
	var names []string
	for _, file := range files {
		names = append(names, filepath.Base(file.Path))
	}
	if !slices.Equal(names, []string{"B.RS", "a.rs"}) {
		t.Errorf("the pool holds %v", names)
	}
}
