package mend

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// heaviestStatement is the weight of the largest that is copied. More would be a rewriting.
const heaviestStatement = 24

// slots counts the places in a block where a statement can be put and will be reached.
func slots(block *rust.Node) int {
	last := syntax.ExpressionOf(block.Last())
	if block.Last().Kind().IsExpression() || last.Kind() == rust.ReturnExpression {
		return len(block.Children())
	}
	return len(block.Children()) + 1
}

// insert tries a statement at each place in a node's blocks, the latest first unless it is a guard.
func (w *workshop) insert(into *rust.Node, blocks []syntax.Site, statement *rust.Node, what string, size int) {
	for _, b := range blocks {
		for k := range slots(b.Node) {
			i := slots(b.Node) - 1 - k
			if syntax.Jumps(statement) {
				i = k
			}
			w.offer(into.Replace(b.Path, b.Node.Splice(i, i, statement)), what, b.Node.Child(min(i, len(b.Node.Children())-1)), size)
		}
	}
}

func blocksIn(item *rust.Node) []syntax.Site {
	return slices.DeleteFunc(syntax.Sites(item), func(s syntax.Site) bool { return s.Node.Kind() != rust.Block })
}

// misplaced deletes a statement, moves it anywhere, or takes it out of its branch.
func (w *workshop) misplaced() {
	for _, b := range w.blocks {
		for i, s := range b.Node.Children() {
			if s.Kind().IsExpression() && w.node.Last().Last().Value() == s {
				continue
			}
			without := w.node.Replace(b.Path, b.Node.Splice(i, i+1))
			w.offer(without, "deleted a statement", s, 4+weight(s))
			if next := b.Node.Child(i + 1); next != nil && !next.Kind().IsExpression() {
				w.offer(w.node.Replace(b.Path, b.Node.Splice(i, i+2, next, s)), "swapped two statements", s, 4)
			}
			w.insert(without, blocksIn(without), syntax.AsStatement(s), "moved a statement", 4+weight(s)/2)
			w.heed(b, i)
			if e := syntax.ExpressionOf(s); e.Kind() == rust.IfExpression {
				w.rebranch(b, i, e)
			}
		}
		w.failFirst(b)
	}
}

func (w *workshop) rebranch(b syntax.Site, i int, branch *rust.Node) {
	splice := func(what string, statements ...*rust.Node) {
		w.offer(w.node.Replace(b.Path, b.Node.Splice(i, i+1, statements...)), what, branch, 4+weight(branch.Child(0)))
	}
	splice("made a branch unconditional", branch.Child(1).Children()...)
	plain := syntax.NewIf(branch.Child(0), branch.Child(1))
	switch otherwise, next := branch.Field(rust.RoleAlternative).Child(0), syntax.ExpressionOf(b.Node.Child(i+1)); {
	case otherwise.Kind() == rust.Block:
		splice("made a branch unconditional", otherwise.Children()...)
		splice("took statements out of an else", append([]*rust.Node{plain}, otherwise.Children()...)...)
	case otherwise != nil:
		splice("parted an else if", plain, otherwise)
	case next.Kind() == rust.IfExpression:
		joined := syntax.Fill("if x {} else {}").WithChildren(branch.Child(0), branch.Child(1), syntax.Fill("if x {} else {}").Last().WithChild(0, next))
		w.offer(w.node.Replace(b.Path, b.Node.Splice(i, i+2, joined)), "joined two branches with else", next, 4)
	}
}

// heed uses the result of a call that a statement throws away: to refuse, or in the next statement.
func (w *workshop) heed(b syntax.Site, i int) {
	s := b.Node.Child(i)
	call := syntax.ExpressionOf(s)
	if s.Kind() == rust.LetDeclaration && s.Field(rust.RolePattern).Text() == "_" {
		call = s.Field(rust.RoleValue)
	} else if syntax.MethodOf(call) == "ok" {
		call = call.Child(0).Child(0)
	}
	if call.Kind() != rust.CallExpression || s == call {
		return
	}
	forms := []*rust.Node{syntax.Statement("_0?", call), rust.NewStatement(w.unwrapped(call)[0])}
	if refusal := w.refusal(call); refusal != nil {
		for _, failed := range []string{"!_0", "_0.is_none()", "_0.is_some()"} {
			forms = append(forms, syntax.NewGuard(syntax.Fill(failed, call), refusal))
		}
	}
	for rank, form := range forms {
		w.offer(w.node.Replace(b.Path, b.Node.Splice(i, i+1, form)), "refused where a call fails", s, 3+rank)
	}
	for _, value := range w.values {
		if isWithin(value.Path, b.Path.To(i+1)) && weight(value.Node) <= 2 && !isTarget(value) {
			edited := w.node.Replace(value.Path, call)
			w.offer(edited.Replace(b.Path, edited.At(b.Path).Splice(i, i+1)), "used the result of a call", s, 6)
		}
	}
}

// failFirst makes a call whose result ends a block, and which may refuse, before the statements above it.
func (w *workshop) failFirst(b syntax.Site) {
	last, end := len(b.Node.Children())-1, syntax.ExpressionOf(b.Node.Last())
	call, success := end, syntax.Fill("Ok(())")
	if end.Kind() == rust.ReturnExpression {
		call, success = end.Child(0), syntax.Statement("return Ok(())")
	}
	for i := last - 1; i >= 0 && syntax.MethodOf(call) != ""; i-- {
		edited := b.Node.Splice(last, last+1, success).Splice(i, i, syntax.Statement("_0?", call))
		w.offer(w.node.Replace(b.Path, edited), "made a call that may refuse first", call, 8)
	}
}

// missing inserts a statement, or puts one in place of another.
func (w *workshop) missing() {
	for _, condition := range w.specConditions() {
		w.guard(condition, w.blocks, 1+weight(condition))
	}
	spec := w.specStatements()
	w.initialise()
	for rank, group := range [][]*rust.Node{w.borrowed(), spec, w.inverses(), w.assignments()} {
		for _, s := range distinct(group) {
			w.insert(w.node, w.blocks, s, "inserted a statement", rank/2+weight(s))
		}
	}
	for _, b := range w.blocks {
		for i, old := range b.Node.Children() {
			for _, s := range distinct(slices.Concat(spec, w.borrowed())) {
				if old.Kind() == rust.ExpressionStatement && !syntax.Jumps(old) && !syntax.Jumps(s) {
					w.offer(w.node.Replace(b.Path, b.Node.Splice(i, i+1, s)), "replaced a statement", old, weight(old)+weight(s))
				}
			}
			w.readEarlier(b, i)
			w.checkBeforeWriting(b, i)
		}
	}
}

// guard inserts a refusal on a condition: with the likeliest error, and then with each that the item already returns.
func (w *workshop) guard(condition *rust.Node, blocks []syntax.Site, size int) {
	likeliest := w.refusal(condition)
	for i, refusal := range distinct(append([]*rust.Node{likeliest}, outline.Refusals(w.node)...)) {
		if likeliest != nil && (i == 0 || size <= lightGuard && w.usesOnlyParams(refusal)) {
			w.insert(w.node, blocks, syntax.NewGuard(condition, refusal), "inserted a guard", size+min(i, 1))
		}
	}
}

// lightGuard is the size up to which a guard is tried with several errors.
const lightGuard = 12

// isInScope reports whether the item has every local that a node uses without binding it.
func (w *workshop) isInScope(n *rust.Node) bool {
	inScope, bound := true, map[string]bool{}
	visit := func(part *rust.Node) bool {
		if part.Kind() == rust.ClosureParameters || part.Field(rust.RolePattern) != nil {
			for name := range outline.Names(part.Child(0), part.Field(rust.RolePattern)) {
				bound[name] = true
			}
		}
		if name := part.Text(); isLocal(part) {
			inScope = inScope && (w.item.Mentions[name] || bound[name] || w.Function("", name) != nil)
		}
		return part.Kind() != rust.ScopedIdentifier && part.Kind() != rust.MacroInvocation
	}
	n.Walk(visit)
	return inScope
}

// borrowed lists the statements of the file's functions, and the calls of its helpers. What one method forgets, another often does.
func (w *workshop) borrowed() (statements []*rust.Node) {
	for _, item := range w.Items {
		if !item.IsFunction() || item.IsTest() || item.Owner != w.item.Owner {
			continue
		}
		for _, s := range syntax.Sites(item.Node) {
			if s.Node.Kind() == rust.ExpressionStatement && weight(s.Node) <= heaviestStatement && w.isInScope(s.Node) && s.Node.Child(0).Kind() != rust.MacroInvocation {
				statements = append(statements, s.Node)
			}
		}
		params := item.Node.Field(rust.RoleParameters).Children()
		if item == w.item || len(params) == 0 || params[0].Kind() != rust.SelfParameter {
			continue
		}
		for _, call := range w.callsOf(item) {
			if item.Node.Field(rust.RoleReturnType) != nil {
				call = syntax.Fill("_0?", call)
			}
			statements = append(statements, rust.NewStatement(call))
		}
	}
	return statements
}

// inverses lists what would undo each of the item's own writes.
func (w *workshop) inverses() (statements []*rust.Node) {
	add := func(template string, nodes ...*rust.Node) {
		statements = append(statements, syntax.Statement(template, nodes...))
	}
	for _, s := range w.values {
		n := s.Node
		receiver, first := n.Child(0).Child(0), n.Last().Child(0)
		switch method := syntax.MethodOf(n); {
		case n.Operator() == "+=":
			add("_0 -= _1", n.Children()...)
		case n.Operator() == "-=":
			add("_0 += _1", n.Children()...)
		case strings.HasPrefix(method, "push"):
			add("_0._1()", receiver, syntax.FieldName(strings.Replace(method, "push", "pop", 1)))
		case method == "insert" && first != nil:
			add("_0.remove(&_1)", receiver, first)
		case method == "remove" && first.Kind() == rust.ReferenceExpression:
			add("_0.insert(_1)", receiver, first.Last())
			for _, v := range w.variables() {
				add("_0.insert(_1, _2)", receiver, first.Last(), v.Node)
			}
		case strings.HasPrefix(method, "pop"):
			for _, v := range w.variables() {
				add("_0._1(_2)", receiver, syntax.FieldName(strings.Replace(method, "pop", "push", 1)), v.Node)
			}
		}
	}
	return statements
}

// assignments lists the plainest writes to each field.
func (w *workshop) assignments() (statements []*rust.Node) {
	add := func(template string, nodes ...*rust.Node) {
		statements = append(statements, syntax.Statement(template, nodes...))
	}
	for _, field := range w.places() {
		for _, value := range slices.Concat(w.constantsOf(field.Type), w.variables(), w.places()) {
			if fits := value.Type == nil || field.Type.Equal(value.Type); fits && !value.Node.Equal(field.Node) {
				if add("_0 = _1", field.Node, value.Node); field.Type.IsNumber() && value.Node.Text() != "0" {
					add("_0 += _1", field.Node, value.Node)
					add("_0 -= _1", field.Node, value.Node)
				}
			}
		}
		if field.Type.IsCollection() {
			add("_0.clear()", field.Node)
			for _, v := range w.variables() {
				for _, template := range []string{"_0.remove(&_1)", "_0.insert(_1)", "_0.push(_1)", "_0.push_back(_1)", "_0.retain(|&other| other != _1)"} {
					add(template, field.Node, v.Node)
				}
				for _, value := range w.sums() {
					if field.Type.Is("HashMap", "BTreeMap") {
						add("_0.insert(_1, _2)", field.Node, v.Node, value)
					}
				}
			}
		}
	}
	return statements
}

// sums lists the variables, and the sum and the difference of each two that may be numbers.
func (w *workshop) sums() (values []*rust.Node) {
	variables := w.variables()
	for i, a := range variables {
		values = append(values, a.Node)
		for j, b := range variables {
			if i != j && classify(a) != other && classify(b) != other && (classify(a) == number || classify(b) == number) {
				if values = append(values, rust.NewBinary(a.Node, "-", b.Node)); i < j {
					values = append(values, rust.NewBinary(a.Node, "+", b.Node))
				}
			}
		}
	}
	return values
}

// readEarlier has a statement use what a field held before one of those above it.
func (w *workshop) readEarlier(b syntax.Site, i int) {
	for _, s := range w.values {
		if !isWithin(s.Path, b.Path.To(i)) || !syntax.IsOwnField(s.Node) && syntax.MethodOf(s.Node) == "" || isTarget(s) {
			continue
		}
		name := "earlier"
		if syntax.IsOwnField(s.Node) {
			name = "old_" + s.Node.Last().Text()
		}
		let := syntax.Fill("{ let _0 = _1; }", syntax.Identifier(name), s.Node).Child(0)
		edited := w.node.Replace(s.Path, syntax.Identifier(name))
		for at := i - 1; at >= 0 && !w.item.Mentions[name]; at-- {
			w.offer(edited.Replace(b.Path, edited.At(b.Path).Splice(at, at, let)), "read a value earlier", s.Node, 6+weight(s.Node))
		}
	}
}

// checkBeforeWriting moves a guard above the assignment before it, and has it look at the value to be written.
func (w *workshop) checkBeforeWriting(b syntax.Site, i int) {
	write, guard := syntax.ExpressionOf(b.Node.Child(i-1)), b.Node.Child(i)
	value := write.Last()
	if write.Kind() == rust.CompoundAssignmentExpr {
		value = rust.NewBinary(write.Child(0), strings.TrimSuffix(write.Operator(), "="), value)
	} else if write.Kind() != rust.AssignmentExpression {
		return
	}
	if syntax.Jumps(guard) && guard.Kind() == rust.ExpressionStatement {
		earlier := guard.Rewrite(func(n *rust.Node) *rust.Node {
			if n.Equal(write.Child(0)) {
				return value
			}
			return nil
		})
		w.offer(w.node.Replace(b.Path, b.Node.Splice(i-1, i+1, earlier, b.Node.Child(i-1))), "checked before writing", guard, weight(value))
	}
}

// initialise gives a field of a machine that starts from Default the spec's initial value.
func (w *workshop) initialise() {
	for _, s := range w.values {
		whole := s.Node
		if whole.Child(0).Name() == "default" && s.Parent.Kind() != rust.BaseFieldInitializer {
			whole = syntax.Fill("Self { .._0 }", whole)
		}
		for i, field := range w.Vocabulary.Fields {
			if w.Action == nil && whole.Kind() == rust.StructExpression && whole.Last().Find(rust.BaseFieldInitializer) != nil && w.Fields[i] != "" {
				w.replace(s, "gave a field its initial value", 2, whole.WithChild(1, whole.Last().Splice(0, 0, syntax.NewInitializer(w.Fields[i], field.Initial))))
			}
		}
	}
}
