package arith_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
)

func TestParseAndPrint(t *testing.T) {
	for text, want := range map[string]string{
		"-x==0-x":                    "-x = 0 - x",
		"(a-b)-(c-d)<=(a*b)%(c/d)":   "a - b - (c - d) <= a * b % (c / d)",
		"\uFEFF\tf (é)!=--(007)\r\n": "f(é) != --7",
		"-(a*b)>(-a)*b":              "-(a * b) > -a * b",
	} {
		if problem, err := arith.ParseProblem(text, nil, nil); err != nil || problem.Claim.String() != want {
			t.Errorf("%q: got %v, %v", text, problem.Claim, err)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":            "column 1: expected a number",
		"é + 1":       "column 6: expected an operator or one of",
		"a = b = c":   "column 7: a second comparison",
		"(a = b":      "column 4: expected an operator or )",
		"f(a, b) = 1": "found ','",
		"0.5 = 1":     "numbers are whole",
		"f(f) = 1":    "both as a variable and as a function",
		"a = |b|":     "found '|'",
		"a = \xff":    "column 5",

		strings.Repeat("(", 90_000):            "nested more than",
		strings.Repeat("-", 90_000):            "nested more than",
		strings.Repeat("1+", 40_000) + "1 = 1": "limit of 20000 terms",
		strings.Repeat("9", 200_000):           "limit of 100000 bytes",
	} {
		if _, err := arith.ParseProblem(text, nil, nil); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 300 {
			t.Errorf("%.20q: got %.300v, want %s", text, err, want)
		}
	}
}

func TestInterpretationsArePairedAndCheckedForRange(t *testing.T) {
	list, err := arith.ParseInterpretations([]string{"ubv8", " real", "bv8", "int", "mod:07"})
	if got := fmt.Sprint(list); err != nil || got != "[int sbv8 ubv8 real mod:7]" {
		t.Errorf("got %s, %v", got, err)
	}
	for _, name := range []string{"", "bv", "bv0", "bv257", "bv99999999999999999999", "mod:0", "mod:-1", "quot:", "f16", "int8"} {
		if _, err := arith.ParseInterpretations([]string{name}); err == nil {
			t.Errorf("%q is accepted", name)
		}
	}
}

func TestSymbolsArePlainAndDistinct(t *testing.T) {
	for name, want := range map[string]string{"assert": "u_assert", "é": "u__e9_", "_e9_": "u___e9__"} {
		if got := arith.Symbol(name); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("-f(x % 3) * (é - 10) / 0 <= 2")
	f.Fuzz(func(t *testing.T, text string) {
		problem, err := arith.ParseProblem(text, nil, nil)
		if err != nil {
			if syntax, ok := errors.AsType[*arith.SyntaxError](err); !ok || syntax.Error() == "" {
				t.Fatalf("an error without a place: %v", err)
			}
			return
		}
		printed := problem.Claim.String()
		if again, err := arith.ParseProblem(printed, nil, nil); len(printed) <= arith.MaxBytes && (err != nil || again.Claim.String() != printed) {
			t.Fatalf("%q reads back as %v, %v", printed, again.Claim, err)
		}
	})
}
