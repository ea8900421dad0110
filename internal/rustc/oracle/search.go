package oracle

import (
	"cmp"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// Search sets how hard the oracle looks for a run that breaks conformance.
type Search struct {
	Seed  uint64
	Calls int // about how many calls are checked on each candidate; 0 for DefaultCalls
}

// DefaultCalls is the size of a search that sets none.
const DefaultCalls = 20_000

// ThoroughCalls is the size of a search where testing is all that there is.
const ThoroughCalls = 200_000

const (
	deepestProbe   = 24  // the last level of the breadth-first part
	probesPerState = 8   // for each action that has arguments
	usualWalk      = 40  // calls
	longWalk       = 300 // enough to overflow a u8 that the candidate keeps for itself
	wordsPerCall   = 512
	largestState   = 1 << 15 // words
)

// planner lays out a search from the spec alone, in two parts. Probes try many calls
// in states reached by shortest known runs, which finds shallow faults at their true
// depth. Walks are long, and include refused and undefined calls, for candidates whose
// own fields remember more than the spec's state does.
type planner struct {
	evaluator ir.Evaluator
	sampler   *ir.Sampler
	actions   []*ir.Action
	domain    domain
	rng       *rand.Rand
	script    script
	planned   int                         // calls so far; one on a large state counts as several
	seen      map[string]bool             // states
	features  map[feature]int             // how many probed states had each
	useful    map[*ir.Action][][]ir.Value // the arguments with which each action has changed a state
}

// path is a run that leaves both sides in a known state.
type path []*step

func (p path) last() *step     { return p[len(p)-1] }
func (p path) state() ir.State { return p.last().predicted.State }

func (s Search) plan(speck *ir.Speck, arguments domain) *script {
	p := &planner{
		evaluator: evaluatorOf(speck), sampler: ir.NewSampler(speck, ir.FloatReals), actions: speck.Steps(), domain: arguments,
		rng: rand.New(rand.NewPCG(s.Seed, 0)), seen: map[string]bool{}, features: map[feature]int{},
		useful: map[*ir.Action][][]ir.Value{},
	}
	initial := p.evaluator.Init()
	start := path{{expected: initial}}
	p.script.runs = []run{{steps: start}}
	if initial.Status == ir.Succeeded {
		start[0].predicted = rightOutcome(initial)
	}
	if initial.Status == ir.Succeeded && len(p.actions) > 0 {
		calls := cmp.Or(s.Calls, DefaultCalls)
		for p.probe(start, calls*2/3); p.planned < calls; {
			p.walk(start, calls)
		}
	}
	return &p.script
}

func evaluatorOf(speck *ir.Speck) ir.Evaluator {
	return ir.Evaluator{Speck: speck, Reals: ir.FloatReals}
}

func rightOutcome(o ir.Outcome) *ir.Observed {
	return &ir.Observed{Ok: o.Status == ir.Succeeded, Result: o.Result, State: o.State}
}

// draw picks a call, often with arguments that did something elsewhere.
func (p *planner) draw(action *ir.Action, from path) ir.Call {
	call := p.sampler.Call(p.rng, action, from.state(), from.last().call.Now)
	if useful := p.useful[action]; len(useful) > 0 && p.rng.IntN(2) == 0 {
		call.Args = useful[p.rng.IntN(len(useful))]
		return call
	}
	for i, param := range action.Params {
		if param.Type.IsInteger() && p.rng.IntN(4) == 0 {
			if shifted := p.shift(call.Args[i], param.Type); param.Type.Contains(shifted) {
				call.Args[i] = shifted
			}
		}
	}
	return call
}

// shift moves an integer to where a narrowing cast loses it, or to the same distance from an extreme.
func (p *planner) shift(n ir.Value, t *ir.Type) ir.Value {
	switch low, high, _ := t.Bounds(); p.rng.IntN(3) {
	case 0:
		return low.Add(n)
	case 1:
		return high.Sub(n)
	default:
		return n.Add(ir.NatValue(1 << (8 << p.rng.IntN(3))))
	}
}

// calls proposes the probes of an action in one state. A sweep gives each parameter each of its samples.
func (p *planner) calls(action *ir.Action, from path, sweep bool) (calls []ir.Call) {
	tried := map[string]bool{}
	add := func(call ir.Call) {
		if key := string(ir.State(call.Args).AppendKey(binary.AppendUvarint(nil, call.Now))); !tried[key] {
			tried[key], calls = true, append(calls, call)
		}
	}
	for range probesPerState {
		add(p.draw(action, from))
	}
	if !sweep {
		return calls
	}
	for i, param := range action.Params {
		for _, sample := range p.sampler.Values(param.Type) {
			call := p.draw(action, from)
			call.Args = slices.Clone(call.Args)
			call.Args[i] = sample
			add(call)
			add(p.draw(action, from))
		}
	}
	return calls
}

// try evaluates a call at the end of a path, or gives nil if the spec does not say what it does.
func (p *planner) try(call ir.Call, from path) *step {
	call = p.domain.fit(p.evaluator.Speck, call)
	s := &step{call: call, rank: len(from), before: from.state(), expected: p.evaluator.Step(from.state(), call)}
	size := len(words{}.values(s.expected.State).value(s.expected.Result))
	p.planned += size / wordsPerCall
	switch {
	case s.expected.Status == ir.Unknown, size > largestState:
		return nil
	case s.expected.Status == ir.Stuck, s.expected.Undefined && p.rng.IntN(2) == 0:
		s.predicted = &ir.Observed{State: s.before}
	default:
		s.predicted = rightOutcome(s.expected)
	}
	return s
}

// probe goes breadth first through the states.
func (p *planner) probe(start path, budget int) {
	level, swept := []path{start}, 0
	p.isNew(start.state())
	for depth := 0; len(level) > 0 && depth < deepestProbe && p.planned < budget; depth++ {
		share := p.planned + (budget-p.planned)/min(deepestProbe-depth, 8) // shallow levels get more
		var next []path
		for len(level) > 0 && p.planned <= share {
			before, sweep := p.planned, swept <= p.planned/3
			if next = append(next, p.probeState(p.takeRarest(&level), sweep)...); sweep {
				swept += p.planned - before
			}
		}
		level = next
	}
}

// probeState tries each action in one state. The calls that change nothing share a run.
func (p *planner) probeState(from path, sweep bool) (reached []path) {
	idle := slices.Clone(from)
	for _, action := range p.actions {
		for _, call := range p.calls(action, from, sweep) {
			p.planned++
			switch s := p.try(call, from); {
			case s == nil:
			case !s.expected.Undefined && s.before.Equal(s.predicted.State):
				idle = append(idle, s)
			default:
				longer := append(slices.Clip(from), s)
				p.script.runs = append(p.script.runs, run{longer, len(from)})
				if !s.expected.Undefined && p.isNew(s.predicted.State) {
					reached = append(reached, longer)
					p.remember(action, call.Args)
				}
			}
		}
	}
	if len(idle) > len(from) {
		slices.SortStableFunc(idle[len(from):], func(a, b *step) int { return cmp.Compare(a.call.Now, b.call.Now) })
		p.script.runs = append(p.script.runs, run{idle, len(from)})
	}
	return reached
}

func (p *planner) remember(action *ir.Action, args []ir.Value) {
	const kept = 64
	if useful := p.useful[action]; len(useful) < kept && !slices.ContainsFunc(useful, func(known []ir.Value) bool { return ir.State(known).Equal(args) }) {
		p.useful[action] = append(useful, args)
	}
}

func (p *planner) isNew(state ir.State) bool {
	key := string(state.AppendKey(nil))
	defer func() { p.seen[key] = true }()
	return !p.seen[key]
}

// feature is a small fact about a state: some part of it has some value or size.
type feature struct {
	variable int
	part     *ir.Type
	field    int
	value    int64
}

// takeRarest removes and gives, of the first few paths, the one whose state is least like those probed so far.
func (p *planner) takeRarest(level *[]path) path {
	const considered = 48
	paths := *level
	best, bestRarity := 0, -1.0
	for i := range min(len(paths), considered) {
		other := i + p.rng.IntN(len(paths)-i)
		paths[i], paths[other] = paths[other], paths[i]
		rarity := 0.0
		p.eachFeature(paths[i].state(), func(f feature) { rarity += 1 / float64((1+p.features[f])*(1+p.features[f])) })
		if rarity > bestRarity {
			best, bestRarity = i, rarity
		}
	}
	paths[0], paths[best] = paths[best], paths[0]
	p.eachFeature(paths[0].state(), func(f feature) { p.features[f]++ })
	*level = paths[1:]
	return paths[0]
}

func (p *planner) eachFeature(state ir.State, note func(feature)) {
	const large = 1 << 10 // all numbers beyond it are alike
	var visit func(at feature, v ir.Value)
	visit = func(at feature, v ir.Value) {
		t := at.part
		switch v.Form() {
		case ir.FormInt, ir.FormBool:
			n, fits := v.Int64()
			if at.value = large; fits {
				at.value = max(-large, min(n, large))
			}
		case ir.FormString:
			at.value = int64(len(v.Text()))
		case ir.FormTuple:
			for i, field := range t.Fields {
				visit(feature{variable: at.variable, part: field.Type, field: i}, v.Items()[i])
			}
		case ir.FormMap:
			at.value = int64(len(v.Items()))
			for _, value := range v.MapValues() {
				visit(feature{variable: at.variable, part: t.Elem}, value)
			}
		default:
			at.value = int64(len(v.Items()))
		}
		note(at)
	}
	for i, variable := range p.evaluator.Speck.State {
		visit(feature{variable: i, part: variable.Type}, state[i])
	}
}

// walk plans one long run. Each draws its own weights for the actions and its own
// chance of repeating a call, so that some go far in one direction.
func (p *planner) walk(start path, budget int) {
	length := usualWalk
	if budget-p.planned > 3*longWalk && p.rng.IntN(16) == 0 {
		length = longWalk
	}
	var favourites []*ir.Action
	for _, action := range p.actions {
		favourites = append(favourites, slices.Repeat([]*ir.Action{action}, 1<<(2*p.rng.IntN(3)))...)
	}
	repeating, walked := p.rng.Float64(), slices.Clone(start)
	for ; length > 0 && p.planned < budget; length-- {
		p.planned++
		if s := p.nextOfWalk(walked, favourites, repeating); s != nil {
			walked = append(walked, s)
		}
	}
	p.script.runs = append(p.script.runs, run{steps: walked})
}

// nextOfWalk draws until it has a call that succeeds, or settles for a refused one.
func (p *planner) nextOfWalk(walked path, favourites []*ir.Action, repeating float64) (chosen *step) {
	const (
		draws         = 6
		undefinedOdds = 10 // most candidates panic at an undefined step, which ends the run
	)
	for draw := range draws {
		call := walked.last().call
		if draw > 0 || len(walked) == 1 || p.rng.Float64() > repeating {
			call = p.draw(favourites[p.rng.IntN(len(favourites))], walked)
		}
		s := p.try(call, walked)
		if s == nil || s.expected.Undefined && p.rng.IntN(undefinedOdds) > 0 {
			continue
		}
		if chosen = s; s.predicted.Ok || p.rng.IntN(draws) == 0 {
			break
		}
	}
	return chosen
}
