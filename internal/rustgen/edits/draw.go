package edits

import (
	"math/rand/v2"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// Draw makes one random move without listing the others: it draws a function or the list of items, then a kind of
// move, and then one of that kind there. Every move can be drawn, but not all are equally likely. It returns nil if
// there is no move.
func (c *Candidate) Draw(random *rand.Rand) *rust.File {
	const attempts = 64 // before the whole neighbourhood is listed after all
	for range attempts {
		list := List{root: c.root}
		if at := random.IntN(len(c.functions) + 1); at == len(c.functions) {
			c.addItemEdits(&list, Gut+1+Kind(random.IntN(int(kindCount-Gut-1))))
		} else if k := Kind(random.IntN(int(Gut) + 1)); k.isMove() {
			c.addEdits(&list, c.functions[at], c.workbench(c.functions[at]).edits(k))
		}
		if list.Len() > 0 {
			return list.At(random.IntN(list.Len()))
		}
	}
	if list := c.Moves(); list.Len() > 0 {
		return list.At(random.IntN(list.Len()))
	}
	return nil
}
