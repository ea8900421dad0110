package lower

import (
	"math/big"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// A string is an integer code, of which only equality has a meaning. Each
// operation on strings is an uninterpreted function of codes.

const (
	rankFunction = "text.rank" // orders codes as their strings
	// mostLiterals bounds the literals at which an operation on strings is worked out.
	mostLiterals = 64
)

// literal gives the code of a constant string: 0 for the empty one, else a number of its own.
func (l *lowering) literal(t *term.Term) *term.Term {
	code := l.Int(0)
	if t.Value.Text() != "" {
		// The ID tells literals apart. The offset keeps codes clear of the usual constants.
		const offset = 1 << 20
		code = l.Int(offset + int64(t.ID))
		l.symbols[code] = &symbol{text: t}
	}
	return code
}

// textOperation lowers an operation that takes or gives a string.
func (l *lowering) textOperation(t *term.Term) *term.Term {
	if t.Op == term.OpConst {
		return l.literal(t)
	}
	args := make([]*term.Term, len(t.Args))
	for i, arg := range t.Args {
		if l.head(arg).Op == term.OpConst && arg.Op != term.OpConst {
			return l.scalar(l.on(t, i, l.head(arg)))
		}
		args[i] = l.scalar(arg)
	}
	if t.Op == term.OpLe {
		return l.Le(l.rank(args[0]), l.rank(args[1]))
	}
	if worked := l.byCases(t, args); worked != nil {
		return worked
	}
	sort := t.Sort
	if sort == term.String {
		sort = term.Int
	}
	call := l.Call("text."+t.Op.String(), sort, args...)
	if l.symbols[call] == nil {
		l.symbols[call] = &symbol{text: t, facts: l.textFacts(t, call)}
	}
	return call
}

// byCases works out an operation whose first open operand is a choice among few constants.
func (l *lowering) byCases(t *term.Term, lowered []*term.Term) *term.Term {
	i := slices.IndexFunc(t.Args, func(arg *term.Term) bool { return arg.Op != term.OpConst })
	var cases []*term.Term
	if t.Op != term.OpDecimal {
		cases = l.spellings(lowered[i])
	} else if s := l.span(t.Args[i]); s.high-s.low < mostLiterals {
		cases = l.consecutive(l.Int(int64(s.low)), int(s.high-s.low)+1).elements
	}
	if len(cases) == 0 {
		return nil
	}
	result := l.scalar(l.on(t, i, cases[0]))
	for _, constant := range cases[1:] {
		result = l.Ite(l.Eq(lowered[i], l.scalar(constant)), l.scalar(l.on(t, i, constant)), result)
	}
	return result
}

// spellings lists the literals among which a code chooses, if it does only that and they are few.
func (l *lowering) spellings(code *term.Term) []*term.Term {
	var literals []*term.Term
	only := true
	seen := map[*term.Term]bool{}
	var visit func(code *term.Term)
	visit = func(code *term.Term) {
		switch {
		case seen[code] || !only:
		case code.Op == term.OpIte:
			visit(code.Args[1])
			visit(code.Args[2])
		case code == l.Int(0):
			literals = append(literals, l.Text(""))
		case code.Op == term.OpConst && len(literals) < mostLiterals:
			literals = append(literals, l.symbols[code].text)
		default:
			only = false
		}
		seen[code] = true
	}
	if visit(code); !only {
		return nil
	}
	return literals
}

func (l *lowering) rank(code *term.Term) *term.Term {
	rank := l.Call(rankFunction, term.Int, code)
	if l.symbols[rank] == nil {
		l.symbols[rank] = &symbol{text: rank, facts: []*term.Term{
			l.Eq(l.Call("text.unrank", term.Int, rank), code),
			l.Le(l.Int(0), rank), l.Eq(l.Eq(rank, l.Int(0)), l.Eq(code, l.Int(0))),
		}}
	}
	return rank
}

// measure is OpChars or OpBytes of a code.
func (l *lowering) measure(op term.Op, code *term.Term) *term.Term {
	return l.Call("text."+op.String(), term.Int, code)
}

// textFacts says what holds of call, the lowered form of t.
func (l *lowering) textFacts(t, call *term.Term) []*term.Term {
	x, y, empty := t.Args[0], t.Args[len(t.Args)-1], l.Text("")
	switch t.Op { //nolint:exhaustive // the default panics
	case term.OpChars, term.OpBytes:
		const widestRune = 4
		chars, bytes := l.Chars(x), l.Bytes(x)
		return []*term.Term{
			l.fitsMemory(call), l.Le(chars, bytes), l.Le(bytes, l.Mul(chars, l.Int(widestRune))),
			l.Eq(l.Eq(call, l.Int(0)), l.Eq(x, empty)),
		}
	case term.OpJoin:
		front, back := call.Args[0], call.Args[1]
		return []*term.Term{
			l.Eq(l.Call("text.after", term.Int, call, front), back), l.Eq(l.Call("text.before", term.Int, call, back), front),
			l.Eq(l.Eq(call, front), l.Eq(y, empty)), l.Eq(l.Eq(call, back), l.Eq(x, empty)),
			l.Eq(l.measure(term.OpChars, call), l.Chars(t)), l.Eq(l.measure(term.OpBytes, call), l.Bytes(t)),
			l.Eq(l.Eq(call, l.Int(0)), l.Eq(l.Chars(t), l.Int(0))),
		}
	case term.OpDecimal:
		const longest128Bits = 40
		bound := new(big.Int).Lsh(big.NewInt(1), 128)
		modest := l.Not(l.Outside(x, ir.BigValue(new(big.Int).Neg(bound)), ir.BigValue(bound)))
		digit := l.Not(l.Outside(x, ir.IntValue(0), ir.IntValue(9)))
		return []*term.Term{
			l.Eq(l.Call("text.number", term.Int, call), call.Args[0]), l.Not(l.Eq(t, empty)), l.Eq(l.Chars(t), l.Bytes(t)),
			l.Eq(digit, l.Eq(l.Chars(t), l.Int(1))), l.Implies(modest, l.Le(l.Chars(t), l.Int(longest128Bits))),
		}
	case term.OpSubstring, term.OpPrefix, term.OpSuffix:
		same := l.Eq(x, y)
		facts := []*term.Term{
			l.Implies(l.Or(same, l.Eq(y, empty)), call),
			l.Implies(call, l.Or(same, l.And(l.Lt(l.Chars(y), l.Chars(x)), l.Lt(l.Bytes(y), l.Bytes(x))))),
		}
		if whole := l.head(x); whole.Op == term.OpJoin {
			front, back := l.on(t, 0, whole.Args[0]), l.on(t, 0, whole.Args[1])
			inherited := map[term.Op]*term.Term{term.OpPrefix: front, term.OpSuffix: back, term.OpSubstring: l.Or(front, back)}
			facts = append(facts, l.Implies(inherited[t.Op], call))
		}
		if t.Op != term.OpSubstring {
			facts = append(facts, l.Implies(call, l.Within(term.OpSubstring, x, y)))
		}
		return facts
	default:
		panic(term.Unhandled(t.Op))
	}
}

// textUse is what a query does with strings.
type textUse struct {
	literals []*term.Term // as strings
	calls    []*term.Term // lowered
}

func (u *textUse) add(lowered, text *term.Term) {
	if text.Op == term.OpConst {
		u.literals = append(u.literals, text)
	} else {
		u.calls = append(u.calls, lowered)
	}
}

// relateTexts tells the functions on codes what they give for the query's literals.
func (c *closure) relateTexts() {
	literals := slices.Clone(c.texts.literals[:min(len(c.texts.literals), mostLiterals)])
	for _, call := range c.texts.calls {
		for _, literal := range literals {
			c.state(c.atLiteral(c.symbols[call].text, literal), generations)
		}
	}
	literals = slices.SortedFunc(slices.Values(c.texts.literals), func(x, y *term.Term) int { return ir.Compare(x.Value, y.Value) })
	ordered := slices.ContainsFunc(c.texts.calls, func(call *term.Term) bool { return call.Name == rankFunction })
	measured := slices.ContainsFunc(c.texts.calls, func(call *term.Term) bool { return call.Name != rankFunction })
	previous := c.Int(0)
	for _, literal := range literals {
		code := c.literal(literal)
		if measured {
			c.state(c.And(c.Eq(c.measure(term.OpChars, code), c.Chars(literal)), c.Eq(c.measure(term.OpBytes, code), c.Bytes(literal))), generations)
		}
		if ordered {
			c.state(c.Lt(previous, c.rank(code)), generations)
			previous = c.rank(code)
		}
	}
}

// atLiteral says what an operation gives if one of its strings, or its result, is the literal.
func (l *lowering) atLiteral(t, literal *term.Term) *term.Term {
	text := literal.Value.Text()
	switch t.Op { //nolint:exhaustive // a fact that is left out can only lose a proof
	case term.OpDecimal:
		n, isNumber := new(big.Int).SetString(text, 10)
		if !isNumber || n.String() != text {
			return l.Not(l.Eq(t, literal))
		}
		return l.Eq(l.Eq(t, literal), l.Eq(t.Args[0], l.Const(term.Int, ir.BigValue(n))))
	case term.OpJoin:
		for i, trim := range [...]func(string, string) (string, bool){strings.CutPrefix, strings.CutSuffix} {
			if known := t.Args[i]; known.Op == term.OpConst {
				rest, fits := trim(text, known.Value.Text())
				return l.Eq(l.Eq(t, literal), l.And(l.Bool(fits), l.Eq(t.Args[1-i], l.Text(rest))))
			}
		}
	case term.OpSubstring, term.OpPrefix, term.OpSuffix:
		for i, arg := range t.Args {
			if t.Args[1-i].Op == term.OpConst {
				return l.Implies(l.Eq(arg, literal), l.Eq(t, l.on(t, i, literal)))
			}
		}
	}
	return l.True
}
