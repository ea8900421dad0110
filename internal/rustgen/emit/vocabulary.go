package emit

import (
	"cmp"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// Vocabulary is the pieces that the reference is made of, from which mutations can build.
type Vocabulary struct {
	Fields    []Field
	Constants []Constant // the distinct scalar constants of init and the actions, and every variant
	Actions   []ActionVocabulary
	Types     [][]*rust.Node // each enum, record and opaque type, as its attribute and its item
	Refusal   *rust.Node     // the type inside Err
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

// ActionVocabulary is the pieces of one method.
type ActionVocabulary struct {
	Method     string
	Params     []string     // one that the reference does not read begins with _
	Statements []*rust.Node // the outermost ones, guards included, without the block's final expression
	Results    []*rust.Node // what stands inside each Ok(..), other than ()
}

// VocabularyOf gives the pieces of [Reference].
func VocabularyOf(speck *ir.Speck) (Vocabulary, error) {
	m, err := writeModule(speck, rust.Dev)
	if err != nil {
		return Vocabulary{}, err
	}
	var p parser
	vocabulary := Vocabulary{Constants: p.constants(m), Refusal: p.one(rust.ParseType, refusalType)}
	for i, variable := range speck.State {
		vocabulary.Fields = append(vocabulary.Fields, Field{
			Name:    m.fields[i],
			Type:    p.one(rust.ParseType, m.types.spell(variable.Type)),
			Initial: p.one(rust.ParseExpression, m.functions[0].initial[i]),
		})
	}
	items := m.file.Root().Children()
	for i, item := range items {
		if item.Kind() == rust.AttributeItem && len(vocabulary.Types) < len(speck.Types) {
			vocabulary.Types = append(vocabulary.Types, items[i:i+2:i+2])
		}
	}
	for _, member := range m.file.Root().Find(rust.ImplItem).Field(rust.RoleBody).Children() {
		if member.Find(rust.VisibilityModifier) != nil && member.Field(rust.RoleParameters).Find(rust.SelfParameter) != nil {
			vocabulary.Actions = append(vocabulary.Actions, piecesOf(member))
		}
	}
	return vocabulary, p.err
}

func piecesOf(method *rust.Node) ActionVocabulary {
	body := method.Field(rust.RoleBody)
	pieces := ActionVocabulary{Method: method.Name(), Statements: body.Children()}
	if body.Last().Kind().IsExpression() {
		pieces.Statements = slices.Clip(pieces.Statements[:len(pieces.Statements)-1])
	}
	for _, param := range method.Field(rust.RoleParameters).Children()[1:] {
		pieces.Params = append(pieces.Params, param.Field(rust.RolePattern).Text())
	}
	for n := range body.All() {
		if result := n.Field(rust.RoleArguments).Child(0); n.Field(rust.RoleFunction).Text() == "Ok" && result.Kind() != rust.UnitExpression {
			pieces.Results = append(pieces.Results, result)
		}
	}
	return pieces
}

// parser parses snippets and keeps the first error.
type parser struct{ err error }

func (p *parser) one(parse func(string) (*rust.Node, error), text string) *rust.Node {
	node, err := parse(text)
	p.err = cmp.Or(p.err, err)
	return node
}

func (p *parser) constants(m *module) []Constant {
	var constants []Constant
	seen := map[[2]string]bool{}
	add := func(t *ir.Type, v ir.Value) {
		if texts := [2]string{m.types.spell(t), m.functions[0].literal(t, v).text}; !seen[texts] {
			seen[texts] = true
			constants = append(constants, Constant{p.one(rust.ParseType, texts[0]), p.one(rust.ParseExpression, texts[1])})
		}
	}
	for _, f := range m.functions {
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
