package reports

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func terminalText(t rapid.TB, doc *Document) string {
	t.Helper()
	var out strings.Builder
	if err := doc.WriteTerminal(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTerminalLayout(t *testing.T) {
	var doc Document
	doc.Heading("Files")
	doc.Paragraph("One is \x1b[2Jwrong.")
	doc.Table([]string{"file", "verdict", "S"}, [][]string{{"a.rs", "PROVED", "9.5"}, {"b.rs", "INVALID", "100.5"}})
	doc.Code("lagrangia verify\n")
	want := `Files
One is \x1b[2Jwrong.

file  verdict      S
────  ───────  ─────
a.rs  PROVED     9.5
b.rs  INVALID  100.5

  lagrangia verify
`
	if diff := cmp.Diff(want, terminalText(t, &doc)); diff != "" {
		t.Error(diff)
	}
}

func TestAnyTextFitsTheTerminal(t *testing.T) {
	word := rapid.StringOf(rapid.SampledFrom([]rune("ab/_ \t\n\r\x1b\u202eé漢")))
	rapid.Check(t, func(t *rapid.T) {
		columns := rapid.IntRange(1, 8).Draw(t, "columns")
		row := rapid.SliceOfN(word, columns, columns)
		var doc Document
		doc.Paragraph("%s", strings.Repeat(word.Draw(t, "prose"), 9))
		doc.Table(row.Draw(t, "header"), rapid.SliceOfN(row, 1, 3).Draw(t, "rows"))
		for line := range strings.Lines(terminalText(t, &doc)) {
			if textWidth(line) > Width || strings.ContainsAny(line, "\t\r\x1b\u202e") {
				t.Fatalf("bad line %q", line)
			}
		}
	})
}
