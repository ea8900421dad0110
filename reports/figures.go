package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// evidence adds what a run measured beside its verdicts.
func (d *Document) evidence(r falsify.Report) {
	d.ownPools(r.Pools)
	if r.Specs == 0 {
		return
	}
	if r.Control != nil {
		d.Heading("The same trials without the control")
		for _, q := range r.Questions {
			if q.Name != falsify.AsPublished {
				d.verdictTable(q, q.Rows(r.Control.Plain))
			}
		}
	}
	d.figures(r.Figures)
	d.dominance(r.Dominance)
	d.baselines(r.Baselines)
	d.groundTruth(r.GroundTruth)
	d.audit(r.Audit)
}

func (d *Document) figures(figures map[falsify.Arm]falsify.Figures) {
	header := []string{"measured without a verdict"}
	var arms []falsify.Figures
	mostMutations := 0
	for _, arm := range armsOf(figures) {
		header, arms = append(header, string(arm)), append(arms, figures[arm])
		for _, rate := range figures[arm].Repairs {
			mostMutations = max(mostMutations, rate.Mutations)
		}
	}
	var rows [][]string
	row := func(name string, cell func(falsify.Figures) string) {
		if cells := lists.Map(arms, cell); strings.Trim(strings.Join(cells, ""), absent) != "" {
			rows = append(rows, append([]string{name}, cells...))
		}
	}
	row("trials", func(f falsify.Figures) string { return grouped(f.Trials) })
	row("proved: random draws", func(f falsify.Figures) string { return percent(f.ProvedDraws) })
	row("proved: best after the rounds", func(f falsify.Figures) string { return optional(f.ProvedAfterRounds, percent) })
	row("proved: winners", func(f falsify.Figures) string { return percent(f.ProvedWinners) })
	for mutations := 1; mutations <= min(mostMutations, rowsShown); mutations++ {
		row("proved: winners from "+counted(mutations, "mutation"), func(f falsify.Figures) string { return repairRate(f, mutations) })
	}
	for _, failure := range falsify.Failures() {
		if failure == falsify.ProposerFailed && !slices.ContainsFunc(arms, func(f falsify.Figures) bool { return f.Failures[failure] > 0 }) {
			continue
		}
		row("not converged: "+string(failure), func(f falsify.Figures) string { return grouped(f.Failures[failure]) })
	}
	row("autocorrelation of S along a walk", func(f falsify.Figures) string { return decimal(f.Autocorrelation) })
	row("moves that stay on a level", func(f falsify.Figures) string { return percent(f.Neutrality) })
	row("fitness-distance correlation", func(f falsify.Figures) string { return optional(f.FitnessDistance, decimal) })
	row("S of proved winners above the yardstick's", func(f falsify.Figures) string { return optional(f.YardstickGap, percent) })
	row("pools whose best entropy decided", func(f falsify.Figures) string { return percent(f.EntropyShare) })
	d.Table(header, rows)
}

func optional(x *float64, spell func(float64) string) string {
	if x == nil {
		return absent
	}
	return spell(*x)
}

func repairRate(f falsify.Figures, mutations int) string {
	for _, rate := range f.Repairs {
		if rate.Mutations == mutations {
			return fraction(rate.Repaired, rate.Trials)
		}
	}
	return absent
}

func sized(spec falsify.SpecInfo) string {
	return fmt.Sprintf("%s (%s, a reference of %s)", spec.Name, counted(spec.Actions, "action"), counted(spec.ReferenceLines, "line"))
}

func (d *Document) dominance(r *falsify.DominanceReport) {
	if r == nil || r.Specs == 0 {
		return
	}
	d.Heading("Dominance")
	ordering := "No wrong candidate beat the least right one known, up to " + sized(r.Largest)
	if r.FirstBreak != nil {
		ordering = fmt.Sprintf("A wrong candidate beat the least right one known on %s of %s, first on %s. Being wrong saved at least %s there",
			grouped(r.Broken), counted(r.Specs, "spec"), sized(*r.FirstBreak), counted(r.LeastDeletableBroken, "line"))
	}
	if r.Broken < r.Specs {
		ordering += ". Where the order held, being wrong saved at most " + counted(r.MostDeletableHeld, "line")
	}
	d.Paragraph("%s. The least right candidate scores 50 or more on %s of the specs. "+
		"Among wrong candidates, %d of %d descents that began with a deep bug ended with a shallower one, "+
		"and %d of all %d ended wrong on more steps than they began.",
		ordering, percent(r.RightAtOrAbove50), r.Shallower, r.DeepStarts, r.MoreWrong, r.Specs)
}

func (d *Document) baselines(comparisons []falsify.BaselineComparison) {
	if len(comparisons) == 0 {
		return
	}
	d.Heading("Baselines")
	d.Paragraph("The share of proved winners at equal budgets. A12 is the chance that the descent's winner is the better one.")
	d.Table([]string{"baseline", "arm", "descent", "baseline", "A12", "effect", "p"}, lists.Map(comparisons, func(c falsify.BaselineComparison) []string {
		return []string{string(c.Baseline), string(c.Arm), percent(c.DescentProved), percent(c.BaselineProved), decimal(c.A12), c.Magnitude, pValue(c.P)}
	}))
}

func (d *Document) groundTruth(truths []falsify.GroundTruth) {
	if len(truths) == 0 {
		return
	}
	d.Heading("Ground truth")
	d.Paragraph("The best proved winner beside the S of a program whose every method is least in a small grammar.")
	d.limited([]string{"spec", "programs", "minimum", "winner", "gap"}, rowsShown, lists.Map(truths, func(t falsify.GroundTruth) []string {
		return []string{t.Spec, grouped(t.Programs), decimal(t.Minimum), decimal(t.Winner), decimal(t.Gap)}
	}))
}

func (d *Document) audit(a falsify.Audit) {
	var rows [][]string
	row := func(shown bool, name string, count int) {
		if shown {
			rows = append(rows, []string{name, grouped(count)})
		}
	}
	row(a.Compiled > 0, "verdicts that the compiled oracle confirmed", a.Compiled)
	row(a.Compiled > 0, "winners that it found right", a.RightWinners)
	row(a.Compiled > 0, "winners that it found wrong", a.WrongWinners)
	row(a.CrossChecked > 0, "obligations that cvc5 confirmed", a.CrossChecked)
	row(a != falsify.Audit{}, "left without a second opinion", a.Unconfirmed)
	d.Table([]string{"second opinions", "count"}, rows)
}
