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
		if t == c.types.unknown {
			t.Name = c.types.freshName(t.Name)
		} else if isAnonymous(t) {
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
	visitExpr := func(e *ir.Expr) { eachPart(e, func(part *ir.Expr) { visit(part.Type, "value") }) }
	visitBody := func(body []ir.Stmt) {
		eachStatement(body, func(s ir.Stmt) {
			if let, ok := s.(*ir.Let); ok {
				visit(let.Value.Type, let.Name)
			}
			for _, e := range expressionsOf(s) {
				visitExpr(e)
			}
		})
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

// eachPart visits an expression and all that it is made of.
func eachPart(e *ir.Expr, visit func(*ir.Expr)) {
	visit(e)
	for _, arg := range e.Args {
		eachPart(arg, visit)
	}
}

// eachStatement visits statements and those within them.
func eachStatement(body []ir.Stmt, visit func(ir.Stmt)) {
	for _, s := range body {
		visit(s)
		switch s := s.(type) {
		case *ir.If:
			eachStatement(s.Then, visit)
			eachStatement(s.Else, visit)
		case *ir.For:
			eachStatement(s.Body, visit)
		}
	}
}

// expressionsOf gives the expressions that stand directly in a statement.
func expressionsOf(s ir.Stmt) []*ir.Expr {
	switch s := s.(type) {
	case *ir.Require:
		return []*ir.Expr{s.Cond}
	case *ir.Let:
		return []*ir.Expr{s.Value}
	case *ir.Assign:
		return []*ir.Expr{s.Target, s.Value}
	case *ir.If:
		return []*ir.Expr{s.Cond}
	case *ir.For:
		return []*ir.Expr{s.Over}
	case *ir.Emit:
		return s.Values
	case *ir.Invoke:
		return s.Args
	case *ir.Return:
		if s.Value != nil {
			return []*ir.Expr{s.Value}
		}
	}
	return nil
}
