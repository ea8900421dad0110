package explicit

import "slices"

// rows is a set of equally long rows of words, numbered in the order in which they were added.
type rows struct {
	width int
	words []uint64
	slots []uint32 // an open hash table of row numbers plus one
}

func (r *rows) len() int { return len(r.words) / r.width }

func (r *rows) bytes() int { return 8*len(r.words) + 4*len(r.slots) }

func (r *rows) at(n int) []uint64 { return r.words[n*r.width:][:r.width] }

// add gives a row's number, and whether the row is new.
func (r *rows) add(row []uint64) (n int, added bool) {
	if 3*len(r.words) >= 2*len(r.slots)*r.width {
		r.rehash(max(64, 2*len(r.slots)))
	}
	slot := r.slot(row)
	if added = *slot == 0; added {
		r.words = append(r.words, row...)
		*slot = uint32(r.len())
	}
	return int(*slot - 1), added
}

func (r *rows) rehash(size int) {
	r.slots = make([]uint32, size)
	for n := range r.len() {
		*r.slot(r.at(n)) = uint32(n + 1)
	}
}

// slot finds the place of a row in the table, or else the free place where it belongs.
func (r *rows) slot(row []uint64) *uint32 {
	var hash uint64
	for _, word := range row {
		hash = mix(hash, word)
	}
	for i := int(hash >> 32); ; i++ {
		slot := &r.slots[i&(len(r.slots)-1)]
		if *slot == 0 || slices.Equal(r.at(int(*slot-1)), row) {
			return slot
		}
	}
}

func mix(hash, word uint64) uint64 {
	hash = (hash*0xD6E8FEB86659FD93 ^ word) * 0x9E3779B97F4A7C15
	return (hash ^ hash>>32) * 0xD6E8FEB86659FD93
}
