package certificate

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// admit adds a lemma to what is known, if it can be shown to hold in every reachable state.
func (k *check) admit(lemma *term.Term) {
	if _, accepted := k.lemmas[lemma]; accepted {
		k.known = append(k.known, lemma)
		return
	}
	// Any other variable would be taken to keep its value from one move to the next.
	isForeign := func(leaf *term.Term) bool { return !slices.Contains(k.system.Vars, leaf) }
	holds := !slices.ContainsFunc(term.Leaves(lemma), isForeign) && k.isInductive(lemma)
	if holds {
		k.known, k.lemmas[lemma] = append(k.known, lemma), k.obligations
	}
	k.obligations = nil
}

// ObligationsOf gives the queries by which a lemma was accepted.
func (c *Checker) ObligationsOf(lemma *term.Term) []Obligation { return c.lemmas[lemma] }

// isInductive reports whether a formula holds at the start, and every step preserves it.
func (k *check) isInductive(formula *term.Term) bool {
	if k.transitions == nil {
		k.transitions = k.system.Transitions(k.b)
	}
	for _, t := range k.transitions {
		var given []*term.Term
		if t.Step != system.NoStep {
			given = append(slices.Clip(k.known), formula)
		}
		subject := Subject{Invariant, t.Step}
		_, breaches := t.Breaches(term.Conjuncts(formula))
		if len(breaches) > 1 && k.refutesWithin(k.effort/4, subject, given, k.b.And(t.Possible, k.b.Or(breaches...))) {
			continue
		}
		for _, breach := range breaches {
			if !k.refutes(subject, given, k.b.And(t.Possible, breach)) {
				return false
			}
		}
	}
	return true
}
