package emit

import (
	"maps"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// statements writes a block, up to the first statement that never falls through.
func (f *function) statements(body []ir.Stmt) []string {
	defer f.scoped()()
	defer func() { f.passed = nil }() // they may speak of this block's locals, or hold only in it
	var lines []string
	for i, stmt := range body {
		lines = append(lines, f.statement(stmt)...)
		if ir.Returns(body[i : i+1]) {
			break
		}
	}
	return lines
}

func (f *function) statement(stmt ir.Stmt) []string {
	var lines []string
	f.noteGuards(stmt)
	switch s := stmt.(type) {
	case *ir.Require:
		return []string{f.guard(s.Cond)}
	case *ir.If:
		return []string{f.branch(s)}
	case *ir.Return:
		return []string{f.success(s.Value)}
	case *ir.Let:
		if at := (site{let: s, name: s.Name}); !f.isUnused(at) || s.Value.CanBeUndefined() {
			lines = []string{f.let(at, s.Value)}
		}
	case *ir.Assign:
		lines = f.assign(s)
	case *ir.For:
		lines = []string{f.loop(s)}
	case *ir.Emit:
		// Nothing is logged, but a step whose payload is undefined must not succeed.
		for _, payload := range s.Values {
			if payload.CanBeUndefined() {
				lines = append(lines, "let _payload = "+kept(f.operand(payload), payload.Type).text+";")
			}
		}
	case *ir.Invoke:
		lines = []string{f.invoke(s)}
	case *ir.Unmodelled:
		f.fail(s.Note.Pos, "pseudo-code has no Rust form: "+s.Note.Message)
	}
	return lines
}

func (f *function) guard(cond *ir.Expr) string {
	refusal := f.refusal(`"` + f.complaint(cond) + `"`)
	if cond.Op == ir.OpConst && !cond.Value.Bool() {
		return strings.Join(refusal, "\n")
	}
	return "if " + f.negated(cond).at(rust.Disjoining) + " " + braces(refusal)
}

// complaint is the message of a failed guard, after the first variable in it.
func (f *function) complaint(cond *ir.Expr) string {
	for e := range cond.All() {
		if e.Op == ir.OpState || e.Op == ir.OpLocal && f.lookUp(e.Name) != nil {
			return "guard on " + ir.SnakeCase(e.Name)
		}
	}
	return "guard"
}

// refusal undoes the writes so far and returns an error.
func (f *function) refusal(payload string) []string {
	if f.inConstructor() {
		return []string{`panic!("{}", ` + payload + ");"}
	}
	var lines []string
	for _, i := range slices.Sorted(maps.Keys(f.written)) {
		if f.saved[i] == "" {
			f.saved[i] = f.names.fresh("saved_" + rust.Unraw(f.fields[i]))
		}
		lines = append(lines, f.field(i).text+" = "+f.saved[i]+";")
	}
	return append(lines, "return Err("+payload+");")
}

func (f *function) success(result *ir.Expr) string {
	switch {
	case f.inConstructor():
		return "return " + f.self + ";"
	case result == nil:
		return "return Ok(());"
	default:
		return "return Ok(" + f.value(result).text + ");"
	}
}

func (f *function) branch(s *ir.If) string {
	text := "if " + f.expr(s.Cond).at(rust.Disjoining) + " "
	before, after := f.written, maps.Clone(f.written)
	arm := func(body []ir.Stmt) []string {
		f.written = maps.Clone(before)
		lines := f.statements(body)
		if !ir.Returns(body) {
			maps.Copy(after, f.written)
		}
		return lines
	}
	text += braces(arm(s.Then))
	switch otherwise := arm(s.Else); {
	case len(otherwise) == 1 && isIf(s.Else[0]):
		text += " else " + otherwise[0]
	case len(otherwise) > 0:
		text += " else " + braces(otherwise)
	}
	f.written = after
	return text
}

func isIf(stmt ir.Stmt) bool {
	_, ok := stmt.(*ir.If)
	return ok
}

func (f *function) loop(s *ir.For) string {
	defer f.scoped()()
	over := f.iterate(s.Over, f.disturbs(s.Body, s.Over))
	f.noteWrites(s.Body) // a refusal in one round comes after the writes of the round before
	at := site{expr: s.Over, name: s.Name}
	var opening []string
	pattern := f.element(at, s.Over.Type.Elem, over.borrows)
	if f.expected[at].assigned {
		element := &ir.Expr{Op: ir.OpLocal, Type: s.Over.Type.Elem, Name: s.Name}
		opening = []string{f.let(at, element)}
	}
	return "for " + pattern + " in " + over.text + " " + braces(append(opening, f.statements(s.Body)...))
}

// disturbs reports whether a loop's body changes what the loop would borrow.
func (f *function) disturbs(body []ir.Stmt, over *ir.Expr) bool {
	for stmt := range ir.Statements(body) {
		switch s := stmt.(type) {
		case *ir.Assign:
			if mentions(over, s.Target.Root()) {
				return true
			}
		case *ir.Invoke:
			return true
		}
	}
	return false
}

func mentions(e, variable *ir.Expr) bool {
	return e.Contains(func(part *ir.Expr) bool { return part.Op == variable.Op && part.Name == variable.Name })
}

func (f *function) noteWrites(body []ir.Stmt) {
	for _, stmt := range f.reach(body) {
		if assign, ok := stmt.(*ir.Assign); ok && assign.Target.Root().Op == ir.OpState {
			if at := ir.IndexOf(f.speck.State, assign.Target.Root().Name); at >= 0 {
				f.written[at] = true
			}
		}
	}
}

// invoke calls another action, which undoes its own writes if it is refused.
func (f *function) invoke(s *ir.Invoke) string {
	callee, args := f.speck.Action(s.Action), f.values(s.Args)
	name, timed := Identifier(callee.Name), f.readsClock(callee)
	if timed {
		args = append(args, f.now().text)
	}
	if timed || callee.Role != ir.RoleMethod {
		if name = f.helperName(callee); !slices.Contains(f.helpers, callee) {
			f.helpers = append(f.helpers, callee)
		}
	}
	call := atom(f.self).call(name, args...).text
	defer f.noteWrites(callee.Body)
	if !f.inConstructor() && len(f.written) == 0 {
		return call + "?;"
	}
	refused := f.names.of(temporaryMark, "refused")
	return "if let Err(" + refused + ") = " + call + " " + braces(f.refusal(refused))
}
