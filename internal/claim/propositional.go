package claim

import (
	"context"
	"fmt"
	"strings"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/claim/lrat"
)

// replayLRAT looks for a contradiction that needs no arithmetic, and believes it only
// after replaying its proof.
func replayLRAT(_ context.Context, q question) (answer, error) {
	formula, legend := skeleton(q)
	proof, found := lrat.Refute(formula)
	if !found {
		return answer{}, nil
	}
	if err := lrat.Check(formula, proof); err != nil {
		return answer{}, err
	}
	return answer{impossible: true, proof: fmt.Sprintf("%s%vc The LRAT proof:\n%s", legend, formula, proof)}, nil
}

// skeleton forgets all but how the two sides of each fact compare: each pair of sides has
// a variable for less, equal and greater. At most one is true, and exactly one unless a
// side may be NaN. (Residues are ordered by their representatives.)
func skeleton(q question) (formula lrat.Formula, legend string) {
	var comments strings.Builder
	equals := map[[2]string]lrat.Literal{}
	for _, fact := range q.problem.Facts(q.goal) {
		sides, direction := [2]string{fact.Left.String(), fact.Right.String()}, 1
		if sides[0] > sides[1] {
			sides, direction = [2]string{sides[1], sides[0]}, -1
		}
		equal, known := equals[sides]
		if !known {
			equal = lrat.Literal(3*len(equals) + 2)
			equals[sides] = equal
			less, greater := equal-1, equal+1
			fmt.Fprintf(&comments, "c %d, %d, %d: %s is less than, equal to, greater than %s\n", less, equal, greater, sides[0], sides[1])
			formula = append(formula, lrat.Clause{-less, -equal}, lrat.Clause{-less, -greater}, lrat.Clause{-equal, -greater})
			if sides[0] == sides[1] {
				formula = append(formula, lrat.Clause{-less}, lrat.Clause{-greater})
			}
			if q.in.Kind != arith.Float {
				formula = append(formula, lrat.Clause{less, equal, greater})
			}
		}
		if fact.Sign == arith.Unequal {
			fact.Sign, fact.True = arith.Equal, !fact.True
		}
		var accepted lrat.Clause
		for sign := -1; sign <= 1; sign++ {
			variable := equal + lrat.Literal(sign*direction)
			if fact.Sign.Accepts(sign) {
				accepted = append(accepted, variable)
			}
			if fact.Sign.Accepts(sign) != fact.True {
				formula = append(formula, lrat.Clause{-variable})
			}
		}
		if fact.True {
			formula = append(formula, accepted)
		}
	}
	return formula, comments.String()
}
