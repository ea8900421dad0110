package specgen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"
)

// kind is the type of a variable or a parameter, as it is written.
type kind string

const (
	nat      kind = "Nat"
	boolean  kind = "Bool"
	enum     kind = "Mode"
	integer  kind = "Int"
	set      kind = "Set(Nat)"
	list     kind = "List(Nat)"
	mapping  kind = "Map(Nat, Nat)"
	optional kind = "Nat | null"
)

var stems = map[kind]string{
	nat: "count", boolean: "flag", enum: "mode", integer: "offset", set: "ids", list: "queue", mapping: "table", optional: "slot",
}

// variable is a state variable or a parameter. Every statement keeps a number's magnitude, and a
// list's length, at or below most, and elements are small, so that no step is undefined.
type variable struct {
	name string
	kind kind
	most int
}

// grammar draws the text of a spec. In each choice the plainest form comes first, which is what rapid shrinks toward.
type grammar struct {
	Shape
	t            *rapid.T
	declarations string
	variants     []string
	variables    []variable // the first is a Nat
	own          variable   // of the action being drawn
	parameters   []variable
}

// below draws a number uniformly, where rapid's own integers favour small ones.
func (g *grammar) below(n int) int {
	const bits = 9
	fraction := 0
	for range bits {
		if fraction *= 2; rapid.Bool().Draw(g.t, "bit") {
			fraction++
		}
	}
	return fraction * n >> bits
}

func (g *grammar) chance(percent int) bool     { return g.below(100) >= 100-percent }
func (g *grammar) number(low, high int) string { return strconv.Itoa(low + g.below(high-low+1)) }

func oneOf[T any](g *grammar, choices ...T) T { return choices[g.below(len(choices))] }

// expand draws one of some forms, and then what each of its holes stands for. A hole is drawn
// once, so that a guard and its assignment speak of the same thing.
func (g *grammar) expand(v variable, forms ...string) string {
	text := oneOf(g, forms...)
	for _, hole := range []struct {
		mark string
		fill func() string
	}{
		{"$v", func() string { return v.name }},
		{"$most", func() string { return strconv.Itoa(v.most) }},
		{"$modulus", func() string { return strconv.Itoa(v.most + 1) }},
		{"$k", func() string { return g.number(0, v.most) }},
		{"$positive", func() string { return g.number(1, v.most) }},
		{"$variant", func() string { return oneOf(g, g.variants...) }},
		{"$relation", func() string { return oneOf(g, "<", ">", "==", "!=", "<=", ">=") }},
		{"$equality", func() string { return oneOf(g, "==", "!=") }},
		{"$n", func() string { return g.natural(v) }},
		{"$element", func() string { return g.element(v) }},
		{"$same", func() string { return g.like(v) }},
		{"$condition", g.condition},
	} {
		if strings.Contains(text, hole.mark) {
			text = strings.ReplaceAll(text, hole.mark, hole.fill())
		}
	}
	return text
}

func (g *grammar) declare() {
	g.variants = []string{"Idle", "Ready", "Busy", "Done", "Failed"}[:3+g.below(3)]
	kinds := []kind{nat, nat, boolean, boolean, enum, integer}
	collections := []kind{set, list, mapping, optional}
	var state, initial string
	for i := range g.Variables {
		v := variable{kind: nat, most: 2 + g.below(8)}
		if g.Collections && (i == 1 || i > 1 && g.chance(25)) {
			v.kind, v.most = oneOf(g, collections...), 2+g.below(3)
		} else if i > 0 {
			v.kind = oneOf(g, kinds...)
		}
		v.name = fmt.Sprint(stems[v.kind], i+1)
		g.variables = append(g.variables, v)
		state += fmt.Sprintf("%s: %s\n", v.name, v.kind)
		initial += g.expand(v, initials[v.kind]...) + "\n"
	}
	g.declarations = "state {\n" + state + "}\ninit {\n" + initial + "}\n"
	if slices.ContainsFunc(g.variables, func(v variable) bool { return v.kind == enum }) {
		g.declarations = "interface Mode { " + strings.Join(g.variants, ", ") + " }\n" + g.declarations
	}
}

// ranges gives an invariant for each number, which says that it stays at or below its most.
func (g *grammar) ranges() (invariants []string) {
	for i, v := range g.variables {
		if v.kind == nat || v.kind == integer {
			invariants = append(invariants, fmt.Sprintf("invariant Range%d { %s <= %d }", i+1, v.name, v.most))
		}
	}
	return invariants
}

var initials = map[kind][]string{
	nat: {"$v := 0", "$v := 0", "$v := $k"}, integer: {"$v := 0"}, boolean: {"$v := false", "$v := false", "$v := true"}, enum: {"$v := Idle"},
	set: {"$v := emptySet"}, list: {"$v := []"}, mapping: {"$v := emptyMap"}, optional: {"$v := null"},
}

var comparisons = map[kind][]string{
	nat:      {"$v $relation $positive", "$v $relation $n", "$v > 0", "$v % 2 == 0"},
	boolean:  {"$v", "(not $v)"},
	enum:     {"$v $equality $variant", "$v $equality $same"},
	integer:  {"$v $relation 0", "$v $relation -$positive", "$v $relation $n"},
	set:      {"$element in $v", "$element notIn $v", "size($v) $relation $positive"},
	list:     {"length($v) > 0", "length($v) $relation $positive"},
	mapping:  {"$element in $v.keys", "$element notIn $v.keys"},
	optional: {"$v $equality null", "$v $equality $element"},
}

var assignments = map[kind][]string{
	nat: {
		"$v := ($v + $n) % $modulus", "$v := $k", "require $v < $most\n$v := $v + 1", "require $v >= $n\n$v := $v - $n",
		"$v := $v + $n\nrequire $v <= $most", "if $v + $n > $most {\n$v := $most\n} else {\n$v := $v + $n\n}", "$v := $n % $modulus", "$v := $v / 2",
	},
	boolean: {"$v := not $v", "$v := true", "$v := false", "$v := $condition"},
	enum:    {"$v := $variant", "$v := $same"},
	integer: {"require $v < $most\n$v := $v + 1", "$v := $v - $n\nrequire $v >= -$most", "$v := ($v + $n) % $modulus", "$v := -$v", "$v := 0"},
	set:     {"$v := $v union {$element}", "require $element notIn $v\n$v := $v union {$element}", `$v := $v \ {$element}`, "$v := emptySet"},
	list:    {"require length($v) < $most\n$v := append($v, $element)", "require length($v) > 0\n$v := take($v, length($v) - 1)", "$v := [$element]"},
	mapping: {
		"$v[$element] := $k", "require $element in $v.keys\n$v[$element] := ($v[$element] + $n) % $modulus", `$v := $v \ {$element}`,
	},
	optional: {"$v := $element", "$v := null"},
}

// naturals are the ways to read a Nat from a variable.
var naturals = map[kind][]string{
	nat: {"$v", "$v", "$v", "($v + $positive)", "($v * 2)", "($v / 2)"}, set: {"size($v)"}, list: {"length($v)"}, optional: {"$v.or($k)"},
}

// variable draws a state variable: the action's own, unless coupling lets it be any.
func (g *grammar) variable() variable {
	if g.chance(g.Coupling) {
		return oneOf(g, g.variables...)
	}
	return g.own
}

// parameter gives the action's parameter of a kind, which it adds on first use.
func (g *grammar) parameter(k kind, most int) variable {
	if i := slices.IndexFunc(g.parameters, func(p variable) bool { return p.kind == k }); i >= 0 {
		return g.parameters[i]
	}
	g.parameters = append(g.parameters, variable{stems[k], k, most})
	return g.parameters[len(g.parameters)-1]
}

// inAction reports whether parameters may be used, which they may not in an invariant.
func (g *grammar) inAction() bool { return g.parameters != nil }

// natural draws a Nat that does not read v.
func (g *grammar) natural(v variable) string {
	if other := g.variable(); other != v && naturals[other.kind] != nil {
		return g.expand(other, naturals[other.kind]...)
	}
	if g.inAction() && g.chance(50) {
		return g.parameter(nat, v.most).name
	}
	return g.number(1, v.most)
}

// element draws a small Nat for a collection, from no collection.
func (g *grammar) element(v variable) string {
	if other := g.variable(); other.kind == nat && g.chance(50) {
		return fmt.Sprintf("(%s %% %d)", other.name, v.most)
	}
	if g.inAction() && g.chance(75) {
		return g.parameter(nat, v.most).name
	}
	return g.number(0, v.most-1)
}

// like draws a value of the enum that is not v itself.
func (g *grammar) like(v variable) string {
	if other := g.variable(); other != v && other.kind == enum {
		return other.name
	}
	if g.inAction() && g.chance(40) {
		return g.parameter(enum, 0).name
	}
	return oneOf(g, g.variants...)
}

func (g *grammar) comparison(v variable) string { return g.expand(v, comparisons[v.kind]...) }

func (g *grammar) condition() string {
	first := g.comparison(g.variable())
	if g.chance(10) {
		return first + " " + oneOf(g, "and", "or") + " " + g.parameter(boolean, 0).name
	}
	if g.chance(30) {
		if second := g.comparison(g.variable()); second != first {
			return first + " " + oneOf(g, "and", "or") + " " + second
		}
	}
	return first
}

// effect draws a statement that writes v, perhaps under a condition.
func (g *grammar) effect(v variable) string {
	text := g.expand(v, assignments[v.kind]...)
	if !g.chance(25) {
		return text
	}
	text = "if " + g.condition() + " {\n" + text + "\n}"
	if other := g.variable(); g.chance(40) {
		text += " else {\n" + g.expand(other, assignments[other.kind]...) + "\n}"
	}
	return text
}

func (g *grammar) action(name string) string {
	g.parameters = []variable{}
	var lines, signature []string
	for range g.below(3) {
		lines = append(lines, "require "+g.condition())
	}
	written := []variable{g.own}
	for range g.below(g.Statements) {
		if v := g.variable(); !slices.Contains(written, v) { // a second write would mostly hide the first
			written = append(written, v)
		}
	}
	for _, v := range written {
		lines = append(lines, g.effect(v))
	}
	if v := g.variable(); g.chance(25) && v.kind != set && v.kind != list && v.kind != mapping {
		lines = append(lines, "return "+v.name)
	}
	for _, p := range g.parameters {
		signature = append(signature, fmt.Sprintf("%s: %s", p.name, p.kind))
		if p.kind == nat {
			lines = slices.Insert(lines, 0, fmt.Sprintf("require %s <= %d", p.name, p.most))
		}
	}
	if len(signature) > 0 {
		name += "(" + strings.Join(signature, ", ") + ")"
	}
	return "action " + name + " {\n" + strings.Join(lines, "\n") + "\n}"
}
