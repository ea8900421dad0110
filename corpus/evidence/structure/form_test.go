package structure

import (
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 1000) }

func parse(t testing.TB, source string) *rust.File {
	t.Helper()
	file, err := rust.Parse([]byte(source))
	if err != nil {
		t.Fatalf("%v in %s", err, source)
	}
	return file
}

// versions reads a text in which «a¦b» stands for a in one version and b in the other.
func versions(text string) (first, second string) {
	for {
		before, rest, found := strings.Cut(text, "«")
		first, second = first+before, second+before
		if !found {
			return first, second
		}
		choice, after, _ := strings.Cut(rest, "»")
		a, b, _ := strings.Cut(choice, "¦")
		first, second, text = first+a, second+b, after
	}
}

func TestHashIgnoresClothes(t *testing.T) {
	for _, text := range []string{
		"«fn f(){1;}¦\ufeff// why\r\nfn f() {\r\n\t1; /* so */\r\n}»",
		"«use a::b; use c::{d, e};¦use c::{e, d};» struct S; «¦use a::b;»",
		"pub fn f(«a¦x»: u8, «b¦a»: u8) -> u8 { «a¦x» - «b¦a» }",
		"pub fn f() { let x = 1; let «x¦y» = x + 1; «x¦y» } pub fn g(«x¦z»: u8) { «x¦z» }",
		"pub fn f(x: u8) { if let Some(«x¦y») = g(x) { «x¦y» } else { x }; for «x¦i» in x { «x¦i»; } x }",
		"pub fn f(x: u8) { match x { A(«x¦y») | B(«x¦y») if «x¦y» > 0 => «x¦y», _ => x }; (|«x¦z»| «x¦z»)(x) }",
		"struct S { «a¦n»: u8 } pub fn f(«a¦b»: u8) -> u8 { let S { «mut a¦n: mut c» } = S { «a¦n: b» }; «a¦c» }",
		"struct S { «a¦n»: u8 } impl S { fn «a¦get»(&self) -> u8 { self.«a¦n» } pub fn f(&self) { self.«a¦get»(); Self::«a¦get»(self); } }",
		"fn «twice¦double»(n: u8) -> u8 { n + n } pub fn f(v: V) { v.map(«twice¦double») }",
		`pub fn f(«x¦y»: u8) { assert!(«x¦y» > 0, "x is {«x¦y»:>3} {{x}}"); matches!(«x¦y», «n¦m» if «n¦m» > 1); vec![«x¦y»; 2] }`,
		"pub fn f(«r#type¦kind»: u8) { use E::*; «r#type¦kind» }",
		"struct S { «a¦b»: u8 } #[cfg(test)] mod tests { fn t() { assert_eq!(s.«a¦b», 1); } }",
	} {
		a, b := versions(text)
		if Of(parse(t, a), nil).Hash != Of(parse(t, b), nil).Hash {
			t.Errorf("two hashes for %s", text)
		}
	}
}

func TestHashSeesMeaning(t *testing.T) {
	for _, text := range []string{
		"pub fn f(a: u8, b: u8) { «a - b¦b - a» }",
		"pub fn f(a: u8) { a«;¦» }",
		"pub fn f(a: u8) { «a..¦..a» }",
		"pub fn «coin¦push»() {}",
		"impl S { fn «new¦make»() {} }",
		"pub fn f(a: u8, «a¦b»: u8) { «a¦b» }",
		"pub fn f(x: u8) { { let «x¦y» = 1; } let «x¦y» = 2; x }",
		"pub fn f(v: E) { match v { A(x, y) | B(«x, y¦y, x») => x } }",
		"const max: u8 = 1; pub fn f(v: u8) { match v { «max¦other» => 1, _ => 2 } }",
		"pub fn f(v: u8) { match v { «max¦other» => 1, _ => 2 }; const max: u8 = 1; }",
		"use E::*; enum E { on } pub fn f(v: E) { match v { «on¦other» => 1 } }",
		"pub fn f(v: O) { match v { «None¦Other» => 1 } }",
		"fn «Ok¦Fine»() {} pub fn f() { «Ok¦Fine»() }",
		"impl S { fn «pow¦raise»(&self) {} pub fn f(&self, n: u8) { n.«pow¦raise»() } }",
		"impl S { fn «into¦to»(&self) {} pub fn f(&mut self) { self.«into¦to»() } }",
		"impl Iterator for S {} impl S { fn «count¦size»(&self) {} pub fn f(&mut self) { self.«count¦size»() } }",
		"fn «swap¦flip»() {} pub fn f() { use std::mem::*; «swap¦flip»() }",
		"fn «swap¦flip»() {} pub fn f() { std::mem::«swap¦flip»() }",
		"use std::mem::swap; fn «swap¦flip»() {}",
		"use std::mem::*; #[cfg(test)] fn «swap¦flip»() {} pub fn f() { «swap¦flip»() }",
		"pub fn f(x: u8) { #[cfg(test)] let «x¦y» = 1; «x¦y» }",
		"struct S { «end¦last»: u8 } pub fn f() { (0..1).«end¦last» }",
		`struct S { «a¦b»: u8 } pub fn f(s: S) { format!("{s:?}") }`,
		`pub fn f(«x¦y»: u8, «y¦x»: u8) { format!("{x}") }`,
		`pub fn f(«x¦y»: u8, «y¦x»: u8) { format!("{\x78}") }`,
		`pub fn f(«x¦y»: usize, «y¦x»: usize) { format!("{:x$}", 1) }`,
		`pub fn f(«x¦y»: u8) { format!("{{«x¦y»}}") }`,
		"pub fn f(«x¦y»: u8) { stringify!(«x¦y») }",
		"pub fn f(«char¦x»: u8, «x¦char»: u8) { m!(char) }",
		"pub fn f(«default¦x»: u8, «x¦default»: u8) { m!(default) }",
		"macro_rules! vec { (x) => { 1 }; (y) => { 2 } } pub fn f(«x¦y»: u8) { vec!(«x¦y») }",
		"«#[cfg(test)] use a::b; use c::d;¦use a::b; #[cfg(test)] use c::d;»",
		"«#![allow(x)] use a::b;¦use a::b; #![allow(x)]»",
	} {
		a, b := versions(text)
		if Of(parse(t, a), nil).Hash == Of(parse(t, b), nil).Hash {
			t.Errorf("one hash for %s", text)
		}
	}
}

func TestKeptNamesCount(t *testing.T) {
	a, b := versions("struct R { «paid¦owed»: u8, «owed¦paid»: u8 }")
	keep := func(name string) bool { return name == "paid" }
	if Of(parse(t, a), keep).Hash == Of(parse(t, b), keep).Hash {
		t.Error("a kept field was renamed")
	}
}

func TestDiffShowsEdits(t *testing.T) {
	for _, test := range []struct {
		text     string
		distance int
		first    Operation
	}{
		{"pub fn g() { f(«arg1¦arg2») }", 2, Replace},
		{"pub fn g() { f(a«¦, b») }", 1, Insert},
		{"pub fn g() { «!¦»a }", 1, Delete},
		{"pub fn g() { a «<¦<=» b }", 2, Replace},
		{"pub fn g() { «a..¦..a» }", 2, Replace},
	} {
		a, b := versions(test.text)
		got, err := Diff(parse(t, a), parse(t, b))
		if err != nil || got.Distance != test.distance || len(got.Edits) != 1 || got.Edits[0].Operation != test.first {
			t.Errorf("%s: got %+v, %v", test.text, got, err)
		}
	}
}

func TestDiffOfLargeFiles(t *testing.T) {
	body := strings.Repeat("pub fn f(a: u8) -> u8 { a + 1 }\n", 10_000)
	a, b := versions("const A: u8 = «1¦2»;" + body + "const B: u8 = «1¦2»;")
	if got, err := Diff(parse(t, a), parse(t, b)); err != nil || got.Distance != 4 {
		t.Errorf("two edits far apart: got %d, %v", got.Distance, err)
	}
	if _, err := Diff(parse(t, a), parse(t, strings.Repeat("struct S { x: u8, y: i8 }\n", 10_000))); err == nil {
		t.Error("unlike files were not refused")
	}
}
