package edits

import (
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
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

	blocks, expressions []syntax.Site
	worded              *wording

	made     [Gut + 1]bool
	byKind   [Gut + 1][]functionEdit
	allMoves []functionEdit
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
		for _, s := range syntax.SitesOutside(u.node, isOpaque) {
			if kind := s.Node.Kind(); kind == rust.Block {
				w.blocks = append(w.blocks, s)
			} else if kind.IsExpression() {
				w.expressions = append(w.expressions, s)
			}
		}
	}
	return w
}

// isOpaque reports whether the i-th child of n is to be left alone: a pattern, a type, a callee or the payload of an error.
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
		return syntax.TakesPayload(n)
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
		families[k].inFunction(&p)
		w.byKind[k], w.made[k] = p.accepted, true
	}
	return w.byKind[k]
}

// moves returns the function's edits of every kind that is a move. Where two kinds agree, the first has the edit.
func (w *workbench) moves() []functionEdit {
	if w.allMoves == nil {
		all := []functionEdit{}
		for k := range Gut + 1 {
			if k.isMove() {
				all = append(all, w.edits(k)...)
			}
		}
		w.allMoves = syntax.Distinct(all, func(e functionEdit) *rust.Node { return e.function })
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

func (p *proposal) replace(s syntax.Site, n *rust.Node) { p.try(p.Node.Replace(s.Path, n)) }

// splice tries statements in place of those of a block from index i up to j.
func (p *proposal) splice(block syntax.Site, i, j int, statements ...*rust.Node) {
	p.replace(block, block.Node.Splice(i, j, statements...))
}

// eachStatement visits every element of every block, tails included.
func (p *proposal) eachStatement(visit func(block syntax.Site, i int, s *rust.Node)) {
	for _, block := range p.blocks {
		for i, s := range block.Node.Children() {
			visit(block, i, s)
		}
	}
}

// insertAnywhere tries a statement at each place in the given blocks where one can stand.
func (p *proposal) insertAnywhere(blocks []syntax.Site, statement *rust.Node) {
	for _, block := range blocks {
		places := len(block.Node.Children())
		if !block.Node.Last().Kind().IsExpression() {
			places++
		}
		for i := range places {
			p.splice(block, i, i, statement)
		}
	}
}

func (w *workbench) ownFields() []syntax.Typed {
	if !w.inMachine || w.Node.Field(rust.RoleParameters).Find(rust.SelfParameter) == nil {
		return nil
	}
	return lists.Map(w.fields, func(f survey.Variable) syntax.Typed { return syntax.Typed{Node: syntax.OwnField(f.Name), Type: f.Type} })
}
