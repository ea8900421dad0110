package edits

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// fieldList returns the machine's field declarations, or nil if they are not just a list of named fields.
func (c *Candidate) fieldList() *rust.Node {
	if c.machineUnit == nil {
		return nil
	}
	list := c.machineUnit.node.Field(rust.RoleBody)
	if list.Kind() != rust.FieldDeclarationList {
		return nil
	}
	return list
}

func (c *Candidate) withFields(list *rust.Node) change {
	return change{c.machineUnit, c.machineUnit.node.WithField(rust.RoleBody, list)}
}

// isOnlyOnMachine reports whether every field of this name must be the machine's.
func (c *Candidate) isOnlyOnMachine(field string) bool {
	return !slices.ContainsFunc(c.units, func(u *unit) bool {
		return u != c.machineUnit && u.mentions.has(asFieldDeclaration, field) ||
			u.node.Kind() == rust.MacroDefinition && u.mentions.has(asField, field)
	})
}

func reorderFields(c *Candidate, offer offer) {
	list := c.fieldList()
	if list.Find(rust.AttributeItem) != nil {
		return
	}
	for i := 1; i < len(list.Children()); i++ {
		offer(func() *rust.Node {
			return c.rebuild([]change{c.withFields(list.Splice(i-1, i+1, list.Child(i), list.Child(i-1)))})
		})
	}
}

func renameFields(c *Candidate, offer offer) {
	taken := func(name string) bool { return c.anyMentions(asField|asFieldDeclaration, name) }
	for _, declaration := range c.fieldList().Children() {
		from := declaration.Name()
		if from == "" || !c.isOnlyOnMachine(from) || c.hasShorthandPattern(from) {
			continue
		}
		targets := []string{syntax.FreshName(from, taken)}
		for _, variable := range c.vocabulary.Fields {
			if c.matching[variable.Name] == from && variable.Name != targets[0] && !c.anyMentions(asFieldDeclaration, variable.Name) {
				targets = append(targets, variable.Name)
			}
		}
		for _, to := range targets {
			offer(func() *rust.Node {
				users := lists.Filter(c.units, func(u *unit) bool { return u.mentions.has(asField|asFieldDeclaration, from) })
				return c.rebuild(lists.Map(users, func(u *unit) change { return change{u, renameField(u.node, from, to)} }))
			})
		}
	}
}

// hasShorthandPattern reports whether a pattern may bind a field under its own name.
func (c *Candidate) hasShorthandPattern(field string) bool {
	return slices.ContainsFunc(c.units, func(u *unit) bool {
		return u.mentions.has(asField, field) && u.mentions.has(plainly, field) && syntax.Contains(u.node, rust.ShorthandFieldIdentifier)
	})
}

func renameField(n *rust.Node, from, to string) *rust.Node {
	var visit func(*rust.Node) *rust.Node
	visit = func(part *rust.Node) *rust.Node {
		switch {
		case part.Kind() == rust.FieldIdentifier && part.Text() == from:
			return syntax.FieldName(to)
		case part.Kind() == rust.ShorthandFieldInitializer && part.Last().Text() == from,
			part.Kind() == rust.FieldInitializer && part.Child(0).Text() == from:
			return syntax.NewInitializer(to, part.Last().Rewrite(visit))
		case syntax.MethodOf(part) == from:
			return part.Replace(rust.Path{0, 0}, part.Child(0).Child(0).Rewrite(visit)).WithChild(1, part.Last().Rewrite(visit))
		case part.Kind() == rust.TokenTree:
			return syntax.RewriteTokens(part, func(tree *rust.Node, i int) *rust.Node {
				if tree.Child(i).Text() == from && syntax.IsFieldToken(tree, i) {
					return syntax.Identifier(to)
				}
				return nil
			})
		default:
			return nil
		}
	}
	return n.Rewrite(visit)
}

func removeFields(c *Candidate, offer offer) {
	list := c.fieldList()
	if len(c.fields) <= len(c.vocabulary.Fields) || c.machineUnit.node.Field(rust.RoleTypeParameters) != nil {
		return
	}
	for i, attributes := range list.Attributed() {
		name := list.Child(i).Name()
		if slices.ContainsFunc(c.vocabulary.Fields, func(f emit.Field) bool { return f.Name == name }) {
			continue
		}
		if changes, possible := c.withoutField(name); possible {
			offer(func() *rust.Node {
				return c.rebuild(append(changes, c.withFields(list.Splice(i-len(attributes), i+1))))
			})
		}
	}
}

// withoutField rewrites the functions that mention a field of the machine so that they do not.
func (c *Candidate) withoutField(field string) (changes []change, possible bool) {
	if !c.isOnlyOnMachine(field) {
		return nil, false
	}
	uses := func(n *rust.Node) bool { return mentionsOf(n).has(asField, field) }
	for _, u := range c.units {
		if !u.mentions.has(asField, field) {
			continue
		}
		if u.node.Kind() != rust.FunctionItem {
			return nil, false
		}
		edited := without(u.node.Rewrite(func(n *rust.Node) *rust.Node { return withoutInitializer(n, field) }), uses)
		if !c.workbench(u).Admits(edited) {
			return nil, false
		}
		changes = append(changes, change{u, edited})
	}
	return slices.Clip(changes), true
}

func withoutInitializer(list *rust.Node, field string) *rust.Node {
	if list.Kind() != rust.FieldInitializerList {
		return nil
	}
	at := slices.IndexFunc(list.Children(), func(init *rust.Node) bool { return init.Child(0).Text() == field })
	if at < 0 {
		return nil
	}
	return list.Splice(at, at+1)
}
