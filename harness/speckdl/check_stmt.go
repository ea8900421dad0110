package speckdl

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/harness/ir"
)

func (c *checker) statements(body []*statement) []ir.Stmt {
	var stmts []ir.Stmt
	for _, s := range body {
		outer := c.hasEffect
		c.hasEffect = false
		stmt := c.statement(s)
		if _, unmodelled := stmt.(*ir.Unmodelled); c.hasEffect && !unmodelled {
			stmts = append(stmts, c.unmodelled(s.pos, "a call within an expression that may change the state"))
		}
		if c.hasEffect = outer; stmt != nil {
			stmts = append(stmts, stmt)
		}
	}
	return stmts
}

func (c *checker) block(body []*statement) []ir.Stmt {
	defer c.scope.block()()
	c.blocks++
	defer func() { c.blocks-- }()
	return c.statements(body)
}

// statement gives nil for a postcondition, which is put aside.
func (c *checker) statement(s *statement) ir.Stmt {
	switch s.kind {
	case statementRequire:
		return &ir.Require{Cond: c.condition(s.value)}
	case statementPostcondition:
		p := promise{s, len(c.scope.stack)}
		if c.blocks > 0 {
			p = promise{statement: &statement{value: newNode(nodePseudo, s.pos, "a postcondition within a branch or a loop"), pos: s.pos}}
		}
		c.promised = append(c.promised, p)
		return nil
	case statementLet:
		l, value := c.let(s.name, s.typ, s.value, s.pos)
		return &ir.Let{Name: l.name, Value: value}
	case statementAssign:
		return c.assign(s)
	case statementIf:
		return &ir.If{Cond: c.condition(s.value), Then: c.block(s.body), Else: c.block(s.otherwise)}
	case statementFor:
		defer c.scope.block()()
		over, variable := c.domain(s.name, s.value, c.view)
		body := c.block(s.body)
		if variable.reassigned {
			c.warn(s.pos, "%s is a copy of each element, so changing it leaves the collection as it is", s.name)
		}
		return &ir.For{Name: variable.name, Over: over, Body: body, Pos: s.pos}
	case statementReturn:
		r := &ir.Return{}
		if s.value != nil {
			r.Value = c.members(s.value)
			checkTypeSize(r.Value.Type, s.pos)
		}
		c.returns = append(c.returns, r)
		return r
	case statementEmit:
		return c.emit(s)
	case statementCall:
		return c.callStatement(s)
	case statementPseudo:
	}
	return c.unmodelled(s.pos, "%s", s.name)
}

func (c *checker) unmodelled(pos ir.Pos, format string, args ...any) ir.Stmt {
	return unmodelledFor(c.pseudo(pos, format, args...))
}

func unmodelledFor(unknown *ir.Expr) ir.Stmt {
	return &ir.Unmodelled{Note: ir.Note{Pos: unknown.Pos, Message: unknown.Name}}
}

// condition types an expression that must be a Bool.
func (c *checker) condition(n *node) *ir.Expr {
	e := c.expr(n)
	if n.kind == nodeString {
		e = c.pseudo(n.pos, "the sentence %q", excerpt(n.text))
	}
	if isPlain(e.Type) && e.Type.Kind != ir.KindBool && !hasPseudoCode(e) {
		c.reject(n.pos, "expected a Bool condition, found a value of type %s", e.Type)
	}
	return c.convert(e, ir.Bool)
}

// isPlain reports whether a type is so simple that a mismatch with it is a slip and not pseudo-code.
func isPlain(t *ir.Type) bool {
	return t.IsNumber() || t.Kind == ir.KindBool || t.Kind == ir.KindString || t.Kind == ir.KindEnum
}

func hasPseudoCode(e *ir.Expr) bool {
	return e.Contains(func(part *ir.Expr) bool { return part.Op == ir.OpUnknown })
}

// store converts the value of a variable whose type is written down.
func (c *checker) store(value *ir.Expr, t *ir.Type) *ir.Expr {
	stored := c.convert(value, t)
	from := value.Type
	// Specs do mix names with strings, and compute fractions of whole numbers.
	forgivable := from.Kind == ir.KindEnum && t.Kind == ir.KindString || from.Kind == ir.KindString && t.Kind == ir.KindEnum ||
		from.Kind == ir.KindReal && t.IsInteger() && value.Op != ir.OpConst
	if stored.Op == ir.OpUnknown && isPlain(from) && isPlain(t) && !forgivable && !hasPseudoCode(value) {
		c.reject(value.Pos, "expected a value of type %s, found one of type %s", t, from)
	}
	if c.setting == inInit && stored.Op == ir.OpConvert && value.Op == ir.OpConst {
		c.reject(value.Pos, "expected a number that fits the type %s", t)
	}
	return stored
}

// place types the target of an assignment. It gives pseudo-code for what is no place.
func (c *checker) place(n *node) *ir.Expr {
	target := c.expr(n)
	root := target
	for root.Op == ir.OpField || root.Op == ir.OpIndex || root.Op == ir.OpUnwrap {
		root = root.Args[0]
	}
	written := n
	for written.kind == nodeField || written.kind == nodeIndex {
		written = written.args[0]
	}
	switch {
	case root.Op == ir.OpLocal:
		c.scope.visible[written.text].reassigned = true
	case root.Op == ir.OpState && ir.IndexOf(c.free, root.Name) >= 0:
		return c.pseudo(n.pos, "an assignment to the input or output %s", root.Name)
	case root.Op == ir.OpUnknown:
		c.rejectMisspelt(written)
		return root
	case written.kind == nodeNumber || written.kind == nodeBinary || written.kind == nodeUnary:
		c.reject(n.pos, "expected a variable, a field or an element to assign to")
		fallthrough
	case root.Op != ir.OpState:
		return c.pseudo(n.pos, "an assignment to something that is not a variable")
	}
	return target
}

func (c *checker) rejectMisspelt(n *node) {
	if n.kind != nodeName || c.scope.visible[n.text] != nil || c.variables[n.text] != nil {
		return
	}
	c.spend(len(c.state))
	if i := slices.IndexFunc(c.state, func(v ir.Var) bool { return misspells(n.text, v.Name) }); i >= 0 {
		c.reject(n.pos, "expected a variable such as %s, found %s, which is declared nowhere", c.state[i].Name, n.text)
	}
}

func (c *checker) assign(s *statement) ir.Stmt {
	if l := c.scope.visible[s.target.text]; s.target.kind == nodeName && l != nil && l.pseudo != nil {
		return &ir.Assign{Target: named(ir.OpLocal, l.name, l.typ, s.pos), Value: c.convert(c.expr(s.value), l.typ)}
	}
	target, value := c.place(s.target), c.expr(s.value)
	if target.Op == ir.OpUnknown {
		return unmodelledFor(target)
	}
	if isMapEntry(target) && isNullLiteral(value) && target.Type.Kind != ir.KindOption {
		return removal(target.Args[0], target.Args[1])
	}
	c.absorb(target, value.Type)
	if target.Op == ir.OpState || target.Op == ir.OpLocal {
		return &ir.Assign{Target: target, Value: c.store(value, target.Type)}
	}
	return &ir.Assign{Target: target, Value: c.convert(value, target.Type)}
}

func isMapEntry(e *ir.Expr) bool { return e.Op == ir.OpIndex && e.Args[0].Type.Kind == ir.KindMap }

// removal takes an element from a set, or a key from a map.
func removal(collection, key *ir.Expr) ir.Stmt {
	keys := apply(ir.OpSet, ir.SetOf(keyType(collection.Type)), key.Pos, key)
	return &ir.Assign{Target: collection, Value: apply(ir.OpDiff, collection.Type, collection.Pos, collection, keys)}
}

// keyType is the type of what may be in a collection.
func keyType(t *ir.Type) *ir.Type {
	if t.Kind == ir.KindMap {
		return t.Key
	}
	return t.Elem
}

func (c *checker) callStatement(s *statement) ir.Stmt {
	call := s.value
	if callee, args := c.callee(call); callee != nil {
		params := c.params[callee]
		switch {
		case c.recursive[s]:
			return c.unmodelled(s.pos, "a recursive call of %s", callee.name)
		case len(args) != len(params):
			return c.unmodelled(s.pos, "a call of %s with %d arguments for its %d parameters", callee.name, len(args), len(params))
		}
		invoke := &ir.Invoke{Action: callee.name}
		for i, arg := range args {
			invoke.Args = append(invoke.Args, c.convert(c.expr(arg), params[i].Type))
		}
		return invoke
	}
	if description, ok := printedPseudoCode(call); ok {
		return c.unmodelled(s.pos, "%s", description)
	}
	if call.method && len(call.args) == 2 && slices.Contains([]string{"remove", "delete", "add", "push"}, call.text) {
		target, item := unwrapped(c.place(call.args[0])), c.expr(call.args[1])
		adds := call.text == "add" || call.text == "push"
		switch kind := target.Type.Kind; {
		case target.Op == ir.OpUnknown:
			return unmodelledFor(target)
		case !adds && (kind == ir.KindSet || kind == ir.KindMap):
			return removal(target, c.convert(item, keyType(target.Type)))
		case adds && kind == ir.KindSet:
			return &ir.Assign{Target: target, Value: c.convert(c.union(s.pos, target, singleton(ir.OpSet, item)), target.Type)}
		case adds && kind == ir.KindList:
			return &ir.Assign{Target: target, Value: c.convert(c.concat(s.pos, target, singleton(ir.OpList, item)), target.Type)}
		}
	}
	return c.unmodelled(s.pos, "the statement %s(...)", call.text)
}

func (c *checker) emit(s *statement) ir.Stmt {
	emit := &ir.Emit{Event: s.name}
	declared := c.decl.events[s.name]
	c.spend(len(declared))
	for i, arg := range s.value.args {
		name := "value" + strconv.Itoa(i+1)
		if s.value.kind == nodeRecord && s.value.names[i] != spread {
			name = s.value.names[i]
		} else if s.value.kind == nodeCall && i < len(declared) {
			name = declared[i].name
		}
		value := c.expr(arg)
		var fitted *ir.Expr
		if at := slices.IndexFunc(declared, func(f field) bool { return f.name == name }); at >= 0 {
			fitted = c.fit(value, c.types.resolve(declared[at].typ, name))
		}
		if fitted == nil { // nothing reads the log, so a payload that does not fit its event is left as it is
			fitted = c.settled(value)
		}
		emit.Fields, emit.Values = append(emit.Fields, name), append(emit.Values, fitted)
	}
	return emit
}

// settled gives a value that has no context its default type.
func (c *checker) settled(e *ir.Expr) *ir.Expr { return cmp.Or(c.fit(e, settle(e.Type)), e) }

// pseudoFunction is how the printer writes pseudo-code, with its description as the argument.
const pseudoFunction = "pseudocode"

func printedPseudoCode(call *node) (description string, ok bool) {
	if call.text != pseudoFunction || len(call.args) != 1 || call.args[0].kind != nodeString {
		return "", false
	}
	return printable(call.args[0].text), true
}

func pseudoCode(description string) string {
	return fmt.Sprintf("%s(%s)", pseudoFunction, quote(description))
}
