package lift

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// hygieneMark joins a name that a macro wrote to the number of its expansion, so that the variables of the macro and
// of its caller stay apart. It is a letter that screen allows in no name.
const hygieneMark = "ǂ"

func unhygienic(name string) string {
	plain, _, _ := strings.Cut(name, hygieneMark)
	return plain
}

// maxExpansions bounds how deeply the file's macros may call each other.
const maxExpansions = 16

// expand checks a call of one of the file's macros.
func (c *checker) expand(name string, call *rust.Node, hint *typ) *expr {
	definitions := c.crate.macros[name]
	if len(definitions) > 1 || definitions[0].Position().Line >= c.pos.Line || c.expansion >= maxExpansions {
		decline(c.pos, "the macro `%s!`, which is defined twice, defined after this use, or nested too deeply,", name)
	}
	c.expansion++
	defer func() { c.expansion-- }()
	block := c.parsed(call.Last(), func() string {
		for _, rule := range definitions[0].Children()[1:] {
			m := matcher{checker: c, tokens: call.Last().Children(), captured: captures{}}
			if m.sequence(rule.Child(0).Children(), "") && len(m.tokens) == 0 {
				var text strings.Builder
				c.crate.expansions++
				c.transcribe(&text, rule.Child(1).Children(), m.captured, hygieneMark+strconv.Itoa(c.crate.expansions))
				return "{" + text.String() + "}"
			}
		}
		decline(c.pos, "a call of `%s!` that no rule seems to match", name)
		return ""
	})
	if only := block.Child(0); len(block.Children()) == 1 && tailOf(only) != nil && !isItem(only) {
		return c.infer(unambiguous(tailOf(only)), hint) // it may be a place
	}
	if slices.ContainsFunc(block.Children(), func(statement *rust.Node) bool { return declaresFor(call, statement) }) {
		decline(c.pos, "a macro that declares a name for its caller")
	}
	return c.infer(block, hint)
}

// declaresFor reports whether a statement of an expansion declares something that the caller can name.
func declaresFor(call, statement *rust.Node) bool {
	if statement.Kind() != rust.LetDeclaration {
		return isItem(statement)
	}
	passed, declares := map[string]bool{}, false
	call.Last().Walk(func(token *rust.Node) bool {
		passed[variableName(token)] = token.Kind() == rust.Identifier && token.Text() != "_"
		return true
	})
	statement.Field(rust.RolePattern).Walk(func(n *rust.Node) bool {
		declares = declares || passed[variableName(n)]
		return true
	})
	return declares
}

// captures maps each metavariable to what it matched.
type captures map[string]capture

type capture struct {
	text     string
	repeated bool
	passes   []captures
}

type matcher struct {
	*checker
	tokens   []*rust.Node
	captured captures
}

// sequence matches patterns against a prefix of the tokens. It never backtracks, and neither does rustc.
func (m *matcher) sequence(patterns []*rust.Node, following string) bool {
	for i, p := range patterns {
		m.crate.spend(m.pos)
		next := following
		if i+1 < len(patterns) {
			next = patterns[i+1].Text()
		}
		if p.Kind() == rust.TokenRepetitionPattern {
			if !m.repetition(p, next) {
				return false
			}
			continue
		}
		if len(m.tokens) == 0 {
			return false
		}
		token := m.tokens[0]
		switch {
		case p.Kind() == rust.TokenBindingPattern:
			if !m.fragment(p) {
				return false
			}
			continue
		case p.Kind() == rust.TokenTreePattern:
			if m.expansion > 1 {
				decline(m.pos, "brackets in the rule of a macro that another one calls")
			}
			inner := matcher{m.checker, token.Children(), m.captured}
			if token.Kind() != rust.TokenTree || token.Operator() != p.Operator() || !inner.sequence(p.Children(), "") || len(inner.tokens) > 0 {
				return false
			}
		case m.expansion > 1 && isLiteral(p):
			decline(m.pos, "a literal in the rule of a macro that another one calls")
		case identifier(p) != identifier(token):
			return false
		}
		m.tokens = m.tokens[1:]
	}
	return true
}

// repetitionOf reads the separator and the operator of $(...),* from its text.
func repetitionOf(n *rust.Node) (separator string, operator byte) {
	for _, candidate := range []string{",", ";", "&&", "||", "=>", "|"} {
		if n.HasToken(candidate) {
			separator = candidate
		}
	}
	text := strings.TrimSpace(n.String())
	if tail := strings.TrimSpace(text[strings.LastIndexByte(text, ')')+1:]); strings.TrimSpace(tail[:len(tail)-1]) != separator {
		decline(n.Position(), "this separator in a macro")
	}
	return separator, text[len(text)-1]
}

func (m *matcher) repetition(p *rust.Node, next string) bool {
	separator, operator := repetitionOf(p)
	var passes []captures
	for len(m.tokens) > 0 && (operator != '?' || len(passes) == 0) {
		pass := matcher{m.checker, m.tokens, captures{}}
		if len(passes) > 0 && separator != "" {
			if pass.tokens[0].Text() != separator {
				break
			}
			pass.tokens = pass.tokens[1:]
		}
		if next != "" && len(pass.tokens) > 0 && pass.tokens[0].Text() == next ||
			!pass.sequence(p.Children(), separator) || len(pass.tokens) == len(m.tokens) {
			break
		}
		passes, m.tokens = append(passes, pass.captured), pass.tokens
	}
	p.Walk(func(n *rust.Node) bool {
		if n.Kind() == rust.TokenBindingPattern {
			m.captured[n.Child(0).Text()] = capture{repeated: true, passes: passes}
		}
		return true
	})
	return operator != '+' || len(passes) > 0
}

func (m *matcher) fragment(p *rust.Node) bool {
	first, count := m.tokens[0], 1
	text := spell(m.tokens[:1])
	switch kind := p.Field(rust.RoleType).Text(); {
	case kind == "tt" && first.Text() != "'":
	case kind == "ident":
		if first.Kind() != rust.Identifier && first.Kind() != rust.Self || first.Text() == "_" {
			if first.Kind() == rust.PrimitiveType || rust.IsKeyword(first.Text()) || first.Kind() == rust.BooleanLiteral {
				decline(m.pos, "a keyword as a name in a macro")
			}
			return false
		}
	case kind == "expr" || kind == "literal" && m.expansion == 1 && isLiteral(first):
		if count = slices.IndexFunc(m.tokens, endsExpression); count == 0 {
			return false
		} else if count < 0 {
			count = len(m.tokens)
		}
		if text = spell(m.tokens[:count]); count > 1 || !isLiteral(first) {
			if _, err := rust.ParseExpression(text); err != nil || kind == "literal" {
				decline(m.pos, "this argument of a macro")
			}
			text = "(" + text + ")"
		}
	default:
		decline(m.pos, "the fragment `%s` in a macro, used in this way,", kind)
	}
	m.captured[p.Child(0).Text()], m.tokens = capture{text: text}, m.tokens[count:]
	return true
}

func isLiteral(token *rust.Node) bool {
	return slices.Contains([]rust.Kind{rust.IntegerLiteral, rust.FloatLiteral, rust.StringLiteral, rust.BooleanLiteral}, token.Kind())
}

func endsExpression(token *rust.Node) bool {
	return token.Text() == "," || token.Text() == ";" || token.Text() == "=>"
}

func (c *checker) transcribe(out *strings.Builder, tokens []*rust.Node, captured captures, mark string) {
	for _, token := range tokens {
		c.crate.spend(c.pos)
		switch text := token.Text(); token.Kind() {
		case rust.TokenTree:
			out.WriteString(token.Operator())
			c.transcribe(out, token.Children(), captured, mark)
			out.WriteString(closing(token.Operator()))
		case rust.TokenRepetition:
			c.transcribeRepetition(out, token, captured, mark)
		case rust.Metavariable:
			found, isBound := captured[text]
			if !isBound || found.repeated {
				decline(c.pos, "`%s` in a macro, used in this way,", text)
			}
			c.crate.effort += len(found.text)
			out.WriteString(found.text)
		case rust.Identifier:
			if out.WriteString(text); text != "_" && text != "Self" && !rust.IsKeyword(text) {
				out.WriteString(mark)
			}
		default:
			out.WriteString(text)
		}
		if token.Text() != "'" {
			out.WriteByte(' ')
		}
	}
}

func (c *checker) transcribeRepetition(out *strings.Builder, repetition *rust.Node, captured captures, mark string) {
	var passes []captures
	repetition.Walk(func(n *rust.Node) bool {
		if found := captured[n.Text()]; n.Kind() == rust.Metavariable && found.repeated {
			if passes == nil {
				passes = make([]captures, len(found.passes))
			}
			if len(passes) != len(found.passes) {
				decline(c.pos, "repetitions of different lengths in a macro")
			}
			for i, pass := range found.passes {
				if passes[i] == nil {
					passes[i] = maps.Clone(captured)
				}
				passes[i][n.Text()] = pass[n.Text()]
			}
		}
		return true
	})
	separator, _ := repetitionOf(repetition)
	for i, pass := range passes {
		if i > 0 {
			out.WriteString(separator + " ")
		}
		c.transcribe(out, repetition.Children(), pass, mark)
	}
}
