package speckdl

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// maxPasses bounds inference. What is still open after so many passes becomes pseudo-code.
const maxPasses = 12

// checker types one speck.
type checker struct {
	decl       *speckDecl
	types      *typeTable
	declared   []*ir.Type
	state      []ir.Var
	free       []ir.Var
	variables  map[string]*ir.Type // state and free
	actions    map[string]*actionDecl
	params     map[*actionDecl][]ir.Var
	recursive  map[*statement]bool // calls that would close a cycle
	properties map[string]*propertyDecl
	inference
	pass
}

// pass is the state of one walk over the speck.
type pass struct {
	warnings []ir.Note
	mistake  *Error // the first; it stands only if no later pass removes it
	slots    map[*ir.Expr]*slot
	names    uniqueNames    // of properties
	unnamed  map[string]int // properties without a name, by keyword
	inlining map[*propertyDecl]bool
	keys     map[ir.Pos]map[string]reading // by record literal: its fields, should they turn out to be the keys of a map
	work     int
	depth    int
	context
}

func check(decl *speckDecl, visible map[string][]*typeDecl) *ir.Speck {
	c := &checker{decl: decl, types: newTypeTable(decl.types, visible), inference: inference{locals: map[ir.Pos]*slot{}}}
	c.declare()
	speck := c.walk()
	for passes := 1; !c.frozen && (c.changed || c.settleAll()); passes++ {
		if c.frozen = passes == maxPasses; c.frozen {
			c.settleAll()
		}
		speck = c.walk()
	}
	if c.mistake != nil {
		panic(c.mistake)
	}
	speck.Types = c.collectTypes(speck)
	speck.Warnings = slices.Concat(decl.warnings, c.types.warnings, c.warnings)
	slices.SortFunc(speck.Warnings, func(a, b ir.Note) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Pos.Column, b.Pos.Column), cmp.Compare(a.Message, b.Message))
	})
	speck.Warnings = slices.Compact(speck.Warnings)
	return speck
}

// declare resolves all that has a name, since members may come in any order.
func (c *checker) declare() {
	for _, decl := range c.decl.types {
		c.declared = append(c.declared, c.types.byName(decl.name, decl.pos))
	}
	free := c.freeVariables()
	all := c.types.variables(slices.Concat(c.decl.state, free), "variable")
	c.state = append(c.state, all[:len(c.decl.state)]...)
	c.free = append(c.free, all[len(c.decl.state):]...)
	c.variables = map[string]*ir.Type{}
	for _, v := range all {
		c.variables[v.Name] = v.Type
	}
	c.actions, c.params = map[string]*actionDecl{}, map[*actionDecl][]ir.Var{}
	methods := rustNames{"new": "the constructor"}
	for _, action := range c.decl.actions {
		methods.claim(action.name, "action", action.pos)
		c.actions[ir.SnakeCase(action.name)] = action
		c.params[action] = c.types.variables(action.params, "parameter")
	}
	c.findRecursion()
	c.properties = map[string]*propertyDecl{}
	for _, property := range slices.Backward(c.decl.properties) {
		if property.keyword != "verify" {
			c.properties[property.name] = property
		}
	}
}

// freeVariables gives the inputs and outputs. A name that is both is one variable.
func (c *checker) freeVariables() []field {
	if len(c.decl.free) > 0 && len(c.decl.actions) > 0 {
		c.decl.warnings = append(c.decl.warnings, noteAt(c.decl.free[0].pos,
			"inputs and outputs mean nothing beside actions, so whatever reads them is pseudo-code"))
		return nil
	}
	seen := map[string]*ir.Type{}
	return slices.DeleteFunc(slices.Clone(c.decl.free), func(f field) bool {
		typ, before := c.types.resolve(f.typ, f.name), seen[f.name]
		seen[f.name] = typ
		return identical(typ, before)
	})
}

func (c *checker) walk() *ir.Speck {
	c.pass = pass{slots: map[*ir.Expr]*slot{}, names: uniqueNames{}, unnamed: map[string]int{}, inlining: map[*propertyDecl]bool{}}
	c.changed, c.keys = false, map[ir.Pos]map[string]reading{}
	speck := &ir.Speck{Name: c.decl.name, State: c.state, Free: c.free}
	c.enter(inInit)
	var defaults []*statement
	for _, v := range c.decl.state {
		if v.initial != nil {
			defaults = append(defaults, &statement{kind: statementAssign, target: newNode(nodeName, v.pos, v.name), value: v.initial, pos: v.pos})
		}
	}
	speck.Init = c.statements(append(defaults, c.decl.init...))
	for _, action := range c.decl.actions {
		speck.Actions = append(speck.Actions, c.action(action))
	}
	c.addTransitions(speck)
	c.assignRoles(speck)
	for _, decl := range c.decl.properties {
		if property, isNew := c.property(decl); isNew {
			speck.Properties = append(speck.Properties, property)
		}
	}
	return speck
}

// addTransitions makes an action of each await transition.
func (c *checker) addTransitions(speck *ir.Speck) {
	names := uniqueNames{}
	for _, action := range speck.Actions {
		names.claim(action.Name)
	}
	for _, t := range c.decl.transitions {
		c.enter(inAction)
		typ := c.variables[t.variable.text]
		if ir.IndexOf(c.state, t.variable.text) < 0 || !typ.IsInteger() {
			fail(t.variable.pos, "expected a state variable of type Nat or Int, found %s", t.variable)
		}
		stage := func(n *node) *ir.Expr {
			value := c.fit(c.expr(n), typ)
			if value == nil || value.Op != ir.OpConst {
				fail(n.pos, "expected a number that %s can hold", t.variable.text)
			}
			return value
		}
		variable := named(ir.OpState, t.variable.text, typ, t.pos)
		speck.Actions = append(speck.Actions, &ir.Action{
			Name: names.claim(t.name), Role: ir.RoleEnvironment, Result: ir.Unit, Pos: t.pos,
			Body: []ir.Stmt{
				&ir.Require{Cond: apply(ir.OpEq, ir.Bool, t.pos, variable, stage(t.from))},
				&ir.Assign{Target: variable, Value: stage(t.to)},
			},
		})
	}
}

func (c *checker) assignRoles(speck *ir.Speck) {
	if len(c.decl.next) == 0 {
		return
	}
	listed := map[string]bool{}
	for _, action := range speck.Actions {
		listed[action.Name] = false
	}
	for _, name := range c.decl.next {
		if _, known := listed[name.text]; !known {
			fail(name.pos, "expected the name of an action, found %s", name)
		}
		listed[name.text] = true
	}
	for _, action := range speck.Actions {
		if !listed[action.Name] && action.Role == ir.RoleMethod {
			action.Role = ir.RoleUnlisted
			c.warn(action.Pos, "next leaves out %s, so it is not a step", action.Name)
		}
	}
}

// uniqueNames counts how often each name has been asked for.
type uniqueNames map[string]int

// claim gives the name, with a number after it if it is taken.
func (names uniqueNames) claim(name string) string {
	unique := name
	for names[unique] > 0 {
		names[name]++
		unique = name + "_" + strconv.Itoa(names[name])
	}
	names[unique] = 1
	return unique
}

func (c *checker) warn(pos ir.Pos, format string, args ...any) {
	c.warnings = append(c.warnings, noteAt(pos, format, args...))
}

func (c *checker) reject(pos ir.Pos, format string, args ...any) {
	if c.mistake == nil {
		c.mistake = errorAt(pos, format, args...)
	}
}

// pseudo stands in for what has no meaning in the language, with a warning.
func (c *checker) pseudo(pos ir.Pos, format string, args ...any) *ir.Expr {
	what := fmt.Sprintf(format, args...)
	c.warn(pos, "pseudo-code: %s; whatever depends on it is UNKNOWN", what)
	return named(ir.OpUnknown, what, c.types.unknown, pos)
}

// illTyped stands in for an operation that its operands do not have. If one is pseudo-code already, that is the cause.
func (c *checker) illTyped(pos ir.Pos, operation string, operands ...*ir.Expr) *ir.Expr {
	types := ""
	for i, operand := range operands {
		if operand.Op == ir.OpUnknown {
			return named(ir.OpUnknown, operand.Name, c.types.unknown, operand.Pos)
		}
		if i > 0 {
			types += " and "
		}
		types += describe(operand.Type)
	}
	return c.pseudo(pos, "%s applied to %s", operation, cmp.Or(excerpt(types), "nothing"))
}

// spend bounds the work of a pass, which the size of the source alone does not.
func (c *checker) spend(work int) {
	if c.work += work; c.work > MaxExpressions {
		fail(c.decl.pos, "expected at most %d expressions in a speck once all is written out", MaxExpressions)
	}
}
