package smt

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// widths gives each integer term enough bits to hold it as a signed number, so no operation overflows.
type widths struct {
	leaf  int // of variables, and of the arguments and results of functions; 0 where integers stay integers
	known map[*term.Term]int
}

func newWidths(leaf int) widths { return widths{leaf, map[*term.Term]int{}} }

func (w widths) of(t *term.Term) int {
	if w.known[t] == 0 {
		w.known[t] = min(w.find(t), 2*widestWord) // past widestWord it is not used
	}
	return w.known[t]
}

func (w widths) widest(terms []*term.Term) (most int) {
	for _, t := range terms {
		most = max(most, w.of(t))
	}
	return most
}

func (w widths) find(t *term.Term) int {
	switch t.Op { //nolint:exhaustive // the default panics
	case term.OpConst:
		return t.Value.Big().BitLen() + 1
	case term.OpVar, term.OpUnknown, term.OpCall:
		return w.leaf
	case term.OpIte:
		return w.widest(t.Args[1:])
	case term.OpAdd, term.OpSub, term.OpNeg:
		return w.widest(t.Args) + 1
	case term.OpMul:
		return w.of(t.Args[0]) + w.of(t.Args[1])
	case term.OpDiv:
		return w.of(t.Args[0]) + 1
	case term.OpMod:
		return w.of(t.Args[1])
	case term.OpBitAnd, term.OpBitOr, term.OpBitXor:
		return t.Index + 1
	default:
		panic(term.Unhandled(t.Op))
	}
}

// resized is SMT-LIB for a word at another width: the same number, or else its low bits.
func resized(text string, from, to int) string {
	switch {
	case from < to:
		return fmt.Sprintf("((_ sign_extend %d) %s)", to-from, text)
	case from > to:
		return fmt.Sprintf("((_ extract %d 0) %s)", to-1, text)
	default:
		return text
	}
}

// word writes an operation that takes or gives integers, in bit-vectors.
func (e *encoder) word(t *term.Term) {
	if t.Op == term.OpCall {
		e.wordCall(t)
		return
	}
	arg := func(i, width int) string { return resized(fmt.Sprint("%", i), e.widths.of(t.Args[i]), width) }
	binary := func(name string, width int) string {
		return "(" + name + " " + arg(0, width) + " " + arg(1, width) + ")"
	}
	var text string
	switch t.Op { //nolint:exhaustive // the default panics
	case term.OpConst:
		width := e.widths.of(t)
		text = fmt.Sprintf("(_ bv%s %d)", new(big.Int).Mod(t.Value.Big(), new(big.Int).Lsh(big.NewInt(1), uint(width))), width)
	case term.OpIte:
		text = "(ite %0 " + arg(1, e.widths.of(t)) + " " + arg(2, e.widths.of(t)) + ")"
	case term.OpEq:
		text = binary("=", e.widths.widest(t.Args))
	case term.OpLe:
		text = binary("bvsle", e.widths.widest(t.Args))
	case term.OpOutside:
		width := e.widths.widest(t.Args)
		text = "(or " + binary("bvslt", width) + " (bvsgt " + arg(0, width) + " " + arg(2, width) + "))"
	case term.OpAdd:
		text = binary("bvadd", e.widths.of(t))
	case term.OpSub:
		text = binary("bvsub", e.widths.of(t))
	case term.OpMul:
		text = binary("bvmul", e.widths.of(t))
	case term.OpNeg:
		text = "(bvneg " + arg(0, e.widths.of(t)) + ")"
	case term.OpBitAnd, term.OpBitOr, term.OpBitXor:
		text = "(concat #b0 " + binary(strings.Replace(t.Op.String(), "bit", "bv", 1), t.Index) + ")"
	case term.OpDiv, term.OpMod:
		width := e.widths.widest(t.Args) + 1
		text = "(let ((x " + arg(0, width) + ") (y " + arg(1, width) + ")) " + resized(euclidean(t, width), width, e.widths.of(t)) + ")"
	default:
		panic(term.Unhandled(t.Op))
	}
	e.template(text, t.Args)
}

// euclidean is the quotient or the remainder of the words x and y.
func euclidean(t *term.Term, width int) string {
	remainder := fmt.Sprintf("(bvsmod x (ite (bvslt y (_ bv0 %d)) (bvneg y) y))", width)
	switch k := exponent(t.Args[1]); {
	case k >= 0 && t.Op == term.OpDiv:
		return fmt.Sprintf("(bvashr x (_ bv%d %d))", k, width)
	case k > 0:
		return fmt.Sprintf("((_ zero_extend %d) ((_ extract %d 0) x))", width-k, k-1)
	case t.Op == term.OpDiv:
		return "(bvsdiv (bvsub x " + remainder + ") y)"
	default:
		return remainder
	}
}

func (e *encoder) wordCall(call *term.Term) {
	if len(call.Args) == 0 {
		e.write(e.function(call))
		return
	}
	e.write("(", e.function(call))
	for i, arg := range call.Args {
		text := "%0"
		if arg.Sort == term.Int {
			text = resized(text, e.widths.of(arg), e.widths.leaf)
		}
		e.template(" "+text, call.Args[i:])
	}
	e.write(")")
}
