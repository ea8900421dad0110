package rust

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func FuzzFunctions(f *testing.F) {
	const function = "fn g() {\n    1\n}\n"
	for _, text := range []string{
		function + function,
		"impl A {\n    pub fn g(&self) {\n    }\n\n    #[inline]\n    fn h() {\n        fn i() {\n        }\n    }\n}\n",
		"const A: &str = \"\n" + function + "\";\n",
		"/*\n" + function + "*/\n" + function,
		"m! {\n" + function + "}\n",
		"unsafe\n" + function,
		"const A: u8 = {\n" + function + "- 1 };\n",
		"fn g() {\n    \"\n}\n\";\n}\n",
		"fn g() {\n} fn h() {\n}\n",
		"fn g() {\n    {\n}\n",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { mustFlattenAlike(t, text) })
}

func mustFlattenAlike(t *testing.T, text string) (inParts bool) {
	t.Helper()
	got := flattenByFunctions(text)
	if want, err := flatten(text); got != nil && (err != nil || !slices.Equal(got, want)) {
		t.Errorf("by functions, %q gives\n%v, and whole\n%v, %v", text, got, want, err)
	}
	return got != nil
}

func TestProgramsParseAlikeByFunctions(t *testing.T) {
	paths, _ := filepath.Glob("../../corpus/programs/*/*.rs")
	inParts := 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if mustFlattenAlike(t, string(text)) {
			inParts++
		}
	}
	if inParts <= len(paths)*3/4 {
		t.Errorf("only %d of %d programs were parsed by functions", inParts, len(paths))
	}
}
