package lift

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) macro(n *rust.Node, hint *typ) *expr {
	path, tree := segmentNames(n.Field(rust.RoleMacro)), n.Last()
	name := path[len(path)-1]
	if len(path) == 1 && c.crate.macros[name] != nil {
		return c.expand(name, n, hint)
	}
	if root := c.scope.lookup(types, path[0]); len(path) == 1 && c.scope.renames(name) ||
		len(path) > 1 && (len(path) > 2 || root == nil || root.stdPath != stdRoot) {
		decline(c.pos, "the macro `%s!`, which is imported,", name)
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
		return c.vector(c.parsed(tree, func() string { return "[" + spell(tree.Children()) + "]" }), hint)
	case "matches":
		return c.match(c.parsed(tree, func() string { return c.matchFor(tree.Children()) }), boolType)
	case "cfg":
		return c.constantOf(boolType, ir.BoolValue(c.crate.configured(tree.Children(), c.pos)))
	case "stringify", "concat":
		return c.node(opFormat, strRefType)
	}
	decline(c.pos, "the macro `%s!`", name)
	return nil
}

// spell writes tokens out so that they lex as they did.
func spell(tokens []*rust.Node) string {
	var text strings.Builder
	for _, token := range tokens {
		if open := token.Operator(); token.Kind() == rust.TokenTree {
			text.WriteString(open + spell(token.Children()) + closing(open))
		} else {
			text.WriteString(token.Text())
		}
		if token.Text() != "'" {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

func closing(open string) string { return string(")]}"[strings.Index("([{", open)]) }

// maxCachedArguments bounds the memory for the syntax of macro arguments.
const maxCachedArguments = 4096

// parsed gives the expression that the tokens of a macro's call stand for.
func (c *checker) parsed(key *rust.Node, source func() string) *rust.Node {
	n := c.crate.arguments[key]
	if n == nil {
		text := source()
		c.crate.effort += len(text) / 4
		c.crate.spend(c.pos)
		var err error
		if n, err = rust.ParseExpression(text); err != nil {
			decline(c.pos, "this use of a macro")
		}
		if c.crate.isLibrary {
			return n
		}
		if c.crate.arguments == nil || len(c.crate.arguments) > maxCachedArguments {
			c.crate.arguments = map[*rust.Node]*rust.Node{}
		}
		c.crate.arguments[key] = n
	}
	return n
}

func (c *checker) arguments(tree *rust.Node) []*rust.Node {
	var simple []*rust.Node
	for _, piece := range splitAtCommas(tree.Children()) {
		if len(piece) != 1 || piece[0].Kind() != rust.StringLiteral && piece[0].Kind() != rust.Identifier {
			return c.parsed(tree, func() string { return "f(" + spell(tree.Children()) + ")" }).Last().Children()
		}
		simple = append(simple, piece[0])
	}
	return simple
}

func (c *checker) matchFor(tokens []*rust.Node) string {
	comma := slices.IndexFunc(tokens, func(token *rust.Node) bool { return token.Text() == "," })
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
		c.requireTrait(left.t, traitDebug)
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
	if t := sink.t.head(); t.def != std().formatter && !t.is(formString) || c.crate.traitMembers["write_fmt"] > 0 {
		decline(c.pos, "writing to a `%s`", t)
	}
	if sink.t.head().is(formString) && !c.scope.imported("Write") {
		decline(c.pos, "writing to a `String` without a `use` of `std::fmt::Write`")
	}
	text := c.format(args[1:])
	if newline {
		text.pieces = append(text.pieces, piece{text: "\n"})
	}
	return c.callWith(library().find(sink.t.head(), "write_str"), c.borrow(sink, true), c.borrow(text, false))
}

// format checks a format string and its arguments.
func (c *checker) format(args []*rust.Node) *expr {
	e := c.node(opFormat, stringType())
	e.pieces = []piece{}
	if len(args) == 0 {
		return e
	}
	if args[0].Kind() != rust.StringLiteral && args[0].Kind() != rust.RawStringLiteral {
		decline(c.pos, "a format string that is not a literal")
	}
	f := formatCall{checker: c, e: e}
	for _, arg := range args[1:] {
		name := ""
		if arg.Kind() == rust.AssignmentExpression {
			name, arg = identifier(arg.Child(0)), arg.Child(1)
		}
		f.add(name, c.infer(arg, nil))
	}
	f.read(c.stringOf(args[0]), len(args)-1)
	for i := range len(args) - 1 {
		if !slices.ContainsFunc(e.pieces, func(p piece) bool { return p.trait != 0 && p.arg == i }) {
			reject(c.pos, "an argument is never used by the format string")
		}
	}
	return e
}

type formatCall struct {
	*checker
	e     *expr
	names []string
}

func (f *formatCall) add(name string, value *expr) {
	f.names, f.e.args = append(f.names, name), append(f.e.args, f.borrow(value, false))
}

func (f *formatCall) read(template string, written int) {
	for next := 0; template != ""; {
		brace := strings.IndexAny(template, "{}")
		if brace < 0 {
			f.e.pieces = append(f.e.pieces, piece{text: template})
			return
		}
		if rest := template[brace:]; len(rest) > 1 && rest[1] == rest[0] {
			f.e.pieces, template = append(f.e.pieces, piece{text: template[:brace+1]}), rest[2:]
			continue
		}
		inside, rest, closed := strings.Cut(template[brace+1:], "}")
		name, spec, _ := strings.Cut(inside, ":")
		if !closed || template[brace] == '}' || strings.ContainsAny(spec, "$*{") || strings.ContainsFunc(name, unicode.IsSpace) {
			decline(f.pos, "this format string")
		}
		arg, err := strconv.Atoi(name)
		switch {
		case name == "":
			arg, next = next, next+1
		case err == nil:
		case slices.Contains(f.names, name):
			arg = slices.Index(f.names, name)
		default:
			if f.expansion > 0 {
				decline(f.pos, "a name captured by a format string inside a macro")
			}
			arg = len(f.names)
			f.add(name, f.valueOf(f.resolveName(name)))
		}
		if (name == "" || err == nil) && (arg >= written || arg < 0) {
			reject(f.pos, "the format string needs more arguments")
		}
		p := piece{arg: arg, trait: traitDisplay, plain: spec == "" || spec == "?"}
		if strings.HasSuffix(spec, "?") {
			p.trait = traitDebug
		}
		if last, _ := utf8.DecodeLastRuneInString(spec); unicode.IsLetter(last) {
			if !strings.ContainsRune("xXobeE", last) || !f.e.args[arg].t.peeled().isNumber() {
				decline(f.pos, "this format string")
			}
		}
		f.requireTrait(f.e.args[arg].t, p.trait)
		f.e.pieces, template = append(f.e.pieces, piece{text: template[:brace]}, p), rest
	}
}
