package clauses

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A clause denies a cube: some atoms, with the truth values that they have in a row of the state to exclude.
// It holds in the samples if each of their rows differs from that row in one of those atoms, so to find
// a cube is to find a hitting set.

type cube struct {
	simple   atomSet
	compound int     // or noAtom
	weight   float64 // its score before any state is counted
}

const noAtom = -1

// A cube's score is 1 more than the near misses that it excludes, times the square of 1 more than the peers
// that it excludes, times this for each unit of its cost.
const discount = 0.65

// absenceDiscount is for each atom by which a clause demands that something be in a set. Such
// clauses tell the history of a state, step by step, where others say outright what cannot be.
const absenceDiscount = 0.4

// specialDiscount is for an atom that tends to state a special case: one that takes several lookups, or a compound one as a premise.
const specialDiscount = 0.4

// dearestCompound is the greatest cost of a cube with a compound atom. Among thousands of those, one would always fit by chance.
const dearestCompound = 6

// cubeSearch is branch and bound for the best cube of one row that no sample's row has.
type cubeSearch struct {
	*table
	target   row
	mostCost int
	passes   func(cube) bool
	best     float64
	work     int
	spare    []uint64 // memory for the row sets of the branches that are open
}

// branch is a partial cube.
type branch struct {
	chosen  atomSet
	allowed atomSet
	cost    int
	weight  float64  // the discount so far
	rows    rowSet   // of samples, that it has yet to be told from
	misses  rowSet   // of near misses, that it still matches
	options []uint64 // for the compound atom
	needed  bool     // some row is left to that atom, whose cost has been counted
}

// bestCube finds the cube of at most some cost with the highest score above a floor, among those that pass a test.
// Where the test adds a row to the table, the search goes on with that row.
func (t *table) bestCube(target row, cost int, floor float64, passes func(cube) bool) (score float64, work int) {
	s := &cubeSearch{table: t, target: target, mostCost: cost, best: floor, passes: passes}
	root := branch{cost: t.price, weight: math.Pow(discount, float64(t.price)), rows: slices.Clone(t.samples.present), misses: t.counted}
	for _, holding := range target.compound {
		// As a premise, a compound atom mostly picks out a special case. But it may say which places of two collections correspond.
		if x := t.binders; len(x) == 2 && x[0].all != x[1].all && x[0].kind.Numeric && x[1].kind.Numeric && (x[0].list != nil || x[1].list != nil) {
			holding = 0
		}
		root.options = append(root.options, ^holding)
	}
	for i := range t.atoms {
		root.allowed.add(i)
	}
	s.extend(root)
	return s.best, s.work
}

func (s *cubeSearch) score(weight float64, misses rowSet) float64 {
	present, split := s.misses.present, s.missWords
	peers := float64(1 + groupsIn(misses[split:], present[split:]))
	return weight * (1 + s.missWeight*float64(groupsIn(misses, present[:split]))) * peers * peers
}

// agreeing keeps the rows in which an atom is as it is in the target.
func (s *cubeSearch) agreeing(of *matrix, rows rowSet, atom int) rowSet {
	first, flip := len(s.spare), ^uint64(0)
	if s.target.simple.has(atom) {
		flip = 0
	}
	for w, holding := range of.columns[atom][:len(rows)] {
		s.spare = append(s.spare, rows[w]&(holding^flip))
	}
	s.work += 1 + len(rows)/4
	return s.spare[first:]
}

// extend tries each way to tell the target from a row that is much like it: by one of the
// simple atoms in which they differ, or by leaving that row to the compound atom.
func (s *cubeSearch) extend(b branch) {
	const mostWork = 200_000
	differing, possible := s.closest(&b)
	if !possible || s.work > mostWork || s.score(b.weight, b.misses) <= s.best {
		return
	}
	if differing == (atomSet{}) {
		if s.complete(b) {
			b.rows = slices.Clone(s.samples.present)
			for i := range members(b.chosen[:]) {
				b.rows = s.agreeing(&s.samples, b.rows, i)
			}
			s.extend(b)
		}
		return
	}
	type choice struct {
		atom          int
		weight, bound float64
	}
	choices, used := make([]choice, 0, 16), len(s.spare)
	for i := range members(differing[:]) {
		weight := b.weight * discount * s.atoms[i].weight
		if s.atoms[i].isPresence && !s.target.simple.has(i) {
			weight *= absenceDiscount
		}
		if bound := s.score(weight, s.agreeing(&s.misses, b.misses, i)); bound > s.best {
			choices = append(choices, choice{i, weight, bound})
		} else {
			b.allowed.remove(i)
		}
		s.spare = s.spare[:used]
	}
	slices.SortStableFunc(choices, func(x, y choice) int { return cmp.Compare(y.bound, x.bound) })
	for _, c := range choices {
		if b.allowed.remove(c.atom); c.bound > s.best {
			with := b
			with.chosen.add(c.atom)
			with.cost, with.weight = b.cost+1, c.weight
			with.rows, with.misses = s.agreeing(&s.samples, b.rows, c.atom), s.agreeing(&s.misses, b.misses, c.atom)
			s.extend(with)
			s.spare = s.spare[:used]
		}
	}
	if len(b.options) > 0 {
		s.extend(b)
	}
}

// closest gives the allowed atoms in which the target differs from the most similar of the next few rows.
// Rows that no simple atom can tell from it are taken out, and narrow the options for the compound one.
func (s *cubeSearch) closest(b *branch) (differing atomSet, possible bool) {
	const rowsCompared = 24
	fewest, compared, owned, mostCost := mostAtoms+1, 0, false, s.mostCost
	if b.needed {
		mostCost = min(mostCost, dearestCompound)
	}
	for n := range members(b.rows) {
		r, count := &s.samples.rows[n], 0
		var apart atomSet
		for w := 0; b.cost < mostCost && w < len(apart); w++ {
			apart[w] = (r.simple[w] ^ s.target.simple[w]) & b.allowed[w]
			count += bits.OnesCount64(apart[w])
		}
		if s.work++; count > 0 {
			if count < fewest {
				differing, fewest = apart, count
			}
			if compared++; compared == rowsCompared {
				break
			}
			continue
		}
		if !b.needed {
			b.needed, b.cost, b.weight = true, b.cost+compoundCost, b.weight*discount*discount
			if len(b.options) == 0 || b.cost > min(mostCost, dearestCompound) || s.score(b.weight, b.misses) <= s.best {
				return differing, false
			}
			return s.closest(b) // with less left to spend
		}
		if !owned {
			b.options, owned = slices.Clone(b.options), true
		}
		var some uint64
		for w := range b.options {
			b.options[w] &= r.compound[w] ^ s.target.compound[w]
			some |= b.options[w]
		}
		if s.work += len(b.options) / 4; some == 0 {
			return differing, false
		}
		b.rows[n/64] &^= 1 << (n % 64)
	}
	return differing, true
}

// complete puts a cube that no row has to the test, with the best of the options if it needs one. It reports whether that brought a new row.
func (s *cubeSearch) complete(b branch) bool {
	var guards, reads uint8
	for i := range members(b.chosen[:]) {
		if reads |= s.atoms[i].reads; s.target.simple.has(i) {
			guards |= s.atoms[i].guards
		}
	}
	// A binder that was free of charge, and that no atom confines to one set, will be confined by the denial.
	b.weight *= math.Pow(discount*discount, float64(bits.OnesCount8(s.free&^guards)))
	if idle := len(s.binders) - bits.OnesCount8(reads); !b.needed && len(s.binders) > 1 { // such a binder only says that its set is not empty
		b.weight *= math.Pow(specialDiscount, float64(idle))
	}
	c, score := cube{b.chosen, noAtom, b.weight}, s.score(b.weight, b.misses)
	if b.needed {
		c.compound, c.weight, score = s.bestOption(b)
	}
	rows := len(s.samples.rows)
	if score > s.best && s.passes(c) {
		s.best = score
	}
	return len(s.samples.rows) > rows
}

func (s *cubeSearch) bestOption(b branch) (best int, bestWeight, bestScore float64) {
	const mostOptions = 50
	tried, matched := 0, make(rowSet, len(b.misses))
	for option := range members(b.options) {
		w, bit, weight := option/64, uint64(1)<<(option%64), b.weight*s.discountOf(option)
		if s.target.compound[w]&bit != 0 {
			weight *= specialDiscount
		}
		if s.score(weight, b.misses) <= max(bestScore, s.best) {
			continue
		}
		copy(matched, b.misses)
		for n := range members(b.misses) {
			if s.work++; (s.misses.rows[n].compound[w]^s.target.compound[w])&bit != 0 {
				matched[n/64] &^= 1 << (n % 64)
			}
		}
		if score := s.score(weight, matched); score > bestScore {
			best, bestWeight, bestScore = option, weight, score
		}
		if tried++; tried == mostOptions {
			break
		}
	}
	return best, bestWeight, bestScore
}
