package edits

import "github.com/lagrangia/lagrangia/internal/rustgen/emit"

// NewLocalEditor returns an Editor whose moves see only the candidate. Of the vocabulary it keeps the interface, which
// is the names of the methods and the names and types of the fields, and no statement, constant or initial value.
func NewLocalEditor(machine string, vocabulary emit.Vocabulary) *Editor {
	names := emit.Vocabulary{Refusal: vocabulary.Refusal}
	for _, field := range vocabulary.Fields {
		names.Fields = append(names.Fields, emit.Field{Name: field.Name, Type: field.Type})
	}
	for _, action := range vocabulary.Actions {
		names.Actions = append(names.Actions, emit.ActionVocabulary{Method: action.Method, Params: action.Params})
	}
	return NewEditor(machine, names)
}
