package structure

import (
	"cmp"
	"slices"
)

// MaxRadius is the greatest distance that an [Index] searches. The work doubles with each step.
const MaxRadius = 10

// Index finds the forms near a given one. The zero value is empty. It serves one goroutine.
//
// Each edit of a tree inserts or deletes labels in its preorder, so trees at a
// distance d have preorders at most d such edits apart. The index keeps the preorders
// in tries, one for each size, and follows only the branches that stay within the
// distance. Once no edit is left to spare, the rest must be the query's, and one
// look-up by fingerprint does for the walk. The few forms reached are then compared as trees.
type Index struct {
	labels alphabet
	tries  map[int]*branch           // by the number of nodes
	ends   map[fingerprint][]*branch // where forms end, by their preorders
}

// fingerprint is a polynomial hash of some labels. A collision costs only a comparison.
type fingerprint uint64

const base fingerprint = 0x9E3779B97F4A7C15

func (f fingerprint) then(l label) fingerprint { return f*base + fingerprint(l) + 1 }

// branch is a run of nodes that all forms below it share, labels and numbers of children alike.
type branch struct {
	parent   *branch
	run      []step
	branches []fork
	hashes   []Hash // of the forms that end here
}

// fork leads to a branch, whose first steps it repeats so that most can be passed over unvisited.
type fork struct {
	first, second label
	branch        *branch
}

// step is a node in preorder. Its number of children, unlike its size, stays the same when something changes deep below.
type step struct {
	label    label
	children int32
}

// Neighbour is a form that an [Index] found.
type Neighbour struct {
	Hash     Hash
	Distance int
}

func (x *Index) decode(e Encoding) (tree, error) {
	if x.labels == nil {
		x.labels = alphabet{}
	}
	return x.labels.decode(e)
}

// Add enters a form. Adding it again changes nothing.
func (x *Index) Add(hash Hash, e Encoding) error {
	t, err := x.decode(e)
	if err == nil {
		x.add(hash, t)
	}
	return err
}

func (x *Index) add(hash Hash, t tree) {
	if x.tries == nil {
		x.tries, x.ends = map[int]*branch{}, map[fingerprint][]*branch{}
	}
	if x.tries[t.len()] == nil {
		x.tries[t.len()] = &branch{}
	}
	b := x.tries[t.len()]
	for rest := t.steps(); len(rest) > 0; {
		i := slices.IndexFunc(b.branches, func(f fork) bool { return f.first == rest[0].label && f.branch.run[0] == rest[0] })
		if i < 0 {
			i, b.branches = len(b.branches), append(b.branches, forkTo(&branch{parent: b, run: slices.Clone(rest)}))
		}
		f := &b.branches[i]
		if b = f.branch; len(rest) > 1 && f.second != rest[1].label {
			f.second = anyLabel
		}
		shared := 0
		for shared < len(b.run) && b.run[shared] == rest[shared] {
			shared++
		}
		if shared < len(b.run) {
			f.branch = &branch{parent: b.parent, run: b.run[:shared]}
			b.parent, b.run = f.branch, b.run[shared:]
			f.branch.branches = []fork{forkTo(b)}
		}
		b, rest = f.branch, rest[shared:]
	}
	if b.hashes == nil {
		var whole fingerprint
		for _, l := range t.labels {
			whole = whole.then(l)
		}
		x.ends[whole] = append(x.ends[whole], b)
	}
	if !slices.Contains(b.hashes, hash) {
		b.hashes = append(b.hashes, hash)
	}
}

// anyLabel stands where the forms below a fork differ in their second label, or have none.
const anyLabel = ^label(0)

func forkTo(b *branch) fork {
	f := fork{first: b.run[0].label, second: anyLabel, branch: b}
	if len(b.run) > 1 {
		f.second = b.run[1].label
	}
	return f
}

func (t tree) steps() []step {
	steps := make([]step, t.len())
	for i := range steps {
		steps[i].label = t.labels[i]
		for child := i + 1; child < t.end(i); child = t.end(child) {
			steps[i].children++
		}
	}
	return steps
}

// Within lists the forms at a distance of at most radius, which must not exceed [MaxRadius], the nearest first.
func (x *Index) Within(e Encoding, radius int) ([]Neighbour, error) {
	t, err := x.decode(e)
	if err != nil {
		return nil, err
	}
	return x.within(t, radius)
}

func (x *Index) within(t tree, radius int) ([]Neighbour, error) {
	s := search{query: t, radius: radius, ends: x.ends, reached: map[*branch]bool{}, tails: make([]tail, t.len()+1)}
	s.tails[0].scale = 1
	for n := range t.len() {
		shorter := s.tails[n]
		s.tails[n+1] = tail{shorter.sum + fingerprint(0).then(t.labels[t.len()-1-n])*shorter.scale, shorter.scale * base}
	}
	for growth := -radius; growth <= radius; growth++ {
		if trie := x.tries[t.len()+growth]; trie != nil {
			s.follow(trie, 0, 0, t.labels, (radius-growth)/2, (radius+growth)/2)
		}
	}
	slices.SortFunc(s.found, func(a, b Neighbour) int {
		return cmp.Or(a.Distance-b.Distance, slices.Compare(a.Hash[:], b.Hash[:]))
	})
	return s.found, s.err
}

// tail is some last labels of the query. Appended to labels whose fingerprint is f, they make it f*scale + sum.
type tail struct{ sum, scale fingerprint }

type search struct {
	query   tree
	radius  int
	tails   []tail // by their length
	ends    map[fingerprint][]*branch
	reached map[*branch]bool
	other   tree // the form at hand
	found   []Neighbour
	err     error
}

// follow matches the rest of the query with a branch from some step on, with so
// many deletions and insertions to spare. The steps before have the given fingerprint.
func (s *search) follow(b *branch, at int, before fingerprint, query []label, deletions, insertions int) {
	if deletions == 0 && insertions == 0 {
		rest := s.tails[len(query)]
		for _, end := range s.ends[before*rest.scale+rest.sum] {
			s.weigh(end)
		}
		return
	}
	for at < len(b.run) && len(query) > 0 && b.run[at].label == query[0] {
		at, before, query = at+1, before.then(query[0]), query[1:]
	}
	if at < len(b.run) {
		if deletions > 0 && len(query) > 0 {
			s.follow(b, at, before, query[1:], deletions-1, insertions)
		}
		if insertions > 0 {
			s.follow(b, at+1, before.then(b.run[at].label), query, deletions, insertions-1)
		}
		return
	}
	for _, f := range b.branches {
		if f.admits(query, deletions, insertions) {
			s.follow(f.branch, 0, before, query, deletions, insertions)
		}
	}
	if b.hashes != nil {
		s.weigh(b)
	}
}

// admits reports whether the first labels of a branch can be had for what there is to spare.
func (f fork) admits(query []label, deletions, insertions int) bool {
	if insertions > 1 || slices.Contains(query[:min(deletions+1, len(query))], f.first) {
		return true
	}
	return insertions == 1 && (f.second == anyLabel || slices.Contains(query[:min(deletions+1, len(query))], f.second))
}

// weigh compares the query with the tree that ends in a branch.
func (s *search) weigh(end *branch) {
	if s.reached[end] {
		return
	}
	s.reached[end] = true
	nodes := 0
	for b := end; b != nil; b = b.parent {
		nodes += len(b.run)
	}
	t := tree{slices.Grow(s.other.labels[:0], nodes)[:nodes], slices.Grow(s.other.sizes[:0], nodes)[:nodes]}
	for b := end; b != nil; b = b.parent {
		nodes -= len(b.run)
		for i, step := range b.run {
			t.labels[nodes+i], t.sizes[nodes+i] = step.label, step.children
		}
	}
	for i := t.len() - 1; i >= 0; i-- {
		next := i + 1
		for range t.sizes[i] {
			next = t.end(next)
		}
		t.sizes[i] = int32(next - i)
	}
	s.other = t
	distance, err := within(s.query, t, s.radius)
	if s.err = cmp.Or(s.err, err); err == nil && distance <= s.radius {
		for _, hash := range end.hashes {
			s.found = append(s.found, Neighbour{hash, distance})
		}
	}
}
