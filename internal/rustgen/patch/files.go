package patch

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/rogpeppe/go-internal/diff"
)

const byteOrderMark = "\ufeff"

// Plain gives a file's text as rustc reads it: with LF line ends and no byte order mark.
func Plain(saved string) string {
	return strings.ReplaceAll(strings.TrimPrefix(saved, byteOrderMark), "\r\n", "\n")
}

func linesOf(text string) []string { return slices.Collect(strings.Lines(text)) }

// SavedLike gives an edit of a file's plain text the file's byte order mark and line ends. Each line that is left keeps its own.
func SavedLike(saved, edited string) string {
	rest, marked := strings.CutPrefix(saved, byteOrderMark)
	var out strings.Builder
	if marked {
		out.WriteString(byteOrderMark)
	}
	old, lines, at := linesOf(rest), linesOf(edited), 0
	for _, d := range lcs.DiffLines(linesOf(Plain(saved)), lines) {
		out.WriteString(strings.Join(old[at:d.Start], ""))
		added := strings.Join(lines[d.ReplStart:d.ReplEnd], "")
		if strings.Count(rest, "\r\n")*2 > strings.Count(rest, "\n") {
			added = strings.ReplaceAll(added, "\n", "\r\n")
		}
		out.WriteString(added)
		at = d.End
	}
	return out.String() + strings.Join(old[at:], "")
}

// Diff gives the unified diff of a file at a relative path, as git apply takes it, and counts the lines that it adds or removes.
func Diff(path, before, after string) (unified string, changed int) {
	label := func(side string) string {
		name := side + filepath.ToSlash(path)
		if strings.ContainsAny(name, "\"\\\t\n") {
			return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\t", `\t`, "\n", `\n`).Replace(name) + `"`
		}
		if strings.Contains(name, " ") {
			return name + "\t"
		}
		return name
	}
	_, unified, _ = strings.Cut(string(diff.Diff(label("a/"), []byte(before), label("b/"), []byte(after))), "\n") // after the line "diff a b"
	_, hunks, _ := strings.Cut(unified, "\n@@")
	return unified, strings.Count(hunks, "\n+") + strings.Count(hunks, "\n-")
}

// Differing gives the lines of each of two texts from just before their first difference to their last.
func Differing(before, after string) (old, fresh string) {
	a, b := linesOf(before), linesOf(after)
	diffs := lcs.DiffLines(a, b)
	if len(diffs) == 0 {
		return "", ""
	}
	first, last := max(diffs[0].Start-1, 0), diffs[len(diffs)-1]
	return strings.Join(a[first:last.End], ""), strings.Join(b[first:last.ReplEnd], "")
}
