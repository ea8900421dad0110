package mend

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// class is as much of a type as it takes to tell where an expression is worth trying.
type class uint8

const (
	unsure class = iota
	boolean
	number
	other
)

func classify(t syntax.Typed) class {
	n := t.Node.Unparenthesized()
	switch {
	case t.Type.IsBool(), syntax.IsNot(n) && t.Type == nil, n.Kind() == rust.BooleanLiteral,
		n.Kind() == rust.BinaryExpression && rust.BinaryPrecedence(n.Operator()) <= rust.Comparing:
		return boolean
	case t.Type.IsNumber(), n.Kind() == rust.IntegerLiteral, n.Kind() == rust.BinaryExpression, n.Kind() == rust.TypeCastExpression:
		return number
	case t.Type != nil, n.Kind() == rust.Self, n.Kind() == rust.ClosureExpression, syntax.IsAssignment(n),
		n.Kind() == rust.ReturnExpression, syntax.IsCallOf(n, "Ok"), syntax.IsCallOf(n, "Err"):
		return other
	}
	return unsure
}

func (w *workshop) classOf(s syntax.Site) class {
	if s.Node == syntax.ConditionOf(s.Parent) {
		return boolean
	}
	if s.Parent.Kind() == rust.ExpressionStatement {
		return other
	}
	return classify(syntax.Typed{Node: s.Node, Type: w.surveyed.TypeOf(s.Node)})
}

// isTarget reports whether an expression is what an assignment writes to.
func isTarget(s syntax.Site) bool {
	return syntax.IsAssignment(s.Parent) && s.Node == s.Parent.Child(0)
}

func (w *workshop) variables() []syntax.Typed {
	found := syntax.Named(w.surveyed.Variables()...)
	for _, s := range w.sites { // the survey does not follow every pattern
		for n := range s.Node.Field(rust.RolePattern).All() {
			if isLocal(n) && s.Node.Kind() == rust.LetCondition && !slices.ContainsFunc(found, func(t syntax.Typed) bool { return t.Node.Equal(n) }) {
				found = append(found, syntax.Typed{Node: n})
			}
		}
	}
	return found
}

func isLocal(n *rust.Node) bool {
	return n.Kind() == rust.Identifier && n.Text() == strings.ToLower(n.Text())
}

// places lists the fields of self, and those of each struct among them.
func (w *workshop) places() (found []syntax.Typed) {
	fieldsOf := func(of syntax.Typed) (fields []syntax.Typed) {
		if of.Type == nil || w.declarations.Types[of.Type.Name] == nil {
			return nil
		}
		for _, field := range w.declarations.Types[of.Type.Name].Fields {
			if _, err := strconv.Atoi(field.Name); err != nil && field.Name != "" {
				fields = append(fields, syntax.Typed{Node: syntax.Fill("_0._1", of.Node, syntax.FieldName(field.Name)), Type: field.Type})
			}
		}
		return fields
	}
	if w.item.Owner == "" || w.node.Field(rust.RoleParameters).Find(rust.SelfParameter) == nil {
		return nil
	}
	for _, field := range fieldsOf(syntax.Typed{Node: syntax.Fill("self"), Type: &survey.Type{Name: w.item.Owner}}) {
		found = append(append(found, field), fieldsOf(field)...)
	}
	return found
}

// constantsOf lists the plainest values of a type, and the file's constants of it.
func (w *workshop) constantsOf(t *survey.Type) (found []syntax.Typed) {
	var texts []string
	switch {
	case t.IsBool():
		texts = []string{"false", "true"}
	case t.IsInteger():
		texts = []string{"0", "1"}
	case t.Is("Option"):
		texts = []string{"None"}
	case t != nil && w.declarations.Types[t.Name] != nil:
		for _, variant := range w.declarations.Types[t.Name].Variants {
			texts = append(texts, t.Name+"::"+variant)
		}
	}
	for _, item := range w.Items {
		if item.Node.Kind() == rust.ConstItem && !item.IsTest() && t.Equal(w.declarations.TypeOf(item.Node.Field(rust.RoleType), item.Owner)) {
			texts = append(texts, map[bool]string{true: "Self::"}[item.Owner != ""]+item.Name)
		}
	}
	for _, text := range texts {
		if n, err := rust.ParseExpression(text); err == nil {
			found = append(found, syntax.Typed{Node: n, Type: t})
		}
	}
	return found
}

var boolType, usizeType = &survey.Type{Name: "bool"}, &survey.Type{Name: "usize"}

func typed(t *survey.Type, nodes []*rust.Node) []syntax.Typed {
	return lists.Map(nodes, func(n *rust.Node) syntax.Typed { return syntax.Typed{Node: n, Type: t} })
}

// atoms are the variables, the fields, the lengths of collections and what the file's getters give.
func (w *workshop) atoms() []syntax.Typed {
	found := slices.Concat(w.variables(), w.places())
	for _, a := range found {
		add := func(t *survey.Type, templates ...string) {
			found = append(found, typed(t, syntax.FillEach(templates, a.Node))...)
		}
		if a.Type.IsCollection() {
			add(usizeType, "_0.len()")
			add(boolType, "_0.is_empty()")
		} else if a.Type.Is("Option") {
			add(boolType, "_0.is_some()")
		} else if a.Type == nil { // such as an entry of a map, or a part of a variant
			add(usizeType, "_0.len()")
			add(nil, "*_0", "*_0.key()", "*_0.get()")
		} else if declared := w.declarations.Types[a.Type.Name]; declared != nil && declared.Variants == nil && len(declared.Fields) <= 1 {
			add(nil, "_0.0")
		}
	}
	for _, item := range w.Items {
		params := item.Node.Field(rust.RoleParameters).Children()
		if item == w.item || item.Owner != w.item.Owner || item.IsTest() || len(params) == 0 || params[0].String() != "&self" {
			continue
		}
		result := w.declarations.TypeOf(item.Node.Field(rust.RoleReturnType), item.Owner)
		found = append(found, typed(result, w.callsOf(item))...)
	}
	return found
}

// callsOf lists the calls of a method of self that takes one argument at most, and cannot call the item back.
func (w *workshop) callsOf(method *outline.Item) (calls []*rust.Node) {
	params, name := method.Node.Field(rust.RoleParameters).Children(), syntax.FieldName(method.Name)
	if slices.Contains(w.Needs(nil, method), w.item) {
		return nil
	}
	if len(params) == 1 {
		return []*rust.Node{syntax.Fill("self._0()", name)}
	}
	for _, v := range w.variables() {
		wanted := w.declarations.TypeOf(params[1].Field(rust.RoleType), method.Owner)
		if len(params) == 2 && (v.Type == nil || wanted == nil || v.Type.Name == wanted.Name) {
			calls = append(calls, syntax.Fill("self._0(_1)", name, v.Node))
		}
		if len(params) == 2 && wanted.Is("&") && !v.Type.Is("&") {
			calls = append(calls, syntax.Fill("self._0(&_1)", name, v.Node))
		}
	}
	return calls
}

// fillers lists the atoms, the expressions of the item, and those of the spec's action.
func (w *workshop) fillers() []syntax.Typed {
	const heaviest = 14
	found := w.atoms()
	for _, s := range w.values {
		if weight(s.Node) <= heaviest && !syntax.Jumps(s.Node) && s.Parent.Kind() != rust.ExpressionStatement && s.Node.Kind() != rust.Self {
			found = append(found, syntax.Typed{Node: s.Node.Unparenthesized(), Type: w.surveyed.TypeOf(s.Node)})
		}
	}
	for _, s := range w.values { // a collection that is changed may first be tested for the same element
		if key := s.Node.Last().Child(0); key != nil && slices.Contains([]string{"push", "push_back", "push_front", "insert", "remove"}, syntax.MethodOf(s.Node)) {
			if key.Kind() != rust.ReferenceExpression {
				key = syntax.Fill("&_0", key)
			}
			found = append(found, typed(boolType, syntax.FillEach([]string{"_0.contains(_1)", "_0.contains_key(_1)"}, s.Node.Child(0).Child(0), key))...)
		}
	}
	found = append(found, typed(nil, w.specExpressions())...)
	return syntax.Distinct(found, func(t syntax.Typed) *rust.Node { return t.Node })
}

// tests lists the spec's conditions and the item's, either way round, and then comparisons of atoms.
func (w *workshop) tests(fillers []syntax.Typed) (known, made []*rust.Node) {
	known = w.specConditions()
	for _, f := range fillers {
		if classify(f) == boolean {
			known = append(known, f.Node)
		}
	}
	known = append(known, lists.Map(known, syntax.Denial)...)
	atoms := w.atoms()
	for i, a := range atoms {
		operators, others := []string{"==", "!="}, slices.Concat(w.constantsOf(a.Type), atoms[i+1:])
		if a.Type == nil || a.Type.IsNumber() || w.declarations.Implements(a.Type, "Copy") && !a.Type.IsBool() {
			operators = append(operators, "<", ">=", ">", "<=")
		}
		if a.Type.IsNumber() {
			for _, n := range w.specNumbers() {
				others = append(others, syntax.Typed{Node: rust.NewLeaf(rust.IntegerLiteral, strconv.FormatInt(n, 10)), Type: a.Type})
			}
		}
		for _, b := range others {
			for _, operator := range operators {
				mayAgree := a.Type != nil && a.Type.Equal(b.Type) || (a.Type == nil) != (b.Type == nil) && i < len(w.surveyed.Params)
				if mayAgree && !a.Type.IsBool() && !a.Type.IsCollection() {
					made = append(made, rust.NewBinary(a.Node, operator, b.Node))
				}
			}
		}
	}
	return distinct(known), distinct(made)
}

// holes puts a hole at each expression, and lists what may fill it.
func (w *workshop) holes() {
	const what, unlikely = "changed an expression", 4
	fillers := w.fillers()
	known, made := w.tests(fillers)
	for _, s := range w.values {
		own, t := w.classOf(s), w.surveyed.TypeOf(s.Node)
		if s.Node.Kind() == rust.Self || s.Node.Kind() == rust.ParenthesizedExpression || s.Parent.Kind() == rust.ExpressionStatement || syntax.Jumps(s.Node) {
			continue
		}
		for _, f := range slices.Concat(fillers, w.constantsOf(t)) {
			size := weight(f.Node) + weight(s.Node)/2
			switch theirs := classify(f); {
			case own == number && theirs == number && t.Known() && f.Type.Known() && !t.Equal(f.Type):
				w.replace(s, what, size+1, syntax.Fill("_0 as _1", f.Node, rust.NewLeaf(rust.PrimitiveType, t.Name)))
			case own == unsure || theirs == unsure || own == theirs && (own != other || t == nil || f.Type == nil || t.Name == f.Type.Name):
				w.replace(s, what, size, f.Node)
			}
			if syntax.IsOwnField(s.Node) && s.Parent.Kind() == rust.FieldExpression && own != number && f.Type.Is("usize") {
				w.replace(s, "looked at a part only", unlikely, syntax.Fill("_0[.._1]", s.Node, f.Node), syntax.Fill("_0[_1..]", s.Node, f.Node))
			}
			if own == number && classify(f) == number && weight(f.Node) <= 3 && !isTarget(s) && (!t.Known() || !f.Type.Known() || t.Equal(f.Type)) {
				templates := []string{"_0 + _1", "_0 - _1", "_0.min(_1)", "_0.max(_1)", "_0 % _1", "_0 * _1"}
				w.replace(s, what, unlikely+weight(f.Node), syntax.FillEach(templates, s.Node, f.Node)...)
			}
		}
		for rank, tests := range [][]*rust.Node{known, made} {
			for _, test := range tests {
				if size := rank*unlikely/2 + weight(test); own == boolean && !isTarget(s) && s.Parent.Operator() != "!" {
					w.replace(s, "changed a condition", size+1, test)
					w.replace(s, "added a condition", size+2, rust.NewBinary(s.Node, "||", test), rust.NewBinary(s.Node, "&&", test))
				}
			}
		}
	}
	for _, s := range distinct(slices.Concat(w.borrowed(), w.specStatements())) {
		for _, test := range known {
			if size := weight(test) + weight(s); size <= lightGuard && !syntax.Jumps(s) {
				w.insert(w.node, w.blocks, when(test, s), "inserted a conditional statement", unlikely+size)
			}
		}
	}
	for rank, tests := range [][]*rust.Node{known, made} {
		for _, test := range tests {
			w.condition(test, unlikely+rank*unlikely/2+weight(test))
		}
	}
}

func when(test, statement *rust.Node) *rust.Node {
	return rust.NewStatement(syntax.NewIf(test, rust.NewList(rust.Block, statement)))
}

// condition makes a statement or an arm depend on a test, or refuses on it at the start.
func (w *workshop) condition(test *rust.Node, size int) {
	for _, s := range w.sites {
		switch n := s.Node; {
		case n.Kind() == rust.ExpressionStatement && !n.Child(0).Kind().EndsInBlock():
			w.replace(s, "made a statement conditional", size, when(test, n))
		case n.Kind() == rust.MatchPattern && len(n.Children()) == 1:
			w.replace(s, "gave an arm a guard", size, syntax.Fill("match x { x if x => () }").At(rust.Path{1, 0, 0}).WithChildren(n.Child(0), test))
		}
	}
	w.guard(test, w.blocks[:1], size)
}
