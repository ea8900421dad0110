package rust_test

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// substituted returns n with e in place of the name x.
func substituted(n, e *rust.Node) *rust.Node {
	return n.Rewrite(func(part *rust.Node) *rust.Node {
		if part.Text() == "x" {
			return e
		}
		return nil
	})
}

func TestEditsParenthesizeExactlyWhereNeeded(t *testing.T) {
	for _, c := range []struct{ around, x, want string }{
		{"x * c", "a + b", "(a + b) * c"},
		{"c - x", "a - b", "c - (a - b)"},
		{"x - c", "a - b", "a - b - c"},
		{"(x) * c", "a", "a * c"},
		{"!x", "a < b", "!(a < b)"},
		{"x == c", "a < b", "(a < b) == c"},
		{"c + x < d", "a as u64", "(c + a as u64) < d"},
		{"x.abs()", "-a", "(-a).abs()"},
		{"f(x)", "(a || b)", "f(a || b)"},
		{"if x == c { 1 } else { 2 }", "S { a }", "if (S { a } == c) { 1 } else { 2 }"},
		{"{ x - 1 }", "if a { b } else { c }", "{ (if a { b } else { c } - 1) }"},
	} {
		if got := substituted(expression(t, c.around), expression(t, c.x)).String(); got != c.want {
			t.Errorf("%s in %s: got %s, want %s", c.x, c.around, got, c.want)
		}
	}
}

func TestEditedTreesParseBack(t *testing.T) {
	var forms, places []*rust.Node
	for _, text := range []string{
		"x + x", "x * x", "x << x", "x < x", "x == x", "x && x", "x || x", "x & x", "-x", "!x", "*x", "&x", "x as u8",
		"x.f", "x.m(x)", "x[x]", "x?", "x..=x", "0..-x", "x += x", "return x", "|a| x", "S { f: x }", "(x, x)", "[x]",
		"if x { x } else { x }", "match x { _ => x }", "{ x; x }", "m!(a)", "1",
	} {
		forms = append(forms, expression(t, text))
	}
	for _, text := range []string{"x;", "x", "let a = x;", "let A = x else { x };", "if let A = x {}", "for a in x {}", "while x {}"} {
		places = append(places, parse(t, "fn f() { "+text+" }").Root())
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		root := places[random.IntN(len(places))]
		for range 3 {
			root = root.Rewrite(func(part *rust.Node) *rust.Node {
				if part.Text() == "x" && random.IntN(3) > 0 {
					return forms[random.IntN(len(forms))]
				}
				return nil
			})
		}
		checkRoundTrip(t, rust.NewFile(root))
	}
}

func TestEditSharesWhatItLeaves(t *testing.T) {
	file := parse(t, "struct S;\nimpl S {\n fn a() { 1 }\n // note\n fn b(x: u8) { 2 } }")
	b := rust.Path{1, 1, 1}
	edited := file.Replace(append(b, 2, 0), expression(t, "3"))
	for _, path := range []rust.Path{{0}, {1, 1, 0}, b.To(1)} {
		if edited.Root().At(path) != file.Root().At(path) {
			t.Errorf("%v was copied", file.Root().At(path))
		}
	}
	if got := edited.Root().At(b); got.String() != "fn b(x: u8) {\n    3\n}" || got.Position().Line != 5 {
		t.Errorf("got %v at %v", got, got.Position())
	}
	if got := file.Root().At(b).Last().Child(0).Text(); got != "2" {
		t.Errorf("the original now has %s", got)
	}
}

func TestFilesAreSafeToShare(t *testing.T) {
	file := parse(t, sample(t))
	want := parse(t, sample(t)).ID()
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if file.ID() != want || file.Formatted().Metrics() != file.Metrics() {
				t.Error("readers disagree")
			}
		})
	}
	readers.Wait()
}

// BenchmarkEdit changes one small function of a file, and measures and identifies the result.
func BenchmarkEdit(b *testing.B) {
	file := parse(b, sample(b)+"impl M { fn f(&mut self) -> R { if self.a > 1 { return Err(0); } self.a += 1; Ok(()) } }")
	path := rust.Path{int32(len(file.Root().Children()) - 1), 1, 0, 3, 1, 0, 1}
	two := expression(b, "2")
	for b.Loop() {
		edited := file.Replace(path, two)
		edited.Metrics()
		edited.ID()
	}
}
