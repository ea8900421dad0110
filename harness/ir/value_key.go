package ir

import "encoding/binary"

// AppendKey writes a value so that different values of one type give different bytes, none of which starts another.
func (v Value) AppendKey(key []byte) []byte {
	var text string
	switch v.form {
	case FormInt, FormBool, FormFloat:
		if v.box == nil {
			return binary.AppendVarint(append(key, 0), v.small)
		}
		text = v.Big().Text(32)
	case FormRational:
		text = v.Rational().RatString()
	case FormString:
		text = v.Text()
	case FormTuple, FormOption, FormSet, FormMap, FormList:
		return State(v.MapValues()).AppendKey(State(v.Items()).AppendKey(binary.AppendUvarint(key, uint64(len(v.Items())))))
	}
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}

// AppendKey writes the key of each value in turn.
func (s State) AppendKey(key []byte) []byte {
	for _, v := range s {
		key = v.AppendKey(key)
	}
	return key
}
