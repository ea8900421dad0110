package prover

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Certificate gives the reasons for what has been found about a goal: that no run reaches it, or none so soon.
func (p *Prover) Certificate(asked system.Goal) certificate.Certificate {
	g := p.goalFor(asked)
	part := g.prover
	if g.safe && g.cleared != system.Forever {
		return certificate.Certificate{Lemmas: part.lemmas}
	}
	cert := certificate.Certificate{Enumeration: g.listed}
	if g.listed != nil || g.unrolled != nil && g.unrolled == part.bmc.deep {
		cert.Lemmas = part.lemmas
	}
	if u := g.unrolled; u != nil {
		cert.Unrolling = &certificate.Unrolling{Vars: part.kept, Settled: map[int][]*term.Term{}, Goal: g.settled}
		for step, literals := range u.settled {
			cert.Unrolling.Settled[part.origins[step]] = literals
		}
		for _, barred := range u.barred {
			barred = slices.Clone(barred)
			for n, step := range barred {
				barred[n] = part.origins[step]
			}
			cert.Unrolling.Barred = append(cert.Unrolling.Barred, barred)
		}
	}
	return cert
}

// learn adds a formula that holds in every reachable state to those known.
func (p *Prover) learn(lemmas ...certificate.Lemma) {
	for _, lemma := range lemmas {
		p.known, p.lemmas = append(p.known, lemma.Formula), append(p.lemmas, lemma)
	}
}
