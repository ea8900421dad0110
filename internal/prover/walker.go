package prover

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/prover/clauses"
	"github.com/lagrangia/lagrangia/internal/prover/kinds"
)

// walker takes random walks through small instances of a system: those with a few nodes, a few
// keys and so on. Inputs come mostly from what the state holds, since guards test for just that.
type walker struct {
	*samples
	kinds       *kinds.System
	seeksLimits bool // it favours sample inputs and repeats moves, where inference wants states to stay small
	rng         *rand.Rand
	seen        map[string]bool
	stops       [][]stop       // states from which later walks go on, in groups of one outline
	groups      map[string]int // by outline
}

// instance is the choices that last for a walk.
type instance struct {
	widths   map[*kinds.Kind]int // how many values of each kind it draws
	boundary bool                // it also draws the speck's sample inputs, which are often extreme
}

type stop struct {
	*node
	in *instance
}

func newWalker(s *samples, of *kinds.System) *walker {
	return &walker{samples: s, kinds: of, rng: rand.New(rand.NewPCG(2, 2)), seen: map[string]bool{}, groups: map[string]int{}}
}

func (w *walker) newInstance() *instance {
	const boundaryEvery = 4
	return &instance{map[*kinds.Kind]int{}, w.rng.IntN(boundaryEvery) == 0 || w.seeksLimits && w.rng.IntN(2) == 0}
}

// discover walks until it has shown visit so many new states, or finds no more. Most walks go on
// from an earlier one, at a state with a rare outline, so that what is hard to reach is followed up.
func (w *walker) discover(ctx context.Context, states int, visit func(*node)) {
	const deepest, mostIdleWalks, rivals = 60, 40, 3
	for idle := 0; states > 0 && idle < mostIdleWalks && ctx.Err() == nil; idle++ {
		from := stop{w.start, w.newInstance()}
		if len(w.stops) > 0 && w.rng.IntN(3) > 0 {
			stops := w.stops[w.rng.IntN(len(w.stops))]
			for range rivals {
				if other := w.stops[w.rng.IntN(len(w.stops))]; len(other) < len(stops) {
					stops = other
				}
			}
			from = stops[w.rng.IntN(len(stops))]
		}
		w.walk(from, func(n *node) bool {
			if !w.seeksLimits && w.isBulky(n.state) {
				return false
			}
			if key := string(ir.State(n.state).AppendKey(nil)); !w.seen[key] {
				w.seen[key], states, idle = true, states-1, 0
				if visit(n); n.depth < deepest {
					w.addStop(stop{n, from.in})
				}
			}
			return states > 0
		})
	}
}

// isBulky reports that a collection has grown so much that clauses would be slow to try on it, and show nothing new.
func (w *walker) isBulky(state []ir.Value) bool {
	const mostGrowth = 12
	for i, value := range state {
		if len(value.Items()) > len(w.start.state[i].Items())+mostGrowth {
			return true
		}
	}
	return false
}

// addStop files a state under its outline: whether each variable holds none, one or more values of each kind.
func (w *walker) addStop(s stop) {
	var outline []byte
	for i, kind := range w.kinds.Vars {
		var in holdings
		in.add(kind, s.state[i])
		first := map[*kinds.Kind]int{}
		counts := make([]byte, 0, len(in.all))
		var values []ir.Value
		for _, h := range in.all {
			if len(h.kind.Parts) > 0 {
				continue
			}
			if at, met := first[h.kind]; !met {
				first[h.kind], counts, values = len(counts), append(counts, 1), append(values, h.value)
			} else if !values[at].Equal(h.value) {
				counts[at] = 2
			}
		}
		outline = append(append(outline, counts...), 0)
	}
	group, known := w.groups[string(outline)]
	if !known {
		group, w.groups[string(outline)], w.stops = len(w.stops), len(w.stops), append(w.stops, nil)
	}
	w.stops[group] = append(w.stops[group], s)
}

// walk makes moves that change the state, for as long as visit wants more. Each walk favours other steps.
func (w *walker) walk(from stop, visit func(*node) bool) {
	const longest, attemptsPerMove, attemptsPerStep, burstEvery = 24, 32, 6, 8
	var choices []int
	for step, m := range w.movers {
		if len(m.inputs) > 0 {
			choices = append(choices, slices.Repeat([]int{step}, [...]int{1, 3, 3, 9}[w.rng.IntN(4)])...)
		}
	}
	at, held := from.node, w.holdings(from.state)
	// Nodes often have to join before anything else happens, so most walks from the start repeat their first step.
	repeated, repeats := 0, 0
	if from.node == w.start && w.rng.IntN(4) > 0 {
		repeats = 2 + w.rng.IntN(3)
	}
	for moves, failures := 0, 0; moves < longest && failures < attemptsPerMove && len(choices) > 0; failures++ {
		step := choices[w.rng.IntN(len(choices))]
		if 0 < moves && moves < repeats && failures < attemptsPerStep {
			step = repeated
		}
		if w.eval.SetAll(w.system.Vars, at.state); !w.allHold(w.movers[step].ready) {
			continue
		}
		inputs, found := w.enabling(step, from.in, held)
		if !found {
			continue
		}
		if to := w.after(at, system.Move{Step: step, Inputs: inputs}); to != nil && !ir.State(to.state).Equal(at.state) {
			if w.seeksLimits && w.rng.IntN(burstEvery) == 0 {
				to = w.persist(to)
			}
			if !visit(to) {
				return
			}
			at, held, repeated, moves, failures = to, w.holdings(to.state), step, moves+1, 0
		}
	}
}

// persist repeats a node's move for as long as it is possible and changes something, since that leads up to limits.
func (w *walker) persist(at *node) *node {
	const mostRepeats = 20
	for range mostRepeats {
		next := w.follow(at, at.move)
		if next == nil || ir.State(next.state).Equal(at.state) {
			break
		}
		at = next
	}
	return at
}

// enabling draws inputs with which a step is possible in the state that the evaluator is set to. Each
// condition is tested as soon as it has its inputs, so a step with many conditions is not starved.
func (w *walker) enabling(step int, in *instance, held *holdings) (inputs []ir.Value, found bool) {
	const drawsPerInput = 4
	variables, entry := w.system.Steps[step].Inputs, w.entry(held)
	inputs = make([]ir.Value, len(variables))
	left := 2 * drawsPerInput * len(variables)
	var extend func(i int) bool
	extend = func(i int) bool {
		for draws := 0; i < len(inputs) && draws < drawsPerInput && left > 0; draws++ {
			left--
			inputs[i] = w.input(step, i, in, entry, held)
			if w.eval.Set(variables[i], inputs[i]); w.allHold(w.movers[step].byLast[i]) && extend(i+1) {
				return true
			}
			if i == 0 {
				entry = w.entry(held)
			}
		}
		return i == len(inputs)
	}
	return inputs, extend(0)
}

// holding is a value within a state.
type holding struct {
	kind  *kinds.Kind
	value ir.Value
}

// holdings are all the values within a state.
type holdings struct {
	all     []holding
	entries [][]holding // those of each record in a collection, and of each key with its value
}

func (w *walker) holdings(state []ir.Value) *holdings {
	h := &holdings{}
	for i, kind := range w.kinds.Vars {
		h.add(kind, state[i])
	}
	return h
}

func (h *holdings) add(kind *kinds.Kind, value ir.Value) {
	h.all = append(h.all, holding{kind, value})
	for i, item := range value.Items() {
		first := len(h.all)
		switch kind.Sort.Kind {
		case term.KindTuple:
			h.add(kind.Parts[i], item)
			continue
		case term.KindMap:
			h.add(kind.Elem(), value.MapValues()[i])
		case term.KindList:
			h.add(kind.Size, ir.IntValue(int64(i)))
		}
		if h.add(kind.Parts[0], item); len(h.all) > first+1 {
			h.entries = append(h.entries, h.all[first:])
		}
	}
}

// pickAtOdds chooses one of the values of a kind, so many times out of so many.
func (w *walker) pickAtOdds(times, outOf int, among []holding, kind *kinds.Kind) (value ir.Value, found bool) {
	if len(among) == 0 || w.rng.IntN(outOf) >= times {
		return value, false
	}
	count := lists.Count(among, func(h holding) bool { return h.kind == kind })
	for i, skipped := 0, w.rng.IntN(max(count, 1)); count > 0; i++ {
		if among[i].kind != kind {
			continue
		}
		if skipped--; skipped < 0 {
			return among[i].value, true
		}
	}
	return value, false
}

// entry often chooses one entry of a collection for a step's inputs to come from, as when a message is received.
func (w *walker) entry(held *holdings) []holding {
	if len(held.entries) == 0 || w.rng.IntN(3) == 0 {
		return nil
	}
	return held.entries[w.rng.IntN(len(held.entries))]
}

// inputs draws all of a step's inputs, with no regard to its conditions.
func (w *walker) inputs(step int, in *instance, held *holdings) []ir.Value {
	entry, inputs := w.entry(held), make([]ir.Value, len(w.kinds.Inputs[step]))
	for i := range inputs {
		inputs[i] = w.input(step, i, in, entry, held)
	}
	return inputs
}

func (w *walker) input(step, i int, in *instance, entry []holding, held *holdings) ir.Value {
	given := w.given[step]
	return w.draw(w.kinds.Inputs[step][i], given[w.rng.IntN(len(given))][i], in, entry, held.all)
}

// draw gives a value of a kind, of which a sample input is at hand.
func (w *walker) draw(kind *kinds.Kind, sample ir.Value, in *instance, entry, held []holding) ir.Value {
	if value, found := w.pickAtOdds(3, 4, entry, kind); found {
		return value
	}
	if in.boundary && (w.rng.IntN(3) == 0 || w.seeksLimits && w.rng.IntN(2) == 0) {
		return sample
	}
	if value, found := w.pickAtOdds(1, 3, held, kind); found {
		return value
	}
	switch kind.Sort.Kind {
	case term.KindTuple:
		for i, part := range kind.Parts {
			sample = sample.WithItem(i, w.draw(part, sample.Items()[i], in, entry, held))
		}
	case term.KindSet:
		var elements []ir.Value
		for _, h := range held {
			if h.kind == kind.Elem() {
				elements = append(elements, h.value)
			}
		}
		if elements = slices.Clone(ir.SetValue(elements...).Items()); len(elements) > 0 {
			return ir.SetValue(slices.DeleteFunc(elements, func(ir.Value) bool { return w.rng.IntN(3) == 0 })...)
		}
	case term.KindInt:
		return w.drawInteger(kind, in, held)
	}
	return sample
}

func (w *walker) drawInteger(kind *kinds.Kind, in *instance, held []holding) ir.Value {
	if in.widths[kind] == 0 {
		if in.widths[kind] = [...]int{2, 3, 3, 3, 4, 5}[w.rng.IntN(6)]; kind.Ordered {
			in.widths[kind] += 1 + w.rng.IntN(3)
		}
	}
	near := func(v ir.Value) ir.Value { return v.Add(ir.IntValue(w.rng.Int64N(3) - 1)) }
	if len(kind.Constants) > 0 && w.rng.IntN(3) == 0 {
		if c := kind.Constants[w.rng.IntN(len(kind.Constants))]; !kind.Ordered {
			return c
		} else if in.boundary || !clauses.IsTypeLimit(c) {
			return near(c)
		}
	}
	if value, found := w.pickAtOdds(1, 4, held, kind); found && kind.Numeric {
		return near(value)
	}
	width := int64(in.widths[kind])
	if kind.Ordered && !kind.Numeric && w.rng.IntN(4) > 0 {
		// Rounds and stamps only rise, so one that leapt to the top would leave the rest of the walk nothing to do.
		var greatest int64
		for _, h := range held {
			if h.kind == kind {
				n, _ := h.value.Int64()
				greatest = max(greatest, min(n, width))
			}
		}
		width = min(width, greatest+2)
	}
	return ir.IntValue(w.rng.Int64N(width))
}

// perturbed is a state with one value changed, or one element more or fewer.
func (w *walker) perturbed(state []ir.Value) []ir.Value {
	held, in := w.holdings(state).all, &instance{widths: map[*kinds.Kind]int{}}
	fresh := func(kind *kinds.Kind) ir.Value { return w.draw(kind, kind.Sort.Zero(), in, held, held) }
	var change func(kind *kinds.Kind, v ir.Value) ir.Value
	change = func(kind *kinds.Kind, v ir.Value) ir.Value {
		items, sort, edit := v.Items(), kind.Sort.Kind, w.rng.IntN(4)
		at := w.rng.IntN(max(len(items), 1))
		grows, shrinks := len(items) == 0 || edit == 0, edit == 1
		switch {
		case sort == term.KindBool:
			return ir.BoolValue(!v.Bool())
		case sort == term.KindTuple && len(items) > 0:
			return v.WithItem(at, change(kind.Parts[at], items[at]))
		case sort == term.KindSet && (grows || len(kind.Elem().Parts) == 0 && edit == 2):
			return v.Insert(fresh(kind.Elem()))
		case sort == term.KindMap && grows:
			return v.Put(fresh(kind.Parts[0]), fresh(kind.Elem()))
		case sort == term.KindList && grows:
			return ir.ListValue(append(slices.Clip(items), fresh(kind.Elem()))...)
		case sort == term.KindList && shrinks:
			return ir.ListValue(items[:len(items)-1]...)
		case (sort == term.KindSet || sort == term.KindMap) && shrinks:
			return v.Remove(items[at])
		case sort == term.KindSet:
			return v.Insert(change(kind.Elem(), items[at]))
		case sort == term.KindMap:
			return v.Put(items[at], change(kind.Elem(), v.MapValues()[at]))
		case sort == term.KindList:
			return v.WithItem(at, change(kind.Elem(), items[at]))
		default:
			return w.draw(kind, kind.Sort.Zero(), in, nil, held)
		}
	}
	i := w.rng.IntN(len(state))
	if !w.system.Vars[i].Sort.IsCollection() { // a second chance, since more can be said of a collection
		i = w.rng.IntN(len(state))
	}
	state = slices.Clone(state)
	state[i] = change(w.kinds.Vars[i], state[i])
	return state
}
