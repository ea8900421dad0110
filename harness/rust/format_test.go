package rust_test

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// checkRoundTrip checks that printing and parsing give the same tree, and the measures that were summed without a text.
func checkRoundTrip(tb testing.TB, file *rust.File) {
	tb.Helper()
	formatted := file.Formatted()
	again := parse(tb, formatted.Source())
	if !again.Root().Equal(file.Root()) {
		tb.Fatalf("another tree comes of\n%s", formatted.Source())
	}
	if again.Metrics() != formatted.Metrics() || again.ID() != formatted.ID() {
		tb.Fatalf("parsed %+v, summed %+v, in\n%s", again.Metrics(), formatted.Metrics(), formatted.Source())
	}
}

func entropyOf(text string) float64 {
	var counts [256]float64
	for _, b := range []byte(text) {
		counts[b]++
	}
	bits := 0.0
	for _, count := range counts {
		if count > 0 {
			bits += count / float64(len(text)) * math.Log2(float64(len(text))/count)
		}
	}
	return bits
}

func TestLayout(t *testing.T) {
	want := sample(t)
	crammed := regexp.MustCompile(`\n\s*`).ReplaceAllString(want, " /* gone */ ")
	file := parse(t, crammed)
	if diff := cmp.Diff(want, file.Formatted().Source()); diff != "" {
		t.Error(diff)
	}
	checkRoundTrip(t, file)
}

func TestMetrics(t *testing.T) {
	const source = `/// Documented.
fn f() -> &'static str { // trailing

    /* a block
       /* nested */ comment */
    /* before */ "// not a comment

    /* nor this */"
}
`
	want := rust.Metrics{Lines: 4, Tokens: 11, Nodes: 9, ByteEntropy: entropyOf(source)}
	if diff := cmp.Diff(want, parse(t, source).Metrics(), cmpopts.EquateApprox(0, 1e-12)); diff != "" {
		t.Error(diff)
	}
	if got := parse(t, "").Metrics(); got != (rust.Metrics{Nodes: 1}) {
		t.Errorf("an empty file measures %+v", got)
	}
}

func TestIDFollowsSource(t *testing.T) {
	const source = "fn f() {\n    1\n}\n"
	plain, commented := parse(t, source), parse(t, source+"// note\n")
	if got := plain.ID().String(); got != "ffd7fbb65b1713352e1e44979fa08648" {
		t.Errorf("the ID %s has changed, and with it the order of tied candidates", got)
	}
	if plain.ID() == commented.ID() || plain.ID() != commented.Formatted().ID() {
		t.Error("a comment must count until the file is formatted")
	}
	a, b := plain.ID(), commented.ID()
	if a.Compare(b) != strings.Compare(a.String(), b.String()) || a.Compare(commented.Formatted().ID()) != 0 {
		t.Errorf("%v and %v are ordered unlike their strings", a, b)
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add(sample(f))
	f.Add("fn f() { m!(a - -b, & &c, 'a: x, 1 .max(2), $ x, # [y], a : :b); 1. .. 2.; }")
	f.Add("fn f() { let (a) = [1; 2]; match a { _ => {}, _ => if b {} } 'l: { break 'l } }")
	f.Fuzz(func(t *testing.T, source string) {
		if file, err := rust.Parse([]byte(source)); err == nil {
			checkRoundTrip(t, file)
		}
	})
}
