package prover

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/explicit"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// boundOf says of each variable alone what values it has in some states.
func (p *Prover) boundOf(states *explicit.States) *term.Term {
	bounds := make([]*term.Term, len(p.system.Vars))
	for i, variable := range p.system.Vars {
		bounds[i] = p.hull(variable, states.Values(i))
	}
	return p.b.And(bounds...)
}

// hull is a small formula that holds wherever a term has one of some values.
func (p *Prover) hull(t *term.Term, values []ir.Value) *term.Term {
	const mostListed = 16
	b := p.b
	if values = ir.SetValue(values...).Items(); len(values) == 0 {
		return b.False
	}
	// parts gathers something of each value.
	parts := func(of func(ir.Value) []ir.Value) []ir.Value { return slices.Concat(lists.Map(values, of)...) }
	switch t.Sort.Kind {
	case term.KindInt, term.KindBool, term.KindReal, term.KindFloat, term.KindString:
		if len(values) <= mostListed {
			return p.oneOf([]*term.Term{t}, slices.Collect(slices.Chunk(values, 1)))
		}
		if t.Sort == term.Int {
			return b.Not(b.Outside(t, values[0], values[len(values)-1]))
		}
	case term.KindTuple:
		fields := make([]*term.Term, len(t.Sort.Parts))
		for i := range fields {
			fields[i] = p.hull(b.Field(t, i), parts(func(v ir.Value) []ir.Value { return v.Items()[i : i+1] }))
		}
		return b.And(fields...)
	case term.KindOption:
		return b.Implies(b.IsSome(t), p.hull(b.Unwrap(t), parts(ir.Value.Items)))
	case term.KindSet:
		if len(values) == 1 && len(values[0].Items()) > 0 {
			return b.Eq(t, b.Const(t.Sort, values[0]))
		}
		return b.Forall(t, func(x *term.Term) *term.Term { return p.hull(x, parts(ir.Value.Items)) })
	case term.KindMap:
		return b.Forall(b.Keys(t), func(key *term.Term) *term.Term {
			return b.And(p.hull(key, parts(ir.Value.Items)), p.hull(b.Get(t, key), parts(ir.Value.MapValues)))
		})
	case term.KindList:
		lengths := parts(func(v ir.Value) []ir.Value { return []ir.Value{ir.IntValue(int64(len(v.Items())))} })
		return b.And(p.hull(b.Len(t), lengths), b.Forall(b.Indices(t), func(i *term.Term) *term.Term { return p.hull(b.At(t, i), parts(ir.Value.Items)) }))
	}
	return b.True
}

// listOf says that the variables which a formula reads have the values that they have in some state
// of the first layers. It gives nil where they are not scalar, or the combinations are too many.
func (p *Prover) listOf(states *explicit.States, reader *term.Term, layers int) *term.Term {
	const mostListed = 8192
	read := lists.Filter(p.system.Vars, func(v *term.Term) bool { return term.Mentions(reader, v) })
	if !term.AreScalar(read...) {
		return nil
	}
	var rows [][]ir.Value
	for n := range states.Distinct(reader) {
		if states.Depth(n) >= layers {
			break
		}
		state := states.State(n)
		row := lists.Map(read, func(v *term.Term) ir.Value { return state[slices.Index(p.system.Vars, v)] })
		if rows = append(rows, row); len(rows) > mostListed {
			return nil
		}
	}
	slices.SortFunc(rows, compareRows)
	return p.oneOf(read, rows)
}

func compareRows(x, y []ir.Value) int { return slices.CompareFunc(x, y, ir.Compare) }

// oneOf says that some terms have the values in one of the rows, which are sorted.
// It is a decision tree, so a solver need not try the rows one by one.
func (p *Prover) oneOf(terms []*term.Term, rows [][]ir.Value) *term.Term {
	b := p.b
	if len(rows) == 0 || len(terms) == 0 {
		return b.Bool(len(rows) > 0)
	}
	t, i := terms[0], len(rows[0])-len(terms)
	var cases []*term.Term
	for len(rows) > 0 {
		// Neighbouring integers under which the rest is the same make one interval.
		low := rows[0][i]
		high, rest := low, (*term.Term)(nil)
		for len(rows) > 0 {
			value := rows[0][i]
			end := slices.IndexFunc(rows, func(row []ir.Value) bool { return !row[i].Equal(value) })
			if end < 0 {
				end = len(rows)
			}
			if rest != nil && (t.Sort != term.Int || !value.Equal(high.Add(ir.IntValue(1)))) {
				break
			}
			under := p.oneOf(terms[1:], rows[:end])
			if rest != nil && under != rest {
				break
			}
			high, rest, rows = value, under, rows[end:]
		}
		if low.Equal(high) {
			cases = append(cases, b.And(b.Eq(t, b.Const(t.Sort, low)), rest))
		} else {
			cases = append(cases, b.And(b.Not(b.Outside(t, low, high)), rest))
		}
	}
	return b.Or(cases...)
}
