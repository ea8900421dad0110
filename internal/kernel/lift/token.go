package lift

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// token is a token as a macro sees it: a word, a literal, a lifetime or punctuation, or else a group.
type token struct {
	text  string
	open  string // the bracket of a group
	inner []token
	// fragment is set on a group that a macro has captured as an expr, a ty or the like. To another macro it is one
	// token of that kind, whatever it holds.
	fragment string
}

// hygieneMark joins a name that a macro wrote to the number of its expansion, so that the variables of the macro and
// of its caller stay apart. It also starts the word that marks a fragment. It is a letter that screen allows in no name.
const hygieneMark = "ǂ"

// docText stands for the text of a doc comment, which is not kept. As a C string it is declined wherever it is evaluated.
const docText = `c"doc"`

func unhygienic(name string) string {
	plain, _, _ := strings.Cut(name, hygieneMark)
	return plain
}

// plainName gives a name without its r# and its marks.
func plainName(word string) string { return unhygienic(rust.Unraw(word)) }

func (t token) isLiteral() bool {
	return t.text != "" && ('0' <= t.text[0] && t.text[0] <= '9' || strings.ContainsAny(t.text, `"`) || strings.Count(t.text, "'") > 1) ||
		t.text == "true" || t.text == "false"
}

func (t token) isLifetime() bool { return strings.HasPrefix(t.text, "'") && !t.isLiteral() }

// isWord reports whether t is a name or a keyword.
func (t token) isWord() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return t.text != "" && t.text != "_" && (first == '_' || unicode.IsLetter(first) || first > unicode.MaxASCII) &&
		!strings.ContainsAny(t.text, `"'`)
}

// tokensOf gives what stands between the brackets of a token tree.
func tokensOf(tree *rust.Node) []token { return tokensIn(tree.Children()) }

func tokensIn(nodes []*rust.Node) []token {
	tokens := make([]token, 0, len(nodes))
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		switch text := n.Text(); {
		case text == "":
			tokens = append(tokens, token{open: n.Operator(), inner: tokensOf(n)})
		case text == rust.DocComment || text == rust.InnerDocComment:
			if tokens = append(tokens, token{text: "#"}); text == rust.InnerDocComment {
				tokens = append(tokens, token{text: "!"})
			}
			tokens = append(tokens, token{open: "[", inner: []token{{text: "doc"}, {text: "="}, {text: docText}}})
		case text == "'" && i+1 < len(nodes):
			i++
			tokens = append(tokens, token{text: text + nodes[i].Text()})
		case strings.HasPrefix(text, hygieneMark) && i+1 < len(nodes):
			i++
			tokens = append(tokens, token{fragment: text[len(hygieneMark):], inner: tokensOf(nodes[i])})
		default:
			tokens = append(tokens, token{text: text})
		}
	}
	return tokens
}

func splitAtCommas(tokens []token) [][]token {
	var pieces [][]token
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t token) bool { return t.text == "," })
		if end < 0 {
			return append(pieces, tokens)
		}
		pieces, tokens = append(pieces, tokens[:end]), tokens[end+1:]
	}
	return pieces
}

// spell writes tokens out so that they are read as they were.
func spell(tokens []token) string {
	var text strings.Builder
	spellInto(&text, tokens, false)
	return text.String()
}

// spellInto marks the fragments that stand in the call of a macro, for tokensOf to find again.
func spellInto(out *strings.Builder, tokens []token, inCall bool) {
	for i, t := range tokens {
		open, isCall := t.open, inCall
		switch {
		case t.open != "":
			isCall = inCall || i > 1 && tokens[i-1].text == "!" && tokens[i-2].isWord() && !rust.IsKeyword(tokens[i-2].text)
		case t.fragment == "":
			out.WriteString(t.text)
		case inCall:
			out.WriteString(hygieneMark + t.fragment)
			open = "("
		case among(t.fragment, "expr pat literal") && (len(t.inner) > 1 || t.inner[0].open != "" || t.inner[0].fragment == "block"):
			open = "("
		}
		out.WriteString(open)
		spellInto(out, t.inner, isCall)
		if open != "" {
			out.WriteByte(")]}"[strings.Index("([{", open)])
		}
		out.WriteByte(' ')
	}
}

// mustLexAlike declines tokens that tree-sitter parts where rustc does not, which only a macro can tell.
func mustLexAlike(tree *rust.Node) {
	nodes := tree.Children()
	for i, n := range nodes {
		mustLexAlike(n)
		if i == 0 {
			continue
		}
		before, at := token{text: nodes[i-1].Text()}, nodes[i-1].Position()
		if at.Column += utf8.RuneCountInString(before.text); at == n.Position() && at.Line != 0 &&
			(before.text == "<" && n.Text() == "-" || before.isLiteral() && token{text: n.Text()}.isWord()) {
			decline(at, "`%s%s`, which rustc reads as one token,", before.text, n.Text())
		}
	}
}
