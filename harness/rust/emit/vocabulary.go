package emit

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// Vocabulary is the pieces that the reference is made of, from which mutations can build.
type Vocabulary struct {
	Fields    []Field
	Constants []Constant // the distinct scalar constants of init and the actions, and every variant
	Actions   []ActionVocabulary
}

// Field is a field of the machine.
type Field struct {
	Name    string
	Type    *rust.Node
	Initial *rust.Node // its value in the struct literal of new
}

// Constant is a literal or a variant.
type Constant struct {
	Type  *rust.Node
	Value *rust.Node
}

// ActionVocabulary is the pieces of one method, at any depth and in source order,
// except that a loop follows its contents.
type ActionVocabulary struct {
	Method     string
	Params     []string     // one that the reference does not read begins with _
	Guards     []*rust.Node // if statements that return Err
	Conditions []*rust.Node // the conditions of guards and of other if statements
	Statements []*rust.Node // lets, assignments, calls and loops
	Results    []*rust.Node // what stands inside Ok(..), other than ()
}

// phrases is the text of a function's vocabulary.
type phrases struct {
	params, initial, guards, conditions, statements, results []string
}

// VocabularyOf gives the pieces of [Reference].
func VocabularyOf(speck *ir.Speck) (Vocabulary, error) {
	m, err := writeModule(speck)
	if err != nil {
		return Vocabulary{}, err
	}
	var p parser
	vocabulary := Vocabulary{Constants: p.constants(m)}
	for i, variable := range speck.State {
		vocabulary.Fields = append(vocabulary.Fields, Field{
			Name:    m.fields[i],
			Type:    p.one(rust.ParseType, m.types.spell(variable.Type)),
			Initial: p.one(rust.ParseExpression, m.constructor.phrases.initial[i]),
		})
	}
	for _, f := range m.actions[:len(m.actions)-len(m.helpers)] {
		vocabulary.Actions = append(vocabulary.Actions, ActionVocabulary{
			Method:     Identifier(f.action.Name),
			Params:     f.phrases.params,
			Guards:     p.all(rust.ParseStatement, f.phrases.guards),
			Conditions: p.all(rust.ParseExpression, f.phrases.conditions),
			Statements: p.all(rust.ParseStatement, f.phrases.statements),
			Results:    p.all(rust.ParseExpression, f.phrases.results),
		})
	}
	return vocabulary, p.err
}

// parser parses snippets and keeps the first error.
type parser struct{ err error }

func (p *parser) one(parse func(string) (*rust.Node, error), text string) *rust.Node {
	node, err := parse(text)
	if p.err == nil {
		p.err = err
	}
	return node
}

func (p *parser) all(parse func(string) (*rust.Node, error), texts []string) []*rust.Node {
	var nodes []*rust.Node
	for _, text := range texts {
		nodes = append(nodes, p.one(parse, text))
	}
	return nodes
}

func (p *parser) constants(m *module) []Constant {
	var constants []Constant
	seen := map[[2]string]bool{}
	add := func(t *ir.Type, v ir.Value) {
		if texts := [2]string{m.types.spell(t), m.constructor.literal(t, v).text}; !seen[texts] {
			seen[texts] = true
			constants = append(constants, Constant{p.one(rust.ParseType, texts[0]), p.one(rust.ParseExpression, texts[1])})
		}
	}
	for _, f := range slices.Concat([]*function{m.constructor}, m.actions) {
		for e := range ir.Expressions(f.action.Body) {
			if e.Op == ir.OpConst {
				add(e.Type, e.Value)
			}
		}
	}
	for _, t := range m.speck.Types {
		for i := range t.Variants {
			add(t, ir.IntValue(int64(i)))
		}
	}
	return constants
}
