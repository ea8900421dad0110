package reports

import (
	"fmt"

	"github.com/lagrangia/lagrangia/falsify"
)

// ownPools adds how good the user's candidates were before any search.
func (d *Document) ownPools(p *falsify.OwnPools) {
	if p == nil {
		return
	}
	d.Heading("Your candidates, before any search")
	d.Paragraph("Of %s for %s, %s are proved (%d); %d wrong, %d unknown, %d invalid.",
		counted(p.Candidates, "candidate"), counted(p.Specs, "spec"), percent(p.ShareProved), p.Proved, p.Wrong, p.Unknown, p.Invalid)
	rows := [][]string{{"the least S", percent(p.LeastAction)}, {"the shortest", percent(p.Shortest)}, {"one at random (pass@1)", percent(p.Random)}}
	for _, pass := range p.PassAt[1:] {
		rows = append(rows, []string{fmt.Sprintf("any of %d at random (pass@%[1]d)", pass.K), percent(pass.Chance)})
	}
	d.Table([]string{"pick for each spec", "proved"}, rows)
	d.Paragraph("S contains the verdict, which the other picks do not see.")
}
