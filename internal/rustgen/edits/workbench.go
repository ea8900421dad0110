package edits

import (
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// workbench holds one function in one setting, and the edits of it that have been asked for.
type workbench struct {
	*survey.Function
	*setting
	vocabulary *emit.Vocabulary
	mentions   mentions
	// action is nil unless the function is an action's method.
	action                  *action
	inMachine, constructing bool
	// refusal is an Err(..) that the function can return, or nil.
	refusal *rust.Node

	blocks, expressions []site
	worded              *wording

	made     [Gut + 1]bool
	byKind   [Gut + 1][]functionEdit
	allMoves []functionEdit
}

// site is a node of the function.
type site struct {
	node, parent *rust.Node
	path         rust.Path
}

// functionEdit is a function after an edit, and the helper that comes with it, if any.
type functionEdit struct {
	kind             Kind
	function, helper *rust.Node
}

func newWorkbench(c *Candidate, u *unit, refusal *rust.Node) *workbench {
	w := &workbench{
		Function: c.declarations.Survey(u.owner, u.node), setting: c.setting, vocabulary: &c.vocabulary,
		mentions: u.mentions, action: u.action, refusal: refusal,
		inMachine: u.owner == c.machine && !u.inTraitImpl(), constructing: c.isConstructor(u),
	}
	if refusal == nil && w.refusesWithText() {
		w.refusal = syntax.Fill(`Err("refused")`)
	}
	// What a trait asks of a method, and what a constant function may do, is more than the survey knows.
	if !u.inTraitImpl() && u.node.Find(rust.FunctionModifiers) == nil {
		body := u.node.IndexOf(rust.RoleBody)
		w.findSites(site{node: u.node.Child(body), parent: u.node, path: rust.Path{}.To(body)})
	}
	return w
}

// findSites lists the blocks and expressions, but for those in patterns, types, callees and error payloads.
func (w *workbench) findSites(s site) {
	n := s.node
	switch kind := n.Kind(); {
	case kind == rust.Block:
		w.blocks = append(w.blocks, s)
	case kind.IsExpression():
		w.expressions = append(w.expressions, s)
	}
	for i, c := range n.Children() {
		if !isOpaque(n, i) {
			w.findSites(site{node: c, parent: n, path: s.path.To(i)})
		}
	}
}

// isOpaque reports whether the i-th child of n is to be left alone.
func isOpaque(n *rust.Node, i int) bool {
	switch n.Kind() {
	case rust.MacroInvocation, rust.ScopedIdentifier, rust.AttributeItem, rust.FunctionItem, rust.ConstItem,
		rust.ShorthandFieldInitializer:
		return true
	case rust.MatchPattern:
		return i == 0
	case rust.MatchArm:
		return false
	case rust.FieldExpression:
		return i == 1
	case rust.CallExpression:
		if i == 0 {
			return n.Child(0).Text() != ""
		}
		method := syntax.MethodOf(n)
		return syntax.IsCallOf(n, "Err") || method == "expect" || method == "ok_or" || method == "ok_or_else" || method == "map_err"
	}
	switch n.RoleOf(i) {
	case rust.RolePattern, rust.RoleType, rust.RoleTypeArguments, rust.RoleParameters, rust.RoleName, rust.RoleField,
		rust.RoleLength:
		return true
	default:
		return false
	}
}

// edits returns the function's edits of one kind.
func (w *workbench) edits(k Kind) []functionEdit {
	if !w.made[k] && w.blocks != nil {
		p := proposal{workbench: w, kind: k, tried: map[uint64]bool{}}
		k.family().inFunction(&p)
		w.byKind[k], w.made[k] = p.accepted, true
	}
	return w.byKind[k]
}

// moves returns the function's edits of every kind that is a move. Where two kinds agree, the first has the edit.
func (w *workbench) moves() []functionEdit {
	if w.allMoves == nil {
		w.allMoves = []functionEdit{}
		seen := map[uint64]bool{}
		for k := range Gut + 1 {
			if !k.isMove() {
				continue
			}
			for _, e := range w.edits(k) {
				if !seen[e.function.Hash()] {
					seen[e.function.Hash()] = true
					w.allMoves = append(w.allMoves, e)
				}
			}
		}
	}
	return w.allMoves
}

// proposal gathers the edits of one kind.
type proposal struct {
	*workbench
	kind     Kind
	accepted []functionEdit
	tried    map[uint64]bool
}

// try accepts an edited function if it is new and the survey admits it.
func (p *proposal) try(function *rust.Node) {
	h := function.Hash()
	if h == p.Node.Hash() || p.tried[h] {
		return
	}
	p.tried[h] = true
	if p.Admits(function) {
		p.accepted = append(p.accepted, functionEdit{kind: p.kind, function: function})
	}
}

func (p *proposal) replace(s site, n *rust.Node) { p.try(p.Node.Replace(s.path, n)) }

// splice tries statements in place of those of a block from index i up to j.
func (p *proposal) splice(block site, i, j int, statements ...*rust.Node) {
	p.replace(block, block.node.Splice(i, j, statements...))
}

// eachStatement visits every element of every block, tails included.
func (p *proposal) eachStatement(visit func(block site, i int, s *rust.Node)) {
	for _, block := range p.blocks {
		for i, s := range block.node.Children() {
			visit(block, i, s)
		}
	}
}

// insertAnywhere tries a statement at each place in the given blocks where one can stand.
func (p *proposal) insertAnywhere(blocks []site, statement *rust.Node) {
	for _, block := range blocks {
		places := len(block.node.Children())
		if !block.node.Last().Kind().IsExpression() {
			places++
		}
		for i := range places {
			p.splice(block, i, i, statement)
		}
	}
}

// variable is a field, a parameter or a local, as an expression.
type variable struct {
	node *rust.Node
	typ  *survey.Type
}

func (w *workbench) ownFields() []variable {
	if !w.inMachine || w.Node.Field(rust.RoleParameters).Find(rust.SelfParameter) == nil {
		return nil
	}
	fields := make([]variable, len(w.fields))
	for i, f := range w.fields {
		fields[i] = variable{syntax.OwnField(f.Name), f.Type}
	}
	return fields
}

func named(variables []survey.Variable) []variable {
	nodes := make([]variable, len(variables))
	for i, v := range variables {
		nodes[i] = variable{syntax.Identifier(v.Name), v.Type}
	}
	return nodes
}
