package smt

import (
	"context"
	"strings"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Clause says: where Body holds, and the invariant holds of the variables if Assumes
// is set, the invariant holds of Next too. A nil Next says that this cannot happen.
type Clause struct {
	Assumes bool
	Body    *term.Term
	Next    []*term.Term
}

// Horn asks for an invariant over Vars that satisfies every clause.
type Horn struct {
	Vars    []*term.Term
	Clauses []Clause
	Effort  int
}

// The transformations that are turned off would hide the invariant from the model.
const spacer = "(check-sat-using (using-params horn :xform.slice false :xform.inline_eager false :xform.inline_linear false))\n"

// Invariant has Spacer solve Horn clauses. Unsat means that no invariant exists.
// With sat comes the invariant, which is Spacer's word only: check it.
func (s *Session) Invariant(ctx context.Context, h Horn) (*term.Term, Status, error) {
	s.queries++
	s.prepare(nil)
	e := s.encoder
	name := e.function(s.b.Call("invariant "+e.sortNames(h.Vars), term.Bool, h.Vars...))
	for _, clause := range h.Clauses {
		s.clause(h.Vars, clause)
	}
	s.writeCheck(spacer, h.Effort)
	status, err := s.status(ctx)
	var model Sexp
	if err == nil && status == Sat {
		e.write("(get-model)\n")
		model, err = s.run(ctx)
	}
	if err != nil {
		_, err = unanswered(err)
		return nil, Unknown, err
	}
	if status != Sat {
		return nil, status, nil
	}
	for _, entry := range model.List {
		if parts := entry.List; len(parts) == 5 && parts[1].Atom == name && len(parts[2].List) == len(h.Vars) {
			names := map[string]*term.Term{}
			for i, parameter := range parts[2].List {
				names[parameter.Head()] = h.Vars[i]
			}
			if invariant := decodeTerm(s.b, parts[4], names); invariant != nil && invariant.Sort == term.Bool {
				return invariant, Sat, nil
			}
		}
	}
	return nil, Unknown, nil
}

// clause closes a clause over its variables, whose binders shadow their declarations.
func (s *Session) clause(vars []*term.Term, clause Clause) {
	b, e := s.b, s.encoder
	invariant := func(args []*term.Term) *term.Term { return b.Call("invariant "+e.sortNames(vars), term.Bool, args...) }
	premise, conclusion := clause.Body, b.False
	if clause.Assumes {
		premise = b.And(invariant(vars), premise)
	}
	if clause.Next != nil {
		conclusion = invariant(clause.Next)
	}
	binders := []string{"(unused Bool)"} // a quantifier needs at least one
	for _, leaf := range term.Leaves(premise, conclusion) {
		binders = append(binders, "("+e.variable(leaf)+" "+e.sortName(leaf.Sort)+")")
	}
	e.write("(assert (forall (", strings.Join(binders, ""), ") (=> ")
	e.term(premise)
	e.write(" ")
	e.term(conclusion)
	e.write(")))\n")
}
