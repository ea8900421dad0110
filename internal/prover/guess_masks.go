package prover

import (
	"math/big"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// guessMasks guesses that bit i of an integer says whether a set holds i.
// Each bit is a guess of its own, which the solver takes far better than one claim about all.
func (p *Prover) guessMasks() (guesses []*term.Term) {
	b := p.b
	for _, set := range p.system.Vars {
		if set.Sort != term.SetSort(term.Int) {
			continue
		}
		for variable, mask := range p.system.Vars {
			for i := range p.maskWidth(variable) {
				weight := b.Const(term.Int, ir.BigValue(new(big.Int).Lsh(big.NewInt(1), uint(i))))
				isSet := b.Eq(b.Mod(b.Div(mask, weight), b.Int(2)), b.Int(1))
				guesses = append(guesses, b.Eq(isSet, b.Member(b.Int(int64(i)), set)))
			}
		}
	}
	return guesses
}

// maskWidth is the width of the bitwise operations whose results are stored in a variable, or 0 if there are none.
func (p *Prover) maskWidth(variable int) (width int) {
	term.Walk(func(t *term.Term) bool {
		if slices.Contains([]term.Op{term.OpBitAnd, term.OpBitOr, term.OpBitXor}, t.Op) {
			width = max(width, t.Index)
		}
		return t.Sort == term.Int
	}, lists.Map(p.system.Steps, func(step system.Step) *term.Term { return step.Next[variable] })...)
	return width
}
