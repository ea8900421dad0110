// Package outline lists the items of a file at any depth, and which may use which.
//
// It goes by names alone, without resolving them, so it errs toward saying that an item is used.
package outline

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// Item is an item, or a member of an impl or a trait. Modules, impls and traits are not listed themselves.
type Item struct {
	Node *rust.Node
	Path rust.Path
	Name string
	// Container is the impl or the trait that holds it, or nil. Owner is the type of that impl.
	Container *rust.Node
	Owner     string
	// Attributes are its own, and Inherited those of all that lies around it.
	Attributes, Inherited []*rust.Node
	// Mentions holds every name in it but its own.
	Mentions map[string]bool
}

// Outline is the items of one file, in source order.
type Outline struct {
	Root  *rust.Node
	Items []*Item
	// Flat is a file with the items of all modules side by side, but for tests.
	Flat *rust.Node
}

// Of outlines a file.
func Of(root *rust.Node) *Outline {
	o := &Outline{Root: root}
	o.Flat = rust.NewList(rust.SourceFile, o.read(root, nil, nil, nil)...)
	return o
}

func (o *Outline) read(list *rust.Node, path rust.Path, container *rust.Node, inherited []*rust.Node) (flat []*rust.Node) {
	for i, attributes := range list.Attributed() {
		n := list.Child(i)
		item := &Item{Node: n, Path: path.To(i), Name: n.Name(), Container: container, Attributes: attributes, Inherited: inherited}
		whole, around := append(slices.Clip(attributes), n), slices.Concat(inherited, attributes)
		switch body := n.IndexOf(rust.RoleBody); {
		case n.Kind() == rust.InnerAttributeItem:
			inherited = append(slices.Clip(inherited), n)
		case n.Kind() == rust.ModItem && body >= 0:
			whole = o.read(n.Child(body), item.Path.To(body), nil, around)
		case (n.Kind() == rust.ImplItem || n.Kind() == rust.TraitItem) && body >= 0:
			o.read(n.Child(body), item.Path.To(body), n, around)
		default:
			if container.Kind() == rust.ImplItem {
				item.Owner = survey.Owner(container)
			}
			item.Mentions = Names(append(slices.DeleteFunc(slices.Clone(n.Children()), func(c *rust.Node) bool { return c == n.Field(rust.RoleName) }), item.Attributes...)...)
			o.Items = append(o.Items, item)
		}
		if !item.IsTest() {
			flat = append(flat, whole...)
		}
	}
	return flat
}

// Names gives the names in some nodes, with those that a string could stand for in a format or an attribute.
func Names(nodes ...*rust.Node) map[string]bool {
	names := map[string]bool{}
	for _, n := range nodes {
		for part := range n.All() {
			switch part.Kind() {
			case rust.Identifier, rust.FieldIdentifier, rust.TypeIdentifier, rust.ShorthandFieldIdentifier:
				names[part.Text()] = true
			case rust.StringLiteral, rust.RawStringLiteral:
				for _, name := range survey.Placeholders(part.Text()) {
					names[name] = true
				}
				if n.Kind() == rust.AttributeItem {
					names[strings.Trim(part.Text()[strings.LastIndexByte(part.Text(), ':')+1:], `"`)] = true
				}
			}
		}
	}
	return names
}

func isTestAttribute(attribute *rust.Node) bool {
	inner := attribute.Child(0).String()
	return inner == "cfg(test)" || inner == "test" || strings.HasSuffix(inner, "::test")
}

// IsTest reports whether only a build of the tests has the item.
func (i *Item) IsTest() bool {
	return slices.ContainsFunc(i.Attributes, isTestAttribute) || slices.ContainsFunc(i.Inherited, isTestAttribute)
}

// IsConditional reports whether the item, or a part of it, depends on the configuration of a build.
func (i *Item) IsConditional() bool {
	return i.Mentions["cfg"] || i.Mentions["cfg_attr"] && i.IsFunction() || Names(i.Inherited...)["cfg"]
}

// IsFunction reports whether the item is a function with a body.
func (i *Item) IsFunction() bool { return i.Node.Kind() == rust.FunctionItem }

// IsPrivate reports whether only the code of this file can use the item.
func (i *Item) IsPrivate() bool {
	return i.Node.Find(rust.VisibilityModifier) == nil && i.Container.Kind() != rust.TraitItem && i.Container.Field(rust.RoleTrait) == nil &&
		i.Name != "main" && i.Name != "" && i.Name != "_"
}

// Needs lists some items with all that they may use, the nearest first. It does not follow an item for which stop holds.
func (o *Outline) Needs(stop func(*Item) bool, from ...*Item) []*Item {
	return o.closure(from, stop, func(known, other *Item) bool { return known.Mentions[other.Name] && !other.IsTest() })
}

// Users lists an item with all that may use it. It does not follow an item for which stop holds.
func (o *Outline) Users(stop func(*Item) bool, of *Item) []*Item {
	return o.closure([]*Item{of}, stop, func(known, other *Item) bool { return other.Mentions[known.Name] })
}

func (o *Outline) closure(from []*Item, stop func(*Item) bool, leads func(known, other *Item) bool) []*Item {
	found := slices.Clone(from)
	for at := 0; at < len(found); at++ {
		if stop != nil && stop(found[at]) {
			continue
		}
		for _, other := range o.Items {
			if leads(found[at], other) && !slices.Contains(found, other) {
				found = append(found, other)
			}
		}
	}
	return found
}

// Function finds a function by its name: that of the given type, or else the first. It gives nil if there is none.
func (o *Outline) Function(owner, name string) (found *Item) {
	for _, item := range o.Items {
		if item.IsFunction() && item.Name == name && !item.IsTest() && (found == nil || found.Owner != owner && item.Owner == owner) {
			found = item
		}
	}
	return found
}

// Without gives a root without an item and its attributes.
func Without(root *rust.Node, item *Item) *rust.Node {
	last := len(item.Path) - 1
	list, at := item.Path[:last], int(item.Path[last])
	return root.Replace(list, root.At(list).Splice(at-len(item.Attributes), at+1))
}

// Refusals lists the distinct Err(..) within a node.
func Refusals(n *rust.Node) (found []*rust.Node) {
	for part := range n.All() {
		refusal := part
		if syntax.MethodOf(part) == "ok_or" && part.Last().Child(0) != nil {
			refusal = syntax.Fill("Err(_0)", part.Last().Child(0))
		}
		if syntax.IsCallOf(refusal, "Err") && !slices.ContainsFunc(found, refusal.Equal) {
			found = append(found, refusal)
		}
	}
	return found
}
