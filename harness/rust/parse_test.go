package rust_test

import (
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
)

func parse(tb testing.TB, source string) *rust.File {
	tb.Helper()
	file, err := rust.Parse([]byte(source))
	if err != nil {
		tb.Fatalf("%v in\n%s", err, source)
	}
	return file
}

func expression(tb testing.TB, text string) *rust.Node {
	tb.Helper()
	n, err := rust.ParseExpression(text)
	if err != nil {
		tb.Fatalf("%v in %s", err, text)
	}
	return n
}

// sample returns a file in the formatter's layout that has most of Rust in it.
func sample(tb testing.TB) string {
	tb.Helper()
	source, err := os.ReadFile("testdata/formatted.rs")
	if err != nil {
		tb.Fatal(err)
	}
	return string(source)
}

func TestTreeHasRolesTokensAndPositions(t *testing.T) {
	function := parse(t, "// é\nfn f(&mut self) {\n\t/* é */ g(a, _b,) <= 1; }").Root().Child(0)
	self := function.Field(rust.RoleParameters).Child(0)
	if !self.HasToken("&") || self.Find(rust.MutableSpecifier) == nil {
		t.Errorf("%v is not &mut self", self)
	}
	comparison := function.Field(rust.RoleBody).Child(0).Child(0)
	if comparison.Operator() != "<=" || comparison.Field(rust.RoleRight).Text() != "1" {
		t.Errorf("%v is not a comparison with 1", comparison)
	}
	arguments := comparison.Field(rust.RoleLeft).Field(rust.RoleArguments).Children()
	if len(arguments) != 2 || arguments[1].Position() != (rust.Position{Line: 3, Column: 15}) {
		t.Errorf("arguments %v, the last at %v", arguments, arguments[len(arguments)-1].Position())
	}
	if absent := function.Field(rust.RoleReturnType).Field(rust.RoleType).Child(3); absent.Kind() != rust.None {
		t.Errorf("found %v", absent)
	}
}

// grouped spells an expression with every operand in angle brackets.
func grouped(n *rust.Node) string {
	if len(n.Children()) == 0 {
		return n.String()
	}
	text := "‹"
	for token, child := range n.Parts() {
		if text += token; child != nil {
			text += grouped(child)
		}
	}
	return text + "›"
}

func TestOperatorsAreGroupedAsRustcGroupsThem(t *testing.T) {
	for text, want := range map[string]string{
		"0..*n + 1": "‹0..‹‹*n›+1››", "-5..-a * b": "‹‹-5›..‹‹-a›*b››", "..*n as u8": "‹..‹‹*n›asu8››",
		"..&&n": "‹..‹&‹&n›››", "a + b..-c": "‹‹a+b›..‹-c››", "..=n - 1": "‹..=‹n-1››", "x = ..=-n": "‹x=‹..=‹-n›››",
		"a = b += c": "‹a=‹b+=c››", "|x| y = z..-w": "‹‹|x|›‹y=‹z..‹-w››››", "a || return -b": "‹a||‹return‹-b›››",
		"break -1": "‹break‹-1››", "break (a) * b": "‹break‹‹(a)›*b››", "break 'up [a, b]": "‹break'up‹ab››",
		"break &mut a": "‹break‹&muta››", "break 'x'": "‹break'x'›", "break 'up": "‹break'up›",
		"a..[x, y][i]": "‹a..‹‹xy›[i]››", "a * b..=[x][i] + 1": "‹‹a*b›..=‹‹‹x›[i]›+1››", "x = ..[y][0] * 2": "‹x=‹..‹‹‹y›[0]›*2›››",
		"a || b..[x]": "‹‹a||b›..‹x››", "S { a, ..[s][0] }": "‹S‹‹a›‹..‹‹s›[0]››››", "m!(a..=[x])": "‹m!‹(a..=‹[x]›)››",
		"break 'r#up (a)": "‹break'r#up‹(a)››", `'\u{1_0}' + "\u{4_1_}"`: `‹'\u{1_0}'+"\u{4_1_}"›`,
		"a as T <= b": "‹‹aasT›<=b›", "&raw": "‹&raw›", "m!(break 'up ..= a)": "‹m!‹(break'up..=a)››",
	} {
		n := expression(t, text)
		if got := grouped(n); got != want || !expression(t, n.String()).Equal(n) {
			t.Errorf("%s is read as %s and printed as %v", text, got, n)
		}
	}
}

func TestValidRustThatIsNotReadIsToldFromAnError(t *testing.T) {
	for source, want := range map[string]bool{
		"fn f() { g::<-1>(); }":                            true,
		"type T = S<1, -2>;":                               true,
		"fn f() { |#[allow(unused)] x: u8| x; }":           true,
		"fn f() { let S { #[cfg(any())] x: 1, .. } = s; }": true,
		"fn f() { g(a, ..[1, 2][0]); g(a, ..[1][0]); }":    true,
		"fn f() { g(a, ..[1][0]); }":                       true,
		"fn f() { try!(g()).h() }":                         true,
		"#! [allow(unused)] fn f() {}\n":                   true,
		"#!/**/[allow(unused)] fn f() {}\n":                true,
		"struct S where u8: Copy;":                         true,
		"fn f() { g::<-1>() 2 }":                           false,
		"#[inline] fn f() { let a = 1 a }":                 false,
		"#[inline] fn f() { g(a, -1); let type = a < b; }": false,
	} {
		_, err := rust.Parse([]byte(source))
		if fault, ok := errors.AsType[*rust.SyntaxError](err); !ok || fault.MayBeRust != want {
			t.Errorf("%s: got %v, and want a syntax error with MayBeRust %v", source, err, want)
		}
	}
}

func TestSyntaxErrorsAreLocated(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"fn f() {\n    let a = 1\n    a\n}", "2:14: syntax error: expected `;`"},
		{"fn f() {\n    a < b < c;\n}", "2:5: syntax error: comparison operators cannot be chained"},
		{"fn f() { let type = 1; }", "1:14: syntax error: expected a name, found the keyword `type`"},
		{"fn f() { g(a, ..[1]) }", "1:15: syntax error: cannot tell how this is grouped"},
		{"fn f() { 1...2 }", "1:10: syntax error: `...` is not a range"},
		{"fn f() {}\nlet a = 1;", "2:1: syntax error: expected an item"},
		{"fn f() {}\n// caf\xe9\n", "2:7: syntax error: the file is not UTF-8 text"},
		{"fn f() {}\n/* open", "2:"},
		{"fn f() {\n    \"open\n}", "syntax error"},
		{"fn f() {}\n\x00\x01", "2:1: syntax error"},
		{strings.Repeat("fn ) ( , ", 100_000), "1:"},
		{strings.Repeat(`r#"`, 300_000), "1:"},
	} {
		_, err := rust.Parse([]byte(c.source))
		var fault *rust.SyntaxError
		if !errors.As(err, &fault) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.source, err, c.want)
		}
	}
}

func TestTextWithASyntaxErrorIsMeasured(t *testing.T) {
	const source = "// a comment\nfn f() {\n\n    a = 1\n    b = 2;\n}\n"
	_, err := rust.Parse([]byte(source))
	var fault *rust.SyntaxError
	if !errors.As(err, &fault) {
		t.Fatalf("got %v", err)
	}
	if m := fault.Text.Metrics(); m.Lines != 4 || m.Tokens != 13 || math.Abs(m.ByteEntropy-entropyOf(source)) > 1e-12 {
		t.Errorf("got %+v", m)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string {
		return "const A: u8 = " + strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth) + ";"
	}
	checkRoundTrip(t, parse(t, nested(rust.MaxNesting-2)))
	for name, source := range map[string]string{
		"size":     strings.Repeat(" ", rust.MaxFileSize+1),
		"brackets": nested(rust.MaxNesting),
		"chain":    "const A: u8 = 1" + strings.Repeat(" + 1", 100_000) + ";",
	} {
		var limit *rust.LimitError
		if _, err := rust.Parse([]byte(source)); !errors.As(err, &limit) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestLongTokensWithAccents(t *testing.T) {
	long := strings.Repeat("é€x", 40_000)
	file := parse(t, "// "+long+"\n/* "+long+" */ const A: &str = \""+long+"\";")
	if got := file.Root().Child(0).Last().Text(); got != `"`+long+`"` || file.Metrics().Lines != 1 {
		t.Errorf("read a string of %d bytes on %d lines", len(got), file.Metrics().Lines)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := parse(t, sample(t))
	saved := parse(t, "\ufeff"+strings.ReplaceAll(sample(t), "\n", "\r\n"))
	if saved.ID() != clean.ID() || saved.Metrics() != clean.Metrics() {
		t.Errorf("a byte order mark and CRLF change %+v to %+v", clean.Metrics(), saved.Metrics())
	}
	tabbed := parse(t, strings.TrimSpace(strings.ReplaceAll(sample(t), "    ", "\t")))
	if !tabbed.Root().Equal(clean.Root()) || tabbed.Metrics().Lines != clean.Metrics().Lines {
		t.Error("tabs or the lack of a final newline change the tree or the lines")
	}
}

func TestSnippets(t *testing.T) {
	for _, c := range []struct {
		parse func(string) (*rust.Node, error)
		text  string
		want  rust.Kind
	}{
		{rust.ParseExpression, "if a { 1 } else { 2 }", rust.IfExpression},
		{rust.ParseItem, "fn f(&self) {}", rust.FunctionItem},
		{rust.ParseType, "Vec<(u8, u8)>", rust.GenericType},
		{rust.ParseItem, "struct A; struct B;", rust.None},
		{rust.ParseExpression, "1; const B: u8 = 2", rust.None},
		{rust.ParseExpression, "", rust.None},
	} {
		n, err := c.parse(c.text)
		if n.Kind() != c.want || (err == nil) != (n != nil) || n != nil && n.String() != c.text {
			t.Errorf("%q: got %v %q, %v", c.text, n.Kind(), n, err)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	source := []byte(sample(b))
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		if _, err := rust.Parse(source); err != nil {
			b.Fatal(err)
		}
	}
}
