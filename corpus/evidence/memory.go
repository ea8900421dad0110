package evidence

import (
	"slices"
	"unique"

	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// memory holds entries in maps.
type memory struct {
	entries  map[address][]held
	failures map[sizeClass][]heldFailure // in the order in which they came
}

type address struct{ spec, hash structure.Hash }

type sizeClass struct {
	spec  structure.Hash
	nodes int
}

// held is an entry whose tree's encoding is kept in pieces, which similar programs share.
type held struct {
	Entry
	pieces pieces
}

type heldFailure struct {
	hash   structure.Hash
	pieces pieces
}

type pieces []unique.Handle[string]

func (p pieces) encoding() structure.Encoding {
	var encoding structure.Encoding
	for _, piece := range p {
		encoding = append(encoding, piece.Value()...)
	}
	return encoding
}

func newMemory() *memory {
	return &memory{entries: map[address][]held{}, failures: map[sizeClass][]heldFailure{}}
}

// joined puts an element in its place in a list that is ordered by key, unless a greater one is there.
func joined[T any](list []T, element T, entryOf func(T) Entry) []T {
	entry := entryOf(element)
	i, found := slices.BinarySearchFunc(list, entry.Key, func(other T, key Key) int { return entryOf(other).compare(key) })
	if !found {
		return slices.Insert(list, i, element)
	}
	if entry.exceeds(entryOf(list[i]).Finding) {
		list[i] = element
	}
	return list
}

func (m *memory) join(entry Entry) {
	at, h := address{entry.Spec, entry.Hash}, held{Entry: entry}
	if tree := entry.Tree; tree.Nodes > 0 {
		h.pieces = lists.Map(tree.Encoding.Pieces(), func(piece []byte) unique.Handle[string] { return unique.Make(string(piece)) })
		if !slices.ContainsFunc(m.entries[at], func(other held) bool { return other.pieces != nil }) {
			class := sizeClass{entry.Spec, tree.Nodes}
			m.failures[class] = append(m.failures[class], heldFailure{entry.Hash, h.pieces})
		}
	}
	h.Tree.Encoding = nil
	m.entries[at] = joined(m.entries[at], h, func(h held) Entry { return h.Entry })
}

func (m *memory) sorted() []Entry {
	entries := make([]Entry, 0, len(m.entries))
	for _, list := range m.entries {
		for _, h := range list {
			h.Tree.Encoding = h.pieces.encoding()
			entries = append(entries, h.Entry)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return a.compare(b.Key) })
	return entries
}
