package arith

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits on a problem.
const (
	MaxBytes   = 100_000 // in one relation, and so the digits in a number
	MaxNesting = 500     // of parentheses, calls and minus signs
	MaxTerms   = 20_000  // numbers, names and operators in all relations together
)

// SyntaxError says where a relation cannot be read.
type SyntaxError struct {
	Text    string
	Offset  int // in bytes
	Message string
}

// Error gives the column, the message, and the nearby text with a caret under the place.
func (e *SyntaxError) Error() string {
	const context = 35
	before := []rune(e.Text[:e.Offset])
	shown := before[max(len(before)-context, 0):]
	line := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf("%s%.*s", string(shown), context, e.Text[e.Offset:]))
	return fmt.Sprintf("column %d: %s\n  %s\n  %*s", len(before)+1, e.Message, line, len(shown)+1, "^")
}

// ParseProblem reads a claim, its assumptions and the names of its injective functions.
func ParseProblem(claim string, assumptions, injective []string) (Problem, error) {
	problem := Problem{Assumptions: make([]Relation, len(assumptions)), Injective: append([]string{}, injective...)}
	slices.Sort(problem.Injective)
	problem.Injective = slices.Compact(problem.Injective)
	reader := parser{kinds: map[string]Op{}}
	var err error
	if problem.Claim, err = reader.relation(claim); err != nil {
		return Problem{}, fmt.Errorf("the claim, %w", err)
	}
	for i, text := range assumptions {
		if problem.Assumptions[i], err = reader.relation(text); err != nil {
			return Problem{}, fmt.Errorf("assumption %d, %w", i+1, err)
		}
	}
	for _, name := range problem.Injective {
		if reader.kinds[name] != Call {
			return Problem{}, fmt.Errorf("%.40q is declared injective, but no function of that name is called", name)
		}
	}
	return problem, nil
}

// parser reads the relations of one problem. Its first error ends the input, so that
// every rule returns at once.
type parser struct {
	kinds   map[string]Op // whether each name is a Variable or a Call
	terms   int
	text    string
	at      int
	nesting int
	err     error
}

func (p *parser) relation(text string) (Relation, error) {
	p.text, p.at = text, 0
	if len(text) > MaxBytes {
		p.fail(fmt.Sprintf("longer than the limit of %d bytes", MaxBytes))
	}
	relation := Relation{Left: p.binary(sumLevel)}
	if relation.Sign = p.comparison(); relation.Sign == "" {
		p.expected("an operator or one of = == != < <= > >=")
	}
	relation.Right = p.binary(sumLevel)
	if p.peek(); p.at < len(p.text) {
		if end := p.at; p.comparison() != "" {
			p.at = end
			p.fail("a second comparison; a relation holds exactly one")
		}
		p.expected("an operator or the end")
	}
	return relation, p.err
}

func (p *parser) comparison() Comparison {
	for _, sign := range [...]Comparison{Unequal, AtMost, AtLeast, Less, Greater} {
		if p.accept(string(sign)) {
			return sign
		}
	}
	if p.accept("==") || p.accept("=") {
		return Equal
	}
	return ""
}

func (p *parser) binary(level int) *Expr {
	if level == factorLevel {
		return p.factor()
	}
	left := p.binary(level + 1)
	for {
		op := Op(p.peek())
		if precedence(op) != level {
			return left
		}
		p.at++
		left = p.node(Expr{Op: op, Args: []*Expr{left, p.binary(level + 1)}})
	}
}

func (p *parser) factor() *Expr {
	if p.nesting > MaxNesting {
		p.fail(fmt.Sprintf("nested more than %d deep", MaxNesting))
	}
	p.nesting++
	defer func() { p.nesting-- }()
	switch next := p.peek(); {
	case p.accept("-"):
		return p.node(Expr{Op: Negate, Args: []*Expr{p.factor()}})
	case p.accept("("):
		return p.closed()
	case isDigit(next):
		number, _ := new(big.Int).SetString(p.span(isDigit), 10)
		if p.peek() == '.' {
			p.fail("numbers are whole; write a fraction such as 1/10")
		}
		return p.node(Expr{Op: Number, Number: number})
	case next == '_' || unicode.IsLetter(next):
		return p.named()
	default:
		p.expected("a number, a name, - or (")
		return nil
	}
}

func (p *parser) named() *Expr {
	start := p.at
	expr := Expr{Op: Variable, Name: p.span(func(r rune) bool {
		return r == '_' || isDigit(r) || unicode.IsLetter(r) || unicode.IsMark(r)
	})}
	if p.accept("(") {
		expr.Op = Call
	}
	if kind, seen := p.kinds[expr.Name]; seen && kind != expr.Op {
		p.at = start
		p.fail(fmt.Sprintf("%.40s is used both as a variable and as a function", expr.Name))
	}
	p.kinds[expr.Name] = expr.Op
	if expr.Op == Call {
		expr.Args = []*Expr{p.closed()}
	}
	return p.node(expr)
}

// closed reads an expression and its closing parenthesis.
func (p *parser) closed() *Expr {
	inner := p.binary(sumLevel)
	if !p.accept(")") {
		p.expected("an operator or )")
	}
	return inner
}

func (p *parser) node(expr Expr) *Expr {
	if p.terms++; p.terms > MaxTerms {
		p.fail(fmt.Sprintf("more than the limit of %d terms", MaxTerms))
	}
	return &expr
}

// peek skips space and gives the next character.
func (p *parser) peek() rune {
	p.span(func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
	next, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return next
}

func (p *parser) accept(token string) bool {
	p.peek()
	found := strings.HasPrefix(p.text[p.at:], token)
	if found {
		p.at += len(token)
	}
	return found
}

func (p *parser) span(belongs func(rune) bool) string {
	start := p.at
	p.at = len(p.text) - len(strings.TrimLeftFunc(p.text[start:], belongs))
	return p.text[start:p.at]
}

func (p *parser) expected(what string) {
	found := "the end"
	if next := p.peek(); p.at < len(p.text) {
		found = fmt.Sprintf("%q", next)
	}
	p.fail("expected " + what + ", found " + found)
}

func (p *parser) fail(message string) {
	if p.err == nil {
		p.err = &SyntaxError{Text: p.text, Offset: p.at, Message: message}
	}
	p.at = len(p.text)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
