package harness

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm"

	"github.com/lagrangia/lagrangia/harness/verify"
)

// variables are what an expression can speak of.
type variables struct {
	Lines        float64 `expr:"lines"`
	Tokens       float64 `expr:"tokens"`
	Nodes        float64 `expr:"nodes"`
	Entropy      float64 `expr:"entropy"`
	Distance     float64 `expr:"distance"`
	Disagreement float64 `expr:"disagreement"`
}

// expression is a functional that the user wrote as text.
type expression struct {
	program                        *vm.Program
	usesDistance, usesDisagreement bool
	// rising says that the value never falls as the distance or the disagreement grows, so that a ceiling can spare verdicts.
	rising bool
}

// expressions holds each compiled *expression by its text, so that a [Formula] stays a plain value.
var expressions sync.Map

func expressionOf(text string) (*expression, error) {
	if known, ok := expressions.Load(text); ok {
		return known.(*expression), nil
	}
	e, err := compile(text)
	if err != nil {
		return nil, fmt.Errorf("functional %q: want %s, %s, %s, or an expression over lines, tokens, nodes, entropy, distance and disagreement: %w",
			text, ClassicName, RepairedName, FaultsName, err)
	}
	expressions.Store(text, e)
	return e, nil
}

func compile(text string) (*expression, error) {
	options := []expr.Option{expr.Env(variables{}), expr.AsFloat64(), expr.DisableAllBuiltins()}
	for _, name := range []string{"min", "max", "abs", "floor", "ceil", "round"} {
		options = append(options, expr.EnableBuiltin(name))
	}
	for name, f := range map[string]func(float64) float64{"log": math.Log, "exp": math.Exp, "sqrt": math.Sqrt} {
		options = append(options, expr.Function(name, func(x ...any) (any, error) { return f(x[0].(float64)), nil }, f))
	}
	program, err := expr.Compile(text, options...)
	if err != nil {
		return nil, err
	}
	tree := program.Node()
	e := &expression{program, mentions(tree, "distance"), mentions(tree, "disagreement"), rises(tree)}
	for _, distance := range []float64{0, 1, verify.UndecidedDistance} {
		if value := e.value(variables{50, 300, 200, 4.5, distance, min(distance, 1)}); math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("at the distance %g it is not a finite number", distance)
		}
	}
	return e, nil
}

func (e *expression) value(v variables) float64 {
	result, err := expr.Run(e.program, v)
	if number, ok := result.(float64); ok && err == nil {
		return number
	}
	return math.NaN()
}

// Action asks the subject only for what the expression and the ceiling need.
func (e *expression) Action(subject Subject, ceiling float64) float64 {
	m := subject.File().Metrics()
	v := variables{Lines: float64(m.Lines), Tokens: float64(m.Tokens), Nodes: float64(m.Nodes), Entropy: m.ByteEntropy}
	at := func(distance int) float64 {
		v.Distance = float64(distance)
		return e.value(v)
	}
	if least := at(0); e.rising && least > ceiling {
		return least
	}
	if e.usesDisagreement {
		v.Disagreement = subject.Disagreement()
	}
	if !e.usesDistance {
		return at(0)
	}
	limit := Exactly
	if e.rising {
		// From the first distance that is too dear, or that scores as much as any greater one, the exact number is of no use.
		const searched = 32
		most := at(Exactly)
		first := sort.Search(searched, func(distance int) bool { value := at(distance); return value > ceiling || value == most })
		if first == 0 {
			return at(0)
		} else if first < searched {
			limit = first - 1
		}
	}
	return at(subject.Distance(limit))
}

func mentions(tree ast.Node, names ...string) bool {
	return ast.Find(tree, func(n ast.Node) bool {
		name, ok := n.(*ast.IdentifierNode)
		return ok && slices.Contains(names, name.Value)
	}) != nil
}

// rises reports whether the form of a term shows that it never falls as the distance or the disagreement grows.
func rises(term ast.Node) bool {
	fixed := func(n ast.Node) bool { return !mentions(n, "distance", "disagreement") }
	switch n := term.(type) {
	case *ast.IdentifierNode:
		return true
	case *ast.BuiltinNode:
		if n.Name != "abs" && all(n.Arguments, rises) {
			return true
		}
	case *ast.BinaryNode:
		sides := []ast.Node{n.Left, n.Right}
		switch {
		case n.Operator == "+":
			return all(sides, rises)
		case n.Operator == "-" && fixed(n.Right):
			return rises(n.Left)
		case n.Operator == "*" && all(sides, neverNegative), n.Operator == "/" && fixed(n.Right) && neverNegative(n.Right):
			return all(sides, rises)
		}
	}
	return fixed(term)
}

func neverNegative(term ast.Node) bool {
	switch n := term.(type) {
	case *ast.IdentifierNode:
		return true
	case *ast.IntegerNode:
		return n.Value >= 0
	case *ast.FloatNode:
		return n.Value >= 0
	case *ast.BuiltinNode:
		return all(n.Arguments, neverNegative)
	case *ast.BinaryNode:
		return slices.Contains([]string{"+", "*", "/"}, n.Operator) && neverNegative(n.Left) && neverNegative(n.Right)
	default:
		return false
	}
}

func all(terms []ast.Node, holds func(ast.Node) bool) bool {
	return !slices.ContainsFunc(terms, func(n ast.Node) bool { return !holds(n) })
}
