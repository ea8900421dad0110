package edits

import "github.com/lagrangia/lagrangia/harness/rust"

// cache remembers what was worked out of the items most recently used: of at least its size in nodes, and of
// about twice as many at most. A count of items would not bound its memory, since a long function has many edits.
type cache[V any] struct {
	size, youngNodes int
	young, old       map[uint64]V
}

func (c *cache[V]) get(key uint64, item *rust.Node, compute func() V) V {
	v, found := c.young[key]
	if found {
		return v
	}
	if v, found = c.old[key]; !found {
		v = compute()
	}
	if c.young == nil || c.youngNodes >= c.size {
		c.old, c.young, c.youngNodes = c.young, map[uint64]V{}, 0
	}
	for range item.All() {
		c.youngNodes++
	}
	c.young[key] = v
	return v
}
