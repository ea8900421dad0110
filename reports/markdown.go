package reports

import (
	"html"
	"io"
	"strings"

	"github.com/lagrangia/lagrangia/internal/lists"
)

// WriteMarkdown writes the document as CommonMark with GitHub's tables.
func (d *Document) WriteMarkdown(w io.Writer) error {
	var out strings.Builder
	for i, b := range d.blocks {
		if i > 0 {
			out.WriteByte('\n')
		}
		switch b.Kind {
		case headingBlock:
			out.WriteString("## " + markdownText(b.Text) + "\n")
		case paragraphBlock:
			out.WriteString(strings.Join(lists.Map(strings.Split(b.Text, "\n"), markdownLine), "\\\n") + "\n")
		case codeBlock:
			out.WriteString(indented(b.Text, "    ") + "\n") // since text can end a fence, but not an indentation
		case tableBlock:
			out.WriteString(b.Table.markdown())
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// markdownText puts text on one line on which nothing is markup, a link or a mention.
func markdownText(text string) string {
	var out strings.Builder
	runes := []rune(strings.Join(strings.Fields(Printable(text)), " "))
	for i, r := range runes {
		switch {
		case strings.ContainsRune("<>&", r):
			out.WriteString(html.EscapeString(string(r)))
		case strings.ContainsRune("\\`*_[]|~#$@", r), r == '/' && i > 0 && runes[i-1] == ':', r == '.' && i > 0 && runes[i-1] == 'w':
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// markdownLine also keeps the start of a line from opening a list or underlining a heading.
func markdownLine(text string) string {
	line := markdownText(text)
	rest := strings.TrimLeft(line, "0123456789")
	if rest != "" && strings.ContainsAny(rest[:1], "-+=.)") {
		return strings.TrimSuffix(line, rest) + `\` + rest
	}
	return line
}

func (t table) markdown() string {
	var out strings.Builder
	writeRow := func(cells []string) { out.WriteString("| " + strings.Join(cells, " | ") + " |\n") }
	writeRow(lists.Map(t.Header, markdownText))
	writeRow(byAlignment(t, "---", "---:"))
	for _, row := range t.Rows {
		writeRow(lists.Map(row, markdownText))
	}
	return out.String()
}
