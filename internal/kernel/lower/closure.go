package lower

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Facts bring new keys, and those bring new facts. A key's generation counts how
// many instances lie between it and the query.
const (
	generations = 3
	// fewInstances is the ration of a first attempt, which is cheap and usually enough.
	fewInstances = 4
)

// polarity says which of a formula's values could help to satisfy the query, and so need grounds.
type polarity uint8

const (
	positive polarity = 1 << iota
	negative
	either = positive | negative
)

func (p polarity) flipped() polarity { return p&positive<<1 | p&negative>>1 }

// closure gathers the facts for one query.
type closure struct {
	*lowering
	query smt.Query // lowered
	facts []*term.Term
	loose bool // facts may be missing, so a model may be spurious

	effort int // what is left for reading models

	ration int // the most instances of one denial
	room   int // no instance is added to this many facts

	visited    map[*term.Term]polarity
	explained  map[*term.Term]bool
	keys       map[string][]*term.Term // by family
	listed     map[read]bool
	generation map[*term.Term]int // of each key and each read
	denials    []*denial

	sums     []*summand
	compared int                     // how many of sums have their facts
	limited  map[*term.Term]polarity // for a total: positive if the query may need it small, negative if large
	relating bool                    // the facts now being stated are about totals, and need nothing of them
	peers    []*term.Term            // the stand-ins that get facts in pairs
	texts    textUse
}

// denial is an existential that may be false, and then must fail at each element.
type denial struct {
	standIn    *term.Term
	generation int
	tried      map[*term.Term]bool
}

func (l *lowering) newClosure() *closure {
	return &closure{
		lowering: l, room: math.MaxInt, visited: map[*term.Term]polarity{}, explained: map[*term.Term]bool{},
		keys: map[string][]*term.Term{}, listed: map[read]bool{}, generation: map[*term.Term]int{},
		limited: map[*term.Term]polarity{},
	}
}

// isInert reports whether a scalar term holds nothing that lowering made.
func (l *lowering) isInert(t *term.Term) bool {
	if l.symbols[t] != nil || l.origins[t] != nil {
		return false
	}
	if len(t.Args) == 0 {
		return true
	}
	inert, known := l.inert[t]
	if !known {
		inert = !slices.ContainsFunc(t.Args, func(arg *term.Term) bool { return !l.isInert(arg) })
		l.inert[t] = inert
	}
	return inert
}

// visit notes what a scalar term reads and which stand-ins it holds.
func (c *closure) visit(t *term.Term, p polarity, generation int) {
	if c.isInert(t) {
		return
	}
	before := c.visited[t]
	if p &^= before; p == 0 {
		return
	}
	c.visited[t] = before | p
	if s := c.symbols[t]; s != nil && before == 0 {
		c.notice(t, s, generation)
	}
	if origin := c.origins[t]; origin != nil && origin.Op == term.OpExists {
		c.quantified(t, p, generation)
	} else {
		c.explain(t, generation)
	}
	c.noteLimits(t, p)
	for i, arg := range t.Args {
		switch {
		case t.Op == term.OpNot:
			c.visit(arg, p.flipped(), generation)
		case t.Op == term.OpAnd || t.Op == term.OpIte && t.Sort == term.Bool && i > 0:
			c.visit(arg, p, generation)
		default:
			c.visit(arg, either, generation)
		}
	}
}

func (c *closure) notice(t *term.Term, s *symbol, generation int) {
	c.generation[t] = generation
	for _, r := range s.reads {
		c.addKey(r, generation)
	}
	for _, fact := range s.facts {
		c.state(fact, generation)
	}
	if s.text != nil {
		c.texts.add(t, s.text)
	}
	c.explain(s.root, generation)
}

func (c *closure) addKey(r read, generation int) {
	r.key = c.tidy(r.key)
	if !c.listed[r] {
		c.listed[r] = true
		c.keys[r.family] = append(c.keys[r.family], r.key)
	}
	if earlier, met := c.generation[r.key]; !met || generation < earlier {
		c.generation[r.key] = generation
	}
}

// state adds a fact, which need not be scalar.
func (c *closure) state(fact *term.Term, generation int) { c.stateIf(c.True, fact, generation) }

// stateIf adds a fact under a scalar condition, which gains no polarity by that.
func (c *closure) stateIf(cond, fact *term.Term, generation int) {
	if fact = c.scalar(fact); !fact.IsTrue() {
		c.facts = append(c.facts, c.Implies(cond, fact))
		c.visit(fact, positive, generation)
	}
}

// instance says, in scalars, that an existential's body holds of an element of its set.
func (l *lowering) instance(exists, element *term.Term) *term.Term {
	key := [2]*term.Term{exists, element}
	if l.instances[key] == nil {
		l.instances[key] = l.scalar(l.And(l.Member(element, exists.Args[0]), l.Apply(exists.Args[1], element)))
	}
	return l.instances[key]
}

func (c *closure) deny(d *denial, element *term.Term, generation int) {
	d.tried[element] = true
	c.stateIf(c.Not(d.standIn), c.Not(c.instance(c.origins[d.standIn], element)), generation)
}

func (c *closure) quantified(standIn *term.Term, p polarity, generation int) {
	exists := c.origins[standIn]
	if p&positive != 0 {
		witness := c.witness(exists.Args[0].Sort.Elem(), generation, exists)
		if term.IsLongRange(exists.Args[0]) {
			c.addKey(read{wideFamily, witness}, generation)
		}
		c.stateIf(standIn, c.instance(exists, witness), generation)
	}
	if p&negative != 0 {
		c.loose = true
		c.denials = append(c.denials, &denial{standIn, generation, map[*term.Term]bool{}})
	}
}

// witness is a new element, of which one fact may claim what is true of some element.
func (c *closure) witness(sort *term.Sort, generation int, owners ...*term.Term) *term.Term {
	w := c.fresh("witness", sort, owners...)
	c.addKey(read{arithmeticFamily(sort), w}, generation)
	return w
}

// suggest calls try with each element worth looking at, up to a generation.
func (c *closure) suggest(q *quantifier, oldest int, try func(element *term.Term, generation int)) {
	for _, point := range q.points {
		try(point, 0)
	}
	for _, t := range q.triggers {
		for _, key := range c.keys[t.family] {
			if generation := c.generation[key]; generation <= oldest {
				try(c.suggested(t, key), generation)
			}
		}
	}
}

// instantiate makes every denial fail at the elements up to a generation.
func (c *closure) instantiate(oldest int) {
	for progress := true; progress; {
		progress = false
		for i := 0; i < len(c.denials); i++ { // it grows meanwhile
			d := c.denials[i]
			if d.generation > oldest+1 {
				continue
			}
			c.suggest(c.quantifier(c.origins[d.standIn]), oldest, func(element *term.Term, generation int) {
				if !d.tried[element] && len(d.tried) < c.ration && len(c.facts) < c.room {
					progress = true
					c.deny(d, element, max(d.generation, generation+1))
				}
			})
		}
	}
}

// complete gives the query with the facts that follow from what has been visited.
// Given stays one formula for one, so the facts go with the goal.
func (c *closure) complete(ration int) smt.Query {
	c.ration = ration
	for oldest := range generations {
		c.instantiate(oldest)
		if c.compareSums(oldest) {
			c.instantiate(oldest)
		}
	}
	return c.withFacts()
}

func (c *closure) withFacts() smt.Query {
	c.relateTexts()
	q := c.query
	q.Goal = c.And(append(slices.Clip(c.facts), q.Goal)...)
	return q
}
