package reports

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
	"golang.org/x/term"
)

// Width is the number of columns that prose and tables fit.
const Width = 80

const (
	columnGap = "  "
	bold      = "\x1b[1m"
	plain     = "\x1b[0m"
)

// IsTerminal reports whether w is a terminal that can do more than print lines.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// WriteTerminal writes the document as text, with colour where w is a terminal
// and NO_COLOR is not set.
func (d *Document) WriteTerminal(w io.Writer) error {
	colour := IsTerminal(w) && os.Getenv("NO_COLOR") == ""
	var out strings.Builder
	for i, b := range d.blocks {
		if i > 0 && (d.blocks[i-1].Kind != headingBlock || b.Kind != paragraphBlock) {
			out.WriteByte('\n')
		}
		text, err := b.terminalText()
		if err != nil {
			return err
		}
		for line := range strings.Lines(text) {
			line = strings.TrimRight(line, " \n")
			if colour && b.Kind != codeBlock {
				line = paint(line, b.Kind == headingBlock)
			}
			out.WriteString(line + "\n")
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (b block) terminalText() (string, error) {
	switch b.Kind {
	case tableBlock:
		return b.Table.terminalText()
	case codeBlock:
		return indented(b.Text, "  "), nil
	default:
		return wrap(flowing(b.Text), Width), nil
	}
}

// flowing prepares text for wrapping, where a tab would have no known width.
func flowing(text string) string { return strings.ReplaceAll(Printable(text), "\t", " ") }

// paint colours the verdicts in a line.
func paint(line string, isHeading bool) string {
	base := plain
	if isHeading {
		base += bold
	}
	words := strings.Split(line, " ")
	for i, word := range words {
		switch toneOf(word) {
		case good:
			words[i] = "\x1b[32m" + word + base
		case bad:
			words[i] = "\x1b[31m" + word + base
		case open:
			words[i] = "\x1b[33m" + word + base
		}
	}
	if isHeading {
		return bold + strings.Join(words, " ") + plain
	}
	return strings.Join(words, " ")
}

func (t table) terminalText() (string, error) {
	cells := make([][]string, 0, 1+len(t.Rows))
	for _, row := range slices.Concat([][]string{t.Header}, t.Rows) {
		cells = append(cells, mapped(row, flowing))
	}
	widths := columnWidths(cells)
	for _, row := range cells {
		for i := range row {
			row[i] = wrap(row[i], widths[i])
		}
	}
	alignment := make(tw.Alignment, len(t.Header))
	for i, numeric := range t.Numeric() {
		alignment[i] = tw.AlignLeft
		if numeric {
			alignment[i] = tw.AlignRight
		}
	}

	var out strings.Builder
	writer := tablewriter.NewTable(&out,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone,
			Symbols: tw.NewSymbolCustom("open").WithRow("─").WithColumn(columnGap).WithCenter(columnGap),
		})),
		tablewriter.WithPadding(tw.PaddingNone),
		tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
	)
	writer.Header(cells[0])
	if err := writer.Bulk(cells[1:]); err != nil {
		return "", err
	}
	err := writer.Render()
	return out.String(), err
}

// columnWidths gives each column what it needs, then narrows the widest until
// the table fits.
func columnWidths(cells [][]string) []int {
	widths := make([]int, len(cells[0]))
	for _, row := range cells {
		for i, cell := range row {
			widths[i] = max(widths[i], min(textWidth(cell), Width))
		}
	}
	excess := len(columnGap)*(len(widths)-1) - Width
	for _, width := range widths {
		excess += width
	}
	for ; excess > 0; excess-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}

// mapped applies f to each item. It never gives nil, which JSON would show as null.
func mapped[From, To any](items []From, f func(From) To) []To {
	results := make([]To, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
