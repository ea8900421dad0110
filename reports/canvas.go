package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/internal/lists"
)

// figure is a plot of the HTML page, drawn once for a wide screen or paper and once for a narrow screen.
type figure struct {
	ID           string
	Wide, Narrow plot
}

func figureOf(id string, draw func(*plot)) figure {
	f := figure{id, plot{Width: wideWidth}, plot{Width: narrowWidth}}
	draw(&f.Wide)
	draw(&f.Narrow)
	return f
}

func (p *plot) narrow() bool { return p.Width == narrowWidth }

// plot holds shapes in SVG coordinates, which the page's template writes and its style sheet colours by class.
type plot struct {
	Title, Caption string
	Legend         []legendEntry
	Width, Height  float64
	Boxes          []box
	Paths          []path
	Dots           []dot
	Labels         []label
}

type legendEntry struct {
	Class tone
	Text  string
}

type box struct {
	X, Y, Width, Height float64
	Class               tone
	Tip                 string
}

type path struct{ Data, Class, Tip string }

type dot struct {
	X, Y, Radius float64
	Class        tone
	Tip          string
}

type label struct {
	X, Y        float64
	Class, Text string
}

type point struct{ x, y float64 }

// The frame of a plot with two axes.
const (
	wideWidth    = 840.0
	narrowWidth  = 330.0
	plotHeight   = 320.0
	marginLeft   = 48.0
	marginRight  = 20.0
	marginTop    = 26.0
	marginBottom = 44.0
)

// tenth rounds a coordinate, to keep the page small.
func tenth(x float64) float64 { return math.Round(10*x) / 10 }

func (p *plot) box(from, to point, class tone, tip string) {
	p.Boxes = append(p.Boxes, box{
		tenth(min(from.x, to.x)), tenth(min(from.y, to.y)), tenth(math.Abs(to.x - from.x)), tenth(math.Abs(to.y - from.y)), class, tip,
	})
}

func (p *plot) line(class, tip string, points ...point) {
	steps := lists.Map(points, func(at point) string { return fmt.Sprint(tenth(at.x), tenth(at.y)) })
	p.Paths = append(p.Paths, path{"M" + strings.Join(steps, "L"), class, tip})
}

func (p *plot) dot(at point, radius float64, class tone, tip string) {
	p.Dots = append(p.Dots, dot{tenth(at.x), tenth(at.y), radius, class, tip})
}

// label sets text at a point, to its right unless the class is "middle" or "end".
func (p *plot) label(at point, class, text string) {
	p.Labels = append(p.Labels, label{tenth(at.x), tenth(at.y), class, text})
}

// axis maps a range of values to coordinates.
type axis struct {
	title       string
	ticks       []float64 // ascending; the first and last are the ends of the axis
	logarithmic bool
	from, to    float64
}

// linearAxis covers the values from low to high with round ticks.
func linearAxis(title string, low, high float64) axis {
	const mostTicks = 8
	if high <= low {
		high = low + 1
	}
	step := math.Pow(10, math.Floor(math.Log10((high-low)/mostTicks)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if (high-low)/(step*factor) <= mostTicks {
			step *= factor
			break
		}
	}
	a := axis{title: title}
	for i := range mostTicks + 2 {
		tick := (math.Floor(low/step) + float64(i)) * step
		if a.ticks = append(a.ticks, tick); tick >= high {
			break
		}
	}
	return a
}

// logarithmicAxis covers the values from low to high with ticks at 1, 2 and 5 times
// a power of ten, or at the powers alone where those would crowd.
func logarithmicAxis(title string, low, high float64) axis {
	low = min(max(low, 1e-12), 1e15)
	high = min(max(high, 2*low), 1e18)
	factors := []float64{1, 2, 5}
	if high/low > 1000 {
		factors = factors[:1]
	}
	a := axis{title: title + " (log scale)", logarithmic: true}
	for power := math.Floor(math.Log10(low)); ; power++ {
		for _, factor := range factors {
			tick := math.Pow(10, power) * factor
			if tick <= low {
				a.ticks = nil
			}
			if a.ticks = append(a.ticks, tick); tick >= high {
				return a
			}
		}
	}
}

// scoreAxis is logarithmic where the scores are positive and far apart.
func scoreAxis(title string, scores []float64) axis {
	low, high := slices.Min(scores), slices.Max(scores)
	if low > 0 && high > 10*low {
		return logarithmicAxis(title, low, high)
	}
	return linearAxis(title, min(low, 0), high)
}

func (a axis) ends() (low, high float64) { return a.ticks[0], a.ticks[len(a.ticks)-1] }

// share says how far along the axis a value lies, from 0 to 1.
func (a axis) share(value float64) float64 {
	low, high := a.ends()
	value = min(max(value, low), high)
	if a.logarithmic {
		return math.Log(value/low) / math.Log(high/low)
	}
	return (value - low) / (high - low)
}

func (a axis) at(value float64) float64 { return a.from + a.share(value)*(a.to-a.from) }

func tickText(value float64) string {
	switch {
	case value >= 1e9:
		return strconv.FormatFloat(value, 'g', 2, 64)
	case value >= 1e6:
		return tickText(value/1e6) + "M"
	case value >= 1e4:
		return tickText(value/1e3) + "k"
	default:
		return strconv.FormatFloat(value, 'g', 6, 64)
	}
}

// across lays an axis along the bottom of the plot, from the given left edge, with its grid.
func (p *plot) across(a axis, left float64) axis {
	a.from, a.to = left, p.Width-marginRight
	bottom := p.Height - marginBottom
	const labelWidth = 36
	labelled := math.Inf(-1)
	for _, tick := range a.ticks {
		p.line("grid", "", point{a.at(tick), marginTop}, point{a.at(tick), bottom})
		if a.at(tick) >= labelled+labelWidth {
			labelled = a.at(tick)
			p.label(point{labelled, bottom + 14}, "middle faint", tickText(tick))
		}
	}
	p.label(point{(a.from + a.to) / 2, p.Height - 9}, "middle faint", a.title)
	return a
}

// frame gives the plot two axes.
func (p *plot) frame(x, y axis) (across, up axis) {
	p.Height = plotHeight
	x = p.across(x, marginLeft)
	y.from, y.to = p.Height-marginBottom, marginTop
	for _, tick := range y.ticks {
		p.line("grid", "", point{x.from, y.at(tick)}, point{x.to, y.at(tick)})
		p.label(point{x.from - 8, y.at(tick)}, "end faint", tickText(tick))
	}
	p.label(point{0, 8}, "faint", y.title)
	return x, y
}

// rows sizes the plot for so many rows above an axis, and gives the middle of each.
func (p *plot) rows(count int, height float64) func(row int) float64 {
	p.Height = marginTop + float64(count)*height + marginBottom
	return func(row int) float64 { return marginTop + (float64(row)+0.5)*height }
}

// mark draws a dashed line up the plot at a value, if that is on the axis, and labels it as anchor says.
func (p *plot) mark(x axis, value float64, anchor, text string) {
	if low, high := x.ends(); low <= value && value <= high {
		p.line("mark", "", point{x.at(value), marginTop - 4}, point{x.at(value), p.Height - marginBottom})
		if reach := 3.5 * float64(len(text)); x.at(value)+2*reach > p.Width && anchor == "start" || x.at(value)+reach > p.Width {
			anchor = "end"
		}
		p.label(point{x.at(value), marginTop - 13}, anchor, text)
	}
}
