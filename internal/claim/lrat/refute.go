package lrat

import (
	"fmt"
	"slices"
	"strings"
)

// Refute gives a proof that a formula is unsatisfiable, if unit propagation finds one.
func Refute(formula Formula) (proof string, found bool) {
	var hints strings.Builder
	known := map[Literal]bool{}
	for progress := true; progress; {
		progress = false
		for i, clause := range formula {
			open := slices.DeleteFunc(slices.Clone(clause), func(l Literal) bool { return known[-l] })
			switch {
			case len(open) == 0:
				return fmt.Sprintf("%d 0 %s%d 0\n", len(formula)+1, hints.String(), i+1), true
			case len(open) == 1 && !known[open[0]]:
				known[open[0]], progress = true, true
				fmt.Fprintf(&hints, "%d ", i+1)
			}
		}
	}
	return "", false
}
