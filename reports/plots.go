package reports

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// figuresOf draws a report. A plot without data keeps its title, and a caption that says why it is empty.
func figuresOf(r falsify.Report) []figure {
	var figures []figure
	add := func(id string, draw func(*plot, falsify.Report)) {
		figures = append(figures, figureOf(id, func(p *plot) { draw(p, r) }))
	}
	byArm(r, func(arm falsify.Arm, cells []falsify.Cell) {
		add("success-"+string(arm), func(p *plot, r falsify.Report) {
			p.success("Success against evaluations, "+string(arm), lists.Map(cells, func(c falsify.Cell) series {
				return series{orAbsent(cellName(r, c.Levels)), c.Success}
			}))
		})
	})
	add("intervals", (*plot).intervals)
	if len(r.Cells) == 0 && r.Protocol > 1 {
		add("success", func(p *plot, r falsify.Report) {
			p.success("Success against evaluations", lists.Map(armsOf(r.Figures), func(arm falsify.Arm) series { return series{string(arm), r.Figures[arm].Success} }))
		})
	}
	add("size", (*plot).deletable)
	add("spread", (*plot).spread)
	add("curves", (*plot).curves)
	if len(r.Sweep) > 0 {
		add("sweep", (*plot).sweep)
	}
	add("mutations", (*plot).mutations)
	return figures
}

// scoreTitle names the score that the searches saw.
func scoreTitle(r falsify.Report) string {
	if r.Control != nil {
		return fmt.Sprintf("S under the control %s", r.Control.Name)
	}
	return "S"
}

func (p *plot) intervals(r falsify.Report) {
	p.Title, p.Caption = "Estimates against their bars", "No row has a bar."
	rows := slices.DeleteFunc(r.AllRows(), func(row falsify.Row) bool { return row.Bar == 0 })
	if len(rows) == 0 {
		return
	}
	p.Caption = "Each line is a 95% interval for the share that pass; for selection, for the gain of winners over draws. " +
		"A row survives when its line lies wholly right of its bar, and is falsified when it lies wholly left."
	height, left, lift, gap := 30.0, 380.0, 0.0, 10.0 // on a narrow screen the words stand above their line
	if p.narrow() {
		height, left, lift, gap = 48, 12, 11, 0
	}
	middle := p.rows(len(rows), height)
	x := p.across(linearAxis("estimate", min(0, slices.Min(lists.Map(rows, func(row falsify.Row) float64 { return row.Low }))), 1), left)
	for i, row := range rows {
		y, class := middle(i)+lift, toneOf(string(row.Verdict))
		p.label(point{0, y - 2*lift}, "strong", string(row.Condition))
		p.label(point{100 + gap, y - 2*lift}, "", string(row.Arm))
		p.label(point{222 + 2*gap, y - 2*lift}, "strong "+string(class), string(row.Verdict))
		p.line("bar", "", point{x.at(row.Bar), y - 11}, point{x.at(row.Bar), y + 11})
		if !row.Estimated {
			p.label(point{x.at(0.5), y}, "middle faint", "no data")
			continue
		}
		tip := fmt.Sprintf("%s: %s (%s), bar %s", rowName(row), decimal(row.Estimate), span(row.Interval), decimal(row.Bar))
		p.line("interval "+string(class), tip, point{x.at(row.Low), y}, point{x.at(row.High), y})
		p.dot(point{x.at(row.Estimate), y}, 5.5, class, tip)
	}
	p.label(point{x.at(rows[0].Bar), marginTop - 11}, "middle", "bar")
}

type series struct {
	name   string
	points []falsify.Success
}

func (p *plot) success(title string, all []series) {
	p.Title, p.Caption = title, "No search was run."
	if all = slices.DeleteFunc(all, func(s series) bool { return len(s.points) == 0 }); len(all) == 0 {
		return
	}
	p.Caption = "The share of trials whose best candidate was proved by then, and stayed so."
	const colours, dashes = 6, 3
	if len(all) > colours*dashes {
		all = all[:colours*dashes]
		p.Caption += fmt.Sprintf(" The first %d cells are drawn.", len(all))
	}
	most := slices.Max(lists.Map(all, func(s series) int { return s.points[len(s.points)-1].Evaluations }))
	x, y := p.frame(logarithmicAxis("evaluations", float64(max(all[0].points[0].Evaluations, 1)), float64(most)), linearAxis("% proved", 0, 100))
	for i, s := range all {
		class := tone(fmt.Sprintf("colour%d dash%d", i%colours, i/colours))
		points := lists.Map(s.points, func(at falsify.Success) point { return point{x.at(float64(at.Evaluations)), y.at(100 * at.Proved)} })
		p.Legend = append(p.Legend, legendEntry{"line " + class, s.name})
		p.line("series "+string(class), s.name, points...)
		p.dot(points[len(points)-1], 3, class, s.name)
	}
}

// The scores that the claim promises: every right candidate below the first, every wrong one from the second.
const (
	claimedRightCeiling = 50
	claimedWrongFloor   = 100
)

func (p *plot) spread(r falsify.Report) {
	p.Title, p.Caption = "The scores of right and wrong candidates", "No candidate was scored."
	bins := slices.Concat(r.Spread.Right, r.Spread.Wrong)
	if len(bins) == 0 {
		return
	}
	p.Caption = "The members of all pools. Where the colours overlap, S alone does not tell right from wrong across specs."
	if r.Spread.Undecided > 0 {
		p.Caption += fmt.Sprintf(" Not drawn: %s without a verdict.", counted(r.Spread.Undecided, "candidate"))
	}
	p.Legend = []legendEntry{{good, "right"}, {bad, "wrong"}}
	title := scoreTitle(r)
	if r.Control != nil && r.Protocol == 1 {
		title = "S without the control"
	}
	x := scoreAxis(title, lists.Map(bins, func(b falsify.Bin) float64 { return b.Action }))
	columns := int(p.Width / 14)
	columnsOf := func(bins []falsify.Bin) []int {
		counts := make([]int, columns)
		for _, bin := range bins {
			counts[min(max(int(x.share(bin.Action)*float64(columns)), 0), columns-1)] += bin.Count
		}
		return counts
	}
	right, wrong := columnsOf(r.Spread.Right), columnsOf(r.Spread.Wrong)
	x, y := p.frame(x, linearAxis("candidates", 0, float64(max(slices.Max(right), slices.Max(wrong), 8))))
	edge := func(column int) float64 { return x.from + (x.to-x.from)*float64(column)/float64(columns) }
	for side, counts := range slices.Backward([][]int{right, wrong}) { // the fewer in front
		for i, count := range counts {
			if count > 0 {
				p.box(point{edge(i) + 0.5, y.from}, point{edge(i+1) - 0.5, min(y.at(float64(count)), y.from-1)}, p.Legend[side].Class, grouped(count)+" "+p.Legend[side].Text)
			}
		}
	}
	if r.Functional == harness.Classic() && r.Control == nil {
		p.mark(x, claimedRightCeiling, "end", "50")
		p.mark(x, claimedWrongFloor, "start", "100")
		p.Caption += " The claim promises right ones under the first dashed line, and wrong ones from the second."
	}
}

func (p *plot) curves(r falsify.Report) {
	p.Title, p.Caption = "Searches", "No search was recorded."
	var evaluations, actions []float64
	for _, curve := range r.Curves {
		for _, at := range curve.Points {
			evaluations, actions = append(evaluations, float64(at.Evaluations)), append(actions, at.Action)
		}
	}
	if len(actions) == 0 {
		return
	}
	p.Caption = "The least score so far in each trial of the first specs. A cliff is a repair; a line that stays high is stuck on a wrong candidate."
	p.Legend = []legendEntry{{good, "ended proved"}, {bad, "did not"}}
	x, y := p.frame(logarithmicAxis("evaluations", max(slices.Min(evaluations), 1), slices.Max(evaluations)), scoreAxis(scoreTitle(r), actions))
	for _, curve := range r.Curves {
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
}

func (p *plot) deletable(r falsify.Report) {
	p.Title, p.Caption = "Dominance against the lines that can be deleted", "This run did not test dominance."
	rows := lists.Filter(r.PerSpec, func(row falsify.SpecRow) bool { return row.Ordering != nil })
	if len(rows) == 0 || r.Dominance == nil {
		return
	}
	p.Caption = "The least S known for each spec among right candidates and among wrong ones. The claim needs every wrong dot above its right one."
	p.Legend = []legendEntry{{good, "least right"}, {bad, "least wrong"}}
	const mostSpecs = 600
	if len(rows) > mostSpecs {
		rows = rows[:mostSpecs]
		p.Caption += fmt.Sprintf(" The first %d specs are drawn.", mostSpecs)
	}
	var scores, saved []float64
	for _, row := range rows {
		scores, saved = append(scores, row.Ordering.Right.Action, row.Ordering.Wrong.Action), append(saved, float64(row.Ordering.Deletable()))
	}
	x, y := p.frame(linearAxis("lines that being wrong saves", min(slices.Min(saved), 0), slices.Max(saved)), scoreAxis("S", scores))
	for i, row := range rows {
		o := row.Ordering
		right, wrong := point{x.at(saved[i]), y.at(o.Right.Action)}, point{x.at(saved[i]), y.at(o.Wrong.Action)}
		tip := fmt.Sprintf("%s: right %s, wrong %s", sized(row.SpecInfo), decimal(o.Right.Action), decimal(o.Wrong.Action))
		if o.Broken {
			p.line("curve bad", tip, right, wrong)
		}
		p.dot(right, 3.5, good, tip)
		p.dot(wrong, 3.5, bad, tip)
	}
	if least := r.Dominance.LeastDeletableBroken; r.Dominance.Broken > 0 {
		p.mark(x, float64(least), "start", "breaks at "+counted(least, "line"))
	} else {
		p.Caption += " That held at every size tried."
	}
}

func (p *plot) sweep(r falsify.Report) {
	p.Title = "The weight sweep"
	p.Caption = "The verdict on each condition, on all specs. Over each column stand the weights of distance and of entropy."
	p.Legend = []legendEntry{{good, "S survives"}, {open, "? inconclusive"}, {bad, "F falsified"}}
	columns := lists.Filter(r.Sweep, func(row falsify.SweepRow) bool { return row.Size == "all" })
	const left, rowHeight = 92.0, 26.0
	middle := p.rows(len(judged(r))+1, rowHeight)
	p.Height -= marginBottom
	letters := map[falsify.Verdict]string{falsify.Survives: "S", falsify.Inconclusive: "?", falsify.Falsified: "F"}
	for i, condition := range judged(r) {
		p.label(point{0, middle(i + 1)}, "strong", string(condition))
	}
	width := (p.Width - left) / float64(len(columns))
	for c, column := range columns {
		across := left + (float64(c)+0.5)*width
		p.label(point{across, middle(0) - 16}, "middle faint", tickText(column.Weights.Distance))
		p.label(point{across, middle(0)}, "middle faint", tickText(column.Weights.Entropy))
		for i, condition := range judged(r) {
			verdict, y := column.Conditions[condition].Verdict, middle(i+1)
			tip := fmt.Sprintf("%s is %s with weights %s", condition, verdict, column.Weights)
			p.box(point{across - width/2 + 1, y - rowHeight/2 + 1}, point{across + width/2 - 1, y + rowHeight/2 - 1}, toneOf(string(verdict)), tip)
			p.label(point{across, y}, "middle strong", letters[verdict])
		}
	}
}

func (p *plot) mutations(r falsify.Report) {
	p.Title, p.Caption = "Outcomes per mutation", "No mutation was tried."
	if len(r.Mutations) == 0 {
		return
	}
	p.Caption = "The verdicts on references after one mutation. Those in bold are meant to preserve behaviour, but the solver decides."
	p.Legend = []legendEntry{{good, "right"}, {bad, "wrong"}, {open, "undecided"}}
	middle := p.rows(len(r.Mutations), 22)
	x := p.across(linearAxis("% of mutants", 0, 100), 200)
	preserves := func(o falsify.MutationOutcome) bool { return o.Preserving }
	for row, o := range append(lists.Filter(r.Mutations, preserves), slices.DeleteFunc(slices.Clone(r.Mutations), preserves)...) {
		y, total, before := middle(row), o.Right+o.Wrong+o.Undecided, 0
		p.label(point{0, y}, map[bool]string{true: "strong"}[o.Preserving], o.Name)
		for i, count := range []int{o.Right, o.Wrong, o.Undecided} {
			if count > 0 {
				edge := func(count int) float64 { return x.at(100 * float64(count) / float64(total)) }
				tip := fmt.Sprintf("%s: %s of %s %s", o.Name, grouped(count), grouped(total), p.Legend[i].Text)
				p.box(point{edge(before), y - 8}, point{edge(before + count), y + 8}, p.Legend[i].Class, tip)
				before += count
			}
		}
	}
}
