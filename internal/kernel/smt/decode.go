package smt

import (
	"math"
	"math/big"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// decodeValue reads a constant from a model. It fails on an irrational real.
func decodeValue(sort *term.Sort, s Sexp) (value ir.Value, ok bool) {
	switch sort {
	case term.Bool:
		return ir.BoolValue(s.Atom == "true"), s.Atom == "true" || s.Atom == "false"
	case term.Float:
		f, ok := s.Float(64)
		return ir.FloatValue(f), ok
	}
	if word, width := s.Bits(); width > 0 {
		sign := big.NewInt(int64(word.Bit(width - 1)))
		return ir.BigValue(word.Sub(word, sign.Lsh(sign, uint(width)))), true
	}
	number := s.Number()
	switch {
	case number == nil:
		return ir.Value{}, false
	case sort == term.Real:
		return ir.RationalValue(number), true
	default:
		return ir.BigValue(number.Num()), number.IsInt()
	}
}

// Number reads an integer or a rational as a model gives it, or is nil.
func (s Sexp) Number() *big.Rat {
	const mostDigits = 1 << 18 // reading takes quadratic time
	switch {
	case !s.IsList() && len(s.Atom) <= mostDigits && strings.Trim(s.Atom, "0123456789.") == "":
		number, _ := new(big.Rat).SetString(s.Atom)
		return number
	case s.Head() == "-" && len(s.List) == 2:
		if number := s.List[1].Number(); number != nil {
			return number.Neg(number)
		}
	case s.Head() == "/" && len(s.List) == 3:
		if above, below := s.List[1].Number(), s.List[2].Number(); above != nil && below != nil && below.Sign() != 0 {
			return above.Quo(above, below)
		}
	}
	return nil
}

// Bits reads a bit-vector literal. The width of anything else is 0.
func (s Sexp) Bits() (word *big.Int, width int) {
	for prefix, perDigit := range map[string]int{"#b": 1, "#x": 4} {
		if digits, found := strings.CutPrefix(s.Atom, prefix); found {
			if word, ok := new(big.Int).SetString(digits, 1<<perDigit); ok {
				return word, perDigit * len(digits)
			}
		}
	}
	return nil, 0
}

// Float reads an IEEE 754 number of 32 or 64 bits.
func (s Sexp) Float(width int) (f float64, ok bool) {
	if len(s.List) != 4 {
		return 0, false
	}
	if s.Head() == "_" {
		f, ok = map[string]float64{
			"+zero": 0, "-zero": math.Copysign(0, -1), "+oo": math.Inf(1), "-oo": math.Inf(-1), "NaN": math.NaN(),
		}[s.List[1].Atom]
		return f, ok
	}
	var pattern uint64
	total := 0
	for _, field := range s.List[1:] {
		word, bits := field.Bits()
		if bits == 0 {
			return 0, false
		}
		pattern, total = pattern<<bits|word.Uint64(), total+bits
	}
	if f = math.Float64frombits(pattern); width == 32 {
		f = float64(math.Float32frombits(uint32(pattern)))
	}
	return f, s.Head() == "fp" && total == width
}

// decodeTerm reads a formula of linear integer arithmetic over the given names, or gives nil.
func decodeTerm(b *term.Builder, s Sexp, names map[string]*term.Term) *term.Term {
	if !s.IsList() {
		for _, sort := range []*term.Sort{term.Bool, term.Int} {
			if value, ok := decodeValue(sort, s); ok {
				return b.Const(sort, value)
			}
		}
		return names[s.Atom]
	}
	if len(s.List) < 2 {
		return nil
	}
	if s.Head() == "let" && len(s.List) == 3 {
		for _, binding := range s.List[1].List { // Z3 never binds a name twice
			if len(binding.List) == 2 {
				names[binding.Head()] = decodeTerm(b, binding.List[1], names)
			}
		}
		return decodeTerm(b, s.List[2], names)
	}
	args := make([]*term.Term, len(s.List)-1)
	for i := range args {
		if args[i] = decodeTerm(b, s.List[i+1], names); args[i] == nil || args[i].Sort != args[0].Sort {
			return nil
		}
	}
	if args[0].Sort == term.Bool {
		return decodeConnective(b, s.Head(), args)
	}
	return decodeArithmetic(b, s.Head(), args)
}

func decodeConnective(b *term.Builder, name string, args []*term.Term) *term.Term {
	switch {
	case name == "and":
		return b.And(args...)
	case name == "or":
		return b.Or(args...)
	case name == "not":
		return b.Not(args[0])
	case name == "=" && len(args) == 2:
		return b.Eq(args[0], args[1])
	default:
		return nil
	}
}

func decodeArithmetic(b *term.Builder, name string, args []*term.Term) *term.Term {
	if name == "-" && len(args) == 1 {
		return b.Neg(args[0])
	}
	flipped := func(relate func(x, y *term.Term) *term.Term) func(x, y *term.Term) *term.Term {
		return func(x, y *term.Term) *term.Term { return relate(y, x) }
	}
	combine := map[string]func(x, y *term.Term) *term.Term{
		"+": b.Add, "-": b.Sub, "*": b.Mul, "mod": b.Mod, "div": b.Div,
		"=": b.Eq, "<=": b.Le, "<": b.Lt, ">=": flipped(b.Le), ">": flipped(b.Lt),
	}[name]
	result := args[0]
	for _, arg := range args[1:] {
		if combine == nil || result.Sort != arg.Sort {
			return nil
		}
		result = combine(result, arg)
	}
	return result
}
