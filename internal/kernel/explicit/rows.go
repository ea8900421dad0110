package explicit

import "slices"

// rows is a set of equally long rows of words, numbered in the order in which they were added.
type rows struct {
	width, count int
	words        []uint64
	// slots is an open hash table of row numbers plus one. The high bits that those leave free
	// hold the row's hash, so a look at the wrong slot seldom needs a look at its row.
	slots   []uint32
	fetched uint32 // means nothing, but keeps the reads of prefetch from being optimised away
}

func (r *rows) bytes() int { return 8*len(r.words) + 4*len(r.slots) }

func (r *rows) at(n int) []uint64 { return r.words[n*r.width:][:r.width] }

// add gives a row's number, and whether the row is new.
func (r *rows) add(row []uint64) (n int, added bool) {
	if 2*r.count >= len(r.slots) {
		r.rehash(max(64, 2*len(r.slots)))
	}
	hash, low := hashOf(row), uint32(len(r.slots)-1)
	for i := hash; ; i++ {
		slot := &r.slots[i&low]
		if *slot == 0 {
			r.words, r.count = append(r.words, row...), r.count+1
			*slot = hash&^low | uint32(r.count)
			return r.count - 1, true
		}
		if n = int(*slot&low - 1); (*slot^hash)&^low == 0 && slices.Equal(r.at(n), row) {
			return n, false
		}
	}
}

// prefetch reads what adding some rows will look at first. In a large table each look misses
// the cache, and here the processor can wait for all of them at once.
func (r *rows) prefetch(words []uint64) {
	for ; len(words) > 0; words = words[r.width:] {
		r.fetched += r.slots[hashOf(words[:r.width])&uint32(len(r.slots)-1)]
	}
}

func (r *rows) rehash(size int) {
	r.slots = make([]uint32, size)
	low := uint32(size - 1)
	for n := range r.count {
		hash := hashOf(r.at(n))
		i := hash
		for r.slots[i&low] != 0 {
			i++
		}
		r.slots[i&low] = hash&^low | uint32(n+1)
	}
}

func hashOf(row []uint64) uint32 {
	var hash uint64
	for _, word := range row {
		hash = mix(hash, word)
	}
	return uint32(hash >> 32)
}

func mix(hash, word uint64) uint64 {
	hash = (hash*0xD6E8FEB86659FD93 ^ word) * 0x9E3779B97F4A7C15
	return (hash ^ hash>>32) * 0xD6E8FEB86659FD93
}
