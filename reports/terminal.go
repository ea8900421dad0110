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

	"github.com/lagrangia/lagrangia/internal/lists"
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
	_, err := io.WriteString(w, d.text(IsTerminal(w) && os.Getenv("NO_COLOR") == ""))
	return err
}

func (d *Document) text(colour bool) string {
	var out strings.Builder
	for i, b := range d.blocks {
		if i > 0 && (d.blocks[i-1].Kind != headingBlock || b.Kind != paragraphBlock) {
			out.WriteByte('\n')
		}
		for line := range strings.Lines(b.terminalText()) {
			line = strings.TrimRight(line, " \n")
			if colour && b.Kind != codeBlock {
				line = paint(line, b.Kind == headingBlock)
			}
			out.WriteString(line + "\n")
		}
	}
	return out.String()
}

func (b block) terminalText() string {
	switch b.Kind {
	case tableBlock:
		return b.Table.terminalText()
	case codeBlock:
		return indented(b.Text, "  ")
	default:
		return wrap(flowing(b.Text), Width)
	}
}

// flowing prepares text for wrapping, where a tab would have no known width.
func flowing(text string) string { return strings.ReplaceAll(Printable(text), "\t", " ") }

var colours = map[tone]string{good: "\x1b[32m", bad: "\x1b[31m", open: "\x1b[33m"}

// paint colours the verdicts in a line.
func paint(line string, isHeading bool) string {
	base := plain
	if isHeading {
		base += bold
	}
	words := strings.Split(line, " ")
	for i, word := range words {
		if colour, isVerdict := colours[toneOf(word)]; isVerdict {
			words[i] = colour + word + base
		}
	}
	if isHeading {
		return bold + strings.Join(words, " ") + plain
	}
	return strings.Join(words, " ")
}

func (t table) terminalText() string {
	cells := lists.Map(slices.Concat([][]string{t.Header}, t.Rows), func(row []string) []string { return lists.Map(row, flowing) })
	widths := columnWidths(cells)
	for _, row := range cells {
		for i := range row {
			row[i] = wrap(row[i], widths[i])
		}
	}
	alignment := byAlignment(t, tw.AlignLeft, tw.AlignRight)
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
	_, _ = writer.Bulk(cells[1:]), writer.Render() // they fail only for a bad writer, or cells that are no strings
	return out.String()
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
