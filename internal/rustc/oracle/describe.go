package oracle

import (
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// description is what a compiled candidate says of its own types.
type description struct {
	fits   [][]bool // beside the subject's places
	domain domain
}

// domain holds, by action, the least and the greatest value of each integer inside its parameters.
type domain map[string][][2]ir.Value

// describe asks each program about its subjects. One whose start panics says nothing, and is taken to fit.
func (b *batch) describe(ctx context.Context, subjects []*subject) error {
	asked := lists.Filter(b.speck.Steps(), func(action *ir.Action) bool { return action.Role == ir.RoleMethod && len(action.Params) > 0 })
	questions := &script{[]run{runOf(lists.Map(asked, func(action *ir.Action) ir.Call { return ir.Call{Action: action.Name} }))}}
	steps := questions.runs[0].steps
	var jobs []job
	for _, s := range subjects {
		if s.runnable() {
			jobs = append(jobs, job{matched: matched{subject: s}, script: questions, maxRank: anyRank, describing: true})
		}
	}
	answers, err := b.execute(ctx, jobs)
	for i, answer := range answers {
		s := jobs[i].subject
		start, started := reader{}, len(answer.reports) == len(steps)
		if started {
			start.rest = answer.reports[0].observation
			started = start.word() == wordSucceeded
		}
		for _, places := range s.places {
			s.fits = append(s.fits, lists.Map(places, func(place string) bool { return !started || place == "" || start.word() != 0 }))
		}
		if s.domain = (domain{}); started {
			for _, r := range answer.reports[1:] {
				s.domain.read(b.speck.Action(steps[r.position].call.Action), &reader{rest: r.observation})
			}
		}
		if at := slices.IndexFunc(s.fits, func(fits []bool) bool { return !slices.Contains(fits, true) }); at >= 0 {
			s.misfit = fmt.Sprintf("nothing that it can read stands for %s: %s", b.speck.State[at].Name, b.speck.State[at].Type)
		}
	}
	return err
}

func (d domain) read(action *ir.Action, r *reader) {
	for _, param := range action.Params {
		for range integersIn(param.Type) {
			d[action.Name] = append(d[action.Name], [2]ir.Value{r.integer(), r.integer()})
		}
	}
}

func isInteger(t *ir.Type) bool { return t.IsInteger() || t.Kind == ir.KindOpaque }

func integersIn(t *ir.Type) (count int) {
	switch {
	case t == nil:
		return 0
	case isInteger(t):
		return 1
	}
	for _, field := range t.Fields {
		count += integersIn(field.Type)
	}
	return count + integersIn(t.Key) + integersIn(t.Elem)
}

func (d domain) key(speck *ir.Speck) (key string) {
	for _, action := range speck.Actions {
		for _, bounds := range d[action.Name] {
			key += bounds[0].Big().String() + ".." + bounds[1].Big().String() + " "
		}
	}
	return key
}

// fit brings the arguments of a call within what the parameters can hold.
func (d domain) fit(speck *ir.Speck, call ir.Call) ir.Call {
	if bounds := d[call.Action]; bounds != nil {
		call.Args = fitAll(speck.Action(call.Action).Params, call.Args, bounds)
	}
	return call
}

func fitAll(vars []ir.Var, values []ir.Value, bounds [][2]ir.Value) []ir.Value {
	fitted := make([]ir.Value, len(values))
	for i, v := range vars {
		fitted[i], bounds = fit(v.Type, values[i], bounds), bounds[integersIn(v.Type):]
	}
	return fitted
}

func fit(t *ir.Type, v ir.Value, bounds [][2]ir.Value) ir.Value {
	switch {
	case isInteger(t):
		return fitInteger(t, v, bounds[0][0], bounds[0][1])
	case t.Kind == ir.KindRecord:
		return ir.TupleValue(fitAll(t.Fields, v.Items(), bounds)...)
	case t.Kind == ir.KindMap:
		fitted := ir.EmptyMap()
		for i, key := range v.Items() {
			fitted = fitted.Put(fit(t.Key, key, bounds), fit(t.Elem, v.MapValues()[i], bounds[integersIn(t.Key):]))
		}
		return fitted
	case t.Elem == nil || len(v.Items()) == 0:
		return v
	}
	items := lists.Map(v.Items(), func(item ir.Value) ir.Value { return fit(t.Elem, item, bounds) })
	switch t.Kind {
	case ir.KindOption:
		return ir.SomeValue(items[0])
	case ir.KindSet:
		return ir.SetValue(items...)
	default:
		return ir.ListValue(items...)
	}
}

// fitInteger moves a value near an extreme of the spec's type to the same distance from the parameter's, and any other that lies outside to the extreme itself.
func fitInteger(t *ir.Type, v, low, high ir.Value) ir.Value {
	inside := func(n ir.Value) bool { return ir.Compare(low, n) <= 0 && ir.Compare(n, high) <= 0 }
	if inside(v) {
		return v
	}
	least, greatest, _ := t.Bounds()
	edge, near := high, high.Sub(greatest.Sub(v))
	if ir.Compare(v, low) < 0 {
		edge, near = low, low.Add(v.Sub(least))
	}
	if inside(near) && t.Contains(near) {
		return near
	}
	return edge
}

// matched is a subject with one place chosen for each state variable.
type matched struct {
	*subject
	matching words
}

func (m matched) fields() []string {
	fields := make([]string, len(m.matching))
	for i, n := range m.matching {
		fields[i] = m.places[i][n]
	}
	return fields
}

// maxMatchings bounds the ways of matching fields that are tried on one candidate.
const maxMatchings = 120

// matchings lists the ways to give each state variable a place of its own that fits. It stops one past maxMatchings.
func (s *subject) matchings() (all []words) {
	steps := 0 // many variables with too few fields have no matching, and countless beginnings of one
	var extend func(matched)
	extend = func(m matched) {
		at := len(m.matching)
		if steps++; len(all) > maxMatchings || steps > 1<<16 {
			return
		}
		if at == len(s.places) {
			all = append(all, m.matching)
			return
		}
		for n, place := range s.places[at] {
			if s.fits[at][n] && (place == "" || !slices.Contains(m.fields(), place)) {
				extend(matched{s, append(slices.Clip(m.matching), uint64(n))})
			}
		}
	}
	extend(matched{subject: s})
	return all
}

// plans lays out a search once for each domain.
type plans struct {
	Search
	speck *ir.Speck
	made  map[string]*script
}

func (s Search) plans(speck *ir.Speck) plans { return plans{s, speck, map[string]*script{}} }

func (p plans) of(s *subject) *script {
	key := s.domain.key(p.speck) + fmt.Sprint(s.site.Hidden) // a script is encoded once, without what is hidden
	if p.made[key] == nil {
		p.made[key] = p.plan(p.speck, s.domain)
	}
	return p.made[key]
}
