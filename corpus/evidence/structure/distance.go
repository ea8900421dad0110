package structure

import (
	"errors"
	"slices"
)

// The costs of the edits.
const (
	insertCost  = 1 // and of a deletion
	replaceCost = 2
)

// The limits on one comparison, in cells of its tables.
const (
	maxCellsHeld     = 1 << 25
	maxCellsComputed = 1 << 29
)

// ErrTooFar says that two trees are too large, and too unlike, to be compared within the limits.
var ErrTooFar = errors.New("the files are too large and too unlike to compare")

// trimmed drops what two forests have in common around their differences: equal
// first trees, equal last trees and equal single roots. That leaves the distance
// as it is. The offset is the number of nodes dropped from the front.
func trimmed(a, b tree) (_, _ tree, offset int) {
	equal := func(i, j int) bool {
		return a.sizes[i] == b.sizes[j] && slices.Equal(a.labels[i:a.end(i)], b.labels[j:b.end(j)]) &&
			slices.Equal(a.sizes[i:a.end(i)], b.sizes[j:b.end(j)])
	}
	var rootsA, rootsB []int
	for a.len() > 0 && b.len() > 0 {
		rootsA, rootsB = a.roots(rootsA[:0]), b.roots(rootsB[:0])
		shorter := min(len(rootsA), len(rootsB))
		first, start, endA, endB := 0, 0, a.len(), b.len()
		for ; first < shorter && equal(start, start); first++ {
			start = a.end(start)
		}
		for last := 1; first+last <= shorter && equal(rootsA[len(rootsA)-last], rootsB[len(rootsB)-last]); last++ {
			endA, endB = rootsA[len(rootsA)-last], rootsB[len(rootsB)-last]
		}
		a, b, offset = a.slice(start, endA), b.slice(start, endB), offset+start
		if a.len() == 0 || b.len() == 0 || a.end(0) < a.len() || b.end(0) < b.len() || a.labels[0] != b.labels[0] {
			break
		}
		a, b, offset = a.slice(1, a.len()), b.slice(1, b.len()), offset+1
	}
	return a, b, offset
}

func (t tree) roots(roots []int) []int {
	for i := 0; i < t.len(); i = t.end(i) {
		roots = append(roots, i)
	}
	return roots
}

// within gives the distance of two forests if it is at most limit, and otherwise some number above limit.
func within(a, b tree, limit int) (int, error) {
	if max(a.len()-b.len(), b.len()-a.len()) > limit {
		return limit + 1, nil
	}
	a, b, _ = trimmed(a, b)
	c, err := compare(a, b, limit)
	if err != nil {
		return 0, err
	}
	return c.distance(), nil
}

// comparison is Zhang and Shasha's algorithm, mirrored for preorder and kept to a
// band. Where a script of limited cost has dealt with i nodes of a and j of b, j - i
// is its insertions less its deletions so far, so no cell outside the band matters.
type comparison struct {
	a, b         tree
	below, above int     // the band: j - i lies from -below to above
	trees        []int32 // the distance of the subtrees at i and at j
	forests      []int32 // of the nodes from i and from j on, up to the ends at hand
}

const unreachable = 1 << 29

// compare finds the distance if it is at most limit, and otherwise the cost of some
// script. The limit must be at least the difference in size.
func compare(a, b tree, limit int) (*comparison, error) {
	growth := b.len() - a.len()
	c := &comparison{a: a, b: b, below: min((limit-growth)/2, a.len()), above: min((limit+growth)/2, b.len())}
	cells := c.cell(a.len()+1, a.len()+1)
	if cells > maxCellsHeld {
		return nil, ErrTooFar
	}
	startsA, startsB := a.starts(), b.starts()
	pairs := func(visit func(startA, endA, startB, endB int)) {
		for endA, startA := range startsA {
			for endB := max(endA-c.below, 0); startA < endA && endB <= min(endA+c.above, b.len()); endB++ {
				if startB := startsB[endB]; startB < endB {
					visit(startA, endA, startB, endB)
				}
			}
		}
	}
	work := 0
	pairs(func(startA, endA, startB, endB int) {
		rowsInBand := min(endA-startA, endB-startB+c.below+c.above) + 1
		work += rowsInBand * (min(endB-startB, c.below+c.above) + 1)
	})
	if work > maxCellsComputed {
		return nil, ErrTooFar
	}
	c.trees, c.forests = slices.Repeat([]int32{unreachable}, cells), make([]int32, cells)
	pairs(c.fill)
	return c, nil
}

// starts gives, for each place where subtrees end, where the largest of them starts.
// The last place belongs to the whole forest.
func (t tree) starts() []int {
	starts := make([]int, t.len()+1)
	for end := range starts {
		starts[end] = end
	}
	for i := range t.len() {
		starts[t.end(i)] = min(starts[t.end(i)], i)
	}
	starts[t.len()] = 0
	return starts
}

func (c *comparison) cell(i, j int) int { return i*(c.below+c.above+1) + j - i + c.below }

func (c *comparison) forest(i, j int) int32 {
	if j-i < -c.below || j-i > c.above {
		return unreachable
	}
	return c.forests[c.cell(i, j)]
}

func (c *comparison) distance() int {
	if c.a.len() == 0 || c.b.len() == 0 {
		return (c.a.len() + c.b.len()) * insertCost
	}
	return int(c.forest(0, 0))
}

func (c *comparison) fill(startA, endA, startB, endB int) {
	for i := endA; i >= max(startA, startB-c.above); i-- {
		for j := min(endB, i+c.above); j >= max(startB, i-c.below); j-- {
			cell := c.cell(i, j)
			if i == endA || j == endB {
				c.forests[cell] = int32(endA-i+endB-j) * insertCost
				continue
			}
			best := min(min(c.forest(i+1, j), c.forest(i, j+1))+insertCost, unreachable)
			if afterA, afterB := c.a.end(i), c.b.end(j); afterA == endA && afterB == endB {
				best = min(best, c.forest(i+1, j+1)+c.relabel(i, j))
				c.trees[cell] = best
			} else {
				best = min(best, c.trees[cell]+c.forest(afterA, afterB))
			}
			c.forests[cell] = best
		}
	}
}

func (c *comparison) relabel(i, j int) int32 {
	if c.a.labels[i] == c.b.labels[j] {
		return 0
	}
	return replaceCost
}

// partners gives, for each node of a, the node of b that a cheapest script turns it into, or -1.
func (c *comparison) partners() []int {
	partners := slices.Repeat([]int{-1}, c.a.len())
	type task struct{ i, endA, j, endB int }
	for tasks := []task{{0, c.a.len(), 0, c.b.len()}}; len(tasks) > 0; {
		t := tasks[len(tasks)-1]
		tasks = tasks[:len(tasks)-1]
		c.fill(t.i, t.endA, t.j, t.endB)
		for i, j := t.i, t.j; i < t.endA && j < t.endB; {
			cost, afterA, afterB := c.forest(i, j), c.a.end(i), c.b.end(j)
			areLast := afterA == t.endA && afterB == t.endB
			switch {
			case areLast && cost == c.forest(i+1, j+1)+c.relabel(i, j):
				partners[i] = j
				i, j = i+1, j+1
			case !areLast && cost == c.trees[c.cell(i, j)]+c.forest(afterA, afterB):
				tasks = append(tasks, task{i, afterA, j, afterB})
				i, j = afterA, afterB
			case cost == c.forest(i+1, j)+insertCost:
				i++
			default:
				j++
			}
		}
	}
	return partners
}

// align gives the distance of two forests and the partners of a's nodes. It widens the band until the distance fits in it.
func align(a, b tree) (distance int, partners []int, err error) {
	coreA, coreB, offset := trimmed(a, b)
	for limit := max(unpaired(coreA, coreB), replaceCost); ; {
		c, err := compare(coreA, coreB, limit)
		if err != nil {
			return 0, nil, err
		}
		if distance = c.distance(); distance > limit {
			limit = min(distance, 3*limit)
			continue
		}
		partners = make([]int, a.len())
		for i := range partners {
			if partners[i] = i; i >= offset {
				partners[i] += b.len() - a.len()
			}
		}
		for i, j := range c.partners() {
			if partners[offset+i] = j; j >= 0 {
				partners[offset+i] += offset
			}
		}
		return distance, partners, nil
	}
}

// unpaired counts the nodes that have no like in the other forest, which is a lower bound on the distance.
func unpaired(a, b tree) int {
	surplus := map[label]int{}
	for _, l := range a.labels {
		surplus[l]++
	}
	for _, l := range b.labels {
		surplus[l]--
	}
	count := 0
	for _, n := range surplus {
		count += max(n, -n)
	}
	return count
}
