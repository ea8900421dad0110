package claim

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
)

// askE gives E the problem without its arithmetic, which E may have been built without.
func askE(ctx context.Context, q question) (answer, error) {
	return askProver(ctx, q, "", "eprover", "--auto", "--silent")
}

func askVampire(ctx context.Context, q question) (answer, error) {
	sort := map[arith.Kind]string{arith.Int: "$int", arith.Real: "$real"}[q.in.Kind]
	seconds := strconv.Itoa(int(share(ctx, 1).Seconds()) + 1)
	return askProver(ctx, q, sort, "vampire", "--input_syntax", "tptp", "--time_limit", seconds)
}

// askProver believes a first-order prover's proofs and never its countermodels, which
// may give the operators some other meaning.
func askProver(ctx context.Context, q question, sort, program string, args ...string) (answer, error) {
	if err := requireProgram(program); err != nil {
		return answer{}, err
	}
	if !q.in.Simplest(q.problem).HasIdentity() {
		return notApplicable(needsIdentity), nil
	}
	const file = "problem.p"
	ran, err := runConfined(ctx, map[string]string{file: tptp(q, sort)}, program, append(args, file)...)
	_, line, found := strings.Cut(string(ran.Stdout), "SZS status ")
	words := strings.Fields(line)
	if !found || len(words) == 0 {
		return answer{detail: "no SZS status; " + ran.Complaint()}, err
	}
	proved := ran.ExitCode == 0 && (words[0] == "Theorem" || words[0] == "ContradictoryAxioms")
	return answer{impossible: proved, detail: fmt.Sprintf("SZS status %.40s", words[0])}, err
}

// tptp conjectures that the goal is impossible: in typed first-order form over an
// arithmetic sort, or, without one, in untyped form with every symbol uninterpreted.
func tptp(q question, sort string) string {
	w := tptpWriter{language: "fof", sort: sort}
	quantifier := "! [X, Y]"
	if sort != "" {
		w.language, quantifier = "tff", fmt.Sprintf("! [X: %s, Y: %[1]s]", sort)
		for _, name := range q.problem.Names(arith.Variable) {
			w.printf("tff(type_%s, type, %[1]s: %s).\n", arith.Symbol(name), sort)
		}
		for _, name := range q.problem.Names(arith.Call) {
			w.printf("tff(type_%s, type, %[1]s: %s > %[2]s).\n", arith.Symbol(name), sort)
		}
	}
	for _, name := range q.problem.Injective {
		w.printf("%s(injective_%s, axiom, %s : (%[2]s(X) = %[2]s(Y) => X = Y)).\n", w.language, arith.Symbol(name), quantifier)
	}
	for i, assumption := range q.problem.Assumptions {
		w.formula(fmt.Sprintf("assumption_%d, axiom", i+1), arith.Fact{Relation: assumption, True: true})
	}
	w.formula("claim, conjecture", arith.Fact{Relation: q.problem.Claim, True: q.goal == arith.Fails})
	return w.out.String()
}

type tptpWriter struct {
	language, sort string
	out            strings.Builder
}

var tptpNames = map[string]string{
	"negate": "uminus", "+": "sum", "-": "difference", "*": "product", "/": "quotient_e", "%": "remainder_e",
	"<": "less", "<=": "lesseq", ">": "greater", ">=": "greatereq",
}

func (w *tptpWriter) printf(format string, args ...any) { fmt.Fprintf(&w.out, format, args...) }

func (w *tptpWriter) formula(heading string, fact arith.Fact) {
	w.printf("%s(%s, ", w.language, heading)
	if !fact.True {
		w.printf("~ ")
	}
	w.printf("(")
	if fact.Sign.IsOrder() {
		w.apply(w.symbol(string(fact.Sign)), fact.Left, fact.Right)
	} else {
		w.term(fact.Left)
		w.printf(" %s ", fact.Sign)
		w.term(fact.Right)
	}
	w.printf(")).\n")
}

func (w *tptpWriter) symbol(sign string) string {
	switch {
	case w.sort == "":
		return tptpNames[sign]
	case w.sort == "$real" && sign == "/":
		return "$quotient"
	default:
		return "$" + tptpNames[sign]
	}
}

func (w *tptpWriter) term(e *arith.Expr) {
	switch {
	case e.Op == arith.Variable:
		w.printf("%s", arith.Symbol(e.Name))
	case e.Op == arith.Call:
		w.apply(arith.Symbol(e.Name), e.Args...)
	case e.Op != arith.Number:
		w.apply(w.symbol(string(e.Op)), e.Args...)
	case w.sort == "":
		w.printf("number_%v", e.Number)
	case w.sort == "$real":
		w.printf("%v.0", e.Number)
	default:
		w.printf("%v", e.Number)
	}
}

func (w *tptpWriter) apply(symbol string, args ...*arith.Expr) {
	separator := symbol + "("
	for _, arg := range args {
		w.printf("%s", separator)
		w.term(arg)
		separator = ", "
	}
	w.printf(")")
}
