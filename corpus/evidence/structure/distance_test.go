package structure

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// forests draws forests over three labels, so that nodes often match by chance.
func forests(most int) *rapid.Generator[tree] {
	return rapid.Custom(func(t *rapid.T) tree {
		var forest tree
		var open []int
		for i := range rapid.IntRange(0, most).Draw(t, "nodes") {
			open = append(open[:len(open)-rapid.IntRange(0, len(open)).Draw(t, "closed")], i)
			forest.labels, forest.sizes = append(forest.labels, label(rapid.IntRange(0, 2).Draw(t, "label"))), append(forest.sizes, 0)
			for _, ancestor := range open {
				forest.sizes[ancestor]++
			}
		}
		return forest
	})
}

// only is what is left of a forest when all nodes but some are deleted.
func (t tree) only(keep func(i int) bool) (left tree) {
	for i := range t.len() {
		if keep(i) {
			size := int32(0)
			for below := i; below < t.end(i); below++ {
				if keep(below) {
					size++
				}
			}
			left.labels, left.sizes = append(left.labels, t.labels[i]), append(left.sizes, size)
		}
	}
	return left
}

// bruteForce tries every way to delete nodes from both forests until they are equal. A replacement is one deletion in each.
func bruteForce(a, b tree) int {
	remains := func(t tree, set uint) string { return fmt.Sprint(t.only(func(i int) bool { return set>>i&1 == 1 })) }
	ofA, shared := map[string]bool{}, 0
	for set := range uint(1) << a.len() {
		ofA[remains(a, set)] = true
	}
	for set := range uint(1) << b.len() {
		if bits.OnesCount(set) > shared && ofA[remains(b, set)] {
			shared = bits.OnesCount(set)
		}
	}
	return a.len() + b.len() - 2*shared
}

func distance(t *rapid.T, a, b tree) int {
	d, _, err := align(a, b)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestDistanceEqualsBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := forests(8).Draw(t, "a"), forests(8).Draw(t, "b")
		want := bruteForce(a, b)
		if got := distance(t, a, b); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
		for limit := range 10 {
			if got, _ := within(a, b, limit); min(got, limit+1) != min(want, limit+1) {
				t.Fatalf("within %d: got %d, want %d", limit, got, want)
			}
		}
	})
}

func TestDistanceIsAMetric(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := forests(25).Draw(t, "a"), forests(25).Draw(t, "b"), forests(25).Draw(t, "c")
		ab := distance(t, a, b)
		if ab != distance(t, b, a) || ab > distance(t, a, c)+distance(t, c, b) || (ab == 0) != (fmt.Sprint(a) == fmt.Sprint(b)) {
			t.Fatalf("%d breaks a law", ab)
		}
	})
}

func TestEditsCostTheDistanceAndKeepTheShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := forests(25).Draw(t, "a"), forests(25).Draw(t, "b")
		want, partners, _ := align(a, b)
		keptA := a.only(func(i int) bool { return partners[i] >= 0 })
		keptB := b.only(func(j int) bool { return slices.Contains(partners, j) })
		cost := a.len() + b.len() - 2*keptA.len()
		if !slices.Equal(keptA.sizes, keptB.sizes) || !slices.IsSorted(slices.DeleteFunc(partners, func(j int) bool { return j < 0 })) {
			t.Fatalf("%v does not keep the shape", partners)
		}
		for i := range keptA.labels {
			if keptA.labels[i] != keptB.labels[i] {
				cost += replaceCost
			}
		}
		if cost != want {
			t.Fatalf("the edits cost %d, and the distance is %d", cost, want)
		}
	})
}

func TestIndexEqualsLinearScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := forests(20).Draw(t, "base")
		relative := rapid.Custom(func(t *rapid.T) tree {
			gone := rapid.SliceOfN(rapid.IntRange(0, 20), 0, 4).Draw(t, "gone")
			return base.only(func(i int) bool { return !slices.Contains(gone, i) })
		})
		stored := rapid.SliceOfN(rapid.OneOf(relative, forests(8)), 0, 30).Draw(t, "stored")
		query, radius := rapid.OneOf(relative, forests(8)).Draw(t, "query"), rapid.IntRange(0, 6).Draw(t, "radius")
		var index Index
		var want []Neighbour
		for i, form := range stored {
			index.add(Hash{byte(i)}, form)
			if d := distance(t, query, form); d <= radius {
				want = append(want, Neighbour{Hash{byte(i)}, d})
			}
		}
		slices.SortStableFunc(want, func(a, b Neighbour) int { return a.Distance - b.Distance })
		if got, err := index.within(query, radius); err != nil || !slices.Equal(got, want) {
			t.Fatal(err, cmp.Diff(want, got))
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(Of(parse(f, "pub fn f(a: u8) { (a, 1..) }"), nil).Encoding))
	f.Add([]byte{1, tokenMark, 0x81, 0, endMark})
	f.Fuzz(func(t *testing.T, data []byte) {
		var index Index
		if index.Add(Hash{}, data) != nil {
			return
		}
		if found, err := index.Within(data, 0); err != nil || len(found) != 1 {
			t.Errorf("a form does not find itself: %v, %v", found, err)
		}
	})
}
