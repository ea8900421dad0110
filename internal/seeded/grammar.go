package seeded

import (
	"math/rand/v2"
	"strings"
)

// Grammar makes random text. Each rule is named by one sign.
type Grammar map[rune]Rule

// Rule lists what a sign may stand for. The first Leaves of its Choices end the recursion.
type Rule struct {
	Leaves  int
	Choices []string
}

// Grow replaces each sign in a text, and those that this brings.
func (g Grammar) Grow(rng *rand.Rand, text string) string { return g.grow(rng, text, 0) }

func (g Grammar) grow(rng *rand.Rand, text string, depth int) string {
	const deepest = 4
	var out strings.Builder
	for _, sign := range text {
		rule, ok := g[sign]
		if !ok {
			out.WriteRune(sign)
			continue
		}
		if rng.IntN(deepest) < depth {
			rule.Choices = rule.Choices[:rule.Leaves]
		}
		out.WriteString(g.grow(rng, rule.Choices[rng.IntN(len(rule.Choices))], depth+1))
	}
	return out.String()
}
