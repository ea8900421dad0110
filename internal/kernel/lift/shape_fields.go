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
	for j, t := range sh.fieldTypes {
		x.pos = cmp.Or(written[j].Position(), x.pos)
		sort := x.sortOf(t)
		sh.fields = append(sh.fields, Field{Name: names[j], Var: x.Var("field."+names[j]+":"+sort.String(), sort), Views: make([]View, len(s.model.State))})
	}
	var key strings.Builder
	s.choose(sh, func(variable, field int) *bridge {
		x.pos = cmp.Or(written[field].Position(), x.pos)
		t, spec := sh.fieldTypes[field], s.model.Speck.State[variable]
		b := x.bridgeOf(t, spec.Type)
		if b != nil {
			sh.fields[field].Views[variable] = b.toSpec
			fmt.Fprint(&key, variable, field, b.toSpec(x.Var("field", sh.fields[field].Var.Sort)).ID, ";")
		} else if isNamesake(names[field], spec.Name) && mightStandFor(t, spec.Type) {
			x.decline("`%s` standing for %s", t, spec.Type)
		}
		return b
	})
	for j, t := range sh.fieldTypes {
		field := &sh.fields[j]
		x.pos = cmp.Or(written[j].Position(), x.pos)
		field.Domain = x.domain(t, field.Var)
		fmt.Fprintln(&key, field.Name, field.Var.ID, field.Domain.ID)
	}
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

// choose lists what may stand for each state variable. It asks for the bridge to a variable from its
// namesakes, and from other fields only if none of those has one.
func (s *session) choose(sh *shape, bridgeTo func(variable, field int) *bridge) {
	state, taken, named := s.model.Speck.State, make([]bool, len(sh.fields)), map[string][]int{}
	for j, field := range sh.fields {
		named[ir.SnakeCase(field.Name)] = append(named[ir.SnakeCase(field.Name)], j)
	}
	sh.choices = make([][]int, len(state))
	for i, variable := range state {
		if !sh.needsField(i) {
			sh.choices[i], sh.isWide = []int{len(sh.fields) + i}, sh.isWide || sh.site.Hidden[i]
			continue
		}
		for _, j := range named[legal(ir.SnakeCase(variable.Name))] {
			if b := bridgeTo(i, j); b != nil && !taken[j] && sh.choices[i] == nil {
				if sh.choices[i], taken[j], sh.isWide = []int{j}, true, sh.isWide || b.isWide; b.isIdentity {
					sh.fields[j].Var = s.model.State[i]
				}
			}
		}
	}
	for i := range state {
		if sh.choices[i] != nil {
			continue
		}
		var wide []int // the less likely, which come last
		for j := range sh.fields {
			if taken[j] {
				continue
			}
			if b := bridgeTo(i, j); b != nil && b.isWide {
				wide, sh.isWide = append(wide, j), true
			} else if b != nil {
				sh.choices[i] = append(sh.choices[i], j)
			}
		}
		sh.choices[i] = append(sh.choices[i], wide...)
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
