package explicit

import "slices"

// rows is a set of equally long rows of words, numbered in the order in which they were added.
type rows struct {
	width, count int
	words        []uint64
	slots        []uint32 // an open hash table of row numbers plus one
}

func (r *rows) bytes() int { return 8*len(r.words) + 4*len(r.slots) }

func (r *rows) at(n int) []uint64 { return r.words[n*r.width:][:r.width] }

// add gives a row's number, and whether the row is new.
func (r *rows) add(row []uint64) (n int, added bool) {
	if 2*r.count >= len(r.slots) {
		r.rehash(max(64, 2*len(r.slots)))
	}
	for i := hashOf(row); ; i++ {
		slot := &r.slots[i&(len(r.slots)-1)]
		if *slot == 0 {
			r.words, r.count = append(r.words, row...), r.count+1
			*slot = uint32(r.count)
			return r.count - 1, true
		}
		if n = int(*slot - 1); r.words[n*r.width] == row[0] && (r.width == 1 || slices.Equal(r.at(n), row)) {
			return n, false
		}
	}
}

func (r *rows) rehash(size int) {
	r.slots = make([]uint32, size)
	for n := range r.count {
		i := hashOf(r.at(n))
		for r.slots[i&(size-1)] != 0 {
			i++
		}
		r.slots[i&(size-1)] = uint32(n + 1)
	}
}

func hashOf(row []uint64) int {
	var hash uint64
	for _, word := range row {
		hash = mix(hash, word)
	}
	return int(hash >> 32)
}

func mix(hash, word uint64) uint64 {
	hash = (hash*0xD6E8FEB86659FD93 ^ word) * 0x9E3779B97F4A7C15
	return (hash ^ hash>>32) * 0xD6E8FEB86659FD93
}
