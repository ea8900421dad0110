package reports

import (
	"fmt"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/harness"
)

// A plot without data keeps its title, and a caption that says why it is empty.

func intervalPlot(findings map[falsify.Condition]falsify.Finding) plot {
	p := plot{
		ID: "intervals", Title: "Estimates against their bars",
		Caption: "Each line is a 95% interval. A condition survives when its line lies wholly right of its bar, and is falsified when it lies wholly left.",
	}
	rows := slices.Collect(armRows(findings))
	middle := p.rows(len(rows), 30)
	least := 0.0
	for _, row := range rows {
		least = min(least, row.Low)
	}
	x := p.across(linearAxis("share of trials that pass; for selection, the gain of winners over draws", least, 1), 364)
	for i, row := range rows {
		y, class := middle(i), toneOf(string(row.Verdict))
		tip := fmt.Sprintf("%s: %s (%s), bar %s", row.name(), decimal(row.Estimate), span(row.Interval), decimal(row.bar))
		if i == 0 || rows[i-1].condition != row.condition {
			p.label(point{0, y}, "strong", string(row.condition))
		}
		p.label(point{108, y}, "", string(row.arm))
		p.label(point{238, y}, "strong "+string(class), string(row.Verdict))
		p.line("bar", "", point{x.at(row.bar), y - 15}, point{x.at(row.bar), y + 15})
		p.line("interval "+string(class), tip, point{x.at(row.Low), y}, point{x.at(row.High), y})
		p.dot(point{x.at(row.Estimate), y}, 5.5, class, tip)
		if i == 0 {
			p.label(point{x.at(row.bar), marginTop - 11}, "middle", "bar")
		}
	}
	return p
}

// The scores that the claim promises: every right candidate below the first, every wrong one from the second.
const (
	claimedRightCeiling = 50
	claimedWrongFloor   = 100
)

func spreadPlot(r falsify.Report) plot {
	p := plot{ID: "spread", Title: "The action of right and wrong candidates", Caption: "No candidate was scored."}
	bins := slices.Concat(r.Spread.Right, r.Spread.Wrong)
	if len(bins) == 0 {
		return p
	}
	p.Caption = "The members of all pools. Where the colours overlap, S alone does not tell right from wrong across specs."
	if r.Spread.Undecided > 0 {
		p.Caption += fmt.Sprintf(" Not drawn: %s without a verdict.", counted(r.Spread.Undecided, "candidate"))
	}
	p.Legend = []legendEntry{{good, "right"}, {bad, "wrong"}}
	actions := mapped(bins, func(b falsify.Bin) float64 { return b.Action })
	x := logarithmicAxis("action S", slices.Min(actions), slices.Max(actions))

	// Bins are one unit of S wide, so a column must be no narrower than that.
	const mostColumns = 60
	low, high := x.ends()
	edges := []float64{low}
	for i := 1.0; i <= mostColumns; i++ {
		edges = append(edges, math.Round(low*math.Pow(high/low, i/mostColumns)))
	}
	edges = slices.Compact(edges)
	columnsOf := func(bins []falsify.Bin) []int {
		counts := make([]int, len(edges)-1)
		for _, bin := range bins {
			after, _ := slices.BinarySearch(edges, bin.Action+0.5)
			counts[min(max(after-1, 0), len(counts)-1)] += bin.Count
		}
		return counts
	}
	right, wrong := columnsOf(r.Spread.Right), columnsOf(r.Spread.Wrong)
	x, y := p.frame(x, linearAxis("candidates", 0, float64(max(slices.Max(right), slices.Max(wrong)))))
	for side, counts := range slices.Backward([][]int{right, wrong}) { // the fewer in front
		for i, count := range counts {
			if count > 0 {
				tip := fmt.Sprintf("%s %s with S from %g to %g", grouped(count), p.Legend[side].Text, edges[i], edges[i+1])
				p.box(point{x.at(edges[i]) + 0.5, y.from}, point{x.at(edges[i+1]) - 0.5, min(y.at(float64(count)), y.from-1)}, p.Legend[side].Class, tip)
			}
		}
	}
	if r.Functional == harness.Classic() && r.Control == nil {
		p.mark(x, claimedRightCeiling, "end", "right < 50")
		p.mark(x, claimedWrongFloor, "start", "wrong ≥ 100")
		p.Caption += " The dashed lines are the bounds that the claim promises."
	}
	return p
}

func curvePlot(curves []falsify.Curve) plot {
	p := plot{ID: "curves", Title: "Descents", Caption: "No descent was recorded."}
	var evaluations, actions []float64
	for _, curve := range curves {
		for _, at := range curve.Points {
			evaluations, actions = append(evaluations, float64(at.Evaluations)), append(actions, at.Action)
		}
	}
	if len(actions) == 0 {
		return p
	}
	p.Caption = "The best score so far in each trial of the first specs. A cliff is a repair; a line that stays high is stuck on a wrong candidate."
	p.Legend = []legendEntry{{good, "ended proved"}, {bad, "did not"}}
	x, y := p.frame(
		logarithmicAxis("candidates weighed", slices.Min(evaluations), slices.Max(evaluations)),
		logarithmicAxis("action S", slices.Min(actions), slices.Max(actions)),
	)
	for _, curve := range curves {
		var steps []point
		for i, at := range curve.Points {
			next := point{x.at(float64(at.Evaluations)), y.at(at.Action)}
			if i > 0 {
				steps = append(steps, point{next.x, steps[len(steps)-1].y})
			}
			steps = append(steps, next)
		}
		class, tip := bad, fmt.Sprintf("%s, %s", curve.Spec, curve.Arm)
		if curve.Proved {
			class = good
		}
		if len(steps) > 0 {
			p.line("curve "+string(class), tip, steps...)
			p.dot(steps[len(steps)-1], 2.5, class, tip)
		}
	}
	return p
}

func sizePlot(r falsify.Report) plot {
	p := plot{ID: "size", Title: "The action against the size of the spec", Caption: "This run did not test dominance."}
	rows := slices.DeleteFunc(slices.Clone(r.PerSpec), func(row falsify.SpecRow) bool { return row.Ordering == nil })
	if len(rows) == 0 || r.Dominance == nil {
		return p
	}
	p.Caption = "The least S found for each spec among right candidates and among wrong ones. The claim needs every wrong dot above its right one."
	p.Legend = []legendEntry{{good, "best right"}, {bad, "best wrong"}}
	const mostSpecs = 600
	if len(rows) > mostSpecs {
		rows = rows[:mostSpecs]
		p.Caption += fmt.Sprintf(" The first %d specs are drawn.", mostSpecs)
	}
	highest := slices.Max(mapped(rows, func(row falsify.SpecRow) float64 { return max(row.Ordering.Right.Action, row.Ordering.Wrong.Action) }))
	scores := linearAxis("action S", 0, highest)
	if highest >= harness.Barrier {
		scores = logarithmicAxis("action S", 10, highest)
	}
	x, y := p.frame(linearAxis("lines of the reference", 0, float64(r.Dominance.Largest.ReferenceLines)), scores)
	for _, row := range rows {
		o, across := row.Ordering, x.at(float64(row.ReferenceLines))
		right, wrong := point{across, y.at(o.Right.Action)}, point{across, y.at(o.Wrong.Action)}
		tip := fmt.Sprintf("%s: right %s, wrong %s", sized(row.SpecInfo), decimal(o.Right.Action), decimal(o.Wrong.Action))
		if o.Broken {
			p.line("curve bad", tip, right, wrong)
		}
		p.dot(right, 3.5, good, tip)
		p.dot(wrong, 3.5, bad, tip)
	}
	if first := r.Dominance.FirstBreak; first != nil {
		p.mark(x, float64(first.ReferenceLines), "middle", "dominance first breaks at "+counted(first.ReferenceLines, "line"))
	} else {
		p.Caption += " That held at every size tried, so there is no dominance boundary to draw."
	}
	return p
}

func sweepPlot(sweep []falsify.SweepRow) plot {
	p := plot{ID: "sweep", Title: "The weight sweep", Caption: "This run kept to one set of weights. Add --sweep to try others."}
	if len(sweep) == 0 {
		return p
	}
	p.Caption = "The verdict on each condition by weights (complexity, distance, entropy) and by the specs' number of actions."
	p.Legend = []legendEntry{{good, "S survives"}, {open, "? inconclusive"}, {bad, "F falsified"}}
	var weights []harness.Weights
	var sizes []string
	for _, row := range sweep {
		if !slices.Contains(weights, row.Weights) {
			weights = append(weights, row.Weights)
		}
		if !slices.Contains(sizes, row.Size) {
			sizes = append(sizes, row.Size)
		}
	}
	const left, gap, rowHeight = 100.0, 14.0, 26.0
	middle := p.rows(len(weights), rowHeight)
	p.Height -= marginBottom / 2
	for i, w := range weights {
		p.label(point{0, middle(i)}, "", w.String())
	}
	letters := map[falsify.Verdict]string{falsify.Survives: "S", falsify.Inconclusive: "?", falsify.Falsified: "F"}
	group := (plotWidth - left + gap) / float64(len(falsify.Conditions()))
	cell := (group - gap) / float64(len(sizes))
	for c, condition := range falsify.Conditions() {
		column := func(size string) float64 {
			return left + float64(c)*group + (float64(slices.Index(sizes, size))+0.5)*cell
		}
		p.label(point{left + float64(c)*group + (group-gap)/2, 12}, "middle strong", string(condition))
		for _, size := range sizes {
			p.label(point{column(size), p.Height - 10}, "middle faint", size)
		}
		for _, row := range sweep {
			verdict, at := row.Conditions[condition].Verdict, point{column(row.Size), middle(slices.Index(weights, row.Weights))}
			if verdict != "" {
				tip := fmt.Sprintf("%s is %s with weights %s on %s", condition, verdict, row.Weights, counted(row.Specs, "spec"))
				p.box(point{at.x - cell/2 + 1, at.y - rowHeight/2 + 1}, point{at.x + cell/2 - 1, at.y + rowHeight/2 - 1}, toneOf(string(verdict)), tip)
				p.label(at, "middle strong", letters[verdict])
			}
		}
	}
	return p
}

func mutationPlot(outcomes []falsify.MutationOutcome) plot {
	p := plot{ID: "mutations", Title: "Outcomes per mutation", Caption: "No mutation was tried."}
	if len(outcomes) == 0 {
		return p
	}
	p.Caption = "The verdicts on references after one mutation. Whether a mutation is meant to preserve or to break is only a hint: the solver decides."
	p.Legend = []legendEntry{{good, "right"}, {bad, "wrong"}, {open, "undecided"}}
	middle := p.rows(len(outcomes), 22)
	x := p.across(linearAxis("% of mutants", 0, 100), 340)
	row := 0
	for _, kind := range []string{"preserving", "breaking"} {
		heading := kind
		for _, o := range outcomes {
			if o.Preserving != (kind == "preserving") {
				continue
			}
			y, total, before := middle(row), o.Right+o.Wrong+o.Undecided, 0
			if heading != "" {
				p.label(point{0, y}, "strong", heading)
			}
			p.label(point{94, y}, "", o.Name)
			p.label(point{x.from - 8, y}, "end faint", grouped(total))
			for i, count := range []int{o.Right, o.Wrong, o.Undecided} {
				if count > 0 {
					edge := func(count int) float64 { return x.at(100 * float64(count) / float64(total)) }
					tip := fmt.Sprintf("%s: %s of %s %s", o.Name, grouped(count), grouped(total), p.Legend[i].Text)
					p.box(point{edge(before), y - 8}, point{edge(before + count), y + 8}, p.Legend[i].Class, tip)
					before += count
				}
			}
			row, heading = row+1, ""
		}
	}
	return p
}
