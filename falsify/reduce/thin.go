package reduce

import (
	"math"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
)

const (
	// longList is the number of items or statements from which removing them one
	// move at a time, with a survey of the file after each, takes too long.
	longList    = 32
	shortestRun = 4
)

// thinner removes whole runs from the long lists of a file, wherever that lowers its score.
type thinner struct {
	space harness.Landscape
	file  *rust.File
	score float64
}

func thin(space harness.Landscape, file *rust.File) *rust.File {
	t := thinner{space: space, file: file, score: space.Score(file, math.Inf(1))}
	t.below(nil)
	return t.file
}

func (t *thinner) children(path rust.Path) []*rust.Node { return t.file.Root().At(path).Children() }

func (t *thinner) below(path rust.Path) {
	kind := t.file.Root().At(path).Kind()
	if (kind == rust.SourceFile || kind == rust.DeclarationList || kind == rust.Block) && len(t.children(path)) >= longList {
		for run := len(t.children(path)) / 2; run >= shortestRun; run /= 2 {
			for end := len(t.children(path)); end > 0 && t.space.Ledger.Err() == nil; end -= run {
				t.cut(path, max(end-run, 0), end)
			}
		}
	}
	for i := range t.children(path) {
		t.below(path.To(i))
	}
}

func (t *thinner) cut(path rust.Path, start, end int) {
	list := t.file.Root().At(path)
	if start > 0 && list.Child(start-1).Kind() == rust.AttributeItem {
		return // the attribute would fall to another item, or to none
	}
	shorter, ceiling := t.file.Replace(path, list.Splice(start, end)), t.score-harness.Level
	if score := t.space.Score(shorter, ceiling); score <= ceiling {
		t.file, t.score = shorter, score
	}
}
