package prover

import (
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Invariants about collections are read off tables. The state's table has a row
// for each sample. A collection's table has a row for each element in each row of
// the table that holds the collection, and what is true of all its rows becomes a
// claim about all elements.

const (
	mostRows    = 1500
	deepestNest = 2
)

type table struct {
	parent    *table
	depth     int        // how many tables lie above it
	positions *term.Term // the set that the table goes through: elements, keys or indices
	position  *term.Term // a variable that stands for one of them
	item      *term.Term // the element or value there

	rows     []row
	columns  []*column // its own; those of the tables above it apply too
	children []*table
}

type row struct {
	state     []ir.Value
	positions []ir.Value // of this table and those above, outermost first
}

// role says what kind of thing a column shows.
type role int

const (
	stored   role = iota // a variable, a field or a key
	measured             // a size or a length, or a sum that the system itself computes
	counted              // the size of a set, where the system does not read it
)

type column struct {
	term   *term.Term
	role   role
	values []ir.Value // beside the rows
}

func (t *table) isList() bool { return t.parent != nil && t.positions.Op == term.OpRange }

// tabulate builds the state's table, and below it those of its collections.
func (p *Prover) tabulate() *table {
	t := &table{rows: lists.Map(p.samples.nodes, func(n *node) row { return row{state: n.state} })}
	for _, variable := range p.system.Vars {
		p.addParts(t, variable)
	}
	term.Walk(func(part *term.Term) bool {
		if part.Op == term.OpSum && part.IsClosed() && !slices.ContainsFunc(term.Leaves(part), p.isForeign) {
			p.addColumn(t, part, measured)
		}
		return !part.IsScalar()
	}, slices.Concat(p.system.Terms(), p.system.Hints)...)
	return t
}

// enter sets the evaluator to one row.
func (p *Prover) enter(t *table, r row) {
	p.eval.SetAll(p.system.Vars, r.state)
	for ; t.parent != nil; t = t.parent {
		p.eval.Set(t.position, r.positions[t.depth-1])
	}
}

// evaluate gives a term's column in a table, or nil if it has no value in some row.
func (p *Prover) evaluate(t *table, shown *term.Term, r role) *column {
	c := &column{shown, r, make([]ir.Value, len(t.rows))}
	for i, row := range t.rows {
		var known bool
		p.enter(t, row)
		if c.values[i], known = p.eval.Eval(shown); !known {
			return nil
		}
	}
	return c
}

func (t *table) shows(shown *term.Term) bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool { return c.term == shown })
}

func (p *Prover) addColumn(t *table, shown *term.Term, r role) {
	if t.shows(shown) {
		return
	}
	if c := p.evaluate(t, shown, r); c != nil {
		t.columns = append(t.columns, c)
	}
}

// addParts gives a table a column for each scalar in a value, and a child for each collection.
func (p *Prover) addParts(t *table, value *term.Term) {
	switch b := p.b; value.Sort.Kind {
	case term.KindTuple:
		for i := range value.Sort.Parts {
			p.addParts(t, b.Field(value, i))
		}
	case term.KindOption:
		p.addColumn(t, b.IsSome(value), stored)
		p.addParts(t, b.Ite(b.IsSome(value), b.Unwrap(value), b.Zero(value.Sort.Elem())))
	case term.KindSet:
		p.addSize(t, value)
		p.addChild(t, value, func(x *term.Term) *term.Term { return x })
	case term.KindMap:
		p.addSize(t, b.Keys(value))
		p.addChild(t, b.Keys(value), func(key *term.Term) *term.Term { return b.Get(value, key) })
	case term.KindList:
		p.addColumn(t, b.Len(value), measured)
		p.addChild(t, b.Indices(value), func(i *term.Term) *term.Term { return b.At(value, i) })
	default:
		p.addColumn(t, value, stored)
	}
}

// addSize adds the size of a set if the system reads that. Otherwise it serves only in equations, since sizes are hard on the solver.
func (p *Prover) addSize(t *table, set *term.Term) {
	size, role := p.b.Size(set), counted
	term.Walk(func(part *term.Term) bool {
		if part == size || t.parent != nil && part.Op == term.OpSize {
			role = measured
		}
		return role == counted && !part.IsScalar()
	}, slices.Concat(p.system.Terms(), p.system.Hints)...)
	p.addColumn(t, size, role)
}

func (p *Prover) addChild(parent *table, positions *term.Term, item func(*term.Term) *term.Term) {
	all := p.evaluate(parent, positions, stored)
	if all == nil || parent.depth == deepestNest {
		return
	}
	t := &table{parent: parent, depth: parent.depth + 1, positions: positions, position: p.b.Var("position "+strconv.Itoa(parent.depth), positions.Sort.Elem())}
	t.item = item(t.position)
	for i, above := range parent.rows {
		for _, position := range all.values[i].Items() {
			t.rows = append(t.rows, row{above.state, append(slices.Clip(above.positions), position)})
		}
	}
	if total := len(t.rows); total > mostRows {
		for i := range mostRows {
			t.rows[i] = t.rows[i*total/mostRows]
		}
		t.rows = t.rows[:mostRows]
	}
	if !t.isList() {
		p.addParts(t, t.position)
	}
	if t.item != t.position {
		p.addParts(t, t.item)
	}
	parent.children = append(parent.children, t)
}

// inherited gives the columns of the tables above t, as they are in t's rows.
func (p *Prover) inherited(t *table) []*column {
	var columns []*column
	for above := t.parent; above != nil; above = above.parent {
		for _, c := range above.columns {
			if c = p.evaluate(t, c.term, c.role); c != nil {
				columns = append(columns, c)
			}
		}
	}
	return columns
}

// at turns a term about a table's position into a function of it.
func (p *Prover) at(t *table, about *term.Term) func(*term.Term) *term.Term {
	return func(x *term.Term) *term.Term { return p.b.Replace(about, t.position, x) }
}

// throughout claims something of every row that a table can ever have.
func (p *Prover) throughout(t *table, claim *term.Term) *term.Term {
	for ; t.parent != nil; t = t.parent {
		claim = p.b.Forall(t.positions, p.at(t, claim))
	}
	return claim
}

// distinct lists a column's values in order.
func (c *column) distinct() []ir.Value { return ir.SetValue(c.values...).Items() }

func (c *column) isConstant() bool {
	return lists.All(c.values, func(v ir.Value) bool { return v.Equal(c.values[0]) })
}
