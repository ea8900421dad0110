// Package egraph refutes a goal by equality saturation.
//
// A graph holds classes of terms that are known to be equal. It starts with the
// goal's equations and grows by congruence, injectivity, constant folding and the
// laws of a commutative ring, until a class holds two different constants, a fact is
// contradicted, nothing new follows, or the effort is spent. It never finds a model.
package egraph

import (
	"math/big"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
)

// class identifies a set of equal terms. Class 0 stands for a missing operand.
type class int

// node is an operator applied to classes. A constant's name is its value as text.
type node struct {
	op   arith.Op
	name string
	args [2]class
}

type graph struct {
	in      arith.Interpretation
	problem arith.Problem
	nodes   []node        // node i founded class i
	parent  []class       // union-find
	value   []arith.Value // for a root, the constant in its class, if any
	index   map[node]class
	members [][]node // for a root, its distinct nodes at the last rebuild
	changes int
	absurd  bool // two different constants are equal
}

// maxConstantBits stops folding where repeated squaring would fill the memory.
const maxConstantBits = 4096

func newGraph(problem arith.Problem, in arith.Interpretation) *graph {
	return &graph{
		in: in, problem: problem, index: map[node]class{},
		nodes: []node{{}}, parent: []class{0}, value: []arith.Value{nil},
	}
}

func (g *graph) find(c class) class {
	for g.parent[c] != c {
		g.parent[c] = g.parent[g.parent[c]]
		c = g.parent[c]
	}
	return c
}

func (g *graph) canonical(n node) node {
	n.args = [2]class{g.find(n.args[0]), g.find(n.args[1])}
	return n
}

func (g *graph) add(n node) class {
	n = g.canonical(n)
	if c, known := g.index[n]; known {
		return g.find(c)
	}
	c := class(len(g.nodes))
	g.nodes, g.parent, g.value = append(g.nodes, n), append(g.parent, c), append(g.value, nil)
	g.index[n] = c
	g.changes++
	g.fold(n, c)
	return g.find(c)
}

func (g *graph) constant(value arith.Value) class {
	c := g.add(node{op: arith.Number, name: value.String()})
	g.value[c] = value
	return c
}

func (g *graph) integer(n int64) class { return g.constant(g.in.FromInteger(big.NewInt(n))) }

// fold equates a binary operation on constants with its value, where that is specified.
func (g *graph) fold(n node, c class) {
	a, b := g.value[g.find(n.args[0])], g.value[g.find(n.args[1])]
	if a == nil || b == nil || arith.Bits(a)+arith.Bits(b) > maxConstantBits {
		return
	}
	if result := g.in.Apply(n.op, a, b); result != nil {
		g.merge(c, g.constant(result))
	}
}

// build adds an expression, whose variables are what the function says.
// Subtraction and negation become products with -1, which needs fewer laws.
func (g *graph) build(e *arith.Expr, variable func(name string) class) class {
	var args [2]class
	for i, arg := range e.Args {
		args[i] = g.build(arg, variable)
	}
	switch e.Op {
	case arith.Number:
		return g.constant(g.in.FromInteger(e.Number))
	case arith.Variable:
		return variable(e.Name)
	case arith.Negate:
		return g.opposite(args[0])
	case arith.Subtract:
		return g.difference(args[0], args[1])
	default:
		return g.add(node{e.Op, e.Name, args})
	}
}

func (g *graph) opposite(c class) class {
	return g.add(node{op: arith.Multiply, args: [2]class{g.integer(-1), c}})
}

func (g *graph) difference(a, b class) class {
	return g.add(node{op: arith.Add, args: [2]class{a, g.opposite(b)}})
}

func (g *graph) merge(a, b class) {
	a, b = g.find(a), g.find(b)
	if a == b {
		return
	}
	a, b = min(a, b), max(a, b)
	g.parent[b] = a
	g.changes++
	if g.value[a] == nil {
		g.value[a] = g.value[b]
	} else if g.value[b] != nil {
		g.absurd = true // each constant has one node, so these two differ
	}
}

// rebuild makes one pass of congruence, injectivity and folding, and reports whether it found anything.
func (g *graph) rebuild() bool {
	before := g.changes
	firsts := make(map[node]class, len(g.nodes))
	preimages := map[node]class{}
	g.members = make([][]node, len(g.nodes))
	for c := class(1); int(c) < len(g.members); c++ {
		n := g.canonical(g.nodes[c])
		if first, repeated := firsts[n]; repeated {
			g.merge(first, c)
			continue
		}
		firsts[n], g.index[n] = c, c
		g.fold(n, c)
		root := g.find(c)
		g.members[root] = append(g.members[root], n)
		if n.op == arith.Call && g.problem.IsInjective(n.name) {
			image := node{name: n.name, args: [2]class{root}}
			if other, taken := preimages[image]; taken {
				g.merge(other, n.args[0])
			}
			preimages[image] = n.args[0]
		}
	}
	return g.changes != before
}
