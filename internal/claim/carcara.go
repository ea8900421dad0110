package claim

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/internal/claim/smtlib"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
)

// askCarcara has Carcara check cvc5's Alethe proof. Only "valid" confirms: "holey" skips
// steps, and "invalid" is also said of rules that Carcara does not know.
//
// At no granularity does cvc5 justify its rewrites by rules that Carcara knows. So each
// becomes a premise of the proof, once Z3 has shown that it holds whatever the problem asserts.
func (z *z3Session) askCarcara(ctx context.Context, q question) (answer, error) {
	if err := requireProgram("carcara"); err != nil {
		return answer{}, err
	}
	script := smtlib.New(q.problem, q.in).Script(q.goal)
	status, proof, err := aletheProof(ctx, script)
	if isSolverFault(err) {
		return answer{detail: "cvc5 gave no proof: " + err.Error()}, nil
	}
	if err != nil || status != smt.Unsat {
		return answer{}, err
	}
	checkable, rewrites := assumeRewrites(proof)
	if len(rewrites) > 0 {
		if status, _ := z.afresh(ctx, someRewriteFails(script, rewrites), 0); status != smt.Unsat {
			return answer{detail: "Z3 did not confirm cvc5's rewrites"}, ctx.Err()
		}
		script = strings.Replace(script, checkSat, "(assert "+strings.Join(rewrites, ")\n(assert ")+")\n"+checkSat, 1)
	}
	files := map[string]string{"proof.alethe": checkable, "problem.smt2": script}
	ran, err := runConfined(ctx, files, "carcara", "check", "proof.alethe", "problem.smt2", "--allow-int-real-subtyping", "--expand-let-bindings")
	if ran.ExitCode == 0 && strings.TrimSpace(string(ran.Stdout)) == "valid" {
		return answer{impossible: true, proof: proof}, err
	}
	return answer{detail: fmt.Sprintf("Carcara said %.40q", strings.TrimSpace(string(ran.Stdout)))}, err
}

const checkSat = "(check-sat)"

func aletheProof(ctx context.Context, script string) (smt.Status, string, error) {
	args := []string{"--dump-proofs", "--proof-format-mode=alethe", "--simplification=none", "--dag-thresh=0", "--proof-granularity=theory-rewrite"}
	status, proof, err := runCVC5(ctx, script, args...)
	if isSolverFault(err) { // cvc5 1.2.0 needs an option that other versions refuse
		status, proof, err = runCVC5(ctx, script, append(args, "--proof-alethe-experimental")...)
	}
	// Some versions of cvc5 put the steps in a list, which is not Alethe.
	if steps, wrapped := strings.CutPrefix(strings.TrimSpace(proof), "(\n"); wrapped {
		proof = strings.TrimSuffix(steps, ")")
	}
	return status, proof, err
}

// rewriteRules are what the versions of cvc5 call a step that they do not spell out.
var rewriteRules = []string{"all_simplify", "rare_rewrite", "hole", "undefined"}

// assumeRewrites turns each such step that states one formula from no premises into an assumption, and lists the formulas.
func assumeRewrites(proof string) (checkable string, rewrites []string) {
	commands, err := smt.ParseSexps(proof)
	if err != nil {
		return proof, nil
	}
	var assumptions, steps strings.Builder
	for _, command := range commands {
		text, parts := command.String(), command.List // (step NAME (cl FORMULA) :rule RULE ...)
		hasPremises := slices.ContainsFunc(parts, func(s smt.Sexp) bool { return s.Atom == ":premises" })
		if command.Head() == "step" && len(parts) >= 5 && len(parts[2].List) == 2 && slices.Contains(rewriteRules, parts[4].Atom) && !hasPremises {
			name, formula := fmt.Sprint("rewrite", len(rewrites)), parts[2].List[1].String()
			rewrites = append(rewrites, formula)
			fmt.Fprintf(&assumptions, "(assume %s %s)\n", name, formula)
			text = fmt.Sprintf("(step %s %s :rule reordering :premises (%s))", parts[1], parts[2], name)
		}
		steps.WriteString(text + "\n")
	}
	return assumptions.String() + steps.String(), rewrites
}

// aletheFraction is a numeral such as -1/2, which SMT-LIB lacks.
var aletheFraction = regexp.MustCompile(` (-?\d+)/(\d+)\b`)

// someRewriteFails keeps a script's declarations, one a line, and asks whether one of some formulas can be false.
func someRewriteFails(script string, rewrites []string) string {
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(script)), func(line string) bool {
		return strings.HasPrefix(line, "(assert") || strings.HasPrefix(line, checkSat)
	})
	all := aletheFraction.ReplaceAllString(strings.Join(rewrites, " "), " (/ $1 $2)")
	return strings.Join(lines, "") + "(assert (not (and true " + all + ")))\n" + checkSat + "\n"
}
