package mend

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// reworded gives a piece of the reference in the candidate's names and with its way to refuse, or nil if it cannot be put so.
func (w *workshop) reworded(n *rust.Node) *rust.Node {
	names := syntax.Substitution{}
	if w.Action != nil {
		params := w.Method.Node.Field(rust.RoleParameters).Children()[1:]
		for i, param := range w.Action.Params[:min(len(params), len(w.Action.Params))] {
			switch own := params[i].Field(rust.RolePattern); {
			case own.Kind() != rust.Identifier:
			case params[i].Field(rust.RoleType).Kind() == rust.ReferenceType: // the reference owns its arguments
				names[param] = syntax.Fill("_0.to_owned()", own)
			case own.Text() != param:
				names[param] = own
			}
		}
	}
	n, possible := names.Apply(n)
	var reason *rust.Node
	var visit func(*rust.Node) *rust.Node
	visit = func(part *rust.Node) *rust.Node {
		switch {
		case part.Kind() == rust.IfExpression && syntax.IsGuard(part):
			condition := part.Child(0).Rewrite(visit)
			reason = condition
			return part.WithChildren(condition, part.Child(1).Rewrite(visit))
		case syntax.MethodOf(part) == "clone" && syntax.MethodOf(part.Child(0).Child(0)) == "to_owned":
			return part.Child(0).Child(0)
		case part.Kind() == rust.ReferenceExpression && syntax.MethodOf(part.Last()) == "to_owned":
			return part.Last().Child(0).Child(0)
		case syntax.IsOwnField(part):
			for i, field := range w.Vocabulary.Fields {
				if field.Name == part.Last().Text() && i < len(w.Fields) && w.Fields[i] != "" {
					return syntax.OwnField(w.Fields[i])
				}
			}
		case syntax.IsCallOf(part, "Err"):
			if reason == nil {
				reason = syntax.Identifier("refused")
			}
			refusal := w.refusal(reason)
			possible = possible && refusal != nil
			return refusal
		}
		return nil
	}
	if n = n.Rewrite(visit); !possible {
		return nil
	}
	return n
}

// untyped drops casts and the types of locals, which are the reference's and may not be the candidate's.
func untyped(n *rust.Node) *rust.Node {
	return n.Rewrite(func(part *rust.Node) *rust.Node {
		switch value := part.Field(rust.RoleValue); {
		case part.Kind() == rust.TypeCastExpression:
			return untyped(value)
		case part.Kind() == rust.LetDeclaration && value != nil && part.Find(rust.MutableSpecifier) == nil:
			return syntax.Fill("{ let x = x; }").Child(0).WithChildren(part.Field(rust.RolePattern), untyped(value))
		}
		return nil
	})
}

// specParts lists the parts of the action's reference, with each local's value in its place, typed and not.
func (w *workshop) specParts() (parts []*rust.Node) {
	pieces := w.Body.Children()
	if w.Body == nil {
		pieces = lists.Map(w.Vocabulary.Fields, func(field emit.Field) *rust.Node { return field.Initial })
	}
	locals := syntax.Substitution{}
	for _, piece := range pieces {
		piece, _ = locals.Apply(piece)
		if name := piece.Field(rust.RolePattern); piece.Kind() == rust.LetDeclaration && name.Kind() == rust.Identifier {
			locals[name.Text()] = piece.Field(rust.RoleValue)
		}
		if piece = w.reworded(piece); piece == nil {
			continue
		}
		for _, form := range []*rust.Node{untyped(piece), piece} {
			form.Walk(func(n *rust.Node) bool {
				parts = append(parts, n)
				return !syntax.IsCallOf(n, "Err") && n.Kind() != rust.ScopedIdentifier
			})
		}
	}
	return slices.DeleteFunc(distinct(parts), func(n *rust.Node) bool { return !w.isInScope(n) })
}

func (w *workshop) specStatements() []*rust.Node {
	return slices.DeleteFunc(w.specParts(), func(n *rust.Node) bool {
		return n.Kind() != rust.ExpressionStatement || n.Child(0).Kind() == rust.ReturnExpression || weight(n) > heaviestStatement
	})
}

func (w *workshop) specExpressions() []*rust.Node {
	return slices.DeleteFunc(w.specParts(), func(n *rust.Node) bool {
		return !n.Kind().IsExpression() || n.Kind() == rust.Block || n.Kind() == rust.Self || syntax.Jumps(n) || syntax.IsCallOf(n, "Ok") ||
			syntax.IsCallOf(n, "Err") || syntax.Contains(n, rust.AssignmentExpression, rust.CompoundAssignmentExpr)
	})
}

// specConditions lists those on which the reference refuses or branches, and the alternatives within each.
func (w *workshop) specConditions() (conditions []*rust.Node) {
	for _, part := range w.specParts() {
		if condition := syntax.ConditionOf(part); condition != nil {
			denied := syntax.Denial(syntax.Negation(condition))
			conditions = append(append(conditions, syntax.OperandsOf(denied, "||")...), denied)
		}
	}
	return distinct(conditions)
}

// rewrite gives the action's method the reference's body, and after it the old statements that the spec does not speak of.
func (w *workshop) rewrite() {
	if w.item != w.Method || w.Body == nil {
		return
	}
	body := w.reworded(w.Body)
	if body == nil {
		return
	}
	var own []*rust.Node
	for _, s := range w.node.Last().Children() {
		names := outline.Names(s)
		writesState := slices.ContainsFunc(w.Fields, func(field string) bool { return names[field] }) && syntax.ExpressionOf(s).Kind() != rust.MacroInvocation
		if s.Kind() == rust.ExpressionStatement && !s.Child(0).Kind().EndsInBlock() && !syntax.Jumps(s) && !writesState && w.usesOnlyParams(s) {
			own = append(own, s)
		}
	}
	body = body.Rewrite(w.succeeding)
	for rank, kept := range [][]*rust.Node{own, nil} {
		for _, form := range []*rust.Node{body, untyped(body)} {
			end := max(len(form.Children())-1, 0)
			w.offer(w.node.WithField(rust.RoleBody, form.Splice(end, end, kept...)), "rewrote the method from the spec", nil, rank)
		}
	}
}

// succeeding puts an Ok(..) as the method would.
func (w *workshop) succeeding(n *rust.Node) *rust.Node {
	if !syntax.IsCallOf(n, "Ok") || outline.Names(w.node)["Ok"] || w.surveyed.Result.Is("Result") {
		return nil
	}
	switch value := n.Last().Child(0); {
	case w.surveyed.Result.IsBool() && value.Kind() == rust.UnitExpression:
		return rust.NewLeaf(rust.BooleanLiteral, "true")
	case w.surveyed.Result.Is("Option"):
		return syntax.Fill("Some(_0)", value)
	default:
		return value
	}
}
