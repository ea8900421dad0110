package structure

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// maxMacroNesting bounds how often the same tokens are parsed again.
const maxMacroNesting = 4

// templateOf says which argument of a macro of std is its format string, or -1 if none is.
func templateOf(macro string) (position int, known bool) {
	switch macro {
	case "format", "print", "println", "eprint", "eprintln", "panic", "unreachable", "todo", "unimplemented":
		return 0, true
	case "assert", "debug_assert", "write", "writeln":
		return 1, true
	case "assert_eq", "assert_ne", "debug_assert_eq", "debug_assert_ne":
		return 2, true
	case "vec", "matches":
		return -1, true
	default:
		return 0, false
	}
}

// macro writes the arguments of a macro of std as the expressions that they are. Any other macro is frozen.
func (w *writer) macro(n *rust.Node) {
	name, tokens := n.Child(0), n.Last()
	template, known := templateOf(name.Text())
	var arguments *rust.Node
	// Whatever defines or imports a macro of this name pins it.
	if known && !w.pinned[localSpace][name.Text()] && w.macros < maxMacroNesting {
		arguments = argumentsOf(name.Text(), tokens.Children())
	}
	if arguments == nil {
		w.frozen(n)
		return
	}
	w.macros++
	w.open(rust.MacroInvocation, n)
	w.token(tokens.Operator())
	w.verbatim(name)
	if arguments.Kind() == rust.MatchExpression {
		w.node(arguments)
	} else {
		w.each(arguments, func(i int, argument *rust.Node) {
			if kind := argument.Kind(); i == template && (kind == rust.StringLiteral || kind == rust.RawStringLiteral) {
				w.template(argument)
			} else {
				w.node(argument)
			}
		})
	}
	w.close()
	w.macros--
}

// argumentsOf reads a macro's tokens as an array, those of matches! as a match. It gives nil if they are neither.
func argumentsOf(macro string, tokens []*rust.Node) *rust.Node {
	text, kind := "["+spelt(tokens)+"]", rust.ArrayExpression
	comma := slices.IndexFunc(tokens, func(token *rust.Node) bool { return token.Text() == "," })
	switch {
	case macro == "matches" && comma > 0:
		pattern := strings.TrimSuffix(spelt(tokens[comma+1:]), ", ")
		text, kind = "match ("+spelt(tokens[:comma])+") { "+pattern+" => () }", rust.MatchExpression
	case len(tokens) == 0, len(tokens) == 1 && tokens[0].Kind() == rust.StringLiteral: // worth no call of the parser
		return rust.NewList(kind, tokens...)
	}
	parsed, err := rust.ParseExpression(text)
	if err != nil || parsed.Kind() != kind || parsed.Find(rust.AttributeItem) != nil {
		return nil
	}
	return parsed
}

func spelt(tokens []*rust.Node) string {
	var text strings.Builder
	for _, token := range tokens {
		if token.Kind() == rust.TokenTree {
			text.WriteString(token.String())
		} else {
			text.WriteString(token.Text())
		}
		text.WriteByte(' ')
	}
	return text.String()
}

// template writes a format string, in which {x} names a local.
func (w *writer) template(n *rust.Node) {
	text := n.Text()
	w.noteEffects(text)
	w.open(n.Kind(), n)
	written := 0
	for at := 0; at < len(text); at++ {
		if text[at] != '{' {
			continue
		}
		if strings.HasPrefix(text[at+1:], "{") {
			at++
			continue
		}
		inside, _, closed := strings.Cut(text[at+1:], "}")
		if !closed {
			break
		}
		name, layout, _ := strings.Cut(inside, ":")
		if isPlain(name) && !strings.ContainsFunc(name, isNotOfName) {
			w.token(text[written : at+1])
			w.value(name)
			written = at + 1 + len(name)
		} else {
			w.pinWords(name)
		}
		if strings.Contains(layout, "$") { // a width or a precision by name
			w.fix(localSpace, helperSpace)
		}
		at += len(inside)
	}
	w.token(text[written:])
	w.close()
}

// frozenString pins the names in what may be a format string.
func (w *writer) frozenString(text string) {
	if w.noteEffects(text); strings.Contains(text, "{") {
		w.pinWords(text)
	}
	if strings.Contains(text, "$") {
		w.fix(localSpace, helperSpace)
	}
}

// noteEffects gives up renaming where an escape may spell a name or a brace, or where Debug may print the names of fields.
func (w *writer) noteEffects(template string) {
	if strings.Contains(template, `\x`) || strings.Contains(template, `\u`) || strings.Contains(template, "\\\n") {
		w.fix(localSpace, helperSpace, fieldSpace)
	}
	if strings.Contains(template, "?") && strings.Contains(template, "{") {
		w.fix(fieldSpace)
	}
}
