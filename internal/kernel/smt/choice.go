package smt

import (
	"context"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// checkWords goes straight to the SAT solver, which was ten times faster on shifts by a variable than what Z3 chooses.
const checkWords = "(check-sat-using (then simplify solve-eqs (cond is-qfbv (then bit-blast sat) smt)))\n"

// encoding is a query as it goes to the solver.
type encoding struct {
	Query
	width int // of its words; 0 for integers
}

// decide puts a query in integers, or in bit-vectors if it has bitwise operations. Where it has those or
// wraps, either may be hopeless while the other is easy, so both get a short try and then a full one.
// It also gives the encoding that it asked last.
func (s *Session) decide(ctx context.Context, q Query) (answer Answer, last encoding, err error) {
	const shortShare, leastShort, unlimitedShort = 16, 100_000, 2_000_000
	last = encoding{Query: q}
	traits := s.traitsOf(append(q.Formulas(), q.Wanted...)...)
	if traits.wordless || !traits.bitwise && !traits.wraps {
		answer, err = s.ask(ctx, last)
		return answer, last, err
	}
	efforts := []int{q.Effort / shortShare, q.Effort}
	if q.Effort == 0 {
		efforts[0] = unlimitedShort
	} else if efforts[0] < leastShort {
		efforts = efforts[1:]
	}
	for _, q.Effort = range efforts {
		for _, inWords := range [...]bool{traits.bitwise, !traits.bitwise} {
			if last = (encoding{Query: q}); inWords {
				answer, last, err = s.askInWords(ctx, q, traits)
			} else {
				answer, err = s.ask(ctx, last)
			}
			if err != nil || answer.Status != Unknown {
				return answer, last, err
			}
		}
	}
	return answer, encoding{Query: q}, nil
}

func (s *Session) askInWords(ctx context.Context, q Query, traits traits) (Answer, encoding, error) {
	const machineBits, spare = 64, 2 // a sign, and room for the two words that stand for all beyond
	width := max(traits.bits, machineBits) + spare
	restated, fits := newWords(s.b, width).query(q)
	restated.Effort = q.Effort
	asked := encoding{restated, width}
	if !fits {
		return Answer{Status: Unknown}, asked, nil
	}
	answer, err := s.ask(ctx, asked)
	if err == nil && answer.Status == Sat && answer.Values[0].Bool() {
		restated.Goal = s.b.And(restated.Goal, s.b.Not(restated.Wanted[0]))
		if answer, err = s.ask(ctx, encoding{restated, width}); answer.Status == Unsat {
			answer.Status = Unknown // only integers too large for the words could satisfy it
		}
	}
	if answer.Status == Sat {
		answer.Values = answer.Values[1:]
	}
	return answer, asked, err
}

// Script is [Script] in the encoding in which this session decides the query.
func (s *Session) Script(ctx context.Context, q Query) (string, error) {
	asked := encoding{Query: q}
	if traits := s.traitsOf(q.Formulas()...); traits.bitwise || traits.wraps {
		answer, last, err := s.decide(ctx, Query{Given: q.Given, Goal: q.Goal, Effort: q.Effort})
		if _, err = unanswered(err); err != nil {
			return "", err
		}
		if answer.Status == Unsat {
			asked = last
		}
	}
	return script(asked.width, asked.Formulas()), nil
}

// Formulas lists the given formulas, and then the goal.
func (q Query) Formulas() []*term.Term { return append(q.Given[:len(q.Given):len(q.Given)], q.Goal) }
