package speckdl

import "github.com/lagrangia/lagrangia/harness/ir"

// collectTypes lists the named types of a speck, each after its parts, and names
// the record literals that no context has claimed.
func (c *checker) collectTypes(speck *ir.Speck) []*ir.Type {
	var types []*ir.Type
	seen, listed := map[*ir.Type]bool{}, map[string]bool{}
	var visit func(t *ir.Type, place string)
	visit = func(t *ir.Type, place string) {
		if t == nil || seen[t] {
			return
		}
		seen[t] = true
		checkTypeSize(t, c.decl.pos)
		visit(t.Key, place+"Key")
		visit(t.Elem, place)
		fields := rustNames{}
		for _, f := range t.Fields {
			fields.claim(f.Name, "field", c.decl.pos)
			visit(f.Type, f.Name)
		}
		if isAnonymous(t) {
			t.Name = c.types.intern(t, place).Name
		}
		if t.Name != "" && !listed[t.Name] {
			listed[t.Name] = true
			types = append(types, t)
		}
	}
	visitVars := func(vars []ir.Var) {
		for _, v := range vars {
			visit(v.Type, v.Name)
		}
	}
	visitExpr := func(e *ir.Expr) {
		for part := range e.All() {
			visit(part.Type, "value")
		}
	}
	visitBody := func(body []ir.Stmt) {
		for s := range ir.Statements(body) {
			if let, ok := s.(*ir.Let); ok {
				visit(let.Value.Type, let.Name)
			}
		}
		for e := range ir.Expressions(body) {
			visit(e.Type, "value")
		}
	}
	for _, t := range c.declared {
		visit(t, "value")
	}
	visitVars(speck.State)
	visitVars(speck.Free)
	visitBody(speck.Init)
	for _, action := range speck.Actions {
		visitVars(action.Params)
		visit(action.Result, action.Name+"Result")
		visitBody(action.Body)
		for _, property := range action.Postconditions {
			visitExpr(property.Cond)
		}
	}
	for _, property := range speck.Properties {
		visitExpr(property.Cond)
	}
	return types
}
