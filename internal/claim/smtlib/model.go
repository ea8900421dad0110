package smtlib

import (
	"errors"
	"fmt"
	"strings"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
)

// ErrIrrational means that a model holds a real that the evaluator cannot represent.
var ErrIrrational = errors.New("the model is irrational, so exact evaluation cannot confirm it")

// GetValues is the command that asks for a model, or "" if a model has nothing to choose.
func (q *Query) GetValues() string {
	if len(q.constants) == 0 {
		return ""
	}
	return "(get-value (" + strings.Join(q.constants, " ") + "))\n"
}

// Values reads the replies to [Query.GetValues], as an evaluator's Fill.
func (q *Query) Values(replies []smt.Sexp) (func(*arith.Expr, arith.Slot) arith.Value, error) {
	var pairs []smt.Sexp
	if len(replies) == 1 {
		pairs = replies[0].List
	}
	if len(pairs) != len(q.constants) {
		return nil, fmt.Errorf("%w: a model of %d values, not %d", smt.ErrNonsense, len(pairs), len(q.constants))
	}
	values := make([]arith.Value, len(pairs))
	for i, pair := range pairs {
		if pair.Head() == q.constants[i] && len(pair.List) == 2 {
			values[i] = q.value(pair.List[1])
		}
		if values[i] == nil {
			text := pair.String()
			if strings.Contains(text, "root-obj") || strings.Contains(text, "real_algebraic_number") {
				return nil, ErrIrrational
			}
			return nil, fmt.Errorf("%w: the value %.80q", smt.ErrNonsense, text)
		}
	}
	return func(e *arith.Expr, _ arith.Slot) arith.Value { return values[q.chosen[e]] }, nil
}

// value reads a constant of the query's sort, or gives nil.
func (q *Query) value(s smt.Sexp) arith.Value {
	switch {
	case q.in.Kind == arith.Float:
		if f, ok := s.Float(q.in.Width); ok {
			return arith.IEEE(f)
		}
		return nil
	case q.in.IsWord():
		if word, width := s.Bits(); width == q.in.Width {
			return q.in.FromInteger(word)
		}
		return nil
	}
	switch number := s.Number(); {
	case number != nil && q.in.Kind == arith.Real:
		return arith.Rational{Rat: number}
	case number != nil && number.IsInt():
		return q.in.FromInteger(number.Num())
	default:
		return nil
	}
}
