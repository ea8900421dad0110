package edits

// cache remembers the values most recently used: at least its size, and at most twice as many.
type cache[V any] struct {
	size       int
	young, old map[uint64]V
}

func (c *cache[V]) get(key uint64, compute func() V) V {
	v, found := c.young[key]
	if found {
		return v
	}
	if v, found = c.old[key]; !found {
		v = compute()
	}
	if c.young == nil || len(c.young) >= c.size {
		c.old, c.young = c.young, map[uint64]V{}
	}
	c.young[key] = v
	return v
}
