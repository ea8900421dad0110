package reduce

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// This file says who can call a function, and in which states. In doubt it says anyone, in any.

// isPartial reports whether the file has modules that we have not read, such as its tests, which see its private items.
func (c chart) isPartial() bool {
	return slices.ContainsFunc(c.Items, func(item *outline.Item) bool { return item.Node.Kind() == rust.ModItem || item.Mentions["include"] })
}

func (c chart) isPrivate(item *outline.Item) bool { return item.IsPrivate() && !c.isPartial() }

// isForeign reports whether an item uses functions as an outside caller does, in that we do not look at what it does.
func (c chart) isForeign(item *outline.Item) bool {
	return !c.isOwn(item) || item.IsTest() || !item.IsFunction()
}

// isBound reports whether the verifier calls an item.
func (c chart) isBound(item *outline.Item) bool {
	return slices.Contains(c.site.Methods, item.Name) || c.isOracle(item) || slices.Contains(c.starters(), item)
}

// isOracle reports whether an item is a view or the invariant. Those tell the verifier about the state, so editing one would
// change what is proved and not what the program does.
func (c chart) isOracle(item *outline.Item) bool {
	return item.Name == "invariant" || item.Name != "" && slices.Contains(c.site.Views, item.Name)
}

func (c chart) isEntry(item *outline.Item) bool {
	return !c.isPrivate(item) || c.isBound(item) || slices.ContainsFunc(c.Items, func(other *outline.Item) bool {
		return other.Mentions[item.Name] && c.isForeign(other)
	})
}

// harmlessTraits make no machine, but for a copy.
var harmlessTraits = []string{"Debug", "Clone", "Copy", "PartialEq", "Eq", "Hash", "PartialOrd", "Ord"}

// isClosed reports whether the start and the actions are the only code that makes or changes a machine, so that
// the states which they reach are all there are. Writes to public fields from outside the file do not count.
func (k *keeper) isClosed() bool {
	if k.options.Verify.Binding.New != "" || k.isPartial() || len(k.fields()) == 0 || k.fields()[0].Name == "0" {
		return false
	}
	if k.mayUseCell() { // then even a method on &self may change a machine
		return false
	}
	var start *outline.Item // nil where the machine starts from Default
	if strings.HasSuffix(k.site.New, "::new()") {
		start = k.Function(k.machine, "new")
	}
	startsByDefault := start == nil || slices.Contains([]string{"Self::default()", "Default::default()"}, start.Node.Last().Child(0).String())
	isRun := func(item *outline.Item) bool {
		return item == start || k.isAction(item) || item.Owner == k.machine && item.Name == "default" && startsByDefault
	}
	for _, item := range k.Items {
		for _, attribute := range item.Attributes {
			if item.Name == k.machine && (outline.Names(attribute)["cfg_attr"] || slices.ContainsFunc(survey.Derives(attribute), func(trait string) bool {
				return !slices.Contains(harmlessTraits, trait) && (trait != "Default" || !startsByDefault)
			})) {
				return false
			}
		}
		if !isRun(item) && (k.isForeign(item) || k.isEntry(item)) && item.Name != k.machine && k.mayAlter(item, isRun) {
			return false
		}
	}
	return true
}

// mayUseCell reports whether the file names a Cell, and has the module cell in an import, a path or a macro.
func (c chart) mayUseCell() bool {
	return outline.Names(c.Root)["Cell"] && c.Root.Any(func(n *rust.Node) bool {
		return (n.Kind() == rust.UseDeclaration || n.Kind() == rust.TokenTree || n.Field(rust.RolePath) != nil) && outline.Names(n)["cell"]
	})
}

func (k *keeper) isAction(item *outline.Item) bool {
	for _, action := range k.speck.Steps() {
		if k.method(k.speck, action.Name) == item {
			return true
		}
	}
	return false
}

// mayAlter reports whether an item can make or change a machine other than through the functions for which isRun holds.
func (k *keeper) mayAlter(item *outline.Item, isRun func(*outline.Item) bool) bool {
	isField := func(n *rust.Node) bool {
		return slices.ContainsFunc(k.fields(), func(field survey.Variable) bool { return field.Name == n.Text() })
	}
	return slices.ContainsFunc(k.Needs(isRun, item), func(used *outline.Item) (alters bool) {
		if isRun(used) || used.Name == k.machine && !used.IsFunction() {
			return false
		}
		receiver := used.Node.Field(rust.RoleParameters).Child(0)
		isMember := used.Owner == k.machine || used.Container.Kind() == rust.TraitItem
		onlyReads := isMember && receiver.String() == "&self" && !syntax.Contains(used.Node, rust.MutableSpecifier)
		alters = isMember && syntax.Contains(receiver, rust.Self) && receiver.String() != "&self"
		used.Node.Walk(func(n *rust.Node) bool {
			name := n.Child(0)
			switch n.Kind() {
			case rust.StructExpression, rust.StructPattern, rust.CallExpression:
				alters = alters || name.Text() == k.machine || name.Name() == k.machine || isMember && name.Text() == "Self"
			case rust.TokenTree:
				for i, token := range n.Children() {
					alters = alters || !onlyReads && isField(token) && syntax.IsFieldToken(n, i) || token.Text() == k.machine && n.Child(i+1).Operator() == "{"
				}
			case rust.MacroInvocation:
				return !slices.Contains([]string{"assert", "assert_eq", "assert_ne"}, name.Text())
			}
			// The field of a callee is a method, and a getter may be named like its field.
			alters = alters || !onlyReads && n.Kind() != rust.CallExpression && slices.ContainsFunc(n.Children(), func(c *rust.Node) bool {
				return c.Kind() == rust.FieldExpression && isField(c.Last())
			})
			return !alters
		})
		return alters
	})
}
