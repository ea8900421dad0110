package reduce

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/edits"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
	"github.com/lagrangia/lagrangia/internal/rustgen/synth"
)

// synthesis is the least body of each method of a file, as far as they were found.
type synthesis struct {
	*session
	from, all *rust.File // before, and with every body that was found
	methods   []synthesised
}

type synthesised struct {
	synth.Outcome
	action, name string
	path         rust.Path // of the body
}

func (s *session) synthesize(file *rust.File, matched []string) synthesis {
	y, c := synthesis{session: s, from: file, all: file}, s.chart(file)
	synthesizer, fields := synth.New(s.speck, s.options.Verify.Profile), c.plainFields(matched)
	for _, action := range s.speck.Steps() {
		item := c.method(s.speck, action.Name)
		if item == nil || !c.isOwn(item) {
			continue
		}
		found := synthesised{action: action.Name, name: item.Name, path: item.Path.To(len(item.Node.Children()) - 1)}
		surveyed := c.declarations.Survey(item.Owner, item.Node)
		m := synth.Method{Action: action, Fields: fields, Refusal: refusalFor(item, c), Check: func(body *rust.Node) (bool, []ir.Call) {
			if !surveyed.Admits(item.Node.WithField(rust.RoleBody, body)) {
				return false, nil
			}
			s.judged++
			result, calls, _ := s.quick.Refute(s.ctx, y.all.Replace(found.path, body), action.Name) // the ledger will meet the same error
			return result.Verdict == verify.Proved, calls
		}}
		for _, param := range surveyed.Params {
			m.Params = append(m.Params, param.Name)
		}
		if len(m.Params) == len(action.Params) && s.ledger.Err() == nil {
			found.Outcome = synthesizer.Least(m)
		}
		if found.Body != nil {
			y.all = y.all.Replace(found.path, found.Body)
		}
		if !hasSpecTypes(action.Params, surveyed.Params) || !hasSpecTypes(s.speck.State, c.variables(fields)) {
			found.Least, found.Bound = false, 0 // the examples were worked out in other types
		}
		y.methods = append(y.methods, found)
	}
	return y
}

// refusalFor gives the first Err(..) of a method that needs no local, or else that of any other.
func refusalFor(item *outline.Item, c chart) string {
	for _, refusal := range slices.Concat(outline.Refusals(item.Node), outline.Refusals(c.Flat)) {
		if edits.IsClosed(refusal) {
			return refusal.String()
		}
	}
	if c.declarations.TypeOf(item.Node.Field(rust.RoleReturnType), item.Owner).Arg(1).Is("()") {
		return "Err(())"
	}
	return `Err("refused".into())`
}

// variables gives the machine's field of each name, or the zero variable.
func (c chart) variables(names []string) []survey.Variable {
	found := make([]survey.Variable, len(names))
	for _, field := range c.fields() {
		if at := slices.Index(names, field.Name); at >= 0 {
			found[at] = field
		}
	}
	return found
}

func hasSpecTypes(spec []ir.Var, own []survey.Variable) bool {
	return slices.EqualFunc(spec, own, func(s ir.Var, v survey.Variable) bool {
		return !s.Type.IsInteger() || v.Type.Is(map[ir.Kind]string{ir.KindNat: "u64", ir.KindInt: "i64"}[s.Type.Kind])
	})
}

// blends gives the file with every body that was found, which may leave helpers unused, and, if that differs,
// the file with just those that are better by themselves.
func (y synthesis) blends(space harness.Landscape) []*rust.File {
	some := y.all
	for _, m := range y.methods {
		if own := some.Replace(m.path, y.from.Root().At(m.path)); m.Body != nil && isBetter(space, own, some) {
			some = own
		}
	}
	return slices.Compact([]*rust.File{some, y.all})
}

// report says which methods of a file that descends from a blend are optimal.
func (y synthesis) report(file *rust.File) Least {
	least, c := Least{File: file, Optimal: true}, y.chart(file)
	for _, m := range y.methods {
		item := c.method(y.speck, m.action)
		optimal := m.Least && item != nil && syntax.Tokens(item.Node.Last()) <= syntax.Tokens(m.Body)
		least.Methods = append(least.Methods, Method{Name: m.name, Optimal: optimal, Bound: m.Bound})
		least.Optimal, least.Programs = least.Optimal && optimal, least.Programs+m.Programs
	}
	return least
}
