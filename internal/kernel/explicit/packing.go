package explicit

import (
	"math/bits"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// column numbers the values that one variable has taken, and says where a packed state keeps that number.
type column struct {
	values      []ir.Value
	numbers     map[string]uint64
	word, shift int
	mask        uint64 // before the shift
}

func (c *column) get(row []uint64) uint64 { return row[c.word] >> c.shift & c.mask }

func (c *column) put(row []uint64, number uint64) { row[c.word] |= number << c.shift }

// packing stores a state as a few words: for each variable, the number of its value.
type packing struct {
	columns []column
	width   int
	bytes   int // roughly, of the values held
	key     []byte
}

// number gives a value's number in a column, and whether that fits the room that the column has.
func (p *packing) number(variable int, value ir.Value) (number uint64, fits bool) {
	c := &p.columns[variable]
	p.key = value.AppendKey(p.key[:0])
	number, known := c.numbers[string(p.key)]
	if !known {
		const perValue, perKeyByte = 100, 16
		number = uint64(len(c.values))
		c.values, c.numbers[string(p.key)] = append(c.values, value), number
		p.bytes += perValue + perKeyByte*len(p.key)
	}
	return number, number <= c.mask
}

// layOut gives each column room for the values that it has, and a bit to spare where it has many.
func (p *packing) layOut() {
	word, shift := 0, 0
	for i := range p.columns {
		c := &p.columns[i]
		size := max(1, bits.Len(uint(max(1, len(c.values))-1)))
		if size > 3 {
			size++
		}
		if shift+size > 64 {
			word, shift = word+1, 0
		}
		c.word, c.shift, c.mask = word, shift, 1<<size-1
		shift += size
	}
	p.width = word + 1
}

// mask has the bits of some variables set.
func (p *packing) mask(variables []int) []uint64 {
	mask := make([]uint64, p.width)
	for _, i := range variables {
		p.columns[i].put(mask, p.columns[i].mask)
	}
	return mask
}

func (p *packing) value(variable int, row []uint64) ir.Value {
	c := &p.columns[variable]
	return c.values[c.get(row)]
}

func (p *packing) unpack(row []uint64) []ir.Value {
	state := make([]ir.Value, len(p.columns))
	for i := range state {
		state[i] = p.value(i, row)
	}
	return state
}
