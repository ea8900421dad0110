package speckdl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// Print writes specks as SpeckDL, from which [Parse] gives them back, positions
// and warnings aside. Types that were inferred are declared, and pseudo-code is
// written pseudocode("what it was").
func Print(specks ...*ir.Speck) string {
	var out strings.Builder
	for i, speck := range specks {
		if i > 0 {
			out.WriteByte('\n')
		}
		p := printer{out: &out, speck: speck}
		p.block("speck "+speck.Name, p.members)
	}
	return out.String()
}

type printer struct {
	out    *strings.Builder
	speck  *ir.Speck
	indent int
	fresh  bool            // nothing stands in the current block yet
	uses   map[string]int  // how many state variables and variants have each name
	locals map[string]bool // of the current member
	primed bool            // state variables are those after the step
}

func (p *printer) line(format string, args ...any) {
	p.out.WriteString(strings.Repeat("    ", p.indent))
	fmt.Fprintf(p.out, format+"\n", args...)
	p.fresh = false
}

func (p *printer) indented(heading string, body func()) {
	p.line("%s {", heading)
	p.indent++
	p.fresh = true
	body()
	p.indent--
}

func (p *printer) block(heading string, body func()) {
	p.indented(heading, body)
	p.line("}")
}

// paragraph starts a member.
func (p *printer) paragraph() {
	if !p.fresh {
		p.out.WriteByte('\n')
	}
	p.locals = map[string]bool{}
}

func (p *printer) members() {
	p.uses = map[string]int{}
	for _, v := range slices.Concat(p.speck.State, p.speck.Free) {
		p.uses[v.Name]++
	}
	for _, t := range p.speck.Types {
		p.typeDecl(t)
	}
	p.variables("state", p.speck.State)
	p.variables("input:", p.speck.Free)
	p.events()
	if len(p.speck.Init) > 0 {
		p.paragraph()
		p.block("init", func() { p.statements(p.speck.Init) })
	}
	for _, property := range p.speck.Properties {
		p.property(property)
	}
	var steps []string
	for _, action := range p.speck.Actions {
		if action.Role == ir.RoleEnvironment {
			p.transition(action)
		} else {
			p.action(action)
		}
		if action.Role != ir.RoleUnlisted {
			steps = append(steps, action.Name)
		}
	}
	if len(steps) < len(p.speck.Actions) {
		p.paragraph()
		p.line("next: %s", strings.Join(steps, " | "))
	}
}

func (p *printer) typeDecl(t *ir.Type) {
	switch t.Kind { //nolint:exhaustive // only opaque types are declared besides
	case ir.KindRecord:
		p.variables("interface "+t.Name, t.Fields)
	case ir.KindEnum:
		p.paragraph()
		p.line("interface %s { %s }", t.Name, strings.Join(t.Variants, ", "))
		for _, name := range t.Variants {
			p.uses[name]++
		}
	default:
		p.paragraph()
		p.line("type %s", t.Name)
	}
}

func (p *printer) variables(heading string, vars []ir.Var) {
	if len(vars) == 0 {
		return
	}
	p.paragraph()
	p.block(heading, func() {
		for _, v := range vars {
			p.line("%s: %s", v.Name, v.Type)
		}
	})
}

// events declares those fields of events whose values would not show their types.
func (p *printer) events() {
	var names []string
	fields := map[string][]ir.Var{}
	for _, action := range p.speck.Actions {
		for s := range ir.Statements(action.Body) {
			emit, ok := s.(*ir.Emit)
			for i := 0; ok && i < len(emit.Values); i++ {
				value, known := emit.Values[i], fields[emit.Event]
				isDefault := value.Op == ir.OpConst && value.Type.Kind == ir.KindInt
				if !showsType(value) && !isDefault && ir.IndexOf(known, emit.Fields[i]) < 0 {
					if known == nil {
						names = append(names, emit.Event)
					}
					fields[emit.Event] = append(known, ir.Var{Name: emit.Fields[i], Type: value.Type})
				}
			}
		}
	}
	for _, name := range names {
		p.variables("event "+name, fields[name])
	}
}

func (p *printer) property(property ir.Property) {
	p.paragraph()
	p.primed = property.Kind == ir.StepProperty
	formula := p.expr(property.Cond)
	p.primed = false
	keyword, name := "invariant", property.Name
	switch property.Kind { //nolint:exhaustive // the other properties of a speck are written as invariants
	case ir.Constraint:
		keyword = "constraint"
	case ir.Eventually:
		keyword, formula = "verify", "eventually("+formula+")"
	}
	if !isIdentifier(name) {
		name = quote(name)
	}
	p.block(keyword+" "+name, func() { p.line("%s", formula) })
}

func (p *printer) action(action *ir.Action) {
	p.paragraph()
	heading := "action " + action.Name
	if len(action.Params) > 0 {
		var params []string
		for _, param := range action.Params {
			p.locals[param.Name] = true
			params = append(params, param.Name+": "+param.Type.String())
		}
		heading += "(" + strings.Join(params, ", ") + ")"
	}
	shown := action.Result.Kind == ir.KindUnit
	for s := range ir.Statements(action.Body) {
		r, ok := s.(*ir.Return)
		shown = shown || ok && showsType(r.Value)
	}
	if !shown {
		heading += ": " + action.Result.String()
	}
	p.block(heading, func() {
		p.statements(action.Body)
		for _, property := range action.Postconditions {
			p.line("postcondition: %s", p.expr(property.Cond))
		}
	})
}

// transition writes a step of the environment as the await that it came from.
func (p *printer) transition(action *ir.Action) {
	guard, effect := action.Body[0].(*ir.Require), action.Body[1].(*ir.Assign)
	name := strings.TrimPrefix(action.Name, signalPrefix)
	cut := len(name) - 2 // signal and outcome can be parted anywhere that leaves two names
	for cut > 0 && (name[cut] != '_' || isDigit(name[cut+1]) || name[cut+1] == '-') {
		cut--
	}
	p.paragraph()
	p.block("agent", func() {
		p.line("stages %s { From = %s, To = %s }", effect.Target.Name, p.expr(guard.Cond.Args[1]), p.expr(effect.Value))
		p.block("await From", func() {
			p.line("signal %s", name[:cut])
			p.line("on %s -> To", name[cut+1:])
		})
	})
}

func (p *printer) statements(body []ir.Stmt) {
	for _, s := range body {
		p.statement(s)
	}
}

func (p *printer) statement(s ir.Stmt) {
	switch s := s.(type) {
	case *ir.Require:
		p.line("require %s", p.expr(s.Cond))
	case *ir.Let:
		p.line("%s", p.binding(s.Name, s.Value))
	case *ir.Assign:
		p.line("%s := %s", p.expr(s.Target), p.expr(s.Value))
	case *ir.If:
		p.conditional("if ", s)
		p.line("}")
	case *ir.For:
		heading := "for " + s.Name + " in " + p.heading(s.Over)
		p.locals[s.Name] = true
		p.block(heading, func() { p.statements(s.Body) })
	case *ir.Return:
		if s.Value == nil {
			p.line("return")
		} else {
			p.line("return %s", p.expr(s.Value))
		}
	case *ir.Emit:
		p.line("emit %s %s", s.Event, p.fields(s.Fields, s.Values))
	case *ir.Invoke:
		p.line("this.%s", p.call(s.Action, s.Args...))
	case *ir.Unmodelled:
		p.line("%s", pseudoCode(s.Note.Message))
	}
}

// conditional leaves its last brace open.
func (p *printer) conditional(keyword string, s *ir.If) {
	p.indented(keyword+p.heading(s.Cond), func() { p.statements(s.Then) })
	if len(s.Else) == 0 {
		return
	}
	if next, ok := s.Else[0].(*ir.If); ok && len(s.Else) == 1 {
		p.conditional("} else if ", next)
	} else {
		p.indented("} else", func() { p.statements(s.Else) })
	}
}

func (p *printer) binding(name string, value *ir.Expr) string {
	text := p.expr(value)
	p.locals[name] = true
	if showsType(value) || value.Type.Name == untyped {
		return "let " + name + " := " + text
	}
	return "let " + name + ": " + value.Type.String() + " = " + text
}

// showsType reports whether the text of an expression gives its type without a context.
func showsType(e *ir.Expr) bool {
	switch e.Op { //nolint:exhaustive // the rest has its type from its operands or its name
	case ir.OpUnknown, ir.OpConvert, ir.OpUnwrap, ir.OpElements, ir.OpMap, ir.OpFill:
		return false
	case ir.OpConst:
		return !e.Type.IsInteger() && e.Type.Kind != ir.KindOption
	case ir.OpIf, ir.OpLet:
		return slices.ContainsFunc(e.Args[1:], showsType)
	case ir.OpNeg, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMod, ir.OpMin, ir.OpMax,
		ir.OpSome, ir.OpSet, ir.OpList, ir.OpRange, ir.OpUnion, ir.OpConcat:
		return slices.ContainsFunc(e.Args, showsType)
	default:
		return true
	}
}
