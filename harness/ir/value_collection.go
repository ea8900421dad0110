package ir

import "slices"

// ListValue makes a list. It keeps the slice.
func ListValue(elements ...Value) Value { return compound(FormList, elements) }

// SetValue makes the set of the given elements.
func SetValue(elements ...Value) Value {
	sorted := slices.Clone(elements)
	slices.SortFunc(sorted, Compare)
	return compound(FormSet, slices.CompactFunc(sorted, Value.Equal))
}

// EmptyMap makes a map without keys; [Value.Put] adds them.
func EmptyMap() Value { return Value{form: FormMap} }

// MapValues gives the values of a map in the order of its keys.
// The caller must not change them.
func (v Value) MapValues() []Value {
	if v.box == nil {
		return nil
	}
	return v.box.values
}

// Keys is the set of a map's keys.
func (v Value) Keys() Value { return compound(FormSet, v.Items()) }

func (v Value) search(key Value) (int, bool) { return slices.BinarySearchFunc(v.Items(), key, Compare) }

// Has reports whether a set has an element, or a map a key.
func (v Value) Has(key Value) bool {
	_, found := v.search(key)
	return found
}

// Get reads a map.
func (v Value) Get(key Value) (value Value, found bool) {
	if at, found := v.search(key); found {
		return v.box.values[at], true
	}
	return Value{}, false
}

// Insert gives a set with one more element.
func (v Value) Insert(element Value) Value {
	at, found := v.search(element)
	if found {
		return v
	}
	return compound(FormSet, inserted(v.Items(), at, element))
}

// Put gives a map in which key has the given value.
func (v Value) Put(key, value Value) Value {
	at, found := v.search(key)
	if found {
		return Value{form: FormMap, box: &box{items: v.Items(), values: replaced(v.MapValues(), at, value)}}
	}
	return Value{form: FormMap, box: &box{items: inserted(v.Items(), at, key), values: inserted(v.MapValues(), at, value)}}
}

// Remove gives a set without an element, or a map without a key.
func (v Value) Remove(key Value) Value {
	at, found := v.search(key)
	if !found {
		return v
	}
	rest := compound(v.form, slices.Concat(v.Items()[:at], v.Items()[at+1:]))
	if v.form == FormMap && rest.box != nil {
		rest.box.values = slices.Concat(v.MapValues()[:at], v.MapValues()[at+1:])
	}
	return rest
}

// WithItem gives a record or a list with one item replaced.
func (v Value) WithItem(index int, item Value) Value {
	return compound(v.form, replaced(v.Items(), index, item))
}

func inserted(items []Value, at int, item Value) []Value {
	return slices.Concat(items[:at], []Value{item}, items[at:])
}

func replaced(items []Value, at int, item Value) []Value {
	items = slices.Clone(items)
	items[at] = item
	return items
}
