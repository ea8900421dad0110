package edits

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// isRedundantAssignment reports whether a statement is x = x or x = x.clone().
func isRedundantAssignment(s *rust.Node) bool {
	e := syntax.ExpressionOf(s)
	if e.Kind() != rust.AssignmentExpression {
		return false
	}
	source := e.Last()
	if syntax.MethodOf(source) == "clone" {
		source = source.Child(0).Child(0)
	}
	return source.Equal(e.Child(0))
}

func (p *proposal) drop(matches func(*rust.Node) bool) {
	p.eachStatement(func(block syntax.Site, i int, s *rust.Node) {
		if matches(s) {
			p.splice(block, i, i+1)
		}
	})
}

func dropRedundantAssignments(p *proposal) { p.drop(isRedundantAssignment) }

func dropGuards(p *proposal) { p.drop(syntax.IsGuard) }

func dropStatements(p *proposal) {
	p.drop(func(s *rust.Node) bool {
		switch {
		case s.Kind() == rust.UseDeclaration || s.Kind() == rust.Label:
			return false
		case s.Field(rust.RoleName) != nil && !s.Kind().IsExpression(): // the survey does not see who needs an item
			return !mentionsOf(without(p.Node, s.Equal)).has(anyhow, s.Name())
		default:
			return !syntax.IsGuard(s) && !isRedundantAssignment(s)
		}
	})
}

// without deletes from n, at any depth, the innermost statements that have a part for which uses holds.
func without(n *rust.Node, uses func(*rust.Node) bool) *rust.Node {
	return n.Rewrite(func(block *rust.Node) *rust.Node {
		if block.Kind() != rust.Block {
			return nil
		}
		var kept []*rust.Node
		for _, s := range block.Children() {
			if s = without(s, uses); !uses(s) {
				kept = append(kept, s)
			}
		}
		if slices.Equal(kept, block.Children()) {
			return block
		}
		return block.WithChildren(kept...)
	})
}

// letName returns the name that a statement binds, if it is a let with a plain name.
func letName(s *rust.Node) string {
	if pattern := s.Field(rust.RolePattern); s.Kind() == rust.LetDeclaration && pattern.Kind() == rust.Identifier {
		return pattern.Text()
	}
	return ""
}

func dropLocals(p *proposal) {
	p.eachStatement(func(block syntax.Site, _ int, s *rust.Node) {
		if name := letName(s); name != "" {
			p.replace(block, without(block.Node, func(n *rust.Node) bool { return mentionsOf(n).has(plainly, name) }))
		}
	})
}

// bindings counts how often the function binds a name.
func (w *workbench) bindings(name string) int {
	return lists.Count(w.Variables(), func(v survey.Variable) bool { return v.Name == name })
}

func inlineLocals(p *proposal) {
	p.eachStatement(func(block syntax.Site, i int, s *rust.Node) {
		name, value := letName(s), s.Field(rust.RoleValue)
		if name == "" || value == nil || s.Find(rust.MutableSpecifier) != nil || survey.TakesTypeFromContext(value) {
			return
		}
		rest := rust.NewList(rust.Block, block.Node.Children()[i+1:]...)
		if p.bindings(name) > 1 && rebinds(rest, name) || syntax.Jumps(value) && syntax.Contains(rest, rust.ClosureExpression) {
			return
		}
		if rest, possible := (syntax.Substitution{name: value}).Apply(rest); possible {
			p.splice(block, i, len(block.Node.Children()), rest.Children()...)
		}
	})
}

// rebinds reports whether a pattern in n has the name in it.
func rebinds(n *rust.Node, name string) bool {
	return n.Any(func(part *rust.Node) bool {
		pattern := part.Field(rust.RolePattern)
		if part.Kind() == rust.ClosureParameters {
			pattern = part
		}
		return pattern != nil && mentionsOf(pattern).has(plainly|asField, name)
	})
}

func swapStatements(p *proposal) {
	p.eachStatement(func(block syntax.Site, i int, s *rust.Node) {
		if next := block.Node.Child(i + 1); next != nil && !next.Kind().IsExpression() {
			p.splice(block, i, i+2, next, s)
		}
	})
}

func addRedundantAssignments(p *proposal) {
	if p.action == nil {
		return
	}
	for _, field := range p.ownFields() {
		template := "_0 = _0"
		if !p.declarations.IsCopy(field.Type) {
			template = "_0 = _0.clone()"
		}
		if field.Type.Known() {
			p.splice(p.blocks[0], 0, 0, syntax.Statement(template, field.Node))
		}
	}
}

func insertPhrases(p *proposal) {
	for _, phrase := range p.wording().missing {
		p.insertAnywhere(p.blocks, phrase)
	}
}

func replaceStatements(p *proposal) {
	for _, phrase := range p.wording().missing {
		p.eachStatement(func(block syntax.Site, i int, s *rust.Node) {
			if s.Kind() == phrase.Kind() && syntax.IsGuard(s) == syntax.IsGuard(phrase) && (syntax.IsGuard(s) || blocksOf(syntax.ExpressionOf(phrase)) == nil) {
				p.splice(block, i, i+1, phrase)
			}
		})
	}
}

func insertGuards(p *proposal) {
	if p.action == nil || p.refusal == nil {
		return
	}
	for _, v := range append(p.ownFields(), syntax.Named(p.Params...)...) {
		for _, condition := range p.conditionsOn(v) {
			p.insertAnywhere(p.blocks[:1], syntax.NewGuard(condition, p.refusal))
		}
	}
}

// conditionsOn returns some simple conditions on a variable.
func (w *workbench) conditionsOn(v syntax.Typed) []*rust.Node {
	switch {
	case v.Type.IsBool():
		return []*rust.Node{v.Node, syntax.Negation(v.Node)}
	case v.Type.Is("Option"):
		return []*rust.Node{syntax.Fill("_0.is_some()", v.Node), syntax.Fill("_0.is_none()", v.Node)}
	case v.Type.IsCollection():
		return []*rust.Node{syntax.Fill("_0.is_empty()", v.Node), syntax.Fill("!_0.is_empty()", v.Node)}
	}
	var conditions []*rust.Node
	for _, constant := range w.samples(v.Type) {
		conditions = append(conditions, rust.NewBinary(v.Node, "==", constant))
		if v.Type.IsNumber() {
			conditions = append(conditions, rust.NewBinary(v.Node, ">", constant))
		}
	}
	return conditions
}

func insertStatements(p *proposal) {
	if p.action == nil {
		return
	}
	var statements []*rust.Node
	for _, field := range p.ownFields() {
		for _, constant := range p.samples(field.Type) {
			statements = append(statements, syntax.Statement("_0 = _1", field.Node, constant))
		}
		switch {
		case field.Type.IsInteger():
			statements = append(statements, syntax.Statement("_0 += 1", field.Node))
		case field.Type.IsCollection():
			statements = append(statements, syntax.Statement("_0.clear()", field.Node))
		}
	}
	for _, s := range p.blocks[0].Node.Children() {
		if s.Kind() == rust.ExpressionStatement && !s.Child(0).Kind().EndsInBlock() && !syntax.Jumps(s) {
			statements = append(statements, s)
		}
	}
	for _, s := range statements {
		p.insertAnywhere(p.blocks[:1], s)
	}
}

func gut(p *proposal) {
	if p.action == nil || !p.Result.Is("Result") {
		return
	}
	var results []*rust.Node
	switch t := p.Result.Arg(0); {
	case t.Is("()"):
		results = append(results, syntax.Fill("()"))
	case t.IsCollection():
		results = append(results, syntax.Fill("_0::new()", syntax.Identifier(t.Name)))
	default:
		results = slices.Concat(p.samples(t), p.wording().results)
	}
	for _, result := range results {
		if p.replace(p.blocks[0], rust.NewList(rust.Block, syntax.Fill("Ok(_0)", result))); p.accepted != nil {
			return
		}
	}
}
