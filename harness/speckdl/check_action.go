package speckdl

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/harness/ir"
)

func (c *checker) action(decl *actionDecl) *ir.Action {
	c.enter(inAction)
	action := &ir.Action{Name: decl.name, Params: c.params[decl], Pos: decl.pos}
	for i, param := range action.Params {
		c.scope.bind(param.Name, param.Type).isParameter = true
		if c.variables[param.Name] != nil {
			c.warn(decl.params[i].pos, "the parameter %[1]s hides the state variable %[1]s; write this.%[1]s for the state", param.Name)
		}
	}
	action.Body = c.statements(decl.body)
	c.inferResult(action, decl.result)
	c.setting, c.result = inPostcondition, action.Result
	for i, s := range c.promised {
		name := c.names.claim(decl.name + ".postcondition" + strconv.Itoa(i+1))
		c.unprimedIsOld, c.hasOld = s.value.primed, s.value.hasOld
		end := c.asWritten(s)
		action.Postconditions = append(action.Postconditions,
			ir.Property{Name: name, Kind: ir.Postcondition, Cond: c.condition(s.value), Pos: s.pos})
		end()
	}
	onlyGuards := !slices.ContainsFunc(decl.body, func(s *statement) bool {
		return s.kind != statementRequire && s.kind != statementPostcondition
	})
	if onlyGuards && len(c.promised) > 0 {
		c.warn(decl.pos, "%s assigns nothing: its postconditions are checked, not applied", decl.name)
	}
	return action
}

// inferResult gives all returns one type. A written one counts only as the context of literals.
func (c *checker) inferResult(action *ir.Action, written *typeNode) {
	var result *ir.Type
	partial := !alwaysReturns(action.Body)
	for _, r := range c.returns {
		switch {
		case r.Value == nil:
			partial = true
		case result == nil:
			result = r.Value.Type
		default:
			result = cmp.Or(c.join(result, r.Value.Type), result)
		}
	}
	if result == nil {
		if written != nil {
			c.warn(action.Pos, "%s returns nothing, so its result type is ignored and no result is compared", action.Name)
		}
		action.Result = ir.Unit
		return
	}
	if written != nil && c.isLoose(result) {
		result = c.refine(result, c.types.resolve(written, action.Name+"Result"))
	}
	if result = settle(result); partial {
		c.warn(action.Pos, "%s returns a value on some paths only; on the others its result is null", action.Name)
		result = optional(result)
	}
	if !alwaysReturns(action.Body) {
		last := &ir.Return{}
		action.Body, c.returns = append(action.Body, last), append(c.returns, last)
	}
	for _, r := range c.returns {
		if r.Value == nil {
			r.Value = constant(ir.NoneValue(), result, action.Pos)
		}
		r.Value = c.convert(r.Value, result)
	}
	action.Result = result
}

func alwaysReturns(body []ir.Stmt) bool {
	return slices.ContainsFunc(body, func(s ir.Stmt) bool {
		if branch, ok := s.(*ir.If); ok {
			return alwaysReturns(branch.Then) && alwaysReturns(branch.Else)
		}
		_, ok := s.(*ir.Return)
		return ok
	})
}

// callee finds the action that a call names, in any spelling with the same Rust name.
func (c *checker) callee(call *node) (action *actionDecl, args []*node) {
	args = call.args
	if call.method {
		if args[0].kind != nodeName || args[0].text != "this" {
			return nil, nil
		}
		args = args[1:]
	}
	return c.actions[ir.SnakeCase(call.text)], args
}

// findRecursion marks the calls that would close a cycle, and bounds the size and depth of every body with its calls written out.
func (c *checker) findRecursion() {
	type expansion struct{ calls, depth, levels int } // depth counts calls; levels count blocks too
	c.recursive = map[*statement]bool{}
	done, active := map[*actionDecl]expansion{}, map[*actionDecl]bool{}
	var expand func(action *actionDecl) expansion
	var scan func(body []*statement, level int, total *expansion)
	expand = func(action *actionDecl) expansion {
		total, known := done[action]
		if !known {
			active[action] = true
			if len(active) <= MaxNesting {
				scan(action.body, 1, &total)
			}
			if len(active) > MaxNesting || total.depth > MaxNesting || total.calls > MaxCalls {
				fail(action.pos, "expected an action to make at most %d calls of others, nested at most %d deep", MaxCalls, MaxNesting)
			}
			delete(active, action)
			done[action] = total
		}
		return total
	}
	scan = func(body []*statement, level int, total *expansion) {
		for _, s := range body {
			checkDepth(s.pos, level)
			total.levels = max(total.levels, level)
			scan(s.body, level+1, total)
			scan(s.otherwise, level+1, total)
			if s.kind != statementCall {
				continue
			}
			if callee, _ := c.callee(s.value); active[callee] {
				c.recursive[s] = true
			} else if callee != nil {
				inner := expand(callee)
				total.calls, total.depth = total.calls+inner.calls+1, max(total.depth, inner.depth+1)
				total.levels = max(total.levels, level+inner.levels)
				checkDepth(s.pos, total.levels)
			}
		}
	}
	for _, action := range c.decl.actions {
		expand(action)
	}
	scan(c.decl.init, 1, &expansion{})
}
