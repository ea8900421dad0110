package harness

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
)

func TestVerifyCandidate(t *testing.T) {
	const unsat, sat = "(declare-const x Int) (assert (< x x))", "(declare-const x Int) (assert (< x 0))"
	for name, test := range map[string]struct {
		scripts []string
		want    verify.Verdict
	}{
		"none":                      {nil, verify.Unknown},
		"each in its own context":   {[]string{unsat, "(set-logic QF_LIA)" + unsat + "(check-sat)\r\n(exit)"}, verify.Proved},
		"earlier false is no proof": {[]string{"(assert false)", sat}, verify.Counterexample},
		"empty":                     {[]string{"; unsat"}, verify.Counterexample},
		"unknown is worst":          {[]string{sat, "(assert y)", unsat}, verify.Unknown},
		"error before unsat":        {[]string{"(assert y) (assert false)"}, verify.Unknown},
		"echo":                      {[]string{`(echo "unsat") (exit)`}, verify.Unknown},
		"check under a push":        {[]string{"(push) (assert false) (check-sat) (pop)"}, verify.Unknown},
		"assertion after a check":   {[]string{sat + "(check-sat) (assert false)"}, verify.Unknown},
		"claimed status":            {[]string{"(set-info :status unsat)" + sat}, verify.Counterexample},
		"escaped bar":               {[]string{`(declare-const |a\| Int) (assert false)`}, verify.Unknown},
		"unbalanced":                {[]string{"(assert false"}, verify.Unknown},
	} {
		t.Run(name, func(t *testing.T) {
			var candidate Candidate
			for _, script := range test.scripts {
				candidate.Obligations = append(candidate.Obligations, Obligation{Name: name, Script: script})
			}
			result, err := VerifyCandidate(t.Context(), candidate, SolverOptions{})
			if err != nil || result.Verdict != test.want {
				t.Errorf("got %+v, %v; want %s", result, err, test.want)
			}
		})
	}
}

func TestVerifyCandidateWithoutZ3(t *testing.T) {
	candidate := Candidate{Obligations: []Obligation{{Script: "(assert false)"}}}
	_, err := VerifyCandidate(t.Context(), candidate, SolverOptions{Z3: filepath.Join(t.TempDir(), "z3")})
	if !errors.Is(err, smt.ErrStart) {
		t.Errorf("got %v, want ErrStart", err)
	}
}
