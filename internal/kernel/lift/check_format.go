package lift

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lagrangia/lagrangia/harness/rust"
)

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
	f := formatCall{checker: c, e: e, isFromMacro: c.crate.macroStrings[args[0].Text()] &&
		(c.expansion > 0 || slices.ContainsFunc(c.names, func(b binding) bool { return strings.Contains(b.name, hygieneMark) }))}
	for _, arg := range args[1:] {
		name := ""
		if arg.Kind() == rust.AssignmentExpression {
			name, arg = identifier(arg.Child(0)), arg.Child(1)
		}
		f.add(name, c.infer(arg, nil))
	}
	f.read(c.stringOf(args[0]))
	return e
}

type formatCall struct {
	*checker
	e           *expr
	names       []string
	isFromMacro bool // the names in the string may be a macro's own
}

func (f *formatCall) add(name string, value *expr) {
	f.names, f.e.args = append(f.names, name), append(f.e.args, f.borrow(value, false))
}

// argument finds the argument that a name or a number in the string stands for.
func (f *formatCall) argument(name string) int {
	if arg, err := strconv.Atoi(name); err == nil {
		if arg < 0 || arg >= len(f.names) {
			reject(f.pos, "the format string needs more arguments")
		}
		return arg
	}
	if !slices.Contains(f.names, name) {
		if f.isFromMacro {
			decline(f.pos, "a name captured by a format string inside a macro")
		}
		f.add(name, f.valueOf(f.resolveName(name)))
	}
	return slices.Index(f.names, name)
}

func (f *formatCall) read(template string) {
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
		if !closed || template[brace] == '}' || strings.ContainsAny(spec, "$*{") || strings.ContainsFunc(name, unicode.IsSpace) ||
			strings.TrimSpace(spec) != spec && !strings.ContainsAny(spec, "<^>") {
			decline(f.pos, "this format string")
		}
		if name == "" {
			name, next = strconv.Itoa(next), next+1
		}
		p := piece{arg: f.argument(name), trait: traitDisplay, plain: spec == "" || spec == "?"}
		if strings.HasSuffix(spec, "?") {
			p.trait = traitDebug
		}
		if last, _ := utf8.DecodeLastRuneInString(spec); unicode.IsLetter(last) {
			if !strings.ContainsRune("xXobeE", last) || !f.e.args[p.arg].t.peeled().isNumber() {
				decline(f.pos, "this format string")
			}
		}
		f.e.pieces, template = append(f.e.pieces, piece{text: template[:brace]}, p), rest
	}
}

// isLogging reports whether a macro is one by which log or tracing records an event.
func isLogging(path string) bool {
	crate, name, _ := strings.Cut(path, "::")
	return (crate == "@log" || crate == "@tracing") && among(name, "trace debug info warn error")
}

// logging checks an event: its fields, each `name = value` or a value after an optional ? or %, and then its message.
// Whether any of them is evaluated depends on the logger.
func (c *checker) logging(tree *rust.Node) *expr {
	args := c.parsed(tree, nil, func() (string, string) {
		var template string
		var values [][]token
		pieces := splitAtCommas(tokensOf(tree))
		for ; len(pieces) > 0 && (len(pieces[0]) != 1 || !strings.HasSuffix(strings.TrimRight(spell(pieces[0]), " #"), `"`)); pieces = pieces[1:] {
			field := pieces[0]
			if at := slices.IndexFunc(field, func(t token) bool { return t.text == "=" || t.text == ":" }); at >= 0 {
				field = field[at+1:]
			} else if slices.ContainsFunc(field, func(t token) bool { return t.text == "!" || t.fragment != "" }) {
				decline(c.pos, "a format string that is not a literal")
			}
			if len(field) == 0 || slices.ContainsFunc(field, func(t token) bool { return t.text == ";" || t.text == "=" }) {
				decline(c.pos, "this field of an event")
			}
			spec := "{:?}"
			if field[0].text == "%" {
				spec = "{}"
			}
			if among(field[0].text, "% ?") {
				field = field[1:]
			}
			template, values = template+spec, append(values, field)
		}
		return `(("` + template + `", ` + spellList(values) + `), (` + spellList(pieces) + "))", ""
	}).node
	diverged := c.diverges
	e := c.node(opPerhaps, unitType, c.format(args.Child(0).Children()), c.format(args.Last().Children()))
	c.diverges = diverged
	return e
}

func spellList(pieces [][]token) (text string) {
	for _, piece := range pieces {
		text += spell(piece) + ", "
	}
	return text
}
