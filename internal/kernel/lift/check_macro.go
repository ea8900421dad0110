package lift

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) macro(n *rust.Node, hint *typ) *expr {
	tree := n.Last()
	own, name := c.scope.resolveMacro(segmentNames(n.Field(rust.RoleMacro)), c.macros, c.pos)
	if own != nil {
		return c.expand(own, n, hint)
	} else if isLogging(name) {
		return c.logging(tree)
	}
	switch name {
	case "format":
		return c.format(c.arguments(tree))
	case "panic", "unreachable", "todo", "unimplemented":
		return c.panicking(c.arguments(tree))
	case "assert", "debug_assert", "assert_eq", "debug_assert_eq", "assert_ne", "debug_assert_ne":
		return c.assertion(name, c.arguments(tree))
	case "print", "println", "eprint", "eprintln":
		return c.node(opBlock, unitType, c.format(c.arguments(tree)), c.unit())
	case "write", "writeln":
		return c.write(c.arguments(tree), name == "writeln")
	case "vec":
		return c.vector(c.between("[", tree, "]"), hint)
	case "matches":
		return c.match(c.parsed(tree, nil, func() (string, string) { return c.matchFor(tokensOf(tree)), "" }).node, boolType)
	case "@anyhow::anyhow", "@anyhow::bail", "@anyhow::ensure":
		return c.anyhow(name[len("@anyhow::"):], c.arguments(tree))
	case "line", "column":
		return c.callWith(library().free("hint::_position"))
	case "cfg":
		return c.constantOf(boolType, ir.BoolValue(c.crate.configured(tokensOf(tree), c.pos)))
	case "stringify", "concat", "file", "module_path":
		return c.node(opFormat, strRefType)
	}
	decline(c.pos, "the macro `%s!`", strings.TrimPrefix(name, "@"))
	return nil
}

// maxCachedArguments bounds the memory for the syntax of macro arguments.
const maxCachedArguments = 4096

// parsedCall is the expression that the call of a macro stands for, and the mark on the names that the macro wrote.
type parsedCall struct {
	node *rust.Node
	text string
	mark string
}

// parsed reads the text that some arguments come to under a definition, which is nil for the macros of std.
func (c *checker) parsed(arguments, definition *rust.Node, source func() (text, mark string)) parsedCall {
	key := [2]*rust.Node{arguments, definition}
	call, isKnown := c.crate.parsed[key]
	if isKnown {
		return call
	}
	text, mark := source()
	c.crate.effort += len(text) / 4
	c.crate.spend(c.pos)
	n, err := rust.ParseExpression(text)
	if err != nil {
		decline(c.pos, "this use of a macro")
	}
	if call = (parsedCall{n, text, mark}); !c.crate.isLibrary {
		if c.crate.parsed == nil {
			c.crate.parsed = map[[2]*rust.Node]parsedCall{}
		}
		remember(c.crate.parsed, maxCachedArguments, key, call)
	}
	return call
}

func (c *checker) between(before string, tree *rust.Node, after string) *rust.Node {
	return c.parsed(tree, nil, func() (string, string) { return before + spell(tokensOf(tree)) + after, "" }).node
}

func (c *checker) arguments(tree *rust.Node) []*rust.Node {
	var simple []*rust.Node
	for i, n := range tree.Children() {
		if i%2 == 1 && n.Text() == "," {
			continue
		}
		if i%2 == 1 || n.Kind() != rust.StringLiteral && (n.Kind() != rust.Identifier || rust.IsKeyword(n.Text())) {
			return c.crate.elements(c.between("f(", tree, ")").Last())
		}
		simple = append(simple, n)
	}
	return simple
}

func (c *checker) matchFor(tokens []token) string {
	comma := slices.IndexFunc(tokens, func(t token) bool { return t.text == "," })
	if comma < 0 {
		decline(c.pos, "this use of `matches!`")
	}
	return "match (" + spell(tokens[:comma]) + ") { " + strings.TrimSuffix(spell(tokens[comma+1:]), ", ") + " => true, _ => false }"
}

func (c *checker) vector(array *rust.Node, hint *typ) *expr {
	elem := c.fresh()
	if hint != nil && hint.head().def == std().vec {
		elem = hint.head().elem()
	}
	t := std().vec.of(elem)
	if length := array.Field(rust.RoleLength); length != nil {
		return c.callWith(library().find(t, "_repeat"), c.expect(array.Child(0), elem), c.expect(length, usizeType))
	}
	e := c.callWith(library().universal("from"), c.infer(array, arrayOf(elem, 0)))
	c.mustUnify(e.t, t, c.pos)
	return e
}

func (c *checker) assertion(name string, args []*rust.Node) *expr {
	var holds *expr
	operator := "=="
	if strings.HasSuffix(name, "ne") {
		operator = "!="
	}
	switch {
	case strings.HasSuffix(name, "assert") && len(args) > 0:
		holds = c.coerce(c.peel(c.infer(args[0], boolType)), boolType)
	case len(args) > 1:
		left, right := c.infer(args[0], nil), c.infer(args[1], nil)
		holds = c.comparison(operator, left, right)
		args = args[1:]
	default:
		reject(c.pos, "`%s!` lacks an argument", name)
	}
	check := c.node(opIf, unitType, holds, c.unit(), c.panicking(args[1:]))
	if strings.HasPrefix(name, "debug_") && !c.crate.build.DebugAssertions() {
		return c.node(opIf, unitType, c.constantOf(boolType, ir.BoolValue(false)), check, c.unit())
	}
	return check
}

// panicking checks the message of a panic. Its arguments are evaluated first, and might return.
func (c *checker) panicking(args []*rust.Node) *expr {
	e := c.node(opPanic, neverType)
	if len(args) > 0 {
		diverged := c.diverges
		e.args, c.diverges = c.format(args).args, diverged
	}
	return e
}

func (c *checker) write(args []*rust.Node, newline bool) *expr {
	if len(args) == 0 {
		reject(c.pos, "`write!` lacks an argument")
	}
	sink := c.peel(c.infer(args[0], nil))
	if t := sink.t.head(); t.def != std().formatter && !t.is(formString) || len(c.crate.declarers["write_fmt"]) > 0 {
		decline(c.pos, "writing to a `%s`", t)
	}
	text := c.format(args[1:])
	if newline {
		text.pieces = append(text.pieces, piece{text: "\n"})
	}
	return c.callWith(library().find(sink.t.head(), "write_str"), c.borrow(sink, true), c.borrow(text, false))
}

// anyhow checks the macros by which that crate makes an error, returns one, or returns one unless a condition holds.
func (c *checker) anyhow(name string, args []*rust.Node) *expr {
	var holds *expr
	if name == "ensure" {
		if len(args) < 2 { // it would format the two sides of a comparison
			decline(c.pos, "`ensure!` without a message")
		}
		holds, args = c.expect(args[0], boolType), args[1:]
	}
	diverged := c.diverges
	var cause *expr
	if len(args) == 1 && args[0].Kind() != rust.StringLiteral && args[0].Kind() != rust.RawStringLiteral {
		cause = c.infer(args[0], nil)
	} else {
		cause = c.format(args)
	}
	failure := c.node(opBlock, std().anyError.of(), cause, c.build(std().anyError.of(), 0))
	if name == "anyhow" {
		return failure
	}
	leave := c.node(opJump, neverType, c.build(std().result.of(c.fresh(), failure.t), failed, failure))
	leave.target = c.returnTarget()
	leave.target.taken, leave.args[0] = true, c.coerce(leave.args[0], leave.target.t)
	if holds == nil {
		return leave
	}
	c.diverges = diverged
	return c.node(opIf, unitType, holds, c.unit(), leave)
}
