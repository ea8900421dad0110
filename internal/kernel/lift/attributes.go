package lift

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// attributed is an item, a field, a variant or a statement with the attributes before it.
type attributed struct {
	node       *rust.Node
	attributes []*rust.Node
}

// enabled pairs the elements of a list with their attributes, and leaves out those that cfg removes.
func (c *crate) enabled(list []*rust.Node) []attributed {
	kept := make([]attributed, 0, len(list))
	start := 0
	for i, n := range list {
		if n.Kind() == rust.AttributeItem {
			continue
		}
		attributes := list[start:i]
		start = i + 1
		if n.Kind() != rust.InnerAttributeItem && !slices.ContainsFunc(attributes, c.disables) {
			kept = append(kept, attributed{n, attributes})
		}
	}
	return kept
}

func attributeName(item *rust.Node) string {
	name := item.Child(0).Child(0)
	if name.Kind() == rust.ScopedIdentifier {
		return identifier(name.Field(rust.RolePath)) + "::"
	}
	return identifier(name)
}

func attributeArguments(item *rust.Node) *rust.Node { return item.Child(0).Field(rust.RoleArguments) }

func (c *crate) disables(attribute *rust.Node) bool {
	name := attributeName(attribute)
	return name == "test" || name == "cfg" && !c.configured(attributeArguments(attribute).Children(), attribute.Position())
}

// configured evaluates a cfg predicate for the crate's build, which has no test harness.
func (c *crate) configured(tokens []*rust.Node, pos rust.Position) bool {
	switch {
	case len(tokens) == 1 && tokens[0].Text() == "test":
		return false
	case len(tokens) == 3 && tokens[0].Text() == "feature" && tokens[2].Kind() == rust.StringLiteral && !strings.Contains(tokens[2].Text(), `\`):
		return slices.Contains(c.build.Features, strings.Trim(tokens[2].Text(), `"`))
	case len(tokens) == 1 && tokens[0].Text() == "debug_assertions":
		return c.build.DebugAssertions()
	case len(tokens) == 2 && tokens[1].Kind() == rust.TokenTree:
		operands, holding := splitAtCommas(tokens[1].Children()), 0
		for _, operand := range operands {
			if c.configured(operand, pos) {
				holding++
			}
		}
		switch name := tokens[0].Text(); {
		case name == "all":
			return holding == len(operands)
		case name == "any":
			return holding > 0
		case name == "not" && len(operands) == 1:
			return holding == 0
		}
	}
	decline(pos, "this `cfg` condition")
	return false
}

func splitAtCommas(tokens []*rust.Node) [][]*rust.Node {
	var pieces [][]*rust.Node
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(token *rust.Node) bool { return token.Text() == "," })
		if end < 0 {
			return append(pieces, tokens)
		}
		pieces, tokens = append(pieces, tokens[:end]), tokens[end+1:]
	}
	return pieces
}

// screen declines whatever below n could change the meaning of code elsewhere in the file: an unknown attribute,
// a cfg where it is not evaluated, an impl inside a body, or a macro that might expand to one.
func (c *crate) screen(n *rust.Node, inBody bool) {
	kind, children := n.Kind(), n.Children()
	switch kind {
	case rust.ImplItem, rust.TraitItem, rust.ModItem:
		if inBody {
			decline(n.Position(), "an impl, trait or module inside a body")
		}
	case rust.MacroDefinition:
		if inBody {
			decline(n.Position(), "`macro_rules!` inside a body")
		}
	case rust.VisibilityModifier:
		if n.HasToken("in") || n.Child(0).Kind() == rust.Self {
			decline(n.Position(), "this visibility")
		}
	case rust.Identifier, rust.TypeIdentifier, rust.FieldIdentifier, rust.ShorthandFieldIdentifier:
		// rustc takes two spellings of an accented letter for the same name.
		if name := n.Text(); strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) &&
			(strings.Contains(name, hygieneMark) || !norm.NFC.IsNormalString(name)) {
			decline(n.Position(), "the spelling of the name `%s`", name)
		}
		return
	case rust.ForeignModItem, rust.ExternCrateDeclaration:
		decline(n.Position(), "`extern`")
	case rust.MacroInvocation, rust.UseAsClause:
		if path := segmentNames(n.Child(0)); path[len(path)-1] == "include" {
			decline(n.Position(), "`include!`")
		}
	case rust.TokenTree, rust.TokenRepetition:
		for i, token := range children {
			if at := token.Position(); i > 0 && token.Text() == "-" && children[i-1].Text() == "<" &&
				children[i-1].Position() == (rust.Position{Line: at.Line, Column: at.Column - 1}) {
				decline(at, "`<-`, which rustc reads as one token,")
			}
			switch text := identifier(token); text {
			case "impl", "trait", "mod", "include", "macro_rules", "#":
				decline(token.Position(), "`%s` inside a macro", text)
			}
		}
	case rust.AttributeItem, rust.InnerAttributeItem:
		screenAttribute(n)
		return
	case rust.Block:
		inBody = true
	}
	c.screenList(n, children, inBody)
}

func (c *crate) screenList(n *rust.Node, children []*rust.Node, inBody bool) {
	if !slices.ContainsFunc(children, isConditional) {
		for _, child := range children {
			c.screen(child, inBody)
		}
		return
	}
	if kind := n.Kind(); kind != rust.SourceFile && kind != rust.DeclarationList && kind != rust.Block {
		decline(n.Position(), "`cfg` on anything but an item or a statement")
	}
	for _, child := range children {
		if child.Kind() == rust.InnerAttributeItem {
			screenAttribute(child)
		}
	}
	for _, item := range c.enabled(children) {
		for _, attribute := range item.attributes {
			screenAttribute(attribute)
		}
		c.screen(item.node, inBody)
	}
}

func isConditional(n *rust.Node) bool {
	return n.Kind() == rust.AttributeItem && (attributeName(n) == "cfg" || attributeName(n) == "test")
}

func screenAttribute(n *rust.Node) {
	switch name := attributeName(n); name {
	case "allow", "warn", "expect":
		if silencesError(n) {
			decline(n.Position(), "silencing a lint that is denied by default")
		}
	case "derive", "default", "deny", "forbid", "doc", "inline", "cold", "must_use", "deprecated", "non_exhaustive",
		"track_caller", "repr", "rustfmt::", "clippy::", "automatically_derived":
	default:
		if name != "cfg" || n.Kind() == rust.InnerAttributeItem {
			decline(n.Position(), "the attribute `%s`", name)
		}
	}
}

// silencesError reports whether an attribute names a lint that the checks would report as an error.
func silencesError(attribute *rust.Node) bool {
	return slices.ContainsFunc(attributeArguments(attribute).Children(), func(lint *rust.Node) bool { return lint.Text() == "overflowing_literals" })
}
