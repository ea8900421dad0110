package lift

import (
	"runtime"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// attribute is one attribute, after cfg_attr has been applied.
type attribute struct {
	path []string
	args []token // what stands between its brackets
	pos  rust.Position
}

func (a attribute) is(name string) bool { return len(a.path) == 1 && a.path[0] == name }

// attributed is an item, a field, a variant or a statement with the attributes before it.
type attributed struct {
	node       *rust.Node
	attributes []attribute
}

func (a attributed) has(name string) bool {
	return slices.ContainsFunc(a.attributes, func(found attribute) bool { return found.is(name) })
}

// enabled pairs the elements of a list with their attributes, and leaves out those that cfg removes.
func (c *crate) enabled(list []*rust.Node) []attributed {
	kept := make([]attributed, 0, len(list))
	var attributes []attribute
	for _, n := range list {
		switch kind := n.Kind(); kind { //nolint:exhaustive // anything else is an element
		case rust.AttributeItem:
			attributes = c.appendAttribute(attributes, n)
		case rust.InnerAttributeItem:
			inner := c.appendAttribute(nil, n)
			if slices.ContainsFunc(inner, c.disables) {
				return nil
			}
			mustNotExport(inner)
			c.notePrelude(inner)
		default:
			all := attributes
			for _, inner := range n.Children() { // a match arm and a field's initialiser hold their own
				if inner.Kind() == rust.AttributeItem && holdsItsAttributes(kind) {
					all = c.appendAttribute(all, inner)
				}
			}
			if attributes = nil; !slices.ContainsFunc(all, c.disables) {
				mustNotExport(all)
				kept = append(kept, attributed{n, all})
			}
		}
	}
	return kept
}

// mustNotExport declines an item that names its own symbol, which may replace a function such as memcmp under std.
func mustNotExport(attributes []attribute) {
	for _, a := range attributes {
		if a.is("no_mangle") || a.is("export_name") || a.is("unsafe") {
			decline(a.pos, "an exported symbol, which may replace one that std calls,")
		}
	}
}

// notePrelude reads the inner attributes that take traits out of reach, so that their methods' names mean others.
func (c *crate) notePrelude(attributes []attribute) {
	for _, a := range attributes {
		if c.isNoStd = c.isNoStd || a.is("no_std"); a.is("no_implicit_prelude") {
			decline(a.pos, "`no_implicit_prelude`")
		}
	}
}

// mustNotRemoveItself declines a body with a #![cfg] that fails, which removes the function, loop or impl around it too.
func (c *crate) mustNotRemoveItself(body *rust.Node) {
	for _, n := range body.Children() {
		if n.Kind() == rust.InnerAttributeItem && slices.ContainsFunc(c.appendAttribute(nil, n), c.disables) {
			decline(n.Position(), "a `cfg` that removes what it stands in")
		}
	}
}

func holdsItsAttributes(kind rust.Kind) bool {
	return kind == rust.MatchArm || kind == rust.FieldInitializer || kind == rust.ShorthandFieldInitializer
}

// elements is enabled without the attributes.
func (c *crate) elements(list *rust.Node) []*rust.Node {
	kept := make([]*rust.Node, 0, len(list.Children()))
	for _, element := range c.enabled(list.Children()) {
		kept = append(kept, element.node)
	}
	return kept
}

func (c *crate) appendAttribute(list []attribute, item *rust.Node) []attribute {
	n := item.Child(0)
	return c.applied(list, attribute{segmentNames(n.Child(0)), tokensOf(n.Field(rust.RoleArguments)), item.Position()})
}

// applied appends an attribute or, for a cfg_attr, those that it stands for.
func (c *crate) applied(list []attribute, a attribute) []attribute {
	if !a.is("cfg_attr") {
		return append(list, a)
	}
	pieces := splitAtCommas(a.args)
	if len(pieces) == 0 || !c.configured(pieces[0], a.pos) {
		return list
	}
	for _, piece := range pieces[1:] {
		path, rest := pathAt(piece, a.pos)
		inner := attribute{path: path, pos: a.pos}
		if len(rest) > 0 {
			inner.args = rest[0].inner
		}
		list = c.applied(list, inner)
	}
	return list
}

// pathAt reads the path that some tokens start with.
func pathAt(tokens []token, pos rust.Position) (path []string, rest []token) {
	if len(tokens) > 0 && tokens[0].text == "::" {
		path, tokens = []string{stdRoot}, tokens[1:]
	}
	for len(tokens) > 0 && tokens[0].isWord() {
		if path = append(path, plainName(tokens[0].text)); len(tokens) == 1 || tokens[1].text != "::" {
			return path, tokens[1:]
		}
		tokens = tokens[2:]
	}
	decline(pos, "this attribute")
	return nil, nil
}

func (c *crate) disables(a attribute) bool {
	return a.is("test") || a.is("cfg") && !c.configured(a.args, a.pos)
}

// configured evaluates a cfg predicate for the crate's build on this machine, which has no test harness.
func (c *crate) configured(tokens []token, pos rust.Position) bool {
	if len(tokens) > 1 && tokens[len(tokens)-1].text == "," {
		tokens = tokens[:len(tokens)-1]
	}
	if len(tokens) == 2 && tokens[1].open != "" {
		operands, holding := splitAtCommas(tokens[1].inner), 0
		for _, operand := range operands {
			if c.configured(operand, pos) {
				holding++
			}
		}
		switch name := plainName(tokens[0].text); {
		case name == "all":
			return holding == len(operands)
		case name == "any":
			return holding > 0
		case name == "not" && len(operands) == 1:
			return holding == 0
		}
	}
	if len(tokens) == 3 && strings.HasPrefix(tokens[2].text, `"`) && !strings.Contains(tokens[2].text, `\`) {
		switch value := strings.Trim(tokens[2].text, `"`); plainName(tokens[0].text) {
		case "feature":
			return slices.Contains(c.build.Features, value) || c.unset("the feature `"+value+"`", pos)
		case "target_pointer_width":
			return value == "64"
		case "target_endian":
			return value == "little"
		case "target_os":
			return value == strings.Replace(runtime.GOOS, "darwin", "macos", 1)
		case "target_family":
			return value == "unix"
		}
	}
	if len(tokens) == 1 {
		switch plainName(tokens[0].text) {
		case "debug_assertions":
			return c.build.DebugAssertions()
		case "unix":
			return true
		case "true":
			return tokens[0].text == "true" || c.unset("`cfg(r#true)`", pos)
		case "test", "windows", "false":
			return false
		case "doc", "docsrs", "doctest", "miri", "kani", "loom", "fuzzing", "clippy", "rustfmt", "coverage_nightly":
			return c.unset("`cfg("+tokens[0].text+")`", pos)
		}
	}
	decline(pos, "this `cfg` condition")
	return false
}

// unset is the value of a condition that neither rustc nor Cargo turns on.
func (c *crate) unset(condition string, pos rust.Position) bool {
	if c.build.BuildScript {
		decline(pos, "%s, which the crate's build script may turn on,", condition)
	}
	return false
}

// foreign gives the path of another crate. That of an impostor is one of which nothing is known.
func (c *crate) foreign(name string) string {
	if slices.Contains(c.build.Impostors, name) {
		return "@" + name + impostorMark
	}
	return "@" + name
}

const impostorMark = "[not the published crate]"

// mustBeGenuine declines what rests on a crate's name alone, if the name may stand for other code.
func (c *crate) mustBeGenuine(name string, pos rust.Position) {
	if slices.Contains(c.build.Impostors, name) {
		decline(pos, "`%s`, which is not the published crate of that name,", name)
	}
}

// isInert reports whether an attribute is one of rustc's own that leave the meaning of an item alone, or that are
// read where they matter.
func (a attribute) isInert() bool {
	switch a.path[0] {
	case "rustfmt", "clippy", "diagnostic":
		return len(a.path) > 1
	case "cfg", "derive", "repr", "macro_use", "macro_export", "path", "allow", "warn", "expect", "deny", "forbid", "doc", "inline",
		"cold", "must_use", "deprecated", "non_exhaustive", "track_caller", "automatically_derived":
		return len(a.path) == 1
	}
	return false
}

// rewriting gives the fault of an item that an attribute macro may turn into anything.
func (s *scope) rewriting(item attributed) *Fault {
	isType := item.node.Kind() == rust.StructItem || item.node.Kind() == rust.EnumItem
	for _, a := range item.attributes {
		if a.isInert() || isType && item.has("derive") && (a.is("serde") || a.is("error")) {
			continue
		}
		if fault := attempt(func() {
			if s.macroNamed(a.path, a.pos) != "@tracing::instrument" || !s.crate.onlyRecords(a.args) {
				decline(a.pos, "the attribute `%s`", strings.Join(a.path, "::"))
			}
		}); fault != nil {
			return fault
		}
	}
	return nil
}

// onlyRecords reports whether #[instrument] with these arguments runs nothing but derived Debug impls.
func (c *crate) onlyRecords(args []token) bool {
	return !c.named["Debug"] && !slices.ContainsFunc(splitAtCommas(args), func(arg []token) bool {
		return len(arg) == 0 || !slices.Contains([]string{"skip", "skip_all", "level", "name", "target"}, arg[0].text)
	})
}
