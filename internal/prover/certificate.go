package prover

import (
	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Certificate gives the reasons for what has been found about a goal: that no run reaches it, or none so soon.
func (p *Prover) Certificate(asked system.Goal) certificate.Certificate {
	g := p.goalFor(asked)
	part := g.prover
	cert := certificate.Certificate{Lemmas: part.known[1:]}
	if g.safe && g.cleared != system.Forever {
		return cert
	}
	if cert.Enumeration = g.listed; g.listed == nil {
		cert.Lemmas = nil // an unrolling has no use for them
	}
	if g.unrolled {
		cert.Unrolling = &certificate.Unrolling{Vars: part.kept}
		for _, barred := range part.fromInit.barred {
			cert.Unrolling.Barred = append(cert.Unrolling.Barred, lists.Map(barred, func(step int) int { return part.origins[step] }))
		}
	}
	return cert
}

// learn adds formulas that hold in every reachable state to those known.
func (p *Prover) learn(lemmas ...*term.Term) { p.known = append(p.known, lemmas...) }
