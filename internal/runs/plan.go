package runs

import (
	"cmp"
	"crypto/sha256"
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
			differences = append(differences, Difference{ours.name, fmt.Sprint(ours.value), fmt.Sprint(theirs[i].value)})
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

// fact is one setting or version, under the name by which users know it.
type fact struct {
	name  string
	value any // comparable and printable
}

func (p Plan) facts() []fact {
	s := p.Settings
	var reference []falsify.SourceFile
	if s.Reference != nil {
		reference = append(reference, *s.Reference)
	}
	return []fact{
		{"SPEC", digest(s.Given)},
		{"--seed", s.Seed},
		{"--specs", s.Generated},
		{"--corpus", s.Corpus},
		{"--trials", s.Trials},
		{"--rounds", s.Rounds},
		{"--functional", s.Functional.Name},
		{"--weights", s.Functional.Weights},
		{"--complexity", s.Functional.Complexity},
		{"--control", cmp.Or(s.Control, "none")},
		{"--reference", digest(reference)},
		{"--pool", digest(s.Pool)},
		{"--baselines", s.Baselines},
		{"--sweep", s.Sweep},
		{"--ground-truth", s.GroundTruth},
		{"--oracle", s.Oracle},
		{"--cross-check", s.CrossCheck},
		{"--budget", p.Budget},
		{"--shard", p.Shard},
		{"lagrangia version", p.Versions.Lagrangia},
		{"verifier version", p.Versions.Verifier},
		{"z3 version", p.Versions.Z3},
	}
}

// digest stands for the text of files. Their paths may differ from machine to machine.
func digest(files []falsify.SourceFile) string {
	if len(files) == 0 {
		return "none"
	}
	hash := sha256.New()
	for _, file := range files {
		fmt.Fprintf(hash, "%d:%s", len(file.Source), file.Source)
	}
	return fmt.Sprintf("text %x", hash.Sum(nil)[:8])
}
