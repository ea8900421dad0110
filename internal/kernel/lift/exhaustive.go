package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) mustCover(p *pattern) {
	c.finalPattern(p)
	if p.op > patternBind || len(p.subs) > 0 {
		c.mustCoverWith([][]*pattern{{p}}, p.t, p.pos)
	}
}

func (c *checker) mustBeExhaustive(match *expr) {
	var rows [][]*pattern
	for i, p := range match.patterns {
		if c.finalPattern(p); match.args[1+2*i] == nil {
			rows = append(rows, []*pattern{p})
		}
	}
	c.mustCoverWith(rows, match.args[0].t, match.pos)
}

func (c *checker) mustCoverWith(rows [][]*pattern, t *typ, pos rust.Position) {
	c.pos = pos
	if c.covers(rows, []*typ{t}) {
		return
	}
	// A variant that holds an empty type need not be matched.
	if t.mentions(func(part *typ) bool {
		return part.kind == kindNever || part.is(formEnum) && len(part.def.variants) == 0
	}) {
		decline(pos, "a pattern that leaves out what may be an empty type")
	}
	reject(pos, "the patterns do not cover every `%s`", t)
}

var wildcard = &pattern{}

// covers reports whether every list of values of the given types matches one of the rows. It takes the first
// column apart by each constructor of its type, after Maranget's "Warnings for pattern matching".
func (c *checker) covers(rows [][]*pattern, columns []*typ) bool {
	isWild := func(p *pattern) bool { return p.op == patternAny }
	if slices.ContainsFunc(rows, func(row []*pattern) bool {
		return !slices.ContainsFunc(row, func(p *pattern) bool { return !isWild(p) })
	}) {
		return true
	}
	if len(rows) == 0 {
		return false
	}
	var flat [][]*pattern
	for _, row := range rows {
		c.crate.spend(c.pos)
		flat = appendFlattened(flat, row[0], row[1:])
	}
	t := columns[0].head()
	// under keeps the rows that fit one constructor, for which open gives the patterns of the parts.
	under := func(parts []*typ, open func(*pattern) ([]*pattern, bool)) bool {
		var kept [][]*pattern
		for _, row := range flat {
			c.crate.spend(c.pos)
			if isWild(row[0]) {
				kept = append(kept, append(slices.Repeat([]*pattern{wildcard}, len(parts)), row[1:]...))
			} else if subs, fits := open(row[0]); fits {
				kept = append(kept, slices.Concat(subs, row[1:]))
			}
		}
		return c.covers(kept, slices.Concat(parts, columns[1:]))
	}
	switch {
	case !slices.ContainsFunc(flat, func(row []*pattern) bool { return !isWild(row[0]) }), t.kind == kindFloat, t.peeled().kind == kindStr:
		return under(nil, func(*pattern) ([]*pattern, bool) { return nil, false })
	case t.kind == kindRef:
		return under(t.args, func(p *pattern) ([]*pattern, bool) { return p.subs, true })
	case t.kind == kindInt || t.kind == kindChar || t.kind == kindBool:
		return !slices.ContainsFunc(samplePoints(t, flat), func(point ir.Value) bool {
			return !under(nil, func(p *pattern) ([]*pattern, bool) { return nil, intervalOf(p).has(point) })
		})
	case t.kind == kindSlice:
		longest := 0
		for _, row := range flat {
			longest = max(longest, len(row[0].subs))
		}
		for length := range 2*longest + 2 {
			if !under(slices.Repeat(t.args, length), func(p *pattern) ([]*pattern, bool) { return p.atLength(length) }) {
				return false
			}
		}
		return true
	}
	count := 1
	if t.def != nil {
		count = len(t.def.variants)
	}
	for variant := range count {
		if !under(t.parts(variant), func(p *pattern) ([]*pattern, bool) { return p.subs, p.n == variant }) {
			return false
		}
	}
	return true
}

// appendFlattened adds a row for each alternative of first, with bindings taken off.
func appendFlattened(rows [][]*pattern, first *pattern, rest []*pattern) [][]*pattern {
	if first.op != patternBind && first.op != patternOr {
		return append(rows, append([]*pattern{first}, rest...))
	}
	if len(first.subs) == 0 {
		return appendFlattened(rows, wildcard, rest)
	}
	for _, sub := range first.subs {
		rows = appendFlattened(rows, sub, rest)
	}
	return rows
}

// atLength gives the pattern for each element of a slice of this length, if it can match one.
func (p *pattern) atLength(length int) ([]*pattern, bool) {
	if p.n < 0 || length < len(p.subs)-1 {
		return p.subs, p.n < 0 && len(p.subs) == length
	}
	return slices.Concat(p.subs[:p.n], slices.Repeat([]*pattern{wildcard}, length-len(p.subs)+1), p.subs[p.n+1:]), true
}

// interval holds both its ends.
type interval struct{ low, high ir.Value }

func (i interval) has(v ir.Value) bool {
	return ir.Compare(i.low, v) <= 0 && ir.Compare(v, i.high) <= 0
}
func (i interval) isInhabited() bool { return i.has(i.low) }

func intervalOf(p *pattern) interval {
	if p.op == patternEqual {
		value := foldInteger(p.low)
		return interval{value, value}
	}
	low, high := p.t.bounds()
	if p.low != nil {
		low = foldInteger(p.low)
	}
	if p.high != nil {
		if high = foldInteger(p.high); !p.inclusive {
			high = high.Sub(ir.IntValue(1))
		}
	}
	return interval{low, high}
}

// samplePoints gives one value from each stretch of t that the first column's patterns do not tell apart.
func samplePoints(t *typ, rows [][]*pattern) []ir.Value {
	if t.kind == kindBool {
		return []ir.Value{ir.BoolValue(false), ir.BoolValue(true)}
	}
	low, _ := t.bounds()
	points := []ir.Value{low}
	for _, row := range rows {
		if row[0].op != patternAny {
			stretch := intervalOf(row[0])
			points = append(points, stretch.low, stretch.high.Add(ir.IntValue(1)))
		}
	}
	slices.SortFunc(points, ir.Compare)
	return slices.DeleteFunc(slices.CompactFunc(points, ir.Value.Equal), func(v ir.Value) bool { return !t.holds(v) })
}
