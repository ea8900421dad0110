package mend

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// operatorFamilies and methodFamilies each list, apart by spaces, what is easily taken for one another.
var (
	operatorFamilies = []string{"< <= > >= == !=", "&& ||", "+ - * / %", "+= -= *= /= %=", "& | ^", "&= |= ^=", "<< >>", "<<= >>="}
	methodFamilies   = []string{
		"pop_front pop_back", "push_front push_back", "front back", "front_mut back_mut", "first last", "first_mut last_mut",
		"pop_first pop_last", "first_entry last_entry", "first_key_value last_key_value", "next next_back last min max",
		"min_by_key max_by_key", "min_by max_by", "any all", "is_some is_none", "is_ok is_err", "is_some_and is_none_or",
		"remove swap_remove swap_remove_back swap_remove_front truncate split_off", "get get_mut remove", "contains remove insert", "position rposition", "find rfind",
		"take skip", "take_while skip_while filter", "keys values", "sum product count", "rotate_left rotate_right",
		"union intersection difference symmetric_difference", "is_subset is_superset is_disjoint", "starts_with ends_with contains",
		"sort reverse dedup clear", "floor ceil round trunc", "abs signum", "leading_zeros trailing_zeros count_ones count_zeros",
		"as_secs as_millis as_micros subsec_millis subsec_nanos", "from_secs from_millis from_micros", "take clone", "or and xor",
		"saturating_add saturating_sub saturating_mul wrapping_add wrapping_sub wrapping_mul abs_diff",
		"checked_add checked_sub checked_mul checked_div checked_rem checked_div_euclid checked_rem_euclid",
		"div_euclid rem_euclid div_ceil", "checked_shl checked_shr", "wrapping_shl wrapping_shr", "replace get_or_insert insert",
	}
	// operations gives the operator that each of the methods of integers stands for, after any prefix such as checked_.
	operations = map[string]string{
		"add": "+", "sub": "-", "mul": "*", "div": "/", "rem": "%", "shl": "<<", "shr": ">>",
		"div_euclid": "/", "rem_euclid": "%", "div_ceil": "/", "abs_diff": "-",
	}
)

func siblings(families []string, word string) (others []string) {
	for _, family := range families {
		if words := strings.Fields(family); slices.Contains(words, word) {
			others = append(others, words...)
		}
	}
	return others
}

func (w *workshop) slips() {
	for _, s := range w.sites {
		w.changeToken(s)
		w.changePattern(s)
	}
	for _, s := range w.values {
		switch s.Node.Kind() {
		case rust.BinaryExpression:
			w.changeBinary(s)
		case rust.AssignmentExpression, rust.CompoundAssignmentExpr:
			w.changeAssignment(s)
		case rust.CallExpression:
			w.changeCall(s)
		case rust.UnaryExpression, rust.TypeCastExpression, rust.ReturnExpression:
			w.replace(s, "dropped an operator", 2, s.Node.Child(0))
		case rust.RangeExpression:
			if len(s.Node.Children()) == 2 {
				w.replace(s, "changed the end of a range", 1, syntax.Fill("_0.._1", s.Node.Children()...), syntax.Fill("_0..=_1", s.Node.Children()...))
			}
		}
		w.nudge(s)
		w.convertFirst(s)
	}
	w.widen()
}

// changeToken puts a like name, literal or operator in place of one, also in the input of a macro.
func (w *workshop) changeToken(s syntax.Site) {
	switch n := s.Node; n.Kind() {
	case rust.MacroInvocation:
		for i, token := range n.Last().Children() {
			for _, other := range w.likeTokens(token, n.Last()) {
				w.replace(s, "changed the input of a macro", 2, n.Replace(rust.Path{1, int32(i)}, other))
			}
		}
	case rust.IntegerLiteral, rust.BooleanLiteral:
		for i, other := range w.likeTokens(n, s.Parent) {
			w.replace(s, "changed a constant", 2+min(i/2, 1), other)
		}
	case rust.Identifier, rust.FieldIdentifier:
		if index := int(s.Path[len(s.Path)-1]); s.Parent.RoleOf(index) != rust.RolePattern && s.Parent.Kind() != rust.ShorthandFieldInitializer &&
			(s.Parent.Kind() != rust.FieldInitializer || index > 0) {
			w.replace(s, "changed a name", 2, w.likeTokens(n, s.Parent)...)
		}
	}
}

func (w *workshop) likeTokens(token, parent *rust.Node) []*rust.Node {
	var texts []string
	switch text := token.Text(); token.Kind() {
	case rust.Token:
		texts = siblings(operatorFamilies, text)
	case rust.BooleanLiteral:
		texts = []string{"true", "false"}
	case rust.IntegerLiteral:
		texts = w.numbersFor(token.Number())
	case rust.Identifier, rust.FieldIdentifier:
		texts = w.namesFor(text, token.Kind() == rust.FieldIdentifier || parent.Kind() == rust.ScopedIdentifier || parent.Kind() == rust.TokenTree)
	}
	return lists.Map(texts, func(text string) *rust.Node { return rust.NewLeaf(token.Kind(), text) })
}

// numbersFor lists the neighbours of a literal, and then the numbers of the spec and theirs.
func (w *workshop) numbersFor(literal rust.Number) (texts []string) {
	value, _ := literal.Int64()
	values := []int64{value + 1, value - 1, 0, 1}
	for _, number := range w.specNumbers() {
		values = append(values, number, number+1, number-1)
	}
	for _, v := range values {
		if text := strconv.FormatInt(v, 10) + literal.Suffix; v >= 0 && v != value && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

func (w *workshop) specNumbers() (numbers []int64) {
	for _, constant := range w.Vocabulary.Constants {
		for n := range constant.Value.All() {
			if value, fits := n.Number().Int64(); n.Kind() == rust.IntegerLiteral && fits {
				numbers = append(numbers, value)
			}
		}
	}
	return numbers
}

// namesFor lists the names of the same sort as one: other locals, constants, fields, variants, functions or methods.
func (w *workshop) namesFor(name string, isMember bool) (names []string) {
	add := func(group []string) {
		if slices.Contains(group, name) {
			names = append(names, group...)
		}
	}
	add(variableNames(w.surveyed.Variables()))
	var constants []string
	functions := map[int][]string{}
	for _, item := range w.Items {
		switch declared := w.declarations.Types[item.Name]; {
		case item.IsTest():
		case item.Node.Kind() == rust.ConstItem:
			constants = append(constants, item.Name)
		case item.IsFunction() && item != w.item:
			arity := len(item.Node.Field(rust.RoleParameters).Children())
			functions[arity] = append(functions[arity], item.Name)
		case declared != nil && isMember:
			add(variableNames(declared.Fields))
			add(declared.Variants)
		}
	}
	add(constants)
	add([]string{"MIN", "MAX"})
	for arity := range len(w.Items) {
		add(functions[arity])
	}
	if isMember {
		names = append(names, siblings(methodFamilies, name)...)
	}
	return names
}

func variableNames(variables []survey.Variable) []string {
	return lists.Map(variables, func(v survey.Variable) string { return v.Name })
}

func pattern(text string) *rust.Node {
	arm, _ := rust.ParseExpression("match x { " + text + " => () }") // nil where that is no pattern
	return arm.At(rust.Path{1, 0, 0, 0})
}

// changePattern makes a pattern of a match take more values or fewer.
func (w *workshop) changePattern(s syntax.Site) {
	const what = "changed a pattern"
	isPattern := slices.Contains([]rust.Kind{rust.TuplePattern, rust.OrPattern, rust.TupleStructPattern}, s.Parent.Kind()) ||
		s.Parent.Kind() == rust.MatchPattern && s.Node == s.Parent.Child(0)
	switch n := s.Node; {
	case n.Kind() == rust.MatchBlock:
		for i := range n.Children() {
			if w.replace(s, "deleted an arm", weight(n.Child(i)), n.Splice(i, i+1)); i > 0 {
				w.replace(s, "swapped two arms", 4, n.Splice(i-1, i+1, n.Child(i), n.Child(i-1)))
			}
		}
	case n.Kind() == rust.OrPattern:
		w.replace(s, what, 3, n.Children()...)
	case n.Kind() == rust.RangePattern && len(n.Children()) == 2:
		low, high := n.Child(0).String(), n.Last().String()
		w.replace(s, what, 2, pattern(low+".."+high), pattern(low+"..="+high), pattern(low+".."))
	case !isPattern:
	case n.Kind() == rust.IntegerLiteral:
		w.replace(s, what, 3, pattern("_"), pattern(n.Text()+".."), pattern("0..="+n.Text()))
		for _, other := range w.numbersFor(n.Number())[:2] {
			w.replace(s, what, 3, pattern(n.Text()+" | "+other))
		}
	case n.Kind() == rust.BooleanLiteral:
		w.replace(s, what, 3, pattern("_"))
	case n.Kind() == rust.ScopedIdentifier:
		w.replace(s, what, 3, pattern("_"))
		for _, other := range w.namesFor(n.Name(), true) {
			w.replace(s, what, 4, pattern(n.String()+" | "+n.Child(0).String()+"::"+other))
		}
	}
}

func (w *workshop) changeBinary(s syntax.Site) {
	n, left, right := s.Node, s.Node.Child(0), s.Node.Last()
	for _, operator := range siblings(operatorFamilies, n.Operator()) {
		w.replace(s, "changed an operator", 1, n.WithOperator(operator))
	}
	w.replace(s, "swapped two operands", 3, n.WithChildren(right, left))
	w.replace(s, "dropped an operand", 1+weight(right), left)
	w.replace(s, "dropped an operand", 1+weight(left), right)
	if inner := left.Unparenthesized(); inner.Kind() == rust.BinaryExpression {
		w.replace(s, "regrouped an expression", 4,
			rust.NewBinary(rust.NewBinary(inner.Child(0), n.Operator(), right), inner.Operator(), inner.Last()),
			rust.NewBinary(inner.Child(0), inner.Operator(), rust.NewBinary(inner.Last(), n.Operator(), right)))
	}
	if inner := right.Unparenthesized(); inner.Kind() == rust.BinaryExpression {
		w.replace(s, "regrouped an expression", 4, rust.NewBinary(rust.NewBinary(left, n.Operator(), inner.Child(0)), inner.Operator(), inner.Last()))
	}
	forms := w.careful(left, n.Operator(), right)
	if classify(syntax.Typed{Node: s.Parent}) == boolean { // a comparison then refuses by itself, with its own error
		slices.Reverse(forms)
	}
	w.replace(s, "guarded against overflow", 5, forms...)
}

// careful lists the ways to work out an operation that do not wrap.
func (w *workshop) careful(left *rust.Node, operator string, right *rust.Node) []*rust.Node {
	name := map[string]string{"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem", "<<": "shl"}[operator]
	if name == "" || left.Kind() == rust.IntegerLiteral {
		return nil
	}
	call := func(mode string) *rust.Node {
		return syntax.Fill("_0._1(_2)", left, syntax.FieldName(mode+name), right)
	}
	if name == "shl" {
		return append([]*rust.Node{syntax.Fill("_0.unwrap_or(0)", call("checked_"))}, w.unwrapped(call("checked_"))...)
	}
	return append(w.unwrapped(call("checked_")), call("saturating_"))
}

// unwrapped lists the ways to get at the content of an Option, or else to stop.
func (w *workshop) unwrapped(option *rust.Node) []*rust.Node {
	forms := []*rust.Node{syntax.Fill(`_0.expect("out of range")`, option)}
	switch refusal := w.refusal(syntax.Identifier("overflow")); {
	case syntax.IsCallOf(refusal, "Err"):
		return append([]*rust.Node{syntax.Fill("_0.ok_or(_1)?", option, refusal.Last().Child(0))}, forms...)
	case refusal.Text() == "None":
		return append([]*rust.Node{syntax.Fill("_0?", option)}, forms...)
	}
	return forms
}

func (w *workshop) changeAssignment(s syntax.Site) {
	const what = "changed an operator"
	place, value := s.Node.Child(0), s.Node.Last()
	w.replace(s, what, 1, syntax.Fill("_0 = _1", place, value))
	for _, operator := range append(siblings(operatorFamilies, s.Node.Operator()), "+=", "-=", "|=") {
		w.replace(s, what, 1, syntax.Fill("_0 += _1", place, value).WithOperator(operator))
	}
	for _, form := range w.careful(place, strings.TrimSuffix(s.Node.Operator(), "="), value) {
		w.replace(s, "guarded against overflow", 6, syntax.Fill("_0 = _1", place, form))
	}
}

func (w *workshop) changeCall(s syntax.Site) {
	n, method := s.Node, syntax.MethodOf(s.Node)
	receiver, arguments := n.Child(0).Child(0), n.Last()
	for i := 1; i < len(arguments.Children()); i++ {
		w.replace(s, "swapped two arguments", 3, n.WithChild(1, arguments.Splice(i-1, i+1, arguments.Child(i), arguments.Child(i-1))))
	}
	if method == "" {
		w.convertOtherwise(s)
		return
	}
	w.replace(s, "dropped a call", 1+weight(n)-weight(receiver), receiver)
	if strings.HasPrefix(method, "unwrap") || method == "expect" {
		w.replace(s, "refused where there is no value", 4, w.unwrapped(receiver)...)
		w.replace(s, "supplied a default", 4, syntax.Fill("_0.unwrap_or(0)", receiver))
	}
	operation := strings.NewReplacer("wrapping_", "", "saturating_", "", "checked_", "").Replace(method)
	if operator := operations[operation]; operator != "" && len(arguments.Children()) == 1 {
		w.replace(s, "changed an operator", 3, rust.NewBinary(receiver, operator, arguments.Child(0)))
		w.replace(s, "guarded against overflow", 2, w.careful(receiver, operator, arguments.Child(0))...)
	}
	w.replace(s, "called another method", 3, syntax.FillEach(likeCalls[method], receiver)...)
}

// convertFirst converts the operands of arithmetic and not its result, which may have overflowed by then.
func (w *workshop) convertFirst(s syntax.Site) {
	var converted func(operand *rust.Node) *rust.Node
	at := rust.Path{0}
	if s.Node.Kind() == rust.CallExpression && s.Node.Child(0).Name() == "from" {
		at = rust.Path{1, 0}
	} else if s.Node.Kind() != rust.TypeCastExpression {
		return
	}
	converted = func(operand *rust.Node) *rust.Node {
		switch operand = operand.Unparenthesized(); operand.Kind() {
		case rust.IntegerLiteral:
			return operand
		case rust.BinaryExpression:
			return operand.WithChildren(converted(operand.Child(0)), converted(operand.Last()))
		}
		return s.Node.Replace(at, operand)
	}
	if operation := s.Node.At(at).Unparenthesized(); operation.Kind() == rust.BinaryExpression {
		w.replace(s, "converted before the arithmetic", 3, converted(operation))
	}
}

// convertOtherwise changes the method within T::from(x.method()). Its sibling may give a type that only a cast converts.
func (w *workshop) convertOtherwise(s syntax.Site) {
	callee, inner := s.Node.Child(0), s.Node.Last().Child(0)
	if t := (&survey.Type{Name: cmp.Or(callee.Child(0).Text(), "?")}); callee.Name() == "from" && t.IsNumber() {
		for _, other := range siblings(methodFamilies, syntax.MethodOf(inner)) {
			call := inner.Replace(rust.Path{0, 1}, syntax.FieldName(other))
			w.replace(s, "changed a name", 4, syntax.Fill("_0 as _1", call, rust.NewLeaf(rust.PrimitiveType, t.Name)))
		}
	}
}

// likeCalls gives calls that take other arguments than the one that they may stand for. _0 is the receiver.
var likeCalls = map[string][]string{
	"pop": {"_0.remove(0)"}, "remove": {"_0.pop()"}, "swap_remove": {"_0.pop()"}, "truncate": {"_0.pop()", "_0.clear()"},
	"iter": {"_0.iter().rev()"}, "into_iter": {"_0.into_iter().rev()"}, "drain": {"_0.drain(..).rev()"}, "abs": {"_0.unsigned_abs()"},
	"clear": {"_0.pop()"}, "is_empty": {"_0.len() == 1", "_0.len() <= 1"},
}

// nudge negates a condition, and moves a number by one.
func (w *workshop) nudge(s syntax.Site) {
	switch n, class := s.Node, w.classOf(s); {
	case isTarget(s) || n.Kind() == rust.IntegerLiteral || n.Kind() == rust.ParenthesizedExpression:
	case class == boolean:
		w.replace(s, "negated a condition", 2, syntax.Opposite(n))
	case class != other:
		w.replace(s, "moved a number by one", 4, syntax.Fill("_0 + 1", n), syntax.Fill("_0 - 1", n))
	}
}

// widen drops the item's casts, or gives a narrow integer type 64 bits throughout it.
func (w *workshop) widen() {
	var uncast func(n *rust.Node) *rust.Node
	uncast = func(n *rust.Node) *rust.Node {
		if n.Kind() != rust.TypeCastExpression {
			return nil
		}
		return n.Child(0).Rewrite(uncast)
	}
	w.offer(w.node.Rewrite(uncast), "dropped the casts", nil, 6)
	for _, s := range w.sites {
		if narrow := s.Node; narrow.Kind() == rust.PrimitiveType && (&survey.Type{Name: narrow.Text()}).IsInteger() {
			for _, wide := range []string{"u64", "i64", "i128"} {
				leaf := rust.NewLeaf(rust.PrimitiveType, wide)
				w.replace(s, "widened a type", 3, leaf)
				w.offer(w.node.WithChild(len(w.node.Children())-1, retyped(w.node.Last(), narrow.Text(), wide)), "widened a type", narrow, 7)
			}
		}
	}
}

// retyped gives a node with one primitive type in place of another throughout.
func retyped(n *rust.Node, from, to string) *rust.Node {
	return n.Rewrite(func(part *rust.Node) *rust.Node {
		if part.Text() == from && part.Kind() != rust.FieldIdentifier {
			return rust.NewLeaf(part.Kind(), to)
		}
		return nil
	})
}
