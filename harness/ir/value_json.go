package ir

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strconv"
)

// taggedValue is the JSON of the values that JSON has no form for. One field is set.
type taggedValue struct {
	Int      *string     `json:"int,omitempty"`
	Rational *string     `json:"rational,omitempty"`
	Float    *string     `json:"float,omitempty"`
	Record   *[]Value    `json:"record,omitempty"`
	Option   *[]Value    `json:"option,omitempty"`
	Set      *[]Value    `json:"set,omitempty"`
	Map      *[][2]Value `json:"map,omitempty"`
}

// maxPlainInteger is the greatest integer that every JSON reader keeps exact.
const maxPlainInteger = 1<<53 - 1

// MarshalJSON writes a value so that it can be read back without its type.
// Booleans, strings, lists and integers below 2^53 are plain JSON. Any other value
// is an object with one key: "int", "rational" or "float" with the number as a
// string; "record", "option" or "set" with an array; or "map" with an array of pairs.
func (v Value) MarshalJSON() ([]byte, error) {
	var tagged taggedValue
	items := append([]Value{}, v.Items()...)
	switch v.form {
	case FormBool:
		return json.Marshal(v.Bool())
	case FormString:
		return json.Marshal(v.Text())
	case FormList:
		return json.Marshal(items)
	case FormInt:
		if n, fits := v.Int64(); fits && -maxPlainInteger <= n && n <= maxPlainInteger {
			return json.Marshal(n)
		}
		tagged.Int = new(v.Big().String())
	case FormRational:
		tagged.Rational = new(v.Rational().RatString())
	case FormFloat:
		tagged.Float = new(strconv.FormatFloat(v.Float(), 'g', -1, 64))
	case FormTuple:
		tagged.Record = &items
	case FormOption:
		tagged.Option = &items
	case FormSet:
		tagged.Set = &items
	case FormMap:
		entries := make([][2]Value, len(items))
		for i, key := range items {
			entries[i] = [2]Value{key, v.MapValues()[i]}
		}
		tagged.Map = &entries
	}
	return json.Marshal(tagged)
}

// UnmarshalJSON reads what [Value.MarshalJSON] writes.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	switch data[0] {
	case 't', 'f':
		*v, err = decode(data, BoolValue)
	case '"':
		*v, err = decode(data, StringValue)
	case '[':
		*v, err = decode(data, func(items []Value) Value { return ListValue(items...) })
	case '{':
		var tagged taggedValue
		if err = json.Unmarshal(data, &tagged); err == nil {
			*v, err = tagged.value()
		}
	default:
		*v, err = parseInteger(string(data))
	}
	return err
}

func decode[T any](data []byte, build func(T) Value) (Value, error) {
	var plain T
	err := json.Unmarshal(data, &plain)
	return build(plain), err
}

func parseInteger(text string) (Value, error) {
	n, ok := new(big.Int).SetString(text, 10)
	if !ok {
		return Value{}, fmt.Errorf("%q is not an integer", text)
	}
	return BigValue(n), nil
}

func (t taggedValue) value() (Value, error) {
	switch {
	case t.Int != nil:
		return parseInteger(*t.Int)
	case t.Rational != nil:
		r, ok := new(big.Rat).SetString(*t.Rational)
		if !ok {
			return Value{}, fmt.Errorf("%q is not a rational number", *t.Rational)
		}
		return RationalValue(r), nil
	case t.Float != nil:
		f, err := strconv.ParseFloat(*t.Float, 64)
		return FloatValue(f), err
	case t.Record != nil:
		return TupleValue(*t.Record...), nil
	case t.Option != nil && len(*t.Option) <= 1:
		return compound(FormOption, *t.Option), nil
	case t.Set != nil:
		return SetValue(*t.Set...), nil
	case t.Map != nil:
		result := EmptyMap()
		for _, entry := range *t.Map {
			result = result.Put(entry[0], entry[1])
		}
		return result, nil
	default:
		return Value{}, errors.New("a JSON object that is not a value")
	}
}
