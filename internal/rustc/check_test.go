package rustc

import (
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// TestEachFileGetsItsOwnAnswer checks at once files that would mislead one another as modules of one crate.
func TestEachFileGetsItsOwnAnswer(t *testing.T) {
	cases := []struct {
		text, complaint string // "" if it compiles
		profile         rust.Profile
	}{
		{text: "pub fn fine() {}"},
		{text: "\ufeffpub(crate) struct Saved;\r\n"},
		{text: "pub fn early() { nowhere() }", complaint: "1:18: error[E0425]"},
		{text: "pub fn late(s: String) { drop(s); drop(s) }", complaint: "E0382"},
		{text: "pub fn lint() -> u8 { 255 + 1 }", complaint: "overflow"},
		{text: "struct N<const K: u8>; impl<const K: u8> N<K> { const OK: () = assert!(K > 0); fn f() { Self::OK } } pub fn g() { N::<0>::f() }", complaint: "E0080"},
		{text: "pub struct Own; pub fn f() -> crate::Own { Own }"},
		{text: "pub use super::file0::fine;", complaint: "E0433"},
		{text: "#![deny(dead_code)] fn idle() {}", complaint: "never used"},
		{text: "#![deny(dead_code)] fn main() {}"},
		{text: "#![no_std] pub fn f() -> Vec<u8> { loop {} }", complaint: "Vec"},
		{text: "#[macro_use] mod m { macro_rules! lent { () => {} } }"},
		{text: "pub fn f() { lent!() }", complaint: "lent"},
		{text: "#[derive(Default)] pub struct L; impl std::ops::Add<L> for bool { type Output = (); fn add(self, _: L) {} }"},
		{text: "pub fn f() { let _ = true + Default::default(); }", complaint: "error"},
		{text: "mod file0;", complaint: "E0583"},
		{text: "#[cfg(debug_assertions)] fn g() {} pub fn f() { g() }", profile: rust.Dev},
		{text: "#[cfg(debug_assertions)] fn g() {} pub fn f() { g() }", complaint: "E0425"},
		{text: "// caf\xe9", complaint: "UTF-8"},
	}
	var questions []Question
	for _, c := range cases {
		questions = append(questions, Question{Source: Source{Text: c.text}, Profile: c.profile})
	}
	opinions, err := Check(t.Context(), questions, 1)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		want := Rejected
		if c.complaint == "" {
			want = Accepted
		}
		if got := opinions[i]; got.Answer != want || !strings.Contains(got.String(), c.complaint) {
			t.Errorf("%s: got %d, %s", c.text, got.Answer, got)
		}
	}
}

func TestAnEditionThatRustcLacksIsNotTheFilesFault(t *testing.T) {
	opinions, err := Check(t.Context(), []Question{{Source: Source{Settings: rust.Settings{Edition: 2099}}}}, 1)
	if err != nil || opinions[0].Answer != NotAsked {
		t.Errorf("got %+v, %v", opinions, err)
	}
}

func TestWhatCountsAsNamingAFile(t *testing.T) {
	for text, want := range map[string]bool{
		`include_str /* x */ !("a")`:                                true,
		`use std::include as quiet;`:                                true,
		`#[path = "/a"] mod a;`:                                     true,
		`macro_rules! m { ($m:ident) => { $m!("a") } } m!{include}`: true,
		`// These include the path.` + "\nlet path = 1;":            false,
	} {
		if namesFile(text) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}
