package prover

import (
	"math/big"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Guesses cost nothing but time: those that are wrong do not survive keepInductive.

// How many constants beyond the samples are tried as bounds.
const fewBeyond, manyBeyond = 3, 12

// guess proposes invariants that the samples suggest.
func (p *Prover) guess() []*term.Term {
	nodes := p.samples.nodes
	if len(nodes) == 0 {
		return nil
	}
	constants := p.constants()
	var guesses []*term.Term
	for i := range p.system.Vars {
		guesses = append(guesses, p.guessRange(nodes, i, constants, fewBeyond)...)
		guesses = append(guesses, p.guessStride(i)...)
		guesses = append(guesses, guessFew(p.b, p.system.Vars[i], valuesOf(nodes, i))...)
	}
	for _, pair := range p.relatedPairs() {
		x, y := p.system.Vars[pair[0]], p.system.Vars[pair[1]]
		if x.Sort == term.Int && y.Sort == term.Int {
			guesses = append(guesses, p.b.Le(x, y))
		}
		guesses = append(guesses, p.guessByCase(pair[0], pair[1], constants)...)
	}
	return append(guesses, p.guessLinear()...)
}

// guessRanges bounds each variable alone, and loosely, since the samples of a large system stay far from its limits.
func (p *Prover) guessRanges() (guesses []*term.Term) {
	if constants := p.constants(); len(p.samples.nodes) > 0 {
		for i := range p.system.Vars {
			guesses = append(guesses, p.guessRange(p.samples.nodes, i, constants, manyBeyond)...)
		}
	}
	return guesses
}

// isLarge reports that guesses about pairs of variables would run to many hundreds.
func (p *Prover) isLarge() bool { return p.scalar && len(p.system.Vars) > 24 }

// constants lists, in order, the integers that the system and its hints mention, each with its successor.
func (p *Prover) constants() []ir.Value {
	var constants []ir.Value
	term.Walk(func(t *term.Term) bool {
		if _, small := t.Int64(); small {
			constants = append(constants, t.Value, t.Value.Add(ir.IntValue(1)))
		}
		return true
	}, slices.Concat(p.system.Terms(), p.system.Hints)...)
	return ir.SetValue(constants...).Items()
}

// valuesOf lists, in order, the values that a variable takes in some nodes.
func valuesOf(nodes []*node, variable int) []ir.Value {
	return ir.SetValue(lists.Map(nodes, func(n *node) ir.Value { return n.state[variable] })...).Items()
}

// guessRange bounds a variable by what it was seen to be, and by so many constants beyond that.
func (p *Prover) guessRange(nodes []*node, i int, constants []ir.Value, beyond int) []*term.Term {
	b, x, values := p.b, p.system.Vars[i], valuesOf(nodes, i)
	switch {
	case x.Sort != term.Int && len(values) == 1:
		return []*term.Term{b.Eq(x, b.Const(x.Sort, values[0]))}
	case x.Sort != term.Int:
		return nil
	}
	least, most := values[0], values[len(values)-1]
	below, _ := slices.BinarySearchFunc(constants, least, ir.Compare)
	above, _ := slices.BinarySearchFunc(constants, most.Add(ir.IntValue(1)), ir.Compare)
	var guesses []*term.Term
	for _, low := range append([]ir.Value{least}, constants[max(0, below-beyond):below]...) {
		guesses = append(guesses, b.Le(b.Const(term.Int, low), x))
	}
	for _, high := range append([]ir.Value{most}, constants[above:min(len(constants), above+beyond)]...) {
		guesses = append(guesses, b.Le(x, b.Const(term.Int, high)))
	}
	return guesses
}

// guessFew notices an integer that takes a few values with gaps between them, as powers of two have.
func guessFew(b *term.Builder, x *term.Term, values []ir.Value) []*term.Term {
	const mostValues = 8
	count := len(values)
	if x.Sort != term.Int || count > mostValues || values[count-1].Sub(values[0]).Equal(ir.IntValue(int64(count-1))) {
		return nil
	}
	return []*term.Term{b.Member(x, b.Const(term.SetSort(term.Int), ir.SetValue(values...)))}
}

// guessStride notices an integer that moves in multiples.
func (p *Prover) guessStride(i int) []*term.Term {
	b, x := p.b, p.system.Vars[i]
	if x.Sort != term.Int {
		return nil
	}
	values, stride := valuesOf(p.samples.nodes, i), new(big.Int)
	for _, value := range values {
		stride.GCD(nil, nil, stride, value.Sub(values[0]).Big())
	}
	if stride.Cmp(big.NewInt(1)) <= 0 {
		return nil
	}
	modulus := b.Const(term.Int, ir.BigValue(stride))
	return []*term.Term{b.Eq(b.Mod(x, modulus), b.Mod(b.Const(term.Int, values[0]), modulus))}
}

// relatedPairs lists, both ways round, the variables of which some step writes one and touches the other.
func (p *Prover) relatedPairs() [][2]int {
	var pairs [][2]int
	seen := map[[2]int]bool{}
	for _, step := range p.system.Steps {
		var written []int
		touched := []*term.Term{step.Enabled}
		for i, next := range step.Next {
			if next != p.system.Vars[i] {
				written, touched = append(written, i), append(touched, next, p.system.Vars[i])
			}
		}
		for _, leaf := range term.Leaves(touched...) {
			for _, i := range written {
				if j := slices.Index(p.system.Vars, leaf); j >= 0 && j != i && !seen[[2]int{i, j}] {
					seen[[2]int{i, j}], seen[[2]int{j, i}] = true, true
					pairs = append(pairs, [2]int{i, j}, [2]int{j, i})
				}
			}
		}
	}
	return pairs
}

// guessByCase bounds one variable for each value of another that takes only a few,
// where that says more than its bounds overall.
func (p *Prover) guessByCase(selector, bounded int, constants []ir.Value) []*term.Term {
	const mostCases = 8
	b, x, nodes := p.b, p.system.Vars[selector], p.samples.view([]int{selector, bounded})
	cases := valuesOf(nodes, selector)
	if len(cases) < 2 || len(cases) > mostCases || x.Sort.Kind > term.KindString {
		return nil
	}
	overall := p.guessRange(nodes, bounded, constants, fewBeyond)
	var guesses []*term.Term
	for _, value := range cases {
		within := lists.Filter(nodes, func(n *node) bool { return n.state[selector].Equal(value) })
		if len(within[0].state[bounded].Items()) > 0 {
			continue // that a collection has just these elements is chance
		}
		for _, guess := range p.guessRange(within, bounded, nil, 0) {
			if !slices.Contains(overall, guess) {
				guesses = append(guesses, b.Implies(b.Eq(x, b.Const(x.Sort, value)), guess))
			}
		}
	}
	return guesses
}

// guessLinear finds the linear equations between integer variables that all samples satisfy.
func (p *Prover) guessLinear() []*term.Term {
	const mostVariables = 24
	var columns []*column
	for i, x := range p.system.Vars {
		if x.Sort == term.Int && len(columns) < mostVariables && len(p.samples.view([]int{i})) > 1 {
			columns = append(columns, &column{x, stored, lists.Map(p.samples.nodes, func(n *node) ir.Value { return n.state[i] })})
		}
	}
	return linearEquations(p.b, columns, len(p.samples.nodes))
}

// linearEquations finds a basis of the equations between some integer columns that hold in all their rows.
func linearEquations(b *term.Builder, columns []*column, rows int) []*term.Term {
	const largestCoefficient = 1 << 20
	// Each equation has a coefficient for each column's distance from its first value.
	equations := make([][]ir.Value, len(columns))
	for i := range equations {
		equations[i] = make([]ir.Value, len(columns))
		equations[i][i] = ir.IntValue(1)
	}
	for r := range rows {
		equations = satisfying(equations, func(c int) ir.Value { return columns[c].values[r].Sub(columns[c].values[0]) })
	}
	var guesses []*term.Term
	for _, equation := range equations {
		left, right, constant, modest := b.Int(0), b.Int(0), ir.IntValue(0), true
		for c, coefficient := range equation {
			if factor := b.Const(term.Int, coefficient); coefficient.Sign() < 0 {
				right = b.Add(right, b.Mul(b.Neg(factor), columns[c].term))
			} else {
				left = b.Add(left, b.Mul(factor, columns[c].term))
			}
			constant = constant.Add(coefficient.Mul(columns[c].values[0]))
			modest = modest && coefficient.Big().CmpAbs(big.NewInt(largestCoefficient)) < 0
		}
		if modest {
			guesses = append(guesses, b.Eq(left, b.Add(right, b.Const(term.Int, constant))))
		}
	}
	return guesses
}

// satisfying narrows a basis of homogeneous equations to those that a point satisfies.
func satisfying(equations [][]ir.Value, point func(column int) ir.Value) [][]ir.Value {
	var kept [][]ir.Value
	var pivot []ir.Value
	var pivotError ir.Value
	for _, equation := range equations {
		var residue ir.Value
		for c, coefficient := range equation {
			residue = residue.Add(coefficient.Mul(point(c)))
		}
		switch {
		case residue.Sign() == 0:
			kept = append(kept, equation)
		case pivot == nil:
			pivot, pivotError = equation, residue
		default:
			common := new(big.Int)
			for c := range equation {
				equation[c] = equation[c].Mul(pivotError).Sub(pivot[c].Mul(residue))
				common.GCD(nil, nil, common, equation[c].Big())
			}
			for c := range equation {
				equation[c], _ = equation[c].QuoRem(ir.BigValue(common))
			}
			kept = append(kept, equation)
		}
	}
	return kept
}
