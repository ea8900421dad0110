package claim_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/internal/claim"
	"github.com/lagrangia/lagrangia/internal/claim/arith"
)

var (
	claimCount = flag.Int("claims", 100, "the number of generated claims")
	claimsAll  = flag.Bool("claims-all", false, "give generated claims to the outside checkers too")
)

// claimWriter writes random relations over x and y.
type claimWriter struct {
	*rand.Rand
	operators, signs []string
	calls            bool
}

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

func (w claimWriter) expression(depth int) string {
	switch roll := w.IntN(10); {
	case depth == 0 || roll < 2:
		return pick(w.Rand, "x", "x", "x", "y", "y", "0", "1", "2", "3", "7", "255", "16777217")
	case roll == 2:
		return "-" + w.expression(depth-1)
	case roll == 3 && w.calls:
		return "f(" + w.expression(depth-1) + ")"
	default:
		return "(" + w.expression(depth-1) + pick(w.Rand, w.operators...) + w.expression(depth-1) + ")"
	}
}

func (w claimWriter) relation() string {
	left, right := w.expression(2), w.expression(2)
	if w.IntN(4) == 0 { // nearly the same sides, or few claims would be provable
		right = pick(w.Rand, left, left+"+0", left+"*1", left+"+y-y", strings.ReplaceAll(left, "x", "y"))
	}
	return left + pick(w.Rand, w.signs...) + right
}

// generatedClaim is claim number i, with one interpretation that admits it.
func generatedClaim(i int) string {
	r := rand.New(rand.NewPCG(1, uint64(i)))
	small := fmt.Sprint(1 + r.IntN(12))
	in := pick(r, "int", "real", fmt.Sprint("bv", 1+r.IntN(4)), "bv"+pick(r, "8", "32", "256"),
		"mod:"+small, "quot:"+small, "equiv:"+small, "f32", "f64", "singleton")
	w := claimWriter{r, []string{"+", "+", "-", "*"}, []string{"=", "==", "!="}, r.IntN(3) == 0}
	if r.IntN(3) == 0 {
		w.operators = append(w.operators, "/")
		if in != "real" && !strings.HasPrefix(in, "quot") {
			w.operators = append(w.operators, "%")
		}
	}
	if !strings.Contains(in, ":") && in != "singleton" {
		w.signs = append(w.signs, "<", "<=", ">", ">=")
	}
	text := w.relation()
	for range max(r.IntN(4)-1, 0) {
		text = w.relation() + "; " + text
	}
	if strings.Contains(text, "f(") && r.IntN(2) == 0 {
		text = "injective f; " + text
	}
	return text + " @ " + in
}

func TestGeneratedClaims(t *testing.T) {
	options := claim.Options{Timeout: 200 * time.Millisecond}
	if *claimsAll {
		options = claim.Options{All: true, Timeout: 4 * time.Second}
	}
	hasty, patient := newClassifier(t, options), newClassifier(t, claim.Options{})
	results, confirmations, compared := map[claim.Result]int{}, map[string]int{}, 0
	for i := range *claimCount {
		text := generatedClaim(i)
		report := classify(t, hasty, text)
		if small := report.Disagreement; small != nil {
			t.Errorf("claim %d, %s: checkers disagree on %v:\n%+v", i, text, small.Problem, small.Attempts)
		}
		for j, reading := range report.Interpretations {
			results[reading.Result]++
			for _, checker := range reading.ConfirmedBy {
				confirmations[checker]++
			}
			if want, small := bruteForce(report.Problem, reading.Interpretation); small {
				compared++
				if reading.Result == claim.Unknown { // a busy machine may be the cause
					reading = classify(t, patient, text).Interpretations[j]
				}
				if reading.Result != want {
					t.Errorf("claim %d, %s: %s under %v, but %s by brute force", i, text, reading.Result, reading.Interpretation, want)
				}
			}
		}
		if done := i + 1; done%500 == 0 || done == *claimCount {
			t.Logf("%d claims; results by interpretation: %v; confirmed by: %v; compared with brute force: %d", done, results, confirmations, compared)
		}
	}
	if compared == 0 || results[claim.Proved] == 0 || results[claim.Refuted] == 0 || results[claim.Vacuous] == 0 {
		t.Error("the generated claims miss a kind of result")
	}
}

// bruteForce classifies a problem without functions over a small domain. It uses machine
// integers and none of the evaluator, so that it tests that too.
func bruteForce(problem arith.Problem, in arith.Interpretation) (result claim.Result, small bool) {
	if in.Modulus == nil || in.Modulus.BitLen() > 5 || problem.Count(arith.Call) > 0 || !in.IsWord() && problem.Count(arith.Divide, arith.Remain) > 0 {
		return "", false
	}
	m := machine{size: in.Modulus.Int64(), signed: in.Kind == arith.Signed}
	can := map[bool]bool{}
	for point := range m.size * m.size {
		m.variables = map[string]int64{"x": point / m.size, "y": point % m.size}
		assumed := true
		for _, assumption := range problem.Assumptions {
			assumed = assumed && m.holds(assumption)
		}
		if assumed {
			can[m.holds(problem.Claim)] = true
		}
	}
	return map[[2]bool]claim.Result{
		{true, true}: claim.Contingent, {true, false}: claim.Proved, {false, true}: claim.Refuted, {false, false}: claim.Vacuous,
	}[[2]bool{can[true], can[false]}], true
}

type machine struct {
	size      int64
	signed    bool
	variables map[string]int64
}

func (m machine) holds(r arith.Relation) bool {
	a, b := m.value(r.Left), m.value(r.Right)
	return map[arith.Comparison]bool{"=": a == b, "!=": a != b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b}[r.Sign]
}

func (m machine) value(e *arith.Expr) int64 {
	n := (m.unreduced(e)%m.size + m.size) % m.size
	if m.signed && n >= m.size/2 {
		return n - m.size
	}
	return n
}

func (m machine) unreduced(e *arith.Expr) int64 {
	switch e.Op {
	case arith.Number:
		return e.Number.Int64()
	case arith.Variable:
		return m.variables[e.Name]
	case arith.Negate:
		return -m.value(e.Args[0])
	}
	a, b := m.value(e.Args[0]), m.value(e.Args[1])
	quotient, remainder := int64(-1), a
	if b != 0 {
		quotient, remainder = a/b, a%b
	} else if a < 0 {
		quotient = 1
	}
	return map[arith.Op]int64{"+": a + b, "-": a - b, "*": a * b, "/": quotient, "%": remainder}[e.Op]
}
