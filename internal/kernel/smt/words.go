package smt

import (
	"fmt"
	"math/big"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// A query can also be put in bit-vectors. Each integer variable, and each argument and result of
// a function, becomes a signed word of one width. The least and the greatest word stand for all
// integers beyond them, and a test that depends on which one it is may come out either way.
// So no model is lost, and unsat holds for the integers too.

// widestWord bounds the bits of an intermediate value. Products add widths up.
const widestWord = 400

// traits are what decides between integers and bit-vectors.
type traits struct {
	bitwise  bool // and, or, xor
	wraps    bool // a remainder or a quotient by a large power of two
	wordless bool // something that bit-vectors cannot say
	bits     int  // of the largest constant
}

func (s *Session) traitsOf(terms ...*term.Term) (all traits) {
	const leastWrap = 8
	for _, t := range terms {
		own, known := s.traits[t]
		if !known {
			own = s.traitsOf(t.Args...)
			switch t.Op { //nolint:exhaustive // no other operation favours either
			case term.OpBitAnd, term.OpBitOr, term.OpBitXor:
				own.bitwise = true
			case term.OpMod, term.OpDiv:
				own.wraps = own.wraps || exponent(t.Args[1]) >= leastWrap
			case term.OpConvert, term.OpForall:
				own.wordless = true
			case term.OpConst:
				if t.Sort == term.Int {
					own.bits = t.Value.Big().BitLen()
				}
			}
			s.traits[t] = own
		}
		all = traits{all.bitwise || own.bitwise, all.wraps || own.wraps, all.wordless || own.wordless, max(all.bits, own.bits)}
	}
	return all
}

// exponent is k where t is the integer constant 2^k, and otherwise -1.
func exponent(t *term.Term) int {
	if t.Op == term.OpConst && t.Sort == term.Int && t.Value.Sign() > 0 {
		if n := t.Value.Big(); int(n.TrailingZeroBits()) == n.BitLen()-1 {
			return n.BitLen() - 1
		}
	}
	return -1
}

// words restates terms over words.
type words struct {
	*term.Builder
	width     int
	low, high ir.Value // the integers that a word holds exactly
	done      map[*term.Term]word
	doubts    []*term.Term // where a test may come out either way
	widths    widths
	tooWide   bool
}

// word is a restated term.
type word struct {
	value *term.Term
	vague *term.Term // where it is not exact; false for a boolean
}

func newWords(b *term.Builder, width int) *words {
	end := ir.BigValue(new(big.Int).Lsh(big.NewInt(1), uint(width-1)))
	return &words{
		Builder: b, width: width, low: ir.IntValue(1).Sub(end), high: end.Sub(ir.IntValue(2)),
		done: map[*term.Term]word{}, widths: newWidths(width),
	}
}

// query restates a query. Its first wanted value says whether a model is one for words only.
func (w *words) query(q Query) (restated Query, fits bool) {
	var formulas, wanted []*term.Term
	for _, formula := range q.Formulas() {
		formulas = append(formulas, w.restate(formula).value)
	}
	for _, t := range q.Wanted {
		wanted = append(wanted, w.restate(t).value)
	}
	return Query{Goal: w.And(formulas...), Wanted: append([]*term.Term{w.Or(w.doubts...)}, wanted...)}, !w.tooWide
}

func (w *words) beyond(t *term.Term) *term.Term { return w.Outside(t, w.low, w.high) }

func (w *words) restate(t *term.Term) word {
	result, known := w.done[t]
	if !known {
		result = w.translate(t)
		w.tooWide = w.tooWide || t.Sort == term.Int && w.widths.of(result.value) > widestWord
		w.done[t] = result
	}
	return result
}

func (w *words) translate(t *term.Term) word {
	values, vague := make([]*term.Term, len(t.Args)), make([]*term.Term, len(t.Args))
	for i, arg := range t.Args {
		restated := w.restate(arg)
		values[i], vague[i] = restated.value, restated.vague
	}
	var value, doubt *term.Term
	switch {
	case (t.Op == term.OpVar || t.Op == term.OpUnknown) && t.Sort == term.Int:
		value = w.Var(fmt.Sprint(t.Name, "\x00word", w.width, ".", t.ID), term.Int)
		return word{value, w.beyond(value)}
	case t.Op == term.OpIte && t.Sort == term.Int:
		return word{w.Rebuild(t, values), w.Ite(values[0], vague[1], vague[2])}
	case t.Op == term.OpCall:
		for _, arg := range values {
			if arg.Sort == term.Int {
				vague = append(vague, w.beyond(arg))
			}
		}
		value, doubt = w.Call(fmt.Sprint(t.Name, "\x00word", w.width), t.Sort, values...), w.Or(vague...)
	case t.Sort == term.Bool && len(values) > 0 && values[0].Sort == term.Int:
		value, doubt = w.Rebuild(t, values), w.doubtOfTest(t, values, vague)
	case t.Sort == term.Int:
		return word{w.Rebuild(t, values), w.Or(vague...)}
	default:
		return word{w.Rebuild(t, values), w.False}
	}
	w.doubts = append(w.doubts, doubt)
	if t.Sort == term.Int {
		return word{value, w.Or(doubt, w.beyond(value))}
	}
	return word{w.Ite(doubt, w.Var(fmt.Sprint("\x00either", w.width, ".", t.ID), t.Sort), value), w.False}
}

// doubtOfTest says where a comparison is not exact. A variable that stands for
// something beyond the words still compares rightly with all that lies within.
func (w *words) doubtOfTest(t *term.Term, values, vague []*term.Term) *term.Term {
	for i, arg := range t.Args {
		if arg.Op != term.OpVar && arg.Op != term.OpUnknown {
			continue
		}
		var cases []*term.Term
		for j, other := range values {
			if j != i {
				cases = append(cases, vague[j], w.And(vague[i], w.beyond(other)))
			}
		}
		return w.Or(cases...)
	}
	return w.Or(vague...)
}
