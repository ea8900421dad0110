// Package clauses finds a small quantified clause that holds in some sample states and fails in one other.
//
// A clause says that no elements of the state's collections meet a few conditions at once. The conditions are
// memberships, comparisons within a kind and the system's own tests, and at most one that is more elaborate:
// a linear relation, the existence of a matching element, or a quorum.
package clauses

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/prover/kinds"
)

// Language bounds the clauses that are looked for.
type Language struct {
	Binders int
	// Cost is 1 for each simple atom and 2 for a compound one. Each binder adds 1, but
	// for one of the first two that ranges over plain values, whose membership is an atom.
	Cost   int
	Nested bool // a quorum may be of the elements that pass a quantified test
}

const compoundCost = 2

// Separator finds the clauses of one language. It keeps only the rows of the samples that have mattered so far.
type Separator struct {
	b        *term.Builder
	eval     *term.Evaluator
	vars     []*term.Term
	tests    []kinds.Test
	language Language
	samples  [][]ir.Value // those that have refuted a clause come first
	misses   [][]ir.Value
	root     *scope
	tables   []*table // fewest binders first
	work     int
}

// New makes a separator for the states of some variables. Near misses are samples
// that have been changed a little. The more of them a clause excludes, the stronger it is taken to be.
func New(b *term.Builder, eval *term.Evaluator, vars []*term.Term, of *kinds.System, samples, misses [][]ir.Value, language Language) *Separator {
	const mostTables = 120
	s := &Separator{b: b, eval: eval, vars: vars, tests: of.Tests, language: language, samples: samples, misses: misses, root: stateScope(b, vars, of.Vars)}
	s.addRanges()
	// Binders come in the order of their domains, so each combination is made once.
	s.tables = []*table{{scope: s.root}}
	firstDomain := []int{0}
	for n := 0; n < len(s.tables) && len(s.tables[n].binders) < language.Binders; n++ {
		outer := s.tables[n]
		for i := firstDomain[n]; i < len(outer.domains) && len(s.tables) < mostTables; i++ {
			d := outer.domains[i]
			if d.counted && slices.ContainsFunc(outer.binders, func(x binder) bool { return x.counted }) {
				continue
			}
			t := &table{scope: outer.with(d), price: outer.price + 1, free: outer.free}
			if d.shared && len(d.sets) > 1 && len(outer.binders) < 2 {
				t.price, t.free = outer.price, t.free|1<<len(outer.binders)
			}
			s.tables, firstDomain = append(s.tables, t), append(firstDomain, i)
		}
	}
	return s
}

// Work measures what has been done so far, in units of roughly one evaluated atom.
func (s *Separator) Work() int { return s.work }

// Add makes some states samples.
func (s *Separator) Add(states ...[]ir.Value) { s.samples = slices.Concat(states, s.samples) }

// addRanges lets a variable range over the numbers up to a bound on all the keys of a kind, so
// that a clause can say which of them are there: the filled slots of a ring, or the ids that are free.
func (s *Separator) addRanges() {
	b := s.b
	for _, d := range s.root.domains {
		if !d.shared || !d.kind.Ordered || d.kind.Sort != term.Int {
			continue
		}
		bounds := termsOf(lists.Filter(s.root.values, func(v value) bool { return v.kind == d.kind && v.lookups == 0 && !v.isSize }))
		for _, c := range d.kind.Constants {
			if isSmall(c) && c.Sign() > 0 {
				bounds = append(bounds, b.Const(term.Int, c))
			}
		}
		if high := s.firstBound(d.sets, bounds); high != nil {
			s.root.domains = append(s.root.domains, domain{sets: []*term.Term{b.Range(b.Int(0), high)}, kind: d.kind, defined: b.True, counted: true})
		}
	}
}

// Ranges lists the ranges of numbers that a variable may go through. It cannot where they are long.
func (s *Separator) Ranges() (ranges []*term.Term) {
	for _, d := range s.root.domains {
		if d.counted {
			ranges = append(ranges, d.sets...)
		}
	}
	return ranges
}

// firstBound finds a term, or its successor, that is above all the elements of some sets in every sample.
func (s *Separator) firstBound(sets, bounds []*term.Term) *term.Term {
	b := s.b
	for _, bound := range bounds {
		for _, high := range []*term.Term{bound, b.Add(bound, b.Int(1))} {
			isBelow := func(set *term.Term) bool {
				return s.HoldsInSamples(b.Forall(set, func(x *term.Term) *term.Term { return b.Lt(x, high) }))
			}
			if lists.All(sets, isBelow) {
				return high
			}
		}
	}
	return nil
}

// isSmall reports whether the numbers up to a value are few enough to go through.
func isSmall(v ir.Value) bool {
	const largest = 128
	return ir.Compare(v, ir.IntValue(largest)) <= 0
}

// HoldsInSamples reports whether no sample is known to refute a formula.
func (s *Separator) HoldsInSamples(formula *term.Term) bool {
	return !s.anySample(s.samples, func() bool {
		s.work += 4
		value, known := s.eval.Eval(formula)
		return known && !value.Bool()
	})
}

// anySample sets the evaluator to each sample until a test passes. That sample moves to the front, since it is likely to pass the next test too.
func (s *Separator) anySample(samples [][]ir.Value, test func() bool) bool {
	for i, state := range samples {
		if s.eval.SetAll(s.vars, state); test() {
			copy(samples[1:], samples[:i])
			samples[0] = state
			return true
		}
	}
	return false
}

// prepare gives a table its columns and its first rows.
func (s *Separator) prepare(t *table) {
	const firstSamples, rowsPerSample = 24, 3
	t.atoms = t.scope.atoms(s.tests)
	t.atoms = t.atoms[:min(len(t.atoms), mostAtoms)]
	t.seen, t.samples.columns, t.misses.columns = map[string]bool{}, make([]rowSet, len(t.atoms)), make([]rowSet, len(t.atoms))
	if len(t.binders) <= 2 {
		t.families = s.familiesOf(t.scope)
	}
	for i := 0; i < len(s.samples); i += 1 + len(s.samples)/firstSamples {
		s.eval.SetAll(s.vars, s.samples[i])
		count := 0
		t.anyAssignment(s, t.byLevel(nil), 0, func() bool {
			t.add(s.rowOf(t))
			count++
			return count == rowsPerSample
		})
	}
	const mostMissRows, heaviest = 2500, 4
	evaluated, states := 0, 0
	for i := 0; i < len(s.misses) && evaluated < mostMissRows; i++ {
		s.eval.SetAll(s.vars, s.misses[i])
		count := 0
		if t.anyAssignment(s, t.byLevel(nil), 0, func() bool { count++; return count > 2*mostGrouped }) {
			continue
		}
		t.misses.addGroup(s.unseenRows(t))
		for len(t.missOf) < len(t.misses.rows) {
			t.missOf = append(t.missOf, i)
		}
		evaluated, states = evaluated+count, states+1
	}
	t.misses.endWord()
	t.missWords, t.peerRows = len(t.misses.present), map[*State][]row{}
	t.missWeight = min(float64(len(s.misses))/float64(max(states, 1)), heaviest)
}

// unseenRows lists the first rows, of the state that the evaluator is set to, that no sample is known to have.
func (s *Separator) unseenRows(t *table) (rows []row) {
	count := 0
	t.anyAssignment(s, t.byLevel(nil), 0, func() bool {
		if r := s.rowOf(t); !t.seen[r.key()] && !slices.ContainsFunc(rows, r.equal) {
			rows = append(rows, r)
		}
		count++
		return len(rows) == mostGrouped || count == 2*mostGrouped
	})
	return rows
}

// weigh tells a table which states count towards the score of a clause.
func (s *Separator) weigh(t *table, task Task) {
	t.misses.truncate(t.missWords)
	for _, peer := range task.Peers {
		rows, known := t.peerRows[peer]
		if !known {
			s.eval.SetAll(s.vars, peer.Values)
			rows = s.unseenRows(t)
			t.peerRows[peer] = rows
		}
		t.misses.addGroup(rows)
	}
	t.counted = slices.Clone(t.misses.present)
	for n, miss := range t.missOf {
		if task.Excluded[miss] {
			t.counted[n/64] &^= 1 << (n % 64)
		}
	}
}

func (s *Separator) rowOf(t *table) row {
	r := t.rowAt(s.eval)
	s.work += len(t.atoms) + 4*len(r.compound)
	return r
}

func (s *Separator) familiesOf(in *scope) []family {
	var families []family
	for _, d := range s.root.domains {
		switch {
		case d.counted:
		case !d.shared:
			families = append(families, newExistentials(in, d))
		case len(in.binders) <= 1:
			for _, set := range d.sets {
				families = append(families, newExistentials(in, domain{sets: []*term.Term{set}, kind: d.kind, defined: d.defined}))
				if d.kind.Ordered {
					families = append(families, newPositions(in, set, d.kind))
				}
			}
		}
	}
	// Within a quorum, the system's own quantifiers multiply the solver's work.
	seen, tests := map[*term.Term]bool{}, s.tests
	if !s.language.Nested {
		tests = slices.DeleteFunc(slices.Clone(tests), func(test kinds.Test) bool { return test.Formula.Op == term.OpExists || test.Count != nil })
	}
	for _, test := range s.tests {
		at := slices.IndexFunc(s.root.domains, func(d domain) bool { return d.shared && d.kind == test.Counted })
		if at < 0 {
			continue
		}
		// A majority is of the set whose size the test reads. A fixed number may be of any.
		shape, sets := s.b.Replace(test.Formula, test.Count, s.b.Var("count", term.Int)), s.root.domains[at].sets
		if own := slices.IndexFunc(sets, func(set *term.Term) bool { return term.Mentions(shape, term.Leaves(set)...) }); own >= 0 {
			sets = sets[own : own+1]
		}
		if !seen[shape] {
			seen[shape] = true
			families = append(families, newQuorums(in, sets[0], test, tests))
		}
	}
	return append(families, newLinear(in))
}

// target is one row of the state to exclude.
type target struct {
	*table
	row   row
	homes []*term.Term // beside the binders: a set that each one's value is in
}

// State is the values of the variables.
type State struct{ Values []ir.Value }

// Task is a state to exclude.
type Task struct {
	State    *State
	Peers    []*State // that go wrong in the same way, so that one clause is likely to exclude them all
	Excluded []bool   // beside the near misses: another clause has seen to it
}

// Clause is a formula with a measure of how plain it is, from 1 down towards 0.
type Clause struct {
	Formula   *term.Term
	Plainness float64
}

// IsBasic reports whether a clause is so plain that nothing is gained by doing without it.
func (c Clause) IsBasic() bool {
	const least = 0.16 // one binder and one membership that must hold
	return c.Plainness >= least
}

// Separate finds the best acceptable clause that holds in all samples and fails in a state, or gives one with no formula.
// It stops looking once the separator has done so much work in all.
func (s *Separator) Separate(ctx context.Context, task Task, mostWork int, accept func(clause *term.Term) bool) Clause {
	var targets []target
	for _, t := range s.tables {
		if ctx.Err() == nil && s.work < mostWork {
			if own := s.targetsIn(t, task.State.Values); len(own) > 0 {
				s.weigh(t, task)
				targets = append(targets, own...)
			}
		}
	}
	for ctx.Err() == nil && s.work < mostWork {
		best := s.best(ctx, targets, accept)
		if best.clause == nil || !s.refute(best.table, best.literals, s.samples) {
			return Clause{best.clause, best.weight}
		}
		// A cube that some row has is not found again. If this one has no such row, its atoms are not evaluated as its formula is.
		earlier := accept
		accept = func(clause *term.Term) bool { return clause != best.clause && earlier(clause) }
	}
	return Clause{}
}

// proposal is a clause with the cube that it denies.
type proposal struct {
	table    *table
	literals []*term.Term
	clause   *term.Term
	weight   float64
}

// best finds the clause with the highest score that the first samples do not refute.
func (s *Separator) best(ctx context.Context, targets []target, accept func(clause *term.Term) bool) (best proposal) {
	const firstSamples = 400
	var score float64
	// The cheap clauses go first, so that the search for dear ones has a score to beat.
	for cost := s.language.Cost - 2; cost <= s.language.Cost; cost++ {
		for _, t := range targets {
			if ctx.Err() != nil {
				return proposal{}
			}
			var work int
			score, work = t.bestCube(t.row, cost, score, func(c cube) bool {
				p := proposal{table: t.table, literals: t.literals(c, t.row), weight: c.weight}
				if s.refute(t.table, p.literals, s.samples[:min(firstSamples, len(s.samples))]) {
					return false
				}
				if p.clause = t.denial(p.literals, t.homes); !accept(p.clause) {
					return false
				}
				best = p
				return true
			})
			s.work += work / 4
		}
	}
	return best
}

// targetsIn lists the distinct rows of a state in a table.
func (s *Separator) targetsIn(t *table, state []ir.Value) (targets []target) {
	const mostRows = 64
	// Two binders of one domain need take each pair of values only once. With equal values they are one binder.
	isNew := func() bool {
		for i := 1; i < len(t.binders); i++ {
			x, _ := s.eval.Eval(t.binders[i-1].variable)
			y, _ := s.eval.Eval(t.binders[i].variable)
			if t.binders[i-1].all == t.binders[i].all && ir.Compare(x, y) >= 0 {
				return false
			}
		}
		return true
	}
	s.eval.SetAll(s.vars, state)
	if !t.anyAssignment(s, t.byLevel(nil), 0, isNew) {
		return nil
	}
	if t.seen == nil {
		s.prepare(t)
		s.eval.SetAll(s.vars, state)
	}
	seen, count := map[string]bool{}, 0
	t.anyAssignment(s, t.byLevel(nil), 0, func() bool {
		if !isNew() {
			return false
		}
		r := s.rowOf(t)
		if key := r.key(); !seen[key] && !t.seen[key] {
			seen[key] = true
			found := target{table: t, row: r}
			for _, x := range t.binders {
				home := slices.IndexFunc(x.sets, func(set *term.Term) bool { return s.eval.Holds(s.b.Member(x.variable, set)) })
				found.homes = append(found.homes, x.sets[max(home, 0)])
			}
			targets = append(targets, found)
		}
		count++
		return count == mostRows
	})
	return targets
}

// refute looks for a sample in which some literals hold, and adds that row to their table.
func (s *Separator) refute(t *table, literals []*term.Term, samples [][]ir.Value) bool {
	conditions := t.byLevel(literals)
	return s.anySample(samples, func() bool {
		return t.anyAssignment(s, conditions, 0, func() bool {
			t.add(s.rowOf(t))
			return true
		})
	})
}
