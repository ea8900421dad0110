package mend

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// errorChoice is a way to refuse, with how likely it is to be meant, whatever it is for.
type errorChoice struct {
	node  *rust.Node
	words []string
	merit int
}

func wordsOf(n *rust.Node) []string {
	return strings.FieldsFunc(ir.SnakeCase(strings.Join(strings.FieldsFunc(n.String(), isNotLetter), "_")), isNotLetter)
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

// errorChoices lists the errors that the item could return. One that is declared and never made is the likeliest to be missing.
func (w *workshop) errorChoices() (choices []errorChoice) {
	const own, unmade = 1, 3
	errorOf := func(item *outline.Item) string {
		t := item.Node.Field(rust.RoleReturnType)
		return t.Child(0).String() + t.Field(rust.RoleTypeArguments).Child(1).String()
	}
	made := map[string]bool{}
	for _, item := range w.Items {
		if !item.IsFunction() || item.IsTest() || item.Name == "fmt" {
			continue
		}
		for name := range item.Mentions {
			made[name] = true
		}
		for _, refusal := range outline.Refusals(item.Node) {
			if errorOf(item) == errorOf(w.item) && w.usesOnlyParams(refusal) {
				choices = append(choices, errorChoice{refusal, wordsOf(refusal), map[bool]int{true: own}[item == w.item]})
			}
		}
	}
	name := w.surveyed.Result.Arg(1)
	for _, text := range w.variants(name, made) {
		if refusal, err := rust.ParseExpression("Err(" + text + ")"); err == nil {
			choices = append(choices, errorChoice{refusal, wordsOf(refusal), unmade})
		}
	}
	if choices == nil && name != nil {
		text := map[string]string{"()": "()", "&": `"refused"`, "String": `"refused".to_string()`}[name.Name]
		if refusal, err := rust.ParseExpression("Err(" + cmp.Or(text, name.Name) + ")"); err == nil {
			choices = append(choices, errorChoice{node: refusal})
		}
	}
	return choices
}

// variants lists those of an enum that are not among some names, and that hold nothing or else one of the parameters.
func (w *workshop) variants(enum *survey.Type, but map[string]bool) (texts []string) {
	for _, item := range w.Items {
		for _, variant := range item.Node.Field(rust.RoleBody).Children() {
			name, payload := variant.Name(), variant.Field(rust.RoleBody)
			if !enum.Is(item.Name) || variant.Kind() != rust.EnumVariant || but[name] {
				continue
			}
			if payload == nil {
				texts = append(texts, item.Name+"::"+name)
			}
			for _, param := range w.node.Field(rust.RoleParameters).Children() {
				if payload.String() == "("+param.Field(rust.RoleType).String()+")" {
					texts = append(texts, item.Name+"::"+name+"("+param.Field(rust.RolePattern).String()+")")
				}
			}
		}
	}
	return texts
}

func (w *workshop) usesOnlyParams(n *rust.Node) bool {
	params := variableNames(w.surveyed.Params)
	for name := range outline.Names(n) {
		if slices.Contains(variableNames(w.surveyed.Locals), name) && !slices.Contains(params, name) {
			return false
		}
	}
	return w.isInScope(n)
}

// refusal gives what the item should return to refuse for some reason, or nil if it cannot refuse. Of its errors
// that is the one with most of the reason's words, and a message is made to say the reason.
func (w *workshop) refusal(reason *rust.Node) *rust.Node {
	switch {
	case w.surveyed.Result.Is("Option"):
		return syntax.Identifier("None")
	case w.surveyed.Result.IsBool():
		return rust.NewLeaf(rust.BooleanLiteral, "false")
	case w.node.Field(rust.RoleReturnType) == nil || w.surveyed.Result.IsNumber():
		return nil
	}
	if w.errors == nil {
		w.errors = append([]errorChoice{}, w.errorChoices()...)
	}
	const perWord = 2
	var best *rust.Node
	highest, words := -1, wordsOf(reason)
	for _, choice := range w.errors {
		merit := choice.merit + perWord*lists.Count(words, func(word string) bool { return word != "self" && slices.Contains(choice.words, word) })
		if merit > highest {
			best, highest = choice.node, merit
		}
	}
	if best == nil || syntax.Contains(best, rust.MacroInvocation) {
		return best
	}
	return best.Rewrite(func(n *rust.Node) *rust.Node {
		if n.Kind() != rust.StringLiteral {
			return nil
		}
		return rust.NewLeaf(rust.StringLiteral, `"`+strings.NewReplacer("self.", "", `"`, "'", `\`, "", "\n", " ").Replace(reason.String())+`"`)
	})
}
