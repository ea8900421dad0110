package edits

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// mostAlternatives bounds the constants or the variables that are tried at one place, so that a neighbourhood grows only
// linearly with a method.
const mostAlternatives = 6

func changeConstants(p *proposal) {
	if !p.constructing {
		p.changeLiterals()
	}
}

func changeInitialValues(p *proposal) {
	if p.constructing {
		p.changeLiterals()
	}
}

func (p *proposal) changeLiterals() {
	own := p.ownLiterals()
	for _, s := range p.expressions {
		if isNumber(s.Parent) { // the digits of a negative number
			continue
		}
		for _, other := range p.alternatives(s.Node, own) {
			p.replace(s, other)
		}
	}
}

// ownLiterals returns the numbers and strings in the vocabulary of the function's action, or of the whole spec for new.
func (w *workbench) ownLiterals() []*rust.Node {
	words := slices.Concat(w.wording().phrases, w.wording().results)
	if w.constructing {
		for _, field := range w.vocabulary.Fields {
			if field.Initial != nil {
				words = append(words, field.Initial)
			}
		}
		for _, constant := range w.vocabulary.Constants { // a let in init has some that no field shows
			words = append(words, constant.Value)
		}
	}
	var literals []*rust.Node
	for _, word := range words {
		word.Walk(func(n *rust.Node) bool {
			literal := isNumber(n) || n.Kind() == rust.StringLiteral
			if literal && !slices.ContainsFunc(literals, n.Equal) {
				literals = append(literals, n)
			}
			return !literal && !syntax.IsCallOf(n, "Err") && n.Kind() != rust.TokenTree
		})
	}
	return literals
}

// alternatives returns the constants that can stand in place of n, if that is one.
func (w *workbench) alternatives(n *rust.Node, own []*rust.Node) []*rust.Node {
	t := w.TypeOf(n)
	switch {
	case isNumber(n):
		return numbersNear(n, t, own)
	case n.Kind() == rust.BooleanLiteral:
		return w.samples(t)
	case n.Kind() == rust.StringLiteral && t != nil:
		texts := slices.DeleteFunc(slices.Clone(own), isNumber)
		return append(following(texts, slices.IndexFunc(texts, n.Equal)), rust.NewLeaf(rust.StringLiteral, `""`))
	case n.Kind() == rust.ScopedIdentifier && t.Known() && w.declarations.Types[t.Name] != nil:
		variants := w.declarations.Types[t.Name].Variants
		if at := slices.Index(variants, n.Last().Text()); at >= 0 {
			return lists.Map(following(variants, at), func(variant string) *rust.Node { return n.WithField(rust.RoleName, syntax.Identifier(variant)) })
		}
	}
	return nil
}

// following returns the few choices after the given index, going round, so that repeated moves reach them all.
func following[T any](choices []T, at int) []T {
	next := make([]T, min(len(choices), mostAlternatives))
	for i := range next {
		next[i] = choices[(at+1+i)%len(choices)]
	}
	return next
}

func isNumber(n *rust.Node) bool {
	if n.Kind() == rust.UnaryExpression && n.Operator() == "-" {
		n = n.Child(0)
	}
	return n.Kind() == rust.IntegerLiteral || n.Kind() == rust.FloatLiteral
}

// number is a literal, perhaps negated, taken apart.
type number struct {
	integer int64
	real    float64
	isReal  bool
	suffix  string
}

func readNumber(n *rust.Node) (number, bool) {
	sign := int64(1)
	if n.Kind() == rust.UnaryExpression {
		sign, n = -1, n.Child(0)
	}
	written := n.Number()
	if n.Kind() == rust.FloatLiteral || strings.HasPrefix(written.Suffix, "f") {
		value, err := strconv.ParseFloat(written.Digits, 64)
		const largest = 1 << 23 // above it a step of one may be lost
		return number{real: float64(sign) * value, isReal: true, suffix: written.Suffix}, err == nil && value < largest
	}
	value, ok := written.Int64()
	return number{integer: sign * value, suffix: written.Suffix}, ok && value < math.MaxInt64
}

func (v number) plus(step int64) number {
	const precision = 1e9 // so that 1.1 - 1 is 0.1 again
	if v.isReal {
		v.real = math.Round((v.real+float64(step))*precision) / precision
	} else {
		v.integer += step
	}
	return v
}

func (v number) node() *rust.Node {
	kind, text := rust.IntegerLiteral, strconv.FormatInt(v.integer, 10)
	if v.isReal {
		kind, text = rust.FloatLiteral, strconv.FormatFloat(v.real, 'f', -1, 64)
		if !strings.Contains(text, ".") {
			text += ".0"
		}
	}
	digits, negative := strings.CutPrefix(text, "-")
	literal := rust.NewLeaf(kind, digits+v.suffix)
	if negative {
		return rust.NewUnary("-", literal)
	}
	return literal
}

// numbersNear returns the numbers one above and one below n, zero, and the action's own, each written like n.
func numbersNear(n *rust.Node, t *survey.Type, own []*rust.Node) []*rust.Node {
	v, ok := readNumber(n)
	if !ok {
		return nil
	}
	values := []number{v.plus(1), v.plus(-1), {}}
	const steps = 3
	for _, literal := range own {
		if len(values) < steps+mostAlternatives && isNumber(literal) {
			if other, ok := readNumber(literal); ok && other.isReal == v.isReal {
				values = append(values, other)
			}
		}
	}
	var nodes []*rust.Node
	for _, other := range values {
		other.isReal, other.suffix = v.isReal, v.suffix
		// Where the type is not known, a number may not leave the range that the old one shows to be there.
		known := t.Known() || v.isReal
		inRange := other.integer >= min(v.integer, 0) && other.integer <= max(v.integer, math.MaxInt8)
		if (known && (t.IsSigned() || other.integer >= 0 || v.isReal) || inRange) && other != v {
			nodes = append(nodes, other.node())
		}
	}
	return nodes
}

// samples returns a few constants of a type: zero and the spec's first others, both booleans, the first variants, None.
func (w *workbench) samples(t *survey.Type) []*rust.Node {
	const most = 3
	var samples []*rust.Node
	switch {
	case t.IsBool():
		return []*rust.Node{rust.NewLeaf(rust.BooleanLiteral, "false"), rust.NewLeaf(rust.BooleanLiteral, "true")}
	case t.Is("Option"):
		return []*rust.Node{syntax.Identifier("None")}
	case t.IsNumber():
		samples = append(samples, number{isReal: t.IsFloat()}.node())
	case !t.Known():
		return nil
	}
	for _, constant := range w.vocabulary.Constants {
		if len(samples) < most && constant.Type.Text() == t.Name && !slices.ContainsFunc(samples, constant.Value.Equal) {
			samples = append(samples, constant.Value)
		}
	}
	return samples
}
