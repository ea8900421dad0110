package lift

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// macro is a macro_rules definition. Through before, it is also the list of all that are in reach after it.
type macro struct {
	name   string
	node   *rust.Node
	before *macro
	// One that is defined in a body sees as many of that body's names as were in reach there.
	body      *checker
	variables int
}

func (m *macro) find(name string) *macro {
	for m != nil && m.name != name {
		m = m.before
	}
	return m
}

// maxExpansions bounds how deeply the file's macros may call each other.
const maxExpansions = 32

// resolveMacro finds the file's macro that a path names, given those defined before it, or else says what it names.
func (s *scope) resolveMacro(path []string, before *macro, pos rust.Position) (own *macro, foreign string) {
	if own = before.find(path[0]); own != nil && len(path) == 1 {
		return own, ""
	}
	if e := s.resolve(macros, path, pos); e != nil {
		return e.macro, e.stdPath
	}
	name := strings.Join(path, "::")
	if isLogging("@log::"+name) && s.crate.macroUse != "" {
		return nil, "@" + s.crate.macroUse + "::" + name
	} else if len(path) > 1 {
		decline(pos, "the macro `%s!`", name)
	}
	return nil, name
}

// macroNamed gives the path below std of a macro or a derive, or that of another crate after an @.
func (s *scope) macroNamed(path []string, pos rust.Position) string {
	_, name := s.resolveMacro(path, nil, pos)
	return name
}

// transcribed gives the text that a call expands to, and the mark on the names that the macro itself wrote.
func (c *crate) transcribed(m *macro, call *rust.Node, pos rust.Position) (text, mark string) {
	mustLexAlike(call.Last())
	mustLexAlike(m.node)
	for _, rule := range m.node.Children()[1:] {
		var found captures
		if (matcher{c, pos}).sequence(rule.Child(0).Children(), tokensOf(call.Last()), nil, func(left []token, captured captures) bool {
			found = captured
			return len(left) == 0
		}) {
			c.expansions++
			t := transcriber{c, pos, hygieneMark + strconv.Itoa(c.expansions)}
			tokens := t.tokens(rule.Child(1).Children(), found)
			t.mustNotEndStatement(tokens, "&& ||") // as a statement its value is dropped, so only what is run can differ
			return spell(tokens), t.mark
		}
	}
	decline(pos, "a call of `%s!` that no rule seems to match", m.name)
	return "", ""
}

type transcriber struct {
	crate *crate
	pos   rust.Position
	mark  string
}

func (t transcriber) tokens(nodes []*rust.Node, captured captures) (out []token) {
	for i := 0; i < len(nodes); i++ {
		t.crate.spend(t.pos)
		switch n := nodes[i]; {
		case n.Kind() == rust.TokenTree:
			group := token{open: n.Operator(), inner: t.tokens(n.Children(), captured)}
			if out = append(out, group); group.open == "{" {
				t.mustNotEndStatement(group.inner, "- * & && | || .. ..= < ( [")
			}
		case n.Kind() == rust.TokenRepetition:
			out = append(out, t.repetition(n, captured)...)
		case n.Text() == "$crate":
			out = append(out, token{text: "crate"})
		case n.Kind() == rust.Metavariable:
			found, isBound := captured[n.Text()]
			if !isBound || found.repeated {
				decline(t.pos, "`%s` in a macro, used in this way,", n.Text())
			}
			t.crate.effort += len(spell(found.token.inner))
			out = append(out, found.token)
		case n.Text() == "'" && i+1 < len(nodes):
			i++
			out = append(out, token{text: "'" + t.marked(nodes[i].Text())})
		case n.Text() == rust.DocComment || n.Text() == rust.InnerDocComment:
			out = append(out, tokensIn(nodes[i:i+1])...)
		default:
			out = append(out, token{text: t.marked(n.Text())})
		}
	}
	return out
}

// mustNotEndStatement declines a captured expression such as a block that starts a statement, where one of the given
// tokens follows. rustc ends the statement there, and the parentheses that spell adds would join the two.
func (t transcriber) mustNotEndStatement(tokens []token, followers string) {
	for i := 0; i+1 < len(tokens); i++ {
		last := tokens[i]
		for last.fragment != "" && len(last.inner) > 0 {
			last = last.inner[len(last.inner)-1]
		}
		isFirst := i == 0 || tokens[i-1].text == ";" || tokens[i-1].open == "{" || tokens[i-1].fragment != ""
		if isFirst && tokens[i].fragment == "expr" && last.open == "{" && among(tokens[i+1].text+tokens[i+1].open, followers) {
			decline(t.pos, "a statement that starts with a block and goes on after it")
		}
	}
}

func (t transcriber) marked(text string) string {
	if strings.Contains(text, "{") {
		t.crate.macroStrings[text] = true
	}
	if !(token{text: text}).isWord() || rust.IsKeyword(text) || among(text, "self Self super crate") {
		return text
	}
	return text + t.mark
}

func (t transcriber) repetition(repetition *rust.Node, captured captures) (out []token) {
	var passes []captures
	for n := range repetition.All() {
		if found := captured[n.Text()]; n.Kind() == rust.Metavariable && found.repeated {
			if passes == nil {
				passes = make([]captures, len(found.passes))
			}
			if len(passes) != len(found.passes) {
				decline(t.pos, "repetitions of different lengths in a macro")
			}
			for i, pass := range found.passes {
				if passes[i] == nil {
					passes[i] = maps.Clone(captured)
				}
				passes[i][n.Text()] = pass[n.Text()]
			}
		}
	}
	separator, _ := repetitionOf(repetition)
	for i, pass := range passes {
		if i > 0 && separator != "" {
			out = append(out, token{text: separator})
		}
		out = append(out, t.tokens(repetition.Children(), pass)...)
	}
	return out
}

// expand checks a call of one of the file's macros. The variables that it declares stay in reach.
func (c *checker) expand(m *macro, call *rust.Node, hint *typ) *expr {
	if c.expansion >= maxExpansions {
		decline(c.pos, "the macro `%s!`, which is nested too deeply,", m.name)
	}
	c.expansion++
	defer func() { c.expansion-- }()
	found := c.parsed(call.Last(), m.node, func() (text, mark string) {
		text, mark = c.crate.transcribed(m, call, c.pos)
		return "{" + text + "}", mark
	})
	if c.marks == nil {
		c.marks = map[string]*macro{}
	}
	if m.body == c {
		c.marks[found.mark] = m
	}
	block := found.node
	if slices.ContainsFunc(block.Children(), func(n *rust.Node) bool { return isItem(n) || n.Kind() == rust.MacroDefinition }) {
		decline(c.pos, "a macro that declares an item for its caller")
	}
	if only := block.Child(0); len(block.Children()) == 1 && only.Value() != nil {
		if c.whole == call {
			c.whole = only.Value()
		}
		return c.infer(unambiguous(only.Value()), hint) // it may be a place
	}
	if c.whole == call {
		return c.statements(block, hint)
	}
	// In the place of an expression rustc reads just one, which goes on past a block, and ignores a `;` after it.
	first, count := block.Child(0), len(block.Children())
	if count > 1 && (first.Value() != nil || first.Kind() == rust.AttributeItem || first.Kind() == rust.InnerAttributeItem) {
		if _, err := rust.ParseExpression("(" + strings.TrimSuffix(strings.TrimSpace(found.text[1:len(found.text)-1]), ";") + ")"); err == nil {
			decline(c.pos, "a macro that starts with a block and goes on after it")
		}
	}
	e := c.statements(block, hint)
	if count == 1 && len(e.args) == 2 {
		if t := e.args[0].t.head(); !t.isUnit() && t.kind != kindNever {
			decline(c.pos, "a macro that ends in `;`, in the place of an expression,")
		}
	}
	return e
}

// expand hands on the items that a macro in the place of one expands to. It declines anything else, by the given name.
func (p *pendingItems) expand(s *scope, call *rust.Node, otherwise string, collect func([]attributed)) {
	if call.Kind() == rust.ExpressionStatement {
		call = call.Child(0)
	}
	if call.Kind() != rust.MacroInvocation {
		decline(call.Position(), "%s", otherwise)
	}
	c, pos := s.crate, call.Position()
	path := segmentNames(call.Field(rust.RoleMacro))
	m := p.macros.find(path[0])
	if m == nil || len(path) > 1 {
		s.declareForeign(call, path[len(path)-1])
		return
	}
	c.effort = 0
	text, _ := c.transcribed(m, call, pos)
	items, err := rust.ParseItemsAt(text, pos)
	if err != nil || c.expansions > maxListed || c.depth >= maxExpansions {
		decline(pos, "this use of `%s!`", m.name)
	}
	p.expanded = append(p.expanded, items)
	c.nested(pos, func() { collect(c.enabled(items.Children())) })
}

// declareForeign declares, as things that are not modelled, what a well-known macro of another crate defines.
func (s *scope) declareForeign(call *rust.Node, name string) {
	if !among(name, "thread_local lazy_static bitflags const_assert const_assert_eq assert_impl_all") || s.crate.isOwnMacro(name) {
		decline(call.Position(), "the macro `%s!` in the place of an item", name)
	}
	if among(name, "const_assert const_assert_eq assert_impl_all") {
		name = "static_assertions"
	}
	s.crate.mustBeGenuine(name, call.Position())
	tokens := tokensOf(call.Last())
	for i, t := range tokens {
		if i > 0 && t.isWord() && among(tokens[i-1].text, "struct static ref") && t.text != "ref" {
			s.declareUnknown(plainName(t.text), nil)
		}
	}
}

func (c *crate) isOwnMacro(name string) bool {
	return slices.ContainsFunc(c.macros, func(m *macro) bool { return m.name == name })
}
