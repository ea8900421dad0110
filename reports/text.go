package reports

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

// Printable spells out the characters with which text could move a terminal's
// cursor, recolour it or reverse its direction. Newlines and tabs stay.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// indented puts a margin before each line of code, and no newline after the last.
func indented(code, margin string) string {
	return margin + strings.ReplaceAll(strings.TrimRight(Printable(code), "\n"), "\n", "\n"+margin)
}

// isNumber reports whether a cell is made of digits and their punctuation.
func isNumber(cell string) bool { return strings.Trim(cell, "0123456789.,%+-/<") == "" }

func runeWidth(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	return twwidth.Width(string(r))
}

// textWidth counts the terminal columns of the longest line.
func textWidth(text string) int {
	widest := 0
	for line := range strings.SplitSeq(text, "\n") {
		width := 0
		for _, r := range line {
			width += runeWidth(r)
		}
		widest = max(widest, width)
	}
	return widest
}

// wrap breaks text into lines of at most width columns.
func wrap(text string, width int) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		for more := true; more; more = line != "" {
			end := breakPoint(line, width)
			lines = append(lines, strings.TrimRight(line[:end], " "))
			line = strings.TrimLeft(line[end:], " ")
		}
	}
	return strings.Join(lines, "\n")
}

// breakPoint finds where to end a line: at the last space that fits, else after
// the last separator of a path or name, else in the middle of a word.
func breakPoint(line string, width int) int {
	used, space, separator := 0, 0, 0
	for i, r := range line {
		if r == ' ' {
			space = i
		}
		if used += runeWidth(r); used > width && i > 0 {
			return cmp.Or(space, separator, i)
		}
		if strings.ContainsRune("/_,(", r) {
			separator = i + 1
		}
	}
	return len(line)
}

// tone says what a verdict means for the reader.
type tone string

const (
	good tone = "good"
	bad  tone = "bad"
	open tone = "open"
)

// toneOf gives the tone of a verdict, and "" for any other word.
func toneOf(word string) tone {
	switch strings.Trim(word, ".,:;()") {
	case "PROVED", "SURVIVES":
		return good
	case "COUNTEREXAMPLE", "INVALID", "FALSIFIED", "REFUTED", "ERROR", "UNSAFE_AXIOM", "CHECKER_BUG_CANDIDATE":
		return bad
	case "UNKNOWN", "INCONCLUSIVE", "UNFINISHED", "CONTINGENT", "CONDITIONAL", "VACUOUS", "REINTERPRETED":
		return open
	default:
		return ""
	}
}
