package lift

import (
	"maps"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// captures maps each metavariable to what it matched.
type captures map[string]capture

// capture is one token or, for a metavariable inside a repetition, what each pass of that captured.
type capture struct {
	token    token
	repeated bool
	passes   []captures
}

func (c captures) with(name string, found capture) captures {
	more := captures{name: found}
	maps.Copy(more, c)
	return more
}

// matcher tries every way of matching a rule. rustc follows all ways at once and refuses a call with two, so on a
// call that it accepts the first way found is the only one.
type matcher struct {
	crate *crate
	pos   rust.Position
}

// ending says whether the rest of a rule matches the rest of the tokens.
type ending func(tokens []token, captured captures) bool

func (m matcher) sequence(patterns []*rust.Node, tokens []token, captured captures, then ending) bool {
	if len(patterns) == 0 {
		return then(tokens, captured)
	}
	m.crate.spend(m.pos)
	p, width := patterns[0], 1
	if p.Text() == "'" {
		width = 2
	}
	next := func(tokens []token, captured captures) bool {
		return m.sequence(patterns[width:], tokens, captured, then)
	}
	switch kind := p.Kind(); {
	case kind == rust.TokenRepetitionPattern:
		if len(patterns) > 1 && patterns[1].Text() == "=" { // `+=` may be the separator
			decline(m.pos, "this separator in a macro")
		}
		return m.repetition(p, nil, tokens, captured, next)
	case kind == rust.TokenBindingPattern:
		found, length := m.fragment(p.Field(rust.RoleType).Text(), tokens)
		return length >= 0 && next(tokens[length:], captured.with(p.Child(0).Text(), capture{token: found}))
	case kind == rust.Metavariable:
		decline(m.pos, "`%s` in the rule of a macro", p.Text())
	case len(tokens) == 0:
		return false
	case tokens[0].text == docText:
		decline(m.pos, "the text of a doc comment")
	case kind == rust.TokenTreePattern:
		return tokens[0].open == p.Operator() && m.sequence(p.Children(), tokens[0].inner, captured, func(left []token, captured captures) bool {
			return len(left) == 0 && next(tokens[1:], captured)
		})
	}
	return unhygienic(tokens[0].text) == unhygienic(tokensIn(patterns[:width])[0].text) && next(tokens[1:], captured)
}

// repetitionOf reads the separator and the operator of $(...),*.
func repetitionOf(n *rust.Node) (separator string, operator byte) {
	var own []string // $, the brackets, perhaps the separator, and the operator
	for text := range n.Parts() {
		if text != "" {
			own = append(own, text)
		}
	}
	if len(own) > 4 {
		if separator = own[3]; !slices.Contains([]string{",", ";", "&&", "||", "=>", "|", "&", "::", ".", "-", "/", "else"}, separator) {
			decline(n.Position(), "this separator in a macro")
		}
	}
	return separator, own[len(own)-1][0]
}

// repetition goes on from the passes that have matched so far.
func (m matcher) repetition(p *rust.Node, passes []captures, tokens []token, captured captures, then ending) bool {
	separator, operator := repetitionOf(p)
	rest, more := tokens, operator != '?' || len(passes) == 0
	if len(passes) > 0 && separator != "" {
		if more = more && len(rest) > 0 && rest[0].text == separator; more {
			rest = rest[1:]
		}
	}
	if more && m.sequence(p.Children(), rest, nil, func(left []token, pass captures) bool {
		return len(left) < len(tokens) && m.repetition(p, append(slices.Clip(passes), pass), left, captured, then)
	}) {
		return true
	}
	for n := range p.All() {
		if n.Kind() == rust.TokenBindingPattern {
			captured = captured.with(n.Child(0).Text(), capture{repeated: true, passes: passes})
		}
	}
	return (operator != '+' || len(passes) > 0) && then(tokens, captured)
}

// holdsFragment lists which kinds of metavariable are known to match which captured kinds.
const holdsFragment = "expr:expr expr:literal expr:block expr:path literal:literal block:block ty:ty ty:path path:path vis:vis pat:pat meta:meta"

// fragment gives what a metavariable of some kind captures, and how many tokens that is; -1 if none can start here.
func (m matcher) fragment(kind string, tokens []token) (found token, length int) {
	if len(tokens) == 0 {
		return token{}, -1
	}
	first := tokens[0]
	switch kind {
	case "tt":
		return first, 1
	case "ident":
		return first, lengthIf(first.isWord())
	case "lifetime":
		return first, lengthIf(first.isLifetime())
	}
	if first.fragment == "expr" && kind == "literal" {
		inner, length := m.fragment(kind, first.inner)
		return inner, lengthIf(length == len(first.inner))
	}
	if first.fragment != "" && !among(kind+":"+first.fragment, holdsFragment) {
		decline(m.pos, "a captured `%s` where a macro wants `%s`", first.fragment, kind)
	}
	if length = m.extent(kind, tokens); length < 0 || length == 1 && first.fragment == kind {
		return first, length
	}
	return token{fragment: strings.TrimSuffix(kind, "_2021"), inner: tokens[:length]}, length
}

func lengthIf(matches bool) int {
	if matches {
		return 1
	}
	return -1
}

func among(word, list string) bool { return word != "" && strings.Contains(" "+list+" ", " "+word+" ") }

// extent finds where a fragment ends. It gives -1 only where rustc is certain that none starts; once one does, rustc
// must be able to parse it.
func (m matcher) extent(kind string, tokens []token) int {
	first := tokens[0]
	isPunctuation := first.text != "" && first.text != "_" && !first.isWord() && !first.isLiteral() && !first.isLifetime()
	switch kind {
	case "block":
		return lengthIf(first.open == "{" || first.fragment != "")
	case "literal":
		if first.text != "-" {
			return lengthIf(first.isLiteral() || first.fragment != "")
		} else if len(tokens) > 1 && tokens[1].isLiteral() {
			return 2
		}
	case "vis":
		switch {
		case first.text == "pub" && len(tokens) > 2 && tokens[1].open == "(" && len(tokens[1].inner) == 1 && among(tokens[1].inner[0].text, "crate super self"):
			return 2
		case first.fragment != "" || first.text == "pub" && len(tokens) > 1 && tokens[1].isWord():
			return 1
		case first.isWord() && first.text != "pub":
			return 0
		}
	case "expr", "expr_2021":
		isRecent := kind == "expr" && m.crate.build.Year() >= rust.Edition2024
		if isPunctuation && !among(first.text, "! - * | || & && .. ... ..= < << :: #") || !isRecent && among(first.text, "_ const") ||
			among(first.text, "as else enum extern fn impl in let mod mut pub ref struct trait type use where") {
			return -1
		}
		return m.parsedPrefix(tokens, ", ; =>", "const _: T = ", ";")
	case "ty":
		if isPunctuation && !among(first.text, "! * & && ? < << ::") || first.isLiteral() || first.open == "{" {
			return -1
		}
		return m.parsedPrefix(tokens, ", ; => = : | > as where { [", "type T = ", ";")
	case "path", "meta":
		if !first.isWord() && first.text != "::" && first.fragment == "" {
			return -1
		} else if kind == "meta" {
			return m.parsedPrefix(tokens, ",", "#[", "] struct S;")
		}
		if isPath := func(t token) bool { return t.isWord() && !rust.IsKeyword(t.text) || t.text == "::" || t.fragment != "" }; isPath(first) {
			return m.parsedPrefix(tokens, ", ; => = : | > as where { [", "type T = ", ";")
		}
	case "pat":
		if isPunctuation && among(first.text, ", ; => =") {
			return -1
		} else if m.crate.build.Year() >= rust.Edition2021 && first.open != "{" && !among(first.text, "..= ...") {
			return m.parsedPrefix(tokens, ", => = if in", "fn f() { match 0 { ", " => 0 } }")
		}
	}
	decline(m.pos, "the fragment `%s` in a macro, used in this way,", kind)
	return -1
}

// parsedPrefix finds the fewest tokens that are followed by one of ends, and that parse between before and after.
func (m matcher) parsedPrefix(tokens []token, ends, before, after string) int {
	for length := 1; length <= len(tokens); length++ {
		if length < len(tokens) && !among(tokens[length].text+tokens[length].open, ends) {
			continue
		}
		if first := tokens[0]; length == 1 && (first.fragment != "" || first.isWord() && !rust.IsKeyword(first.text) || first.isLiteral()) {
			return 1
		}
		text := before + spell(tokens[:length]) + after
		m.crate.effort += len(text) / 4
		m.crate.spend(m.pos)
		if _, err := rust.Parse([]byte(text)); err == nil {
			return length
		}
	}
	decline(m.pos, "this argument of a macro")
	return -1
}
