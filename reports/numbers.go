package reports

import (
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/lagrangia/lagrangia/internal/stats"
)

// absent fills a cell that has no value.
const absent = "-"

func orAbsent(text string) string { return cmp.Or(text, absent) }

func pValue(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return strconv.FormatFloat(p, 'f', 3, 64)
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', 2, 64) }

// percent adds 0, which turns a rounded -0 into it.
func percent(share float64) string {
	return strconv.FormatFloat(math.RoundToEven(100*share)+0, 'f', 0, 64) + "%"
}

func fraction(part, whole int) string { return fmt.Sprintf("%d/%d", part, whole) }

func span(interval stats.Interval) string {
	return decimal(interval.Low) + " to " + decimal(interval.High)
}

// grouped writes a count with commas between its thousands.
func grouped(n int) string { return humanize.Comma(int64(n)) }

// counted writes a count with its noun.
func counted(n int, noun string) string { return grouped(n) + " " + english.PluralWord(n, noun, "") }
