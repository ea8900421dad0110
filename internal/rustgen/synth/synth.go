// Package synth finds the body of fewest tokens that a method can have within a small grammar, which
// docs/mutations.md spells out: a guard, assignments, one branch and a result.
//
// It works from examples, which are calls in reachable states with the outcome that the spec asks for. Expressions
// are enumerated bottom-up and only the shortest is kept for each behaviour on the examples. The least body that fits
// the examples is put to a pool of further ones and then to the verifier, and each refutation becomes an example.
// A right body fits every example, so none is smaller than the least that fits: once that is proved, it is optimal.
package synth

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// Method says how an action's method is written.
type Method struct {
	Action  *ir.Action
	Fields  []string // beside the speck's State
	Params  []string
	Refusal string // such as Err("refused")
	// Check says whether a body is proved. Failing that it may give a run that the body gets wrong in its last call.
	Check func(body *rust.Node) (proved bool, counterexample []ir.Call)
}

// Outcome is what came of the search for one body.
type Outcome struct {
	Body *rust.Node // proved, or nil
	// Least says that the grammar holds no right body of fewer tokens than Body.
	Least bool
	// Bound is a number of tokens below which the grammar holds no right body.
	Bound    int
	Programs int // the expressions and bodies that were weighed
}

// Synthesizer serves the methods of one speck.
type Synthesizer struct {
	speck     *ir.Speck
	evaluator ir.Evaluator
	wraps     bool // a body must also be right in a build where overflow wraps
	checks    bool // and in one where it panics
	pool      map[string][]observed
}

// New samples the reachable states of a speck. The examples depend on the speck alone.
func New(speck *ir.Speck, profile rust.Profile) *Synthesizer {
	s := &Synthesizer{
		speck: speck, evaluator: ir.Evaluator{Speck: speck, Reals: ir.FloatReals},
		wraps: profile != rust.Dev, checks: profile != rust.Release,
	}
	s.sample()
	return s
}

// Least looks for the smallest body of a method. It finds none where the action reads anything but scalars.
func (s *Synthesizer) Least(m Method) Outcome {
	// Fields that the action does not mention can shorten a body, by invariants that may be too hard to prove.
	all := s.newProblem(m, true)
	if all == nil {
		return Outcome{}
	}
	outcome := all.solve()
	if outcome.Body != nil || !all.unproved {
		return outcome
	}
	own := s.newProblem(m, false)
	second := own.solve()
	return Outcome{Body: second.Body, Least: second.Body != nil && own.size == outcome.Bound, Bound: outcome.Bound, Programs: outcome.Programs + second.Programs}
}

// problem is the search for one body.
type problem struct {
	*Synthesizer
	*grammar
	Method
	spare []example // the pool
	// The examples that a body must fit. A set of them is the bits of a word.
	refused, accepted, effects []example
	// overstated says that some example asks for more than conformance does, so that later sizes bound nothing.
	overstated bool
	unproved   bool // the last body was neither proved nor refuted
	size       int  // of that body
	programs   int
}

// mostExamples is the number of bits in a set.
const mostExamples = 64

func (s *Synthesizer) newProblem(m Method, everyField bool) *problem {
	g := newGrammar(s.speck, m, everyField)
	if g == nil {
		return nil
	}
	p := &problem{Synthesizer: s, grammar: g, Method: m, overstated: !s.checks}
	for _, o := range s.pool[m.Action.Name] {
		if !o.outcome.Undefined || s.wraps && o.outcome.Status != ir.Succeeded {
			p.spare = append(p.spare, g.example(o))
		}
	}
	return p
}

func (p *problem) solve() (outcome Outcome) {
	defer func() { outcome.Programs = p.programs }()
	for {
		b, found := p.fitPool()
		if !found {
			return outcome
		}
		if p.size = b.tokens(p.Refusal); !p.overstated {
			outcome.Bound = p.size
		}
		block, err := rust.ParseExpression(b.text(p.Refusal))
		if err != nil {
			return outcome // a name that is no Rust
		}
		proved, calls := p.Check(block)
		if proved {
			outcome.Body, outcome.Least = block, p.size == outcome.Bound
			return outcome
		}
		o, ok := p.lastOf(calls)
		if !ok || o.call.Action != p.Action.Name {
			p.unproved = true
			return outcome
		}
		e := p.example(o)
		if b.fits(e, p.wraps) {
			return outcome // the method's types are not the spec's
		}
		// An undefined step may end in several ways. Only where overflow wraps is a refusal the one way to stop.
		p.overstated = p.overstated || e.undefined && (e.succeeds || !p.wraps)
		p.spare = append([]example{e}, p.spare...)
	}
}

// fitPool gives the least body that fits the pool, drawing from it only the examples that it takes.
func (p *problem) fitPool() (b body, found bool) {
	for {
		if b.guard, found = p.leastGuard(); !found {
			return b, false
		}
		at := slices.IndexFunc(p.spare, func(e example) bool { return !b.guard.fits(e, p.wraps) })
		if at < 0 {
			break
		}
		if e := p.spare[at]; e.succeeds {
			p.accepted = append(p.accepted, e)
		} else {
			p.refused = append(p.refused, e)
		}
		if max(len(p.accepted), len(p.refused)) > mostExamples {
			return b, false
		}
	}
	for !b.guard.always {
		if b.effect, found = p.leastEffect(); !found || len(p.effects) == mostExamples {
			return b, false
		}
		at := slices.IndexFunc(p.spare, func(e example) bool { return e.succeeds && !b.effect.fits(e) })
		if at < 0 {
			break
		}
		p.effects = append(p.effects, p.spare[at])
	}
	return b, true
}

// body is a program of the grammar. One whose guard always refuses has no effect.
type body struct {
	guard  guard
	effect effect
}

func (b body) fits(e example, wraps bool) bool {
	return b.guard.fits(e, wraps) && (!e.succeeds || b.effect.fits(e))
}

func (b body) tokens(refusal string) int {
	const braces, ifReturn = 2, 5
	refusalTokens := 0
	if n, err := rust.ParseExpression(refusal); err == nil {
		refusalTokens = syntax.Tokens(n)
	}
	switch {
	case b.guard.always:
		return braces + refusalTokens
	case b.guard.clauses == nil:
		return braces + b.effect.tokens
	}
	return braces + ifReturn + refusalTokens + b.guard.tokens + b.effect.tokens
}

func (b body) text(refusal string) string {
	if b.guard.always {
		return "{ " + refusal + " }"
	}
	if b.guard.clauses == nil {
		return "{ " + b.effect.String() + " }"
	}
	return "{ if " + strings.Join(lists.Map(b.guard.clauses, (*expression).String), " || ") + " { return " + refusal + "; } " + b.effect.String() + " }"
}
