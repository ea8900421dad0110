package lift

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

func (s *session) readFields(sh *shape) {
	x, names, written := s.newExecutor(sh.site.declared.node.Position()), []string{"self"}, []*rust.Node{nil}
	if sh.fieldTypes = []*typ{sh.self}; sh.self.is(formStruct) {
		sh.fieldTypes, names, written = sh.self.parts(0), sh.self.def.variants[0].fields, sh.self.def.variants[0].written
	}
	var key strings.Builder
	bridges := make([][]*bridge, len(names))
	for j, t := range sh.fieldTypes {
		x.pos = cmp.Or(written[j].Position(), x.pos)
		sort := x.sortOf(t)
		field := Field{Name: names[j], Var: x.Var("field."+names[j]+":"+sort.String(), sort), Views: make([]View, len(s.model.State))}
		bridges[j] = make([]*bridge, len(s.model.State))
		for i, variable := range s.model.Speck.State {
			if !sh.needsField(i) {
				continue
			}
			b, isNamed := x.bridgeOf(t, variable.Type), isNamesake(field.Name, variable.Name)
			if b != nil {
				bridges[j][i], field.Views[i] = b, b.toSpec
				if isNamed && b.isIdentity && !slices.ContainsFunc(sh.fields, func(f Field) bool { return f.Var == s.model.State[i] }) {
					field.Var = s.model.State[i]
				}
				fmt.Fprint(&key, i, "=", b.toSpec(x.Var("field", sort)).ID, " ")
			} else if isNamed && mightStandFor(t, variable.Type) {
				x.decline("`%s` standing for %s", t, variable.Type)
			}
		}
		field.Domain = x.domain(t, field.Var)
		fmt.Fprintln(&key, field.Name, field.Var.ID, field.Domain.ID)
		sh.fields = append(sh.fields, field)
	}
	s.choose(sh, bridges)
	sh.key = key.String() + fmt.Sprint(sh.choices)
	_, lacking := Assign(sh.choices, func(int, int) bool { return true })
	for _, i := range lacking {
		tupleOf(sh.fieldTypes...).mustBeModelled() // one that is not might do
		variable := s.model.Speck.State[i]
		if sh.isGuess && (sh.site.Views[i] != "" || slices.ContainsFunc(names, func(name string) bool { return isNamesake(name, variable.Name) })) {
			continue
		}
		fault := &Fault{Kind: Shape, Pos: sh.site.declared.node.Position(), Mend: variableMend(sh, variable)}
		fault.Message = fmt.Sprintf("`%s` has no field for the state variable %s: %s", sh.site.Type, variable.Name, variable.Type)
		if j := slices.IndexFunc(names, func(name string) bool { return isNamesake(name, variable.Name) }); j >= 0 {
			fault.Pos, fault.Message = written[j].Position(), fmt.Sprintf("%s, since `%s` does not stand for that", fault.Message, sh.fieldTypes[j])
		}
		sh.unbound = append(sh.unbound, fault)
	}
}

func (sh *shape) needsField(variable int) bool {
	return !sh.site.Hidden[variable] && sh.views[variable] == nil
}

// isNamesake compares snake_case names, which also sets aside the underscore that escapes a keyword.
func isNamesake(field, variable string) bool {
	return ir.SnakeCase(field) == legal(ir.SnakeCase(variable))
}

// choose lists what may stand for each state variable, given the bridges from each field to each.
func (s *session) choose(sh *shape, bridges [][]*bridge) {
	state, taken := s.model.Speck.State, make([]bool, len(sh.fields))
	sh.choices = make([][]int, len(state))
	for i, variable := range state {
		if !sh.needsField(i) {
			sh.choices[i], sh.isWide = []int{len(sh.fields) + i}, sh.isWide || sh.site.Hidden[i]
		}
		for j, field := range sh.fields {
			if bridges[j][i] != nil && !taken[j] && sh.choices[i] == nil && isNamesake(field.Name, variable.Name) {
				sh.choices[i], taken[j], sh.isWide = []int{j}, true, sh.isWide || bridges[j][i].isWide
			}
		}
	}
	for i := range state {
		if sh.choices[i] != nil {
			continue
		}
		for _, wide := range []bool{false, true} { // the likelier ones first
			for j := range sh.fields {
				if b := bridges[j][i]; b != nil && !taken[j] && b.isWide == wide {
					sh.choices[i], sh.isWide = append(sh.choices[i], j), sh.isWide || wide
				}
			}
		}
	}
}

// Assign gives each state variable a field of its own among its allowed choices, in
// the order of the choices where it can. It also lists the variables that are left without.
func Assign(choices [][]int, allowed func(variable, field int) bool) (fields, lacking []int) {
	fields = make([]int, len(choices))
	holder := map[int]int{}
	var place func(variable int, visited map[int]bool) bool
	place = func(variable int, visited map[int]bool) bool {
		for _, displacing := range []bool{false, true} {
			for _, field := range choices[variable] {
				other, held := holder[field]
				if held != displacing || visited[field] || !allowed(variable, field) {
					continue
				}
				if visited[field] = true; !held || place(other, visited) {
					fields[variable], holder[field] = field, variable
					return true
				}
			}
		}
		return false
	}
	for variable := range choices {
		if !place(variable, map[int]bool{}) {
			lacking = append(lacking, variable)
		}
	}
	return fields, lacking
}
