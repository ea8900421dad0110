package runs

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/falsify"
)

// Plan is all that is known of a run before it starts.
type Plan struct {
	Settings falsify.Settings `json:"settings"`
	Shard    Shard            `json:"shard"`
	// Budget is the time after which open-ended settings start no further spec,
	// summed over all sittings. It is 0 for other settings.
	Budget   time.Duration `json:"budget_ns,omitempty"`
	Versions Versions      `json:"versions"`
}

// Versions name the programs on which results depend.
type Versions struct {
	Lagrangia string `json:"lagrangia"`
	Verifier  int    `json:"verifier"`
	Z3        string `json:"z3"`
}

// Validate refuses a plan that cannot be carried out.
func (p Plan) Validate() error {
	if p.Budget < 0 || p.Settings.OpenEnded != (p.Budget > 0) {
		return errors.New("an open-ended run needs a budget above zero, and no other run takes one")
	}
	return cmp.Or(p.Shard.validate(), p.Settings.Validate())
}

// Difference is a setting or a version on which two plans disagree.
type Difference struct {
	Name string `json:"name"` // the flag that sets it, or the program
	Old  string `json:"old"`
	New  string `json:"new"`
}

// Differences lists all that sets another plan apart from this one.
func (p Plan) Differences(other Plan) []Difference {
	differences := []Difference{}
	theirs := other.facts()
	for i, ours := range p.facts() {
		if ours != theirs[i] {
			differences = append(differences, Difference{ours.Name, ours.Value, theirs[i].Value})
		}
	}
	return differences
}

// spell lists differences for an error message, one a line.
func spell(differences []Difference, oldPlace, newPlace string) string {
	var text strings.Builder
	for _, d := range differences {
		fmt.Fprintf(&text, "\n  %s: %s %s, %s %s", d.Name, d.Old, oldPlace, d.New, newPlace)
	}
	return text.String()
}

func (p Plan) facts() []falsify.Fact {
	return append(p.Settings.Facts(), []falsify.Fact{
		{Name: "--budget", Value: p.Budget.String()},
		{Name: "--shard", Value: p.Shard.String()},
		{Name: "lagrangia version", Value: p.Versions.Lagrangia},
		{Name: "verifier version", Value: fmt.Sprint(p.Versions.Verifier)},
		{Name: "z3 version", Value: p.Versions.Z3},
	}...)
}
