package clauses

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// mostAtoms bounds the simple atoms of a table.
const mostAtoms = 320

// atomSet is a set of a table's simple atoms.
type atomSet [mostAtoms / 64]uint64

func (s *atomSet) add(i int) { s[i/64] |= 1 << (i % 64) }

func (s *atomSet) remove(i int) { s[i/64] &^= 1 << (i % 64) }

func (s *atomSet) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

// members lists a set of bits in order.
func members(set []uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range set {
			for ; word != 0; word &= word - 1 {
				if !yield(64*w + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// row is the truth of each atom of a table.
type row struct {
	simple   atomSet
	compound []uint64 // a bit for each atom of the families
}

func (r row) equal(other row) bool {
	return r.simple == other.simple && slices.Equal(r.compound, other.compound)
}

func (r row) key() string {
	key := make([]byte, 0, 8*(len(r.simple)+len(r.compound)))
	for _, word := range slices.Concat(r.simple[:], r.compound) {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	return string(key)
}

// rowSet is a set of the rows of a matrix.
type rowSet []uint64

// matrix holds rows, and their simple atoms also by column.
type matrix struct {
	rows    []row
	present rowSet   // all but the gaps
	columns []rowSet // by atom: where it holds
}

// mostGrouped is how many rows a group may have.
const mostGrouped = 63

func (m *matrix) add(r row) {
	n := len(m.rows)
	m.addGap()
	m.rows[n] = r
	m.present[n/64] |= 1 << (n % 64)
	for i := range members(r.simple[:]) {
		m.columns[i][n/64] |= 1 << (n % 64)
	}
}

func (m *matrix) addGap() {
	if len(m.rows)%64 == 0 {
		m.present = append(m.present, 0)
		for i := range m.columns {
			m.columns[i] = append(m.columns[i], 0)
		}
	}
	m.rows = append(m.rows, row{})
}

// addGroup adds the rows of one state, within one word and with a gap after them.
func (m *matrix) addGroup(rows []row) {
	for len(m.rows)%64+len(rows) > mostGrouped {
		m.addGap()
	}
	for _, r := range rows {
		m.add(r)
	}
	if len(rows) > 0 {
		m.addGap()
	}
}

// endWord fills the last word with gaps.
func (m *matrix) endWord() {
	for len(m.rows)%64 != 0 {
		m.addGap()
	}
}

// truncate keeps the rows of the first words.
func (m *matrix) truncate(words int) {
	m.rows, m.present = m.rows[:64*words], m.present[:words]
	for i := range m.columns {
		m.columns[i] = m.columns[i][:words]
	}
}

// groupsIn counts the groups that some rows are in. Added to all of its group, any of them carries into the gap.
func groupsIn(rows, present rowSet) (count int) {
	for w, all := range present {
		count += bits.OnesCount64((rows[w] + all) &^ all)
	}
	return count
}
