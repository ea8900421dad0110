package harness

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/lagrangia/lagrangia/internal/kernel"
)

func TestTheVersionFollowsTheSourcesAndNotTheTests(t *testing.T) {
	with := func(path string) int {
		tree := fstest.MapFS{"lift/a.go": {Data: []byte("old")}}
		if path != "" {
			tree[path] = &fstest.MapFile{Data: []byte("new")}
		}
		return versionOf("", tree)
	}
	for path, changes := range map[string]bool{"lift/a.go": true, "lift/std/b.rs": true, "lift/a_test.go": false, "lift/testdata/c.rs": false} {
		if (with(path) != with("")) != changes {
			t.Errorf("%s: want a change: %t", path, changes)
		}
	}
	for _, folder := range []string{"certificate", "lift", "term"} {
		if files, _ := fs.Glob(kernel.Sources, folder+"/*.go"); len(files) == 0 {
			t.Errorf("the kernel's %s is not hashed", folder)
		}
	}
}
