package survey

import "strings"

// standardMethod returns what is known of a method of the standard library. The receiver's type may be unknown.
func standardMethod(t *Type, name string, turbofish *Type) signature {
	var s signature
	switch {
	case t.IsNumber():
		s = numberMethod(t, name)
	case t.Is("Option", "Result"):
		s = wrapperMethod(t, name)
	case t.Is(iterator):
		s = iteratorMethod(t, name, turbofish)
	case t.isMap() || t.isSet() || t.isList():
		s = collectionMethod(t, name)
	}
	switch {
	case name == "len" || name == "count":
		s.result = usizeType
	case strings.HasPrefix(name, "is_") || strings.HasPrefix(name, "contains") || name == "any" || name == "all":
		s.result = boolType
	case name == "clone":
		s.result = t
	case name == "to_string":
		s.result = stringType
	case name == "as_str":
		s.result = strRef
	}
	if s.receiver == byReference {
		s.receiver = passingOf(name)
	}
	return s
}

func passingOf(method string) passing {
	switch method {
	case "insert", "remove", "push", "push_str", "push_back", "push_front", "pop", "pop_back", "pop_front", "pop_first",
		"pop_last", "clear", "retain", "extend", "extend_from_slice", "append", "truncate", "drain", "entry", "take",
		"replace", "swap", "swap_remove", "sort", "sort_unstable", "sort_by", "sort_by_key", "dedup", "reverse", "resize",
		"fill", "split_off", "get_or_insert", "get_or_insert_with", "clone_from", "next":
		return byMutableReference
	case "unwrap", "expect", "unwrap_or", "unwrap_or_else", "unwrap_or_default", "ok_or", "ok_or_else", "ok", "map",
		"map_or", "map_or_else", "map_err", "and_then", "or", "or_else", "filter", "is_some_and", "is_none_or", "into",
		"into_iter", "into_keys", "into_values", "try_into", "or_insert", "or_insert_with", "or_default":
		return byMove
	}
	if strings.HasSuffix(method, "_mut") {
		return byMutableReference
	}
	return byReference
}

func numberMethod(t *Type, name string) signature {
	mode, operation, _ := strings.Cut(name, "_")
	switch operation {
	case "add", "sub", "mul", "div", "rem", "euclid":
		if mode == "checked" {
			return signature{params: []*Type{t}, result: generic("Option", t)}
		}
		if mode != "overflowing" {
			return signature{params: []*Type{t}, result: t}
		}
	}
	switch name {
	case "min", "max", "clamp", "abs", "signum":
		return signature{params: []*Type{t, t}, result: t}
	default:
		return signature{}
	}
}

func wrapperMethod(t *Type, name string) signature {
	inner := t.Arg(0)
	switch name {
	case "unwrap", "expect", "unwrap_or_default":
		return signature{result: inner}
	case "unwrap_or", "unwrap_or_else":
		return signature{params: []*Type{inner}, result: inner}
	case "ok_or", "ok_or_else", "map_err":
		return signature{result: generic("Result", inner, nil)}
	case "copied", "cloned":
		return signature{result: generic(t.Name, inner.Arg(0))}
	case "as_ref", "as_mut":
		return signature{result: generic(t.Name, reference(inner, name == "as_mut"))}
	case "take":
		return signature{result: t}
	case "filter":
		return signature{params: []*Type{boolType}, closureParam: reference(inner, false), result: t}
	case "map", "and_then", "is_some_and", "is_none_or":
		return signature{closureParam: inner}
	default:
		return signature{}
	}
}

func iteratorMethod(t *Type, name string, turbofish *Type) signature {
	item := t.Arg(0)
	s := signature{receiver: byMove}
	switch name {
	case "any", "all":
		s.params, s.closureParam = []*Type{boolType}, item
	case "map":
		s.closureParam = item
	case "filter":
		s.params, s.closureParam, s.result = []*Type{boolType}, reference(item, false), t
	case "rev", "skip", "take":
		s.result = t
	case "copied", "cloned":
		s.result = generic(iterator, item.Arg(0))
	case "collect", "sum", "product":
		s.result = turbofish
	case "next", "contains":
		s.receiver = byReference
	}
	return s
}

func collectionMethod(t *Type, name string) signature {
	key, element := t.Arg(0), t.Arg(0)
	lookedUp := reference(key, false)
	if t.isMap() {
		element = t.Arg(1)
	} else if t.isList() && name != "contains" {
		key, lookedUp = usizeType, nil
	}
	switch name {
	case "contains", "contains_key":
		return signature{params: []*Type{lookedUp}}
	case "get", "get_mut", "first", "last", "front", "back":
		return signature{params: []*Type{lookedUp}, result: generic("Option", reference(element, name == "get_mut"))}
	case "push", "push_back", "push_front":
		return signature{params: []*Type{element}, result: unitType}
	case "pop", "pop_back", "pop_front":
		return signature{result: generic("Option", element)}
	case "truncate":
		return signature{params: []*Type{usizeType}, result: unitType}
	case "insert", "remove":
		s := signature{params: []*Type{key, element}}
		if name == "remove" {
			s.params = []*Type{lookedUp}
		}
		if t.isMap() {
			s.result = generic("Option", element)
		} else if t.isSet() {
			s.result = boolType
		}
		return s
	case "retain":
		if !t.isMap() {
			return signature{params: []*Type{boolType}, closureParam: reference(element, false), result: unitType}
		}
	case "iter", "iter_mut":
		return signature{result: generic(iterator, itemOf(reference(t, name == "iter_mut")))}
	case "keys", "union", "difference", "intersection":
		return signature{result: generic(iterator, lookedUp)}
	case "values":
		return signature{result: generic(iterator, reference(element, false))}
	}
	return signature{}
}
