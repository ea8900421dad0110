package lift

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// screen declines whatever in the body of a function or a constant could change the meaning of code elsewhere,
// although nothing runs that body: an impl, or a macro that might expand to one.
func (c *crate) screen(n *rust.Node, inBody bool) {
	children := n.Children()
	switch kind := n.Kind(); {
	case kind == rust.Block:
		c.screenBlock(n)
		return
	case kind == rust.MacroInvocation && inBody, kind == rust.MacroDefinition && inBody:
		if c.mayImplement(n) {
			decline(n.Position(), "a macro that may put an `impl` inside a body")
		}
	case kind == rust.UseAsClause && inBody && c.mayImplement(n):
		decline(n.Position(), "renaming a macro that may write an `impl`")
	case inBody && (kind == rust.ImplItem || kind == rust.ModItem):
		decline(n.Position(), "an impl or a module inside a body")
	case len(children) == 0:
		// rustc takes two spellings of an accented letter for the same name.
		if name := n.Text(); kind != rust.StringLiteral && kind != rust.RawStringLiteral && kind != rust.CharLiteral &&
			strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) &&
			(strings.Contains(name, hygieneMark) && !c.isExpanding || !norm.NFC.IsNormalString(name)) {
			decline(n.Position(), "the spelling of the name `%s`", name)
		}
	case kind == rust.SourceFile || kind == rust.DeclarationList:
		children = c.elements(n)
	case !slices.Contains([]rust.Kind{rust.ModItem, rust.ImplItem, rust.TraitItem, rust.ExpressionStatement, rust.UseDeclaration,
		rust.MacroInvocation, rust.MacroDefinition}, kind):
		inBody = true // only in the place of an item is a macro expanded and its impls read
	case kind == rust.UseDeclaration && !inBody:
		return
	}
	for _, child := range children {
		c.screen(child, inBody)
	}
}

// screenBlock lets an impl pass if it is for a struct of the same block, which no code outside can name.
func (c *crate) screenBlock(block *rust.Node) {
	c.mustNotRemoveItself(block) // even a function that is never called hides what else has its name
	statements := c.enabled(block.Children())
	for _, statement := range statements {
		n := statement.node
		if statement.has("macro_export") {
			decline(n.Position(), "exporting a macro from inside a body")
		}
		isSelf := func(other attributed) bool {
			self := n.Field(rust.RoleType)
			if self.Kind() == rust.GenericType {
				self = self.Child(0)
			}
			return other.node.Kind() == rust.StructItem && other.node.Name() == self.Text() &&
				!slices.Contains(c.genericNames(n), identifier(self))
		}
		if n.Kind() == rust.ImplItem && slices.ContainsFunc(statements, isSelf) {
			n = n.Field(rust.RoleBody)
		}
		c.screen(n, true)
	}
}

// mayImplement reports whether n holds a word by which a macro may come to write an impl: the keyword, or the name of
// a macro that has one.
func (c *crate) mayImplement(n *rust.Node) bool {
	return n.Any(func(part *rust.Node) bool {
		word := identifier(part)
		return among(word, "impl mod include macro_export no_mangle export_name") || c.implementers[word]
	})
}

// findImplementers names the macros that may write an impl, under every name that they have.
func (c *crate) findImplementers() {
	c.implementers = map[string]bool{}
	for grew := true; grew; {
		before := len(c.implementers)
		for _, m := range c.macros {
			if c.spend(m.node.Position()); c.mayImplement(m.node) {
				c.implementers[m.name] = true
			}
		}
		for _, imported := range c.aliases {
			if name := imported.path[len(imported.path)-1]; c.implementers[name] || name == "include" {
				c.implementers[imported.name] = true
			}
		}
		grew = len(c.implementers) > before
	}
}
