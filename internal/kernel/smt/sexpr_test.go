package smt_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
)

func TestParseSexps(t *testing.T) {
	got, err := smt.ParseSexps("sat ; (note\r\n((|a )b| (- 5))\n() \"say \"\"(\"\"\")")
	if err != nil {
		t.Fatal(err)
	}
	if len(got) != 2 || got[1].String() != `((|a )b| (- 5)) () "say ""(""")` {
		t.Fatalf("got %v", got)
	}
	if symbol, text := got[1].List[0].List[0].Text(), got[1].List[2].Text(); symbol != "a )b" || text != `say "("` {
		t.Errorf("unquoted to %q and %q", symbol, text)
	}
}

func TestParseSexpsRefusesNonsense(t *testing.T) {
	deep := smt.MaxReplyDepth + 1
	for _, text := range []string{
		"(", ")", `"open`, `"open""`, "|open", "sat\x00", "\xff",
		strings.Repeat("(", deep) + strings.Repeat(")", deep), strings.Repeat(" ", smt.MaxReplyBytes+1),
	} {
		if _, err := smt.ParseSexps(text); !errors.Is(err, smt.ErrNonsense) {
			t.Errorf("%.20q: got %v", text, err)
		}
	}
}

func TestParseStatusIsStrict(t *testing.T) {
	if status, err := smt.ParseStatus("unsat\n"); status != smt.Unsat || err != nil {
		t.Errorf("got %v, %v", status, err)
	}
	for _, output := range []string{"", "UNSAT", "(unsat)", `"unsat"`, "sat unsat", "unsupported unsat", "unsat (error oops)", `(error "a"b") unsat`} {
		if status, err := smt.ParseStatus(output); status != smt.Unknown || err == nil {
			t.Errorf("%q: got %v, %v", output, status, err)
		}
	}
}

func FuzzParseSexps(f *testing.F) {
	f.Add(`sat ((x (- 5)) (|y z| #x0f)) (error "a ""b""") ; c`)
	f.Fuzz(func(t *testing.T, text string) {
		first, err := smt.ParseSexps(text)
		if err != nil {
			return
		}
		for _, sexp := range first {
			_ = sexp.Text()
			again, err := smt.ParseSexps(sexp.String())
			if diff := cmp.Diff([]smt.Sexp{sexp}, again); err != nil || diff != "" {
				t.Fatalf("printed and read again: %v\n%s", err, diff)
			}
		}
	})
}
