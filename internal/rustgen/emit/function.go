package emit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// function is one Rust function in the writing.
type function struct {
	*module
	action *ir.Action
	self   string // the machine's name here
	names  *namer
	scope  []*local // innermost last

	// uses says what becomes of each local. A declaration needs to know, so a
	// function is written again until expected, from the draft before, agrees.
	uses, expected map[site]usage

	written  map[int]bool // the state variables that may have changed so far
	saved    []string     // the copy of each state variable that a late refusal puts back, or ""
	clock    string       // the local that holds now(), or ""
	suffixed bool         // whether literals must show their type
	foldable bool         // whether rustc might see at compile time that an operation panics

	passed  []*ir.Expr // the conditions of earlier guards that still hold
	guarded *ir.Expr   // the value of the assignment in hand, if those keep it in range

	initial []string // in the constructor: the struct literal's values
	text    string
	fault   error
}

// site identifies the declaration of a local across drafts.
type site struct {
	let  *ir.Let
	expr *ir.Expr
	name string
}

type usage struct{ read, assigned bool }

type local struct {
	site     site
	code     code
	constant bool // bound to a value that is known at compile time
}

// write drafts a function until its declarations fit its body, and adds it to the module.
func (m *module) write(action *ir.Action, draft func(*function) string) {
	var expected map[site]usage
	for {
		f := &function{
			module: m, action: action, self: "self",
			names: newNamer(slices.Collect(maps.Keys(m.types.names.taken))...),
			uses:  map[site]usage{}, expected: expected,
			written: map[int]bool{}, saved: make([]string, len(m.fields)),
		}
		if f.text = draft(f); f.foldable {
			f.text = "#[allow(arithmetic_overflow, unconditional_panic)]\n" + f.text
		}
		if expected != nil && maps.Equal(f.uses, expected) {
			m.functions = append(m.functions, f)
			return
		}
		expected = f.uses
	}
}

// fail notes the first thing that has no Rust form, and gives a placeholder for it.
func (f *function) fail(at ir.Pos, message string) code {
	f.fault = cmp.Or[error](f.fault, &Error{ir.Note{Pos: at, Message: message}})
	return atom("()")
}

func (f *function) isUnused(at site) bool { return f.expected != nil && f.expected[at] == usage{} }

// declare brings a local into scope and gives its pattern.
func (f *function) declare(at site) (*local, string) {
	wanted := Identifier(at.name)
	if suggestion, made := strings.CutPrefix(at.name, temporaryMark); made {
		wanted = suggestion
	}
	name := f.names.of(at.name, wanted)
	if f.isUnused(at) {
		name = "_" + rust.Unraw(name)
	}
	declared := &local{site: at, code: place(name)}
	f.scope = append(f.scope, declared)
	if f.expected[at].assigned {
		return declared, "mut " + name
	}
	return declared, name
}

// temporaryMark opens the names of the emitter's own locals, as no name in a spec can.
const temporaryMark = "#"

// temporary binds a value to a new local, giving the let and an expression that reads it.
func (f *function) temporary(wanted string, value *ir.Expr) (string, *ir.Expr) {
	name := f.names.fresh(wanted)
	delete(f.names.taken, name) // declare takes it
	at := site{name: temporaryMark + name}
	return f.let(at, value), &ir.Expr{Op: ir.OpLocal, Type: value.Type, Name: at.name}
}

func (f *function) let(at site, value *ir.Expr) string {
	text, constant := f.value(value).text, f.isConstant(value)
	declared, pattern := f.declare(at)
	declared.constant = constant
	return "let " + pattern + ": " + f.types.spell(value.Type) + " = " + text + ";"
}

func (f *function) lookUp(name string) *local {
	for _, candidate := range slices.Backward(f.scope) {
		if candidate.site.name == name {
			return candidate
		}
	}
	return nil
}

// scoped gives a function that ends the scope which begins here.
func (f *function) scoped() func() {
	depth := len(f.scope)
	return func() { f.scope = f.scope[:depth] }
}

func (f *function) now() code {
	if f.clock == "" {
		f.clock = f.names.fresh("now")
	}
	return place(f.clock)
}

func (f *function) method() string { return "pub " + f.definition(Identifier(f.action.Name), false) }

// helper is an invoked action. It is told the time, which is read once in a call.
func (f *function) helper() string {
	return f.definition(f.helperName(f.action), f.readsClock(f.action))
}

func (m *module) helperName(action *ir.Action) string {
	if action.Role == ir.RoleMethod {
		return m.methods.of(action.Name, ir.SnakeCase(action.Name)+"_at")
	}
	return m.methods.of(action.Name, Identifier(action.Name))
}

const refusalType = "&'static str"

func (f *function) definition(name string, takesClock bool) string {
	params := []string{"&mut self"}
	for _, param := range f.action.Params {
		_, pattern := f.declare(site{name: param.Name})
		params = append(params, pattern+": "+f.types.spell(param.Type))
	}
	if takesClock {
		params = append(params, f.now().text+": u64")
	}
	body := f.body(f.action.Body)
	var opening []string
	if !takesClock {
		opening = f.clockReading()
	}
	for i, copied := range f.saved {
		if variable := f.speck.State[i]; copied != "" {
			opening = append(opening, "let "+copied+" = "+kept(f.field(i), variable.Type).text+";")
		}
	}
	return "fn " + name + "(" + strings.Join(params, ", ") + ") -> Result<" + f.types.spell(f.action.Result) +
		", " + refusalType + "> " + braces(append(opening, body...))
}

func (f *function) clockReading() []string {
	if f.clock == "" {
		return nil
	}
	return []string{"let " + f.clock + " = " + f.callSupport(clockFunction).text + ";"}
}

// body writes the outermost block, which ends in an expression.
func (f *function) body(body []ir.Stmt) []string {
	lines := f.statements(body)
	if !ir.Returns(body) {
		return append(lines, "Ok(())")
	}
	if last := len(lines) - 1; last >= 0 && strings.HasPrefix(lines[last], "return ") {
		lines[last] = strings.TrimSuffix(strings.TrimPrefix(lines[last], "return "), ";")
	}
	return lines
}

func braces(lines []string) string { return "{\n" + strings.Join(lines, "\n") + "\n}" }

func (f *function) field(index int) code { return place(f.self + "." + f.fields[index]) }

// constructor puts as much of init as it can into the struct literal.
func (f *function) constructor() string {
	f.self = f.names.fresh("machine")
	f.initial = make([]string, len(f.fields))
	var lines []string
	rest := f.action.Body
	for ; len(rest) > 0 && f.precedesLiteral(rest[0]); rest = rest[1:] {
		if assign, ok := rest[0].(*ir.Assign); ok {
			f.initial[ir.IndexOf(f.speck.State, assign.Target.Name)] = f.value(assign.Value).text
		} else {
			lines = append(lines, f.statement(rest[0])...)
		}
	}
	for i, variable := range f.speck.State {
		if f.initial[i] == "" {
			f.initial[i] = f.literal(variable.Type, variable.Type.Zero(ir.FloatReals)).text
		}
	}
	literal := structLiteral("Self", f.fields, f.initial).text
	if len(rest) == 0 {
		lines = append(lines, literal)
	} else {
		lines = slices.Concat(lines, []string{"let mut " + f.self + " = " + literal + ";"}, f.statements(rest), []string{f.self})
	}
	return "pub fn new() -> Self " + braces(append(f.clockReading(), lines...))
}

func (f *function) precedesLiteral(stmt ir.Stmt) bool {
	readsState := func(e *ir.Expr) bool { return e.Op == ir.OpState }
	switch s := stmt.(type) {
	case *ir.Let:
		return f.lookUp(s.Name) == nil && !s.Value.Contains(readsState)
	case *ir.Assign:
		at := ir.IndexOf(f.speck.State, s.Target.Name)
		return s.Target.Op == ir.OpState && at >= 0 && f.initial[at] == "" && !s.Value.Contains(readsState)
	default:
		return false
	}
}

func (f *function) inConstructor() bool { return f.self != "self" }
