package smtlib

import (
	"errors"
	"fmt"
	"math"
	"math/big"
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
		return q.float(s)
	case q.in.IsWord():
		if word, width := bits(s); width == q.in.Width {
			return q.in.FromInteger(word)
		}
		return nil
	}
	switch number := rational(s); {
	case number != nil && q.in.Kind == arith.Real:
		return arith.Rational{Rat: number}
	case number != nil && number.IsInt():
		return q.in.FromInteger(number.Num())
	default:
		return nil
	}
}

func rational(s smt.Sexp) *big.Rat {
	switch {
	case s.Head() == "-" && len(s.List) == 2:
		if operand := rational(s.List[1]); operand != nil {
			return operand.Neg(operand)
		}
	case s.Head() == "/" && len(s.List) == 3:
		if a, b := rational(s.List[1]), rational(s.List[2]); a != nil && b != nil && b.Sign() != 0 {
			return a.Quo(a, b)
		}
	case strings.Trim(s.Atom, "0123456789.") == "" && len(s.Atom) < arith.MaxBits/3:
		number, _ := new(big.Rat).SetString(s.Atom)
		return number
	}
	return nil
}

// bits reads #b and #x literals. The width of anything else is 0.
func bits(s smt.Sexp) (word *big.Int, width int) {
	for prefix, perDigit := range map[string]int{"#b": 1, "#x": 4} {
		if digits, found := strings.CutPrefix(s.Atom, prefix); found {
			if word, ok := new(big.Int).SetString(digits, 1<<perDigit); ok {
				return word, perDigit * len(digits)
			}
		}
	}
	return nil, 0
}

func (q *Query) float(s smt.Sexp) arith.Value {
	if len(s.List) != 4 {
		return nil
	}
	if s.Head() == "_" {
		return map[string]arith.Value{
			"+zero": arith.IEEE(0), "-zero": arith.IEEE(math.Copysign(0, -1)),
			"+oo": arith.IEEE(math.Inf(1)), "-oo": arith.IEEE(math.Inf(-1)), "NaN": arith.IEEE(math.NaN()),
		}[s.List[1].Atom]
	}
	var pattern uint64
	total := 0
	for _, field := range s.List[1:] {
		word, width := bits(field)
		if width == 0 {
			return nil
		}
		pattern, total = pattern<<width|word.Uint64(), total+width
	}
	switch {
	case s.Head() != "fp" || total != q.in.Width:
		return nil
	case total == 32:
		return arith.IEEE(math.Float32frombits(uint32(pattern)))
	default:
		return arith.IEEE(math.Float64frombits(pattern))
	}
}
