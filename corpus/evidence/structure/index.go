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
// distance. The few forms that it reaches are then compared as trees.
type Index struct {
	labels alphabet
	tries  map[int]*branch // by the number of nodes
}

// branch is a run of nodes that all forms below it share, labels and numbers of children alike.
type branch struct {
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
		x.labels, x.tries = alphabet{}, map[int]*branch{}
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
	rest := t.steps()
	b := x.tries[t.len()]
	if b == nil {
		b = &branch{run: rest}
		x.tries[t.len()] = b
	}
	for {
		shared := 0
		for shared < len(b.run) && b.run[shared] == rest[shared] {
			shared++
		}
		if shared < len(b.run) {
			tail := *b
			tail.run = b.run[shared:]
			*b = branch{run: b.run[:shared], branches: []fork{forkTo(&tail)}}
		}
		if rest = rest[shared:]; len(rest) == 0 {
			break
		}
		i := slices.IndexFunc(b.branches, func(f fork) bool { return f.first == rest[0].label && f.branch.run[0] == rest[0] })
		if i < 0 {
			i, b.branches = len(b.branches), append(b.branches, forkTo(&branch{run: slices.Clone(rest)}))
		}
		f := &b.branches[i]
		if b = f.branch; len(rest) > 1 && f.second != rest[1].label {
			f.second = anyLabel
		}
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
	s := search{query: t, radius: radius, reached: map[*branch]bool{}}
	for growth := -radius; growth <= radius; growth++ {
		if trie := x.tries[t.len()+growth]; trie != nil {
			s.follow(trie, 0, t.labels, (radius-growth)/2, (radius+growth)/2)
		}
	}
	slices.SortFunc(s.found, func(a, b Neighbour) int {
		return cmp.Or(a.Distance-b.Distance, slices.Compare(a.Hash[:], b.Hash[:]))
	})
	return s.found, s.err
}

type search struct {
	query   tree
	radius  int
	path    []*branch // from the root of the trie to the branch at hand
	reached map[*branch]bool
	other   tree // the form at the end of the path
	found   []Neighbour
	err     error
}

// follow matches the rest of the query with a branch from some step on, with so many deletions and insertions to spare.
func (s *search) follow(b *branch, at int, query []label, deletions, insertions int) {
	for at < len(b.run) && len(query) > 0 && b.run[at].label == query[0] {
		at, query = at+1, query[1:]
	}
	if at < len(b.run) {
		if deletions > 0 && len(query) > 0 {
			s.follow(b, at, query[1:], deletions-1, insertions)
		}
		if insertions > 0 {
			s.follow(b, at+1, query, deletions, insertions-1)
		}
		return
	}
	s.path = append(s.path, b)
	for _, f := range b.branches {
		if f.admits(query, deletions, insertions) {
			s.follow(f.branch, 0, query, deletions, insertions)
		}
	}
	if len(b.hashes) > 0 && !s.reached[b] {
		s.reached[b] = true
		s.weigh(b.hashes)
	}
	s.path = s.path[:len(s.path)-1]
}

// admits reports whether the first labels of a branch can be had for what there is to spare.
func (f fork) admits(query []label, deletions, insertions int) bool {
	if insertions > 1 || slices.Contains(query[:min(deletions+1, len(query))], f.first) {
		return true
	}
	return insertions == 1 && (f.second == anyLabel || slices.Contains(query[:min(deletions+1, len(query))], f.second))
}

// weigh compares the query with the tree that the path spells.
func (s *search) weigh(hashes []Hash) {
	t := tree{s.other.labels[:0], s.other.sizes[:0]}
	for _, b := range s.path {
		for _, step := range b.run {
			t.labels, t.sizes = append(t.labels, step.label), append(t.sizes, step.children)
		}
	}
	for i := t.len() - 1; i >= 0; i-- {
		end := i + 1
		for range t.sizes[i] {
			end = t.end(end)
		}
		t.sizes[i] = int32(end - i)
	}
	s.other = t
	distance, err := within(s.query, t, s.radius)
	if s.err = cmp.Or(s.err, err); err == nil && distance <= s.radius {
		for _, hash := range hashes {
			s.found = append(s.found, Neighbour{hash, distance})
		}
	}
}
