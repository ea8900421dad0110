package patch

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/aymanbagabas/go-udiff/lcs"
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

// ChangedLines counts the lines that a diff of two texts adds or removes.
func ChangedLines(before, after string) (count int) {
	for _, d := range lcs.DiffLines(linesOf(before), linesOf(after)) {
		count += d.End - d.Start + d.ReplEnd - d.ReplStart
	}
	return count
}

// Diff gives the unified diff of a file at a relative path, as git apply takes it.
func Diff(path, before, after string) string {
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
	return udiff.Unified(label("a/"), label("b/"), before, after)
}
