package generators_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// sketch is a tree as a bag of features, from which a search can tell how far it is from another. It does not
// see parentheses that are not needed.
type sketch struct {
	features map[uint64]int
	hash     uint64
}

func sketchOf(file *rust.File) sketch {
	s := sketch{features: map[uint64]int{}}
	s.hash = s.add(file.Root(), 0)
	return s
}

func (s sketch) add(n *rust.Node, context uint64) uint64 {
	n = n.Unparenthesized()
	h := rust.NewLeaf(n.Kind(), n.Text()+n.Operator()).Hash()
	s.features[rust.Mix(context, h)]++
	var previous uint64
	for _, child := range n.Children() {
		inner := context
		if child.Kind() == rust.Block { // its statements belong to what came before it
			inner = h
		}
		childHash := s.add(child, inner)
		s.features[rust.Mix(context, rust.Mix(previous, childHash))]++
		h, previous = rust.Mix(h, childHash), childHash
	}
	return h
}

func (s sketch) distance(other sketch) int {
	total := 0
	for feature, count := range s.features {
		total += max(count-other.features[feature], 0)
	}
	for feature, count := range other.features {
		total += 2 * max(count-s.features[feature], 0)
	}
	return total
}

// undo searches best first for moves that lead back to the subject's file, and returns the nearest that it came.
func undo(s subject, from *rust.File) (nearest *rust.File, reached bool) {
	type state struct {
		file     *rust.File
		distance int
	}
	goal := sketchOf(s.file)
	best := state{from, sketchOf(from).distance(goal)}
	open, seen := []state{best}, map[rust.ID]bool{}
	for range 200 {
		moves := s.editor.Neighbours(open[0].file)
		parent := open[0].file.Root()
		open = open[1:]
		for _, file := range built(moves) {
			// A method that is right already need not be touched.
			if path := changedMethod(parent, file.Root()); seen[file.ID()] || path != nil && parent.At(path).Equal(s.file.Root().At(path)) {
				continue
			}
			seen[file.ID()] = true
			here := sketchOf(file)
			if here.hash == goal.hash {
				return file, true
			}
			open = append(open, state{file, here.distance(goal)})
		}
		slices.SortStableFunc(open, func(a, b state) int { return a.distance - b.distance })
		if open[0].distance < best.distance {
			best = open[0]
		}
	}
	return best.file, false
}

func TestMovesUndoEveryMutation(t *testing.T) {
	const mostSites = 12
	for _, s := range references(t) {
		t.Run(s.name, func(t *testing.T) {
			random := randomFrom(2)
			for _, mutation := range generators.Mutations() {
				sites := s.editor.Sites(mutation, s.file)
				for _, i := range random.Perm(sites.Len())[:min(sites.Len(), mostSites)] {
					if nearest, reached := undo(s, sites.At(i)); !reached {
						t.Errorf("no moves undo %s:\n%s\nthe nearest:\n%s", mutation.Name, diff(s.file, sites.At(i)), diff(s.file, nearest))
						break
					}
				}
			}
		})
	}
}

func diff(a, b *rust.File) string {
	return cmp.Diff(strings.Split(a.Source(), "\n"), strings.Split(b.Source(), "\n"))
}
