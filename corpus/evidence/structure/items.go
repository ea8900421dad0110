package structure

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// item is an element of a list with the attributes before it.
type item struct {
	attributes []*rust.Node
	node       *rust.Node // nil where attributes end the list
}

func itemsOf(list *rust.Node) []item {
	children := list.Children()
	items := make([]item, 0, len(children))
	start := 0
	for i, attributes := range list.Attributed() {
		items, start = append(items, item{attributes, children[i]}), i+1
	}
	if start < len(children) {
		items = append(items, item{attributes: children[start:]})
	}
	return items
}

// isConditional reports whether an attribute may remove what follows it.
func isConditional(n *rust.Node) bool {
	if n.Kind() != rust.AttributeItem {
		return false
	}
	name := nameOf(n.Child(0).Child(0))
	return name == "cfg" || name == "cfg_attr" || name == "test"
}

func isForTests(n *rust.Node) bool {
	condition := n.Child(0).Field(rust.RoleArguments).Children()
	return n.Child(0).Child(0).Text() == "cfg" && len(condition) == 1 && condition[0].Text() == "test"
}

// arranged gives a file's items without its test modules, and with its imports last and in order.
func arranged(root *rust.Node) []item {
	all := itemsOf(root)
	// Macros are visible from their definition onward, and inner attributes must come first.
	for i, it := range all {
		isLate := i > 0 && all[i-1].node.Kind() != rust.InnerAttributeItem
		if it.node == nil || it.node.Kind() == rust.InnerAttributeItem && isLate {
			return all
		}
	}
	var items, imports []item
	afterMacro := false
	for _, it := range all {
		switch kind := it.node.Kind(); {
		case kind == rust.ModItem && len(it.attributes) == 1 && isForTests(it.attributes[0]):
		case kind == rust.UseDeclaration && !afterMacro:
			imports = append(imports, item{it.attributes, withSortedLists(it.node)})
		default:
			afterMacro = afterMacro || kind == rust.MacroDefinition
			items = append(items, it)
		}
	}
	sortByText(imports, func(it item) string {
		text := it.node.String()
		for _, attribute := range it.attributes {
			text += attribute.String()
		}
		return text
	})
	if afterMacro {
		leading := slices.IndexFunc(items, func(it item) bool { return it.node.Kind() != rust.InnerAttributeItem })
		return slices.Insert(items, leading, imports...)
	}
	return append(items, imports...)
}

func withSortedLists(use *rust.Node) *rust.Node {
	return use.Rewrite(func(n *rust.Node) *rust.Node {
		if n.Kind() != rust.UseList {
			return nil
		}
		elements := lists.Map(n.Children(), withSortedLists)
		sortByText(elements, (*rust.Node).String)
		return n.WithChildren(elements...)
	})
}

func sortByText[T any](list []T, text func(T) string) {
	slices.SortFunc(list, func(a, b T) int { return strings.Compare(text(a), text(b)) })
}

// ownerOf names the type that an impl is for, if it is written as a plain name.
func ownerOf(impl *rust.Node) string {
	if self := impl.Field(rust.RoleType); self.Kind() == rust.TypeIdentifier && impl.Field(rust.RoleTypeParameters) == nil {
		return nameOf(self)
	}
	return unknownOwner
}

// findDeclarations notes the helpers and fields that the file declares.
func (w *writer) findDeclarations() {
	for _, it := range w.items {
		switch n := it.node; n.Kind() {
		case rust.FunctionItem:
			w.declare("", it)
		case rust.ImplItem:
			trait := n.Field(rust.RoleTrait)
			for _, member := range itemsOf(n.Field(rust.RoleBody)) {
				if member.node.Kind() == rust.FunctionItem && trait == nil {
					w.declare(ownerOf(n), member)
				}
			}
			w.noteTrait(trait)
		case rust.StructItem, rust.EnumItem:
			for part := range n.All() {
				if part.Kind() == rust.FieldDeclaration {
					w.declareField(nameOf(part.Field(rust.RoleName)))
				}
			}
		}
	}
}

func (w *writer) declare(owner string, function item) {
	name := nameOf(function.node.Field(rust.RoleName))
	if function.node.Find(rust.VisibilityModifier) != nil || !isPlain(name) || isInherited(name) || owner == unknownOwner || w.keeps(name) {
		w.pinned[helperSpace][name] = true
		return
	}
	w.declared[member{owner, name}] = true
	w.helperOrder = append(w.helperOrder, name)
}

func (w *writer) declareField(name string) {
	// The ranges of std have fields of these names.
	if isPlain(name) && name != "start" && name != "end" && !w.keeps(name) {
		w.declaredFields = append(w.declaredFields, name)
	}
}

// noteTrait gives up renaming helpers once a trait is implemented whose methods [isInherited] does not know.
func (w *writer) noteTrait(trait *rust.Node) {
	switch trait.LastName() {
	case "Clone", "Copy", "Debug", "Default", "Display", "Drop", "Eq", "Error", "From", "Hash", "Ord", "PartialEq", "PartialOrd":
	default:
		w.fixed[helperSpace] = w.fixed[helperSpace] || trait != nil
	}
}

// isInherited reports whether a name has a meaning of its own for a function, or a
// type can have a method of that name without declaring it. Such a method may win
// over an inherent one, depending on how each takes self.
func isInherited(name string) bool {
	switch name {
	case "new", "main", "as_mut", "as_ref", "borrow", "borrow_mut", "cause", "clamp", "clone", "clone_from", "clone_into", "cmp",
		"default", "deref", "deref_mut", "description", "drop", "eq", "fmt", "from", "ge", "gt", "hash", "hash_slice", "into", "le",
		"lt", "max", "min", "ne", "partial_cmp", "source", "to_owned", "to_string", "try_from", "try_into", "type_id":
		return true
	default:
		return false
	}
}
