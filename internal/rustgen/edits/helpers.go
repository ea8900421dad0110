package edits

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

func extractHelpers(p *proposal) {
	if p.ownFields() == nil {
		return
	}
	name := rust.Unraw(p.Node.Name()) + "_helper"
	for p.mentions.has(asMember, name) {
		name += "x"
	}
	for _, s := range p.expressions {
		assigned := s.Parent.Kind() == rust.AssignmentExpression && s.Node == s.Parent.Last()
		if (assigned || s.Node == syntax.ConditionOf(s.Parent)) && s.Node.Text() == "" && !syntax.IsOwnField(s.Node) && !syntax.Jumps(s.Node) {
			p.extract(s, name)
		}
	}
}

// typeNode writes a Copy type without arguments, or returns nil.
func (w *workbench) typeNode(t *survey.Type) *rust.Node {
	switch {
	case !t.Known() || len(t.Args) > 0 || !w.declarations.IsCopy(t) || t.Is("()"):
		return nil
	case w.declarations.Types[t.Name] != nil:
		return rust.NewLeaf(rust.TypeIdentifier, t.Name)
	default:
		return rust.NewLeaf(rust.PrimitiveType, t.Name)
	}
}

func (p *proposal) extract(s syntax.Site, name string) {
	result := p.typeNode(p.TypeOf(s.Node))
	if result == nil {
		return
	}
	used := mentionsOf(s.Node)
	var params, arguments []*rust.Node
	for _, v := range p.Variables() {
		if !used.has(plainly, v.Name) || rebinds(s.Node, v.Name) {
			continue
		}
		written := p.typeNode(v.Type)
		if written == nil || p.bindings(v.Name) > 1 {
			return
		}
		arguments = append(arguments, syntax.Identifier(v.Name))
		params = append(params, syntax.Fill("fn f(_0: _1) {}", syntax.Identifier(v.Name), written).Field(rust.RoleParameters).Child(0))
	}
	helper := syntax.Fill("fn _0(&self) -> _1 { _2 }", syntax.Identifier(name), result, s.Node)
	helper = helper.WithField(rust.RoleParameters, helper.Field(rust.RoleParameters).Splice(1, 1, params...))
	call := syntax.Fill("self._0()", syntax.FieldName(name)).WithField(rust.RoleArguments, rust.NewList(rust.Arguments, arguments...))
	caller := p.Node.Replace(s.Path, call)
	if extended := p.declarations.With(p.Owner, helper); extended.Clears(p.Owner, helper) && p.AdmitsAmong(extended, caller) {
		p.accepted = append(p.accepted, functionEdit{kind: p.kind, function: caller, helper: helper})
	}
}

// rewriteUsers offers the file without a unit, and with every function that mentions it rewritten so as not to.
// It offers nothing unless each of those is admitted, there is one, and no other item mentions the unit.
func (c *Candidate) rewriteUsers(gone *unit, rewrite func(user *workbench) *rust.Node, offer offer) {
	var changes []change
	for _, u := range c.units {
		if !u.refersTo(gone) {
			continue
		}
		if u == gone || u.node.Kind() != rust.FunctionItem {
			return
		}
		user := c.workbench(u)
		edited := rewrite(user)
		if edited == nil || (&unit{summary: summarize(edited)}).refersTo(gone) || !user.Admits(edited) {
			return
		}
		changes = append(changes, change{u, edited})
	}
	if changes != nil {
		offer(func() *rust.Node { return c.rebuild(changes, gone) })
	}
}

func inlineConstants(c *Candidate, offer offer) {
	for _, u := range c.units {
		value := u.node.Field(rust.RoleValue)
		if u.node.Kind() != rust.ConstItem || value == nil || u.inTraitImpl() || survey.TakesTypeFromContext(value) ||
			u.mentions.has(anyhow, "Self") {
			continue
		}
		name := u.node.Name()
		c.rewriteUsers(u, func(user *workbench) *rust.Node {
			if rebinds(user.Node, name) && !isNumber(value) { // only a literal is a pattern as well
				return nil
			}
			if u.impl != nil {
				return user.Node.Rewrite(func(n *rust.Node) *rust.Node {
					if isPathTo(n, u, user.Owner) {
						return value
					}
					return nil
				})
			}
			edited, _ := syntax.Substitution{name: value}.Apply(user.Node) // where it fails, the mention stays
			return edited
		}, offer)
	}
}

// isPathTo reports whether n, in an impl block for caller, is the path of a unit.
func isPathTo(n *rust.Node, u *unit, caller string) bool {
	if u.impl == nil {
		return n.Kind() == rust.Identifier && n.Text() == u.node.Name()
	}
	qualifier := n.Field(rust.RolePath).Text()
	return n.Kind() == rust.ScopedIdentifier && n.Name() == u.node.Name() &&
		(qualifier == u.owner || qualifier == "Self" && caller == u.owner)
}

func inlineHelpers(c *Candidate, offer offer) {
	for _, u := range c.functions {
		if u.action != nil || c.isConstructor(u) || u.inTraitImpl() || c.spares(u) || len(c.helpers[u.node.Name()]) > 1 ||
			u.node.Field(rust.RoleTypeParameters) != nil || u.node.Find(rust.FunctionModifiers) != nil {
			continue
		}
		helper := c.workbench(u)
		c.rewriteUsers(u, func(user *workbench) *rust.Node {
			capturing := slices.ContainsFunc(helper.Locals, func(v survey.Variable) bool {
				return user.mentions.has(plainly, v.Name) || helper.bindings(v.Name) > 1
			})
			if capturing || user.Owner != u.owner && u.mentions.has(anyhow, "Self") {
				return nil
			}
			in := inliner{unit: u, helper: helper, user: user}
			return user.Node.Rewrite(in.visit)
		}, offer)
	}
}

// inliner puts the body of a helper in place of its calls in one function.
type inliner struct {
	unit         *unit
	helper, user *workbench
	// nesting counts the calls of the helper whose arguments are being visited.
	nesting int
}

func (in inliner) visit(n *rust.Node) *rust.Node {
	if n.Kind() == rust.Block {
		var statements []*rust.Node
		for _, s := range n.Children() {
			statements = append(statements, in.statement(s, n == in.user.Node.Last() && s == n.Last().Value())...)
		}
		return n.WithChildren(statements...)
	}
	if body := in.instance(n); body != nil && !syntax.Jumps(body) && !survey.TakesTypeFromContext(body) {
		return soleValue(body)
	}
	return nil
}

// instance returns the helper's body with the arguments of a call in it, or nil if n is not such a call.
func (in inliner) instance(n *rust.Node) *rust.Node {
	if n.Kind() != rust.CallExpression {
		return nil
	}
	params := in.helper.Node.Field(rust.RoleParameters).Children()
	callee, arguments := n.Child(0), n.Last().Children()
	if len(params) > 0 && params[0].Kind() == rust.SelfParameter {
		if !syntax.IsOwnField(callee) || callee.Last().Text() != in.helper.Node.Name() || in.user.Owner != in.helper.Owner {
			return nil
		}
		params = params[1:]
	} else if !isPathTo(callee, in.unit, in.user.Owner) {
		return nil
	}
	const mostNested = 3 // each level can multiply the size of an argument
	if len(params) != len(arguments) || in.nesting == mostNested {
		return nil
	}
	values, inner := syntax.Substitution{}, in
	inner.nesting++
	for i, param := range params {
		name := param.Child(0)
		if name.Kind() != rust.Identifier || survey.TakesTypeFromContext(arguments[i]) || syntax.Jumps(arguments[i]) {
			return nil
		}
		if !name.Equal(arguments[i]) {
			values[name.Text()] = arguments[i].Rewrite(inner.visit)
		}
	}
	body, possible := values.Apply(in.helper.Node.Last())
	if !possible {
		return nil
	}
	return body
}

// statement returns what is to stand for s. Where all of its value is a call, the helper's statements come first.
func (in inliner) statement(s *rust.Node, givesResult bool) []*rust.Node {
	var path rust.Path
	if s.Kind() == rust.ExpressionStatement {
		path = path.To(0)
	}
	bare := s.Kind() == rust.ExpressionStatement
	if holder := s.At(path); holder.Kind() == rust.AssignmentExpression {
		path, bare = path.To(1), false
	} else if at := holder.IndexOf(rust.RoleValue); holder.Kind() == rust.LetDeclaration && at >= 0 {
		path = path.To(at)
	}
	call := s.At(path)
	tried := call.Kind() == rust.TryExpression
	if tried {
		call = call.Child(0)
	}
	body := in.instance(call)
	if givesResult && body != nil && !tried && len(path) == 0 && in.helper.Result.Equal(in.user.Result) {
		return body.Children()
	}
	statements, value, possible := in.open(body, tried)
	switch {
	case !possible || value != nil && survey.TakesTypeFromContext(value):
		return []*rust.Node{s.Rewrite(in.visit)}
	case bare && (value == nil || value.Kind() == rust.UnitExpression):
		return statements
	case value == nil:
		return []*rust.Node{s}
	}
	return append(statements, s.Replace(path, value))
}

// open splits a helper's body into its statements and its value, which after a ? is what stands inside Ok.
func (in inliner) open(body *rust.Node, tried bool) (statements []*rust.Node, value *rust.Node, possible bool) {
	if body == nil {
		return nil, nil, false
	}
	statements, value = slices.Clone(body.Children()), body.Last().Value()
	if in.helper.Result.Is("()") && value != nil {
		statements[len(statements)-1], value = syntax.AsStatement(body.Last()), nil
	} else if value != nil {
		statements = statements[:len(statements)-1]
	}
	if !tried {
		return statements, value, !syntax.Contains(body, rust.ReturnExpression, rust.TryExpression)
	}
	possible = syntax.IsCallOf(value, "Ok") && in.helper.Result.Arg(1) != nil && in.helper.Result.Arg(1).Equal(in.user.Result.Arg(1))
	returnsEarly := body.Any(func(n *rust.Node) bool { return n.Kind() == rust.ReturnExpression && !syntax.IsRefusal(n) })
	return statements, value.Last().Child(0), possible && !returnsEarly
}
