package reports

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// isStudy reports whether the factors, and not the three questions, lead the report.
func isStudy(r falsify.Report) bool { return r.Effect != "" && r.Answer == r.Effect }

func firstCell(r falsify.Report) string {
	return fmt.Sprintf("%s, %s, %s moves", r.Functional.Name, r.Search, r.Moves)
}

// cellName joins the levels that a cell has, in the order of the factors. The arm is left to a column of its own.
func cellName(r falsify.Report, levels map[string]string) string {
	var words []string
	for _, factor := range r.Factors {
		if level, ok := levels[factor.Name]; ok && !slices.Contains(falsify.Arms(), falsify.Arm(level)) {
			words = append(words, level)
		}
	}
	return strings.Join(words, ", ")
}

// armsOf lists the arms for which a map has an entry, in their usual order.
func armsOf[T any](byArm map[falsify.Arm]T) []falsify.Arm {
	return lists.Filter(falsify.Arms(), func(arm falsify.Arm) bool { _, held := byArm[arm]; return held })
}

// byArm calls add for each arm that has cells.
func byArm(r falsify.Report, add func(falsify.Arm, []falsify.Cell)) {
	for _, arm := range falsify.Arms() {
		if cells := lists.Filter(r.Cells, func(c falsify.Cell) bool { return c.Arm == arm }); len(cells) > 0 {
			add(arm, cells)
		}
	}
}

// study adds the cells and the comparisons of each arm.
func (d *Document) study(r falsify.Report, most int) {
	d.Paragraph("A winner's merit is 0 if it is not proved, and otherwise the lines of its spec's shortest proved winner over its own. " +
		"Each level is compared with the first of its factor, in pairs, with all else equal: A12 is the chance that its winner is " +
		"the better one, and p is from Wilcoxon's signed-rank test after Holm's correction.")
	byArm(r, func(arm falsify.Arm, cells []falsify.Cell) {
		d.Heading("Cells in the arm %s", arm)
		d.limited([]string{"cell", "proved", "95% interval", "converged", "merit", "falsified"}, most, lists.Map(cells, func(c falsify.Cell) []string {
			falsified := lists.Filter(slices.Sorted(maps.Keys(c.Verdicts)), func(name falsify.Condition) bool { return c.Verdicts[name] == falsify.Falsified })
			return []string{
				orAbsent(cellName(r, c.Levels)), decimal(c.Proved.Estimate), span(c.Proved), decimal(c.Converged.Estimate), decimal(c.Merit),
				orAbsent(joined(falsified, ", ")),
			}
		}))
		own := lists.Filter(r.Comparisons, func(c falsify.Comparison) bool { return c.Arm == arm })
		d.comparisons(own, most, func(c falsify.Comparison) string {
			name := c.Level + " against " + c.Baseline
			if others := cellName(r, c.Others); others != "" {
				name += " (" + others + ")"
			}
			return name
		})
	})
}

func (d *Document) comparisons(comparisons []falsify.Comparison, most int, name func(falsify.Comparison) string) {
	gain := func(i stats.Interval) string { return fmt.Sprintf("%+.2f (%s)", i.Estimate, span(i)) }
	d.limited([]string{"comparison", "n", "proved", "merit (95% interval)", "A12", "p"}, most, lists.Map(comparisons, func(c falsify.Comparison) []string {
		return []string{name(c), strconv.Itoa(c.N), fmt.Sprintf("%+.2f", c.Proved.Estimate), gain(c.Merit), decimal(c.A12), pValue(c.HolmP)}
	}))
}

// judged lists the conditions of a report, but for the published ones, in its order.
func judged(r falsify.Report) []falsify.Condition {
	var conditions []falsify.Condition
	for _, q := range r.Questions {
		if q.Name != falsify.AsPublished {
			conditions = append(conditions, q.Conditions...)
		}
	}
	return conditions
}

func (d *Document) sweep(r falsify.Report) {
	if len(r.Sweep) == 0 {
		return
	}
	d.Heading("Sweep")
	d.Paragraph("The verdicts by weights (complexity, distance, entropy) and by the specs' number of actions, " +
		"with the share of pools whose best member entropy decided. What is not named survives.")
	d.Table([]string{"weights", "actions", "specs", "falsified", "inconclusive", "entropy"}, lists.Map(r.Sweep, func(row falsify.SweepRow) []string {
		with := func(verdict falsify.Verdict) string {
			return orAbsent(joined(lists.Filter(judged(r), func(c falsify.Condition) bool { return row.Conditions[c].Verdict == verdict }), ", "))
		}
		return []string{row.Weights.String(), row.Size, strconv.Itoa(row.Specs), with(falsify.Falsified), with(falsify.Inconclusive), percent(row.EntropyShare)}
	}))
}
